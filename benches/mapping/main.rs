//! Benchmark: mapping.

fn main() {}
