use super::*;
use crate::basics::json::arbitrary::any_value;
use crate::basics::random::Random;

#[test]
fn what_was_rendered_parses_back() {
    let mut random = Random::new(3);
    for _ in 0..5000 {
        let value = any_value(&mut random, 4);
        assert_eq!(check(&value.to_string()), Ok(()));
        assert_eq!(parse(&value.to_string()), Ok(value));
    }
}

#[test]
fn any_text_is_refused_or_survives_a_round_trip() {
    let pieces = r#"[ ] { } " \ \u d83d \ude00 , : - 0 1 . e true 한 """#;
    let pieces: Vec<&str> = pieces.split(' ').collect();
    let mut random = Random::new(4);
    for _ in 0..50_000 {
        let text = random.text(&pieces, 7);
        assert_eq!(check(&text), parse(&text).map(drop), "{text}");
        if let Ok(value) = parse(&text) {
            assert_eq!(parse(&value.to_string()), Ok(value));
        }
    }
}

#[test]
fn follows_the_standard() {
    let escaped = parse(r#" "\ud83d\ude00\uD55C\/\b" "#);
    assert_eq!(escaped, Ok(Value::String("😀한/\x08".into())));
    let bad = r#"01 1. .5 +1 [1,] [,1] {"a"} "\ud83d" "\x" "\u+123" NaN [1]] 'a' "a"#;
    for text in bad.split(' ').chain(["", "1 2", "\"\t\""]) {
        assert!(parse(text).is_err(), "{text}");
    }
}

#[test]
fn nesting_stops_at_the_limit() {
    assert!(parse(&("[".repeat(128) + &"]".repeat(128))).is_ok());
    assert_eq!(parse(&"[".repeat(129)), Err(Invalid::TooDeep));
    assert_eq!(check(&"[".repeat(129)), Err(Invalid::TooDeep));
}
