//! Boards, camera frames and lifted ink.

use image::RgbaImage;
use js_sys::{Array, Object, Reflect, Uint8ClampedArray};
use kurbo::Point;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::motion::offsets;
use super::{JsSketch, from_js, to_js};
use crate::motion;
use crate::photo::{self, Board, FrameStack, Homography, MAX_PAGE_SIDE, Rectified, Sprite, WatchState};
use crate::{Diagram, Error, Result, Sketch};

#[wasm_bindgen(typescript_custom_section)]
const PHOTO_TYPES: &str = r#"
/** Top left, top right, bottom right and bottom left. */
export type Corners = [Point, Point, Point, Point];
/** The matrix of a projective map, row by row. */
export type Homography = [number, number, number, number, number, number, number, number, number];
/** A flattened board, and the map from the photo to it. */
export interface RectifiedPixels extends Pixels { toPage: Homography }
/** Pixels with straight alpha, and where they lie in a picture. */
export interface Sprite { left: number; top: number; width: number; height: number; data: Uint8ClampedArray }
"#;

#[wasm_bindgen(js_name = findBoard, unchecked_return_type = "Board | null")]
pub fn find_board(image: &JsSketch) -> Result<JsValue> {
    photo::find_board(&pixels(image)?).map_or(Ok(JsValue::NULL), |board| Ok(to_js(&board)?.into()))
}

#[wasm_bindgen(unchecked_return_type = "RectifiedPixels")]
pub fn rectify(image: &JsSketch, #[wasm_bindgen(unchecked_param_type = "Corners")] corners: JsValue) -> Result<Object> {
    let rectified = rectify_corners(&pixels(image)?, corners)?;
    let to_page = ("toPage", to_array(rectified.get_homography()));
    Ok(object(image_fields(&rectified.image).into_iter().chain([to_page])))
}

#[wasm_bindgen(js_name = combineFrames, unchecked_return_type = "Pixels")]
pub fn combine_frames(#[wasm_bindgen(unchecked_param_type = "readonly Pixels[]")] frames: JsValue) -> Result<Object> {
    let frames = frames.dyn_into::<Array>().unwrap_or_default();
    // One frame at a time is copied in, so memory does not grow with their number.
    let mut frames = frames.iter().map(|frame| pixels(frame.unchecked_ref()));
    let first = frames.next().ok_or_else(|| Error::InvalidArgument("there must be an array of frames".into()))?;
    let mut stack = FrameStack::new(first?);
    frames.try_for_each(|frame| stack.add(&frame?))?;
    Ok(object(image_fields(&stack.finish())))
}

#[wasm_bindgen(js_name = liftInk, unchecked_return_type = "{ patch: Sprite; sprites: Sprite[]; motion: unknown }")]
pub fn lift_ink(diagram: Ts<Diagram>, image: &JsSketch) -> Result<Object> {
    let lifted = photo::lift_ink(&from_js(diagram, "diagram")?, &pixels(image)?)?;
    let sprites: Array = lifted.sprites.iter().map(sprite).collect();
    let motion = serde_wasm_bindgen::to_value(&lifted.motion).map_err(|error| invalid("motion", &error))?;
    Ok(object([("patch", sprite(&lifted.patch)), ("sprites", sprites.into()), ("motion", motion)]))
}

#[wasm_bindgen]
pub struct PieceMotion(motion::PieceMotion);

#[wasm_bindgen]
impl PieceMotion {
    #[wasm_bindgen(constructor)]
    pub fn new(motion: JsValue) -> Result<Self> {
        serde_wasm_bindgen::from_value(motion).map(Self).map_err(|error| invalid("motion", &error))
    }

    pub fn at(&self, pose: &[f64]) -> Result<Vec<f64>> {
        Ok(self.0.at(&offsets(pose))?.iter().flat_map(|map| map.as_coeffs()).collect())
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Watcher(photo::Watcher);

#[wasm_bindgen]
impl Watcher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn see(
        &mut self,
        frame: &JsSketch,
        seconds: f64,
        #[wasm_bindgen(unchecked_param_type = "Corners | undefined")] corners: JsValue,
    ) -> Result<Ts<WatchState>> {
        let frame = pixels(frame)?;
        let watched = if corners.is_undefined() { frame } else { rectify_corners(&frame, corners)?.image };
        to_js(&self.0.see(&watched, seconds))
    }
}

fn pixels(image: &JsSketch) -> Result<RgbaImage> {
    match image.read()? {
        Sketch::Image(image) => Ok(image),
        Sketch::Strokes(_) => Err(Error::InvalidSketch("this takes { width, height, data }, not strokes".into())),
    }
}

fn rectify_corners(image: &RgbaImage, corners: JsValue) -> Result<Rectified> {
    let corners: [Point; 4] = serde_wasm_bindgen::from_value(corners).map_err(|error| invalid("corners", &error))?;
    Ok(photo::rectify(image, &Board::new(corners, image.width(), image.height())?, MAX_PAGE_SIDE))
}

fn to_array(homography: Homography) -> JsValue {
    <[f64; 9]>::from(homography).into_iter().map(JsValue::from).collect::<Array>().into()
}

fn invalid(name: &str, error: &serde_wasm_bindgen::Error) -> Error {
    Error::InvalidArgument(format!("cannot read the {name} ({error})"))
}

fn sprite(sprite: &Sprite) -> JsValue {
    let place = [("left", sprite.left.into()), ("top", sprite.top.into())];
    object(image_fields(&sprite.image).into_iter().chain(place)).into()
}

fn image_fields(image: &RgbaImage) -> [(&'static str, JsValue); 3] {
    let data = Uint8ClampedArray::from(image.as_raw().as_slice());
    [("width", image.width().into()), ("height", image.height().into()), ("data", data.into())]
}

/// Serde would write pixels as an array of numbers, so results that hold them are put together here.
fn object(fields: impl IntoIterator<Item = (&'static str, JsValue)>) -> Object {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &name.into(), &value).ok();
    }
    object
}
