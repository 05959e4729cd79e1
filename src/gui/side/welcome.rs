//! The offer of the three workspaces, at the first start. It stands where the statistics will, in nobody's way.

use eframe::egui::{Align, FontId, Rect, RichText, StrokeKind, Ui, vec2};

use crate::grid::Direction;
use crate::gui::board::{paint_icon, paint_stamp, square};
use crate::gui::theme::{Colours, bold};
use crate::gui::widgets;
use crate::i18n::t;
use crate::picture::{Icon, Sprite, Stamp};
use crate::workbench::{Choice, Command, Workbench};

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    ui.add_space(4.0);
    widgets::callout(ui, Colours::of(ui).accent, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        widgets::row_from_right(ui, 24.0, |ui| {
            if widgets::icon_button(ui, Icon::Cross, &t!("welcome-close")).clicked() {
                bench.choose(Choice::CloseWelcome);
            }
            widgets::rest_of_row(ui, |ui| ui.label(RichText::new(t!("welcome")).font(bold(15.0))));
        });
        let offers = [
            (Command::New, t!("welcome-design"), t!("welcome-design-detail")),
            (Command::Play, t!("welcome-play"), t!("welcome-play-detail")),
            (Command::Learn, t!("welcome-learn"), t!("welcome-learn-detail")),
        ];
        for (command, title, detail) in offers {
            if offer(ui, command, title, detail) {
                bench.run(command);
            }
        }
    });
}

/// Says whether it was clicked.
fn offer(ui: &mut Ui, command: Command, title: String, detail: String) -> bool {
    let colours = Colours::of(ui);
    let size = vec2(ui.available_width(), 46.0);
    ui.painter().rect(
        Rect::from_min_size(ui.cursor().min, size),
        7,
        colours.card,
        (1.0, colours.line),
        StrokeKind::Inside,
    );
    let response = widgets::bare_button(ui, size, &title, None);
    let picture = square(response.rect.left_center() + vec2(24.0, 0.0), 28.0);
    match command {
        Command::New => paint_stamp(ui.painter(), Stamp::Sprite(Sprite::Box), picture),
        Command::Play => paint_stamp(ui.painter(), Stamp::Sprite(Sprite::Squirrel(Direction::Right)), picture),
        _ => paint_icon(ui.painter(), Icon::Tree, picture.shrink(2.0), colours.good),
    }
    let words = response.rect.shrink(6.0).with_min_x(picture.right() + 8.0);
    let (above, below) = words.split_top_bottom_at_fraction(0.5);
    widgets::paint_line(ui, above, Align::Min, title, bold(13.0), colours.text);
    widgets::paint_line(ui, below, Align::Min, detail, FontId::proportional(11.5), colours.weak);
    response.clicked()
}
