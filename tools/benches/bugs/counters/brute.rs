fn main() {
    let mut input = Input::new();
    let (people, n): (u128, usize) = (input.read(), input.read());
    let times: Vec<u64> = input.list(n);
    let mut too_early: u64 = 0;
    for bit in (0..60).rev() {
        let moment = too_early | 1 << bit;
        if times.iter().map(|time| u128::from(moment / time)).sum::<u128>() < people {
            too_early = moment;
        }
    }
    println!("{}", too_early + 1);
}
