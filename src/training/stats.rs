//! The player's record, summed up from their progress and their saved games.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use jiff::civil::Date;
use serde_json::{Value, json};
use strum::VariantArray;

use super::rating::{Rating, level_to_move_up_to};
use super::reviews::LENGTHS_TO_REVIEW;
use super::{
    GameReview, Insight, Ladder, Lesson, Trend, daily, describe_own_errors, errors_due, insight, puzzles,
};
use crate::bots::ratings;
use crate::games::GameKind;
use crate::rules::{Message, by_medium, message};
use crate::session::Level;
use crate::store::{
    Entry, FileError, GameId, GameResult, Progress, SavedGames, SavedId, Shelf, Success, Tally,
};
use crate::text::{count, pad, printable};

/// Reviews take seconds each, so only so many of the latest games get one.
const GAMES_TO_REVIEW: usize = 20;

pub(crate) struct Stats {
    progress: Progress,
    today: Date,
    /// The oldest first. Saved games that the progress lacks count too, unrated.
    games: Vec<GameResult>,
    /// The latest games that have a file and no accuracy yet, the newest first.
    unreviewed: Vec<(GameId, SavedId)>,
}

/// All that there is to say of one game, or of the puzzles.
pub(crate) struct Page {
    pub(crate) title: &'static str,
    pub(crate) sentences: Vec<Message>,
    pub(crate) insights: Vec<Insight>,
    /// The puzzles have none.
    pub(crate) ladder: Option<Ladder>,
    rows: Vec<((String, Level), Results)>,
    pub(crate) trends: Vec<Trend>,
}

#[derive(Clone, Copy, Default)]
struct Results {
    tally: Tally,
    unrated: u32,
}

impl Stats {
    /// From the progress alone, which is quick to read.
    pub(crate) fn read(shelf: &dyn Shelf<Progress>, today: Date) -> Result<Self, FileError> {
        let kept = shelf.read();
        let progress = kept.failure.map_or(Ok(kept.content), Err)?;
        let mut games = progress.games.clone();
        games.sort_by(|one, other| one.date.cmp(&other.date));
        Ok(Self { progress, today, games, unreviewed: Vec::new() })
    }

    /// Adds the saved games that the progress lacks, and the seats and finishes that earlier releases did not note.
    pub(crate) fn with_saved_games(mut self, saved: &dyn SavedGames) -> Result<Self, FileError> {
        let entries = Entry::read_all(saved, &saved.list()?);
        let saved = || entries.iter().filter_map(|entry| Some((entry.summary.as_ref().ok()?, &entry.id)));
        let results = saved().filter_map(|(summary, _)| summary.result.as_ref());
        let mut others = BTreeMap::from_iter(results.map(|game| (&game.id, game)));
        for game in &mut self.games {
            if let Some(saved) = others.remove(&game.id) {
                (game.seat, game.finish) = (saved.seat, saved.finish);
            }
        }
        let others = saved().rev().filter_map(|(summary, _)| others.remove(&summary.result.as_ref()?.id));
        self.games.splice(..0, Vec::from_iter(others.cloned()));
        self.games.sort_by(|one, other| one.date.cmp(&other.date));
        let reviewable = saved().filter_map(|(summary, id)| {
            let (game, moves) = (summary.result.as_ref()?, summary.outcome.as_ref()?.moves);
            (!game.assisted && LENGTHS_TO_REVIEW.contains(&moves)).then(|| (game.id.clone(), id.clone()))
        });
        self.unreviewed = reviewable
            .take(GAMES_TO_REVIEW)
            .filter(|(id, _)| !self.progress.accuracy.contains_key(id))
            .collect();
        Ok(self)
    }

    /// How many of the latest games still lack their accuracy.
    pub(crate) const fn games_to_review(&self) -> usize {
        self.unreviewed.len()
    }

    /// Reviews one of those, unless it can no longer be read.
    pub(crate) fn review_one(
        &mut self,
        shelf: &dyn Shelf<Progress>,
        saved: &dyn SavedGames,
        stop: &AtomicBool,
    ) -> Result<(), FileError> {
        let review = self.unreviewed.pop().and_then(|(id, saved_id)| {
            let game = saved.read(&saved_id).ok()?.open_watched(&mut |_| ControlFlow::Continue(())).ok()?;
            let date = game.notes.date.as_deref().and_then(|date| date.split(' ').next()?.parse().ok());
            GameReview::new(id, game.session, date.unwrap_or(self.today)).finish(shelf, stop)
        });
        if let Some(kept) = review {
            self.progress = kept.failure.map_or(Ok(kept.content), Err)?;
        }
        Ok(())
    }

