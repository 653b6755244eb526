//! Inputs that both the tests and the benchmark generate.

pub mod fuzz;
pub mod legacy;
