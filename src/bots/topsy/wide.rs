//! The search's walk over a board of any size, on the rules' own position.

use super::windows::{balance, changes};
use crate::bots::search::{Code, End, LARGEST_ESTIMATE, Tactics, Tree, Wanted};
use crate::games::topsy::{Cell, Move, Position, Setup, Side};
use crate::rules::{Game, Ignore};

const DISARRAY: Code = Code(Setup::LONGEST_SIDE);
const OFFSET: Code = Code(Setup::LONGEST_SIDE + 1);
/// On a wider board only this many columns are searched.
const MOST_COLUMNS: usize = 14;
#[derive(Clone)]
struct Node {
    undo: Option<<Position as Game>::Undo>,
    mover: Side,
    /// The worth of Black's open lines less White's.
    balance: i32,
    tactics: std::cell::OnceCell<Tactics>,
}

#[derive(Clone)]
pub(super) struct WideTree {
    position: Position,
    node: Node,
    above: Vec<Node>,
    cost: u64,
}

impl WideTree {
    /// The game must not be over.
    pub(super) fn new(position: &Position) -> Self {
        let cost = 8 + (position.piece_count() as u64 + u64::from(position.setup().width()) / 8) / 2;
        let mover = position.to_move().unwrap_or(Side::Black);
        let node = Node { undo: None, mover, balance: balance(position), tactics: Default::default() };
        Self { position: position.clone(), node, above: Vec::new(), cost }
    }

    /// Where a piece would land, in each column that has room.
    fn landings(&self) -> impl Iterator<Item = Cell> {
        let cells = (0..self.position.setup().width())
            .map(|column| Cell::new(column, self.position.column_height(column)));
        cells.filter(|cell| cell.row() < self.position.setup().height())
    }

    /// Only these can complete a line longer than one.
    fn landings_near_pieces(&self) -> impl Iterator<Item = Cell> {
        let is_used = |column| self.position.column_height(column) > 0;
        self.landings().filter(move |cell| {
            [-1, 0, 1].into_iter().any(|by| is_used(cell.column().wrapping_add_signed(by)))
        })
    }
}

impl Tree for WideTree {
    type Move = Move;

    const SEES_EVERY_WIN: bool = false;
    const QUICK_WIN: i32 = 5;
    const FUTILITY_MARGIN: i32 = 120;

    fn end(&self) -> Option<End> {
        self.position.outcome().map(|outcome| match outcome.winner() {
            Some(winner) if winner == self.node.mover => End::Won,
            Some(_) => End::Lost,
            None => End::Drawn,
        })
    }

    fn tactics(&self) -> Tactics {
        let can_complete =
            |side| self.landings_near_pieces().any(|cell| self.position.would_complete(side, cell));
        *self.node.tactics.get_or_init(|| match self.node.mover {
            mover if can_complete(mover) => Tactics::Winning,
            mover if can_complete(!mover) => Tactics::Threatened,
            _ => Tactics::Quiet,
        })
    }

    fn estimate(&self) -> i32 {
        let sign = if self.node.mover == Side::Black { 1 } else { -1 };
        (sign * self.node.balance).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    fn glance(&self) -> i32 {
        self.estimate()
    }

    fn list(&self, wanted: Wanted, moves: &mut Vec<(Code, i32)>) -> bool {
        let (first, width, mover) = (moves.len(), self.position.setup().width(), self.node.mover);
        let rate = |cell: Cell| {
            let [for_black, for_white] = changes(&self.position, cell);
            let urgency = 2 * i32::from(self.position.would_complete(mover, cell))
                + i32::from(self.position.would_complete(!mover, cell));
            (Code(cell.column()), urgency * 100_000 + (for_black - for_white) * 16)
        };
        let mut is_complete = true;
        match wanted {
            Wanted::All => moves.extend(self.landings().map(|cell| (Code(cell.column()), 0))),
            Wanted::Defences => moves.extend(
                self.landings_near_pieces()
                    .filter(|&cell| self.position.would_complete(!mover, cell))
                    .map(rate),
            ),
            Wanted::Promising if usize::from(width) <= MOST_COLUMNS => {
                moves.extend(self.landings().map(rate))
            }
            Wanted::Promising => {
                moves.extend(self.landings_near_pieces().map(rate));
                if moves.len() == first {
                    moves.extend(
                        self.landings().min_by_key(|cell| cell.column().abs_diff(width / 2)).map(rate),
                    );
                }
                moves[first..].sort_by_key(|&(_, worth)| -worth);
                moves.truncate(first + MOST_COLUMNS);
                is_complete = false;
            }
        }
        let specials = [(DISARRAY, Move::Disarray), (OFFSET, Move::Offset)].into_iter();
        moves.extend(specials.filter(|&(_, mv)| self.position.check(mv).is_ok()).map(|(code, _)| (code, 0)));
        is_complete
    }

    fn play(&mut self, code: Code) {
        let mover = self.node.mover;
        let landing = (code.0 < DISARRAY.0).then(|| Cell::new(code.0, self.position.column_height(code.0)));
        let after_drop = landing.map(|cell| self.node.balance + changes(&self.position, cell)[mover.index()]);
        let undo = self.decode(code).and_then(|mv| self.position.apply(mv, &mut Ignore).ok());
        let balance = after_drop.unwrap_or_else(|| balance(&self.position));
        self.above.push(std::mem::replace(
            &mut self.node,
            Node { undo, mover: !mover, balance, tactics: Default::default() },
        ));
    }

    fn take_back(&mut self) {
        let undo = self.above.pop().and_then(|parent| std::mem::replace(&mut self.node, parent).undo);
        if let Some(undo) = undo {
            self.position.revert(undo);
        }
    }

    fn decode(&self, code: Code) -> Option<Move> {
        Some(match code {
            DISARRAY => Move::Disarray,
            OFFSET => Move::Offset,
            Code(column) => Move::Drop(column),
        })
    }

    fn key(&self) -> u64 {
        // The table is indexed by a key's high bits, and the side to move is in a fingerprint's lowest.
        crate::rules::scramble(self.fingerprint())
    }

    fn fingerprint(&self) -> u64 {
        self.position.fingerprint()
    }

    fn node_cost(&self) -> u64 {
        self.cost
    }
}
