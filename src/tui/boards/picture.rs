//! A board as an illustration, with no panels and nobody playing on it.

use ratatui::layout::Rect;

use super::{BoardWidget, FullScreenGame, Panels, Scene};
use crate::games::with_game;
use crate::record::{Record, RecordError};
use crate::session::Session;
use crate::tui::paint::Surface;

/// Draws a scene by itself, as large as fits.
pub(crate) fn draw_alone<G: FullScreenGame>(scene: &Scene<'_, G>, area: Rect, surface: &mut Surface<'_>) {
    if area.is_empty() {
        return;
    }
    let mut board = G::Board::new(scene.view);
    board.follow(scene.view, scene.last);
    board.arrange(scene.view, area, Panels::Hidden, surface.cx.is_ascii());
    board.draw(scene, surface);
    board.draw_over_panels(scene, surface);
}

/// The position that a record leads to, whichever game it is, ready to draw at any size.
pub(crate) struct Picture(Box<Drawing>);

type Drawing = dyn Fn(Rect, &mut Surface<'_>) + Send;

impl Picture {
    pub(crate) fn of(record: &Record) -> Result<Self, RecordError> {
        with_game!(record.kind, G => Ok(Self::of_session(&record.open::<G>()?.0)))
    }

    pub(crate) fn of_session<G: FullScreenGame>(session: &Session<G>) -> Self {
        let (view, last) = (session.live().position().view(None), session.turns().last().map(|turn| turn.mv));
        Self(Box::new(move |area, surface| {
            draw_alone::<G>(&Scene { last, ..Scene::still(&view) }, area, surface)
        }))
    }

    pub(crate) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        (self.0)(area, surface);
    }
}
