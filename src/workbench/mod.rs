//! All that the window shows and does, without egui.
//!
//! [`Workbench`] holds the document, a [`Mode`] and the parts below. A part keeps its fields private, takes what it
//! needs as arguments, and returns what should happen or puts it in the [`Outbox`]. Only `routing` knows them all.
//!
//! | | |
//! |---|---|
//! | `mode` | Edit, Play, Reverse and Trace, each with its own data |
//! | `knowledge` | each board's verdict and difficulty, which all the other parts read and add to |
//! | `level` | the current board: its facts, searches, timeline and overlays |
//! | `comparison` | several searches of the board side by side |
//! | `index`, `table`, `checks` | the list of levels, its table, and solving many of them |
//! | `difficulty_map` | the what-if map's changes in difficulty |
//! | `variants` | a level beside its variants |
//! | `progress` | the player's games and best results, and which levels are solved |
//! | `files`, `autosave`, `exports`, `skins` | the disk |
//! | `generator`, `clipboard`, `review` | sources of new levels |
//! | `command`, `dialog`, `kind`, `panels`, `settings`, `sign_choice` | what can be chosen |
//! | `scheduler`, `outbox` | the way to other threads, and to the user |

mod autosave;
mod checks;
mod clipboard;
mod command;
pub(crate) mod comparison;
mod dialog;
mod difficulty_map;
mod exports;
mod files;
mod generator;
mod index;
mod kind;
mod knowledge;
mod level;
mod mode;
mod outbox;
mod panels;
mod progress;
mod review;
mod routing;
mod scheduler;
mod settings;
mod sign_choice;
mod skins;
mod table;
mod variants;

pub(crate) use checks::Work;
pub(crate) use command::Command;
pub(crate) use dialog::{Dialog, NewLevel, typed_goal, typed_tiles};
pub(crate) use exports::Export;
pub(crate) use files::{Intent, Purpose, SavePlan, file_name};
pub(crate) use knowledge::{Figures, Knowledge};
pub(crate) use level::{Blame, Overlay, Run, Severity, Source, Verdict};
pub(crate) use mode::{Fatal, Mode, Play, Tracing};
pub(crate) use outbox::{Outbox, Request};
pub(crate) use progress::Solved;
pub(crate) use review::{Review, Shown};
pub(crate) use routing::{BoardView, Tab, Workbench};
pub(crate) use scheduler::{Scheduler, Task, Urgency, Wake};
pub(crate) use settings::{Settings, Theme};
pub(crate) use sign_choice::SignChoice;
pub(crate) use table::{Column, Filter, Order, Pick, Prompt, numbered_title};
pub(crate) use variants::VariantComparison;
