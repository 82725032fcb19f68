//! A panic or an error cannot be provoked through the real binary, so this one runs itself on a terminal.

#[expect(dead_code, reason = "the program's tests use the rest")]
#[path = "../../../tests/program/pty.rs"]
mod pty;

use super::Terminal;

const ENDING: &str = "TOPSY_TURVY_TEST_ENDING";

fn end_badly(ending: &str) -> std::io::Result<()> {
    let mut terminal = Terminal::open()?;
    terminal.set_mouse(true)?;
    match ending {
        "error" => Err(std::io::Error::other("on purpose")),
        "panic" => panic!("on purpose"),
        _ => {
            crate::job::spawn_vital("worker", || panic!("on purpose"))?;
            loop {
                std::thread::park();
            }
        }
    }
}

#[test]
fn an_error_or_a_panic_on_a_vital_thread_restores_the_terminal_and_ends_the_program() {
    if let Ok(ending) = std::env::var(ENDING) {
        return end_badly(&ending).unwrap();
    }
    for ending in ["error", "panic", "worker"] {
        let args = "--nocapture an_error_or_a_panic_on_a_vital_thread";
        let mut command = pty::command(std::env::current_exe().unwrap(), args, &std::env::temp_dir());
        command.env(ENDING, ending);
        let mut pty = pty::Pty::spawn(command, 200, 24);
        assert!(!pty.exit().success() && pty.is_restored(), "{ending}");
        assert!(pty.screen().contents().contains("on purpose"), "{ending}");
    }
}
