//! Writes a stub with each name as short as the file's imports allow.

use opsmith_spec::Class;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use rustc_hash::FxHashSet;

use super::survey::Imports;
use super::templates::Stub;
use crate::emit::{docs, written};
use crate::names::Names;

pub(super) struct Renderer<'n> {
    imports: Imports,
    generated: FxHashSet<&'n Ident>,
    /// The generated names that `use opsmith_ir::*` may also bring in.
    shadowed: FxHashSet<&'n Ident>,
}

impl<'n> Renderer<'n> {
    pub(super) fn new(imports: Imports, names: &'n Names) -> Self {
        let is_builtin = |view: &&Ident| Class::BUILTIN.iter().any(|(builtin, _)| *view == builtin);
        let views = names.types.iter().chain(&names.attrs).filter(is_builtin);
        let free_form = names.enums.iter().chain(names.interfaces.iter().map(|(name, _)| name));
        Self {
            imports,
            generated: names.all().collect(),
            shadowed: views.chain(free_form).collect(),
        }
    }

    pub(super) fn render(&self, stub: &Stub<'_>) -> String {
        let quoted: Vec<_> = stub.cpp.iter().map(|cpp| docs::dedent(cpp)).collect();
        let lines = quoted.iter().flat_map(|cpp| cpp.lines());
        let comment =
            lines.map(|line| format!("// C++: {}\n", line.replace(char::is_control, " ")));
        let file = syn::parse2(self.qualified(stub.tokens.clone()));
        comment.chain(file.map(|file| prettyplease::unparse(&file))).collect()
    }

    fn qualified(&self, tokens: TokenStream) -> TokenStream {
        use TokenTree::{Ident, Punct};
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut result = TokenStream::new();
        let mut rest = &tokens[..];
        while let Some(token) = rest.first() {
            let (taken, replacement) = match rest {
                [Ident(ir), _, _, Ident(hooks), _, _, Ident(name), ..]
                    if ir == "ir" && hooks == "hooks" =>
                {
                    (7, self.runtime_path("opsmith_ir::hooks", name))
                }
                [Ident(ir), Punct(_), Punct(_), Ident(name), ..] if ir == "ir" => {
                    (4, self.runtime_path("opsmith_ir", name))
                }
                [Punct(first), Punct(second), Ident(name), ..]
                    if [first.as_char(), second.as_char()] == [':'; 2] =>
                {
                    (3, quote!(::#name))
                }
                [Ident(name), ..] if self.needs_path(name) => (1, quote!(super::#name)),
                [TokenTree::Group(group), ..] => (
                    1,
                    Group::new(group.delimiter(), self.qualified(group.stream()))
                        .into_token_stream(),
                ),
                _ => (1, token.to_token_stream()),
            };
            result.extend(replacement);
            rest = &rest[taken..];
        }
        result
    }

    fn needs_path(&self, name: &Ident) -> bool {
        let text = name.to_string();
        let is_shadowed = self.shadowed.contains(name) && self.imports.has("opsmith_ir", &text);
        self.generated.contains(name) && (is_shadowed || !self.imports.has_generated(&text))
    }

    fn runtime_path(&self, module: &str, name: &Ident) -> TokenStream {
        let short = self.imports.has(module, &name.to_string()) && !self.generated.contains(name);
        let module = written(module);
        if short { quote!(#name) } else { quote!(#module::#name) }
    }
}
