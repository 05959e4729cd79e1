//! The manual: the user's pages of `docs`, built in and shown without their pictures.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Button, Context, FontId, Frame, Label, Margin, ScrollArea, TextFormat, Ui, vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::{Dialog, Reply, Sheet};
use crate::gui::theme::{Colours, bold};
use crate::gui::widgets;
use crate::i18n::t;
use crate::workbench::{Workbench, Workspace};

const PAGES: [&str; 8] = [
    include_str!("../../../docs/quick-start.md"),
    include_str!("../../../docs/design.md"),
    include_str!("../../../docs/play.md"),
    include_str!("../../../docs/learn.md"),
    include_str!("../../../docs/sharing.md"),
    include_str!("../../../docs/files.md"),
    include_str!("../../../docs/command-line.md"),
    include_str!("../../../docs/formats.md"),
];
const TEXT_SIZE: f32 = 13.5;
const LINE_HEIGHT: f32 = 19.5;

enum Block {
    Heading(LayoutJob),
    Paragraph(LayoutJob),
    Code(LayoutJob),
    /// The cells of a table's row.
    Row(Vec<LayoutJob>),
}

pub(super) struct Manual {
    page: usize,
}

impl Manual {
    /// Design opens it at the quick start, and the other workspaces at their own pages.
    pub(super) fn new(workspace: Workspace) -> Self {
        let page = match workspace {
            Workspace::Design => 0,
            Workspace::Play => 2,
            Workspace::Learn => 3,
        };
        Self { page }
    }
}

impl Dialog for Manual {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        Sheet::telling(t!("manual-title")).wide(940.0).show(context, |ui| {
            let height = Sheet::scrolling_height(context, 680.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    for (index, page) in PAGES.iter().enumerate() {
                        let title = page.lines().next().unwrap_or_default().trim_start_matches("# ");
                        let button = Button::selectable(index == self.page, title).right_text("");
                        if ui.add_sized([150.0, 26.0], button).accessible_name(title).clicked() {
                            self.page = index;
                        }
                    }
                });
                ui.add_space(12.0);
                ui.vertical(|ui| {
                    let area = ScrollArea::vertical().id_salt(self.page).min_scrolled_height(height).max_height(height);
                    area.auto_shrink(false).content_margin(Margin { right: 16, ..Margin::ZERO }).show(ui, |ui| {
                        for block in Reader::read(PAGES[self.page], Colours::of(ui)) {
                            show_block(ui, block);
                        }
                    });
                });
            });
            true
        })
    }
}

fn show_block(ui: &mut Ui, block: Block) {
    let colours = Colours::of(ui);
    match block {
        Block::Heading(text) => {
            ui.add_space(6.0);
            widgets::paragraph(ui, text);
        }
        Block::Paragraph(text) => _ = widgets::paragraph(ui, text),
        Block::Code(text) => {
            Frame::new().fill(colours.control).corner_radius(6).inner_margin(8).show(ui, |ui| {
                ui.take_available_width();
                ui.add(Label::new(text).wrap().selectable(true));
            });
        }
        Block::Row(cells) => {
            // Of two columns, the first is a name and the second its meaning.
            let width = ui.available_width();
            let shares = if cells.len() == 2 { vec![0.32, 0.68] } else { vec![1.0 / cells.len() as f32; cells.len()] };
            let row = ui.horizontal_top(|ui| {
                for (text, share) in cells.into_iter().zip(shares) {
                    ui.vertical(|ui| {
                        ui.set_width(width * share - ui.spacing().item_spacing.x);
                        widgets::paragraph(ui, text);
                    });
                }
            });
            let rect = row.response.rect.expand2(vec2(0.0, ui.spacing().item_spacing.y / 2.0));
            ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, colours.line));
        }
    }
}

/// Turns Markdown into blocks of styled text.
#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: LayoutJob,
    cells: Vec<LayoutJob>,
    /// The font of a heading or a code block, while one is being read.
    block_font: Option<FontId>,
    is_strong: bool,
    is_in_picture: bool,
    /// The number of the next item, in a numbered list.
    next_item: Option<u64>,
}

impl Reader {
    fn read(page: &str, colours: Colours) -> Vec<Block> {
        let mut reader = Self::default();
        for event in Parser::new_ext(page, Options::ENABLE_TABLES) {
            match event {
                Event::Start(tag) => reader.start(tag, colours),
                Event::End(tag) => reader.end(tag),
                Event::Text(text) => reader.append(&text, None, colours),
                Event::Code(code) => reader.append(&code, Some(FontId::monospace(TEXT_SIZE - 1.0)), colours),
                Event::SoftBreak => reader.append(" ", None, colours),
                _ => {}
            }
        }
        reader.blocks
    }

    fn start(&mut self, tag: Tag, colours: Colours) {
        match tag {
            Tag::Heading { level, .. } => {
                self.block_font = Some(bold(if level == HeadingLevel::H1 { 21.0 } else { 16.0 }))
            }
            Tag::CodeBlock(_) => self.block_font = Some(FontId::monospace(TEXT_SIZE - 1.5)),
            Tag::Strong | Tag::Emphasis | Tag::TableHead => self.is_strong = true,
            Tag::Image { .. } => self.is_in_picture = true,
            Tag::List(first) => self.next_item = first,
            Tag::Item => {
                let bullet = self.next_item.map_or("•  ".into(), |number| format!("{number}.  "));
                self.next_item = self.next_item.map(|number| number + 1);
                self.append(&bullet, None, colours);
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => self.is_strong = false,
            TagEnd::Image => self.is_in_picture = false,
            TagEnd::TableCell => self.cells.push(std::mem::take(&mut self.text)),
            TagEnd::TableHead | TagEnd::TableRow => {
                self.is_strong = false;
                self.blocks.push(Block::Row(std::mem::take(&mut self.cells)));
            }
            TagEnd::Heading(_) => self.finish(Block::Heading),
            TagEnd::CodeBlock => self.finish(Block::Code),
            TagEnd::Paragraph | TagEnd::Item => self.finish(Block::Paragraph),
            _ => {}
        }
    }

    fn finish(&mut self, block: fn(LayoutJob) -> Block) {
        self.block_font = None;
        if !self.text.is_empty() {
            self.blocks.push(block(std::mem::take(&mut self.text)));
        }
    }

    fn append(&mut self, text: &str, font: Option<FontId>, colours: Colours) {
        if self.is_in_picture {
            return;
        }
        let usual = if self.is_strong { bold(TEXT_SIZE) } else { FontId::proportional(TEXT_SIZE) };
        let line_height = self.block_font.is_none().then_some(LINE_HEIGHT);
        let font = self.block_font.clone().or(font).unwrap_or(usual);
        self.text.append(text, 0.0, TextFormat { line_height, ..TextFormat::simple(font, colours.text) });
    }
}
