//! Finds ink that touches a figure, looks like a part or a line, and is not in the network. Lengths are in cells.

use kurbo::{Line, Point, Rect};

use super::look::Look;
use crate::detect::{Class, Map};
use crate::edit::Edit;
use crate::figure::{Figure, InkCause, UnexplainedInk};
use crate::geometry::{distance, distance_outside, outline};
use crate::{Domain, Kind};

/// A cell belongs to a search's classes from this probability.
const MIN_PROBABILITY: f64 = 0.35;
/// A symbol, lead or wire accounts for the cells within this distance.
const COVER_DISTANCE: f64 = 3.0;
/// Ink is reported from this score, if it comes within `MAX_DISTANCE` of the network.
const MIN_SCORE: f64 = 0.6;
const MAX_DISTANCE: f64 = 10.0;
/// A region is measured up to this far from the figure's bounds.
const SEARCH_MARGIN: f64 = 3.0 * MAX_DISTANCE;

const MECHANICAL_PARTS: &[Class] =
    &[Class::Lead, Class::Bar, Class::Spring, Class::Damper, Class::Mass, Class::Block, Class::Pivot, Class::Slider];

/// The classes to search for around a figure of `domain`, the minimum cell count of a region, and what it means.
fn get_searches(domain: Domain) -> &'static [(&'static [Class], usize, InkCause)] {
    use Class::*;
    match domain {
        Domain::Vibration => &[
            (&[Bar, Pivot, FixedPin], 24, InkCause::OutOfScope("levers or pendulums on springs")),
            (MECHANICAL_PARTS, 30, InkCause::Part),
            (&[Force], 24, InkCause::Arrow),
        ],
        // Joined-up writing and hatching read as short springs.
        Domain::Linkage => &[
            (&[Spring, Damper], 60, InkCause::OutOfScope("linkages with springs or dampers")),
            (MECHANICAL_PARTS, 30, InkCause::Part),
        ],
        Domain::Circuit => &[(&Class::COMPONENTS, 24, InkCause::Part)],
    }
}

/// The area that some figures' symbols, leads and wires take up, in the sketch.
#[derive(Default)]
struct Footprint {
    outlines: Vec<(Rect, Vec<Point>)>,
    segments: Vec<Line>,
}

impl Footprint {
    fn add(&mut self, figure: &Figure) {
        let symbols = || figure.parts.iter().map(|part| &part.symbol);
        self.outlines.extend(symbols().map(|symbol| (symbol.bounds, outline(symbol))));
        let paths = symbols().flat_map(|symbol| &symbol.leads).chain(figure.wires.iter().map(|wire| &wire.1));
        self.segments.extend(paths.flat_map(|path| path.array_windows().map(|&[from, to]| Line::new(from, to))));
    }

    fn is_within(&self, max_distance: f64, point: Point) -> bool {
        let is_near = |(bounds, outline): &(Rect, Vec<Point>)| {
            bounds.inflate(max_distance, max_distance).contains(point)
                && distance_outside(outline, point) <= max_distance
        };
        self.outlines.iter().any(is_near) || distance(self.segments.iter().copied(), point) <= max_distance
    }
}

/// Sets `unexplained` of each connected figure. Ink that one of `edits` points at has the user's own explanation.
/// With `is_domain_given`, the user has said what the drawing is, so nothing in it is out of scope.
pub fn attach(figures: &mut [Figure], looks: &[Look], edits: &[Edit], is_domain_given: bool) {
    for index in 0..figures.len() {
        let figure = &figures[index];
        let shows_figure = |look: &&Look| look.map.frame.region().contains_rect(figure.core());
        let Some(look) = looks.iter().rfind(shows_figure).filter(|_| figure.is_connected()) else { continue };
        let mut unexplained = find_around(figure, figures, &look.map);
        unexplained.retain(|ink| {
            let margin = MAX_DISTANCE * look.map.to_sketch().scale;
            let is_edited = edits.iter().any(|edit| ink.bounds.inflate(margin, margin).contains(edit.points().0));
            !is_edited && !(is_domain_given && matches!(ink.cause, InkCause::OutOfScope(_)))
        });
        figures[index].unexplained = unexplained;
    }
}

