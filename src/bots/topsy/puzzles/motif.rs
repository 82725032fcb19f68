//! The ideas that a puzzle can turn on.

use std::str::FromStr;

use strum::{Display, VariantArray};

use crate::rules::{Member, Set};
use crate::text::{list, quote};

/// The most telling first. It displays as its name in flags and JSON.
#[derive(Clone, Copy, Debug, Display, Eq, Hash, Ord, PartialEq, PartialOrd, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Motif {
    DoubleLine,
    Defender,
    QuietMove,
    TurnedLine,
    OffsetThreat,
    DoubleThreat,
    Disarray,
    Offset,
    Block,
    Save,
    OneMove,
    Short,
    Long,
}

pub(crate) type Motifs = Set<Motif>;

impl Motif {
    /// What happens in such a puzzle, as a clause.
    pub(crate) const fn meaning(self) -> &'static str {
        match self {
            Self::DoubleLine => "a line for both sides saves a draw",
            Self::Defender => "an offset removes a defender",
            Self::QuietMove => "a move wins without threatening a line",
            Self::TurnedLine => "a drop builds a line on the turned board",
            Self::OffsetThreat => "a move threatens to win by offset",
            Self::DoubleThreat => "one move makes two threats",
            Self::Disarray => "you turn the board over",
            Self::Offset => "you play an offset",
            Self::Block => "a drop stops a line",
            Self::Save => "only one move avoids a loss",
            Self::OneMove => "you win at once",
            Self::Short => "you win in two or three moves",
            Self::Long => "you win in four to six moves",
        }
    }

    /// Its name in a sentence.
    pub(crate) fn words(self) -> String {
        self.to_string().replace('-', " ")
    }

    /// Its name in a list, where it has to stand alone.
    pub(crate) fn title(self) -> String {
        match self {
            Self::Defender => "removing a defender".into(),
            Self::Save => "the only defence".into(),
            Self::OneMove => "win in one".into(),
            Self::Short => "short win".into(),
            Self::Long => "long win".into(),
            _ => self.words(),
        }
    }
}

impl Member for Motif {
    fn place(self) -> u32 {
        self as u32
    }

    fn at_place(place: u32) -> Self {
        Self::VARIANTS[place as usize]
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("there is no motif {}, only {}", quote(.0), list(Motif::VARIANTS))]
pub(crate) struct ParseMotifError(String);

impl FromStr for Motif {
    type Err = ParseMotifError;

    /// In any letter case, with its words joined in any way.
    fn from_str(text: &str) -> Result<Self, ParseMotifError> {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let named = Self::VARIANTS.iter().find(|motif| letters(&motif.to_string()) == letters(text));
        named.copied().ok_or_else(|| ParseMotifError(text.into()))
    }
}
