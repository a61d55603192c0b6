//! Benchmark: service.

fn main() {}
