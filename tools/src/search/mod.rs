//! Feeds made-up inputs to a solution and its brute force, until they disagree.

pub mod brute;
pub mod coverage;
mod draws;
mod generator;
mod pace;
pub mod plan;
pub mod search;
pub mod shrink;
pub mod sources;
pub mod trial;
