//! Searches a page for figures: surveys it, then looks closely at each drawing on it.

use std::borrow::Cow;
use std::sync::OnceLock;

use kurbo::Rect;

use super::focus::{self, Focus};
use super::look::{Glance, Look};
use super::memory::Memory;
use crate::circuit::is_source;
use crate::circuit::read::{dots, plates, upright};
use crate::detect::{Detector, Map, Tiling};
use crate::domains::{self, Field};
use crate::figure::Figure;
use crate::ink::Ink;
use crate::{Domain, Kind, Result, Symbol};

/// All looks at one page have at most this many pixels together: about sixty diagrams, and a few seconds.
const MOST_PIXELS: u64 = 10_000_000;
/// Two looks together are right more often than either, so their reading starts ahead by this many sure parts.
const HEAD_START: f64 = 0.5;

/// A figure that spans this share of the drawn area is what the page is about.
const MAIN_SUBJECT: f64 = 0.4;
/// Any other needs a mass, a fixed pin or a source with this score.
const SURE_ANCHOR: f64 = 0.85;
const ANCHORS: [Kind; 5] = [Kind::Mass, Kind::Ground, Kind::VoltageSource, Kind::CurrentSource, Kind::AcSource];

/// A detector for each field, loaded when it is first needed.
#[derive(Default)]
pub struct Detectors([OnceLock<Result<Detector>>; 2]);

impl Detectors {
    pub fn set(&mut self, field: Field, detector: Detector) {
        self.0[field as usize] = Ok(detector).into();
    }

    pub fn get(&self, field: Field) -> Result<&Detector> {
        let load = match field {
            Field::Mechanical => Detector::new,
            Field::Electrical => Detector::for_circuits,
        };
        self.0[field as usize].get_or_init(load).as_ref().map_err(Clone::clone)
    }
}

/// Figures, and the looks that found them.
#[derive(Default)]
pub struct Finds {
    /// Each survey, followed by its closer looks.
    pub looks: Vec<Look>,
    pub figures: Vec<Figure>,
}

impl Finds {
    fn has_diagram(&self) -> bool {
        self.figures.iter().any(Figure::is_connected)
    }

    fn extend(&mut self, other: Self) {
        self.looks.extend(other.looks);
        self.figures.extend(other.figures);
    }
}

pub struct Search<'a> {
    ink: &'a Ink<'a>,
    detectors: &'a Detectors,
    memory: &'a mut Memory,
    domain: Option<Domain>,
    /// How many the looks have asked for.
    pixels: u64,
}

impl<'a> Search<'a> {
    pub fn new(ink: &'a Ink<'a>, detectors: &'a Detectors, memory: &'a mut Memory, domain: Option<Domain>) -> Self {
        Self { ink, detectors, memory, domain, pixels: 0 }
    }

    /// Whether the page has had its share of looking, so that some of it is unread.
    pub fn is_spent(&self) -> bool {
        self.pixels > MOST_PIXELS
    }

    pub fn page(&mut self) -> Result<Finds> {
        let (mut page, legible_scale) = (Finds::default(), self.ink.legible_scale());
        for extent in self.ink.extents() {
            let survey = focus::survey(extent, legible_scale);
            let mut finds = self.extent(&survey)?;
            if !finds.has_diagram()
                && let Some(finer) = finds.looks.first().and_then(|look| survey.finer(&look.map, legible_scale))
            {
                finds.figures.clear();
                finds.extend(self.extent(&finer)?);
            }
            page.extend(finds);
        }
        Ok(page)
    }

    /// Only the detector of circuits knows both springs and resistors, so it has the last word on a circuit with a source.
    fn extent(&mut self, whole: &Focus) -> Result<Finds> {
        let mut glance = self.survey(Field::Mechanical, whole)?;
        let may_hold_circuit = glance.as_mut().map_or(Ok(true), Glance::may_hold_circuit)?;
        let electrical = if may_hold_circuit { self.circuits(whole)? } else { Finds::default() };
        let is_driven = |figure: &Figure| figure.connected().any(|symbol| is_source(symbol.kind));
        let (mut circuits, mut others): (Vec<_>, Vec<_>) = electrical.figures.into_iter().partition(is_driven);
        if electrical.looks.first().is_some_and(|survey| focus::shows_only(&survey.map, &circuits)) {
            glance = None;
        }
        let Finds { mut looks, mut figures } = self.follow_up(Field::Mechanical, whole, glance, &circuits)?;
        others.retain(|other| !figures.iter().any(|figure| domains::displaces(figure, other)));
        figures.retain(|figure| !others.iter().any(|other| domains::are_rivals(figure, other)));
        circuits.extend(others);

        // Looks that found nothing would only mislead the search for labels.
        if looks.is_empty() || circuits.iter().any(Figure::is_connected) {
            looks.retain(|_| figures.iter().any(Figure::is_connected));
            looks.extend(electrical.looks);
        }
        figures.extend(circuits);
        Ok(Finds { looks, figures })
    }

