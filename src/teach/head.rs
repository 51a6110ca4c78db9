//! A small network that learns on the user's device, by stochastic gradient descent.

use nalgebra::{DMatrix, DVector};

use super::dice::Dice;

/// Examples in one step, and the share that are of no kind: with fewer, hatching and letters pass for symbols.
/// The kinds share the rest evenly.
const BATCH: usize = 32;
const NEGATIVE_SHARE: f64 = 0.67;
const MOMENTUM: f32 = 0.9;
/// The outputs after the logits correct a box.
pub const CORRECTIONS: usize = 4;

/// Turns logits into chances.
pub fn softmax(logits: &mut [f32]) {
    let best = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - best).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds /= total);
}

/// What a head is shown.
pub struct Input {
    pub features: Vec<f32>,
    /// The logit that it is a symbol, before the head has its say. The head learns only what the lesson adds to it.
    pub prior: f32,
}

/// What a head says.
pub struct Output {
    /// The logit that it is a symbol of some taught kind.
    pub logit: f32,
    /// The chance of each kind if it is one.
    pub kinds: Vec<f32>,
    pub correction: [f32; CORRECTIONS],
}

/// An example's kind and correction, or `None` for a negative.
type Answer = Option<(usize, [f32; CORRECTIONS])>;

/// Inputs with their answers, sorted by kind.
pub struct Examples {
    positives: Vec<Vec<(Input, [f32; CORRECTIONS])>>,
    negatives: Vec<Input>,
}

impl Examples {
    pub fn new(kinds: usize) -> Self {
        Self { positives: (0..kinds).map(|_| Vec::new()).collect(), negatives: Vec::new() }
    }

    pub fn add(&mut self, kind: usize, input: Input, correction: [f32; CORRECTIONS]) {
        self.positives[kind].push((input, correction));
    }

    pub fn add_negative(&mut self, input: Input) {
        self.negatives.push(input);
    }

    /// One at random.
    fn draw(&self, dice: &mut Dice) -> Option<(&Input, Answer)> {
        if dice.chance(NEGATIVE_SHARE) {
            return Some((dice.pick(&self.negatives)?, None));
        }
        let kind = dice.below(self.positives.len());
        dice.pick(&self.positives[kind]).map(|(input, correction)| (input, Some((kind, *correction))))
    }
}

/// How a head learns.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub rate: f32,
    pub decay: f32,
    /// The share of inputs that each example hides, so that no few of them decide.
    pub dropout: f32,
}

/// One hidden layer. Its outputs are the logit of being a symbol, the logit of each kind, and a box's correction.
#[derive(Debug, Clone, PartialEq)]
pub struct Head {
    /// Taken from each input, so that descent does not zigzag.
    mean: DVector<f32>,
    /// The last column of each layer is its bias.
    layers: [DMatrix<f32>; 2],
}

impl Head {
    /// One that says only what the prior does.
    pub fn new(inputs: usize, hidden: usize, kinds: usize) -> Self {
        let (mut dice, spread) = (Dice(1), (6.0 / inputs as f64).sqrt());
        let first = DMatrix::from_fn(hidden, inputs + 1, |_, _| dice.within(spread) as f32);
        Self { mean: DVector::zeros(inputs), layers: [first, DMatrix::zeros(1 + kinds + CORRECTIONS, hidden + 1)] }
    }

