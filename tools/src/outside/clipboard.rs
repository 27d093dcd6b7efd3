//! The system's clipboard, through its own programs. The text travels on standard input or output,
//! never in a command line.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use engine::basics::error::Result;
use engine::basics::text::base64;
use engine::basics::units::Bytes;
use engine::running::process::{self, Limits, Overrun, platform};
use engine::running::scratch::Scratch;

const TIMEOUT: Duration = Duration::from_secs(10);

/// PowerShell's own streams use the console's code page, which would garble Korean.
const POWERSHELL_COPY: &str = "$ErrorActionPreference = 'Stop'; \
    Set-Clipboard -Value ([IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd())";
const POWERSHELL_PASTE: &str = "$ErrorActionPreference = 'Stop'; \
    $bytes = [Text.Encoding]::UTF8.GetBytes([string](Get-Clipboard -Raw)); \
    [Console]::OpenStandardOutput().Write($bytes, 0, $bytes.Length)";

/// .NET may decode "HTML Format" in that code page too, so this asks Windows for the bytes.
/// `$q` stands for the double quote, which a command line does not carry safely.
const POWERSHELL_PASTE_HTML: &str = "$ErrorActionPreference = 'Stop'; $q = [char]34; \
    $user = '[DllImport(' + $q + 'user32.dll' + $q + ')] public static extern '; \
    $kernel = $user.Replace('user32', 'kernel32'); \
    Add-Type -Namespace Judge -Name Native -MemberDefinition (\
        $user + 'bool OpenClipboard(IntPtr owner);' + \
        $user + 'bool CloseClipboard();' + \
        $user + 'uint RegisterClipboardFormat(string name);' + \
        $user + 'IntPtr GetClipboardData(uint format);' + \
        $kernel + 'IntPtr GlobalLock(IntPtr memory);' + \
        $kernel + 'bool GlobalUnlock(IntPtr memory);' + \
        $kernel + 'IntPtr GlobalSize(IntPtr memory);'); \
    if (-not [Judge.Native]::OpenClipboard([IntPtr]::Zero)) { exit 1 }; \
    try { \
        $memory = [Judge.Native]::GetClipboardData([Judge.Native]::RegisterClipboardFormat('HTML Format')); \
        if ($memory -eq [IntPtr]::Zero) { exit 1 }; \
        $bytes = [byte[]]::new([Judge.Native]::GlobalSize($memory).ToInt32()); \
        [Runtime.InteropServices.Marshal]::Copy([Judge.Native]::GlobalLock($memory), $bytes, 0, $bytes.Length); \
        [void][Judge.Native]::GlobalUnlock($memory) \
    } finally { [void][Judge.Native]::CloseClipboard() }; \
    $end = [Array]::IndexOf($bytes, [byte]0); \
    if ($end -lt 0) { $end = $bytes.Length }; \
    [Console]::OpenStandardOutput().Write($bytes, 0, $end)";
/// It prints the bytes in hexadecimal, as in `«data HTML3C703E»`.
const APPLESCRIPT_PASTE_HTML: &str = "the clipboard as «class HTML»";

/// A program and its arguments.
type Words = &'static [&'static str];

/// One way to reach the clipboard.
struct Backend {
    usable: bool,
    copy: Words,
    paste: Words,
    /// Empty if the program cannot ask for HTML.
    paste_html: Words,
}

pub fn is_over_ssh() -> bool {
    is_set("SSH_CONNECTION") || is_set("SSH_TTY")
}

/// Asks the terminal, wherever it is, to set its clipboard (OSC 52). No terminal says if it did.
pub fn terminal_request(text: &str) -> String {
    format!("\x1B]52;c;{}\x07", base64(text.as_bytes()))
}

