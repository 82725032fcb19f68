//! What each input means on the analysis board.

use super::{AnalysisBoard, Keeper, Mode};
use crate::games::with_game;
use crate::record::Record;
use crate::session::{Annotation, AnnotationError, Refusal};
use crate::table::TableError;
use crate::text::sentence;
use crate::tui::boards::FullScreenGame;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Scope};
use crate::tui::panels::{Field, Notice};
use crate::tui::screens::Flow;
use crate::tui::screens::clipboard::{self, PasteError};
use crate::tui::screens::editor::Editor;
use crate::tui::screens::help::Help;
use crate::tui::screens::new_game::NewGame;

impl<G: FullScreenGame> AnalysisBoard<G> {
    /// A refusal is a whole sentence.
    pub(super) fn respond_to(&mut self, input: &Input, cx: &Context) -> Result<Flow, String> {
        if matches!(input, Input::Hover(_)) {
            // A suggested move stays where it is.
            let is_free = matches!(self.mode, Mode::Exploring) && self.notice.is_none();
            return if is_free { self.board.handle(input, cx).map(|_| Flow::Stay) } else { Ok(Flow::Stay) };
        }
        (self.notice, self.coach.owes_a_tip) = (None, false);
        let (copying, engines_line) =
            (std::mem::take(&mut self.copying), std::mem::take(&mut self.engines_line));
        let line = self.board.line().to_vec();
        match (std::mem::replace(&mut self.mode, Mode::Exploring), input) {
            (Mode::Commenting(field), Input::Action(Action::Confirm)) => {
                self.annotate(&line, &Annotation::Comment(field.text().into()), cx)?
            }
            (Mode::Commenting(_), Input::Action(Action::Cancel)) => {}
            (Mode::Commenting(mut field), _) => {
                field.edit(input);
                self.mode = Mode::Commenting(field);
            }
            (Mode::Deleting, Input::Action(Action::Confirm)) => {
                self.annotate(&line, &Annotation::Delete, cx)?;
                self.trail.clear();
                self.go_to(&line[..line.len() - 1], cx);
            }
            (Mode::Deleting, _) => {}
            _ if self.board.takes_text() => self.hand_to_board(input, cx)?,
            (_, Input::Action(Action::Tip)) if !engines_line.is_empty() => {
                self.step_into(&engines_line, cx)?
            }
            (_, Input::Action(Action::Copy)) => {
                self.copying = copying;
                let (flow, notice) = self.copying.copy(&self.session, self.board.cursor(), cx);
                self.notice = Some(notice);
                return Ok(flow);
            }
            (_, &Input::Action(action)) => return self.act(action, cx),
            (_, &Input::Click(Spot::Entry(entry))) => {
                self.go_to(&self.moves.line_to(entry, &self.session), cx)
            }
            (_, &Input::Wheel(rows)) => {
                return self.act(if rows < 0 { Action::Earlier } else { Action::Later }, cx);
            }
            (_, Input::Paste(text)) if self.board.cursor().position().read_typed(text).is_err() => {
                return self.open_paste(text, cx);
            }
            _ => self.hand_to_board(input, cx)?,
        }
        Ok(Flow::Stay)
    }

    /// Why an action has no place here, if it has none. Such a one is left out of help and the hints.
    pub(super) fn refusal_of(&self, action: Action) -> Option<String> {
        match action {
            Action::Comment if matches!(self.keeper, Keeper::Nobody) => {
                Some("A guest's analysis is not saved.".into())
            }
            Action::SetUp | Action::NewGame if !self.keeper.is_at_home() => {
                Some(sentence(TableError::<G::Illegal>::Hosted))
            }
            Action::SetUp | Action::NewGame if G::HAS_SECRETS => {
                Some(format!("{} starts from a deal, and cannot be set up.", G::TITLE))
            }
            _ => None,
        }
    }

