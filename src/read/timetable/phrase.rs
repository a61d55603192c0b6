//! Phrases: the stretches of a line that look like one thing.

use std::ops::Range;

use itertools::Itertools;

use crate::Rect;
use crate::table::{Layout, Line, Style, Word};

/// In font sizes. Wider than a typewriter's space (0.6), narrower than two of them.
const MAX_WORD_GAP: f32 = 1.0;
/// The ratio of font sizes that still looks the same; sizes that OCR estimates vary by this much.
const SAME_SIZE: f32 = 1.08;

/// Neighbouring words of one line in one style.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub text: String,
    pub bounds: Rect,
    pub style: Style,
    /// In points, to tell whether it would have fitted on the line above.
    pub first_word_width: f32,
    /// Whether OCR was unsure of a word with a digit.
    pub doubtful: bool,
}

impl Phrase {
    fn new(word: &Word) -> Self {
        Self {
            text: word.text.clone(),
            bounds: word.bounds,
            style: word.style,
            first_word_width: word.bounds.width(),
            doubtful: is_doubtful(word),
        }
    }

    /// The bytes `range` of its text, with no space around them, unless nothing is left.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        let text = self.text.get(range.clone())?.trim();
        let x = |byte: usize| {
            self.bounds.left + self.bounds.width() * byte as f32 / self.text.len() as f32
        };
        let bounds = Rect { left: x(range.start), right: x(range.end), ..self.bounds };
        (!text.is_empty()).then(|| Self { text: text.to_owned(), bounds, ..*self })
    }
}

fn is_doubtful(word: &Word) -> bool {
    word.doubtful && word.text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether two styles differ at most in size.
fn same_face(a: Style, b: Style) -> bool {
    Style { size: b.size, ..a } == b
}

/// Whether two styles look the same.
pub fn same_style(a: Style, b: Style) -> bool {
    same_face(a, b) && a.size.max(b.size) <= SAME_SIZE * a.size.min(b.size)
}

/// The phrases of `lines`, in reading order. Overprinted texts come apart by their styles.
pub fn split<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Vec<Phrase> {
    let mut phrases: Vec<Phrase> = Vec::new();
    for line in lines {
        let first = phrases.len();
        for word in &line.words {
            let goes_on = |phrase: &&mut Phrase| {
                let gap =
                    -phrase.bounds.overlap_x(word.bounds).min(phrase.bounds.overlap_y(word.bounds));
                same_face(phrase.style, word.style) && gap <= MAX_WORD_GAP * word.style.size
            };
            match phrases[first..].iter_mut().rev().take(2).find(goes_on) {
                Some(phrase) => {
                    phrase.text.push(' ');
                    phrase.text.push_str(&word.text);
                    phrase.bounds = phrase.bounds.union(word.bounds);
                    phrase.doubtful |= is_doubtful(word);
                }
                None => phrases.push(Phrase::new(word)),
            }
        }
    }
    phrases
}

/// The lines of a page that lie in none of `tables`.
pub fn lines_outside<'a>(page: &'a Layout, tables: &'a [Rect]) -> impl Iterator<Item = &'a Line> {
    let others =
        page.tables.iter().filter(|table| !tables.iter().any(|t| t.holds_center_of(table.bounds)));
    page.text.iter().chain(others.flat_map(|table| &table.cells).flat_map(|cell| &cell.lines))
}

/// Their texts, with one space between them.
pub fn text(phrases: &[Phrase]) -> String {
    phrases.iter().map(|phrase| &phrase.text).join(" ")
}

/// What lies in the bytes `range` of the phrases' [`text`].
pub fn slice(phrases: &[Phrase], range: Range<usize>) -> Vec<Phrase> {
    let mut start = 0;
    let within = |phrase: &Phrase| {
        let local = |byte: usize| byte.saturating_sub(start).min(phrase.text.len());
        let part = phrase.slice(local(range.start)..local(range.end));
        start += phrase.text.len() + 1;
        part
    };
    phrases
        .iter()
        .filter_map(within)
        .filter(|part| part.text.contains(char::is_alphanumeric))
        .collect()
}

/// A title's phrases from the right, which only gaps divide: a label is often bolder than its value.
pub fn of_title(line: &Line) -> Vec<Phrase> {
    let joined = split([line]).into_iter().coalesce(|mut left, right| {
        if right.bounds.left - left.bounds.right > MAX_WORD_GAP * left.style.size {
            return Err((left, right));
        }
        left.text = format!("{} {}", left.text, right.text);
        left.bounds = left.bounds.union(right.bounds);
        Ok(left)
    });
    joined.collect_vec().into_iter().rev().collect()
}
