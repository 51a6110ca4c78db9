//! Reads the shipped ONNX files into plans, so that the wasm needs no reader of ONNX. `src/onnx` says why.

#[path = "src/onnx/graph.rs"]
mod graph;
#[path = "src/onnx/plan.rs"]
mod plan;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> tract_onnx::prelude::TractResult<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for name in ["circuits", "detector", "reader", "shapes", "symbols"] {
        let file = format!("models/{name}.onnx");
        fs::write(out.join(name), postcard::to_vec(&graph::read(&fs::read(&file)?)?)?)?;
        println!("cargo::rerun-if-changed={file}");
    }
    Ok(())
}
