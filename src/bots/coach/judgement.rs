//! What a review finds of one move, and which move decided the game.

use super::Grade;
use super::reason::{Kind, Reason};
use crate::bots::Verdict;
use crate::games::AnyMove;
use crate::rules::{Message, Numbering, Seat, Status, message};
use crate::session::Turn;
use crate::text::count;

/// With these chances a side is clearly ahead.
const AHEAD: f32 = 0.75;

/// How the mover stood before the move.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Outlook {
    Lost,
    Poor,
    Open,
}

impl Outlook {
    /// Chances are measured against an even share among the seats.
    pub(super) fn of(best: Verdict, seats: usize) -> Self {
        match best.chance() * seats as f32 {
            ..0.2 => Self::Lost,
            ..0.6 => Self::Poor,
            _ => Self::Open,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    /// How many moves came before it.
    pub(crate) index: usize,
    pub(crate) turn: Turn,
    /// For the mover. A forfeit has none, and is not held against them.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) grade: Grade,
    /// The points thrown away, in a game that has them.
    pub(super) points_lost: Option<f32>,
    pub(crate) best: (AnyMove, Verdict),
    /// The best move and why, as a sentence.
    pub(crate) tip: Message,
    /// Only why, as a clause.
    pub(crate) why_best: Message,
    /// The moves that punish an error.
    pub(crate) refutation: Vec<AnyMove>,
    /// The play that is expected after the better move, as far as the reason speaks of it.
    pub(super) prospect: Vec<AnyMove>,
    /// Every error has one.
    pub(crate) reason: Option<Reason>,
    pub(super) outlook: Outlook,
    /// Whether most of the other moves were errors too, so that the best can be told from them.
    pub(super) stands_out: bool,
    /// The points that the review's subject can expect after this move, if it says anything of them.
    pub(super) chance: Option<f32>,
}

impl Judgement {
    pub(crate) fn chances_lost(&self) -> f32 {
        self.verdict.map_or(0.0, |played| (self.best.1.chance() - played.chance()).max(0.0))
    }

    /// Whether it is an error, made while there was still something to play for.
    pub(crate) fn is_worth_retrying(&self) -> bool {
        self.grade.is_error() && self.outlook != Outlook::Lost
    }

    /// Whether it missed a win, or is a blunder with a clear answer.
    pub(crate) fn makes_a_puzzle(&self) -> bool {
        let is_concrete = self.reason.as_ref().is_some_and(|reason| reason.kind != Kind::Judgement);
        let is_clear = matches!(self.best.1, Verdict::WinIn(_)) || self.stands_out && is_concrete;
        matches!(self.grade, Grade::Blunder | Grade::MissedWin) && self.is_worth_retrying() && is_clear
    }

    /// The moves that show the reason, from the position before this one.
    pub(crate) fn demonstration(&self) -> Vec<AnyMove> {
        match &self.reason {
            Some(reason) if reason.kind == Kind::Missed => {
                [&[self.best.0], self.prospect.as_slice()].concat()
            }
            _ => [&[self.turn.mv], self.refutation.as_slice()].concat(),
        }
    }

    /// The grade, with what an error cost where that can be counted.
    pub(crate) fn remark(&self) -> String {
        match self.points_lost.filter(|_| self.grade.is_error()) {
            _ if self.verdict.is_none() => String::new(),
            Some(lost) => {
                format!("{} of about {}", self.grade.name(), count(lost.round().max(1.0) as usize, "point"))
            }
            None => self.grade.name(),
        }
    }

    /// What is wrong with an error and what was better, as sentences.
    pub(crate) fn explanation(&self, numbering: Numbering) -> Message {
        match &self.reason {
            Some(reason) if reason.kind == Kind::Missed => message!["It ", &reason.words, "."],
            Some(reason) => message![
                "It ",
                &reason.words,
                ". Better: ",
                self.best.0.name(numbering),
                ", as ",
                &self.why_best,
                "."
            ],
            None => message!["Better: ", &self.tip],
        }
    }
}

/// The error after which a side that did not win never stood so well again, if there is one. The judgements are of
/// the game's last moves, in order.
pub(crate) fn deciding_error<'a>(
    judgements: impl DoubleEndedIterator<Item = &'a Judgement>,
    result: Status,
) -> Option<&'a Judgement> {
    let mut later_best = [0.0_f32; Seat::MOST];
    judgements.rev().filter(|_| result.is_over()).find(|judgement| {
        let (seat, chance) = (judgement.turn.seat, judgement.best.1.chance());
        let best_since = later_best[seat.index()];
        later_best[seat.index()] = best_since.max(chance);
        // Before it the game was still to play for, or in a drawn one, was there to be won.
        let was_at_stake =
            if result == Status::Drawn { chance >= AHEAD } else { judgement.outlook == Outlook::Open };
        let is_grave = judgement.grade.is_error() && judgement.grade != Grade::Inaccuracy;
        is_grave
            && was_at_stake
            && !result.winners().contains(seat)
            && best_since < chance - judgement.chances_lost() / 2.0
    })
}
