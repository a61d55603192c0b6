//! Values as JSON, YAML, XML and CSV.
