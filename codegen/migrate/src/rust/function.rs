//! Rewrites a function that takes an op into that op's `impl Verify`, and its uses to match.

use std::ops::Range;

use proc_macro2::{Ident, TokenTree};
use syn::visit::{self, Visit};
use syn::{GenericParam, ItemFn, ItemUse, Pat, UseTree};

use super::VERIFY;
use super::file::{RustFile, free_identifiers, is_punct, op_parameter, tokens};
use crate::edit::{self, Edit};

/// Returns `None` if the function's signature cannot be that of `verify`.
pub(super) fn into_impl(
    file: &RustFile<'_>,
    function: &ItemFn,
    trait_name: &str,
) -> Option<Vec<Edit>> {
    let (signature, parameter) = (&function.sig, op_parameter(function)?);
    let has_only_lifetimes =
        signature.generics.params.iter().all(|param| matches!(param, GenericParam::Lifetime(_)));
    let is_conditional = function.attrs.iter().any(|attribute| attribute.path().is_ident("cfg"));
    if !has_only_lifetimes
        || is_conditional
        || signature.generics.where_clause.is_some()
        || matches!(signature.safety, syn::Safety::Unsafe(_))
    {
        return None;
    }
    let text_of = |range: Range<usize>| &file.text[range];
    let generics = if signature.generics.params.is_empty() {
        ""
    } else {
        text_of(file.range(&signature.generics))
    };
    let ty = text_of(file.range(&parameter.ty));
    let lifetime = if ty.contains('<') { "" } else { "<'_>" };

    let whole = file.range(function);
    let indent = edit::indentation(file.text, whole.start);
    let head_start = if matches!(function.vis, syn::Visibility::Inherited) {
        file.range(signature)
    } else {
        file.range(&function.vis)
    }
    .start;
    let head = head_start..file.range(&signature.paren_token.span.close()).end;
    let mut edits = vec![
        Edit::insert(
            file.id,
            whole.start,
            format!("impl{generics} {trait_name} for {ty}{lifetime} {{\n{indent}    "),
        ),
        Edit::replace(file.id, head.clone(), "fn verify(self)"),
        Edit::replace(file.id, whole.end - 1..whole.end, format!("}}\n{indent}}}")),
    ];

    let body = tokens(&function.block);
    let literals: Vec<_> = body
        .iter()
        .filter(|token| matches!(token, TokenTree::Literal(_)))
        .map(|token| file.range(token))
        .collect();
    let line_starts =
        text_of(whole.clone()).match_indices('\n').map(|(at, _)| whole.start + at + 1);
    let needs_indent = |at: &usize| {
        let is_blank = file.text[*at..edit::line_end(file.text, *at)].trim().is_empty();
        let is_inside = |range: &Range<usize>| range.start < *at && *at < range.end;
        !is_blank && !is_inside(&head) && !literals.iter().any(is_inside)
    };
    edits.extend(line_starts.filter(needs_indent).map(|at| Edit::insert(file.id, at, "    ")));

    match &*parameter.pat {
        Pat::Wild(_) => {}
        Pat::Ident(op)
            if op.mutability.is_none() && can_be_self(&op.ident.to_string(), function, &body) =>
        {
            let name = op.ident.to_string();
            edits.extend(
                mentions(&body, &name)
                    .map(|(_, ident)| Edit::replace(file.id, file.range(ident), "self")),
            );
        }
        pattern => {
            let local = format!("\n{indent}        let {} = self;", text_of(file.range(pattern)));
            edits.push(Edit::insert(file.id, file.range(&function.block).start + 1, local));
        }
    }
    Some(edits)
}

fn mentions<'t>(
    tokens: &'t [TokenTree],
    name: &'t str,
) -> impl Iterator<Item = (usize, &'t Ident)> {
    free_identifiers(tokens).filter(move |(_, ident)| *ident == name)
}

