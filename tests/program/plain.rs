//! Games played line by line.

use crate::sandbox::{Run, Sandbox};

fn last_line(args: &str, input: &str) -> String {
    Sandbox::new().output(args, input).lines().last().unwrap().to_owned()
}

#[test]
fn the_last_line_is_the_result() {
    assert_eq!(last_line("", "0\n1\n0\n1\n0\n1\n0\n"), "Black wins!");
    assert_eq!(last_line("--players Ada,Bob --save game.txt", "."), "White wins!");
    assert_eq!(last_line("-w 2 -h 1 -r 2", "0\r\n1\r\n"), "Draw!");
    assert_eq!(last_line("--repetition 2", "!\n!\n"), "Draw!");
}

#[test]
fn a_game_is_told_in_words() {
    let input = "1\n1\n9\n\x1b[2J\n\ncolumn 1\nrow 1\nrow 4\nages\n2\n^\nundo\n!\nhelp\nquit\n0\n";
    insta::assert_snapshot!(Sandbox::new().output("-w 4 -h 3", input));
}

#[test]
fn q_drops_where_it_is_a_column_and_elsewhere_says_how_to_leave() {
    assert!(Sandbox::new().output("-w 30", "q\n").contains("Black drops in column Q"));
    for game in ["", "focus", "reef"] {
        assert!(Sandbox::new().output(game, "q\n").contains("Type quit to leave."), "{game}");
    }
}

#[test]
fn piped_play_saves_only_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.output("", "3\n");
    assert_eq!(std::fs::read_dir(sandbox.path()).unwrap().count(), 0);
    assert!(
        sandbox.output("--save game.txt", "3\n").ends_with("Resume it with: topsy-turvy resume game.txt\n")
    );
    sandbox.output("resume game.txt", "4\n");
    assert!(sandbox.read("game.txt").ends_with("\n3 4\n"));
}

#[test]
fn a_game_that_cannot_be_saved_goes_on_and_is_printed() {
    let Run { status, out, err } = Sandbox::new().run("--save missing/game.txt", "3\n4\n");
    assert!(status == Some(1) && err.contains("not saved: missing/game.txt"), "{err}");
    assert_eq!(out.matches("The record will be printed on exit.").count(), 1);
    assert!(out.contains("missing/game.txt: no such file") && out.ends_with("\n\n3 4\n"), "{out}");
}

#[test]
fn focus_takes_moves_in_words() {
    let input = "move c7 d7\nplace d7\npeek d7\nd7-d6\nb2 a1\n.\n";
    insta::assert_snapshot!(Sandbox::new().output("focus --players Ada,Bob,Cy", input));
}

#[test]
fn reef_says_where_its_opening_may_go() {
    assert!(Sandbox::new().output("reef --opening free", "").contains("each colour on any four cells"));
}

#[test]
fn reef_fills_in_what_the_table_shows() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", include_str!("../fixtures/reef-format-1.txt"));
    let out = sandbox.output("resume game.txt", "play 20\nplay 20 i1\nplay 20 i1 i1\nbuy\n");
    assert!(out.contains("Say where its corals go"), "{out}");
    assert!(out.contains("Those are not card 20's corals") && out.contains("p2 buys card"), "{out}");
    assert!(sandbox.read("game.txt").contains("play:20,r1i1,r2i1"));
}

#[test]
fn reef_takes_moves_with_or_without_their_punctuation() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", include_str!("../fixtures/reef-format-1.txt"));
    insta::assert_snapshot!(
        sandbox.output("resume game.txt", "take:5\ncard 58\nplay 20 r1i1 r2i1\n.\n.\n.\n")
    );
}

#[test]
fn a_game_that_is_given_a_file_is_saved_there_even_with_no_input() {
    for (game, name) in [("", "topsy-turvy"), ("focus", "focus"), ("reef", "reef")] {
        let sandbox = Sandbox::new();
        sandbox.output(&format!("{game} --save game.txt"), "");
        assert_eq!(sandbox.json("show game.txt --json", "")["game"], name);
    }
}
