//! Draws the PDFs of a fictional school into `samples/`.

fn main() {}
