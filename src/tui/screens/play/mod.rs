//! The screen where any of the games is played: a table's client, and a board that follows its copy of the game.

mod afterwards;
mod draw;
mod greeting;
mod hands;
mod hearing;
mod hints;
mod input;
mod invitations;
mod offer_watch;
mod other_games;
mod prompt;
mod question;
mod seating;
mod status;

use std::time::Duration;

use ratatui::layout::Rect;

use self::greeting::Greeting;
use self::hands::Hands;
use self::invitations::InvitationList;
use self::offer_watch::OfferWatch;
use self::prompt::{Prompt, Subject};
use self::question::{Answer, Question};
use self::seating::Seating;
use super::board::{BoardController, Chooser, Viewpoint};
use super::clipboard::Copying;
use super::coach::Coach;
use super::review::ReviewScreen;
use super::{Cover, Flow, Interruption, Screen};
use crate::record::Record;
use crate::rules::{Message, Status, message};
use crate::runner::{Asides, Client, Cue, Plan};
use crate::session::Names;
use crate::store::{OpenGame, SaveError};
use crate::table::{Ability, ChatLine, News, Request, TableError};
use crate::time::Time;
use crate::training::Report;
use crate::tui::boards::Panels;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Scope};
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, Nameplate, Notice};

/// How long a result is on show before Enter starts a rematch. A sooner one was meant for the game that has ended.
const TIME_TO_READ_THE_RESULT: Duration = Duration::from_secs(1);
/// The rows that the conversation takes from the board while a line is typed, where it has no panel.
const CHAT_ROWS: u16 = 6;

/// What the keyboard is doing, beside choosing a move.
enum Mode {
    Playing,
    Asking(Question, Answer),
    Typing(Prompt),
    Seating(Seating),
    Inviting(InvitationList),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Chat {
    Read,
    /// The latest line stands in the message line, and outlasts the moves that follow it.
    Unread,
    Muted,
}

/// How the list of moves is being looked at.
#[derive(Default)]
struct MoveList {
    /// How many rows the wheel has moved it from following the move in view.
    scroll: isize,
    /// The number of the move that the mouse is on.
    inspected: Option<usize>,
}

struct Play {
    client: Client,
    /// The record that the game was started from. A guest has none.
    origin: Option<Record>,
    board: BoardController,
    hands: Hands,
    move_list: MoveList,
    coach: Coach,
    greeting: Greeting,
    chat: Chat,
    offers: OfferWatch,
    /// The latest thing to call the person back for, until the app takes it.
    cue: Option<Cue>,
    mode: Mode,
    /// What the message line says until the next key.
    notice: Option<Notice>,
    /// The last review, kept so that coming back to it costs nothing.
    review: Option<ReviewScreen>,
    /// What the game did for the player's record, once it has ended.
    report: Option<Report>,
    /// Which of the ways on from a finished game is chosen.
    way_on: usize,
    copying: Copying,
    /// What the club knows of this game and its table does not, with the club's revision when that was read.
    asides: (Option<u64>, Asides),
    /// When Enter may next start a rematch.
    rematch_from: Time,
}

/// Starts a table for a game, and gives the screen to play it on, or else a clause on why not.
pub(crate) fn start_game(
    game: OpenGame,
    seed: u64,
    plan: Option<Plan>,
    cx: &Context,
) -> Result<Box<dyn Screen>, String> {
    let origin = game.record.clone();
    Ok(game_screen(cx.start_table(game, seed, plan)?, Some(origin), cx))
}

/// The screen for a table that is running already. `origin` is the record that the host started it from.
pub(crate) fn game_screen(mut client: Client, origin: Option<Record>, cx: &Context) -> Box<dyn Screen> {
    client.renumber(cx.settings.numbering.unwrap_or(client.session().numbering()));
    let (session, hands) = (client.session(), Hands::new(&client));
    // A host first needs the invitations, and a guest is first asked who they are.
    let mode = match client.invitations() {
        Some(invitations) => Mode::Inviting(InvitationList::new(invitations)),
        None if client.state().owes_a_name && !client.seats().is_empty() => {
            Mode::Typing(Subject::Name.into())
        }
        None => Mode::Playing,
    };
    // A small window has no panel for what was said while the person was away.
    let is_anothers = |line: &&ChatLine| client.seats().all(|seat| line.speaker != session.full_name(seat));
    let unanswered = client
        .chat()
        .back()
        .filter(|_| client.state().club.is_some() && !session.status().is_over())
        .filter(is_anothers);
    let notice = unanswered.map(|line| Notice::news(News::Said(line.clone(), None).describe(session)));
    Box::new(Play {
        board: BoardController::new(session.live().clone(), Viewpoint::Fixed(hands.shown)),
        move_list: MoveList::default(),
        coach: Coach::default(),
        greeting: if client.state().offers(Ability::SetAside) { Greeting::Due } else { Greeting::Done },
        chat: Chat::Read,
        offers: OfferWatch::default(),
        cue: None,
        notice,
        review: None,
        report: None,
        way_on: 0,
        copying: Copying::default(),
        asides: Default::default(),
        // A second Enter on a lobby's list of results is not meant as a challenge.
        rematch_from: if cx.services.club.is_some() { cx.now + TIME_TO_READ_THE_RESULT } else { Time::EPOCH },
        client,
        origin,
        hands,
        mode,
    })
}

impl Play {
    /// How many moves lead to the position in view.
    fn viewed(&self) -> usize {
        self.board.line().len()
    }

