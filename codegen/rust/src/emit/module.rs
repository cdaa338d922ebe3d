//! Prints one module of the generated file.

use opsmith_ods::Docs;
use opsmith_tablegen::Diagnostic;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;

use super::docs;
use super::verbatim::Verbatim;

/// Names come from authors, who may use few of the items, so no lint can be held against them.
const ALLOW: &str = "#[allow(deprecated, nonstandard_style, unused, rust_2018_idioms, clippy::all, clippy::pedantic, rustdoc::all)]";

/// Code under its documentation, which is text and so is written as it is.
#[derive(Clone)]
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
        let mut text = match about.summary {
            "" => format!("{what}."),
            summary => format!("{what}: {}.", docs::one_line(summary).trim_end_matches('.')),
        };
        let description = docs::dedent(about.description);
        if !description.is_empty() {
            text = format!("{text}\n\n{description}");
        }

        let deprecated = about.deprecated.map(|reason| quote!(#[deprecated = #reason]));
        Self::new(text, quote!(#deprecated #code))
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
    /// Printing takes most of the generator's time, and ops have many methods in common.
    methods: FxHashMap<String, String>,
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
            methods: FxHashMap::default(),
            verbatim: Verbatim::default(),
            error: None,
        }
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

    /// Adds a static, given all that comes before its `=`.
    pub(super) fn push_static(&mut self, head: TokenStream, value: syn::Expr) {
        let Some(mut file) = self.parse(quote!(mod indent { #head = 0; })) else { return };
        if let [syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. })] = &mut *file.items
            && let [syn::Item::Static(item)] = &mut **items
        {
            *item.expr = value;
        }
        self.text.extend(["\n", &print(&file, 1)]);
        self.is_empty = false;
    }

    /// Adds the methods of a type, which takes a lifetime if it is a view.
    pub(super) fn push_impl(&mut self, name: &Ident, is_view: bool, methods: Vec<Item>) {
        let lifetime = if is_view { "<'a>" } else { "" };
        self.text.push_str(&format!("    impl{lifetime} {name}{lifetime} {{\n"));
        for Item { docs, code } in methods {
            self.comment(&docs, 2);
            let key = code.to_string();
            if !self.methods.contains_key(&key) {
                let Some(file) = self.parse(quote!(mod indent { impl Indent { #code } })) else {
                    continue;
                };
                self.methods.insert(key.clone(), print(&file, 2));
            }
            self.text.push_str(&self.methods[&key]);
        }
        self.text.push_str("    }\n");
    }

    fn comment(&mut self, text: &str, depth: usize) {
        for line in docs::lines(text) {
            self.text.extend(std::iter::repeat_n("    ", depth).chain(["///", &line, "\n"]));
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
    let printed = prettyplease::unparse(file);
    let mut lines: Vec<_> = printed.split_inclusive('\n').skip(depth).collect();
    lines.truncate(lines.len().saturating_sub(depth));
    lines.concat()
}
