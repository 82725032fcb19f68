//! The optional settings file. It is only ever read.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;
use strum::VariantArray;
use toml::{Spanned, Value};

use super::{FileError, Graphics, ListenAddress, Setting, TomlFile, config_folder};
use crate::games::GameKind;
use crate::rules::{Numbering, Options};
use crate::session::{ClockChoice, Player, Repetition, TimeControl};
use crate::text::{list, quote};

const FORMAT: u32 = 1;

type Section = BTreeMap<String, Spanned<Value>>;

/// Read first and alone, since a newer format explains whatever else looks wrong.
#[derive(Deserialize)]
struct Format {
    format: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct SettingsFile {
    #[serde(rename = "format")]
    _format: Option<IgnoredAny>,
    players: Option<Spanned<Value>>,
    repetition: Option<Spanned<Value>>,
    clock: Option<Spanned<Value>>,
    count_from: Option<Spanned<Value>>,
    listen: Option<Spanned<Value>>,
    theme: Option<Spanned<String>>,
    graphics: Option<Spanned<Value>>,
    speed: Option<Spanned<Value>>,
    seed: Option<u64>,
    animation: Option<bool>,
    ascii: Option<bool>,
    bell: Option<bool>,
    mouse: Option<bool>,
    plain: Option<bool>,
    quick_drop: Option<bool>,
    #[serde(default)]
    keys: Section,
    #[serde(default)]
    topsy_turvy: Section,
    #[serde(default)]
    focus: Section,
    #[serde(default)]
    reef: Section,
}

/// How many times faster than usual animations run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Speed(f32);

impl Speed {
    pub(crate) const USUAL: Self = Self(1.0);

    pub(crate) const fn factor(self) -> f32 {
        self.0
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("speed must be a number from 0.05 to 100, not {}", quote(.0))]
pub(crate) struct ParseSpeedError(String);

impl FromStr for Speed {
    type Err = ParseSpeedError;

    fn from_str(text: &str) -> Result<Self, ParseSpeedError> {
        let factor = text.trim().parse().ok().filter(|factor| (0.05..=100.0).contains(factor));
        factor.map(Self).ok_or_else(|| ParseSpeedError(text.into()))
    }
}

/// The keys given to one command, not yet checked: only the screen knows commands and keys.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub(crate) action: String,
    pub(crate) keys: Vec<String>,
    pub(crate) place: Range<usize>,
}

/// Defaults for the flags. Whatever the file leaves out is `None` or empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) players: Vec<Player>,
    pub(crate) repetition: Option<Repetition>,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) numbering: Option<Numbering>,
    pub(crate) listen: Option<ListenAddress>,
    pub(crate) theme: Option<Spanned<String>>,
    pub(crate) graphics: Option<Graphics>,
    pub(crate) speed: Option<Speed>,
    pub(crate) seed: Option<u64>,
    pub(crate) animation: Option<bool>,
    pub(crate) ascii: Option<bool>,
    /// Whether a hosted game may ring the terminal's bell.
    pub(crate) bell: Option<bool>,
    pub(crate) mouse: Option<bool>,
    pub(crate) plain: Option<bool>,
    /// Whether a column's key drops a piece at once.
    pub(crate) quick_drop: Option<bool>,
    pub(crate) keys: Vec<Binding>,
    /// The settings that a flag has given.
    pub(crate) flagged: Vec<Setting>,
    options: BTreeMap<GameKind, Options>,
    file: TomlFile,
}

impl Settings {
    pub(crate) fn load() -> Result<Self, FileError> {
        // Anything else in its way, such as a dangling link, is for reading it to report.
        let is_absent = |path: &PathBuf| {
            path.symlink_metadata()
                .is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
        };
        match config_folder().map(|folder| folder.join("settings.toml")).filter(|path| !is_absent(path)) {
            Some(path) => Self::from_file(TomlFile::read(&path)?),
            None => Ok(Self::default()),
        }
    }

    #[cfg(test)]
    pub(crate) fn from_text(text: &str) -> Result<Self, FileError> {
        Self::from_file(TomlFile::new("settings.toml".as_ref(), text.to_owned()))
    }

    /// The setup that a game starts with.
    pub(crate) fn options(&self, kind: GameKind) -> Options {
        self.options.get(&kind).cloned().unwrap_or_default()
    }

    /// The repetition rule, for a game that has one.
    pub(crate) fn repetition_for(&self, kind: GameKind) -> Option<Repetition> {
        self.repetition.filter(|_| kind.can_repeat())
    }

