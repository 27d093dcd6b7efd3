fn main() {
    let [x1, y1, r1, x2, y2, r2] = Input::new().list::<i64>(6)[..] else { unreachable!() };
    let apart = (x1 - x2).pow(2) + (y1 - y2).pow(2);
    let (outer, inner) = ((r1 + r2).pow(2), (r1 - r2).pow(2));
    let shared = if apart == 0 && inner == 0 {
        -1
    } else if apart == outer || apart == inner {
        1
    } else if inner < apart && apart < outer {
        2
    } else {
        0
    };
    println!("{shared}");
}
