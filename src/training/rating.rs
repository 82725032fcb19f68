//! Glicko-2 ratings, against the computer's levels and against puzzles.

use std::fmt;

use jiff::civil::Date;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Ladder;
use super::reviews::LENGTHS_TO_REVIEW;
use crate::bots::ratings;
use crate::games::GameKind;
use crate::record::{self, Notes};
use crate::rules::{Message, by_medium, message};
use crate::session::{Level, Session, Stakes, Unrated};
use crate::store::{Attempt, FileError, GameResult, Outcome, Progress, Shelf, Success, UnreviewedGame};

/// How far a level's or a puzzle's own rating may be out.
const OPPONENTS_DEVIATION: f64 = 80.0;
/// A rating less sure than this is shown with a question mark.
const PROVISIONAL_DEVIATION: f64 = 150.0;
/// So many wins in the last so many games at a level suggest the next.
const WINS_TO_MOVE_UP: (usize, usize) = (3, 4);

/// It displays as `1042`, or as `1042?` while it is provisional.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating(Glicko2Rating);

impl Rating {
    /// Near the second level, and among the easiest third of the puzzles.
    const NEW: Self = Self(Glicko2Rating { rating: 900.0, deviation: 250.0, volatility: 0.06 });

    pub(crate) fn points(self) -> i32 {
        self.0.rating.round() as i32
    }

    pub(crate) fn is_provisional(self) -> bool {
        self.0.deviation > PROVISIONAL_DEVIATION
    }

    pub(crate) fn at_puzzles(progress: &Progress) -> Self {
        Self::through_puzzles(progress).last().map_or(Self::NEW, |(_, rating)| rating)
    }

    /// The rating after each attempt that was rated.
    pub(super) fn through_puzzles(progress: &Progress) -> impl Iterator<Item = (&Attempt, Self)> {
        Self::through(progress.puzzles.iter().filter_map(|attempt| {
            let outcome = if attempt.success == Success::Solved { Outcome::Won } else { Outcome::Lost };
            Some((attempt, attempt.against?, outcome))
        }))
    }

    /// The rating after each rated game.
    pub(super) fn through_games(
        progress: &Progress,
        kind: GameKind,
    ) -> impl Iterator<Item = (&GameResult, Self)> {
        let rated = progress.games.iter().filter(move |game| game.game == kind && game.rated);
        Self::through(rated.map(move |game| (game, ratings(kind)[game.level.index()], game.outcome)))
    }

    /// The rating in words, with any change from an earlier one.
    pub(super) fn describe_since(self, earlier: Self) -> Message {
        let change = Some(self.points() - earlier.points()).filter(|&change| change != 0);
        by_medium(self.plainly(), self.to_string()).and(change.map(|change| format!(" ({change:+})")))
    }

    /// As the full screen has it: `1042`, or `about 1042` while it is provisional.
    pub(crate) fn plainly(self) -> String {
        format!("{}{}", if self.is_provisional() { "about " } else { "" }, self.points())
    }

    /// For a sentence, in which the question mark would read as punctuation.
    pub(super) fn in_words(self) -> Message {
        by_medium(
            self.plainly(),
            format!("{}{}", self.points(), if self.is_provisional() { " (provisional)" } else { "" }),
        )
    }

    fn at_game(progress: &Progress, kind: GameKind) -> Self {
        Self::through_games(progress, kind).last().map_or(Self::NEW, |(_, rating)| rating)
    }

    fn through<T>(results: impl Iterator<Item = (T, u16, Outcome)>) -> impl Iterator<Item = (T, Self)> {
        results.scan(Self::NEW, |own, (item, against, outcome)| {
            *own = own.after(against, outcome);
            Some((item, *own))
        })
    }

    fn after(self, against: u16, outcome: Outcome) -> Self {
        let opponent =
            Glicko2Rating { rating: against.into(), deviation: OPPONENTS_DEVIATION, ..Self::NEW.0 };
        let outcome = match outcome {
            Outcome::Won => Outcomes::WIN,
            Outcome::Drawn => Outcomes::DRAW,
            Outcome::Lost => Outcomes::LOSS,
        };
        Self(glicko2(&self.0, &opponent, &outcome, &Glicko2Config::new()).0)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.points(), if self.is_provisional() { "?" } else { "" })
    }
}

/// What a finished game did for the player's record.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Report {
    /// Such as `Rating 1042 (+12)`.
    pub(crate) rating: Message,
    pub(crate) ladder: Ladder,
    /// Why the result has to wait before it joins the others, if it has to.
    failure: Option<FileError>,
}

impl Report {
    /// A sentence, if the result has not reached its proper place.
    pub(crate) fn warning(&self) -> Option<String> {
        self.failure.as_ref().map(super::tracker::describe_failure)
    }
}

/// Puts a finished game on the player's record, to be reviewed later. Help may cost a gain, but it never cancels a loss.
pub(crate) fn record_game(
    shelf: &dyn Shelf<Progress>,
    session: &Session,
    result: &GameResult,
    today: Date,
) -> Report {
    let (fairness, kind) = (session.fairness(), result.game);
    let unrated = fairness.unrated.or(session.terms().position.as_ref().map(|_| Unrated::HeadStart));
    let can_count = Stakes::of(session) != Some(Stakes::Casual);
    let to_review = LENGTHS_TO_REVIEW.contains(&session.turns().len());
    let to_review =
        to_review.then(|| UnreviewedGame { record: record::write(session, &Notes::default()), date: today });
    let (mut before, mut is_rated) = (Rating::NEW, false);
    let kept = shelf.update(&mut |progress| {
        before = Rating::at_game(progress, kind);
        let is_a_fall =
            before.after(ratings(kind)[result.level.index()], result.outcome).0.rating < before.0.rating;
        is_rated = can_count && (!fairness.had_help || is_a_fall);
        if progress.games.iter().all(|game| game.id != result.id) {
            progress.games.push(GameResult { rated: is_rated, ..result.clone() });
            progress.unreviewed.extend(to_review.clone().map(|game| (result.id.clone(), game)));
        }
    });
    let rating = match unrated {
        _ if is_rated => message!["Rating ", Rating::at_game(&kept.content, kind).describe_since(before)],
        Some(reason) => message!["Unrated: ", reason.words()],
        None if can_count => "Unrated: played with help".into(),
        None => "Unrated".into(),
    };
    Report { rating, ladder: Ladder::of(&kept.content, kind), failure: kept.failure }
}

/// The level above that of the latest game, if that one has become too easy.
pub(super) fn level_to_move_up_to(progress: &Progress, kind: GameKind) -> Option<Level> {
    let games = || progress.games.iter().rev().filter(|game| game.game == kind && !game.assisted);
    let latest = games().next().filter(|game| game.outcome == Outcome::Won)?;
    let recent = games().take_while(|game| game.level == latest.level).take(WINS_TO_MOVE_UP.1);
    latest
        .level
        .next()
        .filter(|_| recent.filter(|game| game.outcome == Outcome::Won).count() >= WINS_TO_MOVE_UP.0)
}
