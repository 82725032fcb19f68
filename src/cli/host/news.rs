//! What an unattended host prints as its game goes on.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::runner::Event;
use crate::session::Session;
use crate::table::News;

/// How long the last lines may take to be read.
const PATIENCE: Duration = Duration::from_secs(1);

/// Prints from a thread of its own, so that the game goes on and ends whether or not anyone is reading.
pub(super) struct Bulletin {
    lines: Sender<String>,
    /// It is disconnected once everything has been printed.
    done: Receiver<()>,
    is_json: bool,
}

impl Bulletin {
    pub(super) fn start(is_json: bool) -> io::Result<Self> {
        let ((lines, waiting), (working, done)) = (mpsc::channel::<String>(), mpsc::channel::<()>());
        thread::Builder::new().spawn(move || {
            let _working = working;
            waiting.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))
        })?;
        Ok(Self { lines, done, is_json })
    }

    pub(super) fn report(&self, event: &Event, session: &Session, has_just_ended: bool) {
        let lines = match self.is_json {
            true => [as_json(event, session), has_just_ended.then(|| result_as_json(session))]
                .map(|json| json.as_ref().map(Value::to_string)),
            false => {
                [in_words(event, session), has_just_ended.then(|| session.text(&session.describe_status()))]
            }
        };
        // With the reader gone, there is nobody to tell.
        lines.into_iter().flatten().for_each(|line| drop(self.lines.send(line)));
    }

    pub(super) fn finish(self) {
        drop(self.lines);
        let _ = self.done.recv_timeout(PATIENCE);
    }
}

fn in_words(event: &Event, session: &Session) -> Option<String> {
    match event {
        Event::News(news @ (News::Arrived(_) | News::WentAway(_) | News::Returned(_))) => {
            Some(session.text(&news.describe(session)))
        }
        _ => None,
    }
}

fn as_json(event: &Event, session: &Session) -> Option<Value> {
    let (id, moves) = (|seat| session.kind().seat_id(seat), session.turns().len());
    Some(match *event {
        Event::Moved(turn, _) => {
            json!({ "event": "move", "seat": id(turn.seat), "move": turn.mv.to_string(), "number": moves })
        }
        Event::Rewound(_) => json!({ "event": "takeback", "moves": moves }),
        Event::Rematch => json!({ "event": "rematch" }),
        Event::News(News::Arrived(seat) | News::Returned(seat)) => {
            json!({ "event": "arrival", "seat": id(seat) })
        }
        Event::News(News::WentAway(seat)) => json!({ "event": "departure", "seat": id(seat) }),
        _ => return None,
    })
}

fn result_as_json(session: &Session) -> Value {
    let standing = session.to_json();
    json!({ "event": "result", "status": standing["status"], "winners": standing["winners"], "ending": standing["ending"] })
}
