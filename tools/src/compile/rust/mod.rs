//! Reads and writes just enough Rust source for the runner's needs. Nothing here touches a file.

mod code;
mod functions;
mod items;
pub mod library;
mod signature;
pub mod stub;
mod value_type;

pub use code::{Code, words};
pub use functions::Scope;
pub use signature::{Signature, is_keyword, split_outside_brackets};
pub use value_type::ValueType;
