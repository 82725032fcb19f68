//! What is wrong with a move that is not the solution.

use std::sync::atomic::AtomicBool;

use crate::bots::{Bot, Breadth, Limits, Problem, SearchRequest, Verdict, describe_merit, judge};
use crate::rules::{Place, Status};
use crate::session::{Cursor, Session};
use crate::text::count;

/// A move that leaves this much gets a longer search, lest a win be called a miss.
const LOOKS_WON: f32 = 0.7;
const LONGER_SEARCH: u64 = 8;

pub(crate) struct Mistake<Move> {
    /// Whole sentences. They do not give the solution away.
    pub(crate) words: String,
    /// The moves that answer it.
    pub(crate) refutation: Vec<Move>,
    /// Where to look, once so many of those have been played.
    pub(crate) places: (Vec<Place>, usize),
    /// It wins too, only more slowly, and so is not held against anyone.
    pub(crate) is_a_slower_win: bool,
}

/// A wrong move that has yet to be looked into, which takes a search.
pub(crate) struct WrongMove<G: Bot> {
    pub(super) session: Session<G>,
    /// Just after it.
    pub(super) cursor: Cursor<G>,
    /// What it did, and what the lesson has to say of it.
    pub(super) narration: String,
    pub(super) advice: Option<String>,
    /// The solver's moves that were left to win in, if winning is the aim.
    pub(super) moves_to_win: Option<usize>,
}

impl<G: Bot> WrongMove<G> {
    pub(crate) fn examine(&self, stop: &AtomicBool) -> Mistake<G::Move> {
        let words =
            format!("{} {}", self.narration, self.advice.as_deref().unwrap_or("That is not the move."));
        let unrefuted =
            Mistake { words, refutation: Vec::new(), places: (Vec::new(), 0), is_a_slower_win: false };
        // A reply from a hidden hand would teach nothing.
        if G::HAS_SECRETS { unrefuted } else { self.refute(stop).unwrap_or(unrefuted) }
    }

    fn refute(&self, stop: &AtomicBool) -> Option<Mistake<G::Move>> {
        let (turn, judgement) =
            (*self.cursor.turns().last()?, judge(&self.session, self.cursor.clone(), stop)?);
        let (name, reason) =
            (self.session.describe(turn.mv), judgement.reason.filter(|reason| !reason.names_the_better_move));
        let mistake = |words, refutation| Mistake {
            words,
            refutation,
            places: (Vec::new(), 0),
            is_a_slower_win: false,
        };
        let Some(problem) = Problem::of(self.cursor.referee()) else {
            let result = if self.cursor.status() == Status::Drawn { "only draws" } else { "loses" };
            return Some(mistake(format!("{name} {result}: {}.", self.cursor.reason()?), Vec::new()));
        };
        let search = |nodes| {
            G::analyse_alone(&problem, &SearchRequest::new(Limits::nodes(nodes), Breadth::BestMove), stop)
                .best()
        };
        let is_promising = self.moves_to_win.is_some() && judgement.verdict?.chance() > LOOKS_WON;
        let (reply, rivals_verdict) =
            search(if is_promising { LONGER_SEARCH * G::REVIEW_NODES } else { G::REVIEW_NODES / 4 });
        let is_won =
            matches!(judgement.verdict?, Verdict::WinIn(_)) || matches!(rivals_verdict, Verdict::LossIn(_));
        match (judgement.verdict?, reason, self.moves_to_win) {
            (.., Some(moves)) if is_won => Some(Mistake {
                is_a_slower_win: true,
                ..mistake(
                    format!("{name} wins too, but slowly. There is a win in {}.", count(moves, "move")),
                    Vec::new(),
                )
            }),
            (Verdict::LossIn(_), Some(reason), _) => Some(Mistake {
                places: (reason.places, reason.after),
                ..mistake(format!("{name} {}.", reason.words), judgement.refutation)
            }),
            _ if self.advice.is_some() => None,
            (.., goal) => {
                let merit = describe_merit(&problem, reply)
                    .map(|words| format!(", which {words}"))
                    .unwrap_or_default();
                let (rival, fault) = (
                    G::seat_name(problem.mover),
                    if goal.is_some() { "lets the win slip" } else { "does not hold" },
                );
                Some(mistake(
                    format!("{name} {fault}. {rival} answers {}{merit}.", self.session.describe(reply)),
                    vec![reply],
                ))
            }
        }
    }
}
