//! How each seat's total was reached, and the tie-breaks.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::scene::Tableau;
use crate::games::reef::Standing;
use crate::rules::Seat;
use crate::text::pad;
use crate::tui::paint::{Surface, centred};
use crate::tui::theme::Role;

const WIDEST: u16 = 96;
const HEADINGS: [&str; 6] = ["", "Play", "Hand at the end", "Total", "Cells", "Tier 4"];

/// A row a seat, the headings and the border.
pub(super) const fn height(seats: usize) -> u16 {
    seats as u16 + 3
}

pub(super) fn draw(tableau: &Tableau<'_>, area: Rect, surface: &mut Surface<'_>) {
    let view = tableau.view;
    surface.fill(area, Style::new());
    let area = centred(area, WIDEST, height(view.seats()));
    let inside = if area.width < 30 { area } else { surface.panel(area, "Score sheet") };
    let mut lines =
        vec![Line::from(surface.span(row(HEADINGS.map(String::from), inside.width), Role::Muted))];
    for seat in view.each_seat() {
        let has_won = view.winners().any(|winner| winner == seat);
        let text = row(
            entries(
                tableau,
                seat,
                has_won,
                surface.names.within(seat, usize::from(inside.width.saturating_sub(19)).clamp(3, 11)),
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
    let cards =
        view.final_scores(seat).map(|(card, points)| format!("#{card} +{points}")).collect::<Vec<_>>();
    let hand = match cards.is_empty() {
        _ if view.has_forfeited(seat) => "out".into(),
        true => format!("+{bonus}"),
        false => format!("+{bonus} ({})", cards.join(", ")),
    };
    let name = format!("{} {}", if has_won { '★' } else { ' ' }, name);
    [
        name,
        points.saturating_sub(bonus).to_string(),
        hand,
        points.to_string(),
        covered_cells.to_string(),
        full_stacks.to_string(),
    ]
}

/// A narrow sheet loses the tie-breaks, and all but the first word of the hand.
fn row([name, played, hand, total, cells, full]: [String; 6], width: u16) -> String {
    let width = usize::from(width);
    if width < 66 {
        let hand = hand.split(' ').next().unwrap_or_default();
        return format!("{}{played:>5} {hand:>5} {total:>5}", pad(&name, width.saturating_sub(17)));
    }
    let hand = if hand.len() > width - 39 { hand.replace(", ", " ").replace(" +", "+") } else { hand };
    format!("{}{played:>5}  {} {total:>5} {cells:>5} {full:>6}", pad(&name, 13), pad(&hand, width - 39))
}
