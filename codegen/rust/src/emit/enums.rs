//! Enums and sets of flags.

use heck::ToUpperCamelCase;
use opsmith_ods::Enum;
use opsmith_spec::EnumStyle;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::module::Item;
use super::rows::enum_static;
use super::{Emitter, docs};
use crate::names::NameScope;

impl Emitter<'_, '_> {
    pub(super) fn enums(&mut self) {
        let own =
            self.dialect.enums.iter().zip(&self.names.enums).filter(|(e, _)| e.home.is_none());
        for (values, name) in own {
            let table = enum_static(values.spec, &mut self.statics);
            self.api.push(match values.spec.style {
                EnumStyle::Choice => choice(values, name, &table),
                EnumStyle::Flags { .. } => flags(values, name, &table),
            });
        }
    }
}

fn spelled(spelling: &str) -> TokenStream {
    docs::comment(&format!("`{}`.", docs::one_line(spelling)))
}

fn choice(values: &Enum<'_>, name: &Ident, table: &Ident) -> Item {
    let mut scope = NameScope::reserving(&["ALL"]);
    let (mut variants, mut aliases) = (Vec::<(Ident, u64, TokenStream)>::new(), Vec::new());
    for (symbol, &(spelling, value)) in values.symbols.iter().zip(values.spec.cases) {
        let (case, docs) = (scope.claim(&symbol.to_upper_camel_case()), spelled(spelling));
        match variants.iter().find(|variant| variant.1 == value) {
            Some((first, ..)) => aliases.push(quote!(#docs pub const #case: Self = Self::#first;)),
            None => variants.push((case, value, docs)),
        }
    }
    let cases = variants.iter().map(|(case, ..)| case);
    let declared = variants.iter().map(|(case, value, docs)| {
        let value = Literal::u64_unsuffixed(*value);
        quote!(#docs #case = #value)
    });
    let aliases = (!aliases.is_empty()).then(|| quote!(impl #name { #(#aliases)* }));
    let code = quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u64)]
        pub enum #name { #(#declared),* }
        rt::choice!(#name, tables::#table #(, #cases)*);
        #aliases
    };
    Item::documented(&values.docs, "An enum", code)
}

fn flags(values: &Enum<'_>, name: &Ident, table: &Ident) -> Item {
    let mut scope = NameScope::default();
    let constants =
        values.symbols.iter().zip(values.spec.cases).map(|(symbol, &(spelling, value))| {
            let (flag, docs, value) =
                (scope.constant(symbol), spelled(spelling), Literal::u64_unsuffixed(value));
            quote!(#docs pub const #flag: Self = Self(#value);)
        });
    let code = quote! {
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct #name(u64);
        rt::flags!(#name, tables::#table);
        impl #name { #(#constants)* }
    };
    Item::documented(&values.docs, "A set of flags", code)
}
