//! Flags, exit statuses and error messages.

use std::process::{Command, Stdio};

use crate::sandbox::{PROGRAM, Run, Sandbox};

pub fn assert_refused(run: &Run, status: i32, cause: &str) {
    assert_eq!((run.status, run.out.as_str()), (Some(status), ""), "{}", run.err);
    assert!(run.err.contains(cause) && run.err.lines().count() <= 2, "{}", run.err);
    assert!(
        !run.err.contains(|c: char| c.is_control() && c != '\n') && !run.err.contains(".rs"),
        "{:?}",
        run.err
    );
}

#[test]
fn bad_usage_names_its_cause_with_status_2() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("-w 0", "width must be a number from 1 to 1024, not '0'"),
        ("-h -3", "height must be a number from 1 to 1024, not '-3'"),
        ("-h 1025", "height must be"),
        ("-r 0", "run must be"),
        ("-w 3 -h 3", "a run of 4 does not fit"),
        ("-m -b", "'--matrix' cannot be used with '--bits'"),
        ("--moves 39", "move 2, '9': there is no column 9"),
        ("--players a,b,c", "2 seats"),
        ("--players a\x1b[2J,b", "control character"),
        ("--repetition 1", "repetition must be"),
        ("--speed NaN", "speed must be"),
        ("--theme neon", "there is no theme 'neon'"),
        ("--clasic", "'--classic'"),
        ("\x07", "unrecognized subcommand"),
        ("show", "<FILE>"),
        ("-w 5 show -", "'-w'"),
    ] {
        assert_refused(&sandbox.run(args, ""), 2, cause);
    }
}

#[test]
fn a_bad_file_names_its_cause_with_status_1() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "3 3\n9");
    sandbox.write("Ada's.txt", "3");
    sandbox.write("huge.txt", vec![b' '; (4 << 20) + 1]);
    for (args, cause) in [
        ("show none.txt", "none.txt: no such file"),
        ("resume bad.txt", "bad.txt: line 2, move 3, '9'"),
        ("perft huge.txt 1", "over 4 MiB"),
        ("resume", "no unfinished game"),
        ("--save bad.txt", "bad.txt already exists"),
        ("--save Ada's.txt", "topsy-turvy resume \"Ada's.txt\""),
    ] {
        assert_refused(&sandbox.run(args, ""), 1, cause);
    }
    assert_eq!(sandbox.read("bad.txt"), "3 3\n9");
}

#[test]
fn flags_come_in_any_order() {
    let sandbox = Sandbox::new();
    let board = sandbox.output("-h 2 -w 3 -r 2 -m", "");
    assert_eq!(board, "\n. . .\n. . .\n0 1 2\nBlack: \n");
    assert_eq!(sandbox.output("--bits --run=2 -w3 -h2", ""), board);
    assert_eq!(sandbox.output("--plain resume -", "width: 3\nheight: 2\nrun: 2"), board);
    assert_eq!(sandbox.output("resume -m -", "width: 3\nheight: 2\nrun: 2"), board);
    assert_eq!(sandbox.json("--json show -", "3")["to_move"], "white");
    assert!(sandbox.output("--rules taxicab focus", "c7-d7\nb6-b7\nd7-e6").contains("Red moves"));
    assert!(sandbox.output("--players reef,Bob --save show focus", "c7-d7").contains("reef (Red)"));
    assert_eq!(sandbox.json("show show --json", "")["game"], "focus");
}

#[test]
fn h_without_a_number_is_help() {
    let sandbox = Sandbox::new();
    for args in ["-h", "--help", "-w 5 -h", "-h -m", "show -h"] {
        assert!(sandbox.output(args, "").contains("Usage: topsy-turvy"), "{args}");
    }
}

