//! Writes a stub with each name as short as the file's imports allow.

use opsmith_spec::Class;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use rustc_hash::FxHashSet;

use super::survey::Imports;
use super::templates::Stub;
use crate::emit::{docs, written};
use crate::names::{Names, PassNames, RuleNames};

pub(super) const RUNTIME: &str = "opsmith_ir";
pub(super) const HOOKS: &str = "opsmith_ir::hooks";

pub(super) struct Renderer<'n> {
    imports: Imports,
    generated: FxHashSet<&'n Ident>,
    /// The types and traits that the author's files declare or import.
    own: &'n FxHashSet<Ident>,
    /// The generated names that `use opsmith_ir::*` may also bring in.
    shadowed: FxHashSet<&'n Ident>,
    /// The modules of the runtime from which a name has been written without its path.
    relied_on: FxHashSet<&'static str>,
}

impl<'n> Renderer<'n> {
    pub(super) fn new(
        imports: Imports,
        dialect: Option<&'n Names>,
        rules: &'n RuleNames,
        passes: &'n [PassNames],
        own: &'n FxHashSet<Ident>,
    ) -> Self {
        let mut generated: FxHashSet<_> = rules.all().collect();
        generated.extend(passes.iter().map(|names| &names.pass));
        let mut shadowed = FxHashSet::default();
        if let Some(names) = dialect {
            generated.extend(names.all());
            let is_builtin =
                |view: &&Ident| Class::BUILTIN.iter().any(|(builtin, _)| *view == builtin);
            shadowed.extend(names.types.iter().chain(&names.attrs).filter(is_builtin));
            shadowed
                .extend(names.enums.iter().chain(names.interfaces.iter().map(|(name, _)| name)));
        }
        Self { imports, generated, own, shadowed, relied_on: FxHashSet::default() }
    }

    /// Whether a stub so far needs an import from this module of the runtime.
    pub(super) fn relies_on(&self, module: &str) -> bool {
        self.relied_on.contains(module)
    }

    pub(super) fn render(&mut self, stub: &Stub<'_>) -> String {
        let quoted: Vec<_> = stub.cpp.iter().map(|cpp| docs::dedent(cpp)).collect();
        let lines = quoted.iter().flat_map(|cpp| cpp.lines());
        let comment = lines.map(|line| {
            let label = if line.starts_with("// ") { "" } else { "// C++: " };
            format!("{label}{}\n", line.replace(char::is_control, " "))
        });
        let file = syn::parse2(self.qualified(stub.tokens.clone()));
        comment.chain(file.map(|file| prettyplease::unparse(&file))).collect()
    }

    fn qualified(&mut self, tokens: TokenStream) -> TokenStream {
        use TokenTree::{Ident, Punct};
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut result = TokenStream::new();
        let mut rest = &tokens[..];
        while let Some(token) = rest.first() {
            let (taken, replacement) = match rest {
                [Ident(ir), _, _, Ident(hooks), _, _, Ident(name), ..]
                    if ir == "ir" && hooks == "hooks" =>
                {
                    (7, self.runtime_path(HOOKS, name))
                }
                [Ident(ir), Punct(_), Punct(_), Ident(name), ..] if ir == "ir" => {
                    (4, self.runtime_path(RUNTIME, name))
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
        let is_shadowed = self.shadowed.contains(name) && self.imports.has(RUNTIME, &text);
        let is_dialects = self.generated.contains(name) || self.own.contains(name);
        is_dialects && (is_shadowed || !self.imports.has_generated(&text))
    }

    fn runtime_path(&mut self, module: &'static str, name: &Ident) -> TokenStream {
        if self.imports.has(module, &name.to_string()) && !self.generated.contains(name) {
            self.relied_on.insert(module);
            return quote!(#name);
        }
        let module = written(module);
        quote!(#module::#name)
    }
}
