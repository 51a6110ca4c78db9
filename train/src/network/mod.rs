//! Diagrams of no domain: made-up symbols, joined by lines and arrows, with text. Taught domains build on them.

mod answer;
mod form;
mod link;

use std::collections::HashSet;

use chalkwork::detect::Class;
use chalkwork::sketch::bounds;
use chalkwork::teach::Role;
use kurbo::{Point, Rect, Size, Vec2};

pub use answer::sample;
use link::{Head, Placed};

use crate::clutter;
use crate::dice::{between, chance, jitter, noise, one_of, pick, size, weighted};
use crate::scene::{Mark, Scene};
use crate::shape::{Axis, Path, at, circle, subdivide};

/// A scene that knows what each of its marks is.
struct Sheet<'a> {
    scene: Scene<'a>,
    roles: Vec<Role>,
    /// The marks of each symbol.
    symbols: Vec<std::ops::Range<usize>>,
}

/// The habits of one notation.
struct Style {
    /// The share of symbols that may hold text.
    containers: f64,
    /// The share of those that do.
    worded: f64,
    /// The share of lines that end in a head.
    arrows: f64,
    /// How far from the middle of a symbol's side lines meet it, as a share of the side.
    spread: f64,
    symbol_size: f64,
    head: Head,
    head_length: f64,
}

fn points<'a>(marks: &'a [Mark]) -> impl Iterator<Item = Point> + 'a {
    marks.iter().flat_map(|mark| match mark {
        Mark::Line { path, .. } => path.clone(),
        Mark::Fill { contours, .. } => contours.concat(),
        Mark::Stamp { corners, .. } => {
            subdivide(&[corners[0], corners[1], corners[1] + (corners[2] - corners[0]), corners[2], corners[0]], 3.0)
        }
    })
}

impl<'a> Sheet<'a> {
    /// Fills `area` with one diagram.
    fn new(scene: Scene<'a>, area: Rect) -> Self {
        let is_wired = chance(0.42);
        let style = Style {
            containers: if is_wired { one_of(&[0.0, 0.0, 0.2]) } else { one_of(&[1.0, 0.9, 0.6]) },
            worded: one_of(&[0.0, 0.6, 0.9, 1.0, 1.0, 1.0]),
            arrows: if is_wired { one_of(&[0.0, 0.0, 0.0, 0.7]) } else { one_of(&[1.0, 1.0, 1.0, 0.8, 0.0]) },
            spread: if is_wired { 0.35 } else { one_of(&[0.0, 0.1, 0.3]) },
            symbol_size: if is_wired { size(22.0, 42.0) } else { size(28.0, 52.0) },
            head: weighted(&[(5, Head::Open), (2, Head::Barbs), (2, Head::Closed), (2, Head::Solid)]),
            head_length: size(4.5, 20.0),
        };
        let mut sheet = Self { scene, roles: Vec::new(), symbols: Vec::new() };
        let placed = sheet.place_symbols(&style, area);
        sheet.link(&style, &placed, area);
        for _ in 0..one_of(&[0, 0, 1, 2, 5]) {
            let anchor = at(between(area.x0, area.x1), between(area.y0, area.y1));
            sheet.label(anchor, &placed);
        }
        sheet.scene.warp();
        sheet
    }

    /// Says what the marks since the last call are.
    fn were(&mut self, role: Role) {
        self.roles.resize(self.scene.marks.len(), role);
    }

    fn place_symbols(&mut self, style: &Style, area: Rect) -> Vec<Placed> {
        let (width, gap) = (if style.containers > 0.5 { size(1.2, 3.8) } else { 1.0 }, size(0.3, 1.5));
        let pitch = Vec2::new(width.sqrt() + gap * size(0.8, 2.0), width.sqrt().recip() + gap) * style.symbol_size;
        let (filled, disorder) = (between(0.4, 0.95), one_of(&[0.03, 0.08, 0.25]));
        let [columns, rows] = [area.width() / pitch.x, area.height() / pitch.y].map(|count| count as u32 + 1);
        let mut placed: Vec<Placed> = Vec::new();
        for cell in (0..columns * rows).filter(|_| chance(filled)) {
            let stray = Vec2::new(f64::from(cell % columns), f64::from(cell / columns)) + jitter(disorder);
            let centre = area.origin() + Vec2::new(stray.x * pitch.x, stray.y * pitch.y);
            let is_container = chance(style.containers);
            let (scale, aspect) = match (is_container, chance(0.14)) {
                (true, true) => (size(0.3, 0.7), noise(0.12).exp()),
                (true, false) => (noise(0.2).exp(), (width * noise(0.4).exp()).max(0.8)),
                (false, _) => (noise(0.2).exp(), noise(0.42).exp()),
            };
            let extent = Size::new(aspect.sqrt(), aspect.sqrt().recip()) * scale * style.symbol_size;
            let place = Rect::from_center_size(centre, extent);
            if placed.iter().any(|other| other.bounds.overlaps(place.inflate(5.0, 5.0))) {
                continue;
            }
            let first = self.scene.marks.len();
            (if is_container { form::container } else { form::glyph })(&mut self.scene, place);
            let ink: Path = points(&self.scene.marks[first..]).collect();
            placed.push(Placed { bounds: bounds(ink.iter().copied()).unwrap_or(place), ink });
            self.symbols.push(first..self.scene.marks.len());
            self.were(Role::Symbol);
            if is_container && place.height() > 14.0 && chance(style.worded) {
                self.fill_with_text(place);
            }
        }
        placed
    }

