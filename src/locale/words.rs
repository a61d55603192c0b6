//! Matching words regardless of case, accents and punctuation.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// The text in lower case, with no accents or ligatures.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

pub(super) fn fold_into(text: &str, folded: &mut String) {
    for c in text.chars() {
        if c.is_ascii() {
            folded.push(c.to_ascii_lowercase());
        } else {
            decompose_compatible(c, |part| {
                if !is_combining_mark(part) {
                    folded.extend(part.to_lowercase());
                }
            });
        }
    }
}

/// Whether `c` can be part of a word. Unicode counts the ordinal signs as letters; we do not.
pub(super) fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
        || matches!(c, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ÿ')
        || !c.is_ascii() && !matches!(c, 'º' | 'ª') && (c.is_alphabetic() || is_combining_mark(c))
}

/// Where the runs of letters and the runs of digits are.
pub(super) fn split(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c: char| c.is_ascii_digit() || is_letter(c))?;
        let rest = &text[start..];
        let length = match rest.starts_with(is_letter) {
            true => rest.find(|c| !is_letter(c)),
            false => rest.find(|c: char| !c.is_ascii_digit()),
        };
        at = start + length.unwrap_or(rest.len());
        Some(start..at)
    })
}

/// Phrases that mean the same. In a file they are one text, with commas between them.
///
/// They match whole words, whatever the case, accents and punctuation.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Words {
    /// Every run of words that starts a phrase, folded, and whether it is a whole one.
    prefixes: FxHashMap<Box<str>, bool>,
}

impl From<String> for Words {
    fn from(list: String) -> Self {
        list.split(',').collect()
    }
}

impl<'a> FromIterator<&'a str> for Words {
    fn from_iter<I: IntoIterator<Item = &'a str>>(phrases: I) -> Self {
        let mut prefixes = FxHashMap::default();
        let mut key = String::new();
        for phrase in phrases {
            key.clear();
            let mut words = split(phrase).peekable();
            while let Some(word) = words.next() {
                fold_into(&phrase[word], &mut key);
                *prefixes.entry(key.as_str().into()).or_default() |= words.peek().is_none();
                key.push(' ');
            }
        }
        Self { prefixes }
    }
}

impl Words {
    /// Whether the whole text is one of the phrases.
    pub fn is(&self, text: &str) -> bool {
        self.strip_from(text).is_some_and(|rest| split(rest).next().is_none())
    }

    /// What follows the longest phrase that starts the text, less the punctuation between them.
    pub fn strip_from<'t>(&self, text: &'t str) -> Option<&'t str> {
        let end = self.longest(text, split(text), &mut String::new())?;
        let is_separator = |c: char| c.is_whitespace() || ".:,;-–—ºª°".contains(c);
        Some(text[end..].trim_start_matches(is_separator))
    }

    /// Whether one of the phrases is anywhere in the text.
    pub fn occurs_in(&self, text: &str) -> bool {
        self.find_in(text).is_some()
    }

    /// Where the first phrase in the text is.
    pub fn find_in(&self, text: &str) -> Option<Range<usize>> {
        let mut words = split(text);
        let mut key = String::new();
        while let Some(first) = words.next() {
            let from_here = std::iter::once(first.clone()).chain(words.clone());
            if let Some(end) = self.longest(text, from_here, &mut key) {
                return Some(first.start..end);
            }
        }
        None
    }

    /// The phrases, folded, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.prefixes.iter().filter(|&(_, &whole)| whole).map(|(phrase, _)| &**phrase)
    }

    /// Where the longest phrase made of the first of `words` ends.
    fn longest(
        &self,
        text: &str,
        words: impl Iterator<Item = Range<usize>>,
        key: &mut String,
    ) -> Option<usize> {
        key.clear();
        let mut end = None;
        for word in words {
            fold_into(&text[word.clone()], key);
            match self.prefixes.get(key.as_str()) {
                Some(true) => end = Some(word.end),
                Some(false) => {}
                None => break,
            }
            key.push(' ');
        }
        end
    }

    pub(super) fn has(&self, folded: &str) -> bool {
        self.prefixes.get(folded) == Some(&true)
    }

    /// Each folded word that any phrase has.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.prefixes.keys().filter_map(|prefix| prefix.rsplit(' ').next())
    }
}
