//! Tests: service.
