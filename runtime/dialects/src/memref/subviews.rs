//! The hooks of `memref.subview`.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::slices::Mixed;
use opsmith_ir::slices::Slice;
use opsmith_ir::{Builder, Diagnostic, Id, MemRefType, Result, Rewriter, TypeId, Value, ValueId};

use super::casts::can_stand_for;
use super::layout::Layout;
use super::{SubViewOp, replace_by_cast, uncast};
use crate::regions::retyped;
use crate::sizes::{is_prefix, is_whole, kept_dims};

impl<'a> SubViewOp<'a> {
    /// Builds the view of a slice that keeps every dimension, and infers its type.
    pub fn build_slice(
        b: &mut Builder<'_, '_>,
        source: ValueId,
        slice: &Slice,
    ) -> Result<Id<Self>> {
        let ty = b.type_of(source);
        let strided = ty.cast::<MemRefType>().and_then(|ty| Some((ty, Layout::of(ty)?)));
        let (ty, layout) =
            strided.ok_or_else(|| Diagnostic::error(format!("base type '{ty}' is not strided")))?;
        let lists = [&slice.offsets, &slice.sizes, &slice.strides];
        let [offsets, sizes, strides] = lists.map(|list| Mixed::values(list));
        let numbers = lists.map(|list| Mixed::numbers(list));
        let ty = layout.sliced(slice).to_type(ty)?;
        Self::build(
            b,
            ty,
            source,
            &offsets,
            &sizes,
            &strides,
            &numbers[0],
            &numbers[1],
            &numbers[2],
        )
    }

    /// The dimensions of the source that the result has. In a valid op, the others have size 1.
    pub(super) fn kept_dims(self) -> Option<Vec<usize>> {
        let full = Layout::of(self.source_type())?.sliced(&Slice::of(*self)?);
        full.dims_kept_in(&Layout::of(self.result_type())?)
    }

    /// A buffer that is the same as the result.
    fn equal_buffer(self, slice: &Slice) -> Option<Value<'a>> {
        let (source, ty) = (self.source(), self.source_type());
        if ty.rank() != self.result_type().rank() || !can_stand_for(*ty, self.result().ty()) {
            return None;
        }
        let repeats = |inner: SubViewOp<'_>| {
            is_prefix(slice) && Slice::of(*inner).is_some_and(|it| it.sizes == slice.sizes)
        };
        (is_whole(slice, ty.shape()) || source.defined_by().is_some_and(repeats)).then_some(source)
    }

    /// The type of the result, given a more precise source and slice.
    fn type_with(self, source: Value<'_>, slice: &Slice) -> Option<TypeId> {
        let (source, old) = (source.ty().cast::<MemRefType>()?, self.result_type());
        if slice.out_of_bounds(source.shape()).is_some() {
            return None;
        }
        let layout = Layout::of(source)?.sliced(slice).picked(&self.kept_dims()?);
        if Layout::of(old).as_ref() == Some(&layout) {
            return Some(old.id());
        }
        layout.to_type(old).ok().filter(|new| can_stand_for(**new, *old)).map(|new| new.id())
    }
}

impl Verify for SubViewOp<'_> {
    fn verify(self) -> Result {
        let (base, given) = (self.source_type(), self.result_type());
        let fail = |message: String| Err(self.plain_error(message));
        let slice = Slice::of(*self).unwrap_or_default();
        slice.verify_lengths(*self, base.rank(), base.rank())?;
        if base.memory_space() != given.memory_space() {
            return fail(format!(
                "different memory spaces specified for base memref type '{base}' and subview memref type '{given}'"
            ));
        }
        let Some(layout) = Layout::of(base) else {
            return fail(format!("base type '{base}' is not strided"));
        };
        let full = layout.sliced(&slice).to_type(base)?;
        let mismatch = |part: &str| {
            fail(format!(
                "expected result type to be '{full}' or a rank-reduced version. (mismatch of result {part}), but got '{given}'"
            ))
        };
        if given.rank() > full.rank() {
            return fail(format!(
                "expected result rank to be smaller or equal to the source rank, but got '{given}'"
            ));
        }
        if kept_dims(full.shape(), given.shape()).is_none() {
            return mismatch("sizes");
        }
        if full.element_type() != given.element_type() {
            return fail(format!(
                "expected result element type to be '{}', but got '{given}'",
                full.element_type()
            ));
        }
        if self.kept_dims().is_none() {
            return mismatch("layout");
        }
        slice.out_of_bounds(base.shape()).map_or(Ok(()), fail)
    }
}

impl Canonicalize for SubViewOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let Some(written) = Slice::of(*view) else { return Ok(()) };
        let (source, slice) = (uncast(view.source()), written.folded(rewriter));
        if let Some(equal) = view.equal_buffer(&slice).map(Value::id) {
            return replace_by_cast(rewriter, op.into(), equal);
        }
        if source == view.source() && slice == written {
            return Ok(());
        }
        let Some(ty) = view.type_with(source, &slice) else { return Ok(()) };
        let source = source.id();
        let new = retyped(rewriter, op, ty)?;
        Self::set_source(rewriter, new, source)?;
        slice.store(rewriter, new)?;
        replace_by_cast(rewriter, op.into(), new.result())
    }
}
