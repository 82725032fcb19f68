//! The player's record: a page for each game, and one for the puzzles.

mod chart;

use ratatui::layout::{Margin, Rect};

use super::{Cover, Flow, Screen, next_step, numbered_choice};
use crate::job::Job;
use crate::runner::Services;
use crate::session::Names;
use crate::store::FileError;
use crate::text::count;
use crate::training::{Insight, Page, Stats, today};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, centred, take_left, take_top, width_of, wrap};
use crate::tui::panels::{ChromeText, Notice, Tabs, ladder};
use crate::tui::theme::Role;

const LARGEST: (u16, u16) = (110, 36);
const NARROWEST_CHART: u16 = 28;
/// So narrow a table leaves out the count of unrated games.
const TABLE_WIDTH: usize = 47;
const NARROWEST_WITH_A_LADDER: u16 = 72;
const SHORTEST_CHART: u16 = 7;
const TALLEST_CHART: u16 = 16;

/// How the record stands, and how many games are still to be reviewed, once the saved ones have been read.
type Update = Result<(Vec<Page>, Option<usize>), FileError>;

/// A line of a page, with the number of the remedy that it leads to.
struct Row {
    text: String,
    role: Role,
    remedy: Option<usize>,
}

struct StatsScreen {
    job: Job<Update>,
    /// `None` until the progress has been read.
    latest: Option<Update>,
    tabs: Tabs,
    /// Why the remedy that was last chosen could not start. The next key or click clears it.
    warning: Option<String>,
}

pub(crate) fn stats_screen(cx: &Context) -> Box<dyn Screen> {
    let Services { progress: shelf, saved_games, jobs, .. } = cx.services.clone();
    let job = jobs.spawn(move |worker| {
        let follow = || {
            let stats = Stats::read(&*shelf, today())?;
            // Years of saved games take a moment to read, and seldom add anything.
            worker.send(Ok((stats.pages(), None)));
            let mut stats = stats.with_saved_games(&*saved_games)?;
            while stats.games_to_review() > 0 && worker.go_on().is_continue() {
                worker.send(Ok((stats.pages(), Some(stats.games_to_review()))));
                stats.review_one(&*shelf, &*saved_games, worker.stop_flag())?;
            }
            Ok((stats.pages(), Some(0)))
        };
        worker.send(follow());
    });
    Box::new(StatsScreen { job, latest: None, tabs: Tabs::default(), warning: None })
}

impl StatsScreen {
    fn pages(&self) -> &[Page] {
        self.latest.as_ref().and_then(|latest| latest.as_ref().ok()).map_or(&[], |(pages, _)| pages)
    }

    fn page(&self) -> Option<&Page> {
        self.pages().get(self.tabs.open)
    }

    /// The sentences and the table of results. With no panel for it, the ladder is a sentence too.
    fn lines(&self, width: u16, has_ladder_panel: bool) -> Vec<Row> {
        let Some(page) = self.page() else { return Vec::new() };
        let rows = |lead: &str, text: &str, role, remedy| {
            let leads =
                [lead.to_owned()].into_iter().chain(std::iter::repeat(" ".repeat(width_of(lead).into())));
            let lines = wrap(text, width.saturating_sub(width_of(lead))).into_iter().zip(leads);
            lines.map(move |(text, lead)| Row { text: lead + &text, role, remedy })
        };
        let mut sentences = page
            .sentences
            .iter()
            .map(|sentence| rows("", &sentence.text(&Names::default()), Role::Text, None));
        // The rating comes first, and then what there is to learn from.
        let (mut lines, mut remedies) = (Vec::from_iter(sentences.next().into_iter().flatten()), 0);
        for Insight { sentence, remedy, .. } in &page.insights {
            lines.extend(rows("• ", sentence, Role::Text, None));
            if let Some(remedy) = remedy {
                let words = format!("Press {}. {}.", remedies + 1, remedy.title());
                lines.extend(rows("  ", &words, Role::Key, Some(remedies)));
                remedies += 1;
            }
        }
        lines.extend(sentences.flatten());
        let ladder = page.ladder.iter().filter(|_| !has_ladder_panel);
        lines.extend(ladder.flat_map(|ladder| rows("", &ladder.describe(), Role::Muted, None)));
        let table = page.table(usize::from(width).min(TABLE_WIDTH));
        let roles = [Role::Text, Role::Muted].into_iter().chain(std::iter::repeat(Role::Text));
        let table = (!table.is_empty()).then(String::new).into_iter().chain(table).zip(roles);
        lines.extend(table.map(|(text, role)| Row { text, role, remedy: None }));
        lines
    }

