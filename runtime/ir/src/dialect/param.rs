//! The table of a dialect's type or attribute, and its hooks with their types erased.

use opsmith_spec::DefSpec;

use super::Dynamic;
use crate::base::Result;
use crate::hooks::{AttrSyntax, TypeSyntax, Verify, VerifyEncoding};
use crate::interned::{Attr, Type, TypeId};
use crate::text::{Parser, Printer};

/// The generated view of one kind of a dialect's types or attributes.
pub trait ParamKind {
    /// This view, borrowing the context for `'a`.
    type View<'a>: Copy;

    /// The definition.
    fn def() -> &'static ParamDef;

    /// The view, if `value` is a type or attribute of this kind.
    #[doc(hidden)]
    fn wrap(value: Dynamic<'_>) -> Option<Self::View<'_>>;
}

#[derive(Clone, Copy)]
pub(crate) struct ParamSyntax {
    pub(crate) parse: for<'a> fn(&mut Parser<'a>, Option<TypeId>) -> Result<Dynamic<'a>>,
    pub(crate) print: fn(Dynamic<'_>, &mut Printer<'_>) -> Option<()>,
}

type EncodingCheck = fn(Attr<'_>, &[i64], Type<'_>) -> Result;

/// A type or attribute of a dialect: its table and its hooks.
pub struct ParamDef {
    pub(crate) spec: DefSpec<'static>,
    pub(crate) verify: Option<fn(Dynamic<'_>) -> Result>,
    pub(crate) verify_encoding: Option<EncodingCheck>,
    pub(crate) syntax: Option<ParamSyntax>,
}

impl ParamDef {
    /// A type or attribute with no hooks.
    pub const fn new(spec: DefSpec<'static>) -> Self {
        Self { spec, verify: None, verify_encoding: None, syntax: None }
    }

    /// The dialect and the mnemonic, such as `shape.size`.
    pub const fn name(&self) -> &'static str {
        self.spec.name
    }

    /// Adds the [`Verify`] hook of `T`.
    pub const fn verify<T: ParamKind>(mut self) -> Self
    where
        for<'a> T::View<'a>: Verify,
    {
        self.verify = Some(|value| T::wrap(value).map_or(Ok(()), Verify::verify));
        self
    }

    /// Adds the [`VerifyEncoding`] hook of `T`.
    pub const fn verify_encoding<T: ParamKind>(mut self) -> Self
    where
        for<'a> T::View<'a>: VerifyEncoding,
    {
        self.verify_encoding = Some(|attr, shape, element| {
            T::wrap(Dynamic::Attr(attr)).map_or(Ok(()), |view| view.verify_encoding(shape, element))
        });
        self
    }

    /// Adds the [`TypeSyntax`] hook of `T`.
    pub const fn type_syntax<T: ParamKind>(mut self) -> Self
    where
        for<'a> T::View<'a>: TypeSyntax,
    {
        self.syntax = Some(ParamSyntax {
            parse: |parser, _| {
                let id = <T::View<'static>>::parse(parser)?;
                Ok(Dynamic::Type(parser.context().ty(id)))
            },
            print: |value, printer| T::wrap(value).map(|view| view.print(printer)),
        });
        self
    }

    /// Adds the [`AttrSyntax`] hook of `T`.
    pub const fn attr_syntax<T: ParamKind>(mut self) -> Self
    where
        for<'a> T::View<'a>: AttrSyntax,
    {
        self.syntax = Some(ParamSyntax {
            parse: |parser, ty| {
                let id = <T::View<'static>>::parse(parser, ty)?;
                Ok(Dynamic::Attr(parser.context().attr(id)))
            },
            print: |value, printer| T::wrap(value).map(|view| view.print(printer)),
        });
        self
    }
}
