//! Passes: for each a struct to implement `Transform` on, and those of its options and statistics.

use opsmith_ods::{Pass, PassAnchor, PassOption};
use opsmith_tablegen::Diagnostic;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::module::{Item, Module};
use super::rows::number;
use super::{docs, written};
use crate::names::{NameScope, PassNames};

pub(super) fn passes(passes: &[Pass<'_>], names: &[PassNames]) -> Result<String, Diagnostic> {
    if passes.is_empty() {
        return Ok(String::new());
    }
    let mut module =
        Module::exported("generated_passes", &["super::*", "opsmith_ir::passes as rt"]);
    for (pass, names) in passes.iter().zip(names) {
        let mut scope = NameScope::reserving(&["run", "clone", "default", "into"]);
        let fields: Vec<_> =
            pass.options.iter().map(|option| scope.function(option.field)).collect();
        let mut scope = NameScope::default();
        let counters: Vec<_> = pass.statistics.iter().map(|it| scope.function(it.field)).collect();
        PassEmitter { pass, names, fields, counters, module: &mut module }.emit();
    }
    module.finish()
}

struct PassEmitter<'e, 'a> {
    pass: &'e Pass<'a>,
    names: &'e PassNames,
    /// The field of each option.
    fields: Vec<Ident>,
    /// The field of each statistic.
    counters: Vec<Ident>,
    module: &'e mut Module,
}

impl PassEmitter<'_, '_> {
    fn emit(mut self) {
        let parts = [self.options(), self.statistics(), self.state()];
        let (name, what) = (&self.names.pass, format!("`--{}`", self.pass.flag));
        let item = quote! {
            #[derive(Clone, Default)]
            #[non_exhaustive]
            pub struct #name { #(#parts)* }
        };
        self.module.push(Item::documented(&self.pass.docs, &what, item));
        let descriptor = quote!(
            pub const PASS: rt::Pass = rt::Pass::declared::<Self>();
        );
        let mut methods = vec![Item::new("The pass, for a `Tool` to offer as a flag.", descriptor)];
        methods.extend(
            self.pass.options.iter().zip(&self.fields).map(|(it, field)| setter(it, field)),
        );
        self.module.push_impl(name, false, methods);
        self.declaration();
    }

    /// Emits the struct of options, and returns the pass's field for it.
    fn options(&mut self) -> Option<TokenStream> {
        let (name, fields, options) = (&self.names.options, &self.fields, &self.pass.options);
        if options.is_empty() {
            return None;
        }
        let about = options.iter().map(|option| sentence(option.flag, option.description));
        let (types, defaults) = (options.iter().map(rust_type), options.iter().map(default));
        let about = about.map(|about| docs::comment(&about));
        let code = quote! {
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            pub struct #name { #(#about pub #fields: #types,)* }
            impl Default for #name {
                fn default() -> Self { Self { #(#fields: #defaults,)* } }
            }
        };
        self.module.push(Item::new(format!("The options of [`{}`].", self.names.pass), code));
        let about = docs::comment("Its options.");
        Some(quote!(#about pub options: #name,))
    }

    fn statistics(&mut self) -> Option<TokenStream> {
        let (name, counters) = (&self.names.statistics, &self.counters);
        if counters.is_empty() {
            return None;
        }
        let about =
            self.pass.statistics.iter().map(|it| docs::comment(&sentence(it.name, it.description)));
        let code = quote! {
            #[derive(Clone, Debug, Default)]
            #[non_exhaustive]
            pub struct #name { #(#about pub #counters: u64,)* }
        };
        self.module.push(Item::new(format!("What [`{}`] counts.", self.names.pass), code));
        let about = docs::comment("What it has counted since a pipeline last asked.");
        Some(quote!(#about pub statistics: #name,))
    }

    fn state(&self) -> Option<TokenStream> {
        let (about, ty) = (docs::comment("What it keeps."), written(self.pass.state?));
        Some(quote!(#about pub state: #ty,))
    }

    fn declaration(&mut self) {
        let Pass { class, flag, options, statistics, .. } = self.pass;
        let (name, fields, counters) = (&self.names.pass, &self.fields, &self.counters);
        let summary = docs::one_line(self.pass.docs.summary);
        let anchor = match self.pass.anchor {
            PassAnchor::Any => quote!(Any),
            PassAnchor::Op(op) => quote!(Op(#op)),
            PassAnchor::Interface(interface) => quote!(Interface(#interface)),
        };
        let options = options.iter().map(|option| {
            let (flag, about) = (option.flag, docs::one_line(option.description));
            quote!(rt::PassOption::new(#flag, #about))
        });
        let statistics = statistics.iter().map(|statistic| {
            let (name, about) = (statistic.name, docs::one_line(statistic.description));
            quote!((#name, #about))
        });
        let indices = (0..fields.len()).map(number);
        let set_option = (!fields.is_empty()).then(|| {
            quote! {
                fn set_option(&mut self, index: usize, text: &str) -> rt::OptionResult {
                    match index {
                        #(#indices => self.options.#fields = rt::OptionValue::from_option(text)?,)*
                        _ => {}
                    }
                    Ok(())
                }
            }
        });
        let take_statistics = (!counters.is_empty()).then(|| {
            quote! {
                fn take_statistics(&mut self) -> Vec<u64> {
                    let taken = core::mem::take(&mut self.statistics);
                    Vec::from([#(taken.#counters),*])
                }
            }
        });
        self.module.push(quote! {
            impl rt::DeclaredPass for #name {
                const SPEC: rt::PassSpec = rt::PassSpec {
                    name: #flag,
                    title: #class,
                    summary: #summary,
                    anchor: rt::Anchor::#anchor,
                    options: &[#(#options),*],
                    statistics: &[#(#statistics),*],
                };
                #set_option
                #take_statistics
            }
        });
    }
}

fn sentence(name: &str, description: &str) -> String {
    format!("`{name}`: {}.", docs::one_line(description).trim_end_matches('.'))
}

fn rust_type(option: &PassOption<'_>) -> TokenStream {
    let ty = written(option.ty);
    if option.is_list { quote!(Vec<#ty>) } else { ty }
}

fn default(option: &PassOption<'_>) -> TokenStream {
    match option.default.map(written) {
        Some(value) if option.ty == "String" => quote!(String::from(#value)),
        Some(value) => value,
        None => quote!(Default::default()),
    }
}

fn setter(option: &PassOption<'_>, field: &Ident) -> Item {
    let ty = rust_type(option);
    let is_text = option.is_list || option.ty == "String";
    let (ty, value) =
        if is_text { (quote!(impl Into<#ty>), quote!(value.into())) } else { (ty, quote!(value)) };
    let code = quote! {
        pub fn #field(mut self, value: #ty) -> Self {
            self.options.#field = #value;
            self
        }
    };
    Item::new(format!("Sets {}", sentence(option.flag, option.description)), code)
}
