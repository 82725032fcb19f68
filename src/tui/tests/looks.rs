//! What pieces and verdicts must look like, beyond what a snapshot's text can show.

use ratatui::style::Modifier;

use super::Driver;
use crate::tui::keyboard::Keyboard;

/// The rows of the board alone, at 80×24.
fn board(driver: &mut Driver) -> Vec<String> {
    driver.text().lines().skip(3).take(16).map(|line| line.chars().take(43).collect()).collect()
}

#[test]
fn no_mark_cuts_a_disc_at_rest_or_as_it_falls() {
    let mut driver = Driver::new("3 3 3 3 4 4 2 5");
    let is_whole =
        |rows: Vec<String>| rows.iter().all(|row| row.chars().all(|c| " ▗▆▇▖▝▂▁▘oldnew↓".contains(c)));
    assert!(is_whole(board(&mut driver)), "{}", driver.text());
    driver.press("d Enter").wait(600);
    for _ in 0..15 {
        assert!(is_whole(board(driver.wait(20))), "{}", driver.text());
    }
}

#[test]
fn ten_by_ten_has_round_discs_in_a_usual_window() {
    let mut driver = Driver::new("width: 10\nheight: 10\n3 3");
    assert_eq!(driver.text().matches("▝▂▂▘").count(), 100);
    assert!(driver.shows("Players") && driver.press("v").expect("1st move").shows("▗▆▆▖"));
}

#[test]
fn verdicts_stand_under_the_board_and_a_loss_is_never_picked_out() {
    let mut driver = Driver::new("classic: yes\n2 2 3 3 4");
    let (at, buffer) = (driver.press("e").expect("loses in").find("loss"), driver.frame().buffer);
    assert_eq!(at.y, 19);
    let loss = (buffer[at].fg, buffer[at].bg);
    assert!(
        (0..43)
            .map(|x| &buffer[(x, at.y)])
            .filter(|cell| cell.symbol() == "l")
            .all(|cell| (cell.fg, cell.bg) == loss)
    );
    let win = driver.press("0 Enter").settle().expect("wins in 1").find("win ");
    assert_ne!(driver.frame().buffer[win].fg, loss.0);
}

#[test]
fn a_full_column_says_so() {
    assert!(Driver::new("height: 2\n3 3").shows("Column 3 is full"));
}

#[test]
fn in_monochrome_black_has_whichever_of_the_terminals_colours_is_dark() {
    let mut driver = Driver::with_settings("classic: yes\n0 7 3", "theme = 'monochrome'");
    // The lower half of a disc in the text's colour is drawn in reverse video.
    let is_in_the_texts_colour =
        |driver: &mut Driver, x: u16| driver.frame().buffer[(x, 18)].modifier.contains(Modifier::REVERSED);
    assert_eq!([4, 39].map(|x| is_in_the_texts_colour(&mut driver, x)), [false, true]);
    for (answer, is_light) in
        [("\x1b]11;rgb:1010/1010/9414\x07", false), ("\x1b]11;rgb:ffff/fafa/f0f0\x1b\\", true)]
    {
        for report in Keyboard::new(0).read(answer.as_bytes(), driver.now) {
            driver.app.receive(report, driver.now);
        }
        assert_eq!([4, 39].map(|x| is_in_the_texts_colour(&mut driver, x)), [is_light, !is_light]);
    }
}

#[test]
fn a_stack_in_focus_spells_out_its_pieces_in_any_window_with_room() {
    for (width, height, pieces) in [(80, 24, "grgr"), (120, 36, "g r g r")] {
        let mut driver =
            Driver::new("game: focus\nposition: 2:b2=r,d5=grgrg,g7=g:0,0:0,0:r\nb2-b3").sized(width, height);
        assert!(
            driver.shows(pieces) && driver.press("v").expect("1st move").shows(pieces),
            "{}",
            driver.text()
        );
    }
}

#[test]
fn the_score_sheet_leaves_a_small_windows_board_in_view() {
    let record = format!("{} . . .", include_str!("../../../tests/fixtures/reef-format-1.txt"));
    let mut driver = Driver::new(&record).sized(40, 12);
    assert!(driver.shows("i  j  k  l") && driver.shows("Total"), "{}", driver.text());
}
