//! Benchmark: jobs.

fn main() {}
