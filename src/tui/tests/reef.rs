//! Reef's turns, and its secrets.

use std::sync::atomic::AtomicBool;

use super::Driver;
use crate::bots::{Bot, Breadth, Limits, Problem, Request};
use crate::games::reef::Position;
use crate::testing::session;

const GAME: &str = include_str!("../../../tests/fixtures/reef-format-1.txt");

#[test]
fn a_cover_hides_each_hand_until_its_owner_asks() {
    let mut driver = Driver::with_settings(GAME, "theme = 'monochrome'");
    assert!(driver.shows("Pass the keyboard to Ada (p1)") && !driver.shows(" 31 "));
    assert!(driver.press("t").shows("The hand is still covered."));
    insta::assert_snapshot!("full_hand", driver.press("Enter").text());
    // The last key only hurries the move along.
    assert!(driver.press("Enter Enter Enter Enter Enter").settle().shows("Pass the keyboard to Bob (p2)"));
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
fn a_computer_plays_on_its_own_small_board() {
    let game = format!("{} play:20,r1i1,r2i1", GAME.replace("Bob, Cy, Di", "cpu, cpu, cpu"));
    let mut driver = Driver::new(&game);
    driver.expect("Move 15");
    assert!(driver.find("p1 Ada").x < 5 && driver.shows("▸ p2"), "{}", driver.text());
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
        let problem = Problem::of(session::<Position>(record).referee()).unwrap();
        let request = Request::new(Limits::nodes(50_000), Breadth::EveryMove);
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
