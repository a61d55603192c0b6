//! Tests: timetable.
