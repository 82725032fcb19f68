//! What the lobby shows one person, for every front end.

use rusqlite::Connection;

use super::{Listing, Result, Stage};
use crate::person::PersonId;
use crate::time::Time;

/// The most of each kind that a lobby lists, where they are not the person's own.
const MOST_OPEN_CHALLENGES: u32 = 20;
const MOST_TO_WATCH: u32 = 8;
const MOST_NEW_RESULTS: u32 = 20;
/// Many people can each make many challenges to one member.
const MOST_OF_ONES_OWN: u32 = 300;

/// Each list has the most pressing first.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct Overview {
    /// With those in which an offer waits for an answer.
    pub(crate) your_move: Vec<Listing>,
    /// To the person, then to anyone, and then their own.
    pub(crate) challenges: Vec<Listing>,
    pub(crate) waiting: Vec<Listing>,
    pub(crate) to_watch: Vec<Listing>,
    pub(crate) results: Vec<Listing>,
}

impl Overview {
    /// Only the person's own games and challenges.
    pub(super) fn of_own_games(sql: &Connection, person: PersonId) -> Result<Self> {
        let mut games = own_games(sql, person)?;
        games.sort_by_key(|game| (game.clock.is_none(), game.deadline.is_none(), game.deadline, game.number));
        let mut challenges = Vec::from_iter(games.extract_if(.., |game| game.stage == Stage::Challenge));
        challenges.sort_by_key(|challenge| !challenge.challenges(person));
        let (your_move, waiting) = games.into_iter().partition(|game| game.waits_for(person));
        Ok(Self { your_move, challenges, waiting, ..Self::default() })
    }

    /// With the results that have come since `last_visit`.
    pub(super) fn read(sql: &Connection, person: PersonId, last_visit: Time) -> Result<Self> {
        let mut overview = Self::of_own_games(sql, person)?;
        // A plus keeps SQLite to the game's few seats, and away from all that the member has ever had.
        let not_own = "NOT EXISTS (SELECT 1 FROM seats WHERE game = id AND +member = ?1)";
        let open = format!(
            "SELECT id FROM games INDEXED BY challenges WHERE stage = 'challenge' AND {not_own}
             AND EXISTS (SELECT 1 FROM seats WHERE game = id AND +member IS NULL AND level IS NULL) ORDER BY id DESC LIMIT ?2"
        );
        let to_answer = overview.challenges.iter().filter(|challenge| challenge.challenges(person)).count();
        overview
            .challenges
            .splice(to_answer..to_answer, Listing::read_all(sql, &open, (person, MOST_OPEN_CHALLENGES))?);
        let liveliest = format!(
            "SELECT id FROM games WHERE stage = 'playing' AND {not_own} ORDER BY charged_since DESC LIMIT ?2"
        );
        overview.to_watch = Listing::read_all(sql, &liveliest, (person, MOST_TO_WATCH))?;
        // They keep their places from move to move.
        overview.to_watch.sort_by_key(|game| game.number);
        let results = "SELECT game FROM seats JOIN games ON id = game WHERE member = ?1 AND ended_at > ?2
                       AND (stage IN ('over', 'called-off') OR maker = ?1) ORDER BY ended_at DESC LIMIT ?3";
        overview.results = Listing::read_all(sql, results, (person, last_visit, MOST_NEW_RESULTS))?;
        Ok(overview)
    }

    /// Under their headings, in the order in which a lobby has them.
    pub(crate) fn groups(&self) -> [(&'static str, &[Listing]); 5] {
        let has_an_offer =
            self.your_move.iter().flat_map(|game| &game.seats).any(|seat| seat.offer.is_some());
        [
            (if has_an_offer { "Waiting for you" } else { "Your move" }, &self.your_move),
            ("Challenges", &self.challenges),
            ("Their move", &self.waiting),
            ("Games to watch", &self.to_watch),
            ("Latest results", &self.results),
        ]
    }

    /// The person's own games that are in play.
    pub(crate) fn in_play(&self) -> impl Iterator<Item = &Listing> {
        self.your_move.iter().chain(&self.waiting)
    }

    /// What there is to tell someone who last saw `earlier`, with the game that each sentence is about.
    pub(crate) fn news_since<'a>(&'a self, earlier: &Self, person: PersonId) -> Vec<(&'a Listing, String)> {
        let is_in = |game: &Listing, games: &[Listing]| games.iter().any(|other| other.number == game.number);
        let challenges = self
            .challenges
            .iter()
            .filter(|game| game.challenges(person) && !is_in(game, &earlier.challenges));
        let games = self.in_play().filter_map(|game| match game.waits_for(person) {
            true if is_in(game, &earlier.your_move) => None,
            true if game.is_the_move_of(person) && game.clock.is_some() => {
                Some((game, ": it is your move, against the clock"))
            }
            true if game.is_the_move_of(person) => Some((game, ": it is your move")),
            true => Some((game, ": there is an offer for you")),
            false => is_in(game, &earlier.challenges).then_some((game, " has begun")),
        });
        let news = challenges.map(|game| (game, "")).chain(games);
        news.map(|(game, words)| (game, format!("{}{words}.", game.headline(Some(person))))).collect()
    }
}

/// A member's games in play, and the challenges that they have a seat in.
pub(super) fn own_games(sql: &Connection, person: PersonId) -> Result<Vec<Listing>> {
    let query = "SELECT game FROM seats WHERE member = ?1 AND ended_at IS NULL ORDER BY has_accepted DESC, game LIMIT ?2";
    Listing::read_all(sql, query, (person, MOST_OF_ONES_OWN))
}

/// The latest so many, the newest first.
pub(super) fn finished_games(sql: &Connection, person: PersonId, most: u32) -> Result<Vec<Listing>> {
    let query = "SELECT game FROM seats JOIN games ON id = game
                 WHERE member = ?1 AND ended_at IS NOT NULL AND stage = 'over' ORDER BY ended_at DESC LIMIT ?2";
    Listing::read_all(sql, query, (person, most))
}
