//! The computer as scripts and engine writers meet it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::cases::cases;
use crate::command_line::assert_refused;
use crate::sandbox::{PROGRAM, Sandbox};

#[test]
fn every_forced_win_gets_a_fastest_move_and_its_exact_length() {
    let sandbox = Sandbox::new();
    for case in cases(include_str!("../cases/forced-wins.jsonl")) {
        let analysis = sandbox.json("analyze - --json --depth 9", case["record"].as_str().unwrap());
        assert_eq!(analysis["moves"][0]["win_in"], case["win_in"], "{case}");
        assert!(case["fastest"].as_array().unwrap().contains(&analysis["best"]), "{case}");
        assert_eq!(analysis["pv"][0], analysis["best"]);
    }
}

#[test]
fn an_analysis_by_nodes_is_repeatable_and_lists_every_move() {
    let sandbox = Sandbox::new();
    let analysis = sandbox.json("analyze - --json --nodes 5000", "3 4");
    assert_eq!(analysis, sandbox.json("analyze - --json --nodes 5000 --threads 1", "3 4"));
    assert_eq!(analysis["moves"].as_array().unwrap().len(), 10);
    assert!(
        analysis["moves"][0]["score"].as_i64() >= analysis["moves"][9]["score"].as_i64()
            && analysis["depth"].as_u64() > Some(1)
    );
    assert!(
        sandbox.json("analyze - --json --time 20 --threads 2", "width: 1024\nheight: 1024\n@500")["best"]
            .is_string()
    );
    assert_refused(&sandbox.run("analyze -", "."), 1, "the game is over");
    assert_refused(&sandbox.run("analyze - --time 5 --depth 5", ""), 2, "cannot be used with");
}

#[test]
fn the_computer_plays_in_plain_mode_and_a_seed_repeats_it() {
    let sandbox = Sandbox::new();
    let game = sandbox.output("--players cpu:2,cpu:3 --seed 7", "");
    assert!(game.ends_with("!\n") && game == sandbox.output("--players cpu:2,cpu:3 --seed 7", ""));
    let out = sandbox.output("--cpu --save game.txt", "3\n4\nundo\nhint\n");
    assert!(out.contains("Took back White's") && out.contains("Try "), "{out}");
    let record = sandbox.read("game.txt");
    assert!(
        record.contains("repetition: 3\nplayers: human, cpu:3\n")
            && record.lines().last().unwrap().len() == 3,
        "{record}"
    );
}

#[test]
fn a_review_judges_every_move() {
    let out = Sandbox::new().output("review -", "classic: yes\n3 3 4 4 0 0 2 7 1");
    assert_eq!(out.lines().count(), 1 + 9 + 3);
    assert!(
        out.contains("missed win. Better was Column")
            && out.contains(": it wins in 3.")
            && out.ends_with("Black wins.\n"),
        "{out}"
    );
}

#[test]
fn a_match_reports_each_score_with_its_interval() {
    let sandbox = Sandbox::new();
    let out = sandbox.output("match --players cpu:3,greedy --games 6 --seed 1 --save games", "");
    assert!(out.starts_with("cpu:3 ") && out.contains("95% interval") && out.contains("6 games"), "{out}");
    assert_eq!(std::fs::read_dir(sandbox.path().join("games")).unwrap().count(), 6);
    assert_refused(&sandbox.run("match --players Ada,cpu", ""), 2, "a match is for cpu:1");
    assert_refused(&sandbox.run("match --players cpu", ""), 2, "2 seats");
}

#[test]
fn the_engine_answers_and_goes_on_after_bad_lines() {
    let script = "ugi\nnonsense \x1b\nsetoption name Width value 0\nsetoption name Width value 3\nsetoption name Height value 3\n\
                  position startpos\nsetoption name Run value 3\nposition startpos moves 0 1 0 1\nposition startpos moves 9\n\
                  query p1turn\ngo depth\ngo depth 4\ngo p1time 50 p2time -3\nstop\nposition startpos moves 0 1 0 1 0\n\
                  query gameover\nquery result\ngo nodes 5\nuginewgame\nquery result\nisready\nquit\nisready\n";
    let out = Sandbox::new().output("engine", script);
    assert!(out.contains("info depth 1 score mate 1 nodes"), "{out}");
    let replies: Vec<&str> =
        out.lines().filter(|line| !line.starts_with("info depth") && !line.starts_with("id name")).collect();
    insta::assert_snapshot!(replies.join("\n"));
}

#[test]
fn the_engine_is_ready_during_a_search_and_stops_when_told() {
    let mut engine =
        Command::new(PROGRAM).arg("engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()));
    let mut replies = output.lines().map(Result::unwrap).filter(|line| !line.starts_with("info"));
    writeln!(input, "setoption name Threads value 2\ngo infinite\nisready").unwrap();
    assert_eq!(replies.next().unwrap(), "readyok");
    writeln!(input, "stop\ngo infinite").unwrap();
    drop(input);
    assert!(replies.all(|line| line.starts_with("bestmove ")) && engine.wait().unwrap().success());
}
