//! The board of whichever game is being played, so that every screen is compiled once. [`BoardWidget`] describes
//! each item.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::focus::FocusBoard;
use super::reef::ReefBoard;
use super::topsy::TopsyBoard;
use super::{Areas, Banner, BoardWidget, Draft, FullScreenGame, Looks, Panels, Phase, Response, Scene};
use crate::bots::Analysis;
use crate::games::{AnyMove, AnyPosition, AnyUndo, AnyView, GameKind, OneGame, PartOf, with_game, with_own};
use crate::rules::{Numbering, Place, Seat};
use crate::session::Turn;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::Hint;
use crate::tui::paint::{Grain, Surface, width_of};
use crate::tui::theme::Role;
use crate::tui::timeline::{Clip, Moment};

type Board<G> = <G as FullScreenGame>::Board;

/// Given a view of another game, it does nothing.
pub(crate) enum AnyBoard {
    Topsy(TopsyBoard),
    Focus(FocusBoard),
    Reef(ReefBoard),
}

/// Evaluates `$body` with a board and a view in their own game's types.
macro_rules! with_view {
    ($any:expr, $board:ident, $view:ident, $game:ident => $body:expr) => {
        with_own!($any, AnyBoard($board), $game => $game::own_view($view).map(|$view| $body).unwrap_or_default())
    };
}

impl AnyBoard {
    pub(crate) fn new(view: &AnyView) -> Self {
        match view {
            AnyView::Topsy(view) => Self::Topsy(TopsyBoard::new(view)),
            AnyView::Focus(view) => Self::Focus(FocusBoard::new(view)),
            AnyView::Reef(view) => Self::Reef(ReefBoard::new(view)),
        }
    }

    pub(crate) fn follow(&mut self, view: &AnyView, last: Option<AnyMove>) {
        with_view!(self, board, view, G => board.follow(view, last.and_then(G::own_move)));
    }

    pub(crate) fn arrange(&mut self, view: &AnyView, area: Rect, panels: Panels, grain: Grain) -> Areas {
        with_view!(self, board, view, G => board.arrange(view, area, panels, grain))
    }

    pub(crate) fn handle(&mut self, view: &AnyView, input: &Input) -> Response {
        with_view!(self, board, view, G => board.handle(view, input).map(G::any_move))
    }

    pub(crate) fn suggest(&mut self, view: &AnyView, mv: AnyMove) -> Response {
        with_view!(self, board, view, G => {
            G::own_move(mv).map(|mv| board.suggest(view, mv).map(G::any_move)).unwrap_or_default()
        })
    }

    pub(crate) fn point_at(&mut self, view: &AnyView, place: Place) {
        with_view!(self, board, view, G => board.point_at(view, place));
    }

    pub(crate) fn claims_key(&self, key: char) -> bool {
        with_own!(self, Self(board), G => board.claims_key(key))
    }

    pub(crate) fn is_mid_move(&self) -> bool {
        with_own!(self, Self(board), G => board.is_mid_move())
    }

    pub(crate) fn finished_move(&self, view: &AnyView) -> Option<AnyMove> {
        with_view!(self, board, view, G => board.finished_move(view).map(G::any_move))
    }

    pub(crate) fn draw(&self, scene: &Scene<'_>, surface: &mut Surface<'_>) {
        with_own!(self, Self(board), G => scene.narrowed::<G>(|scene| board.draw(scene, surface)));
    }

    pub(crate) fn draw_panel(&self, scene: &Scene<'_>, area: &mut Rect, surface: &mut Surface<'_>) {
        with_own!(self, Self(board), G => scene.narrowed::<G>(|scene| board.draw_panel(scene, area, surface)));
    }

    pub(crate) fn draw_over_panels(&self, scene: &Scene<'_>, surface: &mut Surface<'_>) {
        with_own!(self, Self(board), G => scene.narrowed::<G>(|scene| board.draw_over_panels(scene, surface)));
    }

    pub(crate) fn instruction(&self, view: &AnyView, cx: &Context) -> String {
        with_view!(self, board, view, G => board.instruction(view, cx))
    }

    pub(crate) fn hints(&self, view: &AnyView) -> Vec<Hint> {
        with_view!(self, board, view, G => board.hints(view))
    }
}

pub(crate) const fn looks(kind: GameKind) -> Looks {
    with_game!(kind, G => Board::<G>::LOOKS)
}

pub(crate) fn name_colour(kind: GameKind, seat: Seat) -> Option<Role> {
    with_game!(kind, G => Board::<G>::name_colour(seat))
}

