//! Tests: tabula.