    /// The tabs, the text, the ladder and the charts.
    fn layout(&self, area: Rect) -> [Rect; 4] {
        let mut rest = centred(area.inner(Margin::new(1, 0)), LARGEST.0, LARGEST.1);
        let tabs = Tabs::take_room(&mut rest);
        let has_ladder =
            self.page().is_some_and(|page| page.ladder.is_some()) && rest.width >= NARROWEST_WITH_A_LADDER;
        let (ladder_width, ladder_height) =
            if has_ladder { (ladder::SIZE.0 + 1, ladder::SIZE.1) } else { (0, 0) };
        let wanted = (self.lines(rest.width - ladder_width, has_ladder).len() as u16 + 1).max(ladder_height);
        // In a narrow window the words come first. Elsewhere they scroll, and leave the charts their room.
        let most = rest.height.saturating_sub(SHORTEST_CHART);
        let has_charts = wanted <= most || has_ladder && most >= ladder_height;
        let mut beside = take_top(&mut rest, if has_charts { wanted.min(most) } else { u16::MAX });
        let text = take_left(&mut beside, rest.width - ladder_width);
        take_left(&mut beside, 1);
        [tabs, text, beside, take_top(&mut rest, TALLEST_CHART)]
    }

    fn take_remedy(&mut self, index: usize, cx: &Context) -> Flow {
        let remedy =
            self.page().and_then(|page| page.insights.iter().filter_map(|insight| insight.remedy).nth(index));
        let started = remedy.map_or(Ok(Flow::Stay), |step| next_step::take(step, Flow::Open, cx));
        self.warning = started.as_ref().err().cloned();
        started.unwrap_or(Flow::Stay)
    }
}

impl Screen for StatsScreen {
    fn cover(&self) -> Cover {
        Cover::Holding
    }

    fn handle(&mut self, input: Input, cx: &Context) -> Flow {
        self.warning.take_if(|_| !matches!(input, Input::Hover(_)));
        match (&input, numbered_choice(&input)) {
            (Input::Action(Action::Cancel), _) => return Flow::Close,
            (&Input::Click(Spot::Choice(index)), _) => return self.take_remedy(index, cx),
            (_, Some(index)) => return self.take_remedy(index, cx),
            _ => self.tabs.handle(&input, self.pages().len()),
        }
        Flow::Stay
    }

    fn update(&mut self, area: Rect, _: &Context) {
        self.latest = self.job.results().last().or(self.latest.take());
        let [_, text, ladder, _] = self.layout(area);
        self.tabs.fit(self.lines(text.width, ladder.width > 0).len(), text);
    }

    fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        let (Some(page), [tabs, text, mut beside, mut charts]) = (self.page(), self.layout(area)) else {
            return;
        };
        self.tabs.draw(&Vec::from_iter(self.pages().iter().map(|page| page.title)), tabs, surface);
        let lines = self.lines(text.width, beside.width > 0).into_iter().skip(self.tabs.scroll);
        for (Row { text, role, remedy }, row) in lines.zip(text.rows()) {
            surface.line(row, surface.span(text, role));
            remedy.into_iter().for_each(|index| surface.hotspot(row, Spot::Choice(index)));
        }
        if let Some(ladder) = page.ladder.as_ref().filter(|_| beside.width > 0) {
            ladder::draw(ladder, &mut beside, surface);
        }
        // A narrow window has room for only the first.
        let trends = &page.trends[..page.trends.len().min((charts.width / NARROWEST_CHART).max(1).into())];
        let width = charts.width / trends.len().max(1) as u16;
        for trend in trends {
            chart::draw(trend, take_left(&mut charts, width), surface);
        }
    }

    fn chrome_text(&self, _: &Context) -> ChromeText<'_> {
        let message = match &self.latest {
            None | Some(Ok((_, None))) => Notice::new("Reading your games…", Role::Muted),
            Some(Err(error)) => Notice::warning(format!("Your record cannot be used: {error}.")),
            Some(Ok((_, Some(0)))) => {
                Notice::aside("A game with undo or tips can lower your rating, and never raises it.")
            }
            Some(Ok((_, Some(left)))) => {
                Notice::new(format!("Reviewing {} for accuracy…", count(*left, "game")), Role::Muted)
            }
        };
        let message = self.warning.clone().map_or(message, Notice::warning);
        let corner = self.tabs.more_below();
        ChromeText { corner, ..ChromeText::new("Your record", message, Tabs::hints()) }
    }
}
