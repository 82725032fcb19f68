//! Results in words, the same in every front end.

use super::Session;
use crate::game::{Seat, Status, Words};
use crate::text::list;

impl<G: Words> Session<G> {
    /// `Black`, or `Ada (Black)`.
    pub(crate) fn full_name(&self, seat: Seat) -> String {
        match self.player(seat).title() {
            Some(title) => format!("{title} ({})", G::seat_name(seat)),
            None => G::seat_name(seat).to_owned(),
        }
    }

    /// A status by seats alone: `Black to move`, `Black wins` or `Draw`.
    pub(crate) fn short_verdict(status: Status) -> String {
        verdict(status, |seat| G::seat_name(seat).to_owned())
    }

    /// A status with the players' names.
    pub(crate) fn verdict(&self, status: Status) -> String {
        verdict(status, |seat| self.full_name(seat))
    }

    /// Why the position in view ends the game, if it does.
    pub(crate) fn reason(&self) -> Option<String> {
        let by_the_rules = || self.status().is_over().then(|| G::explain_end(&self.view()));
        self.referee.stoppage().map(|stoppage| stoppage.to_string()).or_else(by_the_rules)
    }

    /// The position in view, and a line on how it stands.
    pub(crate) fn summary(&self, viewer: Option<Seat>) -> String {
        let reason = self.reason().map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("{}{}{reason}.\n", G::diagram(&self.referee.game().view(viewer)), self.verdict(self.status()))
    }
}

fn verdict(status: Status, name: impl Fn(Seat) -> String) -> String {
    match status {
        Status::ToMove(seat) => format!("{} to move", name(seat)),
        Status::Won(seats) if seats.len() == 1 => format!("{} wins", list(seats.map(name))),
        Status::Won(seats) => format!("{} win", list(seats.map(name))),
        Status::Drawn => "Draw".into(),
    }
}
