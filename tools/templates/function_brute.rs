//! A slow, plainly right solution.

SIGNATURE {
    todo!("judge: answer for ARGUMENTS the slow, plain way")
}

fn main() {
    let _ = solution; // the runner calls it
}
