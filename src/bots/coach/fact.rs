//! Something that a move does, which the rules alone can show.

use crate::bots::AnyMotif;
use crate::rules::{Message, Place, Seats};

#[derive(Clone, Debug)]
pub(crate) struct Fact<Motif = AnyMotif> {
    pub(crate) motif: Motif,
    /// How much of it: lines, pieces or points.
    pub(crate) size: u32,
    /// Whether it is likely to matter. A single threat, say, is usually just parried.
    pub(crate) is_weighty: bool,
    /// The number of the card that it is about, if it is about one.
    pub(crate) card: Option<u8>,
    pub(crate) bearing: Bearing,
    /// What follows "it", such as "threatens a line at column 3".
    pub(crate) words: Message,
    /// Where to look, once the move is made.
    pub(crate) places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Bearing {
    /// It is at these seats' cost.
    Attack(Seats),
    Benefit,
    /// It is at the mover's own cost.
    Drawback,
}

impl<Motif: Eq> Fact<Motif> {
    pub(crate) fn new(motif: Motif, bearing: Bearing, words: impl Into<Message>) -> Self {
        Self {
            motif,
            size: 1,
            is_weighty: false,
            card: None,
            bearing,
            words: words.into(),
            places: Vec::new(),
        }
    }

    pub(crate) fn sized(self, size: usize) -> Self {
        Self { size: size as u32, is_weighty: size > 1, ..self }
    }

    pub(crate) fn weighty(self) -> Self {
        Self { is_weighty: true, ..self }
    }

    pub(crate) fn at(self, places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self { places: places.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether a move with those facts does nothing of the kind, or clearly less of it.
    pub(super) fn is_missing_from(&self, others: &[Self]) -> bool {
        others.iter().all(|other| {
            (&other.motif, other.bearing) != (&self.motif, self.bearing) || 3 * other.size <= 2 * self.size
        })
    }
}
