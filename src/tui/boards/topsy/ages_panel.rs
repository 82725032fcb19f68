//! Each side's pieces from oldest to newest, and the legend of those that either side's offset would take.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::disc;
use super::geometry::Size;
use super::mark::Mark;
use crate::games::topsy::{Cell, Position, Side};
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, take_top};
use crate::tui::theme::Role;

const HEIGHT: u16 = 6;

pub(super) fn draw(position: &Position, size: Size, area: &mut Rect, surface: &mut Surface<'_>) {
    // Ages decide nothing under classic rules.
    if position.setup().is_classic() || area.height < HEIGHT {
        return;
    }
    let mut inside = surface.panel(take_top(area, HEIGHT), "Ages, oldest first");
    let targets = Mark::of_offsets(position);
    for side in Side::BOTH {
        let row = take_top(&mut inside, 1);
        surface.hotspot(row, Spot::Action(Action::Ages));
        surface.line(row, queue(position, side, &targets, row.width, surface));
    }
    surface.hotspot(inside, Spot::Action(Action::Offset));
    let lines: Vec<Line<'_>> = match position.to_move().filter(|_| !targets.is_empty()) {
        Some(mover) => [
            ("Offset takes ".into(), mover, [Mark::Oldest, Mark::Newest]),
            (format!("or, for {}, ", !mover), !mover, [Mark::RivalsOldest, Mark::RivalsNewest]),
        ]
        .map(|(lead, side, [oldest, newest]): (String, _, _)| {
            let sample = |mark: Mark, side| match (Mark::is_painted(size, surface.cx), mark) {
                (true, Mark::Oldest) => chip("old", mark, surface),
                (true, Mark::Newest) => chip("new", mark, surface),
                (true, _) => Span::styled(
                    if mark == Mark::RivalsOldest { "▖" } else { "▝" },
                    surface.ink(mark.role()).on(surface.paper()),
                ),
                (false, _) => chip(mark.text(side, size, surface.cx), mark, surface),
            };
            let words = |text: String| surface.span(text, Role::Muted);
            Line::from(vec![words(lead), sample(oldest, side), words(" and ".into()), sample(newest, !side)])
        })
        .into(),
        None if position.outcome().is_some() => Vec::new(),
        None => ["An offset needs a piece", "of each side."]
            .map(|text| surface.span(text, Role::Muted).into())
            .into(),
    };
    surface.lines(inside, lines);
}

fn chip(text: &str, mark: Mark, surface: &Surface<'_>) -> Span<'static> {
    if mark.is_quiet() {
        return Span::styled(
            text.to_owned(),
            surface.ink(mark.role()).on(surface.paper()).add_modifier(Modifier::UNDERLINED),
        );
    }
    let ink = if surface.cx.theme.is_monochrome() { surface.paper() } else { surface.ink(Role::White) };
    Span::styled(text.to_owned(), ink.on(surface.ink(mark.role())).add_modifier(Modifier::BOLD))
}

/// A side's pieces by their columns' names. Offsets eat from both ends, so the middle gives way.
fn queue(
    position: &Position,
    side: Side,
    targets: &[(Cell, Mark)],
    width: u16,
    surface: &Surface<'_>,
) -> Line<'static> {
    let name_width = position.setup().column_name(position.setup().width() - 1).to_string().len() + 1;
    let room = usize::from(width).saturating_sub(3) / name_width;
    let pieces = || position.pieces(side);
    let (head, tail) = match pieces().len() {
        count if count <= room => (count, 0),
        _ => (room / 2, room.saturating_sub(1) / 2),
    };
    let name = |cell: Cell| {
        let name = position.setup().column_name(cell.column).to_string();
        let span = match targets.iter().find(|&&(target, _)| target == cell) {
            Some(&(_, mark)) => chip(&name, mark, surface),
            None => Span::raw(name),
        };
        [Span::raw(" "), span]
    };
    let newest: Vec<Cell> = pieces().rev().take(tail).collect();
    let gap = (head < pieces().len()).then(|| surface.span(" …", Role::Muted));
    let names = pieces().take(head).flat_map(name).chain(gap).chain(newest.into_iter().rev().flat_map(name));
    [disc::token(side, surface)].into_iter().chain(names).collect()
}
