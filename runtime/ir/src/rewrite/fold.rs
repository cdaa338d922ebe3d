//! Folding one op: by its hook, or else by its traits.

use opsmith_spec::{Hook, OpSpec, Trait};
use smallvec::SmallVec;

use crate::graph::{Ir, Op, Value, ValueId};
use crate::interned::{Attr, AttrId};

/// What a folder found. Values and attributes convert into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Folded {
    /// The one result is this value.
    Value(ValueId),
    /// The one result is this constant.
    Constant(AttrId),
    /// A value or a constant for each result.
    Each(Vec<Folded>),
}

impl From<Value<'_>> for Folded {
    fn from(value: Value<'_>) -> Self {
        Self::Value(value.id())
    }
}

impl<T: Into<AttrId>> From<T> for Folded {
    fn from(attr: T) -> Self {
        Self::Constant(attr.into())
    }
}

impl<'a> Value<'a> {
    /// Its value, if a constant op defines it.
    #[inline]
    pub fn constant(self) -> Option<Attr<'a>> {
        let Some(op) = self.defining_op().filter(|op| op.has_trait(Trait::ConstantLike)) else {
            let &(_, attr) =
                self.ir().store.assumed.iter().find(|(value, _)| *value == self.id())?;
            return Some(self.context().attr(attr));
        };
        match op.fold()? {
            Folded::Constant(attr) => Some(self.context().attr(attr)),
            _ => None,
        }
    }

    fn is_constant(self) -> bool {
        self.defining_op().is_some_and(|op| op.has_trait(Trait::ConstantLike))
    }
}

impl Ir<'_> {
    /// Runs `ask`, for which [`Value::constant`] says that these values are these constants.
    #[doc(hidden)]
    pub fn assuming<T>(
        &mut self,
        constants: Vec<(ValueId, AttrId)>,
        ask: impl FnOnce(&Self) -> T,
    ) -> T {
        self.store.assumed = constants;
        let answer = ask(self);
        self.store.assumed.clear();
        answer
    }
}

impl Op<'_> {
    /// What its results are known to be, without making any op.
    pub fn fold(self) -> Option<Folded> {
        let def = self.def()?;
        self.check_declared().ok()?;
        let mut folders = def.with_families().rev().filter_map(|def| def.fold);
        folders.find_map(|fold| fold(self)).or_else(|| self.fold_by_traits(&def.spec))
    }

    fn fold_by_traits(self, spec: &OpSpec<'_>) -> Option<Folded> {
        let operands = self.operands();
        let first = operands.first()?;
        let inner = || first.defining_op().filter(|inner| inner.op_name() == self.op_name());
        if self.has_trait(Trait::IsIdempotent) {
            let repeats = if operands.len() == 1 {
                inner().is_some()
            } else {
                operands.get(1) == Some(first)
            };
            if repeats {
                return Some(first.into());
            }
        }
        if self.has_trait(Trait::IsInvolution)
            && let Some(original) = inner().and_then(|inner| inner.operands().first())
        {
            return Some(original.into());
        }
        let is_identity =
            spec.has_hook(Hook::CastTypes) && operands.types().eq(self.results().types());
        is_identity.then(|| Folded::Each(operands.iter().map(Folded::from).collect()))
    }

    /// The operands of a commutative op with the constants last, unless they are so already.
    pub(super) fn constants_last(self) -> Option<SmallVec<[ValueId; 4]>> {
        let operands = self.operands().iter();
        if !self.has_trait(Trait::Commutative)
            || operands.clone().is_sorted_by_key(Value::is_constant)
        {
            return None;
        }
        let others = operands.clone().filter(|operand| !operand.is_constant());
        Some(others.chain(operands.filter(|it| it.is_constant())).map(Value::id).collect())
    }
}
