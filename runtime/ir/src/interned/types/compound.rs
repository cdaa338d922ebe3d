//! Complex, tuple and function types.

use smallvec::SmallVec;

use super::{Type, TypeData, TypeId, TypeList};
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::interned::views::type_view;

type_view! {
    /// `complex<f32>`.
    ComplexType<'a>(TypeId), &TypeData::Complex(element) => element
}

impl<'a> ComplexType<'a> {
    /// The complex type whose parts are of an integer or float type.
    pub fn get(context: &'a Context, element: impl Into<TypeId>) -> Result<Self> {
        let element = context.ty(element);
        if element.bit_width().is_none() {
            return Err(Diagnostic::error("invalid element type for complex"));
        }
        Ok(Self::known(Type::intern(context, TypeData::Complex(element.id()))))
    }

    /// The type of each part.
    pub fn element_type(self) -> Type<'a> {
        self.context().ty(self.1)
    }
}

type_view! {
    /// `tuple<i32, f32>`.
    TupleType<'a>(&'a [TypeId]), TypeData::Tuple(members) => &members[..]
}

impl<'a> TupleType<'a> {
    /// The tuple of these types.
    pub fn get(context: &'a Context, members: impl IntoIterator<Item: Into<TypeId>>) -> Self {
        let members = members.into_iter().map(Into::into).collect();
        Self::known(Type::intern(context, TypeData::Tuple(members)))
    }

    /// The types that it holds.
    pub fn members(self) -> TypeList<'a> {
        TypeList::new(self.context(), self.1)
    }

    /// The types that it holds, with nested tuples flattened.
    pub fn leaves(self) -> impl Iterator<Item = Type<'a>> {
        let mut pending = vec![self.0];
        std::iter::from_fn(move || {
            loop {
                let next = pending.pop()?;
                let Some(tuple) = next.cast::<Self>() else { return Some(next) };
                pending.extend(tuple.members().iter().rev());
            }
        })
    }
}

type_view! {
    /// `(i32, i32) -> f32`.
    FunctionType<'a>((&'a [TypeId], &'a [TypeId])),
    TypeData::Function(types, inputs) => types.split_at(*inputs)
}

impl<'a> FunctionType<'a> {
    /// The type of functions from `inputs` to `results`.
    pub fn get(
        context: &'a Context,
        inputs: impl IntoIterator<Item: Into<TypeId>>,
        results: impl IntoIterator<Item: Into<TypeId>>,
    ) -> Self {
        let mut types: SmallVec<_> = inputs.into_iter().map(Into::into).collect();
        let input_count = types.len();
        types.extend(results.into_iter().map(Into::into));
        Self::known(Type::intern(context, TypeData::Function(types, input_count)))
    }

    /// The types that it takes.
    pub fn inputs(self) -> TypeList<'a> {
        TypeList::new(self.context(), self.1.0)
    }

    /// The types that it gives.
    pub fn results(self) -> TypeList<'a> {
        TypeList::new(self.context(), self.1.1)
    }
}
