//! The wasm module's interface: a file for each feature, and here the conversions that they share.
//!
//! Only the facade in `pkg/` calls it.

mod board;
mod circuit;
mod compare;
mod edit;
mod export;
mod labels;
mod linkage;
mod motion;
mod photo;
mod recognition;
mod shapes;
mod simulation;
mod sme;
mod teach;
mod values;

use image::RgbaImage;
use js_sys::{Array, ArrayBuffer, Float64Array, Reflect, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    Error, Point, Result, Sketch, Stroke,
    sketch::{MAX_POINTS, check_image_size, rgba_image},
};

#[wasm_bindgen(typescript_custom_section)]
const SKETCH_TYPES: &str = r#"
/** A position, with y pointing down. */
export interface Point { x: number; y: number }
/** Rows of red, green, blue and alpha bytes, as in `ImageData`. */
export interface Pixels { width: number; height: number; data: Uint8ClampedArray | Uint8Array }
/** A drawing: pen strokes in any unit, or an image. */
export type Sketch = { strokes: readonly (readonly Point[])[] } | Pixels;
"#;

#[wasm_bindgen(raw_module = "../dist/error.js")]
extern "C" {
    type ChalkworkError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> ChalkworkError;
}

#[wasm_bindgen(raw_module = "../dist/strokes.js")]
extern "C" {
    #[wasm_bindgen(js_name = packStrokes, catch)]
    fn pack_strokes(strokes: &JsValue) -> std::result::Result<Float64Array, JsValue>;
}

#[wasm_bindgen(raw_module = "../dist/arguments.js")]
extern "C" {
    #[wasm_bindgen(js_name = toPlainData, catch)]
    fn to_plain_data(value: &JsValue, name: &str) -> std::result::Result<JsValue, js_sys::Error>;
}

#[wasm_bindgen]
extern "C" {
    /// A sketch as JavaScript gives it, not yet checked.
    #[wasm_bindgen(typescript_type = "Sketch")]
    pub type JsSketch;
}

#[wasm_bindgen(start)]
#[expect(unsafe_code, reason = "the linker's own function")]
fn start() {
    unsafe extern "C" {
        safe fn __wasm_call_ctors();
    }
    // tract registers its kernels in constructors. Unless they are run here, the linker runs them at every call.
    __wasm_call_ctors();
    console_error_panic_hook::set_once();
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        ChalkworkError::new(error.code(), &error.to_string()).into()
    }
}

impl JsSketch {
    /// Checks the sketch and copies it into wasm memory.
    fn read(&self) -> Result<Sketch> {
        let strokes = self.field("strokes");
        if strokes.is_undefined() {
            return self.read_pixels().map(Sketch::Image);
        }
        let malformed = || Error::InvalidSketch("strokes must be arrays of { x, y } points".into());
        let packed = pack_strokes(&strokes).map_err(|_| malformed())?;
        // Before the copy, which a huge sketch would not survive.
        if packed.length() as usize > 3 * MAX_POINTS {
            return Err(Error::TooLarge(format!("the sketch is over the limit of {MAX_POINTS} points")));
        }
        let (packed, mut strokes) = (packed.to_vec(), Vec::new());
        let mut rest = &packed[..];
        while let Some(&count) = rest.split_off_first() {
            let coordinates = rest.split_off(..(2.0 * count) as usize).ok_or_else(malformed)?;
            strokes.push(coordinates.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect());
        }
        Sketch::from_strokes(strokes)
    }

    /// Likewise, for a sketch that must be strokes.
    fn read_strokes(&self) -> Result<Vec<Stroke>> {
        match self.read()? {
            Sketch::Strokes(strokes) => Ok(strokes),
            Sketch::Image(_) => Err(Error::InvalidSketch("strokes must be arrays of { x, y } points".into())),
        }
    }

    fn read_pixels(&self) -> Result<RgbaImage> {
        let side = |name| serde_wasm_bindgen::from_value::<u32>(self.field(name)).ok();
        let (Some(width), Some(height)) = (side("width"), side("height")) else {
            return Err(Error::InvalidSketch(
                "a sketch is { strokes }, or { width, height, data } with a whole width and height".into(),
            ));
        };
        check_image_size(width, height)?;
        let data = self.field("data");
        let holds_bytes = ArrayBuffer::is_view(&data) && field(&data, "BYTES_PER_ELEMENT") == 1;
        let bytes = if holds_bytes {
            // Copying needs only a length and indexed bytes, which a clamped array has too.
            data.unchecked_into::<Uint8Array>()
        } else if Array::is_array(&data) {
            Uint8Array::new(&data)
        } else {
            return Err(Error::InvalidSketch("an image's data must be an array of RGBA bytes".into()));
        };
        rgba_image(width, height, bytes.to_vec())
    }

    fn field(&self, name: &str) -> JsValue {
        field(self, name)
    }
}

/// A property of a value, or `undefined` if the value is no object.
fn field(value: &JsValue, name: &str) -> JsValue {
    Reflect::get(value, &name.into()).unwrap_or(JsValue::UNDEFINED)
}

/// Reads an argument. Its `name` goes into the error.
fn from_js<T: Tsify + DeserializeOwned>(value: Ts<T>, name: &str) -> Result<T> {
    serde_wasm_bindgen::from_value(value.into())
        .map_err(|error| Error::InvalidArgument(format!("cannot read the {name} ({error})")))
}

/// Like [`from_js`], but honours `deny_unknown_fields`: serde-wasm-bindgen reads only the fields that a struct has.
/// A number that is not finite is refused.
fn from_js_strict<T: Tsify + DeserializeOwned>(value: Ts<T>, name: &str) -> Result<T> {
    let reject = |reason: String| Error::InvalidArgument(format!("cannot read the {name} ({reason})"));
    let plain = to_plain_data(&value.into(), name).map_err(|error| reject(error.message().into()))?;
    let json: serde_json::Value = serde_wasm_bindgen::from_value(plain).map_err(|error| reject(error.to_string()))?;
    T::deserialize(&json).map_err(|error| reject(error.to_string()))
}

/// Reads an argument that crosses as JSON text, whose parser limits nesting and sees misspelt fields.
fn from_json<T: DeserializeOwned>(text: &str, name: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Error::InvalidArgument(format!("cannot read the {name} ({error})")))
}

/// Writes a result as plain objects and arrays, with `null` for `None`.
fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>> {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .map(Ts::new_unchecked)
        .map_err(|error| Error::InvalidArgument(format!("cannot write the result ({error})")))
}
