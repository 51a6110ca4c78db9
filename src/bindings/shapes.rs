//! Teaching and guessing shapes.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{JsSketch, from_json, to_js};
use crate::shapes::{self, CategoryView, Classification, ExampleView, Explanation};
use crate::{Result, Stroke};

/// The strokes of one object on a page.
#[derive(Serialize, Tsify)]
pub struct DrawnObject {
    /// Their places among the sketch's strokes, or among those traced from its pixels.
    members: Vec<usize>,
    #[tsify(type = "Point[][]")]
    strokes: Vec<Stroke>,
}

#[derive(Serialize, Tsify)]
pub struct DrawnObjects(Vec<DrawnObject>);

#[wasm_bindgen(js_name = findObjects)]
pub fn find_objects(sketch: &JsSketch) -> Result<Ts<DrawnObjects>> {
    let strokes = shapes::strokes_of(&sketch.read()?)?;
    let object = |members: Vec<usize>| {
        let strokes = members.iter().map(|&member| strokes[member].clone()).collect();
        DrawnObject { members, strokes }
    };
    to_js(&DrawnObjects(shapes::group_strokes(&strokes)?.into_iter().map(object).collect()))
}

#[wasm_bindgen]
pub struct ShapeLibrary(shapes::Library);

#[wasm_bindgen]
impl ShapeLibrary {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Self> {
        shapes::Library::new(from_json(options, "library options")?).map(Self)
    }

    pub fn teach(&mut self, label: &str, sketch: &JsSketch) -> Result<Ts<ExampleView>> {
        to_js(&self.0.teach(label, &sketch.read()?)?)
    }

    pub fn classify(&self, sketch: &JsSketch) -> Result<Ts<Classification>> {
        to_js(&self.0.classify(&sketch.read()?)?)
    }

    pub fn explain(&self, label: &str, sketch: &JsSketch) -> Result<Ts<Explanation>> {
        to_js(&self.0.explain(label, &sketch.read()?)?)
    }

    pub fn labels(&self) -> Vec<String> {
        self.0.labels()
    }

    pub fn category(&self, label: &str) -> Result<Ts<CategoryView>> {
        to_js(&self.0.category(label)?)
    }

    pub fn rename(&mut self, label: &str, new_label: &str) -> Result<()> {
        self.0.rename(label, new_label)
    }

    pub fn remove(&mut self, label: &str) -> Result<()> {
        self.0.remove(label)
    }

    #[wasm_bindgen(js_name = removeExample)]
    pub fn remove_example(&mut self, id: u32) -> Result<()> {
        self.0.remove_example(id)
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    #[wasm_bindgen(js_name = exportFile)]
    pub fn export(&self) -> String {
        self.0.export()
    }

    #[wasm_bindgen(js_name = importFile)]
    pub fn import(&mut self, text: &str, name: &str) -> Result<usize> {
        self.0.import(text, name)
    }
}
