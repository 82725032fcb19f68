//! The screen where any of the games is played: a table's client, and what is in view of its copy.

mod draw;
mod hints;
mod hosted;
mod input;
mod invitations;
mod ownership;
mod paste;
mod premove;
mod prompt;
mod question;
mod reminder;
mod review;
mod seating;
mod status;
mod study;
mod viewer;

use std::time::Duration;

use ratatui::layout::Rect;

use self::hosted::Chat;
use self::invitations::InvitationList;
use self::ownership::Ownership;
use self::premove::Premove;
use self::prompt::Prompt;
use self::question::Question;
use self::reminder::Reminder;
use self::review::Review;
use self::seating::Seating;
use self::viewer::Viewer;
use super::clipboard::Copying;
use super::coach::Coach;
use super::help::Help;
use super::{Flow, GameScreen, Screen};
use crate::rules::Status;
use crate::session::Series;
use crate::store::{SaveError, SaveNews};
use crate::table::{Client, Dismissal, Event, News, Owner, Request};
use crate::text::sentence;
use crate::training::Report;
use crate::tui::boards::{BoardWidget, FullScreenGame, Panels, Places, Response};
use crate::tui::context::{Context, FRAME};
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Scope};
use crate::tui::names::Names;
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, ClockFace, Notice};
use crate::tui::theme::Role;
use crate::tui::timeline::Clip;

const REPLAY_ADVICE: &str = "A finished game: {beginning} goes to its start, and {later} steps through it.";
/// A computer's answer that came sooner would be hard to follow.
pub(crate) const SHORTEST_TURN: Duration = Duration::from_millis(300);

/// What the keyboard is doing.
enum Mode<G: FullScreenGame> {
    Playing,
    /// A move not yet played, and what would come of it.
    Previewing(Clip<G>, Notice),
    Asking(Question<G::Move>),
    Typing(Prompt),
    Seating(Seating),
    Inviting(InvitationList),
    Reviewing(Box<Review<G>>),
}

pub(super) struct Play<G: FullScreenGame> {
    client: Client<G>,
    /// A guest has none.
    ownership: Option<Ownership<G>>,
    viewer: Viewer<G>,
    premove: Premove<G>,
    coach: Coach<G>,
    reminder: Reminder,
    chat: Chat,
    mode: Mode<G>,
    /// Stands in the message line until the next key.
    notice: Option<Notice>,
    /// The last review, kept so that coming back to it costs nothing.
    review: Option<Box<Review<G>>>,
    /// What the game did for the player's record, once it has ended.
    report: Option<Report>,
    series: Series,
    /// How the game last stood, which is how it ended by the time that a hosted rematch is heard of.
    last_status: Status,
    copying: Copying,
    /// Whether it was paused already, while it is held for another screen.
    was_paused: Option<bool>,
    /// Whether a rematch has begun since the app last asked.
    has_restarted: bool,
    places: Places,
    is_narrow: bool,
}

impl<G: FullScreenGame> Play<G> {
    pub(super) fn new(client: Client<G>, ownership: Option<Ownership<G>>, cx: &Context) -> Self {
        let is_over = client.session().status().is_over();
        let mut play = Self {
            viewer: Viewer::new(&client),
            premove: Premove::None,
            coach: Coach::new(client.session().players().len()),
            copying: Copying::default(),
            was_paused: None,
            has_restarted: false,
            reminder: if client.is_hosted() { Reminder::Done } else { Reminder::Due },
            chat: Chat::Read,
            mode: Mode::Playing,
            notice: is_over.then(|| Notice::plain(cx.with_keys(REPLAY_ADVICE, G::SCOPE))),
            review: None,
            report: None,
            series: Series::default(),
            last_status: client.session().status(),
            places: Places::default(),
            is_narrow: false,
            client,
            ownership,
        };
        play.mode = play.first_mode();
        play
    }

    fn owner(&self) -> Option<&Owner<G>> {
        self.ownership.as_ref().map(|ownership| &ownership.owner)
    }

    /// What the game did for the player's record, once its last move has been shown.
    fn result(&self) -> Option<&Report> {
        self.report
            .as_ref()
            .filter(|_| self.viewer.status(&self.client).is_over() && !self.viewer.timeline.is_playing())
    }

