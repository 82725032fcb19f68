//! Results in words, the same in every front end.

use super::{Cursor, Departure, Ending, Reading, Session};
use crate::rules::{Numbering, Seat, Status, Words};
use crate::text::list;

impl<G: Words> Session<G> {
    /// `Black`, or `Ada (Black)`.
    pub(crate) fn full_name(&self, seat: Seat) -> String {
        self.player(seat).full_name(G::seat_name(seat))
    }

    /// `Ada`, `You` or `Black`.
    pub(crate) fn short_name(&self, seat: Seat) -> String {
        self.player(seat)
            .title()
            .unwrap_or_else(|| if self.is_you(seat) { "You" } else { G::seat_name(seat) }.into())
    }

    /// Whether the seat is that of someone with no name, who plays only computers.
    pub(crate) fn is_you(&self, seat: Seat) -> bool {
        super::lone_person(self.players()) == Some(seat) && self.player(seat).title().is_none()
    }

    pub(crate) fn numbering(&self) -> Numbering {
        self.live.position().numbering()
    }

    /// A move as the history lists it.
    pub(crate) fn describe(&self, mv: G::Move) -> String {
        G::describe_move(self.numbering(), mv)
    }

    /// A status by seats alone: `Black to move`, `Black wins` or `Draw`.
    pub(crate) fn short_verdict(status: Status) -> String {
        verdict(status, |seat| G::seat_name(seat).to_owned())
    }

    /// A status with the players' names.
    pub(crate) fn verdict(&self, status: Status) -> String {
        verdict(status, |seat| self.full_name(seat))
    }

    /// Why the game is over, if it is, as a clause.
    pub(crate) fn reason(&self) -> Option<String> {
        let rule =
            self.live.rule_for_draws().filter(|_| self.ending() == Some(Ending::Agreed)).unwrap_or_default();
        self.ending().map(|ending| ending.describe::<G>() + &rule).or_else(|| self.live.reason())
    }

    /// The setup and any clock, in a few words.
    pub(crate) fn describe_terms(&self) -> String {
        G::describe_setup(self.setup())
            + &self.terms().clock.map(|clock| format!(", {clock}")).unwrap_or_default()
    }

    /// A whole line, if there are clocks: `Clocks: Black 2:58, White 3:00.`
    pub(crate) fn describe_clocks(&self, clock: impl Fn(Seat) -> Option<Reading>) -> Option<String> {
        let faces = self.seats().map(|seat| Some(format!("{} {}", G::seat_name(seat), clock(seat)?.face())));
        Some(format!("Clocks: {}.\n", faces.collect::<Option<Vec<_>>>()?.join(", ")))
    }

    /// How the game stands and why, as a sentence.
    pub(crate) fn describe_status(&self) -> String {
        let reason = self.reason().map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("{}{reason}.", self.verdict(self.status()))
    }

    /// The position, and a line on how it stands.
    pub(crate) fn summary(&self, viewer: Option<Seat>) -> String {
        let clocks = self.describe_clocks(|seat| self.clock(seat)).unwrap_or_default();
        format!("{}{clocks}{}\n", G::diagram(&self.live.position().view(viewer)), self.describe_status())
    }
}

impl<G: Words> Cursor<G> {
    /// Why this position ends the game, if it does, as a clause.
    pub(crate) fn reason(&self) -> Option<String> {
        let by_the_rules = || self.status().is_over().then(|| G::explain_end(&self.position().view(None)));
        self.referee()
            .stoppage()
            .map(|stoppage| stoppage.to_string() + &self.rule_for_draws().unwrap_or_default())
            .or_else(by_the_rules)
    }

    /// The end of a clause, in a game whose draws go to somebody.
    fn rule_for_draws(&self) -> Option<String> {
        self.position()
            .draw_status()
            .winners()
            .next()
            .map(|seat| format!(", and draws go to {}", G::seat_name(seat)))
    }
}

impl Ending {
    /// As a clause.
    pub(crate) fn describe<G: Words>(self) -> String {
        match self {
            Self::Left(seat, Departure::Resigned) => format!("{} resigned", G::seat_name(seat)),
            Self::Left(seat, Departure::Timeout) => format!("{} ran out of time", G::seat_name(seat)),
            Self::Left(seat, Departure::Abandoned) => format!("{} abandoned the game", G::seat_name(seat)),
            Self::Agreed => "the players agreed to a draw".into(),
        }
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
