//! Whether boards are to be pictures.

use std::str::FromStr;

use strum::{Display, VariantArray};

use crate::text::{list, quote};

/// It displays as its name in flags and settings.
#[derive(Clone, Copy, Debug, Default, Display, Eq, PartialEq, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Graphics {
    /// Pictures, where the terminal says that it can show them.
    #[default]
    Auto,
    Text,
    Kitty,
    Sixel,
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("graphics must be one of {}, not {}", list(Graphics::VARIANTS), quote(.0))]
pub(crate) struct ParseGraphicsError(String);

impl FromStr for Graphics {
    type Err = ParseGraphicsError;

    fn from_str(text: &str) -> Result<Self, ParseGraphicsError> {
        let named = Self::VARIANTS.iter().find(|kind| kind.to_string().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| ParseGraphicsError(text.into()))
    }
}
