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
    assert!(out.contains("Took back White's") && out.contains("Tip: "), "{out}");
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
    assert_eq!(out.lines().count(), 2 + 1 + 9 + 3);
    assert!(out.starts_with("Move 6 decided the game. White dropped in column 0. It allows"), "{out}");
    assert!(
        out.contains("missed win. It misses Column")
            && out.contains("blunder. It allows Column")
            && out.contains("% accurate, with ")
            && out.ends_with("Black wins.\n"),
        "{out}"
    );
}

#[test]
fn a_review_in_json_has_the_promised_fields() {
    let review = Sandbox::new().json("review - --json", "5 4 3 4 3 3 4 5 6 5 2 5 5 4 ^");
    let (moves, accuracy) = (review["moves"].as_array().unwrap(), review["accuracy"].as_object().unwrap());
    assert!(
        accuracy.keys().eq(["black", "white"])
            && accuracy.values().all(|value| (0.0..=100.0).contains(&value.as_f64().unwrap()))
    );
    let last = serde_json::json!({"seat": "black", "move": "^", "grade": "best", "better": null, "refutation": [], "reason": null});
    assert_eq!((moves.len(), &moves[14]), (15, &last));
    assert!(moves[13]["better"].is_string() && moves[13]["refutation"][0] == "^", "{}", moves[13]);
    assert!(
        moves[13]["reason"].as_str().unwrap().starts_with("allows Offset, which drops column"),
        "{}",
        moves[13]
    );
}

#[test]
fn a_copied_line_is_read_wherever_a_game_is() {
    let (sandbox, line) = (Sandbox::new(), "game: topsy-turvy; width: 5; height: 4; run: 3; 1 1 !");
    let position = sandbox.json("show - --json", line)["position"].as_str().unwrap().to_owned();
    assert_eq!(position, "5x4r3:/w1b1:w");
    let outputs = [["--moves", line], ["--moves", &position], ["--position", &position]]
        .map(|args| sandbox.run_with(args.into(), "threats").out);
    assert!(
        outputs[0].contains("Given the turn, Black") && outputs.iter().all(|out| *out == outputs[0]),
        "{outputs:?}"
    );
    assert_refused(&sandbox.run("explore", ""), 2, "needs the full screen");
    assert_refused(
        &sandbox.run("explore -", include_str!("../fixtures/reef-format-1.txt")),
        1,
        "hidden cards",
    );
}

#[test]
fn a_review_gives_a_forfeit_no_verdict() {
    let out = Sandbox::new().output("review -", "0 1 0 1 0 1 .");
    assert_eq!(out.lines().nth(7).unwrap().split_whitespace().count(), 4, "{out}");
}

