//! Every move of a game, judged against the best that was there.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Bot, Breadth, Limits, Problem, Request, Verdict, tip};
use crate::game::{Ignore, Status};
use crate::session::{Referee, Session, Turn};

/// Expected points thrown away.
const MISTAKE: f32 = 0.12;
const BLUNDER: f32 = 0.25;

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
    /// For the mover.
    pub(crate) verdict: Verdict,
    pub(crate) grade: Grade,
    pub(crate) best: Move,
    /// The best move and why, as a sentence.
    pub(crate) tip: String,
    /// The points that the review's subject can expect after this move.
    pub(crate) chance: f32,
}

/// Judges the moves in order as it is asked for them, the same way on every machine.
pub(crate) fn review<'a, G: Bot>(
    session: &'a Session<G>,
    stop: &'a AtomicBool,
) -> impl Iterator<Item = Judgement<G::Move>> + 'a {
    let mut referee = Referee::<G>::new(session.setup(), session.referee().repetition());
    let request =
        Request { weighs_nodes: true, ..Request::new(Limits::nodes(G::REVIEW_NODES), Breadth::EveryMove) };
    let (subject, seats) = (session.review_subject(), session.players().len());
    let mut chance = 1.0 / seats as f32;
    session.turns().iter().enumerate().map_while(move |(index, &turn)| {
        let problem = Problem { of_interest: Some(turn.mv), ..Problem::of(&referee)? };
        let analysis = G::analyse_alone(&problem, &request, stop);
        referee.play(turn.mv, &mut Ignore).ok().filter(|()| !stop.load(Ordering::Relaxed))?;
        let ((best, at_best), played) = (analysis.best(), analysis.verdict_on(turn.mv));
        let grade = played.map_or(Grade::Unjudged, |played| grade(played, at_best));
        let verdict = played.unwrap_or(at_best);
        chance = match referee.status() {
            Status::Won(winners) => f32::from(winners.contains(subject)) / winners.len() as f32,
            Status::Drawn => 1.0 / seats as f32,
            Status::ToMove(_) if turn.seat == subject => played.map_or(0.0, Verdict::chance),
            Status::ToMove(_) if seats == 2 && !G::HAS_SECRETS => 1.0 - verdict.chance(),
            // Among several, or from another hand, a rival's verdict is not the opposite of the subject's.
            Status::ToMove(_) => chance,
        };
        Some(Judgement { index, turn, grade, best, verdict, chance, tip: tip::<G>(&problem.view, &analysis) })
    })
}

fn grade(played: Verdict, best: Verdict) -> Grade {
    match (played, best, best.chance() - played.chance()) {
        _ if played == best => Grade::Best,
        (Verdict::Score(_) | Verdict::Drawn | Verdict::LossIn(_), Verdict::WinIn(_), _) => Grade::MissedWin,
        (_, _, BLUNDER..) => Grade::Blunder,
        // However bad things were, walking into a short proven loss is worth pointing out.
        (_, _, MISTAKE..) | (Verdict::LossIn(..=4), Verdict::Score(_), _) => Grade::Mistake,
        _ => Grade::Good,
    }
}
