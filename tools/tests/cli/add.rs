//! `add`. The pages and tables here are made up, in the shapes that the sites use.

use std::thread;

use crate::case_files::ways_to_save;
use crate::sandbox::{ECHO, Sandbox};

/// It does not compile, which keeps these tests quick, and must not keep cases from being stored.
const UNWRITTEN: &str = "";

#[track_caller]
fn assert_stores(id: &str, source: &str, paste: &str, samples: &[[&str; 2]]) {
    let sandbox = Sandbox::with(id, source);
    sandbox.paste(&format!("add {id}"), paste).exits(0);
    assert_eq!(sandbox.case_files(id).len(), samples.len() * 2, "{paste}");
    for (number, sample) in (1..).zip(samples) {
        assert_eq!(sandbox.stored(id, &format!("sample-{number}")), *sample);
    }
}

#[test]
fn a_boj_page_gives_its_samples_and_none_of_its_prose() {
    let page = "별 쌓기\n시간 제한\t메모리 제한\t정답\n1 초\t128 MB\t7\n문제\n별을 쌓는다.\n입력\nN이 주어진다.\n출력\n별을 출력한다.\n\
        예제 입력 1 복사\n2\n\n3\n예제 출력 1 복사\n *\n\n***\n두 층을 쌓으면 된다.\n\n예제 입력 2 복사\n예제 출력 2 복사\n없다.\n또 없다.\n출처\n연습\n알고리즘 분류\n구현\n";
    assert_stores(
        "boj_1",
        UNWRITTEN,
        page,
        &[["2\n\n3\n", " *\n\n***\n"], ["", "없다.\n또 없다.\n"]],
    );
    let markdown = "## 입력\n\nN\n\n---\n\n## 예제 입력 1 복사\n\n```\n# 힌트\n```\n\n## 예제 출력 1 복사\n\n```\n힌트\n---\n```\n\n설명\n";
    assert_stores("boj_1", UNWRITTEN, markdown, &[["# 힌트\n", "힌트\n---\n"]]);
    let indented = "예제 입력 1\n\n1\n\n## 예제 출력 1\n\n     2\n\n## 힌트\n";
    assert_stores("boj_1", UNWRITTEN, indented, &[["1\n", " 2\n"]]);
}

#[test]
fn an_atcoder_page_gives_each_sample_once() {
    let page = "入力例 1\nCopy\n1 2\n出力例 1\nCopy\nYes\n\n足せます。\n\nInput\nA B\nOutput\nPrint it.\n\
        Sample Input 1Copy\nCopy\n1 2\nSample Output 1Copy\nCopy\nYes\n\n1+2=3\n\n\
        Sample Input 2Copy\nCopy\n0 0\nSample Output 2Copy\nCopy\n1\n\n2 3\n\nBoth are zero.\n";
    assert_stores("atcoder_a", UNWRITTEN, page, &[["1 2\n", "Yes\n"], ["0 0\n", "1\n\n2 3\n"]]);
}

#[test]
fn a_codeforces_page_is_read_from_its_examples_on() {
    let statement = "A. Halves\ninput\nstandard input\noutput\nstandard output\nInput\nOne integer.\nOutput\nYES or NO.\nExamples\n";
    let examples = "InputCopy\n8\nOutputCopy\nYES\ninput\nCopy\n3\noutput\nCopy\nNO\n";
    for page in [
        format!("{statement}{examples}Note\nInput\nis small.\n"),
        format!("{examples}\nCodeforces (c) Copyright\n"),
    ] {
        assert_stores("codeforces_1a", UNWRITTEN, &page, &[["8\n", "YES\n"], ["3\n", "NO\n"]]);
    }
}

