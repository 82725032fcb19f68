//! What keys and clicks do.

use std::fs;

use crossterm::event::{Event, MouseEventKind};

use super::Driver;
use crate::tui::terminal::Encoder;

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let mut driver = Driver::new("height: 1\n3");
    for (keys, reason) in
        [("3 Enter", "Column 3 is full."), ("o", "White has none."), ("9", "There is no column 9")]
    {
        assert!(driver.press(keys).shows(reason) && driver.moves() == 1, "{}", driver.text());
    }
}

#[test]
fn a_preview_says_what_would_come_of_the_move() {
    let record = "width: 4\nheight: 4\nrun: 3\n0 0 1 1 3 2";
    assert!(Driver::new(record).press("!").shows("Disarray loses. White wins: 3 in a row."));
    assert!(Driver::new(&format!("{record} 3")).press("!").shows("Disarray wins"));
    assert!(Driver::new("repetition: 2\n!").press("!").shows("Disarray draws"));
    assert!(Driver::new(record).press("! Esc").moves() == 6);
}

#[test]
fn any_key_finishes_an_animation_and_still_counts() {
    let mut driver = Driver::new("3 4");
    assert!(driver.press("d Enter").wait(100).shows("turns over"));
    assert!(driver.press("6").shows("White to move") && driver.app.wake_at().is_none());
}

#[test]
fn undo_plays_a_move_backwards() {
    let picture = |driver: &mut Driver| {
        driver
            .text()
            .lines()
            .skip(3)
            .take(16)
            .map(|row| row.chars().take(42).collect())
            .collect::<Vec<String>>()
    };
    let (mut forwards, mut backwards) = (Driver::new("3 3 4"), Driver::new("3 3 4 !"));
    assert_eq!(picture(forwards.press("d Enter").wait(200)), picture(backwards.press("u").wait(700)));
}

#[test]
fn animations_follow_the_clock_and_the_speed() {
    let lasts = |settings, milliseconds| {
        let mut driver = Driver::with_settings("3 4", settings);
        driver.press("d Enter").wait(milliseconds).frame();
        driver.app.wake_at().is_some()
    };
    assert!(lasts("", 880) && !lasts("", 910));
    assert!(lasts("speed = 2", 440) && !lasts("speed = 2", 460));
    assert!(!lasts("animation = false", 0));
}

#[test]
fn playing_from_history_asks_before_dropping_moves() {
    let mut driver = Driver::new("3 4 5 6");
    assert!(driver.press("[ PageUp").shows("2 moves ago"));
    assert!(driver.press("0 Enter").shows("The 2 later moves will be dropped."));
    assert!(driver.press("Esc {").shows("4 moves ago") && !driver.press("}").shows(" ago"));
    assert!(driver.press("[ [ 0 Enter Enter").moves() == 3 && driver.reads("2 Column 0 "));
}

#[test]
fn a_move_can_be_typed_or_pasted_into_the_prompt() {
    let mut driver = Driver::new("width: 70");
    assert!(driver.shows("Name a-z and @N with m"));
    assert!(driver.press(": q Enter").shows("dropped in column q"));
    assert!(
        driver
            .press("m")
            .send(Event::Paste("@99\x1b\n".into()))
            .press("Enter")
            .shows("There is no column @99")
    );
    assert!(driver.press("Backspace Backspace 6 9 Enter").shows("in column @69"));
}

#[test]
fn forfeit_asks_first_and_a_rematch_swaps_sides() {
    let mut driver = Driver::new("players: Ada, Bob");
    assert!(driver.press("f").shows("Resign the game as Ada?") && !driver.press("Esc").shows("wins"));
    assert!(driver.press(". Enter").shows("Bob wins"));
    assert!(driver.wait(1000).press("Enter").reads("▸ ● Bob Black"));
}

#[test]
fn the_new_game_form_is_checked_as_it_is_typed() {
    let mut driver = Driver::new("");
    assert!(
        driver.press("n").click("More").click("Columns").press("3 Down 3").shows("A run of 4 does not fit")
    );
    assert!(driver.press("Enter").shows("New game"));
    assert!(
        driver.press("Down Left End q u i n n Enter").shows("3x3, 3 in a line")
            && driver.shows("quinn  White")
    );
}

