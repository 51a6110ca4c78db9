//! The whole way from a sketch to its diagrams: find the figures, correct them, and read their labels.

mod focus;
mod look;
mod memory;
mod options;
mod page;
mod search;
mod unexplained;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::Rect;

use crate::detect::Detector;
use crate::domains::Field;
use crate::edit::{self, Edit};
use crate::figure::{self, Figure};
use crate::ink::Ink;
use crate::sorting::SortByNumber;
use crate::text::{Line, Reader};
use crate::{Diagram, Domain, Problem, Result, Sketch};
pub use look::Look;
use memory::Memory;
pub use options::Options;
pub(crate) use options::region;
use page::Page;
use search::{Detectors, Finds, Search};

/// What was found on a page, and the looks that found it.
///
/// `looks` and `lines` are in the coordinates of the flat, upright page: see [`Diagram::to_page`].
pub struct Reading {
    /// Each survey, followed by its closer looks.
    pub looks: Vec<Look>,
    /// The writing that was read.
    pub lines: Vec<Line>,
    figures: Vec<Figure>,
    domain: Option<Domain>,
    is_partial: bool,
    /// `None` for strokes.
    page: Option<Arc<Page>>,
}

impl Reading {
    /// Everything on the page as one diagram, in the domain of its surest drawing.
    pub fn into_diagram(mut self) -> Diagram {
        let surest = self.figures.iter().max_by(|a, b| a.weight().total_cmp(&b.weight()));
        let domain = self.domain.or(surest.map(|figure| figure.domain)).unwrap_or_default();
        let (figures, others): (Vec<_>, Vec<_>) = self.figures.drain(..).partition(|figure| figure.domain == domain);
        let mut diagram = self.build_diagram(domain, figures);
        if others.iter().any(Figure::is_connected) {
            diagram.problems.push(Problem::warning(
                "other-domain",
                &[],
                "The page also holds a diagram of another kind, which is left out.",
            ));
        }
        diagram
    }

    /// Each connected diagram, the one with the most sure parts first.
    pub fn into_diagrams(mut self) -> Vec<Diagram> {
        self.figures.retain(Figure::is_connected);
        self.figures.sort_falling(|it| it.weight());
        let figures = std::mem::take(&mut self.figures);
        figures.into_iter().map(|figure| self.build_diagram(figure.domain, vec![figure])).collect()
    }

    /// The same reading with further corrections, at no cost in looks. Labels are not read again.
    pub fn corrected(&self, ink: &Ink, edits: &[Edit]) -> Result<Self> {
        edit::check(edits)?;
        let mut figures = self.figures.clone();
        match &self.page {
            Some(page) => edit::apply(&mut figures, &page.map_edits(edits), &page.ink, self.domain, None),
            None => edit::apply(&mut figures, edits, ink, self.domain, None),
        }
        Ok(Self { looks: Vec::new(), lines: Vec::new(), figures, page: self.page.clone(), ..*self })
    }

    fn has_diagram(&self) -> bool {
        self.figures.iter().any(Figure::is_connected)
    }

    /// The diagram of `figures`, in the coordinates of the input.
    fn build_diagram(&self, domain: Domain, figures: Vec<Figure>) -> Diagram {
        let mut diagram = figure::diagram(domain, figures);
        if self.is_partial {
            let message = "The page is too full to read at once. Choose a region of it.";
            diagram.problems.push(Problem::warning("unread", &[], message));
        }
        if let Some(page) = &self.page {
            page.map_to_input(&mut diagram);
        }
        diagram
    }
}

/// Recognizes sketches. Keep one: it remembers its last strokes, and redoes only what a new one changes.
pub struct Recognizer {
    detectors: Detectors,
    reader: OnceLock<Result<Reader>>,
    memory: Mutex<Memory>,
}

impl From<Detector> for Recognizer {
    fn from(detector: Detector) -> Self {
        let mut detectors = Detectors::default();
        detectors.set(Field::Mechanical, detector);
        Self { detectors, reader: OnceLock::new(), memory: Mutex::default() }
    }
}

impl Recognizer {
    /// With the shipped models.
    pub fn new() -> Result<Self> {
        Detector::new().map(Self::from)
    }

    /// With another detector of circuits than the shipped one.
    pub fn with_circuit_detector(mut self, detector: Detector) -> Self {
        self.detectors.set(Field::Electrical, detector);
        Self { memory: Mutex::default(), ..self }
    }

    /// With another reader of labels than the shipped one.
    pub fn with_reader(self, reader: Reader) -> Self {
        Self { reader: Ok(reader).into(), memory: Mutex::default(), ..self }
    }

    /// Everything on the page as one diagram. A page with none gives an empty network and a problem that says so.
    pub fn recognize(&self, sketch: &Sketch, options: &Options) -> Result<Diagram> {
        self.read(sketch, options).map(Reading::into_diagram)
    }

    /// Each connected diagram on the page, the one with the most sure parts first.
    pub fn find_diagrams(&self, sketch: &Sketch, options: &Options) -> Result<Vec<Diagram>> {
        self.read(sketch, options).map(Reading::into_diagrams)
    }

    /// Recognizes, and keeps the stages.
    pub fn read(&self, sketch: &Sketch, options: &Options) -> Result<Reading> {
        let region = options.region.map(region).transpose()?;
        edit::check(&options.edits)?;
        match sketch {
            Sketch::Image(image) => self.read_image(image, region, options),
            Sketch::Strokes(_) => self.read_ink(&Ink::new(sketch, region), region, &options.edits, options.domain),
        }
    }

    /// `region` and `edits` are in the coordinates of `ink`.
    fn read_ink(&self, ink: &Ink, region: Option<Rect>, edits: &[Edit], domain: Option<Domain>) -> Result<Reading> {
        // Taken and put back, so that readings on other threads never wait for this one.
        let kept = || self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let mut memory = std::mem::take(&mut *kept());
        memory.advance();
        let mut search = Search::new(ink, &self.detectors, &mut memory, domain);
        let (Finds { mut looks, mut figures }, is_partial) = (search.page()?, search.is_spent());
        if domain.is_none() {
            edit::restore_domains(&mut figures, edits, region, |domain| {
                let finds = Search::new(ink, &self.detectors, &mut memory, Some(domain)).page()?;
                looks.extend(finds.looks);
                Ok(finds.figures)
            })?;
        }
        let reader = self.get_reader()?;
        reader.add_labelled_forces(ink, &looks, &mut figures, &mut memory.passages)?;
        edit::apply(&mut figures, edits, ink, domain, region);
        // Before the labels are read, which take away an arrow that they show to be a displacement.
        unexplained::attach(&mut figures, &looks, edits, domain.is_some());
        // Lone symbols come last, so that a stray box never takes the name m1 from a diagram.
        figures.sort_by(|a, b| {
            b.is_connected().cmp(&a.is_connected()).then(figure::reading_order(a.bounds(), b.bounds()))
        });
        let lines = reader.annotate(ink, &looks, &mut figures, &mut memory.passages)?;
        if matches!(ink, Ink::Pen(_)) {
            *kept() = memory;
        }
        Ok(Reading { looks, lines, figures, domain, is_partial, page: None })
    }

    fn get_reader(&self) -> Result<&Reader> {
        self.reader.get_or_init(Reader::new).as_ref().map_err(Clone::clone)
    }
}
