//! Says whether an input keeps the statement's promises.

SIGNATURE {
    todo!("judge: return whether ARGUMENTS is a legal input")
}

fn main() {
    let _ = solution; // the runner calls it
}