#[test]
fn help_is_short_and_names_every_subcommand_in_a_group() {
    let sandbox = Sandbox::new();
    let help = sandbox.output("--help", "");
    let (play, improve, scripts) =
        (help.find("\nPlay:"), help.find("\nImprove:"), help.find("\nFor scripts:"));
    assert!(play < help.find("  resume ") && improve < help.find("  learn ") && improve < scripts, "{help}");
    assert!(help.contains("show, perft, analyze, match, solve, engine, completions, man\n"), "{help}");
    assert!(help.lines().count() <= 64, "a new flag must make room for itself in 64 lines:\n{help}");
    assert!(sandbox.output("help puzzle", "").contains("--daily"));
    assert_refused(&sandbox.run("puzle", ""), 2, "'puzzle'");
}

#[test]
fn a_position_brings_its_own_rules_whatever_the_settings_say() {
    let sandbox = Sandbox::new();
    sandbox.write(
        ".config/topsy-turvy/settings.toml",
        "[topsy-turvy]\nclassic = true\n[focus]\nteams = true\nrules = 'taxicab'",
    );
    assert!(sandbox.output("--position 7x6r4:b1/w1:b", "!").contains("plays disarray"));
    assert!(
        sandbox.output("focus --position 2:d4=rr,g7=g:0,0:0,0:r", "d4-e5").contains("not a straight line")
    );
    assert_refused(&sandbox.run("explore --position 33", ""), 2, "moves go in --moves");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Command::new(PROGRAM).args(["show", "-"]).stdin(Stdio::null()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn settings_give_defaults_and_flags_win() {
    let sandbox = Sandbox::new();
    sandbox
        .write(".config/topsy-turvy/settings.toml", "\u{feff}[topsy-turvy]\r\nwidth = 4\r\nheight = 1\r\n");
    assert!(sandbox.output("", "").starts_with("\n. . . .\n0"));
    assert!(sandbox.output("-w 5", "").starts_with("\n. . . . .\n0"));

    sandbox.write(".config/topsy-turvy/settings.toml", "plain = true\n[topsy-turvy]\nclassic = true");
    let is_classic = |args| sandbox.output(args, "!").contains("no disarray");
    assert!(is_classic("") && !is_classic("--no-classic") && is_classic("--no-classic --classic"));
    #[cfg(unix)]
    crate::terminal::start(&sandbox, "--no-plain --no-ascii --mouse --animation").expect("Esc menu");
}

#[test]
fn a_mistake_in_the_settings_names_its_line_and_leaves_the_file() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("\nthem = 'dark'", "line 2: unknown field `them`"),
        ("\ntheme = dark", "line 2: "),
        ("\ntheme = 'neon'", "line 2: there is no theme"),
        ("\nspeed = 0", "line 2: speed must be"),
        ("\nformat = 2", "line 2: this version reads settings of format 1"),
        ("new-key = 1\nformat = 2", "line 2: this version reads settings of format 1"),
        ("\nplayers = ['Smith, Jo', 'cpu']", "line 2: a name cannot hold a comma"),
        ("\nplayers = [['Jo']]", "line 2: a player is a name in quotes"),
        ("[focus]\ncaptures = [6]", "line 2: captures must be"),
        ("[topsy-turvy]\nrun = 3\nwidth = 0", "line 3: width must be"),
        ("[topsy-turvy]\nwide = 3", "line 2: 'wide' is not a setting"),
        ("[keys]\nquit = 'q'\nundo = 'q'", "line 2: q is also the key for undo"),
    ] {
        sandbox.write(".config/topsy-turvy/settings.toml", text);
        assert_refused(&sandbox.run("", ""), 1, &format!("settings.toml, {cause}"));
        assert_eq!(sandbox.read(".config/topsy-turvy/settings.toml"), text);
    }
}

#[test]
fn completions_and_the_manual_know_the_flags() {
    let sandbox = Sandbox::new();
    for args in ["completions bash", "completions zsh", "completions fish", "completions powershell", "man"] {
        assert!(sandbox.output(args, "").contains("repetition"), "{args}");
    }
}
