//! Setting up a position, to analyse it or to play it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::analysis::AnalysisBoard;
use super::clipboard::{self, PasteError};
use super::new_game::NewGame;
use super::{Flow, Screen};
use crate::record::Record;
use crate::rules::Seat;
use crate::session::Player;
use crate::text::{pad, sentence};
use crate::tui::boards::{BoardWidget, Draft, FullScreenGame, Panels, Phase, Places, Scene, Tool};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::names::Names;
use crate::tui::paint::{Surface, take_top};
use crate::tui::panels::{ChromeText, Notice};
use crate::tui::theme::Role;

/// A setting's value, with an arrow at each side.
const VALUE_WIDTH: u16 = 10;

pub(super) struct Editor<G: FullScreenGame> {
    draft: Box<dyn Draft<G>>,
    /// The rules and players that it is for.
    base: Record,
    /// The draft as it stands, and why it cannot be played, if it cannot.
    view: G::View,
    fault: Option<String>,
    widget: G::Board,
    places: Places,
    tool: usize,
    notice: Option<Notice>,
}

impl<G: FullScreenGame> Editor<G> {
    /// `None` in a game that cannot be set up.
    pub(super) fn of(position: &G, mut base: Record, cx: &Context) -> Option<Self> {
        let view = position.view(None);
        base.numbering = cx.settings.numbering;
        let (draft, widget) = (position.draft()?, G::Board::new(&view));
        let mut editor =
            Self { draft, base, view, fault: None, widget, places: Places::default(), tool: 0, notice: None };
        editor.check();
        Some(editor)
    }

    fn check(&mut self) {
        let position = self.draft.position();
        (self.base.position, self.view) = (position.write_position(), position.view(None));
        self.fault = match self.base.open::<G>() {
            _ if position.status().is_over() => {
                Some(format!("the game is already over: {}", G::explain_end(&self.view)))
            }
            Ok(_) => None,
            Err(error) => Some(error.to_string()),
        };
    }

    fn apply(&mut self, tool: usize, by: i8) {
        self.tool = tool;
        self.draft.apply(tool, by);
        self.check();
    }

    /// A refusal is a clause.
    fn respond_to(&mut self, input: &Input, cx: &Context) -> Result<Flow, String> {
        let tools = self.draft.tools();
        let is_a_setting = matches!(tools.get(self.tool), Some(Tool::Setting(..)));
        let numbered = input
            .character()
            .and_then(|digit| digit.to_digit(10)?.checked_sub(1))
            .map(|index| index as usize);
        match *input {
            Input::Action(Action::Cancel) => return Ok(Flow::Close),
            Input::Action(Action::Explore | Action::NewGame) if self.fault.is_some() => {
                return Err(format!(
                    "it cannot be played, since {}",
                    self.fault.as_deref().unwrap_or_default()
                ));
            }
            Input::Action(Action::Explore) => {
                let game = clipboard::open::<G>(&self.base).map_err(|error| error.to_string())?;
                return AnalysisBoard::open(game, cx).map(Flow::Open);
            }
            Input::Action(Action::NewGame) => {
                return Ok(Flow::Open(Box::new(NewGame::from_position(&self.base, cx))));
            }
            Input::Action(Action::Copy) => {
                let (flow, notice) =
                    clipboard::copied("position", self.base.position.clone().unwrap_or_default());
                self.notice = Some(notice);
                return Ok(flow);
            }
            Input::Paste(ref text) => {
                *self = self
                    .pasted(text, cx)
                    .map_err(|error| error.to_string())?
                    .ok_or("that is of another game")?
            }
            Input::Action(Action::Next) | Input::Wheel(1..) => self.tool = (self.tool + 1) % tools.len(),
            Input::Action(Action::Previous) | Input::Wheel(_) => {
                self.tool = (self.tool + tools.len() - 1) % tools.len()
            }
            Input::Action(Action::Confirm) => self.apply(self.tool, 1),
            Input::Action(Action::Left) if is_a_setting => self.apply(self.tool, -1),
            Input::Action(Action::Right) if is_a_setting => self.apply(self.tool, 1),
            Input::Action(Action::Left) => self.draft.step(-1, 0),
            Input::Action(Action::Right) => self.draft.step(1, 0),
            Input::Action(Action::Up) => self.draft.step(0, 1),
            Input::Action(Action::Down) => self.draft.step(0, -1),
            Input::Hover(Spot::Cell(place)) => self.draft.point_at(place),
            Input::Click(Spot::Cell(place)) => {
                self.draft.point_at(place);
                self.apply(
                    if matches!(tools.get(self.tool), Some(Tool::Brush(..))) { self.tool } else { 0 },
                    1,
                );
            }
            Input::Click(Spot::Entry(tool)) if matches!(tools.get(tool), Some(Tool::Button(_))) => {
                self.apply(tool, 1)
            }
            Input::Click(Spot::Entry(tool)) => self.tool = tool,
            _ => {
                if let Some(tool) = numbered.filter(|&tool| matches!(tools.get(tool), Some(Tool::Brush(..))))
                {
                    self.apply(tool, 1);
                }
            }
        }
        Ok(Flow::Stay)
    }

