//! The screen where any of the games is played.

mod coach;
mod draw;
mod keys;
mod moves;
mod opponent;
mod review;
mod seating;
mod trim;
mod typing;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use self::coach::Coach;
use self::opponent::Opponent;
use self::review::Review;
use self::seating::{Bystanders, Seating};
use super::help::Help;
use super::{Flow, GameScreen, Screen};
use crate::game::{Options, Seat};
use crate::games::GameKind;
use crate::record::{Record, RecordError};
use crate::session::{Command, Player, Session};
use crate::store::{Autosave, Home, Library, SaveNews};
use crate::tui::boards::{Board, Company, Places, Shown};
use crate::tui::context::{Context, FRAME};
use crate::tui::input::Input;
use crate::tui::job::Job;
use crate::tui::keymap::Scope;
use crate::tui::paint::Surface;
use crate::tui::panels::{Field, Notice, Trim};
use crate::tui::timeline::{Clip, Timeline};

const REPLAY_ADVICE: &str = "A finished game: {beginning} goes to its start, and {later} steps through it.";

/// What the keyboard is doing.
enum Mode<G: Shown> {
    Playing,
    /// A move not yet played, and what would come of it.
    Previewing(Clip<G>, Notice),
    Asking(String, Deed<G::Move>),
    /// With why the last attempt was refused.
    Typing(Subject, Field, Option<String>),
    Seating(Seating),
    Reviewing(Box<Review<G>>),
}

/// What a yes would do.
enum Deed<Move> {
    Play(Move),
    Overwrite(PathBuf),
}

#[derive(Clone, Copy)]
enum Subject {
    Move,
    FileName,
}

/// The search for an unfinished game to mention, which must not delay the first frame.
enum Reminder {
    Due,
    Looking(Job<()>),
    Done,
}

pub(super) struct Play<G: Shown> {
    session: Session<G>,
    autosave: Autosave,
    kind: GameKind,
    /// What a rematch starts from.
    options: Options,
    /// Whose hand is on screen. Where several people keep secrets, each has to ask for theirs.
    trusted: Option<Seat>,
    bystanders: Bystanders,
    /// The position in view, as that seat knows it.
    view: Arc<G::View>,
    board: G::Board,
    places: Places,
    is_narrow: bool,
    timeline: Timeline<G>,
    mode: Mode<G>,
    /// Stands in the message line until the next key.
    notice: Option<Notice>,
    /// Whether the selection is on a suggested move, which a passing mouse must not disturb.
    is_suggesting: bool,
    /// What the move that led to the position in view did, if it was seen to.
    news: Option<String>,
    history_scroll: isize,
    reminder: Reminder,
    opponent: Opponent<G>,
    coach: Coach<G>,
    /// The last review, kept so that coming back to it costs nothing.
    review: Option<Box<Review<G>>>,
}

impl<G: Shown> Play<G> {
    pub(super) fn open(record: &Record, home: Home, cx: &Context) -> Result<Self, RecordError> {
        let (session, notes) = record.open::<G>()?;
        let bystanders = Bystanders::new();
        let trusted = trusted_seat(&session, &bystanders, None);
        let view = Arc::new(session.referee().game().view(trusted));
        let mut board = G::Board::new(&view);
        board.follow(&view, session.last_turn().map(|turn| turn.mv));
        Ok(Self {
            reminder: if session.turns().is_empty() { Reminder::Due } else { Reminder::Done },
            autosave: Autosave::new(&session, notes, home, cx.library.clone()),
            kind: record.kind,
            options: record.options.clone(),
            places: Places::default(),
            is_narrow: false,
            timeline: Timeline::new(),
            mode: Mode::Playing,
            notice: session
                .result()
                .is_over()
                .then(|| Notice::plain(cx.with_keys(REPLAY_ADVICE, G::Board::SCOPE))),
            is_suggesting: false,
            news: None,
            history_scroll: 0,
            opponent: Opponent::new(),
            coach: Coach::new(),
            review: None,
            session,
            trusted,
            bystanders,
            view,
            board,
        })
    }

    /// Whether someone at the keyboard may move in the position in view. In the past, that is for any seat.
    fn is_persons_turn(&self) -> bool {
        let is_open = self.session.moves_ahead() > 0 && !G::HAS_SECRETS && !self.is_computers_alone();
        self.session
            .status()
            .to_move()
            .is_some_and(|seat| is_open || !self.session.player(seat).is_computer())
    }

    /// Whether an earlier position is in view, with no move begun in it.
    fn is_browsing(&self) -> bool {
        self.session.moves_ahead() > 0 && !self.board.is_mid_move()
    }

    /// The person to move, while their hand is covered.
    fn covered_seat(&self) -> Option<Seat> {
        self.session
            .status()
            .to_move()
            .filter(|&seat| G::HAS_SECRETS && self.is_persons_turn() && self.trusted != Some(seat))
    }

