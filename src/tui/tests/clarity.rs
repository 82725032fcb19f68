//! What every screen owes to someone who has read nothing.

use super::hosted::{GUEST, admit, guest, host};
use super::*;
use crate::table::Request;

const MIDGAME: &str = "players: human, cpu:3\n3 4 3 4 ! 5 2 3 5 ^ 4 5 1 0 2 3 5 6";
const LOST: &str = "players: human, cpu:3\nclock: 5+0\n3 3 4 4 0 0 7 2 7 5 1 2 6 1";

fn row_from_the_end(driver: &mut Driver, back: usize) -> String {
    driver.text().lines().rev().nth(back).unwrap().to_owned()
}

fn judged(record: &str, width: u16, height: u16) -> Driver {
    let mut driver = Driver::new(record).sized(width, height);
    driver.press("v").until("the review", |driver| !driver.shows("Judging"));
    driver
}

#[test]
fn the_hint_bar_holds_still_through_a_game() {
    for (width, height, exits) in [(80, 24, "? all commands  Esc menu"), (45, 20, "?/Esc more")] {
        let mut driver = Driver::new("clock: 3+2\nheight: 2").sized(width, height);
        let bar = row_from_the_end(&mut driver, 0);
        assert!(bar.contains("Enter drop  d disarray  o offset") && bar.trim_end().ends_with(exits), "{bar}");
        for keys in ["3 Enter", "Enter", "Enter", "u", "e", "a", "d Enter", "w"] {
            assert_eq!(row_from_the_end(driver.press(keys).wait(100), 0), bar, "{keys}");
        }
    }
}

#[test]
fn the_message_line_starts_with_whose_move_it_is_and_covers_nothing() {
    for (width, height) in [(80, 24), (45, 20), (40, 12)] {
        for keys in ["", "9", "y", "d", "f", "m", "'", "s"] {
            let mut driver = Driver::new(MIDGAME).sized(width, height);
            driver.press(keys);
            assert!(driver.shows("\n Your move.") && driver.reads("0 1 2 3 4 5 6 7"), "{}", driver.text());
            assert_eq!(
                driver.text().matches('╭').count(),
                driver.text().matches('╯').count(),
                "{}",
                driver.text()
            );
        }
    }
}

#[test]
fn commands_are_found_by_name_and_only_those_that_apply_are_listed() {
    for (word, wanted) in [
        ("threat", "◆ White threatens"),
        ("analy", "Analysis board"),
        ("COPY", "Copied the game"),
        ("sett", "Quick drop"),
    ] {
        Driver::new("players: human, cpu\n7 3 7 4 0 5").run(word).expect(wanted);
    }
    let list = Driver::new("classic: yes").press("?").text();
    assert!(
        ["Undo", "Disarray:", "Chat", "Review", "Step"].iter().all(|name| !list.contains(name)),
        "{list}"
    );
    assert!(Driver::new("3").run("zzz").shows("No command has that"));
    assert!(Driver::new("3").press("? Ctrl-E ?").shows("Set up a position"));
}

#[test]
fn a_proof_counts_the_winners_own_moves_as_a_puzzle_does() {
    let mut driver = Driver::new("classic: yes\n3 3 4 4");
    driver.press(";").expect("wins in 2 │").until("the reason", |driver| driver.reads("wins in 2 moves."));
}

#[test]
fn the_opponents_two_pieces_are_marked_only_with_the_threats() {
    let mut driver = Driver::new("players: human, cpu\n7 3 7 4 0 5");
    assert!(driver.reads("old your oldest column 7") && driver.reads("new White's newest column 5"));
    assert!(!driver.shows("White's oldest") && driver.text().matches("▗old▖").count() == 1);
    assert!(
        driver.press(",").reads("White's oldest column 3") && driver.text().matches("▗old▖").count() == 2
    );
}

#[test]
fn a_ghost_is_nearer_to_its_own_sides_colour() {
    let brightness = |record| {
        let mut driver = Driver::new(record);
        let at = driver.find("↓");
        let ratatui::style::Color::Rgb(red, green, blue) = driver.frame().buffer[at].bg else { panic!() };
        (u16::from(red) + u16::from(green) + u16::from(blue)) / 3
    };
    assert!(brightness("") < 80 && brightness("0") > 180);
}

#[test]
fn a_review_keeps_its_board_its_panels_and_its_keys_whole() {
    let mut driver = judged(LOST, 80, 24);
    insta::assert_snapshot!("review", driver.text());
    driver.press("Home");
    for _ in 0..14 {
        let text = driver.text();
        assert!(driver.reads("0 1 2 3 4 5 6 7") && text.contains("r retry"), "{text}");
        assert_eq!(["╭", "╯"].map(|corner| text.matches(corner).count()), [3, 3], "{text}");
        driver.press("Right");
    }
    insta::assert_snapshot!("review_on_a_phone", judged(LOST, 45, 20).text());
}

#[test]
fn a_review_of_reef_draws_both_cards_and_names_them_by_their_patterns() {
    let record =
        format!("{} take:17 take:46 play:14,y2j2,g3j2 take:45 play:36,r4j2,r1i1 .", super::reef::OPENED);
    for (width, height) in [(80, 24), (45, 20)] {
        let mut driver = judged(&record, width, height);
        assert!(
            driver.text().matches(" each").count() == 2 && driver.shows("the \"") && !driver.shows("r4j2"),
            "{}",
            driver.text()
        );
    }
}

