//! Replays drawings stroke by stroke and counts the strokes that would be taken for scribbles. Then scribbles over each
//! drawing, and counts the scribbles that erase it. A file has a JSON object a line, whose `drawing` lists strokes as
//! `[[x...], [y...]]`.
//!
//!     cargo run --release --example score_scribbles -- FILE...

use std::error::Error;
use std::f64::consts::{PI, TAU};

use chalkwork::edit::scribbled_out;
use chalkwork::sketch::bounds;
use chalkwork::{Point, Rect, Stroke};
use kurbo::Vec2;

/// Each drawing is tried with its longer side this many pen widths long: 105, 350 and 1,050 pixels in the app.
const SIZES: [f64; 3] = [30.0, 100.0, 300.0];

#[derive(serde::Deserialize)]
struct Row {
    drawing: Vec<Vec<Vec<f64>>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let (mut strokes, mut taken, mut erased, mut count) = (0, Vec::new(), [0; 2], 0);
        for (line, text) in std::fs::read_to_string(&path)?.lines().enumerate() {
            let points = |xy: &Vec<Vec<f64>>| xy[0].iter().zip(&xy[1]).map(|(&x, &y)| Point::new(x, y)).collect();
            let drawing: Vec<Stroke> = serde_json::from_str::<Row>(text)?.drawing.iter().map(points).collect();
            let Some(extent) = bounds(drawing.iter().flatten().copied()).filter(|it| it.area() > 0.0) else { continue };
            let pens = SIZES.map(|size| extent.size().max_side() / size);
            let erases = |count: usize, stroke: &[Point], pen| scribbled_out(&drawing[..count], stroke, pen);
            for (index, stroke) in drawing.iter().enumerate() {
                if pens.iter().any(|&pen| erases(index, stroke, pen).is_ok_and(|under| !under.is_empty())) {
                    taken.push(format!("{}:{index}", line + 1));
                }
            }
            for passes in [1, 2] {
                let under = erases(drawing.len(), &scribble(extent, passes, line), pens[0])?;
                erased[passes as usize - 1] += usize::from(!under.is_empty());
            }
            (strokes, count) = (strokes + drawing.len(), count + 1);
        }
        let [once, twice] = erased.map(|erased| 100.0 * erased as f64 / f64::from(count));
        println!("{path}: {} of {strokes} strokes erase (line:stroke {})", taken.len(), taken.join(" "));
        println!("  of {count} drawings, a scribble erases {once:.1}% in one pass and {twice:.1}% there and back");
    }
    Ok(())
}

/// An uneven zigzag of 10 to 20 legs a pass, which overshoots a box by 10 to 40% of its longer side on every side.
fn scribble(over: Rect, passes: u32, seed: usize) -> Stroke {
    let dice = |roll: u32| ((seed as f64 * 12.9898 + f64::from(roll) * 78.233).sin() * 43758.5453).rem_euclid(1.0);
    let margin = over.size().max_side() * (0.1 + 0.3 * dice(0));
    let (area, legs, slant) = (over.inflate(margin, margin), 10 + (10.0 * dice(1)) as u32, 0.4 * (dice(2) - 0.5));
    let roundness = 0.1 * dice(3);
    let point = |step: u32| {
        let (leg, time) = (step / 8, f64::from(step) / 8.0);
        let progress = 1.0 - (time / f64::from(legs) - 1.0).abs();
        let reach = |leg: u32| 0.5 * (0.85 + 0.25 * dice(4 + leg));
        let across = (PI * time).cos() * (reach(leg) + (reach(leg + 1) - reach(leg)) * time.fract());
        let along = progress - 0.5 + slant * across + roundness * (TAU * time / 2.0).sin();
        let (x, y) = if over.width() >= over.height() { (along, across) } else { (across, along) };
        area.center() + Vec2::new(x * area.width(), y * area.height())
    };
    (0..=8 * legs * passes).map(point).collect()
}
