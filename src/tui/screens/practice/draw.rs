//! The board, the lesson's text beside it, and the words round them.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{PracticeScreen, Step};
use crate::bots::places_of;
use crate::rules::{Game, Message, Place, Seat, message, side, who};
use crate::training::{Hints, Mistake};
use crate::tui::boards::{self, Note, Targets};
use crate::tui::context::Context;
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, centred, take_top};
use crate::tui::panels::{Banner, ChromeText, Escape, Notice};
use crate::tui::screens::Screen;
use crate::tui::screens::board::Extras;
use crate::tui::theme::Role;

const READING_WIDTH: u16 = 60;

impl PracticeScreen {
    pub(super) fn draw_body(&self, area: Rect, surface: &mut Surface<'_>) {
        if self.is_reading() {
            let area = centred(area.inner(Margin::new(1, 0)), READING_WIDTH, area.height);
            let lines = self.text(area, surface);
            surface.hotspot(area, Spot::Action(Action::Confirm));
            return surface.lines(centred(area, area.width, lines.len() as u16), lines);
        }
        let (notes, players) = (self.notes(), self.practice.exercise().session.players());
        let is_choosing = matches!(self.step, Step::Asking) && !self.board.is_busy();
        let targets =
            if self.practice.exercise().script.hides_panel { Targets::Hidden } else { Targets::Movers };
        // Only the board's own panel explains the numbers, and a classic lesson has none.
        let hides_ages = targets == Targets::Hidden || !self.board.has_a_use_for(Action::Ages);
        // The result on the board would otherwise seem to be the solver's own.
        let banner = matches!(self.step, Step::GivenUp(_)).then(|| Banner::caption("The solution", ""));
        let extras = Extras {
            banner,
            is_still: !is_choosing,
            notes: &notes,
            players,
            targets,
            hides_ages,
            ..Extras::default()
        };
        self.board.draw(extras, surface, |mut area, scene, surface| {
            let lines = self.text(area.inner(Margin::new(2, 1)), surface);
            let inside =
                surface.panel(take_top(&mut area, lines.len() as u16 + 2), self.practice.caption().title);
            surface.lines(inside, lines);
            self.board.draw_panel(scene, &mut area, surface);
        });
    }

