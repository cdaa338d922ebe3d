//! Factors and solves batches of matrices, with `f64` or complex numbers of those.

use std::iter::zip;

use num_complex::{Complex64, ComplexFloat};
use opsmith_ir::Result;
use opsmith_ir::run::Machine;

use super::numbers::{Kind, RustNumber};
use super::tensor::{Tensor, spend};
use crate::{CholeskyOp, Transpose, TriangularSolveOp};

trait Field: RustNumber + ComplexFloat<Real = f64> + From<f64> {}

impl Field for f64 {}
impl Field for Complex64 {}

/// The sizes of a batch of square matrices, and the order of each.
fn square(matrices: &Tensor) -> Result<(&[i64], usize)> {
    match matrices.shape() {
        [batch @ .., rows, columns] if rows == columns => Ok((batch, *rows as usize)),
        shape => fail!("needs square matrices, but got the shape {shape:?}"),
    }
}

/// Transposes each matrix of a batch, if asked to.
fn flipped(matrices: Tensor, is_wanted: bool) -> Result<Tensor> {
    let Some(rows) = matrices.rank().checked_sub(2).filter(|_| is_wanted) else {
        return Ok(matrices);
    };
    matrices.transposed(&Vec::from_iter((0..rows).chain([rows + 1, rows])))
}

/// The other triangle of the result has zeros.
pub(super) fn cholesky(op: CholeskyOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let matrices = flipped(Tensor::take(machine, op.a())?, !op.lower())?;
    let (_, order) = square(&matrices)?;
    if matrices.is_empty() {
        return Ok(matrices);
    }
    spend(machine, [matrices.len(), order])?;
    let is_complex = matches!(matrices.kind(), Kind::Complex(_));
    let factor = if is_complex { lower_factors::<Complex64> } else { lower_factors::<f64> };
    flipped(factor(&matrices, order)?, !op.lower())
}

/// A matrix that is not positive definite gives NaNs, by which JAX's programs tell.
fn lower_factors<T: Field>(matrices: &Tensor, order: usize) -> Result<Tensor> {
    let mut numbers = matrices.numbers::<T>()?;
    for matrix in numbers.chunks_exact_mut(order * order) {
        if !factor_in_place(matrix, order) {
            matrix.fill(f64::NAN.into());
        }
    }
    Tensor::from_numbers(matrices.memory(), matrices.shape(), numbers.iter().copied())
}

fn factor_in_place<T: Field>(matrix: &mut [T], order: usize) -> bool {
    for row in 0..order {
        for column in 0..=row {
            let known = zip(&matrix[row * order..][..column], &matrix[column * order..]);
            let rest =
                known.fold(matrix[row * order + column], |rest, (&a, b)| rest - a * b.conj());
            matrix[row * order + column] = if column < row {
                rest / matrix[column * order + column]
            } else if rest.re() > 0.0 {
                rest.re().sqrt().into()
            } else {
                return false;
            };
        }
        matrix[row * order..][row + 1..order].fill(T::zero());
    }
    true
}

/// How to read the matrices of `a x = b`.
#[derive(Clone, Copy)]
struct Triangle {
    is_lower: bool,
    is_conjugate: bool,
    has_unit_diagonal: bool,
}

pub(super) fn triangular_solve(
    op: TriangularSolveOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    // `x a = b` is `a x = b` with all three transposed.
    let flips_a = (op.transpose_a() != Transpose::No) == op.left_side();
    let a = flipped(Tensor::take(machine, op.a())?, flips_a)?;
    let b = flipped(Tensor::take(machine, op.b())?, !op.left_side())?;
    let (batch, order) = square(&a)?;
    let fits = matches!(b.shape(), [own @ .., rows, _] if own == batch && *rows as usize == order);
    ensure!(fits, "needs a `b` that fits an `a` of shape {:?}", a.shape());
    if b.is_empty() {
        return flipped(b, !op.left_side());
    }
    spend(machine, [b.len(), order])?;
    let triangle = Triangle {
        is_lower: op.lower() != flips_a,
        is_conjugate: op.transpose_a() == Transpose::Adjoint,
        has_unit_diagonal: op.unit_diagonal(),
    };
    let is_complex = matches!(a.kind(), Kind::Complex(_));
    let solve = if is_complex { substitute::<Complex64> } else { substitute::<f64> };
    flipped(solve(&a, &b, order, triangle)?, !op.left_side())
}

fn substitute<T: Field>(
    a: &Tensor,
    b: &Tensor,
    order: usize,
    triangle: Triangle,
) -> Result<Tensor> {
    let (matrices, mut unknowns) = (a.numbers::<T>()?, b.numbers::<T>()?);
    let columns = b.shape()[b.rank() - 1] as usize;
    for (matrix, x) in
        zip(matrices.chunks_exact(order * order), unknowns.chunks_exact_mut(order * columns))
    {
        let entry = |row: usize, column: usize| {
            let entry = matrix[row * order + column];
            if triangle.is_conjugate { entry.conj() } else { entry }
        };
        for done in 0..order {
            let row = if triangle.is_lower { done } else { order - 1 - done };
            let solved = if triangle.is_lower { 0..row } else { row + 1..order };
            for column in 0..columns {
                let known =
                    solved.clone().map(|other| entry(row, other) * x[other * columns + column]);
                let rest = known.fold(x[row * columns + column], |rest, term| rest - term);
                x[row * columns + column] =
                    if triangle.has_unit_diagonal { rest } else { rest / entry(row, row) };
            }
        }
    }
    Tensor::from_numbers(b.memory(), b.shape(), unknowns.iter().copied())
}
