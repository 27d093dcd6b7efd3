fn main() {
    let [year, month, day] = Input::new().list::<usize>(3)[..] else { unreachable!() };
    let is_leap = year % 4 == 0 && year % 100 != 0 || year % 400 == 0;
    let days = [31, 28 + usize::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    println!("{}", days[..month - 1].iter().sum::<usize>() + day);
}
