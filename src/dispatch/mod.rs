//! Business objects to files in git, and from there to feeds, changes in words and a site.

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

pub(crate) use feed_files::Schedule;
pub(crate) use ledger::Owner;
pub use ledger::has_results;
pub use plan::{Data, FileFormat};
pub(crate) use plan::{Delivery, Plan};
pub use standalone::Standalone;
