//! Tests: job.
