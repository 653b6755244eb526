//! Inputs that both the tests and the benchmark generate.

pub mod legacy;
