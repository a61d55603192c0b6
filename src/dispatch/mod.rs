//! Business objects to files in git.

mod catalogue;
pub mod changes;
pub mod dto;
pub mod feed;
mod feed_files;
pub mod git;
pub(crate) mod http;
mod ledger;
pub mod paths;
mod plan;
pub mod site;
mod standalone;

pub use catalogue::{Published, Revision, published, revisions};
pub use feed_files::Schedule;
pub use ledger::Owner;
pub use plan::{Data, Delivery, FileFormat, Plan};
pub use standalone::Standalone;
