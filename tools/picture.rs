//! Records the README's moving picture: the real program's frames, as an animated SVG.
//!
//! Each frame is a layer of only the cells that changed, which appears at its time and stays.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use topsy_turvy::internals::Offscreen;

const SIZE: (u16, u16) = (80, 24);
const RECORD: &str = "players: Ada, Grace\n3 2 5 2 5 3 3 5 5 3";
/// Keys, each followed by a wait in milliseconds.
const SCRIPT: &[(&str, u64)] = &[
    ("", 800),
    ("4", 300),
    (" ", 900),
    ("d", 1100),
    (" ", 1700),
    ("o", 1100),
    (" ", 1700),
    ("4", 400),
    (" ", 3000),
];
const FRAME: Duration = Duration::from_millis(60);
const INK: &str = "d8d8d8";
const PAPER: &str = "101014";

/// A cell's character, its colour, its background, and whether it is bold.
type Cell = (String, String, String, bool);

fn read(screen: &vt100::Screen, x: u16, y: u16) -> Cell {
    let colour = |colour, usual: &str| match colour {
        vt100::Color::Rgb(red, green, blue) => format!("{red:02x}{green:02x}{blue:02x}"),
        _ => usual.to_owned(),
    };
    let cell = |cell: &vt100::Cell| {
        let text = cell.contents().trim().to_owned();
        let mut colours = [colour(cell.fgcolor(), INK), colour(cell.bgcolor(), PAPER)];
        colours.rotate_left(cell.inverse().into());
        let [ink, ground] = colours;
        (text.clone(), if text.is_empty() { String::new() } else { ink }, ground, cell.bold())
    };
    screen.cell(y, x).map(cell).unwrap_or_default()
}

/// The left, top, width and height of a block character's rectangle, in eighths of a cell. Fonts do not tile.
fn block(text: &str) -> Option<[u16; 4]> {
    let place =
        |symbols: &str| symbols.chars().position(|symbol| text.starts_with(symbol)).map(|index| index as u16);
    let lower = place("▁▂▃▄▅▆▇").map(|index| [0, 7 - index, 8, index + 1]);
    let left = place("▏▎▍▌▋▊▉").map(|index| [0, 0, index + 1, 8]);
    lower.or(left).or(place("▘▝▖▗").map(|index| [index % 2 * 4, index / 2 * 4, 4, 4]))
}

/// Cells are 8 wide and 16 tall.
fn layer(changes: &[(u16, u16, Cell)]) -> Result<String, std::fmt::Error> {
    let (mut grounds, mut blocks) = (BTreeMap::<&str, String>::new(), BTreeMap::<&str, String>::new());
    let mut words = String::new();
    for run in
        changes.chunk_by(|(x, y, one), (next, row, other)| (x + 1, y, &one.2) == (*next, row, &other.2))
    {
        let ((x, y, (.., ground, _)), width) = (&run[0], run.len() * 8);
        write!(grounds.entry(ground).or_default(), "M{} {}h{width}v16h-{width}z", x * 8, y * 16)?;
    }
    let is_written = |(.., (text, ..)): &&(u16, u16, Cell)| !text.is_empty() && block(text).is_none();
    let written: Vec<_> = changes.iter().filter(is_written).collect();
    for run in written.chunk_by(|(_, y, one), (_, row, other)| (y, &one.1, one.3) == (row, &other.1, other.3))
    {
        let (_, y, (_, ink, _, is_bold)) = run[0];
        let places: Vec<String> = run.iter().map(|(x, ..)| (x * 8).to_string()).collect();
        let text: String =
            run.iter().map(|(.., cell)| cell.0.replace('&', "&amp;").replace('<', "&lt;")).collect();
        let weight = if *is_bold { r#" font-weight="700""# } else { "" };
        write!(
            words,
            r##"<text x="{}" y="{}" fill="#{ink}"{weight}>{text}</text>"##,
            places.join(" "),
            y * 16 + 12
        )?;
    }
    for (x, y, (text, ink, ..)) in changes {
        if let Some([left, top, width, height]) = block(text) {
            write!(
                blocks.entry(ink).or_default(),
                "M{} {}h{width}v{}h-{width}z",
                x * 8 + left,
                y * 16 + top * 2,
                height * 2
            )?;
        }
    }
    let paths = grounds
        .iter()
        .chain(&blocks)
        .map(|(colour, path)| format!(r##"<path fill="#{colour}" d="{path}"/>"##));
    Ok(paths.chain([words]).collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut game, mut terminal) =
        (Offscreen::new(RECORD, SIZE.0, SIZE.1)?, vt100::Parser::new(SIZE.1, SIZE.0, 0));
    let total: u64 = SCRIPT.iter().map(|&(_, wait)| wait).sum();
    let (mut shown, mut now, mut layers) = (BTreeMap::new(), Duration::ZERO, String::new());
    for &(keys, wait) in SCRIPT {
        game.press(keys, now);
        for _ in 0..Duration::from_millis(wait).div_duration_f32(FRAME).round() as u32 {
            terminal.process(&game.draw(now)?);
            let cells = (0..SIZE.1)
                .flat_map(|y| (0..SIZE.0).map(move |x| (x, y)))
                .map(|(x, y)| (x, y, read(terminal.screen(), x, y)));
            let changes: Vec<_> = cells
                .filter(|(x, y, cell)| shown.insert((*x, *y), cell.clone()).as_ref() != Some(cell))
                .collect();
            let share = now.as_millis() as f64 / total as f64;
            let timing = format!(
                r#"dur="{total}ms" repeatCount="indefinite" calcMode="discrete" keyTimes="0;{share:.4}""#
            );
            match (changes.is_empty(), now.is_zero()) {
                (true, _) => {}
                (false, true) => writeln!(layers, "{}", layer(&changes)?)?,
                (false, false) => writeln!(
                    layers,
                    r#"<g display="none"><animate attributeName="display" values="none;inline" {timing}/>{}</g>"#,
                    layer(&changes)?
                )?,
            }
            now += FRAME;
        }
    }
    let (width, height) = (SIZE.0 * 8 + 16, SIZE.1 * 16 + 16);
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 {width} {height}" width="820" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="13" shape-rendering="crispEdges">
<rect x="-8" y="-8" width="{width}" height="{height}" fill="#{PAPER}"/>
{layers}</svg>
"##
    );
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/game.svg"), svg)?)
}
