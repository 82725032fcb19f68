//! `completions` and `man`, made from the same definition as the flags themselves.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Failure;
use super::args::Cli;

pub(super) fn completions(shell: Shell) -> Result<(), Failure> {
    // The generator panics if its writer fails, so it is not given the real one.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(super) fn page() -> Result<(), Failure> {
    Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?)
}
