//! Teaching a domain, and reading sketches with it.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{JsSketch, from_js, from_json, to_js};
use crate::teach::{
    self, GraphFormat, Lesson, LessonOptions, LessonPage, LessonSymbol, Opened, TaughtDiagram, TaughtDomain, Teacher,
};
use crate::{Error, Options, Problem, Result, Sketch, Stroke, recognize};

/// What can be said of a taught domain at a glance.
#[derive(Serialize, Tsify)]
pub struct DomainSummary {
    options: LessonOptions,
    kinds: Vec<String>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum KeptSketch {
    Strokes {
        strokes: Vec<Stroke>,
    },
    Pixels {
        width: u32,
        height: u32,
        #[serde(with = "serde_wasm_bindgen::preserve")]
        data: js_sys::Uint8Array,
    },
}

/// A sketch, with a named box around each of its symbols.
#[derive(Serialize, Tsify)]
pub struct LessonSketch {
    #[tsify(type = "Sketch")]
    sketch: KeptSketch,
    #[tsify(type = "readonly LessonSymbol[]")]
    symbols: Vec<LessonSymbol>,
}

#[derive(Serialize, Tsify)]
pub struct LessonSketches(Vec<LessonSketch>);

#[derive(Serialize, Tsify)]
pub struct Boxes(#[tsify(type = "[left: number, top: number, right: number, bottom: number][]")] Vec<[f64; 4]>);

/// Gathers a lesson, is taught step by step, and then is a domain.
#[wasm_bindgen]
#[derive(Default)]
pub struct Teaching {
    pages: Vec<LessonPage>,
    teacher: Option<Teacher>,
    domain: Option<TaughtDomain>,
}

#[wasm_bindgen]
impl Teaching {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, sketch: &JsSketch, symbols: &str) -> Result<()> {
        let number = self.pages.len() + 1;
        let symbols = from_json(symbols, &format!("symbols of sketch {number}"))?;
        self.pages.push(LessonPage::new(sketch.read()?, symbols));
        Ok(())
    }

    pub fn start(&mut self, options: &str) -> Result<()> {
        let lesson = Lesson::new(std::mem::take(&mut self.pages), from_json(options, "options")?)?;
        self.teacher = Some(Teacher::new(lesson));
        Ok(())
    }

    pub fn open(&mut self, file: &[u8], name: Option<String>) -> Result<()> {
        match Opened::read(file, name)? {
            Opened::Taught(domain) => self.domain = Some(*domain),
            Opened::Lesson(lesson) => self.teacher = Some(Teacher::new(lesson)),
        }
        Ok(())
    }

    /// Returns the share that is done.
    pub fn step(&mut self) -> Result<f64> {
        let done = self.teacher.as_mut().map_or(Ok(1.0), Teacher::step)?;
        if let Some(teacher) = self.teacher.take_if(|_| done >= 1.0) {
            self.domain = Some(teacher.finish()?);
        }
        Ok(done)
    }

    pub fn summary(&self) -> Result<Ts<DomainSummary>> {
        let (lesson, problems) = (self.domain()?.lesson(), self.domain()?.problems().into());
        to_js(&DomainSummary { options: lesson.options().clone(), kinds: lesson.kinds().into(), problems })
    }

    pub fn lesson(&self) -> Result<Ts<LessonSketches>> {
        let page = |page: &LessonPage| {
            let sketch = match page.sketch() {
                Sketch::Strokes(strokes) => KeptSketch::Strokes { strokes: strokes.clone() },
                Sketch::Image(it) => {
                    KeptSketch::Pixels { width: it.width(), height: it.height(), data: it.as_raw()[..].into() }
                }
            };
            LessonSketch { sketch, symbols: page.symbols().into() }
        };
        to_js(&LessonSketches(self.domain()?.lesson().pages().iter().map(page).collect()))
    }

    pub fn save(&self) -> Result<String> {
        Ok(self.domain()?.to_file())
    }

    pub fn recognize(&self, sketch: &JsSketch, options: Ts<Options>) -> Result<Ts<TaughtDiagram>> {
        let region = from_js(options, "options")?.region.map(recognize::region).transpose()?;
        to_js(&self.domain()?.recognize(&sketch.read()?, region)?)
    }

    fn domain(&self) -> Result<&TaughtDomain> {
        self.domain.as_ref().ok_or_else(|| Error::InvalidArgument("the domain has not been taught".into()))
    }
}

#[wasm_bindgen(js_name = proposeBoxes)]
pub fn propose_boxes(sketch: &JsSketch) -> Result<Ts<Boxes>> {
    to_js(&Boxes(teach::propose_boxes(&sketch.read()?)?.iter().map(|it| [it.x0, it.y0, it.x1, it.y1]).collect()))
}

#[wasm_bindgen(js_name = connectSymbols)]
pub fn connect_symbols(sketch: &JsSketch, symbols: &str) -> Result<Ts<TaughtDiagram>> {
    to_js(&teach::connect_symbols(&sketch.read()?, from_json(symbols, "symbols")?)?)
}

#[wasm_bindgen(js_name = exportGraph)]
pub fn export_graph(diagram: &str, format: Ts<GraphFormat>) -> Result<String> {
    from_json::<TaughtDiagram>(diagram, "taught diagram")?.to_graph(from_js(format, "format")?)
}