/// A seat's piece in the game that the surface's names are of.
pub(crate) fn token(seat: Seat, surface: &Surface<'_>) -> Option<Span<'static>> {
    with_game!(surface.names.kind(), G => Board::<G>::token(seat, surface))
}

pub(crate) fn has_key(view: &AnyView, key: char) -> bool {
    with_own!(view, AnyView(view), G => Board::<G>::has_key(view, key))
}

pub(crate) fn notation_advice(view: &AnyView) -> String {
    with_own!(view, AnyView(view), G => Board::<G>::notation_advice(view))
}

pub(crate) fn tallies(view: &AnyView, seat: Seat) -> Vec<usize> {
    with_own!(view, AnyView(view), G => Board::<G>::tallies(view, seat))
}

pub(crate) fn foretell(kind: GameKind, mv: AnyMove) -> &'static str {
    with_game!(kind, G => G::own_move(mv).map_or("", Board::<G>::foretell))
}

pub(crate) fn shows_verdict_on(kind: GameKind, mv: AnyMove) -> bool {
    with_game!(kind, G => G::own_move(mv).is_some_and(Board::<G>::shows_verdict_on))
}

/// A move's name, or something shorter if that does not fit.
pub(crate) fn short_name(mv: AnyMove, numbering: Numbering, width: u16) -> String {
    match (mv.deed(numbering).name, mv) {
        (name, _) if width_of(&name) <= width => name,
        (_, AnyMove::Topsy(mv)) => TopsyBoard::short_name(mv, numbering),
        (_, AnyMove::Focus(mv)) => FocusBoard::short_name(mv, numbering),
        (_, AnyMove::Reef(mv)) => ReefBoard::short_name(mv, numbering),
        (_, AnyMove::Forfeit) => "out".into(),
    }
}

pub(crate) fn log_entry(before: &AnyUndo, mv: AnyMove, width: u16) -> Option<String> {
    with_own!(before, AnyUndo(before), G => Board::<G>::log_entry(before, G::own_move(mv)?, width))
}

/// The position for the editor, in a game that can be set up.
pub(crate) fn draft(position: &AnyPosition) -> Option<Box<dyn Draft>> {
    with_own!(position, AnyPosition(position), G => position.draft())
}

impl Clip {
    /// How long it takes to show at the usual speed.
    pub(crate) fn seconds(&self) -> f32 {
        with_game!(self.before.kind(), G => self.narrowed::<G>().map_or(0.0, |clip| Board::<G>::seconds(&clip)))
    }

    fn narrowed<G: OneGame>(&self) -> Option<Clip<G>> {
        Some(Clip {
            before: Arc::clone(G::own_view(&self.before)?),
            after: Arc::clone(G::own_view(&self.after)?),
            turn: Turn { seat: self.turn.seat, mv: G::own_move(self.turn.mv)? },
            effects: self.effects.iter().filter_map(PartOf::narrow).cloned().collect(),
        })
    }
}

impl Moment<'_> {
    pub(crate) fn caption(&self) -> Option<Banner> {
        let &Self { clip, seconds, direction } = self;
        with_game!(clip.before.kind(), G => Board::<G>::caption(&Moment { clip: &clip.narrowed::<G>()?, seconds, direction }))
    }
}

impl Scene<'_> {
    /// Gives `draw` the same scene in one game's own types.
    fn narrowed<G: OneGame>(&self, draw: impl FnOnce(&Scene<'_, G>)) -> Option<()> {
        let clip;
        let phase = match self.phase {
            Phase::Still => Phase::Still,
            Phase::Choosing => Phase::Choosing,
            Phase::Editing(place) => Phase::Editing(place),
            Phase::Previewing(any) => {
                clip = any.narrowed()?;
                Phase::Previewing(&clip)
            }
            Phase::Moving(Moment { clip: any, seconds, direction }) => {
                clip = any.narrowed()?;
                Phase::Moving(Moment { clip: &clip, seconds, direction })
            }
        };
        let analysis = self.analysis.map(Analysis::narrowed::<G>);
        let (view, last) = (&**G::own_view(self.view)?, self.last.and_then(G::own_move));
        draw(&Scene {
            view,
            last,
            phase,
            analysis: analysis.as_ref(),
            players: self.players,
            notes: self.notes,
            compared: &Vec::from_iter(
                self.compared.iter().filter_map(|&(note, mv)| Some((note, G::own_move(mv)?))),
            ),
            targets: self.targets,
            shows_ages: self.shows_ages,
        });
        Some(())
    }
}
