//! The sheet of keyboard shortcuts, what this program is, and the licences of its parts.

use std::sync::LazyLock;

use eframe::egui::{Context, FontId, Label, Margin, RichText, ScrollArea, Sense, Vec2};
use strum::VariantArray;

use super::{Dialog, Reply, Sheet};
use crate::gui::board::paint_stamp;
use crate::gui::{keys, widgets};
use crate::i18n::{self, t};
use crate::picture::{Sprite, Stamp};
use crate::workbench::{Group, Workbench, Workspace};

/// Those of the workspace and the kind of level on show.
pub(super) struct Keys;

impl Dialog for Keys {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        let mut groups = vec![(t!("keys-on-board"), on_board(bench.workspace()))];
        for &group in Group::VARIANTS {
            let commands = group.parts().concat().into_iter().filter(|command| !command.keys().is_empty());
            let commands =
                commands.filter(|command| command.works_in(bench.workspace()) && command.applies_to(bench.kind()));
            let lines =
                Vec::from_iter(commands.map(|command| (bench.label(command), keys::shortcuts_text(context, command))));
            groups.extend((!lines.is_empty()).then(|| (i18n::name("menu", &group), lines)));
        }
        let title = t!("keys-title", workspace = i18n::name("workspace", &bench.workspace()));
        let total: usize = groups.iter().map(|(_, lines)| lines.len() + 2).sum();

        Sheet::telling(title).wide(1120.0).show(context, |ui| {
            let height = Sheet::scrolling_height(context, 620.0);
            ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height)
                .content_margin(Margin { right: 14, ..Margin::ZERO })
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing = [28.0, 3.0].into();
                    ui.take_available_width();
                    let count = (ui.available_width() / 260.0).max(1.0) as usize;
                    ui.columns(count, |columns| {
                        let mut placed = 0;
                        for (title, lines) in groups {
                            let ui = &mut columns[((placed + lines.len() / 2) * count / total).min(count - 1)];
                            placed += lines.len() + 2;
                            ui.spacing_mut().item_spacing.x = 6.0;
                            widgets::section(ui, title);
                            for (name, shortcut) in lines {
                                widgets::figure(ui, name, shortcut);
                            }
                        }
                    });
                });
            true
        })
    }
}

/// What has no command: each thing, and how it is done.
fn on_board(workspace: Workspace) -> Vec<(String, String)> {
    let walking = [(t!("keys-walk"), t!("keys-walk-how")), (t!("keys-no-pull"), t!("keys-no-pull-how"))];
    let mut lines = vec![(t!("keys-zoom"), t!("keys-zoom-how")), (t!("keys-pan"), t!("keys-pan-how"))];
    if workspace == Workspace::Design {
        lines.push((t!("keys-paint"), t!("keys-paint-how")));
        lines.push((t!("keys-erase"), t!("keys-erase-how")));
        lines.push((t!("keys-cursor"), t!("keys-cursor-how")));
    }
    if workspace != Workspace::Learn {
        lines.extend(walking);
    }
    lines
}

pub(super) struct Licences;

impl Dialog for Licences {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        const TEXT: &str = concat!(include_str!("../../../LICENSE"), "\n", include_str!("../../../assets/notices.txt"));
        static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| TEXT.lines().collect());

        Sheet::telling(t!("command-licences")).wide(740.0).show(context, |ui| {
            let (height, font) = (Sheet::scrolling_height(context, 620.0), FontId::monospace(11.5));
            let line_height = ui.fonts_mut(|fonts| fonts.row_height(&font));
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let area = ScrollArea::both().min_scrolled_height(height).max_height(height).auto_shrink(false);
                area.show_rows(ui, line_height, LINES.len(), |ui, shown| {
                    for &line in &LINES[shown] {
                        ui.add(Label::new(RichText::new(line).font(font.clone())).extend());
                    }
                });
            });
            true
        })
    }
}

pub(super) struct About;

impl Dialog for About {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        Sheet::telling(format!("{} {}", t!("app-name"), env!("CARGO_PKG_VERSION"))).show(context, |ui| {
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(72.0), Sense::hover());
                paint_stamp(ui.painter(), Stamp::Sprite(Sprite::Icon), rect);
                widgets::paragraph(ui, t!("about-text"));
            });
            true
        })
    }
}
