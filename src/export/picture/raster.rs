//! A picture as PNG.

use kurbo::PathEl;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::OutlineBuilder;

use super::writing::Writing;
use super::{Color, INK, Mark, PAPER, Picture};
use crate::{Error, Result};

/// Pixels for each of the SVG's: 288 to the inch, enough to print.
const SHARPNESS: f64 = 3.0;
/// The longest side, in pixels.
const MAX_SIDE: f64 = 4096.0;

impl Picture {
    pub fn png(&self) -> Result<Vec<u8>> {
        let scale = SHARPNESS.min(MAX_SIDE / self.page.size().max_side());
        let [width, height] =
            [self.page.width(), self.page.height()].map(|side| (side * scale).round().max(1.0) as u32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it has no size"))?;
        pixmap.fill(tiny_skia::Color::from_rgba8(PAPER[0], PAPER[1], PAPER[2], 255));
        let view = Transform::from_scale(scale as f32, scale as f32);
        let view = view.pre_translate(-self.page.x0 as f32, -self.page.y0 as f32);
        self.marks.iter().for_each(|mark| _ = draw(&mut pixmap, mark, view));
        self.writings.iter().for_each(|writing| write(&mut pixmap, writing, view));

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        // The paper is opaque, so premultiplied pixels are plain ones.
        encoder.write_header().and_then(|mut writer| writer.write_image_data(pixmap.data())).map_err(failed)?;
        Ok(file)
    }
}

fn failed(reason: impl std::fmt::Display) -> Error {
    Error::InvalidArgument(format!("cannot make the picture: {reason}"))
}

fn paint([red, green, blue]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn draw(pixmap: &mut Pixmap, mark: &Mark, view: Transform) -> Option<()> {
    let mut path = PathBuilder::new();
    for step in &mark.path {
        match step {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            _ => path.close(),
        }
    }
    let path = path.finish()?;
    if let Some(fill) = mark.fill {
        pixmap.fill_path(&path, &paint(fill), FillRule::Winding, view, None);
    }
    let pen =
        Stroke { width: mark.line? as f32, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    pixmap.stroke_path(&path, &paint(INK), &pen, view, None);
    Some(())
}

fn write(pixmap: &mut Pixmap, writing: &Writing, view: Transform) {
    let mut left = writing.anchor.x - writing.width() / 2.0;
    for run in &writing.runs {
        for (glyph, width) in run.glyphs() {
            let mut outline = Outline(PathBuilder::new());
            run.face().outline_glyph(glyph, &mut outline);
            let place = view.pre_translate(left as f32, (writing.anchor.y + run.drop) as f32);
            if let Some(path) = outline.0.finish() {
                let place = place.pre_scale(run.scale() as f32, -run.scale() as f32);
                pixmap.fill_path(&path, &paint(writing.color), FillRule::Winding, place, None);
            }
            left += width;
        }
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