#[test]
fn a_table_is_read_in_any_markup_and_with_plain_oddities() {
    for (table, sample) in [
        ("words\tn\tresult\n[“가”, “b c”]\t1,200\t‘x’\n", ["[\"가\",\"b c\"]\n1200\n", "\"x\"\n"]),
        ("| s | return |\n|:--|--:|\n| `\"a\\|b\"` | \\[1, 2\\] |\n", ["\"a|b\"\n", "[1, 2]\n"]),
        (
            "<TABLE><tr><th>s</th><th>answer</th><tr><td><code>&quot;&lt;a&gt;&quot;</code><td>True</table>",
            ["\"<a>\"\n", "true\n"],
        ),
        ("예제\tword\tanswer\t설명\n1\tred apple\t2\t두 단어\n", ["\"red apple\"\n", "2\n"]),
        ("크기(size)\t걸린 시간\n3\t40\n", ["3\n", "40\n"]),
        ("매개변수\t값\nn\t2\nrows\t[1, 3]\n출력\t[\"#\"]\n", ["2\n[1, 3]\n", "[\"#\"]\n"]),
        (
            "설명\n이름\t점수\n가\t1\n입출력 예\nn\tresult\n1\t2\n입출력 예 설명\n하나\t둘\n",
            ["1\n", "2\n"],
        ),
    ] {
        assert_stores("programmers_1", UNWRITTEN, table, &[sample]);
    }
}

#[test]
fn the_parameters_of_solution_settle_a_table() {
    let source =
        "type Names = Vec<String>;\nfn solution(code: &str, mut all_names: Names) -> String {";
    let table = "code\tlevel\tallNames\tresult\n1,000\t9\t[a, b]\t7\n";
    assert_stores("programmers_1", source, table, &[["\"1,000\"\n[\"a\",\"b\"]\n", "\"7\"\n"]]);
    let ran = Sandbox::with("programmers_1", source).paste("add 1", table);
    ran.says("`level` was left out: `solution` has no such parameter");
}

#[test]
fn a_pages_limits_are_named_until_the_solution_has_them() {
    for (head, limits) in [
        (
            "시간 제한\t메모리 제한\t제출\n0.5 초 (추가 시간 없음)\t128 MB\t7",
            "time=0.5s memory=128MB",
        ),
        ("| 시간 제한 | 메모리 제한 |\n|---|---|\n| 2 초 | 4 MB |", "time=2s memory=4MB"),
        ("Time Limit: 3 sec / Memory Limit: 1024 MiB", "time=3s memory=1024MB"),
        ("time limit per test1 second\nmemory limit per test\n64 megabytes", "time=1s memory=64MB"),
    ] {
        let page = format!("{head}\n예제 입력 1\n1\n예제 출력 1\n1\n");
        let sandbox = Sandbox::with("p", UNWRITTEN);
        sandbox.paste("add p", &page).exits(0).says(&format!("put `{limits}` on"));
        sandbox.solution("p", &format!("// judge: {limits}"));
        sandbox.paste("add p", &page).exits(0).never_says("limits");
    }
}