    /// `None` if the paste is of another game.
    fn pasted(&self, text: &str, cx: &Context) -> Result<Option<Self>, PasteError> {
        let new_game = |options| Record::new(G::KIND, options, Vec::new(), None);
        let record = clipboard::read_paste::<G>(text, new_game(self.base.options.clone()), cx)?;
        let game = (record.kind == G::KIND).then(|| clipboard::open::<G>(&record)).transpose()?;
        Ok(game.and_then(|game| {
            Self::of(game.session.live().position(), new_game(G::write_setup(game.session.setup())), cx)
        }))
    }

    fn draw_tools(&self, tools: &[Tool], mut area: Rect, surface: &mut Surface<'_>) {
        let inside = surface.panel(take_top(&mut area, tools.len() as u16 + 2), "Tools");
        let first = (self.tool + 1).saturating_sub(inside.height.into());
        for ((index, tool), row) in tools.iter().enumerate().skip(first).zip(inside.rows()) {
            let is_chosen = index == self.tool;
            let (role, mark) = if is_chosen { (Role::Selected, "▸") } else { (Role::Text, " ") };
            let (label, right) = match tool {
                Tool::Brush(label, seat) => {
                    (format!("{} {label}", index + 1), seat.map(|seat| G::Board::token(seat, surface)))
                }
                Tool::Setting(label, value) if is_chosen => {
                    (label.clone(), Some(surface.span(format!("◂{value:^8}▸"), role)))
                }
                Tool::Setting(label, value) => (label.clone(), Some(Span::raw(format!(" {value:^8} ")))),
                Tool::Button(label) => ((*label).to_owned(), None),
            };
            surface.line(row, surface.span(pad(&format!("{mark}{label}"), row.width.into()), role));
            surface.line(row, Line::from_iter(right).right_aligned());
            surface.hotspot(row, Spot::Entry(index));
            if is_chosen && matches!(tool, Tool::Setting(..)) {
                let half = |from_the_right| Rect {
                    x: row.right().saturating_sub(from_the_right),
                    width: VALUE_WIDTH / 2,
                    ..row
                };
                surface.hotspot(half(VALUE_WIDTH), Spot::Action(Action::Left));
                surface.hotspot(half(VALUE_WIDTH / 2), Spot::Action(Action::Right));
            }
        }
    }
}

impl<G: FullScreenGame> Screen for Editor<G> {
    fn scope(&self) -> Scope {
        Scope::Analysis(G::KIND)
    }

    fn names(&self) -> Names {
        Names::of::<G>(&vec![Player::Someone; Seat::MOST])
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.notice.take_if(|_| !matches!(input, Input::Hover(_)));
        self.respond_to(&input, cx).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::warning(sentence(refusal)));
            Flow::Stay
        })
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        self.widget.point_at(&self.view, self.draft.cursor());
        self.places = self.widget.arrange(&self.view, area, Panels::Beside, cx.is_ascii());
    }

    fn draw(&self, _: Rect, surface: &mut Surface<'_>) {
        let (scene, tools) = (
            Scene { phase: Phase::Editing(self.draft.cursor()), ..Scene::still(&self.view) },
            self.draft.tools(),
        );
        self.widget.draw(&scene, surface);
        let mut area = self.places.panels;
        if !area.is_empty() {
            self.draw_tools(&tools, take_top(&mut area, tools.len() as u16 + 2), surface);
            self.widget.draw_panel(&scene, &mut area, surface);
        }
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let advice = match &self.draft.tools()[self.tool] {
            Tool::Brush(label, _) if self.places.panels.is_empty() => {
                format!("{label}: {{confirm}} or a click.")
            }
            Tool::Brush(label, _) => {
                format!("{label}: {{confirm}} or a click uses it. A tool's number uses it at once.")
            }
            Tool::Setting(label, value) => format!("{label}: {value}. {{left}} and {{right}} change it."),
            Tool::Button(label) => format!("{label}: {{confirm}} does it."),
        };
        let advice = cx.with_keys(&advice, Scope::Everywhere);
        // Without the panel, only the message says which tool is in hand.
        let fault = self
            .fault
            .as_ref()
            .filter(|_| !self.places.panels.is_empty())
            .map(|fault| Notice::warning(sentence(fault)));
        ChromeText {
            title: "Set up",
            subtitle: G::TITLE.into(),
            corner: self.fault.as_ref().map(|_| Notice::warning("Not playable yet")),
            message: self.notice.clone().or(fault).unwrap_or_else(|| Notice::plain(advice)).into(),
            hints: vec![
                Hint(&[Action::Next], "tool"),
                Hint(&[Action::Explore], "analyse"),
                Hint(&[Action::NewGame], "play it"),
                Hint(&[Action::Confirm], "use"),
                Hint(&[Action::Left, Action::Up, Action::Down, Action::Right], "cell"),
                Hint(&[Action::Copy], "copy"),
            ],
            exits: ChromeText::BACK,
        }
    }
}
