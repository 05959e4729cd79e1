//! Writing a GIF frame by frame, each as the smallest rectangle that holds what changed.

use std::cmp::Reverse;

use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};
use rustc_hash::FxHashMap;

use super::{IN_MEMORY, Palette, Rgb};
use crate::search::{Budget, Lease, Stop};

/// The index that leaves a pixel as the last frame had it.
const UNCHANGED: u8 = u8::MAX;
/// Colours nearer than this, by squared distance, count as one. Fewer colours make a smaller file.
const LEAST_CONTRAST: u32 = 80;
/// How long frames stay, in hundredths of a second.
pub(super) const FRAME_DELAY: u16 = 4;
const FIRST_DELAY: u16 = 80;
const LAST_DELAY: u16 = 200;

/// A table of at most 255 colours.
struct Colours {
    table: Vec<Rgb>,
    nearest: FxHashMap<Rgb, u8>,
}

fn opaque(pixel: PremultipliedColorU8) -> Rgb {
    Rgb([pixel.red(), pixel.green(), pixel.blue()])
}

fn contrast(first: Rgb, second: Rgb) -> u32 {
    first.0.into_iter().zip(second.0).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

impl Colours {
    /// The commonest colours of `samples`. Our artwork is flat, so its own colours come out exact and only the
    /// blends along edges are rounded. A skin's floor could fill the table with its shades, so most of the places go
    /// first to colours that are far from all others.
    fn of(samples: [&Pixmap; 2], palette: &Palette) -> Self {
        let mut counts = FxHashMap::<Rgb, usize>::default();
        for run in samples.into_iter().flat_map(|sample| sample.pixels().chunk_by(|left, right| left == right)) {
            *counts.entry(opaque(run[0])).or_default() += run.len();
        }
        let mut commonest: Vec<(Rgb, usize)> = counts.into_iter().collect();
        commonest.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
        // These are near each other, and must stay apart.
        let mut table = vec![palette.backdrop, palette.floor, palette.floor_alternate];
        for (places, least_contrast) in [(64, 1), (UNCHANGED, 24), (UNCHANGED, 5), (UNCHANGED, 1)] {
            for &(colour, _) in &commonest {
                let is_new = |&other| contrast(colour, other) >= least_contrast * LEAST_CONTRAST;
                if table.len() < places.into() && table.iter().all(is_new) {
                    table.push(colour);
                }
            }
        }
        Self { table, nearest: FxHashMap::default() }
    }

    fn index(&mut self, pixel: PremultipliedColorU8) -> u8 {
        let (colour, table) = (opaque(pixel), &self.table);
        let search = || (0..table.len()).min_by_key(|&index| contrast(colour, table[index])).unwrap_or(0) as u8;
        *self.nearest.entry(colour).or_insert_with(search)
    }
}

pub(super) struct GifWriter<'a> {
    encoder: gif::Encoder<Vec<u8>>,
    colours: Colours,
    width: usize,
    /// How long frames stay, but for the first and the last.
    pub(super) delay: u16,
    /// The colour of each pixel, as of the frame being made.
    screen: Vec<u8>,
    /// The pixels that the frame being made has changed.
    changed: Vec<u32>,
    /// The last frame, held back because the final one stays longer.
    held: Option<gif::Frame<'static>>,
    budget: &'a Budget,
    lease: Lease,
}

impl<'a> GifWriter<'a> {
    /// A GIF that starts from `ground`. Its other colours are those of `sampler`.
    pub(super) fn new(ground: &Pixmap, sampler: &Pixmap, palette: &Palette, budget: &'a Budget) -> Result<Self, Stop> {
        let lease = budget.lease(ground.pixels().len())?;
        let mut colours = Colours::of([ground, sampler], palette);
        let mut table: Vec<u8> = colours.table.iter().flat_map(|colour| colour.0).collect();
        table.resize(3 * 256, 0);
        let (width, height) = (ground.width() as u16, ground.height() as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &table).expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        let mut screen = Vec::with_capacity(ground.pixels().len());
        for row in ground.pixels().chunks(width.into()) {
            budget.check()?;
            screen.extend(row.iter().map(|&pixel| colours.index(pixel)));
        }
        Ok(Self {
            encoder,
            colours,
            width: width.into(),
            delay: FRAME_DELAY,
            screen,
            changed: Vec::new(),
            held: None,
            budget,
            lease,
        })
    }

    /// Puts `patch` into the frame being made.
    pub(super) fn paste(&mut self, patch: &Pixmap, [left, top]: [usize; 2]) -> Result<(), Stop> {
        self.budget.check()?;
        self.lease_room(patch.pixels().len())?;
        for (row, pixels) in patch.pixels().chunks(patch.width() as usize).enumerate() {
            for (place, &pixel) in ((top + row) * self.width + left..).zip(pixels) {
                let index = self.colours.index(pixel);
                if std::mem::replace(&mut self.screen[place], index) != index && self.held.is_some() {
                    self.changed.push(place as u32);
                }
            }
        }
        Ok(())
    }

    /// Ends the frame being made.
    pub(super) fn end_frame(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        self.lease_room(0)?;
        let frame = match self.held.take() {
            Some(last) => {
                self.encoder.write_frame(&last).expect(IN_MEMORY);
                self.changes()
            }
            None => {
                let (width, height) = (self.width as u16, (self.screen.len() / self.width) as u16);
                let whole = gif::Frame::from_indexed_pixels(width, height, self.screen.clone(), None);
                gif::Frame { delay: FIRST_DELAY, ..whole }
            }
        };
        self.held = Some(frame);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        if let Some(last) = self.held {
            self.encoder.write_frame(&gif::Frame { delay: LAST_DELAY, ..last }).expect(IN_MEMORY);
        }
        self.encoder.into_inner().expect(IN_MEMORY)
    }

    /// Leases the screen, two frames, the file so far, and the list of changes with `more_changes` added.
    fn lease_room(&mut self, more_changes: usize) -> Result<(), Stop> {
        let changes = self.changed.capacity().max(self.changed.len() + more_changes);
        self.lease.resize(3 * self.screen.len() + 2 * self.encoder.get_ref().len() + changes * size_of::<u32>())
    }

    /// A frame of the changed pixels; one unchanged pixel if there are none.
    fn changes(&mut self) -> gif::Frame<'static> {
        let span = |along: &dyn Fn(usize) -> usize| {
            let places = self.changed.iter().map(|&place| along(place as usize));
            let first = places.clone().min().unwrap_or(0);
            (first, places.max().unwrap_or(0) + 1 - first)
        };
        let ((left, width), (top, height)) = (span(&|place| place % self.width), span(&|place| place / self.width));
        let mut pixels = vec![UNCHANGED; width * height];
        for place in self.changed.drain(..).map(|place| place as usize) {
            pixels[(place / self.width - top) * width + place % self.width - left] = self.screen[place];
        }
        let frame = gif::Frame::from_indexed_pixels(width as u16, height as u16, pixels, Some(UNCHANGED));
        gif::Frame { left: left as u16, top: top as u16, delay: self.delay, ..frame }
    }
}
