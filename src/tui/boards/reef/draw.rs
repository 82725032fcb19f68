//! One frame of the Reef table.

use ratatui::layout::Rect;

use super::cards::{self, Face};
use super::layout::Layout;
use super::scene::Instant;
use super::{ReefBoard, reefs, score_sheet};
use crate::game::Seat;
use crate::games::reef::{Card, HAND_LIMIT, Position, describe_card};
use crate::text::shorten;
use crate::tui::boards::{Phase, Scene};
use crate::tui::paint::{Surface, glide, width_of};
use crate::tui::theme::Role;

pub(super) fn table(board: &ReefBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let (layout, instant) = (&board.layout, Instant::of(scene, &board.choice));
    let view = instant.view;
    let others = view.each_seat().filter(|&seat| seat != instant.seat);
    if let Some((&large, small)) = layout.reefs.split_first() {
        reefs::large(&instant, large, surface);
        for (seat, &area) in others.zip(small) {
            reefs::small(&instant, seat, area, surface);
        }
    }
    reefs::supply(view, layout.places.panels.is_empty(), layout.supply, surface);
    if view.to_move().is_none() {
        return score_sheet::draw(&instant, layout.sheet, surface);
    }
    draw_cards(&instant, layout, surface);
    if let (Some(card), Phase::Choosing) = (instant.card, &scene.phase) {
        let row = Rect {
            y: layout.places.banner.bottom().saturating_sub(1),
            height: layout.places.banner.height.min(1),
            ..layout.places.banner
        };
        surface.line(row, shorten(&format!("Card {card}: {}.", describe_card(card)), row.width.into()));
    }
}

fn draw_cards(instant: &Instant<'_>, layout: &Layout, surface: &mut Surface<'_>) {
    let (view, places) = (instant.view, &layout.cards);
    // While someone else moves, the hand on show is still the watcher's own, valued on their own board.
    let is_shown = |&seat: &Seat| view.hand_size(seat) > 0 && view.hand(seat).is_some();
    let holder = [instant.seat].into_iter().chain(view.each_seat()).find(is_shown).unwrap_or(instant.seat);
    let board = if holder == instant.seat { instant.board } else { view.board(holder) };
    let face = |card: Card| {
        let points_lying = view.points_on(card).unwrap_or(0);
        Face { card, board, points_lying, is_chosen: instant.card == Some(card) }
    };

    let owner = instant.title(holder).unwrap_or_else(|| holder.to_string());
    let room_for_owner = (places[HAND_LIMIT].x - places[0].x).saturating_sub(8);
    let headings = [
        (0, format!("{}'s hand", shorten(&owner, room_for_owner.into()))),
        (HAND_LIMIT, "Display".into()),
        (7, format!("Deck {}", view.deck_size())),
    ];
    for (place, text) in headings {
        let room = layout.headings.right().saturating_sub(places[place].x);
        let text = if width_of(&text) > room { text.replace("Deck ", "") } else { text };
        surface.line(
            Rect { x: places[place].x, width: room, ..layout.headings },
            surface.span(text, Role::Heading),
        );
    }
    if view.hand(holder).is_none() {
        for &place in places.iter().take(view.hand_size(holder)) {
            cards::back(place, surface);
        }
    }
    let hand = view.hand(holder).into_iter().flatten().zip(places);
    let display = view.display().iter().map(|&(card, _)| card).zip(&places[HAND_LIMIT..]);
    let mut shown: Vec<(Card, Rect)> = hand
        .chain(display)
        .chain(view.deck_top().zip(places.last()))
        .map(|(card, &place)| (card, place))
        .collect();
    // The card in play is drawn last, since it may pass over the others.
    shown.sort_by_key(|&(card, _)| instant.card == Some(card));
    for &(card, mut place) in &shown {
        if let Some((_, share)) = instant.drawn.filter(|&(drawn, _)| drawn == card) {
            let in_hand = places[view.hand_size(holder).min(HAND_LIMIT - 1)];
            let goal = if holder == instant.seat {
                in_hand
            } else {
                layout.reefs.first().copied().unwrap_or(in_hand)
            };
            place = glide(place, goal, share);
        }
        face(card).draw(place, surface);
        if instant.card == Some(card) && instant.cursor.is_none() && !place.is_empty() {
            surface.rest_cursor(place.x + 1, place.y);
        }
    }
    // A card played from a hidden hand has no place of its own, so it covers the supply.
    let is_from_nowhere =
        |card: &Card| layout.close_up.is_empty() && shown.iter().all(|(shown, _)| shown != card);
    if let Some(card) = instant.card.filter(is_from_nowhere) {
        let place = Rect {
            x: layout.supply.x,
            y: layout.supply.bottom().saturating_sub(places[0].height),
            ..places[0]
        };
        Face { board: instant.board, ..face(card) }.draw(place, surface);
    } else if let Some(card) = instant.card.filter(|_| !layout.close_up.is_empty()) {
        Face { board: instant.board, ..face(card) }.draw(layout.close_up, surface);
    }
}
