//! All that the window shows and does, without egui.
//!
//! Three owners hold the state. Each keeps its fields private and knows nothing of the other two.
//!
//! | | |
//! |---|---|
//! | `file` | [`OpenFile`]: the document, its list and table of levels, saving and recovery |
//! | `stage` | [`Stage`]: the level on show, with its verdict, tools, timeline, maps and teaching views |
//! | `player` | [`Player`]: the game under way, and the progress |
//!
//! [`Workbench`], in `routing`, hands commands and input to them, and their results to each other. Views read the
//! owners through it, and change things only by calling it.
//!
//! | | |
//! |---|---|
//! | `commands`, `choice` | what the user can do, and choose |
//! | `services` | what every owner may use: `settings`, `knowledge`, `scheduler` and `outbox` |
//! | `classroom`, `panels`, `kind` | what Learn is about, which panels show, and what differs by kind of puzzle |
//! | `hand` | moving by clicks, for the player and for the pull tool |
//! | `clipboard`, `exports`, `skins` | text and pictures that come in and go out |

mod choice;
mod classroom;
mod clipboard;
mod commands;
mod exports;
mod file;
mod hand;
mod kind;
mod knowledge;
mod outbox;
mod panels;
mod player;
mod routing;
mod scheduler;
mod services;
mod settings;
mod skins;
mod stage;

pub(crate) use choice::{Choice, Offer, SharedForm};
pub(crate) use classroom::{Classroom, Lesson, Teaching};
pub(crate) use commands::{Command, Group, Reach, Workspace};
pub(crate) use exports::Export;
pub(crate) use file::{
    Checked, Column, Destination, Filter, Intent, LevelExport, OpenFile, Order, Pick, Purpose, Reread, Reviewing,
    SavePlan, explain, file_name,
};
pub(crate) use hand::Hand;
pub(crate) use knowledge::{Figures, Knowledge};
pub(crate) use outbox::{Outbox, Prompt, Request, stop_reason};
pub(crate) use panels::Tab;
pub(crate) use player::{Fatal, Play, Player, Remarks, Solved};
pub(crate) use routing::{BoardView, Workbench};
pub(crate) use scheduler::{Job, Scheduler, Task, Urgency, Wake};
use services::Services;
pub(crate) use settings::{Settings, Theme};
pub(crate) use stage::{Blame, Fate, Overlay, Run, Source, Stage, Tracing, comparison};
