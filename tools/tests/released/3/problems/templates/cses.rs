// my own start
fn main() {}
