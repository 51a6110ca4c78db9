//! Random mechanisms and trusses, as joints and the bars between them.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Line, ParamCurveNearest, Point, Vec2};

use crate::dice::{between, chance, noise, sign, size, weighted};
use crate::shape::at;

/// In scene units: nobody draws joints closer than this, or a bar closer than this to a joint that it misses.
const JOINT_SPACING: f64 = 18.0;
const BAR_CLEARANCE: f64 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    Free,
    Fixed,
    /// Along a guide at this angle.
    Sliding(f64),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Family {
    #[default]
    Machine,
    Pendulum,
    Truss,
}

#[derive(Default)]
pub struct Mechanism {
    pub family: Family,
    pub joints: Vec<(Point, Hold)>,
    pub bars: Vec<[usize; 2]>,
    /// Triangles of bars that are one rigid piece.
    pub plates: Vec<[usize; 3]>,
}

fn polar(length: f64, angle: f64) -> Vec2 {
    Vec2::from_angle(angle) * length
}

impl Mechanism {
    pub fn random() -> Self {
        let build = weighted::<fn(&mut Self)>(&[
            (19, Self::pendulum),
            (3, Self::scissors),
            (3, Self::a_frame),
            (7, Self::irregular_truss),
            (7, Self::braced_truss),
            (7, Self::arm),
            (5, Self::dyad),
            (19, Self::four_bar),
            (32, Self::slider_crank),
            (10, Self::many_bars),
            (4, Self::peaucellier),
            (3, Self::watt),
            (13, Self::bridge),
            (10, Self::frame),
        ]);
        loop {
            let mut mechanism = Self::default();
            build(&mut mechanism);
            if mechanism.is_legible() {
                return mechanism;
            }
        }
    }

    pub fn place(&self, joint: usize) -> Point {
        self.joints[joint].0
    }

    /// The unit vectors along the bars that leave a joint.
    pub fn spokes(&self, joint: usize) -> impl Iterator<Item = Vec2> {
        let ends = self.bars.iter().filter(move |bar| bar.contains(&joint)).map(move |bar| bar[0] + bar[1] - joint);
        ends.map(move |other| (self.place(other) - self.place(joint)).normalize())
    }

    fn is_legible(&self) -> bool {
        self.joints.iter().enumerate().all(|(joint, &(place, _))| {
            let mut passing = self.bars.iter().filter(|bar| !bar.contains(&joint));
            let distance = |bar: &[usize; 2]| Line::new(self.place(bar[0]), self.place(bar[1])).nearest(place, 0.0);
            self.joints[..joint].iter().all(|other| other.0.distance(place) >= JOINT_SPACING)
                && passing.all(|bar| distance(bar).distance_sq.sqrt() >= BAR_CLEARANCE)
        })
    }

    /// Adds a joint, with a bar to each of `others`.
    fn add(&mut self, place: Point, hold: Hold, others: &[usize]) -> usize {
        let joint = self.joints.len();
        self.joints.push((place, hold));
        self.bars.extend(others.iter().map(|&other| [other, joint]));
        joint
    }

    fn extend(&mut self, from: usize, offset: Vec2, hold: Hold) -> usize {
        self.add(self.place(from) + offset, hold, &[from])
    }

    /// Adds a joint off to one side of two others, joined to both.
    fn triangle(&mut self, a: usize, b: usize, height: f64) -> usize {
        let across = (self.place(b) - self.place(a)).normalize().turn_90() * height;
        self.add(self.place(a).lerp(self.place(b), between(-0.1, 1.1)) + across, Hold::Free, &[a, b])
    }

    fn chain(&mut self, direction: f64, links: u32) {
        let mut joint = self.add(Point::ORIGIN, Hold::Fixed, &[]);
        let (length, mut angle) = (size(60.0, 190.0) / f64::from(links).sqrt(), direction + sign() * between(0.0, 0.9));
        for _ in 0..links {
            joint = self.extend(joint, polar(length * size(0.8, 1.25), angle), Hold::Free);
            angle += sign() * between(0.25, 1.3);
        }
    }

