//! Recognizes a board's diagrams by its region, corrections, named domains and worksheet.

use image::RgbaImage;
use kurbo::{Rect, Vec2};

use super::check::StoredFields;
use super::model::can_run;
use super::{Board, SavedModel, composite};
use crate::edit::Edit;
use crate::photo::Homography;
use crate::sketch::bounds;
use crate::{Diagram, Domain, Error, Options, Recognizer, Result, Sketch};

/// How far a diagram's own ink, such as hatching, may lie outside its parts, as a fraction of its longer side.
const INK_MARGIN_FRACTION: f64 = 0.06;

/// What reading a board takes besides the board.
#[derive(Debug, Clone, Default)]
pub struct BoardReadOptions {
    /// The decoded pixels of its [`photo_file`](Board::photo_file). Required if it has one.
    pub photo: Option<RgbaImage>,
    /// Reads only diagrams of this kind, whatever the board says.
    pub domain: Option<Domain>,
    /// Where to look for the first parts of a drawing in which nothing is connected yet. Without it, everywhere.
    pub visible: Option<Rect>,
}

/// A board's ink as one sketch, and the means to read it in the board's coordinates.
struct BoardReader<'a> {
    recognizer: &'a Recognizer,
    sketch: Sketch,
    /// The position of the sketch's origin on the board.
    origin: Vec2,
    /// In the sketch's coordinates.
    edits: Vec<Edit>,
}

impl Board {
    /// The diagrams in its ink as the app reads them, the main one first. Its `models` are not used.
    ///
    /// Whatever lies in its region, or where the user has named a domain, is one diagram. So is the answer to a
    /// worksheet, even while it is in pieces.
    pub fn find_diagrams(&self, recognizer: &Recognizer, options: BoardReadOptions) -> Result<Vec<Diagram>> {
        let fields = StoredFields::of(self)?;
        let region = self.region.map(crate::recognize::region).transpose()?;
        let has_photo = options.photo.is_some();
        let (sketch, origin) = self.to_sketch(options.photo)?;
        let edits = fields.edits.iter().map(|edit| edit.map_points(|point| point - origin)).collect();
        let reader = BoardReader { recognizer, sketch, origin, edits };
        if options.domain.is_some() && region.is_none() {
            return reader.find_connected(options.domain);
        }
        let worksheet_domain = fields.get_worksheet_domain();
        if region.is_some() || worksheet_domain.is_some() {
            let named = fields.read_as.iter().rfind(|named| region.is_none_or(|region| named.bounds.overlaps(region)));
            let chosen_domain = options.domain.or(named.map(|named| named.domain));
            // A photo of another kind of diagram is reported as that, not forced into the worksheet's domain.
            if has_photo && region.is_none() && chosen_domain.is_none() {
                let diagrams = reader.find_connected(None)?;
                let has_expected_domain = diagrams.iter().any(|diagram| Some(diagram.domain) == worksheet_domain);
                if let Some(other) = diagrams.into_iter().find(can_run).filter(|_| !has_expected_domain) {
                    return Ok(vec![other]);
                }
            }
            return reader.read_as_one(region, chosen_domain.or(worksheet_domain));
        }
        let mut connected = reader.find_connected(None)?;
        if connected.is_empty() && fields.read_as.is_empty() {
            // The visible area also finds a diagram that a long page of notes had dwarfed.
            return match (has_photo, fields.edits.is_empty()) {
                (false, _) => reader.read_as_one(options.visible, None),
                (true, false) => reader.read_as_one(None, None),
                (true, true) => Ok(Vec::new()),
            };
        }
        let mut diagrams = Vec::new();
        for named in &fields.read_as {
            let overlapping = connected.iter().map(get_ink_bounds).filter(|bounds| bounds.overlaps(named.bounds));
            let padded = overlapping.map(|bounds| bounds.inset(INK_MARGIN_FRACTION * bounds.size().max_side()));
            diagrams
                .extend(reader.read_as_one(Some(padded.fold(named.bounds, |a, b| a.union(b))), Some(named.domain))?);
        }
        connected.retain(|diagram| fields.read_as.iter().all(|named| !get_ink_bounds(diagram).overlaps(named.bounds)));
        diagrams.extend(connected);
        Ok(diagrams)
    }

