//! Computer players and the coach. Nothing here reads, writes or knows a screen.

mod analysis;
mod focus;
mod level;
mod reef;
mod request;
mod review;
mod search;
mod solver;
#[cfg(test)]
mod tests;
pub(crate) mod topsy;
mod tournament;

use std::sync::atomic::AtomicBool;

pub(crate) use analysis::{Analysis, Verdict};
pub(crate) use level::{Contestant, Skill};
pub(crate) use request::{Breadth, Limits, Request, all_cores};
pub(crate) use review::{Grade, Judgement, review};
pub(crate) use search::Table;
pub(crate) use solver::{Effort, Solver, SolverError};
pub(crate) use tournament::{Score, Tournament};

use crate::game::{Game, Seat, Words};
use crate::session::{Level, Referee};

/// All that a search may know: the mover's view, and what the referee would do.
#[derive(Clone)]
pub(crate) struct Problem<G: Game> {
    pub(crate) view: G::View,
    pub(crate) mover: Seat,
    /// Sorted fingerprints of the positions that draw by standing once more.
    repeats_that_draw: Vec<u64>,
    moves_played: usize,
    moves_left: usize,
    /// A move that must get a verdict, even where only the leading moves are listed.
    of_interest: Option<G::Move>,
}

impl<G: Game> Problem<G> {
    /// `None` once the game is over.
    pub(crate) fn of(referee: &Referee<G>) -> Option<Self> {
        let mover = referee.status().to_move()?;
        let mut repeats_that_draw: Vec<u64> = referee.repeats_that_draw().collect();
        repeats_that_draw.sort_unstable();
        Some(Self {
            view: referee.game().view(Some(mover)),
            moves_played: referee.moves_played(),
            moves_left: referee.moves_left(),
            of_interest: None,
            mover,
            repeats_that_draw,
        })
    }
}

/// A search's link to whoever started it.
pub(crate) struct Observer<'a, Move> {
    pub(crate) stop: &'a AtomicBool,
    /// Hears each improvement on the way to the final answer.
    pub(crate) progress: &'a mut dyn FnMut(&Analysis<Move>),
}

/// A game that the computer can play.
pub(crate) trait Bot: Words {
    /// Every level but the best, which is bounded by time instead.
    const SKILLS: [Skill; Level::COUNT - 1];
    /// The nodes that a review spends on each move.
    const REVIEW_NODES: u64;

    /// Always finds a move, however soon it is stopped.
    fn analyse(
        problem: &Problem<Self>,
        request: &Request,
        table: &mut Table,
        observer: Observer<'_, Self::Move>,
    ) -> Analysis<Self::Move>;

    /// A concrete reason for the best move, as a clause that starts with "it", if the rules show one.
    fn reason_for(view: &Self::View, mv: Self::Move) -> Option<String>;

    /// Analyses with a table of its own and nobody listening.
    fn analyse_alone(problem: &Problem<Self>, request: &Request, stop: &AtomicBool) -> Analysis<Self::Move> {
        Self::analyse(problem, request, &mut Table::default(), Observer { stop, progress: &mut |_| {} })
    }

    /// The best move and why, as a sentence.
    fn tip(view: &Self::View, analysis: &Analysis<Self::Move>) -> String {
        let (best, verdict) = analysis.best();
        let others_lose = analysis.moves.len() > 1
            && analysis.moves[1..].iter().all(|(_, verdict)| matches!(verdict, Verdict::LossIn(_)));
        let reason = match verdict {
            Verdict::WinIn(1) => Some("it wins at once".into()),
            Verdict::WinIn(moves) => Some(format!("it wins in {moves}")),
            Verdict::LossIn(moves) => Some(format!("every move loses, and it holds out for {moves}")),
            Verdict::Drawn => {
                Some(if others_lose { "it alone holds the draw" } else { "it holds the draw" }.into())
            }
            Verdict::Score(_) => {
                Self::reason_for(view, best).or(others_lose.then(|| "every other move loses".into()))
            }
        };
        let reason =
            reason.unwrap_or_else(|| format!("it leaves the best chances, about {}", verdict.short()));
        format!("{}, as {reason}.", Self::describe_move(best))
    }
}
