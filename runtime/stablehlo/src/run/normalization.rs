//! Batch normalization, computed with `f64`.

use opsmith_ir::run::{Dims, Machine, Memory};
use opsmith_ir::{Result, Value};

use super::tensor::{Numbers, Tensor, axis, count, same_shape};
use crate::{BatchNormGradOp, BatchNormInferenceOp, BatchNormTrainingOp};

/// The elements of an operand, and the feature that each belongs to.
struct Batch {
    numbers: Numbers<f64>,
    shape: Dims,
    features: usize,
    /// How many neighbours belong to one feature.
    run: usize,
    epsilon: f64,
    memory: Memory,
}

impl Batch {
    fn new(operand: &Tensor, feature_index: i64, epsilon: f32) -> Result<Self> {
        let (shape, along) = (operand.shape(), axis(feature_index, operand.rank())?);
        Ok(Self {
            numbers: operand.numbers()?,
            shape: shape.into(),
            features: shape[along] as usize,
            run: count(&shape[along + 1..]) as usize,
            epsilon: epsilon.into(),
            memory: operand.memory().clone(),
        })
    }

    /// An operand with a number for each feature.
    fn per_feature(&self, machine: &mut Machine<'_>, value: Value<'_>) -> Result<Numbers<f64>> {
        let numbers = Tensor::take(machine, value)?.numbers()?;
        let (wanted, given) = (self.features, numbers.len());
        ensure!(wanted == given, "needs a number for each of {wanted} features, but got {given}");
        Ok(numbers)
    }

    /// Each place, with its feature.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.numbers.len()).map(|place| (place, place / self.run % self.features))
    }

    /// How many elements each feature has.
    fn size(&self) -> f64 {
        self.numbers.len() as f64 / self.features as f64
    }

    /// For each feature, the sum of what `term` makes of its places, over a divisor.
    fn sums(&self, divisor: f64, term: impl Fn(usize, usize) -> f64) -> Result<Numbers<f64>> {
        let mut sums = Numbers::filled(&self.memory, 0.0, self.features)?;
        self.places().for_each(|(place, feature)| sums[feature] += term(place, feature));
        sums.iter_mut().for_each(|sum| *sum /= divisor);
        Ok(sums)
    }

    fn map(&self, compute: impl Fn(usize, usize) -> f64) -> Result<Tensor> {
        let numbers = self.places().map(|(place, feature)| compute(place, feature));
        Tensor::from_numbers(&self.memory, &self.shape, numbers)
    }

    fn vector(&self, numbers: &[f64]) -> Result<Tensor> {
        Tensor::from_numbers(&self.memory, &[numbers.len() as i64], numbers.iter().copied())
    }

    fn deviation(&self, variance: f64) -> f64 {
        (variance + self.epsilon).sqrt()
    }

    fn normalized(&self, [scale, offset, mean, variance]: [&[f64]; 4]) -> Result<Tensor> {
        self.map(|place, feature| {
            let normal = (self.numbers[place] - mean[feature]) / self.deviation(variance[feature]);
            scale[feature] * normal + offset[feature]
        })
    }
}

pub(super) fn inference(op: BatchNormInferenceOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let batch =
        Batch::new(&Tensor::take(machine, op.operand())?, op.feature_index(), op.epsilon())?;
    let [scale, offset, mean, variance] = [op.scale(), op.offset(), op.mean(), op.variance()]
        .map(|it| batch.per_feature(machine, it));
    batch.normalized([&scale?, &offset?, &mean?, &variance?])
}

pub(super) fn training(
    op: BatchNormTrainingOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Vec<Tensor>> {
    let batch =
        Batch::new(&Tensor::take(machine, op.operand())?, op.feature_index(), op.epsilon())?;
    let scale = batch.per_feature(machine, op.scale())?;
    let offset = batch.per_feature(machine, op.offset())?;
    let mean = batch.sums(batch.size(), |place, _| batch.numbers[place])?;
    let variance = batch
        .sums(batch.size(), |place, feature| (batch.numbers[place] - mean[feature]).powi(2))?;
    let output = batch.normalized([&scale, &offset, &mean, &variance])?;
    Ok(vec![output, batch.vector(&mean)?, batch.vector(&variance)?])
}

pub(super) fn gradients(op: BatchNormGradOp<'_>, machine: &mut Machine<'_>) -> Result<Vec<Tensor>> {
    let operand = Tensor::take(machine, op.operand())?;
    let gradient = Tensor::take(machine, op.grad_output())?;
    same_shape([&operand, &gradient])?;
    let batch = Batch::new(&operand, op.feature_index(), op.epsilon())?;
    let gradient = gradient.numbers::<f64>()?;
    let scale = batch.per_feature(machine, op.scale())?;
    let mean = batch.per_feature(machine, op.mean())?;
    let variance = batch.per_feature(machine, op.variance())?;

    let normal = |place: usize, feature: usize| {
        (batch.numbers[place] - mean[feature]) / batch.deviation(variance[feature])
    };
    let of_offset = batch.sums(1.0, |place, _| gradient[place])?;
    let of_scale = batch.sums(1.0, |place, feature| gradient[place] * normal(place, feature))?;
    let of_operand = batch.map(|place, feature| {
        let shared =
            (of_offset[feature] + of_scale[feature] * normal(place, feature)) / batch.size();
        scale[feature] / batch.deviation(variance[feature]) * (gradient[place] - shared)
    })?;
    Ok(vec![of_operand, batch.vector(&of_scale)?, batch.vector(&of_offset)?])
}
