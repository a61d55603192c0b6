//! Reshapes records, and assembles rows into documents.
