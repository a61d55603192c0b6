//! Draws what was read over the page.
