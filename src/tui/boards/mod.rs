//! Each game's own part of the screen.

mod any;
mod cell_keys;
mod counter;
mod draft;
mod focus;
mod grid;
mod picture;
mod reef;
mod stage;
mod topsy;

use ratatui::layout::Rect;
use ratatui::text::Span;

pub(crate) use self::any::{
    AnyBoard, draft, foretell, has_key, log_entry, looks, name_colour, notation_advice, short_name,
    shows_verdict_on, tallies, token,
};
pub(crate) use self::draft::{Draft, Tool};
pub(crate) use self::picture::{Picture, draw_alone};
use self::stage::Stage;
use super::context::Context;
use super::input::Input;
use super::keymap::Hint;
use super::paint::Surface;
use super::panels::Banner;
use super::theme::Role;
use super::timeline::{Clip, Moment};
use crate::bots::Analysis;
use crate::games::{AnyMove, AnyPosition, OneGame};
use crate::rules::{Game, Numbering, Place, Seat};
use crate::session::Player;
use crate::tui::paint::Grain;

/// A game that can be played full screen.
pub(crate) trait FullScreenGame: OneGame {
    type Board: BoardWidget<Self>;

    /// The position for the editor, in a game that can be set up.
    fn draft(&self) -> Option<Box<dyn Draft>> {
        None
    }
}

/// What a board is asked to draw.
pub(crate) struct Scene<'a, G: Game = AnyPosition> {
    pub(crate) view: &'a G::View,
    /// The move that led to `view`.
    pub(crate) last: Option<G::Move>,
    pub(crate) phase: Phase<'a, G>,
    /// The coach's verdicts on `view`, when they are wanted.
    pub(crate) analysis: Option<&'a Analysis<G::Move>>,
    /// The players by seat. It is empty where it does not matter who plays.
    pub(crate) players: &'a [Player],
    pub(crate) notes: &'a [(Place, Note)],
    /// The moves that a review is comparing, for a board that has no cells to mark them by.
    pub(crate) compared: &'a [(Note, G::Move)],
    pub(crate) targets: Targets,
    pub(crate) shows_ages: bool,
}

/// Whose pieces are marked as those that an offset would take.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) enum Targets {
    Hidden,
    #[default]
    Movers,
    Both,
}

impl Targets {
    /// For a board that shows these moves and takes none, where the marks matter only to an offset.
    pub(crate) fn to_explain(mut moves: impl Iterator<Item = AnyMove>) -> Self {
        if moves.any(|mv| mv == crate::games::topsy::Move::Offset.into()) {
            Self::Movers
        } else {
            Self::Hidden
        }
    }
}

/// What the coach has to say of a cell.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Note {
    Danger,
    Played,
    Better,
}

impl Note {
    pub(crate) fn on(self, places: &[Place]) -> impl Iterator<Item = (Place, Self)> {
        places.iter().map(move |&place| (place, self))
    }

    /// Its symbol's role in a sentence, away from the board.
    pub(crate) const fn text_role(self) -> Role {
        if matches!(self, Self::Better) { Role::Good } else { Role::Warning }
    }

    pub(crate) const fn symbol(self) -> &'static str {
        match self {
            Self::Danger => "◆",
            Self::Played => "×",
            Self::Better => "★",
        }
    }

    /// The paint of its cell.
    pub(crate) const fn role(self) -> Role {
        match self {
            Self::Danger | Self::Played => Role::Oldest,
            Self::Better => Role::Newest,
        }
    }
}

impl<'a, G: Game> Scene<'a, G> {
    pub(crate) const fn still(view: &'a G::View) -> Self {
        Self {
            view,
            last: None,
            phase: Phase::Still,
            analysis: None,
            players: &[],
            notes: &[],
            compared: &[],
            targets: Targets::Movers,
            shows_ages: false,
        }
    }
}

pub(crate) enum Phase<'a, G: Game = AnyPosition> {
    /// Nobody at the keyboard is choosing a move.
    Still,
    Choosing,
    /// A move is being considered, and the board shows what it would leave.
    Previewing(&'a Clip<G>),
    Moving(Moment<'a, G>),
    /// Pieces are being set up, with a cursor on this cell.
    Editing(Place),
}

/// Whether a board shares its area with the panels.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Panels {
    Beside,
    Hidden,
}

/// The areas that a board leaves for the shared parts. Any may be empty.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Areas {
    /// Room for a banner, where it covers no piece.
    pub(crate) banner: Rect,
    /// Room for a sentence on the last move, while there is no banner.
    pub(crate) news: Rect,
    pub(crate) panels: Rect,
}

/// What came of an input that a board was given.
#[derive(Default)]
pub(crate) enum Response<Move = AnyMove> {
    #[default]
    Nothing,
    Play(Move),
    /// A key has moved the selection to this move, which a setting may play at once.
    Named(Move),
    /// Show what the move would do, and play it only if that is confirmed.
    Preview(Move),
    Refuse(String),
}

