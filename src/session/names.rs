//! What a reader calls each player.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::{Player, lone_person};
use crate::games::GameKind;
use crate::rules::{NameForm, Reader, Seat};
use crate::text::{capitalised, shorten};

/// The players of one game, as one reader knows them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    kind: GameKind,
    players: Vec<Player>,
    /// Whether a player's own name stands in for a side's.
    replaces_sides: bool,
}

impl Names {
    /// For records, reports and plain mode. Sides keep the names that scripts rely on, and nobody is "you".
    pub(crate) fn in_text(kind: GameKind, players: &[Player]) -> Self {
        Self { kind, players: players.to_vec(), replaces_sides: false }
    }

    /// For the full screen, where nobody should have to read a side that is only a number.
    pub(crate) fn on_screen(kind: GameKind, players: &[Player]) -> Self {
        Self { replaces_sides: kind.seats_are_numbered(), ..Self::in_text(kind, players) }
    }

    /// As a screen calls the players of a game.
    pub(crate) fn of_session(session: &super::Session) -> Self {
        Self::on_screen(session.kind(), session.players())
    }

    pub(crate) const fn kind(&self) -> GameKind {
        self.kind
    }

    /// Whether the seat is that of someone with no name, who plays only computers.
    pub(crate) fn is_alone(&self, seat: Seat) -> bool {
        lone_person(&self.players) == Some(seat) && *self.player(seat) == Player::Someone
    }

    /// `You`, `Ada`, `Computer 3b` or `Player 2`, shortened to fit in a way that still tells it from the others.
    pub(crate) fn within(&self, seat: Seat, columns: usize) -> String {
        let player = self.player(seat);
        let alike = |players: &[Player]| players.iter().filter(|&other| other == player).count();
        let letter = match alike(&self.players) {
            2.. => ["a", "b", "c", "d"][alike(&self.players[..seat.index().min(self.players.len())])],
            _ => "",
        };
        let forms = match player {
            Player::Someone if self.is_alone(seat) => vec!["You".into()],
            Player::Someone => ["Player ", "P"].map(|word| format!("{word}{}", seat.index() + 1)).into(),
            Player::Computer(level) => {
                [player.title().unwrap_or_default(), level.short_title(), format!("C{level}")]
                    .map(|name| name + letter)
                    .into()
            }
            Player::Named(_) => vec![format!("{player}{letter}")],
        };
        match forms.iter().find(|form| form.width() <= columns) {
            Some(form) => form.clone(),
            None if columns > 4 => shorten(&forms[0], columns),
            None => forms[0].unicode_truncate(columns).0.into(),
        }
    }

    fn player(&self, seat: Seat) -> &Player {
        self.players.get(seat.index()).unwrap_or(&Player::Someone)
    }
}

impl Reader for Names {
    fn is_you(&self, seat: Seat) -> bool {
        self.replaces_sides && self.is_alone(seat)
    }

    fn name(&self, seat: Seat, form: NameForm, is_capital: bool) -> String {
        let side = self.kind.seat_name(seat);
        match (form, self.player(seat).title()) {
            _ if self.replaces_sides => self.within(seat, usize::MAX),
            (NameForm::Full, Some(title)) => format!("{title} ({side})"),
            _ if is_capital => capitalised(side),
            _ => side.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Message, Status, by_reader, message, player, who, whom, whose};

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
            (takes(Seat::P3), "p3 takes card 3.", "Computer 2b takes card 3."),
            (message![whose(Seat::P1), " hand"].sentence(), "P1's hand.", "Your hand."),
            (message!["It gets ", whom(Seat::P1), " p1.txt"], "It gets p1 p1.txt", "It gets you p1.txt"),
            (player(Seat::P2), "Computer 2 (p2)", "Computer 2a"),
        ];
        let readers = [Names::in_text, Names::on_screen]
            .map(|names| names(GameKind::Reef, &players("human,cpu:2,cpu:2")));
        for (message, in_text, on_screen) in cases {
            assert_eq!(readers.each_ref().map(|names| message.text(names)), [in_text, on_screen]);
        }
    }

    #[test]
    fn only_a_computers_name_is_shortened_like_one() {
        let names = Names::on_screen(GameKind::Reef, &players("human,cpu:2,cpu:2,Computer p1 wins"));
        assert_eq!(
            [3, 6, 20].map(|columns| names.within(Seat::P2, columns)),
            ["C2a", "CPU 2a", "Computer 2a"]
        );
        assert_eq!(names.within(Seat::P4, 12), "Computer p1…");
    }
}