    fn act(&mut self, action: Action, cx: &Context) -> Result<Flow, String> {
        let (line, position) = (self.board.line().to_vec(), self.board.cursor().position());
        let is_over = self.board.cursor().status().is_over();
        self.refusal_of(action).map_or(Ok(()), Err)?;
        match action {
            Action::Cancel if self.board.is_mid_move() => self.hand_to_board(&Input::Action(action), cx)?,
            Action::Cancel | Action::Explore => return Ok(Flow::Close),
            Action::Help => {
                let actions = Action::all_in(Scope::Analysis(G::KIND))
                    .filter(|&action| self.refusal_of(action).is_none());
                return Ok(Flow::Open(Box::new(Help::<G>::at_the_keys(actions.collect()))));
            }
            Action::Earlier | Action::Undo => self.go_to(&line[..line.len().saturating_sub(1)], cx),
            Action::Later | Action::Redo => {
                let whole = self.whole_line();
                self.go_to(&whole[..whole.len().min(line.len() + 1)], cx);
            }
            Action::Beginning => self.go_to(&[], cx),
            Action::Latest => self.go_to(&self.whole_line(), cx),
            Action::OtherLine => self.go_to_another_line(cx)?,
            Action::Tip | Action::NewGame if is_over => {
                return Err(sentence(Refusal::<G::Illegal>::GameOver));
            }
            Action::Tip => self.coach.owes_a_tip = true,
            Action::Evaluation => self.coach.shows_evaluation ^= true,
            Action::Threats => self.coach.shows_threats ^= true,
            Action::Comment => {
                self.mode =
                    Mode::Commenting(Field::new(self.session.tree().node(self.node()).comment.clone()))
            }
            Action::Promote => {
                self.annotate(&line, &Annotation::Promote, cx)?;
                self.notice.get_or_insert(Notice::plain("This line now comes first among its variations."));
            }
            Action::DeleteLine if self.session.turns().starts_with(&line) => {
                return Err(sentence(AnnotationError::MainLine));
            }
            Action::DeleteLine => self.mode = Mode::Deleting,
            Action::SetUp => {
                return Ok(Editor::of(position, self.like_it(position), cx)
                    .map_or(Flow::Stay, |editor| Flow::Open(Box::new(editor))));
            }
            Action::NewGame => {
                return Ok(Flow::Open(Box::new(NewGame::from_position(&self.like_it(position), cx))));
            }
            _ => self.hand_to_board(&Input::Action(action), cx)?,
        }
        Ok(Flow::Stay)
    }

    fn hand_to_board(&mut self, input: &Input, cx: &Context) -> Result<(), String> {
        self.board.handle(input, cx)?.map_or(Ok(()), |mv| self.play(mv, cx))
    }

    /// Goes to the next alternative at the nearest fork behind, or else to the first one just ahead.
    fn go_to_another_line(&mut self, cx: &Context) -> Result<(), String> {
        let (line, ahead) = (self.board.line(), self.whole_line());
        let path = self.session.path_to(&ahead);
        let other = |depth: usize| {
            let all: Vec<_> = self.session.continuations(path[depth], depth).collect();
            let next = all.iter().cycle().skip_while(|&&node| Some(&node) != path.get(depth + 1)).nth(1);
            let turn = self.session.tree().node(*next.filter(|_| all.len() > 1)?).turn?;
            Some([&ahead[..depth], &[turn]].concat())
        };
        let here = line.len();
        let forks = (here.saturating_sub(1)..path.len() - 1).take(2).chain((0..here).rev());
        let other = forks
            .into_iter()
            .find_map(other)
            .ok_or("There is no other variation here: a new move starts one.")?;
        self.go_to(&other, cx);
        Ok(())
    }

    /// A new game with these rules and players, from a position.
    fn like_it(&self, position: &G) -> Record {
        let mut record =
            Record::new(G::KIND, G::write_setup(self.session.setup()), self.session.players().to_vec(), None);
        record.position = position.write_position();
        record
    }

    fn open_paste(&self, text: &str, cx: &Context) -> Result<Flow, String> {
        let base = Record::new(G::KIND, G::write_setup(self.session.setup()), Vec::new(), None);
        let record = self.keeper.is_at_home().then_some(base).ok_or(PasteError::Hosted);
        let record = record.and_then(|base| clipboard::read_paste::<G>(text, base, cx)).map_err(sentence)?;
        with_game!(record.kind, H => AnalysisBoard::open(clipboard::open::<H>(&record).map_err(sentence)?, cx)).map(Flow::Open)
    }
}
