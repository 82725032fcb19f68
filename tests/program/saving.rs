//! No game is lost, however the program ends.

use rustix::process::Signal;

use crate::sandbox::Sandbox;
use crate::terminal::start;

#[test]
fn a_killed_game_resumes_with_its_players_rules_and_history() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "-w 6 -h 5 --players Ada,Bob --no-animation");
    pty.expect("to move").send("2\r4\r!\r").expect("Move 4").signal(Signal::KILL).exit();

    start(&sandbox, "").expect("You have an unfinished game");
    let mut pty = start(&sandbox, "resume");
    pty.expect("6x5")
        .expect("Bob (White) to move")
        .send("u")
        .expect("Ada (Black) to move")
        .send("5\rq")
        .exit();
    assert!(matches!(&sandbox.saved_games()[..], [game] if game.ends_with("\n2 4 5\n")));
}

#[test]
fn a_kill_in_the_middle_of_play_leaves_a_whole_record() {
    for keys in [1, 5, 20, 80] {
        let sandbox = Sandbox::new();
        let mut pty = start(&sandbox, "--no-animation --moves 34");
        pty.expect("to move");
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
    pty.expect("to move").send("3\r4\r").expect("NOT SAVED").send("n\r").expect("Move 1").send("q").exit();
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
