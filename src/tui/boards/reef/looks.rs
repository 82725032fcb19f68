//! How corals and cards look in a picture. Each coral keeps the outline of its colour's symbol.

use std::f32::consts::TAU;

use crate::games::reef::{Card, Colour, Condition};
use crate::tui::boards::counter::COLOURS;
use crate::tui::graphics::{Fill, Look, Pen};
use crate::tui::theme::Role;

/// One coral, within a unit of the pen's origin.
fn coral(colour: Colour, pen: &mut Pen<'_>) {
    let own = pen.colours[COLOURS[colour.index()]];
    let (light, dark) = (own.lighter(0.35), own.darker(0.4));
    let round = |count: u8, reach: f32| {
        (0..count)
            .map(move |step| (TAU * f32::from(step) / f32::from(count)).sin_cos())
            .map(move |(x, y)| (x * reach, y * reach))
    };
    match colour {
        // A round head of polyps.
        Colour::Red => {
            pen.circle((0.0, 0.0), 0.86, dark);
            for point in round(9, 0.66).chain(round(3, 0.2)) {
                pen.circle(point, 0.27, dark);
                pen.circle(point, 0.22, Fill::Shaded(light, own));
            }
        }
        // Branches that rise to a point.
        Colour::Green => {
            let branches = [(0.0, -0.8), (0.38, -0.18), (-0.38, -0.18), (0.76, 0.46), (-0.76, 0.46)];
            for (paint, width) in [(Fill::Plain(dark), 0.42), (Fill::Shaded(light, own), 0.3)] {
                branches.iter().for_each(|&(x, y)| pen.line((x * 0.15, 0.72), (x, y), width, paint));
            }
        }
        // Four petals.
        Colour::Blue => {
            pen.polygon(&Vec::from_iter(round(4, 1.0)), dark);
            for (x, y) in round(4, 0.46) {
                pen.polygon(
                    &Vec::from_iter(round(4, 0.43).map(|(right, down)| (x + right, y + down))),
                    Fill::Shaded(light, own),
                );
            }
            pen.circle((0.0, 0.0), 0.17, own.lighter(0.65));
        }
        // Four tubes.
        Colour::Yellow => {
            pen.slab((0.0, 0.0), (0.8, 0.8), 0.3, dark);
            for point in [(-0.38, -0.38), (0.38, -0.38), (-0.38, 0.38), (0.38, 0.38)] {
                pen.slab(point, (0.36, 0.36), 0.24, Fill::Shaded(light, own));
                pen.circle(point, 0.15, dark);
            }
        }
    }
}

impl Look for Colour {
    fn draw(&self, pen: &mut Pen<'_>) {
        pen.span(2.0, 2.0);
        coral(*self, pen);
    }
}

/// A coral on top of so many tiers. Those under it are bare rock, since their colours no longer count.
#[derive(Debug, Hash)]
pub(super) struct Growth(pub(super) Colour, pub(super) u8);

impl Look for Growth {
    fn draw(&self, pen: &mut Pen<'_>) {
        const STEP: f32 = 0.26;
        let (Self(colour, tier), (width, height)) = (self, pen.size());
        let (under, rock) = (f32::from(tier - 1), pen.colours[Role::White]);
        // A square of one row has no room to show height, and leaves that to the digit.
        let (size, rise) =
            if 3.0 * height < 2.2 * width { (0.46 * height, 0.0) } else { (0.33 * height, STEP) };
        pen.at((-0.13 * width, 0.0), size, |pen| {
            for level in (1..*tier).filter(|_| rise > 0.0).map(f32::from) {
                let y = 0.86 + under * rise / 2.0 - (level - 0.5) * rise;
                pen.slab((0.0, y + 0.1), (1.05 - 0.08 * level, 0.17), 0.15, rock.darker(0.55));
                pen.slab((0.0, y + 0.07), (1.0 - 0.08 * level, 0.11), 0.1, rock.darker(0.25));
            }
            pen.at((0.0, -under * rise / 2.0), 1.0, |pen| coral(*colour, pen));
        });
        let radius = (0.17 * width).min(0.4 * height);
        pen.at((0.46 * width - radius, 0.44 * height - radius), radius, |pen| {
            pen.circle((0.0, 0.0), 1.0, pen.colours[Role::Black]);
            pen.text(&tier.to_string(), (0.0, 0.0), 1.2, 1.5, pen.colours[Role::White]);
        });
    }
}

