//! Benchmark: reading.

fn main() {}
