//! Results in words, the same in every front end.

use super::{Cursor, Departure, Ending, Names, Reading, Session, Turn, Unrated};
use crate::games::AnyMove;
use crate::rules::{Game, Message, Numbering, Seat, Seats, by_medium, message, player, whom};

impl Session {
    /// The players as records, reports and plain mode name them.
    pub(crate) fn names(&self) -> Names {
        Names::in_text(self.kind(), self.players())
    }

    /// A message about this game as records, reports and plain mode give it.
    pub(crate) fn text(&self, message: &Message) -> String {
        message.text(&self.names())
    }

    /// `Black`, or `Ada (Black)`.
    pub(crate) fn full_name(&self, seat: Seat) -> String {
        self.text(&player(seat))
    }

    /// The end of a phrase about some seats, such as ", with Blue as partner", if any partner is not among them.
    pub(crate) fn describe_partners(&self, seats: Seats) -> Option<Message> {
        let partners = seats.flat_map(|seat| self.live.position().team(seat)).collect::<Seats>() - seats;
        (!partners.is_empty())
            .then(|| message![", with ", Message::list(partners.map(player)), " as partner"])
    }

    /// Whom an invitation is for: a seat's player, and any partner.
    pub(crate) fn describe_invitee(&self, seat: Seat) -> String {
        self.text(&player(seat).and(self.describe_partners(seat.into())))
    }

    pub(crate) fn numbering(&self) -> Numbering {
        self.live.position().numbering()
    }

    pub(crate) fn name_move(&self, mv: AnyMove) -> Message {
        mv.name(self.numbering())
    }

    /// Who did what, as a clause.
    pub(crate) fn describe_turn(&self, turn: Turn) -> Message {
        turn.mv.deed(self.numbering()).done_by(turn.seat)
    }

    /// Why the game is over, if it is, as a clause.
    pub(crate) fn reason(&self) -> Option<Message> {
        if self.is_called_off() {
            let departure = self.endings().iter().rfind(|ending| ending.seat().is_some());
            return Some(
                departure
                    .map_or("a player left".into(), |ending| ending.describe())
                    .and(" before everyone had moved"),
            );
        }
        let rule = self.live.rule_for_draws().filter(|_| self.ending() == Some(Ending::Agreed));
        self.ending().map(|ending| ending.describe().and(rule)).or_else(|| self.live.reason())
    }

    pub(crate) fn is_called_off(&self) -> bool {
        self.fairness().unrated == Some(Unrated::CalledOff) && self.status().is_over()
    }

    /// Words for the result, unless the game was called off and so has none.
    pub(crate) fn unless_called_off(&self, verdict: Message) -> Message {
        if self.is_called_off() { "Called off".into() } else { verdict }
    }

    /// The setup and any clock, in a few words.
    pub(crate) fn describe_terms(&self) -> Message {
        let clock = self.terms().clock.map(|clock| by_medium(clock.in_words(), clock.to_string()));
        Message::join([self.setup().describe().into(), clock.into()], ", ")
    }

    /// A whole line, if there are clocks: `Clocks: Black 2:58, White 3:00.`
    pub(crate) fn describe_clocks(&self, clock: impl Fn(Seat) -> Option<Reading>) -> Option<String> {
        let face = |seat| Some(format!("{} {}", self.kind().seat_name(seat), clock(seat)?.face()));
        Some(format!("Clocks: {}.\n", self.seats().map(face).collect::<Option<Vec<_>>>()?.join(", ")))
    }

    /// How the game stands and why, as a sentence.
    pub(crate) fn describe_status(&self) -> Message {
        Message::join([self.unless_called_off(self.status().verdict()), self.reason().into()], ": ").and(".")
    }

    /// The position, and a line on how it stands.
    pub(crate) fn summary(&self, viewer: Option<Seat>) -> String {
        let clocks = self.describe_clocks(|seat| self.clock(seat)).unwrap_or_default();
        self.text(&message![
            self.live.position().view(viewer).diagram(),
            clocks,
            self.describe_status(),
            "\n"
        ])
    }
}

impl Cursor {
    /// Why this position ends the game, if it does, as a clause.
    pub(crate) fn reason(&self) -> Option<Message> {
        match self.referee().stoppage() {
            Some(stoppage) => Some(message![stoppage.to_string(), self.rule_for_draws()]),
            None => self.status().is_over().then(|| self.position().view(None).explain_end()),
        }
    }

    /// The end of a clause, in a game whose draws go to somebody.
    fn rule_for_draws(&self) -> Option<Message> {
        let seat = self.position().draw_status().winners().next()?;
        Some(message![", and draws go to ", whom(seat)])
    }
}

impl Ending {
    /// What happened, as a clause.
    pub(crate) fn describe(self) -> Message {
        match self {
            Self::Left(seat, Departure::Resigned) => whom(seat).and(" resigned"),
            Self::Left(seat, Departure::Timeout) => whom(seat).and(" ran out of time"),
            Self::Left(seat, Departure::Abandoned) => whom(seat).and(" abandoned the game"),
            Self::Agreed => "the players agreed to a draw".into(),
        }
    }
}
