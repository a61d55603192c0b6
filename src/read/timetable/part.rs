//! Parts: a block's text cut into single fields, as far as the cell itself shows where they end.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::phrase::{self, Phrase};
use super::roles::Roles;
use super::{Block, Piece, lexicon, same_row};
use crate::Rect;
use crate::locale::Locale;
use crate::table::Style;

/// In font sizes: the most that cells keep free beside their text, on both sides together.
const PADDING: f32 = 1.5;
/// In font sizes: a wider gap between two lines sets them apart on purpose.
const MAX_LINE_GAP: f32 = 0.6;
/// In letters: the end of a word broken over two lines is shorter than this, or else recurs whole.
const MAX_BROKEN_TAIL: usize = 3;
/// The share of blocks that must use a separator for it to be one, and not part of a name.
const REGULAR_SHARE: f32 = 0.6;
const SEPARATORS: [&str; 6] = [" - ", " – ", " | ", "/", " (", ", "];

#[derive(Clone, Debug)]
pub struct Part {
    pub text: String,
    pub bounds: Rect,
    pub cell: Rect,
    pub style: Style,
    pub roles: Roles,
    pub link: Link,
    /// The last line of it, which the next may go on from.
    last_line: Rect,
}

/// How a part follows the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// In another cell, place or style.
    Apart,
    /// On the next line in the same style, though it would have fitted on the line above.
    NewLine,
    /// The same, but it would not have fitted: it may be the same field, wrapped.
    Wrapped,
}

/// Cuts up the blocks of one document.
pub struct Cutter<'a> {
    locale: &'a Locale,
    /// Every word that is printed with others before it on its line, or with a capital.
    whole_words: FxHashSet<&'a str>,
    /// The separators that most blocks use.
    separators: Vec<&'static str>,
    /// Whether most blocks are one line that ends in a code.
    ends_in_code: bool,
}

impl<'a> Cutter<'a> {
    pub fn new(blocks: &'a [Block], locale: &'a Locale) -> Self {
        let phrases = |block: &'a Block| block.pieces.iter().flat_map(|piece| &piece.phrases);
        let words =
            blocks.iter().flat_map(phrases).flat_map(|phrase| phrase.text.split(' ').enumerate());
        let whole_words =
            words.filter(|(index, word)| *index > 0 || !word.starts_with(char::is_lowercase));
        let is_regular = |has: &dyn Fn(&str) -> bool| {
            let count = blocks
                .iter()
                .filter(|block| phrases(block).any(|phrase| has(&phrase.text)))
                .count();
            count as f32 >= REGULAR_SHARE * blocks.len() as f32
        };
        let divides = |text: &str, separator: &str| {
            text.split_once(separator).is_some_and(|(before, after)| {
                !lexicon::is_code(before) && !lexicon::trim(after).is_empty()
            })
        };
        Self {
            locale,
            whole_words: whole_words.map(|(_, word)| word).collect(),
            separators: SEPARATORS
                .into_iter()
                .filter(|separator| is_regular(&|text| divides(text, separator)))
                .collect(),
            ends_in_code: is_regular(&|text| trailing_code(text, locale).is_some()),
        }
    }

    pub fn parts(&self, block: &Block) -> Vec<Part> {
        block.pieces.iter().flat_map(|piece| self.of_piece(piece)).collect()
    }

