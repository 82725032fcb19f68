//! One game told in words. It is given lines and the time, and knows no terminal.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::PlainGame;
use super::command::{self, Command};
use crate::bots::{self, Breadth, Limits, Problem, SearchRequest};
use crate::rules::{Seat, Status};
use crate::session::{Reading, Session, Turn};
use crate::table::{Client, Control, Event, Offer, Owner, Request, TableError};
use crate::text::{list, printable, quote, sentence};

/// Lines that a person may type ahead of their turn.
const MOST_WAITING: usize = 16;

/// Who is writing the lines.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Typist {
    /// Sees what they type, and may interrupt another seat's turn.
    Person,
    /// Each line waits for a prompt, so that the same script always plays the same game.
    Script,
}

/// What the output needs next.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Need {
    Board,
    Prompt,
    /// The last thing written is a prompt.
    Answer,
}

pub(crate) struct Plain<'a, G: PlainGame, W> {
    client: Client<G>,
    owner: &'a Owner<G>,
    output: W,
    typist: Typist,
    waiting: VecDeque<String>,
    input_has_ended: bool,
    is_leaving: bool,
    need: Need,
    /// Whether the mover has been told that their time is short.
    has_warned: bool,
}

impl<'a, G: PlainGame, W: Write> Plain<'a, G, W> {
    pub(crate) fn new(client: Client<G>, owner: &'a Owner<G>, output: W, typist: Typist) -> Self {
        Self {
            waiting: VecDeque::new(),
            input_has_ended: false,
            is_leaving: false,
            need: Need::Board,
            has_warned: false,
            client,
            owner,
            output,
            typist,
        }
    }

    pub(crate) fn wants_a_line(&self) -> bool {
        !self.input_has_ended
            && match self.typist {
                Typist::Person => self.waiting.len() < MOST_WAITING,
                Typist::Script => self.need == Need::Answer,
            }
    }

    /// `None` is the end of the input, which takes effect at the next prompt.
    pub(crate) fn receive(&mut self, line: Option<String>, now: Duration) -> io::Result<()> {
        let Some(line) = line else {
            self.input_has_ended = true;
            return Ok(());
        };
        if self.need == Need::Answer || self.typist == Typist::Script {
            self.waiting.push_back(line);
        } else if Command::parse::<G>(&line).needs_the_turn() {
            self.say(format!("Queued {} for your turn. Type cancel to drop it.", quote(line.trim())))?;
            self.waiting.push_back(line);
        } else {
            self.obey(line.trim_start(), now)?;
        }
        Ok(())
    }

    /// Tells what has happened and acts on the lines whose turn has come. It breaks once there is no more to play.
    pub(crate) fn advance(&mut self, now: Duration) -> io::Result<ControlFlow<()>> {
        loop {
            self.narrate(now)?;
            if self.is_leaving || self.client.session().status().is_over() {
                return Ok(ControlFlow::Break(()));
            }
            let Some(seat) = self.client.mover().filter(|_| !self.client.state().is_weighing_an_offer) else {
                break;
            };
            self.prompt(seat, now)?;
            match self.waiting.pop_front() {
                Some(line) => {
                    self.need = Need::Prompt;
                    if self.typist == Typist::Script {
                        self.say(printable(&line))?;
                    }
                    self.obey(line.trim_start(), now)?;
                }
                None if self.input_has_ended => self.is_leaving = true,
                None => break,
            }
        }
        self.output.flush().map(ControlFlow::Continue)
    }

    /// When there will next be something to say, whatever is typed.
    pub(crate) fn wake_at(&self, now: Duration) -> Option<Duration> {
        let is_watched = self.client.mover().is_some() && !self.has_warned;
        self.client
            .wake_at()
            .into_iter()
            .chain(self.client.clock_changes_at(now).filter(|_| is_watched))
            .min()
    }

    /// The last board of a finished game and its result, with the way back to the game.
    pub(crate) fn finish(mut self, now: Duration) -> io::Result<()> {
        self.end_the_prompt()?;
        let (status, reason) = (self.client.session().status(), self.client.session().reason());
        if status.is_over() {
            self.show_board(now)?;
        }
        write!(self.output, "{}", self.owner.parting_words())?;
        if let Some(reason) = reason {
            self.say(sentence(reason))?;
            self.say(if status == Status::Drawn {
                "Draw!".into()
            } else {
                Session::<G>::short_verdict(status) + "!"
            })?;
        }
        self.output.flush()
    }

    fn narrate(&mut self, now: Duration) -> io::Result<()> {
        let mut taken_back: Vec<Turn<G::Move>> = Vec::new();
        while let Some(event) = self.next_event(now)? {
            match event {
                Event::Moved(turn, effects) => self.say(G::narrate(turn.seat, &effects))?,
                Event::Rewound(turns) => taken_back.extend(turns.into_iter().rev()),
                Event::Ended(ending) if !self.client.session().status().is_over() => {
                    self.say(sentence(ending.describe::<G>()))?
                }
                Event::Ended(_) | Event::Reseated => {}
                Event::News(news) => {
                    self.say(news.describe(self.client.session()))?;
                    continue;
                }
            }
            self.end_the_prompt()?;
            (self.need, self.has_warned) = (Need::Board, false);
        }
        if !taken_back.is_empty() {
            let name =
                |turn: Turn<G::Move>| format!("{}'s {}", G::seat_name(turn.seat), G::describe_move(turn.mv));
            self.say(format!("Took back {}.", list(taken_back.into_iter().map(name))))?;
        }
        Ok(())
    }

