//! What a theme can style.

use strum::{EnumCount, EnumString, VariantArray, VariantNames};

/// A theme file names these in kebab case.
#[derive(Clone, Copy, Debug, EnumCount, EnumString, Eq, Hash, PartialEq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Role {
    /// Ordinary text, and the background of everything.
    Text,
    Muted,
    Border,
    Heading,
    Caption,
    Key,
    Selected,
    Good,
    Warning,
    Banner,
    /// The names of Focus's players. Only their foreground counts.
    RedName,
    GreenName,
    BlueName,
    YellowName,
    // The rest paint boards and pieces, and only their foreground counts.
    Board,
    Preview,
    Lane,
    Hole,
    Ghost,
    Black,
    White,
    Oldest,
    Newest,
    Highlight,
    Red,
    Green,
    Blue,
    Yellow,
    LightSquare,
    DarkSquare,
    Cursor,
    Target,
}
