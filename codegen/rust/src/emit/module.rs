//! Prints one module of the generated file.

use opsmith_ods::Docs;
use opsmith_tablegen::Diagnostic;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;
use syn::parse_quote;

use super::docs;
use super::verbatim::Verbatim;
use crate::description::{Destination, contained};

/// Names come from authors, who may use few of the items, so no lint can be held against them.
const ALLOW: &str = "#[allow(deprecated, nonstandard_style, unused, rust_2018_idioms, clippy::all, clippy::pedantic, rustdoc::all)]";

/// prettyplease breaks no line that is this short, at the depth of a module's items.
const SHORT_LINE: usize = 80;

/// Code under its documentation, which is text and so is written as it is.
pub(super) struct Item {
    docs: String,
    code: TokenStream,
}

impl Item {
    pub(super) fn new(docs: impl Into<String>, code: TokenStream) -> Self {
        Self { docs: docs.into(), code }
    }

    /// An item with the documentation of its definition. `what` says what it is in IR.
    pub(super) fn documented(about: &Docs<'_>, what: &str, code: TokenStream) -> Self {
        let deprecated = about.deprecated.map(|reason| quote!(#[deprecated = #reason]));
        Self::new(docs::of_definition(about, what), quote!(#deprecated #code))
    }
}

impl From<TokenStream> for Item {
    fn from(code: TokenStream) -> Self {
        Self::new("", code)
    }
}

pub(super) struct Module {
    text: String,
    is_empty: bool,
    /// For each type of static, the syntax tree of one, so that it is parsed only once.
    statics: FxHashMap<String, syn::File>,
    pub(super) verbatim: Verbatim,
    error: Option<syn::Error>,
}

impl Module {
    pub(super) fn new(name: &str, imports: &[&str]) -> Self {
        let imports: String = imports.iter().map(|path| format!("    use {path};\n")).collect();
        let text = format!("\n{ALLOW}\nmod {name} {{\n{imports}");
        Self {
            text,
            is_empty: true,
            statics: FxHashMap::default(),
            verbatim: Verbatim::default(),
            error: None,
        }
    }

    /// A module whose items are public in the one around it.
    pub(super) fn exported(name: &str, imports: &[&str]) -> Self {
        let mut module = Self::new(name, imports);
        let export = format!("\n#[allow(unused_imports)]\npub use self::{name}::*;\n");
        module.text.insert_str(0, &export);
        module
    }

    /// Adds items, after a blank line.
    pub(super) fn push(&mut self, item: impl Into<Item>) {
        let Item { docs, code } = item.into();
        self.text.push('\n');
        self.comment(&docs, 1);
        if let Some(file) = self.parse(quote!(mod indent { #code })) {
            self.text.push_str(&print(&file, 1));
        }
        self.is_empty = false;
    }

    /// Adds items that are a line each, as `push` would. Short ones need no printing.
    pub(super) fn push_lines(&mut self, docs: &str, lines: &[&str]) {
        if lines.iter().any(|line| line.len() > SHORT_LINE) {
            return self.push(Item::new(docs, super::written(&lines.concat())));
        }
        self.text.push('\n');
        self.comment(docs, 1);
        lines.iter().for_each(|line| self.text.extend(["    ", line, "\n"]));
        self.is_empty = false;
    }

    /// Adds a static for the other modules of the file.
    pub(super) fn push_static(&mut self, name: &Ident, ty: TokenStream, value: syn::Expr) {
        let file = self.statics.entry(ty.to_string());
        let file =
            file.or_insert_with(|| parse_quote!(mod indent { pub(super) static A: #ty = 0; }));
        if let [syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. })] = &mut *file.items
            && let [syn::Item::Static(item)] = &mut **items
        {
            (item.ident, *item.expr) = (name.clone(), value);
        }
        self.text.extend(["\n", &print(file, 1)]);
        self.is_empty = false;
    }

    /// Adds the methods of a type, which takes a lifetime if it is a view.
    pub(super) fn push_impl(&mut self, name: &Ident, is_view: bool, methods: Vec<Item>) {
        self.open_impl(name, is_view);
        for Item { docs, code } in methods {
            let printed = self.print_method(code);
            self.push_method(&docs, &printed);
        }
        self.close_impl();
    }

    pub(super) fn open_impl(&mut self, name: &Ident, is_view: bool) {
        let lifetime = if is_view { "<'a>" } else { "" };
        self.text.push_str(&format!("    impl{lifetime} {name}{lifetime} {{\n"));
    }

    /// A method as `push_method` takes it.
    pub(super) fn print_method(&mut self, code: TokenStream) -> String {
        let file = self.parse(quote!(mod indent { impl Indent { #code } }));
        file.map(|file| print(&file, 2)).unwrap_or_default()
    }

    pub(super) fn push_method(&mut self, docs: &str, printed: &str) {
        self.comment(docs, 2);
        self.text.push_str(printed);
    }

    pub(super) fn close_impl(&mut self) {
        self.text.push_str("    }\n");
    }

    fn comment(&mut self, text: &str, depth: usize) {
        for line in contained(text, Destination::Rustdoc).lines() {
            let mark = if line.is_empty() { "///" } else { "/// " };
            self.text.extend(std::iter::repeat_n("    ", depth).chain([mark, line, "\n"]));
        }
    }

    fn parse(&mut self, tokens: TokenStream) -> Option<syn::File> {
        syn::parse2(tokens).map_err(|error| self.error = Some(error)).ok()
    }

    pub(super) fn finish(self) -> Result<String, Diagnostic> {
        match self.error {
            Some(error) => {
                let message = format!("the generated Rust does not parse: {error}");
                Err(Diagnostic::unlocated(message).note("this is a fault in opsmith"))
            }
            None if self.is_empty => Ok(String::new()),
            None => Ok(self.verbatim.fill(self.text) + "}\n"),
        }
    }
}

/// The lines inside the `depth` blocks that give them their indentation.
fn print(file: &syn::File, depth: usize) -> String {
    let mut printed = prettyplease::unparse(file);
    let opening: usize = printed.split_inclusive('\n').take(depth).map(str::len).sum();
    printed.drain(..opening);
    let closing: usize = printed.split_inclusive('\n').rev().take(depth).map(str::len).sum();
    printed.truncate(printed.len() - closing);
    printed
}