#[test]
fn saving_a_copy_asks_before_replacing_a_file() {
    let mut driver = Driver::new("3 4");
    let path = driver.folder.path().join("copy.txt");
    fs::write(&path, "precious").unwrap();
    let save = |driver: &mut Driver| {
        driver
            .press("s Ctrl-U")
            .send(Event::Paste(path.display().to_string()))
            .press("Enter")
            .shows("Replace it?")
    };
    assert!(save(&mut driver) && driver.press("Esc").shows("to move"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    assert!(save(&mut driver) && driver.press("Enter").shows("Saved a copy"));
    assert!(fs::read_to_string(&path).unwrap().ends_with("\n3 4\n"));
}

#[test]
fn saved_games_open_and_delete() {
    let mut driver = Driver::new("3");
    let path = driver.folder.path().join("game.txt");
    fs::write(&path, "players: Ada, Bob\n0 1").unwrap();
    assert!(driver.press("g").expect("Ada v Bob").press("Enter").expect("Ada to move").moves() == 2);
    assert!(driver.press("g").expect("Ada v Bob").press("d Esc").shows("Ada v Bob") && path.exists());
    assert!(driver.press("Delete Enter").expect("No saved games").shows("0 games") && !path.exists());
}

#[test]
fn esc_leaves_the_saved_games_at_once_after_an_enter_that_opened_nothing() {
    let mut driver = Driver::new("");
    assert!(driver.press("g").expect("No saved games").press("Enter Esc").shows("Black to move"));
}

#[test]
fn hints_and_help_follow_the_bindings() {
    let mut driver = Driver::with_settings("3", "[keys]\ndisarray = 'F5'");
    assert!(driver.shows("F5 disarray") && !driver.press("d").shows("Preview"));
    assert!(driver.press("F5").shows("Preview") && driver.press("Ctrl-R Right").shows("Press F5"));
}

#[test]
fn hints_and_history_can_be_clicked_and_the_wheel_scrolls() {
    let mut driver = Driver::new(&format!("3 4 {}", "!".repeat(40)));
    assert!(
        driver.click("offset").shows("Preview: Offset") && driver.click("Enter play").settle().moves() == 43
    );
    let list = driver.find("Moves");
    for _ in 0..30 {
        _ = driver.mouse(MouseEventKind::ScrollUp, list);
    }
    assert!(driver.click("Column 4").shows("41 moves ago"));
}

#[test]
fn the_mouse_reaches_every_command_through_their_list() {
    let mut driver = Driver::new("3 4");
    assert!(driver.click("all commands").click("Undo").settle().moves() == 1);
    assert!(driver.click("all commands").click("New game").shows("Opponent"));
}

#[test]
fn the_last_move_stays_in_words_until_the_next() {
    let mut driver = Driver::new("game: focus");
    assert!(driver.press("C 7 Enter Right Enter").settle().shows("Red moves 1 piece from c7 to d7."));
    assert!(!driver.press("u").settle().shows("Red moves"));
}

#[test]
fn the_theme_key_steps_through_every_theme() {
    let mut driver = Driver::new("");
    for name in ["dark", "light", "high-contrast", "colour-blind", "monochrome", "default"] {
        assert!(driver.press("y").shows(&format!("Theme: {name}")));
    }
}

#[test]
fn a_huge_board_keeps_the_selection_and_the_last_move_in_view() {
    let tall = format!("width: 1024\nheight: 1024\nrun: 9\n{}", "@700 ".repeat(300));
    let mut driver = Driver::with_settings(&tall, "theme = 'monochrome'");
    assert!(
        driver.shows(" @700 ")
            && driver.shows("↓")
            && driver.shows("▲  White's newest")
            && driver.text().lines().any(|row| row.contains(" ▲ ·"))
    );
    assert!(driver.press("End").shows("@1023") && driver.shows("↓"));
}

#[test]
fn moving_the_selection_writes_under_a_thousand_bytes() {
    for theme in ["default", "dark", "light", "high-contrast", "colour-blind", "monochrome"] {
        let mut driver = Driver::with_settings("3 3 4 4 2 5 5 6", &format!("theme = '{theme}'"));
        let mut encoder = Encoder::default();
        encoder.update(driver.press("Home").frame()).unwrap();
        for _ in 0..7 {
            let bytes = encoder.update(driver.press("Right").frame()).unwrap().len();
            assert!((1..1000).contains(&bytes), "{theme}: {bytes}");
        }
    }
}

#[test]
fn an_idle_game_neither_wakes_nor_writes() {
    let mut driver = Driver::new("3 4");
    let mut encoder = Encoder::default();
    encoder.update(driver.frame()).unwrap();
    assert!(encoder.update(driver.settle().frame()).unwrap().is_empty() && driver.app.wake_at().is_none());
}

#[test]
fn the_hints_do_not_tell_the_end_before_the_board_does() {
    let mut driver = Driver::new("0 1 0 1 0 1");
    assert!(!driver.press("0 Enter").wait(100).shows("rematch") && driver.settle().shows("rematch"));
}

#[test]
fn in_a_small_window_a_long_message_covers_neither_the_board_nor_the_hints() {
    let mut driver = Driver::new("3").sized(40, 12);
    assert!(
        driver.press("o").shows("White has none.") && driver.shows("0   1   2   3") && driver.shows("? more"),
        "{}",
        driver.text()
    );
}

#[test]
fn a_text_field_keeps_the_usual_keys_of_commands_that_were_moved_to_characters() {
    let mut driver = Driver::with_settings("", "[keys]\nconfirm = 'Space'\ncancel = 'x'");
    assert!(driver.press("m").shows("Enter play") && driver.shows("Esc back"));
    assert!(driver.press("3 Enter").settle().moves() == 1 && driver.shows("Space drop"));
    assert!(driver.press("m x").shows("Move: x") && !driver.press("Esc").shows("Move:"));
}