fn find_around(figure: &Figure, page_figures: &[Figure], map: &Map) -> Vec<UnexplainedInk> {
    let (to_sketch, cell_size) = (map.to_sketch(), map.to_sketch().scale);
    let area = figure.core().inflate(SEARCH_MARGIN * cell_size, SEARCH_MARGIN * cell_size);
    let (mut own, mut all) = (Footprint::default(), Footprint::default());
    own.add(figure);
    page_figures.iter().filter(|other| other.bounds().overlaps(area)).for_each(|other| all.add(other));
    let mut unexplained = Vec::new();
    let is_on_mass = |point: Point| {
        let mut masses = figure.connected().filter(|symbol| symbol.kind == Kind::Mass);
        masses.any(|mass| distance_outside(&outline(mass), point) <= MAX_DISTANCE * cell_size)
    };
    for &(classes, min_cell_count, cause) in get_searches(figure.domain) {
        let get_probability = |cell: Point| map.chance_of_any(cell, classes);
        // A reader takes another domain's parts for the nearest of its own, so its symbols do not explain them.
        let is_covered = |point: Point| {
            !matches!(cause, InkCause::OutOfScope(_)) && all.is_within(COVER_DISTANCE * cell_size, point)
        };
        let is_touching = |point: Point| match cause {
            InkCause::Arrow => is_on_mass(point),
            _ => own.is_within(MAX_DISTANCE * cell_size, point),
        };
        let is_candidate = |cell: Point| get_probability(cell) > MIN_PROBABILITY && !is_covered(to_sketch * cell);
        for region in map.find_regions_within(area, is_candidate) {
            // A sure force would be in the network, so a doubtful one is what is reported.
            let is_sure = || matches!(cause, InkCause::Arrow) || region.surety(get_probability) >= MIN_SCORE;
            if region.cells.len() >= min_cell_count
                && is_sure()
                && region.cells.iter().any(|&cell| is_touching(to_sketch * cell))
            {
                unexplained.push(UnexplainedInk { bounds: to_sketch * region.bounds(), cause });
            }
        }
    }
    unexplained
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::Place;
    use crate::{domains, figure};

    /// A wall, a spring and a mass, and `extra` areas of cells.
    fn read_problems(extra: &[(Class, [f64; 4])], edits: &[Edit], is_domain_given: bool) -> Vec<(String, bool)> {
        let oscillator = [
            (Class::Ground, [10.0, 20.0, 16.0, 60.0]),
            (Class::Lead, [16.0, 39.0, 60.0, 42.0]),
            (Class::Spring, [26.0, 39.0, 50.0, 42.0]),
            (Class::Mass, [60.0, 28.0, 85.0, 53.0]),
        ];
        let map = Map::from_areas(&[&oscillator, extra].concat());
        let mut figures = domains::figures(&map, Domain::Vibration.field(), Some(Domain::Vibration));
        attach(&mut figures, &[Look { view: Default::default(), map }], edits, is_domain_given);
        let problems = figure::diagram(Domain::Vibration, figures).problems;
        assert!(problems.iter().all(|problem| problem.bounds.is_some()), "{problems:?}");
        problems.into_iter().map(|problem| (problem.code, problem.blocking)).collect()
    }

    const LEAD_FROM_MASS: (Class, [f64; 4]) = (Class::Lead, [70.0, 53.0, 73.0, 80.0]);

    #[test]
    fn a_line_is_reported_only_where_it_touches_the_network() {
        assert_eq!(read_problems(&[], &[], false), []);
        assert_eq!(read_problems(&[LEAD_FROM_MASS], &[], false), [("unexplained-ink".into(), false)]);
        assert_eq!(read_problems(&[(Class::Lead, [70.0, 70.0, 73.0, 95.0])], &[], false), []);
    }

    #[test]
    fn an_arrow_that_is_not_read_as_a_force_is_reported_only_on_a_mass() {
        // Too short for the reader.
        let draw_arrow = |left: f64| [(Class::Force, [left, 18.0, left + 5.0, 23.0])];
        assert_eq!(read_problems(&draw_arrow(70.0), &[], false), [("unused-arrow".into(), false)]);
        assert_eq!(read_problems(&draw_arrow(20.0), &[], false), []);
    }

    #[test]
    fn ink_that_an_edit_points_at_is_not_reported() {
        let delete = Edit::Delete { part: Place { kind: Kind::Spring, at: Point::new(142.0, 140.0) } };
        assert_eq!(read_problems(&[LEAD_FROM_MASS], &[delete], false), []);
    }

    #[test]
    fn a_bar_on_a_mass_is_out_of_scope_unless_the_domain_is_given() {
        let bar = [(Class::Bar, LEAD_FROM_MASS.1)];
        assert_eq!(read_problems(&bar, &[], false), [("out-of-scope".into(), true)]);
        assert_eq!(read_problems(&bar, &[], true), [("unexplained-ink".into(), false)]);
    }
}
