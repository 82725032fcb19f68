//! Pasted games and moves, and columns counted from 1.

use crossterm::event::Event;

use super::Driver;

fn pasted(record: &str, text: &str) -> Driver {
    let mut driver = Driver::new(record);
    driver.send(Event::Paste(text.into()));
    driver
}

#[test]
fn a_pasted_game_opens_once_it_is_confirmed() {
    for (text, question, afterwards) in [
        ("https://connect4.gamesolver.org/?pos=4453", "4 moves on 7", "2 Column 4 Column 2 "),
        ("1. 3 3 2. 4 5\r", "4 moves on 8", "2 Column 4 Column 5 "),
        ("game: focus\r\n\r\nc7-d7\r\n", "game of Focus: 1 move", "Green to move"),
        ("3 3 4 4 5 2.", "Black's forfeit", "White wins"),
    ] {
        let mut driver = pasted("7", text);
        assert!(driver.shows(question), "{}", driver.text());
        assert!(driver.press("Esc").settle().shows("│ 1 Column 7 "));
        let screen = crate::text::one_line(&pasted("7", text).press("Enter").settle().text());
        assert!(screen.contains(afterwards), "{text}");
    }
    assert!(pasted("", "3 3 9").shows("there is no column 9"));
}

#[test]
fn a_pasted_move_waits_in_the_prompt() {
    let mut driver = pasted("game: focus", "c7 to d7\n");
    assert!(driver.shows("Move: c7 to d7"));
    assert!(driver.press("Enter").settle().shows("Green to move"));
}

#[test]
fn counting_from_one_changes_labels_keys_and_moves() {
    let mut driver = Driver::with_settings("", "count-from = 1");
    driver.press("n Enter").settle().press("8 Enter").settle().press("m 1 Enter").settle();
    insta::assert_snapshot!(driver.text());
    assert!(driver.reads("│ 1 Column 8 Column 1 "));
}

#[test]
fn the_new_game_screen_counts_as_its_game_will() {
    assert!(
        Driver::with_settings("", "count-from = 1").press("n").text().replace(' ', "").contains("12345678")
    );
}
