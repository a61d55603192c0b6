//! What the readers of calendars and exam maps share.
