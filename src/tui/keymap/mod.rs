//! Which keys mean which actions.

mod action;
mod key;
mod layout;

use action::TABLE;
pub(crate) use action::{Action, Hint, Scope};
pub(crate) use key::Key;
pub(crate) use layout::Layout;

use crate::store::{Binding, FileError, Settings};
use crate::text::{list, quote};

pub(crate) const INTERRUPT: Key = Key::control('c');
pub(crate) const SUSPEND: Key = Key::control('z');
pub(crate) const REPAINT: Key = Key::control('l');
/// These keys mean the same in every terminal program, and so cannot be rebound.
const RESERVED: [Key; 3] = [INTERRUPT, SUSPEND, REPAINT];
/// Some terminals' Backspace.
pub(crate) const CONTROL_H: Key = Key::control('h');

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
enum BindingError {
    #[error("{} is not a command; those are {}", quote(.0), list(TABLE.iter().map(|entry| entry.name)))]
    UnknownAction(String),
    #[error(transparent)]
    Key(#[from] key::ParseKeyError),
    #[error("{0} keeps its usual meaning and cannot be rebound")]
    Reserved(Key),
    #[error("{} needs at least one key", .0.name())]
    NoKey(Action),
    #[error("{0} is also the key for {name}; give {name} another", name = .1.name())]
    Taken(Key, Action),
    #[error("{0} was the key for {name}, which now has none; give {name} another", name = .1.name())]
    OnlyKey(Key, Action),
    #[error("{0} is left out: a terminal cannot tell it from {1}")]
    NeverSent(Key, Key),
}

#[derive(Clone, Debug)]
pub(crate) struct Keymap {
    /// Each action's keys, in the order of the action table. An action may have none.
    keys: Vec<Vec<Key>>,
    /// Faults in the settings' keys that do not stop the program, such as a key that no terminal can send.
    warnings: Vec<FileError>,
}

impl Default for Keymap {
    fn default() -> Self {
        let keys =
            TABLE.iter().map(|entry| entry.keys.split(' ').filter_map(|key| key.parse().ok()).collect());
        Self { keys: keys.collect(), warnings: Vec::new() }
    }
}

impl Keymap {
    /// The defaults, with each action that the settings name given exactly the keys they list.
    pub(crate) fn from_settings(settings: &Settings) -> Result<Self, FileError> {
        let mut keymap = Self::default();
        let mut rebound = Vec::new();
        for binding in &settings.keys {
            let action = keymap
                .rebind(binding, settings)
                .map_err(|reason| settings.error_at(&binding.place, reason))?;
            rebound.extend(action.map(|action| (action, binding)));
        }
        // Only now, so that two actions can swap keys.
        for &(action, binding) in &rebound {
            let is_rebound = |rival| rebound.iter().any(|&(action, _)| action == rival);
            let at_the_line = |reason| settings.error_at(&binding.place, reason);
            let losses = keymap.take_keys_for(action, is_rebound).map_err(at_the_line)?;
            keymap.warnings.extend(losses.into_iter().map(at_the_line));
        }
        Ok(keymap)
    }

    pub(crate) fn action(&self, key: Key, place: Scope) -> Option<Action> {
        Action::all_in(place).find(|&action| self.keys(action).contains(&key))
    }

    pub(crate) fn keys(&self, action: Action) -> &[Key] {
        &self.keys[action as usize]
    }

    /// Why an action cannot be given a key, if it cannot, as a clause. Another's spare key is free to take.
    pub(crate) fn objection_to(&self, action: Action, key: Key) -> Option<String> {
        if RESERVED.contains(&key) {
            return Some(BindingError::Reserved(key).to_string());
        } else if key.character().is_some_and(|c| c.is_ascii_digit() || c.is_ascii_uppercase()) {
            return Some("digits and capitals name columns and rows".into());
        }
        let is_a_rival = |other: &Action| *other != action && other.entry().scope.meets(action.entry().scope);
        let owner = Action::all().filter(is_a_rival).find(|&other| self.keys(other).first() == Some(&key))?;
        Some(format!("that is the key for \"{}\"", owner.meaning()))
    }

    pub(crate) fn warnings(&self) -> &[FileError] {
        &self.warnings
    }

    /// For a text field, where characters are text. A command left with no other key gets its usual ones
    /// back, so that there is always a way out.
    pub(crate) fn for_typing(&self) -> Self {
        let named = |keys: &[Key]| keys.iter().copied().filter(|key| key.character().is_none()).collect();
        let choose = |(own, usual): (&Vec<Key>, Vec<Key>)| {
            Some(named(own)).filter(|own: &Vec<Key>| !own.is_empty()).unwrap_or_else(|| named(&usual))
        };
        Self { keys: self.keys.iter().zip(Self::default().keys).map(choose).collect(), warnings: Vec::new() }
    }

    /// Gives the action, unless none of the keys could ever be pressed.
    fn rebind(&mut self, binding: &Binding, settings: &Settings) -> Result<Option<Action>, BindingError> {
        let entry = TABLE
            .iter()
            .find(|entry| entry.name == binding.action)
            .ok_or_else(|| BindingError::UnknownAction(binding.action.clone()))?;
        let mut keys = binding.keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()?;
        if let Some(key) = keys.iter().find(|key| RESERVED.contains(key)) {
            return Err(BindingError::Reserved(*key));
        }
        if keys.is_empty() {
            return Err(BindingError::NoKey(entry.action));
        }
        keys.retain(|&key| {
            let Some(twin) = key.arrives_as() else { return true };
            self.warnings.push(settings.error_at(&binding.place, BindingError::NeverSent(key, twin)));
            false
        });
        Ok((!keys.is_empty()).then(|| {
            self.keys[entry.action as usize] = keys;
            entry.action
        }))
    }

