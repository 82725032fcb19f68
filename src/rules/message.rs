//! What the program has to say about a game, before it is known who will read it.
//!
//! A message refers to players by seat. So one message can become "Black resigned" in a script, "you resigned" for the
//! person in that seat, and a name in its colour on a screen, and nothing ever has to search a sentence for a name.

use super::Seat;
use crate::text::capitalised;

/// Words, and references to players. Build one with [`message!`], and turn it into text with [`Self::pieces`].
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct Message(Vec<Part>);

#[derive(Clone, Debug, Eq, PartialEq)]
enum Part {
    Words(String),
    Name {
        seat: Seat,
        form: NameForm,
        is_capital: bool,
    },
    /// The person in the seat reads `addressed`, and everyone else reads `about`.
    ByReader {
        seat: Seat,
        about: Message,
        addressed: Message,
    },
    ByMedium {
        on_screen: Message,
        in_text: Message,
    },
}

/// How much of a player's name a message wants.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum NameForm {
    /// The side alone: `Black`.
    Side,
    /// The player: `Ada (Black)` in text, and `Ada` on screen.
    Full,
}

/// Whoever a message is put into words for.
pub(crate) trait Reader {
    /// Whether the reader sits in this seat, and is to be called "you".
    fn is_you(&self, seat: Seat) -> bool;

    /// Whether the words are for the full screen, where no script relies on them.
    fn is_a_screen(&self) -> bool;

    /// What the reader calls a seat. A name with `is_capital` starts a sentence.
    fn name(&self, seat: Seat, form: NameForm, is_capital: bool) -> String;
}

/// Joins texts and other messages into one [`Message`].
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        $crate::rules::Message::default()$(.and($part))+
    };
}
pub(crate) use message;

/// A side that starts a sentence: "Black", or "You".
pub(crate) fn who(seat: Seat) -> Message {
    by_reader(seat, side(seat), "You")
}

/// A side within a sentence: "Black", or "you".
pub(crate) fn whom(seat: Seat) -> Message {
    by_reader(seat, side(seat), "you")
}

/// A side by its name, even to the person who plays it.
pub(crate) fn side(seat: Seat) -> Message {
    name(seat, NameForm::Side)
}

/// A side as an owner: "Black's", or "your".
pub(crate) fn whose(seat: Seat) -> Message {
    by_reader(seat, side(seat).and("'s"), "your")
}

/// A player in full: "Ada (Black)", or "You".
pub(crate) fn player(seat: Seat) -> Message {
    by_reader(seat, name(seat, NameForm::Full), "You")
}

/// Words that depend on whether the reader sits in the seat, such as " takes" and " take".
pub(crate) fn by_reader(seat: Seat, about: impl Into<Message>, addressed: impl Into<Message>) -> Message {
    Message(vec![Part::ByReader { seat, about: about.into(), addressed: addressed.into() }])
}

/// Words that the full screen puts more plainly than reports and plain mode can, since scripts rely on those.
pub(crate) fn by_medium(on_screen: impl Into<Message>, in_text: impl Into<Message>) -> Message {
    Message(vec![Part::ByMedium { on_screen: on_screen.into(), in_text: in_text.into() }])
}

fn name(seat: Seat, form: NameForm) -> Message {
    Message(vec![Part::Name { seat, form, is_capital: false }])
}

impl Message {
    /// This message with another after it.
    pub(crate) fn and(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    /// The items with a separator between each and the next.
    pub(crate) fn join(items: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let items = items.into_iter().filter(|item| !item.is_empty());
        items.reduce(|all, item| all.and(separator).and(item)).unwrap_or_default()
    }

    /// `a`, `a and b`, `a, b and c`.
    pub(crate) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let mut items = Vec::from_iter(items);
        let last = items.pop().unwrap_or_default();
        Self::join([Self::join(items, ", "), last], " and ")
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A clause as a sentence: with a capital, and a full stop unless it ends in a question mark.
    pub(crate) fn sentence(self) -> Self {
        let is_a_question = matches!(self.0.last(), Some(Part::Words(words)) if words.ends_with('?'));
        self.capitalised().and(if is_a_question { "" } else { "." })
    }

    pub(crate) fn capitalised(mut self) -> Self {
        match self.0.first_mut() {
            Some(Part::Words(words)) => *words = capitalised(&words),
            Some(Part::Name { is_capital, .. }) => *is_capital = true,
            Some(
                Part::ByReader { about: one, addressed: other, .. }
                | Part::ByMedium { on_screen: one, in_text: other },
            ) => {
                for choice in [one, other] {
                    *choice = std::mem::take(choice).capitalised();
                }
            }
            None => {}
        }
        self
    }

    /// The text as a reader gets it, in pieces. Each piece that is a name comes with its seat.
    pub(crate) fn pieces(&self, reader: &dyn Reader) -> Vec<(String, Option<Seat>)> {
        let pieces_of = |part: &Part| match *part {
            Part::Words(ref words) => vec![(words.clone(), None)],
            Part::Name { seat, form, is_capital } => vec![(reader.name(seat, form, is_capital), Some(seat))],
            Part::ByReader { seat, ref addressed, .. } if reader.is_you(seat) => addressed.pieces(reader),
            Part::ByReader { ref about, .. } => about.pieces(reader),
            Part::ByMedium { ref on_screen, .. } if reader.is_a_screen() => on_screen.pieces(reader),
            Part::ByMedium { ref in_text, .. } => in_text.pieces(reader),
        };
        self.0.iter().flat_map(pieces_of).collect()
    }

    /// The text as a reader gets it.
    pub(crate) fn text(&self, reader: &dyn Reader) -> String {
        self.pieces(reader).into_iter().map(|(text, _)| text).collect()
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self(Vec::from_iter((!words.is_empty()).then_some(Part::Words(words))))
    }
}

impl From<&String> for Message {
    fn from(words: &String) -> Self {
        words.clone().into()
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

/// `None` becomes the empty message.
impl<T: Into<Self>> From<Option<T>> for Message {
    fn from(words: Option<T>) -> Self {
        words.map(Into::into).unwrap_or_default()
    }
}
