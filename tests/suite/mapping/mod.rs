//! Tests: mapping.
