//! How each seat's total was reached, and the tie-breaks if they were needed.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::scene::Tableau;
use crate::games::reef::Standing;
use crate::rules::Seat;
use crate::text::pad;
use crate::tui::paint::{Surface, centred};
use crate::tui::theme::Role;

const WIDEST: u16 = 74;
const WIDTH_WITHOUT_TIE_BREAKS: u16 = 44;
const HEADINGS: [&str; 6] = ["", "Played", "In hand", "Total", "Tie: cells used", "stacks of 4"];

/// A row a seat, the headings and the border.
pub(super) const fn height(seats: usize) -> u16 {
    seats as u16 + 3
}

pub(super) fn draw(tableau: &Tableau<'_>, area: Rect, surface: &mut Surface<'_>) {
    let view = tableau.view;
    surface.fill(area, Style::new());
    let points = |seat| view.standing(seat).points;
    let is_tied = view
        .winners()
        .any(|winner| view.contenders().any(|seat| seat != winner && points(seat) == points(winner)));
    let width = if is_tied { WIDEST } else { WIDTH_WITHOUT_TIE_BREAKS };
    let area = centred(area, width, height(view.seats()));
    let inside = if area.width < 30 { area } else { surface.panel(area, "Points") };
    let mut lines =
        vec![Line::from(surface.span(row(HEADINGS.map(String::from), inside.width), Role::Muted))];
    for seat in view.each_seat() {
        let has_won = view.winners().any(|winner| winner == seat);
        let text = row(
            entries(
                tableau,
                seat,
                has_won,
                surface.names.within(seat, usize::from(inside.width.saturating_sub(26)).clamp(6, 11)),
            ),
            inside.width,
        );
        lines.push(surface.span(text, if has_won { Role::Good } else { Role::Text }).into());
    }
    surface.lines(inside, lines);
}

fn entries(tableau: &Tableau<'_>, seat: Seat, has_won: bool, name: String) -> [String; 6] {
    let view = tableau.view;
    let (Standing { points, covered_cells, full_stacks }, bonus) =
        (view.standing(seat), view.final_bonus(seat));
    let total = if view.has_forfeited(seat) { "out".into() } else { points.to_string() };
    let name = format!("{} {}", if has_won { '★' } else { ' ' }, name);
    [
        name,
        points.saturating_sub(bonus).to_string(),
        bonus.to_string(),
        total,
        covered_cells.to_string(),
        full_stacks.to_string(),
    ]
}

/// A narrow sheet loses the tie-breaks, and then all but the total.
fn row([name, played, hand, total, cells, full]: [String; 6], width: u16) -> String {
    let figures = match width {
        68.. => format!("{played:>8}{hand:>9}{total:>7}{cells:>18}{full:>13}"),
        34.. => format!("{played:>8}{hand:>9}{total:>7}"),
        _ => format!("{total:>6}"),
    };
    pad(&name, usize::from(width).saturating_sub(figures.len())) + &figures
}
