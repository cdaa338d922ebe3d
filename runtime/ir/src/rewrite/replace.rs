//! Replacing an op by values or constants.

use smallvec::SmallVec;

use super::{Builder, Folded};
use crate::base::Result;
use crate::graph::{Ir, OpId, Value, ValueId};
use crate::interned::{AttrId, TypeId};

impl Builder<'_, '_> {
    /// Makes the users of an op's results use `values`, and erases the op. Under a conversion, a
    /// value may have another type: those who expect the old one get a cast.
    pub fn replace_op(&mut self, op: impl Into<OpId>, values: &[ValueId]) -> Result {
        if self.bridge.is_none() {
            return Ir::replace_op(self, op, values);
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

    /// Has the dialect of `op` build a constant, if it has an op for that value and type.
    pub fn materialize(&mut self, op: OpId, value: AttrId, ty: TypeId) -> Option<ValueId> {
        let materialize = self.op(op).info().dialect?.dialect.materialize_constant?;
        materialize(self, value, ty)
    }
}
