fn main() {
    let mut rest = Input::new().word();
    let mut packed = String::new();
    while let Some(letter) = rest.chars().next() {
        let after = rest.trim_start_matches(letter);
        if rest.len() - after.len() > 1 {
            packed += &(rest.len() - after.len()).to_string();
        }
        packed.push(letter);
        rest = after;
    }
    println!("{}", packed.len());
}
