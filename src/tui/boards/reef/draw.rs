//! One frame of the Reef table.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::cards::{self, Face};
use super::layout::Layout;
use super::scene::Instant;
use super::{ReefBoard, reefs};
use crate::game::Seat;
use crate::games::reef::{Card, HAND_LIMIT, Position, Standing, View, describe_card};
use crate::text::{pad, shorten};
use crate::tui::boards::{Phase, Scene};
use crate::tui::paint::{Surface, centred};
use crate::tui::theme::Role;

pub(super) fn table(board: &ReefBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let (layout, instant) = (&board.layout, Instant::of(scene, &board.choice));
    let view = instant.view;
    let others = view.each_seat().filter(|&seat| seat != instant.seat);
    if let Some((&large, small)) = layout.reefs.split_first() {
        reefs::large(&instant, large, surface);
        for (seat, &area) in others.zip(small) {
            reefs::small(view, seat, area, surface);
        }
    }
    reefs::supply(view, layout.places.panels.is_empty(), layout.supply, surface);
    if view.to_move().is_none() {
        return score_sheet(view, layout.sheet, surface);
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

    let headings = [
        (0, format!("Hand of {holder}")),
        (HAND_LIMIT, "Display".into()),
        (7, format!("Deck {}", view.deck_size())),
    ];
    for (place, text) in headings {
        let room = layout.headings.right().saturating_sub(places[place].x);
        let text = if text.len() > room.into() { text.replace("Deck ", "") } else { text };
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
            let between =
                |from: u16, to: u16| (f32::from(from) + (f32::from(to) - f32::from(from)) * share) as u16;
            (place.x, place.y) = (between(place.x, goal.x), between(place.y, goal.y));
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

fn score_sheet(view: &View, area: Rect, surface: &mut Surface<'_>) {
    let area = centred(area, 72, view.seats() as u16 + 3);
    surface.fill(area, Style::new());
    let inside = surface.panel(area, "Score sheet");
    let row = |[seat, played, hand, total, cells, tall]: [&str; 6]| match usize::from(inside.width)
        .checked_sub(40)
    {
        Some(room @ 12..) => {
            format!("{seat:5}{played:>7}  {} {total:>6} {cells:>8} {tall:>9}", pad(hand, room))
        }
        _ => format!("{seat:4}{played:>7} {} {total:>5}", pad(hand.split(' ').next().unwrap_or_default(), 5)),
    };
    let line = |seat: Seat| {
        let Standing { points: total, covered_cells: cells, full_stacks: tall } = view.standing(seat);
        let from_hand = view.final_bonus(seat);
        let cards: Vec<String> = view
            .final_scores(seat)
            .filter(|&(_, points)| points > 0)
            .map(|(card, points)| format!("#{card}: {points}"))
            .collect();
        let hand = match cards.join(", ") {
            _ if view.has_forfeited(seat) => "out".into(),
            list if list.is_empty() => "+0".into(),
            list => format!("+{from_hand} ({list})"),
        };
        let has_won = view.winners().any(|winner| winner == seat);
        let name = format!("{seat}{}", if has_won { " ★" } else { "" });
        let text = row([
            &name,
            &total.saturating_sub(from_hand).to_string(),
            &hand,
            &total.to_string(),
            &cells.to_string(),
            &tall.to_string(),
        ]);
        Line::from(surface.span(text, if has_won { Role::Good } else { Role::Text }))
    };
    let heading =
        surface.span(row(["", "In play", "Hand at the end", "Total", "Covered", "At tier 4"]), Role::Muted);
    let lines: Vec<Line<'_>> = [heading.into()].into_iter().chain(view.each_seat().map(line)).collect();
    surface.lines(inside, lines);
}
