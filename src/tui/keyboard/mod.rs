//! Turns a terminal's bytes into events, however a link has cut them up.
//!
//! termina reads each sequence. This decides where one ends, which takes the time as well as the bytes: no
//! fragment may act as a key, and nothing left unfinished may swallow the keys that follow.

pub(super) mod local;
#[cfg(test)]
mod tests;
mod translate;

use std::time::Duration;

use crossterm::event::{Event, KeyCode};

use self::translate::translate;
use super::terminal::modes::WIDE_ANSWER;
use crate::time::Time;
use crate::tui::graphics::Answer;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const LONGEST_SEQUENCE: usize = 64;
/// An Esc that nothing follows for this long is the key.
const ESC_WAIT: Duration = Duration::from_millis(60);
/// The rest of a sequence may be this late.
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
/// A few bytes after such a pause are typed, not pasted.
const TYPING: (usize, Duration) = (8, Duration::from_millis(150));

/// What a terminal has to say.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(super) enum Report {
    Event(Event),
    /// Lines and blocks take two cells each, as in some CJK set-ups.
    WideSymbols,
    Answer(Answer),
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Idle,
    /// An Esc has been taken for the key, and may yet turn out to have begun a sequence.
    AfterEsc,
    Sequence(Vec<u8>),
    Paste(Vec<u8>),
    /// Part of a flood was lost, so the rest means nothing.
    Flood,
}

pub(super) struct Keyboard {
    state: State,
    last_input: Time,
    longest_paste: usize,
}

impl Keyboard {
    /// A longer paste is given cut, one byte past `longest_paste`.
    pub(super) const fn new(longest_paste: usize) -> Self {
        Self { state: State::Idle, last_input: Time::EPOCH, longest_paste }
    }

    /// When [`Self::read`] must be called, even with no bytes.
    pub(super) fn wake_at(&self) -> Option<Time> {
        matches!(&self.state, State::Sequence(bytes) if bytes == &[ESC]).then(|| self.last_input + ESC_WAIT)
    }

    /// Ignores everything until the input pauses.
    pub(super) fn skip_flood(&mut self, now: Time) {
        (self.state, self.last_input) = (State::Flood, now);
    }

    /// `bytes` are all that arrived together.
    pub(super) fn read(&mut self, bytes: &[u8], now: Time) -> Vec<Report> {
        let (mut events, pause) = (Vec::new(), now.since(self.last_input));
        self.state = match std::mem::take(&mut self.state) {
            State::Sequence(start) if start == [ESC] && !continues_a_sequence(bytes) => match bytes {
                [] if pause < ESC_WAIT => State::Sequence(start),
                [b'[' | b'O', ..] if pause < ESC_WAIT => State::Sequence(start),
                _ => {
                    events.push(Report::Event(Event::Key(KeyCode::Esc.into())));
                    State::AfterEsc
                }
            },
            state if bytes.is_empty() => state,
            State::AfterEsc if pause < SEQUENCE_WAIT && continues_a_sequence(bytes) => {
                State::Sequence(vec![ESC])
            }
            // Nobody types a sequence's parameters, so with those it can wait for ever.
            State::Sequence(start)
                if pause >= SEQUENCE_WAIT && !matches!(start[..], [ESC] | [ESC, b'[', _, ..]) =>
            {
                events.extend(keys_in(&start));
                State::Idle
            }
            State::Paste(text) if is_typed(&text, bytes, pause) => {
                events.push(self.paste(&text));
                State::Idle
            }
            State::Flood if pause >= TYPING.1 => State::Idle,
            state => state,
        };
        if !bytes.is_empty() {
            self.last_input = now;
        }
        for &byte in bytes {
            if let State::Sequence(start) = &self.state
                && breaks_off(start, byte)
            {
                events.extend(keys_in(start).chain(Answer::parse(start).map(Report::Answer)));
                self.state = State::Idle;
            }
            events.extend(self.push(byte));
        }
        events
    }