    /// Whether confirming would sweep a result away or uncover a hand.
    fn confirming_would_reveal(&self) -> bool {
        self.session.status().is_over() || self.covered_seat().is_some()
    }

    /// Takes the position in view from the session, as a seat knows it.
    fn look_as(&mut self, seat: Option<Seat>) {
        self.trusted = seat;
        self.view = Arc::new(self.session.referee().game().view(seat));
        self.board.follow(&self.view, self.session.last_turn().map(|turn| turn.mv));
    }

    fn is_computers_alone(&self) -> bool {
        self.session.players().iter().all(Player::is_computer)
    }

    /// Lets the computer move, but never under an animation or while something is being decided.
    fn hear_from_computers(&mut self, cx: &Context) {
        let may_move = matches!(self.mode, Mode::Playing) && !self.timeline.is_playing();
        if let Some(mv) = self.opponent.update(&self.session, may_move, cx) {
            self.command(Command::Play(mv), cx);
            // It may be another computer's turn.
            self.opponent.update(&self.session, false, cx);
        }
        // An analysis is from the mover's view, which may be none of the watcher's business.
        let may_look = !self.session.has_secrets() || self.is_persons_turn() && self.covered_seat().is_none();
        if let Some((mv, tip)) = self.coach.update(&self.session, may_look, cx) {
            self.suggest(mv, format!("Tip: {tip}"));
        }
        if let Mode::Reviewing(review) = &mut self.mode {
            review.update();
        }
    }

    fn remind_of_unfinished_game(&mut self, cx: &Context) {
        match (&self.reminder, cx.library.clone()) {
            _ if !self.session.turns().is_empty() => self.reminder = Reminder::Done,
            (Reminder::Due, Some(library)) => {
                self.reminder = Reminder::Looking(Job::spawn(&cx.waker, move |worker| {
                    if Library::first_unfinished(library.paths()).is_some() {
                        worker.send(());
                    }
                }));
            }
            (Reminder::Looking(job), _) if job.results().next().is_some() => {
                let text = "You have an unfinished game: {saved-games} lists it.";
                self.notice.get_or_insert_with(|| Notice::plain(cx.with_keys(text, G::Board::SCOPE)));
                self.reminder = Reminder::Done;
            }
            _ => {}
        }
    }
}

/// Whose view may be shown without asking, given whose was.
fn trusted_seat<G: Shown>(
    session: &Session<G>,
    bystanders: &Bystanders,
    before: Option<Seat>,
) -> Option<Seat> {
    let mut people = session.seats().filter(|&seat| !session.player(seat).is_computer());
    match (people.next(), people.next()) {
        _ if session.result().is_over() => session.status().to_move(),
        // Someone who has just left the game may still be at the keyboard.
        (only, None) if bystanders.is_empty() || only == before => only,
        _ => before.filter(|&seat| session.status().to_move() == Some(seat)),
    }
}

impl<G: Shown> Screen for Play<G> {
    fn scope(&self) -> Scope {
        if self.takes_text() { Scope::Everywhere } else { G::Board::SCOPE }
    }

    fn takes_text(&self) -> bool {
        matches!(self.mode, Mode::Typing(..))
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.respond_to(input, cx)
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        self.timeline.advance(cx.now);
        self.remind_of_unfinished_game(cx);
        self.hear_from_computers(cx);
        self.is_narrow = area.width < 60;
        self.places = self.board.arrange(&self.view, area, Company::Panels, cx.is_ascii());
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        match &self.mode {
            Mode::Reviewing(review) => review.draw(area, surface),
            _ => self.draw_body(surface),
        }
    }

    fn trim(&self, cx: &Context) -> Trim<'_> {
        match &self.mode {
            Mode::Reviewing(review) => review.trim(),
            _ => self.surroundings(cx),
        }
    }

    fn wake_at(&self, cx: &Context) -> Option<Duration> {
        self.timeline.is_playing().then_some(cx.now + FRAME).or_else(|| self.opponent.wake_at(cx))
    }
}

impl<G: Shown> GameScreen for Play<G> {
    fn help(&self) -> Box<dyn Screen> {
        Box::new(Help::<G>::new())
    }

    fn save(&mut self) {
        match self.autosave.save(&self.session) {
            Some(news @ SaveNews::Failed(_)) => self.notice = Some(Notice::warning(news)),
            Some(news) => self.notice = Some(Notice::plain(news)),
            None => {}
        }
    }

    fn is_unsaved(&self) -> bool {
        self.autosave.failure().is_some()
    }

    fn parting_words(&self) -> String {
        if self.session.turns().is_empty() && !self.is_unsaved() {
            return String::new();
        }
        self.session.at_end().summary(None) + &self.autosave.parting_words(&self.session)
    }
}
