fn main() {
    let mut input = Input::new();
    let recipe = input.word();
    let need = ['A', 'B', 'C'].map(|layer| recipe.matches(layer).count() as i64);
    let (have, price): (Vec<i64>, Vec<i64>) = (input.list(3), input.list(3));
    let money: i64 = input.read();
    let (mut low, mut high) = (0, 2_000_000_000_000);
    while low < high {
        let count = (low + high + 1) / 2;
        let cost: i64 = (0..3).map(|i| (need[i] * count - have[i]).max(0) * price[i]).sum();
        (low, high) = if cost <= money { (count, high) } else { (low, count - 1) };
    }
    println!("{low}");
}
