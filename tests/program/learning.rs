//! `learn`, `puzzle` and `stats`, on pipes and on a terminal.

use crate::sandbox::Sandbox;
#[cfg(unix)]
use crate::terminal::start;

const PROGRESS: &str = ".local/share/topsy-turvy/progress.json";

#[test]
fn a_lesson_is_played_line_by_line_and_remembered() {
    let sandbox = Sandbox::new();
    let output = sandbox.output("learn", "6\nhint\n4\n5\nquit\n");
    for words in ["Your row still has only three", "one open end", "Four on a diagonal", "Lesson: A block"] {
        assert!(output.contains(words), "{words}: {output}");
    }
    assert!(sandbox.output("learn --list", "").lines().next().unwrap().ends_with("A line (done)"));
    assert!(sandbox.output("learn", "").contains("Lesson: A block"));
    assert!(sandbox.run("learn chess", "").err.contains("there is no lesson"));
}

#[test]
fn a_listed_puzzle_is_solved_by_its_solution_and_counted() {
    let sandbox = Sandbox::new();
    assert!(sandbox.json("puzzle --list --json", "").as_array().unwrap().len() >= 2000);
    let daily = &sandbox.json("puzzle --daily --list --json", "")[0];
    let moves = daily["solution"]
        .as_array()
        .unwrap()
        .iter()
        .step_by(2)
        .map(|mv| mv.as_str().unwrap().to_owned() + "\n");
    let output =
        sandbox.output(&format!("puzzle --id {}", daily["id"].as_str().unwrap()), moves.collect::<String>());
    assert!(output.contains("Your rating 900?\n") && output.contains("Solved"), "{output}");
    let stats = sandbox.json("stats --json", "");
    assert!(stats["puzzles"]["solved"] == 1 && stats["puzzles"]["rating"].as_i64() > Some(900));
    assert!(sandbox.output("stats", "").contains("1 solved of 1 tried"));
    for (args, reason) in
        [("--id zz", "five digits"), ("--motif fork", "no motif"), ("--id fffff", "no puzzle")]
    {
        let run = sandbox.run(&format!("puzzle {args}"), "");
        assert!(run.status == Some(2) && run.err.contains(reason), "{}", run.err);
    }
}

#[test]
fn a_damaged_record_is_reported_and_kept() {
    let sandbox = Sandbox::new();
    sandbox.write(PROGRESS, "{\"format\":1,");
    let run = sandbox.run("stats", "");
    assert!(run.status == Some(1) && run.err.contains("progress.json"), "{}", run.err);
    assert!(sandbox.output("learn", "4\n5\n").contains("Progress is not being saved"));
    assert_eq!(sandbox.read(PROGRESS), "{\"format\":1,");
}

#[test]
fn piped_play_neither_uses_nor_adds_to_what_is_remembered() {
    let sandbox = Sandbox::new();
    sandbox.write(
        ".local/share/topsy-turvy/preferences.json",
        include_str!("../fixtures/preferences-format-1.json"),
    );
    assert!(!sandbox.output("--cpu 1 -r 1", "0\n").contains("Ada") && !sandbox.place(PROGRESS).exists());
}

#[cfg(unix)]
#[test]
fn a_win_at_a_terminal_is_on_the_record() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--cpu 1 -r 1");
    assert!(pty.expect("Your move").send("\r").expect("Rating about 9").send("q").exit().success());
    let mut pty = start(&sandbox, "stats");
    assert!(
        pty.expect("nearest to level").send("\x1b").expect("Black to move").send("q").exit().success()
            && pty.is_restored()
    );
    assert_eq!(sandbox.json("stats --json", "")["games"]["topsy-turvy"]["results"][0]["won"], 1);
}

#[cfg(unix)]
#[test]
fn a_win_with_the_chances_showing_earns_nothing_even_if_they_came_before_the_computer() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "-r 1");
    pty.expect("to move").send("e").expect("wins in 1").send("c").expect("Computer plays").send("\r");
    pty.expect("Computer 3").send("\r").expect("Unrated").send("q").exit();
    let stats = &sandbox.json("stats --json", "")["games"]["topsy-turvy"];
    assert!(stats["results"][0]["level"] == 3 && stats["rating"].is_null(), "{stats}");
}

