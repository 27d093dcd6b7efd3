// Calls `solution` inside a WebAssembly module. Values cross one number at a time, so the module
// needs no parser.

// These are the functions of `wasm_wrapper.js`. They take and give plain numbers, which is why
// they are safe to call.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn arity(count: usize);
    safe fn take_integer(min: f64, max: f64) -> f64;
    safe fn take_float() -> f64;
    safe fn take_bool() -> u32;
    safe fn take_list() -> usize;
    safe fn take_text() -> usize;
    safe fn give_integer(value: f64);
    safe fn give_f64(value: f64);
    safe fn give_f32(value: f32);
    safe fn give_bool(value: u32);
    safe fn begin_list();
    safe fn end_list();
    safe fn end_text();
    safe fn panicked();
}

#[unsafe(no_mangle)] // nothing else in the module has this name
pub extern "C" fn judge_call() {
    std::panic::set_hook(Box::new(|panic| {
        // In parts, since formatting them here would add 3 KB to the module.
        let payload = panic.payload();
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        begin_list();
        panic.location().map_or("", |place| place.file()).give();
        panic.location().map_or(0, |place| place.line()).give();
        owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("").give();
        panicked();
    }));
    call_solution();
}

macro_rules! scalars {
    ($($t:ty: $take:expr, $give:expr;)*) => {$(
        impl Take for $t { fn take() -> Self { $take } }
        impl Give for $t { fn give(&self) { $give(*self) } }
    )*};
}
macro_rules! integers {
    ($($t:ident)*) => { scalars! {$(
        $t: take_integer($t::MIN as f64, $t::MAX as f64) as $t, |n| give_integer(n as f64);
    )*} };
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
scalars! {
    f64: take_float(), give_f64;
    f32: take_float() as f32, give_f32;
    bool: take_bool() == 1, |truth| give_bool(u32::from(truth));
}

impl Take for String {
    fn take() -> Self {
        let character = |_| char::from_u32(u32::take()).expect("half a surrogate pair");
        (0..take_text()).map(character).collect()
    }
}

impl<T: Take> Take for Vec<T> {
    fn take() -> Self {
        (0..take_list()).map(|_| T::take()).collect()
    }
}

fn take_item<T: Take>() -> T {
    T::take()
}

fn take_tuple<T>(length: usize, take_items: impl FnOnce() -> T) -> T {
    assert!(take_list() == length, "a list has another length than its tuple");
    take_items()
}

impl Give for str {
    fn give(&self) {
        begin_list();
        self.chars().for_each(|c| u32::from(c).give());
        end_text();
    }
}

impl<T: Give> Give for [T] {
    fn give(&self) {
        begin_list();
        self.iter().for_each(T::give);
        end_list();
    }
}
