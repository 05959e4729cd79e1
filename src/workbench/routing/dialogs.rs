//! Where the answer to each dialog goes.

use super::Workbench;
use crate::editor::Document;
use crate::format::{Format, ReadOptions};
use crate::puzzle::{Collection, Level};
use crate::workbench::files::Opened;
use crate::workbench::sign_choice::Reread;
use crate::workbench::{Command, Dialog, Intent, Purpose, Request, SavePlan, typed_goal, typed_tiles};

impl Workbench {
    /// Carries out a dialog's main button.
    pub(crate) fn agree(&mut self, dialog: Dialog) {
        match dialog {
            Dialog::Unsaved(intent) => {
                self.stop_finding();
                self.save(Some(Box::new(intent)));
            }
            Dialog::Lossy(plan, losses) if !plan.calls_for_ron(&losses) => {
                self.write(SavePlan { check_losses: false, ..plan })
            }
            Dialog::Prompt(prompt) => self.answer_prompt(prompt),
            Dialog::Lossy(plan, _) => self.outbox.request(Request::ChooseFile(Purpose::SaveAs(Format::Ron, plan.then))),
            Dialog::ChangedOnDisk(plan) => self.save_as(plan.then),
            Dialog::Replace(purpose, path) => self.file_chosen(purpose, path, true),
            Dialog::Recover(orphan) => self.intend(Intent::Recover(orphan)),
            Dialog::NewLevel(new) => {
                let levels = vec![Level::new(new.board())];
                if let Some(released) = new.released {
                    let document = Document::new(Collection::new(levels)).into();
                    self.install_when_free(Opened { document, origin: None, released });
                } else {
                    self.add_levels(levels);
                }
                self.run(Command::Wall);
            }
            Dialog::Resize(size) => self.rewrite(|document| document.resize(size)),
            Dialog::TypeTiles(text) => {
                if let Ok(board) = typed_tiles(&text) {
                    self.edit(|document| {
                        document.set_board(board.with_goal_of(&document.level().board), document.entry().area().first)
                    });
                }
            }
            Dialog::TypeGoal(text, size) => {
                if let Ok(goal) = typed_goal(&text, size) {
                    self.set_goal(goal);
                }
            }
            Dialog::Signs(choice) => {
                let (signs, scheduler, outbox) = (Some(choice.signs), &self.scheduler, &mut self.outbox);
                match choice.reread {
                    Reread::Open(path, options, released) => {
                        self.files.open(path, ReadOptions { signs, ..options }, released, scheduler, outbox)
                    }
                    Reread::Append(path) => {
                        self.files.append(path, ReadOptions { signs, ..ReadOptions::default() }, scheduler, outbox)
                    }
                    Reread::Paste(text) => self.paste_as(text, signs),
                }
            }
            Dialog::Review(review) => self.accept_reviewed(*review),
            Dialog::Snapshot(name) => self.take_snapshot(&name),
            Dialog::Export(export) => {
                self.exports.chosen = export;
                self.outbox.request(Request::ChooseFile(Purpose::Export(export)));
            }
            Dialog::Generate => {
                let kept = self.generator.take_kept();
                self.add_levels(kept);
            }
            Dialog::Complaint { .. }
            | Dialog::Variants(_)
            | Dialog::Compare(_)
            | Dialog::Keys
            | Dialog::Licences
            | Dialog::About => {}
        }
    }

    /// Carries out a dialog's second button.
    pub(crate) fn choose_other(&mut self, dialog: Dialog) {
        match dialog {
            Dialog::Unsaved(intent) => {
                self.stop_finding();
                self.discard_and(intent);
            }
            Dialog::Export(export) => {
                self.exports.chosen = export;
                self.export(export, None);
            }
            Dialog::Lossy(plan, _) => self.write(SavePlan { check_losses: false, ..plan }),
            Dialog::ChangedOnDisk(plan) => self.write(SavePlan { check_losses: false, check_disk: false, ..plan }),
            Dialog::Recover(orphan) => {
                orphan.discard();
                self.outbox.withdraw_recovery_offers();
            }
            _ => {}
        }
    }

    pub(crate) fn dismiss(&mut self, dialog: Dialog) {
        if matches!(dialog, Dialog::Generate) {
            self.generator.stop();
            self.generator.end_trial();
        }
    }
}