#[cfg(unix)]
#[test]
fn a_look_at_the_threats_does_not_cancel_a_loss() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--cpu 1 --no-animation");
    pty.expect("Your move")
        .send("3\r")
        .expect("Your move. White")
        .send(",")
        .expect("Go on?")
        .send("\r")
        .expect("White would");
    pty.send("f\r").expect("resigned").expect("Rating").send("q").exit();
    assert!(sandbox.json("stats --json", "")["games"]["topsy-turvy"]["rating"].as_i64().unwrap() < 900);
}

#[cfg(unix)]
#[test]
fn the_command_that_plain_mode_gives_for_a_rematch_starts_a_game_on_the_same_terms() {
    for terms in [
        "--cpu 2 -w 7 -h 6 --classic --clock 3+2 --repetition 5",
        "--cpu 1 --position 7x6r4:///b1w1/b2w2:b",
        "focus --players human,cpu:1,cpu:1,cpu:1 --teams --rules taxicab",
    ] {
        let sandbox = Sandbox::new();
        let terms_of = |arguments: &str, file| {
            let mut pty = start(&sandbox, &format!("{arguments} --plain --save {file}"));
            assert!(pty.send("resign\n").exit().success());
            let record = sandbox.read(file);
            let keys = record.lines().filter(|line| line.contains(": ") && !line.starts_with(['#']));
            let is_of_this_game =
                |line: &&str| ["date", "result", "time-left"].iter().any(|key| line.starts_with(key));
            (keys.filter(|line| !is_of_this_game(line)).collect::<Vec<_>>().join("\n"), pty.take_output())
        };
        let (first, output) = terms_of(terms, "first.txt");
        let (_, rest) = output.split_once("Play a rematch (topsy-turvy ").expect(&output);
        assert_eq!(terms_of(rest.split_once(')').unwrap().0, "second.txt").0, first);
    }
}

#[cfg(unix)]
#[test]
fn plain_mode_asks_before_help_and_leads_from_a_loss_to_its_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "repetition: 3\nplayers: Ada, cpu:2\n0 1 0 1 0 1 7 6");
    let mut pty = start(&sandbox, "resume game.txt --plain");
    pty.expect("This game is rated.").send("hint\n").expect("Type that again").send("hint\n").expect("Tip:");
    assert!(pty.send("resign\n").exit().success());
    let output = pty.take_output();
    for words in [
        "Levels: 1 beginner (800)",
        "Next: Review this game (topsy-turvy review game.txt)",
        "Or: Play a rematch (topsy-turvy --cpu 2)",
    ] {
        assert!(output.contains(words), "{words}: {output}");
    }
    assert!(output.trim_end().ends_with("wins!"), "{output}");
    let output = sandbox.output("puzzle --mine", "hint\nsolution\n".repeat(9));
    assert!(output.contains("There are no hints here."), "{output}");
    assert!(output.contains("Find the win") && output.contains("The next is due tomorrow."), "{output}");
    assert_eq!(sandbox.json("stats --json", "")["own_errors"]["due"], 0);
}

#[test]
fn each_course_ends_with_a_way_on_in_plain_mode() {
    let sandbox = Sandbox::new();
    for (args, input, words) in [
        ("learn double-line", "next\n".repeat(4), "Next: Play Computer 1, beginner (topsy-turvy --cpu 1)"),
        ("puzzle --streak", "solution\n".into(), "Your best is 0.\nThe next puzzle starts a new streak."),
        ("puzzle --mine", String::new(), "None is kept."),
        ("puzzle --missed", String::new(), "Next: Rated puzzles (topsy-turvy puzzle)"),
    ] {
        let output = sandbox.output(args, input);
        assert!(output.contains(words), "{words}: {output}");
    }
    sandbox.output("--cpu 1 --casual --save game.txt", "3\n");
    assert!(sandbox.read("game.txt").contains("# Unrated: a casual game."));
}
