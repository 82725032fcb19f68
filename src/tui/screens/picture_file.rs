//! A game as a picture file: the board with its players and moves, as the play screen has them.

use std::io;
use std::time::Duration;

use ratatui::layout::{Margin, Rect};

use super::board::{BoardController, Extras, Viewpoint};
use crate::games::GameKind;
use crate::session::{Names, Session};
use crate::store::Graphics;
use crate::time::Time;
use crate::tui::boards::{Panels, Targets};
use crate::tui::context::Context;
use crate::tui::graphics::file::{self, Film};
use crate::tui::graphics::{Rgba, Window};
use crate::tui::paint::{Frame, Surface, take_top};
use crate::tui::panels::{Banner, Players, history};
use crate::tui::theme::Role;

const CELLS: (u16, u16) = (82, 26);
/// A GIF counts in hundredths of a second, and viewers slow down anything faster than this.
const FRAME: Duration = Duration::from_millis(40);
const FIRST_REST: Duration = Duration::from_millis(700);
const REST: Duration = Duration::from_millis(350);
const LAST_REST: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum PictureFormat {
    /// The position.
    Png,
    /// The whole game, moving.
    Gif,
}

/// The bytes of the file. `cx` gives the theme.
pub(crate) fn picture_file(session: &Session, format: PictureFormat, mut cx: Context) -> io::Result<Vec<u8>> {
    // A still can afford the detail of a high-density screen.
    let (width, height) = if format == PictureFormat::Png { (20, 40) } else { (10, 20) };
    let window = Window { cells: CELLS, pixels: (width * u32::from(CELLS.0), height * u32::from(CELLS.1)) };
    cx.settings.graphics = Some(Graphics::Sixel);
    cx.take_questions(window);
    let display = cx.display().ok_or_else(|| io::Error::other("pictures cannot be drawn"))?;
    let last = session.turns().len();
    let first = if format == PictureFormat::Png { last } else { 0 };
    // Nobody's hand is shown while the game goes on.
    let mut board = BoardController::new(session.cursor_at(first), Viewpoint::Fixed(None));
    if format == PictureFormat::Png {
        return file::still(&draw(session, &mut board, window.area(), &cx), &display);
    }
    let grounds =
        [Role::Selected, Role::Banner, Role::Caption].map(|role| cx.theme.style(role).bg.and_then(Rgba::of));
    let mut film = Film::new(window.area(), &display, &Vec::from_iter(grounds.into_iter().flatten()))?;
    cx.now = Time::EPOCH;
    for moves in 0..=last {
        board.seek(session, moves, &cx);
        while board.time_left(&cx) > Duration::ZERO {
            film.add(&draw(session, &mut board, window.area(), &cx), FRAME)?;
            cx.now += FRAME;
        }
        let rest = [(last, LAST_REST), (0, FIRST_REST)].into_iter().find(|&(at, _)| at == moves);
        film.add(&draw(session, &mut board, window.area(), &cx), rest.map_or(REST, |(_, rest)| rest))?;
    }
    film.finish()
}

fn draw(session: &Session, board: &mut BoardController, window: Rect, cx: &Context) -> Frame {
    let (mut surface, mut area) = (Surface::new(window, cx), window.inner(Margin::new(0, 1)));
    surface.names = Names::on_screen(session.kind(), session.players(), None);
    let mut title = surface.words(session.describe_terms(), Role::Muted);
    title.spans.insert(0, surface.span(format!(" {}  ", session.kind().title()), Role::Heading));
    surface.line(take_top(&mut area, 2), title);
    board.update(area, Panels::Beside, cx);
    let (moves, status) = (board.line().len(), session.status());
    let is_the_end = moves == session.turns().len();
    let result = session
        .reason()
        .filter(|_| is_the_end)
        .map(|reason| Banner::new(surface.names.verdict(status), reason));
    let targets = if is_the_end && status.is_over() { Targets::Hidden } else { Targets::Movers };
    let extras =
        Extras { is_still: true, banner: result, players: session.players(), targets, ..Extras::default() };
    let mover =
        board
            .moving(cx)
            .map(|turn| turn.seat)
            .or(if is_the_end { status } else { board.cursor().status() }.to_move());
    board.draw(extras, &mut surface, |mut area, scene, surface| {
        Players { session, view: scene.view, mover, presence: None, chances: &[], clocks: &[] }
            .draw(&mut area, surface);
        // Focus's panel is about the stack under the cursor, and a file has no cursor.
        if session.kind() != GameKind::Focus {
            board.draw_panel(scene, &mut area, surface);
        }
        history::draw(session, moves, 0, area, surface);
    });
    surface.finish()
}
