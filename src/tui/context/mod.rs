//! What every screen may consult: the look, the keys, the time and the person's services.

mod choices;

use std::time::Duration;

use crate::record::Record;
use crate::runner::{Client, Plan, Services, Start};
use crate::store::{Graphics, OpenGame, Preferences, Settings, Speed, config_folder};
use crate::table::SHORTEST_TURN;
use crate::time::Time;
use crate::training::Tracker;
use crate::tui::capabilities::{Capabilities, Glyphs};
use crate::tui::graphics::{Budget, Colours, Display, Probe, Protocol, Rgba, Window};
use crate::tui::keymap::{Action, Keymap, Scope};
use crate::tui::paint::Grain;
use crate::tui::theme::{Theme, ThemeError};

/// Sixty frames a second.
const FRAME: Duration = Duration::from_micros(16_667);

pub(crate) struct Context {
    /// The settings, with the flags already laid over them.
    pub(crate) settings: Settings,
    pub(crate) services: Services,
    /// Whether the game is the one that opens with no arguments, and so says nothing of what is wanted next.
    pub(crate) has_usual_game: bool,

    /// Whether characters are text just now, and so are not commands.
    pub(crate) is_typing: bool,
    pub(crate) theme: Theme,
    pub(crate) glyphs: Glyphs,
    pub(crate) probe: Probe,
    budget: Budget,
    pub(crate) mouse: bool,
    /// Whether Topsy-Turvy's pieces are numbered by age. It is kept here so that it outlasts any one board.
    pub(crate) shows_ages: bool,

    /// The time of this frame or key. Screens never read a clock, so any frame can be tested.
    pub(crate) now: Time,

    /// Decides the current game's deal and the computer's choices.
    pub(crate) seed: u64,
    keymap: Keymap,
    typing_keymap: Keymap,
    capabilities: Capabilities,

    /// The names of the themes to choose among.
    themes: Vec<String>,
}

