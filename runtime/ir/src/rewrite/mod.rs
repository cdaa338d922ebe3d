//! Rewriting: folding, patterns run to a fixed point, and the removal of dead code.

mod constants;
mod dead;
mod driver;
mod fold;

use std::ops::{Deref, DerefMut};

use opsmith_spec::Trait;

pub use self::driver::rewrite;
pub use self::fold::Folded;
use crate::base::Result;
use crate::declared::Builder;
use crate::graph::{InsertPoint, Ir, Op, OpId, ValueId};
use crate::interned::{AttrId, TypeId};

/// What a pattern changes the IR with: a [`Builder`] that inserts before the op being rewritten,
/// and through that the [`Ir`] with all its edits.
pub struct Rewriter<'a, 'c> {
    builder: Builder<'a, 'c>,
}

impl<'a, 'c> Rewriter<'a, 'c> {
    /// A rewriter whose new ops go before `op`, and have its location.
    pub fn new(ir: &'a mut Ir<'c>, op: impl Into<OpId>) -> Self {
        let op = op.into();
        let location = ir.op(op).location();
        let mut builder = Builder::new(ir, InsertPoint::Before(op));
        builder.set_location(location);
        Self { builder }
    }

    /// Replaces an op by values or constants. Its dialect makes the ops for the constants; if it
    /// cannot, nothing changes and the answer is `false`.
    pub fn replace_with(&mut self, op: impl Into<OpId>, with: impl Into<Folded>) -> Result<bool> {
        let (op, with) = (op.into(), with.into());
        let parts = match &with {
            Folded::Each(parts) => parts,
            one => std::slice::from_ref(one),
        };
        let (wanted, given) = (self.op(op).results().len(), parts.len());
        if wanted != given {
            return Err(self.op(op).error(format!("has {wanted} results, but folded to {given}")));
        }
        let mut values = smallvec::SmallVec::<[ValueId; 2]>::new();
        let mut made = smallvec::SmallVec::<[OpId; 2]>::new();
        for (index, part) in parts.iter().enumerate() {
            let result = self.op(op).results().ids()[index];
            let ty = self.value(result).type_id();
            let value = match *part {
                Folded::Value(value) => Some(value),
                Folded::Constant(attr) => self.materialize(op, attr, ty).inspect(|&value| {
                    made.extend(self.value(value).defining_op().map(OpId::from));
                }),
                Folded::Each(_) => None,
            };
            match value.filter(|&value| value != result && self.value(value).type_id() == ty) {
                Some(value) => values.push(value),
                None => return self.erase_ops(&made).map(|()| false),
            }
        }
        self.replace_op(op, &values).map(|()| true)
    }

    /// Has the dialect of `op` build a constant.
    fn materialize(&mut self, op: OpId, value: AttrId, ty: TypeId) -> Option<ValueId> {
        let materialize = self.op(op).info().dialect?.dialect.materialize_constant?;
        materialize(&mut self.builder, value, ty)
    }
}

impl<'a, 'c> Deref for Rewriter<'a, 'c> {
    type Target = Builder<'a, 'c>;

    fn deref(&self) -> &Self::Target {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

/// Whether the regions of an op are rewritten on their own.
fn is_isolated(op: Op<'_>) -> bool {
    op.has_trait(Trait::IsolatedFromAbove) && op.regions().len() > 0
}
