//! One frame of the Reef table.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::cards::{self, Face};
use super::layout::{DECK_PLACE, Layout, SMALL_CARD};
use super::scene::Tableau;
use super::{ReefBoard, card_list, reefs, score_sheet};
use crate::games::reef::{Board, Card, HAND_LIMIT, Move, Position, describe_card, describe_scoring};
use crate::rules::Seat;
use crate::tui::boards::{Note, Phase, Scene};
use crate::tui::paint::{Surface, glide, take_left, width_of};
use crate::tui::theme::Role;

pub(super) fn table(board: &ReefBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let (layout, tableau) = (&board.layout, Tableau::of(scene, &board.choice));
    let view = tableau.view;
    // The mover comes next, since a small window may have room for only one other board.
    let large = tableau.watcher(surface.names.you());
    let others = view.each_seat().filter(|&seat| seat != large);
    let mut seats = Vec::from_iter([large].into_iter().chain(others));
    if layout.reefs.iter().any(|area| area.is_empty()) {
        seats[1..].sort_by_key(|&seat| seat != tableau.seat);
    }
    let mut movers_place = Rect::ZERO;
    for (seat, &area) in seats.into_iter().zip(&layout.reefs) {
        if seat == large {
            reefs::large(&tableau, seat, area, surface);
        } else {
            reefs::reef(&tableau, seat, area, surface);
        }
        if seat == tableau.seat {
            movers_place = area;
        }
    }
    if view.to_move().is_none() && !tableau.is_tallying {
        return score_sheet::draw(&tableau, layout.sheet, surface);
    }
    reefs::supply(view, layout.supply, surface);
    reefs::key(layout.key, surface);
    if !scene.compared.is_empty() {
        return draw_compared(&tableau, scene.compared, layout, surface);
    }
    draw_cards(&tableau, layout, movers_place, surface);
    if let (Some(card), Phase::Choosing) = (tableau.card, &scene.phase) {
        let row = Rect {
            y: layout.areas.banner.bottom().saturating_sub(1),
            height: layout.areas.banner.height.min(1),
            ..layout.areas.banner
        };
        // The corals are the easier half to read off the card itself.
        let (whole, half) =
            (format!("This card: {}.", describe_card(card)), format!("It will {}.", describe_scoring(card)));
        surface.line(
            row,
            [whole, half].into_iter().find(|text| width_of(text) <= row.width).unwrap_or_default(),
        );
    }
}

/// The cards of the moves that a review is comparing.
fn draw_compared(tableau: &Tableau<'_>, moves: &[(Note, Move)], layout: &Layout, surface: &mut Surface<'_>) {
    for (&(note, mv), place) in moves.iter().zip(layout.close_ups) {
        let card = match mv {
            Move::Take(card) | Move::Play(card, _) => Some(card),
            Move::Buy(_) => tableau.view.deck_top(),
            Move::Open(_) | Move::Forfeit => None,
        };
        if let Some(card) = card.filter(|_| !place.is_empty()) {
            let words =
                format!("{} {}", note.symbol(), if note == Note::Played { "played" } else { "better" });
            surface.line(
                Rect { y: place.y.saturating_sub(1), ..place },
                Line::from(surface.span(words, note.text_role())).centered(),
            );
            Face { is_chosen: false, ..face(tableau, card, tableau.board) }.draw(place, surface);
        }
    }
}

/// A card as it is worth on a board.
fn face(tableau: &Tableau<'_>, card: Card, board: Board) -> Face {
    let view = tableau.view;
    Face {
        card,
        board,
        points_lying: view.points_on(card).unwrap_or(0),
        is_last_round: view.is_last_round() || tableau.is_tallying,
        is_chosen: tableau.card == Some(card),
        may_be_paid: tableau.is_paying && view.lowest_cards().any(|lowest| lowest == card),
    }
}

/// A row for each card in reach. A list that is too short for them all follows the chosen one.
fn draw_list(tableau: &Tableau<'_>, holder: Seat, board: Board, area: Rect, surface: &mut Surface<'_>) {
    let view = tableau.view;
    let groups = [
        ("Play", Vec::from_iter(view.hand(holder).into_iter().flatten())),
        ("Take", view.display().map(|(card, _)| card).collect()),
        ("Buy", view.deck_top().into_iter().collect()),
    ];
    let rows = Vec::from_iter(
        groups.iter().flat_map(|(heading, cards)| cards.iter().map(move |&card| (*heading, card))),
    );
    let chosen = rows.iter().position(|&(_, card)| tableau.card == Some(card)).unwrap_or(0);
    let mut above = "";
    for (&(heading, card), mut row) in
        rows.iter().skip((chosen + 1).saturating_sub(area.height.into())).zip(area.rows())
    {
        let words = if std::mem::replace(&mut above, heading) == heading { "" } else { heading };
        surface.line(take_left(&mut row, card_list::HEADING_WIDTH), surface.span(words, Role::Heading));
        face(tableau, card, board).draw(row, surface);
    }
}

/// A card drawn into a hand that is not on show goes to `movers_place`.
fn draw_cards(tableau: &Tableau<'_>, layout: &Layout, movers_place: Rect, surface: &mut Surface<'_>) {
    let (view, places) = (tableau.view, &layout.cards);
    // While someone else moves, the hand on show is still the watcher's own, valued on their own board.
    let is_shown = |&seat: &Seat| view.hand_size(seat) > 0 && view.hand(seat).is_some();
    let holder = [tableau.seat]
        .into_iter()
        .chain(view.each_seat())
        .find(is_shown)
        .unwrap_or(tableau.watcher(surface.names.you()));
    let board = if holder == tableau.seat { tableau.board } else { view.board(holder) };
    if layout.headings.is_empty() {
        let close_up = if tableau.is_paying { view.deck_top() } else { tableau.card };
        if let Some(card) = close_up.filter(|_| layout.close_ups[0].height >= SMALL_CARD.1) {
            face(tableau, card, tableau.board).draw(layout.close_ups[0], surface);
        }
        return draw_list(tableau, holder, board, layout.list, surface);
    }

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
    let revealed = tableau.card.filter(|&card| shown.iter().all(|&(other, _)| other != card));
    draw_headings(tableau, holder, revealed.is_some(), layout, surface);

    for (card, mut place) in shown {
        if let Some((_, share)) = tableau.drawn.filter(|&(drawn, _)| drawn == card) {
            let in_hand = places[view.hand_size(holder).min(HAND_LIMIT - 1)];
            place = glide(place, if holder == tableau.seat { in_hand } else { movers_place }, share);
        }
        face(tableau, card, board).draw(place, surface);
        if tableau.card == Some(card) && tableau.cursor.is_none() && !place.is_empty() {
            surface.rest_cursor(place.x + 1, place.y);
        }
    }
    if let Some(card) = revealed {
        face(tableau, card, tableau.board).draw(places[DECK_PLACE], surface);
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
    let heading =
        if surface.names.you() == Some(holder) { "Your hand".into() } else { format!("{owner}'s hand") };
    surface.line(from(0), surface.span(heading, Role::Heading));
    surface.line(from(HAND_LIMIT), surface.span("Or take one, free", Role::Heading));

    let deck = match from(DECK_PLACE).width {
        _ if covers_deck => "Played".into(),
        13.. => format!("Deck, {left} left"),
        9.. => format!("Deck ({left})"),
        _ => left.to_string(),
    };
    let role = if left <= reefs::RUNNING_OUT && !covers_deck { Role::Warning } else { Role::Heading };
    surface.line(from(DECK_PLACE), surface.span(deck, role));
}
