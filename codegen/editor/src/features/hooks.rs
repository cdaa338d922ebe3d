//! From a definition to its hand-written Rust: finds its impls, and writes those that are missing.
//!
//! The Rust files are read from disk, as the editor shows them to another server.

use std::fs;
use std::path::{Path, PathBuf};

use bumpalo::Bump;
use lsp_types::{
    CodeAction, CodeActionKind, CreateFile, DocumentChangeOperation, DocumentChanges,
    GotoDefinitionResponse, Location, OneOf, OptionalVersionedTextDocumentIdentifier, ResourceOp,
    TextDocumentEdit, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use opsmith_build::editor::{hook_targets, with_stubs};
use opsmith_files::Change;
use opsmith_ods::Dialect;
use opsmith_tablegen::{Record, Sources, Span};

use super::cursor::Cursor;
use crate::files::{crate_folder, files};
use crate::workspace::{Workspace, range};

const HOOKS_FILE: &str = "hooks.rs";
const RUST: &[&str] = &["rs"];

/// The traits, one of which a flag promises an impl of.
fn traits_of(flag: &str) -> Option<&'static [&'static str]> {
    Some(match flag {
        "hasVerifier" | "genVerifyDecl" => &["Verify"],
        "hasRegionVerifier" => &["VerifyRegions"],
        "hasFolder" => &["Fold"],
        "hasCanonicalizer" | "hasCanonicalizeMethod" => &["Canonicalize"],
        "hasCustomAssemblyFormat" => &["CustomSyntax", "TypeSyntax", "AttrSyntax"],
        _ => return None,
    })
}

/// On a flag, the impl that it promises. Elsewhere in a def, all the impls for it.
pub(crate) fn implementation(
    workspace: &Workspace,
    place: &TextDocumentPositionParams,
) -> Option<GotoDefinitionResponse> {
    let cursor = Cursor::at(workspace, place)?;
    let found = promised_by_flag(&cursor).or_else(|| impls(&cursor, &cursor.defs(), |_| true));
    found.map(Into::into)
}

/// The impls of every def that has the flag at the cursor from there.
pub(super) fn promised_by_flag(cursor: &Cursor<'_>) -> Option<Vec<Location>> {
    let (span, flag) = (cursor.word(), cursor.snippet(cursor.word()));
    let traits = traits_of(flag)?;
    let defs = cursor.analysis.records().defs().filter(|def| def.field_span(flag) == Some(span));
    impls(cursor, &defs.collect::<Vec<_>>(), |name| traits.contains(&name))
}

fn impls(
    cursor: &Cursor<'_>,
    defs: &[Record<'_>],
    is_wanted: impl Fn(&str) -> bool,
) -> Option<Vec<Location>> {
    let (sound, arena) = (cursor.document.sound.as_deref()?, Bump::new());
    let dialect = sound.definitions(&arena)?.dialect?;
    let defs = defs.iter().filter_map(|def| sound.records().def(def.name()));
    let targets: Vec<_> = defs.flat_map(|def| hook_targets(&dialect, def.span())).collect();

    let mut locations = Vec::new();
    for path in files(hooks_file(cursor, &dialect).parent()?, usize::MAX, RUST).flatten() {
        let Ok(text) = fs::read_to_string(&path) else { continue };
        let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
        if !targets.iter().any(|target| text.contains(target)) {
            continue;
        }
        let (Ok(parsed), Some(uri)) = (syn::parse_file(text), cursor.workspace.uri(&path)) else {
            continue;
        };
        let mut sources = Sources::default();
        let file = sources.add("", text);
        for (hook, target) in trait_impls(&parsed.items) {
            if is_wanted(&hook.to_string()) && targets.iter().any(|it| target == it) {
                let span = Span::new(file, hook.span().byte_range());
                locations.push(Location::new(uri.clone(), range(&sources, span)));
            }
        }
    }
    Some(locations)
}

/// The trait and the type of each impl.
fn trait_impls(items: &[syn::Item]) -> Vec<(&syn::Ident, &syn::Ident)> {
    let mut found = Vec::new();
    for item in items {
        match item {
            syn::Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
                found.extend(trait_impls(inner))
            }
            syn::Item::Impl(block) => {
                if let (Some((hook, _)), syn::Type::Path(ty)) = (&block.trait_, &*block.self_ty)
                    && let (Some(hook), Some(ty)) = (hook.segments.last(), ty.path.segments.last())
                {
                    found.push((&hook.ident, &ty.ident));
                }
            }
            _ => {}
        }
    }
    found
}

/// The action that appends the missing impls of the def at the cursor.
pub(super) fn write_stubs(cursor: &Cursor<'_>) -> Option<CodeAction> {
    let (defs, arena) = (cursor.defs(), Bump::new());
    let name = defs.first()?.name();
    let definitions = cursor.analysis.definitions(&arena)?;
    let dialect = definitions.dialect.as_ref()?;
    let targets: Vec<_> = defs.iter().flat_map(|def| hook_targets(dialect, def.span())).collect();
    let Change { path, before: old, after: new } =
        with_stubs(&definitions, &targets, &hooks_file(cursor, dialect)).ok()??;

    // Only what is new is sent, so that nothing in the editor's buffer is replaced.
    let added = new.strip_prefix(&old).unwrap_or(new.trim_start_matches('\u{feff}')).to_owned();
    let mut sources = Sources::default();
    let end = Span::new(sources.add("", old.as_str()), old.len()..old.len());
    let (uri, edit) = (cursor.workspace.uri(&path)?, TextEdit::new(range(&sources, end), added));
    let edit = if path.exists() {
        WorkspaceEdit::new([(uri, vec![edit])].into())
    } else {
        let create =
            ResourceOp::Create(CreateFile { uri: uri.clone(), options: None, annotation_id: None });
        let text_document = OptionalVersionedTextDocumentIdentifier { uri, version: None };
        let fill = TextDocumentEdit { text_document, edits: vec![OneOf::Left(edit)] };
        let steps = vec![DocumentChangeOperation::Op(create), DocumentChangeOperation::Edit(fill)];
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Operations(steps)),
            ..Default::default()
        }
    };
    Some(CodeAction {
        title: format!("write the missing stubs of `{name}` in {}", path.file_name()?.display()),
        kind: Some(CodeActionKind::QUICKFIX),
        edit: Some(edit),
        ..Default::default()
    })
}

/// The file that takes a dialect's stubs. Its impls are in that folder and below.
fn hooks_file(cursor: &Cursor<'_>, dialect: &Dialect<'_>) -> PathBuf {
    if let Some(path) = cursor.workspace.hooks_file(dialect.name) {
        return path.to_owned();
    }
    let root = &cursor.analysis.root.path;
    let beside = root.with_file_name(HOOKS_FILE);
    if beside.exists() {
        return beside;
    }
    let own_folder = Path::new(dialect.name).join(HOOKS_FILE);
    let mut rust =
        cursor.workspace.folders().iter().flat_map(|it| files(it, usize::MAX, RUST)).flatten();
    let in_crate = || {
        let source = crate_folder(root)?.join("src");
        (source.is_dir() && !root.starts_with(&source)).then(|| source.join(HOOKS_FILE))
    };
    rust.find(|path| path.ends_with(&own_folder)).or_else(in_crate).unwrap_or(beside)
}
