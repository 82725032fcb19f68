//! The list, and the chosen game's position beside it.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::SavedGameList;
use crate::store::{Entry, Summary};
use crate::text::{count, pad};
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, centred, take_left, take_top};
use crate::tui::screens::SMALLEST_PICTURE;
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (120, 36);
const LIST_WIDTH: u16 = 43;
pub(super) const ROWS_FOR_A_GAME: u16 = 2;

impl SavedGameList {
    pub(super) fn draw_body(&self, area: Rect, surface: &mut Surface<'_>) {
        if self.entries.is_empty() {
            let text = match (&self.reading, &self.unreadable) {
                (Some(_), _) => "",
                (None, Some(_)) => "The saved games cannot be read.",
                (None, None) => "No saved games yet.",
            };
            return surface.line(centred(area, area.width, 1), Line::from(text).centered());
        }
        let (list, stage) = Self::layout(area);
        self.draw_list(list, surface);
        if let Some(game) = self.chosen().and_then(|entry| self.replays.get(&entry.id)) {
            game.picture.draw(stage, surface);
        }
    }

    /// The list, and the room beside it.
    pub(super) fn layout(area: Rect) -> (Rect, Rect) {
        let mut stage = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        take_top(&mut stage, 1);
        if stage.width <= LIST_WIDTH + SMALLEST_PICTURE.0 || stage.height < SMALLEST_PICTURE.1 {
            return (stage, Rect::ZERO);
        }
        let width = LIST_WIDTH.max(stage.width * 9 / 20);
        let list = take_left(&mut stage, width);
        take_left(&mut stage, 1);
        (list, stage)
    }

    /// What the list says of a game: who played and how it went, and then what was played and when.
    pub(super) fn describe(&self, entry: &Entry) -> [String; 2] {
        let Ok(game) = &entry.summary else { return ["Damaged".into(), entry.id.to_string()] };
        let length = match (&game.outcome, self.replays.percent(&entry.id)) {
            (Some(outcome), _) => count(outcome.moves, "move"),
            (None, Some(percent)) => format!("replaying, {percent}%"),
            (None, None) => "to be replayed".into(),
        };
        let day = game.date.split(' ').next().filter(|day| !day.is_empty());
        [game.headline(), Vec::from_iter([game.variant.as_str(), &length].into_iter().chain(day)).join(", ")]
    }

    fn draw_list(&self, mut area: Rect, surface: &mut Surface<'_>) {
        let (width, games) = (area.width.into(), usize::from(area.height / ROWS_FOR_A_GAME).max(1));
        for (index, &entry) in self.listed.iter().enumerate().skip(self.top).take(games) {
            let (entry, rows) = (&self.entries[entry], take_top(&mut area, ROWS_FOR_A_GAME));
            let [headline, detail] = self.describe(entry);
            let (mark, role) = match entry.summary {
                _ if index == self.chosen => ("▸", Role::Selected),
                Ok(_) => (" ", Role::Text),
                Err(_) => (" ", Role::Warning),
            };
            let lines = [(format!("{mark} {headline}"), role), (format!("  {detail}"), Role::Muted)];
            surface.lines(rows, lines.map(|(text, role)| surface.span(pad(&text, width), role).into()));
            surface.hotspot(rows, Spot::Entry(index));
            if index == self.chosen {
                surface.rest_cursor(rows.x, rows.y);
            }
        }
    }
}

/// Why a game against the computer does not count in full, as a clause.
pub(super) fn remark(game: &Summary) -> Option<&'static str> {
    game.fairness
        .unrated
        .map(|unrated| unrated.words())
        .or(game.fairness.had_help.then_some("played with help"))
}
