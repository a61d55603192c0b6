//! Benchmark: tables.

fn main() {}
