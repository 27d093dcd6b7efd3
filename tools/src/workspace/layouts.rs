//! What a file's name says about it: which case it belongs to, and as what.

use std::path::Path;

use engine::basics::text;

#[derive(Clone, Copy, PartialEq)]
pub enum FileRole {
    Input,
    Answer,
}

/// `<name>.in`, `<name>.out` or `<name>.ans`.
pub fn own(file: &Path) -> Option<(String, FileRole)> {
    let role = match file.extension()?.to_ascii_lowercase().to_str()? {
        "in" => FileRole::Input,
        "out" | "ans" => FileRole::Answer,
        _ => return None,
    };
    Some((text::slashed(&file.with_extension("")), role))
}

/// Those, and `1.in.txt`, `input1.txt`, `input-1.txt`, `1.input`, `x.in.1`, `in/1.txt`, and `01` with `01.a`.
pub fn any(file: &Path) -> Option<(String, FileRole)> {
    let path = text::slashed(file);
    let mut folders: Vec<&str> = path.trim_start_matches("data/").split('/').collect();
    let name = Path::new(folders.pop()?);
    let telling_folder = folders.iter().rposition(|folder| role_of(folder).is_some());
    let folder_role = telling_folder.and_then(|index| role_of(folders.remove(index)));

    let is_text = name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let name = if is_text { name.file_stem()? } else { name.as_os_str() }.to_str()?;
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (name, role) = match own(Path::new(name)) {
        Some(found) => found,
        None if is_clutter(name) && !is_text => return None,
        None => match (without_role_word(name), folder_role, name.strip_suffix(".a")) {
            (Some(found), ..) => found,
            (_, Some(role), _) => (name.into(), role),
            (.., Some(stem)) if is_number(stem) => (stem.into(), FileRole::Answer),
            _ if is_number(name) && !is_text => (name.into(), FileRole::Input),
            _ => return None,
        },
    };
    if !name.is_empty() {
        folders.push(&name);
    }
    Some((folders.join("/"), role))
}

/// An editor's backup, or a file whose extension no layout uses.
fn is_clutter(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let letters = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    name.contains(['~', '#']) || !["", "a"].contains(&letters) && role_of(letters).is_none()
}

fn role_of(word: &str) -> Option<FileRole> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "input" | "inputs" => Some(FileRole::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "expected" => {
            Some(FileRole::Answer)
        }
        _ => None,
    }
}

fn without_role_word(name: &str) -> Option<(String, FileRole)> {
    let mut end = 0;
    let (start, role) = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
        .find_map(|word| {
            end += word.len();
            Some((end - word.len(), role_of(str::from_utf8(word).ok()?)?))
        })?;
    let separators = ['-', '_', '.', ' '];
    let rest = format!("{}{}", name[..start].trim_end_matches(separators), &name[end..]);
    // With no number, a word in the middle is more likely part of a note, as in `read-in-order.txt`.
    let is_case = start == 0 || end == name.len() || rest.contains(|c: char| c.is_ascii_digit());
    is_case.then(|| (rest.trim_matches(separators).into(), role))
}
