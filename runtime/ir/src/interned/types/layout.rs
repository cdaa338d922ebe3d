//! Where the elements of a memref are in memory.

use smallvec::{SmallVec, smallvec};

use super::{DYNAMIC, MemRefType};
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::interned::attrs::AttrData;
use crate::interned::{AffineExpr, AffineKind, AffineMapAttr, AffineOp, AttrId, StridedLayoutAttr};

/// A layout as a sum of indices times strides. Any part may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strides {
    offset: i64,
    strides: SmallVec<[i64; 4]>,
}

impl Strides {
    /// Where the first element is.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// For each dimension, how many elements apart its neighbours are.
    pub fn strides(&self) -> &[i64] {
        &self.strides
    }

    /// Adds `factor` times an expression, unless that divides a dimension.
    fn add(&mut self, expr: AffineExpr<'_>, factor: i64) -> Option<()> {
        let value = |expr: AffineExpr<'_>| expr.as_constant().unwrap_or(DYNAMIC);
        let (slot, term) = match expr.kind() {
            AffineKind::Dim(dim) => (self.strides.get_mut(dim)?, factor),
            AffineKind::Binary(AffineOp::Add, lhs, rhs) => {
                return self.add(lhs, factor).and_then(|()| self.add(rhs, factor));
            }
            AffineKind::Binary(AffineOp::Mul, lhs, rhs) if rhs.is_symbolic() => {
                return self.add(lhs, combine(factor, value(rhs), i64::checked_mul));
            }
            AffineKind::Binary(..) => return None,
            _ => (&mut self.offset, combine(factor, value(expr), i64::checked_mul)),
        };
        *slot = combine(*slot, term, i64::checked_add);
        Some(())
    }
}

fn combine(lhs: i64, rhs: i64, op: fn(i64, i64) -> Option<i64>) -> i64 {
    if lhs == DYNAMIC || rhs == DYNAMIC { DYNAMIC } else { op(lhs, rhs).unwrap_or(DYNAMIC) }
}

impl MemRefType<'_> {
    /// The layout as strides, if it can be stated so.
    pub fn strides(self) -> Option<Strides> {
        let mut result = Strides { offset: 0, strides: smallvec![0; self.rank()] };
        let Some(layout) = self.layout() else {
            let mut stride = 1;
            for (slot, &size) in result.strides.iter_mut().zip(self.shape()).rev() {
                *slot = stride;
                stride = combine(stride, if size > 0 { size } else { DYNAMIC }, i64::checked_mul);
            }
            return Some(result);
        };
        if let Some(strided) = layout.cast::<StridedLayoutAttr>() {
            return Some(Strides { offset: strided.offset(), strides: strided.strides().into() });
        }
        let map = layout.cast::<AffineMapAttr>().filter(|map| map.num_results() == 1)?;
        result.add(map.result(0)?, 1)?;
        Some(result)
    }

    /// Whether the layout has strides, and the last of them, if any, is one.
    pub fn has_unit_last_stride(self) -> bool {
        self.strides().is_some_and(|layout| layout.strides.last().is_none_or(|&last| last == 1))
    }
}

/// Checks a layout against a rank, and drops it if it is the default.
pub(super) fn normal_layout(
    context: &Context,
    layout: Option<AttrId>,
    rank: usize,
) -> Result<Option<AttrId>> {
    let Some(attr) = layout.map(|id| context.attr(id)) else { return Ok(None) };
    if let Some(map) = attr.cast::<AffineMapAttr>() {
        if map.num_dims() != rank {
            return Err(Diagnostic::error(format_args!(
                "memref layout mismatch between rank and affine map: {rank} != {}",
                map.num_dims()
            )));
        }
        return Ok(layout.filter(|_| !map.is_identity()));
    }
    if attr.cast::<StridedLayoutAttr>().is_some_and(|layout| layout.strides().len() != rank) {
        return Err(Diagnostic::error("expected the number of strides to match the rank"));
    }
    if !attr.has_interface("MemRefLayoutAttrInterface") {
        return Err(Diagnostic::error(format_args!("expected a memref layout, but got {attr}")));
    }
    Ok(layout)
}

/// Checks a memory space, and drops it if it is the default.
pub(super) fn normal_memory_space(
    context: &Context,
    space: Option<AttrId>,
) -> Result<Option<AttrId>> {
    match space.map(|id| context.attr(id).data()) {
        Some(AttrData::Integer(_, value)) if value.is_zero() => Ok(None),
        None
        | Some(
            AttrData::Integer(..)
            | AttrData::String(_)
            | AttrData::Dictionary(_)
            | AttrData::Dialect(_)
            | AttrData::Opaque(..),
        ) => Ok(space),
        Some(_) => Err(Diagnostic::error("unsupported memory space Attribute")),
    }
}