    /// With nobody to prompt, the board would otherwise not be seen until the end.
    fn next_event(&mut self, now: Duration) -> io::Result<Option<Event<G>>> {
        if self.need == Need::Board
            && self.client.seats().is_empty()
            && !self.client.session().status().is_over()
        {
            self.show_board(now)?;
        }
        Ok(self.client.next_event(now))
    }

    fn prompt(&mut self, seat: Seat, now: Duration) -> io::Result<()> {
        if self.need == Need::Board {
            self.show_board(now)?;
        }
        if let Some(left) = self.short_time(seat, now).filter(|_| !self.has_warned) {
            self.has_warned = true;
            self.say(format!("Hurry: {} has {} left.", G::seat_name(seat), left.face()))?;
        }
        if self.need == Need::Prompt {
            if let Some((offer, answerer)) = self.client.offer_to_answer() {
                self.say(format!(
                    "{} is offered {}: type draw to accept, or decline.",
                    G::seat_name(answerer),
                    offer.noun()
                ))?;
            }
            self.need = Need::Answer;
            write!(self.output, "{}: ", G::seat_name(seat))?;
        }
        Ok(())
    }

    fn short_time(&self, seat: Seat, now: Duration) -> Option<Reading> {
        let control = self.client.session().terms().clock.filter(|_| self.client.state().clock.is_some())?;
        self.client.clock(seat, now).filter(|&left| control.is_short(left))
    }

    fn view(&self) -> G::View {
        self.client.session().live().position().view(self.client.seats_in_play().next())
    }

    fn show_board(&mut self, now: Duration) -> io::Result<()> {
        let (session, view) = (self.client.session(), self.view());
        let mut text = String::from("\n");
        if G::LISTS_PLAYERS && session.players().iter().any(|player| player.title().is_some()) {
            text += &format!("Players: {}.\n", list(session.seats().map(|seat| session.full_name(seat))));
        }
        text += &G::diagram(&view);
        text.extend(G::remark(&view).filter(|_| !session.status().is_over()).map(|remark| remark + "\n"));
        text.extend(session.describe_clocks(|seat| self.client.clock(seat, now)));
        self.end_the_prompt()?;
        self.need = Need::Prompt;
        self.output.write_all(text.as_bytes())
    }

    fn obey(&mut self, line: &str, now: Duration) -> io::Result<()> {
        let command = Command::parse::<G>(line);
        if self.client.state().is_paused && command != Command::Quit {
            // Going on is never refused.
            let _ = self.owner.control(Control::Pause(false), now);
        }
        let seat = self.client.seats_in_play().next().unwrap_or(Seat::P1);
        let answerer = self.client.offer_to_answer().map_or(seat, |(_, answerer)| answerer);
        let done = match command {
            Command::Nothing => Ok(()),
            Command::Quit => {
                self.is_leaving = true;
                Ok(())
            }
            Command::Cancel => {
                let dropped = std::mem::take(&mut self.waiting);
                return self.say(if dropped.is_empty() {
                    "Nothing is queued."
                } else {
                    "Nothing is queued now."
                });
            }
            Command::Board => return self.show_board(now),
            Command::Help => return self.say(format!("{}\n{}", G::HELP, command::HELP)),
            Command::Hint => return self.say(hint(self.client.session()).unwrap_or_default()),
            Command::Pause => {
                self.say("Paused. Press Enter to go on.")?;
                self.owner.control(Control::Pause(true), now)
            }
            Command::Undo => {
                self.waiting.retain(|_| self.typist == Typist::Script);
                self.owner.control(Control::Undo, now)
            }
            Command::Redo => self.owner.control(Control::Redo, now),
            Command::Forfeit => self.client.request(seat, Request::Play(G::FORFEIT), now),
            Command::Resign(named) => self.client.request(named.unwrap_or(seat), Request::Resign, now),
            Command::Draw => self.client.request(answerer, Request::Offer(Offer::Draw), now),
            Command::Decline => self.client.request(answerer, Request::Decline, now),
            Command::Other => return self.answer_or_play(seat, line, now),
        };
        done.or_else(|refusal: TableError<G::Illegal>| self.say(sentence(refusal)))
    }

    fn answer_or_play(&mut self, seat: Seat, line: &str, now: Duration) -> io::Result<()> {
        let (view, words) = (self.view(), line.split_whitespace().collect::<Vec<_>>());
        if let Some(answer) = G::answer(&view, &words) {
            return self.say(answer);
        }
        let text = G::rephrase(&view, &words).unwrap_or_else(|| line.to_owned());
        let refusal = match G::read_move(self.client.session().setup(), &text) {
            Ok(mv) => match self.client.request(seat, Request::Play(mv), now) {
                Ok(()) => return Ok(()),
                Err(refusal) => sentence(refusal),
            },
            Err(error) => sentence(format!("{error}; help says more")),
        };
        // It may be a column's name, so it cannot be the command.
        self.say(refusal + if line.eq_ignore_ascii_case("q") { " Type quit to leave." } else { "" })
    }

    fn end_the_prompt(&mut self) -> io::Result<()> {
        if self.need == Need::Answer {
            self.need = Need::Prompt;
            writeln!(self.output)?;
        }
        Ok(())
    }

    fn say(&mut self, text: impl Display) -> io::Result<()> {
        self.end_the_prompt()?;
        writeln!(self.output, "{text}")
    }
}

fn hint<G: PlainGame>(session: &Session<G>) -> Option<String> {
    let problem = Problem::of(session.referee())?;
    let request = SearchRequest {
        weighs_nodes: true,
        ..SearchRequest::new(Limits::nodes(4 * G::REVIEW_NODES), Breadth::EveryMove)
    };
    let analysis = G::analyse_alone(&problem, &request, &AtomicBool::new(false));
    Some(format!("Tip: {} Type {}", bots::tip::<G>(&problem.view, &analysis), analysis.best().0))
}
