//! Business objects to files in git.

mod catalogue;
pub mod changes;
pub mod dto;
pub mod feed;
pub mod git;
mod ledger;
pub mod paths;
mod plan;

pub use catalogue::{Published, Revision, published, revisions};
pub use ledger::Owner;
pub use plan::{Data, Delivery, FileFormat, Plan};