/// A card, with the words at its top edge and its foot. With no card, it is the back of one.
#[derive(Debug, Default, Hash)]
pub(super) struct CardFace {
    pub(super) card: Option<Card>,
    pub(super) tab: String,
    pub(super) foot: Vec<(String, bool)>,
    pub(super) is_chosen: bool,
}

impl Look for CardFace {
    fn draw(&self, pen: &mut Pen<'_>) {
        let (width, height) = pen.size();
        // The card is 100 units wide, or less where the cells are squat.
        let unit = (width / 100.0).min(height / 170.0);
        let (across, down) = (width / unit / 2.0, height / unit / 2.0);
        pen.at((0.0, 0.0), unit, |pen| {
            let (paper, ink, edge) =
                (pen.colours[Role::White], pen.colours[Role::Black], pen.colours[Role::Highlight]);
            if self.is_chosen {
                pen.slab((0.0, 0.0), (across, down), 16.0, edge);
            }
            pen.slab((0.0, 0.0), (across - 4.0, down - 4.0), 13.0, paper.darker(0.4));
            let body = if self.card.is_some() { paper } else { pen.colours[Role::Hole] };
            pen.slab((0.0, 0.0), (across - 5.5, down - 5.5), 12.0, body);
            let Some(card) = self.card else {
                return [-40.0, 0.0, 40.0]
                    .into_iter()
                    .for_each(|y| pen.ring((0.0, y), 14.0, 3.0, body.lighter(0.35)));
            };
            for (colour, x) in card.corals().into_iter().zip([-20.0, 20.0]) {
                pen.at((x, 30.0 - down), 17.0, |pen| coral(colour, pen));
            }
            pen.slab((0.0, 2.0), (38.0, 34.0), 8.0, pen.colours[Role::DarkSquare]);
            pen.at((0.0, 2.0), 21.0, |pen| pattern(card, pen));
            for ((text, is_good), line) in self.foot.iter().rev().zip(0_u8..) {
                let colour = if *is_good { pen.colours[Role::Newest].darker(0.4) } else { ink };
                pen.text(text, (0.0, down - 20.0 - 19.0 * f32::from(line)), 12.5, 82.0, colour);
            }
            if !self.tab.is_empty() {
                pen.slab((0.0, 10.0 - down), (5.0 * self.tab.len() as f32 + 6.0, 10.0), 8.0, edge);
                pen.text(&self.tab, (0.0, 10.0 - down), 12.0, 80.0, ink);
            }
        });
    }
}

/// A card's pattern, with a unit for each of up to three cells each way.
fn pattern(card: Card, pen: &mut Pen<'_>) {
    let cells = card.pattern().picture();
    let (columns, rows) =
        cells.iter().fold((0, 0), |(columns, rows), &(column, row, _)| (column.max(columns), row.max(rows)));
    let step = if columns.max(rows) < 2 { 1.45 } else { 1.05 };
    for (column, row, condition) in cells {
        let place = (
            step * (f32::from(column) - f32::from(columns) / 2.0),
            step * (f32::from(rows) / 2.0 - f32::from(row)),
        );
        // Any number of neighbours count, so they are smaller than what has to be there.
        let size = if is_a_neighbour(card, column, row) { 0.3 } else { 0.48 };
        pen.at(place, step * size, |pen| demand(condition, pen));
    }
}

/// Whether a cell of a card's pattern is one of the eight round the centre of an `around`.
pub(super) fn is_a_neighbour(card: Card, column: u16, row: u16) -> bool {
    card.pattern().is_around() && (column, row) != (1, 1)
}

/// What a cell of a pattern asks for.
fn demand(condition: Condition, pen: &mut Pen<'_>) {
    let (tier, white, black) = (condition.tier_text(), pen.colours[Role::White], pen.colours[Role::Black]);
    match condition.colour {
        Some(colour) => coral(colour, pen),
        None => {
            pen.circle((0.0, 0.0), 0.88, white);
            pen.text("*", (-0.15, 0.05), 1.5, 1.5, black);
        }
    }
    if !tier.is_empty() {
        pen.slab((0.42, 0.5), (0.2 + 0.26 * tier.len() as f32, 0.5), 0.45, black);
        pen.text(&tier, (0.42, 0.5), 0.68, 1.2, white);
    }
}
