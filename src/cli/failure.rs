//! How the program stops short, and what it says.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::store::FileError;
use crate::text::printable;
use crate::tui::ThemeError;

#[derive(Debug)]
pub(super) enum Failure {
    /// The command line asks for something impossible.
    Usage(String),
    /// A bad file, or work that could not be done.
    Work(String),
    /// Help or the version, which clap delivers as an error.
    Information(clap::Error),
    Output(io::Error),
}

impl Failure {
    pub(super) fn usage(reason: impl ToString) -> Self {
        Self::Usage(reason.to_string())
    }

    pub(super) fn report(self) -> ExitCode {
        let (status, text) = match self {
            Self::Usage(reason) => (2, format!("{reason}\nSee 'topsy-turvy --help'.")),
            Self::Work(reason) => (1, reason),
            Self::Information(text) => {
                return text.print().map_or_else(|e| Self::Output(e).report(), |()| ExitCode::SUCCESS);
            }
            // Whoever was reading has all that they wanted.
            Self::Output(error) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => (1, format!("input or output failed: {error}")),
        };
        // With standard error gone too, the status is all that can be said.
        let _ = writeln!(io::stderr(), "error: {text}");
        ExitCode::from(status)
    }
}

impl From<clap::Error> for Failure {
    /// Keeps the cause and any tip, as one line.
    fn from(error: clap::Error) -> Self {
        if !error.use_stderr() {
            return Self::Information(error);
        }
        let text = error.to_string();
        let is_boilerplate =
            |line: &&str| line.starts_with("Usage:") || line.starts_with("For more information");
        let lines = text.trim_start_matches("error: ").lines().take_while(|line| !is_boilerplate(line));
        let words: Vec<&str> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
        Self::Usage(printable(&words.join(" ").replace(" tip:", ";")))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Work(error.to_string())
    }
}

impl From<ThemeError> for Failure {
    fn from(error: ThemeError) -> Self {
        match error {
            ThemeError::Unknown(_) => Self::usage(error),
            ThemeError::File(error) => error.into(),
        }
    }
}