    /// Whether Esc has nothing to back out of, and so opens the menu.
    fn is_idle(&self) -> bool {
        let is_busy =
            self.viewer.is_browsing() || self.viewer.board.is_mid_move() || self.premove.queued().is_some();
        matches!(self.mode, Mode::Playing)
            && !is_busy
            && !self.client.is_hosted()
            && self.client.offer_to_answer().is_none()
    }

    fn save_failure(&self) -> Option<SaveError> {
        self.owner()?.save_failure()
    }

    fn hear(&mut self, event: Event<G>, cx: &Context) {
        if self.client.is_hosted() && self.hear_company(&event).is_break() {
            return;
        }
        let session = self.client.session();
        match &event {
            Event::News(news @ News::Save(SaveNews::Failed(_))) => {
                self.notice = Some(Notice::warning(news.describe(session)))
            }
            Event::News(News::Recorded(Ok(report))) => self.report = Some(report.clone()),
            Event::News(news @ News::Recorded(Err(_))) => {
                self.notice = Some(Notice::warning(news.describe(session)))
            }
            // The banner shows an offer for as long as it stands.
            Event::News(News::Offered(..)) => {}
            Event::News(news) => self.notice = Some(Notice::plain(news.describe(session))),
            Event::Ended(ending) if !session.status().is_over() => {
                self.notice = Some(Notice::warning(sentence(ending.describe::<G>())));
            }
            _ => {}
        }
        if matches!(event, Event::News(_)) {
            return;
        }
        let goes_on = matches!(event, Event::Moved(..)) && !session.status().is_over();
        let keeps_choice = goes_on && matches!(self.premove, Premove::Choosing(..));
        self.viewer.follow(event, keeps_choice, &self.client, cx);
        if goes_on {
            self.premove.follow(&self.client, &mut self.viewer)
        } else {
            self.premove = Premove::None
        }
        // What was being asked or shown was about another position.
        match std::mem::replace(&mut self.mode, Mode::Playing) {
            Mode::Previewing(clip, _) if goes_on => self.preview(clip.turn.mv),
            Mode::Previewing(..) => {}
            Mode::Asking(question) if !goes_on || question.is_about_a_move() => {}
            mode => self.mode = mode,
        }
    }

    fn play_queued_move(&mut self, cx: &Context) -> Option<()> {
        let (seat, mv) = self.premove.take_if_due(&self.client)?;
        if let Err(refusal) = self.client.request(seat, Request::Play(mv), cx.now) {
            self.refuse(format!("the queued {} was dropped: {refusal}", self.client.session().describe(mv)));
        }
        Some(())
    }

    /// Shows a move on the board, one key away from being played.
    fn suggest(&mut self, mv: G::Move, advice: String) {
        let advice = Notice::new(advice, Role::Good);
        if let Response::Preview(mv) = self.viewer.suggest(mv)
            && let Ok((clip, _)) = self.viewer.rehearse(mv, &self.client)
        {
            self.mode = Mode::Previewing(clip, advice);
        } else {
            self.notice = Some(advice);
        }
    }

    fn preview(&mut self, mv: G::Move) {
        match self.viewer.rehearse(mv, &self.client) {
            Ok((clip, verdict)) => self.mode = Mode::Previewing(clip, verdict),
            Err(reason) => self.refuse(reason),
        }
    }

    fn refuse(&mut self, reason: impl ToString) {
        self.notice = Some(Notice::warning(sentence(reason)));
    }
}

impl<G: FullScreenGame> Screen for Play<G> {
    fn scope(&self) -> Scope {
        G::SCOPE
    }

    fn takes_text(&self) -> bool {
        matches!(self.mode, Mode::Typing(_))
    }

    fn claims_key(&self, key: char) -> bool {
        matches!(self.mode, Mode::Playing)
            && self.viewer.covered_seat(&self.client).is_none()
            && self.viewer.board.claims_key(key)
    }

    fn names(&self) -> Names {
        Names::of::<G>(self.client.session().players())
    }

    fn has_key(&self, key: char) -> bool {
        G::Board::has_key(&self.viewer.view, key)
    }

