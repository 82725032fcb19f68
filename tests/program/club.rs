//! A club as its organiser and its members meet it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;

use russh::client::KeyboardInteractiveAuthResponse;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::caller::{Caller, wait_until};
use crate::club_server::ClubServer;
use crate::sandbox::Sandbox;

const FOLDER: &str = ".local/share/topsy-turvy/club";

fn add<const N: usize>(home: &Sandbox, names: [&str; N]) -> [String; N] {
    names.map(|name| home.json(&format!("club add {name} --json"), "")["code"].as_str().unwrap().to_owned())
}

/// Ada has challenged Bo, who has accepted.
fn with_a_game(terms: &str, flags: &[&str]) -> (Sandbox, ClubServer, [String; 2]) {
    let home = Sandbox::new();
    let (club, [ada, bo]) = (ClubServer::start(home.path(), flags), add(&home, ["Ada", "Bo"]));
    assert_eq!(
        club.output(&ada, &format!("challenge Bo --first {terms}")) + &club.output(&bo, "accept 1"),
        "1\n"
    );
    (home, club, [ada, bo])
}

fn key(seed: u8) -> PrivateKey {
    Ed25519Keypair::from_seed(&[seed; 32]).into()
}

/// `None` if every key is refused.
fn with_keys(club: &ClubServer, user: &str, seeds: &[u8]) -> Option<Caller> {
    let mut caller = Caller::connect(club.port).unwrap();
    let is_in = seeds.iter().any(|&seed| {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key(seed)), None);
        caller.runtime.block_on(caller.handle.authenticate_publickey(user, key)).unwrap().success()
    });
    is_in.then(|| caller.open())
}

fn name_of(caller: Caller) -> Value {
    let mut caller = caller.exec("status --json");
    assert_eq!(caller.exit(), Some(0));
    serde_json::from_str::<Value>(&caller.output()).unwrap()["name"].take()
}

#[test]
fn scripts_play_a_game_to_its_rating_with_the_commands_and_their_json() {
    let (home, club, [ada, bo]) = with_a_game("--pace 3d", &[]);
    let status = club.json(&ada, "status --json");
    let deadline: jiff::Timestamp = status["games"][0]["deadline"].as_str().unwrap().parse().unwrap();
    assert!((71..=72).contains(&deadline.duration_since(jiff::Timestamp::now()).as_hours()));
    assert_eq!(
        [&status["name"], &status["games"][0]["seat"], &status["games"][0]["your_move"]],
        [&json!("Ada"), &json!("black"), &json!(true)]
    );
    let mut waiting = club.call(&bo, "wait");
    assert_eq!(club.output(&ada, "wait"), "");
    assert!(!waiting.heard.lock().unwrap().is_closed);
    for (turn, column) in [0, 1, 0, 1, 0, 1, 0].into_iter().enumerate() {
        club.output([&ada, &bo][turn % 2], &format!("move 1 {column}"));
        assert_eq!(waiting.exit(), Some(0));
    }
    assert_eq!(
        club.json(&bo, "show 1 --json")["winners"],
        home.json("show - --json", club.output(&bo, "record 1"))["winners"]
    );
    let row = |name, rating, won: u8| json!({ "name": name, "rating": rating, "won": won, "drawn": 0, "lost": 1 - won });
    assert_eq!(
        club.json(&bo, "standings --json"),
        json!({ "topsy-turvy": [row("Ada", 1662, 1), row("Bo", 1338, 0)], "focus": [], "reef": [] })
    );
    club.output(&bo, "challenge anyone,cpu:2 focus");
    assert_eq!(
        club.json(&ada, "status --json")["challenges"],
        json!([{ "id": 2, "from": "Bo", "to": "anyone,cpu:2", "game": "focus" }])
    );
}

