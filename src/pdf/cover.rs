//! Finds what opaque boxes hide of the things painted before them.

use super::{Glyph, Rule, limits};
use crate::{Rect, Result};

/// How far a box must reach past both sides of a rule to hide it, in points. Cells' fills often
/// end on their borders.
const RULE_MARGIN: f32 = 0.2;
/// What is left of a rule is dropped if it is shorter than this, in points.
const SHORTEST_REMNANT: f32 = 1.0;

/// An opaque box, and how many glyphs and rules were painted before it.
pub struct Cover {
    pub bounds: Rect,
    pub glyphs: usize,
    pub rules: usize,
}

/// Hides each glyph whose middle half is under a later box.
pub fn hide_glyphs(glyphs: &mut [Glyph], covers: &[Cover]) {
    let core = |glyph: &Glyph| {
        let Rect { left, top, right, bottom } = glyph.bounds;
        let (x, y) = ((right - left) / 4.0, (bottom - top) / 4.0);
        Rect::new(left + x, top + y, right - x, bottom - y)
    };
    let exposed = covers.last().map_or(0, |cover| cover.glyphs);
    let mut index = Index::new(glyphs.iter().take(exposed).map(core), covers);
    for cover in covers {
        index.take_if(cover.bounds, cover.glyphs, &mut |at, core| {
            let covered = cover.bounds.holds(core);
            glyphs[at].hidden |= covered;
            covered
        });
    }
}

/// Removes the stretches of rules that are under later boxes.
pub fn cut_rules(rules: &mut Vec<Rule>, covers: &[Cover]) -> Result<()> {
    let turned = |rule: &Rule, rect: Rect| if rule.horizontal { rect } else { rect.transposed() };
    let middle = |r: &Rule| turned(r, Rect::new(r.start, r.position, r.end, r.position));
    let exposed = covers.last().map_or(0, |cover| cover.rules);
    let mut index = Index::new(rules.iter().take(exposed).map(middle), covers);
    let mut cuts: Vec<(usize, f32, f32)> = Vec::new();
    for cover in covers {
        index.take_if(cover.bounds.grown(-RULE_MARGIN), cover.rules, &mut |at, _| {
            let (rule, over) = (&rules[at], turned(&rules[at], cover.bounds));
            let reach = rule.thickness / 2.0 + RULE_MARGIN;
            let is_cut = over.top <= rule.position - reach && rule.position + reach <= over.bottom;
            if is_cut {
                cuts.push((at, over.left, over.right));
            }
            is_cut && over.left <= rule.start && rule.end <= over.right
        });
        if cuts.len() > limits::PAGE_OBJECTS {
            return Err(limits::too_many_objects());
        }
    }
    if cuts.is_empty() {
        return Ok(());
    }

    cuts.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut cuts = cuts.into_iter().peekable();
    for (at, whole) in std::mem::take(rules).into_iter().enumerate() {
        let mut rest = whole;
        while let Some((_, from, to)) = cuts.next_if(|cut| cut.0 == at) {
            if from - rest.start >= SHORTEST_REMNANT {
                rules.push(Rule { end: from, ..rest });
            }
            rest.start = rest.start.max(to);
        }
        if rest == whole || rest.end - rest.start >= SHORTEST_REMNANT {
            rules.push(rest);
        }
    }
    Ok(())
}

/// A binary tree of boxes, with near ones in the same branch. Node `n` has the children `2n` and
/// `2n + 1`, and the second half of the nodes are the boxes themselves.
struct Index(Vec<Node>);

#[derive(Clone, Copy)]
struct Node {
    bounds: Rect,
    /// The earliest place in painting order of any box left under it.
    earliest: u32,
}

impl Index {
    const GONE: Node = Node { bounds: Rect::new(1e9, 1e9, -1e9, -1e9), earliest: u32::MAX };

    fn new(boxes: impl ExactSizeIterator<Item = Rect>, covers: &[Cover]) -> Self {
        /// Painting order nearly always keeps neighbours together, and costs no sorting. It is
        /// trusted while there are at most this many pairs of a box and a cover.
        const AFFORDABLE_PAIRS: usize = 1 << 22;
        let (count, leaves) = (boxes.len(), boxes.len().next_power_of_two());
        let mut nodes = vec![Self::GONE; 2 * leaves];
        for (leaf, (bounds, earliest)) in nodes[leaves..].iter_mut().zip(boxes.zip(0..)) {
            *leaf = Node { bounds, earliest };
        }
        if count.saturating_mul(covers.len()) > AFFORDABLE_PAIRS {
            nodes[leaves..][..count].sort_by_cached_key(|leaf| z_order(leaf.bounds));
        }
        for at in (1..leaves).rev() {
            let (a, b) = (nodes[2 * at], nodes[2 * at + 1]);
            nodes[at] =
                Node { bounds: a.bounds.union(b.bounds), earliest: a.earliest.min(b.earliest) };
        }
        Self(nodes)
    }

    /// Offers `take` each of the first `count` boxes that touches `area`, and forgets those taken.
    fn take_if(&mut self, area: Rect, count: usize, take: &mut impl FnMut(usize, Rect) -> bool) {
        self.visit(1, area, count as u32, take);
    }

    /// Gives the node's new `earliest`. Most nodes are passed over, so that test is inlined.
    #[inline(always)]
    fn visit(
        &mut self,
        at: usize,
        area: Rect,
        count: u32,
        take: &mut impl FnMut(usize, Rect) -> bool,
    ) -> u32 {
        let Node { bounds, earliest } = self.0[at];
        let touches = bounds.left <= area.right
            && area.left <= bounds.right
            && bounds.top <= area.bottom
            && area.top <= bounds.bottom;
        if earliest < count && touches { self.enter(at, area, count, take) } else { earliest }
    }

    fn enter(
        &mut self,
        at: usize,
        area: Rect,
        count: u32,
        take: &mut impl FnMut(usize, Rect) -> bool,
    ) -> u32 {
        let Node { bounds, mut earliest } = self.0[at];
        if 2 * at < self.0.len() {
            let first = self.visit(2 * at, area, count, take);
            earliest = first.min(self.visit(2 * at + 1, area, count, take));
        } else if take(earliest as usize, bounds) {
            earliest = u32::MAX;
        }
        self.0[at].earliest = earliest;
        earliest
    }
}

/// Interleaves the bits of a box's centre, so that sorting keeps neighbours together.
fn z_order(bounds: Rect) -> u64 {
    let spread = |coordinate: f32| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        let bits = u64::from(coordinate as u16);
        steps.into_iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(bounds.center_y()) << 1 | spread(bounds.center_x())
}