#[test]
fn a_review_of_reef_counts_errors_in_points_and_keeps_the_computers_cards_until_the_end() {
    let game = include_str!("../fixtures/reef-format-1.txt").replace("Ada, Bob", "cpu, Bob");
    // The first seat buries the corals that its card would have scored.
    let review = |ending: &str| {
        let out = Sandbox::new().output("review -", format!("{game} play:20,r2k2,r2k3 {ending}"));
        out.lines().nth(13).unwrap().to_owned()
    };
    let (going_on, over) = (review(""), review(". . ."));
    assert!(going_on.contains("blunder of about") && going_on.ends_with(" points"), "{going_on}");
    assert!(over.starts_with(&format!("{going_on}. It lowers card ")), "{over}");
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
fn a_sequential_test_ends_the_match_once_it_is_sure() {
    let sandbox = Sandbox::new();
    let out = sandbox.output("match --players cpu:4,cpu:1 --sprt 0,100 --unbalanced --seed 1", "");
    assert!(out.contains("SPRT H1 accepted: cpu:4") && !out.contains("interrupted"), "{out}");
    let out = sandbox.output("match --players cpu:1,cpu:4 --sprt -100,0 --seed 1", "");
    assert!(out.contains("SPRT H0 accepted: cpu:1"), "{out}");
    let out = sandbox.output("match --players cpu:2,cpu:2 --sprt 0,1 --games 4 --seed 1", "");
    assert!(out.contains("4 games") && out.contains("SPRT undecided"), "{out}");
    assert_refused(&sandbox.run("match --players cpu,cpu --sprt 5", ""), 2, "such as 0,5");
    assert_refused(&sandbox.run("match focus --players cpu,cpu,cpu --sprt 0,5", ""), 2, "two players");
}

#[test]
fn the_engine_plays_by_the_weights_that_it_is_given() {
    let (sandbox, weights) = (Sandbox::new(), include_bytes!("../../assets/weights/topsy-turvy.bin"));
    sandbox.write("same.bin", weights);
    sandbox.write("blank.bin", vec![0; weights.len()]);
    sandbox.write("short.bin", &weights[1..]);
    let score = |args| {
        let out = sandbox.output(args, "position startpos moves 3 0 4\ngo depth 1");
        out.split(' ').skip_while(|&word| word != "cp").nth(1).unwrap().parse::<i32>().unwrap()
    };
    assert!(score("engine") < 0 && score("engine --weights same.bin") == score("engine"));
    assert_eq!(score("engine --weights blank.bin"), 0);
    assert_refused(
        &sandbox.run("engine --weights short.bin", ""),
        1,
        "short.bin: this is not a weights file",
    );
}

#[test]
fn a_small_networks_file_gives_the_scores_that_it_gave_when_it_was_the_only_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("small.bin", include_bytes!("../../assets/weights/topsy-turvy-levels.bin"));
    for (width, height, run, moves, score) in [
        (8, 8, 4, "3 4 4 3 ^ 2", -83),
        (7, 6, 4, "3 3 ! 2", -182),
        (10, 10, 5, "4 5 5 4 6", -21),
        (30, 9, 5, "4 5 5 4 6", -21),
    ] {
        let options = [("Width", width), ("Height", height), ("Run", run)]
            .map(|(name, value)| format!("setoption name {name} value {value}\n"));
        let script = format!("{}position startpos moves {moves}\ngo nodes 1", options.concat());
        let answer = sandbox.output("engine --weights small.bin", script);
        assert!(answer.contains(&format!(" cp {score} ")), "{answer}");
    }
}

#[test]
fn solve_uses_the_book_unless_told_not_to() {
    let (sandbox, opening) = (Sandbox::new(), "44444433");
    let answer = |args| {
        sandbox
            .output(args, opening)
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect::<Vec<i64>>()
    };
    let (looked_up, searched) = (answer("solve --count-nodes"), answer("solve --count-nodes --no-book"));
    assert!(
        looked_up[1] == searched[1] && looked_up[2] == 0 && searched[2] > 0,
        "{looked_up:?} {searched:?}"
    );
    assert_eq!(sandbox.output("solve --analyze", "\n"), " -2 -1 0 1 0 -1 -2\n");
}

#[test]
fn the_engine_answers_and_goes_on_after_bad_lines() {
    let script = "\
        ugi\nnonsense \x1b\nsetoption name Width value 0\nsetoption name Width value 3\n\
        setoption name Height value 3\nposition startpos\nsetoption name Run value 3\n\
        position startpos moves 0 1 0 1\nposition startpos moves 9\nquery p1turn\ngo depth\ngo ponder depth 4\n\
        go p1time 50 p2time -3\nstop\nposition startpos moves 0 1 0 1 0\nquery gameover\nquery result\n\
        go nodes 5\nuginewgame\nquery result\nisready\nquit\nisready\n";
    let out = Sandbox::new().output("engine", script);
    assert!(out.matches(" score mate 1 nodes").count() >= 3, "{out}");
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
    assert_eq!(replies.map(|line| line.starts_with("bestmove ")).collect::<Vec<_>>(), [true; 2]);
    assert!(engine.wait().unwrap().success());
}

