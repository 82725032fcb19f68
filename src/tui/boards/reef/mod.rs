//! The Reef table: boards above, cards below.

mod cards;
mod choice;
mod coral;
mod draw;
mod help_pages;
mod layout;
mod log;
mod placing;
mod reefs;
mod scene;
mod score_sheet;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use self::choice::Choice;
use self::layout::Layout;
use super::{Areas, Banner, BoardWidget, FullScreenGame, Looks, Panels, Response, Scene};
use crate::games::reef::{Move, Position, View};
use crate::rules::Seat;
use crate::text::pad;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::Hint;
use crate::tui::paint::Surface;
use crate::tui::theme::Role;
use crate::tui::timeline::{Clip, Moment};

impl FullScreenGame for Position {
    type Board = ReefBoard;
}

pub(crate) struct ReefBoard {
    choice: Choice,
    layout: Layout,
}

impl BoardWidget<Position> for ReefBoard {
    const LOOKS: Looks = Looks {
        help_pages: help_pages::HELP_PAGES,
        demonstration_width: 37,
        other_keys: &[("I-L 1-4", "jump to a column or row")],
        moves_are_short: false,
        tally_legend: "points",
    };

    fn new(view: &View) -> Self {
        Self { choice: Choice::new(view), layout: Layout::default() }
    }

    fn follow(&mut self, view: &View, _: Option<Move>) {
        self.choice = Choice::new(view);
    }

    fn arrange(&mut self, view: &View, area: Rect, panels: Panels, _: bool) -> Areas {
        self.layout = Layout::fit(area, panels, view.seats());
        self.layout.areas
    }

    fn handle(&mut self, view: &View, input: &Input) -> Response<Move> {
        self.choice.handle(view, input)
    }

    fn has_key(_: &View, key: char) -> bool {
        matches!(key, 'I'..='L' | '1'..='4')
    }

    fn claims_key(&self, key: char) -> bool {
        matches!(&self.choice, Choice::Placing(placing) if placing.keys.column_of(key).is_some())
    }

    fn suggest(&mut self, view: &View, mv: Move) -> Response<Move> {
        self.choice = Choice::ready_for(view, mv);
        Response::Nothing
    }

    fn is_mid_move(&self) -> bool {
        self.choice.is_begun()
    }

    fn finished_move(&self) -> Option<Move> {
        let Choice::Placing(placing) = &self.choice else { return None };
        placing.finished_move()
    }

    fn draw(&self, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
        draw::table(self, scene, surface);
    }

    fn instruction(&self, view: &View, _: &Context) -> String {
        self.choice.instruction(view)
    }

    fn hints(&self, view: &View) -> Vec<Hint> {
        self.choice.hints(view)
    }

    fn notation_advice(_: &View) -> String {
        "take:17, buy:23 (the card that gets the point) or play:41,y2j2,y1i1.".into()
    }

    fn seconds(clip: &Clip<Position>) -> f32 {
        scene::seconds(clip)
    }

    fn caption(moment: &Moment<'_, Position>) -> Option<Banner> {
        scene::caption(moment)
    }

    fn log_entry(before: &Position, mv: Move, width: u16, surface: &Surface<'_>) -> Option<Line<'static>> {
        log::entry(before, mv, width, surface)
    }

    fn inspect(before: &Position, mv: Move) -> Option<String> {
        log::inspect(before, mv)
    }

    fn token(seat: Seat, surface: &Surface<'_>) -> Span<'static> {
        surface.span(pad(&surface.names.within(seat, 3), 3), Role::Heading)
    }

    fn tally(view: &View, seat: Seat) -> String {
        format!("{}{}", if view.has_forfeited(seat) { "out " } else { "" }, view.score(seat))
    }
}
