//! Decodes image files, and rejects those that are truncated, unsupported or too large for the available memory.

use std::io::Cursor;
use std::sync::Mutex;

use chalkwork::{Error, Result, Sketch, sketch};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

/// Peak memory of a decoder, in sizes of its output. A progressive JPEG keeps two bytes for each sample beside it.
const DECODER_MEMORY_FACTOR: u64 = 3;
/// Recognition needs up to this many bytes for each pixel, and downscales so that it never needs more than the maximum.
const RECOGNITION_BYTES_PER_PIXEL: u64 = 40;
const MAX_RECOGNITION_BYTES: u64 = 160_000_000;

/// Held while a large image is decoded, so that two threads never count on the same free memory.
static LARGE_IMAGE_LOCK: Mutex<()> = Mutex::new(());

/// Decodes `bytes` and applies the EXIF orientation. The size is checked from the header, before any pixel is decoded.
pub fn decode_image(bytes: &[u8]) -> Result<Sketch> {
    let format = detect_format(bytes)?;
    let to_error = |error: ImageError| match error {
        ImageError::Limits(_) => Error::TooLarge(error.to_string()),
        ImageError::Unsupported(_) => Error::UnreadableFile(error.to_string()),
        _ => create_damaged_error(format, &error.to_string()),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(to_error)?;
    let (width, height) = decoder.dimensions();
    sketch::check_image_size(width, height)?;
    // The JPEG decoder fills missing rows with gray and reports no error.
    if format == ImageFormat::Jpeg && !has_end_of_image(bytes) {
        return Err(create_damaged_error(format, "it ends before its end-of-image marker"));
    }
    let peak_bytes = estimate_peak_bytes(&decoder);
    let _guard = (peak_bytes > MAX_RECOGNITION_BYTES).then(|| LARGE_IMAGE_LOCK.lock());
    if !can_allocate(peak_bytes) {
        let megabytes = peak_bytes.div_ceil(1_000_000);
        return Err(Error::TooLarge(format!(
            "the image is {width}×{height} and needs {megabytes} MB of memory, which is not available"
        )));
    }
    let orientation = decoder.orientation().map_err(to_error)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(to_error)?;
    image.apply_orientation(orientation);
    Ok(Sketch::Image(image.into_rgba8()))
}

/// The format that the first bytes declare. The error names a format that is known but cannot be decoded.
fn detect_format(bytes: &[u8]) -> Result<ImageFormat> {
    const HEIC_BRANDS: [&[u8]; 8] = [b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"];
    let brand = bytes.get(4..12).and_then(|header| header.strip_prefix(b"ftyp"));
    let name = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => return Ok(format),
        Ok(format @ (ImageFormat::Tiff | ImageFormat::Avif)) => get_format_name(format),
        _ if bytes.starts_with(b"%PDF") => "PDF".into(),
        _ if brand.is_some_and(|brand| HEIC_BRANDS.contains(&brand)) => "HEIC".into(),
        _ => {
            let message = "it does not start as a picture, a board, InkML or a diagram in JSON does";
            return Err(Error::UnreadableFile(message.into()));
        }
    };
    Err(Error::UnreadableFile(format!("it is in {name} format, which cannot be read; save it as PNG or JPEG")))
}

fn get_format_name(format: ImageFormat) -> String {
    if format == ImageFormat::WebP { "WebP".into() } else { format!("{format:?}").to_uppercase() }
}

fn create_damaged_error(format: ImageFormat, cause: &str) -> Error {
    Error::UnreadableFile(format!("it is a damaged {} file ({cause})", get_format_name(format)))
}

/// Whether a JPEG stream reaches its end-of-image marker. Segments are skipped whole, since an EXIF thumbnail has a
/// marker of its own, and data after the marker is allowed, since phones append videos and depth maps.
fn has_end_of_image(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match bytes {
            [0xff, 0xd9, ..] => return true,
            // Every marker but SOI, EOI and the restart markers starts a segment, whose length counts its own two bytes.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                bytes.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
            [] => return false,
        };
    }
}

/// The most memory in use at once while the image is decoded, converted to RGBA and recognized.
fn estimate_peak_bytes(decoder: &impl ImageDecoder) -> u64 {
    let (width, height) = decoder.dimensions();
    let pixel_count = u64::from(width) * u64::from(height);
    let decoded_bytes = decoder.total_bytes();
    let recognition_bytes = (RECOGNITION_BYTES_PER_PIXEL * pixel_count).min(MAX_RECOGNITION_BYTES);
    (DECODER_MEMORY_FACTOR * decoded_bytes).max(4 * pixel_count + decoded_bytes.max(recognition_bytes))
}

/// Reserves and releases `byte_count` bytes. The decoders panic or abort when one of their own allocations fails.
fn can_allocate(byte_count: u64) -> bool {
    let mut buffer = Vec::<u8>::new();
    let is_reserved = usize::try_from(byte_count).is_ok_and(|byte_count| buffer.try_reserve_exact(byte_count).is_ok());
    // The optimizer may remove an allocation that is never used.
    std::hint::black_box(buffer);
    is_reserved
}
