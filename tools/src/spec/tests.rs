//! Property tests over random specs. `tests/cli/spec.rs` has the language by example.

use super::*;
use crate::random::Random;

mod blocks;

use blocks::Sample;

fn any_spec(random: &mut Random) -> String {
    Sample::any(random).source
}

fn parsed(source: &str) -> Spec {
    Spec::parse(source, InputStyle::Stdin)
        .unwrap_or_else(|error| panic!("{}\n{source}", error.show("spec", source)))
}

fn recipes(spec: &Spec, random: &mut Random) -> Vec<Recipe> {
    let seed = random.draw();
    let growing = (0..4).map(|_| Recipe::growing(random.below(200), random.draw()));
    growing.chain(Recipe::battery(spec, seed).into_iter().step_by(3)).collect()
}

#[test]
fn what_is_made_is_legal_and_neatly_written() {
    let mut random = Random::new(18);
    for _ in 0..150 {
        let sample = Sample::any(&mut random);
        let (source, spec) = (&sample.source, parsed(&sample.source));
        for recipe in recipes(&spec, &mut random) {
            let made = spec
                .make(recipe)
                .unwrap_or_else(|error| panic!("{}\n{source}", error.show("spec", source)));
            let text = made.text;
            assert!(sample.allows(&text), "{source}\n{text}");
            assert!(spec.check(&text).is_ok(), "{source}\n{text}");
            assert!(
                text.ends_with('\n')
                    && ["  ", " \n", "\n ", "-0 "].iter().all(|flaw| !text.contains(flaw)),
                "{text}"
            );
            assert!(spec.check(&format!("{text}!\n")).is_err(), "{source}\n{text}");
            assert_eq!(spec.make(recipe).ok().map(|again| again.text), Some(text));
        }
    }
}

#[test]
fn replaying_the_choices_of_an_input_gives_that_input() {
    let mut random = Random::new(22);
    for _ in 0..100 {
        let spec = parsed(&any_spec(&mut random));
        let made = spec.make_with_tape(Recipe::small(random.draw()), true).ok().unwrap();
        let choices = choices::Node::from_tape(&spec.root, &mut made.tape.unwrap().into_iter());
        assert_eq!(spec.replay(&choices).unwrap().text, made.text, "{}", spec.source);
    }
}

#[test]
fn what_is_shrunk_is_legal_and_no_longer() {
    let (mut random, mut offered) = (Random::new(19), 0);
    for _ in 0..60 {
        let sample = Sample::any(&mut random);
        let source = &sample.source;
        let (spec, recipe) =
            (parsed(source), Recipe::growing(40 + random.below(100), random.draw()));
        let mut words = spec.make(recipe).ok().unwrap().count;
        spec.shrink(recipe, |text| {
            assert!(sample.allows(text), "{source}\n{text}");
            assert!(text.split_whitespace().count() <= words, "{source}\n{text}");
            offered += 1;
            words = words.max(text.split_whitespace().count());
            (offered % 200 != 0).then(|| random.below(4) == 0)
        });
    }
    assert!(offered > 500, "only {offered} candidates");
}

#[test]
fn a_tree_shrinks_to_the_edges_that_matter() {
    let spec =
        parsed("n: 2..=60\nrepeat n - 1\n  a: 1..=n, b: 1..=n, w: 1..=1e9\nwhere tree(a, b)\n");
    let has_heavy_pair =
        |text: &str| text.split_whitespace().filter(|word| word.len() > 3).count() >= 2;
    for seed in 0..10 {
        let mut best = String::new();
        spec.shrink(Recipe::largest(&spec, seed), |text| {
            if has_heavy_pair(text) {
                best = text.into();
            }
            Some(has_heavy_pair(text))
        });
        assert!(best.starts_with("3\n") && best.matches(" 1000\n").count() == 2, "{best}");
    }
}

#[test]
fn any_text_is_refused_at_a_real_place_or_makes_legal_inputs() {
    let pieces: Vec<&str> = "n m a0 : , ; ( ) [ ] .. ..= | 0 1 3 1e38 0.5 00 - + * / % ^ < == && || \"a\" \"\" \" 한 ? ≤ \
        \n \n\t repeat where let or blank index text( join( sum( len( count( max( distinct( tree(".split(' ').collect();
    let (mut random, mut accepted) = (Random::new(20), 0);
    for _ in 0..6000 {
        let mut words: Vec<String> = any_spec(&mut random)
            .split_inclusive([' ', '\n', '(', '['])
            .map(String::from)
            .collect();
        for _ in 0..=random.below(2) {
            let place = random.below(words.len());
            let piece = if random.below(2) == 0 {
                random.pick(&pieces).to_owned() + " "
            } else {
                words[random.below(words.len())].clone()
            };
            words.splice(place..place + random.below(2), [piece]);
        }
        let source = words.concat();
        let style = random.pick(&[InputStyle::Stdin, InputStyle::Stdin, InputStyle::Function]);
        match Tree::parse(&source).and_then(|tree| lower::lower(&tree, &source, style)) {
            Err(error) => assert!(error.show("spec", &source).contains("help: "), "{source}"),
            Ok(spec)
                if accepted < 150
                    && spec.check_finished().is_ok()
                    && spec.check_satisfiable().is_ok() =>
            {
                accepted += 1;
                let made = spec.make(Recipe::growing(random.below(100), random.draw()));
                assert!(made.ok().is_none_or(|made| spec.check(&made.text).is_ok()), "{source}");
                let _ = spec.check(&random.text(&["1", "2", " ", "\n", "a", "-", "한"], 12));
            }
            Ok(_) => {}
        }
    }
    assert_eq!(accepted, 150);
}
