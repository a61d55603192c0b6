//! Tells course, teacher, room, group and kind apart where no profile does.
//!
//! No sign is enough alone: `LAB. HARDWARE` is a course, and `A` a group or a teacher's initial.
//! But a document is consistent, so each part's own evidence is added to that of its peers: the
//! parts in the same place of other cells, in the same style, and with the same words.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lexicon::{self, HINTED, LIKELY, STATED};
use super::part::{Cutter, Link, Part};
use super::{Block, Schedule, legend, phrase};
use crate::locale::Locale;
use crate::read::Findings;
use crate::read::profile::Entry;
use crate::table::Layout;

/// In font sizes: how near a cell's edge a text must be to count as set against it.
const EDGE_DISTANCE: f32 = 1.2;
/// The ratio of font sizes from which one text stands out from another.
const LARGER: f32 = 1.1;
/// With less evidence than this for any role, a text is not understood.
const MIN_EVIDENCE: f32 = 0.3;
/// A room with this much less evidence than the cell's best is some other code.
const ROOM_MARGIN: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Course,
    Teacher,
    Room,
    Group,
    Kind,
}

const ROLES: [Role; 5] = [Role::Course, Role::Teacher, Role::Room, Role::Group, Role::Kind];

/// A set of roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roles(u8);

impl Roles {
    pub const ALL: Self = Self((1 << ROLES.len()) - 1);

    pub fn allows(self, role: Role) -> bool {
        self.0 & 1 << role as u8 != 0
    }

    pub fn without(self, role: Role) -> Self {
        Self(self.0 & !(1 << role as u8))
    }

    pub fn is_single(self) -> bool {
        self.0.count_ones() == 1
    }

    fn iter(self) -> impl Iterator<Item = Role> {
        ROLES.into_iter().filter(move |&role| self.allows(role))
    }
}

impl FromIterator<Role> for Roles {
    fn from_iter<I: IntoIterator<Item = Role>>(roles: I) -> Self {
        Self(roles.into_iter().fold(0, |set, role| set | 1 << role as u8))
    }
}

/// The evidence for each role.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scores([f32; ROLES.len()]);

impl Scores {
    fn add(&mut self, other: Self, weight: f32) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += weight * other);
    }

    /// The likeliest of `roles`, and its evidence.
    fn best(self, roles: Roles) -> Option<(Role, f32)> {
        roles.iter().map(|role| (role, self[role])).reduce(|a, b| if b.1 > a.1 { b } else { a })
    }
}

impl Index<Role> for Scores {
    type Output = f32;

    fn index(&self, role: Role) -> &f32 {
        &self.0[role as usize]
    }
}

impl IndexMut<Role> for Scores {
    fn index_mut(&mut self, role: Role) -> &mut f32 {
        &mut self.0[role as usize]
    }
}

/// A block's parts, and the evidence on each.
struct Case {
    parts: Vec<Part>,
    scores: Vec<Scores>,
}

/// The lessons of each block.
pub fn entries(
    schedule: &Schedule,
    pages: &[Layout],
    locale: &Locale,
    found: &mut Findings,
) -> Vec<Vec<Entry>> {
    let cutter = Cutter::new(&schedule.blocks, locale);
    let parts = schedule.blocks.iter().map(|block| cutter.parts(block)).collect_vec();
    let texts = parts.iter().flatten().map(|part| part.text.as_str()).collect();
    let legend = legend::read(schedule, pages, &texts, locale);
    let of_text = |text: &str| {
        let mut scores = lexicon::scores(lexicon::trim(text), locale);
        if let Some(meaning) = legend.get(text) {
            scores[meaning.role] += STATED;
        }
        (text.to_owned(), scores)
    };
    let by_text: FxHashMap<String, Scores> = texts.iter().copied().map(of_text).collect();
    let mut cases = parts.into_iter().map(|parts| Case::new(parts, &by_text)).collect_vec();

    add_peers(&mut cases);
    add_recurring_words(&mut cases);
    let entries = |(case, block): (&Case, &Block)| {
        let mut entries = case.entries(block, locale, found);
        for name in entries.iter_mut().flat_map(|entry| &mut entry.instructors) {
            if let Some(meaning) = legend.get(name).filter(|meaning| meaning.role == Role::Teacher)
            {
                name.clone_from(&meaning.name);
            }
        }
        entries
    };
    cases.iter().zip(&schedule.blocks).map(entries).collect()
}