/// Says whether a clipboard took the text.
pub fn write(text: &str, scratch: &Scratch) -> Result<bool> {
    for mut command in commands(|backend| backend.copy) {
        // On X11 and Wayland the program leaves a copy of itself to serve the text. That one must
        // outlive the runner, and hold none of its output open.
        let input = scratch.file_with(text.as_bytes())?;
        command.stdin(input.stream()?).stdout(Stdio::null()).stderr(Stdio::null());
        platform::detach(&mut command);
        let Ok(mut child) = command.spawn() else { continue };
        let deadline = Instant::now() + TIMEOUT;
        while matches!(child.try_wait(), Ok(None)) {
            if Instant::now() > deadline {
                let _ = child.kill();
            }
            thread::sleep(Duration::from_millis(2));
        }
        if child.wait().is_ok_and(|status| status.success()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `None` if there is no text, or no clipboard. Of a longer text, gives one byte more than `most`.
pub fn read_text(most: Bytes, scratch: &Scratch) -> Result<Option<Vec<u8>>> {
    output(|backend| backend.paste, most, scratch)
}

/// The same for the HTML that a browser puts beside the text.
pub fn read_html(most: Bytes, scratch: &Scratch) -> Result<Option<Vec<u8>>> {
    let html = output(|backend| backend.paste_html, most, scratch)?;
    Ok(html.map(|html| from_applescript(&html).unwrap_or(html)))
}

/// The output of the first program that works.
fn output(words: fn(&Backend) -> Words, most: Bytes, scratch: &Scratch) -> Result<Option<Vec<u8>>> {
    let limits = Limits { time: TIMEOUT, memory: Bytes::mb(2048), output: most };
    for command in commands(words) {
        let Ok(finished) = process::run(command, None, limits, scratch) else { continue };
        if finished.exit.is_clean() || finished.exit.overrun == Some(Overrun::Output) {
            return finished.stdout.head(Bytes(most.0 + 1)).map(Some);
        }
    }
    Ok(None)
}

fn from_applescript(output: &[u8]) -> Option<Vec<u8>> {
    let hex = str::from_utf8(output).ok()?.trim().strip_prefix("«data HTML")?.strip_suffix('»')?;
    let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    hex.as_bytes().chunks(2).map(byte).collect()
}

fn commands(words: fn(&Backend) -> Words) -> impl Iterator<Item = Command> {
    // Over SSH, only a forwarded display leads to the user's own clipboard.
    let is_local = !is_over_ssh();
    let backends = [
        Backend {
            usable: cfg!(target_os = "macos") && is_local,
            copy: &["pbcopy"],
            paste: &["pbpaste"],
            paste_html: &["osascript", "-e", APPLESCRIPT_PASTE_HTML],
        },
        Backend {
            usable: (cfg!(windows) || is_set("WSL_DISTRO_NAME") || is_set("WSL_INTEROP"))
                && is_local,
            copy: &const { powershell(POWERSHELL_COPY) },
            paste: &const { powershell(POWERSHELL_PASTE) },
            paste_html: &const { powershell(POWERSHELL_PASTE_HTML) },
        },
        Backend {
            usable: is_set("WAYLAND_DISPLAY"),
            copy: &["wl-copy", "--type", "text/plain;charset=utf-8"],
            paste: &["wl-paste", "--no-newline", "--type", "text"],
            paste_html: &["wl-paste", "--no-newline", "--type", "text/html"],
        },
        Backend {
            usable: is_set("DISPLAY"),
            copy: &["xclip", "-selection", "clipboard", "-in"],
            paste: &["xclip", "-selection", "clipboard", "-out"],
            paste_html: &["xclip", "-selection", "clipboard", "-out", "-target", "text/html"],
        },
        Backend {
            usable: is_set("DISPLAY"),
            copy: &["xsel", "--clipboard", "--input"],
            paste: &["xsel", "--clipboard", "--output"],
            paste_html: &[],
        },
    ];
    backends.into_iter().filter(|backend| backend.usable).filter_map(move |backend| {
        let (program, arguments) = words(&backend).split_first()?;
        let mut command = Command::new(process::find_program(program)?);
        if cfg!(target_os = "macos") {
            command.env("LC_ALL", "en_US.UTF-8"); // pbcopy takes its encoding from the locale
        }
        command.args(arguments);
        Some(command)
    })
}

const fn powershell(script: &str) -> [&str; 5] {
    ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", script]
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::from_applescript;

    #[test]
    fn applescript_data_is_read_as_bytes() {
        let read = |output: &str| from_applescript(output.as_bytes());
        assert_eq!(read("«data HTML3C703EEAB080»\n"), Some("<p>가".into()));
        assert_eq!(read("«data HTML3C70"), None);
        assert_eq!(read("<p>"), None);
    }
}
