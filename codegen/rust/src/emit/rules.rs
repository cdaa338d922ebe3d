//! Rewrite rules: a table for each, a function for each set of them, and the code that they call.

use opsmith_ods::{Body, CodedFunction, Definitions, HookSelection, Kind, PatternGroup, Patterns};
use opsmith_spec::Hook;
use opsmith_tablegen::Diagnostic;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::code::{
    AUTHORS_IMPORTS, function_entry, hook_signature, hook_trait, parameters, rust_type,
};
use super::module::{Item, Module};
use super::optional::if_implemented;
use super::rows::{Row, number};
use super::statics::Statics;
use super::written;
use crate::names::{HookNames, Names, RuleNames};

pub(super) fn rules(
    definitions: &Definitions<'_>,
    dialect: Option<&Names>,
    names: &RuleNames,
) -> Result<String, Diagnostic> {
    let patterns = &definitions.patterns;
    if patterns.rules.is_empty() {
        return Ok(String::new());
    }
    let imports =
        ["super::generated_rule_tables as tables", "opsmith_ir::{self as ir, support as rt}"];
    let mut emitter = RuleEmitter {
        patterns,
        names,
        api: Module::exported("generated_rules", &imports),
        statics: Statics::of_rules(),
        code: Module::new("generated_rule_code", AUTHORS_IMPORTS),
        hooks: Vec::new(),
        leaves_out_hooks: definitions
            .dialect
            .as_ref()
            .is_some_and(|it| it.left_out.has(HookSelection::RULES)),
    };
    emitter.code_table();
    emitter.sets();
    if let (Some(dialect), Some(names)) = (&definitions.dialect, dialect) {
        for (op, names) in dialect.ops.iter().zip(&names.ops) {
            if op.own_hooks().all(|hook| hook != Hook::Canonicalize) {
                emitter.canonicalize(op.spec.name, &names.view);
            }
        }
    }
    let modules = [emitter.api.finish()?, emitter.statics.module.finish()?, emitter.code.finish()?];
    Ok(modules.concat())
}

struct RuleEmitter<'e, 'a> {
    patterns: &'e Patterns<'a>,
    names: &'e RuleNames,
    api: Module,
    statics: Statics<'a>,
    code: Module,
    /// The traits that stand in for C++.
    hooks: Vec<&'e Ident>,
    /// Whether the rules go without their code until all of those are written.
    leaves_out_hooks: bool,
}

