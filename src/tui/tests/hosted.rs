//! The screens of a hosted game, with no network.

use std::ops::ControlFlow;
use std::sync::Arc;

use insta::assert_snapshot;

use super::*;
use crate::job::{Jobs, Waker};
use crate::record::Record;
use crate::rules::Seat;
use crate::runner::{Access, Client, Door, GameFiles, Invitations, Reception, Runner};
use crate::store::{Autosave, Home, MemoryShelf};
use crate::table::{Hosting, Request, Snapshot, Table, TableOptions, Venue, guest_in};
use crate::testing::fuzz_factor;
use crate::tui::{Remote, game_screen};

pub(super) const GUEST: Access = Access::Play(Seat::P2);

/// The host has the first seat.
pub(super) fn host(text: &str) -> (Driver, Door) {
    host_with(text, monochrome())
}

fn host_with(text: &str, cx: Context) -> (Driver, Door) {
    let (mut driver, record) = (Driver::new(""), Record::parse(text.as_bytes()).unwrap());
    let (session, notes) = record.open().unwrap();
    let hosting = Hosting { guests: session.seats().skip(1).collect(), allows_coach: false };
    let invitations = Invitations {
        addresses: vec![[192, 168, 1, 20].into(), [127, 0, 0, 1].into()],
        listen: Default::default(),
        fingerprint: format!("SHA256:{}", "k".repeat(43)),
        guest_codes: hosting.guests.map(|seat| (guest_in(seat), format!("acde-fhjk-mn{seat}"))).collect(),
        watch_code: "tvwx-y346-79ac".into(),
    };
    let files = GameFiles::new(Autosave::new(&session, notes, Home::Nowhere, None), None);
    let options = TableOptions { venue: Venue::Hosted(hosting), ..TableOptions::default() };
    let runner = Runner::new(
        Table::new(session, options, Snapshot::default(), Time::EPOCH),
        files,
        cx.services.jobs.clone(),
    );
    let client = runner
        .sit_down(cx.services.jobs.clone(), Time::EPOCH)
        .with_reception(Reception { invitations, _server: Box::new(()) });
    driver.app = App::new(game_screen(client, Some(record), &cx), cx);
    (driver, runner.door())
}

fn monochrome() -> Context {
    context(Capabilities { wants_colour: false, ..Capabilities::FULL })
}

fn context(capabilities: Capabilities) -> Context {
    Context::new(Settings::default(), None, Services::with_no_files(Jobs::for_the_host()), capabilities)
        .unwrap()
}

impl Remote {
    /// Takes in bytes, and acts on all their keys.
    pub(super) fn press(&mut self, bytes: &[u8], now: Time) -> ControlFlow<()> {
        self.receive(bytes, now);
        while self.has_keys_waiting() {
            self.act(now)?;
        }
        ControlFlow::Continue(())
    }
}

pub(super) fn admit(door: &Door, access: Access) -> Client {
    door.admit(access, Waker::default(), Time::EPOCH)
}

pub(super) fn guest(door: &Door, access: Access) -> Driver {
    let cx = monochrome();
    Driver { app: App::new(game_screen(admit(door, access), None, &cx), cx), ..Driver::new("") }
}

#[test]
fn invitations_arrival_chat_and_absence() {
    let (mut host, door) = host("players: Ada, human\nclock: 10+0\n3 3 4");
    assert_snapshot!("invitations", host.text());
    assert!(host.app.wants_mouse() && host.click("@192").shows("Copied") && !host.app.wants_mouse());
    let mut guest = guest(&door, GUEST);
    assert!(host.shows("White has arrived.") && host.app.wants_mouse());
    assert_snapshot!("guests_name", guest.text());
    guest.press("B o Enter / h i Space a l l Enter");
    assert_snapshot!("chat", host.press("/ h e l l o").text());
    drop(guest);
    assert!(host.press("Esc").wait(119_000).press("Left").shows("Bo to move. Away."));
    assert_snapshot!("overdue", host.wait(1000).text());
    assert!(host.press("* Tab Enter").shows("You win. White abandoned the game."));
}

