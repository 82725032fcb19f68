//! What the host sends to each guest, and who has come.

use std::net::IpAddr;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::rules::message;
use crate::runner::{Client, Invitations};
use crate::table::Attendance;
use crate::text::sentence;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, centred, take_top};
use crate::tui::panels::{ChromeText, Escape, Notice};
use crate::tui::theme::Role;

const WIDTH: u16 = 64;

pub(super) struct InvitationList {
    invitations: Invitations,
    chosen: usize,
    address: usize,
    /// Whether a command has just been copied. The mouse is then left to the terminal, in case that has no clipboard to offer.
    pub(super) has_copied: bool,
}

struct Entry {
    name: String,
    standing: (String, Role),
    code: String,
}

impl InvitationList {
    pub(super) fn new(invitations: &Invitations) -> Self {
        Self { invitations: invitations.clone(), chosen: 0, address: 0, has_copied: false }
    }

    /// Gives the text to copy, if that is what was asked.
    pub(super) fn handle(&mut self, input: &Input, client: &Client) -> Option<String> {
        let (entries, addresses) = (self.entries(client), self.invitations.addresses.len());
        self.has_copied = matches!(input, Input::Action(Action::Confirm) | Input::Click(Spot::Entry(_)));
        match input {
            &Input::Click(Spot::Entry(entry)) => self.chosen = entry.min(entries.len() - 1),
            Input::Action(Action::Down | Action::Next) => self.chosen = (self.chosen + 1) % entries.len(),
            Input::Action(Action::Up | Action::Previous) => {
                self.chosen = (self.chosen + entries.len() - 1) % entries.len()
            }
            Input::Action(Action::Right) => self.address = (self.address + 1) % addresses,
            Input::Action(Action::Left) => self.address = (self.address + addresses - 1) % addresses,
            _ => {}
        }
        self.has_copied.then(|| self.invitations.letter(&entries[self.chosen].code, self.address()))
    }

    /// As much as there is room for, and always the chosen command.
    pub(super) fn draw(&self, client: &Client, area: Rect, surface: &mut Surface<'_>) {
        let area = centred(area.inner(Margin::new(1, 0)), WIDTH, area.height);
        let paragraph = |text: &str, role| surface.paragraph(text, area.width, role);
        let entry = |(index, Entry { name, standing, code }): (usize, Entry)| {
            let command = self.invitations.command(&code, self.address());
            let (mark, role) = if index == self.chosen { ("▸", Role::Selected) } else { (" ", Role::Text) };
            let heading = vec![
                surface.span(format!("{mark} {name}  "), Role::Heading),
                surface.span(standing.0, standing.1),
            ];
            let indent = if command.len() + 2 <= area.width.into() { "  " } else { "" };
            // Broken at the edge and not at a hyphen, which would seem no part of it.
            let rows = command.as_bytes().chunks(area.width.max(1).into()).map(String::from_utf8_lossy);
            [heading.into()]
                .into_iter()
                .chain(rows.map(|row| vec![indent.into(), surface.span(row, role)].into()))
                .collect()
        };
        let mut blocks: Vec<Vec<Line<'_>>> =
            self.entries(client).into_iter().enumerate().map(entry).collect();
        let height = |blocks: &[Vec<Line<'_>>]| blocks.iter().map(Vec::len).sum::<usize>();
        let first = if height(&blocks) > area.height.into() { self.chosen } else { 0 };
        blocks.drain(..first);
        let heights: Vec<u16> = blocks.iter().map(|block| block.len() as u16).collect();
        let address = self.address();
        let others = match self.invitations.addresses.len() {
            1 if self.invitations.listen.0.ip().is_loopback() => {
                " For guests elsewhere, quit and run topsy-turvy host --resume --listen PORT.".into()
            }
            1 => String::new(),
            all => format!(" It is address {} of {all}.", self.address + 1),
        };
        let key =
            format!("The first time, ssh asks them to confirm this key:\n{}", self.invitations.fingerprint);
        blocks.push(paragraph(
            &(sentence(format!("{address} {}", Invitations::reach(address))) + &others),
            Role::Text,
        ));
        blocks.push(paragraph(&key, Role::Muted));
        let is_roomy = height(&blocks) + blocks.len() + 2 <= area.height.into();
        let lead = if is_roomy {
            paragraph("Send each guest their command, to paste into a terminal.", Role::Text)
        } else {
            Vec::new()
        };
        let lead_rows = lead.len() as u16;
        blocks.insert(0, lead);
        let lines = if is_roomy { blocks.join(&Line::default()) } else { blocks.concat() };
        let mut area = centred(area, area.width, lines.len() as u16);
        surface.lines(area, lines);
        take_top(&mut area, lead_rows);
        for (index, rows) in (first..).zip(heights) {
            take_top(&mut area, is_roomy.into());
            surface.hotspot(take_top(&mut area, rows), Spot::Entry(index));
        }
    }

    pub(super) fn chrome_text(&self, client: &Client) -> ChromeText<'static> {
        let message = match self.has_copied {
            true => Notice::news("Copied with directions, if your terminal allows it. If not, select it."),
            false if client.presence().is_some_and(|presence| presence.has_a_guest(Attendance::Expected)) => {
                Notice::plain("The board opens when all are here.")
            }
            false => Notice::plain("Whoever has a command can take that seat."),
        };
        let mut hints = vec![Hint(&[Action::Up, Action::Down], "choose"), Hint(&[Action::Confirm], "copy")];
        hints.extend(
            (self.invitations.addresses.len() > 1)
                .then_some(Hint(&[Action::Left, Action::Right], "other address")),
        );
        let subtitle = message![client.session().kind().title(), ", ", client.describe_role()];
        ChromeText { subtitle, escape: Escape::Board, ..ChromeText::new("Invitations", message, hints) }
    }

    fn address(&self) -> IpAddr {
        self.invitations.addresses[self.address]
    }

    /// The guests, and then the watchers.
    fn entries(&self, client: &Client) -> Vec<Entry> {
        let guests = client.presence().into_iter().flat_map(|presence| &presence.guests).filter_map(
            |&(seat, guest, attendance)| {
                let (standing, role) = match attendance {
                    Attendance::Expected => ("not here yet", Role::Muted),
                    Attendance::Here => ("here", Role::Good),
                    Attendance::Away => ("away", Role::Warning),
                };
                let code = self.invitations.guest_codes.get(&guest)?.clone();
                Some(Entry {
                    name: client.session().describe_invitee(seat),
                    standing: (standing.into(), role),
                    code,
                })
            },
        );
        let standing =
            match client.presence().and_then(|presence| presence.describe_watchers(client.link().person())) {
                None => ("none".into(), Role::Muted),
                Some(names) => (names + " here", Role::Good),
            };
        guests
            .chain([Entry { name: "Watchers".into(), standing, code: self.invitations.watch_code.clone() }])
            .collect()
    }
}
