/// Counts from March, so that a leap day is the last day of its year.
fn day_number(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day
}

fn main() {
    let date: Vec<i64> = Input::new().list(3);
    println!("{}", day_number(date[0], date[1], date[2]) - day_number(date[0], 1, 0));
}
