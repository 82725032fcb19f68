//! Every command that applies to the screen underneath. Typing narrows the list, and Enter runs one.

use ratatui::layout::{Margin, Rect};

use super::{Flow, Screen};
use crate::text::{capitalised, pad};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Key};
use crate::tui::paint::{Surface, centred, width_of};
use crate::tui::panels::{ChromeText, Field, MessageLine, Notice, form};
use crate::tui::theme::Role;

const COLUMN_WIDTH: u16 = 39;
const ALWAYS: [Action; 3] = [Action::Theme, Action::Mouse, Action::Quit];

struct Command {
    action: Action,
    name: String,
    key: String,
}

struct CommandList {
    commands: Vec<Command>,
    search: Field,
    /// Among those that are listed.
    chosen: usize,
    /// The rows and columns that there is room for.
    grid: (usize, usize),
}

/// `None` while the screen is taking a line of text, which a command would only get in the way of.
pub(in crate::tui) fn command_list(screen: &dyn Screen, cx: &Context) -> Option<Box<dyn Screen>> {
    let (text, own) = (screen.chrome_text(cx), screen.commands());
    let escape = text.escape.hint();
    let hinted = |&Hint(actions, label): &Hint| match *actions {
        [action] if !own.contains(&action) && action.ability().is_none() => {
            Some((action, capitalised(label)))
        }
        _ => None,
    };
    let named = own.iter().chain(&ALWAYS).map(|&action| (action, action.meaning().into()));
    let rules = (Action::Rules, Action::Rules.meaning().into());
    let all =
        [rules].into_iter().chain(text.hints.iter().filter_map(hinted)).chain(named).chain(hinted(&escape));
    let commands = all.map(|(action, name)| Command { action, name, key: cx.key(action) }).collect();
    let list = CommandList { commands, search: Field::default(), chosen: 0, grid: (1, 1) };
    matches!(text.message, MessageLine::Notice(_)).then(|| Box::new(list) as _)
}

impl CommandList {
    /// Those that have every word of the search, in their names or in the names that the settings give them.
    fn listed(&self) -> Vec<&Command> {
        let search = self.search.text().to_lowercase();
        let matches = |command: &&Command| {
            let names = format!("{} {}", command.name.to_lowercase(), command.action.name());
            search.split_whitespace().all(|word| names.contains(word))
        };
        let mut listed: Vec<_> = self.commands.iter().filter(matches).collect();
        listed.sort_by_key(|command| !command.name.to_lowercase().starts_with(search.trim()));
        listed
    }

    /// How many of the listed commands are above the view.
    fn first(&self) -> usize {
        (self.chosen + 1).saturating_sub(self.grid.0 * self.grid.1)
    }
}

impl Screen for CommandList {
    fn opened_by(&self) -> Option<Action> {
        Some(Action::Help)
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        let (count, rows) = (self.listed().len(), self.grid.0);
        self.chosen = form::steer(&input, self.chosen, count).unwrap_or(self.chosen);
        // A key that is no character, such as Ctrl-T, means what the list says it does.
        let is_pressed = |&action: &Action| match input {
            Input::Key(event) => {
                Key::pressed(event).is_some_and(|key| cx.keymap().keys(action).contains(&key))
            }
            _ => input == Input::Action(action) && matches!(action, Action::Explore | Action::Copy),
        };
        if let Some(action) = self.commands.iter().map(|command| command.action).find(is_pressed) {
            return Flow::Perform(action);
        }
        match input {
            Input::Action(Action::Cancel) => return Flow::Close,
            Input::Key(_) if input.character() == Some('?') => return Flow::Close,
            Input::Action(Action::Confirm) | Input::Click(Spot::Entry(_)) => {
                return self
                    .listed()
                    .get(self.chosen)
                    .map_or(Flow::Stay, |command| Flow::Perform(command.action));
            }
            Input::Hover(Spot::Entry(index)) => self.chosen = index,
            Input::Action(Action::Left) => self.chosen = self.chosen.saturating_sub(rows),
            Input::Action(Action::Right) => self.chosen = (self.chosen + rows).min(count.saturating_sub(1)),

            Input::Key(_) | Input::Paste(_) => {
                self.search.edit(&input);
                self.chosen = 0;
            }
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, area: Rect, _: &Context) {
        let columns = usize::from(area.width / COLUMN_WIDTH).clamp(1, 2);
        // A row is left for the line of advice.
        let rows = self.commands.len().div_ceil(columns).min(area.height.saturating_sub(1).into());
        self.grid = (rows.max(1), columns);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let (rows, columns) = self.grid;
        let area = centred(
            Rect { height: area.height.saturating_sub(1), ..area }.inner(Margin::new(1, 0)),
            columns as u16 * COLUMN_WIDTH,
            rows as u16,
        );
        let width = area.width / columns as u16;
        for ((index, command), place) in
            self.listed().into_iter().enumerate().skip(self.first()).zip(0..rows * columns)
        {
            let row = Rect::new(
                area.x + (place / rows) as u16 * width,
                area.y + (place % rows) as u16,
                width.saturating_sub(1),
                1,
            );
            let [role, key_role] =
                if index == self.chosen { [Role::Selected; 2] } else { [Role::Text, Role::Key] };
            let key = format!("{}{}", if index == self.chosen { "▸" } else { " " }, pad(&command.key, 7));
            let name = pad(&command.name, row.width.saturating_sub(width_of(&key)).into());
            surface.line(row, vec![surface.span(key, key_role), surface.span(name, role)]);
            surface.hotspot(row, Spot::Entry(index));
        }
    }

    fn chrome_text(&self, _: &Context) -> ChromeText<'_> {
        let listed = self.listed().len();
        let advice = match listed.saturating_sub(self.first() + self.grid.0 * self.grid.1) {
            _ if listed == 0 => "No command has that in its name.".into(),
            0 => "Type a word to find a command.".into(),
            more => format!("▼ {more} more. Type to search."),
        };
        let message = MessageLine::Prompt("Search:", &self.search, Notice::aside(advice));
        let hints = vec![Hint(&[Action::Up, Action::Down], "choose"), Hint(&[Action::Confirm], "run it")];
        ChromeText::new("All commands", message, hints)
    }
}
