//! Cuts a line where another field starts within it: `Algebra (T) - Room 12`.

use itertools::Itertools;

use super::Block;
use super::lexicon::{self, LIKELY};
use super::phrase::Phrase;
use super::role::Role;
use crate::locale::Locale;

/// The share of blocks that must use a separator for it to be one, and not part of a name.
const REGULAR_SHARE: f32 = 0.6;
/// In bytes: `TP12`.
const MAX_KIND_INITIALS: usize = 4;
const SEPARATORS: [&str; 6] = [" - ", " – ", " | ", "/", "(", ", "];

/// How one document's lines are cut.
pub struct Cutter<'a> {
    locale: &'a Locale,
    /// The separators that most blocks use.
    separators: Vec<&'static str>,
    /// Whether most blocks have a line that ends in a code.
    ends_in_code: bool,
    /// Whether most blocks have a line in brackets, which is then a field and not a remark.
    brackets_lines: bool,
}

impl<'a> Cutter<'a> {
    pub fn new(blocks: &[Block], locale: &'a Locale) -> Self {
        let is_regular = |has: &dyn Fn(&str) -> bool| {
            let having =
                blocks.iter().filter(|block| block.phrases().any(|phrase| has(&phrase.text)));
            having.count() as f32 >= REGULAR_SHARE * blocks.len() as f32
        };
        // What follows a code is its name, or the rest of the code.
        let divides = |text: &str, separator: &str| {
            text.split_once(separator).is_some_and(|(before, after)| {
                let is_name = !before.is_empty() && (separator == "(" || !lexicon::is_code(before));
                is_name && after.contains(char::is_alphanumeric) && !is_one_field(text, locale)
            })
        };
        let separators = SEPARATORS.into_iter().filter(|s| is_regular(&|text| divides(text, s)));
        Self {
            locale,
            separators: separators.collect(),
            ends_in_code: is_regular(&|text| trailing_code(text, locale).is_some()),
            brackets_lines: is_regular(&|text| lexicon::unbracketed(text).is_some()),
        }
    }

    /// The fields of a phrase, from the left.
    ///
    /// A code is taken for part of the room after it, unless the line `is_alone` in its cell.
    pub fn cut(&self, phrase: &Phrase, is_alone: bool) -> Vec<Phrase> {
        let text = phrase.text.as_str();
        let is_divisible = !is_one_field(text, self.locale);
        let mut cuts = vec![0];
        for (index, _) in text.match_indices([' ', '/', '(', ',', '[']).filter(|_| is_divisible) {
            let start = cuts.last().copied().unwrap_or(0);
            if index > start && self.starts_field(&text[start..index], &text[index..], is_alone) {
                cuts.push(index);
                let is_bracketed = text[index..].starts_with(['(', '[']);
                let close = text[index..].find([')', ']']).filter(|_| is_bracketed);
                cuts.extend(close.map(|close| index + close + 1));
            }
        }
        cuts.extend(trailing_code(text, self.locale).filter(|_| self.ends_in_code));
        cuts.extend(beside_kind(text, self.locale));
        let ranges = cuts.into_iter().chain([text.len()]).sorted().dedup().tuple_windows();
        let field = |(start, end)| {
            let mut field = phrase.slice(start..end)?;
            let bare = lexicon::trim(&field.text);
            let is_field = |inner: &&str| {
                start > 0
                    || self.brackets_lines
                    || bare.starts_with('[')
                    || lexicon::is_code(inner) && inner.len() > 2
                    || lexicon::stated_role(inner, self.locale).is_some()
            };
            if let Some(text) =
                lexicon::unbracketed(bare).filter(is_field).or((start > 0).then_some(bare))
            {
                field.text = text.to_owned();
            }
            Some(field)
        };
        ranges.filter_map(field).collect()
    }