#[test]
fn every_go_gets_one_move_and_stop_and_quit_are_always_read() {
    for script in [
        "go p1time 1000 p2time 1000 movestogo 20\ngo searchmoves 3 depth 2\nstop\ngo mate 3\nquit",
        "go depth 40\nuginewgame\nstop\ngo depth 40\nsetoption name Hash value 2\ngo depth 40\nquit",
        "go infinite\nposition startpos moves .\ngo\nposition startpos\ngo nodes 9\r",
    ] {
        assert_eq!(Sandbox::new().output("engine", script).matches("bestmove ").count(), 3, "{script}");
    }
}

#[test]
fn a_fen_is_a_position_or_startpos_or_moves() {
    for fen in [
        "0 1 0 1 0 1",
        "010101",
        "0 1 0 moves 1 0 1",
        "startpos moves 0 1 0 1 0 1",
        "5x4r4:b1b2/w1w2:b moves 0 1",
    ] {
        let out = Sandbox::new().output("engine", format!("position fen {fen}\ngo depth 1"));
        assert!(out.contains("mate 1") && out.ends_with("bestmove 0\n"), "{fen}: {out}");
    }
    let script =
        "setoption name Game value focus\nposition fen 2:b5=r,c5=g:0,0:0,0:r moves b5-c5:1\nquery result";
    assert_eq!(Sandbox::new().output("engine", script), "response p1win\n");
}

#[test]
fn solve_answers_each_good_line_and_reports_each_bad_one() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("solve", "3344 whatever\r\n48\n33445\n1212121\n1111111\n40\n121212");
    assert_eq!((run.status, run.out.as_str()), (Some(1), "3344 18\n33445 -18\n121212 18\n"));
    for cause in [
        "line 2, '48': move 2, '8': the board is not that wide",
        "line 4, '1212121': the game has been won",
        "column is full",
        "from 1",
    ] {
        assert!(run.err.contains(cause), "{}", run.err);
    }
    assert_eq!(sandbox.output("solve -w 6 -h 4", "\n"), " -1\n");
    assert_eq!(sandbox.output("solve -w 6 -h 4", " -1\n"), " -1\n", "its own output reads back");
    assert_eq!(sandbox.output("solve -w 36 -h 2 -r 2", "Aa"), "Aa 35\n");
    assert_eq!(sandbox.output("solve -w 12 -h 2 -r 2", "A"), "A -11\n");
    assert_refused(&sandbox.run("solve -w 12 -h 12", ""), 2, "at most 128");
}

#[test]
fn a_classic_analysis_is_exact_where_the_solver_finishes_and_an_estimate_where_not() {
    let sandbox = Sandbox::new();
    let small = sandbox.json("analyze - --json --nodes 20000000", "width: 6\nheight: 4\nclassic: yes");
    assert_eq!((&small["moves"][0]["loss_in"], small["pv"].as_array().unwrap().len()), (&24.into(), 24));
    assert!(small["moves"].as_array().unwrap().iter().all(|mv| mv["loss_in"].is_u64()));
    assert!(
        sandbox
            .output("analyze - --nodes 1000000", "width: 4\nheight: 4\nclassic: yes")
            .contains("it holds the draw")
    );
    let large = sandbox.json("analyze - --json --nodes 20000", "width: 7\nheight: 7\nclassic: yes");
    assert!(large["moves"][0]["score"].is_i64());
}

