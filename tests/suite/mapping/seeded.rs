//! Seeded values, made of what formats get wrong.

use fastrand::Rng;
use serde_json::{Value, json};

/// Separated by `¦`.
const PIECES: &str = "no¦y¦Off¦null¦~¦14:00¦09:30¦2021-03-22¦ 1:02:03¦1e3¦007¦0o7¦0b1¦0x1F¦1_0¦1,000\
    ¦.5¦.inf¦=¦<<¦ ¦\n¦\r¦\t¦#¦:¦: ¦-¦- ¦?¦\"¦'¦\\¦<¦&amp;¦]]>¦{¦,¦;¦*¦!¦%¦@¦|¦---¦é¦日¦😀¦\u{a0}\
    ¦\0¦\u{1b}¦\u{7f}¦\u{85}¦\u{2028}¦\u{feff}¦\u{ffff}¦a¦value";

pub fn text(random: &mut Rng) -> String {
    let pieces: Vec<_> = PIECES.split('¦').collect();
    (0..random.usize(..4)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

pub fn object(random: &mut Rng, depth: usize) -> Value {
    (0..random.usize(..4)).map(|_| (text(random), value(random, depth - 1))).collect()
}

fn value(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 7 } else { 11 }) {
        0 => [Value::Null, json!(true), json!(false)][random.usize(..3)].clone(),
        1 if random.bool() => json!(random.i64(..)),
        1 => json!(random.u64(..)),
        2 => json!(f64::from(random.i32(..)) / 8.0 + 0.0625),
        3 => json!((1.0 + random.f64()) * [1e-300, 1e-7, -1e21, 1e300][random.usize(..4)]),
        4..=6 => json!(text(random)),
        7 | 8 => (0..random.usize(..4)).map(|_| value(random, depth - 1)).collect(),
        _ => object(random, depth),
    }
}
