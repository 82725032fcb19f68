//! The line-by-line front end. It only ever appends text, which suits screen readers and scripts.

mod focus;
mod last_words;
mod reef;
mod topsy;

use std::io::{self, BufRead, Write};
use std::sync::atomic::AtomicBool;

use crate::bots::{self, Bot, Breadth, Contestant, Limits, Problem, Request};
use crate::game::{Seat, Status};
use crate::session::{Command, Session};
use crate::store::Autosave;
use crate::text::{list, printable, read_line, sentence};

/// A game that can be played by reading and typing lines.
pub(crate) trait Spoken: Bot {
    /// The rules in brief, how to write a move, and the game's own questions.
    const HELP: &'static str;
    /// Whether the diagram speaks of seats, so that it helps to say who has which.
    const LISTS_PLAYERS: bool = false;

    /// What a listener needs to know before moving that the diagram does not show.
    fn remark(view: &Self::View) -> Option<String>;

    /// Answers a question of the game's own, if the words are one. They cost no turn.
    fn answer(view: &Self::View, words: &[&str]) -> Option<Result<String, String>>;

    /// The move's text that a line stands for, if it is a move in words.
    fn rephrase(view: &Self::View, words: &[&str]) -> Option<String>;
}

const COMMON_HELP: &str = "Other commands: board, hint, undo, redo, help, quit.";

/// Where lines come from and go.
pub(crate) struct Console<R, W> {
    pub(crate) input: R,
    pub(crate) output: W,
    /// Whether the output already shows what was typed, as a terminal does.
    pub(crate) shows_typing: bool,
}

pub(crate) struct Plain<G: Spoken, R, W> {
    pub(crate) session: Session<G>,
    pub(crate) autosave: Autosave,
    pub(crate) console: Console<R, W>,
    pub(crate) seed: u64,
}

/// What to do after a line.
enum Next {
    ShowBoard,
    AskAgain,
    Leave,
}

impl<G: Spoken, R: BufRead, W: Write> Plain<G, R, W> {
    pub(crate) fn run(mut self) -> io::Result<()> {
        let mut next = Next::ShowBoard;
        while let Some(seat) = self.save_and_find_mover()? {
            next = match next {
                Next::ShowBoard if self.session.computer_to_move().is_some() => self.let_computer_move()?,
                Next::ShowBoard => self.show_board().and_then(|()| self.ask(seat))?,
                Next::AskAgain => self.ask(seat)?,
                Next::Leave => return self.say_goodbye(),
            };
        }
        self.show_board()?;
        self.say_goodbye()?;
        self.say(sentence(self.session.reason().unwrap_or_default()))?;
        match self.session.status() {
            status @ Status::Won(_) => self.say(Session::<G>::short_verdict(status) + "!"),
            _ => self.say("Draw!"),
        }
    }

    fn save_and_find_mover(&mut self) -> io::Result<Option<Seat>> {
        let news = self.autosave.save(&self.session);
        let unsaved = self.autosave.failure().map(|_| self.autosave.parting_words(&self.session));
        last_words::set(unsaved.unwrap_or_default());
        if let Some(news) = news {
            self.say(news)?;
        }
        Ok(self.session.status().to_move())
    }

    fn show_board(&mut self) -> io::Result<()> {
        let view = self.session.view();
        self.say("")?;
        if G::LISTS_PLAYERS && self.session.players().iter().any(|player| player.title().is_some()) {
            self.say(format!(
                "Players: {}.",
                list(self.session.seats().map(|seat| self.session.full_name(seat)))
            ))?;
        }
        write!(self.console.output, "{}", G::diagram(&view))?;
        G::remark(&view)
            .filter(|_| !self.session.status().is_over())
            .map_or(Ok(()), |remark| self.say(remark))
    }

    fn let_computer_move(&mut self) -> io::Result<Next> {
        // With nobody to prompt, the board would otherwise not be seen until the end.
        if self.session.viewer().is_none() {
            self.show_board()?;
        }
        self.console.output.flush()?;
        let choose = |(level, problem)| {
            Contestant::Level(level).choose::<G>(&problem, self.seed, &AtomicBool::new(false))
        };
        let mv = self.session.computer_to_move().zip(Problem::of(self.session.referee())).map(choose);
        let told = self.apply(Command::Play(mv.unwrap_or(G::FORFEIT))).map_err(io::Error::other)?;
        self.say(told).map(|()| Next::ShowBoard)
    }

