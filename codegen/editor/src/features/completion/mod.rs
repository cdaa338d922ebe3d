//! Offers what may be written at the cursor.

mod context;

use std::fs;
use std::path::Path;

use lsp_types::{
    CompletionItem, CompletionItemKind as ItemKind, CompletionList, CompletionResponse,
    TextDocumentPositionParams, TextEdit,
};
use opsmith_tablegen::syntax::{Kind, Node, STATEMENT_WORDS};
use opsmith_tablegen::{Global, Record};
use rustc_hash::FxHashSet;

use self::context::{Context, Wanted};
use super::cursor::{Cursor, declared_name, is_record, with_syntax};
use super::{parts, symbols};
use crate::files::{DEFINITIONS, has_extension};
use crate::workspace::{Workspace, range};

pub(crate) fn at(
    workspace: &Workspace,
    place: &TextDocumentPositionParams,
) -> Option<CompletionResponse> {
    let cursor = Cursor::at(workspace, place)?;
    with_syntax(&cursor.analysis.sources, cursor.file, |file, tree| {
        let context = Context::at(&cursor, file, tree)?;
        let mut offers = Offers {
            cursor: &cursor,
            context: &context,
            items: Vec::new(),
            labels: FxHashSet::default(),
        };
        offers.gather();
        // Only what matches is sent, so the editor must ask again after a deletion.
        let is_incomplete = !context.typed.range().is_empty();
        Some(CompletionList { is_incomplete, items: offers.items }.into())
    })
}

struct Offers<'a> {
    cursor: &'a Cursor<'a>,
    context: &'a Context<'a>,
    items: Vec<CompletionItem>,
    labels: FxHashSet<String>,
}

impl<'a> Offers<'a> {
    fn gather(&mut self) {
        match self.context.wanted {
            Wanted::Statement => {
                STATEMENT_WORDS.iter().for_each(|word| self.add(word, ItemKind::KEYWORD, ""));
                // In a body, a field's type.
                if self.record().is_some() {
                    self.classes();
                }
            }
            Wanted::File { folder } => self.files(folder),
            Wanted::Class => self.classes(),
            Wanted::Multiclass => {
                self.globals(|global| matches!(global, Global::Multiclass(_)));
                self.classes();
            }
            Wanted::Field => self.own_fields(),
            Wanted::Member { of } => self.members(of),
            Wanted::Part => self.parts(""),
            Wanted::FormatElement => {
                self.parts("$");
                self.directives();
            }
            Wanted::Value => self.values(),
        }
    }

    /// Adds an offer, unless an earlier one hides it.
    fn add(&mut self, label: &str, kind: ItemKind, detail: &str) {
        let typed = self.context.typed;
        if symbols::matches(self.cursor.snippet(typed), label)
            && self.labels.insert(label.to_owned())
        {
            let edit = TextEdit::new(range(&self.cursor.analysis.sources, typed), label.to_owned());
            self.items.push(CompletionItem {
                label: label.to_owned(),
                kind: Some(kind),
                detail: Some(detail.to_owned()).filter(|it| !it.is_empty()),
                text_edit: Some(edit.into()),
                ..Default::default()
            });
        }
    }

