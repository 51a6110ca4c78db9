//! A drawing before it meets paper: what is drawn, and what the detector should say about it.

use chalkwork::detect::Class;
use chalkwork::sketch::bounds;
use image::GrayImage;
use kurbo::{Affine, Point, Rect, Vec2};

use crate::dice::{Wave, between, chance, jitter, noise, sign, size};
use crate::shape::{Axis, Path, clip_hatching, subdivide};
use crate::sources::{Doodle, Sources};
use crate::writer::Writer;

/// Paths are kept this fine, so that they can be bent.
const STEP: f64 = 3.5;

/// Darkness runs from 0 (paper) to 1; widths are multiples of the scene's pen.
pub enum Mark<'a> {
    Line {
        path: Path,
        width: f64,
        darkness: f64,
    },
    /// Hides what is under it. Its darkness shades from the first value at one side to the second at the other.
    Fill {
        contours: Vec<Path>,
        darkness: [f64; 2],
    },
    /// Real ink, placed by its top left, top right and bottom left corners.
    Stamp {
        ink: &'a GrayImage,
        corners: Path,
    },
}

/// An area, or a band along a path.
pub struct Label {
    pub class: Class,
    pub path: Path,
    pub is_area: bool,
    /// Half the width of the symbol that a band stands for.
    pub radius: f64,
}

/// Text that is written once the drawing has been turned, since text stays upright.
pub struct Caption {
    pub text: String,
    pub class: Class,
    /// The point that it belongs to, and a point to the side where it should go. If they are one, it is centred.
    pub place: Path,
    /// The width that it must fit into.
    pub room: f64,
}

pub struct Scene<'a> {
    pub sources: &'a Sources,
    pub writer: Writer<'a>,
    pub marks: Vec<Mark<'a>>,
    pub labels: Vec<Label>,
    pub captions: Vec<Caption>,
    /// The width and darkness of what is drawn next.
    pub pen: (f64, f64),
}

impl<'a> Scene<'a> {
    pub fn new(sources: &'a Sources, writer: Writer<'a>) -> Self {
        Self { sources, writer, marks: Vec::new(), labels: Vec::new(), captions: Vec::new(), pen: (1.0, 1.0) }
    }

    pub fn is_print(&self) -> bool {
        self.writer.slop == 0.0
    }

    /// Draws with another pen, as when a part has its own colour.
    pub fn with_pen(&mut self, pen: (f64, f64), draw: impl FnOnce(&mut Self)) {
        let usual = std::mem::replace(&mut self.pen, pen);
        draw(self);
        self.pen = usual;
    }

    /// Adds a path just as it is.
    pub fn trace(&mut self, path: &[Point]) {
        let unevenness = self.writer.unevenness;
        let (width, darkness) = (self.pen.0 * noise(unevenness).exp(), self.pen.1 * (1.0 - noise(unevenness).abs()));
        self.marks.push(Mark::Line { path: subdivide(path, STEP), width, darkness });
    }

    /// Draws a path as the writer would: off its ends, wobbling, now and then twice.
    pub fn line(&mut self, path: &[Point]) {
        for _ in 0..=u32::from(chance(self.writer.overtracing)) {
            let length: f64 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            let slop = self.writer.slop * (length / 25.0).min(1.0);
            let mut points = subdivide(path, STEP);
            let (start, end, count) = (jitter(0.7 * slop), jitter(0.9 * slop), points.len() as f64);
            let waves = [Wave::new(70.0), Wave::new(70.0)];
            for (index, point) in points.iter_mut().enumerate() {
                let progress = index as f64 / count;
                let wobble = Vec2::new(waves[0].at(progress * length), waves[1].at(progress * length));
                *point += start.lerp(end, progress) + 0.45 * slop * wobble + jitter(self.writer.tremor);
            }
            if length > 14.0 && chance(self.writer.hook_probability) {
                points.push(points[points.len() - 1] + jitter(1.6));
            }
            self.trace_with_pressure(&points);
        }
    }

    /// Traces `path` in short runs whose width and darkness follow the writer's varying pressure.
    fn trace_with_pressure(&mut self, path: &[Point]) {
        const RUN_POINT_COUNT: usize = 5;
        let variation = self.writer.pressure_variation;
        if variation == 0.0 || path.len() <= RUN_POINT_COUNT {
            return self.trace(path);
        }
        let wave = Wave::new(30.0);
        for start in (0..path.len() - 1).step_by(RUN_POINT_COUNT) {
            let pressure = (variation * wave.at(start as f64)).exp();
            let (width, darkness) = (self.pen.0 * pressure.sqrt(), self.pen.1 * pressure.clamp(0.45, 1.0));
            let path = path[start..path.len().min(start + RUN_POINT_COUNT + 1)].to_vec();
            self.marks.push(Mark::Line { path, width, darkness });
        }
    }

    /// Draws a closed figure: in one stroke, or side by side with corners that cross or fail to meet.
    pub fn outline(&mut self, polygon: &[Point]) {
        let mut ring = polygon.to_vec();
        ring.rotate_left(fastrand::usize(..polygon.len()));
        ring.push(ring[0]);
        if self.is_print() || polygon.len() > 8 || chance(0.4) {
            return self.line(&ring);
        }
        for side in ring.windows(2) {
            let axis = Axis::new(side[0], side[1]);
            let overshoot = || self.writer.slop * between(-1.0, 2.2);
            self.line(&axis.path(&[(-overshoot(), 0.0), (axis.length + overshoot(), 0.0)]));
        }
    }

