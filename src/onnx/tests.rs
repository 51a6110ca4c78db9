//! The shipped models against the whole of tract, which plans and runs them in its own way.

use tract_onnx::prelude::*;

use super::{Features, Model, Trace};

/// With sizes that leave ragged tiles, and that take both ways of convolving.
const CASES: [(&str, [usize; 3]); 5] = [
    ("detector", [96, 160, 1]),
    ("circuits", [64, 32, 1]),
    ("reader", [32, 52, 1]),
    ("shapes", [32, 32, 4]),
    ("symbols", [96, 64, 1]),
];

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/models/{name}.onnx", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn speckles(shape: [usize; 3], seed: usize) -> Features {
    let level = |index: usize| ((index * index + seed) % 251).saturating_sub(220) as f32 / 30.0;
    Features { shape, values: (0..shape.iter().product()).map(level).collect() }
}

#[track_caller]
fn assert_near(found: &[f32], wanted: &[f32], name: &str) {
    let largest = wanted.iter().fold(1.0, |most: f32, value| most.max(value.abs()));
    assert_eq!(found.len(), wanted.len(), "{name}");
    assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-4 * largest), "{name}");
}

#[test]
fn each_model_gives_what_tract_does() -> TractResult<()> {
    for (name, shape @ [rows, columns, channels]) in CASES {
        let (input, dims) = (speckles(shape, 0), [1, channels, rows, columns]);
        let reader = tract_onnx::onnx().with_ignore_output_shapes(true).with_ignore_value_info(true);
        let graph = reader.model_for_read(&mut &file(name)[..])?.with_input_fact(0, f32::fact(dims).into())?;
        let wanted =
            graph.into_optimized()?.into_runnable()?.run(tvec![Tensor::from_shape(&dims, &input.planes())?.into()])?;
        let found = Model::from_onnx(&file(name))?.run(input)?;
        assert_eq!(found.len(), wanted.len());
        for (found, wanted) in found.iter().zip(wanted) {
            assert_near(&found.planes(), wanted.try_as_plain_ram()?.as_slice()?, name);
        }
    }
    Ok(())
}

#[test]
fn a_rerun_gives_what_a_run_does_wherever_the_change_is() -> TractResult<()> {
    for (name, shape @ [rows, columns, _]) in CASES {
        let (model, mut input, mut trace) = (Model::from_onnx(&file(name))?, speckles(shape, 1), Trace::default());
        for place in [(0, 0), (0, 0), (rows - 1, columns - 1), (rows / 2, 0), (7, columns / 2), (rows / 2 + 1, 19)] {
            input.at_mut(place.0, place.1).fill(9.0);
            for (found, wanted) in model.rerun(input.clone(), &mut trace)?.into_iter().zip(model.run(input.clone())?) {
                assert_near(&found.values, &wanted.values, name);
            }
        }
    }
    Ok(())
}

#[test]
fn an_output_that_is_asked_for_early_changes_none() -> TractResult<()> {
    let (name, shape) = CASES[0];
    let model = Model::from_onnx(&file(name))?;
    let (wanted, mut run) = (model.run(speckles(shape, 2))?, model.start(speckles(shape, 2)));
    assert_eq!(run.output(1)?.unwrap().values, wanted[1].values);
    assert!(run.output(2)?.is_none());
    assert!(run.finish()?.iter().map(|it| &it.values).eq(wanted.iter().map(|it| &it.values)));
    Ok(())
}

#[test]
fn a_file_or_an_input_that_does_not_fit_is_refused() {
    let detector = file("detector");
    assert!(Model::from_onnx(&detector[..detector.len() / 2]).is_err());
    let mut other = detector.clone();
    let operator = other.windows(6).position(|bytes| bytes == b"\"\x04Relu").unwrap();
    other[operator + 2..][..4].copy_from_slice(b"Tanh");
    assert!(Model::from_onnx(&other).err().unwrap().to_string().contains("Tanh"));
    for shape in [[64, 64, 2], [40, 64, 1], [0, 0, 1]] {
        assert!(Model::from_onnx(&detector).unwrap().run(speckles(shape, 0)).is_err(), "{shape:?}");
    }
}