impl<Move> Response<Move> {
    fn map<Other>(self, convert: fn(Move) -> Other) -> Response<Other> {
        match self {
            Self::Nothing => Response::Nothing,
            Self::Play(mv) => Response::Play(convert(mv)),
            Self::Named(mv) => Response::Named(convert(mv)),
            Self::Preview(mv) => Response::Preview(convert(mv)),
            Self::Refuse(reason) => Response::Refuse(reason),
        }
    }
}

/// What the shared screens and panels need to know of a game's board.
pub(crate) struct Looks {
    pub(crate) help_pages: &'static [HelpPage],
    /// The columns that a demonstration needs to look its best in an 80×24 window.
    pub(crate) demonstration_width: u16,
    /// How the game is won, unless its setup says that.
    pub(crate) goal: Option<&'static str>,
    /// What each of [`BoardWidget::tallies`] counts, in a word.
    pub(crate) tallies: &'static [&'static str],
}

/// A page of help. `{action-name}` in its text stands for that action's key.
pub(crate) struct HelpPage {
    pub(crate) title: &'static str,
    pub(crate) text: &'static str,
    /// A record, and how many of its last moves to play in a loop.
    pub(crate) demonstration: (&'static str, usize),
}

/// A board widget. It holds the selection and any half-made move, and never a rule.
pub(crate) trait BoardWidget<G: Game>: Sized {
    const LOOKS: Looks;

    fn new(view: &G::View) -> Self;

    /// The position has changed. `last` is the move that led to it.
    fn follow(&mut self, view: &G::View, last: Option<G::Move>);

    /// Fits the board to an area, scrolling if it must.
    fn arrange(&mut self, view: &G::View, area: Rect, panels: Panels, grain: Grain) -> Areas;

    fn handle(&mut self, view: &G::View, input: &Input) -> Response<G::Move>;

    /// Whether a character names a column or a row of this board.
    fn has_key(view: &G::View, key: char) -> bool;

    /// Whether a character names a place just now, though it may also be a command's key.
    fn claims_key(&self, _: char) -> bool {
        false
    }

    /// Puts the selection on a suggested move, or asks for it to be previewed.
    fn suggest(&mut self, view: &G::View, mv: G::Move) -> Response<G::Move>;

    /// Brings a cell into view, and selects it.
    fn point_at(&mut self, _: &G::View, _: Place) {}

    /// Whether a move of several steps has been begun, and can be backed out of.
    fn is_mid_move(&self) -> bool {
        false
    }

    /// A move that has been put together in several steps, and lacks only its confirmation.
    fn finished_move(&self, _: &G::View) -> Option<G::Move> {
        None
    }

    /// What a move that is previewed would do, as a sentence.
    fn foretell(_: G::Move) -> &'static str {
        ""
    }

    /// Whether a verdict on this move has a place on the board itself.
    fn shows_verdict_on(_: G::Move) -> bool {
        false
    }

    fn draw(&self, scene: &Scene<'_, G>, surface: &mut Surface<'_>);

    /// Draws any panel of its own at the top of `area`, and leaves it what remains.
    fn draw_panel(&self, _: &Scene<'_, G>, _area: &mut Rect, _: &mut Surface<'_>) {}

    /// Draws whatever travels between the board and the panels, after both.
    fn draw_over_panels(&self, _: &Scene<'_, G>, _: &mut Surface<'_>) {}

    /// What the mover can do now, with `{action-name}` for keys.
    fn instruction(&self, view: &G::View, cx: &Context) -> String;

    /// They stay in their places through a whole game.
    fn hints(&self, view: &G::View) -> Vec<Hint>;

    /// How to write a move, for the prompt that takes one.
    fn notation_advice(view: &G::View) -> String;

    /// How long a move takes to show at the usual speed.
    fn seconds(clip: &Clip<G>) -> f32;

    /// What is happening at this instant of a move, where it needs saying.
    fn caption(moment: &Moment<'_, G>) -> Option<Banner>;

    /// A move where its name is too long.
    fn short_name(mv: G::Move, numbering: Numbering) -> String;

    /// A move as the list of moves has it in so many columns, if there is more to say of it than its name.
    fn log_entry(_before: &G::Undo, _: G::Move, _width: u16) -> Option<String> {
        None
    }

    fn name_colour(_: Seat) -> Option<Role> {
        None
    }

    /// A seat's piece, three columns wide, if seats have pieces of their own.
    fn token(_: Seat, _: &Surface<'_>) -> Option<Span<'static>> {
        None
    }

    /// The figures that stand beside a seat's name.
    fn tallies(_: &G::View, _: Seat) -> Vec<usize> {
        Vec::new()
    }
}
