//! Java.

use std::fs;
use std::ops::Range;
use std::process::Command;

use super::tool::{self, Tool};
use super::{ForeignSource, folder_with};
use crate::compile::rust::{self, Code};
use crate::compile::{BuildError, Builder, HELPER_STACK, cache};
use engine::basics::error::At;
use engine::running::process::{self, Program};

const REMEDY: &str = "install a Java Development Kit (JDK)";
const COMPILER: Tool = Tool { names: &["javac"], remedy: REMEDY };
const MACHINE: Tool = Tool { names: &["java"], remedy: REMEDY };
const LAUNCHER: &str = include_str!("../../../templates/launch/JudgeLauncher.java");
const CALLER: &str = include_str!("../../../templates/launch/JudgeCaller.java");
/// Without it, Java on Linux may refuse a Korean path or class name.
const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");
/// They shorten the start, which is most of a helper's time.
const QUICK_START: [&str; 4] = [
    // Java 17 starts sooner with its default collector, but a long run can then take twice as long.
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    // Compile a method after 2,048 calls, not 256. Java's own start then compiles much less.
    "-XX:Tier0InvokeNotifyFreqLog=11",
    // Otherwise newer Javas generate classes for the launcher's one call of `main`.
    "-Djdk.reflect.useNativeAccessorOnly=true",
];

pub fn build(builder: &Builder, source: &ForeignSource) -> Result<Program, BuildError> {
    let compiler = COMPILER.find(&source.label)?;
    // The `java` on the path may be older than the compiler.
    let beside = process::find_program(compiler.with_file_name("java"));
    let machine = beside.map_or_else(|| MACHINE.find(&source.label), Ok)?;
    let (text, public_classes) = for_any_file_name(source);
    let launcher = LAUNCHER.replace("PUBLIC_CLASSES", &public_classes.join(" "));
    let mut files = vec![("Main.java", text.as_str()), ("JudgeLauncher.java", &launcher)];
    let is_function = source.is_function();
    if is_function {
        files.push(("JudgeCaller.java", CALLER));
    }
    let recipe = (&files, &compiler, cache::stamp(&compiler));

    let classes = builder.cached(&source.slot, &recipe, "", |slot| {
        let folder = folder_with(slot, &files)?;
        let classes = folder.join("classes");
        fs::create_dir(&classes).at("create", &classes)?;
        let mut command = Command::new(&compiler);
        command.env(LOCALE.0, LOCALE.1).args(["-J-XX:TieredStopAtLevel=1", "-nowarn"]);
        // Otherwise each `+` of strings generates a class in every run.
        command.arg("-XDstringConcat=inline");
        command.args(["-encoding", "UTF-8", "-cp", ".", "-d", "classes"]);
        command.args(files.iter().map(|(name, _)| name));
        tool::compile(builder, command, &folder, "-version").map(|()| classes)
    });
    let with_label = |said: String| said.replace("Main.java:", &format!("{}:", source.label));
    let classes = classes.map_err(|error| error.reworded(with_label))?;

    let utf8 = ["file", "stdout", "stderr"].map(|stream| format!("-D{stream}.encoding=UTF-8"));
    let java = Program::new(machine)
        .with_variable(LOCALE.0, LOCALE.1)
        .with_arguments(QUICK_START)
        .with_arguments(utf8)
        .with_arguments([format!("-Xss{}", HELPER_STACK.0), "-DONLINE_JUDGE=true".into()])
        .with_argument("-cp")
        .with_argument(classes);
    Ok(if is_function {
        java.with_arguments(["JudgeCaller", &source.label]).with_result_file().with_machines()
    } else {
        java.with_arguments(["JudgeLauncher", &source.label])
    })
}

/// Java ties a file's name to its `public` class, and refuses some names for a package. This blanks
/// that word, and the `package` line unless the code uses it. It also gives the public classes.
fn for_any_file_name(source: &ForeignSource) -> (String, Vec<String>) {
    let code = Code::of_cpp_or_java(&source.text);
    let words: Vec<(&str, usize)> = rust::words(code.text()).collect();
    let mut blanks: Vec<Range<usize>> = Vec::new();
    if let [("package", start), ..] = words[..]
        && let Some((package, rest)) = code.text()[start + "package".len()..].split_once(';')
        && (package.trim() == "java" || !rest.contains(&format!("{}.", package.trim())))
    {
        blanks.push(start..code.offset_of(rest));
    }
    let mut public_classes = Vec::new();
    for (index, &(word, start)) in words.iter().enumerate() {
        let mut next = words[index + 1..].iter().map(|&(word, _)| word);
        let kind = next.find(|word| !["final", "abstract", "strictfp"].contains(word));
        if word == "public" && matches!(kind, Some("class" | "interface" | "enum" | "record")) {
            blanks.push(start..start + word.len());
            public_classes.extend(next.next().map(String::from));
        }
    }
    let is_kept = |&(offset, c): &(usize, char)| {
        c == '\n' || !blanks.iter().any(|blank| blank.contains(&offset))
    };
    (source.text.char_indices().filter(is_kept).map(|(_, c)| c).collect(), public_classes)
}