    /// Each of [`Self::find_diagrams`] with the settings that its `values` stand for, those that can run first.
    pub fn find_models(&self, recognizer: &Recognizer, options: BoardReadOptions) -> Result<Vec<SavedModel>> {
        let values = StoredFields::of(self)?.values;
        let (runnable, blocked): (Vec<_>, Vec<_>) =
            self.find_diagrams(recognizer, options)?.into_iter().partition(can_run);
        runnable.into_iter().chain(blocked).map(|diagram| SavedModel::from_values(diagram, &values)).collect()
    }

    /// The options with which one recognition of [`Self::to_sketch`] reads all of it as the app does.
    /// `None` if that takes [`Self::find_diagrams`]: it names a domain, or has strokes on a photo.
    pub fn get_recognition_options(&self) -> Result<Option<Options>> {
        let fields = StoredFields::of(self)?;
        let names_domain = !fields.read_as.is_empty() || fields.get_worksheet_domain().is_some();
        let has_strokes_on_photo = self.photo.is_some() && !self.strokes.is_empty();
        let options = Options { region: self.region, ..create_options(fields.edits) };
        Ok((!names_domain && !has_strokes_on_photo).then_some(options))
    }

    /// Its strokes, drawn on the decoded `photo` if it has one, and the position of that sketch's origin on the board.
    pub fn to_sketch(&self, photo: Option<RgbaImage>) -> Result<(Sketch, Vec2)> {
        match photo {
            Some(photo) => {
                composite::draw_strokes(photo, &self.strokes).map(|(image, origin)| (Sketch::Image(image), origin))
            }
            None if self.photo.is_some() => Err(Error::InvalidArgument(
                "the board has a photo: pass its decoded pixels as the option `photo`".into(),
            )),
            None => Ok((Sketch::from_strokes(self.strokes.iter().map(|it| it.points.clone()).collect())?, Vec2::ZERO)),
        }
    }
}

/// A board's photo is already flat and upright, as far as its user wants it to be.
fn create_options(edits: Vec<Edit>) -> Options {
    Options { edits, rectify: false, orient: false, ..Options::default() }
}

impl BoardReader<'_> {
    fn find_connected(&self, domain: Option<Domain>) -> Result<Vec<Diagram>> {
        let options = Options { domain, ..create_options(self.edits.clone()) };
        let diagrams = self.recognizer.find_diagrams(&self.sketch, &options)?;
        Ok(diagrams.into_iter().map(|diagram| self.to_board_coordinates(diagram)).collect())
    }

    /// Everything in `region` as one diagram, or none if it has no symbol.
    fn read_as_one(&self, region: Option<Rect>, domain: Option<Domain>) -> Result<Vec<Diagram>> {
        let region = region.map(|region| region - self.origin).map(|it| [it.x0, it.y0, it.x1, it.y1]);
        let options = Options { region, domain, ..create_options(self.edits.clone()) };
        let diagram = self.recognizer.recognize(&self.sketch, &options)?;
        Ok(if diagram.symbols.is_empty() { Vec::new() } else { vec![self.to_board_coordinates(diagram)] })
    }

    fn to_board_coordinates(&self, mut diagram: Diagram) -> Diagram {
        if self.origin != Vec2::ZERO {
            Homography::from(kurbo::Affine::translate(self.origin)).map_diagram(&mut diagram);
        }
        diagram
    }
}

/// The box around a diagram's symbols, leads and wires.
fn get_ink_bounds(diagram: &Diagram) -> Rect {
    let symbol_points =
        diagram.symbols.iter().flat_map(|symbol| symbol.outline.iter().chain(symbol.leads.iter().flatten()));
    bounds(symbol_points.chain(diagram.wires.iter().flat_map(|wire| &wire.path)).copied()).unwrap_or_default()
}
