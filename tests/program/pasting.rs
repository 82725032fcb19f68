//! Games and moves as people write them, in records, flags, plain mode and `solve`.

use serde_json::Value;

use crate::command_line::assert_refused;
use crate::sandbox::Sandbox;

const LINK: &str = "https://connect4.gamesolver.org/?pos=4453";
const CONNECT_FOUR: &str = "width: 7\nheight: 6\nclassic: yes\n";
const FOCUS: &str = "game: focus\n";
const REEF: &str = include_str!("../fixtures/reef-format-1.txt");

fn position(record: impl Into<Vec<u8>>) -> Value {
    Sandbox::new().json("show - --json", record)
}

/// What is saved after these flags, once the lines have been typed in plain mode.
fn played(flags: &[&str], lines: &str) -> Value {
    let sandbox = Sandbox::new();
    let run = sandbox.run_with([flags, &["--save", "game.txt"]].concat(), lines);
    assert_eq!(run.status, Some(0), "{}", run.err);
    sandbox.json("show game.txt --json", "")
}

#[test]
fn a_game_reads_the_same_however_it_is_written() {
    let wanted = position(format!("{CONNECT_FOUR}3 3 4 2"));
    let lists = [
        "1. 3 3 2. 4 2",
        "1.3 3\n2.4 2",
        "1. 3 1... 3 2. 4 2",
        "d d e c",
        "D1 d2 e1 c1",
        "1. d1 d2 2. e1 c1",
        "ddec",
    ];
    for list in lists {
        assert_eq!(position(format!("{CONNECT_FOUR}{list}")), wanted, "{list}");
        assert_eq!(played(&["-w7", "-h6", "--classic", "--moves", list], ""), wanted, "{list}");
    }
    let from_one = format!("{CONNECT_FOUR}count-from: 1\n4453");
    for whole in [LINK, &format!(" <{LINK}>\r\n"), "connect4.gamesolver.org/en/?pos=4453", &from_one] {
        assert_eq!(position(whole), wanted, "{whole}");
        assert_eq!(played(&["--moves", whole], ""), wanted, "{whole}");
    }
    assert_refused(&Sandbox::new().run(&format!("-w 9 --moves {LINK}"), ""), 2, "leave out --width");
    assert_refused(&Sandbox::new().run("show -", "d1 d3"), 1, "lands on row 2");
    assert_eq!(
        position("width: 14\nd"),
        position("width: 14\n@13"),
        "a wide board's letters are as they were"
    );
}

#[test]
fn counting_from_one_changes_what_is_typed_and_shown_and_not_what_is_saved() {
    for (flag, settings) in [("--count-from 1", ""), ("", "count-from = 1")] {
        let sandbox = Sandbox::new();
        sandbox.write(".config/topsy-turvy/settings.toml", settings);
        let out =
            sandbox.output(&format!("-w 7 -h 6 --classic --moves 5566 --save game.txt {flag}"), "7\n0\n8\n");
        for words in ["1234567", "column 7", "count from 1", "no column 8: the last is 7"] {
            assert!(out.contains(words) || out.replace(' ', "").contains(words), "{words}: {out}");
        }
        assert!(sandbox.read("game.txt").ends_with("\n4 4 5 5 6\n"));
    }
}

#[test]
fn what_may_have_been_meant_otherwise_is_said() {
    let sandbox = Sandbox::new();
    for (args, input, warning) in [
        (
            "-w 7 -h 6 --classic --moves 5566",
            String::new(),
            "'5566' was read with columns from 0; --count-from 1",
        ),
        ("show -", format!("{CONNECT_FOUR}5566"), "the line count-from: 1"),
        ("show -", "3 3 4 4 5 2.".into(), "the full stop after '2' was read as Black's forfeit"),
    ] {
        let run = sandbox.run(args, input);
        assert!(
            run.status == Some(0) && run.err.contains(warning) && run.err.lines().count() == 1,
            "{}",
            run.err
        );
    }
    assert_eq!(position("3 3 4 4 5 2 .")["winners"][0], "white");
    assert_eq!(position(format!("{CONNECT_FOUR}5506"))["status"], "playing");
    assert_refused(&sandbox.run("-w 7 --moves 47", ""), 2, "columns count from 0");
}

#[test]
fn plain_mode_takes_a_move_in_any_of_its_spellings() {
    let reserve = format!("{FOCUS}position: 2:b5=r,c5=g:1,0:0,0:r\n");
    for (record, text, spellings) in [
        ("", "3", &["Column 3", "d"][..]),
        (FOCUS, "c7-d7", &["c7 to d7", "c7 d7", "C7D7", "c7-d7:1"]),
        (&reserve, "@e5", &["r:e5", "+e5"]),
        (REEF, "play:20,r2k2,r2k3", &["Play 20 r2k2 r2k3", "play 20 k2 k3"]),
    ] {
        let wanted = position(format!("{record} {text}"));
        for spelling in spellings {
            assert_eq!(played(&["--moves", record], &format!("{spelling}\r")), wanted, "{spelling}");
        }
    }
    assert_refused(&Sandbox::new().run("show -", format!("{FOCUS}c7-d7:2")), 1, "carries 1 piece");
}

