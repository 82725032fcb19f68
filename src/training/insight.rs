//! What the player's record shows of their play. Each thing is said only once there is enough to mean it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Lesson, NextStep, Selection};
use crate::bots::{Motif, Puzzle};
use crate::games::GameKind;
use crate::rules::Seat;
use crate::store::{Finish, GameResult, Outcome, Progress, Success};
use crate::text::list;

/// Play changes, so only so many of the latest games or puzzles are looked at.
const LATEST_GAMES: usize = 100;
const LATEST_PUZZLES: usize = 300;
/// The fewest losses, games from one seat, or puzzles with one motif that say anything.
const ENOUGH: usize = 5;
/// The latest games, up to so many, are compared with as many before them.
const MOST_COMPARED: usize = 10;
/// Smaller differences are no sign of anything: in points of accuracy, and in shares of the points or the puzzles.
const ACCURACY_MARGIN: f32 = 3.0;
const SHARE_MARGIN: f32 = 0.2;

pub(crate) struct Insight {
    /// Its name in JSON.
    topic: &'static str,
    pub(crate) sentence: String,
    /// What to do about it, if it is a weakness.
    pub(crate) remedy: Option<NextStep>,
    figures: Value,
}

/// The insights as one JSON object, by topic.
pub(super) fn to_json(insights: Vec<Insight>) -> Value {
    let entry = |Insight { topic, sentence, remedy, mut figures }| {
        (figures["sentence"], figures["practice"]) = (sentence.into(), remedy.map(NextStep::command).into());
        (topic, figures)
    };
    insights.into_iter().map(entry).collect()
}

/// `games` are of one kind, the oldest first.
pub(super) fn of_games(games: &[&GameResult], progress: &Progress) -> Vec<Insight> {
    let latest = &games[games.len().saturating_sub(LATEST_GAMES)..];
    let accuracies =
        Vec::from_iter(latest.iter().filter_map(|game| progress.accuracy.get(&game.id).copied()));
    [losses(latest, progress), seats(latest, progress), accuracy(&accuracies)].into_iter().flatten().collect()
}

/// The first of these lessons that has not been done, or else the puzzles with a motif.
fn lesson_or_puzzles(lessons: &[&str], motif: Motif, progress: &Progress) -> NextStep {
    let undone = lessons.iter().filter_map(|id| Lesson::with_id(id)).find(|lesson| !lesson.is_done(progress));
    undone.map_or(NextStep::Puzzles(Selection::Rated(Some(motif))), NextStep::Lesson)
}

fn losses(games: &[&GameResult], progress: &Progress) -> Option<Insight> {
    let mut counts = BTreeMap::<Finish, usize>::new();
    for finish in games.iter().filter(|game| game.outcome == Outcome::Lost).filter_map(|game| game.finish) {
        *counts.entry(finish).or_default() += 1;
    }
    let all = Some(counts.values().sum::<usize>()).filter(|&all| all >= ENOUGH)?;
    let (&finish, &most) = counts.iter().max_by_key(|(_, count)| **count)?;
    let own_errors = NextStep::Puzzles(Selection::Mine);
    let (how, remedy) = match finish {
        Finish::Drop => ("to a drop", lesson_or_puzzles(&["block", "double-threat"], Motif::Save, progress)),
        Finish::Disarray => {
            ("to a disarray", lesson_or_puzzles(&["their-disarray"], Motif::TurnedLine, progress))
        }
        Finish::Offset => ("to an offset", lesson_or_puzzles(&["offset"], Motif::OffsetThreat, progress)),
        Finish::Clock if games[0].game == GameKind::Topsy => {
            ("on the clock", NextStep::Puzzles(Selection::Rated(Some(Motif::Short))))
        }
        Finish::Clock => ("on the clock", own_errors),
        Finish::Resignation => ("by resigning", own_errors),
        Finish::Play => ("by being outplayed", own_errors),
    };
    let (sentence, usual) = match counts.values().filter(|&&count| count == most).count() {
        1 if 2 * most > all => (format!("You usually lose {how}: {most} of {all}."), Some(finish)),
        1 => (format!("You most often lose {how}: {most} of {all}."), Some(finish)),
        _ => (format!("No one way of losing stands out in your {all} losses."), None),
    };
    Some(Insight {
        topic: "losses",
        sentence,
        remedy: usual.map(|_| remedy),
        figures: json!({ "usual": usual, "counts": counts }),
    })
}

