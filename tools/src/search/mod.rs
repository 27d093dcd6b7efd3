//! Looks for an input on which a solution fails. `stress` and `copy` both get a `Setup`, run it, and
//! act on its `Conclusion`. `docs/stress.md` has the rules.

pub mod conclusion;
pub mod coverage;
mod dealer;
mod draws;
mod generator;
pub mod pace;
pub mod plan;
pub mod reference;
pub mod references;
pub mod rounds;
pub mod setup;
pub mod shrink;
pub mod sources;
pub mod trial;