    /// Draws a dotted, dashed or dash-dotted line.
    pub fn dashes(&mut self, path: &[Point]) {
        let points = subdivide(path, 1.0);
        let (dash_length, gap_length) = (size(1.0, 15.0), size(3.5, 7.5));
        let has_dots = dash_length > 7.0 && chance(0.3);
        let (mut start, mut is_dot) = (0, false);
        while start + 1 < points.len() {
            let scale = noise(0.15 * self.writer.slop).exp();
            let end = (start + if is_dot { 1 } else { (dash_length * scale).ceil() as usize }).min(points.len() - 1);
            let shift = jitter(0.3 * self.writer.slop);
            self.trace(&[points[start] + shift, points[(start + end) / 2] + shift, points[end] + shift]);
            (start, is_dot) = (end + (gap_length * scale) as usize, has_dots && !is_dot);
        }
    }

    /// Draws `path` dashed with probability `dash_probability`, and solid otherwise.
    pub fn draw_reference_line(&mut self, path: &[Point], dash_probability: f64) {
        if chance(dash_probability) { self.dashes(path) } else { self.line(path) }
    }

    /// Fills `polygon` with oblique lines `spacing` apart. A writer may join them into one scribble.
    pub fn hatch_polygon(&mut self, polygon: &[Point], spacing: f64) {
        let slop = self.writer.slop;
        let segments = clip_hatching(polygon, sign() * between(0.6, 1.2), spacing).into_iter();
        let segments: Vec<_> = segments.map(|ends| ends.map(|end| end + jitter(0.7 * slop))).collect();
        if slop > 0.0 && spacing < 4.5 && segments.len() > 1 && chance(0.5) {
            self.trace(segments.as_flattened());
        } else {
            segments.iter().for_each(|segment| self.trace(segment));
        }
    }

    pub fn fill(&mut self, polygon: &[Point], darkness: [f64; 2]) {
        let ring = [polygon, &polygon[..1]].concat();
        self.marks.push(Mark::Fill { contours: vec![subdivide(&ring, STEP)], darkness });
    }

    pub fn solid(&mut self, polygon: &[Point]) {
        self.fill(polygon, [self.pen.1; 2]);
    }

    /// Stretches somebody's real strokes over a box.
    pub fn doodle(&mut self, doodle: &Doodle, within: Rect) {
        let fit = Affine::translate(within.origin().to_vec2())
            * Affine::scale_non_uniform(
                within.width() / doodle.size.width.max(0.05),
                within.height() / doodle.size.height.max(0.05),
            );
        for stroke in &doodle.strokes {
            self.trace(&stroke.iter().map(|&point| fit * point).collect::<Path>());
        }
    }

    pub fn area(&mut self, class: Class, polygon: &[Point]) {
        let path = subdivide(&[polygon, &polygon[..1]].concat(), 2.0 * STEP);
        self.labels.push(Label { class, path, is_area: true, radius: 0.0 });
    }

    pub fn band(&mut self, class: Class, path: &[Point], radius: f64) {
        self.labels.push(Label { class, path: subdivide(path, 2.0 * STEP), is_area: false, radius });
    }

    pub fn caption(&mut self, text: impl Into<String>, class: Class, anchor: Point, side: Vec2) {
        self.captions.push(Caption { text: text.into(), class, place: vec![anchor, anchor + side], room: f64::MAX });
    }

    /// Moves every point.
    pub fn deform(&mut self, map: impl Fn(Point) -> Point) {
        let marks = self.marks.iter_mut().flat_map(|mark| match mark {
            Mark::Line { path, .. } | Mark::Stamp { corners: path, .. } => std::slice::from_mut(path),
            Mark::Fill { contours, .. } => contours,
        });
        let others = self.labels.iter_mut().map(|label| &mut label.path);
        let others = others.chain(self.captions.iter_mut().map(|caption| &mut caption.place));
        marks.chain(others).flatten().for_each(|point| *point = map(*point));
    }

    /// Bends the whole drawing, since no hand keeps lines parallel.
    pub fn warp(&mut self) {
        let strength = self.writer.slop * size(0.4, 1.8);
        let waves: [Wave; 4] = std::array::from_fn(|_| Wave::new(330.0));
        let slant = jitter(0.025 * self.writer.slop);
        self.deform(|p| {
            let drift = Vec2::new(waves[0].at(p.y) + waves[1].at(p.x + p.y), waves[2].at(p.x) + waves[3].at(p.x - p.y));
            p + strength * drift + Vec2::new(slant.x * p.y, 0.6 * slant.y * p.x)
        });
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        let paths = self.marks.iter().flat_map(|mark| match mark {
            Mark::Line { path, .. } | Mark::Stamp { corners: path, .. } => std::slice::from_ref(path),
            Mark::Fill { contours, .. } => contours,
        });
        paths.flatten().copied()
    }

    pub fn extent(&self) -> Rect {
        bounds(self.points()).unwrap_or_default()
    }

    /// How many drawn points, and labelled areas, a box would cover.
    pub fn crowding(&self, place: Rect) -> usize {
        let areas = self.labels.iter().filter(|label| label.is_area && label.class != Class::Ground);
        let covered =
            areas.filter_map(|label| bounds(label.path.iter().copied())).filter(|a| a.contains(place.center()));
        // Branch-free, since this scan dominates the time that a crowded scene takes.
        let is_inside = |p: Point| (p.x >= place.x0) & (p.x < place.x1) & (p.y >= place.y0) & (p.y < place.y1);
        self.points().map(|point| usize::from(is_inside(point))).sum::<usize>() + 5 * covered.count()
    }
}