#[test]
fn a_refusal_is_one_line_and_changes_nothing() {
    let (_home, club, [ada, bo]) = with_a_game("", &[]);
    let state = || club.output(&ada, "status --json") + &club.output(&ada, "record 1");
    let before = state();
    for command in [
        "move 1 3",
        "move 9 3",
        "accept 1",
        "decline 1",
        "challenge Zed",
        "challenge Ada -w 31",
        "challenge Ada --rules taxicab",
        "say 1",
        "join Cy",
        "add-key nonsense",
        "record /etc/passwd",
        "cat club.db",
    ] {
        let run = club.run(&bo, command);
        assert_eq!(
            (run.status, run.out.as_str(), run.err.lines().count()),
            (Some(1), "", 1),
            "{command}: {}",
            run.err
        );
    }
    assert!(club.run(&ada, "move 1 8").err.contains("column") && state() == before);
}

#[test]
fn keys_let_members_in_and_a_closed_club_says_what_to_do_to_anyone_else() {
    let (home, club, [ada, _]) = with_a_game("", &[]);
    let mut adding = club.call(&ada, "add-key");
    assert_eq!(
        adding.send(key(1).public_key().to_openssh().unwrap() + " ada@home\r\n").end_input().exit(),
        Some(0)
    );
    assert!(club.output(&ada, "keys").ends_with("ssh-ed25519 ada@home\n"));
    assert_eq!(
        ["ada", "root"].map(|user| name_of(with_keys(&club, user, &[2, 3, 1]).unwrap())),
        ["Ada", "Ada"]
    );
    assert!(
        with_keys(&club, "Bo", &[1]).is_none()
            && with_keys(&club, "root", &[2]).is_none()
            && Caller::with_code(club.port, "Ada").is_none()
    );
    let mut stranger = Caller::connect(club.port).unwrap();
    let advice = stranger
        .runtime
        .block_on(stranger.handle.authenticate_keyboard_interactive_start("root", None))
        .unwrap();
    assert!(
        matches!(advice, KeyboardInteractiveAuthResponse::InfoRequest { instructions, .. } if instructions.contains("invitation"))
    );

    let mut lobby = Caller::full_screen(club.port, &ada);
    lobby.expect("You v Bo");
    let code = home.json("club reset ada --json", "")["code"].take();
    assert!(
        lobby.exit() == Some(1) && lobby.errors().contains("new code") && !lobby.screen().alternate_screen()
    );
    assert!(with_keys(&club, "Ada", &[1]).is_none() && Caller::with_code(club.port, &ada).is_none());
    assert!(
        club.json(code.as_str().unwrap(), "status --json")["name"] == "Ada" && !club.log().contains(&ada)
    );
}

#[test]
fn a_visitor_learns_plays_the_computer_and_joins_in_plain_mode() {
    let (_home, club, [ada, _]) = with_a_game("", &["--open"]);
    let mut visitor = with_keys(&club, "root", &[7]).unwrap().shell();
    visitor
        .expect("You are a visitor")
        .expect("Ada v Bo")
        .send("learn\n")
        .expect("Type a move")
        .send("quit\nchallenge cpu:1 --first\n3\n");
    visitor
        .expect("White drops")
        .send("quit\nchallenge Ada\n")
        .expect("Only members")
        .send("join Cy\n")
        .expect("Welcome, Cy.");
    club.output(&ada, "challenge Cy --first");
    visitor.expect("Ada challenges you.").send("accept 2\n").expect("Game 2 has begun.");
    club.output(&ada, "move 2 3");
    club.output(&ada, "say 2 good luck");
    visitor
        .expect("it is your move. Type play 2.")
        .send("play 2\n")
        .expect("says: good luck")
        .send("4\n")
        .expect("come back later")
        .send("status\nhint\nquit\nquit\n")
        .expect("The coach is off");
    assert_eq!((visitor.exit(), name_of(with_keys(&club, "root", &[7]).unwrap())), (Some(0), json!("Cy")));
    assert_eq!(club.json(&ada, "status --json")["games"][1]["your_move"], true);
}

#[test]
fn a_visitor_who_meant_to_give_a_code_is_told_that_it_is_not_known() {
    let (_home, club, _) = with_a_game("", &["--open"]);
    with_keys(&club, "acde-fhjk-mnpr-tvw", &[7]).unwrap().shell().expect("That code is not known here");
    with_keys(&club, "acde-fhjk-mnpr-tvwx", &[7])
        .unwrap()
        .terminal("xterm", 80, 24)
        .shell()
        .expect("That code is not known here");
}