#[test]
fn solve_reads_moves_however_they_are_spaced() {
    let sandbox = Sandbox::new();
    for line in [
        "445533",
        " 445533",
        "4 4 5 5 3 3",
        "4,4,5,5,3,3",
        "4, 4, 5, 5, 3, 3",
        "4 4 5 5 3 3 18",
        "x.org/?pos=445533",
    ] {
        assert_eq!(sandbox.output("solve", line), "445533 18\n", "{line}");
    }
    assert_eq!(
        sandbox.output("solve --count-from 0", "334422\rx.org/?pos=445533\r"),
        "334422 18\n445533 18\n"
    );
    assert_eq!(sandbox.output("solve -w 5 -h 4", " 3344\n 0\n 3\n"), "3344 7\n 0\n3 0\n");
    let run = sandbox.run("solve -w 5 -h 4", "3 3\n3 0\n");
    assert!(
        run.out == "3 0\n3 0\n"
            && run.err.contains("line 1: '3' was skipped")
            && run.err.lines().count() == 1
    );
    assert_refused(&sandbox.run("solve", "40"), 1, "solve counts from 1");
    assert_refused(&sandbox.run("solve --count-from 0", "47"), 1, "count from 0");
    assert_refused(&sandbox.run("solve -w 5", LINK), 1, "7 columns");
}

#[test]
fn solve_can_say_only_who_wins_or_score_each_column() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.output("solve -w 5 -h 4 --weak", "3344\n33442\n3\n"), "3344 1\n33442 -1\n3 0\n");
    let analysis = sandbox.output("solve -w 5 -h 4 --analyze", "\n3\n3333\n121212\n");
    for line in analysis.lines() {
        let (moves, scores) = line.split_once(' ').unwrap();
        for (score, column) in scores.split(' ').zip(1..) {
            let run = sandbox.run("solve -w 5 -h 4", format!("{moves}{column}"));
            let wanted = match run.out.split_whitespace().nth(1) {
                Some(reply) => -reply.parse::<i32>().unwrap(),
                None if run.err.contains("full") => -1000,
                None => (21 - moves.len() as i32) / 2,
            };
            assert_eq!(score, wanted.to_string(), "{line}");
        }
    }
    assert_eq!(analysis.split_whitespace().count(), 23);
    assert_eq!(sandbox.output("solve -w 5 -h 4 --analyze", analysis.clone()), analysis, "it reads back");
}

#[test]
fn what_show_prints_of_a_position_is_read_back() {
    let (sandbox, record) = (Sandbox::new(), "width: 7\nheight: 6\n3 3 4 ! 2");
    let (json, diagram) = (sandbox.output("show - --json", record), sandbox.output("show -", record));
    assert_eq!(sandbox.output("show - --json", json.as_str()), json);
    let run = sandbox.run("show -", diagram.as_str());
    assert!(run.out == diagram && run.err.contains("7x6 board with White to move"), "{}{}", run.out, run.err);
    let run = sandbox.run_with(vec!["--position", &diagram], "");
    assert!(
        run.out.contains(diagram.lines().nth(5).unwrap()) && run.err.contains("lower pieces as the older")
    );
    for command in ["analyze -", "review -"] {
        let run = sandbox.run(command, r#"{"board": [0,0,1,2], "mark": 2}"#);
        assert!(run.status == Some(1) && run.err.contains("this is JSON"), "{}", run.err);
    }
}

#[test]
fn solve_reads_cells_positions_and_drawn_boards_of_any_size() {
    let (sandbox, position) = (Sandbox::new(), "7x6r4c:///b1w1/b2:w");
    let answer = sandbox.output("solve", "445\n");
    let score = answer.strip_prefix("445 ").unwrap();
    assert_eq!(sandbox.output("solve", "d1 d2 e1\n[4, 4, 5]\n"), answer.repeat(2));
    for text in [position.to_owned(), format!("{position} {score}"), position.replace("4c", "4")] {
        assert_eq!(sandbox.output("solve", text), format!("{position} {score}"));
    }
    for [empty, white, black] in [[".", "O", "X"], ["0", "2", "1"]] {
        let rows = ". . . . . . .\n".repeat(4) + ". . . w . . .\n. . . k k . .\n";
        let run = sandbox
            .run("solve", rows.replace('.', empty).replace('w', white).replace('k', black) + "\n445\n");
        assert_eq!((run.status, run.out), (Some(0), format!("{position} {score}{answer}")));
        assert!(run.err.contains("White to move"), "{}", run.err);
    }
    assert_eq!(sandbox.run("solve", "....\n".repeat(4)).out, "4x4r4c::b 0\n");
}
