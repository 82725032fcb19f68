//! The board, the lesson's text beside it, and the words round them.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{PracticeScreen, Step};
use crate::bots::places_of;
use crate::rules::{Game, Message, Place, message, side};
use crate::training::{Hints, Mistake};
use crate::tui::boards::{self, Note};
use crate::tui::context::Context;
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, centred, take_top};
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::screens::Screen;
use crate::tui::screens::board::Extras;
use crate::tui::theme::Role;

const READING_WIDTH: u16 = 60;
const NEXT: Hint = Hint(&[Action::Confirm], "next");
const SKIP: Hint = Hint(&[Action::Later], "skip");

impl PracticeScreen {
    pub(super) fn draw_body(&self, area: Rect, surface: &mut Surface<'_>) {
        if self.is_reading() {
            let area = centred(area.inner(Margin::new(1, 0)), READING_WIDTH, area.height);
            let mut lines =
                surface.paragraph(self.practice.caption().subtitle.as_str(), area.width, Role::Heading);
            lines.extend(self.text(area, surface));
            surface.hotspot(area, Spot::Action(Action::Confirm));
            return surface.lines(centred(area, area.width, lines.len() as u16), lines);
        }
        let (notes, players) = (self.notes(), self.practice.exercise().session.players());
        let is_choosing = matches!(self.step, Step::Asking) && !self.board.is_busy();
        let extras = Extras { is_still: !is_choosing, notes: &notes, players, ..Extras::default() };
        self.board.draw(extras, surface, |mut area, scene, surface| {
            let lines = self.text(area.inner(Margin::new(2, 1)), surface);
            let inside =
                surface.panel(take_top(&mut area, lines.len() as u16 + 2), self.practice.caption().title);
            surface.lines(inside, lines);
            if !self.practice.exercise().script.hides_panel {
                self.board.draw_panel(scene, &mut area, surface);
            }
        });
    }

    /// Paragraphs are spaced out if they still fit.
    fn text(&self, room: Rect, surface: &Surface<'_>) -> Vec<Line<'static>> {
        let (exercise, caption) = (self.practice.exercise(), self.practice.caption());
        let (text, keys) =
            (exercise.script.text.as_str(), surface.cx.with_keys(&exercise.script.keys, self.scope()));
        let paragraphs: Vec<(Message, Role)> = match self.step {
            Step::Solved(_) | Step::GivenUp if !self.board.is_busy() => vec![
                (text.into(), Role::Text),
                (caption.afterword.as_str().into(), Role::Text),
                (caption.line_to_share.clone().into(), Role::Muted),
            ],
            _ if text.is_empty() => vec![(self.practice.task(), Role::Text)],
            _ => vec![(text.into(), Role::Text), (keys.into(), Role::Muted)],
        };
        let paragraphs = paragraphs.into_iter().filter(|(text, _)| !text.is_empty());
        let mut blocks: Vec<_> =
            paragraphs.map(|(text, role)| surface.paragraph(text, room.width, role)).collect();
        if !self.board.kind().seats_are_numbered() && !self.is_reading() {
            let mut line = surface.words(message![" You are ", side(exercise.solver())], Role::Text);
            line.spans.insert(0, boards::token(exercise.solver(), surface));
            blocks.insert(0, vec![line]);
        }
        Some(blocks.join(&Line::default()))
            .filter(|lines| lines.len() < room.height.into())
            .unwrap_or_else(|| blocks.concat())
    }

    fn notes(&self) -> Vec<(Place, Note)> {
        let cursor = self.practice.cursor();
        match (&self.step, &self.practice.exercise().error) {
            (Step::Wrong(Mistake { places: (places, after), .. }), _) => {
                self.board.dangers(places, cursor.turns().len() + 1 + after)
            }
            (Step::Asking, Some(error)) => Note::Played
                .on(&places_of(&cursor.position().view(Some(error.turn.seat)), error.turn.mv))
                .collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn chrome(&self, cx: &Context) -> ChromeText<'_> {
        let caption = self.practice.caption();
        let message = || self.notice.clone().unwrap_or_else(|| self.message(cx)).into();
        ChromeText {
            title: caption.title,
            subtitle: caption.subtitle.as_str().into(),
            corner: Some(self.practice.warning().map_or_else(
                || Notice::new(caption.standing.as_str(), Role::Muted),
                |_| Notice::warning("NOT SAVED"),
            )),
            message: self.board.prompt().unwrap_or_else(message),
            hints: self.hints(),
            exits: ChromeText::BACK,
        }
    }

    fn message(&self, cx: &Context) -> Notice {
        let (exercise, caption) = (self.practice.exercise(), self.practice.caption());
        // The panel says it, where there is one.
        let afterword = if self.board.has_panels() { "" } else { caption.afterword.as_str() };
        match &self.step {
            Step::Asking if self.is_reading() => Notice::plain(""),
            Step::Asking if self.board.is_mid_move() && self.board.previewed().is_none() => {
                Notice::plain(self.board.instruction(cx))
            }
            Step::Asking => Notice::new(self.practice.task(), Role::Heading),
            Step::Judging(_) => Notice::plain("Looking at that…"),
            Step::Wrong(mistake) if mistake.is_a_slower_win => {
                Notice::plain(message![&mistake.words, " Trying again costs nothing."])
            }
            Step::Wrong(mistake) => Notice::warning(&mistake.words),
            Step::Solved(praise) => {
                Notice::new(Message::join([praise.clone(), afterword.into()], " "), Role::Good)
            }
            Step::GivenUp => {
                if let Some(error) = &exercise.error {
                    return Notice::plain(message!["Best: ", &error.tip]);
                }
                let session = &exercise.session;
                let shown = self.board.line().iter().skip(self.practice.cursor().turns().len());
                Notice::plain(format!(
                    "The solution: {}",
                    shown.map(|turn| session.describe(turn.mv)).collect::<Vec<_>>().join(", ")
                ))
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let solution = Hint(&[Action::Resign], "solution");
        let ways_out = match self.practice.hints() {
            Hints::Nothing => vec![solution, SKIP],
            Hints::StepByStep => vec![Hint(&[Action::Tip], "hint"), solution, SKIP],
            Hints::TheAnswer => vec![Hint(&[Action::Tip], "answer"), SKIP],
        };
        match self.step {
            _ if self.is_reading() => vec![Hint(&[Action::Confirm], "try it"), SKIP],
            // In a puzzle, how to drop a piece is the first to give way.
            Step::Asking if self.practice.exercise().script.text.is_empty() && !self.board.is_mid_move() => {
                let (basics, specials): (Vec<_>, Vec<_>) = self
                    .board
                    .hints()
                    .into_iter()
                    .partition(|hint| matches!(hint.0, [Action::Left | Action::Confirm, ..]));
                specials.into_iter().chain(ways_out).chain(basics).collect()
            }
            Step::Asking => self.board.hints().into_iter().chain(ways_out).collect(),
            Step::Judging(_) => Vec::new(),
            Step::Wrong(_) => [Hint(&[Action::Confirm], "try again")].into_iter().chain(ways_out).collect(),
            Step::Solved(_) | Step::GivenUp => {
                let share = self
                    .practice
                    .caption()
                    .line_to_share
                    .as_ref()
                    .map(|_| Hint(&[Action::Copy], "copy to share"));
                [NEXT]
                    .into_iter()
                    .chain(share)
                    .chain((!self.board.kind().has_secrets()).then_some(Hint(&[Action::Explore], "analyse")))
                    .collect()
            }
        }
    }
}
