//! Setting up a position, to analyse it or to play it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::analysis::AnalysisBoard;
use super::clipboard::{self, PasteError};
use super::new_game::NewGame;
use super::{Flow, Screen, numbered_choice};
use crate::games::{AnyPosition, AnyView, GameKind};
use crate::record::Record;
use crate::rules::{Game, Message, message};
use crate::session::Names;
use crate::store::{Home, OpenGame};
use crate::text::pad;
use crate::tui::boards::{self, AnyBoard, Areas, Draft, Panels, Phase, Scene, Tool};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Scope};
use crate::tui::paint::{Surface, take_top};
use crate::tui::panels::{ChromeText, Escape, Notice};
use crate::tui::theme::Role;

/// The width of a setting's value, with an arrow at each side.
const VALUE_WIDTH: u16 = 10;

pub(super) struct Editor {
    draft: Box<dyn Draft>,
    /// The rules and players that it is for.
    base: Record,
    /// The draft as it stands, and why it cannot be played, if it cannot.
    view: AnyView,
    fault: Option<Message>,
    widget: AnyBoard,
    areas: Areas,
    tool: usize,
    /// The position that leaving would not lose: the one that it began with, or that was last copied.
    kept: Option<String>,
    /// Whether the last key asked to leave, and was asked to confirm.
    is_leaving: bool,
    notice: Option<Notice>,
}

impl Editor {
    /// `None` in a game that cannot be set up.
    pub(super) fn of(position: &AnyPosition, mut base: Record, cx: &Context) -> Option<Self> {
        let view = position.view(None);
        base.numbering = cx.settings.numbering;
        let (draft, widget) = (boards::draft(position)?, AnyBoard::new(&view));
        let mut editor = Self {
            draft,
            base,
            view,
            fault: None,
            widget,
            areas: Areas::default(),
            tool: 0,
            kept: position.write_position(),
            is_leaving: false,
            notice: None,
        };
        editor.check();
        Some(editor)
    }

    fn check(&mut self) {
        let position = self.draft.position();
        (self.base.position, self.view) = (position.write_position(), position.view(None));
        self.fault = match self.base.open() {
            _ if position.status().is_over() => {
                Some(message!["the game is already over: ", self.view.explain_end()])
            }
            Ok(_) => None,
            Err(error) => Some(error.to_string().into()),
        };
    }

    fn apply(&mut self, tool: usize, by: i8) {
        self.tool = tool;
        self.draft.apply(tool, by);
        self.check();
    }

