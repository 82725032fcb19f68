//! The one table of commands. It drives dispatch, the hint bar, help and the settings' key names.

use strum::VariantArray;

use crate::games::GameKind;
use crate::table::{Ability, State};

/// Where a key is being pressed, or where an action is on offer.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Scope {
    Everywhere,
    /// Wherever there is a board, and in a review.
    AnyPosition,
    /// In a game, in a lesson or puzzle, or on the analysis board.
    AnyBoard,
    GameOrReview,
    AnyGame,
    AnyAnalysis,
    AnyPractice,
    GameOrPractice,
    /// In a game of this kind. As an action's scope, it also covers that game's analysis and practice.
    Game(GameKind),
    Analysis(GameKind),
    Practice(GameKind),
    Review,
    SavedGames,
    Lobby,
    GameOrLobby,
    BoardOrLobby,
}

impl Scope {
    /// Whether an action of this scope is on offer in `place`.
    pub(crate) fn covers(self, place: Self) -> bool {
        match (self, place) {
            (Self::Everywhere, _)
            | (Self::AnyPosition, Self::Game(_) | Self::Analysis(_) | Self::Practice(_) | Self::Review)
            | (Self::GameOrReview, Self::Game(_) | Self::Review)
            | (Self::AnyBoard | Self::AnyGame | Self::GameOrPractice, Self::Game(_))
            | (Self::AnyBoard | Self::AnyPractice | Self::GameOrPractice, Self::Practice(_))
            | (Self::AnyBoard | Self::AnyAnalysis, Self::Analysis(_)) => true,
            (Self::GameOrLobby | Self::BoardOrLobby, Self::Lobby) => true,
            (Self::GameOrLobby, _) => Self::AnyGame.covers(place),
            (Self::BoardOrLobby, _) => Self::AnyBoard.covers(place),
            (Self::Game(own), Self::Analysis(kind) | Self::Practice(kind)) => own == kind,
            _ => self == place,
        }
    }

    /// Whether actions of the two scopes are ever on offer together.
    pub(super) fn meets(self, other: Self) -> bool {
        let boards = GameKind::VARIANTS
            .iter()
            .flat_map(|&kind| [Self::Game(kind), Self::Analysis(kind), Self::Practice(kind)]);
        boards
            .chain([Self::Review, Self::SavedGames, Self::Lobby])
            .any(|place| self.covers(place) && other.covers(place))
    }
}

/// Some actions, whose keys are shown, and a label that says what they do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hint(pub(crate) &'static [Action], pub(crate) &'static str);

