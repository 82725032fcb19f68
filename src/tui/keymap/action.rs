//! The one table of commands. It drives dispatch, the hint bar, help and the settings' key names.

use strum::VariantArray;

use crate::games::GameKind;
use crate::table::{Ability, State};

/// Where a key is being pressed, or where an action is on offer.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Scope {
    Everywhere,
    /// In a game, on the analysis board, or in a review.
    AnyPosition,
    /// In a game, or on the analysis board.
    AnyBoard,
    GameOrReview,
    AnyGame,
    AnyAnalysis,
    /// A place, and as an action's scope that game's analysis board too.
    Game(GameKind),
    Analysis(GameKind),
    Review,
    SavedGames,
}

impl Scope {
    /// Whether an action of this scope is on offer in `place`.
    pub(crate) fn covers(self, place: Self) -> bool {
        match (self, place) {
            (Self::Everywhere, _)
            | (Self::AnyPosition, Self::Game(_) | Self::Analysis(_) | Self::Review)
            | (Self::GameOrReview, Self::Game(_) | Self::Review)
            | (Self::AnyBoard | Self::AnyGame, Self::Game(_))
            | (Self::AnyBoard | Self::AnyAnalysis, Self::Analysis(_)) => true,
            (Self::Game(own), Self::Analysis(kind)) => own == kind,
            _ => self == place,
        }
    }

    /// Whether actions of the two scopes are ever on offer together.
    pub(super) fn meets(self, other: Self) -> bool {
        let boards = GameKind::VARIANTS.iter().flat_map(|&kind| [Self::Game(kind), Self::Analysis(kind)]);
        boards.chain([Self::Review, Self::SavedGames]).any(|place| self.covers(place) && other.covers(place))
    }
}

/// A key or pair of keys, and what it does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hint(pub(crate) &'static [Action], pub(crate) &'static str);

pub(super) struct Entry {
    pub(super) action: Action,
    pub(super) name: &'static str,
    pub(super) scope: Scope,
    /// Separated by spaces. Each action has a letter or a named key, since symbols can be dead keys.
    pub(super) keys: &'static str,
    pub(super) meaning: &'static str,
}

