//! Where each part of the table goes. Whatever has no room is an empty rectangle.

use ratatui::layout::Rect;

use super::score_sheet;
use crate::games::reef::HAND_LIMIT;
use crate::tui::boards::stage::NARROWEST_PANELS;
use crate::tui::boards::{Areas, Panels};
use crate::tui::paint::{centred, take_bottom, take_left, take_top};

/// Four in hand, three on display and the deck's top one.
const CARD_PLACES: usize = 8;
pub(super) const DECK_PLACE: usize = CARD_PLACES - 1;
pub(super) const SMALL_CARD: (u16, u16) = (9, 8);
const SUPPLY_ROWS: u16 = 3;
const LARGE_CARD: (u16, u16) = (15, 11);

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub(super) areas: Areas,
    /// The large board with its heading and its edges' names, and then the small ones with their headings.
    pub(super) reefs: Vec<Rect>,
    pub(super) supply: Rect,
    /// Where the signs on corals and cards are explained.
    pub(super) key: Rect,
    /// The row above the cards. It is empty in a small window.
    pub(super) headings: Rect,
    /// All are empty in a small window, which has a list of them instead.
    pub(super) cards: [Rect; CARD_PLACES],
    pub(super) list: Rect,
    /// Where a small window draws the one card that matters, and a review the other one too.
    pub(super) close_ups: [Rect; 2],
    pub(super) sheet: Rect,
}

/// A board whose cells are `rows` tall, with its heading, and the names of its edges if it `is_named`.
const fn reef_size(rows: u16, is_named: bool) -> (u16, u16) {
    (4 * (2 * rows + 1) + 2 * is_named as u16, 4 * rows + 1 + is_named as u16)
}

impl Layout {
    pub(super) fn fit(area: Rect, panels: Panels, seats: usize) -> Self {
        if panels == Panels::Beside && area.width >= 78 && area.height >= 19 {
            Self::whole(area, seats)
        } else {
            Self::compact(area, panels, seats)
        }
    }

    fn whole(area: Rect, seats: usize) -> Self {
        let (card_width, card_height) =
            if area.width >= 8 * LARGE_CARD.0 + 6 && area.height >= 34 { LARGE_CARD } else { SMALL_CARD };
        let banner_rows = if area.height >= 21 { 2 } else { 0 };
        let width_for = |rows: u16| {
            reef_size(rows, true).0 + 2 * (reef_size((rows / 2).max(1), false).0 + 1) + 2 + NARROWEST_PANELS
        };
        let fits = |&rows: &u16| {
            width_for(rows) <= area.width
                && reef_size(rows, true).1 + banner_rows + 1 + card_height <= area.height
        };
        let rows = (2..=10).rev().find(fits).unwrap_or(2);
        let (large, small) = (reef_size(rows, true), reef_size((rows / 2).max(1), false));

        let width = (width_for(rows) + 10).max(8 * card_width + 6).min(area.width - 2);
        let mut top = centred(area, width, large.1 + banner_rows + 1 + card_height);
        let sheet = take_bottom(&mut top, card_height + 1);
        let banner = take_bottom(&mut top, banner_rows);
        let mut reefs = vec![take_left(&mut top, large.0)];
        take_left(&mut top, 1);
        let others = take_left(&mut top, 2 * (small.0 + 1));
        let quarter = |index: u16| {
            Rect::new(
                others.x + index % 2 * (small.0 + 1),
                others.y + index / 2 * (large.1 / 2),
                small.0,
                small.1,
            )
        };
        reefs.extend((0..seats as u16 - 1).map(quarter));

        // With every quarter taken, the key goes under the supply.
        let key = match seats {
            ..4 => quarter(seats as u16 - 1),
            _ => Rect { y: quarter(3).y + SUPPLY_ROWS, height: 2, ..quarter(3) },
        };
        let mut row = centred(sheet, 8 * card_width + 6, sheet.height);
        let headings = take_top(&mut row, 1);
        let areas = Areas { banner, news: Rect { height: banner.height / 2, ..banner }, panels: top };
        Self {
            areas,
            reefs,
            supply: quarter(3),
            key: Rect { width: small.0 + 1, ..key },
            headings,
            cards: card_places(row, card_width, 3),
            list: Rect::ZERO,
            close_ups: [Rect::ZERO; 2],
            sheet,
        }
    }

    fn compact(area: Rect, panels: Panels, seats: usize) -> Self {
        let is_played_on = panels == Panels::Beside;
        let (card, small) = ((SMALL_CARD.0 + 1, SMALL_CARD.1), reef_size(1, false));
        let list_rows =
            if is_played_on { area.height.saturating_sub(card.1).min(CARD_PLACES as u16) } else { 0 };
        let close_ups = if !is_played_on && area.width > reef_size(2, true).0 + 2 * card.0 { 2 } else { 1 };
        let fits = |&rows: &u16| {
            let (width, height) = reef_size(rows, true);
            width + close_ups * card.0 < area.width && height + list_rows <= area.height
        };
        let large = reef_size((1..=6).rev().find(fits).unwrap_or(1), true);
        let others = if is_played_on { seats as u16 } else { 0 };
        // A review's cards each have a row of words over them.
        let top_rows = large.1.max(card.1 + close_ups - 1);
        let width = (large.0 + 1 + close_ups * card.0 + others * (small.0 + 1))
            .min(area.width.saturating_sub(if is_played_on { 2 } else { 0 }));
        let mut top = centred(area, width, top_rows + list_rows);
        let (whole, list) = (top, take_bottom(&mut top, list_rows));
        let mut reefs = vec![Rect { height: large.1, ..take_left(&mut top, large.0) }.intersection(area)];
        take_left(&mut top, 1);
        let close_ups = [0, 1].map(|index| {
            let mut column = take_left(&mut top, if index < close_ups { card.0 } else { 0 });
            take_top(&mut column, close_ups - 1);
            centred(column, SMALL_CARD.0, SMALL_CARD.1)
        });
        // The supply goes under the first of the other boards.
        let supply = Rect { y: top.y + small.1, height: top.height.saturating_sub(small.1), ..top };
        let mut next_small = || {
            Some(take_left(&mut top, small.0 + 1))
                .filter(|area| area.width >= small.0)
                .map_or(Rect::ZERO, |area| Rect { width: small.0, height: small.1, ..area })
        };
        reefs.extend((1..seats).map(|_| next_small()));
        let supply = if reefs[1].is_empty() { Rect::ZERO } else { supply };
        let sheet_rows = if panels == Panels::Beside { score_sheet::height(seats) } else { 0 };
        // It goes under the board if there is room, and else beside it.
        let mut sheet = if sheet_rows == 0 {
            Rect::ZERO
        } else {
            Rect { y: whole.y, height: area.bottom() - whole.y, ..area }
        };
        if large.1 + sheet_rows <= sheet.height {
            take_top(&mut sheet, large.1)
        } else {
            take_left(&mut sheet, reefs[0].right() + 1 - area.x)
        };
        let key = Rect { y: whole.y + large.1, height: list.y.saturating_sub(whole.y + large.1), ..reefs[0] };
        Self {
            key: if is_played_on { key } else { Rect::ZERO },
            reefs,
            supply,
            list,
            close_ups,
            sheet,
            ..Self::default()
        }
    }
}

fn card_places(mut row: Rect, width: u16, gap: u16) -> [Rect; CARD_PLACES] {
    std::array::from_fn(|place| {
        take_left(&mut row, if matches!(place, HAND_LIMIT | DECK_PLACE) { gap } else { 0 });
        take_left(&mut row, width)
    })
}