#[test]
fn a_refused_paste_names_the_place_and_stores_nothing() {
    let sandbox = Sandbox::with("programmers_1", UNWRITTEN);
    sandbox.solution("programmers_2", "fn solution(n: i32) -> i32 {");
    sandbox.solution("boj_3", UNWRITTEN);
    sandbox.solution("programmers_4", "fn solution(b: i32, a: i32) -> i32 {");
    sandbox.solution("boj_50", UNWRITTEN);
    for (id, paste, cause) in [
        ("1", "a\tresult\n1\t2\n[1, 2\t3\n".into(), "row 2, column `a`"),
        ("1", "a\tresult\n1\t2\nmany\t3\n".into(), "row 2, column `a`"),
        ("1", "a\tresult\n1\t2\n5\n".into(), "row 2, column `result`"),
        ("1", "a\tresult\n1\t2\t3\n".into(), "row 1 has 3 cells"),
        ("1", "1\t2\n3\t4\n".into(), "header row"),
        ("1", "a\tresult\n1\t2\n1\t3\n".into(), "another answer"),
        ("1", format!("a\tresult\n{}\t1\n", "[".repeat(100_000)), "128 deep"),
        ("1", "a\tb\tresult\nx\ty\t1\nx  z  2\nz\tz\t3\n".into(), "row 2"),
        ("4", "a\tb\tresult\n9\t3\t6\n".into(), "in the table's order"),
        ("3", "시간 제한\t메모리 제한\t정답\n1 초\t128 MB\t7\n".into(), "has no samples"),
        ("3", "Time Limit: 1 sec / 8 MB\n\n---\n\nAdd them.\n".into(), "has no samples"),
        ("3", "Input\nThe line holds w.\nOutput\nPrint it.\n".into(), "no brute force"),
        ("boj_5", "1\n---\n1\n".into(), "did you mean `boj_50`"),
        ("2", "n\tresult\n\"x\"\t1\n".into(), "is not a number"),
        ("2", "a\tb\tresult\n1\t2\t3\n".into(), "1 parameter"),
        ("2", "1\n2\n---\n3\n".into(), "takes 1 argument"),
        ("2", "1\n---\nyes\n".into(), "line 1 of the output"),
        ("3", "예제 입력 1\n1\n예제 출력 1\n1\n예제 입력 2\n2\n".into(), "sample 2 has no output"),
        ("3", "예제 입력 1\n1\n예제 출력 1\n복사\n\n".into(), "ends at `예제 출력 1`"),
        ("3", "1\n---\n2\n---\n3\n".into(), "several lines"),
        ("3", "\n \n".into(), "empty"),
        ("3", "1 2\n".into(), "no brute force"),
        ("3", "1\n".repeat(9 << 20), "limit of 16 MB"),
        ("3 ../up", "1\n---\n1\n".into(), "cannot name a case"),
        (&format!("3 {}b", "a/".repeat(17)), "1\n---\n1\n".into(), "cannot name a case"),
        (
            "3",
            "시간 제한\t메모리 제한\n1 초\t8 MB\n문제\n쓴다.\n출처\n연습\n".into(),
            "has no samples",
        ),
        ("1", format!("a\tresult\n{}", "1\t2\n".repeat(60_000)), "more than 100000 cells"),
        ("3 /root", "1\n---\n1\n".into(), "cannot name a case"),
    ] {
        sandbox.paste(&format!("add {id}"), paste).exits(2).says(cause);
    }
    sandbox.paste("add 3", b"\xB5\xBF\xC0\xFC\n---\n1").exits(2).says("CP949");
    assert_eq!(sandbox.list("testcases"), [""; 0]);
}

#[test]
fn text_is_stored_clean_and_only_once() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox
        .paste("add p", " 가\u{A0}1\n\n2\n\n---\n3\n")
        .exits(0)
        .says("stored testcases/p/1")
        .says("WA  1");
    for paste in ways_to_save(" 가 1\n\n2\n---\n3\n") {
        sandbox.paste("add p", paste).exits(0).says("already stored as testcases/p/1");
    }
    sandbox.paste("add p other", " 가 1\n\n2\n---\n4\n").exits(2).says("input of case 1");
    assert_eq!(sandbox.list("testcases/p"), ["1.in", "1.out"]);
    assert_eq!(sandbox.stored("p", "1"), [" 가 1\n\n2\n", "3\n"]);
}

#[test]
fn json_that_differs_only_in_spaces_is_the_same_case() {
    let sandbox = Sandbox::with("programmers_1", UNWRITTEN);
    sandbox.paste("add 1", "[1, \"a b\"]\n---\n[1, 2]").exits(0);
    sandbox.paste("add 1", "[1,\"a b\"]\n---\n[1,2.0]").exits(0).says("already stored");
    sandbox.paste("add 1", "[1,\"ab\"]\n---\n0").exits(0).says("stored testcases/programmers_1/2");
}

