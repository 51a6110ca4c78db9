//! One run of a model, which computes a layer only once an output that depends on it is asked for.

use super::{Features, Model, failure};
use crate::Result;

/// A model with its input, and the values that are made and still needed.
pub struct Run<'a> {
    model: &'a Model,
    values: Vec<Features>,
    is_made: Vec<bool>,
}

impl<'a> Run<'a> {
    pub(super) fn new(model: &'a Model, input: Features) -> Self {
        let count = model.plan.layers.len() + 1;
        let (mut values, mut is_made) = (vec![Features::default(); count], vec![false; count]);
        (values[0], is_made[0]) = (input, true);
        Self { model, values, is_made }
    }

    /// One output by its number, if the model has so many.
    pub fn output(&mut self, number: usize) -> Result<Option<&Features>> {
        let Some(&value) = self.model.plan.outputs.get(number) else { return Ok(None) };
        self.make(value)?;
        Ok(Some(&self.values[value]))
    }

    /// Each output.
    pub fn finish(mut self) -> Result<Vec<Features>> {
        let outputs = &self.model.plan.outputs;
        outputs.iter().try_for_each(|&value| self.make(value))?;
        Ok(outputs.iter().map(|&value| std::mem::take(&mut self.values[value])).collect())
    }

    fn make(&mut self, value: usize) -> Result<()> {
        if self.is_made[value] {
            return Ok(());
        }
        let Model { plan, packed } = self.model;
        let layer = &plan.layers[value - 1];
        layer.inputs.iter().try_for_each(|&input| self.make(input))?;
        self.values[value] = layer.make(&packed[value - 1], &self.values).map_err(failure)?;
        self.is_made[value] = true;
        for input in &layer.inputs {
            let mut to_come = plan.layers.iter().zip(&self.is_made[1..]).filter(|(_, is_made)| !**is_made);
            if !plan.outputs.contains(input) && !to_come.any(|(layer, _)| layer.inputs.contains(input)) {
                self.values[*input] = Features::default();
            }
        }
        Ok(())
    }
}
