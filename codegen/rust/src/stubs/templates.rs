//! What a fresh impl of each hook looks like. None of them accepts anything.

use opsmith_ods::{Body, Dialect, Patterns};
use opsmith_spec::Hook;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use rustc_hash::FxHashSet;

use super::signature::Origins;
use crate::emit::types::{RustTypes, foreign};
use crate::emit::{
    action_signature, directive_signatures, hook_signature, implementers, implementing_families,
    method_signature,
};
use crate::names::{HookNames, Names, PassNames, RuleNames};

pub(super) struct Stub<'s> {
    pub(super) hook: String,
    pub(super) target: String,
    /// The impl, in which `ir::` stands for `opsmith_ir::`, and generated items are bare.
    pub(super) tokens: TokenStream,
    /// The C++ that it stands in for.
    pub(super) cpp: Vec<&'s str>,
}

pub(super) fn of_pass<'s>(names: &PassNames) -> Stub<'s> {
    let pass = &names.pass;
    let tokens = quote! {
        impl opsmith_ir::passes::Transform for #pass {
            fn run(&mut self, program: &mut ir::Ir<'_>, root: ir::OpId) -> ir::Result {
                Err(program.op(root).plain_error("the pass is not written yet"))
            }
        }
    };
    Stub { hook: "Transform".to_owned(), target: pass.to_string(), tokens, cpp: Vec::new() }
}

