//! Who is playing, whose turn it is, and their clocks.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::ClockFace;
use super::clock::LARGE_HEIGHT;
use crate::games::{AnyView, GameKind};
use crate::rules::Seat;
use crate::session::{Level, Names, Session};
use crate::table::{Attendance, Presence};
use crate::tui::boards;
use crate::tui::paint::{Surface, take_top, width_of};
use crate::tui::theme::Role;

const TITLE: &str = "Players";
/// The rows that large clocks must leave to the other panels.
const ROOM_UNDER_LARGE_CLOCKS: u16 = 20;

pub(crate) struct Players<'a> {
    pub(crate) session: &'a Session,
    pub(crate) view: &'a AnyView,
    pub(crate) mover: Option<Seat>,
    pub(crate) presence: Option<&'a Presence>,
    /// Each is by seat, or empty.
    pub(crate) chances: &'a [u32],
    pub(crate) clocks: &'a [ClockFace],
}

/// A player in the title's row, for a screen that has no room for their panel.
pub(crate) struct Nameplate {
    pub(super) kind: GameKind,
    seat: Seat,
    names: Names,
    /// Their points, in a game that is won on points.
    points: Option<usize>,
    pub(super) clock: Option<ClockFace>,
}

impl Players<'_> {
    /// Draws at the top of `area`, and leaves it what remains.
    pub(crate) fn draw(&self, area: &mut Rect, surface: &mut Surface<'_>) {
        let seats = self.session.players().len() as u16;
        let is_large = !self.clocks.is_empty()
            && seats * (1 + LARGE_HEIGHT) + 2 + ROOM_UNDER_LARGE_CLOCKS <= area.height;
        let outer = take_top(area, seats * if is_large { 1 + LARGE_HEIGHT } else { 1 } + 2);
        let mut inside = surface.panel(outer, TITLE);
        let small = |seat: Seat, surface: &Surface<'_>| {
            self.clocks.get(seat.index()).filter(|_| !is_large).map(|clock| clock.small(surface))
        };
        let clocks_width =
            self.session.seats().filter_map(|seat| Some(small(seat, surface)?.width() as u16)).max();
        let room = Rect { width: inside.width.saturating_sub(clocks_width.unwrap_or(0)), ..inside };
        let headings = self.headings();
        if !headings.is_empty() {
            let headings = format!(" {} ", headings.join(" "));
            // A narrow panel's title gives way to them.
            if width_of(&headings) + width_of(TITLE) > room.width {
                surface.outline(outer, false);
            }
            let row = Rect { y: outer.y, width: room.width + 1, ..room };
            surface.line(row, Line::from(surface.span(headings, Role::Muted)).right_aligned());
        }
        for seat in self.session.seats() {
            let row = take_top(&mut inside, 1);
            self.draw_row(seat, Rect { width: room.width, ..row }, surface);
            surface.line(row, Line::from_iter(small(seat, surface)).right_aligned());
            if let Some(&clock) = self.clocks.get(seat.index()).filter(|_| is_large) {
                let rows = take_top(&mut inside, LARGE_HEIGHT);
                if clock.draw_large(rows, surface).is_none() {
                    surface.line(rows, Line::from(clock.small(surface)).right_aligned());
                }
            }
        }
    }

    fn headings(&self) -> Vec<&'static str> {
        let chance = (!self.chances.is_empty()).then_some("chance");
        chance.into_iter().chain(boards::looks(self.session.kind()).tallies.iter().copied()).collect()
    }

    fn draw_row(&self, seat: Seat, row: Rect, surface: &mut Surface<'_>) {
        let (kind, is_mover) = (self.session.kind(), self.mover == Some(seat));
        let chance = self.chances.get(seat.index()).map(|chance| format!("{chance}%"));
        let figures = chance
            .into_iter()
            .chain(boards::tallies(self.view, seat).into_iter().map(|tally| tally.to_string()));
        let figures: String = figures
            .zip(self.headings())
            .map(|(figure, heading)| format!(" {figure:>0$}", heading.len()))
            .collect();
        let figures = figures.trim_start();
        let mut line = Line::from(surface.span(if is_mover { "▸" } else { " " }, Role::Heading));
        line.extend(boards::token(seat, surface).into_iter().chain([Span::raw(" ")]));
        let room = usize::from(row.width)
            .saturating_sub(line.width() + figures.len() + if figures.is_empty() { 0 } else { 2 });
        let (remark, role) = self.remark(seat, &surface.names);
        let name = surface
            .names
            .within(seat, room.saturating_sub(if role == Role::Muted { 0 } else { remark.len() }));
        let fits = usize::from(width_of(&name) + width_of(&remark)) <= room;
        line.push_span(Span::styled(name, name_style(kind, seat, is_mover, surface)));
        line.extend(fits.then(|| surface.span(remark, role)));
        surface.line(row, line);
        surface.line(row, Line::from(figures).right_aligned());
    }

    /// What follows a name: that its player is missing, or else the other thing that sentences may call them.
    fn remark(&self, seat: Seat, names: &Names) -> (String, Role) {
        let (session, kind) = (self.session, self.session.kind());
        let is_slow = self.presence.is_some_and(|presence| !presence.expects_everyone);
        let (words, role) = match self.presence.and_then(|presence| presence.attendance(seat)) {
            _ if !session.contenders().contains(seat) && !session.status().is_over() => {
                ("out".into(), Role::Warning)
            }
            Some(Attendance::Expected) => ("invited".into(), Role::Warning),
            Some(Attendance::Here) if is_slow && names.you() != Some(seat) => ("here".into(), Role::Good),
            Some(Attendance::Away) if !is_slow && !session.status().is_over() => {
                ("away".into(), Role::Warning)
            }
            _ if names.you() != Some(seat) && !names.goes_by_its_player(seat) => {
                let player = session.player(seat);
                let short = player
                    .level()
                    .filter(|_| !boards::looks(kind).tallies.is_empty())
                    .map(Level::short_title);
                (short.or(player.title()).unwrap_or_default(), Role::Muted)
            }
            // A name that is written in its side's colour says enough.
            _ if kind.seats_are_numbered() || boards::name_colour(kind, seat).is_some() => {
                (String::new(), Role::Muted)
            }
            _ => (kind.seat_name(seat).into(), Role::Muted),
        };
        (format!("  {words}"), role)
    }
}

