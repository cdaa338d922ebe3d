//! Sums of products. Each op arranges its operands as batches of matrices, and multiplies those.

use std::iter::zip;
use std::num::Wrapping;

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2, LinalgScalar};
use num_complex::{Complex32, Complex64};
use opsmith_ir::run::{Dims, Machine, Places};
use opsmith_ir::{Diagnostic, FloatFormat, Result, Value};

use super::numbers::{Complexes, Kind, RustNumber};
use super::tensor::{Numbers, Tensor, axes, count, other_axes, spend};
use crate::*;

/// Below so many products, packing matrices for the fast routine takes longer than a plain loop.
const FEW_PRODUCTS: usize = 1024;

/// How many of the fast routine's products take as long as other work on one element.
const PRODUCTS_AT_ONCE: usize = 16;

pub(super) fn dot(op: DotOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let (lhs, rhs) = (Tensor::take(machine, op.lhs())?, Tensor::take(machine, op.rhs())?);
    contract(machine, op.result(), (&lhs, &[lhs.rank() as i64 - 1]), (&rhs, &[0]), 0)
}

pub(super) fn dot_general(op: DotGeneralOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let (lhs, rhs) = (Tensor::take(machine, op.lhs())?, Tensor::take(machine, op.rhs())?);
    let numbers = op.dot_dimension_numbers();
    let left = [numbers.lhs_batching_dimensions(), numbers.lhs_contracting_dimensions()].concat();
    let right = [numbers.rhs_batching_dimensions(), numbers.rhs_contracting_dimensions()].concat();
    contract(
        machine,
        op.result(),
        (&lhs, &left),
        (&rhs, &right),
        numbers.lhs_batching_dimensions().len(),
    )
}

/// Each operand comes with its dimensions that pair up: so many batching ones, and then those to
/// sum over.
fn contract(
    machine: &mut Machine<'_>,
    result: Value<'_>,
    (lhs, left): (&Tensor, &[i64]),
    (rhs, right): (&Tensor, &[i64]),
    batching: usize,
) -> Result<Tensor> {
    let (left, right) = (axes(left, lhs.rank())?, axes(right, rhs.rank())?);
    ensure!(
        lhs.sizes(&left) == rhs.sizes(&right),
        "pairs dimensions of different sizes in the shapes {:?} and {:?}",
        lhs.shape(),
        rhs.shape()
    );
    let (rows, columns) = (other_axes(&left, lhs.rank()), other_axes(&right, rhs.rank()));
    let lhs = lhs.transposed(&[&left[..batching], &rows, &left[batching..]].concat())?;
    let rhs = rhs.transposed(&[right, columns].concat())?;
    multiply(machine, Kind::of(result)?, &lhs, &rhs, batching, left.len() - batching)
}

pub(super) fn einsum(op: EinsumOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let (lhs, rhs) = (Tensor::take(machine, op.lhs())?, Tensor::take(machine, op.rhs())?);
    let formula = op.einsum_config().split_once("->");
    let Some(((left, right), out)) =
        formula.and_then(|(from, to)| Some((from.split_once(',')?, to)))
    else {
        fail!("needs a formula such as \"ij,jk->ik\"");
    };
    sum_by_letters(machine, op.result(), [(&lhs, left), (&rhs, right)], out)
}

pub(super) fn unary_einsum(op: UnaryEinsumOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    let Some((letters, out)) = op.einsum_config().split_once("->") else {
        fail!("needs a formula such as \"ij->j\"");
    };
    let one = Tensor::from_numbers(machine.memory(), &[], [1.0_f32])?;
    sum_by_letters(machine, op.result(), [(&operand, letters), (&one, "")], out)
}