    /// Takes an action's keys away from the defaults of others that are on offer in the same place. Gives a
    /// warning for each that it leaves with none.
    fn take_keys_for(
        &mut self,
        action: Action,
        is_rebound: impl Fn(Action) -> bool,
    ) -> Result<Vec<BindingError>, BindingError> {
        let mut losses = Vec::new();
        let (keys, scope) = (self.keys(action).to_vec(), action.entry().scope);
        let rivals = TABLE.iter().filter(|rival| rival.scope.meets(scope));
        for rival in rivals.filter(|rival| rival.action != action) {
            let theirs = &mut self.keys[rival.action as usize];
            let Some(&shared) = theirs.iter().find(|key| keys.contains(key)) else { continue };
            theirs.retain(|key| !keys.contains(key));
            if is_rebound(rival.action) {
                return Err(BindingError::Taken(shared, rival.action));
            } else if theirs.is_empty() && !rival.action.gives_way() {
                losses.push(BindingError::OnlyKey(shared, rival.action));
            }
        }
        Ok(losses)
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

    use super::*;
    use crate::games::GameKind;

    const TOPSY: Scope = Scope::Game(GameKind::Topsy);

    fn rebound(keys: &str) -> Result<Keymap, String> {
        Keymap::from_settings(&Settings::from_text(&format!("[keys]\n{keys}")).unwrap())
            .map_err(|e| e.to_string())
    }

    #[test]
    fn every_action_has_a_letter_or_named_key_and_none_is_shared() {
        let mut keymap = Keymap::default();
        for entry in TABLE {
            let keys = keymap.keys(entry.action);
            assert_eq!(keys.len(), entry.keys.split(' ').count(), "{}", entry.name);
            assert!(
                keys.iter().any(|key| key.character().is_none_or(|c| c.is_ascii_lowercase())),
                "{}",
                entry.name
            );
            assert_eq!(keymap.take_keys_for(entry.action, |_| true), Ok(Vec::new()));
        }
    }

    #[test]
    fn a_letter_that_is_shown_has_one_meaning_or_begins_its_label() {
        let keymap = Keymap::default();
        for letter in 'a'..='z' {
            let shown = Action::all().filter(|&action| keymap.keys(action)[0].character() == Some(letter));
            let odd =
                Vec::from_iter(shown.filter(|action| !action.meaning().to_lowercase().starts_with(letter)));
            assert!(odd.len() < 2, "{letter}: {odd:?}");
        }
    }

    #[test]
    fn a_press_and_its_release_make_one_command() {
        let event = |kind| KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind);
        assert_eq!(
            [KeyEventKind::Press, KeyEventKind::Release]
                .iter()
                .filter_map(|&k| Key::pressed(event(k)))
                .count(),
            1
        );
    }

    #[test]
    fn symbols_and_digits_work_with_shift_and_altgr() {
        let altgr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        for modifiers in [KeyModifiers::SHIFT, altgr, altgr | KeyModifiers::SHIFT] {
            let key = |c| Key::pressed(KeyEvent::new(KeyCode::Char(c), modifiers)).unwrap();
            assert_eq!(Keymap::default().action(key('^'), TOPSY), Some(Action::Offset));
            assert_eq!(key('3').character(), Some('3'));
        }
    }

    #[test]
    fn a_binding_replaces_the_defaults_and_may_swap_keys() {
        let keymap = rebound("undo = 'r'\nredo = ['u', 'ctrl-y']\nages = '!'").unwrap();
        let action = |key: &str| keymap.action(key.parse().unwrap(), TOPSY);
        assert_eq!([action("r"), action("Ctrl+Y")], [Some(Action::Undo), Some(Action::Redo)]);
        assert_eq!(
            [action("!"), action("d"), action("a")],
            [Some(Action::Ages), Some(Action::Disarray), None]
        );
    }

    #[test]
    fn a_binding_takes_even_the_only_key_of_another_command_and_says_so() {
        let (keymap, key) = (rebound("explore = ['b']").unwrap(), "b".parse().unwrap());
        assert_eq!(keymap.action(key, Scope::Game(GameKind::Reef)), Some(Action::Explore));
        assert!(
            keymap.warnings()[0].to_string().contains("line 2: b was the key for buy, which now has none")
        );
    }

    #[test]
    fn a_bad_binding_names_its_line() {
        for (keys, expected) in [
            ("\nundoo = 'u'", "line 3: 'undoo' is not a command"),
            ("undo = 'Entre'", "line 2: 'Entre' is not a key"),
            ("undo = 'q'\nquit = 'q'", "q is also the key for"),
            ("undo = 'Ctrl-C'", "line 2: Ctrl-C keeps its usual meaning"),
            ("undo = []", "line 2: undo needs at least one key"),
        ] {
            let error = rebound(keys).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn a_key_that_can_never_arrive_is_named_and_left_out() {
        for (key, twin) in
            [("Ctrl-M", "Enter"), ("Ctrl-J", "Enter"), ("Ctrl-I", "Tab"), ("Ctrl-Space", "Space")]
        {
            let keymap = rebound(&format!("undo = '{key}'\nredo = ['{key}', 'F2']")).unwrap();
            let wanted = format!("line 2: {key} is left out: a terminal cannot tell it from {twin}");
            assert!(keymap.warnings().iter().any(|warning| warning.to_string().ends_with(&wanted)), "{key}");
            assert_eq!(keymap.keys(Action::Undo), Keymap::default().keys(Action::Undo));
            assert_eq!(keymap.keys(Action::Redo), ["F2".parse().unwrap()]);
        }
    }
}
