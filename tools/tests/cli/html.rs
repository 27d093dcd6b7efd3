//! `add` with a page's HTML. The pages here are made up, in the markup that the sites use.

use crate::sandbox::Sandbox;

const BOJ: &str = r#"<h2>예제 입력 1
  <button style="padding: 0px;">복사</button></h2><pre id="sample-input-1">
 가 &lt; 나

---
</pre><h2>예제 출력 1 <button>복사</button></h2><pre id="sample-output-1">7
This is a line of the output.</pre><p>3 + 4 = 7</p>"#;
const BOJ_SAMPLE: [&str; 2] = [" 가 < 나\n\n---\n", "7\nThis is a line of the output.\n"];

#[track_caller]
fn assert_stores(id: &str, paste: &str, sample: [&str; 2]) {
    let sandbox = Sandbox::with(id, "");
    sandbox.paste(&format!("add {id}"), paste).exits(0);
    assert_eq!(sandbox.case_files(id).len(), 2, "{paste}");
    assert_eq!(sandbox.stored(id, "sample-1"), sample);
}

#[test]
fn a_saved_page_gives_exactly_its_samples() {
    assert_stores("p", &format!("<!DOCTYPE html><html>{BOJ}</html>"), BOJ_SAMPLE);
    let atcoder = "<html><h3>入力例１</h3><section><pre>\n1\n2\n</pre></section>\
        <h3>出力例１</h3><section><pre>3</pre></section><h3>Input</h3><pre>N</pre>\
        <h3>Sample Input 1</h3><pre>1\n2\n</pre><h3>Sample Output 1</h3><pre>3</pre><pre>1+2</pre>";
    let codeforces = "<div class=title>Input<div>Copy</div></div>\
        <pre><div class=test-example-line>1</div><div class=test-example-line>2</div></pre>\
        <div class=title>Output<div>Copy</div></div><pre>3<br /></pre>";
    for page in [atcoder, codeforces] {
        assert_stores("p", page, ["1\n2\n", "3\n"]);
    }
    let programmers = "<html><script>'<table><tr><td>x<td>result'</script><h5>입출력 예</h5>\
        <table><tr><th>s<th>result<tr><td>&quot;a&quot;<td>1</table>";
    assert_stores("programmers_1", programmers, ["\"a\"\n", "1\n"]);
}

#[test]
fn html_without_whole_samples_is_refused() {
    let sandbox = Sandbox::with("p", "");
    for (paste, cause) in [
        ("<html><p>Sign in</p></html>", "this page has no samples"),
        ("<pre>1</pre><h2>예제 출력 1</h2><pre>2</pre>", "has no input before it"),
        ("<h2>예제 입력 1</h2><pre>1</pre><h2>예제 출력 1</h2>", "has no output after it"),
        ("<h2>예제 입력 1</h2><pre>1</pre><h2>예제 출력 1</h2><pre></pre>", "the paste ends at"),
        ("<h2>예제 입력 1</h2><pre>1</pre><h2>예제 출력 1</h2><pre>2", "ends in the middle"),
    ] {
        sandbox.paste("add p", paste).exits(2).says(cause);
    }
    assert!(!sandbox.has("testcases/p/sample-1.in"));
}

#[test]
fn an_input_that_looks_like_html_is_stored_as_it_is() {
    let (input, output) = ("<html><pre>&lt;\n", "<b>1</b>\n");
    let sandbox = Sandbox::with("p", "");
    sandbox.paste("add p", format!("{input}---\n{output}")).exits(0);
    assert_eq!(sandbox.stored("p", "1"), [input, output]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_clipboards_html_is_preferred_if_it_has_samples() {
    use crate::sandbox::{path_with, run, script};

    // A browser's copy has a line break after `<pre>` only if the sample starts with a blank line.
    let copied = ["\n 가 < 나\n\n---\n", BOJ_SAMPLE[1]];
    let windows = format!(
        "Version:0.9\r\nStartHTML:0000000105\r\n<html><body>\r\n<!--StartFragment-->{BOJ}<!--EndFragment-->"
    );
    let firefox = format!("\u{FEFF}{BOJ}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let editor = "<meta charset='utf-8'><div>1</div><div>---</div><div>2</div>";
    for (variable, program, html, case, stored) in [
        ("WSL_DISTRO_NAME", "powershell.exe", Some(windows.into_bytes()), "sample-1", copied),
        ("DISPLAY", "xclip", Some(firefox), "sample-1", copied),
        ("WAYLAND_DISPLAY", "wl-paste", Some(BOJ.into()), "sample-1", copied),
        ("WAYLAND_DISPLAY", "wl-paste", Some(editor.into()), "1", ["1\n", "2\n"]),
        ("WAYLAND_DISPLAY", "wl-paste", None, "1", ["1\n", "2\n"]),
    ] {
        let sandbox = Sandbox::with("p", "");
        sandbox.write("text", "1\n---\n2\n");
        if let Some(html) = html {
            sandbox.write("html", html);
        }
        let body = r#"case "$*" in *text/html* | *'HTML Format'*) cat html ;; *) cat text ;; esac"#;
        let stand_in = script(&sandbox, program, body);
        let mut add = sandbox.command("add p --clipboard");
        add.env("PATH", path_with(stand_in.parent().unwrap())).env(variable, "x");
        run(add.env_remove("SSH_CONNECTION").env_remove("SSH_TTY"), "").exits(0);
        assert_eq!(sandbox.stored("p", case), stored, "{program}");
    }
}