macro_rules! actions {
    ($($scope:expr => { $($action:ident $name:literal $keys:literal $meaning:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, Eq, PartialEq)]
        pub(crate) enum Action { $($($action,)*)* }

        /// In the order of [`Action`].
        pub(super) const TABLE: &[Entry] = &[$($(
            Entry { action: Action::$action, name: $name, scope: $scope, keys: $keys, meaning: $meaning },
        )*)*];
    };
}

actions! {
    Scope::Everywhere => {
        Left "left" "Left h" "go left",
        Right "right" "Right l" "go right",
        Up "up" "Up k" "go up",
        Down "down" "Down j" "go down",
        First "first" "Home" "go to the first",
        Last "last" "End" "go to the last",
        Confirm "confirm" "Enter Space" "play or confirm",
        Cancel "cancel" "Esc" "go back",
        Next "next" "Tab" "next choice",
        Previous "previous" "BackTab" "previous choice",
    }
    Scope::Game(GameKind::Topsy) => {
        Disarray "disarray" "d !" "preview disarray",
        Offset "offset" "o ^" "preview offset",
        Ages "ages" "a" "show age ranks",
    }
    Scope::Game(GameKind::Focus) => {
        Place "place" "p" "place from the reserve",
    }
    Scope::Game(GameKind::Reef) => {
        Buy "buy" "b" "buy the deck's top card",
    }
    Scope::AnyBoard => {
        TypeMove "type-move" "m :" "type any move",
        Undo "undo" "u" "undo",
        Redo "redo" "r" "redo",
    }
    Scope::AnyGame => {
        Resign "forfeit" "f ." "resign",
        Draw "draw" "= F4" "offer or accept a draw",
        Pause "pause" "w F5" "pause the game",
    }
    Scope::Everywhere => {
        Earlier "earlier" "[ PageUp" "step back in history",
        Later "later" "] PageDown" "step forward",
    }
    Scope::AnyPosition => {
        Beginning "beginning" "{ i" "jump to the start",
        Latest "latest" "} z" "jump to the last move",
        Tip "tip" "t" "suggest a move",
    }
    Scope::AnyBoard => {
        Evaluation "evaluation" "e" "live evaluation",
        Threats "threats" ", Ctrl-T" "show the threats",
        NewGame "new-game" "n" "new game",
    }
    Scope::Everywhere => {
        Explore "explore" "; Ctrl-E" "analysis board",
        Copy "copy" "' Ctrl-Y" "copy game or position",
    }
    Scope::AnyAnalysis => {
        OtherLine "other-line" "v" "next variation",
        Promote "promote" "+ Insert" "promote this line",
        DeleteLine "delete-line" "- Delete" "delete from here",
        Comment "comment" "c" "write a comment",
        SetUp "set-up" "s" "set up a position",
    }
    Scope::AnyGame => {
        Computer "computer" "c" "play the computer",
        }
    Scope::GameOrReview => {
        Review "review" "v" "review the game",
    }
    Scope::AnyGame => {
        SaveAs "save-as" "s" "save a copy",
        SavedGames "saved-games" "g" "saved games",
        Chat "chat" "/ F6" "say something",
        Mute "mute" "- F7" "hide or show chat",
        Bell "bell" "Ctrl-G F11" "bell on or off",
        Invitations "invitations" "+ F8" "show the invitations",
        Claim "claim" "* F9" "claim an abandoned game",
        Menu "menu" "F10" "menu (Esc too)",
    }
    Scope::Review => {
        Retry "retry" "r" "retry your mistakes",
    }
    Scope::SavedGames => {
        Delete "delete" "d Delete" "delete a saved game",
        Filter "filter" "/ f" "filter the saved games",
    }
    Scope::Everywhere => {
        Theme "theme" "y F2" "next theme",
        Mouse "mouse" "x F3" "mouse on or off",
        Help "help" "? F1" "help",
        Quit "quit" "q" "quit (Ctrl-C too)",
    }
}

impl Action {
    pub(super) const fn entry(self) -> &'static Entry {
        &TABLE[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        self.entry().name
    }

    /// Whether settings older than it may have given its keys to others. It then does without, and nobody is warned.
    pub(super) const fn gives_way(self) -> bool {
        matches!(
            self,
            Self::Draw
                | Self::Pause
                | Self::Chat
                | Self::Mute
                | Self::Bell
                | Self::Invitations
                | Self::Claim
                | Self::Threats
                | Self::Explore
                | Self::Copy
                | Self::Menu
                | Self::Filter
                | Self::Retry
        ) || matches!(self.entry().scope, Scope::AnyAnalysis)
    }

    /// The ability that it takes at a table, if it takes one.
    pub(crate) const fn ability(self) -> Option<Ability> {
        Some(match self {
            Self::TypeMove => Ability::Play,
            Self::Undo => Ability::Undo,
            Self::Redo => Ability::Redo,
            Self::Resign => Ability::Resign,
            Self::Draw => Ability::Draw,
            Self::Pause => Ability::Pause,
            Self::Tip => Ability::Tip,
            Self::Evaluation => Ability::Evaluation,
            Self::Threats => Ability::Threats,
            Self::NewGame => Ability::NewGame,
            Self::Explore => Ability::Analysis,
            Self::Copy => Ability::Copy,
            Self::Computer => Ability::Reseat,
            Self::Review => Ability::Review,
            Self::SaveAs => Ability::SaveCopy,
            Self::SavedGames => Ability::SavedGames,
            Self::Chat | Self::Mute | Self::Bell => Ability::Chat,
            Self::Invitations => Ability::Invite,
            Self::Claim => Ability::Claim,
            Self::Menu => Ability::SetAside,
            _ => return None,
        })
    }

    /// Whether it has a place at a table that stands like this. Help and the hints leave out the rest.
    pub(crate) fn is_offered(self, state: &State) -> bool {
        self.ability().is_none_or(|ability| state.offers(ability))
    }

    pub(crate) fn meaning(self) -> &'static str {
        self.entry().meaning
    }

    /// Those on offer in `place`.
    pub(crate) fn all_in(place: Scope) -> impl Iterator<Item = Self> {
        TABLE.iter().filter(move |entry| entry.scope.covers(place)).map(|entry| entry.action)
    }
}
