//! `show`: the position that a record leads to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::flags::NumberingFlag;
use super::{Failure, read_record, replay};
use crate::flags::StorageFlags;
use crate::job::Jobs;
use crate::runner::Services;
use crate::session::Session;
use crate::store::{FileError, Settings};
use crate::text::printable_path;
use crate::tui::{Capabilities, Context, PictureFormat, picture_file};

/// A longer game would take a quarter of an hour to watch.
const MOST_MOVES_IN_A_GIF: usize = 1000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A record, or - for standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a new file instead: the position as .png, or the whole game as an animated .gif
    #[arg(long, value_name = "OUT", conflicts_with = "json")]
    picture: Option<PathBuf>,
    /// The picture's theme
    #[arg(long, value_name = "NAME", requires = "picture")]
    theme: Option<String>,
    #[command(flatten)]
    storage: StorageFlags,
    #[command(flatten)]
    numbering: NumberingFlag,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let file = read_record(&args.file)?
        .with_options(args.storage.options())
        .with_numbering(args.numbering.for_a_report(args.json));

    let session = replay(&file)?;
    if let Some(path) = &args.picture {
        return write_picture(&session, path, args.theme.as_deref());
    }
    let text = if args.json { format!("{}\n", session.to_json()) } else { session.summary(session.viewer()) };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn write_picture(session: &Session, path: &Path, theme: Option<&str>) -> Result<(), Failure> {
    let (name, moves) = (printable_path(path), session.turns().len());
    let format = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" => PictureFormat::Png,
        Some(ending) if ending == "gif" => PictureFormat::Gif,
        _ => {
            return Err(Failure::Usage(format!(
                "{name} must end in .png for the position, or .gif for the game"
            )));
        }
    };
    if format == PictureFormat::Gif && moves > MOST_MOVES_IN_A_GIF {
        return Err(Failure::Work(format!(
            "a .gif shows at most {MOST_MOVES_IN_A_GIF} moves, not {moves}; a .png shows the position"
        )));
    }
    // It is the same on every machine, so the settings have no say in it.
    let cx = Context::new(
        Settings::default(),
        theme,
        Services::with_no_files(Jobs::for_the_host()),
        Capabilities::FULL,
    )?;
    let bytes = picture_file(session, format, cx)?;
    let written = File::create_new(path)
        .and_then(|mut file| file.write_all(&bytes).inspect_err(|_| _ = fs::remove_file(path)));
    written.map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::Work(format!("{name} already exists; give another name, or delete it first"))
        }
        _ => FileError::io(path, &error).into(),
    })
}