#[test]
fn a_move_outlasts_a_kill_and_a_backup_serves_again_with_the_same_key() {
    let (home, club, [ada, bo]) = with_a_game("--pace 1d", &[]);
    club.output(&ada, "move 1 3");
    home.output("club backup copy.db", "");
    assert!(home.run("club backup copy.db", "").err.contains("already exists"));
    assert!(home.run("club --listen 127.0.0.1:0", "").err.contains("already running"));
    club.output(&bo, "move 1 4");
    let fingerprint = club.fingerprint.clone();
    drop(club);
    assert!(ClubServer::start(home.path(), &[]).output(&ada, "record 1").ends_with("\n3 4\n"));

    let mode = |name: &str| fs::metadata(home.place(name)).unwrap().permissions().mode() & 0o077;
    assert_eq!(
        [
            mode(FOLDER),
            mode(&format!("{FOLDER}/club.db")),
            mode(&format!("{FOLDER}/host-key")),
            mode("copy.db")
        ],
        [0; 4]
    );
    home.write("restored/club.db", fs::read(home.place("copy.db")).unwrap());
    let restored = ClubServer::start(home.path(), &["--dir", "restored"]);
    assert!(restored.fingerprint == fingerprint && restored.output(&bo, "record 1").ends_with("\n3\n"));
}

#[test]
fn a_hang_up_is_outlived_and_sigterm_tells_everyone_restores_their_terminals_and_exits_0() {
    let (_home, mut club, [ada, bo]) = with_a_game("", &[]);
    kill_process(Pid::from_child(&club.child), Signal::HUP).unwrap();
    let mut callers =
        [Caller::full_screen(club.port, &ada), club.call(&bo, "play 1"), Caller::plain(club.port, &bo)];
    callers[0].expect("You v Bo").send("\r").expect("Esc lobby");
    callers[1..].iter_mut().for_each(|caller| _ = caller.expect("Type help"));
    kill_process(Pid::from_child(&club.child), Signal::TERM).unwrap();
    assert!(
        callers
            .iter_mut()
            .all(|caller| caller.exit().is_some() && caller.errors().starts_with("The club has closed"))
    );
    assert!(!callers[0].screen().alternate_screen() && !callers[0].screen().hide_cursor());
    wait_until(|| "the club to exit".into(), || club.child.try_wait().unwrap().is_some());
    assert!(club.child.wait().unwrap().success() && club.log().ends_with(" closed\n"));
}

#[test]
fn notify_gets_each_event_as_json_and_nothing_that_a_member_typed_as_a_command() {
    let home = Sandbox::new();
    let club = ClubServer::start(
        home.path(),
        &["--notify", "read -r line; printf '%s\\n' \"$line\" >> events; exit 3"],
    );
    let [ada, _] = add(&home, ["Ada", "$(>owned)\"'"]);
    club.output(&ada, "challenge $(>owned)\"'");
    wait_until(
        || "the failure in the log".into(),
        || club.log().contains("--notify failed for $(>owned)\"': exit status: 3"),
    );
    let event: Value = serde_json::from_str(&home.read("events")).unwrap();
    let text = "Ada challenges you: Topsy-Turvy 8x8, no time limit, rated.";
    assert_eq!(event, json!({ "event": "challenge", "member": "$(>owned)\"'", "game": 1, "text": text }));
    assert!(!home.place("owned").exists());
}

#[test]
fn the_organisers_commands_take_effect_at_once() {
    let (home, club, [ada, bo]) = with_a_game("", &[]);
    assert!(home.output("club add Cy", "").contains(&format!("ssh -p {} ", club.port)));
    home.output("club league Winter reef --players Ada,bo,Cy --pace 1d", "");
    assert_eq!(club.json(&ada, "status --json")["games"].as_array().unwrap().len(), 5);
    home.output("club rename Ada Adah", "");
    let mut lobby = Caller::plain(club.port, &bo);
    lobby.expect("You v Adah");
    home.output("club remove Bo", "");
    assert!(lobby.exit() == Some(1) && lobby.errors().contains("removed"));
    assert_eq!(club.json(&ada, "show 1 --json")["winners"], json!(["black"]));
    assert_eq!(
        Vec::from_iter(home.output("club members", "").lines().filter_map(|line| line.split(' ').next())),
        ["Adah", "Cy"]
    );
    assert_eq!(
        ["club add cy", "club add You", "club remove Bo"].map(|args| home.run(args, "").status),
        [Some(1); 3]
    );
}

