//! One module for each command. `borrow` and `test_run` are shared.

pub mod add;
mod borrow;
pub mod copy;
pub mod listen;
mod made_answers;
pub mod new;
pub mod run;
mod setting_up;
pub mod spec;
pub mod stress;
pub mod test;
pub mod test_run;