#[test]
fn every_invitation_can_be_read_whole_in_a_small_window() {
    let mut host = host("game: focus\nseats: 4").0.sized(40, 12);
    for code in ["acde-fhjk-mnp2", "acde-fhjk-mnp3", "acde-fhjk-mnp4", "tvwx-y346-79ac"] {
        assert!(
            host.text().replace("\n ", "").contains(&format!("ssh -p 2280 {code}@192.168.1.20")),
            "{}",
            host.text()
        );
        host.press("Down");
    }
}

#[test]
fn a_small_ascii_window_invites_chats_and_plays_by_mouse() {
    let cx = context(Capabilities { depth: Depth::Ansi16, glyphs: Glyphs::Ascii, ..Capabilities::FULL });
    let (host, door) = host_with("clock: 3+2", cx);
    let mut host = host.sized(40, 12);
    assert!(
        host.text().is_ascii() && host.click("tvwx").shows("> Watchers") && host.shows("Copied"),
        "{}",
        host.text()
    );
    let guest = admit(&door, GUEST);
    guest.request(Request::Say("hello".into()), Time::EPOCH).unwrap();
    assert!(host.shows("hello") && host.shows("3:00") && host.text().is_ascii(), "{}", host.text());
    assert!(host.press("/ h i").text().is_ascii());
    assert!(host.click("Esc back").click(" 5 ").settle().shows("White to move"), "{}", host.text());
}

#[test]
fn a_guests_copy_goes_to_their_own_terminal_once() {
    let (_host, door) = host("3 3");
    let mut remote =
        Remote::new(admit(&door, Access::Watch), |_| None, Arc::new(MemoryShelf::default()), Time::EPOCH)
            .unwrap();
    assert!(remote.press(b"'", Time::EPOCH).is_continue());
    let mut copies =
        || String::from_utf8(remote.draw(super::window(80, 24), Time::EPOCH)).unwrap().contains("\x1b]52;c;");
    assert_eq!([copies(), copies()], [true, false]);
}

#[test]
fn the_commands_are_those_of_a_hosted_game() {
    let help = host("").0.press("Esc ?").text();
    let meanings = ["Chat: say something", "Chat: hide or show", "Show the invitations"];
    assert!(meanings.iter().all(|meaning| help.contains(meaning)) && !help.contains("Pause"), "{help}");
}

#[test]
fn a_muted_chat_is_not_shown_and_watchers_are_heard_only_after_the_game() {
    let (mut host, door) = host("");
    let (guest, mut watcher) = (admit(&door, GUEST), guest(&door, Access::Watch));
    assert!(watcher.press("/").shows("once the game is over"));
    assert!(watcher.press("h m Enter").shows("Your name:") && watcher.shows("A watcher: hm"));
    watcher.press("C y Enter / p s s t Enter");
    assert!(host.shows("Cy watching"));
    host.frame();
    host.press("-");
    guest.request(Request::Say("boo".into()), Time::EPOCH).unwrap();
    assert!(!host.shows("boo") && host.press("-").shows("boo") && !host.shows("psst"));
    assert!(host.press("f Tab Enter").shows("Cy (watching): psst"));
}