    fn fill_with_text(&mut self, place: Rect) {
        let (usual, scene) = (self.scene.writer.text_size, &mut self.scene);
        let lines = (place.height() / (usual * between(1.2, 2.6))).clamp(1.0, 3.0).floor();
        let height = place.height() / (lines + between(0.4, 1.0));
        scene.writer.text_size = height * between(0.5, 1.1);
        for line in 0..lines as u32 {
            let centre =
                place.center() + Vec2::new(noise(2.0), (f64::from(line) - (lines - 1.0) / 2.0) * height + noise(1.0));
            let room = place.width() * between(0.45, 0.97);
            if chance(0.25) {
                let ink = pick(&scene.sources.words);
                let width = room.min(1.3 * height * f64::from(ink.width()) / f64::from(ink.height()));
                let word = Rect::from_center_size(centre, (width, height));
                let corners = vec![word.origin(), at(word.x1, word.y0), at(word.x0, word.y1)];
                scene.marks.push(Mark::Stamp { ink, corners });
            } else {
                let letters = (room / (0.75 * scene.writer.text_size)).max(1.0) as usize;
                scene.write(scene.lettering(&gibberish(letters), room), Class::Paper, centre);
            }
        }
        scene.writer.text_size = usual;
        self.were(Role::Text);
    }

    fn link(&mut self, style: &Style, placed: &[Placed], area: Rect) {
        let (mut lines, mut taken) = (Vec::<Path>::new(), HashSet::new());
        let rail = one_of(&[Vec2::new(0.0, 1.0), Vec2::new(1.0, 0.0)]);
        for _ in 0..one_of(&[0, 0, 0, 1, 3, 6]) {
            let middle = at(between(area.x0, area.x1), between(area.y0, area.y1));
            let path = vec![middle - rail * size(40.0, 200.0) + jitter(4.0), middle + rail * size(40.0, 200.0)];
            if link::is_clear(&path, placed) && link::claim(&mut taken, &path) {
                self.scene.line(&path);
                lines.push(path);
            }
        }
        self.were(Role::Line);
        let (branching, dotted, labelled) = (one_of(&[0.1, 0.3, 0.5]), chance(0.15), one_of(&[0.0, 0.25, 0.5]));
        for to in placed {
            let mut others: Vec<&Placed> = placed.iter().filter(|other| other.bounds != to.bounds).collect();
            others.sort_by_key(|other| other.bounds.center().distance(to.bounds.center()) as u32);
            for _ in 0..if style.spread > 0.3 { one_of(&[2, 3, 3, 4]) } else { one_of(&[1, 2, 3]) } {
                let is_branch = others.is_empty() || chance(branching);
                let path = if is_branch {
                    link::branch(&lines, to, placed, style.spread)
                } else {
                    link::between_symbols(
                        others.remove(size(1.0, others.len().min(7) as f64 + 0.99) as usize - 1),
                        to,
                        placed,
                        style.spread,
                    )
                };
                let Some(mut path) = path.filter(|path| link::claim(&mut taken, path)) else { continue };
                if is_branch && dotted {
                    self.scene.solid(&circle(path[0], between(1.2, 2.5)));
                }
                if chance(if is_branch { 0.4 } else { 0.1 }) {
                    path.reverse();
                }
                self.draw_line(style, &path);
                if chance(labelled) {
                    self.label(one_of(&subdivide(&path, 5.0)), placed);
                }
                lines.push(path);
            }
        }
    }

    fn draw_line(&mut self, style: &Style, path: &[Point]) {
        self.scene.line(path);
        self.were(Role::Line);
        if chance(style.arrows) {
            let tip = path[path.len() - 1];
            let behind = path.iter().rev().find(|point| point.distance(tip) > 6.0).unwrap_or(&path[0]);
            let length = (style.head_length * noise(0.15).exp()).min(0.7 * path[0].distance(tip));
            link::head(&mut self.scene, Axis::new(tip, *behind), length, style.head);
            self.were(Role::Head);
        }
    }

    /// Writes a word beside a point, if there is room.
    fn label(&mut self, anchor: Point, placed: &[Placed]) {
        let text = if chance(0.3) { clutter::word().into() } else { gibberish(fastrand::usize(1..6)) };
        let lettering = self.scene.lettering(&text, 120.0);
        let reach = lettering.extent.size().to_vec2() / 2.0 + Vec2::splat(between(2.0, 6.0));
        let free = [(0.0, -reach.y), (reach.x, 0.0), (-reach.x, 0.0), (0.0, reach.y)].into_iter().find(|&side| {
            let place = lettering.extent + (anchor + Vec2::from(side)).to_vec2();
            self.scene.crowding(place) < 2 && placed.iter().all(|symbol| !symbol.bounds.overlaps(place))
        });
        if let Some(side) = free {
            self.scene.write(lettering, Class::Paper, anchor + Vec2::from(side));
            self.were(Role::Text);
        }
    }
}

/// Rich in the round letters and signs that look most like symbols.
fn gibberish(letters: usize) -> String {
    let alphabet: Vec<char> =
        "abcdefghijklmnopqrstuvwxyzaeinorstABCDEFGHMNOPQRSTXY0123DO0o==+-<>()  ".chars().collect();
    (0..letters).map(|_| one_of(&alphabet)).collect()
}
