//! The header of an unruled table: where it ends, and which of its phrases span columns.

use std::ops::Range;

use super::Rules;
use super::columns::Columns;
use super::phrase::{Phrase, Strip};

/// The most strips that a header has.
pub const MOST_STRIPS: usize = 9;
/// The most strips of a header that no rule closes.
const MOST_UNRULED_STRIPS: usize = 4;

/// The number of strips in the header. `ruled` says whether a rule runs across above each strip.
pub fn length(strips: &[Strip], columns: &Columns, ruled: &[bool]) -> usize {
    let labelled = |strip: &Strip| columns.of(strip.phrases[0].bounds).start == 0;
    let has_values = |strip: &Strip| {
        strip
            .phrases
            .iter()
            .skip(usize::from(labelled(strip)))
            .any(|phrase| phrase.figure && !is_year(phrase))
    };
    let is_data = |strip: &Strip| labelled(strip) && has_values(strip);
    let data = |strips: &[Strip]| strips.iter().filter(|strip| is_data(strip)).count();
    let mut rules = (1..strips.len().min(MOST_STRIPS + 1)).filter(|&at| ruled[at]);
    if let Some(first) = rules.next().filter(|&first| data(&strips[..first]) < 2) {
        // Headings that span columns are often ruled off from those under them.
        let widest =
            |strips: &[Strip]| strips.iter().map(|strip| strip.phrases.len()).max().unwrap_or(0);
        let second = rules.next().filter(|&second| {
            let (upper, lower) = (&strips[..first], &strips[first..second]);
            widest(upper) + 1 < widest(lower)
                && (data(lower) == 0 || !upper.iter().any(labelled) && data(lower) == 1)
        });
        return second.unwrap_or(first);
    }
    let Some(first_label) = strips.iter().take(MOST_UNRULED_STRIPS + 1).position(labelled) else {
        return 0;
    };
    let opens_section = |strip: &Strip| labelled(strip) && strip.phrases.len() == 1;
    let named = strips[..first_label].iter().any(|strip| strip.phrases.len() + 1 >= columns.len());
    match strips
        .iter()
        .take(MOST_UNRULED_STRIPS + 1)
        .position(|strip| is_data(strip) || opens_section(strip))
    {
        Some(body) if body == first_label && body > 0 && !named && is_data(&strips[body]) => {
            body + 1
        }
        Some(body) if data(strips) > 0 => body,
        _ if named => first_label,
        _ => 0,
    }
}

fn is_year(phrase: &Phrase) -> bool {
    let text = &phrase.first().text;
    text.get(..4)
        .and_then(|year| year.parse().ok())
        .is_some_and(|year: u32| (1900..2100).contains(&year))
}

/// The columns that each phrase of a header's strip stands over. `next` is the strip under it.
pub fn spans(
    strip: &Strip,
    next: Option<&Strip>,
    columns: &Columns,
    rules: &Rules,
) -> Vec<Range<usize>> {
    let mut spans: Vec<_> = strip.phrases.iter().map(|phrase| columns.of(phrase.bounds)).collect();
    let Some(next) = next else { return spans };
    for (at, phrase) in strip.phrases.iter().enumerate() {
        let least = spans[at].clone();
        let from = at.checked_sub(1).map_or(1, |before| spans[before].end).min(least.start);
        let to = spans.get(at + 1).map_or(columns.len(), |after| after.start).max(least.end);
        let underlined = rules.under(phrase.bounds, next.bounds).map(|rule| {
            let covered = |column: &Range<f32>| {
                rule.end.min(column.end) - rule.start.max(column.start)
                    > 0.5 * (column.end - column.start)
            };
            let first = columns.0.iter().position(covered).unwrap_or(least.start);
            first..columns.0.iter().rposition(covered).map_or(least.end, |last| last + 1)
        });
        let gutter = columns.reached(phrase.bounds).is_empty();
        spans[at] = match underlined {
            Some(ruled)
                if from <= ruled.start
                    && ruled.end <= to
                    && ruled.contains(&least.start)
                    && ruled.len() > 1 =>
            {
                ruled
            }
            _ if least.len() > 1
                || gutter
                || strip.phrases.len() == 1 && least.start > 0 && is_off_column(phrase, next) =>
            {
                centred(phrase, least, from..to, columns)
            }
            _ => least,
        };
    }
    spans
}

/// Whether no phrase of `next` lines up with `phrase` as a further line of it would.
fn is_off_column(phrase: &Phrase, next: &Strip) -> bool {
    let (a, slack) = (phrase.bounds, 0.3 * phrase.size());
    !next.phrases.iter().filter(|below| !below.figure).map(|below| below.bounds).any(|b| {
        [a.left - b.left, a.center_x() - b.center_x(), a.right - b.right]
            .iter()
            .any(|offset| offset.abs() < slack)
    })
}

/// The widest range of columns, between `least` and `most`, that `phrase` is centred over.
fn centred(
    phrase: &Phrase,
    least: Range<usize>,
    most: Range<usize>,
    columns: &Columns,
) -> Range<usize> {
    let offset = |range: &Range<usize>| {
        let extent = columns.extent(range);
        (extent.start + extent.end) / 2.0 - phrase.bounds.center_x()
    };
    let all = columns.extent(&(0..columns.len()));
    let slack = 0.25 * (all.end - all.start) / columns.len() as f32;
    let (mut best, mut range) = (least.clone(), least);
    loop {
        // Growing on the lighter side keeps the range as nearly centred as it can be.
        match offset(&range) > 0.0 {
            true if range.start > most.start => range.start -= 1,
            false if range.end < most.end => range.end += 1,
            _ => return best,
        }
        if offset(&range).abs() < slack {
            best = range.clone();
        }
    }
}