    fn is_in_the_past(&self) -> bool {
        self.viewed() < self.client.session().turns().len()
    }

    /// Whether an earlier position is in view, with no move begun in it.
    fn is_browsing(&self) -> bool {
        self.is_in_the_past() && !self.board.is_mid_move()
    }

    /// How the game stands in the position in view.
    fn status(&self) -> Status {
        if self.is_in_the_past() { self.board.cursor().status() } else { self.client.session().status() }
    }

    /// Tells the board who may choose a move now, and whose hand it may show.
    fn update_the_board(&mut self) {
        let (mover, state) = (self.status().to_move(), self.client.state());
        self.hands.follow(mover, &self.client);
        self.board.look_as(self.hands.shown);
        let may_see = |seat| !self.board.kind().has_secrets() || self.hands.shown == Some(seat);
        let is_own = mover.is_some_and(|seat| state.seats.contains(seat));
        let early = self.client.seats_in_play().next().filter(|&seat| may_see(seat));
        let refused = |ability| state.check(ability).err().map(|refusal| Chooser::Nobody(refusal.into()));
        self.board.chooser = match mover {
            Some(seat) if is_own && !may_see(seat) => Chooser::Covered,
            // In the past a person may move for any seat, unless that would take its hand.
            Some(seat) if self.is_in_the_past() => refused(Ability::PlayFromEarlier).unwrap_or_else(|| {
                let is_open = !state.seats.is_empty() && may_see(seat);
                if is_open { Chooser::Mover } else { Chooser::Nobody(TableError::ComputersTurn.into()) }
            }),
            _ if is_own => Chooser::Mover,
            _ => early.map(Chooser::Early).or_else(|| refused(Ability::Play)).unwrap_or(Chooser::Mover),
        };
    }

    /// What the game did for the player's record, once its last move has been shown.
    fn result(&self) -> Option<&Report> {
        self.report.as_ref().filter(|_| self.status().is_over() && !self.board.is_moving())
    }

    /// Whether Esc has nothing to back out of, and so opens the menu.
    fn is_idle(&self) -> bool {
        let is_busy = self.is_browsing() || self.board.is_mid_move() || self.board.queued().is_some();
        matches!(self.mode, Mode::Playing) && !is_busy && self.client.state().offer_to_answer().is_none()
    }

    const fn is_at_a_club(&self) -> bool {
        self.client.state().club.is_some()
    }

    fn is_chatting(&self) -> bool {
        matches!(&self.mode, Mode::Typing(prompt) if prompt.subject == Subject::Chat)
    }

    fn request(&mut self, request: Request, cx: &Context) {
        self.client.request(request, cx.now).unwrap_or_else(|refusal| self.refuse(refusal));
    }

    fn refuse(&mut self, clause: impl Into<Message>) {
        self.notice = Some(Notice::refusal(clause));
    }

