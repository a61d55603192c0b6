//! The calendar reader.

use super::{Context, Findings};
use crate::table::Layout;

pub(super) fn read(_pages: &[Layout], _context: &Context, _found: &mut Findings) {}
