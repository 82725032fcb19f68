//! The pieces that their ages single out, since they are the ones that offsets would take.

use crate::bots::topsy::shape::MOST_COLUMNS;
use crate::bots::topsy::views::View;

/// Which of a side's pieces. The first four variants number the bits of a feature, so their order must not change.
#[derive(Clone, Copy)]
pub(in super::super) enum Age {
    Oldest,
    Second,
    Third,
    Newest,
    Fourth,
    NewestButOne,
}

impl Age {
    const ALL: [Self; 6] =
        [Self::Oldest, Self::Second, Self::Third, Self::Newest, Self::Fourth, Self::NewestButOne];

    #[inline(always)]
    pub(super) fn among<P>(self, mut oldest_first: impl DoubleEndedIterator<Item = P>) -> Option<P> {
        match self {
            Self::Oldest => oldest_first.next(),
            Self::Second => oldest_first.nth(1),
            Self::Third => oldest_first.nth(2),
            Self::Fourth => oldest_first.nth(3),
            Self::NewestButOne => oldest_first.nth_back(1),
            Self::Newest => oldest_first.next_back(),
        }
    }
}

/// A piece's cell in a survey as it stands, and as a disarray would leave it.
pub(in super::super) type Mark = [u8; 2];

/// The mover's marked pieces and then the other side's, by [`Age`].
pub(in super::super) struct Marks([[[u16; 2]; Age::ALL.len()]; 2]);

/// The cell of a piece that is not there. It is in no word, which spares the outlook a branch.
const NOWHERE: u16 = u16::MAX;

impl Marks {
    /// `pieces_of` lists a side's, oldest first. `mark` gives `None` for a piece that the survey does not cover.
    #[inline(always)]
    pub(in super::super) fn new<Pieces: DoubleEndedIterator>(
        pieces_of: impl Fn(usize) -> Pieces,
        mark: impl Fn(Pieces::Item) -> Option<Mark>,
    ) -> Self {
        let mut marks = [[[NOWHERE; 2]; Age::ALL.len()]; 2];
        for (who, marks) in marks.iter_mut().enumerate() {
            for age in Age::ALL {
                if let Some([now, turned]) = age.among(pieces_of(who)).and_then(&mark) {
                    marks[age as usize] = [now.into(), turned.into()];
                }
            }
        }
        Self(marks)
    }

    /// A piece as one word of a bitboard, now or turned.
    #[inline(always)]
    pub(super) const fn word(&self, who: usize, age: Age, view: View, word: usize) -> u64 {
        let cell = self.0[who][age as usize][view as usize % 2] as usize;
        ((cell / 64 == word) as u64) << (cell % 64)
    }

    /// Gives two bytes for each column. The first says which of each side's three oldest pieces and newest it holds. The
    /// second says how high each side's oldest is, and whether it holds their newest but one.
    #[inline(always)]
    pub(super) fn by_column<const ROWS: usize>(&self) -> [[u8; 2]; MOST_COLUMNS] {
        let mut columns = [[0; 2]; MOST_COLUMNS];
        for who in 0..2 {
            for age in Age::ALL {
                let Ok(cell) = u8::try_from(self.0[who][age as usize][0]) else { continue };
                let [ages, depths] = &mut columns[usize::from(cell) / ROWS % MOST_COLUMNS];
                *ages |= (1 << age as u8 & 15) << (4 * who);
                *depths |= match age {
                    Age::Oldest => 1 + (cell % ROWS as u8).min(3),
                    Age::NewestButOne => 8,
                    _ => 0,
                } << (4 * who);
            }
        }
        columns
    }
}
