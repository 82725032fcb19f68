//! The search's walk over a board of any size, on the rules' own position.

use super::network::features::ColumnFeatures;
use super::network::{Network, Opinion, Rating, rate};
use super::shape::MOST_COLUMNS;
use super::vectors::{Instructions, Row, Units, Vectors, with_vectors};
use super::{URGENT, open_lines, tiles};
use crate::bots::search::{Code, End, LARGEST_ESTIMATE, Selectivity, Tactics, Tree, Wanted};
use crate::games::topsy::{Cell, Move, Outcome, Position, Setup, Side};
use crate::rules::{Game, Ignore, scramble};

const DISARRAY: Code = Code(Setup::LONGEST_SIDE);
const OFFSET: Code = Code(Setup::LONGEST_SIDE + 1);

#[derive(Clone)]
struct Node {
    undo: Option<<Position as Game>::Undo>,
    mover: Side,
    tactics: Tactics,
    /// The columns that win or, under threat, that block it or cut across the line that a disarray would make.
    urgent: Vec<u16>,
    /// Whether every other drop loses at once.
    is_forced: bool,
    has_a_draw_in_hand: bool,
}

/// What the network made of a position. Only the most promising columns count towards its value.
#[derive(Clone, Default)]
struct Assessment {
    features: Vec<(u16, ColumnFeatures)>,
    /// Those columns, each with its worth and its place among the features.
    drops: Vec<(i32, usize)>,
    units: Vec<Row>,
    /// `None` once the tree has moved on.
    opinion: Option<Opinion>,
}

#[derive(Clone)]
pub(super) struct WideTree<'a> {
    position: Position,
    network: &'a Network,
    instructions: Instructions,
    node: Node,
    above: Vec<Node>,
    assessment: Assessment,
    cost: u64,
}

impl Node {
    fn of(position: &mut Position, mover: Side, undo: Option<<Position as Game>::Undo>) -> Self {
        let mut node = Self {
            undo,
            mover,
            tactics: Tactics::Quiet,
            urgent: Vec::new(),
            is_forced: false,
            has_a_draw_in_hand: false,
        };
        if position.outcome().is_some() {
            return node;
        }
        let completions = |position: &Position, side| {
            let wins = landings(position)
                .filter(|&cell| is_near_a_piece(position, cell) && position.would_complete(side, cell));
            wins.map(Cell::column).collect::<Vec<u16>>()
        };
        node.urgent = completions(position, mover);
        let turned = after(position, &[Move::Disarray], |turned| {
            let columns = turned.lines().iter().flat_map(|line| line.cells()).map(Cell::column);
            (turned.outcome(), columns.collect::<Vec<u16>>())
        });
        let (when_turned, crossed) = turned.unwrap_or_default();
        let outcome = |position: &mut Position, moves: &[Move]| after(position, moves, Position::outcome)?;
        let specials = [when_turned, outcome(position, &[Move::Offset])];
        let winners = specials.into_iter().flatten().map(Outcome::winner);
        if !node.urgent.is_empty() || winners.clone().any(|winner| winner == Some(mover)) {
            return Self { tactics: Tactics::Winning, ..node };
        }
        node.has_a_draw_in_hand = winners.clone().any(|winner| winner.is_none());
        // An offset takes back whichever drop is made, so one stands for all.
        let any_drop = landings(position).next().map(|cell| Move::Drop(cell.column()));
        let when_taken_back = any_drop.and_then(|drop| outcome(position, &[drop, Move::Offset]));
        let fears_offset = when_taken_back.and_then(Outcome::winner) == Some(!mover);
        let fears_turning = when_turned.and_then(Outcome::winner).is_some();
        if !fears_offset {
            node.urgent = completions(position, !mover);
        }
        node.is_forced = fears_offset || !node.urgent.is_empty();
        if !node.is_forced && fears_turning {
            node.urgent = crossed;
            node.urgent.sort_unstable();
        }
        if node.is_forced || fears_turning {
            node.tactics = Tactics::Threatened;
        }
        node
    }
}

/// Looks at the position after some moves, if they are legal, and takes them back.
fn after<T>(position: &mut Position, moves: &[Move], look: impl FnOnce(&Position) -> T) -> Option<T> {
    let Some((&first, rest)) = moves.split_first() else { return Some(look(position)) };
    let undo = position.apply(first, &mut Ignore).ok()?;
    let seen = after(position, rest, look);
    position.revert(undo);
    seen
}

/// Where a piece would land, in each column that has room.
fn landings(position: &Position) -> impl Iterator<Item = Cell> {
    let cells = (0..position.setup().width()).map(|column| Cell::new(column, position.column_height(column)));
    cells.filter(|cell| cell.row() < position.setup().height())
}

/// Only then can a cell complete a line longer than one.
fn is_near_a_piece(position: &Position, cell: Cell) -> bool {
    let is_used = |by| position.column_height(cell.column().wrapping_add_signed(by)) > 0;
    position.setup().run() == 1 || [-1, 0, 1].into_iter().any(is_used)
}

#[inline(always)]
fn rate_drops<V: Vectors>(
    vectors: V,
    drops: &mut [(i32, usize)],
    units: &[Row],
    weights: V::Units,
    is_full: impl Fn(usize) -> bool,
) {
    for (worth, place) in drops {
        *worth = if is_full(*place) { i32::MIN } else { rate(vectors, &units[*place], weights).worth() };
    }
}

impl<'a> WideTree<'a> {
    /// The game must not be over.
    pub(super) fn new(position: &Position, network: &'a Network, instructions: Instructions) -> Self {
        let (mut position, mover) = (position.clone(), position.to_move().unwrap_or(Side::Black));
        let (pieces, width) = (position.piece_count() as u64, u64::from(position.setup().width()));
        Self {
            node: Node::of(&mut position, mover, None),
            cost: 6 + width / 16 + width.min(4 * pieces) / 3 + pieces / 256,
            above: Vec::new(),
            assessment: Assessment::default(),
            position,
            network,
            instructions,
        }
    }

