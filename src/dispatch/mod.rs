//! Business objects to files in git.

mod catalogue;
pub mod dto;
pub mod git;
mod ledger;
pub mod paths;

pub use catalogue::{Published, Revision, published, revisions};
pub use ledger::Owner;
