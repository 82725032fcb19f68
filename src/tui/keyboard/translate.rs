//! One whole sequence as the event that crossterm would have given.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use termina::event as read;

/// `None` for whatever the game has no use for.
pub(super) fn translate(sequence: &[u8]) -> Option<Event> {
    // A terminal's replies, and the end of one.
    if let [0x1b, b'[', b'?' | b'>', ..] | [0x1b, b']' | b'P' | b'_' | b'\\', ..] = sequence {
        return None;
    }
    let mut parser = termina::Parser::default();
    match sequence {
        // These are rxvt's own spellings: its End, and a key that is held with Shift or Ctrl.
        b"\x1bOw" => parser.parse(b"\x1b[F", false),
        [start @ .., b'$' | b'^' | b'@'] if start.starts_with(b"\x1b[") && !start.starts_with(b"\x1b[M") => {
            parser.parse(&[start, b"~"].concat(), false);
        }
        _ => parser.parse(sequence, false),
    }
    match parser.pop()? {
        read::Event::Key(event) if event.kind != read::KeyEventKind::Release => {
            let held = [
                (read::Modifiers::CONTROL, KeyModifiers::CONTROL),
                (read::Modifiers::ALT, KeyModifiers::ALT),
            ];
            let held = held.into_iter().filter(|&(modifier, _)| event.modifiers.contains(modifier));
            Some(Event::Key(KeyEvent::new(
                key_code(event.code)?,
                held.map(|(_, modifier)| modifier).collect(),
            )))
        }
        read::Event::Mouse(read::MouseEvent { kind, column, row, .. }) => Some(Event::Mouse(MouseEvent {
            kind: mouse_kind(kind)?,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        })),
        read::Event::FocusIn => Some(Event::FocusGained),
        read::Event::FocusOut => Some(Event::FocusLost),
        _ => None,
    }
}

const fn key_code(code: read::KeyCode) -> Option<KeyCode> {
    Some(match code {
        read::KeyCode::Char(c) => KeyCode::Char(c),
        read::KeyCode::Function(number) => KeyCode::F(number),
        read::KeyCode::Enter => KeyCode::Enter,
        read::KeyCode::Backspace => KeyCode::Backspace,
        read::KeyCode::Tab => KeyCode::Tab,
        read::KeyCode::BackTab => KeyCode::BackTab,
        read::KeyCode::Escape => KeyCode::Esc,
        read::KeyCode::Left => KeyCode::Left,
        read::KeyCode::Right => KeyCode::Right,
        read::KeyCode::Up => KeyCode::Up,
        read::KeyCode::Down => KeyCode::Down,
        read::KeyCode::Home => KeyCode::Home,
        read::KeyCode::End => KeyCode::End,
        read::KeyCode::PageUp => KeyCode::PageUp,
        read::KeyCode::PageDown => KeyCode::PageDown,
        read::KeyCode::Insert => KeyCode::Insert,
        read::KeyCode::Delete => KeyCode::Delete,
        _ => return None,
    })
}

const fn mouse_kind(kind: read::MouseEventKind) -> Option<MouseEventKind> {
    Some(match kind {
        read::MouseEventKind::Down(read::MouseButton::Left) => MouseEventKind::Down(MouseButton::Left),
        read::MouseEventKind::Down(read::MouseButton::Right) => MouseEventKind::Down(MouseButton::Right),
        read::MouseEventKind::Moved => MouseEventKind::Moved,
        read::MouseEventKind::ScrollUp => MouseEventKind::ScrollUp,
        read::MouseEventKind::ScrollDown => MouseEventKind::ScrollDown,
        _ => return None,
    })
}
