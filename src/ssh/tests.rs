//! The server alone, with each call handed to the test.

#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../../tests/program/caller.rs"]
pub(crate) mod caller;

use std::io::{Read, Write};
use std::net::{IpAddr, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use russh::client::{AuthResult, KeyboardInteractiveAuthResponse};
use russh::keys::PrivateKeyWithHashAlg;

use self::caller::{Caller, loopback, wait_until};
use super::gate::{MOST_ADMITTED, Stranger};
use super::inbox::{CAPACITY, Inbox};
use super::wire::MOST_IN_FLIGHT;
use super::*;
use crate::code::TableCode;
use crate::key::{Credential, Key, ParseKeyError};
use crate::rules::Seat;

const SEAT: &str = "acde-fhjk-mnpr";
const WATCH: &str = "tvwx-y346-79ac";
const GUEST: Access = Access::Play(Seat::P2);

const MOST_STRANGERS: usize = 16;

fn usual() -> Policy {
    Policy::for_a_table(vec![GUEST])
}

struct Fixture {
    port: u16,
    calls: Receiver<(Access, Call)>,
    _server: Server,
}

struct Forwarder(mpsc::Sender<(Access, Call)>);

impl Porter for Forwarder {
    fn admit(&self, user: &str, _: Credential<'_>, _: IpAddr) -> Result<Pass, String> {
        let is_given =
            |code: &str| user.parse().is_ok_and(|given: TableCode| given.matches(code.parse().unwrap()));
        let (_, access) = [(SEAT, GUEST), (WATCH, Access::Watch)]
            .into_iter()
            .find(|(code, _)| is_given(code))
            .ok_or("Look before the @.")?;
        let calls = self.0.clone();
        Ok(Pass { access: Some(access), answer: Box::new(move |call| drop(calls.send((access, call)))) })
    }
}

impl Fixture {
    fn new(policy: Policy) -> Self {
        let (listener, (sender, calls)) = (TcpListener::bind(loopback(0)).unwrap(), mpsc::channel());
        let (port, policy) =
            (listener.local_addr().unwrap().port(), Policy { goodbye: Duration::from_millis(50), ..policy });
        let _server =
            Server::start(listener, HostKey::random().unwrap(), policy, Box::new(Forwarder(sender))).unwrap();
        Self { port, calls, _server }
    }

    fn call(&self) -> Call {
        self.call_with_access().1
    }

    fn call_with_access(&self) -> (Access, Call) {
        let mut call = None;
        wait_until(
            || "a call".into(),
            || {
                call = self.calls.try_recv().ok();
                call.is_some()
            },
        );
        call.unwrap()
    }

    /// Once the server has greeted it.
    fn silent_stranger(&self) -> TcpStream {
        let mut stream = TcpStream::connect(loopback(self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stream.read_exact(&mut [0]).unwrap();
        stream
    }
}

fn is_cut_off(mut stream: TcpStream) -> bool {
    stream
        .read_to_end(&mut Vec::new())
        .err()
        .is_none_or(|error| error.kind() == io::ErrorKind::ConnectionReset)
}

#[test]
fn a_code_reads_in_either_case_with_or_without_its_hyphens() {
    let server = Fixture::new(usual());
    for spelling in [SEAT.to_uppercase(), SEAT.replace('-', "")] {
        let _caller = Caller::plain(server.port, &spelling);
        assert_eq!(server.call_with_access().0, GUEST);
    }
}

#[test]
fn a_wrong_code_is_refused_after_a_second_with_advice_and_no_prompt() {
    let server = Fixture::new(usual());
    let (mut caller, start) = (Caller::connect(server.port).unwrap(), Instant::now());
    let answer = caller.runtime.block_on(caller.handle.authenticate_none("acde-fhjk-mnpa")).unwrap();
    assert!(start.elapsed() >= Duration::from_secs(1));
    let remaining_methods = MethodSet::from(&[MethodKind::KeyboardInteractive][..]);
    assert_eq!(answer, AuthResult::Failure { remaining_methods, partial_success: false });
    caller.runtime.block_on(async {
        let advice = caller.handle.authenticate_keyboard_interactive_start("acde-fhjk-mnpa", None).await;
        assert!(matches!(
            advice.unwrap(),
            KeyboardInteractiveAuthResponse::InfoRequest { instructions, prompts, .. }
                if instructions.contains("before the @") && prompts.is_empty()
        ));
        let last = caller.handle.authenticate_keyboard_interactive_respond(Vec::new()).await;
        assert!(
            last.is_err() && start.elapsed() >= Duration::from_secs(2),
            "the advice is given once, and slowly"
        );
    });
}

#[test]
fn only_the_code_decides_whichever_method_a_client_begins_with() {
    let server = Fixture::new(usual());
    let key = || PrivateKeyWithHashAlg::new(HostKey::random().unwrap().0.into(), None);
    for (code, is_right) in [(SEAT, true), ("acde-fhjk-mnpa", false)] {
        let [mut first, mut second, mut third] = [(); 3].map(|()| Caller::connect(server.port).unwrap());
        let (by_password, by_key, by_question) = first.runtime.block_on(async {
            tokio::join!(
                first.handle.authenticate_password(code, SEAT),
                second.handle.authenticate_publickey(code, key()),
                third.handle.authenticate_keyboard_interactive_start(code, None),
            )
        });
        let by_question = matches!(by_question.unwrap(), KeyboardInteractiveAuthResponse::Success);
        assert_eq!([by_password.unwrap().success(), by_key.unwrap().success(), by_question], [is_right; 3]);
    }
}

#[test]
fn a_guest_may_read_about_the_key_for_longer_than_a_link_may_be_silent() {
    assert_eq!(usual().code, Duration::from_secs(120));
    let brief = Duration::from_secs(1);
    let server = Fixture::new(Policy { greeting: brief, silence: brief, ..usual() });
    let mut reader = Caller::connect(server.port).unwrap();
    thread::sleep(2 * brief);
    assert!(reader.runtime.block_on(reader.handle.authenticate_none(SEAT)).unwrap().success());
}

#[test]
fn a_guest_can_run_open_and_forward_nothing() {
    let (server, target) = (Fixture::new(usual()), TcpListener::bind(loopback(0)).unwrap());
    let caller = Caller::with_code(server.port, SEAT).unwrap();
    let (handle, port) = (&caller.handle, target.local_addr().unwrap().port().into());
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("socket").to_string_lossy().into_owned();
    caller.runtime.block_on(async {
        assert!(handle.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1).await.is_err());
        assert!(handle.channel_open_direct_streamlocal(&socket).await.is_err());
        assert!(handle.channel_open_x11("127.0.0.1", 1).await.is_err());
        assert!(handle.tcpip_forward("127.0.0.1", 0).await.is_err());
        assert!(handle.streamlocal_forward(&socket).await.is_err());
    });
    target.set_nonblocking(true).unwrap();
    assert!(target.accept().is_err());

    let caller = caller.open();
    caller.ask(async |channel| channel.request_subsystem(true, "sftp").await);
    caller.ask(async |channel| channel.agent_forward(true).await);
    caller.ask(async |channel| channel.request_x11(true, false, "", "", 0).await);
    caller.ask(async |channel| channel.set_env(true, "XDG_CONFIG_HOME", "/").await);
    assert!(caller.runtime.block_on(caller.handle.channel_open_session()).is_err());
    let caller = caller.exec("record; id");
    // A command is only handed on as words.
    assert_eq!(server.call().command.as_deref(), Some("record; id"));
    wait_until(|| "four refusals".into(), || caller.heard.lock().unwrap().refusals == 4);
    assert!(caller.output().is_empty() && server.calls.try_recv().is_err());
}

#[test]
fn whoever_gives_no_code_or_asks_for_nothing_in_time_is_dropped() {
    assert_eq!(usual().greeting, Duration::from_secs(10));
    let server =
        Fixture::new(Policy { greeting: Duration::from_secs(2), code: Duration::from_secs(2), ..usual() });
    let mut player = Caller::plain(server.port, SEAT);
    let call = server.call();
    let idlers = [Caller::connect(server.port).unwrap(), Caller::with_code(server.port, WATCH).unwrap()];
    assert!(is_cut_off(server.silent_stranger()));
    wait_until(|| "the idlers to go".into(), || idlers.iter().all(|idler| idler.handle.is_closed()));
    call.wire.send("still here".into());
    player.expect("still here");
}

#[test]
fn a_silent_link_is_noticed() {
    assert!(usual().silence < Duration::from_secs(30));
    let server = Fixture::new(Policy { silence: Duration::from_secs(2), ..usual() });
    let _idle = Caller::plain(server.port, SEAT);
    let idle = server.call();
    let _stalled = Caller::stalled(server.port, WATCH, 80, 24);
    let stalled = server.call();
    wait_until(|| "the silence to be noticed".into(), || stalled.wire.is_closed());
    assert!(!idle.wire.is_closed());
}

#[test]
fn strangers_are_limited_and_never_keep_a_seats_holder_out() {
    let server = Fixture::new(Policy { greeting: Duration::from_secs(100), ..usual() });
    let mut strangers: Vec<_> = (0..MOST_STRANGERS + 3).map(|_| server.silent_stranger()).collect();
    let _holder = Caller::plain(server.port, SEAT);
    assert_eq!(server.call_with_access().0, GUEST);
    assert!(strangers.drain(..4).all(is_cut_off));
    // The others are still heard out.
    strangers[0].write_all(b"SSH-2.0-test\r\n").unwrap();
    strangers[0].read_exact(&mut [0; 100]).unwrap();
}

#[test]
fn it_is_a_crowd_from_one_address_that_gives_way() {
    let (gate, address) =
        (Gate::new(vec![GUEST], usual().most_strangers), |last| IpAddr::from([127, 0, 0, last]));
    let holder = gate.arrive(address(1));
    let flood: Vec<_> =
        (0..1000).map(|_| gate.arrive(address(2))).inspect(|slot| slot.note(Stranger::SpeaksSsh)).collect();
    assert!(holder.admit(GUEST));
    assert_eq!(flood.iter().filter(|slot| slot.admit(Access::Watch)).count(), MOST_STRANGERS - 1);
}

#[test]
fn watchers_are_limited_and_a_place_is_kept_for_each_seat() {
    let server = Fixture::new(Policy { greeting: Duration::from_secs(100), ..usual() });
    let mut watchers: Vec<_> =
        std::iter::from_fn(|| Caller::with_code(server.port, WATCH)).take(40).collect();
    assert_eq!(watchers.len(), MOST_ADMITTED - 1);
    let [first, second] = [(); 2].map(|()| Caller::with_code(server.port, SEAT).unwrap());
    wait_until(|| "the older link to go".into(), || first.handle.is_closed());
    assert!(!second.handle.is_closed() && !watchers.iter().any(|watcher| watcher.handle.is_closed()));
    watchers.pop().unwrap().hang_up();
    wait_until(|| "room for another".into(), || Caller::with_code(server.port, WATCH).is_some());
}

#[test]
fn a_window_is_kept_within_bounds() {
    let server = Fixture::new(usual());
    let caller = Caller::with_code(server.port, SEAT).unwrap().open().terminal("vt100", 0, 0).shell();
    let call = server.call();
    assert_eq!((call.wire.window(), call.variables["TERM"].as_str()), ((80, 24), "vt100"));
    caller.ask(async |channel| channel.window_change(u32::MAX, 65_536, 0, 0).await);
    wait_until(|| "the new size".into(), || call.wire.window() == (500, 200));
}

#[test]
fn what_a_stalled_client_has_not_taken_is_bounded_and_the_round_trip_is_measured() {
    let server = Fixture::new(usual());
    let stalled = Caller::stalled(server.port, SEAT, 80, 24);
    let (wire, mut sent) = (server.call().wire, 0);
    for _ in 0..200 {
        if wire.has_room() {
            wire.send(vec![b'x'; 1024]);
            sent += 1024;
        }
        thread::sleep(Duration::from_millis(1));
    }
    assert_eq!(sent, MOST_IN_FLIGHT);
    stalled.runtime.block_on(async {
        while !wire.has_room() {
            sleep(Duration::from_millis(1)).await;
        }
    });
    assert!(wire.take_round_trip().unwrap() >= Duration::from_millis(100));
}

#[test]
fn unread_input_past_the_limit_is_dropped_as_whole_lines() {
    let mut inbox = Inbox::default();
    inbox.push("12\n".repeat(CAPACITY / 3).as_bytes());
    inbox.push(b"3");
    assert!(!inbox.has_overflowed);
    inbox.push(b"4");
    assert_eq!((inbox.take_line().unwrap(), inbox.has_overflowed), (b"12\n".to_vec(), true));
    inbox.push(b"5\n6");
    inbox.has_ended = true;
    let lines: Vec<_> = std::iter::from_fn(|| inbox.take_line()).collect();
    assert_eq!((lines.len(), lines.last().unwrap().as_slice()), (CAPACITY / 3, &b"6"[..]));
}

#[test]
fn a_club_takes_more_strangers_and_smaller_windows() {
    let server = Fixture::new(Policy { greeting: Duration::from_secs(100), ..Policy::for_a_club() });
    let mut strangers: Vec<_> = (0..64).map(|_| server.silent_stranger()).collect();
    let _member = Caller::with_code(server.port, SEAT).unwrap().open().terminal("vt100", 999, 999).shell();
    assert_eq!(server.call().wire.window(), (300, 100));
    assert!(is_cut_off(strangers.remove(0)));
    strangers[0].write_all(b"SSH-2.0-test\r\n").unwrap();
    strangers[0].read_exact(&mut [0; 100]).unwrap();
}

#[test]
fn a_public_key_reads_as_people_paste_it_and_a_private_one_is_named() {
    let key = HostKey::random().unwrap();
    let line = key.0.public_key().to_openssh().unwrap();
    for text in [format!("{line}\n"), format!("\u{feff}  {} ada@home\r\n\r\n", line.replace(' ', "\t"))] {
        assert_eq!(text.parse::<Key>().unwrap().fingerprint, key.fingerprint());
    }
    let faults = [
        (key.text().unwrap(), ParseKeyError::Private),
        (format!("{line}\n{line}"), ParseKeyError::Several),
        (line[..40].into(), ParseKeyError::Unreadable),
        (String::new(), ParseKeyError::Unreadable),
    ];
    for (text, fault) in faults {
        assert_eq!(text.parse::<Key>(), Err(fault));
    }
}
