//! Draws the workbench and turns input into its commands. This is the only folder that names egui.

mod board;
mod canvas;
mod chooser;
#[cfg(target_os = "linux")]
mod desktop_theme;
mod dialogs;
mod dock;
mod game_bar;
mod keys;
mod learn;
mod legend;
mod level_list;
mod menus;
mod move_list;
mod side;
mod signs;
mod startup;
mod status_bar;
mod stretch;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod toolbar;
mod typeahead;
mod widgets;
mod win;
mod window;

pub(crate) use startup::open;
