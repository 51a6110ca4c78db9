//! Decides where the detector looks, and at what scale. Looking twice costs far less than a whole pyramid.

use kurbo::Rect;

use crate::detect::{CELL, Class, Map, Region};
use crate::domains::Field;
use crate::figure::Figure;
use crate::sorting::SortByNumber;
use crate::statistics::median;

const ELEMENTS: &[Class] = &[Class::Spring, Class::Damper];
const JOINTS: &[Class] = &Class::JOINTS;
const COMPONENTS: &[Class] = &Class::COMPONENTS;

/// The survey of a lone diagram has about this many pixels, which shows most at a size that the detector reads well.
const SURVEY_PIXELS: f64 = 48_000.0;
/// A second survey is this many times finer, but ink holds no more detail past this many times its legible scale.
const FINER: f64 = 2.2;
const FULL_DETAIL: f64 = 3.0;
/// No one look has more pixels than this, which bounds time and memory whatever the input.
const MOST_PIXELS: f64 = 2_500_000.0;

/// The detector reads best where, in pixels, an element has this radius and a mass this side.
const BEST_RADIUS: f64 = 7.0;
const BEST_MASS_SIDE: f64 = 50.0;
/// The survey needs no second look if it was within this factor of the best scale, and every part has this score.
const CLOSE_ENOUGH: f64 = 1.5;
const BEYOND_DOUBT: f64 = 0.95;
/// A region of so few cells says nothing.
const SPECK: usize = 3;
/// A second look differs from the survey by at least this factor, or it would only repeat it.
const LEAST_ZOOM: f64 = 1.25;
/// The survey's share of the vote when its scale was right, and the log of the zoom over which that fades.
const MOST_TRUST: f64 = 0.45;
const TRUST_RANGE: f64 = 0.7;
/// Parts within this many cells of each other are taken to be one drawing.
const NEIGHBOURING: f64 = 13.0;
/// A body with this score belongs to a drawing if it is within this many cells of a thin part.
const SURE_BODY: f64 = 0.7;
const TOUCHING: f64 = 2.0;
/// A wall more than this many times as long as a drawing is the frame of the board.
const LONGEST_WALL: f64 = 2.0;
/// A closer look takes in this many pixels around its parts, for arrows and their labels.
const CONTEXT: f64 = 44.0;

/// A look to take.
pub struct Focus {
    /// What to show the detector, in the sketch.
    pub region: Rect,
    /// Pixels for each unit of the sketch.
    pub scale: f64,
    subject: Rect,
    /// The share of the vote that the survey keeps.
    pub trust_in_survey: f32,
}

impl Focus {
    /// Whether a figure is this look's to report, rather than a neighbour that shows at its edge.
    pub fn answers_for(&self, figure: &Figure) -> bool {
        self.subject.contains(figure.core().center())
    }

    /// Whether this look would only show a figure's drawing again.
    pub fn lies_in(&self, figure: &Figure) -> bool {
        figure.bounds().inflate(NEIGHBOURING / self.scale, NEIGHBOURING / self.scale).contains(self.subject.center())
    }

    /// After a survey that found no diagram: a finer one, if there is writing that a small diagram could hide among.
    pub fn finer(&self, survey: &Map, legible_scale: f64) -> Option<Self> {
        let scale = (FINER * self.scale).min(FULL_DETAIL * legible_scale).min(scale_for(self.region, MOST_PIXELS));
        let has_writing = || {
            let writing = survey.regions_where(Class::Text, |cell| survey.class(cell) == Class::Text);
            writing.iter().any(|region| region.cells.len() > 4 * SPECK)
        };
        (scale > CLOSE_ENOUGH * self.scale && has_writing()).then_some(Self { scale, ..*self })
    }
}

/// The first look: at everything, and at least at the scale where its writing is legible.
pub fn survey(extent: Rect, legible_scale: f64) -> Focus {
    let scale = scale_for(extent, SURVEY_PIXELS).max(legible_scale).min(scale_for(extent, MOST_PIXELS));
    Focus {
        region: extent,
        scale,
        subject: extent.inflate(NEIGHBOURING / scale, NEIGHBOURING / scale),
        trust_in_survey: 0.0,
    }
}