    /// Whether `rest`, which starts with a space or a separator, is another field than `before`.
    fn starts_field(&self, before: &str, rest: &str, is_alone: bool) -> bool {
        let locale = self.locale;
        let separator = SEPARATORS.into_iter().find(|separator| rest.starts_with(separator));
        let next = rest[separator.map_or(1, str::len)..].trim_start();
        // A label stays with its value, and an ending with its word: "Teacher(s): Vaz".
        let is_ending =
            rest.starts_with('(') && !before.ends_with(' ') && next.starts_with(char::is_lowercase);
        if !before.contains(char::is_alphanumeric)
            || before.ends_with(':')
            || is_ending
            || separator.is_none() && !next.starts_with(char::is_alphanumeric)
        {
            return false;
        }
        let next = SEPARATORS
            .iter()
            .chain(&[")"])
            .fold(next, |next, end| next.split(end).next().unwrap_or(next));
        // "Chemistry (P) - II"
        let is_mid_name = rest
            .split_once(')')
            .is_some_and(|(_, after)| after.trim_start().starts_with(['-', '–']));
        let is_kind = separator.is_some()
            && lexicon::category(next, locale)
                .or_else(|| lexicon::group_kind(next, locale))
                .is_some()
            && (next.len() > 1 || separator == Some("(") && !is_mid_name);
        let is_stated = lexicon::stated_role(next, locale).is_some_and(|role| match role {
            Role::Room
                if lexicon::is_code(before) && lexicon::stated_role(before, locale).is_none() =>
            {
                is_alone
            }
            Role::Room => !lexicon::looks_like_room(before, locale),
            // With no full stop and a subject after it, a title is a word cut short.
            Role::Teacher
                if !next.contains(['.', ':']) && lexicon::subject_weight(next) >= LIKELY =>
            {
                false
            }
            _ => {
                lexicon::stated_role(before, locale) != Some(role)
                    && !locale.words.teacher_titles.is(before)
            }
        });
        let both_are_subjects = || {
            lexicon::subject_weight(next) >= LIKELY
                && (lexicon::subject_weight(before) > 0.0 || lexicon::is_code(before))
        };
        rest.starts_with('[')
            || is_kind
            || is_stated
            || separator.is_some_and(|s| self.separators.contains(&s)) && !both_are_subjects()
    }
}

/// Where a room's code starts after other words, as in "Physics A12".
fn trailing_code(text: &str, locale: &Locale) -> Option<usize> {
    let (before, code) = text.rsplit_once(' ')?;
    let is_room =
        code.len() > 2 && lexicon::is_code(code) && code.contains(|c: char| !c.is_ascii_digit());
    let has_name = || {
        before.contains(char::is_alphabetic)
            && !lexicon::is_code(before)
            && !locale.words.rooms.occurs_in(before)
    };
    (is_room && has_name() && !is_one_field(text, locale)).then_some(before.len())
}

/// Whether the separators in a line divide nothing.
fn is_one_field(text: &str, locale: &Locale) -> bool {
    lexicon::is_surname_first(text) || locale.words.week_notes.strip_from(text).is_some()
}

/// The space after a kind's initials that start a line, or before those that end it: "TD Optics".
fn beside_kind(text: &str, locale: &Locale) -> Option<usize> {
    let is_kind = |word: &str| {
        !word.contains(char::is_lowercase)
            && word.len() <= MAX_KIND_INITIALS
            && word.chars().all(char::is_alphanumeric)
            && lexicon::category(word, locale)
                .or_else(|| lexicon::group_kind(word, locale))
                .is_some()
    };
    let ((first, rest), (start, last)) = (text.split_once(' ')?, text.rsplit_once(' ')?);
    // The letter of "Block P" or "TP 2" is part of a name.
    let is_name = |text: &str| lexicon::letters(text) > 1 && !locale.words.rooms.occurs_in(text);
    let leads = first.len() > 1 && is_kind(first) && is_name(rest);
    let ends = is_kind(last)
        && is_name(start)
        && lexicon::stated_role(text, locale).is_none()
        && (last.len() > 1 || !start.contains([' ', '.']) && !start.contains(char::is_lowercase));
    leads.then_some(first.len()).or(ends.then_some(start.len()))
}