    /// One for each game, and then the puzzles'.
    pub(crate) fn pages(&self) -> Vec<Page> {
        GameKind::VARIANTS.iter().map(|&kind| self.game_page(kind)).chain([self.puzzle_page()]).collect()
    }

    pub(crate) fn to_json(&self) -> Value {
        let points = |trend: Trend, key: &str| -> Value {
            let rounded = |value: f32| (f64::from(value) * 10.0).round() / 10.0;
            trend
                .points
                .into_iter()
                .map(|(date, value)| json!({ "date": date, key: rounded(value) }))
                .collect()
        };
        let game = |&kind: &GameKind| {
            let (rating, [ratings, accuracy]) = (self.rating(kind), self.trends(kind));
            let results = self.results(kind).into_iter().map(|((variant, level), Results { tally, unrated })| {
                json!({ "variant": variant, "level": level, "won": tally.won, "drawn": tally.drawn, "lost": tally.lost, "unrated": unrated })
            });
            let run = self.latest_run(kind).map(|(level, Tally { won, drawn, lost })| json!({ "level": level, "won": won, "drawn": drawn, "lost": lost }));
            let ladder = Ladder::of(&self.progress, kind).0.into_iter().map(|rung| {
                json!({ "level": rung.level, "name": rung.level.name(), "rating": rung.rating, "beaten": rung.is_beaten })
            });
            let record = json!({
                "rating": rating.map(Rating::points),
                "provisional": rating.is_none_or(Rating::is_provisional),
                "next_level": level_to_move_up_to(&self.progress, kind),
                "results": results.collect::<Value>(),
                "latest_run": run,
                "ratings": points(ratings, "rating"),
                "accuracy": points(accuracy, "accuracy"),
                "ladder": ladder.collect::<Value>(),
                "insights": insight::to_json(self.insights(kind)),
            });
            (kind.name(), record)
        };
        let rating = Rating::at_puzzles(&self.progress);
        json!({
            "games": GameKind::VARIANTS.iter().map(game).collect::<Value>(),
            "puzzles": {
                "rating": rating.points(),
                "provisional": rating.is_provisional(),
                "tried": self.puzzles(|_| true),
                "solved": self.puzzles(|success| success == Success::Solved),
                "best_streak": self.progress.best_streak,
                "daily_streak": daily::streak(&self.progress, self.today),
                "ratings": points(self.puzzle_trend(), "rating"),
                "insights": insight::to_json(insight::of_puzzles(&self.progress)),
            },
            "own_errors": { "kept": self.progress.errors.len(), "due": errors_due(&self.progress, self.today) },
            "lessons": { "done": self.progress.lessons, "total": Lesson::all().len() },
        })
    }

    fn game_page(&self, kind: GameKind) -> Page {
        let (rows, lessons) =
            (self.results(kind), || Lesson::all().iter().filter(|lesson| lesson.game == kind));
        let ladder = ratings(kind);
        let nearest = |rating: Rating| {
            Level::all().min_by_key(|level| rating.points().abs_diff(ladder[level.index()].into()))
        };
        let rating = match self.rating(kind) {
            Some(rating) => {
                message![
                    "Rating ",
                    rating.in_words(),
                    format!(", nearest to level {}.", nearest(rating).unwrap_or_default())
                ]
            }
            None => "No rating yet: finish a game against the computer, with no undo or tips.".into(),
        };
        let run = self.latest_run(kind).map(|(level, Tally { won, drawn, lost })| {
            format!("Latest run against level {level}: {won} won, {drawn} drawn, {lost} lost.")
        });
        let done = format!(
            "{} of {}",
            lessons().filter(|lesson| lesson.is_done(&self.progress)).count(),
            count(lessons().count(), "lesson")
        );
        let first = Message::join(
            [rating, by_medium(format!("You have done {done}."), format!("{done} done."))],
            " ",
        );
        Page {
            title: kind.title(),
            sentences: [first].into_iter().chain(run.map(Message::from)).collect(),
            insights: self.insights(kind),
            ladder: Some(Ladder::of(&self.progress, kind)),
            rows,
            trends: self.trends(kind).into(),
        }
    }

