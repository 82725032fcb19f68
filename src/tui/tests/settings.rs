//! Settings that are changed on screen.

use super::hosted::{GUEST, guest, host};
use super::*;
use crate::store::{FileShelf, Preferences, Setting, Shelf};

#[test]
fn each_setting_takes_effect_at_once_and_is_remembered() {
    let mut driver = Driver::with_profile("position: 8x8r4:b1/w1:b\n3");
    driver.run("settings").press("Right Down Left Left Down Right Down Right").click("Bell").press("Right");
    let chosen = driver.text();
    assert!(
        driver.reads("Theme dark Animation off First column is called 1 Quick drop on")
            && driver.reads("Bell ◂ off"),
        "{chosen}"
    );
    assert!(
        driver.press("Esc").shows("Black dropped in column 4.") && driver.reads("1 2 3 4 5 6 7 8"),
        "{}",
        driver.text()
    );
    assert!(driver.press("8").shows("White dropped in column 8.") && driver.app.wake_at().is_none());
    assert!(driver.press(";").reads("Column 4 ▸Column 8"), "{}", driver.text());
    let mut driver = driver.restarted("");
    assert!(driver.reads("1 2 3 4 5 6 7 8"));
    assert_eq!(driver.run("settings").click("Bell").text(), chosen);
}

#[test]
fn a_choice_wins_over_the_settings_file_until_that_changes_but_never_over_a_flag() {
    let mut driver = Driver::with_profile("").restarted("theme = 'dark'");
    assert!(driver.press("y").shows("Theme: light."));
    for (file, theme) in [("theme = 'dark'\nspeed = 2", "light"), ("theme = 'monochrome'", "monochrome")] {
        driver = driver.restarted(file);
        assert!(driver.press("Ctrl-O").reads(&format!("Theme ◂ {theme} ▸")), "{}", driver.text());
    }
    let shelf = FileShelf::<Preferences>::new(driver.folder.path().join("profile"));
    let (preferences, mut settings) = (shelf.read().content, Settings::from_text("theme = 'dark'").unwrap());
    assert_eq!(preferences.choice(Setting::Theme, &settings).as_deref(), Some("light"));
    settings.flagged.push(Setting::Theme);
    assert_eq!(preferences.choice(Setting::Theme, &settings), None);
}

#[test]
fn a_key_can_be_changed_and_changed_back_but_not_taken_from_another_command() {
    let mut driver = Driver::with_profile("");
    driver.press("Ctrl-O End Enter");
    assert!(driver.press("Enter o").shows("That is the key for \"Offset"));
    assert!(driver.press("3").shows("name columns") && driver.press("Esc").shows("The key for this is now"));
    assert!(driver.press("Enter F12 Esc Esc").shows("F12 disarray") && !driver.press("d").shows("Preview"));
    let mut driver = driver.restarted("");
    assert!(driver.press("F12").shows("Preview: Disarray"));
    assert!(driver.press("Esc Ctrl-O End Enter Enter Backspace Esc Esc").shows("d disarray"));
    assert!(
        driver.press("Ctrl-O End Enter Enter z Esc Esc z").shows("Preview"),
        "a spare key is free to take"
    );
}

#[test]
fn a_guest_has_settings_of_their_own() {
    let (mut host, door) = host("players: Ada, Bo\nheight: 1\n3");
    let mut guest = guest(&door, GUEST);
    guest.press("Esc").click("Settings").click("First column").press("Right Esc");
    assert!(guest.press("4 Enter").shows("Column 4 is full."), "{}", guest.text());
    assert!(
        guest.press("8 Enter").shows("You dropped in column 8.") && host.settle().reads("Column 3 Column 7")
    );
}

#[test]
fn the_ages_stay_on_show_through_another_numbering_and_a_rematch_but_not_in_the_menu() {
    const LEGEND: &str = "Numbers: the order played.";
    for record in ["0 1 0 1 0 1", "classic: yes\n0 1 0 1 0 1"] {
        let mut driver = Driver::new(record);
        let menu = driver.press("Esc").text();
        assert!(driver.press("Esc a").shows(LEGEND), "{}", driver.text());
        assert_eq!(driver.press("Esc").text(), menu);
        assert!(driver.press("Esc Ctrl-O").click("First column").press("Right Esc").shows(LEGEND));
        driver.press("1 Enter").settle().wait(2000).press("Enter").expect_moves(0);
        assert!(driver.press("Enter Enter").settle().shows(LEGEND), "{}", driver.text());
        assert!(!driver.press("a").shows(LEGEND));
    }
}
