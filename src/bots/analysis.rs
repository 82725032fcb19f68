//! What a search found.

use std::fmt;

use crate::games::AnyMove;
use crate::rules::{Message, by_medium};
use crate::text::count;

/// A score of this much means odds of e to 1.
pub(super) const SCORE_SCALE: f32 = 200.0;

/// How a move stands for whoever plays it. Distances count both sides' moves, this one included.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Verdict {
    /// An estimate, with 0 for even.
    Score(i32),
    /// Proven, against any defence.
    WinIn(u32),
    /// Proven, against the best play.
    LossIn(u32),
    /// Proven, with best play on both sides.
    Drawn,
}

impl Verdict {
    /// The points to expect, from 0 for a loss to 1 for a win.
    pub(crate) fn chance(self) -> f32 {
        match self {
            Self::Score(score) => 1.0 / (1.0 + (-score as f32 / SCORE_SCALE).exp()),
            Self::WinIn(_) => 1.0,
            Self::LossIn(_) => 0.0,
            Self::Drawn => 0.5,
        }
    }

    /// Larger for a better verdict.
    pub(super) fn rank(self) -> i64 {
        match self {
            Self::Score(score) => score.into(),
            Self::Drawn => 0,
            Self::WinIn(moves) => i64::MAX - i64::from(moves),
            Self::LossIn(moves) => i64::MIN + i64::from(moves),
        }
    }

    /// What follows a move's name on screen. A proof counts the winner's own moves, as the puzzles do.
    pub(crate) fn in_words(self) -> String {
        match self {
            Self::WinIn(moves) => format!("wins in {}", winners_moves(moves)),
            Self::LossIn(..=1) => "loses at once".into(),
            Self::LossIn(moves) => format!("loses in {}", winners_moves(moves - 1)),
            Self::Score(_) | Self::Drawn => self.to_string(),
        }
    }

    /// At most three or four characters. Only a proof may read as certain.
    pub(crate) fn short(self) -> String {
        match self {
            Self::Score(_) => format!("{:.0}%", (self.chance() * 100.0).clamp(1.0, 99.0)),
            Self::WinIn(moves) => format!("W{moves}"),
            Self::LossIn(moves) => format!("L{moves}"),
            Self::Drawn => "=".into(),
        }
    }
}

/// The end of "wins in 3 moves", for a win that takes so many moves of both sides. Reports count them all.
pub(super) fn distance(moves: u32) -> Message {
    by_medium(count(winners_moves(moves) as usize, "move"), moves.to_string())
}

/// How many of both sides' moves are the winner's, who makes the first.
const fn winners_moves(moves: u32) -> u32 {
    moves.div_ceil(2)
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Score(_) => self.short(),
            Self::WinIn(moves) => format!("wins in {moves}"),
            Self::LossIn(moves) => format!("loses in {moves}"),
            Self::Drawn => "draws".into(),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis<Move = AnyMove> {
    /// Best first, and never empty.
    pub(crate) moves: Vec<(Move, Verdict)>,
    /// The play expected, from the best move on.
    pub(crate) line: Vec<Move>,
    /// By seat and adding up to 1, where the search weighs every seat. Otherwise it is empty.
    pub(crate) chances: Vec<f32>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

impl<Move: Copy + Eq> Analysis<Move> {
    pub(crate) fn best(&self) -> (Move, Verdict) {
        self.moves[0]
    }

    /// Each seat's chances in whole percents that add up to 100, by the largest remainders.
    pub(crate) fn percentages(&self) -> Vec<u32> {
        let mut whole: Vec<u32> = self.chances.iter().map(|chance| (chance * 100.0) as u32).collect();
        let mut seats = Vec::from_iter(0..whole.len());
        seats.sort_by(|&one, &other| {
            (self.chances[other] * 100.0).fract().total_cmp(&(self.chances[one] * 100.0).fract())
        });
        seats.truncate(100_u32.saturating_sub(whole.iter().sum()) as usize);
        seats.into_iter().for_each(|seat| whole[seat] += 1);
        whole
    }

    /// Turns scores against a single rival into scores against this many.
    pub(super) fn against(mut self, rivals: usize) -> Self {
        for (_, verdict) in &mut self.moves {
            if let Verdict::Score(score) = verdict {
                *score -= ((rivals as f32).ln() * SCORE_SCALE) as i32;
            }
        }
        self
    }

    /// The verdict on the move that led here, in a game for two.
    pub(super) fn for_the_last_mover(&self) -> Verdict {
        match self.best().1 {
            Verdict::Score(score) => Verdict::Score(-score),
            Verdict::WinIn(moves) => Verdict::LossIn(moves + 1),
            Verdict::LossIn(moves) => Verdict::WinIn(moves + 1),
            // A move that has only an estimate might yet win.
            Verdict::Drawn if self.moves.iter().any(|(_, verdict)| matches!(verdict, Verdict::Score(_))) => {
                Verdict::Score(0)
            }
            Verdict::Drawn => Verdict::Drawn,
        }
    }

    /// Gives a listed move another verdict, with the line that follows it.
    pub(super) fn revise(&mut self, mv: Move, verdict: Verdict, reply: &[Move]) {
        let Some(index) = self.moves.iter().position(|&(listed, _)| listed == mv) else { return };
        self.moves.remove(index);
        self.moves
            .insert(self.moves.partition_point(|(_, other)| other.rank() > verdict.rank()), (mv, verdict));
        match self.best().0 {
            best if best == mv => self.line = [&[mv], reply].concat(),
            best if self.line.first() != Some(&best) => self.line = vec![best],
            _ => {}
        }
    }

    pub(crate) fn verdict_on(&self, mv: Move) -> Option<Verdict> {
        self.moves.iter().find(|(listed, _)| *listed == mv).map(|&(_, verdict)| verdict)
    }
}
