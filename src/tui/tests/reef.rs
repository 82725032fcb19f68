//! Reef's turns, and its secrets.

use std::sync::atomic::AtomicBool;

use super::{CLICK, Driver};
use crate::bots::{Bot, Breadth, Limits, Problem, SearchRequest};
use crate::games::reef::{Card, Position, describe_scoring};
use crate::testing::{referee, session};

const GAME: &str = include_str!("../../../tests/fixtures/reef-format-1.txt");

/// A person and the computer have both opened. Cards 14 and 36 are in hand, and 51 is on the deck.
const OPENED: &str = "game: reef\nplayers: Ada, cpu\n\
    deck: 14 36 54 47 45 46 17 51 4 57 19 27 15 26 21 37 58 23 40 60 24 48 3 25 2 22 59 13 5 33 \
    12 11 55 49 56 16 32 8 38 35 34 53 29 44 1 41 43 31 7 42 9 50 6 30 28 18 39 10 20 52\n\
    r1j2,g1j3,b1k2,y1k3 g1j2,y1j3,b1k2,r1k3";

#[test]
fn a_cover_hides_each_hand_until_its_owner_asks() {
    let mut driver = Driver::with_settings(GAME, "theme = 'monochrome'");
    assert!(driver.shows("Pass the keyboard to Ada") && !driver.shows(" 31 "));
    assert!(driver.press("t").shows("The hand is still covered."));
    insta::assert_snapshot!("full_hand", driver.press("Enter").text());
    // The last key only hurries the move along.
    assert!(driver.press("Enter Enter Enter Enter Enter").settle().shows("Pass the keyboard to Bob"));
    assert!(!driver.shows(" 22 ─") && !driver.shows(" 31 ") && driver.press("Enter").shows("┏ 22 "));
}

#[test]
fn placing_previews_the_score_and_can_be_backed_out_of() {
    let mut driver = Driver::new(GAME);
    assert!(driver.press("Enter Enter").shows("Place red. Here it makes 3 points."));
    assert!(driver.press("Up").shows("Here it makes 0 points."));
    assert!(driver.press("Enter Enter").shows("Enter scores 0 points"));
    assert!(driver.press("Esc Esc Esc").shows("starts to play card 20") && driver.shows("Move 13"));
    assert!(driver.press("b").shows("The hand is full"));
}

#[test]
fn a_finished_turn_asks_to_be_confirmed_and_the_mouse_can_change_card_before_it_starts() {
    let mut driver = Driver::new(GAME);
    assert!(driver.press("Enter Enter").click("╭ 31 ").shows("Card 31"));
    assert!(driver.press("Enter").click("╭ 20 ").shows("Finish placing these corals"));
    assert!(driver.press("Enter").shows("Preview: Play 31") && driver.click("Preview").shows("Move 14"));
}

#[test]
fn a_click_beside_the_placed_corals_moves_the_last_one_and_a_click_on_them_plays() {
    let cell = |column: u16, row: u16| ratatui::layout::Position::new(5 + 5 * column, 10 - 2 * row);
    let mut driver = Driver::new(GAME);
    driver.press("Enter Enter").mouse(CLICK, cell(0, 1)).mouse(CLICK, cell(1, 1));
    assert!(driver.mouse(CLICK, cell(3, 4)).shows("Preview: Play 20 r1i1 r1l4"), "{}", driver.text());
    assert!(driver.mouse(CLICK, cell(3, 4)).shows("Move 14"));
}

#[test]
fn a_second_click_on_a_card_changes_the_colour_or_buys_it() {
    let mut driver = Driver::new(OPENED);
    assert!(driver.click(" 14 ").shows("Place yellow") && driver.click("┏ 14 ").shows("Place green"));
    assert!(driver.click("╭ 51 ").shows("puts the point on card 45"));
    assert!(driver.click("╭ 51 ").shows("bought"));
}

#[test]
fn a_full_stack_is_not_where_placing_starts_and_promises_no_points() {
    let moves = "take:17 take:46 play:14,y2j2,g3j2 take:45 play:36,r4j2,r1i1 play:54,b1k1,b1l2";
    let mut driver = Driver::new(&format!("{OPENED} {moves}"));
    assert!(driver.press("Enter").shows("Here it makes"));
    assert!(driver.press("Down").shows("Place green. The stack on j2 is full."), "{}", driver.text());
}

#[test]
fn every_cards_scoring_can_be_read_in_a_usual_window() {
    for card in (1..=60).filter_map(Card::new) {
        let others = (1..=60).filter(|&id| id != card.id()).map(|id| id.to_string());
        let mut deck: Vec<String> = others.collect();
        deck.insert(4, card.to_string());
        let opening = "r1j2,g1j3,b1k2,y1k3";
        let record = format!("game: reef\nplayers: Ada, cpu\ndeck: {}\n{opening} {opening}", deck.join(" "));
        assert!(Driver::new(&record).press("Right Right").shows(&(describe_scoring(card) + ".")), "{card}");
    }
}

#[test]
fn lending_a_seat_uncovers_nobodys_hand_and_keeps_the_lenders_name() {
    let mut driver = Driver::with_settings(&OPENED.replace("cpu", "Bob"), "animation = false");
    assert!(!driver.press("Enter c Down Enter").shows("╭ 54 ") && !driver.shows("Ada"));
    driver.expect("Pass the keyboard to Bob");
    assert!(driver.press("c Up Enter").shows("Ada"), "{}", driver.text());
}

