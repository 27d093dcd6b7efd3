//! `listen`, over a real socket on the loopback address.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::sandbox::{Background, Sandbox};

const EXTENSION: &str = "Origin: chrome-extension://abcdef\r\nContent-Type: application/json\r\n";

struct Listener {
    process: Background,
    address: String,
}

impl Listener {
    fn start(sandbox: &Sandbox) -> Self {
        let mut process = Background::start(&mut sandbox.command("listen --port 0"));
        let line = process.wait_for("listening on 127.0.0.1:");
        Self { process, address: line.split([' ', ';']).nth(2).unwrap().into() }
    }

    /// "200", or the cause of a refusal.
    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        assert!(!response.contains("Access-Control"));
        let (head, cause) = response.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap();
        assert_eq!(status, if cause.is_empty() { "200" } else { "400" });
        if cause.is_empty() { status.into() } else { cause.into() }
    }

    fn post(&self, headers: &str, body: &str) -> String {
        self.send(&format!(
            "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    /// Sends a task that must be taken, and gives the id that it went to.
    #[track_caller]
    fn take(&mut self, task: &str) -> String {
        assert_eq!(self.post(EXTENSION, task), "200", "{task}");
        self.process.wait_for(" new case").split(':').next().unwrap().into()
    }
}

fn task(name: &str, url: &str, answer: &str) -> String {
    format!(
        r#"{{"name":"{name}","group":"G","url":"{url}","memoryLimit":128,"timeLimit":1500,
        "tests":[{{"input":"7\r\n","output":"{answer}"}}],"batch":{{"id":"x","size":1}}}}"#
    )
}

#[test]
fn one_click_makes_the_solution_and_its_cases() {
    let sandbox = Sandbox::with("boj_2", "mine");
    let mut listener = Listener::start(&sandbox);
    let hostile_name = r"합\nfn oops(\u001b\u202e";
    assert_eq!(
        listener.post(EXTENSION, &task(hostile_name, "https://www.acmicpc.net/problem/1", "7")),
        "200"
    );
    listener.process.wait_for("boj_1: made problems/src/bin/boj_1.rs, 1 new case");
    assert!(
        sandbox.read("problems/src/bin/boj_1.rs").contains("\n// judge: time=1.5s memory=128MB\n")
    );
    assert_eq!(sandbox.stored("boj_1", "sample-1"), ["7\n", "7\n"]);
    assert!(sandbox.read("problems/src/bin/boj_1.rs").contains("let n: i64 = input.read();"));
    sandbox.run("test boj_1").exits(0);

    for (answer, reply) in [("8", "200"), ("8", "200"), ("9", "another answer")] {
        let task = task("B", "https://acmicpc.net/problem/2", answer);
        assert!(listener.post(EXTENSION, &task).contains(reply), "{answer}");
    }
    assert_eq!(sandbox.read("problems/src/bin/boj_2.rs"), "mine");
    assert_eq!(sandbox.list("testcases/boj_2").len(), 2);
}

#[test]
fn a_contest_arrives_whole_and_stays_inside_the_workspace() {
    let sandbox = Sandbox::new();
    let listener = &Listener::start(&sandbox);
    let address = &listener.address;
    let interactive = task("C", "https://codeforces.com/contest/9/problem/C", "1")
        .replace("\"group\"", "\"interactive\":true,\"group\"");
    for body in [
        task("A", "https://codeforces.com/contest/9/problem/A", "1"),
        interactive,
        task("../../Up", "https://judge.example.org/../p", "1"),
        task("D", "https://atcoder.jp/contests/x/tasks/..", "1"),
    ] {
        assert_eq!(
            listener.post(
                "Origin: moz-extension://1\r\nContent-Type: application/json; charset=utf-8\r\n",
                &body
            ),
            "200",
            "{address}"
        );
    }
    assert_eq!(
        sandbox.list("testcases"),
        ["atcoder", "codeforces_9a", "codeforces_9c", "example_up"]
    );
    assert_eq!(sandbox.list("testcases/codeforces_9c"), [""; 0]);
}

