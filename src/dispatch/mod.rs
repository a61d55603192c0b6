//! Business objects to files in git.
