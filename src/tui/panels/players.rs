//! Who is playing, whose turn it is, and their clocks.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::clock::{ClockFace, LARGE_HEIGHT};
use crate::games::AnyView;
use crate::rules::Seat;
use crate::session::Session;
use crate::table::{Attendance, Presence};
use crate::tui::boards;
use crate::tui::paint::{Surface, take_top, width_of};
use crate::tui::theme::Role;

/// The rows that large clocks must leave to the other panels: for one to each seat, and for the mover's alone.
const ROOM_UNDER_EVERY_CLOCK: u16 = 10;
const ROOM_UNDER_ONE_CLOCK: u16 = 3;
/// The mover's mark and a token.
const LEAD: u16 = 6;

pub(crate) struct Players<'a> {
    pub(crate) session: &'a Session,
    pub(crate) view: &'a AnyView,
    pub(crate) mover: Option<Seat>,
    pub(crate) presence: Option<&'a Presence>,
    /// Each is by seat, or empty.
    pub(crate) chances: &'a [u32],
    pub(crate) clocks: &'a [ClockFace],
}

impl Players<'_> {
    /// Draws at the top of `area`, and leaves it what remains.
    pub(crate) fn draw(&self, area: &mut Rect, surface: &mut Surface<'_>) {
        let (seats, has_clocks) = (self.session.players().len() as u16, !self.clocks.is_empty());
        let fits = |rows: u16| has_clocks && rows + 2 <= area.height;
        let all_are_large = fits(seats * (1 + LARGE_HEIGHT) + ROOM_UNDER_EVERY_CLOCK - 2);
        let one_is_large = !all_are_large && fits(seats + LARGE_HEIGHT + ROOM_UNDER_ONE_CLOCK);
        let large_rows = LARGE_HEIGHT * if all_are_large { seats } else { one_is_large.into() };
        let outer = take_top(area, seats + large_rows + 2);
        let mut inside = surface.panel(outer, "Players");
        let legend = format!(
            "{}{}",
            if self.chances.is_empty() { "" } else { "chance " },
            boards::looks(self.session.kind()).tally_legend
        );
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
                boards::token(clock.seat, surface),
            );
        }
    }

    fn draw_row(&self, seat: Seat, clock: Option<ClockFace>, row: Rect, surface: &mut Surface<'_>) {
        let (kind, is_mover) = (self.session.kind(), self.mover == Some(seat));
        let mut right = vec![match self.presence.and_then(|presence| presence.attendance(seat)) {
            Some(Attendance::Expected) => surface.span("invited", Role::Muted),
            Some(Attendance::Away) if !self.session.status().is_over() => surface.span("away", Role::Warning),
            _ => Span::raw(boards::tally(self.view, seat)),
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
        if !kind.seats_are_numbered() {
            spans.extend([boards::token(seat, surface), Span::raw(" ")]);
        }
        let used: usize = spans.iter().map(Span::width).sum();
        let room =
            usize::from(row.width).saturating_sub(used + right.width() + usize::from(right.width() > 0));
        let is_you = self.presence.is_none() && surface.names.is_alone(seat);
        let full = Some(if is_you {
            format!("You ({})", kind.seat_name(seat))
        } else {
            self.session.full_name(seat)
        })
        .filter(|name| !kind.seats_are_numbered() && usize::from(width_of(name)) <= room);
        let style = surface.style(if is_mover { Role::Heading } else { Role::Text });
        let style = boards::name_colour(kind, seat)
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
