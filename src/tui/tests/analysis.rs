//! The analysis board, the editor, and the review's ways into them.

use std::fs;

use crossterm::event::Event;
use insta::assert_snapshot;

use super::Driver;
use crate::tui::app::LoopRequest;

const STILL: &str = "animation = false\ntheme = 'monochrome'";
const FINISHED: &str = "players: Ada, Bob\ndate: 2026-01-02 10:00\n0 1 0 1 0 1 0";
const ERRORS: &str = "classic: yes\nplayers: Ada, Bob\n3 3 4 4 0 0 2 7 1";

fn driver(record: &str) -> Driver {
    Driver::with_settings(record, STILL)
}

impl Driver {
    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.into()))
    }

    fn copy(&mut self) -> String {
        let key = crossterm::event::KeyCode::Char('\'');
        let Some(LoopRequest::Copy(text)) = self.app.handle(Event::Key(key.into()), self.now) else {
            panic!("{}", self.text())
        };
        text
    }

    fn saved(&self) -> Vec<String> {
        fs::read_dir(self.folder.path())
            .unwrap()
            .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
            .collect()
    }
}

#[test]
fn the_game_is_as_it_was_after_any_exploring() {
    let mut driver =
        driver("clock: 1+0\nplayers: Ada, cpu:1\n3 [0:50] 3 [0:50] 4 [0:40] 4 [0:40]").sized(40, 16);
    let before = driver.press("Right").text();
    driver.press("; 2 Enter 5 Enter [ [ [ d Enter").settle().settle().expect("In a variation");
    assert_eq!(driver.press("Esc").text(), before);
    assert!(driver.wait(2_000).shows("0:38"), "the clock runs again");
    assert!(driver.press("; ] ]").shows("In a variation"), "the variations are kept");
    assert!(driver.press("Esc w ; Esc").shows("Paused"));
}

#[test]
fn lines_can_be_stepped_through_promoted_deleted_and_commented_on() {
    let mut driver = driver("3 3 4 4");
    driver
        .press("; e [ [ 2 Enter 5 Enter [ [ 6 Enter c")
        .paste("Too {wide}\x1b")
        .press("Enter z 1 Enter [ 7 Enter");
    assert_snapshot!("analysis", driver.text());
    assert!(driver.press("[ +").shows("comes first") && driver.press("+").shows("already the first"));
    assert!(driver.press("v").shows("▸Column 2") && driver.press("v").shows("1 move ago"));
    assert!(
        driver.press("-").shows("This is the game itself")
            && driver.press("+").shows("This is the game itself")
    );
    assert!(!driver.press("v - Enter").shows("Too {wide}") && driver.shows("2 moves ago"));
    assert!(driver.click("Column 2").shows("In a variation"));
}

#[test]
fn the_engines_line_can_be_stepped_into() {
    let mut driver = driver("classic: yes\n3 3 4 4");
    driver.press(";").expect("wins in 2").press("t").expect("In a variation");
    assert!(driver.press("t t").shows("Black wins. 4 in a row."));
}

#[test]
fn a_finished_game_keeps_its_moves_and_its_file_and_gains_the_variations() {
    let mut driver = driver("");
    fs::write(driver.folder.path().join("game.txt"), FINISHED).unwrap();
    driver
        .press("g")
        .expect("1 game\n")
        .press(";")
        .expect("Analysis")
        .press("[ 5 Enter c")
        .paste("why?")
        .press("Enter");
    assert!(driver.press("Esc").shows("Saved games"));
    driver.expect("Ada beat Bob").press("Enter").expect("rematch").press("; [ [ 0 Enter Esc");
    let saved = driver.saved();
    assert!(
        saved.len() == 1 && saved[0].ends_with("result: black wins\n\n0 1 0 1 0 1 (0) 0 (5 {why?})\n"),
        "{saved:?}"
    );
    // From the list, the game that is open is analysed at its own table.
    driver.press("g").expect("1 game\n").press(";").expect("Analysis").press("[ 6 Enter Esc");
    assert!(driver.shows("rematch") && driver.saved().len() == 1);
}

#[test]
fn reef_is_analysed_only_once_it_is_over() {
    let game = include_str!("../../../tests/fixtures/reef-format-1.txt");
    for key in [";", ",", "'"] {
        assert!(driver(game).press(key).shows("hidden cards"), "{key}");
    }
    let mut driver = driver(&format!("{game} . . ."));
    driver.press("; [ [ [ t").expect("In a variation");
    assert!(driver.press("s").shows("cannot be set up"));
}

#[test]
fn a_copied_game_or_position_can_be_pasted_back() {
    let reef = include_str!("../../../tests/fixtures/reef-format-1.txt").to_owned() + " . . .";
    for record in
        ["width: 5\nplayers: A;b, c\n3 3 ! 2 ^", "game: focus\nseats: 3\nrules: taxicab\nb7-c7", &reef]
    {
        let mut from = driver(record);
        let [game, position] = [from.copy(), from.copy()];
        assert!(!game.contains('\n') && from.shows("Copied the "), "{game}");
        assert_eq!(driver("7").paste(&game).press("Enter").copy(), game);
        assert_eq!(driver("7").press(";").paste(&game).copy(), game);
        let mut to = driver("7");
        to.paste(&position).press("Enter").copy();
        assert_eq!(to.copy(), position);
    }
}

