//! A program on a real pseudo-terminal, watched through a terminal emulator.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use filedescriptor::FileDescriptor;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

/// Only a hung program takes this long, so it measures no speed.
const PATIENCE: Duration = Duration::from_secs(30);

pub const FRAME_BEGIN: &str = "\x1b[?2026h";
pub const FRAME_END: &str = "\x1b[?2026l";

/// A command in a colour terminal's environment. `args` are separated by spaces.
pub fn command(program: impl AsRef<OsStr>, args: &str, home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(args.split(' ').filter(|arg| !arg.is_empty()));
    command.cwd(home);
    command.env_clear();
    command.env("HOME", home);
    for (name, value) in [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")] {
        command.env(name, value);
    }
    command
}

pub struct Pty {
    master: Option<(Box<dyn MasterPty + Send>, FileDescriptor)>,
    child: Box<dyn Child + Send + Sync>,
    emulator: vt100::Parser,
    bytes: Vec<u8>,
    line_settings: String,
}

impl Pty {
    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut stream = FileDescriptor::dup(&pair.master.as_raw_fd().unwrap()).unwrap();
        stream.set_non_blocking(true).unwrap();
        let line_settings = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let emulator = vt100::Parser::new(rows, cols, 0);
        Self { master: Some((pair.master, stream)), child, emulator, bytes: Vec::new(), line_settings }
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Everything that the program has written since this was last called.
    pub fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.bytes)).into_owned()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        let mut rest = keys.as_bytes();
        self.wait_until("room for the keys", |pty| {
            rest = &rest[pty.master.as_mut().unwrap().1.write(rest).unwrap_or(0)..];
            rest.is_empty()
        })
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows, cols);
        self.master.as_ref().unwrap().0.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn hang_up(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    /// Waits until a finished frame shows the text.
    pub fn expect(&mut self, text: &str) -> &mut Self {
        let mut seen = None;
        self.wait_until(text, |pty| {
            let is_new = seen.replace(pty.bytes.len()) != Some(pty.bytes.len());
            is_new && pty.is_between_frames() && pty.screen().contents().contains(text)
        })
    }

    /// Waits until the cursor rests on a character, as it does on the name of the column that is selected.
    pub fn expect_selected(&mut self, name: &str) -> &mut Self {
        self.wait_until(name, |pty| {
            let (screen, (row, column)) = (pty.screen(), pty.screen().cursor_position());
            pty.is_between_frames() && screen.cell(row, column).is_some_and(|cell| cell.contents() == name)
        })
    }

    pub fn wait_until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        loop {
            self.read();
            if is_done(self) {
                return self;
            }
            assert!(
                start.elapsed() < PATIENCE,
                "waited in vain for {what:?} on:\n{}",
                self.screen().contents()
            );
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn is_between_frames(&self) -> bool {
        let last = |mark: &str| self.bytes.windows(mark.len()).rposition(|bytes| bytes == mark.as_bytes());
        last(FRAME_BEGIN) <= last(FRAME_END)
    }

    pub fn exit(&mut self) -> ExitStatus {
        self.wait_until("the exit", |pty| pty.child.try_wait().unwrap().is_some()).read();
        self.child.wait().unwrap()
    }

    /// Whether every mode is as the program found it.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let modes =
            [screen.alternate_screen(), screen.hide_cursor(), screen.bracketed_paste(), screen.inverse()];
        modes == [false; 4]
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && screen.bgcolor() == vt100::Color::Default
            && format!("{:?}", self.master.as_ref().unwrap().0.get_termios()) == self.line_settings
    }

    fn read(&mut self) {
        let mut chunk = [0; 4096];
        while let Some(Ok(length @ 1..)) = self.master.as_mut().map(|(_, stream)| stream.read(&mut chunk)) {
            self.emulator.process(&chunk[..length]);
            self.bytes.extend_from_slice(&chunk[..length]);
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL).child.wait().unwrap();
        }
    }
}
