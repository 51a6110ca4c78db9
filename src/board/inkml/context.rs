//! What a trace's numbers mean and how it looks: channels, units and brushes, with what each inherits.

use std::collections::HashMap;

use kurbo::{Affine, Point};

use super::tree::Element;
use super::{PIXELS_PER_CM, invalid};
use crate::Result;
use crate::board::InkColor;

/// The longest chain of contexts or brushes that inherit from each other. A longer one is a loop.
const MAX_INHERITANCE: usize = 32;
/// A colour whose strongest channel is less than this above its weakest is a grey, out of 255.
const LEAST_CHROMA: u8 = 48;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Brush {
    pub color: InkColor,
    /// In pixels.
    pub width: Option<f64>,
    pub is_highlighter: bool,
}

#[derive(Debug, Clone, Copy)]
struct Channel {
    column: usize,
    /// -1 if it runs against the page's axis.
    sign: f64,
    /// Pixels for each of its stated units.
    unit: Option<f64>,
    /// Pixels for each step of the device. A file that gives both counts in steps.
    step: Option<f64>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Context {
    pub brush: Brush,
    channels: [Channel; 2],
    /// How many channels each point has.
    count: usize,
    /// From the device's X and Y to the canvas.
    transform: Affine,
}

impl Default for Context {
    fn default() -> Self {
        let channels = [0, 1].map(|column| Channel { column, sign: 1.0, unit: None, step: None });
        Self { brush: Brush::default(), channels, count: 2, transform: Affine::IDENTITY }
    }
}

impl Context {
    pub fn columns(&self) -> [usize; 2] {
        self.channels.map(|channel| channel.column)
    }

    /// Whether the file says how large a step is, so that its sizes can be trusted.
    pub fn is_calibrated(&self) -> bool {
        self.channels.iter().all(|channel| channel.step.is_some())
    }

    pub fn on_page(&self, point: Point) -> Point {
        let [x, y] = self.channels.map(|it| it.sign * it.step.or(it.unit).unwrap_or(1.0));
        Affine::scale_non_uniform(x, y) * self.transform * point
    }

    fn set_format(&mut self, format: &Element) -> Result<()> {
        let channel = |name: &str| {
            let is_named = |it: &Element| it.attribute("name").is_some_and(|it| it.eq_ignore_ascii_case(name));
            let found = format.named("channel").enumerate().find(|(_, it)| is_named(it));
            let (column, channel) = found.ok_or_else(|| invalid(format!("a traceFormat has no {name} channel")))?;
            let sign = if channel.attribute("orientation") == Some("-ve") { -1.0 } else { 1.0 };
            Ok(Channel { column, sign, unit: channel.attribute("units").and_then(pixels_in), step: None })
        };
        (self.channels, self.count) = ([channel("X")?, channel("Y")?], format.named("channel").count());
        Ok(())
    }

    fn set_source(&mut self, source: &Element, format: Option<&Element>) -> Result<()> {
        format.or(source.child("traceFormat")).map_or(Ok(()), |format| self.set_format(format))?;
        self.set_resolutions(source);
        // Office states the resolution of the device, but has already turned its steps into hundredths of a millimetre.
        let number = source.attribute("id").and_then(|id| id.strip_prefix("inkSrc"));
        if number.is_some_and(|number| number.parse::<u32>().is_ok()) {
            self.channels.iter_mut().for_each(|channel| channel.step = pixels_in("himetric"));
        }
        Ok(())
    }

    fn set_resolutions(&mut self, source: &Element) {
        let properties = source.named("channelProperties").flat_map(|it| it.named("channelProperty"));
        for property in properties.filter(|it| it.attribute("name") == Some("resolution")) {
            let axis = ["X", "Y"].iter().position(|&name| property.attribute("channel") == Some(name));
            let Some(channel) = axis.map(|axis| &mut self.channels[axis]) else { continue };
            let per = property.attribute("units").and_then(|units| pixels_in(units.strip_prefix("1/")?));
            channel.step = per.or(channel.unit).zip(positive(property)).map(|(pixels, steps)| pixels / steps);
        }
    }

    /// An affine mapping has a row for each channel: its part of every channel, and then an offset.
    fn set_transform(&mut self, transform: &Element) {
        let matrix = transform.child("mapping").and_then(|it| it.child("affine").or(it.child("matrix")));
        let [x, y] = self.columns();
        let row = |row: usize| {
            let text = matrix?.text.split(',').nth(row)?;
            let entry = |column: usize| text.split_whitespace().nth(column)?.parse::<f64>().ok();
            Some([entry(x)?, entry(y)?, entry(self.count).unwrap_or(0.0)])
        };
        let affine = row(x).zip(row(y)).map(|([a, c, e], [b, d, f])| Affine::new([a, b, c, d, e, f]));
        self.transform = affine.filter(|it| it.determinant().is_normal()).unwrap_or(Affine::IDENTITY);
    }
}

/// The elements that have ids, and what has been made of them. Each is resolved once.
pub(super) struct Definitions<'a> {
    elements: HashMap<&'a str, &'a Element<'a>>,
    contexts: HashMap<usize, Context>,
    brushes: HashMap<usize, Brush>,
}

