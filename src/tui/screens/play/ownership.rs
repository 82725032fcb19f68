//! What only the screen of whoever started the table can do: reach the disk, and start another game.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use super::question::Question;
use super::{Mode, Play, SHORTEST_TURN};
use crate::record::Record;
use crate::session::{Level, Player, Series};
use crate::store::{Autosave, Existing, Home, OpenGame};
use crate::table::{Control, Hosting, Owner, Plan, Reception, TableError, TableOptions};
use crate::text::printable_path;
use crate::tui::boards::FullScreenGame;
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::panels::Notice;
use crate::tui::screens::Flow;
use crate::tui::screens::menu::main_menu;
use crate::tui::screens::new_game::NewGame;
use crate::tui::screens::saved_games::SavedGames;
use crate::tui::theme::Role;

pub(in super::super) struct Ownership<G: FullScreenGame> {
    pub(super) owner: Owner<G>,
    /// What a new game like this one starts from.
    template: Record,
    /// Only a hosted game has one.
    pub(super) reception: Option<Reception>,
}

impl<G: FullScreenGame> Play<G> {
    /// A game at this keyboard alone.
    pub(in super::super) fn open(
        OpenGame { record, session, notes, home }: OpenGame<G>,
        seed: u64,
        cx: &Context,
    ) -> Self {
        let autosave = Autosave::new(&session, notes, home, cx.library.clone());
        let pace = cx.speed().map_or(SHORTEST_TURN, |speed| SHORTEST_TURN.div_f32(speed.factor()));
        let options =
            TableOptions { seed, pace, waker: cx.waker.clone(), hosting: None, profile: cx.profile.clone() };
        Self::owned(&record, Owner::new(session, autosave, options, cx.now), None, cx)
    }

    pub(in super::super) fn owned(
        record: &Record,
        owner: Owner<G>,
        reception: Option<Reception>,
        cx: &Context,
    ) -> Self {
        let client = owner.sit_down(cx.waker.clone());
        let options = record.options.clone().overridden_by(G::write_setup(client.session().setup()));
        let mut template = Record::new(record.kind, options, Vec::new(), None);
        (template.clock, template.position) = (record.clock, record.position.clone());
        Self::new(client, Some(Ownership { owner, template, reception }), cx)
    }

    pub(super) fn control(&mut self, control: Control<G::Move>, cx: &Context) {
        self.report(self.owner().ok_or(TableError::Hosted).and_then(|owner| owner.control(control, cx.now)));
    }

    pub(super) fn save_as(&mut self, path: &Path, existing: Existing<'_>, cx: &Context) -> io::Result<()> {
        self.owner().ok_or(io::ErrorKind::PermissionDenied)?.save_as(path, existing, cx.now)?;
        self.notice = Some(Notice::new(format!("Saved a copy as {}", printable_path(path)), Role::Good));
        Ok(())
    }

    pub(super) fn ask_for_another_game(&mut self, action: Action, cx: &Context) -> Flow {
        if !self.owner().is_some_and(Owner::has_company) {
            return self.choose_another_game(action, cx);
        }
        self.mode = Mode::Asking(Question::SendGuestsAway(action));
        Flow::Stay
    }

    /// Opens the saved games or the form for a new one.
    pub(super) fn choose_another_game(&self, action: Action, cx: &Context) -> Flow {
        match self.next_game(false, cx) {
            Some(_) if action == Action::SavedGames => {
                Flow::Open(Box::new(SavedGames::new(self.owner().and_then(Owner::saved_at), cx)))
            }
            Some(record) => {
                let is_untouched = cx.has_usual_game
                    && self.client.session().players().iter().all(|player| !player.is_computer());
                let remembered = is_untouched.then(|| cx.preferences().last_game(&cx.settings)).flatten();
                Flow::Open(Box::new(NewGame::like(&remembered.unwrap_or(record), self.plan(), cx)))
            }
            None => Flow::Stay,
        }
    }

    pub(super) fn open_menu(&self, cx: &Context) -> Flow {
        self.next_game(false, cx).map_or(Flow::Stay, |record| Flow::Open(main_menu(G::SCOPE, record, cx)))
    }

    /// With a `level`, the computer moves up to it, and a new run of games begins.
    pub(super) fn start_rematch(&mut self, level: Option<Level>, cx: &Context) -> Flow {
        let Some(mut record) = self.next_game(true, cx) else { return Flow::Stay };
        let mut series = self.series.after(self.client.session().status(), record.players.len());
        if let Some(level) = level {
            record
                .players
                .iter_mut()
                .filter(|player| player.is_computer())
                .for_each(|player| *player = Player::Computer(level));
            cx.remember(|preferences| preferences.level = Some(level));
            series = Series::default();
        }
        let game = OpenGame::new(&cx.deal(&record), Home::Library, &mut |_| ControlFlow::Continue(()));
        game.map_err(|error| self.refuse(error)).map_or(Flow::Stay, |game| {
            Flow::Start(Box::new(Self { series, ..Self::open(game, cx.next_seed(), cx) }))
        })
    }

    /// The same game again. In a rematch everyone moves up a seat, so that someone else starts.
    pub(super) fn next_game(&self, is_rematch: bool, cx: &Context) -> Option<Record> {
        let (session, mut record) = (self.client.session(), self.ownership.as_ref()?.template.clone());
        record.players = session.players().to_vec();
        record.players.rotate_left(is_rematch.into());
        let unusual =
            Some(session.referee().repetition()).filter(|&rule| rule != session.terms().usual_repetition());
        record.repetition = unusual.or(cx.settings.repetition_for(record.kind));
        Some(record)
    }

    fn plan(&self) -> Option<Plan> {
        let company = self.client.company()?;
        let hosting = Hosting {
            guests: company.seats().map(|(seat, _)| seat).collect(),
            allows_coach: company.allows_coach,
        };
        Some(Plan { hosting, listen: self.invitations()?.listen })
    }
}
