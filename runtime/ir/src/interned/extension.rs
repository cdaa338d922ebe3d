//! The types and attributes that are not builtin: those of registered dialects, which have
//! parameters, and those of unknown dialects, which are kept as text.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::attrs::AttrData;
use super::opaque::Opaque;
use super::types::TypeData;
use super::views::{attr_view, type_view};
use super::{Attr, AttrId, Type, TypeAttr, TypeId};
use crate::context::Context;
use crate::dialect::ParamDef;

/// A definition with a value for each parameter.
pub(crate) struct Instance {
    pub(crate) def: &'static ParamDef,
    pub(crate) params: SmallVec<[Option<AttrId>; 4]>,
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.def, other.def) && self.params == other.params
    }
}

impl Eq for Instance {}

impl Hash for Instance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.def, state);
        self.params.hash(state);
    }
}

type_view! {
    /// A type that a registered dialect defines.
    DialectType<'a>(&'a Instance), TypeData::Dialect(instance) => instance
}

attr_view! {
    /// An attribute that a registered dialect defines.
    DialectAttr<'a>(&'a Instance), AttrData::Dialect(instance) => instance
}

macro_rules! instance_methods {
    ($($view:ident $base:ident $data:ident,)*) => {$(
        impl<'a> $view<'a> {
            /// Checks nothing.
            pub(crate) fn intern(
                context: &'a Context,
                def: &'static ParamDef,
                params: &[Option<AttrId>],
            ) -> Self {
                let instance = Instance { def, params: params.into() };
                Self::known($base::intern(context, $data::Dialect(instance)))
            }

            /// The definition.
            pub fn def(self) -> &'static ParamDef {
                self.1.def
            }

            /// The dialect and the mnemonic, such as `shape.size`.
            pub fn name(self) -> &'static str {
                self.1.def.spec.name
            }

            /// The attribute that stores a parameter, unless that is absent.
            pub fn param(self, index: usize) -> Option<Attr<'a>> {
                Some(self.context().attr((*self.1.params.get(index)?)?))
            }

            pub(crate) fn params(self) -> &'a [Option<AttrId>] {
                &self.1.params
            }
        }
    )*};
}

instance_methods!(DialectType Type TypeData, DialectAttr Attr AttrData,);

impl<'a> DialectAttr<'a> {
    /// The type that is written after it, if its definition has one.
    pub(crate) fn self_type(self) -> Option<Type<'a>> {
        Some(self.param(self.def().spec.self_type?.into())?.cast::<TypeAttr>()?.value())
    }
}

type_view! {
    /// A type of an unknown dialect.
    OpaqueType<'a>(&'a Opaque), TypeData::Opaque(opaque) => opaque
}

attr_view! {
    /// An attribute of an unknown dialect.
    OpaqueAttr<'a>(&'a Opaque), AttrData::Opaque(opaque, _) => opaque
}

impl<'a> OpaqueType<'a> {
    /// The type `!dialect<body>`.
    pub fn get(context: &'a Context, dialect: &str, body: &str) -> Self {
        Self::intern(context, Opaque::new(context, dialect, body.to_owned(), Vec::new()))
    }

    pub(crate) fn intern(context: &'a Context, opaque: Opaque) -> Self {
        Self::known(Type::intern(context, TypeData::Opaque(Box::new(opaque))))
    }

    /// The name of the dialect.
    pub fn dialect(self) -> &'a str {
        &self.1.dialect
    }

    /// The text after the dialect: `ptr<1>` in `!llvm.ptr<1>`.
    pub fn body(self) -> &'a str {
        &self.1.body
    }
}

impl<'a> OpaqueAttr<'a> {
    /// The attribute `#dialect<body> : ty`.
    pub fn get(context: &'a Context, dialect: &str, body: &str, ty: Option<TypeId>) -> Self {
        Self::intern(context, Opaque::new(context, dialect, body.to_owned(), Vec::new()), ty)
    }

    pub(crate) fn intern(context: &'a Context, opaque: Opaque, ty: Option<TypeId>) -> Self {
        let data = AttrData::Opaque(Box::new(opaque), ty.unwrap_or(TypeId::NONE));
        Self::known(Attr::intern(context, data))
    }

    /// The name of the dialect.
    pub fn dialect(self) -> &'a str {
        &self.1.dialect
    }

    /// The text after the dialect: `thread<x>` in `#gpu.thread<x>`.
    pub fn body(self) -> &'a str {
        &self.1.body
    }
}