impl Context {
    /// `theme` is the name given by a flag, which wins over `NO_COLOR` as the settings' own does.
    pub(crate) fn new(
        settings: Settings,
        theme: Option<&str>,
        services: Services,
        capabilities: Capabilities,
    ) -> Result<Self, ThemeError> {
        let usual = if capabilities.wants_colour { Theme::DEFAULT } else { Theme::MONOCHROME };
        let in_settings = settings.theme.as_ref().filter(|_| theme.is_none());

        let name = theme.or(in_settings.map(|name| name.get_ref().as_str())).unwrap_or(usual);
        let theme = load_theme(name, capabilities).map_err(|error| match (&error, in_settings) {
            (ThemeError::Unknown(_), Some(name)) => settings.error_at(&name.span(), error.to_string()).into(),
            _ => error,
        })?;
        let mut themes: Vec<String> = Theme::built_in_names().map(String::from).collect();
        if !themes.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            themes.push(name.to_owned());
        }
        let keymap = Keymap::from_settings(&settings)?;
        Ok(Self {
            is_typing: false,
            probe: Probe::default(),
            budget: Budget::HOME,
            has_usual_game: false,
            typing_keymap: keymap.for_typing(),
            keymap,
            glyphs: if settings.ascii == Some(true) { Glyphs::Ascii } else { capabilities.glyphs },
            mouse: settings.mouse != Some(false),
            shows_ages: false,
            now: Time::EPOCH,
            seed: settings.seed.unwrap_or_else(|| fastrand::u64(..)),
            settings,
            services,
            theme,
            capabilities,
            themes,
        })
    }

    /// A guest's context has no settings, no files, and only the themes that are built in.
    pub(crate) fn for_guest(services: Services, capabilities: Capabilities) -> Result<Self, ThemeError> {
        Ok(Self { budget: Budget::GUEST, ..Self::new(Settings::default(), None, services, capabilities)? }
            .with_earlier_choices())
    }

    pub(crate) fn preferences(&self) -> Preferences {
        self.services.preferences.read().content
    }

    /// Keeps a choice for next time. A file that cannot be used is reported once, when the program starts.
    pub(crate) fn remember(&self, mut change: impl FnMut(&mut Preferences)) {
        self.services.preferences.update(&mut change);
    }

    /// The player's progress as it stands now.
    pub(crate) fn tracker(&self) -> Tracker {
        Tracker::open(&self.services.progress)
    }

    /// Starts a table for a game, or gives a clause on why it could not be.
    pub(crate) fn start_table(
        &self,
        game: OpenGame,
        seed: u64,
        plan: Option<Plan>,
    ) -> Result<Client, String> {
        let shortest_turn = self.speed().map_or(SHORTEST_TURN, |speed| SHORTEST_TURN.div_f32(speed.factor()));
        self.services
            .start(game, Start { seed, shortest_turn, plan }, self.now)
            .map_err(|error| error.to_string())
    }

    /// The seed that the next game will have.
    pub(crate) fn next_seed(&self) -> u64 {
        crate::rules::scramble(self.seed)
    }

    /// Gives a newly chosen game the next seed's deal, and the person's numbering of the columns.
    pub(crate) fn deal(&self, record: &Record) -> Record {
        let mut record = record.dealt(self.next_seed());
        record.numbering = self.settings.numbering;
        record
    }

    /// Whether boards keep to ASCII.
    pub(crate) fn is_ascii(&self) -> bool {
        self.glyphs != Glyphs::Full
    }

    /// Whether the terminal has said that its own background is light.
    pub(crate) fn is_on_light_paper(&self) -> bool {
        self.probe.background.is_some_and(Rgba::is_light)
    }

    /// The kind of graphics that the settings ask for, as far as it suits the look and the terminal's environment.
    fn graphics(&self) -> Graphics {
        match self.settings.graphics.unwrap_or_default() {
            _ if self.is_ascii() => Graphics::Text,
            Graphics::Auto if self.theme.is_monochrome() || self.capabilities.is_multiplexed => {
                Graphics::Text
            }
            wish => wish,
        }
    }

    /// What to ask the terminal about pictures and its background, now that its window is like this.
    pub(crate) fn take_questions(&mut self, window: Window) -> String {
        let wants_the_background = !self.is_ascii() && self.theme.is_monochrome();
        self.probe.take_questions(window, self.graphics() != Graphics::Text, wants_the_background, self.now)
    }

    /// `None` while boards are text.
    pub(crate) fn display(&self) -> Option<Display> {
        let (protocol, cell) = self.probe.pictures(self.graphics(), self.budget)?;
        // Kitty's pictures let the background through, and need not be sent again once it is known.
        let background =
            self.probe.background.filter(|_| protocol == Protocol::Sixel).unwrap_or(Rgba::grey(16));
        Some(Display { protocol, cell, colours: Colours::new(&self.theme, background), budget: self.budget })
    }

    /// How finely boards can be drawn.
    pub(crate) fn grain(&self) -> Grain {
        let text = if self.is_ascii() { Grain::Ascii } else { Grain::Blocks };
        self.probe.pictures(self.graphics(), self.budget).map_or(text, |(_, cell)| Grain::Pixels(cell))
    }

    /// The time between frames of an animation.
    pub(crate) fn frame_time(&self) -> Duration {
        self.probe.pictures(self.graphics(), self.budget).map_or(FRAME, |(protocol, _)| protocol.frame_time())
    }

    /// `None` when animations are off.
    pub(crate) fn speed(&self) -> Option<Speed> {
        (self.settings.animation != Some(false)).then(|| self.settings.speed.unwrap_or(Speed::USUAL))
    }

    /// Whether a hosted game may ring the terminal's bell.
    pub(crate) fn has_a_bell(&self) -> bool {
        self.settings.bell != Some(false)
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
