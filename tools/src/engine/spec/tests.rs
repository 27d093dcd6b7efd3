//! Property tests over random specs. `tests/cli/spec.rs` has the language by example.

use super::*;
use crate::basics::random::Random;

mod blocks;
mod conditions;

use blocks::Sample;

fn any_spec(random: &mut Random) -> String {
    Sample::any(random).source
}

pub fn parsed(source: &str) -> Spec {
    Spec::parse(source, InputStyle::Stdin)
        .unwrap_or_else(|error| panic!("{}\n{source}", error.show("spec", source)))
}

fn choices_of(spec: &Spec, text: &str) -> choices::Node {
    choices::Node::from_tape(&spec.root, &mut spec.tape_of(text).unwrap().into_iter())
}

fn any_small_recipe(random: &mut Random) -> Recipe {
    Recipe::small(random.draw()).up_to(random.pick(&[0, 2, 4, 7, 12, 40]))
}

fn recipes(spec: &Spec, random: &mut Random) -> Vec<Recipe> {
    let seed = random.draw();
    let small = (0..4).map(|_| any_small_recipe(random));
    small.chain(Recipe::battery(spec, seed).into_iter().step_by(3)).collect()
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
fn a_search_gets_legal_inputs_and_none_twice() {
    let mut random = Random::new(23);
    for _ in 0..40 {
        let sample = Sample::any(&mut random);
        let (source, spec) = (&sample.source, parsed(&sample.source));
        let mut seen = std::collections::HashSet::new();
        for made in Swarm::new(&spec, random.draw()).take(40) {
            assert!(sample.allows(&made.text), "{source}\n{}", made.text);
            assert_eq!(spec.make(made.recipe).ok().unwrap().text, made.text, "{source}");
            assert!(seen.insert(made.text), "{source}");
        }
        assert!(!seen.is_empty(), "{source}");
    }
}

#[test]
fn replaying_the_choices_of_an_input_gives_that_input() {
    let mut random = Random::new(22);
    for _ in 0..100 {
        let spec = parsed(&any_spec(&mut random));
        let made = spec.make(Recipe::small(random.draw())).ok().unwrap();
        let choices = choices_of(&spec, &made.text);
        assert_eq!(spec.replay(&choices).unwrap().text, made.text, "{}", spec.source);
    }
}

#[test]
fn what_is_shrunk_is_legal_and_no_longer() {
    let (mut random, mut offered) = (Random::new(19), 0);
    for _ in 0..60 {
        let sample = Sample::any(&mut random);
        let source = &sample.source;
        let (spec, recipe) = (parsed(source), Recipe::small(random.draw()));
        let count = |text: &str| spec.replay(&choices_of(&spec, text)).unwrap().count;
        let mut best = spec.make(recipe).ok().unwrap().count;
        spec.shrink(recipe, |text| {
            assert!(sample.allows(text), "{source}\n{text}");
            assert!(count(text) <= best, "{source}\n{text}");
            offered += 1;
            let still_fails = random.below(4) == 0;
            if still_fails {
                best = count(text);
            }
            (offered % 200 != 0).then_some(still_fails)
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
fn any_text_that_fits_can_be_shrunk() {
    let source = "let n: 1..=9\nnames: [text(\"a-z\", 1..=5); n]\nages: [-1 | 1..=99; n]";
    let spec = Spec::parse(source, InputStyle::Function).ok().unwrap();
    let mut best = String::new();
    let ended = spec.shrink_text("[ \"kim\",\"zoe\" , \"lee\"]\n[-1,70,8]  \n\n", |text| {
        let fails = text.contains('z') && text.contains("70");
        best = if fails { text.into() } else { best.clone() };
        Some(fails)
    });
    assert_eq!((ended, &best[..]), (Some(()), "[\"z\"]\n[70]\n"));
    assert_eq!(spec.shrink_text("nonsense\n", |_| panic!("it does not fit")), None);
}

#[test]
fn a_multiple_and_its_divisor_shrink_together() {
    for rest in [
        "repeat 1..=300\n  x: 1..=n",
        "m: 1..=200\nrepeat m\n  x: 1..=n, y: 1..=l",
        "repeat min(n / l, 50)\n  x: 1..=9",
        "repeat min(l, 200)\n  x: 1..=n",
    ] {
        let spec = parsed(&format!("n: 1..=1e9, l: 1..=n\nwhere n % l == 0\n{rest}"));
        for recipe in (0..2).map(|seed| Recipe::largest(&spec, seed)) {
            let n = |text: &str| text.split(' ').next().unwrap().parse::<u32>().unwrap();
            let (mut best, mut runs) = (n(&spec.make(recipe).ok().unwrap().text), 0);
            spec.shrink(recipe, |text| {
                runs += 1;
                best = if n(text) > 5000 { n(text) } else { best };
                (runs < 500).then_some(n(text) > 5000)
            });
            assert!(best < 5100 && runs < 200, "n = {best} after {runs} runs of {rest}");
        }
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
                let made = spec.make(any_small_recipe(&mut random));
                assert!(made.ok().is_none_or(|made| spec.check(&made.text).is_ok()), "{source}");
                let _ = spec.check(&random.text(&["1", "2", " ", "\n", "a", "-", "한"], 12));
            }
            Ok(_) => {}
        }
    }
    assert_eq!(accepted, 150);
}
