//! Fonts, colours and spacing, light and dark.

use std::sync::Arc;

use eframe::egui::epaint::text::VariationCoords;
use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Margin, Shadow, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};

use crate::picture::{Palette, Rgb};

/// The colours of the window around the board.
#[derive(Clone, Copy)]
pub(super) struct Colours {
    pub(super) palette: &'static Palette,
    pub(super) backdrop: Color32,
    pub(super) panel: Color32,
    pub(super) card: Color32,
    pub(super) line: Color32,
    pub(super) control: Color32,
    pub(super) text: Color32,
    pub(super) weak: Color32,
    pub(super) accent: Color32,
    pub(super) on_accent: Color32,
    pub(super) good: Color32,
    pub(super) bad: Color32,
    pub(super) caution: Color32,
}

pub(super) const fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

impl Colours {
    const LIGHT: Self = Self::new(&Palette::LIGHT);
    const DARK: Self = Self::new(&Palette::DARK);

    const fn new(palette: &'static Palette) -> Self {
        Self {
            palette,
            panel: colour(palette.panel),
            line: colour(palette.line),
            control: colour(palette.control),
            on_accent: colour(palette.on_accent),
            backdrop: colour(palette.backdrop),
            card: colour(palette.card),
            text: colour(palette.text),
            weak: colour(palette.weak),
            accent: colour(palette.accent),
            good: colour(palette.good),
            bad: colour(palette.bad),
            caution: colour(palette.caution),
        }
    }

    pub(super) fn of(ui: &Ui) -> Self {
        if ui.visuals().dark_mode { Self::DARK } else { Self::LIGHT }
    }

    /// A background that hints at `colour`.
    pub(super) fn tint(&self, colour: Color32) -> Color32 {
        self.card.lerp_to_gamma(colour, 0.14)
    }
}

fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, bold_family())
}

pub(super) fn install(context: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family, weight) in [("inter", FontFamily::Proportional, 420.0), ("inter-bold", bold_family(), 640.0)] {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        fonts
            .font_data
            .insert(name.into(), Arc::new(FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    context.set_fonts(fonts);
    context.style_mut_of(Theme::Light, |style| apply_style(style, &Colours::LIGHT));
    context.style_mut_of(Theme::Dark, |style| apply_style(style, &Colours::DARK));
    context.options_mut(|options| options.fallback_theme = Theme::Light);
}

pub(super) fn is_installed(context: &Context) -> bool {
    context.fonts(|fonts| fonts.definitions().families.contains_key(&bold_family()))
}

pub(super) fn has_chinese_font(context: &Context) -> bool {
    context.fonts_mut(|fonts| fonts.has_glyphs(&FontId::default(), "松鼠推箱子编辑"))
}

fn apply_style(style: &mut Style, colours: &Colours) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, bold(17.0)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(48.0, 24.0);
    spacing.menu_margin = Margin::same(6);
    spacing.icon_width = 16.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 7.0;
    spacing.tooltip_width = 320.0;
    spacing.scroll.bar_width = 7.0;
    spacing.scroll.active_handle_opacity = 0.3;
    spacing.scroll.interact_handle_opacity = 0.5;

    let visuals = &mut style.visuals;
    let shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(50) };
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) = (colours.panel, colours.card, colours.control);
    (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (colours.control, Some(colours.card));
    (visuals.warn_fg_color, visuals.error_fg_color) = (colours.caution, colours.bad);
    visuals.weak_text_color = Some(colours.weak);
    visuals.hyperlink_color = colours.accent;
    visuals.window_stroke = Stroke::new(1.0, colours.line);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.indent_has_left_vline = false;
    visuals.selection.bg_fill = colours.card.lerp_to_gamma(colours.accent, 0.25);
    visuals.selection.stroke = Stroke::new(1.0, colours.text);

    let pressed = |amount| colours.control.lerp_to_gamma(colours.accent, amount);
    let widgets = &mut visuals.widgets;
    for (widget, fill, border) in [
        (&mut widgets.noninteractive, colours.panel, colours.line),
        (&mut widgets.inactive, colours.control, colours.line),
        (&mut widgets.hovered, pressed(0.12), pressed(0.5)),
        (&mut widgets.active, pressed(0.25), colours.accent),
        (&mut widgets.open, pressed(0.12), colours.line),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, border), Stroke::new(1.5, colours.text));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(5), 0.0);
    }
}