    /// A refusal is a clause.
    fn respond_to(&mut self, input: &Input, cx: &Context) -> Result<Flow, Message> {
        let tools = self.draft.tools();
        let is_a_setting = matches!(tools.get(self.tool), Some(Tool::Setting(..)));
        let numbered = numbered_choice(input);
        let is_leaving = !matches!(input, Input::Hover(_)) && std::mem::take(&mut self.is_leaving);
        match *input {
            Input::Action(Action::Confirm) if is_leaving => return Ok(Flow::Close),
            _ if is_leaving => {}
            Input::Action(Action::Cancel) if self.kept == self.base.position => return Ok(Flow::Close),
            Input::Action(Action::Cancel) => self.is_leaving = true,
            Input::Action(Action::Explore | Action::NewGame) if self.fault.is_some() => {
                return Err(message!["it cannot be played, since ", self.fault.clone()]);
            }
            Input::Action(Action::Explore) => {
                let game = OpenGame::new(&self.base, Home::SavedGames).map_err(|error| error.to_string())?;
                return AnalysisBoard::open(game, cx);
            }
            Input::Action(Action::NewGame) => {
                return Ok(Flow::Open(Box::new(NewGame::from_position(&self.base, cx))));
            }
            Input::Action(Action::Copy) => {
                let (flow, notice) =
                    clipboard::copied("position", self.base.position.clone().unwrap_or_default());
                (self.notice, self.kept) = (Some(notice), self.base.position.clone());
                return Ok(flow);
            }
            Input::Paste(ref text) => {
                *self = Self {
                    kept: self.kept.clone(),
                    ..self.pasted(text, cx)?.ok_or("that is of another game")?
                }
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
        let new_game = |options| Record::new(self.base.kind, options, Vec::new(), None);
        let session = clipboard::read_paste(text, new_game(self.base.options.clone()), cx)?.session;
        let position = Some(session.live().position()).filter(|_| session.kind() == self.base.kind);
        Ok(position.and_then(|position| Self::of(position, new_game(session.setup().options()), cx)))
    }

    fn draw_tools(&self, tools: &[Tool], area: Rect, surface: &mut Surface<'_>) {
        let inside = surface.panel(area, "Tools");
        let first = (self.tool + 1).saturating_sub(inside.height.into());
        for ((index, tool), row) in tools.iter().enumerate().skip(first).zip(inside.rows()) {
            let is_chosen = index == self.tool;
            let (role, mark) = if is_chosen { (Role::Selected, "▸") } else { (Role::Text, " ") };
            let (label, right) = match tool {
                Tool::Brush(label, seat) => {
                    (format!("{} {label}", index + 1), seat.and_then(|seat| boards::token(seat, surface)))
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

impl Screen for Editor {
    fn scope(&self) -> Scope {
        Scope::Analysis(self.base.kind)
    }

    fn names(&self) -> Names {
        Names::of_sides(self.base.kind)
    }

    fn commands(&self) -> Vec<Action> {
        vec![Action::Explore, Action::NewGame, Action::Copy]
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.notice.take_if(|_| !matches!(input, Input::Hover(_)));
        self.respond_to(&input, cx).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::refusal(refusal));
            Flow::Stay
        })
    }

    fn update(&mut self, area: Rect, cx: &Context) {
        self.widget.point_at(&self.view, self.draft.cursor());
        self.areas = self.widget.arrange(&self.view, area, Panels::Beside, cx.grain());
    }

    fn draw(&self, _: Rect, surface: &mut Surface<'_>) {
        let (scene, tools) = (
            Scene { phase: Phase::Editing(self.draft.cursor()), ..Scene::still(&self.view) },
            self.draft.tools(),
        );
        self.widget.draw(&scene, surface);
        let mut area = self.areas.panels;
        if !area.is_empty() {
            self.draw_tools(&tools, take_top(&mut area, tools.len() as u16 + 2), surface);
            self.widget.draw_panel(&scene, &mut area, surface);
        }
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let ages = if self.base.kind == GameKind::Topsy { " Digits: order played." } else { "" };
        let advice = match &self.draft.tools()[self.tool] {
            Tool::Brush(label, _) if self.areas.panels.is_empty() => {
                format!("{label}.{ages}")
            }
            Tool::Brush(label, _) => {
                format!("{label}: the arrows choose a cell, and {{confirm}} uses the tool there.")
            }
            Tool::Setting(label, value) => format!("{label}: {value}. {{left}} and {{right}} change it."),
            Tool::Button(label) => format!("{label}: {{confirm}} does it."),
        };
        let advice = cx.with_keys(&advice, Scope::Everywhere);
        // Without the panel, only the message says which tool is in hand.
        let fault = self.fault.as_ref().filter(|_| !self.areas.panels.is_empty()).map(Notice::refusal);
        if self.is_leaving {
            let question = Notice::warning("Throw this position away?");
            return ChromeText {
                escape: Escape::Keep,
                ..ChromeText::new("Set up", question, vec![Hint(&[Action::Confirm], "yes")])
            };
        }
        let hints = vec![
            Hint(&[Action::Next], "tool"),
            Hint(&[Action::Confirm], "use"),
            Hint(&[Action::Explore], "analyse"),
            Hint(&[Action::NewGame], "new game here"),
        ];
        let message = self.notice.clone().or(fault).unwrap_or_else(|| Notice::plain(advice));
        ChromeText {
            subtitle: self.base.kind.title().into(),
            corner: self.fault.as_ref().map(|_| Notice::warning("Not playable yet")),
            ..ChromeText::new("Set up", message, hints)
        }
    }
}