pub(super) fn all<'s>(
    dialect: &'s Dialect<'s>,
    names: &Names,
    own: &FxHashSet<Ident>,
) -> Vec<Stub<'s>> {
    let mut stubs = Vec::new();
    let mut add = |hook: &dyn ToString, target: &Ident, deprecated: bool, tokens, cpp| {
        let allow = deprecated.then(|| quote!(#[allow(deprecated)]));
        let (hook, target, tokens) = (hook.to_string(), target.to_string(), quote!(#allow #tokens));
        stubs.push(Stub { hook, target, tokens, cpp });
    };
    let builtin = |name: &str, target: TokenStream| {
        let (hook, methods) = (format_ident!("{name}"), methods(name));
        quote!(impl ir::hooks::#hook for #target { #methods })
    };

    for (kind, defs, views) in
        [("Type", &dialect.types, &names.types), ("Attr", &dialect.attrs, &names.attrs)]
    {
        for (def, view) in defs.iter().zip(views) {
            for hook in def.spec.hooks {
                let (name, cpp) = match hook {
                    Hook::Verify => ("Verify".to_owned(), Vec::new()),
                    _ => (format!("{kind}Syntax"), def.cpp.clone()),
                };
                add(
                    &name,
                    view,
                    def.docs.deprecated.is_some(),
                    builtin(&name, quote!(#view<'_>)),
                    cpp,
                );
            }
        }
    }
    for (family, view) in dialect.families.iter().zip(&names.families) {
        for hook in family.hooks.iter().filter(|_| family.home.is_none()) {
            let tokens = builtin(hook.name(), quote!(#view<'_>));
            add(&hook.name(), view, family.docs.deprecated.is_some(), tokens, Vec::new());
        }
    }
    for (op, op_names) in dialect.ops.iter().zip(&names.ops) {
        for &hook in op
            .spec
            .hooks
            .iter()
            .filter(|&&hook| hook != Hook::Verify || op.inline_verifier.is_none())
        {
            let view = op_names
                .inputs
                .as_ref()
                .filter(|_| hook == Hook::InferTypes)
                .unwrap_or(&op_names.view);
            let cpp =
                op.cpp.iter().filter(|(quoted, _)| *quoted == hook).map(|(_, cpp)| *cpp).collect();
            add(
                &hook.name(),
                view,
                op.docs.deprecated.is_some(),
                builtin(hook.name(), quote!(#view<'_>)),
                cpp,
            );
        }
    }
    let origins = Origins { generated: names, own };
    for (interface, (own, _)) in dialect.interfaces.iter().zip(&names.interfaces) {
        let path = interface
            .home
            .map_or_else(|| own.to_token_stream(), |home| foreign(home, interface.name));
        let required = interface.methods.iter().filter(|method| method.default.is_none());
        let signatures: Vec<_> =
            required.map(|method| origins.mark_runtime_names(method_signature(method))).collect();
        let families = implementing_families(dialect, names, interface);
        for view in implementers(dialect, names, interface).into_iter().chain(families) {
            let allow = (!signatures.is_empty()).then(|| quote!(#[allow(unused_variables)]));
            let tokens =
                quote!(#allow impl<'a> #path<'a> for #view<'a> { #(#signatures { todo!() })* });
            add(own, view, false, tokens, Vec::new());
        }
    }

    let marker = &names.dialect;
    for (declared, name) in [
        (dialect.materializes_constants, "MaterializeConstant"),
        (dialect.verifies_attributes, "VerifyAttributes"),
    ] {
        if declared {
            add(&name, marker, false, builtin(name, marker.to_token_stream()), Vec::new());
        }
    }
    let directives = dialect.directives.iter().zip(&names.directives);
    for (directive, name) in directives.filter(|(directive, _)| directive.ready.is_none()) {
        let [parse, print] = directive_signatures(directive, RustTypes::new(dialect, names));
        let message = format!("custom<{}> is not written yet", directive.name);
        let tokens = quote! {
            #[allow(unused_variables)]
            impl #name for #marker {
                #parse { Err(parser.error(#message)) }
                #print { printer.text(#message); }
            }
        };
        add(name, marker, false, tokens, Vec::new());
    }
    for (function, HookNames { function: name, hook }) in
        dialect.functions.iter().zip(&names.functions)
    {
        if let Body::Cpp(cpp) = function.body {
            let signature = hook_signature(function, name);
            let tokens =
                quote!(#[allow(unused_variables)] impl #hook for #marker { #signature { None } });
            add(hook, marker, false, tokens, vec![cpp]);
        }
    }
    stubs
}

/// The hooks that stand in for the C++ of rewrite rules. With them, those rules do not apply, or fail.
pub(super) fn of_rules<'s>(patterns: &'s Patterns<'s>, names: &RuleNames) -> Vec<Stub<'s>> {
    let marker = &names.marker;
    let mut stubs = Vec::new();
    let mut add = |hook: &Ident, cpp, method: TokenStream| {
        let tokens = quote!(#[allow(unused_variables)] impl #hook for #marker { #method });
        stubs.push(Stub {
            hook: hook.to_string(),
            target: marker.to_string(),
            tokens,
            cpp: vec![cpp],
        });
    };
    for (function, names) in patterns.functions.iter().zip(&names.functions) {
        if let Body::Cpp(cpp) = function.body {
            let signature = hook_signature(function, &names.function);
            add(&names.hook, cpp, quote!(#signature { None }));
        }
    }
    for (action, names) in patterns.actions.iter().zip(&names.actions) {
        if let Body::Cpp(cpp) = action.body {
            let signature = action_signature(action, &names.function);
            let message = format!("`{}` is not written yet", names.hook);
            add(&names.hook, cpp, quote!(#signature { Err(ir::Diagnostic::error(#message)) }));
        }
    }
    stubs
}

/// The methods of one of the runtime's hooks.
fn methods(hook: &str) -> TokenStream {
    let message = format!("`{hook}` is not written yet");
    let fail = quote!(Err(ir::Diagnostic::error(#message)));
    let parser = quote!(parser: &mut ir::Parser<'_>);
    let no_syntax = quote!({ Err(parser.error(#message)) });
    let print = quote!(fn print(self, printer: &mut ir::Printer<'_>) { printer.text(#message); });
    match hook {
        "Verify" => quote!(fn verify(self) -> ir::Result { #fail }),
        "VerifyRegions" => quote!(fn verify_regions(self) -> ir::Result { #fail }),
        "VerifySymbolUses" => quote! {
            fn verify_symbol_uses(self, _symbols: &mut ir::SymbolTables) -> ir::Result { #fail }
        },
        "InferTypes" => quote!(fn infer_types(self) -> ir::Result<Vec<ir::TypeId>> { #fail }),
        "Fold" => quote!(
            fn fold(self) -> Option<ir::hooks::Folded> {
                None
            }
        ),
        "Canonicalize" => quote! {
            fn canonicalize(_op: ir::Id<Self>, _rewriter: &mut ir::Rewriter<'_, '_>) -> ir::Result { Ok(()) }
        },
        "CustomSyntax" => {
            quote!(fn parse(#parser, _state: &mut ir::OpState) -> ir::Result #no_syntax #print)
        }
        "TypeSyntax" => quote!(fn parse(#parser) -> ir::Result<ir::TypeId> #no_syntax #print),
        "AttrSyntax" => quote! {
            fn parse(#parser, _ty: Option<ir::TypeId>) -> ir::Result<ir::AttrId> #no_syntax #print
        },
        "ValueNames" => quote!(
            fn value_names(self, _name: &mut dyn FnMut(ir::Value<'_>, &str)) {}
        ),
        "MemoryEffects" => quote! {
            fn memory_effects(self) -> &'static [ir::Effect] { &[ir::Effect::Read, ir::Effect::Write] }
        },
        "Branch" => quote! {
            fn successor_operands(&self, _successor: usize) -> ir::Values<'_> { ir::Op::operands(**self).slice(..0) }
        },
        "RegionBranch" => quote!(
            fn edges(&self) -> Vec<ir::hooks::Edge<'_>> {
                Vec::new()
            }
        ),
        "Evaluate" => {
            quote!(fn evaluate(self, _machine: &mut ir::run::Machine<'_>) -> ir::Result { #fail })
        }
        "Speculate" => quote!(
            fn is_speculatable(&self) -> bool {
                false
            }
        ),
        "CastTypes" => quote!(
            fn can_cast(_inputs: &[ir::Type<'_>], _outputs: &[ir::Type<'_>]) -> bool {
                false
            }
        ),
        "MaterializeConstant" => quote! {
            fn materialize_constant(
                _builder: &mut ir::Builder<'_, '_>, _value: ir::AttrId, _ty: ir::TypeId
            ) -> Option<ir::ValueId> { None }
        },
        _ => quote! {
            fn verify_attribute(op: ir::Op<'_>, _name: &str, _value: ir::Attr<'_>) -> ir::Result {
                Err(op.error(#message))
            }
        },
    }
}