    fn hint(&self) -> Option<String> {
        let problem = Problem::of(self.session.referee())?;
        let request = Request {
            weighs_nodes: true,
            ..Request::new(Limits::nodes(4 * G::REVIEW_NODES), Breadth::EveryMove)
        };
        let analysis = G::analyse_alone(&problem, &request, &AtomicBool::new(false));
        Some(format!("Tip: {} Type {}", bots::tip::<G>(&problem.view, &analysis), analysis.best().0))
    }

    fn ask(&mut self, seat: Seat) -> io::Result<Next> {
        write!(self.console.output, "{}: ", G::seat_name(seat))?;
        self.console.output.flush()?;
        let Some(line) = read_line(&mut self.console.input)? else {
            return self.say("").map(|()| Next::Leave);
        };
        if !self.console.shows_typing {
            self.say(printable(&line))?;
        }
        let line = line.trim_start();
        match self.obey(line) {
            Ok((reply, next)) if reply.is_empty() => Ok(next),
            Ok((reply, next)) => self.say(reply).map(|()| next),
            // It may be a column's name, so it cannot be the command.
            Err(reason) if line.eq_ignore_ascii_case("q") => {
                self.say(sentence(reason) + " Type quit to leave.").map(|()| Next::AskAgain)
            }
            Err(reason) => self.say(sentence(reason)).map(|()| Next::AskAgain),
        }
    }

    fn obey(&mut self, line: &str) -> Result<(String, Next), String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        match line.to_lowercase().as_str() {
            "" => Ok((String::new(), Next::AskAgain)),
            "quit" | "exit" => Ok((String::new(), Next::Leave)),
            "board" => Ok((String::new(), Next::ShowBoard)),
            "help" | "?" => Ok((format!("{}\n{COMMON_HELP}", G::HELP), Next::AskAgain)),
            "hint" | "tip" => Ok((self.hint().unwrap_or_default(), Next::AskAgain)),
            "forfeit" => Ok((self.apply(Command::Play(G::FORFEIT))?, Next::ShowBoard)),
            "undo" => self.undo(),
            "redo" => {
                let told = (0..self.session.redos_to_a_person()).map(|_| self.apply(Command::Redo));
                Ok((told.collect::<Result<Vec<_>, _>>()?.join("\n"), Next::ShowBoard))
            }
            _ => match G::answer(&self.session.view(), &words) {
                Some(answer) => Ok((answer?, Next::AskAgain)),
                None => {
                    let text = G::rephrase(&self.session.view(), &words).unwrap_or_else(|| line.to_owned());
                    let mv = G::read_move(self.session.setup(), &text)
                        .map_err(|error| format!("{error}; help says more"))?;
                    Ok((self.apply(Command::Play(mv))?, Next::ShowBoard))
                }
            },
        }
    }

    fn undo(&mut self) -> Result<(String, Next), String> {
        let times = self.session.undos_to_a_person();
        let turns = self.session.turns().iter().rev().take(times);
        let undone =
            list(turns.map(|turn| format!("{}'s {}", G::seat_name(turn.seat), G::describe_move(turn.mv))));
        (0..times).try_for_each(|_| self.apply(Command::Undo).map(drop))?;
        Ok((format!("Took back {undone}."), Next::ShowBoard))
    }

    /// Gives the sentences for the move that led to the new position.
    fn apply(&mut self, command: Command<G::Move>) -> Result<String, String> {
        let mut effects = Vec::new();
        self.session.apply(command, &mut effects).map_err(|refusal| refusal.to_string())?;
        Ok(self.session.last_turn().map(|turn| G::narrate(turn.seat, &effects)).unwrap_or_default())
    }

    fn say_goodbye(&mut self) -> io::Result<()> {
        write!(self.console.output, "{}", self.autosave.parting_words(&self.session))
    }

    fn say(&mut self, text: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.console.output, "{text}")
    }
}
