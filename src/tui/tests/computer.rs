//! Playing the computer, and being coached by it.

use crossterm::event::MouseEventKind;
use ratatui::layout::Position;

use super::Driver;
use crate::testing::wait_until;

#[test]
fn a_newcomer_is_told_of_the_computer_and_can_seat_it() {
    let mut driver = Driver::new("");
    assert!(driver.shows("Play the computer with c."));
    assert!(driver.press("c Left").shows("Computer plays White") && driver.shows("level 2"));
    driver.press("Enter 3 Enter").settle().expect_moves(2);
    assert!(driver.shows("Computer 2  White"));
}

#[test]
fn undo_goes_back_to_the_persons_turn_and_a_late_answer_is_dropped() {
    let mut driver = Driver::with_settings("players: Ada, cpu:6\n3 4", "animation = false");
    assert!(driver.press("3 Enter").shows("Computer 6 is thinking"));
    assert!(driver.press("t").shows("It is the computer's turn."));
    assert!(driver.press("?").shows("Rules") && driver.press("Esc u").shows("Your move"));
    // The abandoned search has then ended, and sent whatever it was going to.
    wait_until(|| driver.app.services().jobs.pool().is_idle());
    assert!(driver.settle().moves() == 2 && driver.app.wake_at().is_none());
    assert!(driver.press("u").moves() == 0);
}

#[test]
fn two_computers_can_be_watched_and_paused() {
    let mut driver = Driver::with_settings("players: cpu:2, cpu:2", "animation = false");
    driver.expect_moves(2).press("Space");
    let paused = driver.text();
    assert!(paused.contains("Paused") && driver.settle().text() == paused && driver.app.wake_at().is_none());
    driver.press("Space").expect("rematch");
}

#[test]
fn a_tip_gives_its_reason_and_is_one_key_from_being_played() {
    let mut driver = Driver::new("0 7 1 7 2 6");
    driver.press("End t").expect("Tip: Column 3, as it wins at once.");
    assert!(driver.press("Enter").settle().shows("Black wins"));
    assert!(
        Driver::new("width: 4\nheight: 4\nrun: 3\n0 0 1 1 3 2 3")
            .press("t")
            .expect("Tip:")
            .shows("wins at once")
    );
}

#[test]
fn a_passing_mouse_leaves_a_tip_where_it_is() {
    let mut driver = Driver::new("0 7 1 7 2 6");
    driver.press("t").expect("Tip: Column 3").mouse(MouseEventKind::Moved, Position::new(38, 10));
    assert!(driver.press("Enter").settle().shows("Black wins"));
}

#[test]
fn a_review_steps_to_a_persons_error_and_shows_both_moves() {
    let mut driver = Driver::new("classic: yes\nplayers: Ada, cpu\n3 3 4 4 0 0 2 7 1").sized(160, 48);
    driver
        .press("v")
        .expect("White's 3rd move")
        .press("Up")
        .expect("× You dropped in column 0.")
        .expect("was better.");
}

#[test]
fn the_evaluation_follows_the_history() {
    let mut driver = Driver::with_settings("0 7 1 7 2 6", "animation = false");
    driver.press("e").expect("wins in 1").expect(" win ").expect("Disarray ").expect("Best: Column 3");
    assert!(!driver.press("[").shows(" win "));
    driver.expect("White's chances").expect("loss");
    assert!(!driver.press("e").shows("loss"));
}

#[test]
fn a_person_who_changes_sides_keeps_their_name() {
    let mut driver = Driver::new("players: Ada, cpu");
    assert!(driver.press("c Down Enter").reads("You White") && driver.press("n").reads("Your name Ada"));
}
