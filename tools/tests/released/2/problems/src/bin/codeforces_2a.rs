//! codeforces_2a

// judge: time=2s memory=256MB compare=tokens

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{text}"); // my own start
}
