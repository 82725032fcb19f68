//! One frame of the Reef table.

use ratatui::layout::Rect;

use super::cards::{self, Face};
use super::layout::{DECK_PLACE, Layout};
use super::scene::Tableau;
use super::{ReefBoard, reefs, score_sheet};
use crate::games::reef::{Card, HAND_LIMIT, Position, describe_card, describe_scoring};
use crate::rules::Seat;
use crate::tui::boards::{Phase, Scene};
use crate::tui::paint::{Surface, glide, width_of};
use crate::tui::theme::Role;

pub(super) fn table(board: &ReefBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let (layout, tableau) = (&board.layout, Tableau::of(scene, &board.choice));
    let view = tableau.view;
    let has_room_for_all = layout.reefs.iter().all(|area| !area.is_empty());
    let large = if has_room_for_all { tableau.watcher() } else { tableau.seat };
    let seats = [large].into_iter().chain(view.each_seat().filter(|&seat| seat != large));
    let mut movers_place = Rect::ZERO;
    for (seat, &area) in seats.zip(&layout.reefs) {
        if seat == large {
            reefs::large(&tableau, seat, area, surface);
        } else {
            reefs::reef(&tableau, seat, area, surface);
        }
        if seat == tableau.seat {
            movers_place = area;
        }
    }
    reefs::supply(view, layout.areas.panels.is_empty(), layout.supply, surface);
    if view.to_move().is_none() && !tableau.is_tallying {
        return score_sheet::draw(&tableau, layout.sheet, surface);
    }
    draw_cards(&tableau, layout, movers_place, surface);
    if let (Some(card), Phase::Choosing) = (tableau.card, &scene.phase) {
        let row = Rect {
            y: layout.areas.banner.bottom().saturating_sub(1),
            height: layout.areas.banner.height.min(1),
            ..layout.areas.banner
        };
        // The corals are the easier half to read off the card itself.
        let [whole, half] =
            [describe_card, describe_scoring].map(|describe| format!("Card {card}: {}.", describe(card)));
        surface.line(
            row,
            [whole, half].into_iter().find(|text| width_of(text) <= row.width).unwrap_or_default(),
        );
    }
}

/// A card drawn into a hand that is not on show goes to `movers_place`.
fn draw_cards(tableau: &Tableau<'_>, layout: &Layout, movers_place: Rect, surface: &mut Surface<'_>) {
    let (view, places) = (tableau.view, &layout.cards);
    // While someone else moves, the hand on show is still the watcher's own, valued on their own board.
    let is_shown = |&seat: &Seat| view.hand_size(seat) > 0 && view.hand(seat).is_some();
    let holder =
        [tableau.seat].into_iter().chain(view.each_seat()).find(is_shown).unwrap_or(tableau.watcher());
    let board = if holder == tableau.seat { tableau.board } else { view.board(holder) };
    let face = |card: Card| {
        let points_lying = view.points_on(card).unwrap_or(0);
        let may_be_paid = tableau.is_paying && view.lowest_cards().any(|lowest| lowest == card);
        Face {
            card,
            board,
            points_lying,
            is_last_round: view.is_last_round() || tableau.is_tallying,
            is_chosen: tableau.card == Some(card),
            may_be_paid,
        }
    };

    if view.hand(holder).is_none() {
        for &place in places.iter().take(view.hand_size(holder)) {
            cards::back(place, surface);
        }
    }
    let hand = view.hand(holder).into_iter().flatten().zip(*places);
    let display = view.display().map(|(card, _)| card).zip(places[HAND_LIMIT..].iter().copied());
    let mut shown: Vec<(Card, Rect)> =
        hand.chain(display).chain(view.deck_top().zip(Some(places[DECK_PLACE]))).collect();
    // The card in play is drawn last, since it may pass over the others.
    shown.sort_by_key(|&(card, _)| tableau.card == Some(card));
    // A card played from a hidden hand has no place of its own, and the deck has no part in that move.
    let revealed = tableau
        .card
        .filter(|&card| layout.close_up.is_empty() && shown.iter().all(|&(other, _)| other != card));
    draw_headings(tableau, holder, revealed.is_some(), layout, surface);

    for (card, mut place) in shown {
        if let Some((_, share)) = tableau.drawn.filter(|&(drawn, _)| drawn == card) {
            let in_hand = places[view.hand_size(holder).min(HAND_LIMIT - 1)];
            place = glide(place, if holder == tableau.seat { in_hand } else { movers_place }, share);
        }
        face(card).draw(place, surface);
        if tableau.card == Some(card) && tableau.cursor.is_none() && !place.is_empty() {
            surface.rest_cursor(place.x + 1, place.y);
        }
    }
    let close_up = if tableau.is_paying { view.deck_top() } else { tableau.card };
    for (card, place) in [(revealed, places[DECK_PLACE]), (close_up, layout.close_up)] {
        if let Some(card) = card.filter(|_| !place.is_empty()) {
            Face { board: tableau.board, ..face(card) }.draw(place, surface);
        }
    }
}

fn draw_headings(
    tableau: &Tableau<'_>,
    holder: Seat,
    covers_deck: bool,
    layout: &Layout,
    surface: &mut Surface<'_>,
) {
    let (places, left) = (&layout.cards, tableau.view.deck_size());
    let from = |place: usize| Rect {
        x: places[place].x,
        width: layout.headings.right().saturating_sub(places[place].x),
        ..layout.headings
    };
    let owner = surface.names.within(holder, (places[HAND_LIMIT].x - places[0].x).saturating_sub(8).into());
    let heading = if surface.names.is_alone(holder) { "Your hand".into() } else { format!("{owner}'s hand") };
    surface.line(from(0), surface.span(heading, Role::Heading));
    surface.line(from(HAND_LIMIT), surface.span("Display", Role::Heading));

    let deck = match from(DECK_PLACE).width {
        _ if covers_deck => "Played".into(),
        13.. => format!("Deck, {left} left"),
        9.. => format!("Deck ({left})"),
        _ => left.to_string(),
    };
    let role = if left <= reefs::RUNNING_OUT && !covers_deck { Role::Warning } else { Role::Heading };
    surface.line(from(DECK_PLACE), surface.span(deck, role));
}
