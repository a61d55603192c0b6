//! The command line: one file a subcommand.

mod check;
mod diff;
mod explain;
mod extract;
mod given;
mod hook;
mod init;
mod map;
mod publish;
mod report;
mod repository;
mod run_job;
mod schema;
#[cfg(feature = "service")]
mod serve;
mod tables;
#[cfg(feature = "service")]
mod token;
#[cfg(feature = "service")]
mod worker;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use letivo::job::isolation;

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
    Init(init::Args),
    RunJob(run_job::Args),
    Check(check::Args),
    Extract(extract::Args),
    Tables(tables::Args),
    Explain(explain::Args),
    Map(map::Args),
    Diff(diff::Args),
    Publish(publish::Args),
    Hook(hook::Args),
    Schema(schema::Args),
    #[cfg(feature = "service")]
    Serve(serve::Args),
    #[cfg(feature = "service")]
    Worker(worker::Args),
    #[cfg(feature = "service")]
    Token(token::Args),
}

pub fn main() -> ExitCode {
    #[cfg(feature = "service")]
    isolation::enable(letivo::service::TASKS);
    #[cfg(not(feature = "service"))]
    isolation::enable(&[]);

    let outcome = match Cli::parse().command {
        Command::RunJob(args) => run_job::run(args),
        Command::Check(args) => check::run(args),
        Command::Init(args) => init::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Publish(args) => publish::run(args),
        Command::Hook(args) => hook::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Extract(args) => extract::run(args),
        Command::Tables(args) => tables::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Map(args) => map::run(args),
        #[cfg(feature = "service")]
        Command::Serve(args) => serve::run(args),
        #[cfg(feature = "service")]
        Command::Worker(args) => worker::run(args),
        #[cfg(feature = "service")]
        Command::Token(args) => token::run(args),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