    fn puzzle_page(&self) -> Page {
        let (progress, solved) = (&self.progress, self.puzzles(|success| success == Success::Solved));
        let sentences = vec![
            message![
                "Rating ",
                Rating::at_puzzles(progress).in_words(),
                format!(". {solved} solved of {} tried, with no hint or miss.", self.puzzles(|_| true))
            ],
            format!(
                "{} to try again. Best streak: {}.",
                count(puzzles::missed(progress).count(), "puzzle"),
                progress.best_streak
            )
            .into(),
            format!("Daily puzzle: {}.", daily::describe_daily(progress, self.today)).into(),
            format!("Your own errors: {}.", describe_own_errors(progress, self.today)).into(),
        ];
        Page {
            title: "Puzzles",
            sentences,
            insights: insight::of_puzzles(progress),
            ladder: None,
            rows: Vec::new(),
            trends: vec![self.puzzle_trend()],
        }
    }

    fn games(&self, kind: GameKind) -> impl DoubleEndedIterator<Item = &GameResult> {
        self.games.iter().filter(move |game| game.game == kind)
    }

    fn insights(&self, kind: GameKind) -> Vec<Insight> {
        insight::of_games(&Vec::from_iter(self.games(kind)), &self.progress)
    }

    fn rating(&self, kind: GameKind) -> Option<Rating> {
        Rating::through_games(&self.progress, kind).last().map(|(_, rating)| rating)
    }

    fn results(&self, kind: GameKind) -> Vec<((String, Level), Results)> {
        let mut rows = BTreeMap::<_, Results>::new();
        for game in self.games(kind) {
            let results = rows.entry((printable(&game.variant), game.level)).or_default();
            results.tally.count(game.outcome);
            results.unrated += u32::from(!game.rated);
        }
        rows.into_iter().collect()
    }

    /// The latest games, if there were several in a row of one variant and level.
    fn latest_run(&self, kind: GameKind) -> Option<(Level, Tally)> {
        let (latest, mut tally) = (self.games(kind).next_back()?, Tally::default());
        let run = self
            .games(kind)
            .rev()
            .take_while(|game| (&game.variant, game.level) == (&latest.variant, latest.level));
        (run.inspect(|game| tally.count(game.outcome)).count() > 1).then_some((latest.level, tally))
    }

    fn trends(&self, kind: GameKind) -> [Trend; 2] {
        let day = |game: &GameResult| printable(game.date.split(' ').next().unwrap_or_default());
        let ratings = Rating::through_games(&self.progress, kind)
            .map(|(game, rating)| (day(game), rating.points() as f32));
        let accuracy =
            self.games(kind).filter_map(|game| Some((day(game), *self.progress.accuracy.get(&game.id)?)));
        [
            Trend { title: "Rating", is_a_percentage: false, points: ratings.collect() },
            Trend { title: "Accuracy", is_a_percentage: true, points: accuracy.collect() },
        ]
    }

    fn puzzle_trend(&self) -> Trend {
        let points = Rating::through_puzzles(&self.progress)
            .map(|(attempt, rating)| (attempt.date.to_string(), rating.points() as f32));
        Trend { title: "Puzzle rating", is_a_percentage: false, points: points.collect() }
    }

    /// How many different puzzles have had an attempt that `counts` accepts.
    fn puzzles(&self, counts: impl Fn(Success) -> bool) -> usize {
        let attempts = self.progress.puzzles.iter().filter(|attempt| counts(attempt.success));
        attempts.map(|attempt| attempt.id).collect::<BTreeSet<_>>().len()
    }
}

impl Page {
    /// The results under their heading, in at most so many columns. With no results it is empty.
    pub(crate) fn table(&self, width: usize) -> Vec<String> {
        let row = |variant: &str, [level, won, drawn, lost, unrated]: [String; 5]| match width {
            56.. => format!("{}{level:>6}{won:>6}{drawn:>6}{lost:>6}{unrated:>8}", pad(variant, 24)),
            _ => format!("{}{level:>6}{won:>4}{drawn:>6}{lost:>5}", pad(variant, width.saturating_sub(21))),
        };
        let rows = self.rows.iter().map(|((variant, level), Results { tally, unrated })| {
            row(
                variant,
                [level.index() as u32 + 1, tally.won, tally.drawn, tally.lost, *unrated]
                    .map(|number| number.to_string()),
            )
        });
        let heading = row("Game", ["Level", "Won", "Drawn", "Lost", "Unrated"].map(String::from));
        Some(heading).filter(|_| !self.rows.is_empty()).into_iter().chain(rows).collect()
    }
}
