//! The window's own file dialog, for systems that have none.

use std::path::{Path, PathBuf};

use eframe::egui::{Atom, AtomExt, Button, Context, Label, RichText, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::{Reply, Sheet};
use crate::gui::board::{paint_icon, square};
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::t;
use crate::picture::Icon;
use crate::workbench::{Scheduler, Task, Urgency, file_name};

struct Item {
    path: PathBuf,
    is_folder: bool,
}

pub(in crate::gui) struct Browser {
    folder: PathBuf,
    name: String,
    is_saving: bool,
    listing: Task<std::io::Result<Vec<Item>>>,
    wants_focus: bool,
}

impl Browser {
    pub(in crate::gui) fn new(folder: PathBuf, name: String, is_saving: bool, scheduler: &Scheduler) -> Self {
        let listed = folder.clone();
        Self {
            folder,
            name,
            is_saving,
            listing: scheduler.compute(Urgency::Prompt, move |_| list(&listed)),
            wants_focus: true,
        }
    }

    /// Gives the outcome once there is one: the chosen path, or `None` for Cancel. A file to be written may have any of
    /// the `extensions`.
    pub(in crate::gui) fn show(
        &mut self,
        context: &Context,
        title: String,
        extensions: &[&str],
        scheduler: &Scheduler,
    ) -> Option<Option<PathBuf>> {
        let mut picked = None;
        let verb = if self.is_saving { t!("save") } else { t!("open") };
        let reply = Sheet::new(title).wide(520.0).yes(verb).show(context, |ui| {
            ui.horizontal(|ui| {
                if ui.add_enabled(self.folder.parent().is_some(), Button::new(t!("browser-up"))).clicked() {
                    picked = self.folder.parent().map(Path::to_owned);
                }
                ui.add(Label::new(RichText::new(self.folder.display().to_string()).weak()).truncate());
            });
            widgets::card(ui).inner_margin(6).show(ui, |ui| picked = self.items(ui).or(picked.take()));
            widgets::note(ui, t!("browser-name"));
            ui.add_space(-5.0);
            let field = widgets::text_field(TextEdit::singleline(&mut self.name));
            let response = ui.add(field).accessible_name(t!("browser-name"));
            if self.wants_focus && !ui.is_sizing_pass() {
                self.wants_focus = false;
                widgets::focus_and_select(ui, &response, &self.name);
            }
            if extensions.len() > 1 {
                widgets::note(ui, t!("browser-formats", extensions = format!(".{}", extensions.join(", ."))));
            }
            !self.name.trim().is_empty()
        });
        let typed = (reply == Reply::Yes).then(|| self.typed_path());
        match typed.clone().or(picked) {
            _ if reply == Reply::Cancel => Some(None),
            Some(path) if path.is_dir() => {
                let name =
                    if self.is_saving && typed.is_none() { std::mem::take(&mut self.name) } else { String::new() };
                *self = Self::new(path, name, self.is_saving, scheduler);
                None
            }
            path => path.map(Some),
        }
    }

    fn typed_path(&self) -> PathBuf {
        let name = self.name.trim();
        let in_home = name.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        in_home.unwrap_or_else(|| self.folder.join(name))
    }

    /// Gives a folder that was clicked, or a file that was double-clicked.
    fn items(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.set_height(210.0);
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 0.0;
        let items = match self.listing.result()? {
            Ok(items) => items,
            Err(error) => {
                ui.colored_label(Colours::of(ui).bad, error.to_string());
                return None;
            }
        };
        if items.is_empty() {
            widgets::note(ui, t!("browser-empty"));
        }
        let mut picked = None;
        ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false).show_rows(ui, 24.0, items.len(), |ui, rows| {
            for item in &items[rows] {
                let name = file_name(&item.path);
                let button = Button::selectable(
                    name == self.name,
                    (Atom::default().atom_size(Vec2::splat(16.0)), name.as_str(), Atom::grow()),
                );
                let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), 24.0)));
                if item.is_folder {
                    let place = square(response.rect.left_center() + vec2(16.0, 0.0), 15.0);
                    paint_icon(ui.painter(), Icon::Folder, place, Colours::of(ui).accent);
                }
                if response.double_clicked() && name == self.name || response.clicked() && item.is_folder {
                    picked = Some(item.path.clone());
                } else if response.clicked() {
                    self.name = name;
                }
            }
        });
        picked
    }
}

/// Folders first, hidden things left out.
fn list(folder: &Path) -> std::io::Result<Vec<Item>> {
    let paths = folder.read_dir()?.flatten().map(|entry| entry.path()).filter(|path| !file_name(path).starts_with('.'));
    let mut items: Vec<Item> = paths.map(|path| Item { is_folder: path.is_dir(), path }).collect();
    items.sort_by_cached_key(|item| (!item.is_folder, file_name(&item.path).to_lowercase()));
    Ok(items)
}
