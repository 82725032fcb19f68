//! What a reader calls each player.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::{Player, Session, lone_person};
use crate::games::GameKind;
use crate::rules::{Message, NameForm, Reader, Seat, Status, player};
use crate::text::{capitalised, shorten};

/// The players of one game, as one reader knows them.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    kind: GameKind,
    players: Vec<Player>,
    is_a_screen: bool,
    /// The seat of the one person at this screen.
    you: Option<Seat>,
}

impl Default for Names {
    fn default() -> Self {
        Self::of_sides(GameKind::default())
    }
}

impl Names {
    /// For records, reports and plain mode. Sides keep the names that scripts rely on, and nobody is "you".
    pub(crate) fn in_text(kind: GameKind, players: &[Player]) -> Self {
        Self { is_a_screen: false, ..Self::on_screen(kind, players, None) }
    }

    pub(crate) fn on_screen(kind: GameKind, players: &[Player], you: Option<Seat>) -> Self {
        Self { kind, players: players.to_vec(), is_a_screen: true, you }
    }

    /// For a screen on which it does not matter who plays.
    pub(crate) fn of_sides(kind: GameKind) -> Self {
        Self::on_screen(kind, &[], None)
    }

    /// For a game at this keyboard. Someone who has only computers for company is "you".
    pub(crate) fn of_session(session: &Session) -> Self {
        Self::on_screen(session.kind(), session.players(), lone_person(session.players()))
    }

    pub(crate) const fn kind(&self) -> GameKind {
        self.kind
    }

    pub(crate) const fn you(&self) -> Option<Seat> {
        self.you
    }

    /// Whether the seat is that of someone with no name, who plays only computers.
    pub(crate) fn is_alone(&self, seat: Seat) -> bool {
        lone_person(&self.players) == Some(seat) && *self.player(seat) == Player::Someone
    }

    /// How a game stands, for this reader: "Your move", "Ada wins" or "You lost to Computer 3".
    pub(crate) fn verdict(&self, status: Status) -> Message {
        let winners = status.winners();
        match self.you.filter(|_| !winners.is_empty()) {
            Some(you) if winners.contains(you) => {
                Message::list([you].into_iter().chain(winners.without(you)).map(player)).and(" win")
            }
            Some(_) => Message::from("You lost to ").and(Message::list(winners.map(player))),
            None => status.verdict(),
        }
    }

    /// Whether a seat goes by its player's name. Players who are alike go by their sides instead.
    pub(crate) fn goes_by_its_player(&self, seat: Seat) -> bool {
        let player = self.player(seat);
        *player != Player::Someone && self.players.iter().filter(|&other| other == player).count() == 1
    }

    /// `You`, `Ada`, `Computer 3`, `Green` or `Player 2`, shortened to fit.
    pub(crate) fn within(&self, seat: Seat, columns: usize) -> String {
        let forms = match self.player(seat) {
            _ if self.you == Some(seat) => vec!["You".into()],
            _ if !self.goes_by_its_player(seat) && self.kind.seats_are_numbered() => {
                ["Player ", "P"].map(|word| format!("{word}{}", seat.index() + 1)).into()
            }
            _ if !self.goes_by_its_player(seat) => vec![self.kind.seat_name(seat).into()],
            player => {
                player.title().into_iter().chain(player.level().map(|level| level.short_title())).collect()
            }
        };
        match (forms.iter().find(|form| form.width() <= columns), forms.last()) {
            (Some(form), _) => form.clone(),
            (None, Some(form)) if columns > 4 => shorten(form, columns),
            (None, form) => form.map_or("", |form| form.unicode_truncate(columns).0).into(),
        }
    }

    fn player(&self, seat: Seat) -> &Player {
        self.players.get(seat.index()).unwrap_or(&Player::Someone)
    }
}

impl Reader for Names {
    fn is_you(&self, seat: Seat) -> bool {
        self.you == Some(seat)
    }

    fn is_a_screen(&self) -> bool {
        self.is_a_screen
    }

    fn name(&self, seat: Seat, form: NameForm, is_capital: bool) -> String {
        let side = self.kind.seat_name(seat);
        match (form, self.player(seat).title()) {
            // Nobody should have to read a side that is only a number.
            (NameForm::Side, _) if self.you == Some(seat) && self.kind.seats_are_numbered() => {
                format!("Player {}", seat.index() + 1)
            }
            _ if self.is_a_screen && (form == NameForm::Full || self.kind.seats_are_numbered()) => {
                self.within(seat, usize::MAX)
            }
            (NameForm::Full, Some(title)) => format!("{title} ({side})"),
            _ if is_capital => capitalised(side),
            _ => side.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{by_reader, message, who, whom, whose};

    fn players(list: &str) -> Vec<Player> {
        Player::parse_list(list).unwrap()
    }

    #[test]
    fn one_message_reads_rightly_for_a_script_and_for_the_screen() {
        let takes = |seat| message![who(seat), by_reader(seat, " takes", " take"), " card 3."];
        let cases: [(Message, &str, &str); 7] = [
            (Status::ToMove(Seat::P1).verdict(), "p1 to move", "Your move"),
            (Status::Won(Seat::P1.into()).verdict(), "p1 wins", "You win"),
            (takes(Seat::P1), "p1 takes card 3.", "You take card 3."),
            (takes(Seat::P3), "p3 takes card 3.", "Player 3 takes card 3."),
            (message![whose(Seat::P1), " hand"].sentence(), "P1's hand.", "Your hand."),
            (message!["It gets ", whom(Seat::P1), " p1.txt"], "It gets p1 p1.txt", "It gets you p1.txt"),
            (player(Seat::P2), "Computer 2 (p2)", "Player 2"),
        ];
        let players = players("human,cpu:2,cpu:2");
        let readers = [
            Names::in_text(GameKind::Reef, &players),
            Names::on_screen(GameKind::Reef, &players, Some(Seat::P1)),
        ];
        for (message, in_text, on_screen) in cases {
            assert_eq!(readers.each_ref().map(|names| message.text(names)), [in_text, on_screen]);
        }
    }

    #[test]
    fn only_a_computers_name_is_shortened_like_one() {
        let names = Names::on_screen(GameKind::Reef, &players("human,cpu:2,cpu:3,Computer p1 wins"), None);
        assert_eq!([6, 20].map(|columns| names.within(Seat::P2, columns)), ["CPU 2", "Computer 2"]);
        assert_eq!(names.within(Seat::P4, 12), "Computer p1…");
    }

    #[test]
    fn a_result_is_told_from_the_readers_side() {
        let (players, teams) =
            (players("Ada,cpu:2,cpu:3,cpu:3"), Status::Won([Seat::P1, Seat::P3].into_iter().collect()));
        for (you, words) in [
            (Some(Seat::P3), "You and Ada win"),
            (Some(Seat::P2), "You lost to Ada and Blue"),
            (None, "Ada and Blue win"),
        ] {
            let names = Names::on_screen(GameKind::Focus, &players, you);
            assert_eq!(names.verdict(teams).text(&names), words);
        }
    }
}
