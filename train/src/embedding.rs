//! Streams distorted drawings to the shape embedding's training loop, as the product rasterizes them.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, TAU};
use std::io::{BufWriter, Write, stdout};
use std::path::{Path, PathBuf};

use chalkwork::Stroke;
use chalkwork::shapes::{Glyph, rasterize};
use fastrand::Rng;
use kurbo::{Affine, Point, Vec2};

use crate::sources::{Outcome, StrokeRow, rows};

/// Every this-many-th category is held out, so that settings can be chosen on unseen ones.
const HOLD_OUT_EVERY: usize = 7;
/// The share of samples that are characters. They teach that small details and mirror images can matter.
const CHARACTERS: f64 = 0.14;
/// The share of doodles that stay upright. The rest take quarter turns, and each turn is a class of its own.
const UPRIGHT: f64 = 0.4;

/// Which categories to write.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    All,
    /// Without the held-out categories.
    Kept,
}

#[derive(clap::Args)]
pub struct Options {
    /// The folder of training data.
    #[arg(long)]
    data: PathBuf,
    #[arg(long)]
    part: Part,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

type Category = Vec<Glyph>;

pub fn write(options: &Options) -> Outcome<()> {
    let doodles = read(&options.data.join("sketches/quickdraw-train/drawings.ndjson"))?;
    let characters = read(&options.data.join("sketches/omniglot/background.ndjson"))?;
    let mut out = BufWriter::new(stdout().lock());
    out.write_all(&((4 * doodles.len() + 8 * characters.len()) as u32).to_le_bytes())?;
    let mut record = |class: usize, glyph: &Glyph| {
        let cells: Vec<u8> = rasterize(glyph).iter().map(|ink| (ink * 255.0 + 0.5) as u8).collect();
        out.write_all(&(class as u32).to_le_bytes()).and_then(|()| out.write_all(&cells))
    };
    let rng = &mut Rng::with_seed(options.seed);
    loop {
        let is_character = rng.f64() < CHARACTERS;
        let set = if is_character { &characters } else { &doodles };
        let category = rng.usize(..set.len());
        if options.part == Part::Kept && category.is_multiple_of(HOLD_OUT_EVERY) {
            continue;
        }
        let mirrored = rng.bool();
        let turns = if !is_character && rng.f64() < UPRIGHT { 0 } else { rng.usize(..4) };
        let class = match is_character {
            true => 4 * doodles.len() + 8 * category + 4 * usize::from(mirrored) + turns,
            false => 4 * category + turns,
        };
        let pose = Affine::rotate(turns as f64 * FRAC_PI_2) * if mirrored { Affine::FLIP_X } else { Affine::IDENTITY };
        let glyph = &set[category][rng.usize(..set[category].len())];
        // The reader ends the stream by closing it.
        if record(class, &Glyph::new(&distort(glyph, pose, !is_character, rng))?).is_err() {
            return Ok(());
        }
    }
}

fn read(file: &Path) -> Outcome<Vec<Category>> {
    let mut categories = BTreeMap::<String, Category>::new();
    for StrokeRow { word, drawing } in rows(file)? {
        let stroke = |[xs, ys]: [Vec<f64>; 2]| xs.into_iter().zip(ys).map(Point::from).collect();
        categories.entry(word).or_default().push(Glyph::new(&drawing.into_iter().map(stroke).collect::<Vec<_>>())?);
    }
    Ok(categories.into_values().collect())
}

/// The drawing as another hand might make it: slanted, warped, its strokes misplaced and some left out.
fn distort(glyph: &Glyph, pose: Affine, may_omit: bool, rng: &mut Rng) -> Vec<Stroke> {
    let whole = pose * wobble(rng, 0.25, 0.3) * Affine::skew(spread(rng, 0.2), spread(rng, 0.1));
    let waves: [_; 4] = std::array::from_fn(|index| {
        let frequency = if index < 3 { 2.0 + 4.0 * rng.f64() } else { 8.0 + 10.0 * rng.f64() };
        let size = 0.26 / frequency;
        let push = Vec2::new(spread(rng, size), spread(rng, size));
        (Vec2::from_angle(TAU * rng.f64()) * frequency, TAU * rng.f64(), push)
    });
    let warp = |point: Point| {
        let push = |&(wave, phase, push): &(Vec2, f64, Vec2)| push * (wave.dot(point.to_vec2()) + phase).sin();
        point + waves.iter().map(push).sum::<Vec2>()
    };
    let omitted = if may_omit && rng.bool() { 0.2 } else { 0.0 };
    let longest = glyph.strokes.iter().map(Vec::len).max().unwrap_or(0);
    let mut strokes = Vec::new();
    for stroke in &glyph.strokes {
        if 2 * stroke.len() < longest && rng.f64() < omitted {
            continue;
        }
        let pivot = stroke[0].midpoint(stroke[stroke.len() / 2]).to_vec2();
        let slip = Vec2::new(spread(rng, 0.03), spread(rng, 0.03));
        let own = Affine::translate(pivot + slip) * wobble(rng, 0.08, 0.12) * Affine::translate(-pivot);
        strokes.push(stroke.iter().map(|&point| whole * warp(own * point)).collect());
    }
    strokes
}

fn wobble(rng: &mut Rng, radians: f64, log_scale: f64) -> Affine {
    Affine::rotate(spread(rng, radians))
        * Affine::scale_non_uniform(spread(rng, log_scale).exp(), spread(rng, log_scale).exp())
}

/// Between `-limit` and `limit`, and most often small.
fn spread(rng: &mut Rng, limit: f64) -> f64 {
    limit * (rng.f64() - rng.f64())
}
