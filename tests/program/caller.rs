//! An SSH client that connects on loopback, for tests that read as a straight line.

use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use russh::client::{self, Handle, Msg};
use russh::keys::{HashAlg, PublicKeyOrCertificate};
use russh::{ChannelMsg, ChannelWriteHalf};
use tokio::runtime::Runtime;

/// Only a hung program takes this long, so it measures no speed.
const PATIENCE: Duration = Duration::from_secs(30);

/// How many bytes may be on their way to a stalled caller.
pub const STALLED_ROOM: u32 = 4096;

thread_local! {
    /// Whichever caller is waited for, all of this thread's go on reading.
    static SHARED: Rc<Runtime> = runtime();
}

fn runtime() -> Rc<Runtime> {
    Rc::new(tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap())
}

pub fn loopback(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

/// Lets the callers read until it is so.
pub fn wait_until(what: impl Fn() -> String, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {}", what());
        pause(Duration::from_millis(1));
    }
}

pub fn pause(time: Duration) {
    SHARED.with(|runtime| runtime.block_on(async { tokio::time::sleep(time).await }));
}

#[derive(Default)]
pub struct Heard {
    pub fingerprint: String,
    pub out: Vec<u8>,
    pub err: Vec<u8>,
    /// When each piece of the output came.
    pub times: Vec<Instant>,
    pub refusals: usize,
    pub status: Option<u32>,
    pub is_closed: bool,
}

pub struct Listener(Arc<Mutex<Heard>>);

impl client::Handler for Listener {
    type Error = russh::Error;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        self.0.lock().unwrap().fingerprint = key.public_key().fingerprint(HashAlg::Sha256).to_string();
        Ok(true)
    }
}

pub struct Caller {
    pub handle: Handle<Listener>,
    pub heard: Arc<Mutex<Heard>>,
    pub runtime: Rc<Runtime>,
    channel: Option<ChannelWriteHalf<Msg>>,
    /// With how much of the output it has been given.
    emulator: Option<(vt100::Parser, usize)>,
}

impl Caller {
    /// Connected, with no code given.
    pub fn connect(port: u16) -> Option<Self> {
        Self::connect_on(SHARED.with(Rc::clone), port, client::Config::default().window_size)
    }

    /// `None` if the code is refused.
    pub fn with_code(port: u16, code: &str) -> Option<Self> {
        Self::connect(port)?.give_code(code)
    }

    pub fn plain(port: u16, code: &str) -> Self {
        Self::with_code(port, code).unwrap().open().shell()
    }

    pub fn full_screen(port: u16, code: &str) -> Self {
        Self::with_code(port, code).unwrap().open().terminal("xterm-256color", 80, 24).shell()
    }

    /// It reads nothing after it has asked for the game, like a client that has been stopped. It has room for so
    /// little that the host is soon left holding the rest.
    pub fn stalled(port: u16, code: &str, width: u32, height: u32) -> Self {
        let caller = Self::connect_on(runtime(), port, STALLED_ROOM).unwrap().give_code(code).unwrap();
        let caller = caller.open().terminal("xterm-256color", width, height).shell();
        caller.runtime.block_on(caller.handle.send_ping()).unwrap();
        caller
    }

    fn connect_on(runtime: Rc<Runtime>, port: u16, room: u32) -> Option<Self> {
        let (heard, mut config) = (Arc::<Mutex<Heard>>::default(), client::Config::default());
        (config.nodelay, config.window_size) = (true, room);
        let handle = runtime
            .block_on(client::connect(config.into(), loopback(port), Listener(Arc::clone(&heard))))
            .ok()?;
        Some(Self { handle, heard, runtime, channel: None, emulator: None })
    }

    pub fn give_code(mut self, code: &str) -> Option<Self> {
        self.runtime.block_on(self.handle.authenticate_none(code)).ok()?.success().then_some(self)
    }

    pub fn open(mut self) -> Self {
        let (mut reader, writer) = self.runtime.block_on(self.handle.channel_open_session()).unwrap().split();
        let heard = Arc::clone(&self.heard);
        self.runtime.spawn(async move {
            while let Some(message) = reader.wait().await {
                let heard = &mut *heard.lock().unwrap();
                match message {
                    ChannelMsg::Data { data } => {
                        heard.times.push(Instant::now());
                        heard.out.extend(data);
                    }
                    ChannelMsg::ExtendedData { data, .. } => heard.err.extend(data),
                    ChannelMsg::ExitStatus { exit_status } => heard.status = Some(exit_status),
                    ChannelMsg::Failure => heard.refusals += 1,
                    _ => {}
                }
            }
            heard.lock().unwrap().is_closed = true;
        });
        self.channel = Some(writer);
        self
    }

    pub fn ask(
        &self,
        request: impl AsyncFnOnce(&ChannelWriteHalf<Msg>) -> Result<(), russh::Error>,
    ) -> &Self {
        self.runtime.block_on(request(self.channel.as_ref().unwrap())).unwrap();
        self
    }

    pub fn terminal(mut self, term: &str, width: u32, height: u32) -> Self {
        self.ask(async |channel| channel.request_pty(true, term, width, height, 0, 0, &[]).await);
        self.emulator =
            Some((vt100::Parser::new(height.clamp(24, 200) as u16, width.clamp(80, 500) as u16, 0), 0));
        self
    }

    pub fn shell(self) -> Self {
        self.ask(async |channel| channel.request_shell(true).await);
        self
    }

    pub fn exec(self, command: &str) -> Self {
        self.ask(async |channel| channel.exec(true, command).await);
        self
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.ask(async |channel| channel.data(bytes.as_ref()).await);
        self
    }

    pub fn end_input(&mut self) -> &mut Self {
        self.ask(async |channel| channel.eof().await);
        self
    }

    /// Lets a stalled caller read again, until the host has no more for it.
    pub fn read_to_the_end(&self) {
        let is_closed = || {
            self.runtime.block_on(async { tokio::time::sleep(Duration::from_millis(1)).await });
            self.heard.lock().unwrap().is_closed
        };
        wait_until(|| "the end of a stalled call".into(), is_closed);
    }

    pub fn hang_up(self) {
        self.runtime.block_on(self.handle.disconnect(russh::Disconnect::ByApplication, "", "")).unwrap();
        wait_until(|| "the disconnection".into(), || self.handle.is_closed());
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.heard.lock().unwrap().out).into_owned()
    }

    pub fn errors(&self) -> String {
        String::from_utf8_lossy(&self.heard.lock().unwrap().err).into_owned()
    }

    pub fn screen(&mut self) -> &vt100::Screen {
        let ((emulator, seen), out) = (self.emulator.as_mut().unwrap(), &self.heard.lock().unwrap().out);
        emulator.process(&out[std::mem::replace(seen, out.len())..]);
        emulator.screen()
    }

    /// The screen, or with no terminal all the output.
    pub fn text(&mut self) -> String {
        if self.emulator.is_some() { self.screen().contents() } else { self.output() }
    }

    pub fn expect(&mut self, text: &str) -> &mut Self {
        let last = std::cell::RefCell::default();
        wait_until(
            || format!("{text:?} on:\n{}", last.borrow()),
            || {
                last.replace(self.text());
                last.borrow().contains(text)
            },
        );
        self
    }

    /// `None` if it was cut off.
    pub fn exit(&mut self) -> Option<u32> {
        wait_until(|| format!("the end of:\n{}", self.output()), || self.heard.lock().unwrap().is_closed);
        self.heard.lock().unwrap().status
    }
}
