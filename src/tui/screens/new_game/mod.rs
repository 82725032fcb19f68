//! Choosing a game, its rules and its players, checked at every key.

mod form;

use ratatui::layout::{Margin, Rect};

use self::form::{Form, Row};
use super::{Flow, Screen, start_game};
use crate::record::Record;
use crate::rules::{OptionKind, Seat};
use crate::runner::Plan;
use crate::session::Player;
use crate::store::{Home, OpenGame};
use crate::table::Hosting;
use crate::text::{pad, sentence, shorten};
use crate::tui::boards::Picture;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::{Surface, centred, take_left, width_of};
use crate::tui::panels::{ChromeText, Field, Notice};
use crate::tui::theme::Role;

const LABEL_WIDTH: u16 = 13;
const FORM_WIDTH: u16 = 38;
const LARGEST: (u16, u16) = (100, 26);

/// What is wrong with the form, and the option at fault if one is.
type Fault = (String, Option<&'static str>);

pub(super) struct NewGame {
    form: Form,
    focus: usize,
    /// Whether the row in focus has been typed in. The first character replaces a number.
    is_typing: bool,
    checked: Result<(Record, Picture), Fault>,
    /// Why it could not be started.
    failure: Option<String>,
}

impl NewGame {
    pub(super) fn like(record: &Record, plan: Option<Plan>, cx: &Context) -> Self {
        Self::new(record, None, plan, cx)
    }

    /// The same game with guests in all seats but the first.
    pub(super) fn for_a_guest(record: &Record, cx: &Context) -> Self {
        let mut record = record.clone();
        let own = record.players.iter().find(|player| matches!(player, Player::Named(_))).cloned();
        record.players = vec![own.unwrap_or_else(|| cx.preferences().person())];
        let hosting = Hosting { guests: Seat::ALL[1..].iter().copied().collect(), allows_coach: false };
        Self::like(&record, Some(Plan { hosting, listen: cx.settings.listen.unwrap_or_default() }), cx)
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

    fn start(&mut self, cx: &Context) -> Option<Box<dyn Screen>> {
        let (record, _) = self.checked.as_ref().ok()?;
        self.form.remember(record, cx);
        let game = OpenGame::new(&cx.deal(record), Home::SavedGames).ok()?;
        let started = start_game(game, cx.next_seed(), self.form.plan().ok()?, cx);
        if let Err(error) = &started {
            self.failure = Some(sentence(error));
            self.focus_on(self.form.rows().iter().position(|row| matches!(row, Row::Listen))?);
        }
        started.ok()
    }

    fn advice(&self, cx: &Context) -> &'static str {
        match self.row() {
            Row::Player(_) if cx.services.can_host() => {
                "Type a name, or {right} for the computer, or {left} for a guest far away."
            }
            Row::Listen => "Where guests connect. 0 picks any free port, and ADDRESS:PORT one address.",
            Row::Coach => "Whether everyone may use tips and evaluation before the game is over.",
            Row::Player(_) => "Type a name, or {right} for the computer at level 1 to 6.",
            Row::Option(option) if matches!(option.kind, OptionKind::Number) => {
                "Type a number, or change it with {left} and {right}."
            }
            Row::Clock => "Minutes each + seconds a move. Type your own, or choose with {left} and {right}.",
            Row::Repetition => "How often a position may stand. Automatic is 3 against a computer, else off.",
            _ => "Change it with {left} and {right}.",
        }
    }
}

fn check(form: &Form, cx: &Context) -> Result<(Record, Picture), Fault> {
    let record = form.plan().and_then(|_| form.record()).map_err(|error| (error.to_string(), None))?;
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
            Input::Action(Action::Cancel) => return Flow::Close,
            Input::Action(Action::Help) => return Flow::Help,
            Input::Action(Action::Confirm) => return self.start(cx).map_or(Flow::Stay, Flow::Start),
            Input::Action(Action::Down | Action::Next) | Input::Wheel(1..) => self.focus_on(self.focus + 1),
            Input::Action(Action::Up | Action::Previous) | Input::Wheel(_) => {
                self.focus_on(self.focus + rows - 1)
            }
            Input::Action(Action::First) => self.focus_on(0),
            Input::Action(Action::Last) => self.focus_on(rows - 1),
            Input::Click(Spot::Entry(index)) => self.focus_on(index),
            Input::Action(Action::Left) => self.form.step(self.row(), -1, cx),
            Input::Action(Action::Right) => self.form.step(self.row(), 1, cx),
            Input::Key(_) | Input::Paste(_) => self.type_in(&input),
            _ => return Flow::Stay,
        }
        (self.checked, self.failure) = (check(&self.form, cx), None);
        Flow::Stay
    }

    fn update(&mut self, _: Rect, _: &Context) {}

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let rows = self.form.rows();
        let mut stage = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        let column = take_left(&mut stage, FORM_WIDTH);
        let spacing = if usize::from(column.height) >= 2 * rows.len() { 2 } else { 1 };
        let column = centred(column, FORM_WIDTH, rows.len() as u16 * spacing);
        let blamed = self.checked.as_ref().err().and_then(|&(_, key)| key);
        let first = (self.focus + 1).saturating_sub((column.height / spacing).into());
        for ((index, &row), mut line) in
            rows.iter().enumerate().skip(first).zip(column.rows().step_by(spacing.into()))
        {
            surface.hotspot(line, Spot::Entry(index));
            let is_at_fault = matches!(row, Row::Option(option) if Some(option.key) == blamed);
            let label =
                surface.span(self.form.label(row), if is_at_fault { Role::Warning } else { Role::Muted });
            surface.line(take_left(&mut line, LABEL_WIDTH), label);
            let room = usize::from(line.width.saturating_sub(6));
            let value = shorten(&self.form.value(row), room);
            if index != self.focus {
                surface.line(line, format!("   {value}"));
                continue;
            }
            surface.line(line, surface.span(format!(" ◂ {} ▸ ", pad(&value, room)), Role::Selected));
            surface.hotspot(Rect { width: 3, ..line }, Spot::Action(Action::Left));
            surface.hotspot(
                Rect { x: line.right().saturating_sub(3), width: 3, ..line },
                Spot::Action(Action::Right),
            );
            let is_typed = self.form.text(row).is_some_and(|text| text == self.form.value(row));
            surface.rest_cursor(line.x + 3 + if is_typed { width_of(&value) } else { 0 }, line.y);
        }
        if let (Ok((_, picture)), true) = (&self.checked, stage.width > 12) {
            picture.draw(stage.inner(Margin::new(1, 1)), surface);
        }
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let message = match &self.checked {
            Ok(_) => self.failure.clone().map_or_else(
                || Notice::plain(cx.with_keys(self.advice(cx), Scope::Everywhere)),
                Notice::warning,
            ),
            Err((reason, _)) => Notice::warning(sentence(reason)),
        };
        let hints = vec![
            Hint(&[Action::Confirm], "start"),
            Hint(&[Action::Up, Action::Down], "choose"),
            Hint(&[Action::Left, Action::Right], "change"),
        ];
        ChromeText::new("New game", message, hints)
    }
}