    fn pendulum(&mut self) {
        self.family = Family::Pendulum;
        self.chain(FRAC_PI_2 + noise(0.2), weighted(&[(6, 1), (4, 2), (1, 3)]));
        if self.bars.len() == 1 && chance(0.12) {
            self.joints[1].0 = at(0.0, self.joints[1].0.to_vec2().length());
        }
    }

    fn arm(&mut self) {
        self.chain(-between(0.5, FRAC_PI_2), weighted(&[(1, 1), (6, 2), (2, 3)]));
    }

    fn dyad(&mut self) {
        let a = self.add(Point::ORIGIN, Hold::Fixed, &[]);
        let b = self.add(polar(size(60.0, 190.0), noise(0.3)).to_point(), Hold::Fixed, &[]);
        self.triangle(a, b, size(50.0, 160.0) * if chance(0.8) { -1.0 } else { 1.0 });
    }

    /// A fixed pin and its crank's tip.
    fn crank(&mut self) -> usize {
        let pin = self.add(Point::ORIGIN, Hold::Fixed, &[]);
        let angle = weighted(&[(74, -between(0.35, 2.4)), (15, between(0.0, TAU)), (7, -FRAC_PI_2), (4, 0.0)]);
        let length = if chance(0.1) { between(18.0, 30.0) } else { size(30.0, 115.0) };
        self.extend(pin, polar(length, angle), Hold::Free)
    }

    fn four_bar(&mut self) {
        let crank = self.crank();
        let pin =
            self.add(polar(size(70.0, 200.0), if chance(0.6) { 0.0 } else { noise(0.3) }).to_point(), Hold::Fixed, &[]);
        let angle = if chance(0.88) { -between(0.9, 2.5) } else { between(0.0, TAU) };
        let rocker = self.add(self.place(pin) + polar(size(40.0, 140.0), angle), Hold::Free, &[crank, pin]);
        self.couple(crank, rocker);
    }

    /// Now and then, a point on the coupler: on a plate, or on its line.
    fn couple(&mut self, a: usize, b: usize) {
        match fastrand::u32(..10) {
            0..3 => {
                let point = self.triangle(a, b, -size(25.0, 70.0));
                self.plates.push([a, b, point]);
            }
            3 => _ = self.extend(b, (self.place(b) - self.place(a)) * between(0.3, 0.9), Hold::Free),
            _ => {}
        }
    }

    fn slider_crank(&mut self) {
        let crank = self.crank();
        let offset = if chance(0.7) { 0.0 } else { noise(25.0) };
        let guide = weighted(&[(17, 0.0), (2, FRAC_PI_2), (1, noise(0.5))]);
        let slider = self.add(at(self.place(crank).x + size(50.0, 200.0), offset), Hold::Sliding(guide), &[crank]);
        if chance(0.3) {
            self.couple(crank, slider);
        }
    }

    fn many_bars(&mut self) {
        self.four_bar();
        for _ in 0..fastrand::u32(1..5) {
            let (a, b) = (fastrand::usize(1..self.joints.len()), fastrand::usize(..self.joints.len()));
            let away = polar(size(45.0, 100.0), between(0.0, TAU));
            match fastrand::u32(..5) {
                0 if self.joints[a].1 == Hold::Free => {
                    _ = self.extend(a, away, Hold::Sliding(weighted(&[(2, 0.0), (1, FRAC_PI_2)])));
                }
                1 => {
                    let elbow = self.extend(a, away, Hold::Free);
                    self.extend(elbow, polar(size(45.0, 90.0), between(0.0, PI)), Hold::Fixed);
                }
                _ if a != b => _ = self.triangle(a, b, sign() * size(25.0, 80.0)),
                _ => {}
            }
        }
    }

    /// Two straight links that cross at a pin, with their ends on sliders or a fixed pin.
    fn scissors(&mut self) {
        let (length, angle) = (size(45.0, 95.0), between(0.5, 1.0));
        let center = self.add(Point::ORIGIN, Hold::Free, &[]);
        let slide = || Hold::Sliding(weighted(&[(2, 0.0), (1, FRAC_PI_2)]));
        for (angle, hold) in [(PI - angle, weighted(&[(2, Hold::Fixed), (1, slide())])), (angle, slide())] {
            self.extend(center, polar(length, angle), hold);
            self.extend(center, polar(-length * size(0.6, 1.1), angle), weighted(&[(3, Hold::Free), (1, slide())]));
        }
    }

