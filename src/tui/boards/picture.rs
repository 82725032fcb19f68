//! A board as an illustration, with no panels and nobody playing on it.

use ratatui::layout::Rect;

use super::{AnyBoard, Panels, Scene, Targets};
use crate::games::AnyView;
use crate::rules::Game;
use crate::session::{Names, Session};
use crate::tui::paint::Surface;

/// Draws a scene by itself, as large as fits.
pub(crate) fn draw_alone(scene: &Scene<'_>, area: Rect, surface: &mut Surface<'_>) {
    if area.is_empty() {
        return;
    }
    let mut board = AnyBoard::new(scene.view);
    board.follow(scene.view, scene.last);
    board.arrange(scene.view, area, Panels::Hidden, surface.cx.grain());
    board.draw(scene, surface);
    board.draw_over_panels(scene, surface);
}

/// The position that a game has reached, ready to draw at any size.
pub(crate) struct Picture {
    view: AnyView,
    /// Some boards are headed by their owners' names.
    names: Names,
}

impl Picture {
    pub(crate) fn of(session: &Session) -> Self {
        Self {
            view: session.live().position().view(None),
            names: Names::on_screen(session.kind(), session.players(), None),
        }
    }

    pub(crate) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let screens_names = std::mem::replace(&mut surface.names, self.names.clone());
        draw_alone(&Scene { targets: Targets::Hidden, ..Scene::still(&self.view) }, area, surface);
        surface.names = screens_names;
    }
}
