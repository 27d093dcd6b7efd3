// judge: compare=tokens

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{text}"); // my own start
}
