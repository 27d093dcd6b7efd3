// Calls `solution` on a case: one JSON value a line. The result goes to the file that
// `JUDGE_RESULT` names, so that what `solution` prints is not part of it.

#[derive(Default)]
struct Call {
    input: &'static str,
    result: String,
}

thread_local!(static CALL: std::cell::RefCell<Call> = Default::default());

pub fn run() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap().leak();
    CALL.with(|call| call.borrow_mut().input = input);
    call_solution();
    let result = CALL.with(|call| call.take().result) + "\n";
    match std::env::var_os("JUDGE_RESULT") {
        Some(path) => std::fs::write(path, result).unwrap(),
        None => print!("{}", result),
    }
}

fn refuse(cause: String) -> ! {
    eprintln!("{}", cause);
    std::process::exit(1)
}

fn arity(count: usize) {
    let given = CALL.with(|call| call.borrow().input.lines().filter(|line| !line.trim().is_empty()).count());
    if given != count {
        refuse(format!("`solution` takes {} arguments, but the case has {}", count, given));
    }
}

/// Reads from the input with `read`, which gives `None` if it finds no `T` there.
fn next<T>(read: impl FnOnce(&mut &'static str) -> Option<T>) -> T {
    CALL.with(|call| {
        let input = &mut call.borrow_mut().input;
        *input = input.trim_start();
        let start = *input;
        read(input).unwrap_or_else(|| {
            let line = start.lines().next().unwrap_or("");
            refuse(format!("`solution` takes {}, but the case has: {:.40}", std::any::type_name::<T>(), line))
        })
    })
}

fn skip(mark: char) -> bool {
    next(|rest| Some(rest.strip_prefix(mark).map(|after| *rest = after).is_some()))
}

fn put(text: &str) {
    CALL.with(|call| call.borrow_mut().result += text);
}

macro_rules! scalars {
    ($($t:ty)*) => {$(
        impl Take for $t {
            fn take() -> Self {
                next(|rest| {
                    let (word, after) = rest.split_at(rest.find([',', ']', '\n']).unwrap_or(rest.len()));
                    *rest = after;
                    word.trim().parse().ok()
                })
            }
        }
        impl Give for $t { fn give(&self) { put(&self.to_string()) } }
    )*};
}
scalars!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);

impl Take for String {
    fn take() -> Self {
        next(|rest| {
            let (mut chars, mut units) = (rest.strip_prefix('"')?.chars(), Vec::new());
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
        })
    }
}

impl<T: Take> Take for Vec<T> {
    fn take() -> Self {
        let mut items = next(|rest| rest.strip_prefix('[').map(|after| { *rest = after; Self::new() }));
        while !skip(']') {
            items.push(take_item());
        }
        items
    }
}

fn take_item<T: Take>() -> T {
    skip(',');
    T::take()
}

fn take_tuple<T>(length: usize, take_items: impl FnOnce() -> T) -> T {
    let tuple = skip('[').then(take_items).filter(|_| skip(']'));
    tuple.unwrap_or_else(|| {
        refuse(format!("`solution` takes {}, but the case has no list of {} there", std::any::type_name::<T>(), length))
    })
}

impl Give for str {
    fn give(&self) {
        let escape = |c: char| match c {
            '"' | '\\' => format!("\\{}", c),
            '\0'..='\x1f' => format!("\\u{:04x}", c as u32),
            _ => c.to_string(),
        };
        put(&format!("\"{}\"", self.chars().map(escape).collect::<String>()));
    }
}

impl<T: Give> Give for [T] {
    fn give(&self) {
        put("[");
        for (index, item) in self.iter().enumerate() {
            put(if index > 0 { ", " } else { "" });
            item.give();
        }
        put("]");
    }
}
