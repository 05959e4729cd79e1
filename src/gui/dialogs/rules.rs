//! The rules of each kind of puzzle, with a picture of one move.

use eframe::egui::{Context, Rect, Ui, vec2};

use super::{Dialog, Reply, Sheet};
use crate::format;
use crate::grid::{Direction, Grid, Size};
use crate::gui::board::{paint_fitted, paint_icon, square};
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::{self, t};
use crate::picture::Icon;
use crate::puzzle::{Board, Kind, Puzzle, Square};
use crate::workbench::Workbench;

pub(super) struct Rules(pub(super) Kind);

impl Dialog for Rules {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        Sheet::telling(t!("command-rules")).wide(480.0).show(context, |ui| {
            let kinds = widgets::named("kind", &Kind::ALL);
            self.0 = widgets::segments(ui, ui.available_width(), &kinds, &self.0, false).unwrap_or(self.0);
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 130.0));
            paint_last_move(ui, one_move_from_solved(self.0), rect);
            ui.vertical(|ui| {
                ui.set_min_height(130.0);
                widgets::paragraph(ui, i18n::name("rules", &self.0));
            });
            true
        })
    }
}

/// A move to the right solves it.
fn one_move_from_solved(kind: Kind) -> Puzzle {
    let row = |middle: &str| {
        Grid::from_fn(Size::new(middle.len(), 3), |cell| match cell.row {
            1 => Square::from_xsb(char::from(middle.as_bytes()[cell.column])).unwrap_or_default(),
            _ => Square::WALL,
        })
    };
    let board = match kind {
        Kind::Sokoban => Board::Sokoban(row("#@$.#")),
        Kind::Maze => Board::Maze(row("#@.#")),
        Kind::Tiles => Board::Tiles(format::read_tiles("1 2 3\n4 5 6\n7 x 8").expect("these are tiles")),
    };
    board.check().expect("the examples have no faults")
}

fn paint_last_move(ui: &Ui, mut position: Puzzle, rect: Rect) {
    let colours = Colours::of(ui);
    ui.painter().rect_filled(rect, 8, colours.backdrop);
    let (before, after) = rect.split_left_right_at_fraction(0.5);
    paint_fitted(ui, position.board(), before.shrink2(vec2(26.0, 12.0)));
    position.step(Direction::Right);
    paint_fitted(ui, position.board(), after.shrink2(vec2(26.0, 12.0)));
    paint_icon(ui.painter(), Icon::Arrow(Direction::Right), square(rect.center(), 16.0), colours.accent);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_picture_shows_a_win() {
        for kind in Kind::ALL {
            let mut position = one_move_from_solved(kind);
            assert!(position.kind() == kind && !position.is_solved());
            position.step(Direction::Right);
            assert!(position.is_solved());
        }
    }
}
