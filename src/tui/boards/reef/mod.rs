//! The Reef table: boards above, cards below.

mod card_list;
mod cards;
mod choice;
mod coral;
mod draw;
mod help_pages;
mod layout;
mod log;
mod looks;
mod placing;
mod reefs;
mod scene;
mod score_sheet;

use ratatui::layout::Rect;

use self::choice::Choice;
use self::layout::Layout;
use super::{Areas, Banner, BoardWidget, FullScreenGame, Looks, Panels, Response, Scene};
use crate::games::reef::{Move, Position, View};
use crate::rules::{Numbering, Seat};
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Grain, Surface};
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
        goal: Some("most points wins"),
        tallies: &["cards", "points"],
    };

    fn new(view: &View) -> Self {
        Self { choice: Choice::new(view), layout: Layout::default() }
    }

    fn follow(&mut self, view: &View, _: Option<Move>) {
        self.choice = Choice::new(view);
    }

    fn arrange(&mut self, view: &View, area: Rect, panels: Panels, _: Grain) -> Areas {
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

    fn finished_move(&self, _: &View) -> Option<Move> {
        let Choice::Placing(placing) = &self.choice else { return None };
        placing.finished_move()
    }

    fn draw(&self, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
        draw::table(self, scene, surface);
    }

    fn instruction(&self, view: &View, _: &Context) -> String {
        self.choice.instruction(view)
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        vec![
            Hint(&[Action::Left, Action::Up, Action::Down, Action::Right], "select"),
            Hint(&[Action::Confirm], "choose"),
            Hint(&[Action::Buy], "buy for 1 pt"),
        ]
    }

    fn notation_advice(_: &View) -> String {
        "By the cards' numbers: take 17, buy 23 (which gets the point) or play 41 j2 i1.".into()
    }

    fn seconds(clip: &Clip<Position>) -> f32 {
        scene::seconds(clip)
    }

    fn caption(moment: &Moment<'_, Position>) -> Option<Banner> {
        scene::caption(moment)
    }

    fn short_name(mv: Move, _: Numbering) -> String {
        log::verb(mv).into()
    }

    fn log_entry(before: &Position, mv: Move, width: u16) -> Option<String> {
        log::entry(before, mv, width)
    }

    fn tallies(view: &View, seat: Seat) -> Vec<usize> {
        vec![view.hand_size(seat), view.score(seat) as usize]
    }
}
