//! The module of statics that the runtime reads. No two have one name.

use opsmith_spec::{Constraint, EnumSpec, Expr};
use proc_macro2::{Ident, TokenStream};
use rustc_hash::FxHashMap;

use super::module::Module;
use crate::names::NameScope;

const VARIANTS: &str = "opsmith_ir::spec::{Arity::*, Element::Literal, Expr::{Call, Int, Is, Str, Subject}, Function::*}";

const DIALECT_IMPORTS: &[&str] = &[
    "super::generated_api as api",
    "opsmith_ir::dialect::{Dialect, Directive, OpDef, ParamDef}",
    "opsmith_ir::{spec::*, support as rt}",
    VARIANTS,
];

const RULE_IMPORTS: &[&str] = &["opsmith_ir::spec::{*, Expr::Bound}", VARIANTS];

/// Whether the imports have a variant of an enum. They have those that are used most.
pub(super) fn is_imported(name: &str, variant: &str) -> bool {
    matches!(
        (name, variant),
        ("Arity" | "Function", _)
            | ("Element", "Literal")
            | ("Expr", "Bound" | "Call" | "Int" | "Is" | "Str" | "Subject")
    )
}

pub(super) struct Statics<'a> {
    pub(super) module: Module,
    scope: NameScope,
    /// Those that have been written. The model keeps one copy of equal ones, so addresses tell
    /// them apart.
    pub(super) constraints: FxHashMap<*const Constraint<'a>, Ident>,
    pub(super) enums: FxHashMap<*const EnumSpec<'a>, Ident>,
    /// The long calls that have been met, and the statics of those that were met again.
    pub(super) calls: FxHashMap<Expr<'a>, Option<Ident>>,
}

impl Statics<'_> {
    pub(super) fn of_dialect() -> Self {
        Self::new(Module::new("generated_tables", DIALECT_IMPORTS))
    }

    pub(super) fn of_rules() -> Self {
        Self::new(Module::new("generated_rule_tables", RULE_IMPORTS))
    }

    fn new(module: Module) -> Self {
        Self {
            module,
            scope: NameScope::reserving(&["DIALECT"]),
            constraints: FxHashMap::default(),
            enums: FxHashMap::default(),
            calls: FxHashMap::default(),
        }
    }

    /// Adds a static, and returns its name.
    pub(super) fn define(&mut self, wanted: &str, ty: TokenStream, value: syn::Expr) -> Ident {
        let name = self.scope.constant(wanted);
        self.module.push_static(&name, ty, value);
        name
    }
}
