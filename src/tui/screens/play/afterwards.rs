//! The ways on from a finished game against the computer.

use ratatui::layout::Rect;

use super::{Mode, Play};
use crate::rules::Message;
use crate::table::{Ability, Request};
use crate::text::pad;
use crate::training::AfterGame;
use crate::tui::context::Context;
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, take_top};
use crate::tui::panels::ladder;
use crate::tui::screens::Flow;
use crate::tui::screens::review::ReviewScreen;
use crate::tui::theme::Role;

impl Play {
    /// There are none until the result is on show, nor at a hosted table.
    pub(super) fn ways_on(&self) -> Vec<AfterGame> {
        let is_on_show =
            !self.is_in_the_past() && !self.board.is_moving() && matches!(self.mode, Mode::Playing);
        match is_on_show && self.client.state().can(Ability::MoveUp) {
            true => AfterGame::choices(self.client.session()),
            false => Vec::new(),
        }
    }

    /// What Enter would do now that the game is over.
    pub(super) fn chosen_way_on(&self) -> AfterGame {
        self.ways_on().get(self.way_on).copied().unwrap_or(AfterGame::Rematch)
    }

    pub(super) fn choose_a_way_on(&mut self, is_forwards: bool) {
        let count = self.ways_on().len().max(1);
        self.way_on = (self.way_on + if is_forwards { 1 } else { count - 1 }) % count;
    }

    /// A refusal is a clause.
    pub(super) fn go_on(&mut self, way: AfterGame, cx: &Context) -> Result<Flow, Message> {
        let request = match way {
            AfterGame::Review => {
                return Ok(Flow::Open(ReviewScreen::open(&self.client, &mut self.review, cx)?));
            }
            AfterGame::Rematch => Request::Rematch,
            AfterGame::MoveUp(level) => {
                cx.remember(|preferences| preferences.level = Some(level));
                Request::MoveUp(level)
            }
        };
        let Some(club) = &cx.services.club else {
            return Ok(self.client.request(request, cx.now).map(|()| Flow::Stay)?);
        };
        let level = if let Request::MoveUp(level) = request { Some(level) } else { None };
        Ok(Flow::to_a_game(club.play_again(level, cx.now)?, cx))
    }

    pub(super) fn hints_for_afterwards(&self) -> Vec<Hint> {
        let label = match self.chosen_way_on() {
            AfterGame::MoveUp(_) => "level up",
            AfterGame::Review => "review  ",
            AfterGame::Rematch => "rematch ",
        };
        let (choose, new_game) =
            (Hint(&[Action::Up, Action::Down], "others"), Hint(&[Action::NewGame], "new game"));
        let choose = Some(choose).filter(|_| self.ways_on().len() > 1);
        [Hint(&[Action::Confirm], label)]
            .into_iter()
            .chain(choose)
            .chain([new_game, super::hints::STEP])
            .collect()
    }

    /// The choices and the ladder, at the top of `area`.
    pub(super) fn draw_ways_on(&self, area: &mut Rect, surface: &mut Surface<'_>) {
        let ways = self.ways_on();
        if ways.is_empty() || usize::from(area.height) < ways.len() + 2 {
            return;
        }
        let inside = surface.panel(take_top(area, ways.len() as u16 + 2), "What next?");
        for ((index, way), row) in ways.into_iter().enumerate().zip(inside.rows()) {
            let (mark, role) =
                if way == self.chosen_way_on() { ("▸", Role::Selected) } else { (" ", Role::Text) };
            surface.line(row, surface.span(pad(&format!("{mark} {}", way.title()), row.width.into()), role));
            surface.hotspot(row, Spot::Choice(index));
        }
        if let Some(report) = self.result() {
            ladder::draw(&report.ladder, area, surface);
        }
    }
}
