//! No game is lost, however the program ends.

use rustix::process::Signal;

use crate::sandbox::Sandbox;
use crate::terminal::start;

#[test]
fn a_killed_game_resumes_with_its_players_rules_and_history() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "-w 6 -h 5 --players Ada,Bob --no-animation");
    pty.expect("to move").send("2\r4\r!\r").expect("Black played Disarray").signal(Signal::KILL).exit();

    start(&sandbox, "").expect("Unfinished game");
    let mut pty = start(&sandbox, "resume");
    pty.expect("6x5").expect("Bob to move").send("u").expect("Ada to move").send("5\rq").exit();
    assert!(matches!(&sandbox.saved_games()[..], [game] if game.ends_with("\n2 4 5\n")));
}

#[test]
fn a_kill_in_the_middle_of_play_leaves_a_whole_record() {
    for keys in [1, 5, 20, 80] {
        let sandbox = Sandbox::new();
        let mut pty = start(&sandbox, "--no-animation");
        pty.expect("to move").send("3\r4\r").expect("White dropped");
        (0..keys).for_each(|_| _ = pty.send("d\r"));
        pty.signal(Signal::KILL).exit();
        let [game] = &sandbox.saved_games()[..] else { panic!("not one game") };
        assert!(game.ends_with('\n'));
        assert_eq!(sandbox.json("show - --json", game.as_str())["board"][7], "...*o...");
    }
}

#[test]
fn two_copies_on_one_record_both_keep_their_games() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "# mine\n3 3");
    let mut copies = [start(&sandbox, "resume game.txt"), start(&sandbox, "resume game.txt")];
    copies.iter_mut().for_each(|copy| _ = copy.expect("to move"));
    copies[0].send("0\rq").exit();
    copies[1].send("7\r").expect("Something else changed").send("q").exit();
    assert!(
        sandbox.read("game.txt").starts_with("# mine\n") && sandbox.read("game.txt").ends_with("\n3 3 0\n")
    );
    assert!(matches!(&sandbox.saved_games()[..], [game] if game.ends_with("\n3 3 7\n")));
}

#[test]
fn a_game_that_cannot_be_saved_warns_and_is_printed_even_after_another_is_started() {
    let sandbox = Sandbox::new();
    sandbox.write(".local", "a file where the data folder should be");
    let mut pty = start(&sandbox, "--no-animation");
    pty.expect("to move").send("3\r4\r").expect("NOT SAVED").send("n\r").expect("None yet").send("q").exit();
    assert!(pty.screen().contents().contains("\n3 4"));
}

#[test]
fn an_interrupt_in_plain_mode_prints_a_game_that_could_not_be_saved() {
    let sandbox = Sandbox::new();
    sandbox.write(".local", "a file where the data folder should be");
    let mut pty = start(&sandbox, "--plain");
    pty.expect("Black: ").send("3\r").expect("Not saved").send("5\r").expect("column 5");
    pty.wait_until("a prompt", |pty| pty.screen().contents().trim_end().ends_with("Black:"));
    pty.signal(Signal::INT).expect("\n3 5").exit();
}

#[test]
fn a_failed_save_is_tried_again_when_the_window_closes() {
    for args in ["--no-animation", "--plain"] {
        let sandbox = Sandbox::new();
        let obstacle = sandbox.write(".local", "a file where the data folder should be");
        let mut pty = start(&sandbox, args);
        pty.expect("Black").send("3\r").expect("Not saved");
        std::fs::remove_file(obstacle).unwrap();
        pty.hang_up().exit();
        assert!(matches!(&sandbox.saved_games()[..], [game] if game.ends_with("\n3\n")), "{args}");
    }
}

#[test]
fn leaving_stops_the_clocks_and_resume_goes_on_from_there() {
    for (args, sign, signal) in
        [("--no-animation", "White dropped", Signal::TERM), ("--plain", "row 1.\n", Signal::INT)]
    {
        let sandbox = Sandbox::new();
        let mut pty = start(&sandbox, &format!("{args} --clock 5+0 --save game.txt --moves 3"));
        pty.expect("White").send("4\r").expect(sign);
        std::thread::sleep(std::time::Duration::from_millis(50));
        pty.signal(signal).exit();
        let clocks = sandbox.json("show game.txt --json", "")["clocks"].clone();
        assert!(
            (270_000..300_000).contains(&clocks["black"].as_u64().unwrap()) && clocks["white"] == 300_000,
            "{clocks}"
        );
        assert!(sandbox.output("resume game.txt", "").contains("Clocks: Black 4:"));
    }
}

#[test]
fn a_flag_falls_in_plain_mode_while_a_line_is_awaited() {
    start(&Sandbox::new(), "--plain --clock 0.005+0 --moves 33")
        .expect("Black ran out of time.\nWhite wins!")
        .exit();
}

#[test]
fn a_dangling_link_or_a_pipe_as_the_settings_is_reported() {
    let sandbox = Sandbox::new();
    let path = sandbox.write(".config/topsy-turvy/settings.toml", "");
    std::fs::remove_file(&path).unwrap();
    std::os::unix::fs::symlink("nowhere", &path).unwrap();
    assert!(sandbox.run("", "").err.contains("settings.toml: it is a link to a file that is not there"));
    std::fs::remove_file(&path).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    assert!(sandbox.run("", "").err.contains("settings.toml: it is not an ordinary file"));
}

#[test]
fn an_interrupted_match_prints_the_standings_so_far() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "match --players cpu:2,cpu:1 --games 1000000");
    pty.expect("/1000000 games").signal(Signal::INT).expect("first seat").expect("interrupted after").exit();
}