#[test]
fn the_next_key_after_a_wrong_move_counts() {
    let mut driver = Driver::with_profile("");
    driver.press("Esc").click("Lessons").press("Enter 6 Enter").expect("Not that one");
    assert!(
        driver.press("4").shows("Your row still") && driver.press("Enter").settle().shows("Four in a row.")
    );
    // A key that comes while the move is still being judged counts too.
    driver.press("Esc").click("A block").press("0 Enter");
    driver.app.handle(Event::Key(crossterm::event::KeyCode::Char('6').into()), driver.now);
    driver.until("the next try", |driver| !driver.shows("Looking at that") && driver.shows("Enter drop"));
    assert_eq!(driver.frame().cursor.map(|at| at.x), Some(driver.find("6    7").x));
}

#[test]
fn a_set_up_position_is_not_thrown_away_unasked() {
    let mut driver = Driver::new("3");
    assert!(driver.press("; s Esc").shows("Analysis board"));
    assert!(driver.press("s 1 Esc").shows("Throw this position away?") && driver.press("Esc").shows("Tools"));
    assert!(driver.press("Esc Enter").shows("Analysis board"));
}

#[test]
fn an_extra_enter_at_the_end_starts_no_rematch() {
    for settings in ["", "animation = false"] {
        let mut driver = Driver::with_settings("0 1 0 1 0 1", settings);
        driver.press("0 Enter");
        for _ in 0..3 {
            assert_eq!(driver.wait(250).press("Enter").moves(), 7);
        }
        assert_eq!(driver.wait(1000).press("Enter").moves(), 0);
    }
}

#[test]
fn no_line_of_chat_can_resign_or_agree_a_draw_however_slowly_it_is_typed() {
    let (mut host, door) = host("3 3");
    let guest = admit(&door, GUEST);
    guest.request(Request::Draw(None), host.now).unwrap();
    for keys in ["f Enter", ". Space", "f l Enter", "= Enter", "= = Space y Enter"] {
        keys.split(' ').for_each(|key| _ = host.wait(3000).press(key));
        assert!(!host.shows("resigned") && !host.shows("agreed"), "{keys}");
    }
    assert!(
        host.press("f").shows("Resign the game?  [No]  Yes") && host.press("Tab Enter").shows("You resigned")
    );
}

#[test]
fn a_guest_on_a_phone_sees_the_names_the_clocks_and_how_to_move() {
    let (_host, door) = host("players: Ada, Bo\nclock: 10+0\n3");
    let mut guest = guest(&door, GUEST).sized(45, 20);
    assert!(
        guest.reads("Ada 10:00") && guest.reads("You 10:00") && guest.shows("Enter drop"),
        "{}",
        guest.text()
    );
}

#[test]
fn a_new_game_asks_first_for_the_opponent_and_a_lot_can_fall_either_way() {
    let mut driver = Driver::with_settings("", "seed = 1");
    driver.press("Esc").click("Reef");
    assert!(
        driver.reads("Opponent ◂ Computer 3, regular ▸") && driver.shows("level 3 of 6, rated 1"),
        "{}",
        driver.text()
    );
    driver.press("Esc").click("four in a line").press("Enter");
    let mut draw = || {
        driver
            .press("n Down")
            .until("a lot", |driver| driver.press("Right").shows("By lot"))
            .press("Enter")
            .reads("You Black")
    };
    let are_black: Vec<bool> = (0..8).map(|_| draw()).collect();
    assert!(are_black.contains(&true) && are_black.contains(&false));
}

#[test]
fn the_record_has_a_dot_for_each_game_and_averages_the_accuracy() {
    let mut driver = Driver::with_profile("run: 1\nplayers: human, cpu:1");
    driver.press("Enter").settle().press("Down Enter").expect("after 2 games").settle();
    driver.press("Esc").click("Your record").expect("Rating, now ");
    assert_eq!(driver.text().matches('●').count(), 2, "{}", driver.text());
}

#[test]
fn a_message_that_takes_the_titles_row_leaves_the_clocks_in_view() {
    let mut driver = Driver::new("clock: 3+2\n3").sized(45, 20);
    assert!(
        driver.press("f").shows("White?") && driver.shows("3:00") && driver.shows("▗▆▇▆▖"),
        "{}",
        driver.text()
    );
}

#[test]
fn the_rules_and_the_commands_close_by_their_own_keys_and_never_pile_up() {
    for keys in ["Ctrl-R Ctrl-R", "F1 F1", "Ctrl-R ? Enter", "Ctrl-R ? Ctrl-R Esc", "? Ctrl-R Esc Esc"] {
        assert!(Driver::new("").press(keys).shows("Players"), "{keys}");
    }
    assert!(!host("").0.press("?").shows("Resign"), "the invitations take no commands of the game");
}

#[test]
fn the_new_game_form_keeps_its_place_as_rows_come_and_go() {
    let mut driver = Driver::new("game: focus\nseats: 4");
    assert!(driver.press("n Up Up Right").reads("Game ◂ Reef ▸"), "{}", driver.text());
    assert!(
        Driver::new("")
            .press("n End Enter End Up Right Esc")
            .text()
            .lines()
            .any(|row| row.contains("You play") && row.contains("White"))
    );
}

#[test]
fn a_phone_shows_both_special_moves_and_what_esc_does_in_a_preview() {
    let mut driver = Driver::new(MIDGAME).sized(45, 20);
    assert_eq!(row_from_the_end(&mut driver, 0).trim(), "Enter drop  d disarray  o offset  ?/Esc more");
    assert!(row_from_the_end(driver.press("d"), 0).trim().ends_with("Esc back"));
}
