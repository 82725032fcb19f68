//! The list, the chosen game's position and the players' tallies.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::SavedGameList;
use crate::store::{Entry, Summary, Tally};
use crate::text::pad;
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, centred, take_bottom, take_left, take_top, width_of};
use crate::tui::theme::Role;

const WIDEST: u16 = 120;
/// A narrower list gives computers their short names.
const NARROWEST_IN_FULL: usize = 52;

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
        let (list, mut below) = Self::layout(area);
        self.draw_list(list, surface);
        if !below.is_empty() {
            let width = below.width / 2;
            let stage = take_left(&mut below, width);
            if let Some(game) = self.chosen().and_then(|entry| self.replays.get(&entry.id)) {
                game.picture.draw(stage, surface);
            }
            self.draw_standings(below, surface);
        }
    }

    /// The list with its heading, and the room under it.
    pub(super) fn layout(area: Rect) -> (Rect, Rect) {
        let mut list = centred(area.inner(Margin::new(1, 0)), WIDEST, area.height);
        let below = if list.height >= 17 { (list.height / 2 + 1).min(22) } else { 0 };
        let below = take_bottom(&mut list, below);
        (list, below)
    }

    /// What a game's row says, column by column.
    pub(super) fn cells(&self, entry: &Entry, is_brief: bool) -> [String; 5] {
        let Ok(game) = &entry.summary else {
            return ["Damaged".into(), entry.id.to_string(), String::new(), String::new(), String::new()];
        };
        let (moves, result) = match (&game.outcome, self.replays.percent(&entry.id)) {
            (Some(outcome), _) => (
                outcome.moves.to_string(),
                outcome.result(is_brief).to_owned() + if remark(game).is_some() { " *" } else { "" },
            ),
            (None, Some(percent)) => (String::new(), format!("Replaying, {percent}%")),
            (None, None) => (String::new(), "To be replayed".into()),
        };
        [game.variant.clone(), game.describe_players(is_brief), game.date.clone(), moves, result]
    }

    fn draw_list(&self, mut area: Rect, surface: &mut Surface<'_>) {
        let width = area.width.into();
        let heading = columns(["Game", "Players", "Date", "Moves", "Result"], width);
        surface.line(take_top(&mut area, 1), surface.span(heading, Role::Heading));
        for ((index, entry), row) in
            self.listed.iter().map(|&index| &self.entries[index]).enumerate().skip(self.top).zip(area.rows())
        {
            let text = match &entry.summary {
                Ok(_) => columns(
                    self.cells(entry, width < NARROWEST_IN_FULL).each_ref().map(String::as_str),
                    width,
                ),
                Err(_) => pad(&format!(" Damaged: {}", entry.id), width),
            };
            let usual = if entry.summary.is_ok() { Role::Text } else { Role::Warning };
            surface.line(row, surface.span(text, if index == self.chosen { Role::Selected } else { usual }));
            surface.hotspot(row, Spot::Entry(index));
            if index == self.chosen {
                surface.rest_cursor(row.x, row.y);
            }
        }
    }

    /// The chosen game's players come first, so that they are never the ones cut off.
    fn draw_standings(&self, area: Rect, surface: &mut Surface<'_>) {
        let inside = surface.panel(area, "Players");
        let name_width = usize::from(inside.width).saturating_sub(18);
        let chosen = self.chosen().and_then(|entry| entry.summary.as_ref().ok());
        let heading = surface.span(format!("{}   Won Drawn  Lost", pad("", name_width)), Role::Muted);
        let lines = self.standings.ranked(chosen).into_iter().map(|(name, Tally { won, drawn, lost })| {
            Line::from(format!("{}{won:6}{drawn:6}{lost:6}", pad(name, name_width)))
        });
        surface.lines(inside, [heading.into()].into_iter().chain(lines));
    }
}

/// Why a game against the computer does not count in full, as a clause.
pub(super) fn remark(game: &Summary) -> Option<&'static str> {
    game.fairness
        .unrated
        .map(|unrated| unrated.words())
        .or(game.fairness.had_help.then_some("played with help"))
}

/// One row of the table. A narrow window loses the time, the date, and then the variant and the length.
fn columns([game, players, date, moves, result]: [&str; 5], width: usize) -> String {
    let (before, after) = match width {
        100.. => (pad(game, 26) + " ", format!("{} {moves:>6}  {}", pad(date, 16), pad(result, 20))),
        72.. => (
            pad(game, 19) + " ",
            format!(
                "{:10} {moves:>5}  {}",
                pad(date.split(' ').next().unwrap_or_default(), 10),
                pad(result, 17)
            ),
        ),
        NARROWEST_IN_FULL.. => (pad(game, 16) + " ", format!("{moves:>6}  {}", pad(result, 18))),
        _ => {
            let game = game.split([' ', '-', ',']).next().unwrap_or_default();
            return format!(
                " {} {} {}",
                pad(game, 7),
                pad(players, width.saturating_sub(23)),
                pad(result, 13)
            );
        }
    };
    let room = width.saturating_sub(usize::from(width_of(&format!(" {before} {after}"))));
    format!(" {before}{} {after}", pad(players, room))
}