/// Whether every mention of `name` in the body is a plain use of the parameter.
fn can_be_self(name: &str, function: &ItemFn, body: &[TokenTree]) -> bool {
    struct Rebinding<'a>(&'a str, bool);
    impl Visit<'_> for Rebinding<'_> {
        fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
            self.1 |= pattern.ident == self.0;
        }

        fn visit_field_value(&mut self, field: &syn::FieldValue) {
            self.1 |= matches!(&field.member, syn::Member::Named(member) if member == self.0);
            visit::visit_field_value(self, field);
        }
    }
    let mut rebinding = Rebinding(name, false);
    rebinding.visit_block(&function.block);

    let is_formatted = |token: &TokenTree| {
        let TokenTree::Literal(literal) = token else { return false };
        [format!("{{{name}}}"), format!("{{{name}:")]
            .iter()
            .any(|form| literal.to_string().contains(form))
    };
    // Inside a macro only the tokens show that it is a closure's parameter or a part of a path.
    let is_special = |(index, _): (usize, _)| {
        let (before, after) = (index.checked_sub(1).map(|index| &body[index]), body.get(index + 1));
        is_punct(after, ':')
            || is_punct(after, '|') && is_punct(before, '|')
            || is_punct(after, '=') && !is_punct(body.get(index + 2), '=')
    };
    !rebinding.1 && !body.iter().any(is_formatted) && !mentions(body, name).any(is_special)
}

/// Points the uses of a function in `file` at `Verify::verify`, and drops its imports.
///
/// Returns `None` if it is imported under another name.
pub(super) fn follow(file: &RustFile<'_>, name: &str) -> Option<Vec<Edit>> {
    let (all, mut edits) = (&file.tokens, Vec::new());
    for &index in file.mentions(name) {
        let range = file.range(&all[index]);
        let is_word = |index: Option<usize>, word: &str| {
            index.is_some_and(|index| matches!(&all[index], TokenTree::Ident(it) if it == word))
        };
        if is_word(index.checked_sub(1), "fn") {
            continue;
        }
        if let Some((import, _)) = file.all_imports.iter().find(|it| it.1.contains(&range.start)) {
            edits.extend(without_import(file, import, name)?);
            continue;
        }
        let mut first = index;
        while first >= 3
            && is_punct(all.get(first - 1), ':')
            && is_punct(all.get(first - 2), ':')
            && matches!(all[first - 3], TokenTree::Ident(_))
        {
            first -= 3;
        }
        // It may be the trait's own method, or an import inside a function.
        if is_word(Some(first), "Verify") || is_word(index.checked_sub(3), "Verify") {
            continue;
        } else if is_word(first.checked_sub(1), "use") {
            return None;
        }
        edits.push(Edit::replace(
            file.id,
            file.range(&all[first]).start..range.end,
            format!("{VERIFY}::verify"),
        ));
    }
    Some(edits)
}

fn without_import(file: &RustFile<'_>, import: &ItemUse, name: &str) -> Option<Vec<Edit>> {
    let with_comma = |tree| {
        let range = file.range(tree);
        if let Some(after) = file.text[range.end..].trim_start().strip_prefix(',') {
            return edit::with_lines(file.text, range.start..file.text.len() - after.len());
        }
        let before = file.text[..range.start].trim_end();
        before.strip_suffix(',').map_or(range.start, str::len)..range.end
    };
    let ranges = match leaves(&import.tree, name)? {
        Leaves::All => vec![edit::with_lines(file.text, file.range(import))],
        Leaves::Some(trees) => trees.into_iter().map(with_comma).collect(),
    };
    Some(ranges.into_iter().map(|range| Edit::delete(file.id, range)).collect())
}

/// The parts of a `use` tree that import only one name.
enum Leaves<'t> {
    All,
    Some(Vec<&'t UseTree>),
}

fn leaves<'t>(tree: &'t UseTree, name: &str) -> Option<Leaves<'t>> {
    Some(match tree {
        UseTree::Name(leaf) if leaf.ident == name => Leaves::All,
        UseTree::Rename(leaf) if leaf.ident == name => return None,
        UseTree::Path(path) => leaves(&path.tree, name)?,
        UseTree::Group(group) => {
            let mut found = Vec::new();
            for tree in &group.items {
                match leaves(tree, name)? {
                    Leaves::All if group.items.len() == 1 => return Some(Leaves::All),
                    Leaves::All => found.push(tree),
                    Leaves::Some(trees) => found.extend(trees),
                }
            }
            Leaves::Some(found)
        }
        _ => Leaves::Some(Vec::new()),
    })
}
