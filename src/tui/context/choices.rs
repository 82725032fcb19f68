//! Changing a setting on screen: at once, and for next time.

use super::{Context, load_theme};
use crate::store::{Binding, Setting};
use crate::tui::keymap::{Action, Keymap};

/// The value of [`Setting::Speed`] that turns animations off.
const NO_ANIMATION: &str = "off";

impl Context {
    /// Applies the settings that were chosen on screen before. A choice that no longer works is passed over.
    pub(crate) fn with_earlier_choices(mut self) -> Self {
        let (preferences, keys) = (self.preferences(), self.settings.keys.clone());
        let settings = Setting::ALL_BUT_KEYS
            .iter()
            .copied()
            .chain(Action::all().map(|action| Setting::Key(action.name())));
        for setting in settings {
            if let Some(value) = preferences.choice(setting, &self.settings)
                && (setting != Setting::Theme || self.capabilities.wants_colour)
            {
                let _ = self.set(setting, &value);
            }
        }
        if self.bind_the_keys().is_err() {
            self.settings.keys = keys;
        }
        self
    }

    /// Changes a setting and remembers that, or gives a clause on why it could not.
    pub(crate) fn change(&mut self, setting: Setting, value: &str) -> Result<(), String> {
        let keys = self.settings.keys.clone();

        self.set(setting, value)?;
        self.bind_the_keys().inspect_err(|_| self.settings.keys = keys)?;
        let kept = self
            .services
            .preferences
            .update(&mut |preferences| preferences.choose(setting, value, &self.settings));
        kept.failure.map_or(Ok(()), |error| Err(format!("that will not be remembered: {error}")))
    }

    /// A setting's value as [`Self::change`] takes it.
    pub(crate) fn value(&self, setting: Setting) -> String {
        match setting {
            Setting::Theme => self.theme.name().into(),
            Setting::Speed => self.speed().map_or(NO_ANIMATION.into(), |speed| speed.factor().to_string()),
            Setting::CountFrom => self.settings.numbering.unwrap_or_default().to_string(),
            Setting::QuickDrop => (self.settings.quick_drop == Some(true)).to_string(),
            Setting::Bell => self.has_a_bell().to_string(),
            Setting::Graphics => self.settings.graphics.unwrap_or_default().to_string(),
            Setting::Key(_) => String::new(),
        }
    }

    /// The value that comes `by` places after a setting's present one. The first follows the last.
    pub(crate) fn value_after(&self, setting: Setting, by: isize) -> String {
        let values = match setting {
            Setting::Theme => self.themes.iter().map(String::as_str).collect(),
            Setting::Speed => vec!["0.5", "1", "1.5", "2", "4", NO_ANIMATION],
            Setting::Graphics => vec!["auto", "text"],
            Setting::CountFrom => vec!["0", "1"],
            Setting::QuickDrop | Setting::Bell | Setting::Key(_) => vec!["false", "true"],
        };
        let index = values.iter().position(|&value| value == self.value(setting)).unwrap_or(0);
        values[(index as isize + by).rem_euclid(values.len() as isize) as usize].into()
    }

    fn set(&mut self, setting: Setting, value: &str) -> Result<(), String> {
        let settings = &mut self.settings;
        match setting {
            Setting::Theme => {
                self.theme = load_theme(value, self.capabilities).map_err(|error| error.to_string())?;
                if !self.themes.iter().any(|known| known == value) {
                    self.themes.push(value.into());
                }
            }
            Setting::Speed => {
                (settings.animation, settings.speed) = (Some(value != NO_ANIMATION), value.parse().ok())
            }
            Setting::CountFrom => settings.numbering = value.parse().ok(),
            Setting::QuickDrop => settings.quick_drop = value.parse().ok(),
            Setting::Graphics => settings.graphics = value.parse().ok(),
            Setting::Bell => settings.bell = value.parse().ok(),
            Setting::Key(action) => {
                settings.keys.retain(|binding| binding.action != action);
                let binding = Binding { action: action.into(), keys: vec![value.into()], place: 0..0 };
                settings.keys.extend(Some(binding).filter(|_| !value.is_empty()));
            }
        }
        Ok(())
    }

    fn bind_the_keys(&mut self) -> Result<(), String> {
        self.keymap = Keymap::from_settings(&self.settings).map_err(|_| "that key cannot be used")?;
        self.typing_keymap = self.keymap.for_typing();
        Ok(())
    }
}