/// The scale at which a region takes so many pixels. A thin region is never shown thinner than a tile.
fn scale_for(region: Rect, pixels: f64) -> f64 {
    const THINNEST_TILE: f64 = 120.0;
    let (long, short) = (region.size().max_side().max(1e-9), region.size().min_side());
    (pixels / (long * short)).sqrt().min(pixels / THINNEST_TILE / long)
}

/// Whether a survey shows some figures, and no body, element or joint beside them.
pub fn shows_only(survey: &Map, figures: &[Figure]) -> bool {
    let areas: Vec<Rect> = figures.iter().map(|figure| survey.to_sketch().inverse() * figure.bounds()).collect();
    let is_beside = |region: &Region| {
        let centre = region.centre();
        region.class >= Class::Mass && region.cells.len() > SPECK && !areas.iter().any(|area| area.contains(centre))
    };
    !figures.is_empty() && !survey.regions().iter().any(is_beside)
}

/// A second look at each drawing that the survey leaves in doubt, at the scale that suits its symbols.
pub fn closer_looks(survey: &Map, field: Field, extent: Rect) -> Vec<Focus> {
    let regions = survey.regions();
    let mut drawings = drawings(&regions, survey);
    drawings.sort_falling(|drawing| drawing.members.len() as f64);

    let is_doubtful = |region: &&Region| {
        let is_telling = region.class == Class::Force
            || [ELEMENTS, JOINTS, COMPONENTS].iter().any(|classes| classes.contains(&region.class));
        let matters = is_telling || (region.class == Class::Mass && region.cells.len() > 4 * SPECK);
        matters && region.cells.len() > SPECK && region.score(survey) < BEYOND_DOUBT
    };
    let doubts: Vec<Rect> = regions.iter().filter(is_doubtful).map(Region::bounds).collect();

    let looks = drawings.iter().filter_map(|drawing| {
        let mut zoom = match field {
            Field::Mechanical => mechanical_zoom(&drawing.members, survey)?,
            Field::Electrical => electrical_zoom(&drawing.members, survey)?,
        };
        let near = drawing.bounds.inflate(NEIGHBOURING, NEIGHBOURING);
        if zoom.ln().abs() < CLOSE_ENOUGH.ln() && !doubts.iter().any(|&doubt| near.overlaps(doubt)) {
            return None;
        }
        if zoom.ln().abs() < LEAST_ZOOM.ln() {
            zoom = if zoom > 1.0 { LEAST_ZOOM } else { LEAST_ZOOM.recip() };
        }
        let (parts, scale) = (survey.to_sketch() * drawing.bounds, survey.frame.scale * zoom);
        let around = parts.inflate(CONTEXT / scale, CONTEXT / scale);
        let region = around.union(survey.to_sketch() * drawing.extent).intersect(extent);
        let trust_in_survey = (MOST_TRUST * (-(zoom.ln() / TRUST_RANGE).powi(2)).exp()) as f32;
        Some(Focus { region, scale: scale.min(scale_for(region, MOST_PIXELS)), subject: parts, trust_in_survey })
    });
    looks.collect()
}

/// Regions that lie together. The boxes of two drawings never overlap.
struct Drawing<'a> {
    bounds: Rect,
    /// With its walls.
    extent: Rect,
    members: Vec<&'a Region>,
}

