//! Timetables, calendars and exam schedules: typed, and checked when built.