    fn circuits(&mut self, whole: &Focus) -> Result<Finds> {
        let survey = self.survey(Field::Electrical, whole)?;
        let mut finds = self.follow_up(Field::Electrical, whole, survey, &[])?;
        for figure in &mut finds.figures {
            let (ink, detector) = (self.ink, self.detectors.get(Field::Electrical)?);
            upright::reread(figure, ink, detector, |tiling| self.spend(tiling))?;
            plates::measure(figure, ink);
            dots::separate_crossings(figure, ink);
        }
        Ok(finds)
    }

    fn survey(&mut self, field: Field, whole: &Focus) -> Result<Option<Glance<'a>>> {
        if self.domain.is_none_or(|domain| domain.field() == field) { self.glance(field, whole) } else { Ok(None) }
    }

    /// Reads a survey and improves on it, but leaves alone the drawings that are `taken`.
    fn follow_up(&mut self, field: Field, whole: &Focus, survey: Option<Glance>, taken: &[Figure]) -> Result<Finds> {
        let Some(survey) = survey.map(Glance::finish).transpose()? else { return Ok(Finds::default()) };
        let mut free = Cow::Borrowed(&survey.map);
        taken.iter().for_each(|figure| free.to_mut().erase(figure.bounds()));
        let mut finds = Finds { looks: Vec::new(), figures: self.read(field, whole, &free) };
        for focus in focus::closer_looks(&free, field, whole.region) {
            if taken.iter().any(|figure| focus.lies_in(figure)) {
                continue;
            }
            let Some(mut look) = self.glance(field, &focus)?.map(Glance::finish).transpose()? else { break };
            let from_survey = finds.figures.extract_if(.., |figure| focus.answers_for(figure)).collect();
            let from_look = self.read(field, &focus, &look.map);
            look.map.blend(&survey.map, focus.trust_in_survey);
            finds.figures.extend(most_probable(self.read(field, &focus, &look.map), [from_survey, from_look]));
            finds.looks.push(look);
        }
        finds.looks.insert(0, survey);
        let is_taken = |figure: &Figure| taken.iter().any(|other| domains::are_rivals(figure, other));
        finds.figures.retain(|figure| is_credible(figure, whole.region) && !is_taken(figure));
        Ok(finds)
    }

    fn read(&self, field: Field, focus: &Focus, map: &Map) -> Vec<Figure> {
        domains::figures(map, field, self.domain).into_iter().filter(|figure| focus.answers_for(figure)).collect()
    }

    /// `None` once the search is spent.
    fn glance(&mut self, field: Field, focus: &Focus) -> Result<Option<Glance<'a>>> {
        let tiling = match self.ink {
            Ink::Pen(_) => Tiling::anchored(focus.region, focus.scale),
            Ink::Scan(_) => Tiling::new(focus.region, focus.scale),
        };
        if !self.spend(&tiling) {
            return Ok(None);
        }
        let detector = self.detectors.get(field)?;
        if let Ink::Pen(pen) = self.ink {
            return self.memory.look(field, detector, pen, &tiling).map(|look| Some(Glance::Finished(look)));
        }
        let view = self.ink.view(&tiling.frame);
        Ok(Some(Glance::Begun(detector.begin(&view, &tiling), view)))
    }

    /// Whether the page can afford a look. One that is remembered counts too, so that memory changes no result.
    fn spend(&mut self, tiling: &Tiling) -> bool {
        self.pixels += tiling.frame.pixels();
        !self.is_spent()
    }
}

/// A page of writing gives many chances to go wrong, so a figure that is a small part of one must be sure and whole.
fn is_credible(figure: &Figure, page: Rect) -> bool {
    let diagonal = |area: Rect| area.size().to_vec2().length();
    let least = figure.domain.sure_score(figure.connected().count());
    let is_anchor = |symbol: &Symbol| ANCHORS.contains(&symbol.kind) && symbol.score >= SURE_ANCHOR;
    let is_whole = figure.mean_score() >= least && figure.connected().any(is_anchor);
    !figure.is_connected() || is_whole || diagonal(figure.core()) >= MAIN_SUBJECT * diagonal(page)
}

/// The reading of two looks together, unless that of one alone is clearly surer.
fn most_probable(together: Vec<Figure>, alone: [Vec<Figure>; 2]) -> Vec<Figure> {
    let merit = |figures: &[Figure]| figures.iter().map(Figure::merit).sum::<f64>();
    let candidates = alone.into_iter().map(|figures| (merit(&figures) - HEAD_START, figures));
    let best = candidates.chain([(merit(&together), together)]).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|best| best.1).unwrap_or_default()
}
