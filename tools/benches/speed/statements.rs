//! How well `add` reads a spec from each page in a folder.
//!
//! A page is `ID.html` or `ID.txt`. Its true spec, if it has one, is `ID.spec`. A true spec that
//! starts with `# inexact: reason` is looser than the statement, which no spec can say exactly.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::rig::{Rig, succeed};
use crate::spec_inputs::allows_all_of;

const EXACT: &str = "exact";
const NARROWER: &str = "legal but narrower";
const NO_SPEC: &str = "no spec";
const HOLES: &str = "with holes";
const MARKED: &str = "illegal but marked";
const SILENT: &str = "illegal and silent";

/// What `add` made of one page.
struct Reading {
    spec: Option<String>,
    has_code: bool,
    time: Duration,
}

/// How a reading compares with the true spec.
struct Grade {
    class: &'static str,
    can_be_exact: bool,
}

pub fn measure(folder: &Path) {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    let mut pages: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().is_some_and(|end| end == "html" || end == "txt"));
    pages.sort();

    let mut sites = BTreeMap::<&str, (Vec<Reading>, Vec<Grade>)>::new();
    for page in &pages {
        let id = page.file_stem().unwrap().to_str().unwrap();
        let (readings, grades) = sites.entry(id.split('_').next().unwrap()).or_default();
        let reading = read(id, page);
        if let Ok(truth) = fs::read_to_string(page.with_extension("spec")) {
            let grade = grade(id, &reading, &truth);
            if grade.class != EXACT {
                let note = if grade.can_be_exact { "" } else { " (no spec can be exact)" };
                println!("{id:24} {}{note}", grade.class);
            }
            grades.push(grade);
        }
        readings.push(reading);
    }
    for (site, (readings, grades)) in &sites {
        println!("\n{site}: {} pages", readings.len());
        print_readings(readings);
        if !grades.is_empty() {
            print_grades(grades);
        }
    }
}

fn read(id: &str, page: &Path) -> Reading {
    let rig = Rig::new("statements");
    for folder in ["problems", "testcases"] {
        fs::create_dir(rig.root.join(folder)).unwrap();
    }
    succeed(&mut rig.judge(&format!("new {id}")));
    let text_of = |path: String| fs::read_to_string(rig.root.join(path)).ok();
    let code = || {
        let source = text_of(format!("problems/src/bin/{id}.rs")).unwrap();
        source[source.find("\nfn ").unwrap()..].to_owned()
    };
    let template = code();

    let mut add = rig.judge(&format!("add {id}"));
    add.stdin(File::open(page).unwrap()).stderr(Stdio::null());
    let start = Instant::now();
    let status = add.status().unwrap();
    let time = start.elapsed();
    if !matches!(status.code(), Some(0..=2)) {
        println!("{id:24} `add` crashed: {status}");
    }
    let spec = text_of(format!("testcases/{id}/input.spec"));
    Reading { spec, has_code: code() != template, time }
}

fn grade(id: &str, reading: &Reading, truth: &str) -> Grade {
    let can_be_exact = !truth.starts_with("# inexact:");
    let class = match &reading.spec {
        None => NO_SPEC,
        Some(spec) if has_holes(spec) => HOLES,
        Some(spec) if can_be_exact && allows_all_of(id, truth, spec) => {
            if allows_all_of(id, spec, truth) { EXACT } else { NARROWER }
        }
        Some(spec) if has_mark(spec) => MARKED,
        Some(_) => SILENT,
    };
    Grade { class, can_be_exact }
}

/// A `?` in quotes or in a comment is not a hole.
fn has_holes(spec: &str) -> bool {
    spec.replace(r"\\", "").replace("\\\"", "").lines().any(|line| {
        let unquoted: String = line.split('"').step_by(2).collect();
        unquoted.split('#').next().unwrap().contains('?')
    })
}

fn has_mark(spec: &str) -> bool {
    spec.contains("# guess:") || spec.contains("# unread:")
}

fn print_readings(readings: &[Reading]) {
    let specs = readings.iter().filter_map(|reading| reading.spec.as_deref());
    let complete = specs.clone().filter(|spec| !has_holes(spec));
    let all_read = complete.clone().filter(|spec| !has_mark(spec));
    let with_code = readings.iter().filter(|reading| reading.has_code);
    print_share("with a spec", specs.count(), readings.len());
    print_share("complete", complete.count(), readings.len());
    print_share("complete, with no mark", all_read.count(), readings.len());
    print_share("with reading code", with_code.count(), readings.len());

    let mut times: Vec<_> = readings.iter().map(|reading| reading.time).collect();
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("  time of `add`: median {median:.1?}, slowest {slowest:.1?}");
}

fn print_grades(grades: &[Grade]) {
    let count = |class| grades.iter().filter(|grade| grade.class == class).count();
    let possible = grades.iter().filter(|grade| grade.can_be_exact).count();
    println!("  {} pages have a true spec, and {possible} of those can be exact", grades.len());
    print_share(EXACT, count(EXACT), possible);
    for class in [NARROWER, NO_SPEC, HOLES, MARKED, SILENT] {
        print_share(class, count(class), grades.len());
    }
}

fn print_share(title: &str, count: usize, all: usize) {
    let percent = 100.0 * count as f64 / all.max(1) as f64;
    println!("  {title:26}{percent:>5.1}%  {count} of {all}");
}
