//! What is wrong with a move that is not the solution, if anything is.

use std::sync::atomic::AtomicBool;

use super::exercise::PastError;
use crate::bots::{
    Breadth, Judgement, Limits, Problem, ReasonKind, SearchRequest, Verdict, describe_merit, judge,
    review_nodes,
};
use crate::games::AnyMove;
use crate::rules::{Message, Place, Status, by_medium, message, who};
use crate::session::{Cursor, Session};
use crate::text::count;

/// A move that leaves this much gets a longer search, lest a win be called a miss.
const LOOKS_WON: f32 = 0.7;
const LONGER_SEARCH: u64 = 8;
/// In putting an error right, a move is as good as the best if it gives up no more of the chances than this.
const TOLERANCE: f32 = 0.04;

/// What a search makes of a move that is not the solution.
pub(crate) enum Ruling {
    /// It does as well, which these sentences say.
    AlsoGood(Message),
    Mistake(Mistake),
}

#[derive(Default)]
pub(crate) struct Mistake {
    /// Whole sentences, which do not give the solution away.
    pub(crate) words: Message,
    /// The moves that answer it.
    pub(crate) refutation: Vec<AnyMove>,
    /// Where to look, once so many of those have been played.
    pub(crate) places: (Vec<Place>, usize),
    /// It wins too, only more slowly, and so is not held against anyone.
    pub(crate) is_a_slower_win: bool,
}

/// A move that is not the solution. Finding out more about it takes a search.
pub(crate) struct OtherMove {
    pub(super) session: Session,
    /// The position just after the move.
    pub(super) cursor: Cursor,
    /// What the move did.
    pub(super) narration: Message,
    /// What the lesson has to say of a wrong move.
    pub(super) advice: Option<String>,
    /// The solver's moves that were left to win in, if winning is the aim.
    pub(super) moves_to_win: Option<usize>,
    /// The error that it is meant to improve on, if that is the exercise.
    pub(super) error: Option<PastError>,
}

impl Mistake {
    fn new(words: impl Into<Message>, refutation: Vec<AnyMove>) -> Self {
        Self { words: words.into(), refutation, ..Self::default() }
    }

    /// The judgement's own reason, unless that would give the better move away.
    fn by_reason(session: &Session, judgement: &Judgement) -> Option<Self> {
        let reason = judgement.reason.as_ref().filter(|reason| reason.kind != ReasonKind::Missed)?;
        let words = by_medium(
            message![session.describe_turn(judgement.turn), ". ", &reason.sentence],
            message![session.name_move(judgement.turn.mv), " ", &reason.words, "."],
        );
        let mistake = Self::new(words, judgement.refutation.clone());
        Some(Self { places: (reason.places.clone(), reason.after), ..mistake })
    }
}

impl OtherMove {
    pub(crate) fn examine(&self, stop: &AtomicBool) -> Ruling {
        let ruling = match &self.error {
            Some(error) => self.compare_with(error, stop),
            // A reply from a hidden hand would teach nothing.
            None if self.session.kind().has_secrets() => None,
            None => self.refute(stop).map(Ruling::Mistake),
        };
        ruling.unwrap_or_else(|| {
            let advice = self.advice.as_deref().unwrap_or("That is not the move.");
            Ruling::Mistake(Mistake::new(message![&self.narration, " ", advice], Vec::new()))
        })
    }

    fn compare_with(&self, error: &PastError, stop: &AtomicBool) -> Option<Ruling> {
        let is_the_same = self.cursor.turns().last() == Some(&error.turn);
        let known = error.judgement.clone().filter(|_| is_the_same);
        let own = known.or_else(|| judge(&self.session, self.cursor.clone(), stop))?;
        if !is_the_same && own.verdict.is_some() && !own.grade.is_error() && own.chances_lost() <= TOLERANCE {
            return Some(Ruling::AlsoGood(message!["Yes, that is good too. Best: ", &error.tip]));
        }
        let name = self.session.name_move(own.turn.mv);
        let unexplained = || Mistake::new(name.and(" is not good enough."), own.refutation.clone());
        Some(Ruling::Mistake(Mistake::by_reason(&self.session, &own).unwrap_or_else(unexplained)))
    }

    fn refute(&self, stop: &AtomicBool) -> Option<Mistake> {
        let judgement = judge(&self.session, self.cursor.clone(), stop)?;
        let (name, nodes) = (self.session.name_move(judgement.turn.mv), review_nodes(self.session.kind()));
        let Some(problem) = Problem::of(self.cursor.referee()) else {
            let result = if self.cursor.status() == Status::Drawn { " only draws: " } else { " loses: " };
            return Some(Mistake::new(message![name, result, self.cursor.reason()?, "."], Vec::new()));
        };
        let verdict = judgement.verdict?;
        let is_promising = self.moves_to_win.is_some() && verdict.chance() > LOOKS_WON;
        let limits = Limits::nodes(if is_promising { LONGER_SEARCH * nodes } else { nodes / 4 });
        let (reply, rivals_verdict) =
            problem.analyse_alone(&SearchRequest::new(limits, Breadth::BestMove), stop).best();
        let is_won = matches!(verdict, Verdict::WinIn(_)) || matches!(rivals_verdict, Verdict::LossIn(_));
        match (verdict, Mistake::by_reason(&self.session, &judgement), self.moves_to_win) {
            (.., Some(moves)) if is_won => {
                let words =
                    name.and(format!(" wins too, but slowly. There is a win in {}.", count(moves, "move")));
                Some(Mistake { is_a_slower_win: true, ..Mistake::new(words, Vec::new()) })
            }
            (Verdict::LossIn(_), Some(mistake), _) => Some(mistake),
            _ if self.advice.is_some() => None,
            (.., goal) => {
                let fault = if goal.is_some() { " lets the win slip. " } else { " does not hold. " };
                let answer = by_medium(
                    reply.deed(self.session.numbering()).done_next_by(problem.mover),
                    message![who(problem.mover), " answers ", self.session.name_move(reply)],
                );
                let merit = describe_merit(&problem, reply).map(|words| message![", which ", words]);
                Some(Mistake::new(message![name, fault, answer, merit, "."], vec![reply]))
            }
        }
    }
}