/// Adds to each part what is typical of its rank, its place in the cell and its style.
fn add_peers(cases: &mut [Case]) {
    let ranks = deviations(cases, |case, index| (index, case.parts.len(), case.parts[index].roles));
    let places = deviations(cases, |case, index| {
        let Part { bounds, cell, style, .. } = &case.parts[index];
        // -1 at the start, 1 at the end, and 0 if as near to both or near to neither.
        let side = |before: f32, after: f32| {
            let is_set = before.min(after) < EDGE_DISTANCE * style.size
                && (before - after).abs() > style.size;
            if is_set { (before - after).signum() as i8 } else { 0 }
        };
        (
            side(bounds.left - cell.left, cell.right - bounds.right),
            side(bounds.top - cell.top, cell.bottom - bounds.bottom),
        )
    });
    let styles = deviations(cases, |case, index| {
        let style = case.parts[index].style;
        // A colour that the whole cell has goes with its fill, not with a field.
        let is_own_color = case.parts.iter().any(|other| other.style.color != style.color);
        (style.bold, style.italic, is_own_color.then_some(style.color))
    });
    let scores = cases.iter_mut().flat_map(|case| &mut case.scores);
    for (scores, (rank, place, style)) in scores.zip(itertools::izip!(ranks, places, styles)) {
        for peers in [rank, place, style] {
            scores.add(peers, 1.0);
        }
    }
}

/// For each part, how the mean evidence of the parts with its key exceeds that of all parts.
fn deviations<K: Hash + Eq>(cases: &[Case], key: impl Fn(&Case, usize) -> K) -> Vec<Scores> {
    let keyed = cases.iter().flat_map(|case| {
        case.scores.iter().enumerate().map(|(index, scores)| (key(case, index), *scores))
    });
    let keyed = keyed.collect_vec();
    let (mut sums, mut total) = (FxHashMap::<&K, (Scores, f32)>::default(), Scores::default());
    for (key, scores) in &keyed {
        let (sum, count) = sums.entry(key).or_default();
        sum.add(*scores, 1.0);
        *count += 1.0;
        total.add(*scores, 1.0 / keyed.len() as f32);
    }
    let deviation = |(key, own): &(K, Scores)| {
        // A part is no witness for itself, and few peers say little.
        let (mut deviation, count) = sums[key];
        deviation.add(*own, -1.0);
        deviation.add(total, 1.0 - count);
        Scores(deviation.0.map(|sum| sum / count))
    };
    keyed.iter().map(deviation).collect()
}

/// Adds to each part the roles that its words have in differently worded cells.
fn add_recurring_words(cases: &mut [Case]) {
    fn words(part: &Part) -> impl Iterator<Item = &str> {
        part.text
            .split([' ', ',', '/'])
            .filter(|word| word.starts_with(|c: char| !c.is_lowercase()))
    }
    let assigned = cases.iter().map(Case::roles).collect_vec();
    let mut uses = FxHashMap::<&str, Scores>::default();
    let distinct = cases
        .iter()
        .zip(&assigned)
        .unique_by(|(case, _)| case.parts.iter().map(|part| &part.text).collect_vec());
    for (part, role) in distinct.flat_map(|(case, roles)| case.parts.iter().zip(roles)) {
        for (word, role) in words(part).cartesian_product(*role) {
            uses.entry(word).or_default()[role] += 1.0;
        }
    }
    let evidence = |(part, own): (&Part, &Option<Role>)| {
        let (mut mean, count) = (Scores::default(), words(part).count() as f32);
        for mut uses in words(part).filter_map(|word| uses.get(word).copied()) {
            if let Some(own) = *own {
                uses[own] = (uses[own] - 1.0).max(0.0);
            }
            mean.add(uses, 1.0 / (uses.0.iter().sum::<f32>() + 0.5) / count);
        }
        mean
    };
    let recurring = cases
        .iter()
        .zip(&assigned)
        .flat_map(|(case, roles)| case.parts.iter().zip(roles))
        .map(evidence)
        .collect_vec();
    for (scores, recurring) in cases.iter_mut().flat_map(|case| &mut case.scores).zip(recurring) {
        scores.add(recurring, LIKELY);
    }
}

impl Case {
    /// Starts from each text's own evidence, and that a course comes first or stands out.
    fn new(parts: Vec<Part>, by_text: &FxHashMap<String, Scores>) -> Self {
        let own = |(index, part): (usize, &Part)| {
            let mut scores = by_text[&part.text];
            let exceeds = |a: &Part, b: &Part| {
                a.style.bold && !b.style.bold || a.style.size > LARGER * b.style.size
            };
            if parts.iter().any(|other| exceeds(part, other))
                && !parts.iter().any(|other| exceeds(other, part))
            {
                scores[Role::Course] += LIKELY;
            }
            if index == 0 && scores[Role::Room] < STATED {
                scores[Role::Course] += HINTED;
            }
            // A line that had to wrap says little by looking like a name.
            if part.link == Link::Wrapped && scores[Role::Teacher] == HINTED {
                scores[Role::Teacher] /= 2.0;
            }
            scores
        };
        Self { scores: parts.iter().enumerate().map(own).collect(), parts }
    }

