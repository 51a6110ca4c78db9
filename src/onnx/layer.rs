//! What each kind of layer computes.

use tract_data::internal::{TractResult, ensure};

use super::convolution::Packed;
use super::features::{Area, Features, Shape};
use super::plan::{Layer, Operation, Pooling, Side, Window};

impl Layer {
    /// Its whole output, from the values before it.
    pub fn make(&self, packed: &Packed, values: &[Features]) -> TractResult<Features> {
        let inputs: Vec<&Features> = self.inputs.iter().map(|&input| &values[input]).collect();
        let mut output = Features::zeros(self.operation.shape(&inputs)?);
        self.fill(packed, &inputs, &output.whole(), &mut output)?;
        Ok(output)
    }

    /// Brings its output up to date with changes in the values before it, and returns where that may have changed.
    pub fn update(
        &self,
        packed: &Packed,
        values: &[Features],
        changes: &[Area],
        output: &mut Features,
    ) -> TractResult<Area> {
        let changed = self.inputs.iter().map(|&input| changes[input].clone()).fold(Area::default(), Area::union);
        if changed.is_empty() {
            return Ok(changed);
        }
        let area = self.operation.reach(changed, output);
        self.fill(packed, &Vec::from_iter(self.inputs.iter().map(|&input| &values[input])), &area, output)?;
        Ok(area)
    }

    fn fill(&self, packed: &Packed, inputs: &[&Features], area: &Area, output: &mut Features) -> TractResult<()> {
        let (first, columns) = (inputs[0], || area.columns.clone());
        match &self.operation {
            Operation::Convolve(convolution) => return convolution.fill(packed, first, area, self.floor, output),
            Operation::Add => area.rows.clone().for_each(|row| {
                let sums = output.span_mut(row, columns());
                sums.copy_from_slice(first.span(row, columns()));
                for input in &inputs[1..] {
                    sums.iter_mut().zip(input.span(row, columns())).for_each(|(sum, value)| *sum += value);
                }
            }),
            Operation::Join => area.places(1).into_iter().for_each(|(row, column)| {
                inputs.iter().fold(output.at_mut(row, column), |rest, input| {
                    let (own, rest) = rest.split_at_mut(input.shape[2]);
                    own.copy_from_slice(input.at(row, column));
                    rest
                });
            }),
            Operation::Enlarge(times) => area.places(1).into_iter().for_each(|(row, column)| {
                output.at_mut(row, column).copy_from_slice(first.at(row / times, column / times));
            }),
            Operation::Scale(lines) => area.places(1).into_iter().for_each(|(row, column)| {
                let pairs = output.at_mut(row, column).iter_mut().zip(first.at(row, column));
                pairs.zip(lines).for_each(|((to, from), (factor, offset))| *to = from * factor + offset);
            }),
            Operation::Pool(pooling, window) => pooling.fill(window.unwrap_or(over_all(first)), first, area, output),
        }
        if self.floor.is_finite() {
            for row in area.rows.clone() {
                output.span_mut(row, columns()).iter_mut().for_each(|value| *value = value.max(self.floor));
            }
        }
        Ok(())
    }
}

impl Operation {
    fn shape(&self, inputs: &[&Features]) -> TractResult<Shape> {
        let [rows, columns, channels] = inputs[0].shape;
        let under = |Window([down, across]), channels| [down.count(rows), across.count(columns), channels];
        let (shape, fits) = match self {
            Self::Convolve(it) => (under(it.window, it.bias.len()), it.channels == channels),
            Self::Add => (inputs[0].shape, inputs.iter().all(|input| input.shape == inputs[0].shape)),
            Self::Join => (
                [rows, columns, inputs.iter().map(|input| input.shape[2]).sum()],
                inputs.iter().all(|input| input.shape[..2] == [rows, columns]),
            ),
            Self::Enlarge(times) => ([rows * times, columns * times, channels], true),
            Self::Scale(lines) => (inputs[0].shape, lines.len() == channels),
            Self::Pool(_, window) => (under(window.unwrap_or(over_all(inputs[0])), channels), true),
        };
        ensure!(fits && !shape.contains(&0), "a layer does not fit {rows}×{columns} places of {channels} channels");
        Ok(shape)
    }

    /// The area of the output that depends on an area of the inputs.
    fn reach(&self, area: Area, output: &Features) -> Area {
        match self {
            Self::Add | Self::Join | Self::Scale(_) => area,
            Self::Convolve(convolution) => convolution.window.readers(&area, output),
            Self::Pool(_, window) => window.map_or(output.whole(), |window| window.readers(&area, output)),
            Self::Enlarge(times) => {
                let [rows, columns] = [area.rows, area.columns].map(|span| span.start * times..span.end * times);
                Area { rows, columns }
            }
        }
    }
}

fn over_all(input: &Features) -> Window {
    Window([0, 1].map(|axis| Side { size: input.shape[axis].max(1), stride: 1, dilation: 1, padding: 0 }))
}

impl Pooling {
    fn fill(self, window: Window, input: &Features, area: &Area, output: &mut Features) {
        let channels = input.shape[2];
        let mut patch = vec![0.0; window.taps() * channels];
        for place in area.places(1) {
            window.gather(input, place, &mut patch);
            for (channel, value) in output.at_mut(place.0, place.1).iter_mut().enumerate() {
                let taps = patch[channel..].iter().step_by(channels).copied();
                *value = match self {
                    Self::Greatest => taps.fold(f32::MIN, f32::max),
                    Self::Mean => taps.sum::<f32>() / window.taps() as f32,
                };
            }
        }
    }
}