    /// All that the file itself says of a setting, if it says anything.
    pub(super) fn written(&self, setting: Setting) -> Option<String> {
        let file: Value = self.file.parse().ok()?;
        let values = setting.places().filter_map(|place| place.split('.').try_fold(&file, Value::get));
        let items =
            values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        items.map(text).reduce(|all, item| format!("{all} {item}"))
    }

    pub(crate) fn error_at(&self, place: &Range<usize>, reason: impl Display) -> FileError {
        self.file.error_at(place.clone(), reason)
    }

    fn from_file(file: TomlFile) -> Result<Self, FileError> {
        if let Some(format) =
            file.parse::<Format>()?.format.filter(|format| text(format.get_ref()) != FORMAT.to_string())
        {
            return Err(
                file.error_at(format.span(), format!("this version reads settings of format {FORMAT}"))
            );
        }
        let mut given: SettingsFile = file.parse()?;
        // Only that game has numbered columns, so people look for it in either place.
        let count_from = given.topsy_turvy.remove(Numbering::KEY).or(given.count_from);
        let mut options = BTreeMap::new();
        for &kind in GameKind::VARIANTS {
            let table = match kind {
                GameKind::Topsy => &given.topsy_turvy,
                GameKind::Focus => &given.focus,
                GameKind::Reef => &given.reef,
            };
            options.insert(kind, read_options(kind, &file, table)?);
        }
        let binding = |(action, keys): (String, Spanned<Value>)| Binding {
            action,
            keys: keys
                .get_ref()
                .as_array()
                .map_or_else(|| vec![text(keys.get_ref())], |a| a.iter().map(text).collect()),
            place: keys.span(),
        };
        Ok(Self {
            players: given.players.map_or(Ok(Vec::new()), |players| read_players(&file, &players))?,
            repetition: read(&file, given.repetition)?,
            clock: read(&file, given.clock)?.and_then(|ClockChoice(clock)| clock),
            numbering: read(&file, count_from)?,
            listen: read(&file, given.listen)?,
            graphics: read(&file, given.graphics)?,
            speed: read(&file, given.speed)?,
            keys: given.keys.into_iter().map(binding).collect(),
            flagged: Vec::new(),
            theme: given.theme,
            seed: given.seed,
            animation: given.animation,
            ascii: given.ascii,
            bell: given.bell,
            mouse: given.mouse,
            plain: given.plain,
            quick_drop: given.quick_drop,
            options,
            file,
        })
    }
}

/// A value as it would be typed after its flag, so that both are checked by the same code.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(switch) => switch.to_string(),
        Value::Array(_) => "a list".into(),
        Value::Datetime(_) | Value::Table(_) => format!("a {}", value.type_str()),
    }
}

fn read<T: FromStr<Err: Display>>(
    file: &TomlFile,
    value: Option<Spanned<Value>>,
) -> Result<Option<T>, FileError> {
    value
        .map(|value| text(value.get_ref()).parse().map_err(|error| file.error_at(value.span(), error)))
        .transpose()
}

/// A list, or one text as `--players` takes it.
fn read_players(file: &TomlFile, players: &Spanned<Value>) -> Result<Vec<Player>, FileError> {
    let parsed = match players.get_ref() {
        Value::String(names) => Player::parse_list(names),
        Value::Array(names) if names.iter().all(Value::is_str) => {
            names.iter().map(|name| text(name).parse()).collect()
        }
        Value::Array(_) => return Err(file.error_at(players.span(), "a player is a name in quotes")),
        _ => return Err(file.error_at(players.span(), "players is a list of names in quotes")),
    };
    parsed.map_err(|error| file.error_at(players.span(), error))
}

fn read_options(kind: GameKind, file: &TomlFile, table: &Section) -> Result<Options, FileError> {
    let mut options = Options::default();
    for (name, value) in table {
        let unknown = || {
            let reason = format!(
                "{} is not a setting of {}; it has {}",
                quote(name),
                kind.name(),
                list(kind.settings())
            );
            file.error_at(value.span(), reason)
        };
        options
            .set(kind.settings().iter().find(|&key| key == name).ok_or_else(unknown)?, text(value.get_ref()));
    }
    let mut dealt = options.clone();
    kind.deal(&mut dealt, 0, 0);
    match (kind.read_setup(&dealt), table.values().next()) {
        (Err(error), Some(first)) => {
            Err(file.error_at(table.get(error.key).unwrap_or(first).span(), error.reason))
        }
        _ => Ok(options),
    }
}