    /// Two legs with a tie that is pinned partway along one or both.
    fn a_frame(&mut self) {
        let span = size(80.0, 170.0);
        let apex = self.add(at(span * between(0.3, 1.0), -size(80.0, 170.0)), Hold::Free, &[]);
        let left = self.add(Point::ORIGIN, Hold::Fixed, &[]);
        let right = self.add(at(span, 0.0), weighted(&[(2, Hold::Sliding(0.0)), (1, Hold::Fixed)]), &[]);
        let fraction = between(0.35, 0.65);
        let tie_start = self.add(self.place(left).lerp(self.place(apex), fraction), Hold::Free, &[left, apex]);
        if chance(0.5) {
            self.add(self.place(right).lerp(self.place(apex), fraction), Hold::Free, &[right, apex, tie_start]);
        } else {
            self.bars.extend([[right, apex], [right, tie_start]]);
        }
    }

    /// A truss of one to six triangles of any shape.
    fn irregular_truss(&mut self) {
        self.family = Family::Truss;
        let span = size(70.0, 170.0);
        self.add(Point::ORIGIN, Hold::Fixed, &[]);
        self.add(at(span, 0.0), Hold::Sliding(0.0), &[0]);
        self.add(
            at(span * weighted(&[(2, 0.5), (1, 1.0), (2, between(0.0, 1.0))]), -size(45.0, 120.0)),
            Hold::Free,
            &[0, 1],
        );
        // Each boundary edge is directed so that its outside is on the side of a positive height.
        let mut boundary = vec![[2, 0], [1, 2]];
        for _ in 0..weighted(&[(3, 0), (2, 1), (2, 2), (2, 3), (1, 5)]) {
            let [a, b] = boundary.swap_remove(fastrand::usize(..boundary.len()));
            let joint = self.triangle(a, b, size(35.0, 80.0));
            boundary.extend([[a, joint], [joint, b]]);
        }
    }

    /// A girder or a cantilever of rectangular panels, braced with diagonals, crosses or Ks.
    fn braced_truss(&mut self) {
        self.family = Family::Truss;
        let (panel_count, panel) = (fastrand::usize(1..5), Vec2::new(size(45.0, 95.0), -size(45.0, 95.0)));
        let (is_cantilever, bracing) = (chance(0.4), fastrand::u32(..4));
        let mut bottom = self.add(Point::ORIGIN, Hold::Fixed, &[]);
        let mut top = match is_cantilever {
            true => self.add(at(0.0, panel.y), Hold::Fixed, &[]),
            false => self.add(at(0.0, panel.y), Hold::Free, &[bottom]),
        };
        for index in 1..=panel_count {
            let (x, is_last) = (index as f64 * panel.x, index == panel_count);
            if is_last && is_cantilever && chance(0.6) {
                self.add(at(x, panel.y * f64::from(chance(0.5))), Hold::Free, &[bottom, top]);
                break;
            }
            let hold = if is_last && !is_cantilever { Hold::Sliding(0.0) } else { Hold::Free };
            let (next_bottom, next_top) =
                (self.add(at(x, 0.0), hold, &[bottom]), self.add(at(x, panel.y), Hold::Free, &[top]));
            match bracing {
                0 => _ = self.add(at(x, panel.y / 2.0), Hold::Free, &[bottom, top, next_bottom, next_top]),
                1 => self.bars.extend([[next_bottom, next_top], [bottom, next_top], [top, next_bottom]]),
                _ => self.bars.extend([
                    [next_bottom, next_top],
                    if chance(0.5) { [bottom, next_top] } else { [top, next_bottom] },
                ]),
            }
            (bottom, top) = (next_bottom, next_top);
        }
    }

