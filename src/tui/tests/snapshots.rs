//! What each screen looks like. They are in monochrome, where the characters tell everything.

use insta::assert_snapshot;

use super::Driver;

const MIDGAME: &str = "players: Ada, 山田\n3 3 4 4 2 5 5 6";

fn monochrome(record: &str) -> Driver {
    Driver::with_settings(record, "theme = 'monochrome'")
}

#[test]
fn a_game_in_its_looks_and_sizes() {
    assert_snapshot!("midgame", monochrome(MIDGAME).text());
    assert_snapshot!("ranks", monochrome(MIDGAME).press("a").text());
    assert_snapshot!("ascii", Driver::with_settings(MIDGAME, "ascii = true").text());
    assert_snapshot!("small", monochrome(MIDGAME).sized(40, 12).text());
    assert_snapshot!("huge_board", monochrome("width: 1024\nheight: 1024\n@500 @501 @500").text());
}

#[test]
fn previews_and_endings() {
    assert_snapshot!("preview", monochrome("width: 4\nheight: 4\nrun: 3\n0 0 1 1 3 2").press("d").text());
    assert_snapshot!("won", monochrome("players: Ada, Bob\n0 0 1 1 2 2 3").text());
}

#[test]
fn the_special_moves_frame_by_frame() {
    for (name, key) in [("disarray", "d"), ("offset", "o")] {
        let mut driver = monochrome("width: 4\nheight: 6\n1 1 1 2 2 3").sized(30, 11);
        driver.press(key).press("Enter");
        assert_snapshot!(name, (0..7).map(|_| driver.wait(135).text()).collect::<Vec<_>>().join("\n"));
    }
}

#[test]
fn focus() {
    let record = "game: focus\nb5-c5 d7-e7 d6-d5 c6-c5 d5-c5 e7-g7 d4-d5 c4-c5";
    assert_snapshot!("focus_preview", monochrome(record).press("D 5 Enter Left").text());
    assert_snapshot!("focus_piles", Driver::with_settings(record, "ascii = true").sized(130, 46).text());
    assert_snapshot!("focus_small", Driver::with_settings(record, "ascii = true").sized(40, 12).text());
}

#[test]
fn the_other_screens() {
    assert_snapshot!("rules_offset", monochrome("").press("Ctrl-R Right Right").text());
    assert_snapshot!("commands", monochrome(MIDGAME).press("?").text());
    assert_snapshot!("settings", monochrome("").run("settings").text());
    assert_snapshot!("new_game", monochrome(MIDGAME).press("n Right").text());

    let mut driver = monochrome("3");
    let game = "players: Ada, 山田\ndate: 2026-01-02 10:00\n0 1 0 1 0 1 0";
    std::fs::write(driver.folder.path().join("a.txt"), "3 9").unwrap();
    std::fs::write(driver.folder.path().join("b.txt"), game).unwrap();
    assert_snapshot!("saved_games", driver.press("g").expect("2 games\n").expect("4 in a column").text());
}
