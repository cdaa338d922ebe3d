//! Finds what the Rust files of a folder already implement and import.

use std::fs;
use std::path::Path;

use opsmith_files::source_files;
use opsmith_tablegen::{Diagnostic, Sources, Span};
use proc_macro2::{Ident, TokenStream, TokenTree};
use rustc_hash::{FxHashMap, FxHashSet};
use syn::{Item, UseTree};

#[derive(Default)]
pub(super) struct Survey {
    /// The last segment of each impl's trait and type.
    pub(super) impls: FxHashSet<(String, String)>,
    /// The types and traits that the files declare, or import from elsewhere than the runtime.
    pub(super) own_names: FxHashSet<Ident>,
    /// The text of the file that stubs go to, if it exists.
    pub(super) target: Option<String>,
    /// For each macro, the traits that its rules implement and the names that its calls are given.
    macros: FxHashMap<String, (FxHashSet<String>, FxHashSet<String>)>,
}

impl Survey {
    /// Reads the Rust files in the folder of `target`, and below it.
    pub(super) fn around(target: &Path, sources: &mut Sources) -> Result<Self, Diagnostic> {
        let folder =
            target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut survey = Self::default();
        if target.exists() {
            // To read a pipe or a terminal would be to wait for ever.
            if !target.is_file() {
                let message =
                    format!("cannot append to {}: it is not a regular file", target.display());
                return Err(Diagnostic::unlocated(message));
            }
            survey.target = Some(survey.read(target, sources)?);
        }
        let own_path = folder.join(target.file_name().unwrap_or_default());
        for entry in source_files(folder, usize::MAX) {
            let file = entry.map_err(|error| Diagnostic::unlocated(error.to_string()))?.into_path();
            if file.extension().is_some_and(|extension| extension == "rs") && file != own_path {
                survey.read(&file, sources)?;
            }
        }
        Ok(survey)
    }

    fn read(&mut self, path: &Path, sources: &mut Sources) -> Result<String, Diagnostic> {
        let text = fs::read_to_string(path).map_err(|error| unreadable(path, &error))?;
        let code = text.trim_start_matches('\u{feff}');
        match syn::parse_file(code) {
            Ok(file) => self.items(&file.items),
            Err(error) => {
                let range = error.span().byte_range();
                let file = sources.add(path.display().to_string(), code.to_owned());
                let span = Span { file, start: range.start as u32, end: range.end as u32 };
                return Err(Diagnostic::error(span, format!("this Rust does not parse: {error}"))
                    .note("no stub is written until every impl here can be seen"));
            }
        }
        Ok(text)
    }

    fn items(&mut self, items: &[Item]) {
        let last = |path: &syn::Path| path.segments.last().map(|segment| segment.ident.to_string());
        for item in items {
            match item {
                Item::Impl(block) => {
                    if let (Some((hook, _)), syn::Type::Path(ty)) = (&block.trait_, &*block.self_ty)
                    {
                        self.impls.extend(last(hook).zip(last(&ty.path)));
                    }
                }
                Item::Mod(module) => {
                    self.items(module.content.as_ref().map_or(&[], |(_, items)| items))
                }
                Item::Enum(syn::ItemEnum { ident, .. })
                | Item::Struct(syn::ItemStruct { ident, .. })
                | Item::Trait(syn::ItemTrait { ident, .. })
                | Item::Type(syn::ItemType { ident, .. })
                | Item::Const(syn::ItemConst { ident, .. }) => {
                    self.own_names.insert(ident.clone());
                }
                Item::Use(import) => self.imported_names(&import.tree),
                _ => {}
            }
        }
        self.macro_impls(items);
    }

    fn imported_names(&mut self, tree: &UseTree) {
        match tree {
            UseTree::Path(path) if path.ident == "opsmith_ir" => {}
            UseTree::Path(path) => self.imported_names(&path.tree),
            UseTree::Name(syn::UseName { ident: name })
            | UseTree::Rename(syn::UseRename { rename: name, .. }) => {
                if name.to_string().starts_with(char::is_uppercase) {
                    self.own_names.insert(name.clone());
                }
            }
            UseTree::Group(group) => group.items.iter().for_each(|item| self.imported_names(item)),
            UseTree::Glob(_) => {}
        }
    }

    /// Notes the impls that a `macro_rules!` of any file so far makes: each trait that its rules
    /// implement, for each name that a call of it is given.
    fn macro_impls(&mut self, items: &[Item]) {
        for item in items {
            let Item::Macro(item) = item else { continue };
            let Some(called) = item.mac.path.segments.last() else { continue };
            let words = words(item.mac.tokens.clone());
            let name = item.ident.as_ref().unwrap_or(&called.ident).to_string();
            let (hooks, targets) = self.macros.entry(name).or_default();
            if item.ident.is_some() {
                let pairs = words.windows(2).filter(|pair| pair[1] == "for");
                hooks.extend(pairs.map(|pair| pair[0].clone()));
            } else {
                targets.extend(words);
            }
            for hook in hooks.iter() {
                self.impls.extend(targets.iter().map(|target| (hook.clone(), target.clone())));
            }
        }
    }
}

/// The identifiers of some tokens, without lifetimes.
fn words(tokens: TokenStream) -> Vec<String> {
    let mut found = Vec::new();
    let mut in_lifetime = false;
    for token in tokens {
        match &token {
            TokenTree::Group(group) => found.extend(words(group.stream())),
            TokenTree::Ident(word) if !in_lifetime => found.push(word.to_string()),
            _ => {}
        }
        in_lifetime = matches!(token, TokenTree::Punct(mark) if mark.as_char() == '\'');
    }
    found
}

fn unreadable(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::unlocated(format!("cannot read {}: {error}", path.display()))
}

/// What a file has in scope.
#[derive(Default)]
pub(super) struct Imports {
    /// Full paths. A glob ends in `*`.
    paths: Vec<String>,
    /// Whether it may hold the generated code itself.
    includes: bool,
}

impl Imports {
    pub(super) fn of(text: &str) -> Self {
        let mut imports = Self::default();
        for item in syn::parse_file(text).map(|file| file.items).unwrap_or_default() {
            match item {
                Item::Use(import) => imports.add("", &import.tree),
                Item::Macro(call) => {
                    let name =
                        call.mac.path.segments.last().map(|segment| segment.ident.to_string());
                    imports.includes |= name.is_some_and(|name| name.starts_with("include"));
                }
                _ => {}
            }
        }
        imports
    }

    fn add(&mut self, prefix: &str, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add(&format!("{prefix}{}::", path.ident), &path.tree),
            UseTree::Name(name) => self.paths.push(format!("{prefix}{}", name.ident)),
            UseTree::Glob(_) => self.paths.push(format!("{prefix}*")),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add(prefix, item)),
            UseTree::Rename(_) => {}
        }
    }

    /// Whether `module::name` is in scope as `name`.
    pub(super) fn has(&self, module: &str, name: &str) -> bool {
        let by_name = self.paths.iter().find(|path| path.rsplit("::").next() == Some(name));
        match by_name {
            Some(path) => *path == format!("{module}::{name}"),
            None => self.paths.contains(&format!("{module}::*")),
        }
    }

    /// Whether a generated item is likely to be in scope.
    pub(super) fn has_generated(&self, name: &str) -> bool {
        let own = self
            .paths
            .iter()
            .filter(|path| !path.starts_with("opsmith_ir::") && !path.starts_with("std::"));
        self.includes
            || own
                .filter_map(|path| path.rsplit("::").next())
                .any(|last| last == name || last == "*")
    }
}
