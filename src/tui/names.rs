//! What the screen calls the players, and in which colours.

use unicode_truncate::UnicodeTruncateStr;

use super::boards::{BoardWidget, FullScreenGame};
use crate::rules::Seat;
use crate::session::{Player, lone_person};
use crate::text::shorten;
use crate::tui::theme::Role;

#[derive(Clone, Debug)]
struct Name {
    /// As the rules' own sentences have it.
    seat: &'static str,
    /// As the session's have it, such as `Ada (Red)`.
    full: String,
    /// `You`, `Ada`, `Computer 3b` or `Player 2`.
    usual: String,
    colour: Option<Role>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    names: Vec<Name>,
    /// Whether the seats' own names are mere numbers, which players should not have to read.
    replaces_seats: bool,
}

const YOU: &str = "You";

impl Names {
    pub(crate) fn of<G: FullScreenGame>(players: &[Player]) -> Self {
        let name = |(seat, player): (Seat, &Player)| {
            let alike = |players: &[Player]| players.iter().filter(|&other| other == player).count();
            let usual = match player.title() {
                Some(title) if alike(players) > 1 => {
                    format!("{title}{}", ['a', 'b', 'c', 'd'][alike(&players[..seat.index()])])
                }
                Some(title) => title,
                None if lone_person(players) == Some(seat) => YOU.into(),
                None => format!("Player {}", seat.index() + 1),
            };
            Name {
                seat: G::seat_name(seat),
                full: player.full_name(G::seat_name(seat)),
                usual,
                colour: G::Board::name_colour(seat),
            }
        };
        Self {
            names: Seat::ALL.into_iter().zip(players).map(name).collect(),
            replaces_seats: G::Board::SEATS_ARE_NUMBERED,
        }
    }

    pub(crate) const fn has_players(&self) -> bool {
        !self.names.is_empty()
    }

    pub(crate) fn usual(&self, seat: Seat) -> String {
        self.names
            .get(seat.index())
            .map_or_else(|| format!("Player {}", seat.index() + 1), |name| name.usual.clone())
    }

    /// As much of a name as fits, keeping whatever tells it from the others.
    pub(crate) fn within(&self, seat: Seat, columns: usize) -> String {
        let name = self.usual(seat);
        let shorter = [
            ("Computer ", "Computer "),
            ("Computer ", "CPU "),
            ("Computer ", "C"),
            ("Player ", "Player "),
            ("Player ", "P"),
        ];
        let mut forms =
            shorter.iter().filter_map(|(word, short)| Some(format!("{short}{}", name.strip_prefix(word)?)));
        forms.find(|form| form.len() <= columns).unwrap_or_else(|| {
            if columns > 4 { shorten(&name, columns) } else { name.unicode_truncate(columns).0.into() }
        })
    }

    /// Words that stand for a player, each with that player's colour.
    pub(crate) fn coloured(&self) -> impl Iterator<Item = (&str, Role)> {
        self.names
            .iter()
            .filter_map(|name| Some([(name.full.as_str(), name.colour?), (name.seat, name.colour?)]))
            .flatten()
    }

    /// One of the program's own texts, with names in place of numbered seats: `p1 takes` becomes `You take`.
    pub(crate) fn personalise(&self, text: &str) -> String {
        if !self.replaces_seats {
            return text.into();
        }
        let text = self.names.iter().fold(text.to_owned(), |text, name| text.replace(&name.full, name.seat));
        let mut is_addressed = false;
        let (mut result, mut words) = (String::new(), text.split_inclusive([' ', '\n']).peekable());
        while let Some(word) = words.next() {
            let Some((name, rest)) =
                self.names.iter().find_map(|name| Some((name, strip_seat(word, name.seat)?)))
            else {
                // A later verb of the same sentence has the same subject.
                let is_a_verb = is_addressed && (result.ends_with(", ") || result.ends_with(" and "));
                result += &if is_a_verb { second_person(word) } else { word.into() };
                is_addressed &= !word.contains(['.', '\n']);
                continue;
            };
            let is_the_subject = result.is_empty() || result.ends_with(". ") || result.ends_with('\n');
            let you = if is_the_subject { YOU } else { "you" };
            is_addressed = is_the_subject && rest == " " && name.usual == YOU;
            result += &match rest.strip_prefix("'s") {
                _ if name.usual != YOU => format!("{}{rest}", name.usual),
                Some(rest) => format!("{you}r{rest}"),
                None if is_addressed => match words.next().unwrap_or_default() {
                    "to " => {
                        is_addressed = false;
                        "Your ".into()
                    }
                    verb => {
                        is_addressed = !verb.contains(['.', '\n']);
                        format!("{YOU} {}", second_person(verb))
                    }
                },
                None => format!("{you}{rest}"),
            };
        }
        result
    }
}

/// What follows a seat's name in a word, if that is only punctuation.
fn strip_seat<'a>(word: &'a str, seat: &str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(seat.len())?;
    (start.eq_ignore_ascii_case(seat) && !rest.trim_start_matches("'s").contains(char::is_alphanumeric))
        .then_some(rest)
}

/// A verb, with whatever follows it in its word, as it goes with "you".
fn second_person(verb: &str) -> String {
    let (stem, rest) = verb.split_at(verb.find(|c: char| !c.is_alphabetic()).unwrap_or(verb.len()));
    let stem = match stem {
        "is" => "are",
        "has" => "have",
        _ => stem.strip_suffix('s').unwrap_or(stem),
    };
    format!("{stem}{rest}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::reef::Position;

    #[test]
    fn numbered_seats_give_way_to_names_and_to_you() {
        let names = Names::of::<Position>(&Player::parse_list("human,cpu:2,cpu:2,cpu:5").unwrap());
        for (text, expected) in [
            ("p1 to move. Place red.", "Your move. Place red."),
            ("p1 wins\n9 points to 3", "You win\n9 points to 3"),
            ("Computer 2 (p3) is thinking.", "Computer 2b is thinking."),
            ("It gets p1 a card. P1's hand, p4's hand.", "It gets you a card. Your hand, Computer 5's hand."),
            (
                "p1 plays card 3, puts red on i1, and scores 4. Next, cards.",
                "You play card 3, put red on i1, and score 4. Next, cards.",
            ),
            ("p1 plays card 41 and scores 3.", "You play card 41 and score 3."),
            ("Saved a copy as p1.txt", "Saved a copy as p1.txt"),
        ] {
            assert_eq!(names.personalise(text), expected);
        }
        assert_eq!(
            [3, 6, 20].map(|columns| names.within(Seat::P2, columns)),
            ["C2a", "CPU 2a", "Computer 2a"]
        );
    }
}
