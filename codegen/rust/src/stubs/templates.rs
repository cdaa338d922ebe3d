//! What a fresh impl of each hook looks like. None of them accepts anything.

use opsmith_ods::{
    Body, Bond, CodedFunction, Def, Dialect, Directive, Extent, Family, HookSelection, Op, Patterns,
};
use opsmith_spec::Hook;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use rustc_hash::FxHashSet;

use super::signature::Origins;
use crate::emit::types::{RustTypes, foreign};
use crate::emit::{
    action_signature, directive_signatures, hook_signature, implementers, implementing_families,
    method_signature, shared_directive_signatures,
};
use crate::names::{HookNames, Names, OpNames, PassNames, RuleNames};

pub(super) struct Stub<'s> {
    pub(super) hook: String,
    pub(super) target: String,
    /// The impl, in which `ir::` stands for `opsmith_ir::`, and generated items are bare.
    pub(super) tokens: TokenStream,
    /// The C++ that it stands in for.
    pub(super) cpp: Vec<&'s str>,
    pub(super) source: Source<'s>,
    /// The trait and the type of each impl that the first release asked for in its place.
    pub(super) earlier: Vec<(String, String)>,
}

/// What a stub is for, as a user names it.
#[derive(Clone, Copy)]
pub(super) enum Source<'s> {
    /// A hook of an op, type or attribute.
    Own(&'s str, &'s str),
    Family(&'s Family<'s>),
    Named(&'s str),
    /// An interface or a pass, which cannot be left out.
    Other,
}

impl Source<'_> {
    pub(super) fn is_in(self, selection: &HookSelection) -> bool {
        match self {
            Self::Own(owner, hook) => selection.has_own(owner, hook),
            Self::Family(family) => selection.has_family(family),
            Self::Named(hook) => selection.has(hook),
            Self::Other => false,
        }
    }
}

impl<'s> Stub<'s> {
    fn new(hook: &dyn ToString, target: &Ident, source: Source<'s>, tokens: TokenStream) -> Self {
        let (hook, target) = (hook.to_string(), target.to_string());
        Self { hook, target, tokens, cpp: Vec::new(), source, earlier: Vec::new() }
    }

    /// One of the runtime's hooks, on a view.
    fn of_view(hook: &str, view: &Ident, source: Source<'s>, is_deprecated: bool) -> Self {
        let (name, methods) = (format_ident!("{hook}"), methods(hook));
        let allow = is_deprecated.then(|| quote!(#[allow(deprecated)]));
        Self::new(
            &hook,
            view,
            source,
            quote!(#allow impl ir::hooks::#name for #view<'_> { #methods }),
        )
    }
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
    Stub::new(&"Transform", pass, Source::Other, tokens)
}

pub(super) fn all<'s>(
    dialect: &'s Dialect<'s>,
    names: &Names,
    own: &FxHashSet<Ident>,
) -> Vec<Stub<'s>> {
    let mut stubs = Vec::new();
    for ((kind, def), view) in dialect.defs().zip(names.types.iter().chain(&names.attrs)) {
        for &hook in def.spec.hooks {
            let name = Def::hook_name(hook, kind);
            let stub = Stub::of_view(
                name,
                view,
                Source::Own(def.spec.name, name),
                def.docs.deprecated.is_some(),
            );
            stubs.push(if hook == Hook::Verify {
                stub
            } else {
                Stub { cpp: def.cpp.clone(), ..stub }
            });
        }
    }
    for (family, view) in dialect.families.iter().zip(&names.families) {
        for hook in family.hooks.iter().filter(|_| family.home.is_none()) {
            let stub = Stub::of_view(
                hook.name(),
                view,
                Source::Family(family),
                family.docs.deprecated.is_some(),
            );
            stubs.push(Stub {
                cpp: family.cpp.clone(),
                earlier: hooks_of_members(dialect, names, family),
                ..stub
            });
        }
    }
    for (op, names) in dialect.ops.iter().zip(&names.ops) {
        stubs.extend(of_op(op, names));
    }
    stubs.extend(of_interfaces(dialect, names, own));
    let marker = &names.dialect;
    for hook in dialect.own_hooks() {
        let (name, methods) = (format_ident!("{hook}"), methods(hook));
        let tokens = quote!(impl ir::hooks::#name for #marker { #methods });
        stubs.push(Stub::new(&hook, marker, Source::Named(hook), tokens));
    }
    stubs.extend(of_directives(dialect, names));
    for (function, own) in dialect.functions.iter().zip(&names.functions) {
        stubs.extend(of_function(function, own, names));
    }
    stubs
}

/// What an op's hook is implemented on.
fn target(names: &OpNames, hook: Hook) -> &Ident {
    names.inputs.as_ref().filter(|_| hook == Hook::InferTypes).unwrap_or(&names.view)
}

fn hooks_of_members(
    dialect: &Dialect<'_>,
    names: &Names,
    family: &Family<'_>,
) -> Vec<(String, String)> {
    let Bond::InPlaceOf(hook) = family.bond else { return Vec::new() };
    let is_member = |op: &Op<'_>| op.spec.families.iter().any(|it| it.family == family.name);
    let members = dialect.ops.iter().zip(&names.ops).filter(|(op, _)| is_member(op));
    members.map(|(_, names)| (hook.name().to_owned(), target(names, hook).to_string())).collect()
}

fn of_op<'s>(op: &'s Op<'s>, names: &OpNames) -> Vec<Stub<'s>> {
    let hooks =
        op.spec.hooks.iter().filter(|&&it| it != Hook::Verify || op.inline_verifier.is_none());
    let stub = |&hook: &Hook| {
        let source = Source::Own(op.spec.name, hook.name());
        let cpp =
            op.cpp.iter().filter(|(quoted, _)| *quoted == hook).map(|(_, cpp)| *cpp).collect();
        Stub {
            cpp,
            ..Stub::of_view(hook.name(), target(names, hook), source, op.docs.deprecated.is_some())
        }
    };
    hooks.map(stub).collect()
}

fn of_interfaces<'s>(
    dialect: &Dialect<'_>,
    names: &Names,
    own: &FxHashSet<Ident>,
) -> Vec<Stub<'s>> {
    let (origins, mut stubs) = (Origins { generated: names, own }, Vec::new());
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
            stubs.push(Stub::new(own, view, Source::Other, tokens));
        }
    }
    stubs
}