#[test]
fn web_pages_and_bad_requests_plant_nothing_and_block_nothing() {
    let sandbox = Sandbox::new();
    let listener = Listener::start(&sandbox);
    let mut stalled = TcpStream::connect(&listener.address).unwrap();
    stalled.write_all(b"POST / HTTP/1.1\r\nContent-Le").unwrap();

    let good = task("A", "https://www.acmicpc.net/problem/1", "1");
    for (headers, body, cause) in [
        (
            "Origin: https://example.org\r\nContent-Type: application/json\r\n",
            good.as_str(),
            "from a web page",
        ),
        ("Origin: null\r\nContent-Type: application/json\r\n", &good, "from a web page"),
        ("Content-Type: text/plain; application/json\r\n", &good, "not application/json"),
        ("", &good, "not application/json"),
        (EXTENSION, "{", "not valid JSON"),
        (EXTENSION, "{}", "no list `tests`"),
        (EXTENSION, &"[".repeat(1 << 20), "128 deep"),
    ] {
        assert!(listener.post(headers, body).contains(cause), "{headers}");
    }
    for (request, cause) in [
        ("nonsense\r\n\r\n", "not HTTP"),
        ("OPTIONS / HTTP/1.1\r\n\r\n", "only POST"),
        (&format!("POST / HTTP/1.1\r\n{EXTENSION}\r\n"), "no Content-Length"),
        (&format!("POST / HTTP/1.1\r\n{EXTENSION}Content-Length: 16777217\r\n\r\n"), "limit"),
    ] {
        assert!(listener.send(request).contains(cause), "{request}");
    }
    assert!(sandbox.list("problems").is_empty() && sandbox.list("testcases").is_empty());
    assert_eq!(listener.post(EXTENSION, &good), "200");

    stalled.set_nonblocking(true).unwrap();
    assert!(
        stalled.read(&mut [0]).is_err(),
        "the others were served only once this one was dropped"
    );
}

#[test]
fn a_busy_port_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Sandbox::new()
        .run(&format!("listen --port {port}"))
        .exits(2)
        .says(&format!("cannot listen on port {port}"));
}

#[test]
fn two_problems_of_one_title_stay_apart() {
    let sandbox = Sandbox::new();
    let listener = Listener::start(&sandbox);
    for (contest, answer) in [(1, "1"), (2, "2"), (2, "2"), (1, "1")] {
        let url = format!("https://judge.example.org/{contest}");
        assert_eq!(listener.post(EXTENSION, &task("A", &url, answer)), "200");
    }
    assert_eq!(sandbox.list("testcases").len(), 2);
}

#[test]
fn different_problems_never_share_an_id() {
    let long = format!("https://open.kattis.com/problems/{}", "x".repeat(90));
    for urls in [
        ["https://cses.fi/241/task/A", "https://cses.fi/242/task/A"],
        ["https://judge.example.org/1", "https://judge.example.org/2"],
        ["https://open.kattis.com/problems/sum", "https://school.kattis.com/problems/sum"],
        ["https://school.kattis.com/problems/sum", "https://open.kattis.com/problems/sum"],
        [
            "https://a.kattis.com/contests/x/problems/A",
            "https://a.kattis.com/contests/y/problems/A",
        ],
        ["https://atcoder.jp/contests/x/tasks/x-1_a", "https://atcoder.jp/contests/y/tasks/x_1_a"],
        [
            "https://codeforces.com/contest/1/problem/11",
            "https://codeforces.com/contest/11/problem/1",
        ],
        [&format!("{long}1"), &format!("{long}2")],
        ["", ""],
    ] {
        let sandbox = Sandbox::new();
        let mut listener = Listener::start(&sandbox);
        // Even the samples are the same, unless nothing else can tell the two apart.
        let answer = if urls[1].is_empty() { "2" } else { "1" };
        let tasks = [task("A", urls[0], "1"), task("A", urls[1], answer)];
        let ids = tasks.each_ref().map(|task| {
            let id = listener.take(task);
            sandbox.solution(&id, "mine");
            std::fs::remove_dir_all(sandbox.root.join("target")).unwrap();
            id
        });
        assert_ne!(ids[0], ids[1]);
        assert_eq!(tasks.map(|task| listener.take(&task)), ids);
    }
}