    /// Every number that it has learned.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.mean.iter_mut().chain(self.layers.iter_mut().flatten())
    }

    pub fn judge(&self, inputs: &[Input]) -> Vec<Output> {
        let outputs = self.forward(&self.columns(inputs.iter())).1;
        let rows = outputs.nrows();
        outputs.as_slice().chunks(rows).zip(inputs).map(|(output, input)| read(output, input)).collect()
    }

    /// Call it once, before the first descent.
    pub fn centre_on(&mut self, examples: &Examples, dice: &mut Dice) {
        let drawn: Vec<_> = (0..16 * BATCH).filter_map(|_| examples.draw(dice)).collect();
        for (input, _) in &drawn {
            self.mean += DVector::from_column_slice(&input.features) / drawn.len() as f32;
        }
    }

    /// Takes so many steps.
    pub fn descend(&mut self, examples: &Examples, steps: usize, schedule: Schedule, dice: &mut Dice) {
        let mut velocities = self.layers.each_ref().map(|layer| DMatrix::zeros(layer.nrows(), layer.ncols()));
        for _ in 0..steps {
            let batch: Vec<_> = (0..BATCH).filter_map(|_| examples.draw(dice)).collect();
            let mut inputs = self.columns(batch.iter().map(|example| example.0));
            let kept = (1.0 - schedule.dropout).recip();
            inputs.apply(|value| *value *= if dice.chance(schedule.dropout.into()) { 0.0 } else { kept });
            let (hidden, mut errors) = self.forward(&inputs);
            let rows = errors.nrows();
            for (output, (input, answer)) in errors.as_mut_slice().chunks_mut(rows).zip(&batch) {
                to_gradient(output, input, *answer);
            }
            let blame = (self.layers[1].transpose() * &errors).zip_map(&hidden, |b, h| if h > 0.0 { b } else { 0.0 });
            let gradients = [(blame.remove_row(hidden.nrows() - 1), inputs), (errors, hidden)];
            for ((layer, velocity), (error, input)) in self.layers.iter_mut().zip(&mut velocities).zip(gradients) {
                velocity.gemm(1.0 / BATCH as f32, &error, &input.transpose(), MOMENTUM);
                layer.zip_apply(velocity, |weight, v| *weight -= schedule.rate * (v + schedule.decay * *weight));
            }
        }
    }

    fn columns<'a>(&self, inputs: impl ExactSizeIterator<Item = &'a Input>) -> DMatrix<f32> {
        let (count, mut values) = (inputs.len(), Vec::new());
        for input in inputs {
            values.extend(input.features.iter().zip(self.mean.as_slice()).map(|(value, mean)| value - mean));
            values.push(1.0);
        }
        DMatrix::from_vec(self.mean.len() + 1, count, values)
    }

    fn forward(&self, inputs: &DMatrix<f32>) -> (DMatrix<f32>, DMatrix<f32>) {
        let hidden = (&self.layers[0] * inputs).map(|value| value.max(0.0)).insert_row(self.layers[0].nrows(), 1.0);
        let outputs = &self.layers[1] * &hidden;
        (hidden, outputs)
    }
}

pub fn chance(logit: f32) -> f32 {
    (1.0 + (-logit).exp()).recip()
}

fn read(output: &[f32], input: &Input) -> Output {
    let split = output.len() - CORRECTIONS;
    let mut kinds = output[1..split].to_vec();
    softmax(&mut kinds);
    Output { logit: input.prior + output[0], kinds, correction: std::array::from_fn(|index| output[split + index]) }
}

/// Replaces outputs with the slope of the loss: cross-entropy for logits, and Huber's for corrections.
fn to_gradient(output: &mut [f32], input: &Input, answer: Answer) {
    const HUBER: f32 = 0.3;
    let said = read(output, input);
    output.fill(0.0);
    output[0] = chance(said.logit) - f32::from(answer.is_some());
    if let Some((kind, wanted)) = answer {
        let (kinds, corrections) = output[1..].split_at_mut(said.kinds.len());
        kinds.copy_from_slice(&said.kinds);
        kinds[kind] -= 1.0;
        for (index, slope) in corrections.iter_mut().enumerate() {
            *slope = (said.correction[index] - wanted[index]).clamp(-HUBER, HUBER);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_what_no_line_can_separate_and_overrules_a_wrong_prior() {
        let input = |x: f32, y: f32| Input { features: vec![x, y], prior: -2.0 };
        let mut examples = Examples::new(2);
        for (x, y) in [(1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)] {
            examples.add(usize::from(x != y), input(x, y), [0.5 * x; 4]);
        }
        examples.add_negative(input(0.0, 0.0));
        let mut head = Head::new(2, 16, 2);
        head.descend(&examples, 600, Schedule { rate: 0.03, decay: 0.0, dropout: 0.0 }, &mut Dice(1));
        let said = head.judge(&[input(-1.0, -1.0), input(1.0, -1.0), input(0.0, 0.0)]);
        assert!(said[0].kinds[0] > 0.9 && said[1].kinds[1] > 0.9);
        assert!(said[0].logit > 2.0 && said[2].logit < -2.0);
        assert!((said[0].correction[0] + 0.5).abs() < 0.1);
    }
}