    /// The likeliest role of each part, given that one of them is the course.
    fn roles(&self) -> Vec<Option<Role>> {
        let lead = |&index: &usize| {
            let others = self.scores[index].best(self.parts[index].roles.without(Role::Course));
            self.scores[index][Role::Course] - others.map_or(f32::MIN, |(_, score)| score.max(0.0))
        };
        let allowed =
            (0..self.parts.len()).filter(|&index| self.parts[index].roles.allows(Role::Course));
        let course = allowed.rev().max_by(|a, b| lead(a).total_cmp(&lead(b)));
        let best_room = self.scores.iter().enumerate().filter(|&(index, _)| Some(index) != course);
        let best_room = best_room.map(|(_, scores)| scores[Role::Room]).fold(0.0, f32::max);
        // Where fields differ in style, lines of one style are one field.
        let is_styled =
            self.parts.iter().tuple_windows().any(|(a, b)| !phrase::same_style(a.style, b.style));

        let mut roles: Vec<Option<Role>> = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let mut scores = self.scores[index];
            let bond = |link| match link {
                Link::Apart => 0.0,
                _ if is_styled => STATED - HINTED,
                Link::NewLine => 0.0,
                Link::Wrapped => HINTED / 2.0,
            };
            if let Some(&Some(above)) = roles.last() {
                scores[above] += bond(part.link);
            }
            if course == Some(index + 1) {
                scores[Role::Course] += bond(self.parts[index + 1].link);
            }
            let mut allowed = part.roles;
            if scores[Role::Room] < best_room - ROOM_MARGIN
                && !allowed.is_single()
                && !lexicon::is_code(&part.text) == false
            {
                allowed = allowed.without(Role::Room);
            }
            if course
                .is_some_and(|course| !phrase::same_style(self.parts[course].style, part.style))
                && !allowed.is_single()
            {
                allowed = allowed.without(Role::Course);
            }
            let best = scores
                .best(allowed)
                .filter(|&(_, score)| allowed.is_single() || score >= MIN_EVIDENCE);
            roles.push(if course == Some(index) {
                Some(Role::Course)
            } else {
                best.map(|(role, _)| role)
            });
        }
        roles
    }

    /// One entry for each course. The next starts where the first one's first field comes again.
    fn entries(&self, block: &Block, locale: &Locale, found: &mut Findings) -> Vec<Entry> {
        let mut fields: Vec<(Role, String)> = Vec::new();
        for (part, role) in self.parts.iter().zip(self.roles()) {
            let is_legible =
                !part.text.contains('\u{FFFD}') && part.text.contains(char::is_alphanumeric);
            match (role.filter(|_| is_legible), fields.last_mut()) {
                (None, _) => found.report(unknown(&part.text, block)),
                (Some(role), Some((last, text)))
                    if role == *last
                        && (role == Role::Course
                            || part.link == Link::Wrapped
                            || part.roles.is_single()) =>
                {
                    *text = format!("{text} {}", part.text);
                }
                (Some(role), _) => fields.push((role, part.text.clone())),
            }
        }
        let mut courses_left = fields.iter().filter(|(role, _)| *role == Role::Course).count();
        if courses_left == 0 {
            if !fields.is_empty() {
                found.report(block.error(format!("`{}` names no course", block.text())));
            }
            return Vec::new();
        }
        let mut entries = Vec::new();
        let mut entry = Entry::default();
        for (role, text) in &fields {
            if !entry.course.is_empty()
                && courses_left > 0
                && [Role::Course, fields[0].0].contains(role)
            {
                entries.push(std::mem::take(&mut entry));
            }
            let text = lexicon::trim(text);
            match role {
                Role::Course => {
                    entry.course = text.to_owned();
                    courses_left -= 1;
                }
                Role::Teacher => entry.instructors.extend(lexicon::people(text, locale)),
                Role::Room => {
                    entry.room = Some(
                        entry
                            .room
                            .take()
                            .map_or_else(|| text.to_owned(), |first| format!("{first}, {text}")),
                    )
                }
                Role::Group => {
                    entry.group = Some(lexicon::group(text, locale).unwrap_or(text).to_owned())
                }
                Role::Kind => entry.category = lexicon::category(text, locale),
            }
        }
        entries.push(entry);
        entries
    }
}

fn unknown(text: &str, block: &Block) -> crate::Diagnostic {
    block
        .error(format!("`{text}` is not a course, teacher, room, group or kind that could be told"))
        .hint("give a profile for these cells, or `on_error: skip` to publish the rest")
}
