//! Choosing a game, its rules and its players, checked at every key.

mod form;

use ratatui::layout::{Margin, Rect};

use self::form::{Form, Occupant, Row};
use super::{Flow, Screen, start_game};
use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{Options, Seat};
use crate::runner::{Plan, Proposal};
use crate::session::Player;
use crate::store::{Home, OpenGame};
use crate::table::Hosting;
use crate::text::sentence;
use crate::tui::boards::Picture;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::{Surface, centred, take_left};
use crate::tui::panels;
use crate::tui::panels::form::{FormRow, steer};
use crate::tui::panels::{ChromeText, Field, Notice};

const LARGEST: (u16, u16) = (100, 26);

/// What is wrong with the form, and the option at fault if one is.
type Fault = (String, Option<&'static str>);

pub(super) struct NewGame {
    form: Form,
    focus: usize,
    /// Whether the row in focus has been typed in. The first character replaces a number.
    is_typing: bool,
    checked: Result<(Record, Picture), Fault>,
    /// Why the game could not be started.
    failure: Option<String>,
}

impl NewGame {
    pub(super) fn like(record: &Record, plan: Option<Plan>, cx: &Context) -> Self {
        Self::new(record, None, plan, cx)
    }

    /// A game of this kind against the computer, or against whoever plays in `record` if they are anyone in particular.
    pub(super) fn of_kind(kind: GameKind, record: &Record, cx: &Context) -> Self {
        let mut screen = Self::like(record, None, cx);
        if kind != record.kind {
            screen.form.choose_game(kind, cx);
        }
        if record.players.iter().all(|player| *player == Player::Someone) {
            screen.form.face(Occupant::Computer(cx.preferences().level.unwrap_or_default()));
            screen.form.set_text(Row::Name(Seat::P1), &cx.preferences().person().title().unwrap_or_default());
        }
        Self { checked: check(&screen.form, cx), ..screen }
    }

    /// The same game with guests in all seats but the first.
    pub(super) fn for_a_guest(record: &Record, cx: &Context) -> Self {
        let mut record = record.clone();
        let own = record.players.iter().find(|player| matches!(player, Player::Named(_))).cloned();
        record.players = vec![own.unwrap_or_else(|| cx.preferences().person())];
        let hosting = Hosting { guests: Seat::ALL[1..].iter().copied().collect(), allows_coach: false };
        Self::like(&record, Some(Plan { hosting, listen: cx.settings.listen.unwrap_or_default() }), cx)
    }

    /// A challenge to a member, to anyone if the opponent has no name, or to the computer.
    pub(super) fn at_a_club(kind: GameKind, opponent: Player, cx: &Context) -> Self {
        let record = Record::new(kind, Options::default(), vec![Player::Someone, opponent], None);
        let form = Form::at_a_club(&record, cx.services.club.as_ref().is_some_and(|club| club.is_a_member()));
        Self { checked: check(&form, cx), form, focus: 0, is_typing: false, failure: None }
    }

    /// The record's position settles the game and its rules, and the rest is to be chosen.
    pub(super) fn from_position(record: &Record, cx: &Context) -> Self {
        Self::new(record, record.position.clone(), None, cx)
    }

    fn new(record: &Record, position: Option<String>, plan: Option<Plan>, cx: &Context) -> Self {
        let usual = || Plan { listen: cx.settings.listen.unwrap_or_default(), ..Plan::default() };
        let form = Form::like(record, position, cx.services.can_host().then(|| plan.unwrap_or_else(usual)));
        Self { checked: check(&form, cx), form, focus: 0, is_typing: false, failure: None }
    }

    fn row(&self) -> Row {
        self.form.rows().get(self.focus).copied().unwrap_or(Row::Preset)
    }

    fn focus_on(&mut self, index: usize) {
        self.focus = index % self.form.rows().len();
        self.is_typing = false;
    }

    fn type_in(&mut self, input: &Input) {
        let row = self.row();
        let Some(text) = self.form.text(row) else { return };
        let replaces = !self.is_typing
            && matches!(row, Row::Option(_) | Row::Clock | Row::Listen)
            && input.character().is_some();
        let mut field = Field::new(if replaces { String::new() } else { text });
        field.edit(input);
        self.form.set_text(row, field.text());
        self.is_typing = true;
    }

    fn start(&mut self, cx: &Context) -> Option<Flow> {
        self.checked.as_ref().ok()?;
        if let Some(club) = &cx.services.club {
            let proposal = self.form.proposal().ok()?;
            let client = club
                .propose(&proposal, cx.now)
                .map_err(|clause| self.failure = Some(sentence(clause)))
                .ok()?;
            let level = proposal.record.players.iter().find_map(Player::level);
            cx.remember(|preferences| preferences.level = level.or(preferences.level));
            return Some(Flow::to_a_game(client, cx));
        }
        self.form.draw_lots(cx.next_seed());
        let record = &self.form.record().ok()?;
        self.form.remember(record, cx);
        let game = OpenGame::new(&cx.deal(record), Home::SavedGames).ok()?;
        let started = start_game(game, cx.next_seed(), self.form.plan().ok()?, cx);
        if let Err(error) = &started {
            (self.failure, self.form.shows_more) = (Some(sentence(error)), false);
            self.focus_on(self.form.rows().iter().position(|row| matches!(row, Row::Listen))?);
        }
        started.ok().map(Flow::Start)
    }

    /// A change may add rows or take them away, so the focus follows the row that was changed.
    fn step(&mut self, by: isize, cx: &Context) {
        let row = self.row();
        self.form.step(row, by, cx);
        self.focus = self.form.rows().into_iter().position(|other| other.is_same(row)).unwrap_or(0);
    }

    fn turn_the_page(&mut self) {
        self.form.turn_the_page();
        self.focus_on(0);
    }
}

fn check(form: &Form, cx: &Context) -> Result<(Record, Picture), Fault> {
    let record = form.plan().and_then(|_| form.record()).map_err(|error| (error.to_string(), None))?;
    if form.is_at_a_club() {
        Proposal::check_the_size(&record.options).map_err(|error| (error.to_string(), Some(error.key)))?;
    }
    let mut sample = record.dealt(0);
    sample.numbering = cx.settings.numbering;
    let (session, _) = sample.open().map_err(|error| (error.to_string(), error.key))?;
    Ok((record, Picture::of(&session)))
}

impl Screen for NewGame {
    fn takes_text(&self) -> bool {
        self.form.text(self.row()).is_some()
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        let rows = self.form.rows().len();
        match input {
            Input::Action(Action::Cancel) if self.form.shows_more => self.turn_the_page(),
            Input::Action(Action::Cancel) => return Flow::Close,
            Input::Action(Action::Confirm | Action::Right) if matches!(self.row(), Row::More) => {
                self.turn_the_page()
            }
            Input::Click(Spot::Entry(index)) if matches!(self.form.rows().get(index), Some(Row::More)) => {
                self.turn_the_page()
            }
            Input::Action(Action::Confirm) => return self.start(cx).unwrap_or(Flow::Stay),

            Input::Action(Action::Left) => self.step(-1, cx),
            Input::Action(Action::Right) => self.step(1, cx),
            Input::Key(_) | Input::Paste(_) => self.type_in(&input),
            _ => match steer(&input, self.focus, rows) {
                Some(focus) => self.focus_on(focus),
                None => return Flow::Stay,
            },
        }
        (self.checked, self.failure) = (check(&self.form, cx), None);
        Flow::Stay
    }

    fn update(&mut self, _: Rect, _: &Context) {}

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let blamed = self.checked.as_ref().err().and_then(|&(_, key)| key);
        let describe = |row| FormRow {
            is_at_fault: matches!(row, Row::Option(option) if Some(option.key) == blamed),
            ..self.form.describe(row)
        };
        let mut stage = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        let column = take_left(&mut stage, panels::form::WIDTH);
        panels::form::draw(
            &Vec::from_iter(self.form.rows().into_iter().map(describe)),
            self.focus,
            column,
            surface,
        );
        if let (Ok((_, picture)), true) = (&self.checked, stage.width > 26) {
            take_left(&mut stage, 1);
            picture.draw(stage, surface);
        }
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let message = match &self.checked {
            Ok(_) => self.failure.clone().map_or_else(
                || Notice::aside(cx.with_keys(self.form.advice(self.row()), Scope::Everywhere)),
                Notice::warning,
            ),
            Err((reason, _)) => Notice::warning(sentence(reason)),
        };
        let hints = vec![
            Hint(&[Action::Left, Action::Right], "change"),
            Hint(
                &[Action::Confirm],
                match self.row() {
                    Row::More => "open ",
                    _ if self.form.is_a_challenge() => "send ",
                    _ => "start",
                },
            ),
            Hint(&[Action::Up, Action::Down], "choose"),
        ];
        ChromeText {
            subtitle: self.form.describe(Row::Game).value.into(),
            ..ChromeText::new("New game", message, hints)
        }
    }
}
