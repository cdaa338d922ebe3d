//! The hooks of `memref.alloc`, `memref.alloca` and `memref.realloc`.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{
    AffineMapAttr, Id, MemRefType, Op, OpId, Result, Rewriter, StridedLayoutAttr, TypeId, Use,
    ValueId, Values,
};

use super::layout::{is_identity, with_layout};
use super::scopes::may_be_scope;
use super::{AllocOp, AllocaOp, DeallocOp, ReallocOp, StoreOp, replace_by_cast};
use crate::regions::retyped;
use crate::sizes::{check_dynamic_sizes, count_dynamic, settled_sizes};

fn check_operands(
    op: Op<'_>,
    ty: MemRefType<'_>,
    sizes: Values<'_>,
    symbols: Values<'_>,
) -> Result {
    check_dynamic_sizes(op, ty.shape(), sizes)?;
    let wanted = ty.layout().map_or(0, |layout| match layout.cast::<StridedLayoutAttr>() {
        Some(strided) => count_dynamic(strided.strides()) + count_dynamic(&[strided.offset()]),
        None => layout.cast().map_or(symbols.len(), AffineMapAttr::num_symbols),
    });
    op.require(
        symbols.len() == wanted,
        format_args!(
            "symbol operand count does not equal memref symbol count: expected {wanted}, got {}",
            symbols.len()
        ),
    )
}

impl Verify for AllocOp<'_> {
    fn verify(self) -> Result {
        check_operands(*self, self.memref_type(), self.dynamic_sizes(), self.symbol_operands())
    }
}

impl Verify for AllocaOp<'_> {
    fn verify(self) -> Result {
        self.require(
            self.ancestors().any(may_be_scope),
            "requires an ancestor op with AutomaticAllocationScope trait",
        )?;
        check_operands(*self, self.memref_type(), self.dynamic_sizes(), self.symbol_operands())
    }
}

impl Verify for ReallocOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.source_type(), self.result_type());
        let both =
            format_args!("specified for source memref type '{from}' and result memref type '{to}'");
        let fault = if !is_identity(from) {
            format!("unsupported layout for source memref type '{from}'")
        } else if !is_identity(to) {
            format!("unsupported layout for result memref type '{to}'")
        } else if from.memory_space() != to.memory_space() {
            format!("different memory spaces {both}")
        } else if from.element_type() != to.element_type() {
            format!("different element types {both}")
        } else if to.has_static_shape() == self.dynamic_result_size().is_some() {
            let which = if to.has_static_shape() { "unnecessary" } else { "missing" };
            format!("{which} dimension operand for result type '{to}'")
        } else {
            return Ok(());
        };
        Err(self.plain_error(fault))
    }
}

/// Erases an allocation that is only written and freed, with the ops that do so. Tells whether it has.
fn erase_if_never_read(rewriter: &mut Rewriter<'_, '_>, op: OpId, buffer: ValueId) -> Result<bool> {
    let buffer = rewriter.value(buffer);
    let reads_nothing = |used: Use<'_>| {
        used.op.is::<DeallocOp>()
            || used.op.cast::<StoreOp>().is_some_and(|it| it.value() != buffer)
    };
    if !buffer.uses().all(reads_nothing) {
        return Ok(false);
    }
    let doomed: Vec<_> = buffer.uses().map(|used| used.op.id()).chain([op]).collect();
    rewriter.erase_ops(&doomed).map(|()| true)
}

/// The type and the remaining sizes of an op that makes a buffer, if some of its sizes are constants.
pub(super) fn settled_type(
    op: Op<'_>,
    ty: MemRefType<'_>,
    sizes: Values<'_>,
) -> Option<(TypeId, Vec<ValueId>)> {
    let sizes = settled_sizes(op, ty.shape(), sizes)?;
    let settled = with_layout(ty, &Mixed::numbers(&sizes), ty.layout()).ok()?;
    Some((settled.id(), Mixed::values(&sizes)))
}

macro_rules! simplify_allocations {
    ($($op:ident)*) => {$(
        impl Canonicalize for $op<'_> {
            fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
                if erase_if_never_read(rewriter, op.into(), op.result())? {
                    return Ok(());
                }
                let Some(view) = rewriter.get(op) else { return Ok(()) };
                let Some((ty, sizes)) = settled_type(*view, view.memref_type(), view.dynamic_sizes())
                else {
                    return Ok(());
                };
                let new = retyped(rewriter, op, ty)?;
                Self::set_dynamic_sizes(rewriter, new, &sizes)?;
                replace_by_cast(rewriter, op.into(), new.result())
            }
        }
    )*};
}

simplify_allocations!(AllocOp AllocaOp);

impl Canonicalize for ReallocOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        erase_if_never_read(rewriter, op.into(), op.result()).map(drop)
    }
}