#[test]
fn a_position_is_set_up_by_keys_or_mouse_and_then_analysed_or_played() {
    let mut driver = driver("width: 5\nheight: 4");
    driver.press("; s 1 2 Right 1 1 Down 4 Left Down 3");
    assert_eq!(driver.copy(), "5x4r4://b2/b3b1:b");
    assert_snapshot!("editor", driver.press("Right").text());
    driver.click("White piece").click("[").click("To move").click("▸ │");
    assert_eq!(driver.copy(), "5x4r4://b2/b3b1w1:w");
    assert!(
        driver.press(";").expect("White ").shows("Analysis")
            && driver.press("Esc n End Enter").shows("Repetition")
    );
    assert!(!driver.shows("Columns") && driver.press("Esc Right Enter").shows("Computer 1"));
    assert!(driver.copy().contains("position: 5x4r4://b2/b3b1w1:w"));

    let mut focus = super::Driver::with_settings("game: focus\nposition: 2:d5=r,e5=g:0,0:0,0:r", STILL);
    assert_eq!(focus.press("; s 2 1 Tab Tab Tab Right Tab Right").copy(), "2:d5=rgr,e5=g:1,0:0,0:g");
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    for (record, keys, reason) in [
        ("", "1 1 1 1", "already over: 4 in a column"),
        ("", "1 1 1 Down Down 5", "between two older ones"),
        ("classic: yes", "1 1", "when the sides have as many pieces"),
        ("classic: yes", "2 1", "since the sides take turns"),
        ("game: focus", "1", "Red has more pieces than the 18"),
    ] {
        for go_on in [";", "n"] {
            let text = driver(record).press("; s").press(keys).press(go_on).text().replace("\n", "");
            assert!(text.contains("It cannot be played") && text.contains(reason), "{text}");
        }
    }
}

#[test]
fn threats_are_shown_in_words_and_on_the_board() {
    let mut driver = driver("3 3 4 4 5");
    assert_snapshot!("threats", driver.press(",").expect("Black threatens lines at columns 2 and 6.").text());
    assert!(!driver.press(",").shows("threatens"));
}

#[test]
fn a_review_marks_both_moves_and_plays_the_refutation() {
    let mut driver = driver(ERRORS);
    driver.press("v");
    while driver.shows("Judging") {
        std::thread::yield_now();
    }
    driver.press("Home Right Right Right");
    assert!(
        ["× White dropped in column 4.", "★ Column 5 was better.", "Black then drops in column", "50%"]
            .iter()
            .all(|text| driver.shows(text)),
        "{}",
        driver.text()
    );
    driver.press("Enter").expect("4 in a row");
    assert!(driver.press("Esc").shows("show why") && driver.press("Right ;").shows("5 moves ago"));
    assert!(driver.press("Enter").shows("In a variation") && driver.press("Esc").shows("Missed win"));
    assert!(
        driver.press("Esc").shows("Ada wins") && driver.press("v").shows("Black dropped in column 0"),
        "it keeps its place"
    );
}

#[test]
fn a_small_review_keeps_the_reason_until_it_is_asked_for() {
    let mut driver = driver(ERRORS).sized(40, 12);
    driver.press("v Home Right Right Right").expect("Column 4: blunder.");
    assert!(driver.reads("Best: Column 5.") && !driver.shows("then"));
    assert!(driver.press("Enter").shows("Black then drops in column"));
}

#[test]
fn a_small_analysis_board_keeps_its_hints_beside_the_best_move() {
    let mut driver = driver("classic: yes\n0 1 0 1 0 1").sized(40, 12);
    assert!(driver.press(";").expect("Best: Column 0,").shows("Esc back"));
}

#[test]
fn mistakes_are_retried_with_the_answer_hidden() {
    let mut driver = driver("classic: yes\nplayers: Ada, cpu\nposition: 8x8r4c:///b1w1/b2w2:b\n0 0");
    while driver.press("v").expect("Missed win").shows("Judging") {
        driver.press("Esc");
    }
    assert!(
        driver.press("r").shows("You dropped in column 0. Find a better move.") && !driver.shows("Column 2")
    );
    driver
        .press("7 Enter")
        .expect("Column 7 is not good enough")
        .press("Enter 0 Enter")
        .expect("Column 0 is not good");
    driver.press("Enter 2 Enter").expect("Yes");
    assert!(driver.shows("1 put right") && driver.press("Enter").shows("You put right 1 of 1 error."));
    driver.press("Esc r 5 Enter").expect("Yes").press("Esc r s").expect("Best: Column");
}
