//! The network of Fu and Kara (2009) as a yardstick: their pyramid, run and merged by the product's own runtime.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chalkwork::Sketch;
use chalkwork::board::Board;
use chalkwork::ink::{Frame, Ink};
use chalkwork::onnx::{Features, Model};
use image::GrayImage;
use kurbo::{Point, Rect};
use serde_json::json;

use crate::sources::Outcome;

const BASE: (f64, f64) = (800.0, 600.0);
const LEVELS: i32 = 12;
const LEVEL_STEP: f64 = 1.25;
const WINDOW: u32 = 32;
/// Two rounds of sub-sampling put the windows this many pixels apart.
const STRIDE: u32 = 4;
/// A window with this share of it in a stronger one is merged into that.
const MERGED: f64 = 0.5;

#[derive(clap::Subcommand)]
pub enum Command {
    /// For each level: a line of JSON with its origin, scale and size, then its pixels.
    Levels { sketch: PathBuf },
    /// For each sketch: a line of JSON with the kind, score and window of each detection. Kind 0 is the negative.
    Scan { model: PathBuf, sketches: Vec<PathBuf> },
}

pub fn run(command: &Command) -> Outcome<()> {
    let mut out = io::stdout().lock();
    match command {
        Command::Levels { sketch } => {
            for (Frame { origin, scale, width, height }, view) in pyramid(sketch)? {
                writeln!(out, "{}", json!([origin.x, origin.y, scale, width, height]))?;
                out.write_all(&view)?;
            }
        }
        Command::Scan { model, sketches } => {
            let model = Model::from_onnx(&fs::read(model)?)?;
            for sketch in sketches {
                let found = scan(&model, sketch)?.into_iter();
                let listed = found.map(|(score, kind, it)| json!([kind, score, [it.x0, it.y0, it.x1, it.y1]]));
                writeln!(out, "{}", json!(listed.collect::<Vec<_>>()))?;
            }
        }
    }
    Ok(())
}

/// The drawing fills the base level, and gets the product's own ink at every level, so that no line fades away.
fn pyramid(file: &Path) -> Outcome<Vec<(Frame, GrayImage)>> {
    const FILL: f64 = 0.85;
    let bytes = fs::read(file)?;
    let sketch = if Board::is_file(&bytes) {
        Sketch::from_strokes(Board::read(&bytes)?.strokes.into_iter().map(|stroke| stroke.points).collect())?
    } else {
        Sketch::Image(image::load_from_memory(&bytes)?.into_rgba8())
    };
    let ink = Ink::new(&sketch, None);
    let extent = ink.extents().into_iter().reduce(|a, b| a.union(b)).ok_or("the sketch has no ink")?;
    let (width, height) = if extent.width() >= extent.height() { BASE } else { (BASE.1, BASE.0) };
    let scale = FILL * (width / extent.width()).min(height / extent.height());
    let level = |level: i32| {
        let shrink = LEVEL_STEP.powi(-level);
        let frame = Frame::around(extent.center(), scale * shrink, (width * shrink) as u32, (height * shrink) as u32);
        (frame, ink.view(&frame))
    };
    Ok((0..LEVELS).map(level).collect())
}

fn scan(model: &Model, file: &Path) -> Outcome<Vec<(f32, usize, Rect)>> {
    let mut detections = Vec::new();
    for (frame, view) in pyramid(file)? {
        let logits = model.run(Features::of_ink(&view))?.swap_remove(0);
        let [_, columns, kinds] = logits.shape;
        for (place, said) in logits.values.chunks_exact(kinds).map(<[f32]>::iter).enumerate() {
            let Some((kind @ 1.., best)) = said.clone().enumerate().max_by(|a, b| a.1.total_cmp(b.1)) else { continue };
            // As log odds, since chances near 1 would tie.
            let rivals: f32 = said.enumerate().filter(|it| it.0 != kind).map(|it| (it.1 - best).exp()).sum();
            let corner = Point::new((place % columns) as f64, (place / columns) as f64).to_vec2() * f64::from(STRIDE);
            let window = Rect::from_origin_size(corner.to_point(), (f64::from(WINDOW), f64::from(WINDOW)));
            detections.push((-rivals.max(f32::MIN_POSITIVE).ln(), kind, frame.to_sketch() * window));
        }
    }
    detections.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<(f32, usize, Rect)> = Vec::new();
    for detection @ (_, _, window) in detections {
        if kept.iter().all(|it| it.2.intersect(window).area() < MERGED * window.area().min(it.2.area())) {
            kept.push(detection);
        }
    }
    Ok(kept)
}
