//! Inputs that both the tests and the benchmark generate.

pub mod fuzz;
pub mod legacy;

/// The manual's Rust examples compile.
#[cfg(doctest)]
#[doc = concat!(
    include_str!("../../README.md"),
    include_str!("../../docs/animation.md"),
    include_str!("../../docs/embedding.md"),
    include_str!("../../docs/export.md"),
    include_str!("../../docs/scenes.md"),
)]
pub struct Manual;
