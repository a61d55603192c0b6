//! The command line: one file a subcommand.

mod check;
mod explain;
mod extract;
mod given;
mod map;
mod report;
mod run_job;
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
    RunJob(run_job::Args),
    Check(check::Args),
    Extract(extract::Args),
    Tables(tables::Args),
    Explain(explain::Args),
    Map(map::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::RunJob(args) => run_job::run(args),
        Command::Check(args) => check::run(args),
        Command::Extract(args) => extract::run(args),
        Command::Tables(args) => tables::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Map(args) => map::run(args),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
