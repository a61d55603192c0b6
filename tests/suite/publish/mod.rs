//! Tests: publish.
