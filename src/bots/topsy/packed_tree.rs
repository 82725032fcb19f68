//! The search's walk over packed positions. A drop's code is the cell it lands on.

use std::num::NonZero;

use super::assessments::{Assessment, Assessments};
use super::network::features::{BoardFeatures, ColumnFeatures, Stack, WALL};
use super::network::survey::Survey;
use super::network::{Network, Rating, rate};
use super::packed::Packed;
use super::shape::{MOST_COLUMNS, Shape};
use super::vectors::{Instructions, Row, Vectors, with_vectors};
use super::views::{Threats, View, Views};
use crate::bots::search::{Code, End, Selectivity, Tactics, Tree, Wanted};
use crate::games::topsy::{Move, Position, Setup};

const DISARRAY: Code = Code(256);
const OFFSET: Code = Code(257);

/// A position, with what is asked of it more than once.
#[derive(Clone, Copy)]
struct Node<const ROWS: usize, const WORDS: usize> {
    views: Views<WORDS>,
    packed: Packed<ROWS, WORDS>,
    /// The drops that may not lose to the very next move.
    defences: [u64; WORDS],
    /// Whether the defences are so few that there is no need to rate them.
    is_forced: bool,
    has_a_draw_in_hand: bool,
    end: Option<End>,
    tactics: Tactics,
}

#[derive(Clone)]
pub(super) struct PackedTree<'a, const ROWS: usize, const WORDS: usize> {
    setup: Setup,
    shape: Shape<ROWS, WORDS>,
    network: &'a Network,
    instructions: Instructions,
    /// From the root down to `depth`. Those past it are spare.
    nodes: Vec<Node<ROWS, WORDS>>,
    depth: usize,
    /// Of the position at `depth`, once it has been asked for.
    assessment: Option<Assessment<WORDS>>,
    earlier: Assessments<WORDS>,
}

impl<const ROWS: usize, const WORDS: usize> Node<ROWS, WORDS> {
    /// Brings all the rest into line with `packed`.
    #[inline(always)]
    fn examine(&mut self, vectors: impl Vectors, setup: &Setup, shape: &Shape<ROWS, WORDS>) {
        self.views = self.packed.views(setup.is_classic());
        let own = Threats::of(vectors, shape, &self.views[0]);
        let other = Threats::of(vectors, shape, &self.views[1]);
        let free = setup.cells() - self.packed.count();
        self.end = match [own.lines.has(View::Now), other.lines.has(View::Now)] {
            [true, true] => Some(End::Drawn),
            [true, false] => Some(End::Won),
            [false, true] => Some(End::Lost),
            [false, false] => (free == 0).then_some(End::Drawn),
        };
        let (mut wins, mut dangers) = (0, 0);
        for word in 0..WORDS {
            self.defences[word] =
                shape.landings(self.packed.pieces[0][word] | self.packed.pieces[1][word], word);
            wins |= self.defences[word] & own.completions[word];
            dangers |= self.defences[word] & other.completions[word];
        }
        // No drop can stop an offset, except by filling the board.
        let fears_offset = other.lines.wins(own.lines, View::Reply) && free > 1;
        self.is_forced = dangers != 0 || fears_offset;
        for word in 0..WORDS {
            self.defences[word] &= match (fears_offset, dangers) {
                (true, _) => 0,
                (false, 0) => u64::MAX,
                (false, _) => other.completions[word],
            };
        }
        // Unless it wins, a special move that makes a line makes one for both sides.
        self.has_a_draw_in_hand = own.lines.has(View::Turned) || own.lines.has(View::Offset);
        let has_a_special_win =
            own.lines.wins(other.lines, View::Turned) || own.lines.wins(other.lines, View::Offset);
        self.tactics = if wins != 0 || has_a_special_win {
            Tactics::Winning
        } else if self.is_forced || other.lines.wins(own.lines, View::Turned) {
            Tactics::Threatened
        } else {
            Tactics::Quiet
        };
    }

