//! The Rust types that stand for what a definition declares.

use opsmith_ods::{Dialect, Kind};
use opsmith_spec::{AttrSpec, Class, EnumSpec, Presence, Scalar, Signedness, Storage};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::written;
use crate::names::{NameScope, Names};

#[derive(Clone, Copy)]
pub(crate) struct RustTypes<'e, 'a> {
    dialect: &'e Dialect<'a>,
    names: &'e Names,
}

impl<'e, 'a> RustTypes<'e, 'a> {
    pub(crate) fn new(dialect: &'e Dialect<'a>, names: &'e Names) -> Self {
        Self { dialect, names }
    }

    /// The view of a class, if there is one.
    pub(super) fn view(self, class: Class<'a>) -> Option<TokenStream> {
        let (kind, name, own) = match class {
            Class::DialectType(name) => (Kind::Type, name, &self.names.types),
            Class::DialectAttr(name) => (Kind::Attr, name, &self.names.attrs),
            _ => {
                let (name, _) = Class::BUILTIN.iter().find(|(_, builtin)| *builtin == class)?;
                let name = format_ident!("{name}");
                return Some(quote!(ir::#name<'a>));
            }
        };
        let path = match self.names.def_indices.get(&(kind, name.to_owned())) {
            Some(&index) => {
                let defs =
                    if kind == Kind::Type { &self.dialect.types } else { &self.dialect.attrs };
                // Text has no typed view.
                if self.dialect.may_keep_as_text(kind, &defs[index]) {
                    return None;
                }
                own[index].to_token_stream()
            }
            None => {
                let import =
                    self.dialect.imports.iter().find(|i| (i.kind, i.name) == (kind, name))?;
                foreign(import.home, import.class)
            }
        };
        Some(quote!(#path<'a>))
    }

    fn enum_type(self, spec: &EnumSpec<'a>) -> TokenStream {
        let Some(&index) = self.names.enum_indices.get(&std::ptr::from_ref(spec).addr()) else {
            return TokenStream::new();
        };
        let values = &self.dialect.enums[index];
        match values.home {
            Some(home) => foreign(home, values.class),
            None => self.names.enums[index].to_token_stream(),
        }
    }

    /// What an accessor returns for a stored value.
    pub(super) fn read(self, storage: Storage<'a>) -> TokenStream {
        match storage {
            Storage::Unit | Storage::Bool => quote!(bool),
            Storage::Number(number) => scalar(number),
            Storage::String | Storage::SymbolName | Storage::SymbolRef => quote!(&'a str),
            Storage::Type(class) => self.view(class).unwrap_or_else(|| quote!(ir::Type<'a>)),
            Storage::Enum(spec) | Storage::EnumAttr(_, spec) => self.enum_type(spec),
            Storage::Array(&element) => {
                let element = self.read(element);
                quote!(ir::ArrayOf<'a, #element>)
            }
            Storage::DenseArray(element) => {
                let element = scalar(element);
                quote!(&'a [#element])
            }
            Storage::Attr(class) => self.view(class).unwrap_or_else(|| quote!(ir::Attr<'a>)),
        }
    }

    pub(super) fn read_attr(self, attr: &AttrSpec<'a>) -> TokenStream {
        optional_if(may_be_absent(attr), self.read(attr.storage))
    }

    /// What a hook that parses a stored value returns.
    pub(super) fn parsed(self, storage: Storage<'a>) -> TokenStream {
        let element = match storage {
            Storage::Array(&element) => self.parsed(element),
            Storage::DenseArray(element) => scalar(element),
            _ => return self.read(storage),
        };
        quote!(Vec<#element>)
    }

    /// What a builder takes for a stored value.
    pub(super) fn given(self, storage: Storage<'a>) -> TokenStream {
        let element = match storage {
            Storage::String | Storage::SymbolName | Storage::SymbolRef => return quote!(&str),
            Storage::Attr(_) => return quote!(ir::AttrId),
            Storage::Type(_) => return quote!(ir::TypeId),
            Storage::Array(&element) => self.given(element),
            Storage::DenseArray(element) => scalar(element),
            _ => return self.read(storage),
        };
        quote!(&[#element])
    }

    /// The type of a parameter that takes a stored value, and the expression that hands it on.
    /// A type or attribute may be given as a view or as an id.
    pub(super) fn parameter(
        self,
        storage: Storage<'a>,
        name: &impl ToTokens,
    ) -> (TokenStream, TokenStream) {
        let ty = self.given(storage);
        match storage {
            Storage::Attr(_) | Storage::Type(_) => (quote!(impl Into<#ty>), quote!(#name.into())),
            _ => (ty, name.to_token_stream()),
        }
    }
}

/// Whether reading an attribute gives an `Option`.
pub(super) fn may_be_absent(attr: &AttrSpec<'_>) -> bool {
    attr.presence == Presence::Optional && attr.storage != Storage::Unit
}

pub(super) fn optional_if(optional: bool, ty: TokenStream) -> TokenStream {
    if optional { quote!(Option<#ty>) } else { ty }
}

/// An item of another dialect's module.
pub(crate) fn foreign(home: &str, class: &str) -> TokenStream {
    let (home, item) = (written(home), NameScope::default().item(class));
    quote!(#home::#item)
}

fn scalar(scalar: Scalar<'_>) -> TokenStream {
    match scalar {
        Scalar::Int(1, _) => format_ident!("bool"),
        Scalar::Int(width, Signedness::Unsigned) => format_ident!("u{width}"),
        Scalar::Int(width, _) => format_ident!("i{width}"),
        Scalar::Index => format_ident!("i64"),
        Scalar::Float(name) => format_ident!("{name}"),
    }
    .into_token_stream()
}
