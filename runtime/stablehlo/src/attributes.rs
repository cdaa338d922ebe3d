//! The checks of the dialect's types and attributes.

use std::iter::zip;

use opsmith_ir::hooks::{Verify, VerifyEncoding};
use opsmith_ir::{DYNAMIC, FlatSymbolRefAttr, RankedTensorType, Result, Type};

use crate::types::is_8_bit_float;
use crate::{
    AxisRefAttr, BoundsAttr, DotAlgorithmAttr, FutureType, MeshAttr, ReplicaGroupMeshAxesAttr,
    ResultAccuracyAttr, ResultAccuracyMode, TypeExtensionsAttr,
};

impl Verify for FutureType<'_> {
    fn verify(self) -> Result {
        for ty in self.types() {
            ensure!(
                ty.is::<RankedTensorType>(),
                "future element type must be a ranked tensor, but got '{ty}'"
            );
        }
        Ok(())
    }
}

impl VerifyEncoding for BoundsAttr<'_> {
    fn verify_encoding(self, shape: &[i64], element: Type<'_>) -> Result {
        let plain = || RankedTensorType::get(self.context(), shape, element).map(|tensor| *tensor);
        let (length, rank) = (self.bounds().len(), shape.len());
        ensure!(
            length == rank,
            "Bounds length is {length}, expected to be equal to rank({rank}) of the tensor '{}'",
            plain()?
        );
        for (dimension, (&size, &bound)) in zip(shape, self.bounds()).enumerate() {
            ensure!(
                size == DYNAMIC || bound == DYNAMIC,
                "Static dimension {dimension} cannot have a bound, use ShapedType::kDynamic to \
                 indicate a missing bound in tensor '{}'",
                plain()?
            );
        }
        Ok(())
    }
}

impl Verify for TypeExtensionsAttr<'_> {
    fn verify(self) -> Result {
        fail!("#stablehlo.type_extensions is only a spelling of #stablehlo.bounds")
    }
}

impl Verify for ResultAccuracyAttr<'_> {
    fn verify(self) -> Result {
        let (atol, rtol, ulps, mode) = (self.atol(), self.rtol(), self.ulps(), self.mode());
        ensure!(
            atol.is_sign_positive() && rtol.is_sign_positive() && ulps >= 0,
            "Negative tolerance"
        );
        let is_exact = atol == 0.0 && rtol == 0.0 && ulps == 0;
        ensure!(
            is_exact || mode == ResultAccuracyMode::Tolerance,
            "Invalid tolerances for ResultAccuracyAttr with mode {mode}, must be all zero."
        );
        Ok(())
    }
}

/// The algorithms that some hardware has, but for those on 8-bit floats: the format of both
/// operands, that of the sum, and the numbers of products that one product may be made of.
const ALGORITHMS: &[(&str, &str, &[i64])] = &[
    ("f16", "f16", &[1]),
    ("f16", "f32", &[1]),
    ("bf16", "bf16", &[1]),
    ("bf16", "f32", &[1, 3, 6, 9]),
    ("tf32", "f32", &[1, 3]),
    ("f32", "f32", &[1]),
    ("f64", "f64", &[1]),
];

impl Verify for DotAlgorithmAttr<'_> {
    fn verify(self) -> Result {
        let (lhs, rhs) = (self.lhs_precision_type(), self.rhs_precision_type());
        let (lhs_parts, rhs_parts) = (self.lhs_component_count(), self.rhs_component_count());
        let (sum, steps) = (self.accumulation_type().to_string(), self.num_primitive_operations());
        let is_imprecise = self.allow_imprecise_accumulation();
        ensure!(lhs_parts > 0, "lhs component count must be positive");
        ensure!(rhs_parts > 0, "rhs component count must be positive");
        ensure!(steps > 0, "num primitive operations must be positive");

        let is_known = if is_8_bit_float(lhs) && is_8_bit_float(rhs) {
            sum == "f32" && steps == 1
        } else {
            let operands = lhs.to_string();
            let matches = |known: &(&str, &str, &[i64])| {
                known.0 == operands && known.1 == sum && known.2.contains(&steps)
            };
            lhs == rhs && !is_imprecise && ALGORITHMS.iter().any(matches)
        };
        ensure!(
            is_known && lhs_parts == 1 && rhs_parts == 1,
            "dot algorithm not known to be supported on any hardware: {{lhs:'{lhs}', rhs:'{rhs}', \
             accum:'{sum}', lhs_components:{lhs_parts}, rhs_components:{rhs_parts}, \
             primitive_ops:{steps}, imprecise:{}}}",
            u8::from(is_imprecise)
        );
        Ok(())
    }
}

impl Verify for ReplicaGroupMeshAxesAttr<'_> {
    fn verify(self) -> Result {
        if self.mesh().is::<FlatSymbolRefAttr>() {
            return Ok(());
        }
        let Some(mesh) = self.mesh().cast::<MeshAttr>() else {
            fail!("mesh must be a FlatSymbolRefAttr or MeshAttr")
        };
        for axis in self.axes() {
            let Some(name) = axis.cast().map(AxisRefAttr::name) else {
                fail!("expected AxisRefAttr in axes list")
            };
            ensure!(
                mesh.axes().iter().any(|axis| axis.name() == name),
                "axis '{name}' not found in mesh definition"
            );
        }
        Ok(())
    }
}
