//! The player's record: a page for each game, and one for the puzzles.

mod chart;

use ratatui::layout::{Margin, Rect};

use super::{Cover, Flow, Screen};
use crate::job::Job;
use crate::runner::Services;
use crate::session::Names;
use crate::store::FileError;
use crate::text::count;
use crate::training::{Page, Stats, measure_accuracy, today};
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, centred, take_left, take_top, wrap};
use crate::tui::panels::{ChromeText, Notice, Tabs};
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (110, 36);
const NARROWEST_CHART: u16 = 28;
/// So narrow a table leaves out the count of unrated games.
const TABLE_WIDTH: usize = 47;
const SHORTEST_CHART: u16 = 7;
const TALLEST_CHART: u16 = 16;

/// How the record stands, and how many games are still to be reviewed.
type Update = Result<(Vec<Page>, usize), FileError>;

struct StatsScreen {
    job: Job<Update>,
    /// `None` until the saved games have been read.
    latest: Option<Update>,
    tabs: Tabs,
}

pub(crate) fn stats_screen(cx: &Context) -> Box<dyn Screen> {
    let Services { progress: shelf, saved_games, jobs, .. } = cx.services.clone();
    let job = jobs.spawn(move |worker| {
        let follow = || {
            let mut stats = Stats::gather(&*shelf, &*saved_games, today())?;
            while let Some(game) = stats.unreviewed.pop().filter(|_| worker.go_on().is_continue()) {
                worker.send(Ok((stats.pages(), stats.unreviewed.len() + 1)));
                let progress =
                    measure_accuracy(&game, &*shelf, &*saved_games, worker.stop_flag()).transpose()?;
                stats.progress = progress.unwrap_or(stats.progress);
            }
            Ok((stats.pages(), 0))
        };
        worker.send(follow());
    });
    Box::new(StatsScreen { job, latest: None, tabs: Tabs::default() })
}

impl StatsScreen {
    fn pages(&self) -> &[Page] {
        self.latest.as_ref().and_then(|latest| latest.as_ref().ok()).map_or(&[], |(pages, _)| pages)
    }

    /// The sentences and the table of results, each line with its role.
    fn lines(&self, width: u16) -> Vec<(String, Role)> {
        let Some(page) = self.pages().get(self.tabs.open) else { return Vec::new() };
        let sentences = page
            .sentences
            .iter()
            .flat_map(|sentence| wrap(&sentence.text(&Names::default()), width))
            .map(|line| (line, Role::Text));
        let roles = [Role::Muted].into_iter().chain(std::iter::repeat(Role::Text));
        sentences
            .chain([(String::new(), Role::Text)])
            .chain(page.table(usize::from(width).min(TABLE_WIDTH)).into_iter().zip(roles))
            .collect()
    }

    /// The tabs, the text and the charts.
    fn layout(&self, area: Rect) -> [Rect; 3] {
        let mut text = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        let tabs = Tabs::take_room(&mut text);
        let wanted = self.lines(text.width).len() as u16 + 1;
        let height = if text.height < 2 * SHORTEST_CHART {
            0
        } else {
            text.height.saturating_sub(wanted).clamp(SHORTEST_CHART, TALLEST_CHART)
        };
        let mut rest = text;
        [tabs, take_top(&mut rest, wanted.min(text.height - height)), take_top(&mut rest, height)]
    }
}

impl Screen for StatsScreen {
    fn cover(&self) -> Cover {
        Cover::Holding
    }

    fn handle(&mut self, input: Input, _: &Context) -> Flow {
        match input {
            Input::Action(Action::Cancel) => return Flow::Close,

            _ => self.tabs.handle(&input, self.pages().len()),
        }
        Flow::Stay
    }

    fn update(&mut self, area: Rect, _: &Context) {
        self.latest = self.job.results().last().or(self.latest.take());
        let [_, text, _] = self.layout(area);
        self.tabs.fit(self.lines(text.width).len(), text);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let (Some(page), [tabs, text, mut charts]) = (self.pages().get(self.tabs.open), self.layout(area))
        else {
            return;
        };
        self.tabs.draw(&Vec::from_iter(self.pages().iter().map(|page| page.title)), tabs, surface);
        let lines = self
            .lines(text.width)
            .into_iter()
            .skip(self.tabs.scroll)
            .map(|(line, role)| surface.span(line, role).into());
        surface.lines(text, Vec::from_iter(lines));
        // A narrow window has room for only the first.
        let trends = &page.trends[..page.trends.len().min((charts.width / NARROWEST_CHART).max(1).into())];
        let width = charts.width / trends.len().max(1) as u16;
        for trend in trends {
            chart::draw(trend, take_left(&mut charts, width), surface);
        }
    }

    fn chrome_text(&self, _: &Context) -> ChromeText<'_> {
        let message = match &self.latest {
            None => Notice::new("Reading your games…", Role::Muted),
            Some(Err(error)) => Notice::warning(format!("Your record cannot be used: {error}.")),
            Some(Ok((_, 0))) => {
                Notice::aside("A game with undo or tips can lower your rating, and never raises it.")
            }
            Some(Ok((_, left))) => {
                Notice::new(format!("Reviewing {} for accuracy…", count(*left, "game")), Role::Muted)
            }
        };
        ChromeText::new("Your record", message, Tabs::hints())
    }
}