#[test]
fn the_other_games_have_the_same_commands() {
    let sandbox = Sandbox::new();
    for game in ["focus --captures 2", "reef"] {
        let name = game.split(' ').next().unwrap();
        assert!(
            sandbox
                .output(&format!("match {game} --players cpu:4,greedy --games 2 --seed 1"), "")
                .starts_with("cpu:4        100.0%")
        );
        let out =
            sandbox.output(&format!("{game} --players cpu:2,cpu:1,cpu:1 --seed 1 --save {name}.txt"), "");
        assert!(
            out.ends_with("!\n") && sandbox.json(&format!("show {name}.txt --json"), "")["status"] == "won"
        );
    }
    for record in
        [include_str!("../fixtures/focus-format-1.txt"), include_str!("../fixtures/reef-format-1.txt")]
    {
        let best =
            sandbox.json("analyze - --json --nodes 20000", record)["best"].as_str().unwrap().to_owned();
        assert_eq!(sandbox.json("show - --json", format!("{record} {best}"))["status"], "playing");
        assert!(sandbox.output("review -", record).ends_with("to move.\n"));
    }
    let out = sandbox.output(
        "engine",
        "setoption name Game value focus\nposition startpos moves c7-d7\nquery p1turn\ngo nodes 500",
    );
    assert!(out.starts_with("response false\n") && out.contains("\nbestmove "), "{out}");
    let out = sandbox.output("engine", "setoption name Game value reef\nquery p1turn");
    assert!(out.contains("hidden cards") && out.ends_with("response true\n"), "{out}");
}

/// `TOPSY_TURVY_FUZZ` multiplies the number of scripts, for a longer hunt.
#[test]
fn fuzzed_engine_commands_never_stop_it_answering() {
    let lines = "\
        setoption name Width value #|setoption name Height value #|setoption name Run value #|\
        setoption name Hash value #|setoption name Classic value true|setoption name Game value focus|\
        setoption name Game value topsy-turvy|setoption name Captures value #|\
        setoption name Repetition value #|position startpos moves # ! # ^ @#|\
        position startpos moves c7-d7 .|go nodes #|go movetime 1 depth #|go p2time 9 p1inc #|\
        go infinite|stop|query result|uginewgame|#|position #";
    let (sandbox, lines) = (Sandbox::new(), lines.split('|').collect::<Vec<_>>());
    for seed in 0..12 * std::env::var("TOPSY_TURVY_FUZZ").map_or(1, |factor| factor.parse().unwrap()) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let template: String = (0..40).map(|_| format!("{}\n", dice.choice(&lines).unwrap())).collect();
        let values = ["0", "1", "2", "3", "5", "9", "64", "1024", "-1", "99999999999999999999", "é", ""];
        let script: String = template
            .split_inclusive('#')
            .map(|part| part.replace('#', dice.choice(values).unwrap()))
            .collect();
        let out = sandbox.output("engine", format!("{script}stop\nisready\n"));
        let searches = script.lines().filter(|line| line.starts_with("go")).count();
        assert!(out.ends_with("readyok\n") && out.matches("bestmove ").count() == searches, "{script}");
    }
}

#[test]
fn the_options_of_focus_and_reef_reach_records_and_matches() {
    let sandbox = Sandbox::new();
    for (args, line) in [
        ("focus --teams --captures 2 --players cpu:1,cpu:1,cpu:1,cpu:1", "teams: yes"),
        ("focus --draws first --captures 2 --players cpu:1,cpu:1", "draws: first"),
        ("reef --opening free --players cpu:1,cpu:1", "opening: free"),
    ] {
        let name = format!("{}.txt", &line[..5]);
        sandbox.output(&format!("{args} --seed 1 --save {name}"), "");
        assert!(sandbox.read(&name).contains("format: 2\n") && sandbox.read(&name).contains(line));
        assert_eq!(sandbox.json(&format!("show --json {name}"), "")["status"], "won");
    }
    let report = sandbox
        .output("match focus --teams --captures 3 --players cpu:4,cpu:1,cpu:4,cpu:1 --games 4 --seed 1", "");
    assert_eq!(report.matches("won 4, drawn 0, lost 0").count(), 2, "{report}");
    assert!(sandbox.run("focus --teams --players a,b", "").err.contains("teams need four players"));
}
