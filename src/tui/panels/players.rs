//! Who is playing, whose turn it is, and their clocks.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::clock::{ClockFace, LARGE_HEIGHT};
use crate::rules::Seat;
use crate::session::Session;
use crate::table::{Attendance, Company};
use crate::tui::boards::{BoardWidget, FullScreenGame};
use crate::tui::paint::{Surface, take_top, width_of};
use crate::tui::theme::Role;

/// The rows that large clocks must leave to the other panels: for one to each seat, and for the mover's alone.
const ROOM_UNDER_EVERY_CLOCK: u16 = 10;
const ROOM_UNDER_ONE_CLOCK: u16 = 3;
/// The mover's mark and a token.
const LEAD: u16 = 6;

pub(crate) struct Players<'a, G: FullScreenGame> {
    pub(crate) session: &'a Session<G>,
    pub(crate) view: &'a G::View,
    pub(crate) mover: Option<Seat>,
    pub(crate) company: Option<&'a Company>,
    /// Each is by seat, or empty.
    pub(crate) chances: &'a [u32],
    pub(crate) clocks: &'a [ClockFace],
}

impl<G: FullScreenGame> Players<'_, G> {
    /// Draws at the top of `area`, and leaves it what remains.
    pub(crate) fn draw(&self, area: &mut Rect, surface: &mut Surface<'_>) {
        let (seats, has_clocks) = (self.session.players().len() as u16, !self.clocks.is_empty());
        let fits = |rows: u16| has_clocks && rows + 2 <= area.height;
        let all_are_large = fits(seats * (1 + LARGE_HEIGHT) + ROOM_UNDER_EVERY_CLOCK - 2);
        let one_is_large = !all_are_large && fits(seats + LARGE_HEIGHT + ROOM_UNDER_ONE_CLOCK);
        let large_rows = LARGE_HEIGHT * if all_are_large { seats } else { one_is_large.into() };
        let outer = take_top(area, seats + large_rows + 2);
        let mut inside = surface.panel(outer, "Players");
        let legend =
            format!("{}{}", if self.chances.is_empty() { "" } else { "chance " }, G::Board::TALLY_LEGEND);
        if !legend.is_empty() {
            // A narrow panel's title gives way to it.
            if width_of(&legend) + 11 > inside.width {
                surface.outline(outer, false);
            }
            let legend = surface.span(format!(" {legend} "), Role::Muted);
            surface.line(Rect { y: outer.y, ..inside }, Line::from(legend).right_aligned());
        }
        for seat in self.session.seats() {
            let clock = self.clocks.get(seat.index()).copied();
            self.draw_row(seat, clock.filter(|_| !all_are_large), take_top(&mut inside, 1), surface);
            if let Some(clock) = clock.filter(|_| all_are_large) {
                draw_large(clock, take_top(&mut inside, LARGE_HEIGHT), surface);
            }
        }
        if let Some(&clock) = self.clocks.iter().find(|clock| clock.is_movers).filter(|_| one_is_large) {
            draw_large(clock, inside, surface);
            surface.line(
                Rect { x: inside.x + 2, y: inside.y + 1, width: 3, height: 1 },
                G::Board::token(clock.seat, surface),
            );
        }
    }

    fn draw_row(&self, seat: Seat, clock: Option<ClockFace>, row: Rect, surface: &mut Surface<'_>) {
        let is_mover = self.mover == Some(seat);
        let mut right = vec![match self.company.and_then(|company| company.attendance(seat)) {
            Some(Attendance::Expected(_)) => surface.span("invited", Role::Muted),
            Some(Attendance::Away(_)) if !self.session.status().is_over() => {
                surface.span("away", Role::Warning)
            }
            _ => Span::raw(G::Board::tally(self.view, seat)),
        }];
        if let Some(chance) = self.chances.get(seat.index()) {
            right = vec![
                surface.span(format!("{chance}%"), Role::Good),
                format!("{:>7}", right[0].content).into(),
            ];
        }
        right.extend(clock.into_iter().flat_map(|clock| [Span::raw("  "), clock.small(surface)]));
        let right = Line::from(right).right_aligned();
        let mut spans = vec![surface.span(if is_mover { "▸ " } else { "  " }, Role::Heading)];
        if !G::Board::SEATS_ARE_NUMBERED {
            spans.extend([G::Board::token(seat, surface), Span::raw(" ")]);
        }
        let used: usize = spans.iter().map(Span::width).sum();
        let room =
            usize::from(row.width).saturating_sub(used + right.width() + usize::from(right.width() > 0));
        let is_you = self.company.is_none() && self.session.is_you(seat);
        let full =
            Some(if is_you { format!("You ({})", G::seat_name(seat)) } else { self.session.full_name(seat) })
                .filter(|name| !G::Board::SEATS_ARE_NUMBERED && usize::from(width_of(name)) <= room);
        let style = surface.style(if is_mover { Role::Heading } else { Role::Text });
        let style = G::Board::name_colour(seat)
            .and_then(|role| surface.cx.theme.colour(role))
            .map_or(style, |colour| style.fg(colour));
        spans.push(Span::styled(full.unwrap_or_else(|| surface.names.within(seat, room)), style));
        surface.line(row, spans);
        surface.line(row, right);
    }
}

/// Hours may be too wide for large figures.
fn draw_large(clock: ClockFace, area: Rect, surface: &mut Surface<'_>) {
    let area = Rect { x: area.x + LEAD, width: area.width.saturating_sub(LEAD), ..area };
    if clock.draw_large(area, surface).is_none() {
        surface.line(Rect { y: area.y + 1, ..area }, clock.small(surface));
    }
}