#[test]
fn a_computer_plays_on_its_own_small_board() {
    let game = format!("{} play:20,r1i1,r2i1", GAME.replace("Bob, Cy, Di", "cpu, cpu, cpu"));
    let mut driver = Driver::new(&game);
    driver.expect("Move 15");
    assert!(driver.find("Ada ").x < 5 && driver.shows("▸ Computer 3a"), "{}", driver.text());
}

#[test]
fn the_end_shows_a_score_sheet() {
    let mut driver = Driver::with_settings(&format!("{GAME} . . ."), "theme = 'monochrome'");
    insta::assert_snapshot!("score_sheet", driver.text());
}

#[test]
fn reshuffling_the_unseen_cards_changes_neither_the_screen_nor_the_analysis() {
    let game = GAME.replace("Bob, Cy, Di", "cpu, cpu, cpu");
    let deck = game.lines().find_map(|line| line.strip_prefix("deck: ")).unwrap();
    let seen = |record: &str| {
        let problem = Problem::of(&referee::<Position>(record)).unwrap();
        let request = SearchRequest::new(Limits::nodes(50_000), Breadth::EveryMove);
        (
            Driver::new(record).frame().buffer,
            Position::analyse_alone(&problem, &request, &AtomicBool::new(false)),
        )
    };
    let expected = seen(&game);
    for seed in 0..5 {
        // Two cards dealt to others that they still hold, and the deck under its top card.
        let mut cards: Vec<&str> = deck.split(' ').collect();
        let places: Vec<usize> = [3, 7].into_iter().chain(16..60).collect();
        let mut unseen: Vec<&str> = places.iter().map(|&place| cards[place]).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut unseen);
        for (place, card) in places.into_iter().zip(unseen) {
            cards[place] = card;
        }
        assert!(seen(&game.replace(deck, &cards.join(" "))) == expected, "seed {seed}");
    }
}

#[test]
fn a_cell_can_be_typed_in_lower_case_while_placing() {
    let mut driver = Driver::new(GAME);
    assert!(
        driver.press("Enter Enter i 1 Enter l 4 Enter").shows("Preview: Play 20 r1i1 r1l4"),
        "{}",
        driver.text()
    );
    assert!(driver.press("Esc j h Enter").shows("Preview: Play 20 r1i1 r2k3"), "{}", driver.text());
}

#[test]
fn hints_offer_only_what_can_be_done() {
    let mut driver = Driver::new(GAME);
    assert!(!driver.press("Enter").shows("b buy") && driver.press("End").shows("The hand is full"));
    assert!(Driver::new(OPENED).shows("b buy"));
}

#[test]
fn computers_of_different_levels_keep_them_under_c() {
    let mut driver = Driver::new(&GAME.replace("Bob, Cy, Di", "cpu:2, cpu:3, cpu:4"));
    assert!(driver.press("c").shows("levels 2, 3 and 4") && driver.press("Enter").shows("Computer 4"));
    assert!(driver.press("c Right").shows("levels 3, 4 and 5") && driver.press("1").shows("level 1"));
}

#[test]
fn the_log_has_the_whole_round_and_its_cards_can_be_inspected() {
    let mut driver = Driver::new(&GAME.replace("Ada, Bob, Cy, Di", "human, cpu:2, cpu:3, cpu:4"));
    let text = driver.text();
    insta::assert_snapshot!("log", text);
    assert!(
        text.contains("Your move")
            && text.contains("Your hand")
            && !text.contains("p1")
            && !text.contains("Person")
    );
    let entry = driver.find("C3  ");
    let hovered = driver
        .mouse(crossterm::event::MouseEventKind::Moved, entry)
        .text()
        .lines()
        .nth(22)
        .unwrap()
        .to_owned();
    assert!(hovered.starts_with(" Card ") && driver.press("[").settle().shows(&hovered), "{hovered}");
}

#[test]
fn the_evaluation_gives_each_seat_its_chances() {
    let mut driver = Driver::new(OPENED);
    let text = driver.press("e").expect("Best moves").text();
    let rows = text.lines().filter(|line| line.contains("▸ Ada") || line.contains("  Computer 3"));
    let chances = rows.filter_map(|line| line.split_once('%')?.0.rsplit(' ').next()?.parse::<u32>().ok());
    assert_eq!(chances.sum::<u32>(), 100, "{text}");
}

#[test]
fn the_last_round_shows_worth_if_kept_and_hands_are_scored_card_by_card() {
    let mut game = session(&OPENED.replace("cpu", "Bob"));
    while !game.status().is_over() {
        let mv = game.referee().legal_moves()[0];
        game.apply(crate::session::Command::Play(mv, None), &mut crate::rules::Ignore).unwrap();
    }
    let mut driver = Driver::new(&crate::record::write(&game, &Default::default()));
    driver.press("[").settle().press("]");
    let frames: String = (0..60).map(|_| driver.wait(200).text()).collect();
    let end = game.referee().narrowed::<Position>().unwrap();
    let table = end.game().table();
    for (card, points) in table.each_seat().flat_map(|seat| table.final_scores(seat)) {
        assert!(frames.contains(&format!("kept {points}")));
        assert!(
            frames.contains(&format!("Card {card} scores {points}"))
                && driver.shows(&format!("#{card} +{points}")),
            "{}",
            driver.text()
        );
    }
}
