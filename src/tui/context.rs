//! What every screen may consult: the look, the keys, the time and the way to the disk.

use std::error::Error;
use std::time::Duration;

use super::capabilities::{Capabilities, Glyphs};
use super::keymap::{Action, Keymap, Scope};
use super::screens::GameScreen;
use super::theme::{Theme, ThemeError};
use crate::job::Waker;
use crate::record::Record;
use crate::store::{Library, Preferences, Profile, Settings, Speed, config_folder};
use crate::table::Plan;

/// The time between frames of an animation.
pub(crate) const FRAME: Duration = Duration::from_micros(16_667);

/// Starts the games that have guests.
pub(crate) trait Host {
    fn start(&self, record: &Record, plan: Plan, cx: &Context)
    -> Result<Box<dyn GameScreen>, Box<dyn Error>>;
}

pub(crate) struct Context {
    /// The settings, with the flags already laid over them.
    pub(crate) settings: Settings,
    pub(crate) library: Option<Library>,
    pub(crate) profile: Option<Profile>,
    /// Whether the game is the one that opens with no arguments, and so says nothing of what is wanted next.
    pub(crate) has_usual_game: bool,
    pub(crate) host: Option<Box<dyn Host>>,

    /// Whether characters are text just now, and so are not commands.
    pub(crate) is_typing: bool,
    pub(crate) theme: Theme,
    pub(crate) glyphs: Glyphs,
    /// Whether the terminal has said that its own background is light.
    pub(crate) is_on_light_paper: bool,
    pub(crate) mouse: bool,
    /// Since the program started. Screens never read a clock, so any frame can be tested.
    pub(crate) now: Duration,
    pub(crate) waker: Waker,
    /// Decides the current game's deal and the computer's choices.
    pub(crate) seed: u64,
    keymap: Keymap,
    typing_keymap: Keymap,
    capabilities: Capabilities,
    /// Whether a flag, the settings or `NO_COLOR` chose the theme.
    is_theme_given: bool,
    /// The names that the theme key steps through.
    themes: Vec<String>,
}

impl Context {
    /// `theme` is the name given by a flag, which wins over `NO_COLOR` as the settings' own does.
    pub(crate) fn new(
        settings: Settings,
        theme: Option<&str>,
        library: Option<Library>,
        capabilities: Capabilities,
    ) -> Result<Self, ThemeError> {
        let usual = if capabilities.wants_colour { Theme::DEFAULT } else { Theme::MONOCHROME };
        let in_settings = settings.theme.as_ref().filter(|_| theme.is_none());
        let is_theme_given = theme.is_some() || in_settings.is_some() || !capabilities.wants_colour;
        let name = theme.or(in_settings.map(|name| name.get_ref().as_str())).unwrap_or(usual);
        let theme = load_theme(name, capabilities).map_err(|error| match (&error, in_settings) {
            (ThemeError::Unknown(_), Some(name)) => settings.error_at(&name.span(), error.to_string()).into(),
            _ => error,
        })?;
        let mut themes: Vec<String> = Theme::built_in_names().map(String::from).collect();
        themes.retain(|known| !known.eq_ignore_ascii_case(name));
        themes.push(name.to_owned());
        let keymap = Keymap::from_settings(&settings)?;
        Ok(Self {
            is_typing: false,
            is_on_light_paper: false,
            profile: None,
            has_usual_game: false,
            is_theme_given,
            host: None,

            typing_keymap: keymap.for_typing(),
            keymap,
            glyphs: if settings.ascii == Some(true) { Glyphs::Ascii } else { capabilities.glyphs },
            mouse: settings.mouse != Some(false),
            now: Duration::ZERO,
            seed: settings.seed.unwrap_or_else(|| fastrand::u64(..)),
            waker: Waker::default(),
            settings,
            library,
            theme,
            capabilities,
            themes,
        })
    }

    /// With no settings, no saved games, no way to host, and only the themes that are built in.
    pub(crate) fn for_guest(capabilities: Capabilities) -> Result<Self, ThemeError> {
        Self::new(Settings::default(), None, None, capabilities)
    }

    /// With the theme that was last chosen on screen, unless another was asked for.
    pub(crate) fn with_profile(mut self, profile: Option<Profile>) -> Self {
        self.profile = profile;
        if let Some(name) = self.preferences().theme.filter(|_| !self.is_theme_given)
            && let Ok(theme) = load_theme(&name, self.capabilities)
        {
            self.theme = theme;
            match self.themes.iter().position(|known| *known == name) {
                Some(index) => self.themes.rotate_left(index + 1),
                None => self.themes.push(name),
            }
        }
        self
    }

    pub(crate) fn preferences(&self) -> Preferences {
        self.profile.as_ref().and_then(|profile| profile.read().ok()).unwrap_or_default()
    }

    /// A choice that cannot be kept is only a choice to make again, so that is not worth a warning.
    pub(crate) fn remember(&self, change: impl FnMut(&mut Preferences)) {
        if let Some(profile) = &self.profile {
            let _ = profile.update(change);
        }
    }

    pub(crate) fn with_host(self, host: impl Host + 'static) -> Self {
        Self { host: Some(Box::new(host)), ..self }
    }

    /// The seed that the next game will have.
    pub(crate) fn next_seed(&self) -> u64 {
        crate::rules::scramble(self.seed)
    }

    /// The next game, from one that was just chosen.
    pub(crate) fn deal(&self, record: &Record) -> Record {
        let mut record = record.dealt(self.next_seed());
        record.numbering = self.settings.numbering;
        record
    }

    /// Whether boards keep to ASCII.
    pub(crate) fn is_ascii(&self) -> bool {
        self.glyphs != Glyphs::Full
    }

    /// `None` when animations are off.
    pub(crate) fn speed(&self) -> Option<Speed> {
        (self.settings.animation != Some(false)).then(|| self.settings.speed.unwrap_or(Speed::USUAL))
    }

    pub(crate) fn next_theme(&mut self) -> Result<(), ThemeError> {
        self.themes.rotate_left(1);
        self.theme =
            load_theme(self.themes.last().map_or(Theme::DEFAULT, String::as_str), self.capabilities)?;
        self.remember(|preferences| preferences.theme = self.themes.last().cloned());
        Ok(())
    }

    pub(crate) const fn keymap(&self) -> &Keymap {
        if self.is_typing { &self.typing_keymap } else { &self.keymap }
    }

    /// The first key of an action, as a hint spells it.
    pub(crate) fn key(&self, action: Action) -> String {
        self.keymap().keys(action).first().map(|key| key.symbol(self.is_ascii())).unwrap_or_default()
    }

    /// The program's own text, with each `{action-name}` replaced by that action's key.
    pub(crate) fn with_keys(&self, text: &str, place: Scope) -> String {
        let mut parts = text.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |done, part| {
            let (name, rest) = part.split_once('}').unwrap_or(("", part));
            let action = Action::all_in(place).find(|action| action.name() == name);
            done + &action.map(|action| self.key(action)).unwrap_or_default() + rest
        })
    }
}

fn load_theme(name: &str, capabilities: Capabilities) -> Result<Theme, ThemeError> {
    Theme::load(name, config_folder().map(|folder| folder.join("themes")).as_deref(), capabilities.depth)
}