#[test]
fn every_address_of_one_problem_gives_one_id() {
    let sandbox = Sandbox::new();
    let mut listener = Listener::start(&sandbox);
    sandbox.solution("codeforces_100001a", "//! Copied: <https://codeforces.com/gym/5/problem/B>");
    for (url, id) in [
        ("https://codeforces.com/gym/100001/problem/A?locale=en", "codeforces_100001a"),
        ("https://codeforces.net/group/g/contest/100001/problem/a", "codeforces_100001a"),
        ("https://open.kattis.com/problems/sum", "kattis_sum"),
        ("https://open.kattis.com/contests/x/problems/sum", "kattis_sum"),
    ] {
        assert_eq!(listener.take(&task("A", url, "1")), id);
    }
}

#[test]
fn the_link_tells_a_problem_that_has_no_key() {
    for id in ["example_a", "example_a_0f3c"] {
        let sandbox = Sandbox::with(id, "//! A: <https://example.org/1>\n");
        let mut listener = Listener::start(&sandbox);
        assert_ne!(listener.take(&task("A", "https://example.org/2", "2")), id);
        assert_eq!(listener.take(&task("A", "https://example.org/1", "1")), id);
    }
}

#[test]
fn domjudge_is_known_on_any_host() {
    let sandbox = Sandbox::new();
    let mut listener = Listener::start(&sandbox);
    for (name, url, id) in
        [("A: Hello", "https://example.org/1", "domjudge_a_hello"), ("C", "", "domjudge_c")]
    {
        assert_eq!(listener.take(&task(name, url, "1").replace("\"G\"", "\"DOMjudge\"")), id);
    }
}

#[test]
fn an_odd_task_is_made_with_a_note() {
    let sandbox = Sandbox::new();
    let mut listener = Listener::start(&sandbox);
    for (number, (usual, odd, note)) in (1..).zip([
        ("}],", r#"},{"input":"7","output":"8"}],"#, "needs a checker"),
        ("\"batch\"", r#""input":{"type":"file","fileName":"cow.in"},"batch""#, "uses cow.in"),
        (r#"{"input":"7\r\n","output":"7"}"#, "", "no samples"),
        (":128", ":2", "came as 2 MB"),
    ]) {
        let url = format!("https://acmicpc.net/problem/{number}");
        let id = listener.take(&task("A", &url, "7").replace(usual, odd));
        listener.process.wait_for(note);
        assert!(sandbox.has(&format!("problems/src/bin/{id}.rs")));
    }
    listener.take(&task("judge: time=1s x", "https://acmicpc.net/problem/9", "7"));
    sandbox.run("test boj_9").exits(0);
}

#[test]
fn an_untouched_template_gets_the_title_and_the_limits() {
    let sandbox = Sandbox::new();
    sandbox.run("new boj_1").exits(0);
    Listener::start(&sandbox).take(&task("더하기", "https://www.acmicpc.net/problem/1", "7"));
    let source = sandbox.read("problems/src/bin/boj_1.rs");
    let header =
        "//! 더하기: <https://www.acmicpc.net/problem/1>\n\n// judge: time=1.5s memory=128MB\n";
    assert!(source.starts_with(header), "{source}");
}

#[test]
fn an_interactive_problem_is_not_told_to_paste_cases() {
    let sandbox = Sandbox::new();
    let task = task("A", "https://acmicpc.net/problem/1", "7");
    let mut listener = Listener::start(&sandbox);
    listener.take(&task.replace("\"group\"", "\"interactive\":true,\"group\""));
    listener.process.wait_for("fill in problems/examples/boj_1_interact.rs");
    sandbox.run("test boj_1").exits(2).says("is interactive").never_says("paste");
}
