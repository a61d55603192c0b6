//! Text as numbers, words and marks, and a cursor over them for the grammars.

use std::ops::{Range, RangeInclusive};

use super::Locale;
use super::language::{Meaning, Role};
use super::words::{fold_into, is_letter};

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Number {
        value: u32,
        digits: usize,
    },
    /// `letter` is the word itself, if it has only one.
    Word {
        meaning: Meaning,
        letter: Option<char>,
    },
    /// Any other character. All dashes are `-`, and `°` is `º`.
    Mark(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub bytes: Range<usize>,
    /// Whether it touches the token before it.
    pub glued: bool,
}

impl Locale {
    pub(super) fn tokens(&self, text: &str) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 2 + 1);
        let mut folded = String::new();
        let mut start = 0;
        while let Some(first) = text[start..].chars().next() {
            let rest = &text[start..];
            let run = |is: fn(char) -> bool| &rest[..rest.find(|c| !is(c)).unwrap_or(rest.len())];
            let (kind, length) = if first.is_whitespace() {
                start += first.len_utf8();
                continue;
            } else if first.is_ascii_digit() {
                let figures = run(|c| c.is_ascii_digit());
                let value = figures.parse().unwrap_or(u32::MAX);
                (Kind::Number { value, digits: figures.len() }, figures.len())
            } else if is_letter(first) {
                let word = run(is_letter);
                folded.clear();
                fold_into(word, &mut folded);
                let meaning = self.language.lexicon.get(folded.as_str());
                let letter = folded.chars().next().filter(|_| folded.len() == 1);
                (Kind::Word { meaning: meaning.copied().unwrap_or_default(), letter }, word.len())
            } else {
                let mark = match first {
                    '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ad}' | '~' | '→' => '-',
                    '°' => 'º',
                    other => other,
                };
                (Kind::Mark(mark), first.len_utf8())
            };
            let glued = tokens.last().is_some_and(|last| last.bytes.end == start);
            tokens.push(Token { kind, bytes: start..start + length, glued });
            start += length;
        }
        tokens
    }
}

/// A place among tokens. Each reading method moves on only if it succeeds.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    tokens: &'a [Token],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, at: 0 }
    }

    /// Runs a rule, and steps back if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = rule(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    /// Whether a rule would succeed here.
    pub fn sees<T>(mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        rule(&mut self).is_some()
    }

    /// Every match of a rule from here on, with its bytes. None starts in the midst of a code.
    pub fn find_all<T>(
        mut self,
        mut rule: impl FnMut(&mut Self) -> Option<T>,
    ) -> Vec<(Range<usize>, T)> {
        let mut found = Vec::new();
        while let Some(first) = self.tokens.get(self.at) {
            match (!self.is_inside_code()).then(|| self.attempt(&mut rule)).flatten() {
                Some(value) => {
                    found.push((first.bytes.start..self.tokens[self.at - 1].bytes.end, value));
                }
                None => self.at += 1,
            }
        }
        found
    }

    /// Whether this is within something like `B12`, `G.0.14` or `123/45`.
    pub fn is_inside_code(self) -> bool {
        let (before, after) = self.tokens.split_at(self.at);
        let Some(next) = after.first().filter(|next| next.glued) else { return false };
        match before {
            [.., Token { kind: Kind::Number { .. } | Kind::Word { .. }, .. }] => {
                !matches!(next.kind, Kind::Mark(_))
            }
            [.., Token { kind: Kind::Number { .. }, .. }, mark] => {
                mark.glued
                    && matches!(mark.kind, Kind::Mark('.' | '/' | ':'))
                    && matches!(next.kind, Kind::Number { .. })
            }
            _ => false,
        }
    }

    pub fn is_glued(self) -> bool {
        self.tokens.get(self.at).is_some_and(|token| token.glued)
    }

    /// Succeeds if only punctuation is left.
    pub fn end(&mut self) -> Option<()> {
        self.tokens[self.at..].iter().all(|token| matches!(token.kind, Kind::Mark(_))).then_some(())
    }

    fn take<T>(&mut self, accept: impl FnOnce(Kind) -> Option<T>) -> Option<T> {
        let value = accept(self.tokens.get(self.at)?.kind)?;
        self.at += 1;
        Some(value)
    }

    /// A number of so many digits.
    pub fn number(&mut self, lengths: RangeInclusive<usize>) -> Option<u32> {
        self.take(|kind| match kind {
            Kind::Number { value, digits } if lengths.contains(&digits) => Some(value),
            _ => None,
        })
    }

    /// One of these marks.
    pub fn mark(&mut self, marks: &str) -> Option<char> {
        self.take(|kind| match kind {
            Kind::Mark(mark) if marks.contains(mark) => Some(mark),
            _ => None,
        })
    }

    /// Any run of these marks.
    pub fn skip(&mut self, marks: &str) {
        while self.mark(marks).is_some() {}
    }

    /// A word of one of these single letters.
    pub fn letter(&mut self, letters: &str) -> Option<char> {
        self.take(|kind| match kind {
            Kind::Word { letter, .. } => letter.filter(|&letter| letters.contains(letter)),
            _ => None,
        })
    }

    /// A word, if it has the meaning that `pick` asks for.
    pub fn word<T>(&mut self, pick: impl FnOnce(Meaning) -> Option<T>) -> Option<T> {
        self.take(|kind| match kind {
            Kind::Word { meaning, .. } => pick(meaning),
            _ => None,
        })
    }

    /// A word that plays this role.
    pub fn role(&mut self, role: Role) -> Option<()> {
        self.word(|meaning| meaning.plays(role).then_some(()))
    }

    /// What makes the number before it an ordinal: `.º`, `ª`, `st`.
    pub fn ordinal_sign(&mut self) -> Option<()> {
        self.attempt(|c| {
            c.mark(".");
            c.mark("ºª").map(drop).or_else(|| c.is_glued().then(|| c.role(Role::Ordinal))?)
        })
    }
}
