//! The `letivo` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
