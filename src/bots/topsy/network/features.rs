//! What the network is told, always from the mover's side, and with nothing that grows with the board.
//!
//! A feature is one byte of a family. Most describe the free cells of a column, counted up from where the next
//! piece would land, by the open lines that pass through them. A byte's low half is usually the mover's.

use crate::games::topsy::Setup;

/// An index into the network's rows.
pub(in super::super) type Feature = u16;
pub(in super::super) type ColumnFeatures = [Feature; 34];
pub(in super::super) type BoardFeatures = [Feature; 3 + SUMMARY_BYTES];

/// The bytes that a survey gives of the whole board, from [`Family::Lines`] and then from [`Family::Summary`] on.
pub(super) const SUMMARY_BYTES: usize = 25;
/// A family's features come in blocks, with one for each value of a byte. Three are spare, or else the commonest of
/// every block would compete for one set of the processor's cache.
pub(in super::super) const BLOCK: usize = 259;

/// Each is numbered by its first block. It has one for each view that it is read in, unless it says more.
#[derive(Clone, Copy)]
pub(super) enum Family {
    /// Cells that would complete a line.
    Threats = 0,
    /// Cells where a piece would make a threat. The first two views have a block for each of four heights.
    Openings = 4,
    /// Cells where it would make two.
    Forks = 14,
    /// Cells where a piece would make an opening. With a short run that takes little, so only crossings count.
    Crossings = 18,
    Prospects = 22,
    /// Lines that the column would complete by rising or falling, and the rows of its threats.
    Shifts = 26,
    /// The same for lines that lack two pieces.
    Nudges = 28,
    /// The other side's pieces that alone stand in a line's way.
    Defenders = 30,
    /// The column's own pieces, in a block for each of four distances from the edge.
    Stack = 32,
    /// Which of each side's oldest and newest pieces it holds, in a block for each of eight heights.
    Ages = 36,
    Surroundings = 44,
    /// Openings whose threat could be carried out at once, or nearly.
    Forcing = 45,
    /// Prospects whose free cells are all low enough to be played soon.
    NearProspects = 49,
    /// Pieces that a threat or an opening of their own side rests on.
    Supports = 51,
    /// How high each side's oldest piece is, and whether it holds their newest but one.
    Depths = 53,
    Rules,
    /// The views in which each side has a line.
    Lines,
    Material,
    Room,
    /// What any column has, and the outlook, in a block for each byte.
    Summary,
}

pub(in super::super) const COUNT: usize = Family::Summary.first() + (SUMMARY_BYTES - 1) * BLOCK;
/// The features from here on describe the whole board.
pub(in super::super) const FIRST_OF_THE_BOARD: usize = Family::Rules.first();

impl Family {
    pub(super) const fn first(self) -> usize {
        self as usize * BLOCK
    }

    #[inline(always)]
    pub(super) const fn feature(self, block: usize, byte: u8) -> Feature {
        (self.first() + block * BLOCK + byte as usize) as Feature
    }
}

/// What a survey says of the whole board. Those of a board's parts add up to the board's.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Summary(pub(super) [u8; SUMMARY_BYTES]);

impl Summary {
    #[inline(always)]
    pub(in super::super) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(byte, other)| *byte |= other);
    }

    /// `pieces` counts the mover's and the other side's.
    #[inline(always)]
    pub(in super::super) fn features(&self, setup: &Setup, pieces: [usize; 2]) -> BoardFeatures {
        const WIDTH_CLASSES: [u8; 14] = [0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 4, 5, 5, 6];
        let (run, classic) = (setup.run().clamp(3, 6) as u8 - 3, u8::from(setup.is_classic()));
        let rules = (WIDTH_CLASSES[usize::from(setup.width().min(13))] * 4 + run) * 2 + classic;
        let (total, lead) = (pieces[0] + pieces[1], (pieces[0] + 5).saturating_sub(pieces[1]).min(10));
        let free = setup.cells() - total;
        let mut features = BoardFeatures::default();
        features[0] = Family::Rules.feature(0, rules);
        features[1] = Family::Lines.feature(0, self.0[0]);
        features[2] = Family::Material.feature(0, (lead * 16 + (total / 3).min(15)) as u8);
        features[3] = Family::Room.feature(0, (free.min(30 + free % 2) * 2) as u8 + classic);
        for (block, &byte) in self.0[1..].iter().enumerate() {
            features[4 + block] = Family::Summary.feature(block, byte);
        }
        features
    }
}

/// What is known of a column without looking for lines.
#[derive(Clone, Copy)]
pub(in super::super) struct Stack {
    pub(in super::super) column: usize,
    pub(in super::super) height: usize,
    /// How high those to its left and right are. A wall counts as very high.
    pub(in super::super) neighbours: [usize; 2],
    /// Which of its lowest three pieces and, above those, its top four are the mover's.
    pub(in super::super) own: u8,
}

pub(in super::super) const WALL: usize = usize::MAX / 2;

impl Stack {
    /// The row of the first piece after the lowest three that [`Self::own`] describes.
    #[inline(always)]
    pub(in super::super) fn upper_row(height: usize) -> usize {
        height.max(7) - 4
    }

    #[inline(always)]
    pub(super) fn steps_from_the_edge(&self, setup: &Setup) -> usize {
        self.column.min(usize::from(setup.width()) - 1 - self.column).min(3)
    }

    #[inline(always)]
    pub(super) fn surroundings(&self, setup: &Setup) -> u8 {
        let left = (self.neighbours[0] + 2).saturating_sub(self.height).min(4);
        let right = (self.neighbours[1] + 2).saturating_sub(self.height).min(4);
        // Sorted, so that a mirror image is told the same.
        let pair = left.max(right) * (left.max(right) + 1) / 2 + left.min(right);
        (pair * 16 + self.steps_from_the_edge(setup) * 4 + (usize::from(setup.height()) - self.height).min(3))
            as u8
    }
}
