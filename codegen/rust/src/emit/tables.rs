//! The module of statics that the runtime reads.

use opsmith_spec::{Constraint, EnumSpec};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;

use super::Module;
use super::tokens::Row;
use crate::names::Scope;

/// How many words of its summary name a constraint.
const NAME_WORDS: usize = 6;

pub(super) struct Tables<'a> {
    pub(super) module: Module,
    scope: Scope,
    /// The model keeps one copy of equal ones, so addresses tell them apart.
    constraints: FxHashMap<*const Constraint<'a>, Ident>,
    enums: FxHashMap<*const EnumSpec<'a>, Ident>,
}

impl<'a> Tables<'a> {
    pub(super) fn new() -> Self {
        let imports = [
            "super::generated_api as api",
            "opsmith_ir::dialect::{Dialect, Directive, OpDef, ParamDef}",
            "opsmith_ir::{spec::*, support as rt}",
        ];
        Self {
            module: Module::new("generated_tables", &imports),
            scope: Scope::reserving(&["DIALECT"]),
            constraints: FxHashMap::default(),
            enums: FxHashMap::default(),
        }
    }

    /// Adds a static, and returns its name.
    pub(super) fn define(&mut self, wanted: &str, ty: TokenStream, value: TokenStream) -> Ident {
        let name = self.scope.constant(wanted);
        self.module.push(quote!(pub(super) static #name: #ty = #value;));
        name
    }

    pub(super) fn constraint(&mut self, constraint: &'a Constraint<'a>) -> Ident {
        if let Some(name) = self.constraints.get(&std::ptr::from_ref(constraint)) {
            return name.clone();
        }
        let words: Vec<_> = constraint.summary.split_whitespace().take(NAME_WORDS).collect();
        let value = Constraint::tokens(constraint, self);
        let name =
            self.define(&format!("is {}", words.join(" ")), quote!(Constraint<'static>), value);
        self.constraints.insert(constraint, name.clone());
        name
    }

    pub(super) fn enum_spec(&mut self, spec: &'a EnumSpec<'a>) -> Ident {
        if let Some(name) = self.enums.get(&std::ptr::from_ref(spec)) {
            return name.clone();
        }
        let value = EnumSpec::tokens(spec, self);
        let class = spec.name.rsplit("::").next().unwrap_or(spec.name);
        let name = self.define(class, quote!(EnumSpec<'static>), value);
        self.enums.insert(spec, name.clone());
        name
    }
}
