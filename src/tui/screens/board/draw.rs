//! The board, with its banner and the room for its panels.

use ratatui::layout::Rect;

use super::{BoardController, Chooser, Pending};
use crate::bots::Analysis;
use crate::games::AnyMove;
use crate::rules::{Game, Place};
use crate::session::Player;
use crate::tui::boards::{Note, Phase, Scene, Targets};
use crate::tui::paint::Surface;
use crate::tui::panels::{Banner, draw_news};
use crate::tui::timeline::Direction;

/// What a screen adds to the board.
#[derive(Default)]
pub(in super::super) struct Extras<'a> {
    /// Whether to hide the selection even though a move could be chosen.
    pub(in super::super) is_still: bool,
    /// The analysis and the notes are left out while they are not of what is on show.
    pub(in super::super) analysis: Option<&'a Analysis>,
    pub(in super::super) notes: &'a [(Place, Note)],
    pub(in super::super) compared: &'a [(Note, AnyMove)],
    pub(in super::super) targets: Targets,
    /// Whether to leave the pieces unnumbered, even for someone who has turned the ages on.
    pub(in super::super) hides_ages: bool,
    pub(in super::super) players: &'a [Player],
    /// It goes over a board on which nothing is moving or being previewed.
    pub(in super::super) banner: Option<Banner>,
    /// Whether to say what the last move did, while there is no banner.
    pub(in super::super) shows_news: bool,
}

impl BoardController {
    /// `draw_panels` is called if there is room for panels. It may call [`Self::draw_panel`] for the board's own.
    pub(in super::super) fn draw(
        &self,
        extras: Extras<'_>,
        surface: &mut Surface<'_>,
        draw_panels: impl FnOnce(Rect, &Scene<'_>, &mut Surface<'_>),
    ) {
        let scene = self.scene(&extras, surface);
        self.widget.draw(&scene, surface);
        match self.banner(&scene.phase, extras.banner, surface) {
            Some(banner) => banner.draw(self.areas.banner, surface),
            None if extras.shows_news && !self.is_moving() => draw_news(&self.news, self.areas.news, surface),
            None => {}
        }
        if self.has_panels() {
            draw_panels(self.areas.panels, &scene, surface);
        }
        self.widget.draw_over_panels(&scene, surface);
    }

    /// Draws any panel of the board's own at the top of `area`, and leaves it what remains.
    pub(in super::super) fn draw_panel(&self, scene: &Scene<'_>, area: &mut Rect, surface: &mut Surface<'_>) {
        self.widget.draw_panel(scene, area, surface);
    }

    /// Marks for the cells that a refutation turns on, while the board stands so many moves in.
    pub(in super::super) fn dangers(&self, places: &[Place], moves: usize) -> Vec<(Place, Note)> {
        Note::Danger
            .on(places)
            .filter(|_| self.line().len() == moves && !self.cursor.status().is_over())
            .collect()
    }

    fn scene<'a>(&'a self, extras: &Extras<'a>, surface: &Surface<'_>) -> Scene<'a> {
        let view = self.early.as_ref().map_or(&*self.view, |early| &early.view);
        let still = Scene {
            last: self.last_move(),
            players: extras.players,
            targets: extras.targets,
            shows_ages: surface.cx.shows_ages && !extras.hides_ages,
            ..Scene::still(view)
        };
        let is_choosing =
            self.chooser == Chooser::Mover && !extras.is_still && !self.cursor.status().is_over();
        match (self.timeline.moment(surface.cx.now), &self.pending) {
            // The panels wait for a move to finish, so that they never tell its outcome early.
            (Some(moment), _) => Scene { view: &moment.clip.before, phase: Phase::Moving(moment), ..still },
            (None, Pending::Preview(clip, _)) => Scene { phase: Phase::Previewing(clip), ..still },
            _ if self.early.is_some() => Scene { phase: Phase::Choosing, ..still },
            _ => {
                let phase = if is_choosing { Phase::Choosing } else { Phase::Still };
                Scene {
                    phase,
                    analysis: extras.analysis,
                    notes: extras.notes,
                    compared: extras.compared,
                    ..still
                }
            }
        }
    }

    fn banner(&self, phase: &Phase<'_>, given: Option<Banner>, surface: &Surface<'_>) -> Option<Banner> {
        let numbering = self.cursor.position().numbering();
        match phase {
            Phase::Moving(moment) if moment.direction == Direction::Forwards => moment.caption(),
            Phase::Moving(moment) => moment
                .caption()
                .map(|_| Banner::caption("Going back over", moment.clip.turn.mv.name(numbering))),
            Phase::Previewing(clip) => Some(Banner::preview(&clip.turn.mv.deed(numbering).name, surface)),
            Phase::Choosing => given.or_else(|| {
                self.widget
                    .finished_move(self.early.as_ref().map_or(&self.view, |early| &early.view))
                    .map(|_| Banner::preview("your move", surface))
            }),
            Phase::Still | Phase::Editing(_) => given.or_else(|| {
                Some(Banner::new(surface.names.verdict(self.cursor.status()), self.cursor.reason()?))
            }),
        }
    }
}