    fn of_piece(&self, piece: &Piece) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        for phrase in piece.phrases.iter().flat_map(|phrase| self.fields(phrase, piece.roles)) {
            let is_above = |part: &&mut Part| {
                phrase::same_style(part.style, phrase.style)
                    && !same_row(part.last_line, phrase.bounds)
                    && part.bounds.overlap_x(phrase.bounds) > 0.0
                    && phrase.bounds.top - part.last_line.bottom <= MAX_LINE_GAP * phrase.style.size
            };
            let mut link = Link::Apart;
            if let Some(above) = parts.iter_mut().rev().find(is_above) {
                let room_left =
                    piece.cell.width() - PADDING * phrase.style.size - above.last_line.width();
                if let Some(joint) = self.joint(above, &phrase, room_left) {
                    above.text = format!("{}{joint}{}", above.text, phrase.text);
                    (above.bounds, above.last_line) =
                        (above.bounds.union(phrase.bounds), phrase.bounds);
                    continue;
                }
                link =
                    if phrase.first_word_width > room_left { Link::Wrapped } else { Link::NewLine };
            }
            let Phrase { text, bounds, style, .. } = phrase;
            parts.push(Part {
                text,
                bounds,
                cell: piece.cell,
                style,
                roles: piece.roles,
                link,
                last_line: bounds,
            });
        }
        parts.retain(|part| part.text.contains(|c: char| c.is_alphanumeric() || c == '?'));
        parts
    }

    /// What joins a phrase to the line above, if the words leave no doubt that it goes on from it.
    fn joint(&self, above: &Part, phrase: &Phrase, room_left: f32) -> Option<&'static str> {
        let connectives = &self.locale.words.connectives;
        let (last, first) = (above.text.rsplit(' ').next()?, phrase.text.split(' ').next()?);
        if lexicon::states_role(&phrase.text, self.locale) {
            return None;
        }
        if first.starts_with(char::is_lowercase) && last.ends_with(char::is_alphabetic) {
            let is_whole = |word: &str| self.whole_words.contains(word);
            let is_tail = is_whole(&format!("{last}{first}"))
                || first.chars().count() <= MAX_BROKEN_TAIL && !is_whole(first);
            let is_full = room_left < phrase.style.size;
            let is_alone = above.last_line.width() > 0.0
                && last.chars().count() as f32 * phrase.style.size * 0.4
                    > above.last_line.width() * 0.6;
            let is_broken = is_tail && is_full && (is_alone || !connectives.is(first));
            return Some(if is_broken { "" } else { " " });
        }
        let is_hyphenated = last.len() > 1 && last.ends_with('-');
        let is_connective =
            |word: &str| connectives.is(word) && word.chars().all(char::is_alphabetic);
        // A capital letter alone may be a group or an initial, but not at the start of more words.
        let dangles = is_connective(last) && last != above.text && (last.len() > 1 || last != "A")
            || last.ends_with([',', '&'])
            || is_hyphenated;
        let leans = first.starts_with(char::is_lowercase)
            || is_connective(first) && first.len() > 1 && first != phrase.text
            || phrase.text.chars().all(|c| "IVX".contains(c));
        let is_open = above.text.matches('(').count() > above.text.matches(')').count();
        (dangles || leans || is_open).then_some(if is_hyphenated { "" } else { " " })
    }

    /// A phrase cut where another field starts within it.
    fn fields(&self, phrase: &Phrase, roles: Roles) -> Vec<Phrase> {
        let text = phrase.text.as_str();
        if roles.is_single() {
            return vec![phrase.clone()];
        }
        let mut cuts = vec![0, text.len()];
        for (index, _) in text.match_indices([' ', '/']).filter(|&(index, _)| index > 0) {
            let (before, rest) = text.split_at(index);
            let before =
                &before[cuts.iter().copied().filter(|&cut| cut <= index).max().unwrap_or(0)..];
            let separator = SEPARATORS
                .into_iter()
                .find(|s| rest.starts_with(s) || s.starts_with(',') && before.ends_with(','));
            let next = rest.trim_start_matches(|c| " -–|/(".contains(c));
            let next = SEPARATORS
                .iter()
                .chain(&[")"])
                .fold(next, |next, s| next.split(s).next().unwrap_or(next));
            let is_kind = rest.starts_with(" (") && lexicon::category(next, self.locale).is_some();
            let is_stated = lexicon::states_role(next, self.locale)
                && !lexicon::states_role(before, self.locale)
                && !lexicon::looks_like_room(before, self.locale)
                && !self.locale.words.teacher_titles.is(before);
            let is_regular = separator.is_some_and(|s| self.separators.contains(&s))
                && lexicon::subject_weight(next)
                    < lexicon::LIKELY.max(0.0)
                        + f32::from(u8::from(
                            lexicon::subject_weight(before) == 0.0 && !lexicon::is_code(before),
                        ));
            if (is_kind || is_stated || is_regular) && before.contains(char::is_alphanumeric) {
                cuts.push(index);
                cuts.extend(
                    rest.find(')')
                        .filter(|_| rest.starts_with(" ("))
                        .map(|close| index + close + 1),
                );
            }
        }
        cuts.extend(trailing_code(text, self.locale).filter(|_| self.ends_in_code));
        let ranges = cuts.into_iter().sorted().dedup().tuple_windows();
        let mut fields = ranges.filter_map(|(start, end)| phrase.slice(start..end)).collect_vec();
        for field in fields.iter_mut().skip(1) {
            let text = lexicon::trim(&field.text);
            field.text = text
                .strip_prefix('(')
                .and_then(|text| text.strip_suffix(')'))
                .unwrap_or(text)
                .to_owned();
        }
        fields
    }
}

/// Where a room's code starts after other words, as in "Physics A12".
fn trailing_code(text: &str, locale: &Locale) -> Option<usize> {
    let (before, code) = text.rsplit_once(' ')?;
    let is_room =
        code.len() > 2 && lexicon::is_code(code) && code.contains(|c: char| !c.is_ascii_digit());
    let has_name = before.contains(char::is_alphabetic)
        && !lexicon::is_code(before)
        && !locale.words.rooms.occurs_in(before);
    (is_room && has_name).then_some(before.len())
}
