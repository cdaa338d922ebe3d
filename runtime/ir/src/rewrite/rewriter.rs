//! What a pattern works with.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::convert::Bridge;
use super::fold::Folded;
use crate::base::Result;
use crate::declared::Builder;
use crate::graph::{InsertPoint, Ir, OpId, Value, ValueId};
use crate::interned::{AttrId, TypeId};

/// What a pattern changes the IR with: a [`Builder`] that inserts before the op being rewritten,
/// and through that the [`Ir`] with all its edits.
pub struct Rewriter<'a, 'c> {
    builder: Builder<'a, 'c>,
    /// Under a conversion, what ties values of old types to those of new ones.
    pub(super) bridge: Option<Bridge<'a>>,
    /// Why the current pattern does not apply, if it has said so and anyone asks.
    reason: Option<String>,
    /// For each pattern so far that did not apply, its name and the reason. Only a conversion asks.
    pub(super) refusals: Vec<String>,
}

impl<'a, 'c> Rewriter<'a, 'c> {
    /// A rewriter whose new ops go before `op`, and have its location.
    pub fn new(ir: &'a mut Ir<'c>, op: impl Into<OpId>) -> Self {
        let op = op.into();
        let location = ir.op(op).location();
        let mut builder = Builder::new(ir, InsertPoint::Before(op));
        builder.set_location(location);
        Self { builder, bridge: None, reason: None, refusals: Vec::new() }
    }

    /// Says why the pattern does not apply: `return rewriter.decline("not a constant")`. A trace and
    /// a failed conversion show the reason. The pattern must not have changed the IR.
    pub fn decline(&mut self, reason: impl Display) -> Result {
        if self.wants_reasons() {
            self.reason = Some(reason.to_string());
        }
        Ok(())
    }

    /// Whether anyone reads what is given to [`decline`](Self::decline).
    pub(crate) fn wants_reasons(&self) -> bool {
        self.context().traces_patterns || self.bridge.is_some()
    }

    /// Offers `op` to one pattern, and tells whether that fired.
    pub(crate) fn attempt(
        &mut self,
        name: &str,
        op: OpId,
        pattern: impl FnOnce(&mut Self) -> Result,
    ) -> Result<bool> {
        let (revision, location) = (self.revision(), self.op(op).location());
        self.set_insert_point(InsertPoint::Before(op));
        self.set_location(location);
        pattern(self).map_err(|error| location.place(self.context(), error))?;
        let fired = self.revision() != revision;
        if self.wants_reasons() {
            self.explain(name, op, fired);
        }
        Ok(fired)
    }

    #[cold]
    fn explain(&mut self, name: &str, op: OpId, fired: bool) {
        let (reason, kind) = (self.reason.take(), self.op(op).name());
        let message = match reason {
            _ if fired => format!("pattern '{name}' fired on '{kind}'"),
            Some(reason) => format!("pattern '{name}' does not apply to '{kind}': {reason}"),
            None => format!("pattern '{name}' does not apply to '{kind}'"),
        };
        if self.context().traces_patterns {
            self.op(op).emit_remark(&message);
        }
        if !fired {
            self.refusals.push(message);
        }
    }

    /// Makes the users of an op's results use `values`, and erases the op. Under a conversion, a
    /// value may have another type: those who expect the old one get a cast.
    pub fn replace_op(&mut self, op: impl Into<OpId>, values: &[ValueId]) -> Result {
        if self.bridge.is_none() {
            return self.builder.replace_op(op, values);
        }
        self.replace_op_with_lists(op, &values.iter().map(std::slice::from_ref).collect::<Vec<_>>())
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
        let mut values = SmallVec::<[ValueId; 2]>::new();
        let mut made = SmallVec::<[OpId; 2]>::new();
        for (index, part) in parts.iter().enumerate() {
            let ty = self.value(self.op(op).results().ids()[index]).type_id();
            let value = match *part {
                Folded::Value(value) => Some(value),
                Folded::Constant(attr) => self.materialize(op, attr, ty).inspect(|&value| {
                    made.extend(self.value(value).defining_op().map(OpId::from));
                }),
                Folded::Each(_) => None,
            };
            // On a cycle of uses, an op may fold to one of its own results.
            let fits =
                |value: Value<'_>| value.ty() == ty && value.defining_op() != Some(self.op(op));
            match value.filter(|&value| fits(self.value(value))) {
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
