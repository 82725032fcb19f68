//! The search's walk over packed positions. A drop's code is the cell it lands on.

use super::network::Network;
use super::packed::{Packed, Sides};
use super::shape::{Shape, cells};
use crate::bots::search::{Code, End, LARGEST_ESTIMATE, Tactics, Tree, Wanted};
use crate::games::topsy::{Move, Position};

const DISARRAY: Code = Code(64);
const OFFSET: Code = Code(65);

/// A position, with what is asked of it more than once.
#[derive(Clone, Copy)]
struct Node {
    packed: Packed,
    /// The cells that would complete a line for the mover, and for the other side.
    completions: Sides,
    end: Option<End>,
    tactics: Tactics,
}

#[derive(Clone)]
pub(super) struct PackedTree<'a> {
    shape: Shape,
    network: Option<&'a Network>,
    /// From the root down to `depth`. Those past it are spare.
    nodes: Vec<Node>,
    depth: usize,
}

impl<'a> PackedTree<'a> {
    /// The game must not be over.
    pub(super) fn new(position: &Position, shape: Shape, network: Option<&'a Network>) -> Self {
        let packed = Packed::new(position);
        let completions = packed.pieces.map(|pieces| shape.completions(pieces));
        let tactics = tactics(&shape, &packed, completions);
        Self { shape, network, nodes: vec![Node { packed, completions, end: None, tactics }], depth: 0 }
    }

    #[cfg(feature = "internals")]
    pub(super) fn packed(&self) -> &Packed {
        &self.node().packed
    }

    #[inline]
    fn node(&self) -> &Node {
        &self.nodes[self.depth]
    }

    fn balance(&self, [own, other]: Sides) -> i32 {
        self.shape.open_lines(own, other) - self.shape.open_lines(other, own)
    }
}

#[inline]
fn tactics(shape: &Shape, packed: &Packed, [own, other]: Sides) -> Tactics {
    let landings = shape.landings(packed.occupied());
    let wins = |[own, other]: Sides| shape.has_line(own) && !shape.has_line(other);
    if own & landings != 0
        || !shape.is_classic && (wins(packed.turned) || packed.after_offset(0).is_some_and(wins))
    {
        Tactics::Winning
    } else if other & landings != 0 {
        Tactics::Threatened
    } else {
        Tactics::Quiet
    }
}

impl Tree for PackedTree<'_> {
    type Move = Move;

    const SEES_EVERY_WIN: bool = true;
    const QUICK_WIN: i32 = 9;
    const FUTILITY_MARGIN: i32 = 90;

    #[inline]
    fn end(&self) -> Option<End> {
        self.node().end
    }

    #[inline]
    fn tactics(&self) -> Tactics {
        self.node().tactics
    }

    fn estimate(&self) -> i32 {
        let Node { packed, completions, .. } = self.node();
        match self.network {
            Some(network) => {
                network.estimate(&self.shape, packed, *completions).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
            }
            None if self.shape.is_classic => self.glance(),
            None => (2 * self.glance() + self.balance(packed.turned)) / 3,
        }
    }

    fn glance(&self) -> i32 {
        self.balance(self.node().packed.pieces)
    }

    #[inline]
    fn list(&self, wanted: Wanted, moves: &mut Vec<(Code, i32)>) -> bool {
        let Node { packed, completions: [_, threats], .. } = self.node();
        let mut landings = self.shape.landings(packed.occupied());
        if wanted == Wanted::Defences {
            landings &= threats;
        }
        let openings = if wanted == Wanted::Promising {
            self.shape.openings(packed.pieces[0], packed.pieces[1])
        } else {
            0
        };
        moves.extend(cells(landings).map(|cell| {
            let has = |mask: u64| (mask >> cell & 1) as i32;
            let off_centre = (cell / 8 * 2 + 1).abs_diff(self.shape.width) as i32;
            // Stopping a line comes first, and giving the opponent a step up to one comes last.
            (
                Code(cell as u16),
                has(*threats) * 4000 + has(openings) * 1500 - has(threats >> 1) * 20_000 - off_centre * 60,
            )
        }));
        if !self.shape.is_classic {
            moves.push((DISARRAY, -200));
            moves.extend(packed.can_offset().then_some((OFFSET, -200)));
        }
        true
    }

    #[inline]
    fn play(&mut self, code: Code) {
        if self.depth + 1 == self.nodes.len() {
            self.nodes.push(*self.node());
        }
        let (shape, [parent, node]) = (&self.shape, &mut self.nodes[self.depth..self.depth + 2]) else {
            return;
        };
        self.depth += 1;
        node.packed = parent.packed;
        let packed = &mut node.packed;
        let lines = if let Code(cell @ ..64) = code {
            packed.drop(cell as u8);
            node.completions = [parent.completions[1], shape.completions(packed.pieces[1])];
            [false, parent.completions[0] >> cell & 1 == 1]
        } else {
            if code == DISARRAY {
                packed.disarray()
            } else {
                packed.offset()
            }
            node.completions = packed.pieces.map(|pieces| shape.completions(pieces));
            // A piece on a cell that completes a line is part of one.
            [0, 1].map(|who| node.completions[who] & packed.pieces[who] != 0)
        };
        node.end = match lines {
            [true, true] => Some(End::Drawn),
            [true, false] => Some(End::Won),
            [false, true] => Some(End::Lost),
            [false, false] => (packed.occupied() == shape.board).then_some(End::Drawn),
        };
        node.tactics = tactics(shape, packed, node.completions);
    }

    #[inline]
    fn take_back(&mut self) {
        self.depth -= 1;
    }

    fn decode(&self, code: Code) -> Option<Move> {
        Some(match code {
            DISARRAY => Move::Disarray,
            OFFSET => Move::Offset,
            Code(cell) => Move::Drop(cell / 8),
        })
    }

    #[inline]
    fn key(&self) -> u64 {
        self.node().packed.key()
    }

    fn fingerprint(&self) -> u64 {
        self.node().packed.fingerprint()
    }
}
