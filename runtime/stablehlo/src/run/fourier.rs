//! Fourier transforms, computed with `f64` parts.

use std::iter::zip;

use num_complex::Complex64;
use opsmith_ir::Result;
use opsmith_ir::run::{Dims, Machine};
use rustfft::{FftDirection, FftPlanner};

use super::numbers::RustNumber;
use super::tensor::{Numbers, Tensor, other_axes, spend};
use crate::{FftOp, FftType};

pub(super) fn fft(op: FftOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let mut tensor = Tensor::take(machine, op.operand())?;
    let (lengths, rank) = (op.fft_length(), tensor.rank());
    let (Some(&length @ 0..), Some(first)) = (lengths.last(), rank.checked_sub(lengths.len()))
    else {
        fail!("cannot transform the lengths {lengths:?} of a tensor of rank {rank}");
    };
    let (last, half) = (rank - 1, if length == 0 { 0 } else { length / 2 + 1 });
    let mut wanted = Dims::from(lengths);
    let mut shape = Dims::from(tensor.shape());
    match op.fft_type() {
        FftType::Fft | FftType::Ifft => wanted = shape[first..].into(),
        FftType::Rfft => shape[last] = half,
        FftType::Irfft => (wanted[last - first], shape[last]) = (half, length),
    }
    let given = &tensor.shape()[first..];
    ensure!(*given == *wanted, "needs the last sizes {wanted:?}, but got {given:?}");
    if tensor.is_empty() {
        return Tensor::zeros(machine.memory(), Complex64::KIND, &shape);
    }
    spend(machine, [tensor.len(), tensor.len().ilog2() as usize])?;

    let is_forward = matches!(op.fft_type(), FftType::Fft | FftType::Rfft);
    let direction = if is_forward { FftDirection::Forward } else { FftDirection::Inverse };
    for along in first..last {
        let order = [other_axes(&[along], rank), vec![along]].concat();
        tensor = transform_rows(&tensor.transposed(&order)?, direction)?.transposed_back(&order)?;
    }
    if op.fft_type() == FftType::Irfft {
        tensor = whole_spectrum(&tensor, &shape)?;
    }
    let tensor = transform_rows(&tensor, direction)?;
    tensor.read(&tensor.window(&vec![0; rank], &shape)?)
}

fn row_length(shape: &[i64]) -> usize {
    shape.last().map_or(1, |&size| size as usize)
}

fn transform_rows(tensor: &Tensor, direction: FftDirection) -> Result<Tensor> {
    let (mut numbers, length) = (tensor.numbers::<Complex64>()?, row_length(tensor.shape()));
    FftPlanner::new().plan_fft(length, direction).process(&mut numbers);
    let divisor = if direction == FftDirection::Inverse { length as f64 } else { 1.0 };
    Tensor::from_numbers(tensor.memory(), tensor.shape(), numbers.iter().map(|z| z / divisor))
}

/// The spectrum of real numbers ends with the conjugates of its first half, backwards.
fn whole_spectrum(halves: &Tensor, shape: &[i64]) -> Result<Tensor> {
    let (half, length) = (row_length(halves.shape()), row_length(shape));
    let mut whole =
        Numbers::filled(halves.memory(), Complex64::ZERO, halves.len() / half * length)?;
    for (given, row) in
        zip(halves.numbers::<Complex64>()?.chunks_exact(half), whole.chunks_exact_mut(length))
    {
        for (at, number) in row.iter_mut().enumerate() {
            *number = if at < half { given[at] } else { given[length - at].conj() };
        }
    }
    Tensor::from_numbers(halves.memory(), shape, whole.iter().copied())
}
