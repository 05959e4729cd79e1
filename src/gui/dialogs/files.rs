//! The questions that keep work from being lost, and the message that something went wrong.

use std::path::PathBuf;

use eframe::egui::{Context, ScrollArea};

use super::{Dialog, Reply, Sheet};
use crate::format::{Format, Loss};
use crate::gui::widgets;
use crate::i18n::{sentence, t};
use crate::workbench::{Intent, Purpose, SavePlan, Workbench, file_name};

pub(super) struct Complaint {
    pub(super) title: String,
    pub(super) detail: String,
}

impl Dialog for Complaint {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        Sheet::telling(self.title.clone()).say(context, self.detail.clone())
    }
}

pub(super) struct Unsaved(pub(super) Intent);

impl Dialog for Unsaved {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        Sheet::new(t!("unsaved-title", name = bench.file().name()))
            .yes(t!("save"))
            .other(t!("unsaved-discard"))
            .say(context, t!("unsaved-text"))
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        bench.save_and(self.0);
    }

    fn choose_other(self: Box<Self>, bench: &mut Workbench) {
        bench.discard_and(self.0);
    }
}

pub(super) struct Lossy {
    pub(super) plan: SavePlan,
    pub(super) losses: Vec<Loss>,
}

impl Dialog for Lossy {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        let Self { plan, losses } = &*self;
        let (name, format) = (file_name(&plan.target.path), plan.target.format.extension().to_uppercase());
        let sheet = Sheet::new(t!("lossy-title", name = name, format = format.clone())).wide(460.0);
        let write = t!("lossy-write", format = format);
        let sheet =
            if plan.calls_for_ron(losses) { sheet.yes(t!("lossy-save-as-ron")).other(write) } else { sheet.yes(write) };
        sheet.show(context, |ui| {
            if plan.target.is_foreign {
                widgets::paragraph(ui, t!("lossy-foreign"));
            }
            if !losses.is_empty() {
                widgets::paragraph(ui, t!("lossy-losses"));
                ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
                    for loss in losses {
                        widgets::paragraph(ui, format!("•  {}", sentence("loss", loss)));
                    }
                });
            }
            true
        })
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        if self.plan.calls_for_ron(&self.losses) {
            bench.choose_file(Purpose::SaveAs(Format::Ron, self.plan.into_sequel()));
        } else {
            self.choose_other(bench);
        }
    }

    fn choose_other(self: Box<Self>, bench: &mut Workbench) {
        bench.write(self.plan.despite_losses());
    }
}

pub(super) struct ChangedOnDisk(pub(super) SavePlan);

impl Dialog for ChangedOnDisk {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        let sheet = Sheet::new(t!("changed-title", name = file_name(&self.0.target.path)));
        sheet.yes(t!("changed-save-as")).other(t!("replace")).say(context, t!("changed-text"))
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        bench.save_as(self.0.into_sequel());
    }

    fn choose_other(self: Box<Self>, bench: &mut Workbench) {
        bench.write(self.0.despite_change());
    }
}

pub(super) struct Replace {
    pub(super) purpose: Purpose,
    pub(super) path: PathBuf,
}

impl Dialog for Replace {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        Sheet::new(t!("replace-title", name = file_name(&self.path)))
            .yes(t!("replace"))
            .without_enter()
            .say(context, t!("replace-text"))
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        bench.file_chosen(self.purpose, self.path, true);
    }
}
