//! Lessons and puzzles, line by line.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use super::PlainGame;
use super::command::Command;
use crate::session::Cursor;
use crate::text::{printable, sentence};
use crate::training::{Answer, Practice};

const HELP: &str = "Other commands: board, hint, solution, next, help, quit.";

struct Tutor<G: PlainGame, W> {
    practice: Practice<G>,
    output: W,
    /// The last warning given, so that it is not given again.
    warning: Option<String>,
}

/// Goes on until the exercises or the lines run out. With `echoes`, each line is written after its prompt.
pub(crate) fn practise<G: PlainGame>(
    practice: Practice<G>,
    mut lines: impl Iterator<Item = io::Result<String>>,
    output: impl Write,
    echoes: bool,
) -> io::Result<()> {
    let mut tutor = Tutor { practice, output, warning: None };
    writeln!(tutor.output, "Type a move, or hint, solution, next, help or quit.")?;
    tutor.introduce()?;
    loop {
        tutor.prompt()?;
        let Some(line) = lines.next().transpose()? else { return writeln!(tutor.output) };
        if echoes {
            writeln!(tutor.output, "{}", printable(&line))?;
        }
        if tutor.obey(line.trim())?.is_break() {
            return Ok(());
        }
    }
}

impl<G: PlainGame, W: Write> Tutor<G, W> {
    fn prompt(&mut self) -> io::Result<()> {
        let warning = self.practice.warning();
        if std::mem::replace(&mut self.warning, warning.clone()) != warning {
            self.say(&[&warning.unwrap_or_default()])?;
        }
        write!(self.output, "{}: ", G::seat_name(self.practice.exercise().solver()))?;
        self.output.flush()
    }

    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        match (Command::parse::<G>(line), line.to_lowercase().as_str()) {
            (Command::Quit, _) => return Ok(ControlFlow::Break(())),
            (Command::Nothing, _) => {}
            (Command::Board, _) => self.pose()?,
            (Command::Help, _) => self.say(&[&format!("{}\n{HELP}", G::HELP)])?,
            (Command::Hint, _) => {
                let (words, mv) = self.practice.hint();
                let numbering = self.practice.exercise().session.numbering();
                self.say(&[
                    &words,
                    &mv.map(|mv| format!("Type {}", G::write_move(numbering, mv))).unwrap_or_default(),
                ])?;
            }
            (Command::Resign(_) | Command::Forfeit, _) | (_, "solution" | "give up") => {
                let (start, rest) = (self.practice.cursor().clone(), self.practice.give_up());
                self.say(&["The solution:"])?;
                self.narrate(start, rest)?;
                return self.conclude("");
            }
            (_, "next" | "skip") => return self.go_on(),
            _ => return self.answer_or_attempt(line),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn answer_or_attempt(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let (start, words) = (self.practice.cursor().clone(), line.split_whitespace().collect::<Vec<_>>());
        let attempt = match (G::answer(&self.view(), &words), start.position().read_typed(line)) {
            (Some(answer), _) => Err(answer),
            (None, Ok(mv)) => self.practice.attempt(mv).map(|answer| (mv, answer)).map_err(sentence),
            (None, Err(error)) => Err(sentence(format!("{error}; help says more"))),
        };
        match attempt {
            Err(words) => self.say(&[&words])?,
            Ok((mv, Answer::Right(None))) => {
                self.narrate(start, [mv])?;
                self.show_board()?;
                return self.conclude(&self.practice.exercise().script.praise.clone());
            }
            Ok((mv, Answer::Right(Some(reply)))) => {
                self.say(&["Yes."])?;
                self.narrate(start, [mv, reply])?;
                self.pose()?;
            }
            Ok((mv, Answer::Wrong(wrong))) => {
                let mistake = wrong.examine(&AtomicBool::new(false));
                self.practice.note_mistake(&mistake);
                self.say(&[&mistake.words])?;
                if !mistake.refutation.is_empty() {
                    self.narrate(start, [mv].into_iter().chain(mistake.refutation))?;
                }
                let cost = if mistake.is_a_slower_win { "That costs nothing." } else { "" };
                self.say(&[cost, &format!("Try again. {}", self.practice.task())])?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn introduce(&mut self) -> io::Result<()> {
        let (caption, script) = (self.practice.caption().clone(), self.practice.exercise().script.clone());
        writeln!(self.output, "\n{}: {}. {}", caption.title, caption.subtitle, sentence(caption.standing))?;
        self.say(&[&script.text, &script.typed])?;
        self.pose()
    }

    fn pose(&mut self) -> io::Result<()> {
        self.show_board()?;
        self.say(&[&G::remark(&self.view()).unwrap_or_default()])?;
        writeln!(self.output, "{}", self.practice.task())
    }

    fn conclude(&mut self, praise: &str) -> io::Result<ControlFlow<()>> {
        let caption = self.practice.caption().clone();
        self.say(&[praise, &caption.afterword, &sentence(&caption.standing)])?;
        self.say(&[&caption.line_to_share.unwrap_or_default()])?;
        self.go_on()
    }

    fn go_on(&mut self) -> io::Result<ControlFlow<()>> {
        if self.practice.go_on() {
            self.introduce().map(ControlFlow::Continue)
        } else {
            Ok(ControlFlow::Break(()))
        }
    }

    /// The moves must be legal.
    fn narrate(&mut self, mut cursor: Cursor<G>, moves: impl IntoIterator<Item = G::Move>) -> io::Result<()> {
        for mv in moves {
            let mut effects = Vec::new();
            if let Ok(turn) = cursor.play(mv, &mut effects) {
                self.say(&[&G::narrate(cursor.position().numbering(), turn.seat, &effects)])?;
            }
        }
        self.say(&[&cursor.reason().map(sentence).unwrap_or_default()])
    }

    fn view(&self) -> G::View {
        self.practice.cursor().position().view(Some(self.practice.exercise().solver()))
    }

    fn show_board(&mut self) -> io::Result<()> {
        write!(self.output, "\n{}", G::diagram(&self.view()))
    }

    /// As one line, unless all are empty.
    fn say(&mut self, sentences: &[&str]) -> io::Result<()> {
        let sentences: Vec<&str> =
            sentences.iter().copied().filter(|sentence| !sentence.is_empty()).collect();
        if sentences.is_empty() { Ok(()) } else { writeln!(self.output, "{}", sentences.join(" ")) }
    }
}
