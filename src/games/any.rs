//! Positions, moves and views of whichever game is being played.
//!
//! Sessions, records, tables and screens use only these types, so each is written and compiled once. Parts of two
//! different games never meet in practice. If they did, the answer would be a refusal and not a panic.

use std::fmt;
use std::sync::Arc;

use super::{GameKind, focus, reef, topsy};
use crate::rules::{Game, Notation, Numbering, Seat, Seats, Sink, Status, Words};

/// One game's type, as the enum `Any` holds it.
pub(crate) trait PartOf<Any>: Into<Any> {
    /// `None` if the enum holds another game's.
    fn narrow(any: &Any) -> Option<&Self>;
}

/// One of the games that the enums here can hold.
pub(crate) trait OneGame:
    Words<Setup: PartOf<AnySetup>, Effect: PartOf<AnyEffect>, Illegal: Into<AnyIllegal>> + PartOf<AnyPosition>
{
    const KIND: GameKind;

    /// `None` for a move of another game.
    fn own_move(mv: AnyMove) -> Option<Self::Move>;

    fn any_move(mv: Self::Move) -> AnyMove;

    /// `None` for a view of another game.
    fn own_view(view: &AnyView) -> Option<&Arc<Self::View>>;

    /// `None` for what reverses a move of another game.
    fn own_undo(undo: &AnyUndo) -> Option<&Self::Undo>;
}

/// Declares an enum with a variant for each game, and the conversions to and from it.
macro_rules! any {
    ($(#[$attribute:meta])* $name:ident { $($variant:ident($own:ty)),+ $(,)? }) => {
        $(#[$attribute])*
        pub(crate) enum $name { $($variant($own)),+ }

        $(impl From<$own> for $name {
            fn from(own: $own) -> Self {
                Self::$variant(own)
            }
        }

        impl $crate::games::PartOf<$name> for $own {
            fn narrow(any: &$name) -> Option<&Self> {
                if let $name::$variant(own) = any { Some(own) } else { None }
            }
        })+
    };
}
pub(crate) use any;

/// Evaluates `$body` with `$own` bound to what an enum holds, and `$game` naming that game's position type.
macro_rules! with_own {
    ($value:expr, $any:ident($own:pat), $game:ident => $body:expr) => {
        match $value {
            $any::Topsy($own) => {
                #[allow(dead_code, reason = "not every caller names the game")]
                type $game = $crate::games::topsy::Position;
                $body
            }
            $any::Focus($own) => {
                #[allow(dead_code, reason = "not every caller names the game")]
                type $game = $crate::games::focus::Position;
                $body
            }
            $any::Reef($own) => {
                #[allow(dead_code, reason = "not every caller names the game")]
                type $game = $crate::games::reef::Position;
                $body
            }
        }
    };
}
pub(crate) use with_own;

any! {
    #[derive(Clone, Debug, Eq, PartialEq)]
    AnyPosition { Topsy(topsy::Position), Focus(focus::Position), Reef(reef::Position) }
}

any! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    AnySetup { Topsy(topsy::Setup), Focus(focus::Setup), Reef(reef::Setup) }
}

any! {
    #[derive(Clone, Debug)]
    AnyEffect { Topsy(<topsy::Position as Game>::Effect), Focus(focus::Effect), Reef(reef::Effect) }
}

/// What one seat may know of a position. It is cheap to clone.
#[derive(Clone, PartialEq)]
pub(crate) enum AnyView {
    Topsy(Arc<topsy::Position>),
    Focus(Arc<focus::Position>),
    Reef(Arc<reef::View>),
}

/// The large ones are boxed, so that a long game of Topsy-Turvy still costs a few bytes a move.
#[derive(Clone)]
pub(crate) enum AnyUndo {
    Topsy(<topsy::Position as Game>::Undo),
    Focus(Box<focus::Position>),
    Reef(Box<reef::Position>),
}

/// Every game has the forfeit, so it has one spelling here.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum AnyMove {
    Topsy(topsy::Move),
    Focus(focus::Move),
    Reef(reef::Move),
    Forfeit,
}

/// Why the rules do not allow a move.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum AnyIllegal {
    #[error(transparent)]
    Topsy(#[from] <topsy::Position as Game>::Illegal),
    #[error(transparent)]
    Focus(#[from] focus::IllegalMove),
    #[error(transparent)]
    Reef(#[from] reef::IllegalMove),
    #[error("that is a move of another game")]
    OtherGame,
}

macro_rules! one_game {
    ($variant:ident, $module:ident) => {
        impl OneGame for $module::Position {
            const KIND: GameKind = GameKind::$variant;

            fn own_move(mv: AnyMove) -> Option<$module::Move> {
                match mv {
                    AnyMove::$variant(own) => Some(own),
                    AnyMove::Forfeit => Some(Self::FORFEIT),
                    _ => None,
                }
            }

            fn any_move(mv: $module::Move) -> AnyMove {
                if mv == Self::FORFEIT { AnyMove::Forfeit } else { AnyMove::$variant(mv) }
            }

            fn own_view(view: &AnyView) -> Option<&Arc<Self::View>> {
                if let AnyView::$variant(own) = view { Some(own) } else { None }
            }

            fn own_undo(undo: &AnyUndo) -> Option<&Self::Undo> {
                if let AnyUndo::$variant(own) = undo { Some(own) } else { None }
            }
        }

        impl From<$module::Move> for AnyMove {
            fn from(mv: $module::Move) -> Self {
                $module::Position::any_move(mv)
            }
        }
    };
}

one_game!(Topsy, topsy);
one_game!(Focus, focus);
one_game!(Reef, reef);

impl AnyPosition {
    pub(crate) const fn kind(&self) -> GameKind {
        with_own!(self, Self(_), G => G::KIND)
    }
}

impl AnySetup {
    pub(crate) const fn kind(&self) -> GameKind {
        with_own!(self, Self(_), G => G::KIND)
    }
}

impl AnyView {
    pub(crate) const fn kind(&self) -> GameKind {
        with_own!(self, Self(_), G => G::KIND)
    }
}

impl AnyIllegal {
    /// The same refusal, about text that counted columns otherwise.
    pub(crate) fn renumbered(self, numbering: Numbering) -> Self {
        match self {
            Self::Topsy(illegal) => topsy::Position::renumber(illegal, numbering).into(),
            Self::Focus(_) | Self::Reef(_) | Self::OtherGame => self,
        }
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Topsy(mv) => mv.fmt(f),
            Self::Focus(mv) => mv.fmt(f),
            Self::Reef(mv) => mv.fmt(f),
            Self::Forfeit => topsy::Move::Forfeit.fmt(f),
        }
    }
}

/// Passes one game's effects on to a sink that takes any game's.
struct Widening<'a, S>(&'a mut S);

