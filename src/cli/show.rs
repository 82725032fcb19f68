//! `show`: the position that a record leads to.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::flags::StorageFlags;
use super::{Failure, read_record};
use crate::game::{Status, Words};
use crate::games::with_game;
use crate::session::Session;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A record, or - for standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    storage: StorageFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let file = read_record(&args.file)?.with_options(args.storage.options());
    let text = with_game!(file.record.kind, G => {
        let session = file.open::<G>()?;
        if args.json { format!("{}\n", to_json(&session)) } else { session.summary(session.viewer()) }
    });
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn to_json<G: Words>(session: &Session<G>) -> Value {
    let status = session.status();
    let word = match status {
        Status::ToMove(_) => "playing",
        Status::Won(_) => "won",
        Status::Drawn => "drawn",
    };
    let common = [
        ("game", json!(G::NAME)),
        ("status", json!(word)),
        ("winners", status.winners().map(G::seat_id).collect()),
        ("to_move", json!(status.to_move().map(G::seat_id))),
    ];
    common.into_iter().chain(session.referee().game().json_fields()).collect()
}
