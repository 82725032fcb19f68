//! At most 255 colours for a theme, as sixel and GIF need. A pixel's colour alone decides which it gets, so that a part
//! of a picture that is sent again matches the rest.

use super::{Colours, Rgba};
use crate::tui::theme::Role;

/// GIF has 256, and needs one of them for what has not changed.
const MOST_COLOURS: usize = 255;
/// The roles that shapes are filled with.
const PAINTS: [Role; 15] = {
    use Role::*;
    [
        Board,
        Hole,
        Preview,
        Oldest,
        Newest,
        Highlight,
        Red,
        Green,
        Blue,
        Yellow,
        LightSquare,
        DarkSquare,
        Target,
        Cursor,
        White,
    ]
};
/// The roles that only letters have.
const INKS: [Role; 6] = [Role::Text, Role::Muted, Role::Heading, Role::Good, Role::Warning, Role::Border];
const NOT_YET: u8 = u8::MAX;

pub(super) struct Palette {
    pub(super) colours: Vec<[u8; 3]>,
    /// The nearest colour to each with five bits a channel, once it has been asked for.
    nearest: Vec<u8>,
}

impl Palette {
    /// `exact` are more colours that it must have.
    pub(super) fn new(colours: &Colours, exact: &[Rgba]) -> Self {
        let (paper, black, white) = (colours.paper, colours[Role::Black], colours[Role::White]);
        let plain =
            [paper, black].into_iter().chain(PAINTS.map(|role| colours[role])).chain(exact.iter().copied());
        let plain = Vec::from_iter(plain.chain(INKS.map(|role| colours[role])));
        let shades = PAINTS.into_iter().flat_map(|role| {
            let darker = [0.12, 0.25, 0.4, 0.55, 0.75].map(|share| colours[role].darker(share));
            darker.into_iter().chain([0.14, 0.35, 0.65].map(|share| colours[role].lighter(share)))
        });
        let greys = [0.04, 0.08, 0.13, 0.2, 0.3, 0.45, 0.6, 0.75, 0.86, 0.93]
            .map(|share| black.towards(white, share));
        let edges = [Role::Board]
            .into_iter()
            .chain(INKS)
            .flat_map(|role| [0.25, 0.5, 0.75].map(|share| colours[role].towards(paper, share)));
        // The tints of squares, and a ghost of either side in a hole.
        let tints = [Role::LightSquare, Role::DarkSquare, Role::Hole].into_iter().flat_map(|role| {
            [(colours[Role::Target], 0.25), (colours[Role::Cursor], 0.6), (black, 0.5)]
                .map(|(tint, share)| colours[role].towards(tint, share))
        });
        let mut palette = Self { colours: Vec::new(), nearest: vec![NOT_YET; 1 << 15] };
        for Rgba([red, green, blue, _]) in
            plain.into_iter().chain(shades).chain(greys).chain(edges).chain(tints)
        {
            let slot = &mut palette.nearest[bucket([red, green, blue])];
            if *slot == NOT_YET && palette.colours.len() < MOST_COLOURS {
                *slot = palette.colours.len() as u8;
                palette.colours.push([red, green, blue]);
            }
        }
        palette
    }

    pub(super) fn index(&mut self, colour: [u8; 3]) -> u8 {
        let slot = &mut self.nearest[bucket(colour)];
        if *slot == NOT_YET {
            let distance = |known: &[u8; 3]| -> i32 {
                (0..3)
                    .map(|channel| {
                        [3, 4, 2][channel]
                            * (i32::from(known[channel]) - i32::from(colour[channel] & !7 | 4)).pow(2)
                    })
                    .sum()
            };
            *slot = (0..self.colours.len()).min_by_key(|&index| distance(&self.colours[index])).unwrap_or(0)
                as u8;
        }
        *slot
    }
}

const fn bucket([red, green, blue]: [u8; 3]) -> usize {
    (red as usize >> 3) << 10 | (green as usize >> 3) << 5 | blue as usize >> 3
}
