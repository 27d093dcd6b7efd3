//! programmers_2

// judge: time=10s memory=256MB

fn solution(example: i64) -> i64 {
    example // replace this example with your answer
}

fn main() {
    // One `case::arg()` for each parameter of `solution`.
    case::print(solution(case::arg()));
}

/// Reads one JSON value a line, and prints one.
mod case {
    #[track_caller]
    pub fn arg<T: Read>() -> T {
        let line = next_line().expect("the case has too few arguments");
        let mut rest = line.as_str();
        match T::read(&mut rest) {
            Some(value) if rest.trim().is_empty() => value,
            _ => panic!("{:.60} is not a {}", line, std::any::type_name::<T>()),
        }
    }

    #[track_caller]
    pub fn print(value: impl Show) {
        assert!(next_line().is_none(), "the case has too many arguments");
        println!("{}", value.show());
    }

    fn next_line() -> Option<String> {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        lines.find(|line| !line.trim().is_empty())
    }

    fn eat(rest: &mut &str, mark: char) -> Option<()> {
        *rest = rest.trim_start().strip_prefix(mark)?;
        Some(())
    }

    pub trait Read: Sized {
        fn read(rest: &mut &str) -> Option<Self>;
    }

    pub trait Show {
        fn show(&self) -> String;
    }

    macro_rules! scalars {
        ($($t:ty)*) => {$(
            impl Read for $t {
                fn read(rest: &mut &str) -> Option<Self> {
                    let (word, after) = rest.split_at(rest.find([',', ']']).unwrap_or(rest.len()));
                    *rest = after;
                    word.trim().parse().ok()
                }
            }
            impl Show for $t {
                fn show(&self) -> String { self.to_string() }
            }
        )*};
    }
    scalars!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);

    impl Read for String {
        fn read(rest: &mut &str) -> Option<Self> {
            eat(rest, '"')?;
            let (mut chars, mut units) = (rest.chars(), Vec::new());
            loop {
                match chars.next()? {
                    '"' => break,
                    '\\' => units.push(match chars.next()? {
                        'u' => (0..4).try_fold(0, |n, _| Some(n * 16 + chars.next()?.to_digit(16)?))?,
                        c => "btn_fr".find(c).map_or(c as u32, |i| 8 + i as u32),
                    } as u16),
                    c => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
                }
            }
            *rest = chars.as_str();
            String::from_utf16(&units).ok()
        }
    }

    impl<T: Read> Read for Vec<T> {
        fn read(rest: &mut &str) -> Option<Self> {
            eat(rest, '[')?;
            let mut items = Vec::new();
            while eat(rest, ']').is_none() {
                if !items.is_empty() {
                    eat(rest, ',')?;
                }
                items.push(T::read(rest)?);
            }
            Some(items)
        }
    }

    impl Read for char {
        fn read(rest: &mut &str) -> Option<Self> {
            String::read(rest)?.parse().ok()
        }
    }

    impl<T: Read, const N: usize> Read for [T; N] {
        fn read(rest: &mut &str) -> Option<Self> {
            std::convert::TryFrom::try_from(Vec::read(rest)?).ok()
        }
    }

    // There is only one call, so what `solution` borrows is never freed.
    macro_rules! borrowed {
        ($([$($generics:tt)*] $t:ty: $owned:ty, $leak:expr;)*) => {$(
            impl<$($generics)*> Read for $t {
                fn read(rest: &mut &str) -> Option<Self> { Some($leak(<$owned>::read(rest)?)) }
            }
        )*};
    }
    borrowed! {
        [] &str: String, String::leak;
        [T: Read] &[T]: Vec<T>, Vec::leak;
        [T: Read] &mut [T]: Vec<T>, Vec::leak;
        [T: Read] &T: T, |value| Box::leak(Box::new(value));
        [T: Read] &mut T: T, |value| Box::leak(Box::new(value));
    }

    impl Show for str {
        fn show(&self) -> String {
            let escape = |c: char| match c {
                '"' | '\\' => format!("\\{c}"),
                '\0'..='\x1f' => format!("\\u{:04x}", c as u32),
                _ => c.to_string(),
            };
            format!("\"{}\"", self.chars().map(escape).collect::<String>())
        }
    }

    impl<T: Show> Show for [T] {
        fn show(&self) -> String {
            let items: Vec<String> = self.iter().map(T::show).collect();
            format!("[{}]", items.join(", "))
        }
    }

    macro_rules! shown_as {
        ($([$($generics:tt)*] $t:ty: $other:ty, $view:expr;)*) => {$(
            impl<$($generics)*> Show for $t {
                fn show(&self) -> String { <$other>::show(&$view(self)) }
            }
        )*};
    }
    shown_as! {
        [] char: str, char::to_string;
        [] String: str, String::as_str;
        [T: Show] Vec<T>: [T], Vec::as_slice;
        [T: Show, const N: usize] [T; N]: [T], Self::as_slice;
    }

    impl<T: Show + ?Sized> Show for &T {
        fn show(&self) -> String {
            T::show(self)
        }
    }
}
