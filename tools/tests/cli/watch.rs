//! `test --watch`.

use crate::sandbox::{Background, ECHO, Sandbox};

#[test]
fn every_kind_of_save_is_judged_once() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "1", "1", "1");
    let mut watch = Background::start(&mut sandbox.command("test p --watch"));
    watch.wait_for("1 passed, 0 failed");

    let save_by_renaming = |path: &str, text: &str| {
        sandbox.write("draft", text);
        std::fs::create_dir_all(sandbox.root.join(path).parent().unwrap()).unwrap();
        std::fs::rename(sandbox.root.join("draft"), sandbox.root.join(path)).unwrap();
    };
    save_by_renaming("problems/src/bin/p.rs", "fn main() { println!(\"22\"); }");
    watch.wait_for("0 passed, 1 failed");
    save_by_renaming("testcases/p/1.out", "22");
    watch.wait_for("1 passed, 0 failed");
    save_by_renaming("problems/examples/p_check.rs", "fn main() { std::process::exit(1) }");
    watch.wait_for("0 passed, 1 failed");
    assert_eq!(watch.seen.matches(" passed, ").count(), 4, "{}", watch.seen);
}

#[test]
fn changes_that_leave_no_new_size_or_time_are_noticed_too() {
    let prints = |answer: &str| format!("fn main() {{ println!(\"{answer}\"); }}");
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "1", "", "YES");
    sandbox.write("other.rs", prints("non"));
    sandbox.helper("p", "checker", "");
    let mut watch = Background::start(&mut sandbox.command("test p --watch --source other.rs"));
    watch.wait_for("is misnamed");
    std::fs::remove_file(sandbox.root.join("problems/examples/p_checker.rs")).unwrap();
    watch.wait_for("got non");

    let (other, draft) = (sandbox.root.join("other.rs"), sandbox.root.join("draft"));
    sandbox.write("draft", prints("yes"));
    let saved_at = other.metadata().unwrap().modified().unwrap();
    std::fs::File::options().write(true).open(&draft).unwrap().set_modified(saved_at).unwrap();
    std::fs::rename(draft, other).unwrap();
    watch.wait_for("got yes");
    sandbox.solution("p", &format!("// judge: ignore-case\n{ECHO}"));
    watch.wait_for("1 passed");
}

#[test]
fn a_time_in_the_future_hides_no_save() {
    let sandbox = Sandbox::new();
    let save = |id: &str, hours_ahead: u64| {
        sandbox.write("draft", format!("{ECHO}// {hours_ahead}"));
        let time =
            std::time::SystemTime::now() + std::time::Duration::from_secs(hours_ahead * 3600);
        let draft = sandbox.root.join("draft");
        std::fs::File::options().write(true).open(&draft).unwrap().set_modified(time).unwrap();
        std::fs::rename(draft, sandbox.root.join(format!("problems/src/bin/{id}.rs"))).unwrap();
    };
    for (id, hours_ahead) in [("early", 9), ("usual", 0)] {
        sandbox.solution(id, ECHO);
        sandbox.case(id, "1", id, "?");
        save(id, hours_ahead);
    }
    sandbox.run("test").says("got usual");
    let mut watch = Background::start(&mut sandbox.command("test --watch"));
    watch.wait_for("got usual");
    for (id, hours_ahead) in [("early", 8), ("usual", 1)] {
        save(id, hours_ahead);
        watch.wait_for(&format!("got {id}"));
    }
}
