//! Draws a scene, and the answer that goes with it.

use std::f64::consts::TAU;

use chalkwork::detect::{CELL, Class};
use image::GrayImage;
use kurbo::{Affine, Point};
use tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient, Paint, PathBuilder,
    Pixmap, PixmapPaint, Shader, SpreadMode, Stroke, Transform,
};

use crate::scene::{Label, Mark, Scene};
use crate::shape::Path;

/// A label's radius is stored in this many steps a pixel.
const RADIUS_STEPS: f64 = 4.0;

/// How much of each pixel the ink covers. `view` leads from the scene to pixels.
pub fn coverage(scene: &Scene, view: Affine, side: u32, pen_width: f64) -> GrayImage {
    let mut canvas = Pixmap::new(side, side).expect("a sample has a size");
    canvas.fill(Color::BLACK);
    for mark in &scene.marks {
        match mark {
            Mark::Line { path, width, darkness } => {
                let pen = Stroke {
                    width: (pen_width * width) as f32,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                if let Some(path) = skia_path(std::slice::from_ref(path), view, side) {
                    canvas.stroke_path(
                        &path,
                        &paint(Shader::SolidColor(shade(*darkness))),
                        &pen,
                        Transform::identity(),
                        None,
                    );
                }
            }
            Mark::Fill { contours, darkness } => {
                let Some(path) = skia_path(contours, view, side) else { continue };
                let (area, stops) = (
                    path.bounds(),
                    vec![GradientStop::new(0.0, shade(darkness[0])), GradientStop::new(1.0, shade(darkness[1]))],
                );
                let far = if area.width() < area.height() {
                    (area.right(), area.top())
                } else {
                    (area.left(), area.bottom())
                };
                let gradient = LinearGradient::new(
                    (area.left(), area.top()).into(),
                    far.into(),
                    stops,
                    SpreadMode::Pad,
                    Transform::identity(),
                );
                let shader =
                    gradient.filter(|_| darkness[0] != darkness[1]).unwrap_or(Shader::SolidColor(shade(darkness[0])));
                canvas.fill_path(&path, &paint(shader), FillRule::Winding, Transform::identity(), None);
            }
            Mark::Stamp { ink, corners } => stamp(&mut canvas, ink, [0, 1, 2].map(|index| view * corners[index])),
        }
    }
    GrayImage::from_raw(side, side, canvas.pixels().iter().map(|pixel| pixel.red()).collect()).unwrap_or_default()
}

fn stamp(canvas: &mut Pixmap, ink: &GrayImage, [origin, right, below]: [Point; 3]) {
    let mut source = Pixmap::new(ink.width(), ink.height()).expect("a cut has a size");
    source.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(ink.iter()).for_each(|(pixel, &value)| pixel.fill(value));
    let (x, y) = ((right - origin) / f64::from(ink.width()), (below - origin) / f64::from(ink.height()));
    let [a, b, c, d, e, f] = [x.x, x.y, y.x, y.y, origin.x, origin.y].map(|value| value as f32);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    canvas.draw_pixmap(0, 0, source.as_ref(), &paint, Transform::from_row(a, b, c, d, e, f), None);
}

/// For each cell: its class, its symbol's direction in 256ths of a turn, and its symbol's radius.
pub fn answer(scene: &Scene, view: Affine, side: u32) -> Vec<u8> {
    let (cells, to_cells) = (side / CELL, Affine::scale(1.0 / f64::from(CELL)) * view);
    let scale = view.determinant().abs().sqrt();
    let mut canvas = Pixmap::new(cells, cells).expect("a sample has a size");
    let mut labels: Vec<&Label> = scene.labels.iter().collect();
    labels.sort_by_key(|label| get_layer(label.class));
    for label in labels {
        let Some(path) = skia_path(std::slice::from_ref(&label.path), to_cells, cells) else { continue };
        let direction = view * label.path[label.path.len() - 1] - view * label.path[0];
        let turn = (direction.atan2().rem_euclid(TAU) / TAU * 256.0) as u8;
        let mut paint = Paint { anti_alias: false, blend_mode: BlendMode::Source, ..Paint::default() };
        paint.set_color_rgba8(label.class as u8, turn, (label.radius * scale * RADIUS_STEPS) as u8, 255);
        if label.is_area {
            canvas.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        } else {
            let (pixels, line_cap) = get_band_shape(label, scale);
            let band = Stroke {
                width: (pixels / f64::from(CELL)) as f32,
                line_cap,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            canvas.stroke_path(&path, &paint, &band, Transform::identity(), None);
        }
    }
    canvas.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect()
}

/// Returns the paint order of a class: a label on a higher layer covers one on a lower layer.
fn get_layer(class: Class) -> u8 {
    use Class::*;
    match class {
        Paper => 0,
        Text => 1,
        ForceText => 2,
        Arrow => 3,
        // Whatever is attached to the center or the face of a round body stays visible on it.
        Disc | Inertia => 4,
        Force | Torque => 5,
        Lead | Rope | Signal => 6,
        Ground => 7,
        Mass | TransferBlock | Sum => 8,
        Rod | OutOfScope | Shaft => 9,
        Spring | TorsionSpring => 10,
        Damper => 11,
        Block => 12,
        Bar => 13,
        Pivot | FixedPin | Slider => 14,
        OpAmp | Npn | Pnp | Nmos | Pmos => 15,
        Resistor
        | Capacitor
        | Inductor
        | Switch
        | ClosedSwitch
        | AcSource
        | Diode
        | VoltageSource
        | CurrentSource
        | UnknownPart
        | Led
        | Zener
        | Meter
        | ControlledVoltageSource
        | ControlledCurrentSource => 16,
        Earth => 17,
        Crossing | ControlPort | ReferencePort | OutputPort => 18,
    }
}

/// Returns the width in pixels and the cap of a label's band, at `scale` pixels per scene unit.
fn get_band_shape(label: &Label, scale: f64) -> (f64, LineCap) {
    use Class::*;
    let default_width = (6.0 * scale.sqrt()).max(4.5);
    match label.class {
        // The band of an area covers only the ink of its outline.
        Mass | Disc | Inertia | TransferBlock | Sum | OpAmp | Npn | Pnp | Nmos | Pmos => (2.5, LineCap::Butt),
        Pivot | FixedPin | Slider | Crossing => (2.1 * default_width, LineCap::Round),
        ControlPort | ReferencePort | OutputPort => (1.6 * default_width, LineCap::Round),
        // A wider band gives more votes on the kind and the polarity.
        Resistor
        | Capacitor
        | Inductor
        | Switch
        | ClosedSwitch
        | AcSource
        | Diode
        | VoltageSource
        | CurrentSource
        | UnknownPart
        | Led
        | Zener
        | Meter
        | ControlledVoltageSource
        | ControlledCurrentSource
        | Earth => ((label.radius * scale).clamp(default_width, 1.7 * default_width), LineCap::Butt),
        Shaft | TorsionSpring => {
            ((2.0 * label.radius * scale).clamp(default_width, 2.0 * default_width), LineCap::Butt)
        }
        // These are labelled in pieces, which must overlap at corners.
        Rope | Signal | Rod | OutOfScope => (default_width, LineCap::Round),
        Paper | Text | ForceText | Arrow | Force | Torque | Lead | Ground | Spring | Damper | Block | Bar => {
            (default_width, LineCap::Butt)
        }
    }
}

/// `None` if there is nothing to draw within a square of this side.
fn skia_path(contours: &[Path], view: Affine, side: u32) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for contour in contours {
        for (index, point) in contour.iter().map(|&point| view * point).enumerate() {
            if index == 0 {
                builder.move_to(point.x as f32, point.y as f32);
            }
            builder.line_to(point.x as f32, point.y as f32);
        }
    }
    let shows = |area: tiny_skia::Rect| {
        area.right().min(area.bottom()) > -4.0 && area.left().max(area.top()) < side as f32 + 4.0
    };
    builder.finish().filter(|path| shows(path.bounds()))
}

fn shade(darkness: f64) -> Color {
    let level = (255.0 * darkness) as u8;
    Color::from_rgba8(level, level, level, 255)
}

fn paint(shader: Shader) -> Paint {
    Paint { shader, ..Paint::default() }
}
