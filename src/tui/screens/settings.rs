//! The settings that can be changed on screen, and the keys.

use crossterm::event::KeyCode;
use ratatui::layout::{Margin, Rect};

use super::{Cover, Flow, Screen};
use crate::store::Setting;
use crate::text::sentence;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint, Key, Keymap};
use crate::tui::paint::Surface;
use crate::tui::panels::form::{self, FormRow};
use crate::tui::panels::{ChromeText, Escape, Notice};

/// Its last row leads to the keys.
#[derive(Default)]
pub(super) struct SettingsScreen {
    focus: usize,
}

#[derive(Default)]
struct KeysScreen {
    focus: usize,
    /// Whether the next key is to become that of the command in focus.
    is_listening: bool,
    /// Why the last key could not be, as a clause.
    refusal: Option<String>,
}

fn row(setting: Setting, cx: &Context) -> FormRow {
    let value = cx.value(setting);
    let (label, words, detail) = match (setting, value.as_str()) {
        (Setting::Theme, _) => ("Theme", value.as_str(), ""),
        (Setting::Speed, "1") => ("Animation", "usual speed", ""),
        (Setting::Speed, "off") => ("Animation", "off", ""),
        (Setting::Speed, _) => ("Animation", &*format!("{value} times the speed"), ""),
        (Setting::CountFrom, _) => ("First column", &*format!("is called {value}"), ""),
        (Setting::QuickDrop, "true") => ("Quick drop", "on", "a digit drops at once"),
        (Setting::QuickDrop, _) => ("Quick drop", "off", "a digit only selects"),
        (Setting::Graphics, "text") => ("Boards", "text", "drawn in characters"),
        (Setting::Graphics, _) if cx.display().is_some() => ("Boards", "pictures", ""),
        (Setting::Graphics, _) => ("Boards", "pictures", "not available here"),
        (Setting::Bell, "true") => ("Bell", "on", "beeps in games over ssh"),
        (Setting::Bell | Setting::Key(_), _) => ("Bell", "off", ""),
    };
    FormRow { label, value: words.into(), detail: detail.into(), ..FormRow::default() }
}

impl Screen for SettingsScreen {
    fn cover(&self) -> Cover {
        Cover::Holding
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        let is_chosen = input == Input::Click(Spot::Entry(self.focus));
        self.focus = form::steer(&input, self.focus, Setting::ALL_BUT_KEYS.len() + 1).unwrap_or(self.focus);
        let by = match input {
            Input::Action(Action::Cancel) => return Flow::Close,
            Input::Action(Action::Left) => -1,
            Input::Action(Action::Right | Action::Confirm) => 1,
            _ if is_chosen => 1,
            _ => return Flow::Stay,
        };
        match Setting::ALL_BUT_KEYS.get(self.focus) {
            Some(&setting) => Flow::Change(setting, cx.value_after(setting, by)),
            None => Flow::Open(Box::<KeysScreen>::default()),
        }
    }

    fn update(&mut self, _: Rect, _: &Context) {}

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let mut rows = Vec::from_iter(Setting::ALL_BUT_KEYS.iter().map(|&setting| row(setting, surface.cx)));
        rows.push(FormRow {
            label: "Keys",
            value: "see or change them".into(),
            is_a_door: true,
            ..FormRow::default()
        });
        form::draw(&rows, self.focus, area.inner(Margin::new(1, 0)), surface);
    }

    fn chrome_text(&self, _: &Context) -> ChromeText<'_> {
        let change = match Setting::ALL_BUT_KEYS.get(self.focus) {
            Some(_) => Hint(&[Action::Left, Action::Right], "change"),
            None => Hint(&[Action::Confirm], "open"),
        };
        let hints = vec![Hint(&[Action::Up, Action::Down], "choose"), change];
        ChromeText::new("Settings", Notice::plain("Changes apply at once, and are remembered."), hints)
    }
}

/// The commands first, and then the keys that steer.
fn actions() -> Vec<Action> {
    let mut actions = Vec::from_iter(Action::all());
    actions.rotate_left(Action::Disarray as usize);
    actions
}

impl KeysScreen {
    /// A key that cannot be had leaves it listening for another.
    fn hear(&mut self, key: Key, cx: &Context) -> Flow {
        let action = actions()[self.focus];
        let (keys, value) = match key.code {
            KeyCode::Esc => {
                self.is_listening = false;
                return Flow::Stay;
            }
            KeyCode::Backspace => (Keymap::default().keys(action).to_vec(), String::new()),
            _ => (vec![key], key.to_string()),
        };
        // Only a key that can be spelled can be remembered.
        let is_unknown = key.to_string().parse() != Ok(key);
        self.refusal = keys
            .into_iter()
            .find_map(|key| cx.keymap().objection_to(action, key))
            .or(is_unknown.then(|| "that key has no name".into()));
        self.is_listening = self.refusal.is_some();
        if self.is_listening { Flow::Stay } else { Flow::Change(Setting::Key(action.name()), value) }
    }
}

impl Screen for KeysScreen {
    fn takes_any_key(&self) -> bool {
        self.is_listening
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.refusal.take_if(|_| !matches!(input, Input::Hover(_)));
        match input {
            Input::Hover(_) => {}
            Input::Key(event) if self.is_listening => {
                return Key::pressed(event).map_or(Flow::Stay, |key| self.hear(key, cx));
            }
            _ if std::mem::take(&mut self.is_listening) => {}
            Input::Action(Action::Cancel) => return Flow::Close,
            _ if [Input::Action(Action::Confirm), Input::Click(Spot::Entry(self.focus))].contains(&input) => {
                self.is_listening = true
            }
            _ => self.focus = form::steer(&input, self.focus, actions().len()).unwrap_or(self.focus),
        }
        Flow::Stay
    }

    fn update(&mut self, _: Rect, _: &Context) {}

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let row = |action: Action| FormRow {
            label: action.meaning(),
            value: surface.cx.key(action),
            is_a_door: true,
            ..FormRow::default()
        };
        form::draw(
            &Vec::from_iter(actions().into_iter().map(row)),
            self.focus,
            area.inner(Margin::new(1, 0)),
            surface,
        );
    }

    fn chrome_text(&self, cx: &Context) -> ChromeText<'_> {
        let key = cx.key(actions()[self.focus]);
        let (message, hints) = match (&self.refusal, self.is_listening) {
            (Some(refusal), _) => (Notice::warning(sentence(refusal) + " Try another."), Vec::new()),
            (None, true) => {
                (Notice::warning("Press the new key, or Backspace for the usual one."), Vec::new())
            }
            (None, false) => (
                Notice::plain(format!("The key for this is now {key}.")),
                vec![Hint(&[Action::Up, Action::Down], "choose"), Hint(&[Action::Confirm], "change")],
            ),
        };
        let escape = if self.is_listening { Escape::Keep } else { Escape::Back };
        ChromeText { escape, ..ChromeText::new("Keys", message, hints) }
    }
}
