//! Clocks, endings, set-up positions and outside engines, from the command line.

use serde_json::json;

use crate::sandbox::{PROGRAM, Sandbox};

const FORMAT_2: [&str; 2] =
    [include_str!("../fixtures/topsy-turvy-format-2.txt"), include_str!("../fixtures/focus-format-2.txt")];

#[test]
fn show_says_how_a_game_ended_and_what_its_clocks_read() {
    let sandbox = Sandbox::new();
    let [topsy, focus] = FORMAT_2.map(|record| sandbox.json("show - --json", record));
    assert_eq!((&topsy["ending"], &topsy["winners"]), (&json!("resigned"), &json!(["white"])));
    assert_eq!(topsy["clocks"], json!({ "black": 161_250, "white": 185_100 }));
    assert_eq!(focus["clocks"], json!({ "red": 30_000, "green": 21_500, "blue": 0 }));
    assert!(sandbox.output("show -", FORMAT_2[0]).ends_with("Computer 3 (White) wins: Black resigned.\n"));
    let old = sandbox.json("show - --json", include_str!("../fixtures/reef-format-1.txt"));
    assert!(["ending", "clocks", "position"].iter().all(|key| old.get(key) == Some(&json!(null))));
}

#[test]
fn plain_mode_resigns_and_agrees_in_every_game() {
    for game in ["", "focus", "reef"] {
        for (lines, ending) in [("resign", "resigned"), ("draw\ndecline\ndraw\ndraw", "agreed")] {
            let sandbox = Sandbox::new();
            assert!(sandbox.output(&format!("{game} --save game.txt"), lines).ends_with("!\n"));
            assert_eq!(sandbox.json("show game.txt --json", "")["ending"], ending, "{game}");
        }
    }
    assert!(Sandbox::new().output("", "3\nresign black").ends_with("Black resigned.\nWhite wins!\n"));
    assert!(Sandbox::new().output("--cpu", "draw").contains("Computer 3 (White) declines a draw."));
}

#[test]
fn a_position_from_show_starts_the_same_game() {
    let sandbox = Sandbox::new();
    for (game, record, mv) in [
        ("", "width: 12\nrun: 5\n3 3 A ! 2 ^ 4 5", "^"),
        ("focus", "game: focus\nseats: 3\n@a4 f7-e7", "@d4"),
        ("focus --teams", "game: focus\nteams: yes\ne8-e7", "a4-b4"),
    ] {
        let (shown, file) = (sandbox.json("show - --json", record), format!("{}.txt", record.len()));
        sandbox
            .output(&format!("{game} --position {} --save {file}", shown["position"].as_str().unwrap()), mv);
        assert_eq!(
            sandbox.json(&format!("show {file} --json"), ""),
            sandbox.json("show - --json", format!("{record} {mv}"))
        );
    }
    for (args, cause) in [
        ("--position 8x8r4:b1b1:w", "Black's 2 pieces must have the ages 1 to 2"),
        ("--position 7x6r4::b -w 8", "the position is for width 7"),
        ("focus --position 2:a4=r:0,0:0,0:g", "Green cannot be the one to move"),
        ("reef --position x", "cannot be set up"),
    ] {
        let run = sandbox.run(args, "");
        assert!(run.status == Some(2) && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn variations_and_comments_are_kept_through_a_resume() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "3 {Centre.} (4 4) 3 (3 5)");
    sandbox.output("resume game.txt", "undo\n6\n");
    let text = sandbox.read("game.txt");
    assert!(text.contains("format: 2") && text.ends_with("\n3 {Centre.} (4 4) 6 (3 5)\n"), "{text}");
}

#[test]
fn an_engine_plays_to_the_rule_for_draws() {
    let script = |draws: &str| {
        format!(
            "setoption name Game value focus\nsetoption name Draws value {draws}\nposition startpos moves {}\nquery result\n",
            "c7-c8 e7-e8 c8-c7 e8-e7 ".repeat(2)
        )
    };
    assert_eq!(
        ["stand", "first"].map(|draws| Sandbox::new().output("engine", script(draws))),
        ["response draw\n", "response p1win\n"]
    );
}

#[test]
fn an_outside_engine_plays_a_match_and_no_record_names_its_command() {
    let sandbox = Sandbox::new();
    let players = format!("cpu:1,ugi:'{PROGRAM}'\tengine");
    let out = sandbox
        .output(&format!("match --players {players} --games 2 -w 5 -h 4 --clock 0.02+0.01 --save games"), "");
    assert!(out.contains("\n2 games") && !out.contains("fault"), "{out}");
    for entry in std::fs::read_dir(sandbox.path().join("games")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(
            text.contains("clock: 0.02+0.01") && text.contains("result: ") && !text.contains("ugi"),
            "{text}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_stalls_or_cheats_loses_and_is_named() {
    for (on_go, fault) in
        [("exit", "crashed"), (":", "stalled"), ("echo bestmove 9", "played the illegal move '9'")]
    {
        let sandbox = Sandbox::new();
        let script = format!(
            "while read c rest; do case $c in ugi) echo ugiok;; isready) echo readyok;; go) {on_go};; esac; done"
        );
        sandbox.write("bad.sh", script);
        let run = sandbox.run("match --players cpu:1,ugi:/bin/sh\tbad.sh --games 1", "");
        assert!(run.status == Some(0) && run.out.starts_with("cpu:1        100.0%"), "{}", run.out);
        assert!(
            run.out.contains("bad.sh lost 1 game") && run.err.contains(&format!("bad.sh {fault}")),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_match_that_cannot_be_played_or_saved_is_refused_before_the_first_game() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for (args, cause) in
        [("cpu:6,cpu:6 --save file/games", "cannot save"), ("cpu:1,ugi:no-such-engine", "could not start")]
    {
        let run = sandbox.run(&format!("match --games 100000 --players {args}"), "");
        assert!(run.status == Some(1) && run.out.is_empty() && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn resume_says_what_it_could_not_read() {
    let (sandbox, games) = (Sandbox::new(), ".local/share/topsy-turvy/games");
    sandbox.write(&format!("{games}/a.txt"), "3");
    sandbox.write(&format!("{games}/b.txt"), "3 9");
    let run = sandbox.run("resume", "");
    assert!(
        run.status == Some(0) && run.out.contains("White: ") && run.err.contains("b.txt: line 1, move 2"),
        "{}",
        run.err
    );
    let blocked = Sandbox::new();
    blocked.write(games, "");
    assert!(blocked.run("resume", "").err.contains("could not list the saved games"));
}

#[cfg(unix)]
#[test]
fn an_engine_is_asked_whether_it_is_ready_before_its_first_game() {
    let sandbox = Sandbox::new();
    sandbox.write("engine.sh", format!("tee heard.txt | '{PROGRAM}' engine"));
    let run =
        sandbox.run_with(vec!["match", "--players", "cpu:1,ugi:sh engine.sh", "--games", "1", "-r", "3"], "");
    assert!(run.out.contains("\n1 game, median "), "{}{}", run.out, run.err);
    assert!(sandbox.read("heard.txt").contains("\nisready\nuginewgame\n"));
}