    /// Paragraphs are spaced out if they still fit.
    fn text(&self, room: Rect, surface: &Surface<'_>) -> Vec<Line<'static>> {
        let (exercise, caption) = (self.practice.exercise(), self.practice.caption());
        let (text, keys) =
            (exercise.script.text.as_str(), surface.cx.with_keys(&exercise.script.keys, self.scope()));
        let paragraphs: Vec<(Message, Role)> = match self.step {
            Step::Solved(_) | Step::GivenUp(_) if !self.board.is_busy() => vec![
                (text.into(), Role::Text),
                (caption.afterword.clone(), Role::Text),
                (
                    caption.line_to_share.as_ref().map(|line| format!("To share: \"{line}\"")).into(),
                    Role::Muted,
                ),
            ],
            _ if !self.last_mistake.is_empty() && self.board.has_panels() => {
                vec![(self.last_mistake.clone(), Role::Warning), (self.ways_out(surface.cx), Role::Muted)]
            }
            _ => vec![
                (text.into(), Role::Text),
                (Message::join([keys.into(), self.ways_out(surface.cx)], " "), Role::Muted),
            ],
        };
        let paragraphs = paragraphs.into_iter().filter(|(text, _)| !text.is_empty());
        let mut blocks: Vec<_> =
            paragraphs.map(|(text, role)| surface.paragraph(text, room.width, role)).collect();
        if let Some(token) = boards::token(exercise.solver(), surface).filter(|_| !self.is_reading()) {
            let mut line = surface.words(message![" You are ", side(exercise.solver())], Role::Text);
            line.spans.insert(0, token);
            blocks.insert(0, vec![line]);
        }
        Some(blocks.join(&Line::default()))
            .filter(|lines| lines.len() < room.height.into())
            .unwrap_or_else(|| blocks.concat())
    }

    /// What to do when stuck, as a sentence.
    fn ways_out(&self, cx: &Context) -> Message {
        let words = match self.practice.hints() {
            _ if self.practice.is_over() || self.is_reading() => "",
            Hints::StepByStep => "Stuck? Press {tip} for a tip, or {solution} for the solution.",
            Hints::Nothing | Hints::TheAnswer => "Stuck? Press {solution} for the solution.",
        };
        let cost = (!words.is_empty() && self.practice.caption().is_rated)
            .then_some(" The solution costs rating points.");
        message![cx.with_keys(words, self.scope()), cost]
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
        let text = ChromeText {
            escape: if self.board.is_mid_move() { Escape::Cancel } else { Escape::Back },
            ..ChromeText::new(caption.title, self.board.prompt().unwrap_or_else(message), self.hints())
        };
        if !self.board.has_panels()
            && !self.is_reading()
            && !self.practice.is_over()
            && self.practice.warning().is_none()
        {
            // The panel would have said so.
            let subtitle = message!["you are ", side(self.practice.exercise().solver())];
            return ChromeText { subtitle, ..text };
        }
        ChromeText {
            subtitle: caption.subtitle.clone(),
            corner: Some(self.practice.warning().map_or_else(
                || Notice::new(caption.standing.clone(), Role::Muted),
                |_| Notice::warning("NOT SAVED"),
            )),
            ..text
        }
    }

    fn message(&self, cx: &Context) -> Notice {
        let (exercise, caption) = (self.practice.exercise(), self.practice.caption());
        // The panel says it, where there is one.
        let afterword = if self.board.has_panels() { Message::default() } else { caption.afterword.clone() };
        match &self.step {
            Step::Asking if self.is_reading() => Notice::plain(""),
            Step::Asking if self.board.is_mid_move() && self.board.previewed().is_none() => {
                Notice::plain(self.board.instruction(cx))
            }
            Step::Asking => Notice::new(self.practice.task(), Role::Heading),
            Step::Judging(_) => Notice::plain("Looking at that…"),
            Step::Wrong(mistake) if self.board.has_panels() && !mistake.is_a_slower_win => {
                Notice::plain(Message::join(
                    ["Not that one.".into(), caption.setback.clone(), "Try another move.".into()],
                    " ",
                ))
            }
            Step::Wrong(mistake) if mistake.is_a_slower_win => {
                let words = (!self.board.has_panels()).then(|| mistake.words.clone().and(" "));
                Notice::plain(message![words, "Trying again costs nothing."])
            }
            Step::Wrong(mistake) => {
                Notice::warning(Message::join([caption.setback.clone(), mistake.words.clone()], " "))
            }
            Step::Solved(praise) => Notice::news(Message::join([praise.clone(), afterword], " ")),
            Step::GivenUp(rest) => {
                if let Some(error) = &exercise.error {
                    return Notice::plain(message!["Best: ", &error.tip]);
                }
                let (names, rival) = (
                    rest.iter().map(|&mv| exercise.session.name_move(mv)),
                    Seat::new(1 - exercise.solver().index().min(1)),
                );
                let in_turn =
                    |(name, seat): (Message, Seat)| message![who(seat).capitalised(), ": ", name, "."];
                let moves = names.zip([exercise.solver(), rival].into_iter().cycle()).map(in_turn);
                Notice::plain(message!["The solution. ", Message::join(moves, " ")])
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let skip = Hint(&[Action::Later], "skip");
        match self.step {
            _ if self.is_reading() => vec![Hint(&[Action::Confirm], "try it"), skip],
            Step::Solved(_) | Step::GivenUp(_) => {
                let others = [Hint(&[Action::Explore], "analyse"), Hint(&[Action::Copy], "copy to share")];
                let others = others.into_iter().filter(|hint| self.commands().contains(&hint.0[0]));
                [Hint(&[Action::Confirm], "next one")].into_iter().chain(others).collect()
            }
            // The list of commands has those that the bar has no room for.
            _ => {
                let undo = Hint(&[Action::Confirm], "undo");
                let relabel = |hint: Hint| {
                    if hint.0 == undo.0 && matches!(self.step, Step::Wrong(_)) { undo } else { hint }
                };
                let others = [Hint(&[Action::Solution], "solution"), skip]
                    .into_iter()
                    .filter(|_| self.board.has_panels());
                self.board.hints().into_iter().map(relabel).chain(others).collect()
            }
        }
    }
}
