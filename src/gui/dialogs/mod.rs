//! The dialogs. Each is one file, with its state, its drawing, and what its buttons do.

mod append;
mod browser;
mod culprits;
mod export;
mod export_levels;
mod files;
mod generate;
mod help;
mod manual;
mod new_level;
mod palette;
mod recover;
mod report;
mod reports;
mod resize;
mod review;
mod rules;
mod selection;
mod sheet;
mod signs;
mod snapshot;
mod tiles;
mod trial;
mod variants;

use eframe::egui::Context;

pub(super) use browser::Browser;
use generate::Generator;
use sheet::{Reply, Sheet};

use crate::workbench::{Command, Prompt, Workbench};

trait Dialog {
    /// Any reply but [`Reply::None`] closes it.
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply;

    /// Carries out its main button.
    fn agree(self: Box<Self>, _: &mut Workbench) {}

    /// Carries out its second button.
    fn choose_other(self: Box<Self>, _: &mut Workbench) {}
}

enum Open {
    /// It is asked only once, however often the user tries to quit.
    Unsaved(Box<dyn Dialog>),
    Generator,
    Other(Box<dyn Dialog>),
}

#[derive(Default)]
pub(super) struct Dialogs {
    /// Only the last is shown.
    open: Vec<Open>,
    /// It keeps its options and its candidates while it is closed.
    pub(super) generator: Generator,
}

impl Dialogs {
    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Opens those that the workbench asks for, and tells it whether any is open.
    pub(super) fn take_prompts(&mut self, context: &Context, bench: &mut Workbench) {
        for prompt in bench.take_prompts(self.is_open()) {
            let is_repeated = matches!((&prompt, self.open.last()), (Prompt::Unsaved(_), Some(Open::Unsaved(_))));
            if !is_repeated {
                self.open.extend(open(prompt, bench));
                context.request_repaint();
            }
        }
    }

    /// Shows the topmost dialog, and carries out the reply to it.
    pub(super) fn show(&mut self, context: &Context, bench: &mut Workbench) {
        let reply = match self.open.last_mut() {
            Some(Open::Unsaved(dialog) | Open::Other(dialog)) => dialog.show(context, bench),
            Some(Open::Generator) => self.generator.show(context, bench),
            None => return,
        };
        match (self.open.pop_if(|_| reply != Reply::None), reply) {
            (Some(Open::Unsaved(dialog) | Open::Other(dialog)), Reply::Yes) => dialog.agree(bench),
            (Some(Open::Unsaved(dialog) | Open::Other(dialog)), Reply::Other) => dialog.choose_other(bench),
            (Some(Open::Generator), _) => self.generator.close(reply == Reply::Yes, bench),
            _ => {}
        }
    }
}

fn open(prompt: Prompt, bench: &Workbench) -> Option<Open> {
    Some(Open::Other(match prompt {
        Prompt::Unsaved(intent) => return Some(Open::Unsaved(Box::new(files::Unsaved(intent)))),
        Prompt::For(Command::Generate) => return Some(Open::Generator),
        Prompt::For(command) => of_command(command, bench)?,
        Prompt::Complaint { title, detail } => Box::new(files::Complaint { title, detail }),
        Prompt::Lossy(plan, losses) => Box::new(files::Lossy { plan, losses }),
        Prompt::ChangedOnDisk(plan) => Box::new(files::ChangedOnDisk(plan)),
        Prompt::Replace(purpose, path) => Box::new(files::Replace { purpose, path }),
        Prompt::Recover(orphans) => Box::new(recover::Recover(orphans.into())),
        Prompt::NewFile(released) => Box::new(new_level::NewLevel::in_new_file(released)),
        Prompt::Append(levels) => Box::new(append::Append::new(levels)),
        Prompt::Signs(question, reread) => Box::new(signs::SignChoice::new(*question, reread)),
        Prompt::Picture { image, preview, title, destination } => {
            Box::new(review::Review::new(image, preview, title, destination))
        }
    }))
}

fn of_command(command: Command, bench: &Workbench) -> Option<Box<dyn Dialog>> {
    Some(match command {
        Command::ExportPicture => Box::new(bench.usual_export()),
        Command::ExportLevels => Box::new(export_levels::ExportLevels::new(bench)),
        Command::ExportReport => Box::new(report::Report::new(bench)),
        Command::ShowReports => Box::new(reports::Reports::default()),
        Command::NewLevel => Box::new(new_level::NewLevel::in_open_file(bench.kind())),
        Command::Resize => Box::new(resize::Resize(bench.entry().area().size)),
        Command::TypeTiles => Box::new(tiles::TypedTiles::board(bench)),
        Command::TypeGoal => Box::new(tiles::TypedTiles::goal(bench)?),
        Command::ShowVariants => Box::new(variants::Variants::new(bench)),
        Command::PlayCulprits => Box::new(culprits::Culprits::new(bench)?),
        Command::SetAuthor => Box::new(selection::Selection::author(bench)),
        Command::Renumber => Box::new(selection::Selection::Renumber { pattern: "#".into(), first: 1 }),
        Command::MoveLevels => Box::new(selection::Selection::Move(1)),
        Command::TakeSnapshot => Box::new(snapshot::SnapshotName::new(bench)),
        Command::Palette => Box::new(palette::Palette::default()),
        Command::Rules => Box::new(rules::Rules(bench.kind())),
        Command::Manual => Box::new(manual::Manual::new(bench.workspace())),
        Command::Keys => Box::new(help::Keys),
        Command::Licences => Box::new(help::Licences),
        Command::About => Box::new(help::About),
        _ => return None,
    })
}
