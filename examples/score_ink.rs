//! Scores `photo::ink_mask` on each NAME.jpg of a folder that has a NAME.ink.png, in which ink is black.
//!
//!     cargo run --release --example score_ink -- FOLDER

use std::error::Error;
use std::path::PathBuf;

use image::GrayImage;
use imageproc::distance_transform::Norm;
use imageproc::morphology::dilate;

/// A pixel counts as found if the other mask has ink within this many pixels, in x and in y.
const TOLERANCES: [u8; 3] = [0, 1, 2];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("name a folder of photos and masks")?;
    let mut photos: Vec<PathBuf> = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    photos.retain(|path| path.extension().is_some_and(|it| it == "jpg") && path.with_extension("ink.png").exists());
    photos.sort();
    let mut means = [0.0; TOLERANCES.len()];
    for path in &photos {
        let found = chalkwork::photo::ink_mask(&image::open(path)?.into_rgba8());
        let mut truth = image::open(path.with_extension("ink.png"))?.into_luma8();
        truth.iter_mut().for_each(|value| *value = u8::from(*value < 128));
        print!("{}", path.file_name().unwrap_or_default().display());
        for (mean, tolerance) in means.iter_mut().zip(TOLERANCES) {
            let (precision, recall) = (share_near(&found, &truth, tolerance), share_near(&truth, &found, tolerance));
            *mean += 2.0 * precision * recall / (precision + recall).max(f64::MIN_POSITIVE) / photos.len() as f64;
            print!("   {tolerance} px: precision {precision:.3}, recall {recall:.3}");
        }
        println!();
    }
    for (mean, tolerance) in means.iter().zip(TOLERANCES) {
        println!("mean F-measure of {} photos, within {tolerance} px: {mean:.3}", photos.len());
    }
    Ok(())
}

/// The part of the ink of `mask` that is near ink of `other`.
fn share_near(mask: &GrayImage, other: &GrayImage, tolerance: u8) -> f64 {
    let near = dilate(other, Norm::LInf, tolerance);
    let hits = mask.iter().zip(near.iter()).filter(|&(&ink, &near)| ink > 0 && near > 0).count();
    hits as f64 / mask.iter().filter(|&&ink| ink > 0).count().max(1) as f64
}
