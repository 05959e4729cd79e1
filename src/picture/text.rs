//! Lines of text on an exported picture, and their outlines.

use std::cell::LazyCell;

use fontique::{Collection, CollectionOptions, FallbackKey, GenericFamily, Language, QueryFont, QueryStatus};
use fontique::{QueryFamily, Script, SourceCache};
use resvg::tiny_skia::{Path, PathBuilder, Transform};
use rustc_hash::FxHashMap;
use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};

use super::Rgb;
use crate::search::{Budget, Lease, Stop};

/// About what it takes to list the system's fonts and to look through them.
const SYSTEM_FONTS_BYTES: usize = 16 << 20;

/// One line. Lengths are in pixels.
pub(super) struct Label {
    pub(super) text: String,
    /// The left end of the room that it has, on its baseline.
    pub(super) start: [f32; 2],
    pub(super) room: f32,
    pub(super) size: f32,
    pub(super) colour: Rgb,
    pub(super) is_bold: bool,
    pub(super) is_centred: bool,
}

impl Label {
    pub(super) fn weight(&self) -> u16 {
        if self.is_bold { 600 } else { 400 }
    }
}

/// `text` with a space for each character that XML cannot hold and no font draws.
pub(super) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

/// About how wide `text` is, in font sizes. It asks no font, since an SVG's viewer chooses its own.
pub(super) fn rough_width(text: &str) -> f32 {
    let width = |letter: char| match letter {
        '\u{1100}'.. => 1.0,
        'm' | 'w' | 'M' | 'W' => 0.9,
        _ if letter.is_uppercase() => 0.72,
        _ => 0.56,
    };
    text.chars().map(width).sum()
}

/// The window's font, and the system's fonts for the letters that it lacks.
pub(super) struct Fonts {
    system: LazyCell<(Collection, SourceCache)>,
    system_memory: Option<Lease>,
    found: FxHashMap<char, Option<QueryFont>>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        let system = || (Collection::new(CollectionOptions::default()), SourceCache::default());
        Self { system: LazyCell::new(system), system_memory: None, found: FxHashMap::default() }
    }

    /// The letters from left to right, made smaller if they would not fit. One that no font has is an empty box.
    pub(super) fn outline(&mut self, label: &Label, budget: &Budget) -> Result<Option<Path>, Stop> {
        let own = FontRef::new(damascene_fonts_inter::INTER_VARIABLE).expect("the bundled font is valid");
        let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
        for letter in label.text.chars() {
            let other = if own.charmap().map(letter).is_none() { self.system_font(letter, budget)? } else { None };
            let other = other.and_then(|font| FontRef::from_index(font.blob.as_ref(), font.index).ok());
            let font = other.as_ref().unwrap_or(&own);
            let (glyph, size) = (font.charmap().map(letter).unwrap_or_default(), Size::new(label.size));
            let weight = font.axes().location([("wght", f32::from(label.weight()))]);
            if let Some(outline) = font.outline_glyphs().get(glyph) {
                // A damaged glyph is left out.
                let _ = outline.draw(DrawSettings::unhinted(size, &weight), &mut pen);
            }
            pen.left += font.glyph_metrics(size, &weight).advance_width(glyph).unwrap_or(0.0);
        }
        let scale = (label.room / pen.left).min(1.0);
        let indent = if label.is_centred { (label.room - pen.left * scale) / 2.0 } else { 0.0 };
        let [left, baseline] = label.start;
        let placing = Transform::from_row(scale, 0.0, 0.0, -scale, left + indent, baseline);
        Ok(pen.path.finish().and_then(|path| path.transform(placing)))
    }

    /// The system's choice for Simplified Chinese or for plain text if that has `letter`, and else any font that does.
    fn system_font(&mut self, letter: char, budget: &Budget) -> Result<Option<&QueryFont>, Stop> {
        budget.check()?;
        if self.system_memory.is_none() {
            self.system_memory = Some(budget.lease(SYSTEM_FONTS_BYTES)?);
        }
        let search = || {
            let (collection, sources) = &mut *self.system;
            let all: Vec<_> = collection.family_ids().map(QueryFamily::Id).collect();
            let chinese = FallbackKey::new(Script::from_bytes(*b"Hani"), Language::parse("zh-SG").ok().as_ref());
            let preferred: Vec<_> = collection.fallback_families(chinese).map(QueryFamily::Id).collect();
            let (mut query, mut found) = (collection.query(sources), None);
            query.set_families(preferred.into_iter().chain([GenericFamily::SansSerif.into()]).chain(all));
            query.matches_with(|font| {
                let has_outline = |font: FontRef| {
                    font.charmap().map(letter).and_then(|glyph| font.outline_glyphs().get(glyph)).is_some()
                };
                found =
                    FontRef::from_index(font.blob.as_ref(), font.index).is_ok_and(has_outline).then(|| font.clone());
                if found.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
            });
            found
        };
        Ok(self.found.entry(letter).or_insert_with(search).as_ref())
    }
}

struct Pen {
    path: PathBuilder,
    /// Where the next letter starts.
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