    /// The class or def that the cursor is in.
    fn record(&self) -> Option<Node<'a>> {
        self.context.path.iter().copied().rfind(|&node| is_record(node))
    }

    fn parents(&self, statement: Node<'a>) -> Vec<Record<'a>> {
        let names = statement.children_of(Kind::Parent).filter_map(declared_name);
        names.filter_map(|name| self.cursor.analysis.records().class(name.text())).collect()
    }

    fn classes(&mut self) {
        let mut classes: Vec<_> =
            self.cursor.analysis.records().classes().map(Record::name).collect();
        classes.sort_unstable();
        classes.into_iter().for_each(|name| self.add(name, ItemKind::CLASS, ""));
    }

    fn globals(&mut self, is_wanted: impl Fn(Global) -> bool) {
        for &global in self.cursor.analysis.inspection.globals.iter().filter(|&&it| is_wanted(it)) {
            let (span, kind) = match global {
                Global::Variable(span) => (span, ItemKind::VARIABLE),
                Global::Multiclass(span) => (span, ItemKind::CLASS),
                Global::Type(span) => (span, ItemKind::TYPE_PARAMETER),
            };
            self.add(self.cursor.snippet(span), kind, "");
        }
    }

    fn fields_of(&mut self, record: Record<'_>) {
        record.declared_fields().for_each(|it| self.add(it.name, ItemKind::FIELD, &it.type_name));
    }

    /// The fields of the record around the cursor, or of those that a `let ... in` is around.
    fn own_fields(&mut self) {
        let below = self.context.path.iter().rfind(|node| node.kind() == Kind::Let);
        let below =
            below.into_iter().flat_map(|node| node.descendants()).filter(|&it| is_record(it));
        let statements = self.record().map_or_else(|| below.collect(), |record| vec![record]);
        for statement in statements {
            self.parents(statement).into_iter().for_each(|parent| self.fields_of(parent));
        }
        for (name, declaration) in self.locals() {
            if declaration.kind() == Kind::Field {
                self.add(
                    name,
                    ItemKind::FIELD,
                    declaration.child(Kind::Type).map_or("", Node::text),
                );
            }
        }
    }

    /// What the statements around the cursor declare before it, the innermost first.
    fn locals(&self) -> Vec<(&'a str, Node<'a>)> {
        let mut declarations = Vec::new();
        for &node in self.context.path.iter().rev() {
            let parameters = node.child(Kind::Parameters).into_iter().flat_map(Node::children);
            let items =
                node.children().filter(|it| matches!(it.kind(), Kind::Defvar | Kind::Field));
            declarations.extend(
                parameters.chain(items).chain((node.kind() == Kind::Foreach).then_some(node)),
            );
        }
        let named = declarations.into_iter().filter_map(|it| Some((declared_name(it)?, it)));
        let earlier = named.filter(|(name, _)| name.span().end < self.context.typed.start);
        earlier.map(|(name, declaration)| (name.text(), declaration)).collect()
    }

    /// The fields of a def, or of the class that a variable or a field is declared as.
    fn members(&mut self, name: &str) {
        let records = self.cursor.analysis.records();
        let local = self.locals().into_iter().find(|&(local, _)| local == name);
        let parents = self.record().map(|it| self.parents(it)).unwrap_or_default();
        let inherited =
            parents.into_iter().flat_map(Record::declared_fields).find(|it| it.name == name);
        let owner = match (local, inherited) {
            (Some((_, local)), _) => {
                local.child(Kind::Type).and_then(|ty| records.class(ty.text()))
            }
            (None, Some(field)) => records.class(&field.type_name),
            (None, None) => records.def(name),
        };
        owner.into_iter().for_each(|owner| self.fields_of(owner));
    }

    fn values(&mut self) {
        for (name, declaration) in self.locals() {
            self.add(
                name,
                ItemKind::VARIABLE,
                declaration.child(Kind::Type).map_or("", Node::text),
            );
        }
        if self.record().is_some() {
            self.own_fields();
        }
        for def in self.cursor.analysis.records().defs().filter(|def| !def.is_anonymous()) {
            self.add(def.name(), ItemKind::CONSTANT, summary(def));
        }
        self.globals(|global| !matches!(global, Global::Multiclass(_)));
        self.classes();
    }

    /// The names of the record's operands and the like, inherited ones too.
    fn parts(&mut self, prefix: &str) {
        let Some(statement) = self.record() else { return };
        // A def whose text is broken has no values, but had some before.
        let name = declared_name(statement).map_or("", Node::text);
        let analyses = [Some(self.cursor.analysis), self.cursor.document.sound.as_deref()];
        let defs = analyses.into_iter().flatten().filter_map(|it| it.records().def(name));
        for (name, _, constraint) in
            defs.map(parts::declared).find(|it| !it.is_empty()).unwrap_or_default()
        {
            let detail = constraint.as_record().map_or("", summary);
            self.add(&format!("{prefix}{name}"), ItemKind::VARIABLE, detail);
        }
        for mention in parts::written(statement) {
            if mention.declares && !self.cursor.touches(mention.span) {
                self.add(
                    &format!("{prefix}{}", self.cursor.snippet(mention.span)),
                    ItemKind::VARIABLE,
                    "",
                );
            }
        }
    }

    fn directives(&mut self) {
        let parents = self.record().map(|it| self.parents(it)).unwrap_or_default();
        let directives = match parents.iter().any(|parent| parent.is_a("AttrOrTypeDef")) {
            true => opsmith_ods::DEF_DIRECTIVES,
            false => opsmith_ods::OP_DIRECTIVES,
        };
        directives.iter().for_each(|directive| self.add(directive, ItemKind::KEYWORD, ""));
    }

    /// The definitions and folders in `folder`, wherever an `include` would look for that.
    fn files(&mut self, folder: &str) {
        let options = self.cursor.analysis.root.config.tablegen_options();
        let beside = self.cursor.analysis.path(self.cursor.file).and_then(Path::parent);
        for base in beside.into_iter().chain(options.include_dirs.iter().map(|it| &**it)) {
            for entry in fs::read_dir(base.join(folder)).into_iter().flatten().flatten() {
                let (path, name) = (entry.path(), entry.file_name().display().to_string());
                if path.is_dir() && !name.starts_with('.') {
                    self.add(&name, ItemKind::FOLDER, "");
                } else if has_extension(&path, DEFINITIONS) {
                    self.add(&name, ItemKind::FILE, "");
                }
            }
        }
        for rest in options.builtin_files.iter().filter_map(|(name, _)| name.strip_prefix(folder)) {
            match rest.split_once('/') {
                Some((inner, _)) => self.add(inner, ItemKind::FOLDER, "built in"),
                None => self.add(rest, ItemKind::FILE, "built in"),
            }
        }
    }
}

fn summary(def: Record<'_>) -> &str {
    def.get("summary").and_then(|value| value.as_str()).unwrap_or_default()
}
