//! Lessons and puzzles, line by line.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use super::Voice;
use super::command::Command;
use crate::games::{AnyMove, AnyView};
use crate::rules::{Game, Message, message, side};
use crate::session::Cursor;
use crate::text::{printable, sentence};
use crate::training::{Answer, CourseEnd, Hints, NextStep, Practice, Ruling, Selection};

const HELP: &str = "Other commands: board, hint, solution, next, help, quit.";

struct Tutor<W> {
    practice: Practice,
    output: W,
    voice: Voice,
    /// The last warning given, so that it is not given again.
    warning: Option<String>,
}

/// Goes on until the exercises or the lines run out. A streak is started again. With `echoes`, each line is written
/// after its prompt. `command` says what to type to take a next step.
pub(crate) fn practise(
    start: impl Fn() -> Result<Practice, CourseEnd>,
    mut lines: impl Iterator<Item = io::Result<String>>,
    mut output: impl Write,
    voice: Voice,
    echoes: bool,
    command: fn(NextStep) -> String,
) -> io::Result<()> {
    loop {
        let end = match start() {
            Ok(practice) => {
                Tutor { practice, output: &mut output, voice, warning: None }.teach(&mut lines, echoes)?
            }
            Err(end) => Some(end),
        };
        let Some(CourseEnd { words, next, .. }) = end else { return Ok(()) };
        writeln!(output, "\n{words}")?;
        if matches!(next[..], [NextStep::Puzzles(Selection::Streak), ..]) {
            writeln!(output, "The next puzzle starts a new streak.")?;
            continue;
        }
        let ways = super::list_ways_on(next.into_iter().map(|step| (step.title(), command(step))));
        return ways.iter().try_for_each(|line| writeln!(output, "{line}"));
    }
}

/// A break has the course's end, unless the player has left before it.
type Flow = ControlFlow<Option<CourseEnd>>;

impl<W: Write> Tutor<W> {
    fn teach(
        mut self,
        lines: &mut impl Iterator<Item = io::Result<String>>,
        echoes: bool,
    ) -> io::Result<Option<CourseEnd>> {
        writeln!(self.output, "Type a move, or hint, solution, next, help or quit.")?;
        self.introduce()?;
        loop {
            self.prompt()?;
            let Some(line) = lines.next().transpose()? else { return writeln!(self.output).map(|()| None) };
            if echoes {
                writeln!(self.output, "{}", printable(&line))?;
            }
            if let ControlFlow::Break(end) = self.obey(line.trim())? {
                return Ok(end);
            }
        }
    }

    fn prompt(&mut self) -> io::Result<()> {
        let warning = self.practice.warning();
        if std::mem::replace(&mut self.warning, warning.clone()) != warning {
            self.say([warning.into()])?;
        }
        write!(self.output, "{}: ", self.render(&side(self.practice.exercise().solver())))?;
        self.output.flush()
    }

