//! A game as it stands, for scripts.

use serde_json::{Value, json};

use super::{Ending, Session};
use crate::rules::{Seats, Status};

impl Session {
    pub(crate) fn to_json(&self) -> Value {
        let (status, kind) = (self.status(), self.kind());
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
        let clock = |seat| Some((seat_id(seat), self.clock(seat)?.milliseconds()));
        let position = self.live().position();
        let later = [
            ("ending", json!(self.ending().map(Ending::word))),
            ("clocks", json!(self.seats().map(clock).collect::<Option<Value>>())),
            ("position", json!(position.write_position())),
        ];
        common.into_iter().chain(position.json_fields()).chain(later).collect()
    }

    /// The same, with null for each card that these seats may not see.
    pub(crate) fn to_json_for(&self, seats: Seats) -> Value {
        let mut json = self.to_json();
        for seat in self.seats().filter(|&seat| self.has_secrets() && !seats.contains(seat)) {
            json["hands"][seat.index()].as_array_mut().into_iter().for_each(|hand| hand.fill(Value::Null));
            json["position"] = Value::Null;
        }
        json
    }
}