impl<E: Into<AnyEffect>, S: Sink<AnyEffect>> Sink<E> for Widening<'_, S> {
    fn report(&mut self, effect: E) {
        self.0.report(effect.into());
    }
}

fn apply<G: OneGame>(
    game: &mut G,
    mv: AnyMove,
    effects: &mut impl Sink<AnyEffect>,
) -> Result<G::Undo, AnyIllegal> {
    game.apply(G::own_move(mv).ok_or(AnyIllegal::OtherGame)?, &mut Widening(effects)).map_err(Into::into)
}

impl Game for AnyPosition {
    type Setup = AnySetup;
    type Move = AnyMove;
    type Effect = AnyEffect;
    type Undo = AnyUndo;
    type View = AnyView;
    /// Only Reef has any.
    type Sightings = <reef::Position as Game>::Sightings;
    type Illegal = AnyIllegal;

    const FORFEIT: AnyMove = AnyMove::Forfeit;

    fn start(setup: &AnySetup) -> Self {
        with_own!(setup, AnySetup(setup), G => G::start(setup).into())
    }

    fn seats(setup: &AnySetup) -> usize {
        with_own!(setup, AnySetup(setup), G => <G as Game>::seats(setup))
    }

    fn status(&self) -> Status {
        with_own!(self, Self(game), G => Game::status(game))
    }

    fn list_moves(&self, moves: &mut Vec<AnyMove>) {
        with_own!(self, Self(game), G => {
            let mut own = Vec::new();
            game.list_moves(&mut own);
            moves.extend(own.into_iter().map(G::any_move));
        });
    }

    fn apply(&mut self, mv: AnyMove, effects: &mut impl Sink<AnyEffect>) -> Result<AnyUndo, AnyIllegal> {
        Ok(match self {
            Self::Topsy(game) => AnyUndo::Topsy(apply(game, mv, effects)?),
            Self::Focus(game) => AnyUndo::Focus(apply(game, mv, effects)?.into()),
            Self::Reef(game) => AnyUndo::Reef(apply(game, mv, effects)?.into()),
        })
    }

    fn revert(&mut self, undo: AnyUndo) {
        match (self, undo) {
            (Self::Topsy(game), AnyUndo::Topsy(undo)) => game.revert(undo),
            (Self::Focus(game), AnyUndo::Focus(undo)) => game.revert(*undo),
            (Self::Reef(game), AnyUndo::Reef(undo)) => game.revert(*undo),
            _ => {}
        }
    }

    fn fingerprint(&self) -> u64 {
        with_own!(self, Self(game), G => Game::fingerprint(game))
    }

    fn view(&self, seat: Option<Seat>) -> AnyView {
        match self {
            Self::Topsy(game) => AnyView::Topsy(Game::view(game, seat).into()),
            Self::Focus(game) => AnyView::Focus(Game::view(game, seat).into()),
            Self::Reef(game) => AnyView::Reef(Game::view(game, seat).into()),
        }
    }

    fn sightings(&self, earlier: &[AnyUndo]) -> Self::Sightings {
        let Self::Reef(game) = self else { return Self::Sightings::default() };
        game.sightings(&Vec::from_iter(earlier.iter().filter_map(reef::Position::own_undo).cloned()))
    }

    fn team(&self, seat: Seat) -> Seats {
        with_own!(self, Self(game), G => Game::team(game, seat))
    }

    fn draw_status(&self) -> Status {
        with_own!(self, Self(game), G => game.draw_status())
    }

    fn numbering(&self) -> Numbering {
        with_own!(self, Self(game), G => Game::numbering(game))
    }

    fn forfeited(&self) -> Seats {
        with_own!(self, Self(game), G => Game::forfeited(game))
    }

    fn with_turn(&self, seat: Seat) -> Self {
        with_own!(self, Self(game), G => Game::with_turn(game, seat).into())
    }

    fn conceal(&self, setup: &AnySetup, moves: impl Iterator<Item = AnyMove>, seats: Seats) -> AnySetup {
        with_own!(self, Self(game), G => PartOf::narrow(setup)
            .map_or(*setup, |own| Game::conceal(game, own, moves.filter_map(G::own_move), seats).into()))
    }
}