/// Shadows look like masses and a board's frame like a wall, so drawings are built from their thin parts outward.
fn drawings<'a>(regions: &'a [Region], survey: &Map) -> Vec<Drawing<'a>> {
    let parts = regions.iter().filter(|r| r.cells.len() > SPECK && r.score(survey) > 0.5);
    let (broad, thin): (Vec<_>, Vec<_>) =
        parts.partition(|part| matches!(part.class, Class::Ground | Class::Mass | Class::Block));
    let (walls, bodies): (Vec<_>, Vec<_>) = broad.into_iter().partition(|part| part.class == Class::Ground);
    let walls: Vec<Rect> = walls.into_iter().map(Region::bounds).collect();
    let reaches: Vec<Rect> = thin.iter().map(|part| part.bounds().inflate(TOUCHING, TOUCHING)).collect();
    let is_attached = |body: &&Region| {
        let bounds = body.bounds();
        let mut near = reaches.iter().filter(|reach| reach.overlaps(bounds));
        body.score(survey) > SURE_BODY && near.any(|reach| body.cells.iter().any(|&cell| reach.contains(cell)))
    };
    let mut drawings: Vec<Drawing> = Vec::new();
    for region in thin.iter().copied().chain(bodies.into_iter().filter(is_attached)) {
        let margin = NEIGHBOURING / 2.0;
        let bounds = region.bounds().inflate(margin, margin);
        let mut drawing = Drawing { bounds, extent: bounds, members: vec![region] };
        while let Some(index) = drawings.iter().position(|other| other.bounds.overlaps(drawing.bounds)) {
            let other = drawings.swap_remove(index);
            drawing.bounds = drawing.bounds.union(other.bounds);
            drawing.members.extend(other.members);
        }
        drawings.push(drawing);
    }
    for drawing in &mut drawings {
        let core = drawing.bounds;
        let is_own =
            |wall: &Rect| wall.overlaps(core) && wall.size().max_side() < LONGEST_WALL * core.size().max_side();
        drawing.extent = walls.iter().copied().filter(is_own).fold(core, |a, b| a.union(b));
    }
    drawings
}

/// The half width at which the detector reads a circuit's symbol best, in pixels.
fn best_radius(class: Class) -> f64 {
    match class {
        Class::Resistor | Class::Inductor => 6.5,
        Class::Switch | Class::ClosedSwitch => 7.0,
        Class::Capacitor | Class::Diode => 10.0,
        _ => 15.0,
    }
}

fn among<'a>(members: &'a [&Region], classes: &'a [Class]) -> impl Iterator<Item = &'a Region> {
    members.iter().copied().filter(|region| classes.contains(&region.class))
}

fn cells(members: &[&Region], classes: &[Class]) -> usize {
    among(members, classes).map(|region| region.cells.len()).sum()
}

/// How much to enlarge the survey for these parts, or `None` if few of them are a circuit's.
fn electrical_zoom(members: &[&Region], survey: &Map) -> Option<f64> {
    let zooms: Vec<f64> = among(members, COMPONENTS)
        .map(|band| (best_radius(band.class) / (band.radius(survey) * f64::from(CELL))).ln())
        .collect();
    (2 * cells(members, COMPONENTS) > cells(members, ELEMENTS) + cells(members, JOINTS))
        .then(|| (zooms.iter().sum::<f64>() / zooms.len() as f64).exp().clamp(0.3, 4.0))
}

/// How much to enlarge the survey for these parts, or `None` if there is no element or joint among them.
fn mechanical_zoom(members: &[&Region], survey: &Map) -> Option<f64> {
    let radius = |classes| median(among(members, classes).map(|band| band.radius(survey) * f64::from(CELL)));
    if cells(members, JOINTS) > cells(members, ELEMENTS) {
        // A joint has no size of its own, so the detector's guess is taken only halfway.
        return radius(JOINTS).map(|radius| (BEST_RADIUS / radius).sqrt());
    }
    let by_elements = BEST_RADIUS / radius(ELEMENTS)?;
    let side = median(among(members, &[Class::Mass]).map(|mass| (mass.cells.len() as f64).sqrt() * f64::from(CELL)));
    // Masses vary more than elements do, so they have a third of the say.
    let zoom = side.map_or(by_elements, |side| by_elements.powf(2.0 / 3.0) * (BEST_MASS_SIDE / side).cbrt());
    Some(zoom.clamp(0.3, 4.0))
}