    /// Surveys the board, for the features that follow.
    #[inline(always)]
    fn sight(
        &self,
        vectors: impl Vectors,
        setup: &Setup,
        shape: &Shape<ROWS, WORDS>,
    ) -> Sight<'_, ROWS, WORDS> {
        let survey = Survey::of(vectors, shape, &self.views, &self.packed.marks(), setup.is_classic());
        Sight { packed: &self.packed, survey }
    }
}

struct Sight<'a, const ROWS: usize, const WORDS: usize> {
    packed: &'a Packed<ROWS, WORDS>,
    survey: Survey<ROWS, WORDS>,
}

impl<const ROWS: usize, const WORDS: usize> Sight<'_, ROWS, WORDS> {
    #[inline(always)]
    fn board(&self, setup: &Setup) -> BoardFeatures {
        self.survey.summary.features(setup, self.packed.counts())
    }

    #[inline(always)]
    fn column(&self, setup: &Setup, column: usize) -> ColumnFeatures {
        let height_of = |column: usize| {
            if column < setup.width().into() {
                self.packed.heights[column % MOST_COLUMNS].into()
            } else {
                WALL
            }
        };
        let (height, own) = (
            self.packed.heights[column].into(),
            Shape::<ROWS, WORDS>::column(&self.packed.pieces[0], column),
        );
        let stack = Stack {
            column,
            height,
            neighbours: [height_of(column.wrapping_sub(1)), height_of(column + 1)],
            own: (own & 7 | own >> Stack::upper_row(height) << 3) as u8,
        };
        self.survey.column(setup, column, &stack)
    }
}

impl<'a, const ROWS: usize, const WORDS: usize> PackedTree<'a, ROWS, WORDS> {
    /// The board must fit, and the game must not be over.
    pub(super) fn new(position: &Position, network: &'a Network, instructions: Instructions) -> Self {
        let setup = *position.setup();
        let shape = Shape::new(setup.width().into(), setup.height().into(), setup.run().into());
        let mut root = Node {
            views: [[[0; 4]; WORDS]; 2],
            packed: Packed::new(position),
            defences: [0; WORDS],
            is_forced: false,
            has_a_draw_in_hand: false,
            end: None,
            tactics: Tactics::Quiet,
        };
        root.examine(super::vectors::Plain, &setup, &shape);
        let (nodes, earlier) = (vec![root], Assessments::new());
        Self { setup, shape, network, instructions, nodes, depth: 0, assessment: None, earlier }
    }

    /// All that the network would be told.
    #[cfg(any(test, feature = "internals"))]
    pub(super) fn features(&self) -> (BoardFeatures, Vec<ColumnFeatures>) {
        let sight =
            with_vectors!(self.instructions, vectors => self.node().sight(vectors, &self.setup, &self.shape));
        (
            sight.board(&self.setup),
            (0..self.shape.width).map(|column| sight.column(&self.setup, column)).collect(),
        )
    }

    #[inline(always)]
    fn node(&self) -> &Node<ROWS, WORDS> {
        &self.nodes[self.depth]
    }

    #[inline]
    fn assessment(&mut self) -> &Assessment<WORDS> {
        let assessment = self.assessment.unwrap_or_else(|| {
            let key = NonZero::new(self.key()).unwrap_or(NonZero::<u64>::MAX);
            self.earlier.get(key).copied().unwrap_or_else(|| {
                let assessment = with_vectors!(self.instructions, vectors => self.assess(vectors, key));
                self.earlier.add(assessment);
                assessment
            })
        });
        self.assessment.insert(assessment)
    }

    #[inline(always)]
    fn assess(&self, vectors: impl Vectors, key: NonZero<u64>) -> Assessment<WORDS> {
        let (sight, setup, network) =
            (self.node().sight(vectors, &self.setup, &self.shape), self.setup, self.network);
        let (board, width) = (sight.board(&setup), self.shape.width.min(64 * WORDS / ROWS));
        let (context, mut columns) = (network.context(vectors, &board), [[Row::default(); 8]; WORDS]);
        let columns = &mut columns.as_flattened_mut()[..width];
        for (column, units) in columns.iter_mut().enumerate() {
            *units = network.column(vectors, context, sight.column(&setup, column));
        }
        let (opinion, weights) = network.judge(vectors, &board, columns);
        let mut drops = [[Default::default(); 8]; WORDS];
        for (column, units) in columns.iter().enumerate() {
            drops.as_flattened_mut()[column] = rate(vectors, units, weights);
        }
        Assessment { key, opinion, drops }
    }

