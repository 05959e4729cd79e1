//! The offer of the recovery copies that other runs left behind.

use std::collections::VecDeque;

use eframe::egui::Context;

use super::{Dialog, Reply, Sheet};
use crate::i18n::{age, t};
use crate::storage::Orphan;
use crate::workbench::{Intent, Workbench, file_name};

/// They are offered one after another, until one is recovered or discarded. The rest then stay on disk until the next
/// start, so that a double click cannot answer for one unseen.
pub(super) struct Recover(pub(super) VecDeque<Orphan>);

impl Dialog for Recover {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        let Some(orphan) = self.0.front() else { return Reply::Cancel };
        let name = orphan.origin.as_deref().map_or_else(|| t!("untitled"), file_name);
        let age = age(orphan.saved_at.elapsed().unwrap_or_default());
        let sheet = Sheet::new(t!("recover-title")).cancel(t!("recover-later"));
        let reply = sheet
            .yes(t!("recover"))
            .other(t!("recover-discard"))
            .say(context, t!("recover-text", name = name, age = age));
        if reply == Reply::Cancel && self.0.len() > 1 {
            self.0.pop_front();
            return Reply::None;
        }
        reply
    }

    fn agree(mut self: Box<Self>, bench: &mut Workbench) {
        if let Some(orphan) = self.0.pop_front() {
            bench.intend(Intent::Recover(orphan.into()));
        }
    }

    fn choose_other(self: Box<Self>, _: &mut Workbench) {
        if let Some(orphan) = self.0.front() {
            orphan.discard();
        }
    }
}
