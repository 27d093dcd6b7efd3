//! `listen`: takes problems from the Competitive Companion browser extension.

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use crate::judging::verdict::Status;
use crate::outside::http::{self, Request};
use crate::page::paste::companion::{self, Task};
use crate::page::paste::{PASTE_LIMIT, Sample};
use crate::report::{self, Console};
use crate::store::{self, Change, StagedCase};
use crate::workspace::header::Facts;
use crate::workspace::identity::Identity;
use crate::workspace::{Helper, Problem, Workspace, templates};
use engine::basics::error::{Error, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::Scratch;

const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
/// A memory limit below this is worth a note.
const LITTLE_MEMORY: Bytes = Bytes::mb(8);

pub fn listen(workspace: &Workspace, port: u16) -> Result<Status> {
    let remedy = "stop any other listener, or try `--port 27121`, where the extension also sends";
    let explain = |error| Error(format!("cannot listen on port {port}: {error}; {remedy}"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(explain)?;
    let address = listener.local_addr().map_err(explain)?;
    Console::Stdout.say(&format!(
        "listening on {address}; click Competitive Companion's + on a problem or a contest. Ctrl-C stops"
    ));
    thread::scope(|scope| {
        loop {
            let serving = listener.accept().and_then(|(stream, _)| {
                thread::Builder::new().spawn_scoped(scope, move || serve(workspace, &stream))
            });
            if serving.is_err() {
                thread::sleep(Duration::from_millis(100)); // out of files or threads, for now
            }
        }
    })
}

fn serve(workspace: &Workspace, stream: &TcpStream) {
    let taken = receive(stream).and_then(|task| {
        take(workspace, &task).map_err(|error| Error(format!("{}: {error}", task.name)))
    });
    match &taken {
        Ok(summary) => Console::Stdout.say(summary),
        Err(cause) => _ = report::error(&Error(format!("refused a request: {cause}"))),
    }
    http::respond(stream, taken.as_ref().err().map(|cause| cause.0.as_str()));
}

/// Browsers put a page's own origin on every POST that it makes, and will not send JSON across
/// origins unless the server agrees, which this one never does.
fn receive(stream: &TcpStream) -> Result<Task> {
    let request = Request::read(stream)?;
    let is_page =
        |origin: &&str| !EXTENSION_ORIGINS.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = request.header("origin").filter(is_page) {
        bail!("it came from a web page ({origin}), not the extension");
    }
    if request.method != "POST" {
        bail!("only POST is served");
    }
    let kind = request.header("content-type").and_then(|kind| kind.split(';').next());
    if !kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json")) {
        bail!("its Content-Type is not application/json");
    }
    companion::parse(&request.body(PASTE_LIMIT)?)
}

fn take(workspace: &Workspace, task: &Task) -> Result<String> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _lock = ONE_AT_A_TIME.lock();
    let identity = Identity {
        url: &task.url,
        title: &task.name,
        site: task.is_domjudge.then_some("domjudge"),
        digest_of_samples: &text::digest(&task.samples),
    };
    let problem = identity.problem_in(workspace)?;
    let mut notes = Vec::new();
    let samples = samples_to_store(task, &problem, &mut notes);
    let scratch = Scratch::claim(&workspace.cache())?;
    let inputs: Vec<String> = samples.iter().map(|sample| sample.input.clone()).collect();
    let stage = |sample| StagedCase::from_sample(sample, &scratch);
    let staged = samples.into_iter().map(stage).collect::<Result<Vec<_>>>()?;
    let stored = store::store(&problem, &staged, &scratch)?;
    let added = stored.iter().filter(|case| case.change != Change::None).count();

    let facts = Facts {
        title: Some(task.name.clone()),
        url: Some(task.url.clone()).filter(|url| !url.is_empty()),
        time: task.time,
        memory: task.memory,
        tolerance: None,
    };
    let made = templates::create_solution(&problem, &facts, identity.key_to_keep(&problem))?;
    let written = problem.untouched().map(|file| file.fill_in(&facts, None, None, &inputs));
    let is_filled_in = written.transpose()?.is_some_and(|changes| !changes.is_empty());
    let verb = match (made, is_filled_in) {
        (true, _) => "made",
        (false, true) => "filled in",
        (false, false) => "kept",
    };
    if task.interactive && !problem.has(Helper::Interactor) {
        templates::create_helper(&problem, Helper::Interactor)?;
        notes.push(format!(
            "it is interactive, so its samples are no cases; {}, and write inputs for it",
            problem.how_to_start(Helper::Interactor)
        ));
    }
    if !task.files.is_empty() {
        notes.push(format!(
            "note: the site uses {} in place of standard input or output. Cases here use those \
             two, so switch to files before you submit",
            task.files.join(" and ")
        ));
    }
    if let Some(memory) = task.memory
        && memory < LITTLE_MEMORY
        && (made || is_filled_in)
    {
        notes.push(format!(
            "note: the memory limit came as {memory}, and a Rust program needs about 2 MB to \
             start; check the page, and correct `memory` on the `// judge:` line if it is wrong"
        ));
    }
    let (path, added) = (text::path(&problem.solution_path()), text::count(added, "new case"));
    notes.insert(0, format!("{}: {verb} {path}, {added}", problem.id));
    Ok(notes.join("\n  "))
}

/// The first sample with each input. What is left out gets a note.
fn samples_to_store<'a>(
    task: &'a Task,
    problem: &Problem,
    notes: &mut Vec<String>,
) -> Vec<&'a Sample> {
    // An interactive problem's samples are the two sides of a dialogue, not an input and an answer.
    if task.interactive {
        return Vec::new();
    }
    if task.samples.is_empty() {
        let add = report::command(&["add", &problem.id]);
        notes.push(format!("note: it came with no samples; `{add}` adds cases"));
    }
    let (mut kept, mut first_with) = (Vec::new(), HashMap::new());
    for (number, sample) in (1..).zip(&task.samples) {
        let answer = sample.output.as_deref().unwrap_or_default();
        let &mut (first, first_answer) =
            first_with.entry(&sample.input).or_insert((number, answer));
        if first == number {
            kept.push(sample);
        } else if !answer.split_whitespace().eq(first_answer.split_whitespace()) {
            notes.push(format!(
                "note: samples {first} and {number} have one input and two answers, so the problem \
                 needs a checker; {}. Sample {number} was left out",
                problem.how_to_start(Helper::Checker)
            ));
        }
    }
    kept
}