pub(super) struct Entry {
    pub(super) action: Action,
    pub(super) name: &'static str,
    pub(super) scope: Scope,
    /// Separated by spaces, with the one that is shown first. Each action has a letter or a named key, since symbols can be dead keys.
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
        Left "left" "Left h" "Left",
        Right "right" "Right l" "Right",
        Up "up" "Up k" "Up",
        Down "down" "Down j" "Down",
        First "first" "Home" "Go to the first",
        Last "last" "End" "Go to the last",
        Confirm "confirm" "Enter Space" "Play or confirm",
        Cancel "cancel" "Esc" "Go back",
        Next "next" "Tab" "Next choice",
        Previous "previous" "BackTab" "Previous choice",
    }
    Scope::Game(GameKind::Topsy) => {
        Disarray "disarray" "d !" "Disarray: turn the board over",
        Offset "offset" "o ^" "Offset: remove two pieces",
        Ages "ages" "a" "Ages: number the pieces",
    }
    Scope::Game(GameKind::Focus) => {
        Place "place" "p" "Place from your reserve",
    }
    Scope::Game(GameKind::Reef) => {
        Buy "buy" "b" "Buy the deck's top card",
    }
    Scope::AnyBoard => {
        TypeMove "type-move" "m :" "Type a move",
        Undo "undo" "u" "Undo: take a move back",
        Redo "redo" "r" "Redo",
    }
    Scope::AnyPosition => {
        Tip "tip" "t" "Tip: suggest a move",
    }
    Scope::AnyBoard => {
        Threats "threats" "Ctrl-T ," "Threats: show or hide",
        Evaluation "evaluation" "e" "Evaluation: show or hide",
    }
    Scope::Everywhere => {
        Explore "explore" "Ctrl-E ;" "Analysis board",
    }
    Scope::GameOrReview => {
        Review "review" "v" "Review the game",
    }
    Scope::Everywhere => {
        Earlier "earlier" "[ PageUp" "Step back a move",
        Later "later" "] PageDown" "Step forward a move",
    }
    Scope::AnyPosition => {
        Beginning "beginning" "{ i" "Go to the start",
        Latest "latest" "} z" "Go to the last move",
    }
    Scope::AnyAnalysis => {
        OtherLine "other-line" "v" "Variation: go to the next",
        Promote "promote" "+ Insert" "Put this variation first",
        DeleteLine "delete-line" "- Delete" "Delete from this move on",
        Comment "comment" "c" "Comment on this move",
        SetUp "set-up" "s" "Set up a position",
    }
    Scope::GameOrPractice => {
        Resign "forfeit" "f ." "Resign",
    }
    Scope::AnyPractice => {
        Solution "solution" "s" "Solution: give up and see it",
    }
    Scope::AnyGame => {
        Draw "draw" "= F4" "Offer or accept a draw",
        Pause "pause" "w F5" "Pause the game",
    }
    Scope::GameOrLobby => {
        NextGame "next-game" "> Ctrl-N" "Next game that waits for you",
        Chat "chat" "/ F6" "Chat: say something",
    }
    Scope::AnyGame => {
        Mute "mute" "- F7" "Chat: hide or show",
        Bell "bell" "Ctrl-G F11" "Bell on or off",
        Invitations "invitations" "+ F8" "Show the invitations",
        Claim "claim" "* F9" "Claim an abandoned game",
        Computer "computer" "c" "Computer: let it take a side",
    }
    Scope::BoardOrLobby => {
        NewGame "new-game" "n" "New game",
    }
    Scope::Everywhere => {
        Copy "copy" "Ctrl-Y '" "Copy the game or position",
    }
    Scope::AnyGame => {
        SaveAs "save-as" "s" "Save a copy to a file",
        SavedGames "saved-games" "g" "Saved games",
    }
    Scope::GameOrLobby => {
        Settings "settings" "Ctrl-O" "Settings",
        Menu "menu" "F10" "Menu",
    }
    Scope::Review => {
        Retry "retry" "r" "Retry your mistakes",
    }
    Scope::Lobby => {
        Decline "decline" "d" "Decline or drop a challenge",
    }
    Scope::SavedGames => {
        Delete "delete" "Delete d" "Delete this game",
        Filter "filter" "/ f" "Search the saved games",
    }
    Scope::Everywhere => {
        Rules "rules" "Ctrl-R" "Rules: how to play",
        Theme "theme" "y F2" "Next theme",
        Mouse "mouse" "x F3" "Mouse on or off",
        Help "help" "? F1" "All commands",
        Quit "quit" "q" "Quit",
    }
}

impl Action {
    pub(super) const fn entry(self) -> &'static Entry {
        &TABLE[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        self.entry().name
    }

    /// Whether it may lose all its keys with no warning, since older settings may have given them to other actions.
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
                | Self::Rules
                | Self::Settings
                | Self::Solution
                | Self::NextGame
                | Self::Decline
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

            _ => return None,
        })
    }

    /// Whether it has a place at a table that stands like this. Help and the hints leave out the rest.
    pub(crate) fn is_offered(self, state: &State) -> bool {
        self.ability().is_none_or(|ability| state.offers(ability))
            && (self != Self::NextGame || state.club.is_some())
    }

    pub(crate) fn meaning(self) -> &'static str {
        self.entry().meaning
    }

    /// Whether the list of commands can do without it. The hints show how to steer, and the rest are always listed.
    pub(crate) const fn is_common(self) -> bool {
        (self as usize) <= Self::Previous as usize
            || (self as usize) >= Self::Rules as usize
            || matches!(self, Self::Menu)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|entry| entry.action)
    }

    /// Those on offer in `place`.
    pub(crate) fn all_in(place: Scope) -> impl Iterator<Item = Self> {
        TABLE.iter().filter(move |entry| entry.scope.covers(place)).map(|entry| entry.action)
    }
}
