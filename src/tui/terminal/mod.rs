//! Owns the terminal: every mode that is set here is undone here, however the program ends.

mod encode;
pub(super) mod modes;
#[cfg(test)]
#[cfg(unix)]
mod tests;

use std::io::{self, Write};
use std::sync::Mutex;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};
pub(crate) use encode::Encoder;

use super::App;
use super::attention::Title;
use super::graphics::Window;
use super::paint::Frame;
use crate::job;
use crate::signals::{self, Reach};

/// Whether our modes are set. Held while writing, so that no frame follows another thread's restore.
static TAKEN: Mutex<bool> = Mutex::new(false);

/// The title that the terminal has been given. Whichever thread restores the terminal takes it back.
static TITLE: Mutex<Title> = Mutex::new(Title::NONE);

/// What takes the pictures off the screen, for whichever thread restores the terminal.
static ERASURE: Mutex<&str> = Mutex::new("");

/// No screen is this large, and a frame for a wilder claim would exhaust memory.
const LONGEST_SIDE: u16 = 1000;

/// The terminal in full-screen mode, until this is dropped.
pub(super) struct Terminal {
    encoder: Encoder,
    mouse: bool,
}

impl Terminal {
    pub(super) fn open() -> io::Result<Self> {
        restore_on_panic();
        let mut terminal = Self { encoder: Encoder::default(), mouse: false };
        terminal.take()?;
        Ok(terminal)
    }

    pub(super) fn window(&self) -> Window {
        // A serial line or a fresh pseudo-terminal may not know its size.
        let (width, height) = terminal::size().ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24));
        let pixels = terminal::window_size().map_or((0, 0), |size| (size.width.into(), size.height.into()));
        Window { cells: (width.min(LONGEST_SIDE), height.min(LONGEST_SIDE)), pixels }
    }

    /// Writes what differs from the last frame as one synchronized update, or nothing at all.
    pub(super) fn show(&mut self, frame: Frame) -> io::Result<()> {
        let bytes = self.encoder.update(frame)?;
        let taken = job::lock(&TAKEN);
        *job::lock(&ERASURE) = self.encoder.erasure();
        if *taken && !bytes.is_empty() {
            let mut out = io::stdout().lock();
            out.write_all(&bytes)?;
            out.flush()?;
        }
        Ok(())
    }

    /// Lets the app ring the bell and change the window's title.
    pub(super) fn call(&mut self, app: &mut App) -> io::Result<()> {
        let taken = job::lock(&TAKEN);
        let text = if *taken { app.take_call(&mut job::lock(&TITLE)) } else { String::new() };
        io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
    }

    /// Makes the next frame paint everything.
    pub(super) fn forget(&mut self) {
        self.encoder.forget();
    }

    pub(super) fn set_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            _ if !*job::lock(&TAKEN) => Ok(()),
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// The answers come among the keys, and nothing waits for them. A terminal may print a question that it does not know.
    pub(super) fn ask(&mut self, questions: &str) -> io::Result<()> {
        if questions.is_empty() || !*job::lock(&TAKEN) {
            return Ok(());
        }
        self.encoder.forget();
        io::stdout().write_all(questions.as_bytes())
    }

    /// A terminal that does not allow it does nothing, and does not say so.
    pub(super) fn copy(&mut self, text: &str) {
        let _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
    }

    /// Hands the terminal back to the shell until the program is continued.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        restore();
        signals::stop(Reach::Job);
        self.retake()
    }

    /// Sets our modes again after a stop, during which a shell set its own.
    pub(super) fn retake(&mut self) -> io::Result<()> {
        // Trying from the background would stop a program that was continued only to be ended.
        if !signals::is_in_the_foreground() {
            return Ok(());
        }
        terminal::disable_raw_mode()?;
        self.take()
    }

    fn take(&mut self) -> io::Result<()> {
        let mut taken = job::lock(&TAKEN);
        terminal::enable_raw_mode()?;
        self.encoder.forget();
        self.mouse = false;
        // Entering twice would save the wrong cursor position to return to.
        if !std::mem::replace(&mut *taken, true) {
            execute!(io::stdout(), EnterAlternateScreen)?;
        }
        // Old Windows consoles lack these, and the game is playable without them.
        let _ = execute!(io::stdout(), DisableLineWrap, EnableBracketedPaste);
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored one by one: the terminal may be gone, and there is nowhere to report that.
fn restore() {
    let mut taken = job::lock(&TAKEN);
    if std::mem::take(&mut *taken) {
        let mut out = io::stdout();
        let _ = out.write_all(job::lock(&TITLE).change_to(None).as_bytes());
        let _ = out.write_all(job::lock(&ERASURE).as_bytes());
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(out, DisableBracketedPaste);
        let _ =
            execute!(out, SetAttribute(Attribute::Reset), EnableLineWrap, LeaveAlternateScreen, cursor::Show);
        if signals::is_in_the_foreground() {
            let _ = terminal::disable_raw_mode();
        }
    }
}

/// A panic on a vital thread ends the program, or the main loop would draw on over the report.
fn restore_on_panic() {
    job::make_vital();
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Any other fails only its own job or connection, and a report would be written over the screen.
        if !job::is_vital() {
            return;
        }
        restore();
        report(panic);
        std::process::exit(1);
    }));
}
