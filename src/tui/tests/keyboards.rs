//! Other layouts, Caps Lock, dead keys and the other Backspace.

use crossterm::event::{Event, KeyCode};

use super::Driver;
use crate::tui::app::LoopRequest;

fn quits(driver: &mut Driver, key: char) -> bool {
    driver.app.handle(Event::Key(KeyCode::Char(key).into()), driver.now) == Some(LoopRequest::Quit)
}

#[test]
fn a_key_that_means_nothing_acts_as_the_latin_letter_in_its_place() {
    for key in ["в", "В", "δ", "Δ", "ג", "D"] {
        assert!(Driver::new("3 3").press(key).shows("Preview: Disarray"), "{key}");
    }
    assert!(Driver::new("3 3").press("U").settle().shows("White to move"));
    assert!(quits(&mut Driver::new("game: focus"), 'Q') && quits(&mut Driver::new(""), 'й'));
    assert!(!quits(&mut Driver::new(""), ';') && quits(Driver::new("").press("λ"), ';'));
}

#[test]
fn a_key_that_means_something_keeps_its_meaning() {
    assert_eq!(Driver::new("width: 14").press("D").text(), Driver::new("width: 14").press("End").text());
    assert!(Driver::new("").press("s Ctrl-U в Q").shows("вQ"));
    assert!(Driver::with_settings("3 3", "[keys]\nundo = 'в'").press("в").settle().shows("White to move"));
}

#[test]
fn the_space_that_comes_with_a_dead_key_plays_nothing() {
    for caret in ["^", "ˆ"] {
        let mut driver = Driver::new("3 3");
        assert!(driver.press(caret).press("Space").settle().shows("Preview: Offset"));
        assert!(driver.press("Space").settle().shows("White to move"));
    }
}

#[test]
fn either_byte_is_backspace() {
    assert!(
        Driver::with_settings("3 3", "[keys]\nages = 'Backspace'").press("Ctrl-H").text()
            == Driver::new("3 3").press("a").text()
    );
    assert!(Driver::new("").press("m 4 5 Ctrl-H Enter").settle().shows("│ 1 Column 4 "));
}
