//! Which stretches of a page's strips are tables.
//!
//! Lengths are in ems, the font size of the text concerned.

use std::ops::Range;

use super::columns::Columns;
use super::phrase::{Phrase, Strip, bounds};
use super::{Rules, header};

/// More white space than this ends a table, unless a rule of the table lies in it.
const TABLE_GAP: f32 = 3.2;
/// The most white space between a table and a heading or wrapped line at its edge.
const EDGE_GAP: f32 = 1.0;
/// The most strips in a row that hold only a label: headings of sections, and wrapped lines.
const MOST_LABELS: usize = 4;
/// The fewest strips with several phrases that make a table.
const FEWEST_ROWS: usize = 3;

/// The stretches of `strips` that may be tables, from top to bottom.
pub fn candidates(strips: &[Strip], rules: &Rules) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut next = 0;
    while let Some(first) = (next..strips.len()).find(|&at| is_tabular(&strips[at])) {
        next = core_end(strips, first, rules);
        let floor = found.last().map_or(0, |table| table.end);
        found.extend(fit(strips, first..next, floor, rules));
    }
    found
}

fn is_tabular(strip: &Strip) -> bool {
    match &strip.phrases[..] {
        [_] => false,
        [marker, text] => {
            !(marker.is_marker() && !marker.figure && text.is_prose() || marker.is_caption())
        }
        _ => true,
    }
}

fn gap(strips: &[Strip], at: usize) -> f32 {
    -strips[at - 1].bounds.overlap_y(strips[at].bounds)
        / strips[at].size().max(strips[at - 1].size())
}

/// The end of the last tabular strip that nothing parts from the one at `first`.
fn core_end(strips: &[Strip], first: usize, rules: &Rules) -> usize {
    let (mut last, mut labels) = (first, 0);
    let (mut extent, mut fullest) = (strips[first].bounds, &strips[first]);
    for (at, strip) in strips.iter().enumerate().skip(first + 1) {
        let gap = gap(strips, at);
        let crossings = rules.count_between(strips[at - 1].bounds, strip.bounds, extent);
        // One table's last rule and the next one's first lie in the same wide gap.
        if gap > TABLE_GAP * if crossings == 1 { 1.5 } else { 1.0 }
            || crossings > 1 && gap > 1.5 * EDGE_GAP
        {
            break;
        }
        let crosses = |phrase: &Phrase| {
            fullest
                .phrases
                .iter()
                .filter(|other| other.bounds.overlap_x(phrase.bounds) > 0.0)
                .count()
                > 1
        };
        let opening = &strip.phrases[0];
        if is_tabular(strip) {
            let heads = strips[first..=last].iter().take(2).any(|head| {
                same_words(&head.phrases[0], opening) && head.phrases.len() == strip.phrases.len()
            });
            let apart = (last + 1..=at).any(|at| self::gap(strips, at) > EDGE_GAP);
            let misfits = strip.phrases.iter().filter(|phrase| crosses(phrase)).count();
            let settled = last - first >= FEWEST_ROWS;
            if settled && apart && (heads && !opening.figure || 2 * misfits >= strip.phrases.len())
            {
                break;
            }
            (last, labels, extent) = (at, 0, extent.union(strip.bounds));
            if strip.phrases.len() >= fullest.phrases.len() {
                fullest = strip;
            }
        } else {
            let text = &strip.phrases[strip.phrases.len() - 1];
            let in_first_column = opening.bounds.left < fullest.phrases[0].bounds.right;
            labels += usize::from(in_first_column || crosses(text));
            let wide =
                text.is_prose() && crosses(text) && text.bounds.width() > 0.6 * extent.width();
            if wide && in_first_column
                || opening.is_caption() && crosses(opening)
                || labels > MOST_LABELS
            {
                break;
            }
        }
    }
    last + 1
}

fn same_words(a: &Phrase, b: &Phrase) -> bool {
    a.words.iter().map(|word| &word.text).eq(b.words.iter().map(|word| &word.text))
}

