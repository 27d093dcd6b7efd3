//! programmers_2

// judge: time=10s memory=256MB

fn solution(numbers: Vec<i64>, name: String) -> String {
    todo!("{:?}", (numbers, name))
}

fn main() {
    // A case has one JSON value a line. Write one `case::arg()` for each parameter of `solution`.
    case::print(solution(case::arg(), case::arg()));
}

mod case {
    pub fn arg<T: Json>() -> T {
        let line = next_line().expect("the case has too few arguments");
        let mut text = line.trim().to_owned();
        // Every escape is spelled `\uXXXX`, so that each `"` that is left starts or ends a string.
        for (letter, byte) in r#"\"/bfnrt"#.chars().zip(b"\\\"/\x08\x0c\n\r\t") {
            text = text.replace(&format!(r"\{letter}"), &format!(r"\u{byte:04x}"));
        }
        T::read(&text).unwrap_or_else(|| panic!("{:.60} is not a {}", line, std::any::type_name::<T>()))
    }

    pub fn print(value: impl Json) {
        assert!(next_line().is_none(), "the case has too many arguments");
        println!("{}", value.show());
    }

    fn next_line() -> Option<String> {
        std::io::stdin().lines().map(Result::unwrap).find(|line| !line.trim().is_empty())
    }

    pub trait Json: Sized {
        fn read(text: &str) -> Option<Self>;
        fn show(&self) -> String;
    }

    macro_rules! json {
        ($([$($generics:tt)*] $t:ty: $show:expr, $read:expr;)*) => {$(
            impl<$($generics)*> Json for $t {
                fn read(text: &str) -> Option<Self> { Some(text).and_then($read) }
                fn show(&self) -> String { $show(self) }
            }
        )*};
        ($($t:ty)*) => { json! { $([] $t: Self::to_string, |text| text.parse().ok();)* } };
    }
    json!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);
    json! { // each type, how it is shown, and how it is read
        [] String: quote, unquote;
        [] char: quote, |text| unquote(text)?.parse().ok();
        [] &str: quote, |text| Some(&*unquote(text)?.leak());
        [T: Json] Vec<T>: join, split;
        [T: Json, const N: usize] [T; N]: join, |text| std::convert::TryFrom::try_from(split(text)?).ok();
        [T: Json] &[T]: join, |text| Some(&*split(text)?.leak());
        [T: Json] &mut [T]: join, |text| Some(split(text)?.leak());
        [T: Json] &T: T::show, |text| Some(&*Box::leak(Box::new(T::read(text)?)));
        [T: Json] &mut T: T::show, |text| Some(Box::leak(Box::new(T::read(text)?)));
    }

    fn split<T: Json>(list: &str) -> Option<Vec<T>> {
        let (mut depth, mut is_quoted) = (0, false);
        let items = list.strip_prefix('[')?.strip_suffix(']')?.trim().split_terminator(|c| {
            is_quoted ^= c == '"';
            depth += i32::from(c == '[' && !is_quoted) - i32::from(c == ']' && !is_quoted);
            c == ',' && depth == 0 && !is_quoted
        });
        items.map(|item| T::read(item.trim())).collect()
    }

    fn join<T: Json>(items: &[T]) -> String {
        format!("[{}]", items.iter().map(T::show).collect::<Vec<_>>().join(", "))
    }

    fn unquote(text: &str) -> Option<String> {
        let mut pieces = text.strip_prefix('"')?.strip_suffix('"')?.split(r"\u");
        let mut units: Vec<u16> = pieces.next()?.encode_utf16().collect();
        for piece in pieces {
            units.push(u16::from_str_radix(piece.get(..4)?, 16).ok()?);
            units.extend(piece[4..].encode_utf16());
        }
        String::from_utf16(&units).ok().filter(|_| text.matches('"').count() == 2)
    }

    fn quote(text: impl ToString) -> String {
        let text = text.to_string().replace('\\', r"\\").replace('"', r#"\""#);
        let escape = |c| if c < ' ' { format!(r"\u{:04x}", c as u32) } else { String::from(c) };
        format!("\"{}\"", text.chars().map(escape).collect::<String>())
    }
}