impl Nameplate {
    /// `clocks` are by seat, or empty.
    pub(crate) fn of_all(
        session: &Session,
        view: &AnyView,
        names: &Names,
        clocks: &[ClockFace],
    ) -> Vec<Self> {
        let plate = |seat: Seat| Self {
            kind: session.kind(),
            seat,
            names: names.clone(),
            points: boards::tallies(view, seat).pop().filter(|_| session.kind().seats_are_numbered()),
            clock: clocks.get(seat.index()).copied(),
        };
        session.seats().map(plate).collect()
    }

    /// All of them in a row, with as much of each name as fits.
    pub(super) fn row(
        plates: &[Self],
        width: u16,
        with_tokens: bool,
        surface: &Surface<'_>,
    ) -> Line<'static> {
        let row = |with_tokens: bool, name_width: usize| -> Line<'static> {
            let spans = |plate: &Self| {
                let token = boards::token(plate.seat, surface)
                    .filter(|_| with_tokens)
                    .map(|token| [token, Span::raw(" ")]);
                let name = Span::styled(
                    plate.names.within(plate.seat, name_width),
                    name_style(plate.kind, plate.seat, false, surface),
                );
                let points = plate.points.map(|points| {
                    Span::raw(format!(": {points}{}", if name_width > 4 { " pts" } else { "" }))
                });
                let clock = plate
                    .clock
                    .map(|clock| [Span::raw(if name_width > 4 { " " } else { "" }), clock.small(surface)]);
                Vec::from_iter(
                    token
                        .into_iter()
                        .flatten()
                        .chain([name])
                        .chain(points)
                        .chain(clock.into_iter().flatten()),
                )
            };
            let gap = Span::raw(if name_width > 2 { "  " } else { " " });
            Vec::from_iter(plates.iter().map(spans)).join(&gap).into()
        };
        let rows = [(with_tokens, 14), (with_tokens, 6), (false, 6), (false, 3)]
            .map(|(with_tokens, name_width)| row(with_tokens, name_width));
        rows.into_iter().find(|row| row.width() <= width.into()).unwrap_or_else(|| row(false, 2))
    }
}

fn name_style(kind: GameKind, seat: Seat, is_mover: bool, surface: &Surface<'_>) -> Style {
    let style = surface.style(if is_mover { Role::Heading } else { Role::Text });
    let colour = boards::name_colour(kind, seat).and_then(|role| surface.cx.theme.colour(role));
    colour.map_or(style, |colour| style.fg(colour))
}
