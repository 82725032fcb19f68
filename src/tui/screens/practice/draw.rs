//! The board, the lesson's text beside it, and the words round them.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{PracticeScreen, Stage};
use crate::rules::Place;
use crate::tui::boards::{BoardWidget, FullScreenGame, Note, Scene};
use crate::tui::context::Context;
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, centred, take_top};
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::theme::Role;

const READING_WIDTH: u16 = 60;
const NEXT: Hint = Hint(&[Action::Confirm], "next");
const SKIP: Hint = Hint(&[Action::Later], "skip");

impl<G: FullScreenGame> PracticeScreen<G> {
    pub(super) fn draw_body(&self, area: Rect, surface: &mut Surface<'_>) {
        if self.is_reading() {
            let area = centred(area.inner(Margin::new(1, 0)), READING_WIDTH, area.height);
            let mut lines = surface.paragraph(&self.practice.caption().subtitle, area.width, Role::Heading);
            lines.extend(self.text(area, surface));
            surface.hotspot(area, Spot::Action(Action::Confirm));
            return surface.lines(centred(area, area.width, lines.len() as u16), lines);
        }
        let (notes, players) = (self.notes(), self.practice.exercise().session.players());
        let is_choosing = matches!(self.stage, Stage::Asking) && !self.board.is_busy();
        let scene = Scene { players, ..self.board.scene(is_choosing, None, &notes, surface.cx) };
        self.board.draw(&scene, surface, |mut area, board, surface| {
            let lines = self.text(area.inner(Margin::new(2, 1)), surface);
            let inside =
                surface.panel(take_top(&mut area, lines.len() as u16 + 2), self.practice.caption().title);
            surface.lines(inside, lines);
            if !self.practice.exercise().script.hides_panel {
                board.draw_panel(&scene, &mut area, surface);
            }
        });
    }

    /// Paragraphs are spaced out if they still fit.
    fn text(&self, room: Rect, surface: &Surface<'_>) -> Vec<Line<'static>> {
        let (exercise, caption) = (self.practice.exercise(), self.practice.caption());
        let keys = surface.cx.with_keys(&exercise.script.keys, G::SCOPE);
        let paragraphs = match self.stage {
            Stage::Solved | Stage::GivenUp if !self.board.is_busy() => [
                (exercise.script.text.as_str(), Role::Text),
                (&caption.afterword, Role::Text),
                (caption.line_to_share.as_deref().unwrap_or_default(), Role::Muted),
            ],
            _ if exercise.script.text.is_empty() => {
                [(self.practice.task(), Role::Text), ("", Role::Text), ("", Role::Text)]
            }
            _ => [(exercise.script.text.as_str(), Role::Text), (&keys, Role::Muted), ("", Role::Text)],
        };
        let mut blocks: Vec<_> = paragraphs
            .iter()
            .filter(|(text, _)| !text.is_empty())
            .map(|&(text, role)| surface.paragraph(text, room.width, role))
            .collect();
        if !G::HAS_SECRETS && !self.is_reading() {
            let side = format!(" You are {}", G::seat_name(exercise.solver()));
            blocks.insert(0, vec![vec![G::Board::token(exercise.solver(), surface), side.into()].into()]);
        }
        Some(blocks.join(&Line::default()))
            .filter(|lines| lines.len() < room.height.into())
            .unwrap_or_else(|| blocks.concat())
    }

    fn notes(&self) -> Vec<(Place, Note)> {
        let Stage::Wrong(mistake) = &self.stage else { return Vec::new() };
        self.board.dangers(&mistake.places.0, self.practice.cursor().turns().len() + 1 + mistake.places.1)
    }

    pub(super) fn chrome(&self, cx: &Context) -> ChromeText<'_> {
        let caption = self.practice.caption();
        let message = || self.notice.clone().unwrap_or_else(|| self.message(cx)).into();
        ChromeText {
            title: caption.title,
            subtitle: caption.subtitle.clone(),
            corner: Some(self.practice.warning().map_or_else(
                || Notice::new(&caption.standing, Role::Muted),
                |_| Notice::warning("NOT SAVED"),
            )),
            message: self.board.prompt().unwrap_or_else(message),
            hints: self.hints(),
            exits: ChromeText::BACK,
        }
    }

    fn message(&self, cx: &Context) -> Notice {
        let (script, caption) = (&self.practice.exercise().script, self.practice.caption());
        // The panel says it, where there is one.
        let afterword = if self.board.places.panels.is_empty() { caption.afterword.as_str() } else { "" };
        match &self.stage {
            Stage::Asking if self.is_reading() => Notice::plain(""),
            Stage::Asking if self.board.is_mid_move() && !self.board.is_previewing() => {
                Notice::plain(cx.with_keys(&self.board.instruction(cx), G::SCOPE))
            }
            Stage::Asking => Notice::new(self.practice.task(), Role::Heading),
            Stage::Judging(_) => Notice::plain("Looking at that…"),
            Stage::Wrong(mistake) if mistake.is_a_slower_win => {
                Notice::plain(format!("{} Trying again costs nothing.", mistake.words))
            }
            Stage::Wrong(mistake) => Notice::warning(&mistake.words),
            Stage::Solved => Notice::new(format!("{} {afterword}", script.praise).trim_end(), Role::Good),
            Stage::GivenUp => {
                let session = &self.practice.exercise().session;
                let shown = self.board.line().iter().skip(self.practice.cursor().turns().len());
                Notice::plain(format!(
                    "The solution: {}",
                    shown.map(|turn| session.describe(turn.mv)).collect::<Vec<_>>().join(", ")
                ))
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let ways_out = self
            .practice
            .allows_hints()
            .then_some(Hint(&[Action::Tip], "hint"))
            .into_iter()
            .chain([Hint(&[Action::Resign], "solution"), SKIP]);
        match self.stage {
            _ if self.is_reading() => vec![Hint(&[Action::Confirm], "try it"), SKIP],
            // In a puzzle, how to drop a piece is the first to give way.
            Stage::Asking if self.practice.exercise().script.text.is_empty() && !self.board.is_mid_move() => {
                let (basics, specials): (Vec<_>, Vec<_>) = self
                    .board
                    .hints()
                    .into_iter()
                    .partition(|hint| matches!(hint.0, [Action::Left | Action::Confirm, ..]));
                specials.into_iter().chain(ways_out).chain(basics).collect()
            }
            Stage::Asking => self.board.hints().into_iter().chain(ways_out).collect(),
            Stage::Judging(_) => Vec::new(),
            Stage::Wrong(_) => [Hint(&[Action::Confirm], "try again")].into_iter().chain(ways_out).collect(),
            Stage::Solved | Stage::GivenUp => {
                let share = self
                    .practice
                    .caption()
                    .line_to_share
                    .as_ref()
                    .map(|_| Hint(&[Action::Copy], "copy to share"));
                [NEXT]
                    .into_iter()
                    .chain(share)
                    .chain((!G::HAS_SECRETS).then_some(Hint(&[Action::Explore], "analyse")))
                    .collect()
            }
        }
    }
}
