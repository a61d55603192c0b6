//! Tests: dated.
