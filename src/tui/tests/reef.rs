//! Reef's turns, and its secrets.

use std::sync::atomic::AtomicBool;

use super::{CLICK, Driver};
use crate::bots::{Bot, Breadth, Limits, Problem, SearchRequest};
use crate::games::reef::{Card, Position, describe_scoring};
use crate::testing::{referee, session};
use crate::tui::input::Spot;

const GAME: &str = include_str!("../../../tests/fixtures/reef-format-1.txt");

/// A person and the computer have both opened. Cards 14 and 36 are in hand, and 51 is on the deck.
pub(super) const OPENED: &str = "game: reef\nplayers: Ada, cpu\n\
    deck: 14 36 54 47 45 46 17 51 4 57 19 27 15 26 21 37 58 23 40 60 24 48 3 25 2 22 59 13 5 33 \
    12 11 55 49 56 16 32 8 38 35 34 53 29 44 1 41 43 31 7 42 9 50 6 30 28 18 39 10 20 52\n\
    r1j2,g1j3,b1k2,y1k3 g1j2,y1j3,b1k2,r1k3";

impl Driver {
    /// Where a card is on screen, if it is. The mouse knows cards by numbers that start after the 16 cells.
    fn card(&mut self, id: usize) -> Option<ratatui::layout::Position> {
        self.frame();
        let mut spots = self.app.hotspots.iter();
        spots.find(|(_, spot)| *spot == Spot::Board(16 + id)).map(|(area, _)| area.as_position())
    }

    fn click_card(&mut self, id: usize) -> &mut Self {
        let at = self.card(id).unwrap();
        self.mouse(CLICK, at)
    }

    /// Confirms the move that is being previewed, and gives its text.
    fn confirmed(&mut self) -> String {
        assert!(self.shows("Preview: your move"), "{}", self.text());
        self.press("Enter").frame();
        self.app.game().unwrap().session().turns().last().unwrap().mv.to_string()
    }
}

#[test]
fn a_cover_hides_each_hand_until_its_owner_asks() {
    let mut driver = Driver::with_settings(GAME, "theme = 'monochrome'");
    assert!(driver.shows("Pass the keyboard to Ada") && driver.card(31).is_none());
    assert!(driver.press("t").shows("The hand is still covered."));
    insta::assert_snapshot!("full_hand", driver.press("Enter").text());
    // The last key only hurries the move along.
    assert!(driver.press("Enter Enter Enter Enter Enter").settle().shows("Pass the keyboard to Bob"));
    assert!(driver.card(22).or(driver.card(31)).is_none() && driver.press("Enter").card(22).is_some());
}

#[test]
fn placing_previews_the_score_and_can_be_backed_out_of() {
    let mut driver = Driver::new(GAME);
    assert!(driver.press("Enter Enter").shows("Enter puts red on j2: lit cells score 3."));
    assert!(driver.press("Up").shows("red on j3: no score."));
    assert!(driver.press("Enter Enter").shows("Enter scores 0 points"));
    assert!(driver.press("Esc Esc Esc").shows("plays this: lit cells score 3") && driver.moves() == 12);
    assert!(driver.press("b").shows("The hand is full"));
}

#[test]
fn a_finished_turn_asks_to_be_confirmed_and_the_mouse_can_change_card_before_it_starts() {
    let mut driver = Driver::new(GAME);
    assert!(driver.press("Enter Enter").click_card(31).shows(&describe_scoring(Card::new(31).unwrap())));
    assert!(driver.press("Enter").click_card(20).shows("Finish placing these corals"));
    assert!(driver.press("Enter").shows("Preview: your move") && driver.click("Preview").moves() == 13);
}

#[test]
fn a_click_beside_the_placed_corals_moves_the_last_one_and_a_click_on_them_plays() {
    let cell = |column: u16, row: u16| ratatui::layout::Position::new(5 + 5 * column, 10 - 2 * row);
    let mut driver = Driver::new(GAME);
    driver.press("Enter Enter").mouse(CLICK, cell(0, 1)).mouse(CLICK, cell(1, 1));
    assert_eq!(driver.mouse(CLICK, cell(3, 4)).moves(), 12);
    assert_eq!(driver.mouse(CLICK, cell(3, 4)).moves(), 13);
    assert_eq!(driver.app.game().unwrap().session().turns()[12].mv.to_string(), "play:20,r1i1,r1l4");
}

#[test]
fn a_second_click_on_a_card_changes_the_colour_or_buys_it() {
    let mut driver = Driver::new(OPENED);
    assert!(driver.click_card(14).shows("puts yellow") && driver.click_card(14).shows("puts green"));
    assert!(driver.click_card(51).shows("pays a point onto this card"));
    assert!(driver.click_card(51).shows("buy -1"));
}

#[test]
fn a_full_stack_is_not_where_placing_starts_and_promises_no_points() {
    let moves = "take:17 take:46 play:14,y2j2,g3j2 take:45 play:36,r4j2,r1i1 play:54,b1k1,b1l2";
    let mut driver = Driver::new(&format!("{OPENED} {moves}"));
    assert!(driver.press("Enter").shows("Enter puts green on j3: lit cells score 5. Tab for blue."));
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
    assert!(driver.press("Enter c Down Enter").card(54).is_none() && !driver.shows("Ada"));
    driver.expect("Pass the keyboard to Bob");
    assert!(driver.press("c Up Enter").shows("Ada"), "{}", driver.text());
}

#[test]
fn a_computer_plays_on_its_own_small_board() {
    let game = format!("{} play:20,r1i1,r2i1", GAME.replace("Bob, Cy, Di", "cpu, cpu, cpu"));
    let mut driver = Driver::new(&game);
    driver.expect_moves(14);
    assert!(driver.find("Your reef").x < 5 && driver.shows("▸ Player "), "{}", driver.text());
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
    let placing = |keys| Driver::new(GAME).press("Enter Enter i 1 Enter l 4 Enter").press(keys).confirmed();
    assert_eq!([placing(""), placing("Esc j h Enter")], ["play:20,r1i1,r1l4", "play:20,r1i1,r2k3"]);
}

#[test]
fn a_phone_shows_every_card_in_words_and_ones_own_reef_while_others_move() {
    let game = format!("{} play:20,r1i1,r2i1", GAME.replace("Bob, Cy, Di", "cpu:6, cpu:6, cpu:6"));
    let mut driver = Driver::new(&game).sized(45, 20);
    assert!(
        driver.shows("Player 2 is thinking") && driver.shows("Your reef") && driver.card(31).is_some(),
        "{}",
        driver.text()
    );
    assert!(driver.shows("5 per diagonal blue 2+") && !driver.shows("31") && driver.press("m").shows("31: "));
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
    let entry = driver.find("take");
    let hovered = driver
        .mouse(crossterm::event::MouseEventKind::Moved, entry)
        .text()
        .lines()
        .nth(22)
        .unwrap()
        .to_owned();
    assert!(hovered.contains(" took the \""), "{hovered}");
}

#[test]
fn the_evaluation_gives_each_seat_its_chances() {
    let mut driver = Driver::new(OPENED);
    let text = driver.press("e").expect("chance").text();
    let rows = text.lines().filter(|line| line.contains("▸ You") || line.contains("  CPU 3"));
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
        assert!(frames.contains(&format!("This card scores {points}")), "{card}");
    }
}
