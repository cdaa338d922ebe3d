//! Fourier transforms, solvers and batch normalization.

use std::iter::zip;

use opsmith_ir::hooks::InferTypes;
use opsmith_ir::{ComplexType, Op, Result, Type, TypeId, Value};

use crate::checks::{at, check_same_elements, joined, spelled};
use crate::types::{
    Extent, all_shapes_agree, element, extents, shape, shapes_agree, sizes_agree, tensor,
};
use crate::{
    BatchNormGradOpInputs, BatchNormInferenceOpInputs, BatchNormTrainingOpInputs, CholeskyOpInputs,
    FftOpInputs, FftType, Transpose, TriangularSolveOpInputs,
};

/// In an `impl InferTypes`: all operands and results have one element type.
macro_rules! accept_same_elements {
    () => {
        accept_compatible_types!();

        fn check_written(self, inferred: &[Type<'_>], written: &[Type<'_>]) -> Result {
            check_same_elements(*self, [inferred, written].concat())
        }
    };
}

/// How many complex numbers the transform of some real ones has, less those that mirror others.
fn half_spectrum(length: i64) -> i64 {
    if length == 0 { 0 } else { length / 2 + 1 }
}

impl<'a> FftOpInputs<'a> {
    fn result_element(self) -> Result<Type<'a>> {
        let given = element(self.operand());
        match (self.fft_type(), given.cast::<ComplexType>()) {
            (FftType::Rfft, _) => {
                ensure!(
                    [TypeId::F32, TypeId::F64].contains(&given.id()),
                    "RFFT requires f32 or f64 input type, but is given '{given}'."
                );
                Ok(*ComplexType::get(self.context(), given)?)
            }
            (FftType::Irfft, Some(complex)) => Ok(complex.element_type()),
            (_, Some(_)) => Ok(given),
            (_, None) => fail!(
                "FFT/IFFT/IRFFT take a complex tensor as input, but is given '{}'.",
                self.operand().ty()
            ),
        }
    }
}

impl InferTypes for FftOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (operand, lengths) = (shape(self.operand()), self.fft_length());
        let (rank, count) = (operand.len(), lengths.len());
        ensure!((1..=3).contains(&count), "rank must be between 1 and 3, but got {count}.");
        let element = self.result_element()?;
        ensure!(
            rank >= count,
            "operand rank must not be less than fft rank of {count} for operand of type '{}'.",
            self.operand().ty()
        );

        let (inner, last) = (&operand[rank - count..], lengths[count - 1]);
        let both = || format!("Got: {} but wanted {}", joined(operand), joined(lengths));
        let mut result = extents(self.operand().ty());
        match self.fft_type() {
            FftType::Rfft => {
                ensure!(
                    shapes_agree(inner, lengths),
                    "RFFT requires innermost dimensions to be compatible with fft_length. {}.",
                    both()
                );
                result[rank - 1] = Extent::Static(half_spectrum(last));
            }
            FftType::Irfft => {
                for (&size, &length) in zip(inner, &lengths[..count - 1]) {
                    ensure!(
                        sizes_agree(size, length),
                        "IRFFT requires non-final dimensions to be compatible with fft_length. \
                         {}, and {size} != {length}.",
                        both()
                    );
                }
                ensure!(
                    sizes_agree(operand[rank - 1], half_spectrum(last)),
                    "IRFFT requires innermost dimension to be compatible with fft_length[-1]/2+1. \
                     Got: {} but fft_length is {}.",
                    operand[rank - 1],
                    joined(lengths)
                );
                result[rank - 1] = Extent::Static(last);
            }
            _ => {}
        }
        Ok(vec![tensor(element, &result)?])
    }
}

impl InferTypes for CholeskyOpInputs<'_> {
    accept_same_elements!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let a = shape(self.a());
        let &[.., rows, columns] = a else {
            fail!("argument 'a' must have rank >= 2, got shape {}.", joined(a))
        };
        ensure!(
            sizes_agree(rows, columns),
            "minor dimensions of 'a' must have equal size, got shape {}.",
            joined(a)
        );
        Ok(vec![self.a().ty().id()])
    }
}

impl InferTypes for TriangularSolveOpInputs<'_> {
    accept_same_elements!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        check_same_elements(*self, self.operands().types())?;
        let (a, b) = (self.a().ty(), self.b().ty());
        let Some((a_batch, &[rows, columns])) = shape(self.a()).split_last_chunk() else {
            fail!("operand 'a' must have rank >= 2, but got '{a}'");
        };
        ensure!(
            sizes_agree(rows, columns),
            "two minor dimensions of operand 'a' must be compatible, but got '{a}'"
        );
        let b_parts =
            shape(self.b()).split_last_chunk().filter(|(batch, _)| batch.len() == a_batch.len());
        let Some((b_batch, &[b_rows, b_columns])) = b_parts else {
            fail!("operands must have equal rank, but got '{a}' and '{b}'");
        };
        ensure!(
            sizes_agree(columns, if self.left_side() { b_rows } else { b_columns }),
            "shared dimension of operands 'a' and 'b' must be compatible, but got '{a}' and '{b}'"
        );
        ensure!(
            shapes_agree(a_batch, b_batch),
            "batch dimensions of the operands must be compatible, but got '{a}' and '{b}'"
        );
        ensure!(
            self.transpose_a() != Transpose::Invalid,
            "Invalid transpose option value for triangular solve"
        );
        Ok(vec![b.id()])
    }
}

/// The type of the normalized tensor, and twice that of a tensor with a number for each feature.
fn normalized(
    op: Op<'_>,
    batches: &[Value<'_>],
    vectors: &[Value<'_>],
    feature_index: i64,
) -> Result<Vec<TypeId>> {
    check_same_elements(op, op.operands().types())?;
    ensure!(
        all_shapes_agree(batches.iter().copied()),
        "expects multi-dimensional operands to have compatible shapes."
    );
    ensure!(
        all_shapes_agree(vectors.iter().copied()),
        "expects single-dimensional operands to have compatible shapes."
    );
    let batch = batches[0].ty();
    let Some(features) = at(&extents(batch), feature_index) else {
        fail!(
            "expects featureIndex to be smaller than the rank of multi-dimensional operands; got \
             featureIndex {feature_index}, and rank {}.",
            shape(batches[0]).len()
        );
    };
    for &size in vectors.iter().flat_map(|&vector| shape(vector)) {
        ensure!(
            sizes_agree(size, features.size()),
            "expects the size of single-dimensional operands to be compatible with feature count, \
             but the size of single-dimensional operands is {} and the feature count is {}.",
            spelled(size),
            spelled(features.size())
        );
    }
    let vector = tensor(batch.scalar_type(), &[features])?;
    Ok(vec![batch.id(), vector, vector])
}

impl InferTypes for BatchNormInferenceOpInputs<'_> {
    accept_same_elements!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let vectors = [self.scale(), self.offset(), self.mean(), self.variance()];
        let mut types = normalized(*self, &[self.operand()], &vectors, self.feature_index())?;
        types.truncate(1);
        Ok(types)
    }
}

impl InferTypes for BatchNormTrainingOpInputs<'_> {
    accept_same_elements!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        normalized(*self, &[self.operand()], &[self.scale(), self.offset()], self.feature_index())
    }
}

impl InferTypes for BatchNormGradOpInputs<'_> {
    accept_same_elements!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let vectors = [self.scale(), self.mean(), self.variance()];
        normalized(*self, &[self.operand(), self.grad_output()], &vectors, self.feature_index())
    }
}
