use super::*;
use engine::basics::random::Random;

#[test]
fn any_text_can_be_joined_and_keeps_its_lines() {
    let pieces: Vec<&str> =
        "pub |use |mod |a|b;|mod a;|mod a {|::|crate::|problems::|{|}|(|)|[|]|;|,|*|<|>|///|\
        #|!|\n|\"|한| as |self|r#|#[cfg(test)]|#[macro_export]|macro_rules! a |impl |trait |//|\
        #[path = \"a.rs\"]|extern crate problems|type "
            .split('|')
            .collect();
    let mut random = Random::new(21);
    for _ in 0..10_000 {
        let [own, root, a] = [(); 3].map(|()| random.text(&pieces, 12));
        let files = [(ROOT, &root), ("problems/src/a.rs", &a)]
            .map(|(path, text)| File { path: path.into(), text: text.clone() });
        let extent = [Extent::Needed, Extent::Whole][random.below(2)];
        let (solution, kept) = as_module(&format!("use problems::a;{own}"), &files, extent);
        let text = into_one_text(&solution, &kept);
        assert!(text.contains("mod problems {"), "{own:?} {root:?} {a:?}");
        for file in kept.iter().filter(|file| file.path != ROOT) {
            let own_lines = file.text.split("\npub(crate) mod exported_macros").next().unwrap();
            assert!(own_lines.matches('\n').count() <= a.matches('\n').count(), "{a:?}");
            assert!(file.text.matches('\n').count() >= a.matches('\n').count(), "{a:?}");
        }
    }
}
