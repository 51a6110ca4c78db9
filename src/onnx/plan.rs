//! A network as a list of layers. The build script shares this file.

use serde::{Deserialize, Serialize};

/// Values are numbered: the input, and then what each layer makes.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub layers: Vec<Layer>,
    pub outputs: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Layer {
    pub operation: Operation,
    pub inputs: Vec<usize>,
    /// The least that it gives: zero before a ReLU.
    pub floor: f32,
}

#[derive(Serialize, Deserialize)]
pub enum Operation {
    Convolve(Convolution),
    /// Of any number of inputs.
    Add,
    /// The channels of one input after another's.
    Join,
    /// Repeats each place so many times each way.
    Enlarge(usize),
    /// A factor and an offset for each channel.
    Scale(Vec<(f32, f32)>),
    /// Over a window, or else over all places.
    Pool(Pooling, Option<Window>),
}

#[derive(Serialize, Deserialize)]
pub struct Convolution {
    pub window: Window,
    pub channels: usize,
    /// For each output and each channel, the taps of the window.
    pub kernel: Numbers,
    pub bias: Vec<f32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Pooling {
    Greatest,
    Mean,
}

/// Down and across.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Window(pub [Side; 2]);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub size: usize,
    pub stride: usize,
    pub dilation: usize,
    /// Zeros before the first place and after the last.
    pub padding: usize,
}

/// Little-endian numbers, in as few bits as their file had them.
#[derive(Clone, Serialize, Deserialize)]
pub enum Numbers {
    Float(Vec<u8>),
    /// Signed bytes, and a scale for each equal run of them.
    Steps(Vec<u8>, Vec<f32>),
}

impl Numbers {
    pub fn values(&self) -> Vec<f32> {
        match self {
            Self::Float(bytes) => bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect(),
            Self::Steps(bytes, scales) => {
                let runs = bytes.chunks(bytes.len() / scales.len()).zip(scales);
                runs.flat_map(|(run, scale)| run.iter().map(move |it| scale * f32::from(it.cast_signed()))).collect()
            }
        }
    }
}
