//! `letivo completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome};

/// Prints a shell's script that completes letivo's commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  letivo completions bash > ~/.local/share/bash-completion/completions/letivo
  letivo completions fish > ~/.config/fish/completions/letivo.fish")]
pub struct Args {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> Outcome {
    // The library panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "letivo", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
