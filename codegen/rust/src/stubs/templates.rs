//! What a fresh impl of each hook looks like. None of them accepts anything.

use opsmith_ods::{Body, Dialect};
use opsmith_spec::Hook;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use rustc_hash::FxHashSet;

use super::survey::Imports;
use crate::emit::types::{Types, foreign};
use crate::emit::{directive_signatures, hook_signature, implementers, method_signature};
use crate::names::Names;

pub(super) struct Stub<'s> {
    pub(super) hook: String,
    pub(super) target: String,
    /// The impl, in which `ir::` stands for `opsmith_ir::`, and generated items are bare.
    tokens: TokenStream,
    /// The C++ that it stands in for.
    cpp: Vec<&'s str>,
    generated: std::rc::Rc<FxHashSet<String>>,
}

pub(super) fn all<'s>(dialect: &'s Dialect<'s>, names: &Names) -> Vec<Stub<'s>> {
    let generated = std::rc::Rc::new(names.all().map(ToString::to_string).collect());
    let mut stubs = Vec::new();
    let mut add = |hook: &dyn ToString, target: &Ident, deprecated: bool, tokens, cpp| {
        let allow = deprecated.then(|| quote!(#[allow(deprecated)]));
        let (hook, target, tokens) = (hook.to_string(), target.to_string(), quote!(#allow #tokens));
        stubs.push(Stub { hook, target, tokens, cpp, generated: std::rc::Rc::clone(&generated) });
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
    for (interface, (own, _)) in dialect.interfaces.iter().zip(&names.interfaces) {
        let path = interface
            .home
            .map_or_else(|| own.to_token_stream(), |home| foreign(home, interface.name));
        let required = interface.methods.iter().filter(|method| method.default.is_none());
        let signatures: Vec<_> = required.map(method_signature).collect();
        for view in implementers(dialect, names, interface) {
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
    for (directive, name) in dialect.directives.iter().zip(&names.directives) {
        let [parse, print] = directive_signatures(directive, Types::new(dialect, names));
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
    for (function, (name, hook)) in dialect.functions.iter().zip(&names.functions) {
        if let Body::Cpp(cpp) = function.body {
            let signature = hook_signature(function, name);
            let tokens =
                quote!(#[allow(unused_variables)] impl #hook for #marker { #signature { None } });
            add(hook, marker, false, tokens, vec![cpp]);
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

impl Stub<'_> {
    /// The text, with each name as short as the file's imports allow.
    pub(super) fn render(&self, imports: &Imports) -> String {
        let quoted = self.cpp.iter().map(|cpp| crate::emit::docs::dedent(cpp));
        let quoted: Vec<_> = quoted.collect();
        let comment: String = (quoted.iter().flat_map(|cpp| cpp.lines()))
            .map(|line| format!("// C++: {}\n", line.replace(char::is_control, " ")))
            .collect();
        let file = syn::parse2(self.qualified(self.tokens.clone(), imports));
        comment + &file.map(|file| prettyplease::unparse(&file)).unwrap_or_default()
    }

    fn qualified(&self, tokens: TokenStream, imports: &Imports) -> TokenStream {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut result = TokenStream::new();
        let mut rest = &tokens[..];
        let mut after_colons = false;
        while let Some(token) = rest.first() {
            use TokenTree::{Ident, Punct};
            let (taken, replacement) = match rest {
                [Ident(ir), _, _, Ident(hooks), _, _, Ident(name), ..]
                    if ir == "ir" && hooks == "hooks" =>
                {
                    (7, self.runtime_path("opsmith_ir::hooks", name, imports))
                }
                [Ident(ir), Punct(_), Punct(_), Ident(name), ..] if ir == "ir" => {
                    (4, self.runtime_path("opsmith_ir", name, imports))
                }
                [Ident(name), ..] if !after_colons && self.is_out_of_scope(name, imports) => {
                    (1, quote!(super::#name))
                }
                [TokenTree::Group(group), ..] => (
                    1,
                    Group::new(group.delimiter(), self.qualified(group.stream(), imports))
                        .into_token_stream(),
                ),
                _ => (1, token.to_token_stream()),
            };
            let joined = matches!(rest, [Punct(a), Punct(b), ..] if a.as_char() == ':' && b.as_char() == ':');
            after_colons = joined || (after_colons && matches!(token, Punct(_)));
            result.extend(replacement);
            rest = &rest[taken..];
        }
        result
    }

    fn is_out_of_scope(&self, name: &Ident, imports: &Imports) -> bool {
        let name = name.to_string();
        self.generated.contains(&name) && !imports.has_generated(&name)
    }

    fn runtime_path(&self, module: &str, name: &Ident, imports: &Imports) -> TokenStream {
        let text = name.to_string();
        let short = imports.has(module, &text) && !self.generated.contains(&text);
        let module = crate::emit::written(module);
        if short { quote!(#name) } else { quote!(#module::#name) }
    }
}
