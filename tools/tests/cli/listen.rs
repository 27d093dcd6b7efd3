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

    /// The status code of the response.
    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        assert!(!response.contains("Access-Control"));
        response.split(' ').nth(1).unwrap().into()
    }

    fn post(&self, headers: &str, body: &str) -> String {
        self.send(&format!(
            "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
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
    sandbox.run("test boj_1").exits(0);

    for (answer, status) in [("8", "200"), ("8", "200"), ("9", "409")] {
        assert_eq!(
            listener.post(EXTENSION, &task("B", "https://acmicpc.net/problem/2", answer)),
            status
        );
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
    for (headers, body, status) in [
        ("Origin: https://example.org\r\nContent-Type: application/json\r\n", good.as_str(), "403"),
        ("Origin: null\r\nContent-Type: application/json\r\n", &good, "403"),
        ("Content-Type: text/plain; application/json\r\n", &good, "415"),
        ("", &good, "415"),
        (EXTENSION, "{", "400"),
        (EXTENSION, "{}", "400"),
        (EXTENSION, &"[".repeat(1 << 20), "400"),
    ] {
        assert_eq!(listener.post(headers, body), status, "{headers}");
    }
    assert_eq!(listener.send("nonsense\r\n\r\n"), "400");
    assert_eq!(listener.send("OPTIONS / HTTP/1.1\r\n\r\n"), "405");
    assert_eq!(listener.send(&format!("POST / HTTP/1.1\r\n{EXTENSION}\r\n")), "411");
    assert_eq!(
        listener.send(&format!("POST / HTTP/1.1\r\n{EXTENSION}Content-Length: 16777217\r\n\r\n")),
        "413"
    );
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
        .says(&format!("port {port} is busy"));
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