#[test]
fn names_are_the_users_or_the_next_free_number() {
    let sandbox = Sandbox::with("p", UNWRITTEN);
    sandbox.write("testcases/p/1.out", "an orphan");
    sandbox.write("testcases/p/open.in", "9\n");
    sandbox.paste("add p", "1\n---\n1").exits(0).says("testcases/p/2");
    sandbox.paste("add p secret/큰", "2\n---\n2").exits(0);
    sandbox.paste("add p Secret/큰", "3\n---\n3").exits(2).says("pick another name");
    sandbox.paste("add p", "9\n---\n81").exits(0).says("added the answer to testcases/p/open");
    assert_eq!(sandbox.stored("p", "secret/큰"), ["2\n", "2\n"]);
    assert_eq!(sandbox.read("testcases/p/1.out"), "an orphan");
}

#[test]
fn only_the_brute_force_writes_an_answer() {
    let sandbox = Sandbox::shipped("boj_9079");
    sandbox.solution("boj_9079", "fn main() { println!(\"99\"); }");
    sandbox.paste("add 9079 centre", "1\nHHH\nHTH\nHHH\n").exits(0).says("expected 4, got 99");
    assert_eq!(sandbox.stored("boj_9079", "centre")[1], "4\n");
    sandbox.paste("add 9079 bad", "1\nHHH\n").exits(2).says("the brute force").says("nine coins");
    assert!(!sandbox.has("testcases/boj_9079/bad.in"));
}

#[test]
fn files_of_any_size_are_taken() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.write("big.txt", "1234567\n".repeat(17 << 17));
    sandbox.run("add p big --input big.txt --output big.txt").exits(0).says("1 passed");
    sandbox
        .run("add p --input big.txt --output missing.txt")
        .exits(2)
        .says("cannot read missing.txt");
}

#[test]
fn other_tools_layouts_are_taken() {
    for (input, answer, name) in [
        ("1.in", "1.ans", "1"),
        ("input7.txt", "output7.txt", "7"),
        ("input-1.txt", "output-1.txt", "1"),
        ("in/edge.txt", "out/edge.txt", "edge"),
        ("1.in.txt", "1.out.txt", "1"),
        ("input.txt", "output.txt", "1"),
        ("test_2_input.txt", "test_2_output.txt", "test_2"),
        ("2.input", "2.output", "2"),
        ("04", "04.a", "04"),
        ("x.in.1", "x.out.1", "x.1"),
        ("input_big.txt", "output_big.txt", "big"),
        ("data/secret/01.in", "data/secret/01.ans", "secret/01"),
    ] {
        let sandbox = Sandbox::with("p", UNWRITTEN);
        sandbox.write(&format!("theirs/{input}"), "1\r\n");
        sandbox.write("theirs/problem.yaml", "");
        sandbox.run("add p --from theirs").exits(2).says(input);
        sandbox.write(&format!("theirs/{answer}"), "2");
        sandbox.run("add p --from theirs").exits(0);
        assert_eq!(sandbox.stored("p", name), ["1\n", "2\n"]);
    }
}

#[test]
fn adds_at_once_lose_and_repeat_nothing() {
    let sandbox = &Sandbox::with("p", UNWRITTEN);
    thread::scope(|scope| {
        for n in (1..=6).chain(1..=6) {
            scope.spawn(move || sandbox.paste("add p", format!("{n}\n---\n{n}\n")).exits(0));
        }
    });
    let mut stored: Vec<_> =
        (1..=6).map(|name| sandbox.stored("p", &name.to_string()).concat()).collect();
    stored.sort();
    assert_eq!(stored, (1..=6).map(|n| format!("{n}\n{n}\n")).collect::<Vec<_>>());
    assert_eq!(sandbox.list("testcases/p").len(), 12);
}

