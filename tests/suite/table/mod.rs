//! Tests: table.
