//! What the list of saved games says of each.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{FileError, GameResult, OpenGame, Outcome, RecordFile, SavedGames, SavedId};
use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{Message, Seat, Seats, Status, message, player};
use crate::session::{Fairness, Names, Player, Session, Unrated, lone_person};
use crate::text::printable;

/// An ordinary game replays in a thousandth of this. One that needs longer must not hold up the rest.
const QUICK_REPLAY: Duration = Duration::from_millis(15);

/// One player's games.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Tally {
    pub(crate) won: u32,
    pub(crate) drawn: u32,
    pub(crate) lost: u32,
}

impl Tally {
    pub(crate) const fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Won => self.won += 1,
            Outcome::Drawn => self.drawn += 1,
            Outcome::Lost => self.lost += 1,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) id: SavedId,
    pub(crate) summary: Result<Summary, FileError>,
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    /// The game's title and its setup.
    pub(crate) variant: String,
    pub(crate) kind: GameKind,
    players: Vec<Player>,
    pub(crate) date: String,
    /// `None` while a long replay is still to be done.
    pub(crate) outcome: Option<Conclusion>,
    /// For its one person, if it is a finished game against the computer.
    pub(crate) result: Option<GameResult>,
    pub(crate) fairness: Fairness,
    claims_a_result: bool,
}

/// What only a replay tells.
#[derive(Clone, Debug)]
pub(crate) struct Conclusion {
    pub(crate) moves: usize,
    status: Status,
    is_only_analysis: bool,
}

impl Entry {
    /// Replays every record that is quick, since nothing less shows that one is whole.
    pub(crate) fn read_all(games: &dyn SavedGames, ids: &[SavedId]) -> Vec<Self> {
        let entry = |id: &SavedId| Self {
            id: id.clone(),
            summary: games.read(id).and_then(|file| Summary::read(&file)),
        };
        ids.par_iter().map(entry).collect()
    }
}

impl Summary {
    pub(super) fn read(file: &RecordFile) -> Result<Self, FileError> {
        let (start, mut is_slow) = (Instant::now(), false);
        let watch = &mut |_| {
            is_slow = start.elapsed() > QUICK_REPLAY;
            if is_slow { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match file.open_watched(watch) {
            Ok(game) => Ok(Self::of(&file.record, Some(&game))),
            Err(_) if is_slow => Ok(Self::of(&file.record, None)),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn of(record: &Record, game: Option<&OpenGame>) -> Self {
        let session = game.map(|game| &game.session);
        let unnamed = vec![Player::Someone; record.options.seats().unwrap_or(2)];
        let players = session
            .map_or(if record.players.is_empty() { &unnamed[..] } else { &record.players }, Session::players);

        Self {
            variant: session.map_or(record.kind.title().into(), |session| session.setup().name_variant()),
            result: game.and_then(|game| GameResult::of(&game.session, &game.notes)),
            fairness: session.map(Session::fairness).unwrap_or_default(),
            kind: record.kind,
            players: players.to_vec(),
            date: printable(record.date.as_deref().unwrap_or_default()),
            outcome: session.map(|session| Conclusion {
                moves: session.turns().len(),
                status: session.status(),
                is_only_analysis: session.is_only_analysis(),
            }),
            claims_a_result: record.claims_a_result(),
        }
    }

    /// The players as the list calls them.
    pub(crate) fn names(&self) -> Names {
        let you = lone_person(&self.players).filter(|_| self.fairness.unrated != Some(Unrated::Guest));
        Names::on_screen(self.kind, &self.players, you)
    }

    /// Who played, such as "You v Computer 3".
    pub(crate) fn pairing(&self) -> String {
        Message::join(self.in_order(self.seats()), " v ").text(&self.names())
    }

    fn seats(&self) -> Seats {
        Seat::first(self.players.len()).collect()
    }

    /// The players in these seats, with the reader first.
    fn in_order(&self, seats: Seats) -> impl Iterator<Item = Message> {
        let you = Seats::from_iter(self.names().you());
        (seats & you).chain(seats - you).map(player)
    }

    /// Who played and how it went, such as "You beat Computer 3" or "Ada v Bo, unfinished".
    pub(crate) fn headline(&self) -> String {
        let (names, seats) = (self.names(), self.seats());
        let list = |seats: Seats| Message::list(self.in_order(seats));
        let against = |word: &str| Message::from(self.pairing() + word);
        let headline = match &self.outcome {
            None => against(""),
            Some(end) if end.is_only_analysis => "Analysis".into(),
            Some(end) => match end.status {
                Status::ToMove(_) => against(", unfinished"),
                Status::Drawn => against(", drawn"),
                Status::Won(winners) if winners == seats => against(", a shared win"),
                Status::Won(winners) if names.you().is_some_and(|you| !winners.contains(you)) => {
                    names.verdict(end.status)
                }
                Status::Won(winners) => message![list(winners), " beat ", list(seats - winners)],
            },
        };
        headline.text(&names)
    }

    /// The players' own names, which a headline may leave out.
    pub(crate) fn titles(&self) -> impl Iterator<Item = String> {
        self.players.iter().filter_map(Player::title)
    }

    /// Whether the game could be played on. A record that was too long to replay is taken at its word.
    pub(super) fn is_unfinished(&self) -> bool {
        self.outcome
            .as_ref()
            .map_or(!self.claims_a_result, |outcome| !outcome.status.is_over() && !outcome.is_only_analysis)
    }
}