    fn has_text_to_select(&self) -> bool {
        matches!(&self.mode, Mode::Inviting(list) if list.has_copied)
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.respond_to(input, cx)
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        self.reminder.update(self.client.session(), cx);
        // An analysis is from the mover's view, which may be none of the watcher's business.
        let may_look = !self.client.session().has_secrets() || self.viewer.chooser(&self.client).is_ok();
        let cursor = Some(self.viewer.cursor(&self.client))
            .filter(|_| may_look && !self.viewer.status(&self.client).is_over());
        if let Some((line, tip)) = self.coach.update(cursor.zip(self.client.coach().ok()), cx)
            && let Some(&mv) = line.first()
        {
            self.suggest(mv, format!("Tip: {tip}"));
        }

        if let Mode::Reviewing(review) = &mut self.mode {
            review.update(area, cx);
        }
        self.is_narrow = area.width < 60;
        self.places = self.viewer.board.arrange(&self.viewer.view, area, Panels::Beside, cx.is_ascii());
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        match &self.mode {
            Mode::Reviewing(review) => review.draw(area, surface),
            Mode::Inviting(list) => list.draw(&self.client, area, surface),
            _ => draw::body(self, area, surface),
        }
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        match &self.mode {
            Mode::Reviewing(review) => review.chrome_text(self.notice.as_ref(), cx),
            Mode::Inviting(list) => list.chrome_text(&self.client, cx),
            _ => status::chrome_text(self, cx),
        }
    }

    fn wake_at(&self, cx: &Context) -> Option<Duration> {
        if let Mode::Reviewing(review) = &self.mode {
            return review.wake_at(cx);
        }
        let spinner =
            self.client.state().thinking_since.map(|since| status::next_spinner_step(since, cx.now));
        self.viewer.timeline.is_playing().then_some(cx.now + FRAME).or(spinner)
    }
}

impl<G: FullScreenGame> GameScreen for Play<G> {
    fn help(&self) -> Box<dyn Screen> {
        Box::new(Help::<G>::new(
            Action::all_in(G::SCOPE).filter(|&action| self.refusal_of(action).is_none()).collect(),
        ))
    }

    fn catch_up(&mut self, cx: &Context) {
        self.viewer.timeline.advance(cx.now);
        let revision = self.client.session().revision();
        loop {
            while let Some(event) = self.client.next_event(cx.now) {
                self.hear(event, cx);
                self.last_status = self.client.session().status();
            }
            if self.play_queued_move(cx).is_none() {
                break;
            }
        }
        if G::HAS_SECRETS && revision != self.client.session().revision() {
            self.viewer.look_again(&self.client);
        }
    }

    fn hold(&mut self, is_held: bool, cx: &Context) {
        self.set_held(is_held, cx);
    }

    fn take_restart(&mut self) -> bool {
        std::mem::take(&mut self.has_restarted)
    }

    fn table_wakes_at(&self, cx: &Context) -> Option<Duration> {
        self.client.wake_at().into_iter().chain(self.client.clock_changes_at(cx.now)).min()
    }

    fn clocks(&self, is_covered: bool, cx: &Context) -> Vec<ClockFace> {
        let is_in_the_panel = !is_covered
            && !self.places.panels.is_empty()
            && !matches!(self.mode, Mode::Reviewing(_) | Mode::Inviting(_));
        let is_history = is_covered && self.client.session().status().is_over();
        if is_in_the_panel || is_history { Vec::new() } else { draw::clock_faces(self, cx) }
    }

    fn is_hosted(&self) -> bool {
        self.client.is_hosted()
    }

    fn is_hosting_anyone(&self) -> bool {
        self.owner().is_some_and(Owner::has_company)
    }

    fn dismissal(&self) -> Option<Dismissal> {
        self.client.dismissal()
    }

    fn suspend(&mut self, now: Duration, stop: &mut dyn FnMut() -> Duration) {
        if let Some(owner) = self.owner() {
            owner.suspend(now, stop);
        }
    }

    fn close(&mut self, cx: &Context) -> Option<SaveError> {
        if let Some(ownership) = &mut self.ownership {
            ownership.owner.close(cx.now);
            ownership.reception = None;
        }
        while self.client.next_event(cx.now).is_some() {}
        self.save_failure()
    }

    fn parting_words(&self) -> String {
        let session = self.client.session();
        let Some(owner) = self.owner() else { return self.guests_parting_words() };
        let is_kept = owner.has_annotations() || owner.save_failure().is_some();
        if session.turns().is_empty() && !session.status().is_over() && !is_kept {
            return String::new();
        }
        session.summary(None) + &owner.parting_words()
    }
}