#[test]
fn reshuffling_the_cards_that_a_member_cannot_see_changes_no_byte_of_any_command() {
    let (home, club, [_, bo]) = with_a_game("reef", &[]);
    let [cy] = add(&home, ["Cy"]);
    drop(club);
    let answers = |deck: &[u8]| {
        let deck = Vec::from_iter(deck.iter().map(u8::to_string)).join(" ");
        let record = format!("game: reef\ndeck: {deck}\nr1j2,g1j3,b1k2,y1k3 r1j2,g1j3,b1k2,y1k3 take:5");
        rusqlite::Connection::open(home.place(FOLDER).join("club.db"))
            .unwrap()
            .execute("UPDATE games SET record = ?1", [record])
            .unwrap();
        let club = ClubServer::start(home.path(), &[]);
        let commands = [
            "show 1",
            "show 1 --json",
            "record 1",
            "status",
            "status --json",
            "move 1 play:1,r1i1,r1i2",
            "move 1 take:2",
            "move 1 take:60",
            "play 1",
        ];
        [&bo, &cy].map(|code| {
            String::from_iter(commands.map(|command| {
                let mut caller = club.call(code, command);
                if command == "play 1" {
                    caller.expect("Type help").send("board\nquit\n");
                }
                format!("{:?} {} {}", caller.exit(), caller.output(), caller.errors())
            }))
        })
    };
    let (deck, mut other) = (Vec::from_iter(1..=60), Vec::from_iter(1..=60));
    other[11..].reverse();
    other.swap(0, 11);
    other.swap(1, 40);
    let usual = answers(&deck);
    assert_eq!(usual, answers(&other));
    other.swap(2, 20);
    let [with_another_hand, onlooker] = answers(&other);
    assert!(
        with_another_hand != usual[0]
            && onlooker == usual[1]
            && usual[0].contains("waits for the game to end")
    );
}

#[test]
fn a_game_at_home_makes_no_club() {
    let home = Sandbox::new();
    home.output("--save game.txt", "3\n");
    assert!(!home.place(FOLDER).exists());
}

#[test]
fn the_first_version_of_the_database_opens_whole() {
    let (home, [ada, cy]) = (Sandbox::new(), ["nnn9-twrn-h7ch-hjpp", "cr4v-yncj-7xwy-drrt"]);
    home.write(&format!("{FOLDER}/club.db"), include_bytes!("../fixtures/club-version-1.db"));
    let club = ClubServer::start(home.path(), &[]);
    for (command, parts) in [
        (
            "status",
            &[
                "Thursday Club. You are Ada.",
                "3  You v Zoë, 11 h 5",
                "2  You v Bo, draw offered",
                "4  Cy challenges anyone and Computer 2",
                "Declined: you v Cy",
            ][..],
        ),
        (
            "games",
            &["6  You lost to Computer 1", "5  You beat Gone, rating +89", "1  You beat Bo, rating +162"],
        ),
        ("show 2", &["Bo (Black) says: shall we"]),
        ("record 1", &["players: Ada, Bo", "0 1 0 1 0 1 0"]),
        ("standings --json", &[r#"{"name":"Ada","rating":1751,"won":2,"drawn":0,"lost":0}"#]),
        ("leagues", &["Winter: Topsy-Turvy 8x8, 1 day a move; 1 of 2 games played."]),
        ("keys", &["SHA256:ZElsuuQt6d2itgxJssfLGVFCQboKRSbZCOhzUwE/ZEU"]),
        ("chat", &["Cy says: Anyone for Focus tonight"]),
        ("stats --json", &[r#""level":1,"won":0,"drawn":0,"lost":1"#]),
    ] {
        let output = club.output(ada, command);
        assert!(parts.iter().all(|part| output.contains(part)), "{output}");
    }
    club.output(ada, "move 3 r1j2,g1j3,b1k2,y1k3");
    Caller::full_screen(club.port, cy).expect("you are Cy").send("\x0f").expect("light");
}