fn of_directives<'s>(dialect: &'s Dialect<'s>, names: &Names) -> Vec<Stub<'s>> {
    let marker = &names.dialect;
    let stub = |directive: &'s Directive<'s>, name: &Ident, [parse, print]: [TokenStream; 2]| {
        let message = format!("custom<{}> is not written yet", directive.stem);
        let tokens = quote! {
            #[allow(unused_variables)]
            impl #name for #marker {
                #parse { Err(parser.error(#message)) }
                #print { printer.fail(#message); }
            }
        };
        Stub {
            cpp: directive.cpp.clone(),
            ..Stub::new(name, marker, Source::Named(directive.stem), tokens)
        }
    };
    let mut stubs = Vec::<Stub<'s>>::new();
    let directives = dialect.directives.iter().zip(&names.directives);
    for (directive, name) in directives.filter(|(directive, _)| directive.ready.is_none()) {
        let Some((_, shared)) = names.shared_directives.iter().find(|it| it.0 == directive.stem)
        else {
            stubs.push(stub(
                directive,
                name,
                directive_signatures(directive, RustTypes::new(dialect, names)),
            ));
            continue;
        };
        let place = stubs.iter().position(|stub| *shared == stub.hook).unwrap_or_else(|| {
            stubs.push(stub(directive, shared, shared_directive_signatures()));
            stubs.len() - 1
        });
        stubs[place].earlier.push((name.to_string(), marker.to_string()));
    }
    stubs
}

fn of_function<'s>(
    function: &CodedFunction<'s>,
    own: &HookNames,
    names: &Names,
) -> Option<Stub<'s>> {
    let Body::Cpp(cpp) = function.body else { return None };
    let (marker, hook) = (&names.dialect, &own.hook);
    let earlier = match &function.extent {
        Extent::Whole => Vec::new(),
        Extent::Superseded => return None,
        Extent::Leaf(wholes) => wholes
            .iter()
            .map(|&it| (names.functions[it].hook.to_string(), marker.to_string()))
            .collect(),
    };
    let signature = hook_signature(function, &own.function);
    let tokens = quote!(#[allow(unused_variables)] impl #hook for #marker { #signature { None } });
    Some(Stub {
        cpp: vec![cpp],
        earlier,
        ..Stub::new(hook, marker, Source::Named(function.name), tokens)
    })
}

/// The hooks that stand in for the C++ of rewrite rules. With them, those rules do not apply, or fail.
pub(super) fn of_rules<'s>(patterns: &'s Patterns<'s>, names: &RuleNames) -> Vec<Stub<'s>> {
    let marker = &names.marker;
    let mut stubs = Vec::new();
    let mut add = |hook: &Ident, cpp, method: TokenStream| {
        let tokens = quote!(#[allow(unused_variables)] impl #hook for #marker { #method });
        let source = Source::Named(HookSelection::RULES);
        stubs.push(Stub { cpp: vec![cpp], ..Stub::new(hook, marker, source, tokens) });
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
    let print = quote!(fn print(self, printer: &mut ir::Printer<'_>) { printer.fail(#message); });
    match hook {
        "Verify" => quote!(fn verify(self) -> ir::Result { #fail }),
        "VerifyRegions" => quote!(fn verify_regions(self) -> ir::Result { #fail }),
        "VerifySymbolUses" => quote! {
            fn verify_symbol_uses(self, _symbols: &mut ir::SymbolTables) -> ir::Result { #fail }
        },
        "VerifyEncoding" => quote! {
            fn verify_encoding(self, _shape: &[i64], _element: ir::Type<'_>) -> ir::Result { #fail }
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
        "Upgrade" => quote! {
            fn upgrade(file: &mut ir::Ir<'_>, top: ir::OpId, _version: u64) -> ir::Result {
                Err(file.op(top).plain_error(#message))
            }
        },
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
