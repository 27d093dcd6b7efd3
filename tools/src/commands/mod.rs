//! One module for each command, and `test_run`, which `test`, `add` and `copy` share.

pub mod add;
pub mod copy;
pub mod listen;
pub mod new;
pub mod run;
pub mod spec;
pub mod stress;
pub mod test;
pub mod test_run;
