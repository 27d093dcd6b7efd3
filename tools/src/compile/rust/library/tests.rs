use std::io::ErrorKind::NotFound;

use super::*;
use engine::basics::random::Random;

#[test]
fn any_text_can_be_joined_and_keeps_its_lines() {
    let pieces: Vec<&str> =
        "pub |use |mod |a|b;|mod a;|mod a {|::|crate::|problems::|{|}|(|)|[|]|;|,|*|\
        #|!|\n|\"|한| as |self|r#|#[cfg(test)]|#[macro_export]|macro_rules! a |impl |trait |//"
            .split('|')
            .collect();
    let mut random = Random::new(21);
    for _ in 0..20_000 {
        let [own, root, a] = [(); 3].map(|()| random.text(&pieces, 12));
        let read = |path: &str| match path {
            ROOT => Ok(root.clone()),
            "problems/src/a.rs" => Ok(a.clone()),
            _ => Err(NotFound.into()),
        };
        let Some((text, library)) = join(&format!("use problems::a;{own}"), &read) else {
            continue;
        };
        assert!(text.contains(&library.block), "{own:?} {root:?} {a:?}");
        for file in library.files.iter().filter(|file| file.path != ROOT) {
            assert_eq!(file.text.matches('\n').count(), a.matches('\n').count(), "{a:?}");
        }
    }
}