#[test]
fn reshuffling_the_cards_that_a_screen_cannot_see_changes_no_byte_sent_to_it() {
    let bytes_sent = |deck: &[u8], access| {
        let deck = Vec::from_iter(deck.iter().map(u8::to_string)).join(" ");
        let (mut host, door) =
            host(&format!("game: reef\ndeck: {deck}\nr1j2,g1j3,b1k2,y1k3 r1j2,g1j3,b1k2,y1k3"));
        let mut remote =
            Remote::new(admit(&door, access), |_| None, Arc::new(MemoryShelf::default()), Time::EPOCH)
                .unwrap();
        host.press("Esc m t a k e : 5 Enter");
        let mut bytes = Vec::new();
        for (step, keys) in
            ["\r", "", "", "\t", "\r", "t", "e", "v", "{", "]", "z", "mplay:1,r1i1\r"].iter().enumerate()
        {
            let now = Time::EPOCH + Duration::from_millis(200 * step as u64);
            assert!(remote.press(keys.as_bytes(), now).is_continue());
            bytes.extend(remote.draw(super::window(120, 40), now));
        }
        String::from_utf8(bytes).unwrap() + &remote.leave(Time::EPOCH + Duration::from_secs(9))
    };
    let deck = Vec::from_iter(1..=60);
    let mut other = deck.clone();
    other[11..].reverse();
    other.swap(0, 11);
    other.swap(1, 40);
    assert_eq!(bytes_sent(&deck, GUEST), bytes_sent(&other, GUEST));
    other.swap(2, 20);
    assert_ne!(bytes_sent(&deck, GUEST), bytes_sent(&other, GUEST));
    assert_eq!(bytes_sent(&deck, Access::Watch), bytes_sent(&other, Access::Watch));
}

#[test]
fn fuzz_no_keys_of_a_guest_or_watcher_move_for_the_host() {
    let keys: Vec<&str> = "\r \r \x1b \t \x1b[C \x1b[A 0 3 d o u r c w n s g f = * + - / m t e v [ ] { } y x ? \x1a \x1b[<0;20;12M".split(' ').collect();
    for seed in 0..10 * fuzz_factor() as u64 {
        let ((_host, door), mut dice) = (host("3 3"), fastrand::Rng::with_seed(seed));
        let mut screens = [GUEST, Access::Watch].map(|access| {
            Remote::new(admit(&door, access), |_| None, Arc::new(MemoryShelf::default()), Time::EPOCH)
                .unwrap()
        });
        for step in 0..200 {
            let (screen, now) =
                (&mut screens[dice.usize(..2)], Time::EPOCH + Duration::from_millis(100 * step));
            assert!(screen.press(keys[dice.usize(..keys.len())].as_bytes(), now).is_continue());
            screen.draw(super::window(dice.u16(1..100), dice.u16(1..30)), now);
        }
        let watcher = admit(&door, Access::Record);
        assert!(watcher.session().turns().len() == 2 && !watcher.session().departed().contains(Seat::P1));
        assert!(watcher.request(Request::Resign(Some(Seat::P1)), Time::EPOCH).is_err());
    }
}

#[test]
fn fuzz_no_bytes_of_a_guest_put_a_control_character_on_the_hosts_screen() {
    let pieces: Vec<&[u8]> =
        b"/ / \r \r \x1b [ ]11;rgb: \x07 \x1b[200~ \x1b[201~ \x1b[< ; M 2J 99999 \xe2\x80\xae \xc2\x9b m"
            .split(|&byte| byte == b' ')
            .collect();
    for seed in 0..10 * fuzz_factor() as u64 {
        let ((mut host, door), mut dice) = (host("3"), fastrand::Rng::with_seed(seed));
        let connect = |now| {
            Remote::new(
                door.admit(GUEST, Waker::default(), now),
                |_| None,
                Arc::new(MemoryShelf::default()),
                now,
            )
            .unwrap()
        };
        let mut guest = connect(host.now);
        for _ in 0..200 {
            let mut bytes = Vec::new();
            for _ in 0..dice.usize(1..6) {
                bytes.extend(if dice.bool() {
                    vec![dice.u8(..)]
                } else {
                    pieces[dice.usize(..pieces.len())].to_vec()
                });
            }
            if guest.press(&bytes, host.wait(dice.u64(..1500)).now).is_break() {
                guest = connect(host.now);
            }
            assert!(
                String::from_utf8(guest.draw(super::window(dice.u16(1..100), dice.u16(1..30)), host.now))
                    .is_ok()
            );
            assert!(!host.text().contains(|c| c != '\n' && crate::text::is_control(c)), "seed {seed}");
        }
    }
}
