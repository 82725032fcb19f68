//! The `topsy-turvy` program.

use std::process::ExitCode;

fn main() -> color_eyre::Result<ExitCode> {
    // Before the terminal is touched, so that the screen's own panic hook runs first and then this one.
    color_eyre::install()?;
    Ok(topsy_turvy::run())
}