    fn obey(&mut self, line: &str) -> io::Result<Flow> {
        let kind = self.practice.exercise().session.kind();
        match (Command::parse(line, kind), line.to_lowercase().as_str()) {
            (Command::Quit, _) => return Ok(ControlFlow::Break(None)),
            (Command::Nothing, _) => {}
            (Command::Board, _) => self.pose()?,
            (Command::Help, _) => self.say([format!("{}\n{HELP}", super::help(kind)).into()])?,
            (Command::Hint, _) if self.practice.hints() == Hints::TheAnswer => {
                self.say(["There are no hints here. Type solution to see the answer.".into()])?
            }
            (Command::Hint, _) => {
                let (words, mv) = self.practice.hint();
                let numbering = self.practice.exercise().session.numbering();
                self.say([words, mv.map(|mv| format!("Type {}", mv.write(numbering))).into()])?;
            }
            (Command::Resign(_) | Command::Forfeit, _) | (_, "solution" | "give up") => {
                let (start, rest) = (self.practice.cursor().clone(), self.practice.give_up());
                self.say(["The solution:".into()])?;
                self.narrate(start, rest)?;
                return self.conclude(Message::default());
            }
            (_, "next" | "skip") => return self.go_on(),
            _ => return self.answer_or_attempt(line),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn answer_or_attempt(&mut self, line: &str) -> io::Result<Flow> {
        let start = self.practice.cursor().clone();
        let attempt = match (super::answer(&self.view(), line), start.position().read_typed(line)) {
            (Some(answer), _) => Err(answer),
            (None, Ok(mv)) => self.practice.attempt(mv).map(|answer| (mv, answer)).map_err(sentence),
            (None, Err(error)) => Err(sentence(format!("{error}; help says more"))),
        };
        match attempt {
            Err(words) => self.say([words.into()])?,
            Ok((mv, Answer::Right(None))) => {
                self.narrate(start, [mv])?;
                self.show_board()?;
                return self.conclude(self.practice.exercise().praise.clone());
            }
            Ok((mv, Answer::Right(Some(reply)))) => {
                self.say(["Yes.".into()])?;
                self.narrate(start, [mv, reply])?;
                self.pose()?;
            }
            Ok((mv, Answer::Other(other))) => {
                let ruling = other.examine(&AtomicBool::new(false));
                self.practice.conclude(&ruling);
                let mistake = match ruling {
                    Ruling::AlsoGood(praise) => return self.conclude(praise),
                    Ruling::Mistake(mistake) => mistake,
                };
                self.say([mistake.words])?;
                if !mistake.refutation.is_empty() {
                    self.narrate(start, [mv].into_iter().chain(mistake.refutation))?;
                }
                let cost = if mistake.is_a_slower_win { "That costs nothing." } else { "" };
                self.say([
                    cost.into(),
                    self.practice.caption().setback.clone(),
                    message!["Try again. ", self.practice.task()],
                ])?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn introduce(&mut self) -> io::Result<()> {
        let (caption, script) = (self.practice.caption().clone(), self.practice.exercise().script.clone());
        writeln!(self.output)?;
        self.say([message![caption.title, ": ", caption.subtitle, "."], self.standing()])?;
        self.say([script.text.into(), script.typed.into()])?;
        self.pose()
    }

    /// A provisional rating ends in a question mark, which then ends the sentence too.
    fn standing(&self) -> Message {
        sentence(self.render(&self.practice.caption().standing)).into()
    }

    fn pose(&mut self) -> io::Result<()> {
        self.show_board()?;
        self.say([super::remark(&self.view()).into()])?;
        self.say([self.practice.task()])
    }

    fn conclude(&mut self, praise: Message) -> io::Result<Flow> {
        let caption = self.practice.caption().clone();
        self.say([praise, caption.afterword, self.standing()])?;
        self.say([caption.line_to_share.into()])?;
        self.go_on()
    }

    fn go_on(&mut self) -> io::Result<Flow> {
        match self.practice.go_on() {
            Ok(()) => self.introduce().map(ControlFlow::Continue),
            Err(end) => Ok(ControlFlow::Break(Some(end))),
        }
    }

    /// The moves must be legal.
    fn narrate(&mut self, mut cursor: Cursor, moves: impl IntoIterator<Item = AnyMove>) -> io::Result<()> {
        for mv in moves {
            let mut effects = Vec::new();
            if let Ok(turn) = cursor.play(mv, &mut effects) {
                self.say(cursor.position().narrate(turn.seat, &effects))?;
            }
        }
        self.say(cursor.reason().map(Message::sentence))
    }

    fn view(&self) -> AnyView {
        self.practice.cursor().position().view(Some(self.practice.exercise().solver()))
    }

    fn show_board(&mut self) -> io::Result<()> {
        write!(self.output, "\n{}", self.render(&self.view().diagram()))
    }

    /// Says the sentences as one line, unless all are empty.
    fn say(&mut self, sentences: impl IntoIterator<Item = Message>) -> io::Result<()> {
        let line = Message::join(sentences, " ");
        if line.is_empty() { Ok(()) } else { writeln!(self.output, "{}", self.render(&line)) }
    }

    fn render(&self, message: &Message) -> String {
        self.voice.render(message, &self.practice.exercise().session)
    }
}