fn sum_by_letters(
    machine: &mut Machine<'_>,
    result: Value<'_>,
    operands: [(&Tensor, &str); 2],
    out: &str,
) -> Result<Tensor> {
    let letters_of = |text: &str| Vec::from_iter(text.chars().filter(|it| !it.is_whitespace()));
    let [(lhs, left), (rhs, right)] = operands.map(|(tensor, text)| (tensor, letters_of(text)));
    let out = letters_of(out);
    let mut sizes = std::collections::BTreeMap::new();
    for (tensor, letters) in [(lhs, &left), (rhs, &right)] {
        let is_plain =
            letters.len() == tensor.rank() && letters.iter().all(|it| it.is_alphabetic());
        ensure!(is_plain, "needs one letter for each dimension of the shape {:?}", tensor.shape());
        for (&letter, &size) in zip(letters, tensor.shape()) {
            let known = *sizes.entry(letter).or_insert(size);
            ensure!(known == size, "has the sizes {known} and {size} for '{letter}'");
        }
    }
    let letters_with = |is_wanted: &dyn Fn(bool, bool, bool) -> bool| {
        let has_role =
            |it: &char| is_wanted(left.contains(it), right.contains(it), out.contains(it));
        Vec::from_iter(sizes.keys().copied().filter(has_role))
    };
    let batch = letters_with(&|left, right, out| out && left && right);
    let rows = letters_with(&|_, right, out| out && !right);
    let columns = letters_with(&|left, _, out| out && !left);
    let summed = letters_with(&|_, _, out| !out);
    let produced = [&batch[..], &rows, &columns].concat();
    ensure!(
        produced.len() == out.len(),
        "needs the result's letters to be distinct ones of its operands"
    );

    // A letter that an operand has twice takes its diagonal, and one that it lacks repeats it.
    let arranged = |tensor: &Tensor, own: &[char], wanted: Vec<char>| {
        let strides = tensor.places().strides;
        let stride = |letter| {
            let matching = zip(own, &strides).filter(|(own, _)| *own == letter);
            matching.map(|(_, &stride)| stride).fold(0, i64::saturating_add)
        };
        let sizes = wanted.iter().map(|letter| sizes[letter]).collect();
        tensor.read(&Places { offset: 0, sizes, strides: wanted.iter().map(stride).collect() })
    };
    let lhs = arranged(lhs, &left, [&batch[..], &rows, &summed].concat())?;
    let rhs = arranged(rhs, &right, [&batch[..], &summed, &columns].concat())?;
    let product = multiply(machine, Kind::of(result)?, &lhs, &rhs, batch.len(), summed.len())?;
    let order = out.iter().filter_map(|letter| produced.iter().position(|it| it == letter));
    product.transposed(&Vec::from_iter(order))
}

/// Both operands start with the same `batching` dimensions. The last `summed` of `lhs` are those
/// that come next in `rhs`. The sums have at least the precision of `kind`, and of `f32`.
pub(super) fn multiply(
    machine: &mut Machine<'_>,
    kind: Kind,
    lhs: &Tensor,
    rhs: &Tensor,
    batching: usize,
    summed: usize,
) -> Result<Tensor> {
    let (outer, depth) = lhs.shape().split_at(lhs.rank() - summed);
    let columns = &rhs.shape()[batching + summed..];
    let shape = Dims::from_iter(outer.iter().chain(columns).copied());
    if lhs.is_empty() || rhs.is_empty() {
        return Tensor::zeros(machine.memory(), Kind::F32, &shape);
    }
    let sizes @ [rows, depth, columns] =
        [&outer[batching..], depth, columns].map(|it| count(it) as usize);
    let is_plain =
        matches!(kind, Kind::Int(_)) || (rows * depth).saturating_mul(columns) < FEW_PRODUCTS;
    spend(machine, [lhs.len().div_ceil(if is_plain { 1 } else { PRODUCTS_AT_ONCE }), columns])?;
    let multiply = match kind {
        Kind::Int(_) => multiply_as::<Wrapping<i64>>,
        Kind::F64 => multiply_as::<f64>,
        Kind::Float(_) => multiply_as::<f32>,
        Kind::Complex(Complexes(FloatFormat::F32)) => multiply_as::<Complex32>,
        Kind::Complex(_) => multiply_as::<Complex64>,
    };
    multiply(lhs, rhs, &shape, sizes, is_plain)
}

fn multiply_as<T: RustNumber + LinalgScalar>(
    lhs: &Tensor,
    rhs: &Tensor,
    shape: &[i64],
    [rows, depth, columns]: [usize; 3],
    is_plain: bool,
) -> Result<Tensor> {
    let mut sums = Numbers::filled(lhs.memory(), T::zero(), count(shape) as usize)?;
    let (left, right) = (lhs.numbers::<T>()?, rhs.numbers::<T>()?);
    let pairs = zip(left.chunks_exact(rows * depth), right.chunks_exact(depth * columns));
    for ((a, b), c) in zip(pairs, sums.chunks_exact_mut(rows * columns)) {
        if is_plain {
            add_products(a, b, c, depth, columns);
            continue;
        }
        let a = ArrayView2::from_shape((rows, depth), a).map_err(Diagnostic::error)?;
        let b = ArrayView2::from_shape((depth, columns), b).map_err(Diagnostic::error)?;
        let mut c = ArrayViewMut2::from_shape((rows, columns), c).map_err(Diagnostic::error)?;
        general_mat_mul(T::one(), &a, &b, T::zero(), &mut c);
    }
    Tensor::from_numbers(lhs.memory(), shape, sums.iter().copied())
}

fn add_products<T: LinalgScalar>(a: &[T], b: &[T], c: &mut [T], depth: usize, columns: usize) {
    for (factors, sums) in zip(a.chunks_exact(depth), c.chunks_exact_mut(columns)) {
        for (&factor, row) in zip(factors, b.chunks_exact(columns)) {
            zip(&mut *sums, row).for_each(|(sum, &other)| *sum = *sum + factor * other);
        }
    }
}
