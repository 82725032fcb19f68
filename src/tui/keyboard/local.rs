//! The keyboard of the program's own terminal. A read cannot be cancelled, so it gets threads that nobody waits for.

use std::io;

#[cfg(any(windows, test))]
use crossterm::event::{Event, KeyCode};

use super::Report;
use crate::job::spawn_vital;

#[cfg(unix)]
pub(crate) fn listen(mut report: impl FnMut(io::Result<Report>) + Send + 'static) -> io::Result<()> {
    use std::io::BufRead;
    use std::thread;

    use crate::{record, signals, time};

    let (sender, arrivals) = std::sync::mpsc::channel();
    spawn_vital("input", move || {
        let mut input = signals::input();
        // The end of input is a hang-up, which is reported as a signal.
        while let Ok(bytes @ [_, ..]) = input.fill_buf() {
            let bytes = bytes.to_vec();
            input.consume(bytes.len());
            let _ = sender.send((bytes, time::now()));
        }
        loop {
            thread::park();
        }
    })?;
    let decode = move || {
        let mut keyboard = super::Keyboard::new(record::MOST_BYTES as usize);
        loop {
            let (bytes, now) =
                time::receive_by(&arrivals, keyboard.wake_at()).unwrap_or_else(|| (Vec::new(), time::now()));
            keyboard.read(&bytes, now).into_iter().map(Ok).for_each(&mut report);
        }
    };
    spawn_vital("keyboard", decode).map(drop)
}

#[cfg(windows)]
pub(crate) fn listen(mut report: impl FnMut(io::Result<Report>) + Send + 'static) -> io::Result<()> {
    use crossterm::event::{poll, read};

    let read_burst = || {
        let mut burst = vec![read()?];
        while poll(std::time::Duration::from_millis(3))? {
            burst.push(read()?);
        }
        Ok(burst)
    };
    let listen = move || loop {
        match read_burst() {
            Ok(burst) => notice_paste(burst).into_iter().map(Report::Event).map(Ok).for_each(&mut report),
            Err(error) => return report(Err(error)),
        }
    };
    spawn_vital("input", listen).map(drop)
}

/// A Windows console gives a paste as keys, all at once. Typing gives at most two at once, after a dead key.
#[cfg(any(windows, test))]
fn notice_paste(burst: Vec<Event>) -> Vec<Event> {
    let typed = |event: &Event| match crate::tui::keymap::Key::pressed(event.as_key_event()?)? {
        key if key.code == KeyCode::Enter => Some('\n'),
        key if key.code == KeyCode::Tab => Some('\t'),
        key => key.character(),
    };
    let text: String = burst.iter().filter_map(typed).collect();
    if text.chars().count() <= 2 {
        return burst;
    }
    burst.into_iter().filter(|event| !event.is_key()).chain([Event::Paste(text)]).collect()
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};

    use super::*;

    fn pressed_and_released(keys: &[KeyCode]) -> Vec<Event> {
        let kinds = [KeyEventKind::Press, KeyEventKind::Release];
        let both =
            |&key| kinds.map(|kind| Event::Key(KeyEvent::new_with_kind(key, KeyModifiers::NONE, kind)));
        keys.iter().flat_map(both).collect()
    }

    #[test]
    fn a_burst_of_characters_is_a_paste_and_a_dead_key_is_not() {
        let [q, caret, space] = ['q', '^', ' '].map(KeyCode::Char);
        let burst = pressed_and_released(&[q, space, q, KeyCode::Enter]);
        assert_eq!(notice_paste(burst), [Event::Paste("q q\n".into())]);
        for keys in [&[caret, space][..], &[KeyCode::Left; 4]] {
            assert_eq!(notice_paste(pressed_and_released(keys)), pressed_and_released(keys));
        }
    }
}
