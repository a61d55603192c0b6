//! Tabula's methods and output formats.
