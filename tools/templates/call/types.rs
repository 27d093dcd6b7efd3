// The types that `solution` can take and give. The compiler infers them all from its signature.
// `native.rs` or `wasm.rs` follows this, and says how numbers, strings and lists cross.

extern crate std;

/// `receivers` is 1 if the first parameter is `self`, which the case has no value for.
fn call<A: Arguments, F: Function<A>>(function: F, receivers: usize)
where
    F::Result: Give,
{
    arity(A::COUNT - receivers);
    function.apply(A::take_all()).give();
}

#[diagnostic::on_unimplemented(message = "`solution` must be a plain function of at most 12 parameters")]
trait Function<A> {
    type Result;
    fn apply(self, arguments: A) -> Self::Result;
}

trait Arguments {
    const COUNT: usize;
    fn take_all() -> Self;
}

#[diagnostic::on_unimplemented(message = "`solution` takes `{Self}`, which the site cannot pass")]
trait Take {
    fn take() -> Self;
}

#[diagnostic::on_unimplemented(message = "`solution` returns `{Self}`, which the site cannot take")]
trait Give {
    fn give(&self);
}

macro_rules! functions {
    ($($t:ident)*) => {
        impl<Z: FnOnce($($t),*) -> R, R, $($t),*> Function<($($t,)*)> for Z {
            type Result = R;
            fn apply(self, ($($t,)*): ($($t,)*)) -> R { self($($t),*) }
        }
        impl<$($t: Take),*> Arguments for ($($t,)*) {
            const COUNT: usize = <[&str]>::len(&[$(stringify!($t)),*]);
            fn take_all() -> Self { ($($t::take(),)*) }
        }
        functions!(@fewer $($t)*);
    };
    (@fewer) => {};
    (@fewer $first:ident $($t:ident)*) => { tuple!($first $($t)*); functions!($($t)*); };
}

// A tuple is a list of its length.
macro_rules! tuple {
    ($($t:ident)*) => {
        impl<$($t: Take),*> Take for ($($t,)*) {
            fn take() -> Self { take_tuple(Self::COUNT, || ($(take_item::<$t>(),)*)) }
        }
        impl<$($t: Give),*> Give for ($($t,)*) {
            fn give(&self) {
                let ($($t,)*) = self;
                [$($t as &dyn Give),*].give()
            }
        }
    };
}
functions!(A B C D E F G H I J K L);

impl Take for char {
    fn take() -> Self {
        String::take().parse().expect("a string of one character is needed for a `char`")
    }
}

impl<T: Take, const N: usize> Take for [T; N] {
    fn take() -> Self {
        std::convert::TryFrom::try_from(Vec::take()).ok().expect("a list has another length than its array")
    }
}

// There is only one call, so what is lent can simply be leaked.
macro_rules! borrowed {
    ($([$($generics:tt)*] $t:ty: $take:expr;)*) => {$(
        impl<'a, $($generics)*> Take for $t { fn take() -> Self { $take } }
    )*};
}
borrowed! {
    [] &'a str: String::take().leak();
    [T: Take] &'a [T]: Vec::take().leak();
    [T: Take] &'a mut [T]: Vec::take().leak();
    [T: Take] &'a T: Box::leak(Box::new(T::take()));
    [T: Take] &'a mut T: Box::leak(Box::new(T::take()));
}

impl Give for char {
    fn give(&self) {
        self.to_string().give()
    }
}

macro_rules! like_a_slice {
    ($([$($generics:tt)*] $t:ty;)*) => {$(
        impl<$($generics)*> Give for $t { fn give(&self) { self[..].give() } }
    )*};
}
like_a_slice! {
    [] String;
    [T: Give] Vec<T>;
    [T: Give, const N: usize] [T; N];
}

impl<T: Give + ?Sized> Give for &T {
    fn give(&self) {
        T::give(self)
    }
}
