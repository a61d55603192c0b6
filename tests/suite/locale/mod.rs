//! Tests: locale.
