//! Benchmark: site.

fn main() {}
