//! How the program stops short, and what it says.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::flags::{ForeignFlag, describe_error};
use crate::store::FileError;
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
    fn from(error: clap::Error) -> Self {
        if error.use_stderr() { Self::Usage(describe_error(&error)) } else { Self::Information(error) }
    }
}

impl From<ForeignFlag> for Failure {
    fn from(error: ForeignFlag) -> Self {
        Self::usage(error)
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
