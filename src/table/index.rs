//! Finding boxes by where they are.

use std::ops::ControlFlow;

use crate::Rect;

/// Nodes with at most this many boxes are scanned rather than split.
const LEAF: usize = 8;
/// More boxes than this over one spot are a drawing, such as a gradient.
const DEEPEST_PILE: usize = 32;
/// Touches nothing, and adds nothing to a union.
const NOWHERE: Rect = Rect::new(f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY);

/// A tree of boxes, which finds those that touch a given one without looking at the rest.
pub(super) struct Index {
    /// Each node's boxes are a slice of these, and its children are the halves of that slice.
    items: Vec<(Rect, usize)>,
    /// The box around each node. The root is at 1, and node `n` has children `2n` and `2n + 1`.
    nodes: Vec<Rect>,
}

impl Index {
    pub fn new(boxes: impl IntoIterator<Item = Rect>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().zip(0..).collect();
        let mut nodes = vec![Rect::default(); 2 * items.len().div_ceil(LEAF).next_power_of_two()];
        build(&mut items, &mut nodes, 1);
        Self { items, nodes }
    }

    /// Calls `visit` with the position, in the order given, of each box that touches `area`.
    pub fn visit(&self, area: Rect, mut visit: impl FnMut(usize)) {
        _ = self.descend(&self.items, 1, area, &mut |position| {
            visit(position);
            ControlFlow::Continue(())
        });
    }

    /// The positions of the boxes that touch `area`, in the order given.
    pub fn touching(&self, area: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        self.visit(area, |position| found.push(position));
        found.sort_unstable();
        found
    }

    /// The last position of a box that touches `area` and passes `test`. Only so many are looked
    /// at, so that a deep pile costs no more than a shallow one.
    pub fn last(&self, area: Rect, test: impl Fn(usize) -> bool) -> Option<usize> {
        let (mut last, mut seen) = (None, 0);
        _ = self.descend(&self.items, 1, area, &mut |position| {
            if Some(position) > last && test(position) {
                last = Some(position);
            }
            seen += 1;
            if seen < DEEPEST_PILE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        last
    }

    /// Like [`Index::visit`], but no later search finds those boxes or spends time on them.
    pub fn take(&mut self, area: Rect, mut visit: impl FnMut(usize)) {
        take(&mut self.items, &mut self.nodes, 1, area, &mut visit);
    }

    fn descend(
        &self,
        items: &[(Rect, usize)],
        node: usize,
        area: Rect,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !touch(self.nodes[node], area) {
            return ControlFlow::Continue(());
        }
        if items.len() <= LEAF {
            return items
                .iter()
                .filter(|item| touch(item.0, area))
                .try_for_each(|item| visit(item.1));
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.descend(first, 2 * node, area, visit)?;
        self.descend(second, 2 * node + 1, area, visit)
    }
}

fn build(items: &mut [(Rect, usize)], nodes: &mut [Rect], node: usize) {
    let Some(bounds) = Rect::around(items.iter().map(|item| item.0)) else { return };
    nodes[node] = bounds;
    if items.len() > LEAF {
        // Halving by x and by y in turn also sorts long rules, whose box says little of their spread.
        let by_y = node.ilog2().is_multiple_of(2);
        let key = |rect: Rect| if by_y { rect.top + rect.bottom } else { rect.left + rect.right };
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| key(a.0).total_cmp(&key(b.0)));
        let (first, second) = items.split_at_mut(middle);
        build(first, nodes, 2 * node);
        build(second, nodes, 2 * node + 1);
    }
}

fn take(
    items: &mut [(Rect, usize)],
    nodes: &mut [Rect],
    node: usize,
    area: Rect,
    visit: &mut impl FnMut(usize),
) {
    if !touch(nodes[node], area) {
        return;
    }
    nodes[node] = if items.len() <= LEAF {
        for item in items.iter_mut().filter(|item| touch(item.0, area)) {
            item.0 = NOWHERE;
            visit(item.1);
        }
        items.iter().fold(NOWHERE, |bounds, item| bounds.union(item.0))
    } else {
        let (first, second) = items.split_at_mut(items.len() / 2);
        take(first, nodes, 2 * node, area, visit);
        take(second, nodes, 2 * node + 1, area, visit);
        nodes[2 * node].union(nodes[2 * node + 1])
    };
}

fn touch(a: Rect, b: Rect) -> bool {
    a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom
}

/// The box of no size at a point.
pub(super) fn point(x: f32, y: f32) -> Rect {
    Rect::new(x, y, x, y)
}

/// The box of no size at the centre of `rect`.
pub(super) fn center(rect: Rect) -> Rect {
    point(rect.center_x(), rect.center_y())
}
