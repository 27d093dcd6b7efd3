fn main() {
    let mut input = Input::new();
    let layers: Vec<usize> = input.word().bytes().map(|layer| usize::from(layer - b'A')).collect();
    let (mut have, price): (Vec<i64>, Vec<i64>) = (input.list(3), input.list(3));
    let mut money: i64 = input.read();
    // After 100 sandwiches, every layer must be bought.
    for made in 0..100 {
        for &layer in &layers {
            have[layer] -= 1;
            money -= if have[layer] < 0 { price[layer] } else { 0 };
        }
        if money < 0 {
            return println!("{made}");
        }
    }
    println!("{}", 100 + money / layers.iter().map(|&layer| price[layer]).sum::<i64>());
}
