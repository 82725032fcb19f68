//! Clocks, endings and fast play.

use std::fs;

use insta::assert_snapshot;

use super::Driver;

fn still(record: &str) -> Driver {
    Driver::with_settings(record, "animation = false\ntheme = 'monochrome'")
}

#[test]
fn clocks_are_large_only_where_there_is_room_and_warn_by_a_mark() {
    let game = "clock: 3+2\nplayers: Ada, Bob\n3 [3:02] 3 [3:02] 4 [2:41] 4 [0:09.4]";
    assert_snapshot!("clocks", still(game).wait(1_500).text());
    assert_snapshot!("clocks_ascii", Driver::with_settings(game, "ascii = true").sized(100, 36).text());
    assert!(still(game).sized(40, 12).reads("Ada 2:41 Bob 9.4!"));
}

#[test]
fn a_running_clock_wakes_the_screen_only_when_its_face_changes() {
    let wake = |record| {
        let mut driver = still(record);
        driver.frame();
        driver.app.wake_at().map(|time| time.since(crate::time::Time::EPOCH).as_millis())
    };
    assert_eq!(wake("clock: 3+2\n3"), None);
    assert_eq!(wake("clock: 3+2\n3 [2:00.4] 3"), Some(401));
    assert_eq!(wake("clock: 3+2\n3 [0:05.44] 3"), Some(41));
}

#[test]
fn the_game_goes_on_under_another_screen() {
    let mut driver = still("clock: 0.5+0\n3 3");
    assert!(driver.press("?").wait(2_000).reads("Black 0:28"));
    assert!(driver.wait(30_000).press("Esc").shows("Black ran out of time"));
    let mut driver = still("players: Ada, cpu:1\nclock: 9+0\n3 3");
    driver.press("4 Enter n").expect_moves(4);
    assert!(driver.press("Esc").moves() == 4);
}

#[test]
fn an_animation_is_on_nobodys_clock_and_a_pause_stops_both() {
    let mut driver = Driver::new("clock: 0.1+0\n3 3").sized(40, 12);
    assert!(driver.press("d Enter").wait(850).reads("Whi 6.0") && driver.wait(1_000).reads("Whi 5.0"));
    assert!(
        driver.press("w").settle().shows("Paused")
            && driver.reads("Whi 5.0")
            && driver.app.wake_at().is_none()
    );
    assert!(driver.press("Enter").wait(1_000).reads("Whi 4.0"));
}

#[test]
fn a_rematch_and_the_new_game_form_keep_the_clock_and_offer_others() {
    assert!(
        still("clock: 3+2\n.")
            .sized(120, 24)
            .press("Enter")
            .shows("after 1 game; 8x8, 4 in a line, 3 min each plus 2 s a move")
    );
    assert!(
        still("")
            .press("n")
            .click("Clock")
            .press("Right Right Right Enter")
            .shows("4 in a line, 3 min each plus 2 s a move")
    );
    let mut driver = still("clock: 3+2");
    assert!(driver.press("n").click("Clock").press("7 +").shows("A clock is minutes"));
    assert!(driver.press("1 Enter").shows("7 min each plus 1 s a move"));
}

#[test]
fn either_seat_can_resign_at_any_time() {
    assert!(still("3").press("f Right").shows("Resign the game as Black?"));
    assert!(still("3").press("f Right Enter").shows("Black resigned"));
    let mut driver = still("players: Ada, cpu:6\n3");
    assert!(
        driver.press("f").shows("Resign the game?")
            && driver.press("Enter").shows("You lost to Computer 6. You resigned.")
    );
    assert!(driver.sized(40, 12).reads("You resigned"));
}

#[test]
fn a_draw_is_offered_declined_and_agreed() {
    let mut driver = still("3 3");
    assert!(driver.press("= Enter").shows("Black offers a draw. White: = accepts, Esc declines."));
    assert!(driver.press("Esc").shows("White declines a draw."));
    assert!(driver.press("= Enter =").shows("the players agreed to a draw"));
    still("players: Ada, cpu\n3 2").press("= Enter").expect("Computer 3 declines a draw.");
}

#[test]
fn a_move_is_queued_while_the_computer_thinks_and_esc_cancels_it() {
    let mut driver = still("players: Ada, cpu:1\n3");
    assert!(driver.press("6 Enter").shows("Queued: Column 6") && driver.press("Esc").shows("is thinking"));
    assert!(driver.press("d Enter").shows("Queued: Disarray"));
    driver.expect_moves(4);
    assert!(driver.text().lines().any(|row| row.contains("│ 2 Disarray ")), "{}", driver.text());
}

#[test]
fn a_queued_move_that_has_become_illegal_is_dropped() {
    let mut driver = still("players: Ada, cpu:5\nclassic: yes\nheight: 1\n0 7 1 6 2");
    driver.press("3 Enter").expect("Your queued move cannot be played: column 3 is full.");
    assert!(driver.moves() == 6);
}

#[test]
fn a_move_of_several_steps_is_queued_too() {
    let mut driver = still("game: focus\nplayers: Ada, cpu:1\nc7-d7");
    assert!(driver.press("D 2 Enter Down Enter").shows("Queued: d2 to d1"), "{}", driver.text());
    let reef =
        include_str!("../../../tests/fixtures/reef-format-1.txt").replace("Bob, Cy, Di", "cpu, cpu, cpu");
    let mut driver = still(&format!("{reef} play:20,r1i1,r2i1"));
    assert!(driver.press("Enter Enter Enter Enter").shows("Queued: Playing the"), "{}", driver.text());
    driver.expect_moves(20);
}

#[test]
fn a_setting_makes_a_columns_key_drop_at_once() {
    assert!(Driver::with_settings("", "quick-drop = true").press("3 4 Left").moves() == 2);
    assert!(Driver::new("").press("3 4").moves() == 0);
}

#[test]
fn the_saved_games_say_how_each_ended() {
    let mut driver = still("3");
    fs::write(driver.folder.path().join("a.txt"), "clock: 1+0\nending: white timeout\n3 3 4").unwrap();
    driver.press("g").expect("Black beat White").expect("How it ended: White ran out of time.");
}

#[test]
fn a_slow_record_is_listed_at_once_and_opened_off_the_screens_thread() {
    let mut driver = still("3");
    let drops: String = (0..6_000).map(|index| format!("@{} ", index % 1_000)).collect();
    let slow = format!(
        "players: Slow, Bob\nwidth: 1000\nheight: 1000\nrun: 1000\n{drops}{}",
        "!".repeat(100_000 - 6_001)
    );
    fs::write(driver.folder.path().join("a.txt"), "players: Quick, Bob\n3").unwrap();
    fs::write(driver.folder.path().join("b.txt"), slow).unwrap();
    driver.press("g").expect("Quick v Bob").expect("replaying, ");
    assert!(driver.press("Enter").shows("Opening: ") && !driver.press("Esc").shows("Opening: "));
    driver.press("Down Enter").expect("Bob to move");
}

#[test]
fn a_games_folder_that_cannot_be_read_is_not_called_empty() {
    let mut driver = still("3");
    fs::remove_dir(driver.folder.path()).unwrap();
    fs::write(driver.folder.path(), "").unwrap();
    driver.press("g").expect("The saved games cannot be read.").expect("not a directory");
    fs::remove_file(driver.folder.path()).unwrap();
}