impl<'e> RuleEmitter<'e, '_> {
    fn sets(&mut self) {
        let mut sets: Vec<(PatternGroup<'_>, Vec<Ident>)> = Vec::new();
        for rule in &self.patterns.rules {
            let value = rule.spec.expr(&mut self.statics);
            let table = self.statics.define(rule.spec.name, quote!(PatternSpec<'static>), value);
            match sets.iter_mut().find(|(group, _)| *group == rule.group) {
                Some((_, tables)) => tables.push(table),
                None => sets.push((rule.group, vec![table])),
            }
        }
        for (group, tables) in sets {
            let (name, bounds) = (written(group.name()), self.bounds());
            let docs = match group {
                PatternGroup::Canonicalizers => {
                    "The rules that canonicalization applies, once a context has them.".to_owned()
                }
                PatternGroup::Named(name) => format!("The rules of the set `{name}`."),
            };
            let set = quote! {
                pub fn #name() -> ir::patterns::PatternSet<'static> #bounds {
                    rt::rule_set(&[#(&tables::#tables),*], _code())
                }
            };
            self.api.push(Item::new(docs, set));
        }
    }

    /// That each hook has an impl. With the unused lifetime, rustc checks that where a set is used,
    /// so a file whose rules nobody applies needs none of their hooks.
    fn bounds(&self) -> TokenStream {
        let (marker, hooks) = (&self.names.marker, &self.hooks);
        if hooks.is_empty() || self.leaves_out_hooks {
            quote!()
        } else {
            quote!(where for<'any> #marker: #(#hooks)+*)
        }
    }

    fn code_table(&mut self) {
        let (patterns, names) = (self.patterns, self.names);
        let functions = patterns.functions.iter().zip(&names.functions);
        let functions: Vec<_> =
            functions.map(|(function, names)| self.function(function, names)).collect();
        let actions = patterns.actions.iter().zip(&names.actions);
        let actions: Vec<_> = actions.map(|(action, names)| self.action(action, names)).collect();
        let (marker, bounds) = (&names.marker, self.bounds());
        if !self.hooks.is_empty() {
            self.api.push(Item::new(
                "What the hooks of the rules are implemented on.",
                quote!(pub enum #marker {}),
            ));
        }
        let mut code =
            quote!(rt::RuleCode { functions: &[#(#functions),*], actions: &[#(#actions),*] });
        if self.leaves_out_hooks && !self.hooks.is_empty() {
            let hooks = &self.hooks;
            let written = if_implemented(
                quote!(#marker),
                marker,
                quote!(#(#hooks)+*),
                quote!(rt::RuleCode),
                code,
            );
            code = quote!(Option::unwrap_or_default(#written));
        }
        self.api.push(quote!(fn _code() -> rt::RuleCode #bounds { #code }));
    }

    /// Writes code that only reads, and returns its entry in the table.
    fn function(&mut self, function: &CodedFunction<'_>, names: &'e HookNames) -> TokenStream {
        let name = &names.function;
        let callee = match function.body {
            Body::Cpp(cpp) => {
                let about = "The answer. With `None`, the rule does not apply.";
                self.hook(names, cpp, about, hook_signature(function, name))
            }
            Body::Rust(body) => {
                let (parameters, returns) = (parameters(function), rust_type(function.returns));
                let answer = converted(self.code.verbatim.mark(body), function.returns);
                self.code.push(quote!(pub(super) fn #name<'a>(#parameters) -> Option<#returns> { Some(#answer) }));
                quote!(super::generated_rule_code::#name)
            }
        };
        function_entry(function, callee)
    }

    /// Writes code that may change the IR, and returns its entry in the table.
    fn action(&mut self, action: &CodedFunction<'_>, names: &'e HookNames) -> TokenStream {
        let (name, signature) = (&names.function, action_signature(action, &names.function));
        let callee = match action.body {
            Body::Cpp(cpp) => {
                self.hook(names, cpp, "New ops go before the matched one.", signature)
            }
            Body::Rust(body) => {
                let answer = converted(self.code.verbatim.mark(body), action.returns);
                self.code.push(quote! {
                    pub(super) #signature {
                        let the_loc = the_builder.location();
                        Ok(#answer)
                    }
                });
                quote!(super::generated_rule_code::#name)
            }
        };
        let indices = (0..action.parameters.len()).map(number);
        quote!(|builder, given| Ok(#callee(builder #(, rt::held(given, #indices)?)*)?.into()))
    }

    /// Declares the trait that stands in for C++, and returns the path of its function.
    fn hook(
        &mut self,
        names: &'e HookNames,
        cpp: &str,
        about: &str,
        signature: TokenStream,
    ) -> TokenStream {
        let (marker, HookNames { function, hook }) = (&self.names.marker, names);
        self.api.push(hook_trait(hook, cpp, about, signature));
        self.hooks.push(hook);
        quote!(<#marker as #hook>::#function)
    }

    /// Lets an op whose canonicalizers are all rules be canonicalized by name, as one with a hook is.
    fn canonicalize(&mut self, op: &str, view: &Ident) {
        let mut rules = self.patterns.rules.iter();
        if rules.any(|rule| rule.group == PatternGroup::Canonicalizers && rule.spec.root == op) {
            self.api.push(quote!(rt::canonicalize_by_rules!(#view);));
        }
    }
}

/// An author's expression as what its function returns, so that a view may stand for an id.
fn converted(body: TokenStream, returns: Kind) -> TokenStream {
    match returns {
        Kind::Bool | Kind::Unknown => quote!({ #body }),
        Kind::Values | Kind::Types => quote!(Vec::from_iter({ #body })),
        _ => quote!(Into::into({ #body })),
    }
}

pub(crate) fn action_signature(action: &CodedFunction<'_>, name: &Ident) -> TokenStream {
    let names = action.parameters.iter().map(|(name, _)| format_ident!("{name}"));
    let types = action.parameters.iter().map(|&(_, kind)| id_type(kind));
    let returns =
        if action.returns == Kind::Unknown { quote!(()) } else { id_type(action.returns) };
    quote!(fn #name(the_builder: &mut ir::Builder<'_, '_> #(, #names: #types)*) -> ir::Result<#returns>)
}

fn id_type(kind: Kind) -> TokenStream {
    match kind {
        Kind::Bool => quote!(bool),
        Kind::Int => quote!(i64),
        Kind::Str => quote!(String),
        Kind::Type => quote!(ir::TypeId),
        Kind::OptionalType => quote!(Option<ir::TypeId>),
        Kind::Types => quote!(Vec<ir::TypeId>),
        Kind::Attr => quote!(ir::AttrId),
        Kind::OptionalAttr => quote!(Option<ir::AttrId>),
        Kind::Value => quote!(ir::ValueId),
        Kind::OptionalValue => quote!(Option<ir::ValueId>),
        Kind::Values => quote!(Vec<ir::ValueId>),
        Kind::Region => quote!(ir::RegionId),
        Kind::Op => quote!(ir::OpId),
        Kind::Float | Kind::Block | Kind::Any | Kind::Unknown => quote!(ir::patterns::Held),
    }
}
