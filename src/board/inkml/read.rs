//! Gathers a document's traces as strokes.

use std::collections::{HashMap, HashSet};

use kurbo::Point;

use super::context::{Context, Definitions};
use super::invalid;
use super::trace::Pen;
use super::tree::Element;
use crate::board::{Board, InkStroke, PEN_WIDTH, unreadable};
use crate::sketch::{MAX_POINTS, bounds};
use crate::statistics::median;
use crate::{Error, Result};

/// The sizes of a typical stroke that suit the page, in pixels. Data sets count in anything from metres to microns.
const USUAL_SIZES: std::ops::RangeInclusive<f64> = 12.0..=600.0;
/// What any other size is scaled to.
const TYPICAL_SIZE: f64 = 60.0;
/// The widths that a pen may have, in pixels.
const THINNEST: f64 = 0.1;
const THICKEST: f64 = 100.0;

struct Reader<'a> {
    xml: &'a str,
    definitions: Definitions<'a>,
    strokes: Vec<InkStroke>,
    /// By id, each trace that is to be continued: its stroke, and where its pen was left.
    unfinished: HashMap<&'a str, (usize, Pen)>,
    /// The offsets of the elements that have been drawn, since views mostly label traces that already are.
    drawn: HashSet<usize>,
    views: Vec<&'a Element<'a>>,
    points: usize,
    is_calibrated: bool,
}

pub(in crate::board) fn read(xml: &str) -> Result<Board> {
    let document = Element::parse(xml.trim_start())?;
    let ink = document.all().find(|it| it.name == "ink");
    let ink = ink.ok_or_else(|| unreadable("this XML is not InkML, since it has no <ink> element"))?;
    let mut reader = Reader {
        xml,
        definitions: Definitions::of(ink),
        strokes: Vec::new(),
        unfinished: HashMap::new(),
        drawn: HashSet::new(),
        views: Vec::new(),
        points: 0,
        is_calibrated: true,
    };
    let mut current = Context::default();
    for element in &ink.children {
        current = reader.definitions.after(element, current)?;
        reader.draw(element, current)?;
    }
    while let Some(view) = reader.views.pop() {
        if let Some(viewed) = reader.definitions.referred(view, "traceDataRef") {
            reader.draw(viewed, current)?;
        }
    }
    let Reader { mut strokes, is_calibrated, .. } = reader;
    strokes.retain(|stroke| !stroke.points.is_empty());
    if strokes.is_empty() {
        return Err(unreadable("this InkML has no pen strokes"));
    }
    if !is_calibrated {
        fit_to_page(&mut strokes);
    }
    let description = ink.named("annotation").find(|it| it.attribute("type") == Some("description"));
    Ok(Board { title: description.map(|it| it.text.trim().into()), strokes, ..Board::default() })
}

impl<'a> Reader<'a> {
    fn draw(&mut self, element: &'a Element<'a>, around: Context) -> Result<()> {
        if !["trace", "traceGroup", "traceView"].contains(&element.name) || !self.drawn.insert(element.offset) {
            return Ok(());
        }
        let context = self.definitions.around(element, around)?;
        match element.name {
            "trace" => return self.trace(element, context),
            "traceView" => self.views.push(element),
            _ => {}
        }
        element.children.iter().try_for_each(|child| self.draw(child, context))
    }

    fn trace(&mut self, trace: &'a Element<'a>, context: Context) -> Result<()> {
        // A pen that hovers leaves no ink, and a highlighter's would hide the drawing under it.
        if trace.attribute("type") == Some("penUp") || context.brush.is_highlighter {
            return Ok(());
        }
        let continued = trace.reference("priorRef").and_then(|id| self.unfinished.remove(id));
        let (index, mut pen) = continued.unwrap_or_else(|| {
            let width = context.brush.width.map_or(PEN_WIDTH, |width| width.clamp(THINNEST, THICKEST));
            self.strokes.push(InkStroke { points: Vec::new(), color: context.brush.color, width });
            (self.strokes.len() - 1, Pen::default())
        });
        for point in pen.points(&trace.text, context.columns()) {
            let point = point.map_err(|text| self.bad_point(trace, text))?;
            self.strokes[index].points.push(context.on_page(point));
            self.points += 1;
            if self.points > MAX_POINTS {
                return Err(Error::TooLarge(format!("the ink has over {MAX_POINTS} points, which is the limit")));
            }
        }
        if let (Some("begin" | "middle"), Some(id)) = (trace.attribute("continuation"), trace.attribute("id")) {
            self.unfinished.insert(id, (index, pen));
        }
        self.is_calibrated &= context.is_calibrated();
        Ok(())
    }

    fn bad_point(&self, trace: &Element, text: &str) -> Error {
        let start = self.xml.len() - self.xml.trim_start().len() + trace.offset;
        let line = 1 + self.xml[..start].matches('\n').count();
        invalid(format!(
            "\"{text:.40}\" in the trace at line {line} is not a point; points have an X and a Y, and commas between them"
        ))
    }
}

fn fit_to_page(strokes: &mut [InkStroke]) {
    let sizes = strokes.iter().filter_map(|stroke| Some(bounds(stroke.points.iter().copied())?.size().max_side()));
    let Some(size) = median(sizes.filter(|size| size.is_normal())).filter(|it| !USUAL_SIZES.contains(it)) else {
        return;
    };
    for stroke in strokes {
        stroke.width = PEN_WIDTH;
        stroke.points.iter_mut().for_each(|point| *point = Point::ZERO.lerp(*point, TYPICAL_SIZE / size));
    }
}