#[cfg(unix)]
#[test]
fn an_add_that_is_killed_midway_leaves_nothing() {
    use std::io::Write;
    let sandbox = Sandbox::with("p", UNWRITTEN);
    sandbox.write("answer", "1");
    let mut add = crate::sandbox::Background::start(
        &mut sandbox.command("add p --input /dev/stdin --output answer"),
    );
    add.child.stdin.as_mut().unwrap().write_all("1\n".repeat(1 << 20).as_bytes()).unwrap();
    drop(add);
    assert_eq!(sandbox.list("testcases/p"), [""; 0]);
}

#[test]
fn an_explanation_is_cut_even_with_no_blank_line_before_it() {
    for (body, answer) in [
        ("12\nIf he takes the red ones, he gets 5+7=12 points.\n", "12\n"),
        ("4\nFor \nN\n=\n2\n, there are four.\n", "4\n"),
        ("Yes\n1 2\n\nNo\n例えば、\nN\n=\n4\n の場合です。\n", "Yes\n1 2\n\nNo\n"),
        ("\nIf nothing is left, print an empty line.\n", ""),
    ] {
        let page = format!("Sample Input 1 \nCopy\n2\nSample Output 1 \nCopy\n{body}");
        assert_stores("atcoder_a", UNWRITTEN, &page, &[["2\n", answer]]);
    }
    let markdown =
        "### Sample Input 1Copy\n\nCopy\n\n3\n\n### Sample Output 1Copy\n\nCopy\n\n6\n\n---\n";
    assert_stores("atcoder_a", UNWRITTEN, markdown, &[["3\n", "6\n"]]);
    let korean = "예제 입력 1 복사\n2\n예제 출력 1 복사\n앞면\n\n두 번 뒤집으면 된다.\n";
    assert_stores("boj_1", UNWRITTEN, korean, &[["2\n", "앞면\n"]]);
    let english =
        "예제 입력 1 복사\n2\n예제 출력 1 복사\n6\nIn this example, the cow walks twice.\n";
    assert_stores("boj_1", UNWRITTEN, english, &[["2\n", "6\n"]]);
}

#[test]
fn output_that_only_looks_like_prose_is_kept() {
    for answer in [
        "Do\nNote\nScore : 7\n",
        "Round #1:\n5\n\nNo path was found.\n",
        "5\nThere is no way.\n",
        "\n0\n",
    ] {
        assert_stores(
            "boj_1",
            UNWRITTEN,
            &format!("예제 입력 1 복사\n1\n예제 출력 1 복사\n{answer}"),
            &[["1\n", answer]],
        );
    }
    let indented = "## 예제 입력 1\n  ```c++\n   1\n  ```\n## 예제 출력 1\n  ```\n  2\n  ```\n";
    assert_stores("boj_1", UNWRITTEN, indented, &[[" 1\n", "2\n"]]);
    let sandbox = Sandbox::with("p", UNWRITTEN);
    for (name, input, output) in [("1", "input\n", "output\n"), ("2", "a\tresult\n1\t2\n", "3\n")] {
        sandbox.paste("add p", format!("{input}---\n{output}")).exits(0);
        assert_eq!(sandbox.stored("p", name), [input, output]);
    }
}

#[test]
fn of_several_tables_only_the_examples_are_taken() {
    let page = "입출력 예 1을 표로 보입니다.\n번호\tresult\n7\t8\n\n입출력 예\nn\tresult\n1\t2\n\n1번은 쉽습니다.\n입출력 예 설명\nn\tresult\n3\t4\n";
    assert_stores("programmers_1", UNWRITTEN, page, &[["1\n", "2\n"]]);
    let two = "매개변수\t값\nn\t1\n출력\t2\n매개변수\t값\nn\t3\n출력\t4\n";
    assert_stores("programmers_1", UNWRITTEN, two, &[["1\n", "2\n"], ["3\n", "4\n"]]);
}

