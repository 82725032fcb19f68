//! What a typed line asks for.

use crate::games::GameKind;
use crate::rules::Seat;
use crate::table::Ability;

pub(super) const HELP: &str =
    "Other commands: board, hint, threats, undo, redo, resign, draw, decline, pause, help, quit.";

pub(super) const HOSTED_HELP: &str = "\
Other commands: board, hint, threats, resign, draw, decline, help, quit.
undo asks for a takeback. say TEXT chats, mute hides chat, and name NAME says who you are.
claim wins against someone who has been away too long on their turn.
rematch offers another game once this one is over. bell turns the bell off or on.";

pub(super) const CLUB_HELP: &str = "\
Other commands: board, resign, draw, decline, help. quit leaves the table, and the game goes on.
undo asks for a takeback. say TEXT chats, mute hides chat, and bell turns the bell off or on.
Against computers alone there are hint and threats. Where there is no pace, claim wins against someone long gone.";

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Command<'a> {
    Nothing,
    Quit,
    Board,
    Help,
    Hint,
    Threats,
    Undo,
    Redo,
    Forfeit,
    /// With a seat, where several share the keyboard.
    Resign(Option<Seat>),
    Draw,
    Decline,
    Pause,
    Say(&'a str),
    Name(&'a str),
    Mute,
    Claim,
    Rematch,
    Bell,
    /// Drops the lines that are waiting for their turn.
    Cancel,
    /// A move, or a question of the game's own.
    Other,
}

impl<'a> Command<'a> {
    pub(super) fn parse(line: &'a str, kind: GameKind) -> Self {
        let rest = line.trim().split_once(char::is_whitespace).map_or("", |(_, rest)| rest);
        match line.to_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            [] => Self::Nothing,
            ["quit" | "exit"] => Self::Quit,
            ["board" | "clock"] => Self::Board,
            ["help" | "?"] => Self::Help,
            ["hint" | "tip"] => Self::Hint,
            ["threats" | "threat"] => Self::Threats,
            ["undo" | "takeback"] => Self::Undo,
            ["redo"] => Self::Redo,
            ["forfeit"] => Self::Forfeit,
            ["resign"] => Self::Resign(None),
            ["resign", seat] => kind.seat_named(seat).map_or(Self::Other, |seat| Self::Resign(Some(seat))),
            ["draw"] => Self::Draw,
            ["decline"] => Self::Decline,
            ["pause"] => Self::Pause,
            ["say", ..] => Self::Say(rest),
            ["name", ..] => Self::Name(rest),
            ["mute" | "unmute"] => Self::Mute,
            ["claim"] => Self::Claim,
            ["rematch"] => Self::Rematch,
            ["bell"] => Self::Bell,
            ["cancel" | "\x1b"] => Self::Cancel,
            _ => Self::Other,
        }
    }

    /// The kind of help that it asks for.
    pub(super) const fn help(self) -> Option<Ability> {
        match self {
            Self::Hint => Some(Ability::Tip),
            Self::Threats => Some(Ability::Threats),
            Self::Undo => Some(Ability::Undo),
            _ => None,
        }
    }

    /// Whether it makes sense only on the typist's own turn.
    pub(super) const fn needs_the_turn(self) -> bool {
        matches!(self, Self::Hint | Self::Threats | Self::Redo | Self::Forfeit | Self::Other)
    }
}
