//! Alpha-beta search for any game in which two sides take turns.
//!
//! A score near [`WIN`] is a proof. Moves are pruned only once one has been found that does not lose, and a
//! node that was given only some of its moves never reports a loss.

mod driver;
mod node;
mod proof;
mod root;
mod selectivity;
mod table;

pub(super) use driver::analyse;
pub(super) use selectivity::{ONE_NAT, Selectivity};
pub(super) use table::TranspositionTable;

/// The score of having just won at the root. Each move of delay costs 1.
const WIN: i32 = 30_000;
const DEEPEST: usize = 120;
/// No estimate is larger.
pub(super) const LARGEST_ESTIMATE: i32 = 20_000;
/// Scores beyond this, either way, are proofs.
const PROVEN: i32 = WIN - 1000;

const fn is_proven(score: i32) -> bool {
    score.abs() > PROVEN
}

/// A move as its tree numbers it, below [`Code::COUNT`]. Moves that tend to be good together should
/// share a code from one position to the next.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Code(pub(super) u16);

impl Code {
    const COUNT: usize = 1 << 13;
}

/// How a finished game went for the side that would be next to move.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum End {
    Won,
    Drawn,
    Lost,
}

/// What can be seen of the next move or two without playing them.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Tactics {
    Quiet,
    /// The mover has a move that wins.
    Winning,
    /// The opponent will win next unless this move prevents it.
    Threatened,
}

/// Which moves a tree is asked for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Wanted {
    All,
    /// It may leave out unpromising ones, if it says so.
    Promising,
    /// Under threat: it may leave out those that certainly lose to the next move.
    Defences,
}

/// The search's own position, which it walks by playing moves and taking them back.
pub(super) trait Tree: Clone + Send {
    type Move: Copy + Eq;

    /// Whether [`Tactics::Winning`] is reported whenever it holds.
    const SEES_EVERY_WIN: bool;
    /// An analysis starts by settling every win up to this long, if a share of its budget allows.
    const QUICK_WIN: i32;
    const SELECTIVITY: Selectivity;

    fn end(&self) -> Option<End>;

    fn tactics(&self) -> Tactics;

    /// Whether the mover can be seen to have a draw: by ending the game so, or by undoing the move just played.
    fn has_a_draw_in_hand(&self) -> bool {
        false
    }

    /// For the side to move, within [`LARGEST_ESTIMATE`].
    fn estimate(&mut self) -> i32;

    /// The estimate of a player who looks no further than the board.
    fn glance(&mut self) -> i32 {
        self.estimate()
    }

    /// Appends moves, each with a first idea of its worth, and says whether none that matters is missing.
    fn list(&mut self, wanted: Wanted, moves: &mut Vec<(Code, i32)>) -> bool;

    fn play(&mut self, code: Code);

    fn take_back(&mut self);

    /// The game's own move for a code of this position, unless it is only the search's fiction.
    fn decode(&self, code: Code) -> Option<Self::Move>;

    fn key(&self) -> u64;

    /// Whether the rules' fingerprint of this position is one of these sorted ones.
    fn is_among(&self, fingerprints: &[u64]) -> bool;

    /// Whether a win in this tree is a win in the game.
    fn is_faithful(&self) -> bool {
        true
    }

    /// Roughly how many times slower than the game's usual node one of these is.
    fn node_cost(&self) -> u64 {
        1
    }
}

/// The number of move sequences of length `depth`, by which a tree is held to the rules.
#[cfg(any(test, feature = "internals"))]
pub(super) fn perft(tree: &mut impl Tree, depth: u32, moves: &mut Vec<(Code, i32)>) -> u64 {
    let first = moves.len();
    if tree.end().is_none() && depth > 0 {
        tree.list(Wanted::All, moves);
    }
    let listed = first..moves.len();
    let total = match depth {
        0 => 1,
        1 => listed.len() as u64,
        _ => listed.fold(0, |total, index| {
            tree.play(moves[index].0);
            let below = perft(tree, depth - 1, moves);
            tree.take_back();
            total + below
        }),
    };
    moves.truncate(first);
    total
}
