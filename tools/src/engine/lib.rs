//! The engine: it runs programs, compares their outputs, and makes and checks inputs.
//!
//! It knows nothing of problems, sites or commands. It does all the work on large inputs, so
//! `cargo judge` builds it with optimisation. It is no API for other programs.

pub mod basics;
pub mod running;
pub mod spec;
