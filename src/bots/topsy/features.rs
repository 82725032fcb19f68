//! What the network is told about a position, always from the mover's side.

use super::packed::{Packed, Sides};
use super::shape::{Shape, cells};

/// Each family of features has a block of 64 for the mover and then one for the other side.
#[derive(Clone, Copy)]
enum Family {
    Piece,
    TurnedPiece,
    /// A free cell that would complete a line, when it is next to be played in its column.
    Threat,
    /// The same with one free cell under it, and with more.
    NearThreat,
    FarThreat,
    TurnedThreat,
    TurnedNearThreat,
    TurnedFarThreat,
    /// A drop that would make a threat.
    Opening,
    TurnedOpening,
    /// A threat that the mover's offset would bring, or take away.
    GainedByOffset,
    LostByOffset,
    /// The same for the other side's offset.
    GainedByReply,
    LostByReply,
    Oldest,
    SecondOldest,
    Newest,
    /// Not a cell: the number of pieces, or from [`LINE_FLAGS`] on, a board on which the side has a line.
    Other,
}

const LINE_FLAGS: usize = 48;
pub(super) const COUNT: usize = (Family::Other as usize + 1) * 128;

#[inline]
const fn feature(family: Family, who: usize, cell: usize) -> usize {
    family as usize * 128 + who * 64 + cell
}

/// The same feature on the board's mirror image.
#[cfg(feature = "internals")]
pub(super) const fn mirrored(feature: usize) -> usize {
    if feature / 128 == Family::Other as usize { feature } else { feature ^ 56 }
}

/// The features of a piece that stands on `cell` in a column of `height` pieces.
pub(super) const fn of_piece(who: usize, cell: usize, height: usize) -> [usize; 2] {
    [
        feature(Family::Piece, who, cell),
        feature(Family::TurnedPiece, who, (cell & 56) + height - 1 - (cell & 7)),
    ]
}

/// Every feature but those of the pieces themselves, which are looked up a column at a time.
#[inline]
pub(super) fn of_position(shape: &Shape, packed: &Packed, completions: Sides, mut add: impl FnMut(usize)) {
    let free = !packed.occupied();
    let landings = shape.landings(packed.occupied());
    let near = shape.landings(packed.occupied() | landings);
    let mut add_all = |family, who, mask| cells(mask).for_each(|cell| add(feature(family, who, cell)));

    for (who, completions) in completions.into_iter().enumerate() {
        let turned = shape.completions(packed.turned[who]);
        for (threats, families) in [
            (completions, [Family::Threat, Family::NearThreat, Family::FarThreat]),
            (turned, [Family::TurnedThreat, Family::TurnedNearThreat, Family::TurnedFarThreat]),
        ] {
            if threats & free != 0 {
                let places = [landings, near, free & !landings & !near];
                families
                    .into_iter()
                    .zip(places)
                    .for_each(|(family, place)| add_all(family, who, threats & place));
            }
        }
        add_all(Family::Opening, who, shape.openings(packed.pieces[who], packed.pieces[who ^ 1]) & landings);
        add_all(
            Family::TurnedOpening,
            who,
            shape.openings(packed.turned[who], packed.turned[who ^ 1]) & landings,
        );

        let ages = packed.ages(who);
        for (family, cell) in [
            (Family::Oldest, ages.first()),
            (Family::SecondOldest, ages.get(1)),
            (Family::Newest, ages.last()),
        ] {
            add_all(family, who, cell.map_or(0, |&cell| 1 << cell));
        }
        let has_turned_line = u64::from(turned & packed.turned[who] != 0);
        add_all(Family::Other, who, 1 << ages.len().min(LINE_FLAGS - 1) | has_turned_line << LINE_FLAGS);
    }

    for (player, gained, lost) in
        [(0, Family::GainedByOffset, Family::LostByOffset), (1, Family::GainedByReply, Family::LostByReply)]
    {
        let Some(after) = packed.after_offset(player) else { continue };
        for who in 0..2 {
            let all = shape.completions(after[who]);
            let (now, then) = (completions[who] & free, all & !(after[0] | after[1]));
            add_all(gained, who, then & !now);
            add_all(lost, who, now & !then);
            add_all(Family::Other, who, u64::from(all & after[who] != 0) << (LINE_FLAGS + 1 + player));
        }
    }
}