/// Drops the strips at the ends of `core` that do not fit its columns, and adds those that do.
fn fit(
    strips: &[Strip],
    mut core: Range<usize>,
    floor: usize,
    rules: &Rules,
) -> Option<Range<usize>> {
    if core.len() < 2 {
        return None;
    }
    let columns = Columns::find(&strips[core.clone()]);
    if columns.len() < 2 {
        return None;
    }
    let extent = bounds(&strips[core.clone()]);
    let ruled = |at: usize| {
        at > 0
            && at < strips.len()
            && rules.count_between(strips[at - 1].bounds, strips[at].bounds, extent) > 0
    };
    let runs_across = |strip: &Strip| {
        strip.phrases.iter().any(|phrase| {
            let reached = columns.reached(phrase.bounds);
            reached.len() > 1
                && (reached.start == 0 || phrase.is_prose() && strip.phrases[0].is_marker())
                && !phrase.figure
                && phrase.words.len() > 2
        })
    };
    let sparse = |strip: &Strip| strip.phrases.len() == 2 && columns.len() > 3;
    let stray = |at: usize, cut: usize| {
        !is_tabular(&strips[at])
            || runs_across(&strips[at])
            || sparse(&strips[at]) && gap(strips, cut) > 1.5 * EDGE_GAP
            || strips[at].phrases.len() == 2
                && strips[at].phrases[1].is_prose()
                && columns.reached(strips[at].phrases[1].bounds).len() > 1
                && ruled(cut)
    };
    while core.len() > 1 && stray(core.start, core.start + 1) {
        core.start += 1;
    }
    while core.len() > 1 && stray(core.end - 1, core.end - 1) {
        core.end -= 1;
    }

    let inside =
        |strip: &Strip| strip.bounds.overlap_x(extent) > strip.bounds.width() - 2.0 * strip.size();
    let may_join = |at: usize| {
        inside(&strips[at]) && !runs_across(&strips[at]) && !strips[at].phrases[0].is_caption()
    };
    let past_labels = |at: usize| columns.of(strips[at].phrases[0].bounds).start > 0;
    let above = (floor..core.start)
        .rev()
        .take(header::MOST_STRIPS)
        .take_while(|&at| may_join(at) && gap(strips, at + 1) < 1.5 * EDGE_GAP);
    let above: Vec<usize> = above.collect();
    let top_rule = |at: usize| {
        rules.lies_along(strips[at].bounds.top, -1.5 * EDGE_GAP * strips[at].size(), extent)
    };
    let under_rule = above
        .iter()
        .copied()
        .find(|&at| top_rule(at) && (at == 0 || ruled(at)))
        .filter(|&at| !ruled(core.start) || (at..core.start).all(past_labels));
    let headings = above
        .iter()
        .copied()
        .take_while(|&at| past_labels(at) && !ruled(at + 1) && !strips[at].phrases[0].is_prose())
        .last();
    core.start = under_rule.or(headings).unwrap_or(core.start);

    let wrapped = |&at: &usize| {
        may_join(at)
            && !ruled(at)
            && gap(strips, at) < EDGE_GAP / 2.0
            && columns.reached(strips[at].bounds).len() == 1
    };
    let below: Vec<usize> = (core.end..strips.len()).take_while(wrapped).collect();
    let over_rule = below.last().copied().filter(|&at| {
        rules.lies_along(strips[at].bounds.bottom, EDGE_GAP * strips[at].size(), extent)
    });
    let tails = below
        .iter()
        .copied()
        .take_while(|&at| past_labels(at) || strips[at].phrases[0].starts_small())
        .last();
    core.end = over_rule.or(tails).map_or(core.end, |last| last + 1);
    Some(core)
}

/// Whether strips in these columns read as a table, and not as prose, a list or a chart's labels.
pub fn is_table(strips: &[Strip], columns: &Columns, rules: &Rules) -> bool {
    let extent = bounds(strips);
    let rows: Vec<&Strip> = strips
        .iter()
        .filter(|strip| {
            strip.phrases.len() > 1
                && strip.phrases.iter().all(|phrase| columns.reached(phrase.bounds).len() <= 1)
        })
        .collect();
    let ruled = rules.enclose(extent, 1.5 * EDGE_GAP * strips[0].size());
    if columns.len() < 2
        || rows.len() < FEWEST_ROWS - usize::from(ruled && columns.len() > 2)
        || 3 * rows.len() < strips.iter().filter(|strip| strip.phrases.len() > 1).count()
    {
        return false;
    }
    let mut cells: Vec<Vec<&Phrase>> = vec![Vec::new(); columns.len()];
    rows.iter()
        .flat_map(|strip| &strip.phrases)
        .for_each(|phrase| cells[columns.of(phrase.bounds).start].push(phrase));
    let mostly = |column: &[&Phrase], test: &dyn Fn(&Phrase) -> bool| {
        2 * column.iter().filter(|phrase| test(phrase)).count() > column.len()
    };
    // Columns that most rows use, and whose text lines up on one side or down the middle.
    let firm: Vec<&Vec<&Phrase>> =
        cells.iter().filter(|column| 2 * column.len() > rows.len() && lines_up(column)).collect();
    let headed = rows[0].phrases.len() + 1 >= columns.len()
        && cells.iter().filter(|column| column.len() > 1 && lines_up(column)).count() > 2;
    let content: Vec<_> = firm
        .iter()
        .filter(|column| {
            !mostly(column, &|phrase| {
                phrase.is_marker() && !phrase.figure || phrase.is_prose() && phrase.starts_small()
            })
        })
        .collect();
    match content[..] {
        _ if ruled
            && firm.len() >= 2
            && rules.count_between(strips[0].bounds, strips[strips.len() - 1].bounds, extent)
                > 0 =>
        {
            !content.is_empty()
        }
        [] | [_] => headed && !firm.is_empty(),
        [labels, values] if !headed => {
            let contents = values.windows(2).all(|pair| {
                page_number(pair[0]).zip(page_number(pair[1])).is_some_and(|(a, b)| a <= b)
            });
            let listed = mostly(labels, &|phrase| phrase.is_marker())
                && !mostly(values, &|phrase| phrase.figure);
            let axes = mostly(labels, &|phrase| phrase.figure)
                && rows[0].phrases.iter().all(|phrase| phrase.figure);
            let wordy = mostly(values, &|phrase| phrase.is_prose());
            !contents && !listed && !axes && !wordy && rows.len() > FEWEST_ROWS
        }
        _ => true,
    }
}

fn page_number(phrase: &Phrase) -> Option<u32> {
    phrase.last().text.parse().ok()
}

fn lines_up(column: &[&Phrase]) -> bool {
    let sides: [fn(&Phrase) -> f32; 3] =
        [|p| p.bounds.left, |p| p.bounds.center_x(), |p| p.bounds.right];
    let aligned = |pair: &&[&Phrase]| {
        sides.iter().any(|side| (side(pair[0]) - side(pair[1])).abs() < 0.3 * pair[0].size())
    };
    2 * column.windows(2).filter(aligned).count() + 1 >= column.len()
}
