//! What each type becomes under a conversion.

use std::sync::Arc;

use super::Builder;
use crate::base::{Result, recurse};
use crate::graph::{Block, Op, Region, ValueId};
use crate::interned::{FunctionType, Type, TypeId, TypeList};

type TypeRule<'p> = dyn Fn(Type<'_>) -> Option<Vec<TypeId>> + Send + Sync + 'p;
type CastRule<'p> = dyn Fn(&mut Builder<'_, '_>, &[ValueId], &[TypeId]) -> Result<Option<Vec<ValueId>>>
    + Send
    + Sync
    + 'p;

/// What each type becomes under a conversion.
///
/// The rule that was added last is asked first. A type that no rule answers for stays as it is, but
/// for the inputs and results of a function type. What a rule gives must need no more converting.
#[derive(Clone, Default)]
pub struct TypeConverter<'p> {
    types: Vec<Arc<TypeRule<'p>>>,
    casts: Vec<Arc<CastRule<'p>>>,
}

impl<'p> TypeConverter<'p> {
    /// A converter that changes no type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule that turns a value into one of another type.
    pub fn one_to_one(self, rule: impl Fn(Type<'_>) -> Option<TypeId> + Send + Sync + 'p) -> Self {
        self.one_to_many(move |ty| Some(vec![rule(ty)?]))
    }

    /// Adds a rule that turns a value into any number of values, or none.
    pub fn one_to_many(
        mut self,
        rule: impl Fn(Type<'_>) -> Option<Vec<TypeId>> + Send + Sync + 'p,
    ) -> Self {
        self.types.push(Arc::new(rule));
        self
    }

    /// Adds a rule that builds ops which turn values into those of the given types, in either
    /// direction. It is asked where converted and unconverted ops still meet at the end.
    pub fn materialize(
        mut self,
        rule: impl Fn(&mut Builder<'_, '_>, &[ValueId], &[TypeId]) -> Result<Option<Vec<ValueId>>>
        + Send
        + Sync
        + 'p,
    ) -> Self {
        self.casts.push(Arc::new(rule));
        self
    }

    /// The types that stand for one.
    pub fn convert(&self, ty: Type<'_>) -> Vec<TypeId> {
        if let Some(types) = self.types.iter().rev().find_map(|rule| rule(ty)) {
            return types;
        }
        let Some(function) = ty.cast::<FunctionType>() else { return vec![ty.id()] };
        let each = |types: TypeList<'_>| -> Vec<_> {
            types.iter().flat_map(|ty| recurse(|| self.convert(ty))).collect()
        };
        vec![
            FunctionType::get(ty.context(), each(function.inputs()), each(function.results())).id(),
        ]
    }

    /// Whether it has no rule for any type.
    #[doc(hidden)]
    pub fn keeps_all(&self) -> bool {
        self.types.is_empty()
    }

    /// Whether a type stays as it is.
    pub fn keeps(&self, ty: Type<'_>) -> bool {
        self.convert(ty) == [ty.id()]
    }

    /// Whether the types of an op's operands, results and block arguments all stay as they are.
    pub fn keeps_types_of(&self, op: Op<'_>) -> bool {
        let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
        let mut values = op.operands().iter().chain(op.results()).chain(arguments);
        values.all(|value| self.keeps(value.ty()))
    }

    /// Has a rule build what turns `values` into those of `types`.
    #[doc(hidden)]
    pub fn build_cast(
        &self,
        builder: &mut Builder<'_, '_>,
        values: &[ValueId],
        types: &[TypeId],
    ) -> Result<Option<Vec<ValueId>>> {
        for rule in self.casts.iter().rev() {
            if let Some(built) = rule(builder, values, types)? {
                return Ok(Some(built));
            }
        }
        Ok(None)
    }
}
