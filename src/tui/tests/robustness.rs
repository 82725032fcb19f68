//! What must hold for every game on every screen. A new one joins by being added to a list.

use crossterm::event::{Event, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::{CLICK, Driver};
use crate::testing::{fuzz_factor, sample, session};
use crate::tui::boards::looks;
use crate::tui::keymap::Action;

/// A record, and for each of its animations the keys that start it.
pub(super) const GAMES: &[(&str, &[&str])] = &[
    ("players: Ada, Bob\n3 3 4 4 2 5 5 6 0 0", &["1 Enter", "d", "d Enter", "o Enter", "a u"]),
    ("clock: 100+1\nplayers: Ada, cpu:1\n3 [0:09] 3 4", &["1 Enter", "w", "= Enter"]),
    ("width: 1024\nheight: 1024\n0 @1023 0", &["d Enter", "End Enter"]),
    ("width: 1\nheight: 1\nrun: 1", &["Enter"]),
    (
        "game: focus\nb5-c5 d7-e7 d6-d5 c6-c5 d5-c5 e7-g7 d4-d5 c4-c5",
        &["D 5 Enter Left", "D 5 Enter Left Enter", "u"],
    ),
    ("game: focus\nseats: 3\nclock: 1+0", &["p Enter"]),
    (
        include_str!("../../../tests/fixtures/reef-format-1.txt"),
        &[
            "Enter",
            "Enter Enter Enter",
            "Enter Enter Enter Enter Enter",
            "u",
            "Enter f Enter Enter f Enter Enter f Enter",
        ],
    ),
];

const SCREENS: &[&str] = &[
    "",
    "?",
    "? u n",
    "Ctrl-R",
    "Ctrl-R Right",
    "Ctrl-R End",
    "Ctrl-O",
    "Ctrl-O End Enter Enter",
    "n End Enter",
    "n",
    "g",
    "m",
    "s",
    "f",
    "f Enter",
    "= Enter",
    "[",
    "c",
    "e",
    "v",
    ",",
    "; [ Enter c",
    "; [ d",
    "; s 1",
    "; s 1 Esc",
    "; n",
    "Esc",
];

/// These are the same whichever game is under them.
const SCREENS_OF_THE_MENU: &[&str] = &[
    "Esc Down Enter",
    "Esc Down Down",
    "Esc Down Down Down Enter",
    "Esc Down Down Down Enter Enter",
    "Esc Down Down Down Enter Enter Enter 0 Enter",
    "Esc Down Down Down Enter End Enter",
    "Esc Down Down Down Enter End Enter Enter s",
    "Esc Down Down Down Enter End Up Up Up Up Enter Enter t t",
    "Esc Down Down Down Down Enter",
    "Esc Down Down Down Down Enter Enter",
    "Esc Down Down Down Down Enter Down Enter s",
    "Esc End Up Up Enter",
    "g / a",
];

const LOOKS: &[&str] = &["", "ascii = true", "theme = 'monochrome'"];

pub(super) fn every_screen(look: &str) -> impl Iterator<Item = Driver> {
    let of_games = GAMES
        .iter()
        .flat_map(|&(record, animations)| SCREENS.iter().chain(animations).map(move |keys| (record, keys)));
    of_games.chain(SCREENS_OF_THE_MENU.iter().map(|keys| (GAMES[0].0, keys))).map(move |(record, &keys)| {
        let mut driver = Driver::at_home(
            record,
            look,
            tempfile::TempDir::new().unwrap(),
            SCREENS_OF_THE_MENU.contains(&keys),
        );
        let profile = driver.folder.path().join("profile");
        std::fs::create_dir_all(&profile).unwrap();
        std::fs::write(
            profile.join("progress.json"),
            include_str!("../../../tests/fixtures/progress-format-1.json"),
        )
        .unwrap();
        std::fs::write(driver.folder.path().join("game.txt"), record).unwrap();
        match (driver.press(keys), keys) {
            (driver, "g") => driver.expect("1 game").until("the list", |driver| !driver.shows("so far")),
            (driver, "Esc End Up Up Enter") => driver.expect("nearest to level"),
            (driver, _) => driver,
        };
        driver
    })
}

#[test]
fn everything_draws_at_every_size() {
    let widths = [0, 1, 2, 29, 30, 31, 33, 37, 40, 47, 59, 60, 61, 72, 80, 101];
    let heights = [0, 1, 2, 9, 10, 11, 12, 13, 15, 16, 17, 21, 24, 37];
    for (round, mut driver) in LOOKS.iter().flat_map(|look| every_screen(look)).enumerate() {
        let sizes = widths.into_iter().flat_map(|width| heights.map(|height| (width, height)));
        for (width, height) in sample(sizes.chain([(400, 200), (1000, 10), (30, 1000)]), 5, round) {
            driver.area = Rect::new(0, 0, width, height);
            driver.now += std::time::Duration::from_millis(6);
            let buffer = driver.frame().buffer;
            let symbols = buffer.content.iter().map(|cell| cell.symbol());
            let ink: String = symbols.filter(|&symbol| symbol != " ").take(200).collect();
            let fits = width >= 30 && height >= 10;
            if fits || width >= 29 && height > 0 {
                assert_eq!(ink.starts_with("Toosmall"), !fits, "{width}x{height}: {ink}");
            }
            let has_hints = buffer.content.iter().rev().take(width.into()).any(|cell| cell.symbol() != " ");
            assert!(!fits || has_hints, "{width}x{height}: {ink}");
        }
    }
}

#[test]
fn the_ascii_look_is_all_ascii() {
    for (round, mut driver) in every_screen("ascii = true").enumerate() {
        for (width, height) in sample([(80, 24), (40, 12), (160, 50)].repeat(4), 2, round) {
            driver.area = Rect::new(0, 0, width, height);
            assert!(driver.wait(110).text().is_ascii(), "{}", driver.text());
        }
    }
}

#[test]
fn clicks_past_every_edge_do_nothing_and_those_on_it_break_nothing() {
    for (round, mut driver) in every_screen("").enumerate() {
        let places = [0, 1, 79, 80, u16::MAX]
            .into_iter()
            .flat_map(|x| [0, 22, 24, u16::MAX].map(|y| Position::new(x, y)));
        let (on, past): (Vec<_>, Vec<_>) = sample(places, 3, round).partition(|&at| driver.area.contains(at));
        // Searches change the rest of the screen by themselves.
        let hints = |driver: &mut Driver| driver.text().lines().last().unwrap().to_owned();
        let before = hints(&mut driver);
        for at in past {
            assert_eq!(hints(driver.mouse(MouseEventKind::Moved, at).mouse(CLICK, at)), before, "{at}");
        }
        for at in on {
            for kind in [MouseEventKind::Moved, CLICK, MouseEventKind::ScrollDown] {
                assert!(!hints(driver.mouse(kind, at)).is_empty(), "{at}");
            }
        }
    }
    let mut driver = Driver::new("");
    let before = driver.text();
    for at in [(80, 10), (20, 24), (u16::MAX, u16::MAX)] {
        assert_eq!(driver.mouse(CLICK, at.into()).settle().text(), before);
    }
}

#[test]
fn all_the_rules_and_commands_can_be_read_in_a_usual_window_and_a_small_one() {
    for ((record, _), (width, height)) in GAMES.iter().flat_map(|game| [(game, (80, 24)), (game, (40, 12))]) {
        let read = |driver: &mut Driver| {
            driver.text() + &(0..40).map(|_| driver.press("Down").text()).collect::<String>()
        };
        let mut driver = Driver::new(record).sized(width, height);
        let commands = read(driver.press("?"));
        for action in [Action::Resign, Action::NewGame, Action::Settings, Action::Rules, Action::Quit] {
            assert!(commands.contains(action.meaning()), "{action:?} at {width}x{height}");
        }
        driver.press("Esc").run("rules");
        for page in looks(session(record).kind()).help_pages {
            assert!(
                read(&mut driver).contains(page.text.rsplit(' ').next().unwrap()),
                "{} at {width}x{height}",
                page.title
            );
            driver.press("Right");
        }
    }
}

#[test]
fn every_help_page_demonstrates_legal_moves() {
    for (record, _) in GAMES {
        for (record, moves) in looks(session(record).kind()).help_pages.iter().map(|page| page.demonstration)
        {
            assert!(session(record).turns().len() >= moves);
        }
    }
}

/// The list of commands leads there. It looks in a window that is sure to show the prompt.
fn leave_any_save_prompt(driver: &mut Driver) {
    let area = std::mem::replace(&mut driver.area, Rect::new(0, 0, 80, 24));
    if driver.shows("Save a copy as:") {
        driver.press("Esc");
    }
    driver.area = area;
}

#[test]
fn fuzzed_keys_clicks_and_sizes_never_break_a_frame() {
    // All but the key that saves a copy, which would write outside the test's folder.
    let keys: Vec<_> =
        "Enter Enter Enter Enter Space Esc Esc Left Right Up Down Home End Tab Backspace Delete PageUp PageDown Ctrl-O Ctrl-R \
                        0 1 3 9 A a b c d e f g i m n o p r t u v w y z = ? @ , ; ; ; - + é"
            .split_whitespace()
            .collect();
    for seed in sample(0..40 * u64::from(fuzz_factor()), 3, 0) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut driver = Driver::with_settings(dice.choice(GAMES).unwrap().0, dice.choice(LOOKS).unwrap());
        for _ in 0..300 {
            let at = Position::new(dice.u16(..driver.area.width + 2), dice.u16(..driver.area.height + 2));
            match dice.u8(..20) {
                0 => driver.area = Rect::new(0, 0, dice.u16(..140), dice.u16(..50)),
                1 => _ = driver.mouse(MouseEventKind::Moved, at),
                2 => _ = driver.mouse(MouseEventKind::ScrollUp, at),
                3 | 4 => leave_any_save_prompt(driver.mouse(CLICK, at)),
                5 => _ = driver.send(Event::Paste("山\x1b[2J\u{202e}\n".into())),
                _ => leave_any_save_prompt(driver.press(dice.choice(&keys).unwrap())),
            }
            let text = driver.wait(dice.u64(..400)).text();
            assert!(!text.contains(|c| c != '\n' && crate::text::is_control(c)), "seed {seed}:\n{text}");
        }
    }
}
