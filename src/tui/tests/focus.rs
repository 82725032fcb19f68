//! Focus's turns.

use crossterm::event::MouseEventKind;
use ratatui::layout::Position;

use super::{CLICK, Driver};

/// Where a cell is at 80×24, by its column from 0 and its row's number.
const fn cell(column: u16, row: u16) -> Position {
    Position::new(5 + 5 * column, 20 - 2 * row)
}

#[test]
fn focus_is_on_the_new_game_screen_and_plays_by_keys_and_by_mouse() {
    let mut driver = Driver::new("");
    assert!(
        driver
            .press("n")
            .click("Game ")
            .press("Right")
            .click("More")
            .click("Players")
            .press("Right Enter")
            .shows("Blue")
    );
    assert!(driver.press("C 6 Enter").shows("That is not your stack: Green is on top of c6."));
    assert!(driver.press("p Enter").settle().shows("on c6"));
    assert!(driver.mouse(CLICK, cell(1, 6)).mouse(MouseEventKind::Moved, cell(3, 6)).shows("Too far"));
    assert!(driver.mouse(CLICK, cell(2, 6)).settle().shows("b6 to c6") && driver.shows("Blue to move"));
}

#[test]
fn a_click_on_an_own_stack_out_of_reach_picks_it_up_instead() {
    let mut driver = Driver::new("game: focus");
    assert!(driver.mouse(CLICK, cell(1, 7)).mouse(CLICK, cell(5, 7)).shows("Choose a lit cell."));
    assert!(driver.mouse(CLICK, cell(6, 7)).settle().shows("f7 to g7"));
}

#[test]
fn a_click_on_the_reserve_takes_a_piece_that_shows_under_the_cursor_and_another_puts_it_back() {
    let mut driver = Driver::new("game: focus\nseats: 3");
    assert!(driver.click("▸ R  Red").shows("puts a reserve piece on") && driver.shows("[R 2]"));
    assert!(!driver.click("▸ R  Red").shows("[R 2]") && driver.moves() == 0);
}

#[test]
fn the_cursor_slides_round_a_corner_only_with_no_stack_in_hand() {
    let mut driver = Driver::new("game: focus");
    assert!(driver.press("B 7 Enter Up").shows("Stack on b7"));
    assert!(driver.press("Esc Up").shows("Stack on c8"));
}

#[test]
fn a_move_begun_in_the_history_is_guided_and_backed_out_of_as_any_other() {
    let mut driver = Driver::with_settings("game: focus\nc7-d7", "animation = false");
    assert!(driver.press("[ B 7 Enter Right").shows("Enter carries 1 piece from b7 to c7"));
    assert!(driver.press("Esc").shows("1 move ago") && !driver.press("Esc").shows(" ago"));
}

#[test]
fn a_review_marks_both_moves_on_the_board() {
    let mut driver = Driver::new("game: focus\nb5-a5").sized(40, 12);
    let text = driver.press("v").expect("b5 to a5: ").text();
    assert_eq!(["×", "★"].map(|mark| text.matches(mark).count()), [1, 1], "{text}");
}

#[test]
fn a_preview_shows_both_stacks_and_the_log_marks_what_spilled() {
    let mut driver = Driver::new("game: focus\nposition: 2:b2=g,c5=ggrr,e5=rggrg:0,0:0,0:r");
    assert!(
        driver.press("C 5 Enter e 5").reads("e5 bottom g r g r r top") && driver.reads("c5 bottom g g top"),
        "{}",
        driver.text()
    );
    assert!(
        driver.press("Enter").settle().shows("c5-e5 takes 1") && driver.reads("Red 1 1"),
        "{}",
        driver.text()
    );
}

#[test]
fn names_are_in_their_players_colours() {
    let mut driver = Driver::new("game: focus\nplayers: Ada, Bob");
    driver.press("B 5 Enter Right Enter").settle();
    let mut colour = |text| {
        let at = driver.find(text);
        driver.frame().buffer[at].fg
    };
    let (red, green) = (colour("Ada "), colour("Bob to move"));
    assert!(red != green && colour("Red moves") == red && colour("Bob ") == green);
}
