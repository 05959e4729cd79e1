//! The bytes of a PNG, JPEG, BMP, GIF or WebP file to pixels, within limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::{Cause, Error, MAX_BYTES};

/// The most pixels along a picture's side.
pub(super) const MAX_IMAGE_SIDE: u32 = 16_384;
/// The most pixels in a picture, in millions. An 8K screen has 33.
pub(super) const MAX_MEGAPIXELS: u64 = 40;

fn image_format(bytes: &[u8]) -> Option<ImageFormat> {
    match image::guess_format(bytes).ok()? {
        format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::WebP) => Some(format),
        // A text may begin with "BM" too, but has no zeros where a bitmap gives the size of its header.
        ImageFormat::Bmp if bytes.get(15..18) == Some(&[0; 3]) => Some(ImageFormat::Bmp),
        _ => None,
    }
}

pub(super) fn is_image(bytes: &[u8]) -> bool {
    image_format(bytes).is_some()
}

/// Refuses a picture that is past the limits.
pub(crate) fn check_image_size(width: u32, height: u32) -> Result<(), Error> {
    if width.max(height) > MAX_IMAGE_SIDE || u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(Cause::ImageTooLarge { width, height }.into());
    }
    Ok(())
}

/// Decodes a picture, or the first frame of an animation, and turns it upright. Its size is checked from its header first, against the limits and against
/// `memory_limit_bytes`, which has to hold `bytes` too.
pub(super) fn decode_image(bytes: &[u8], memory_limit_bytes: Option<usize>) -> Result<RgbaImage, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Cause::FileTooLarge.into());
    }
    let format = image_format(bytes).ok_or(Cause::NotImage)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = memory_limit_bytes.map(|limit| limit as u64).or(limits.max_alloc);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(cause)?;
    let (width, height) = decoder.dimensions();
    check_image_size(width, height)?;
    // Beside the decoded samples: a progressive JPEG's coefficients, a frame and its canvas, or else the copy in RGBA or turned upright.
    let working = if matches!(format, ImageFormat::Jpeg | ImageFormat::WebP) { 8 } else { 4 }
        * u64::from(width)
        * u64::from(height);
    let needed = 2 * bytes.len() as u64 + decoder.total_bytes() + working;
    if memory_limit_bytes.is_some_and(|limit| needed > limit as u64) {
        return Err(Cause::OutOfMemory.into());
    }
    let orientation = decoder.orientation().map_err(cause)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(cause)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

fn cause(error: ImageError) -> Cause {
    match error {
        ImageError::Limits(_) => Cause::OutOfMemory,
        _ => Cause::BrokenImage { detail: error.to_string().trim().to_owned() },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        image::RgbImage::from_pixel(40, 30, [200, 200, 200].into()).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn each_format_decodes_unless_it_is_cut_short_or_memory_is_short() {
        for bytes in
            [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP].map(encoded)
        {
            let image = decode_image(&bytes, None).unwrap();
            assert_eq!((image.dimensions(), image[(5, 5)].0), ((40, 30), [200, 200, 200, 255]));
            assert_eq!(decode_image(&bytes, Some(5000)).unwrap_err().cause, Cause::OutOfMemory);
            assert!(matches!(decode_image(&bytes[..40], None).unwrap_err().cause, Cause::BrokenImage { .. }));
        }
        assert_eq!(decode_image(b"BMX levels, by nobody\n#####", None).unwrap_err().cause, Cause::NotImage);
    }

    #[test]
    fn absurd_dimensions_are_refused_from_the_header() {
        for (width, height) in [(100_000u32, 100_000u32), (16_385, 1), (8000, 8000)] {
            let mut bytes = encoded(ImageFormat::Png);
            bytes[16..24].copy_from_slice(&[width.to_be_bytes(), height.to_be_bytes()].concat());
            let checksum = crc32fast::hash(&bytes[12..29]);
            bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
            assert_eq!(decode_image(&bytes, None).unwrap_err().cause, Cause::ImageTooLarge { width, height });
        }
    }
}
