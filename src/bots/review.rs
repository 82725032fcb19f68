//! Every move of a game, judged against the best that was there.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Bot, Breadth, Limits, Problem, SearchRequest, Verdict, tip};
use crate::rules::{Ignore, Status};
use crate::session::{Session, Turn};
use crate::text::count;

/// Chances thrown away.
const MISTAKE: f32 = 0.12;
const BLUNDER: f32 = 0.25;
/// Points of a game's own. Chances alone would excuse whatever is done once a game is all but decided.
const COSTLY_MISTAKE: f32 = 3.0;
const COSTLY_BLUNDER: f32 = 7.0;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Grade {
    Best,
    Good,
    Mistake,
    Blunder,
    /// A proven win was there, and this move is not one.
    MissedWin,
    /// A forfeit.
    Unjudged,
}

impl Grade {
    pub(crate) const fn is_error(self) -> bool {
        matches!(self, Self::Mistake | Self::Blunder | Self::MissedWin)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
            Self::Unjudged => "",
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Judgement<Move> {
    /// How many moves came before it.
    pub(crate) index: usize,
    pub(crate) turn: Turn<Move>,
    /// For the mover. A forfeit has none.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) grade: Grade,
    /// The points thrown away, in a game that has them.
    cost: Option<f32>,
    pub(crate) best: Move,
    /// The best move and why, as a sentence.
    pub(crate) tip: String,
    /// The points that the review's subject can expect after this move.
    pub(crate) chance: f32,
}

impl<Move> Judgement<Move> {
    /// The grade, with what an error cost where that can be counted.
    pub(crate) fn remark(&self) -> String {
        match self.cost.filter(|_| self.grade.is_error()) {
            Some(cost) => {
                format!("{} of about {}", self.grade, count(cost.round().max(1.0) as usize, "point"))
            }
            None => self.grade.to_string(),
        }
    }
}

/// Judges the moves in order as it is asked for them, the same way on every machine.
pub(crate) fn review<'a, G: Bot>(
    session: &'a Session<G>,
    stop: &'a AtomicBool,
) -> impl Iterator<Item = Judgement<G::Move>> + 'a {
    let mut referee = session.terms().start().referee().clone();
    let request = SearchRequest {
        weighs_nodes: true,
        ..SearchRequest::new(Limits::nodes(G::REVIEW_NODES), Breadth::EveryMove)
    };
    let (subject, seats) = (session.review_subject(), session.players().len());
    let mut chance = 1.0 / seats as f32;
    session.turns().iter().enumerate().map_while(move |(index, &turn)| {
        let problem = Problem { of_interest: Some(turn.mv), ..Problem::of(&referee)? };
        let analysis = G::analyse_alone(&problem, &request, stop);
        referee.play(turn.mv, &mut Ignore).ok().filter(|()| !stop.load(Ordering::Relaxed))?;
        let ((best, at_best), verdict) = (analysis.best(), analysis.verdict_on(turn.mv));
        let cost = match (at_best, verdict) {
            (Verdict::Score(best), Some(Verdict::Score(played))) => {
                G::points_for(&problem, best.saturating_sub(played))
            }
            _ => None,
        };
        let grade = verdict.map_or(Grade::Unjudged, |played| grade(played, at_best, cost.unwrap_or(0.0)));
        let movers_chance = verdict.map_or(0.0, Verdict::chance);
        chance = match referee.status() {
            Status::Won(winners) => f32::from(winners.contains(subject)) / winners.len() as f32,
            Status::Drawn => 1.0 / seats as f32,
            Status::ToMove(_) if turn.seat == subject => movers_chance,
            Status::ToMove(_) if seats == 2 && !G::HAS_SECRETS => 1.0 - movers_chance,
            // Among several, or from another hand, a rival's verdict is not the opposite of the subject's.
            Status::ToMove(_) => chance,
        };
        Some(Judgement { index, turn, grade, cost, best, verdict, chance, tip: tip(&problem, &analysis) })
    })
}

fn grade(played: Verdict, best: Verdict, cost: f32) -> Grade {
    let loss = best.chance() - played.chance();
    match (played, best) {
        _ if played == best => Grade::Best,
        (Verdict::Score(_) | Verdict::Drawn | Verdict::LossIn(_), Verdict::WinIn(_)) => Grade::MissedWin,
        _ if loss >= BLUNDER || cost >= COSTLY_BLUNDER => Grade::Blunder,
        _ if loss >= MISTAKE || cost >= COSTLY_MISTAKE => Grade::Mistake,
        // However bad things were, walking into a short proven loss is worth pointing out.
        (Verdict::LossIn(..=4), Verdict::Score(_)) => Grade::Mistake,
        _ => Grade::Good,
    }
}
