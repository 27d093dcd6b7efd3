//! `listen`: takes problems from the Competitive Companion browser extension.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use crate::error::{Error, Result, bail};
use crate::http::{self, Refusal, Request};
use crate::judging::verdict::Status;
use crate::report::{self, Console};
use crate::samples::PASTE_LIMIT;
use crate::samples::companion::{self, Task};
use crate::scratch::Scratch;
use crate::store::{self, Change, Draft};
use crate::text;
use crate::workspace::templates::{self, Facts};
use crate::workspace::{Helper, Problem, Workspace, id};

const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub fn listen(workspace: &Workspace, port: u16) -> Result<Status> {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let (address, listener) = match bound
        .and_then(|listener| Ok((listener.local_addr()?, listener)))
    {
        Ok(bound) => bound,
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {port} is busy; stop the other listener, or try `--port 27121`, where the extension also sends"
        ),
        Err(error) => bail!("cannot listen on port {port}: {error}; pick another with `--port`"),
    };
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
        let refuse = |error| Refusal(http::CONFLICT, format!("{}: {error}", task.name));
        take(workspace, &task).map_err(refuse)
    });
    match taken {
        Ok(summary) => {
            Console::Stdout.say(&summary);
            http::respond(stream, http::OK, "");
        }
        Err(Refusal(status, cause)) => {
            report::error(&Error(format!("refused a request: {cause}")));
            http::respond(stream, status, &cause);
        }
    }
}

/// Browsers put a page's own origin on every POST that it makes, and will not send JSON across
/// origins unless the server agrees, which this one never does.
fn receive(stream: &TcpStream) -> Result<Task, Refusal> {
    let request = Request::read(stream)?;
    let is_page =
        |origin: &&str| !EXTENSION_ORIGINS.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = request.header("origin").filter(is_page) {
        return Err(Refusal(
            http::FORBIDDEN,
            format!("it came from a web page ({origin}), not the extension"),
        ));
    }
    if request.method != "POST" {
        return Err(Refusal(http::WRONG_METHOD, "only POST is served".into()));
    }
    let kind = request.header("content-type").and_then(|kind| kind.split(';').next());
    if !kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json")) {
        return Err(Refusal(http::WRONG_TYPE, "its Content-Type is not application/json".into()));
    }
    companion::parse(&request.body(PASTE_LIMIT)?)
        .map_err(|error| Refusal(http::BAD_REQUEST, error.0))
}

fn take(workspace: &Workspace, task: &Task) -> Result<String> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let problem = problem_for(workspace, task)?;
    let scratch = Scratch::claim(&workspace.cache())?;
    // An interactive problem's samples are the two halves of a talk, not an input and an answer.
    let samples = task.samples.iter().filter(|_| !task.interactive);
    let drafts =
        samples.map(|sample| Draft::from_sample(sample, &scratch)).collect::<Result<Vec<_>>>()?;
    let stored = store::store(&problem, &drafts, &scratch)?;
    let added = stored.iter().filter(|case| case.change != Change::None).count();

    let (title, url) = (Some(task.name.clone()), Some(task.url.clone()));
    let made = templates::create_solution(
        &problem,
        &Facts { title, url, time: task.time, memory: task.memory },
    )?;
    let mut summary = format!(
        "{}: {} {}, {}",
        problem.id,
        if made { "made" } else { "kept" },
        text::path(&problem.solution_path()),
        text::count(added, "new case"),
    );
    if task.interactive {
        let interactor = text::path(&problem.helper_path(Helper::Interactor));
        summary += &format!(
            "\n  it is interactive, so its samples are no cases; write {interactor} and inputs for it"
        );
    }
    Ok(summary)
}

fn problem_for(workspace: &Workspace, task: &Task) -> Result<Problem> {
    if let Some(id) = id::from_url(&task.url) {
        return workspace.problem_to_create(&id);
    }
    // Titles repeat from contest to contest, so the address decides whether this one is here.
    let id = id::from_title(&task.url, &task.name);
    let problem = workspace.problem_to_create(&id)?;
    if templates::linked_url(&problem).is_none_or(|url| url == task.url) {
        return Ok(problem);
    }
    workspace.problem_to_create(&format!("{id}_{:.4}", text::digest(&task.url)))
}
