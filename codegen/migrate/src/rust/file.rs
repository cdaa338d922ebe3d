//! The functions, impls and imports of one Rust file.

use std::ops::Range;
use std::path::Path;

use opsmith_tablegen::{FileId, Sources};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{FnArg, Item, ItemFn, ItemUse, Type, UseTree};

use crate::affinity::{Affinity, Evidence, TypeName};
use crate::definitions::Definitions;

pub(super) struct File<'a> {
    pub id: FileId,
    pub path: &'a Path,
    pub text: &'a str,
    pub syntax: syn::File,
    /// The offset from which syn's spans count: after any byte-order mark.
    origin: usize,
    /// The ops that have an `impl Verify` here.
    pub verified: Vec<TypeName>,
    pub affinity: Affinity,
}

impl<'a> File<'a> {
    pub fn read(
        id: FileId,
        definitions: &Definitions,
        sources: &'a Sources,
    ) -> syn::Result<File<'a>> {
        let text = sources.text(id);
        let origin = text.len() - text.trim_start_matches('\u{feff}').len();
        let syntax: syn::File = syn::parse_str(&text[origin..])?;
        let (mut verified, mut evidence) = (Vec::new(), Evidence::default());
        for (item, _) in items(&syntax.items) {
            match item {
                Item::Fn(function) => {
                    evidence.types.extend(op_parameter(function).and_then(|p| type_name(&p.ty)))
                }
                Item::Impl(block) => {
                    evidence.types.extend(type_name(&block.self_ty));
                    let name = block.trait_.as_ref().and_then(|(path, _)| path.segments.last());
                    verified.extend(
                        type_name(&block.self_ty)
                            .filter(|_| name.is_some_and(|name| name.ident == "Verify")),
                    );
                }
                _ => {}
            }
        }
        let affinity = Affinity::new(id, &evidence, definitions, sources);
        Ok(File { id, path: Path::new(sources.name(id)), text, syntax, origin, verified, affinity })
    }

    pub fn range(&self, node: &impl Spanned) -> Range<usize> {
        let range = node.span().byte_range();
        self.origin + range.start..self.origin + range.end
    }

    /// Each function, and whether it is in an inline module.
    pub fn functions(&self) -> impl Iterator<Item = (&ItemFn, bool)> {
        items(&self.syntax.items).into_iter().filter_map(|(item, is_nested)| match item {
            Item::Fn(function) => Some((function, is_nested)),
            _ => None,
        })
    }

    /// The `use` items of the file's own module.
    pub fn imports(&self) -> impl Iterator<Item = &ItemUse> {
        self.syntax
            .items
            .iter()
            .filter_map(|item| if let Item::Use(import) = item { Some(import) } else { None })
    }

    /// The path by which the file's module imports `name`, which may be `*`.
    pub fn imports_of(&self, name: &str) -> Vec<String> {
        let mut found = Vec::new();
        let mut pending: Vec<_> =
            self.imports().map(|import| (String::new(), &import.tree)).collect();
        while let Some((prefix, tree)) = pending.pop() {
            match tree {
                UseTree::Path(path) => {
                    pending.push((format!("{prefix}{}::", path.ident), &path.tree))
                }
                UseTree::Group(group) => {
                    pending.extend(group.items.iter().map(|tree| (prefix.clone(), tree)))
                }
                UseTree::Name(leaf) if leaf.ident == name => found.push(prefix),
                UseTree::Rename(leaf) if leaf.rename == name => found.push(prefix),
                UseTree::Glob(_) if name == "*" => found.push(prefix),
                _ => {}
            }
        }
        found
    }

    /// Whether the file's module has `use PREFIX*`.
    pub fn has_glob(&self, prefix: &str) -> bool {
        self.imports_of("*").iter().any(|glob| glob == prefix)
    }

    /// Whether the file's module defines or imports something by this name.
    pub fn knows(&self, name: &str) -> bool {
        let defines = |item: &Item| match item {
            Item::Const(item) => item.ident == name,
            Item::Enum(item) => item.ident == name,
            Item::Fn(item) => item.sig.ident == name,
            Item::Mod(item) => item.ident == name,
            Item::Static(item) => item.ident == name,
            Item::Struct(item) => item.ident == name,
            Item::Type(item) => item.ident == name,
            _ => false,
        };
        self.syntax.items.iter().any(defines) || !self.imports_of(name).is_empty()
    }

    /// The text of each `include!` of the file's module, which may bring in a generated dialect.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        self.syntax.items.iter().filter_map(|item| match item {
            Item::Macro(item)
                if item.mac.path.segments.last()?.ident.to_string().starts_with("include") =>
            {
                Some(&self.text[self.range(item)])
            }
            _ => None,
        })
    }

    /// Whether this file's module is declared in that of `parent`.
    pub fn is_child_of(&self, parent: &File<'_>) -> bool {
        self.module_folder().parent() == Some(&parent.module_folder())
    }

    /// The folder that holds the children of the file's module. Its name is the module's.
    pub fn module_folder(&self) -> std::path::PathBuf {
        match self.path.file_stem().and_then(|stem| stem.to_str()) {
            Some("mod" | "lib" | "main") => self.path.parent().unwrap_or(self.path).to_owned(),
            _ => self.path.with_extension(""),
        }
    }
}

/// The items of a module and of its inline modules, and whether each is in one of those.
pub(super) fn items(module: &[Item]) -> Vec<(&Item, bool)> {
    let inner = |item| match item {
        &Item::Mod(syn::ItemMod { content: Some((_, ref content)), .. }) => items(content),
        _ => Vec::new(),
    };
    let nested = module.iter().flat_map(inner).map(|(item, _)| (item, true));
    module.iter().map(|item| (item, false)).chain(nested).collect()
}

/// The parameter of a function that has just one.
pub(super) fn op_parameter(function: &ItemFn) -> Option<&syn::PatType> {
    match function.sig.inputs.iter().collect::<Vec<_>>()[..] {
        [FnArg::Typed(parameter)] => Some(parameter),
        _ => None,
    }
}

/// A module's path says nothing of the dialect's namespace in C++, so only the name counts.
pub(super) fn type_name(ty: &Type) -> Option<TypeName> {
    let Type::Path(path) = ty else { return None };
    Some(TypeName { qualifier: None, class: path.path.segments.last()?.ident.to_string() })
}

/// Every token, with the contents of each group after the group.
pub(super) fn tokens(node: &impl ToTokens) -> Vec<TokenTree> {
    fn flatten(stream: TokenStream, tokens: &mut Vec<TokenTree>) {
        for token in stream {
            if let TokenTree::Group(group) = &token {
                let inner = group.stream();
                tokens.push(token);
                flatten(inner, tokens);
            } else {
                tokens.push(token);
            }
        }
    }
    let mut tokens = Vec::new();
    flatten(node.to_token_stream(), &mut tokens);
    tokens
}

pub(super) fn is_punct(token: Option<&TokenTree>, character: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == character)
}

/// The identifiers spelt `name` that are no field or method, each with its index.
pub(super) fn mentions<'t>(
    tokens: &'t [TokenTree],
    name: &'t str,
) -> impl Iterator<Item = (usize, &'t Ident)> {
    tokens.iter().enumerate().filter_map(move |(index, token)| {
        let before = |distance| index.checked_sub(distance).map(|index: usize| &tokens[index]);
        let is_member = is_punct(before(1), '.') && !is_punct(before(2), '.');
        match token {
            TokenTree::Ident(ident) if ident == name && !is_member => Some((index, ident)),
            _ => None,
        }
    })
}
