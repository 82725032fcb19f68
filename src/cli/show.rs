//! `show`: the position that a record leads to.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::flags::{NumberingFlag, StorageFlags};
use super::{Failure, read_record, replay};
use crate::rules::Status;
use crate::session::{Ending, Session};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A record, or - for standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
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
    let text = if args.json { format!("{}\n", to_json(&session)) } else { session.summary(session.viewer()) };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub(super) fn to_json(session: &Session) -> Value {
    let (status, kind) = (session.status(), session.kind());
    let seat_id = |seat| kind.seat_id(seat);
    let word = match status {
        Status::ToMove(_) => "playing",
        Status::Won(_) => "won",
        Status::Drawn => "drawn",
    };
    let common = [
        ("game", json!(kind.name())),
        ("status", json!(word)),
        ("winners", status.winners().map(seat_id).collect()),
        ("to_move", json!(status.to_move().map(seat_id))),
    ];
    let clock = |seat| Some((seat_id(seat), session.clock(seat)?.milliseconds()));
    let position = session.live().position();
    let later = [
        ("ending", json!(session.ending().map(Ending::word))),
        ("clocks", json!(session.seats().map(clock).collect::<Option<Value>>())),
        ("position", json!(position.write_position())),
    ];
    common.into_iter().chain(position.json_fields()).chain(later).collect()
}