    #[inline(always)]
    fn assess(&mut self, vectors: impl Vectors) -> Opinion {
        let (Assessment { features, drops, units, .. }, network) = (&mut self.assessment, self.network);
        let board = tiles::read(vectors, &self.position, self.node.mover, features);
        let context = network.context(vectors, &board);
        units.clear();
        let mut largest = vectors.units(&Row::default());
        for &(_, features) in &*features {
            let row = network.column(vectors, context, features);
            largest = largest.max(vectors.units(&row));
            units.push(row);
        }
        drops.clear();
        drops.extend((0..units.len()).map(|place| (0, place)));
        let is_full =
            |place: usize| self.position.column_height(features[place].0) == self.position.setup().height();
        if drops.len() > MOST_COLUMNS {
            // A first look, at all the columns as if they were one, says what to choose among them by.
            let (_, weights) = network.judge(vectors, &board, &[largest.row()]);
            rate_drops(vectors, drops, units, weights, is_full);
            drops.select_nth_unstable_by(MOST_COLUMNS, |one, other| other.cmp(one));
            drops.truncate(MOST_COLUMNS);
        }
        let mut kept = [Row::default(); MOST_COLUMNS];
        for (row, &(_, place)) in kept.iter_mut().zip(&*drops) {
            *row = units[place];
        }
        let (opinion, weights) = network.judge(vectors, &board, &kept[..drops.len()]);
        rate_drops(vectors, drops, units, weights, is_full);
        opinion
    }

    fn opinion(&mut self) -> Opinion {
        let known = self.assessment.opinion;
        let opinion =
            known.unwrap_or_else(|| with_vectors!(self.instructions, vectors => self.assess(vectors)));
        *self.assessment.opinion.insert(opinion)
    }
}

impl Tree for WideTree<'_> {
    type Move = Move;

    const SEES_EVERY_WIN: bool = true;
    const QUICK_WIN: i32 = 5;
    const SELECTIVITY: Selectivity = super::SELECTIVITY;

    fn end(&self) -> Option<End> {
        self.position.outcome().map(|outcome| match outcome.winner() {
            Some(winner) if winner == self.node.mover => End::Won,
            Some(_) => End::Lost,
            None => End::Drawn,
        })
    }

    fn tactics(&self) -> Tactics {
        self.node.tactics
    }

    fn estimate(&mut self) -> i32 {
        self.opinion().value.into()
    }

    fn has_a_draw_in_hand(&self) -> bool {
        self.node.has_a_draw_in_hand
    }

    fn glance(&mut self) -> i32 {
        let sign = if self.node.mover == Side::Black { 1 } else { -1 };
        (sign * open_lines::balance(&self.position)).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    fn list(&mut self, wanted: Wanted, moves: &mut Vec<(Code, i32)>) -> bool {
        let (first, is_forced) = (moves.len(), wanted == Wanted::Defences && self.node.is_forced);
        let mut specials = [0; 2];
        if wanted != Wanted::All && !is_forced {
            specials = self.opinion().specials.map(Rating::worth);
            let Assessment { features, drops, .. } = &self.assessment;
            let rated = drops.iter().filter(|&&(worth, _)| worth > i32::MIN);
            moves.extend(rated.map(|&(worth, place)| (Code(features[place].0), worth)));
        }
        let top = moves[first..].iter().map(|&(_, worth)| worth).chain(specials).max().unwrap_or(0);
        let mut is_complete = true;
        for column in landings(&self.position).map(Cell::column) {
            let is_urgent = self.node.urgent.binary_search(&column).is_ok();
            match wanted {
                Wanted::All => moves.push((Code(column), if is_urgent { URGENT } else { 0 })),
                _ if moves[first..].iter().any(|&(code, _)| code == Code(column)) => {}
                _ if is_urgent || moves.len() == first && !is_forced => {
                    moves.push((Code(column), top + URGENT))
                }
                _ => is_complete &= is_forced,
            }
        }
        let specials = [(DISARRAY, Move::Disarray), (OFFSET, Move::Offset)].into_iter().zip(specials);
        moves.extend(
            specials
                .filter(|&((_, mv), _)| self.position.check(mv).is_ok())
                .map(|((code, _), worth)| (code, worth)),
        );
        is_complete
    }

    fn play(&mut self, code: Code) {
        let undo = self.decode(code).and_then(|mv| self.position.apply(mv, &mut Ignore).ok());
        let mut node = Node::of(&mut self.position, !self.node.mover, undo);
        node.has_a_draw_in_hand |= code == DISARRAY;
        self.above.push(std::mem::replace(&mut self.node, node));
        self.assessment.opinion = None;
    }

    fn take_back(&mut self) {
        let undo = self.above.pop().and_then(|parent| std::mem::replace(&mut self.node, parent).undo);
        if let Some(undo) = undo {
            self.position.revert(undo);
        }
        self.assessment.opinion = None;
    }

    fn decode(&self, code: Code) -> Option<Move> {
        Some(match code {
            DISARRAY => Move::Disarray,
            OFFSET => Move::Offset,
            Code(column) => Move::Drop(column),
        })
    }

    fn key(&self) -> u64 {
        // The table is indexed by a key's high bits, and a fingerprint's are a count.
        scramble(self.position.fingerprint())
    }

    fn is_among(&self, fingerprints: &[u64]) -> bool {
        fingerprints.binary_search(&self.position.fingerprint()).is_ok()
    }

    fn node_cost(&self) -> u64 {
        self.cost
    }
}