    fn push(&mut self, byte: u8) -> Option<Report> {
        let mut sequence = match std::mem::take(&mut self.state) {
            State::Idle | State::AfterEsc => Vec::new(),
            State::Sequence(start) => start,
            State::Paste(text) => return self.push_to_paste(text, byte),
            State::Flood => {
                self.state = State::Flood;
                return None;
            }
        };
        sequence.truncate(LONGEST_SEQUENCE);
        sequence.push(byte);
        if sequence == PASTE_START {
            self.state = State::Paste(Vec::new());
        } else if sequence == WIDE_ANSWER {
            return Some(Report::WideSymbols);
        } else if is_whole(&sequence) {
            return Answer::parse(&sequence)
                .map(Report::Answer)
                .or_else(|| translate(&sequence).map(Report::Event));
        } else {
            self.state = State::Sequence(sequence);
        }
        None
    }

    fn push_to_paste(&mut self, mut text: Vec<u8>, byte: u8) -> Option<Report> {
        if text.len() > self.longest_paste + PASTE_END.len() {
            text.remove(text.len() - PASTE_END.len());
        }
        text.push(byte);
        let event = text.strip_suffix(PASTE_END).map(|text| self.paste(text));
        if event.is_none() {
            self.state = State::Paste(text);
        }
        event
    }

    fn paste(&self, text: &[u8]) -> Report {
        let text = String::from_utf8_lossy(&text[..text.len().min(self.longest_paste + 1)]);
        Report::Event(Event::Paste(text.into_owned()))
    }
}

/// Whether these would follow an Esc. No fingers are so quick that they arrive together.
fn continues_a_sequence(bytes: &[u8]) -> bool {
    matches!(bytes, [b'[', b'0'..=b'9' | b'<' | b'A'..=b'Z', ..] | [b'[', b'[', b'A'..=b'E', ..] | [b'O', b'A'..=b'S' | b'w', ..])
}

/// Whether bytes that arrive in an unfinished paste are someone's keys instead. Ctrl-C and Ctrl-Z always are.
fn is_typed(text: &[u8], bytes: &[u8], pause: Duration) -> bool {
    let tail =
        [&text[text.len().saturating_sub(PASTE_END.len())..], &bytes[..bytes.len().min(TYPING.0)]].concat();
    let ends_it = tail.windows(PASTE_END.len()).any(|window| window == PASTE_END);
    matches!(bytes, [0x03 | 0x1a]) || bytes.len() <= TYPING.0 && pause >= TYPING.1 && !ends_it
}

/// The keys that an unfinished sequence turns out to have been: Esc, and perhaps one more.
fn keys_in(start: &[u8]) -> impl Iterator<Item = Report> + use<> {
    let keys = match *start {
        [ESC] => vec![KeyCode::Esc],
        [ESC, next] => vec![KeyCode::Esc, KeyCode::Char(next.into())],
        _ => Vec::new(),
    };
    keys.into_iter().map(|key| Report::Event(Event::Key(key.into())))
}

/// Whether a byte cannot belong to what has been begun, and so starts afresh.
fn breaks_off(start: &[u8], byte: u8) -> bool {
    match start {
        // Anything else is the next key, which came in the same read. No command has Alt in it.
        [ESC] => !matches!(byte, b'[' | b'O' | b']' | b'P' | b'_' | b'\\'),
        [ESC, b']'] => !byte.is_ascii_digit(),
        // A terminal's reply, which a bell or the next sequence ends.
        [ESC, b']' | b'P' | b'_', ..] => byte < b' ' && byte != 0x07,
        [ESC, b'[' | b'O', ..] => byte < b' ',
        _ => byte & 0xc0 != 0x80,
    }
}

fn is_whole(sequence: &[u8]) -> bool {
    match sequence {
        [] | [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => false,
        // The oldest form of a mouse report has three raw bytes.
        [ESC, b'[', b'M', report @ ..] => report.len() == 3,
        // This is how rxvt ends a key that is held with Shift.
        [ESC, b'[', number @ .., b'$'] => number.iter().all(u8::is_ascii_digit),
        [ESC, b'[' | b'O', .., last] => *last >= b'@',
        [ESC, b']' | b'P' | b'_', text @ ..] => text.ends_with(&[0x07]),
        [ESC, character @ ..] | character => {
            !str::from_utf8(character).is_err_and(|error| error.error_len().is_none())
        }
    }
}
