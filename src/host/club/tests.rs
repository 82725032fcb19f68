use super::command::{Command, NoCommand};
use super::*;
use crate::ssh::tests::caller::{Caller, loopback};

fn parse(line: &str) -> String {
    match Command::parse(line) {
        Ok(command) => format!("{command:?}"),
        Err(NoCommand::Help(text) | NoCommand::Mistake(text)) => text,
    }
}

#[test]
fn chat_moves_and_names_are_read_as_they_were_typed() {
    for (line, meaning) in [
        ("SAY #3  it's Bob's --json #1 ", r#"Say { id: GameNumber(3), text: "it's Bob's --json #1" }"#),
        ("say 3 'hello there'", r#"Say { id: GameNumber(3), text: "hello there" }"#),
        ("move 3 take: 5", r#"Move { id: GameNumber(3), text: "take: 5" }"#),
        ("move 3 \"!\"", r#"Move { id: GameNumber(3), text: "!" }"#),
        ("\u{feff}join Ada L\r", r#"Join { name: "Ada L" }"#),
        ("", "Help"),
    ] {
        assert_eq!(parse(line), meaning);
    }
    assert!(
        parse("challenge O'Brien").contains("name: \"O'Brien\"")
            && parse("challenge 'Ada L' reef").contains("name: \"Ada L\"")
    );
}

#[test]
fn a_bad_command_gets_one_line_with_no_control_character() {
    for line in [
        "record; id",
        "sh -c id",
        "show",
        "show ../club.db",
        "move 3",
        "status \x1b[2J",
        "\x1b[2J",
        "challenge Bo --pace",
        "challenge Bo chess",
        &"a".repeat(9000),
    ] {
        let Err(NoCommand::Mistake(words)) = Command::parse(line) else { panic!("{line}") };
        assert!(!words.is_empty() && !words.contains(crate::text::is_control), "{words:?}");
    }
}

#[test]
fn an_unknown_flag_points_to_the_help() {
    assert_eq!(parse("challenge Bo --zzz"), "unexpected argument '--zzz' found; challenge --help says more");
}

#[test]
fn fuzz_no_line_makes_the_reader_of_commands_panic() {
    let pieces = Vec::from_iter("challenge say move show add-key puzzle --pace --clock --seats --teams -h -w -- - 3 99999999999999999999 1e9d 3+2 cpu:9 , anyone reef focus ' \" \\ # é \u{202e} --help --json".split(' '));
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..300 * crate::testing::fuzz_factor() {
        let line = Vec::from_iter(
            (0..dice.usize(1..6))
                .map(|index| pieces[dice.usize(..if index == 0 { 6 } else { pieces.len() })]),
        )
        .join(" ");
        let words = match Command::parse(&line) {
            Ok(Command::Challenge(challenge)) => challenge.proposal().err().map(|error| error.to_string()),
            Err(NoCommand::Mistake(words)) => Some(words),
            _ => None,
        };
        assert!(!words.is_some_and(|words| words.contains(crate::text::is_control)), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_command_that_fails_or_hangs_is_reported_and_stopped() {
    use crate::club::{Alert, GameNumber, Occasion};
    let alert = Alert {
        occasion: Occasion::Turn,
        member: "Ada".parse().unwrap(),
        game: GameNumber(1),
        text: String::new(),
    };
    let outcome = |command, seconds| {
        notify::run(command, &alert, Duration::from_secs(seconds)).err().map(|error| error.to_string())
    };
    assert_eq!(
        [outcome("true", 60), outcome("exit 3", 60), outcome("sleep 600; true", 0)],
        [None, Some("exit status: 3".into()), Some("it was stopped after 0 s".into())]
    );
}

#[test]
fn whoever_presses_no_key_is_sent_away_politely_unless_a_clock_runs_or_they_only_wait() {
    assert_eq!(PATIENCE, Duration::from_secs(3600));
    let folder = tempfile::tempdir().unwrap();
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"]
        .map(|name| Organiser::open(folder.path()).unwrap().add(name).unwrap().1.to_string());
    let settings = Settings {
        listen: ListenAddress(loopback(0)),
        is_open: false,
        name: None,
        notify: None,
        patience: Duration::from_secs(3),
    };
    let server = ClubServer::start(folder.path(), settings).unwrap();
    let call = |code: &str, command: &str| {
        Caller::with_code(server.address.port(), code).unwrap().open().exec(command)
    };
    for (code, command) in [
        (&ada, "challenge Bo --clock 60+0 --first"),
        (&bo, "accept 1"),
        (&ada, "move 1 3"),
        (&bo, "move 1 3"),
    ] {
        assert_eq!(call(code, command).exit(), Some(0));
    }
    let [mut playing, waiting] = [call(&bo, "play 1"), call(&cy, "wait")];
    playing.expect("Type help");
    for mut idler in
        [Caller::plain(server.address.port(), &cy), Caller::full_screen(server.address.port(), &cy)]
    {
        assert!(idler.exit() == Some(1) && idler.errors().starts_with("No key has been pressed for an hour"));
    }
    assert!([playing, waiting].iter().all(|caller| !caller.heard.lock().unwrap().is_closed));
}
