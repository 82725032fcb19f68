//! Keeps Ctrl-C from taking an unsaved game with it.

use std::sync::{Mutex, Once, PoisonError};

static WORDS: Mutex<String> = Mutex::new(String::new());
static WATCHING: Once = Once::new();

/// Sets what to print if a signal ends the program. Signals are left alone until there is something.
pub(super) fn set(words: String) {
    if !words.is_empty() {
        WATCHING.call_once(watch);
    }
    *WORDS.lock().unwrap_or_else(PoisonError::into_inner) = words;
}

/// If any of this fails there is nobody left to tell, and the moves are still in what was printed.
#[cfg(unix)]
fn watch() {
    use std::io::Write;

    use signal_hook::consts::{SIGINT, SIGTERM};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // The game holds standard output while it waits for a line.
            let _ = write!(std::io::stderr(), "\n{}", WORDS.lock().unwrap_or_else(PoisonError::into_inner));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
fn watch() {}
