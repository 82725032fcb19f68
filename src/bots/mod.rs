//! Computer players and the coach. Nothing here reads, writes or knows a screen.

mod analysis;
mod any;
mod budget;
mod coach;
mod draw;
mod focus;
mod level;
mod memory;
mod opening;
mod problem;
pub(crate) mod reef;
mod request;
mod score;
mod search;
pub(crate) mod solver;
mod sprt;
mod table_memory;
#[cfg(test)]
mod tests;
pub(crate) mod topsy;

use std::sync::atomic::AtomicBool;

pub(crate) use analysis::{Analysis, Verdict};
pub(crate) use budget::Budget;
pub(crate) use coach::{
    Grade, Judgement, ReasonKind, Reviewer, Threats, accuracy, chances, deciding_error, describe_merit,
    judge, review, threats, tip,
};
pub(crate) use draw::accepts_a_draw;
pub(crate) use level::{ParseStrengthError, Skill, Strength};
pub(crate) use memory::Memory;
pub(crate) use opening::Opening;
pub(crate) use problem::Problem;
pub(crate) use request::{Breadth, Limits, SearchRequest, all_cores};
pub(crate) use score::Score;
pub(crate) use solver::{Effort, Score as SolverScore, Solver, SolverError};
pub(crate) use sprt::{Decision, Sprt};
pub(crate) use topsy::puzzles::{Goal, Motif, Puzzle, PuzzleId};

pub(crate) use self::any::{AnyMotif, facts, places_of, ratings, review_nodes};
use self::coach::Fact;
use crate::games::{AnyMove, OneGame};
use crate::rules::Place;
use crate::session::Level;

/// A search's link to whoever started it.
pub(crate) struct Observer<'a, Move = AnyMove> {
    pub(crate) stop: &'a AtomicBool,
    /// Hears each improvement on the way to the final answer.
    pub(crate) progress: &'a mut dyn FnMut(&Analysis<Move>),
}

/// A game that the computer can play.
pub(crate) trait Bot: OneGame {
    /// A kind of thing that a move can do.
    type Motif: Copy + std::fmt::Debug + Eq + Into<AnyMotif>;

    /// Every level but the best, which is bounded by time instead.
    const SKILLS: [Skill; Level::COUNT - 1];
    /// The levels on the Elo scale: 800 for the first, and each step by its measured share of the points, up to 400.
    const RATINGS: [u16; Level::COUNT];
    /// The nodes that a review spends on each move.
    const REVIEW_NODES: u64;

    /// Always finds a move, however soon it is stopped.
    fn analyse(
        problem: &Problem<Self>,
        request: &SearchRequest,
        memory: &mut Memory,
        observer: Observer<'_, Self::Move>,
    ) -> Analysis<Self::Move>;

    /// What a move does, the most telling first. An illegal one does nothing.
    fn facts(view: &Self::View, mv: Self::Move) -> Vec<Fact<Self::Motif>>;

    /// How the mover would lose to the very next move, where that takes more to see than a pass.
    fn threat_against(_: &Self::View) -> Option<Fact<Self::Motif>> {
        None
    }

    /// Where on the board a move is made, if anywhere.
    fn places_of(_: &Self::View, _: Self::Move) -> Vec<Place> {
        Vec::new()
    }

    /// In a game that is won on points, what a difference between two verdicts' scores comes to in them.
    fn points_for(_: &Problem<Self>, _score: i32) -> Option<f32> {
        None
    }

    /// Analyses with a memory of its own and nobody listening.
    #[cfg(any(test, feature = "internals"))]
    fn analyse_alone(
        problem: &Problem<Self>,
        request: &SearchRequest,
        stop: &AtomicBool,
    ) -> Analysis<Self::Move> {
        Self::analyse(problem, request, &mut Memory::default(), Observer { stop, progress: &mut |_| {} })
    }
}