impl<'a> Definitions<'a> {
    pub fn of(ink: &'a Element<'a>) -> Self {
        let elements = ink.all().filter_map(|element| Some((element.attribute("id")?, element))).collect();
        Self { elements, contexts: HashMap::new(), brushes: HashMap::new() }
    }

    /// The element that an attribute of another refers to.
    pub fn referred(&self, from: &Element, attribute: &str) -> Option<&'a Element<'a>> {
        self.elements.get(from.reference(attribute)?).copied()
    }

    /// The context of a trace or a group, where `current` is that around it.
    pub fn around(&mut self, element: &Element, current: Context) -> Result<Context> {
        let mut context = self.inherited(element, current, 0)?;
        if let Some(brush) = self.referred(element, "brushRef") {
            context.brush = self.brush(brush, 0);
        }
        Ok(context)
    }

    /// The context after an element that changes it for the traces that follow.
    pub fn after(&mut self, element: &'a Element<'a>, mut current: Context) -> Result<Context> {
        match element.name {
            "context" => current = self.context(element, current, 0)?,
            "traceFormat" => current.set_format(element)?,
            "inkSource" => current.set_source(element, None)?,
            _ => {}
        }
        Ok(current)
    }

    fn inherited(&mut self, element: &Element, current: Context, depth: usize) -> Result<Context> {
        match (element.reference("contextRef"), self.referred(element, "contextRef")) {
            (None, _) => Ok(current),
            (_, Some(context)) if depth < MAX_INHERITANCE => self.context(context, Context::default(), depth + 1),
            (Some("DefaultContext"), None) => Ok(Context::default()),
            // Without it, nothing says which numbers are X and Y.
            (Some(id), _) => Err(invalid(format!("the context \"{id:.40}\" is missing, or inherits from itself"))),
        }
    }

    fn context(&mut self, element: &'a Element<'a>, current: Context, depth: usize) -> Result<Context> {
        if let Some(known) = self.contexts.get(&element.offset) {
            return Ok(*known);
        }
        let mut context = self.inherited(element, current, depth)?;
        let [source, format, transform, brush] = ["inkSource", "traceFormat", "canvasTransform", "brush"]
            .map(|name| element.child(name).or_else(|| self.referred(element, &format!("{name}Ref"))));
        match (source, format) {
            (Some(source), _) => context.set_source(source, format)?,
            (None, Some(format)) => context.set_format(format)?,
            (None, None) => {}
        }
        if let Some(transform) = transform {
            context.set_transform(transform);
        }
        if let Some(brush) = brush {
            context.brush = self.brush(brush, 0);
        }
        self.contexts.insert(element.offset, context);
        Ok(context)
    }

    fn brush(&mut self, element: &'a Element<'a>, depth: usize) -> Brush {
        if let Some(known) = self.brushes.get(&element.offset) {
            return *known;
        }
        let parent = self.referred(element, "brushRef").filter(|_| depth < MAX_INHERITANCE);
        let mut brush = parent.map(|parent| self.brush(parent, depth + 1)).unwrap_or_default();
        for property in element.named("brushProperty") {
            let (value, unit) = (property.attribute("value"), property.attribute("units").and_then(pixels_in));
            match property.attribute("name") {
                Some("color") => brush.color = value.and_then(nearest_color).unwrap_or_default(),
                Some("width") => brush.width = positive(property).zip(unit).map(|(width, unit)| width * unit),
                Some("rasterOp") => brush.is_highlighter = value == Some("maskPen"),
                _ => {}
            }
        }
        self.brushes.insert(element.offset, brush);
        brush
    }
}

fn positive(property: &Element) -> Option<f64> {
    property.attribute("value")?.parse().ok().filter(|value: &f64| value.is_normal() && *value > 0.0)
}

fn pixels_in(unit: &str) -> Option<f64> {
    let centimetres = match unit {
        "m" => 100.0,
        "cm" => 1.0,
        "mm" => 0.1,
        "himetric" => 0.001,
        "in" => 2.54,
        "pc" => 2.54 / 6.0,
        "pt" => 2.54 / 72.0,
        _ => return None,
    };
    Some(centimetres * PIXELS_PER_CM)
}

fn nearest_color(hex: &str) -> Option<InkColor> {
    let [_, red, green, blue] = u32::from_str_radix(hex.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    let channels = [(green, InkColor::Green), (blue, InkColor::Blue), (red, InkColor::Red)];
    let (strongest, color) = channels.into_iter().max_by_key(|channel| channel.0)?;
    (strongest - red.min(green).min(blue) >= LEAST_CHROMA).then_some(color)
}
