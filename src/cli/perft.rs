//! `perft`: a count of move sequences, to check an implementation of the rules against.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Failure, read_record, replay};
use crate::flags::StorageFlags;
use crate::games::with_game;
use crate::session::perft;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A record, or - for standard input
    file: PathBuf,
    /// The sequences' length, up to 255
    depth: u8,
    #[command(flatten)]
    storage: StorageFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let file = read_record(&args.file)?.with_options(args.storage.options());
    let session = replay(&file)?;
    let count = with_game!(session.kind(), G => session.referee().narrowed::<G>().map_or(0, |start| perft(&start, args.depth)));
    Ok(writeln!(io::stdout(), "{count}")?)
}
