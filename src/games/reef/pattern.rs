//! What a card asks for, and its text.

use std::fmt;
use std::str::FromStr;

use super::counting::Fits;
use super::{Board, Colour, ParseError, Stack};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) enum Shape {
    Single,
    Line,
    Diagonal,
    Corner,
    Square,
    Around,
}

/// A shape's name, and the columns and rows of its cells in one rotation.
type Outline = (&'static str, Shape, &'static [(i8, i8)]);

const OUTLINES: [Outline; 8] = [
    ("single", Shape::Single, &[(0, 0)]),
    ("line", Shape::Line, &[(0, 0), (1, 0)]),
    ("line", Shape::Line, &[(0, 0), (1, 0), (2, 0)]),
    ("diagonal", Shape::Diagonal, &[(0, 0), (1, 1)]),
    ("diagonal", Shape::Diagonal, &[(0, 0), (1, 1), (2, 2)]),
    ("corner", Shape::Corner, &[(0, 1), (0, 0), (1, 0)]),
    ("square", Shape::Square, &[(0, 1), (1, 1), (1, 0), (0, 0)]),
    ("around", Shape::Around, &[(1, 1), (0, 0)]),
];

/// What one cell of a pattern must hold.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Condition {
    pub(crate) colour: Option<Colour>,
    pub(super) tier: Option<u8>,
    pub(super) or_higher: bool,
}

impl Condition {
    /// The cells that meet it.
    #[inline]
    pub(super) fn cells(self, board: &Board) -> u16 {
        let coloured = self.colour.map_or(u16::MAX, |colour| board.colours[colour.index()]);
        let tier = usize::from(self.tier.unwrap_or(1));
        let too_high = board.tiers.get(tier).filter(|_| self.tier.is_some() && !self.or_higher);
        coloured & board.tiers[(tier - 1) % 4] & !too_high.unwrap_or(&0)
    }

    /// Its tier as text: nothing, `2` or `2+`.
    pub(crate) fn tier_text(self) -> String {
        self.tier.map(|tier| format!("{tier}{}", if self.or_higher { "+" } else { "" })).unwrap_or_default()
    }

    fn parse(text: &str) -> Option<Self> {
        let (colour, tier) = text.trim().split_at_checked(1)?;
        let (tier, or_higher) = tier.strip_suffix('+').map_or((tier, false), |tier| (tier, true));
        let tier = match tier.as_bytes() {
            [] if !or_higher => None,
            &[digit] if (1..=Stack::TALLEST).contains(&digit.wrapping_sub(b'0')) => Some(digit - b'0'),
            _ => return None,
        };
        Some(Self { colour: if colour == "*" { None } else { Some(colour.parse().ok()?) }, tier, or_higher })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = self.colour.map_or("*".into(), |colour| colour.to_string());
        f.pad(&(colour + &self.tier_text()))
    }
}

/// A shape with a condition for each of its cells, written `line:r,r,r`.
///
/// A corner's conditions run from one end to the other, and a square's clockwise. Shapes count in every
/// rotation.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Pattern {
    outline: Outline,
    conditions: Vec<Condition>,
    pub(super) fits: Fits,
}

impl Pattern {
    pub(super) const fn shape(&self) -> Shape {
        self.outline.1
    }

    pub(crate) const fn is_around(&self) -> bool {
        matches!(self.shape(), Shape::Around)
    }

    pub(crate) fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// Whether the two differ in nothing but their colours.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let blind = |condition: &Condition| (condition.colour.is_some(), condition.tier, condition.or_higher);
        self.outline == other.outline
            && self.conditions.iter().map(blind).eq(other.conditions.iter().map(blind))
    }

    /// Its cells for drawing, each with its column and its row from the bottom.
    pub(crate) fn picture(&self) -> Vec<(u16, u16, Condition)> {
        if let (Shape::Around, &[centre, neighbour]) = (self.shape(), self.conditions()) {
            return (0..9)
                .map(|place| (place / 3, place % 3, if place == 4 { centre } else { neighbour }))
                .collect();
        }
        let cells = self.outline.2.iter().zip(self.conditions());
        cells.map(|(&(column, row), &condition)| (column as u16, row as u16, condition)).collect()
    }
}

impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (name, list) =
            text.split_once(':').ok_or_else(|| ParseError::new(text, "a pattern, such as line:r,r,r"))?;
        let condition = |text| {
            Condition::parse(text).ok_or_else(|| {
                ParseError::new(text, "a condition: a colour or *, then perhaps a tier, as in g, *3 or b2+")
            })
        };
        let conditions = list.split(',').map(condition).collect::<Result<Vec<_>, _>>()?;
        let mut named =
            OUTLINES.into_iter().filter(|outline| outline.0.eq_ignore_ascii_case(name.trim())).peekable();
        named.peek().ok_or_else(|| {
            ParseError::new(name, "a shape: single, line, diagonal, corner, square or around")
        })?;
        let outline = named.find(|outline| outline.2.len() == conditions.len()).ok_or_else(|| {
            ParseError::new(
                text,
                "the right length: single takes 1, line and diagonal 2 or 3, corner 3, square 4, around 2",
            )
        })?;
        Ok(Self { outline, conditions, fits: Fits::of(outline.2) })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions: Vec<String> = self.conditions.iter().map(Condition::to_string).collect();
        f.pad(&format!("{}:{}", self.outline.0, conditions.join(",")))
    }
}
