//! What each ending leads to, and what a rated game asks before it gives help.

use super::Driver;
use crate::store::{FileShelf, Progress, Shelf};

const ABOUT_TO_WIN: &str = "players: human, cpu:2\n0 1 0 1 0 1";
const UNDER_WAY: &str = "players: human, cpu:2\n3 3";

fn with_a_saved_game(record: &str) -> Driver {
    let driver = Driver::with_profile("");
    std::fs::write(driver.folder.path().join("game.txt"), record).unwrap();
    driver.restarted("")
}

/// Only a game that was saved, and not given, is rated from the middle.
fn continuing(record: &str) -> Driver {
    let mut driver = with_a_saved_game(record);
    driver.press("Esc Enter").expect_moves(2);
    driver
}

#[test]
fn a_win_offers_the_next_level_beside_the_ladder() {
    for key in ["Enter", "c"] {
        let mut driver = continuing(ABOUT_TO_WIN);
        driver.press("0 Enter").settle().expect("beaten").settle();
        insta::assert_snapshot!("after_a_win", driver.text());
        assert!(driver.press(key).shows("Computer 3") && driver.shows("Rated"));
    }
    let mut driver = Driver::new(ABOUT_TO_WIN).sized(45, 20);
    assert!(driver.press("0 Enter").settle().settle().shows("Enter level up  ↑↓ others"));
    assert!(driver.press("Down").shows("Enter rematch"));
}

#[test]
fn a_loss_offers_its_review_which_opens_where_the_game_was_decided() {
    let mut driver = Driver::new("classic: yes\nplayers: cpu:2, human\n3 3 4 4 0 0 2 7 1");
    assert!(driver.shows("▸ Review this game") && driver.press("c").shows("New game"));
    driver.press("Esc Enter").until("the whole review", |driver| driver.shows("Your 3rd move"));
    assert!(driver.shows("This move decided the game."));
}

#[test]
fn the_first_help_in_a_rated_game_asks_and_no_later_help_does() {
    for key in ["u", "t", "e", ",", "v", ";"] {
        let mut driver = continuing(UNDER_WAY);
        assert!(
            driver.shows("Rated\n") && driver.press(key).reads("can only lower your rating. Go on?"),
            "{key}: {}",
            driver.text()
        );
        assert!(driver.press("Esc").shows("Rated\n") && driver.moves() == 2, "{key}");
        driver.press(key).press("Enter").frame();
        assert!(driver.app.game().unwrap().session().fairness().had_help, "{key}");
    }
    let mut driver = continuing(UNDER_WAY);
    assert!(driver.press("c").shows("Go on?") && driver.press("Enter").shows("Computer plays"));
    assert!(driver.press("Esc u Enter").shows("Rated, with help") && !driver.press("e").shows("Go on?"));
}

#[test]
fn a_casual_game_asks_nothing_and_stays_casual_in_a_rematch() {
    let mut driver = Driver::with_profile("run: 1\nplayers: human, cpu:1");
    assert!(driver.press("n").click("Stakes").press("Right Enter").shows("Casual\n"));
    driver.press("t").expect("Tip:").press("Enter").settle().expect("Unrated: a casual game");
    driver.settle().press("Down Enter").expect("after 2 games");
    assert!(driver.progress().games.len() == 2 && driver.progress().games.iter().all(|game| !game.rated));
}

#[test]
fn the_menu_starts_with_the_unfinished_game_which_is_mentioned_once_a_day() {
    let mut driver = with_a_saved_game(UNDER_WAY);
    assert!(driver.expect("Unfinished game").press("Esc").reads("▸ Continue You v Computer 2"));
    driver.press("Enter").expect_moves(2);
    assert!(driver.press("Esc").reads("▸ Continue this game") && driver.press("Enter").shows("Your move"));
    let today = crate::training::today();
    assert!(driver.app.services().reminder(today).is_none());
    assert!(driver.app.services().reminder(today.tomorrow().unwrap()).is_some());
}

#[test]
fn the_last_lesson_and_a_streak_each_end_in_something_to_do() {
    let mut driver = Driver::with_profile("");
    driver.press("Esc").click("Lessons").click("The double line");
    driver.until("the end", |driver| driver.press("]").shows("That was the last lesson"));
    assert!(driver.reads("▸ Play Computer 1, beginner") && driver.press("Enter").shows("Rated\n"));
    driver.press("Esc").click("Puzzles").click("Streak").settle().press("s").settle().press("Enter");
    assert!(driver.reads("Your best is 0. ▸ New streak") && driver.press("Enter").shows("Streak 0"));
}

#[test]
fn a_games_errors_turn_up_in_the_menu_and_a_weakness_leads_to_its_lesson() {
    let mut driver = Driver::with_profile("players: human, cpu:2\n0 1 0 1 0 1 7 6");
    driver.press("f Enter").until("the review", |driver| !driver.progress().errors.is_empty());
    driver.press("Esc").click("Puzzles");
    assert!(driver.reads("Your own errors next tomorrow"));
    assert!(driver.click("Your own errors").settle().reads("In your game of"));

    FileShelf::<Progress>::new(driver.folder.path().join("profile")).update(&mut |progress| {
        progress.games[0].finish = Some(crate::store::Finish::Disarray);
        progress.games = vec![progress.games[0].clone(); 5];
    });
    driver.press("Esc Esc").click("Your record").expect("Press 1. Lesson: Their disarray.");
    assert!(driver.press("1").shows("Lesson  Their disarray"));
}