    /// Without an assessment, drops go before the special moves.
    #[inline]
    fn list_rated(
        &self,
        wanted: Wanted,
        assessment: Option<&Assessment<WORDS>>,
        moves: &mut Vec<(Code, i32)>,
    ) {
        let Node { packed, defences, .. } = self.node();
        for (word, &defences) in defences.iter().enumerate() {
            let mut drops = match wanted {
                Wanted::Defences => defences,
                _ => self.shape.landings(packed.pieces[0][word] | packed.pieces[1][word], word),
            };
            while drops != 0 {
                let cell = 64 * word + drops.trailing_zeros() as usize;
                let worth =
                    assessment.map_or(super::URGENT, |rated| rated.drops.as_flattened()[cell / ROWS].worth());
                moves.push((Code(cell as u16), worth));
                drops &= drops - 1;
            }
        }
        if !self.setup.is_classic() {
            let [disarray, offset] =
                assessment.map_or([0; 2], |rated| rated.opinion.specials.map(Rating::worth));
            moves.push((DISARRAY, disarray));
            if packed.can_offset() {
                moves.push((OFFSET, offset));
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, vectors: impl Vectors, code: Code) {
        let [parent, node] = &mut self.nodes[self.depth - 1..=self.depth] else { return };
        node.packed = parent.packed;
        match code {
            DISARRAY => node.packed.disarray(),
            OFFSET => node.packed.offset(),
            Code(cell) => node.packed.drop(cell as u8),
        }
        node.examine(vectors, &self.setup, &self.shape);
        node.has_a_draw_in_hand |= code == DISARRAY;
    }
}

impl<const ROWS: usize, const WORDS: usize> Tree for PackedTree<'_, ROWS, WORDS> {
    type Move = Move;

    const SEES_EVERY_WIN: bool = true;
    const QUICK_WIN: i32 = if WORDS == 1 { 9 } else { 7 };
    const SELECTIVITY: Selectivity = super::SELECTIVITY;

    #[inline]
    fn end(&self) -> Option<End> {
        self.node().end
    }

    #[inline]
    fn tactics(&self) -> Tactics {
        self.node().tactics
    }

    #[inline]
    fn estimate(&mut self) -> i32 {
        self.assessment().opinion.value.into()
    }

    #[inline]
    fn has_a_draw_in_hand(&self) -> bool {
        self.node().has_a_draw_in_hand
    }

    fn list(&mut self, wanted: Wanted, moves: &mut Vec<(Code, i32)>) -> bool {
        let is_rated = wanted == Wanted::Promising || wanted == Wanted::Defences && !self.node().is_forced;
        let assessment = is_rated.then(|| *self.assessment());
        self.list_rated(wanted, assessment.as_ref(), moves);
        true
    }

    fn play(&mut self, code: Code) {
        if self.depth + 1 == self.nodes.len() {
            self.nodes.push(*self.node());
        }
        (self.depth, self.assessment) = (self.depth + 1, None);
        with_vectors!(self.instructions, vectors => self.step(vectors, code));
    }

    #[inline]
    fn take_back(&mut self) {
        (self.depth, self.assessment) = (self.depth - 1, None);
    }

    fn decode(&self, code: Code) -> Option<Move> {
        Some(match code {
            DISARRAY => Move::Disarray,
            OFFSET => Move::Offset,
            Code(cell) => Move::Drop(cell / ROWS as u16),
        })
    }

    #[inline]
    fn key(&self) -> u64 {
        self.node().packed.key()
    }

    #[inline]
    fn is_among(&self, fingerprints: &[u64]) -> bool {
        self.node().packed.is_among(fingerprints)
    }

    fn node_cost(&self) -> u64 {
        WORDS.div_ceil(2) as u64
    }
}