    fn keys(&self, text: &str, cx: &Context) -> String {
        cx.with_keys(text, self.scope())
    }
}

impl Screen for Play {
    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        let flow = self.respond_to(input, cx).unwrap_or_else(|refusal| {
            self.refuse(refusal);
            Flow::Stay
        });
        self.update_the_board();
        flow
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        let session = self.client.session();
        self.greeting.update(session, cx);
        if let Some(club) = &cx.services.club
            && let revision = Some(club.revision())
            && self.asides.0 != revision
        {
            self.asides = (revision, club.asides());
        }
        // An analysis is from the mover's view, which may be none of this screen's business.
        let may_look = !session.has_secrets() || self.board.chooser == Chooser::Mover;
        let cursor = Some(self.board.cursor()).filter(|_| may_look && !self.status().is_over());
        if let Some((line, tip)) = self.coach.update(cursor, session)
            && let Some(&mv) = line.first()
        {
            self.board.suggest(mv);
            self.notice = Some(Notice::news(message!["Tip: ", tip]));
        }
        self.board.update(area, Panels::Beside, cx);
        if let Some(rows) = self.rows_for_chat(area) {
            self.board.update(Rect { height: area.height - rows, ..area }, Panels::Beside, cx);
        }
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        match &self.mode {
            Mode::Inviting(list) => list.draw(&self.client, area, surface),
            _ => self.draw_body(area, surface),
        }
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        match &self.mode {
            Mode::Inviting(list) => ChromeText {
                nameplates: self
                    .running_clocks(cx)
                    .into_iter()
                    .filter(|_| self.client.state().clock.is_some())
                    .collect(),
                ..list.chrome_text(&self.client)
            },
            _ => self.chrome(cx),
        }
    }

    fn scope(&self) -> Scope {
        Scope::Game(self.board.kind())
    }

    fn commands(&self) -> Vec<Action> {
        // The invitations and the choice of a computer take only their own keys.
        let is_at_the_board = !matches!(self.mode, Mode::Inviting(_) | Mode::Seating(_));
        Action::all_in(self.scope()).filter(|&action| is_at_the_board && self.applies(action)).collect()
    }

    fn board(&self) -> Option<&BoardController> {
        Some(&self.board).filter(|_| matches!(self.mode, Mode::Playing))
    }

    fn takes_text(&self) -> bool {
        matches!(self.mode, Mode::Typing(_)) || self.board.typed().is_some()
    }

    fn names(&self) -> Names {
        self.client.names()
    }

    fn has_text_to_select(&self) -> bool {
        matches!(&self.mode, Mode::Inviting(list) if list.has_copied)
    }

    fn wake_at(&self, cx: &Context) -> Option<Time> {
        let spinner =
            self.client.state().thinking_since.map(|since| status::next_spinner_step(since, cx.now));
        self.board.wake_at(cx).or(spinner)
    }

    fn catch_up(&mut self, cover: Cover, cx: &Context) -> Option<Interruption> {
        self.hear_all(cover, cx)
    }

    fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }

    fn game(&self) -> Option<&Client> {
        Some(&self.client)
    }

    fn running_clocks(&self, cx: &Context) -> Vec<Nameplate> {
        let session = self.client.session();
        if session.terms().clock.is_some() && !session.status().is_over() {
            self.nameplates(cx)
        } else {
            Vec::new()
        }
    }

    fn close(&mut self, cx: &Context) -> Option<SaveError> {
        let failure = self.client.close(cx.now);
        while self.client.next_event(cx.now).is_some() {}
        failure
    }

    fn parting_words(&self) -> String {
        let session = self.client.session();
        if let Some(runner) = self.client.link().runner() {
            return if runner.has_anything_to_keep() {
                session.summary(None) + &runner.parting_words()
            } else {
                String::new()
            };
        }
        if self.is_at_a_club() {
            return String::new();
        }
        let record = self.client.record().filter(|_| !session.turns().is_empty());
        let can_return = !session.status().is_over() && self.client.dismissal().is_none();
        let mut words = self.client.earlier_records()
            + &session.summary(None)
            + &record.map(|record| format!("\n{record}\n")).unwrap_or_default();
        words.extend(can_return.then_some("The same command brings you back.\n"));
        words
    }
}
