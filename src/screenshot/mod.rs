//! A level from a picture of it.
//!
//! | | |
//! |---|---|
//! | `artwork` | reads our own artwork, by comparing each cell with what we would draw |
//! | `tiled`, `solving` | read any other, by what is likely in a picture of a level |
//! | `lattice`, `reading` | the result |

// Only the window corrects a reading.
#![cfg_attr(not(feature = "gui"), allow(dead_code))]

mod artwork;
mod lattice;
mod reading;
mod solving;
#[cfg(test)]
pub(crate) mod tests;
mod tiled;

use std::borrow::Cow;

use image::{RgbImage, RgbaImage, imageops};

pub(crate) use lattice::Lattice;
pub(crate) use reading::{ReadCell, Reading};
#[cfg(feature = "gui")]
pub(crate) use tiled::MAX_GIVEN_SIDE;

use crate::format::{Cause, Error};
use crate::puzzle::Kind;
use crate::search::{Budget, Stop};

/// A larger picture is shrunk by a whole factor before its grid is looked for.
const WORKING_PIXELS: f32 = 3e6;
/// The shrunk picture and its summed-area table.
const WORKING_BYTES_PER_PIXEL: usize = 3 + 12;
/// A picture with a shorter side holds no level.
const LEAST_SIDE: u32 = 3;

/// The picture on white, in the memory that it has.
pub(crate) fn opaque(image: RgbaImage) -> RgbImage {
    let ((width, height), mut bytes) = (image.dimensions(), image.into_raw());
    let count = bytes.len() / 4;
    for pixel in 0..count {
        let alpha = u16::from(bytes[4 * pixel + 3]);
        for channel in 0..3 {
            bytes[3 * pixel + channel] = 255 - (u16::from(255 - bytes[4 * pixel + channel]) * alpha / 255) as u8;
        }
    }
    bytes.truncate(3 * count);
    bytes.shrink_to_fit();
    RgbImage::from_raw(width, height, bytes).expect("there are three bytes a pixel")
}

/// The picture with each square of `factor` pixels a side as one.
pub(crate) fn shrunk(image: &RgbImage, factor: u32) -> Cow<'_, RgbImage> {
    if factor <= 1 {
        return Cow::Borrowed(image);
    }
    let [width, height] = [image.width(), image.height()].map(|side| (side / factor).max(1));
    Cow::Owned(imageops::thumbnail(&*imageops::crop_imm(image, 0, 0, width * factor, height * factor), width, height))
}

fn cause(stop: Stop) -> Cause {
    if stop == Stop::Memory { Cause::OutOfMemory } else { Cause::ImageTimedOut }
}

fn working_factor(image: &RgbImage) -> u32 {
    ((image.len() / 3) as f32 / WORKING_PIXELS).sqrt().ceil() as u32
}

/// Runs `read` on the picture at its working size, with the factor by which it was shrunk.
fn at_working_size(
    image: &RgbImage,
    budget: &Budget,
    read: impl FnOnce(&RgbImage, f32) -> Result<Option<Reading>, Stop>,
) -> Result<Option<Reading>, Stop> {
    let factor = working_factor(image);
    let _memory = budget.lease(image.len() / 3 / (factor * factor) as usize * WORKING_BYTES_PER_PIXEL)?;
    budget.check()?;
    Ok(read(&shrunk(image, factor), factor as f32)?.map(|reading| reading.transformed(factor as f32, [0.0; 2])))
}

/// Finds the level in a picture, with no help. Of several, it takes one.
pub(crate) fn read(image: &RgbImage, budget: &Budget) -> Result<Reading, Error> {
    if image.width().min(image.height()) < LEAST_SIDE {
        return Err(Cause::NoLevelInImage.into());
    }
    let _memory = budget.lease(image.len()).map_err(cause)?;
    // Scaling or JPEG may have changed our artwork so much that it is better read as any other.
    let found = match artwork::find(image, budget).map_err(cause)? {
        Some(ours) if ours.is_sure => Some(ours),
        ours => {
            let other = at_working_size(image, budget, |image, _| tiled::find(image, budget)).map_err(cause)?;
            other.filter(|other| other.is_sure || ours.is_none()).or(ours)
        }
    };
    Ok(found.ok_or(Cause::NoLevelInImage)?)
}

/// As [`read`], near the rectangle between two corners.
pub(crate) fn read_near(image: &RgbImage, [from, to]: [[f32; 2]; 2], budget: &Budget) -> Result<Reading, Error> {
    let margin = 0.04 * (to[0] - from[0]).max(to[1] - from[1]);
    let ([left, top], [right, bottom]) =
        (from.map(|place| (place - margin) as u32), to.map(|place| (place + margin) as u32));
    let part = imageops::crop_imm(image, left, top, right - left, bottom - top).to_image();
    Ok(read(&part, budget)?.transformed(1.0, [left as f32, top as f32]))
}

/// Reads the cells of a grid that the user gave, whether or not they make a level.
pub(crate) fn read_on(image: &RgbImage, kind: Kind, lattice: Lattice, budget: &Budget) -> Result<Reading, Error> {
    let found = match artwork::read_on(image, kind, lattice, budget).map_err(cause)? {
        None => at_working_size(image, budget, |image, factor| {
            tiled::read_on(image, lattice.transformed(1.0 / factor, [0.0; 2]), budget)
        })
        .map_err(cause)?,
        ours => ours,
    };
    Ok(found.ok_or(Cause::NoLevelInImage)?)
}