#[test]
fn misnamed_cases_can_be_taken_in_as_the_message_says() {
    let sandbox = Sandbox::with("p", ECHO);
    sandbox.case("p", "1", "1", "1");
    ["input1.txt", "output1.txt"]
        .iter()
        .for_each(|file| sandbox.write(&format!("testcases/p/{file}"), "2"));
    sandbox.run("test p").exits(2).says("a free name").says("add --from testcases/p");
    sandbox.run("add p --from testcases/p").exits(0);
    assert_eq!(sandbox.stored("p", "2"), ["2\n", "2\n"]);
}

#[test]
fn an_explanation_that_is_broken_at_its_formulas_is_cut_whole() {
    let (boj, atcoder) = ("예제 입력 1\n3 4\n예제 출력 1\n", "入力例 1\n3 4\n出力例 1\n");
    for (head, answer, explanation) in [
        (boj, "7\n", "두 수는 \n$3$과 \n$4$이므로 합은 \n$7$이다.\n"),
        (boj, "7\n", "$3$\n과 \n$4$의 합이다.\n"),
        (boj, "7\n", "3 + 4 = 7\n\n따라서 두 수의 합은 7이다.\n"),
        (boj, "홀수\n", "두 수의 합은 홀수이다.\n"),
        (boj, "7 \n8 \n", "두 수는 \n$3$과 \n$4$이다.\n"),
        (atcoder, "7\n", "Cards \n1 and \n2 add up to \n7.\n"),
        (atcoder, "7\n", "S \n1\n\n =7 です。\n"),
    ] {
        let sandbox = Sandbox::with("p", UNWRITTEN);
        let ran = sandbox.paste("add p", format!("{head}{answer}{explanation}")).exits(0);
        assert_eq!(sandbox.stored("p", "sample-1")[1], answer, "{explanation}");
        ran.says("was taken to end before").never_says("unsure");
    }
}

#[test]
fn what_may_be_an_explanation_is_kept_with_a_note() {
    for (body, answer) in [
        ("7\n3 + 4 = 7\n", "7\n3 + 4 = 7\n"),
        ("7\n예를 들어\n두 수의 합은 7이다.\n", "7\n예를 들어\n"),
        ("7\n3\n 더하기 넷은 일곱이다.\n", "7\n3\n"),
    ] {
        let sandbox = Sandbox::with("p", UNWRITTEN);
        sandbox.paste("add p", format!("예제 입력 1\n1\n예제 출력 1\n{body}")).says("is unsure");
        assert_eq!(sandbox.stored("p", "sample-1")[1], answer);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_big_paste_takes_at_most_8_times_its_size_in_memory() {
    use crate::sandbox::{run, script};
    const SIZE: usize = 3 << 20;
    let many = |piece: &str| piece.repeat(SIZE / piece.len());
    for (id, paste) in [
        ("programmers_1", format!("[{}1]\n---\n1\n", many("1,"))),
        ("programmers_1", format!("a\tresult\n[{}1]\t1\n", many("1,"))),
        ("programmers_1", format!("|a|result|\n|-|-|\n|[{}1]|1|\n", many("−1,"))),
        ("boj_1", format!("{}---\n1\n", many("1\n"))),
        ("boj_1", format!("예제 입력 1\n{}예제 출력 1\n1\n", many("1\n"))),
    ] {
        let sandbox = Sandbox::with(id, "fn solution(a: Vec<i32>) -> i32 {");
        // The compiler is started once the paste is stored, and notes its parent's peak.
        let peak_file = sandbox.root.join("peak");
        let body = "grep VmHWM /proc/$PPID/status > \"$PEAK\"; exec rustc \"$@\"";
        let mut add = sandbox.command(&format!("add {id}"));
        add.env("RUSTC", script(&sandbox, "spy", body)).env("PEAK", peak_file);
        run(&mut add, &paste).exits(0);
        let kb: usize = sandbox.read("peak").split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!((SIZE..8 * SIZE).contains(&(kb << 10)), "{kb} KB for {paste:.20}");
    }
}
