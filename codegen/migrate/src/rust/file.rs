//! The functions, impls and imports of one Rust file.

use std::ops::Range;
use std::path::Path;

use opsmith_tablegen::{FileId, Sources};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use rustc_hash::{FxHashMap, FxHashSet};
use syn::spanned::Spanned;
use syn::{FnArg, Item, ItemFn, ItemUse, Type, UseTree};

use crate::affinity::{Affinity, Evidence, TypeName};
use crate::definitions::Definitions;

pub(super) struct RustFile<'a> {
    pub id: FileId,
    pub path: &'a Path,
    pub text: &'a str,
    pub syntax: syn::File,
    /// The offset from which syn's spans count: after any byte-order mark.
    origin: usize,
    /// The functions, with those of inline modules, by name.
    functions: FxHashMap<String, Vec<Function>>,
    /// The text of each `impl Verify`, by its op.
    pub verifiers: FxHashMap<TypeName, Range<usize>>,
    /// The `use` items, with those of inline modules, each with its place.
    pub all_imports: Vec<(ItemUse, Range<usize>)>,
    /// The paths by which the file's own module imports each name, and `*`.
    import_paths: FxHashMap<String, Vec<String>>,
    /// The names of the items of the file's own module.
    defined: FxHashSet<String>,
    pub tokens: Vec<TokenTree>,
    /// The positions in `tokens` of each identifier that is no field or method.
    mentions: FxHashMap<String, Vec<usize>>,
    pub affinity: Affinity,
}

pub(super) struct Function {
    pub item: ItemFn,
    /// It is in an inline module.
    pub is_nested: bool,
}

impl<'a> RustFile<'a> {
    pub fn read(
        id: FileId,
        definitions: &Definitions,
        sources: &'a Sources,
    ) -> syn::Result<RustFile<'a>> {
        let text = sources.text(id);
        let origin = text.len() - text.trim_start_matches('\u{feff}').len();
        let syntax: syn::File = syn::parse_str(&text[origin..])?;
        let range = |node: &dyn Spanned| {
            let range = node.span().byte_range();
            origin + range.start..origin + range.end
        };
        let mut functions = FxHashMap::<_, Vec<_>>::default();
        let (mut verifiers, mut all_imports) = (FxHashMap::default(), Vec::new());
        let mut evidence = Evidence::default();
        for (item, is_nested) in items(&syntax.items) {
            match item {
                Item::Fn(item) => {
                    evidence.types.extend(op_type(item));
                    let function = Function { item: item.clone(), is_nested };
                    functions.entry(item.sig.ident.to_string()).or_default().push(function);
                }
                Item::Impl(block) => {
                    let Some(ty) = type_name(&block.self_ty) else { continue };
                    let name = block.trait_.as_ref().and_then(|(path, _)| path.segments.last());
                    if name.is_some_and(|name| name.ident == "Verify") {
                        verifiers.insert(ty.clone(), range(block));
                    }
                    evidence.types.insert(ty);
                }
                Item::Use(import) => all_imports.push((import.clone(), range(import))),
                _ => {}
            }
        }
        let tokens = tokens(&syntax);
        let mut mentions = FxHashMap::<_, Vec<_>>::default();
        for (index, ident) in free_identifiers(&tokens) {
            mentions.entry(ident.to_string()).or_default().push(index);
        }
        Ok(RustFile {
            id,
            path: Path::new(sources.name(id)),
            text,
            origin,
            functions,
            verifiers,
            all_imports,
            import_paths: import_paths(&syntax.items),
            defined: syntax.items.iter().filter_map(item_name).map(Ident::to_string).collect(),
            tokens,
            mentions,
            affinity: Affinity::new(id, &evidence, definitions, sources),
            syntax,
        })
    }

    pub fn range(&self, node: &impl Spanned) -> Range<usize> {
        let range = node.span().byte_range();
        self.origin + range.start..self.origin + range.end
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.values().flatten()
    }

    pub fn named(&self, name: &str) -> &[Function] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The positions in `tokens` of the identifiers spelt `name` that are no field or method.
    pub fn mentions(&self, name: &str) -> &[usize] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The `use` items of the file's own module.
    pub fn imports(&self) -> impl Iterator<Item = &ItemUse> {
        self.syntax
            .items
            .iter()
            .filter_map(|item| if let Item::Use(import) = item { Some(import) } else { None })
    }

    /// The path by which the file's module imports `name`, which may be `*`.
    pub fn imports_of(&self, name: &str) -> &[String] {
        self.import_paths.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the file's module has `use PREFIX*`.
    pub fn has_glob(&self, prefix: &str) -> bool {
        self.imports_of("*").iter().any(|glob| glob == prefix)
    }

    /// Whether the file's module defines or imports something by this name.
    pub fn knows(&self, name: &str) -> bool {
        self.defined.contains(name) || self.import_paths.contains_key(name)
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
    pub fn is_child_of(&self, parent: &RustFile<'_>) -> bool {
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

fn import_paths(module: &[Item]) -> FxHashMap<String, Vec<String>> {
    let mut pending = Vec::new();
    for item in module {
        if let Item::Use(import) = item {
            pending.push((String::new(), &import.tree));
        }
    }
    let mut paths = FxHashMap::<_, Vec<_>>::default();
    while let Some((prefix, tree)) = pending.pop() {
        let name = match tree {
            UseTree::Path(path) => {
                pending.push((format!("{prefix}{}::", path.ident), &path.tree));
                continue;
            }
            UseTree::Group(group) => {
                pending.extend(group.items.iter().map(|tree| (prefix.clone(), tree)));
                continue;
            }
            UseTree::Name(leaf) => leaf.ident.to_string(),
            UseTree::Rename(leaf) => leaf.rename.to_string(),
            UseTree::Glob(_) => "*".to_owned(),
        };
        paths.entry(name).or_default().push(prefix);
    }
    paths
}

fn item_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Mod(item) => Some(&item.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

/// The items of a module and of its inline modules, and whether each is in one of those.
fn items(module: &[Item]) -> Vec<(&Item, bool)> {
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

/// The type that a function of one parameter takes.
pub(super) fn op_type(function: &ItemFn) -> Option<TypeName> {
    type_name(&op_parameter(function)?.ty)
}

/// A module's path says nothing of the dialect's namespace in C++, so only the name counts.
fn type_name(ty: &Type) -> Option<TypeName> {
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

/// The identifiers that are no field or method, each with its index.
pub(super) fn free_identifiers(tokens: &[TokenTree]) -> impl Iterator<Item = (usize, &Ident)> {
    tokens.iter().enumerate().filter_map(move |(index, token)| {
        let before = |distance| index.checked_sub(distance).map(|index: usize| &tokens[index]);
        let is_member = is_punct(before(1), '.') && !is_punct(before(2), '.');
        match token {
            TokenTree::Ident(ident) if !is_member => Some((index, ident)),
            _ => None,
        }
    })
}