fn seats(games: &[&GameResult], progress: &Progress) -> Option<Insight> {
    let kind = games.first()?.game;
    let share = |seat: Seat| {
        let own = games.iter().filter(|game| game.seat == Some(seat.index() as u8));
        let points = Vec::from_iter(own.map(|game| match game.outcome {
            Outcome::Won => 1.0,
            Outcome::Drawn => 0.5,
            Outcome::Lost => 0.0,
        }));
        (points.len() >= ENOUGH).then(|| (seat, mean(&points), points.len()))
    };
    let shares = Vec::from_iter(Seat::first(kind.seat_names().len()).filter_map(share));
    let by_share = |one: &&(Seat, f32, usize), other: &&(Seat, f32, usize)| one.1.total_cmp(&other.1);
    let (worst, best) = (shares.iter().min_by(by_share)?, shares.iter().max_by(by_share)?);
    // Whoever moves first has to attack, and whoever moves second to defend.
    let remedy = (best.1 - worst.1 >= SHARE_MARGIN).then(|| match (kind, worst.0) {
        (GameKind::Topsy, Seat::P1) => lesson_or_puzzles(&["double-threat"], Motif::DoubleThreat, progress),
        (GameKind::Topsy, _) => lesson_or_puzzles(&["block"], Motif::Save, progress),
        _ => NextStep::Puzzles(Selection::Mine),
    });
    let name = |seat: Seat| match kind.seats_are_numbered() {
        true => format!("player {}", seat.index() + 1),
        false => kind.seat_name(seat).into(),
    };
    let clause = |&(seat, share, games): &(Seat, f32, usize)| {
        format!("{:.0}% as {} ({games} games)", 100.0 * share, name(seat))
    };
    let figure = |&(seat, share, games): &(Seat, f32, usize)| {
        (kind.seat_id(seat), json!({ "games": games, "score": (100.0 * share).round() }))
    };
    Some(Insight {
        topic: "seats",
        sentence: format!("You score {}.", list(shares.iter().map(clause))),
        figures: json!({ "by_seat": shares.iter().map(figure).collect::<Value>() }),
        remedy,
    })
}

/// The figures are the oldest first.
fn accuracy(figures: &[f32]) -> Option<Insight> {
    let games = Some((figures.len() / 2).min(MOST_COMPARED)).filter(|&games| games >= ENOUGH)?;
    let (before, latest) = figures[figures.len() - 2 * games..].split_at(games);
    let (before, latest) = (mean(before).round(), mean(latest).round());
    let is_falling = before - latest >= ACCURACY_MARGIN;
    let trend = match latest - before >= ACCURACY_MARGIN {
        true => "rising",
        false if is_falling => "falling",
        false => "steady",
    };
    Some(Insight {
        topic: "accuracy",
        sentence: format!(
            "Your accuracy is {trend}: {latest}% in your last {games} games, and {before}% in the {games} before."
        ),
        remedy: is_falling.then_some(NextStep::Puzzles(Selection::Mine)),
        figures: json!({ "trend": trend, "games": games, "latest": latest, "before": before }),
    })
}

/// The strongest and the weakest motif, by first tries. A puzzle's length is no idea, so it is left out.
pub(super) fn of_puzzles(progress: &Progress) -> Vec<Insight> {
    let (mut seen, mut counts) = (BTreeSet::new(), BTreeMap::<Motif, (usize, usize)>::new());
    let first_tries = Vec::from_iter(progress.puzzles.iter().filter(|attempt| seen.insert(attempt.id)));
    for attempt in first_tries.into_iter().rev().take(LATEST_PUZZLES) {
        let motifs = Puzzle::with_id(attempt.id).into_iter().flat_map(|puzzle| puzzle.motifs);
        for motif in motifs.filter(|motif| !matches!(motif, Motif::OneMove | Motif::Short | Motif::Long)) {
            let (solved, tried) = counts.entry(motif).or_default();
            (*solved, *tried) = (*solved + usize::from(attempt.success == Success::Solved), *tried + 1);
        }
    }
    let share = |(_, (solved, tried)): (Motif, (usize, usize))| solved as f32 / tried as f32;
    let mut ranked = Vec::from_iter(counts.into_iter().filter(|&(_, (_, tried))| tried >= ENOUGH));
    ranked.sort_by(|&one, &other| share(one).total_cmp(&share(other)));
    let insight = |topic, word, (motif, (solved, tried)): (Motif, (usize, usize)), remedy| Insight {
        sentence: format!(
            "Your {word} idea is \"{}\": {solved} of {tried} solved at the first try.",
            motif.title()
        ),
        figures: json!({ "motif": motif.to_string(), "solved": solved, "tried": tried }),
        topic,
        remedy,
    };
    match ranked[..] {
        [weakest, .., strongest] if share(strongest) - share(weakest) >= SHARE_MARGIN => vec![
            insight("strongest_motif", "strongest", strongest, None),
            insight(
                "weakest_motif",
                "weakest",
                weakest,
                Some(NextStep::Puzzles(Selection::Rated(Some(weakest.0)))),
            ),
        ],
        _ => Vec::new(),
    }
}

fn mean(figures: &[f32]) -> f32 {
    figures.iter().sum::<f32>() / figures.len() as f32
}