    fn peaucellier(&mut self) {
        let (crank, turn) = (size(32.0, 50.0), between(0.1, 0.7) * sign());
        let (half, width) = (size(28.0, 50.0), size(30.0, 55.0));
        let origin = self.add(Point::ORIGIN, Hold::Fixed, &[]);
        let pin = self.add(at(crank, 0.0), Hold::Fixed, &[]);
        let near = self.extend(pin, polar(crank, 2.0 * turn), Hold::Free);
        let middle = self.place(near) + polar(half, turn);
        let sides = [-1.0, 1.0]
            .map(|side| self.add(middle + polar(width, turn + side * FRAC_PI_2), Hold::Free, &[origin, near]));
        self.add(middle + polar(half, turn), Hold::Free, &sides);
    }

    fn watt(&mut self) {
        let (arm, half) = (size(55.0, 110.0), polar(size(23.0, 45.0), FRAC_PI_2 + noise(0.3)));
        let mut joint = self.add(Point::ORIGIN, Hold::Fixed, &[]);
        for offset in [polar(arm, noise(0.2)), half, half] {
            joint = self.extend(joint, offset, Hold::Free);
        }
        self.extend(joint, polar(arm, noise(0.2)), Hold::Fixed);
    }

    /// A Warren, Pratt or roof truss on a pin and a roller.
    fn bridge(&mut self) {
        self.family = Family::Truss;
        let (bays, is_warren) = (fastrand::usize(2..6), chance(0.4));
        let (bay, height, pitch) =
            (size(38.0, 85.0), size(35.0, 95.0), if chance(0.4) { between(0.2, 0.8) } else { 0.0 });
        self.add(Point::ORIGIN, Hold::Fixed, &[]);
        let support_index = if bays > 2 && chance(0.15) { bays - 1 } else { bays };
        for index in 1..=bays {
            let hold = if index == support_index {
                weighted(&[(3, Hold::Sliding(0.0)), (1, Hold::Fixed)])
            } else {
                Hold::Free
            };
            self.extend(index - 1, Vec2::new(bay, 0.0), hold);
        }
        let leans_in = chance(0.5);
        for index in 1..bays + usize::from(is_warren) {
            let x = index as f64 - if is_warren { 0.5 } else { 0.0 };
            let place = at(x * bay, -height * (1.0 - pitch * (2.0 * x / bays as f64 - 1.0).abs()));
            let top = self.add(place, Hold::Free, &[index]);
            if index > 1 {
                self.bars.push([top - 1, top]);
            }
            let rises = is_warren || index == 1 || (2 * index <= bays) == leans_in;
            self.bars.push(if rises { [index - 1, top] } else { [top - 1, index] });
            if !is_warren && index + 1 == bays {
                self.bars.push([top, bays]);
            }
        }
    }

    /// A truss grown triangle by triangle on a grid, from two supports on a wall or the floor.
    fn frame(&mut self) {
        self.family = Family::Truss;
        let (step, is_on_wall) = (Vec2::new(size(45.0, 90.0), size(45.0, 90.0)), chance(0.5));
        let grid = |along: i32, out: i32| match is_on_wall {
            true => at(f64::from(out) * step.x, f64::from(along) * step.y),
            false => at(f64::from(along) * step.x, -f64::from(out) * step.y),
        };
        let span = fastrand::i32(1..3);
        self.add(grid(0, 0), Hold::Fixed, &[]);
        match chance(0.45) {
            true => self.add(grid(span, 0), Hold::Sliding(if is_on_wall { FRAC_PI_2 } else { 0.0 }), &[0]),
            false => self.add(grid(span, 0), Hold::Fixed, &[]),
        };
        for count in 0..fastrand::i32(1..7) {
            let place = grid(fastrand::i32(0..=span), fastrand::i32(1..=1 + (count + 1) / 2).min(3));
            let mut nearest: Vec<usize> = (0..self.joints.len()).collect();
            nearest.sort_by(|&a, &b| self.place(a).distance(place).total_cmp(&self.place(b).distance(place)));
            let kept = (self.joints.len(), self.bars.len());
            self.add(place, Hold::Free, &nearest[..nearest.len().min(2 + usize::from(chance(0.2)))]);
            if !self.is_legible() && count > 0 {
                self.joints.truncate(kept.0);
                self.bars.truncate(kept.1);
            }
        }
    }
}
