//! The command line: one file a subcommand.

mod explain;
mod extract;
mod given;
mod map;
mod report;
mod tables;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use report::{Failure, Outcome};

/// Turns the PDFs that schools publish into JSON, YAML and calendar feeds in a git repository.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Extract(extract::Args),
    Tables(tables::Args),
    Explain(explain::Args),
    Map(map::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Extract(args) => extract::run(args),
        Command::Tables(args) => tables::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Map(args) => map::run(args),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
