//! The rules of `transfer_read` and `transfer_write`.

use opsmith_ir::hooks::{MemoryEffects, Verify};
use opsmith_ir::{
    AffineMapAttr, ArrayOf, BaseMemRefType, ComplexType, Effect, Op, Result, ShapedType, TypeId,
    Value, Values, VectorType,
};

use super::bitcast::row_bits;
use super::dim::{Dim, UNIT, vector_of};
use super::memory::check_index_count;
use super::{TransferReadOp, TransferWriteOp};

/// What a read and a write have in common.
#[derive(Clone, Copy)]
pub(super) struct Transfer<'a> {
    pub(super) op: Op<'a>,
    pub(super) base: Value<'a>,
    pub(super) base_type: ShapedType<'a>,
    pub(super) indices: Values<'a>,
    pub(super) map: AffineMapAttr<'a>,
    pub(super) mask: Option<Value<'a>>,
    pub(super) in_bounds: ArrayOf<'a, bool>,
    pub(super) vector: VectorType<'a>,
}

macro_rules! transfers {
    ($($op:ident $vector:ident $effect:ident,)*) => {$(
        impl<'a> From<$op<'a>> for Transfer<'a> {
            fn from(op: $op<'a>) -> Self {
                Self {
                    op: *op,
                    base: op.base(),
                    base_type: op.base_type(),
                    indices: op.indices(),
                    map: op.permutation_map(),
                    mask: op.mask(),
                    in_bounds: op.in_bounds(),
                    vector: op.$vector(),
                }
            }
        }

        impl MemoryEffects for $op<'_> {
            fn memory_effects(self) -> &'static [Effect] {
                if self.base_type().is::<BaseMemRefType>() { &[Effect::$effect] } else { &[] }
            }

            fn affected(self, _: Effect) -> Option<Vec<opsmith_ir::ValueId>> {
                Some(vec![self.base().id()])
            }
        }
    )*};
}

transfers!(TransferReadOp vector_type Read, TransferWriteOp value_to_store_type Write,);

/// The type of a transfer's mask, which has the dimensions that do not repeat, in the order of
/// the base.
pub(super) fn mask_type<'a>(
    vector: VectorType<'a>,
    map: AffineMapAttr<'_>,
) -> Option<VectorType<'a>> {
    let pairs = map.results().zip(Dim::all(vector));
    let mut dims: Vec<_> =
        pairs.filter_map(|(result, dim)| Some((result.as_dim()?, dim))).collect();
    dims.sort_by_key(|&(position, _)| position);
    dims.dedup_by_key(|&mut (position, _)| position);
    let unit = dims.is_empty().then_some(UNIT);
    vector_of(dims.iter().map(|&(_, dim)| dim).chain(unit), vector.context().ty(TypeId::I1)).ok()
}

impl Transfer<'_> {
    fn check_indices(self) -> Result {
        if self.base_type.rank().is_none() {
            return Err(self.op.error("requires source to be a memref or ranked tensor type"));
        }
        check_index_count(self.op, *self.base_type, self.indices)
    }

    fn check_types(self) -> Result<(), String> {
        if self.op.attr("masked").is_some() {
            return Err("masked attribute has been removed. Use in_bounds instead.".into());
        }
        if self.base_type.is::<VectorType>() {
            return Err("requires source to be a memref or ranked tensor type".into());
        }
        let element = self.base_type.element_type();
        let element_rank = element.cast().map(VectorType::rank);
        let element_bits = match element.cast::<ComplexType>() {
            Some(complex) => row_bits(complex.element_type()).map(|bits| 2 * bits),
            None => row_bits(element),
        };
        let sizes = row_bits(*self.vector).zip(element_bits);
        if sizes.and_then(|(row, element)| row.checked_rem(element)).is_some_and(|rest| rest != 0) {
            let of = if element_rank.is_some() {
                "minor 1-D vector of the source"
            } else {
                "source element type"
            };
            return Err(format!(
                "requires the bitwidth of the minor 1-D vector to be an integral multiple of the \
                 bitwidth of the {of}"
            ));
        }
        let rank = self.vector.rank().checked_sub(element_rank.unwrap_or(0));
        let fault = if rank.is_none() {
            "requires source vector element and vector result ranks to match."
        } else if rank != Some(self.map.num_results()) {
            "requires a permutation_map with result dims of the same rank as the vector type"
        } else if element_rank.is_some() && self.mask.is_some() {
            "does not support masks with vector element type"
        } else if self.map.num_symbols() != 0 {
            "requires permutation_map without symbols"
        } else if Some(self.map.num_dims()) != self.base_type.rank() {
            "requires a permutation_map with input dims of the same rank as the source type"
        } else {
            return self.check_lanes();
        };
        Err(fault.into())
    }

    fn check_lanes(self) -> Result<(), String> {
        let masks = self.mask.and_then(|mask| Some((mask_type(self.vector, self.map)?, mask.ty())));
        if let Some((inferred, found)) = masks.filter(|(inferred, found)| inferred != found) {
            return Err(format!(
                "inferred mask type ('{inferred}') and mask operand type ('{found}') don't match"
            ));
        }
        if self.map.num_results() != self.in_bounds.len() {
            return Err(format!(
                "expects the in_bounds attr of same rank as permutation_map results: {} vs \
                 inBounds of size: {}",
                self.map,
                self.in_bounds.len()
            ));
        }
        Ok(())
    }

    fn check_map(self) -> Result {
        let mut seen = vec![false; self.map.num_dims()];
        for result in self.map.results().filter(|result| result.as_constant() != Some(0)) {
            let fault = match result.as_dim() {
                None => {
                    "a projected permutation_map (at most one dim or the zero constant can appear \
                     in each result)"
                }
                Some(dim) if std::mem::replace(&mut seen[dim], true) => {
                    "a permutation_map that is a permutation (found one dim used more than once)"
                }
                Some(_) => continue,
            };
            return Err(self.op.error(format!("requires {fault}")));
        }
        Ok(())
    }
}

impl Verify for TransferReadOp<'_> {
    fn verify(self) -> Result {
        let transfer = Transfer::from(self);
        transfer.check_indices()?;
        transfer.check_types().map_err(|fault| self.error(fault))?;
        let (element, padding) = (self.base_type().element_type(), self.padding().ty());
        let fault = match element.is::<VectorType>() {
            true if element != padding => "source element type and padding type to match.",
            false if !padding.has_interface("VectorElementTypeInterface") => {
                "valid padding vector elemental type"
            }
            false if element != padding => "formal padding and source of the same elemental type",
            _ => return transfer.check_map(),
        };
        Err(self.error(format!("requires {fault}")))
    }
}

impl Verify for TransferWriteOp<'_> {
    fn verify(self) -> Result {
        let transfer = Transfer::from(self);
        transfer.check_indices()?;
        if transfer.map.results().any(|result| result.as_constant() == Some(0)) {
            return Err(self.error("should not have broadcast dimensions"));
        }
        transfer.check_types().map_err(|fault| self.error(fault))?;
        transfer.check_map()?;
        let (base, results) = (self.base_type(), self.results().len());
        let tensors = usize::from(!base.is::<BaseMemRefType>());
        if results != tensors {
            return Err(self.error(format!(
                "expected the number of tensor results ({results}) to be equal to the number of \
                 output tensors ({tensors})"
            )));
        }
        match self.result_type() {
            Some(result) if result != base => Err(self.error(format!(
                "expected type of operand #1 ('{base}') to match type of corresponding result \
                 ('{result}')"
            ))),
            _ => Ok(()),
        }
    }
}
