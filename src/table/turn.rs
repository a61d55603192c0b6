//! Quarter turns, so that sideways text is handled by the code for upright text.

use crate::Rect;
use crate::pdf::Direction;

/// A turn about the page's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    /// Anticlockwise, from 0 to 3.
    quarters: usize,
}

/// Each is a quarter turn clockwise from the one before, as in their declaration.
pub(super) const DIRECTIONS: [Direction; 4] =
    [Direction::Right, Direction::Down, Direction::Left, Direction::Up];

impl Turn {
    /// The turn after which text that ran in `direction` is upright.
    pub fn righting(direction: Direction) -> Self {
        Self { quarters: direction as usize }
    }

    /// The turn that undoes this one.
    pub fn back(self) -> Self {
        Self { quarters: (4 - self.quarters) % 4 }
    }

    pub fn rect(self, rect: Rect) -> Rect {
        let Rect { left, top, right, bottom } = rect;
        match self.quarters {
            0 => rect,
            1 => Rect::new(top, -right, bottom, -left),
            2 => Rect::new(-right, -bottom, -left, -top),
            _ => Rect::new(-bottom, left, -top, right),
        }
    }

    pub fn direction(self, direction: Direction) -> Direction {
        DIRECTIONS[(direction as usize + 4 - self.quarters) % 4]
    }
}
