//! Boards as pixels: what a terminal must say to get them, and that its glass then shows the scene and nothing else.

use super::hosted::{GUEST, admit, host};
use super::robustness::{GAMES, every_screen};
use super::*;
use crate::store::MemoryShelf;
use crate::testing::{damaged, sample, seeded};
use crate::tui::Remote;
use crate::tui::app::LoopRequest;
use crate::tui::graphics::CellSize;
use crate::tui::graphics::glass::Glass;
use crate::tui::keyboard::Keyboard;
use crate::tui::terminal::Encoder;

const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[?62;c";
const SIXEL: &str = "\x1b[?62;4c";
const CELL: CellSize = CellSize { width: 7, height: 15 };

fn answers(protocol: &str, CellSize { width, height }: CellSize) -> String {
    format!("\x1b[6;{height};{width}t{protocol}")
}

impl Driver {
    fn ask(&mut self) -> String {
        self.app.take_questions(window(self.area.width, self.area.height), self.now)
    }

    fn answer(&mut self, bytes: &str) -> &mut Self {
        self.ask();
        for report in Keyboard::new(0).read(bytes.as_bytes(), self.now) {
            self.app.receive(report, self.now);
        }
        self
    }

    fn has_pictures(&mut self) -> bool {
        !self.frame().figures.is_empty()
    }
}

/// The app at a terminal that shows pictures.
struct Viewer {
    driver: Driver,
    encoder: Encoder,
    glass: Glass,
}

impl Viewer {
    fn new(mut driver: Driver, protocol: &str) -> Self {
        driver.answer(&answers(protocol, CELL));
        Self { driver, encoder: Encoder::default(), glass: Glass::new(CELL) }
    }

    /// Sends a frame, checks the glass, and gives the number of bytes that it took.
    fn look(&mut self, what: &str) -> usize {
        let frame = self.driver.frame();
        let bytes = self.encoder.update(frame.clone()).unwrap();
        self.glass.read(&bytes);
        self.glass.assert_shows(&frame, what);
        bytes.len()
    }
}

#[test]
fn the_glass_shows_every_animation_as_it_is_drawn() {
    let moves = GAMES.iter().flat_map(|&(record, all)| all.iter().map(move |&keys| (record, keys)));
    for ((record, keys), protocol) in moves.flat_map(|scene| [(scene, KITTY), (scene, SIXEL)]) {
        let mut viewer = Viewer::new(Driver::new(record), protocol);
        viewer.look(keys);
        viewer.driver.press(keys);
        for _ in 0..4 {
            viewer.look(keys);
            viewer.driver.wait(190);
        }
        viewer.driver.settle();
        viewer.look(keys);
        assert!(!viewer.glass.is_blank(), "{record}");
    }
}

#[test]
fn no_picture_lingers_under_another_screen_or_after_a_resize() {
    for protocol in [KITTY, SIXEL] {
        let mut viewer = Viewer::new(Driver::new(GAMES[0].0), protocol);
        for keys in
            ["", "Esc", "Esc", "?", "Esc", "n", "Esc", "Ctrl-O", "Esc", "Ctrl-R", "Esc", "y", "m", "Esc"]
        {
            viewer.driver.press(keys);
            viewer.look(keys);
        }
        for (width, height) in [(60, 20), (100, 30), (10, 4), (80, 24)] {
            viewer.driver.area = Rect::new(0, 0, width, height);
            viewer.look("a resize");
            assert_eq!(viewer.glass.is_blank(), width == 10);
        }
        viewer.glass.read(viewer.encoder.erasure().as_bytes());
        assert!(viewer.glass.is_blank());
    }
}

#[test]
fn a_change_of_font_draws_all_afresh_and_text_takes_the_pictures_away() {
    for protocol in [KITTY, SIXEL] {
        let mut viewer = Viewer::new(Driver::new("3 3 4"), protocol);
        viewer.look("the first font");
        viewer.driver.area = Rect::new(0, 0, 70, 22);
        assert_eq!(viewer.driver.ask(), "\x1b[16t");
        let larger = CellSize { width: 9, height: 18 };
        viewer.driver.answer(&answers("", larger));
        viewer.glass.set_cell(larger);
        viewer.look("the second font");
        viewer.driver.press("Ctrl-O").click("Boards").press("Right Esc");
        viewer.look("text");
        assert!(viewer.glass.is_blank() && viewer.driver.text().contains(['▄', '▀', '▗', '▂', '▆']));
    }
}

#[test]
fn a_still_board_sends_nothing_and_a_selection_little() {
    for (protocol, most) in [(KITTY, 1_000), (SIXEL, 20_000)] {
        let mut viewer = Viewer::new(Driver::new("3 3 4"), protocol);
        viewer.look("the start");
        viewer.driver.settle();
        assert_eq!(viewer.look("later"), 0);
        viewer.driver.press("Left");
        assert!((1..most).contains(&viewer.look("the next column")));
    }
}

#[test]
fn every_screen_is_drawn_in_every_window_and_size_of_cell() {
    let cells = [(4, 8), (7, 15), (10, 20), (16, 16), (19, 43), (64, 128)];
    let mut dice = fastrand::Rng::with_seed(28);
    for mut driver in sample(every_screen(""), 5, 0) {
        for (width, height) in cells {
            let size = (dice.u16(..130), dice.u16(..40));
            driver.area = Rect::new(0, 0, size.0, size.1);
            driver.answer(&answers(KITTY, CellSize { width, height })).wait(90);
            let frame = driver.frame();
            for figure in &frame.figures {
                let cells = figure.shown.cells(CellSize { width, height });
                assert!(cells.right() <= size.0 && cells.bottom() < size.1, "{figure:?} in {size:?}");
                assert!(
                    cells.positions().all(|cell| frame.buffer[cell].symbol() == " "),
                    "{figure:?} covers text"
                );
            }
            if width < 10 {
                Encoder::default().update(frame).unwrap();
            }
        }
    }
}

#[test]
fn only_a_timely_and_sensible_answer_brings_pictures() {
    let gets = |settings: &str, delay: u64, bytes: &str| {
        let mut driver = Driver::with_settings("3", settings);
        driver.ask();
        driver.wait(delay).answer(bytes).has_pictures()
    };
    let [kitty, sixel] = [KITTY, SIXEL].map(|protocol| answers(protocol, CELL));
    assert!(
        gets("", 0, &kitty) && gets("", 1900, &sixel) && gets("graphics = 'sixel'", 0, &answers("", CELL))
    );
    assert!(!gets("", 2100, &kitty) && !gets("", 2100, &sixel));
    for settings in ["graphics = 'text'", "ascii = true", "theme = 'monochrome'"] {
        assert!(!gets(settings, 0, &kitty), "{settings}");
    }
    for wrong in ["", "\x1b[?62;22c", "\x1b[?4;6c", "\x1b_Gi=31;ENOTSUPPORTED\x1b\\", "\x1b_Gi=32;OK\x1b\\"] {
        assert!(!gets("", 0, &answers(wrong, CELL)), "{wrong:?}");
    }
    for absurd in ["", "0;0", "1;1", "20;0", "5000;2500", "10;40", "99999999999;10", "-20;10", "20"] {
        assert!(!gets("", 0, &format!("\x1b[6;{absurd}t{KITTY}")), "{absurd:?}");
    }
}

#[test]
fn a_multiplexer_is_not_asked_about_pictures() {
    let asks = |name: &'static str, value: &'static str| {
        let capabilities = Capabilities::from_variables(|asked| (asked == name).then(|| value.into()));
        let services = Services::with_files(None, None, None, false);
        let mut cx = Context::new(Settings::default(), None, services, capabilities).unwrap();
        cx.take_questions(window(80, 24)).contains("\x1b_G")
    };
    assert!(asks("TERM", "xterm-kitty"));
    assert!(!asks("TMUX", "/tmp/tmux") && !asks("TERM", "screen-256color") && !asks("ZELLIJ", "0"));
}

#[test]
fn the_mouse_hits_the_column_whose_name_is_under_it() {
    for (record, name) in [("", "6"), ("width: 14\nheight: 12", "B")] {
        let mut driver = Driver::new(record);
        let text = driver.answer(&answers(KITTY, CELL)).text();
        let (y, line) = text
            .lines()
            .enumerate()
            .find(|(_, line)| line.split_whitespace().take(2).eq(["0", "1"]))
            .unwrap();
        let x = width_of(&line[..line.find(&format!(" {name} ")).unwrap()]) + 1;
        driver.mouse(CLICK, Position::new(x, y as u16 / 2)).settle();
        let session = driver.app.game().unwrap().session();
        assert_eq!(
            session.turns()[0].mv,
            crate::testing::session(&format!("{record}\n{name}")).turns()[0].mv
        );
    }
}

#[test]
fn a_guest_gets_pictures_by_their_own_answer_and_within_bounds() {
    let (mut host, door) = host("3 3 4");
    for (cell, size, expected) in
        [(CELL, (80, 24), true), (CellSize { width: 64, height: 128 }, (300, 100), false)]
    {
        let preferences = std::sync::Arc::new(MemoryShelf::default());
        let mut remote = Remote::new(admit(&door, GUEST), |_| None, preferences, Time::EPOCH).unwrap();
        let mut glass = Glass::new(cell);
        glass.read(&remote.draw(window(size.0, size.1), Time::EPOCH));
        assert!(remote.press(answers(KITTY, cell).as_bytes(), Time::EPOCH).is_continue());
        glass.read(&remote.draw(window(size.0, size.1), Time::EPOCH));
        assert_eq!((!glass.is_blank(), host.has_pictures()), (expected, false));
        glass.read(remote.leave(Time::EPOCH).as_bytes());
        assert!(glass.is_blank());
    }
}

proptest::proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn fuzzed_answers_leave_a_board_that_is_drawn_whole_and_a_way_out(text in damaged(
        vec![
            "\x1b]11;rgb:ffff/eeee/dddd\x07\x1b[6;15;7t\x1b_Gi=31;OK\x1b\\\x1b[?62;c",
            "\x1b]11;rgb:0/1/2\x1b\\\x1b[6;8;4t\x1b[?62;4;22c",
        ],
        "[-0-9;/ct\x1b\x07é]{0,3}|99999999999",
    )) {
        let mut driver = Driver::new("3 3 4").sized(40, 14);
        let frame = driver.answer(&text).frame();
        let bytes = Encoder::default().update(frame.clone()).unwrap();
        if let Some(display) = &frame.display {
            let mut glass = Glass::new(display.cell);
            glass.read(&bytes);
            glass.assert_shows(&frame, &text);
        }
        let reports = Keyboard::new(0).read(format!("{text}\x03").as_bytes(), driver.now);
        assert!(matches!(driver.app.receive(reports.last().unwrap().clone(), driver.now), Some(LoopRequest::Quit)));
    }
}
