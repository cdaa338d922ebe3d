//! Walks the statements of each root file, and follows inheritance.

use opsmith_tablegen::syntax::{File, Kind, Node};
use opsmith_tablegen::{Diagnostics, FileId, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Definitions, DialectIndex, DialectRecord, Form, LetIn, Obstacle, OldName, OpIndex, OpRecord,
    Setting, SettingIndex, SettingValue,
};
use crate::Rule;
use crate::project::Project;

pub(super) struct Inheritance<'a> {
    project: &'a mut Project,
    sources: &'a Sources,
    definitions: Definitions,
    errors: Diagnostics,
    /// Several roots may include one file, so all that is found is kept by its place.
    settings: FxHashMap<Span, SettingIndex>,
    ops: FxHashMap<Span, OpIndex>,
    dialects: FxHashMap<Span, DialectIndex>,
    old_names: FxHashSet<Span>,
    root: Root,
}

/// What is known within one root file.
#[derive(Default)]
struct Root {
    file: Option<FileId>,
    lacks_includes: bool,
    classes: FxHashMap<String, Lineage>,
    dialects: FxHashMap<String, DialectIndex>,
    /// The settings of the enclosing `let ... in`s.
    lets: Vec<SettingIndex>,
    /// How many multiclasses and loops enclose the statement.
    repeats: usize,
    settings: Vec<SettingIndex>,
    /// The settings that add to another, or copy one.
    extensions: Vec<SettingIndex>,
    syntax_error: Option<Span>,
}

/// What a class or a def has from its parents and its own body.
#[derive(Clone, Default)]
struct Lineage {
    is_op: bool,
    is_dialect: bool,
    is_type_or_attr: bool,
    unknown_base: Option<String>,
    dialect: Option<DialectIndex>,
    settings: Vec<SettingIndex>,
    region_names: Vec<String>,
}

impl<'a> Inheritance<'a> {
    pub fn new(project: &'a mut Project, sources: &'a Sources) -> Self {
        let (definitions, errors, settings, ops, dialects, old_names, root) = Default::default();
        Inheritance {
            project,
            sources,
            definitions,
            errors,
            settings,
            ops,
            dialects,
            old_names,
            root,
        }
    }

    pub fn finish(self) -> (Definitions, Diagnostics) {
        (self.definitions, self.errors)
    }

    pub fn read_root(&mut self, file: &File, load_errors: &Diagnostics) {
        self.root = Root {
            file: Some(file.id()),
            lacks_includes: load_errors.has_errors(),
            ..Root::default()
        };
        // Any error of loading that is not at the name of an include has cut the text short.
        let mut places = load_errors.iter().filter_map(|error| error.span());
        self.root.syntax_error = places.find(|&span| {
            !self.sources.snippet(span).ends_with(".td\"")
                && !self.sources.snippet(span).ends_with(".ops\"")
        });
        self.errors.extend(load_errors.iter().cloned());
        self.file(file);
        for &extension in &self.root.extensions {
            let Setting { field, name, .. } = &self.definitions.settings[extension];
            let (field, obstacle) =
                (field.clone(), Obstacle::new(*name, "another field may be made from its code"));
            for &setting in &self.root.settings {
                let setting = &mut self.definitions.settings[setting];
                if setting.field == field && matches!(setting.value, SettingValue::Text(_)) {
                    setting.obstacle.get_or_insert(obstacle.clone());
                }
            }
        }
        if let Some(place) = self.root.syntax_error {
            for &setting in &self.root.settings {
                let obstacle = Obstacle::new(
                    place,
                    "this syntax error may hide an op that inherits the field",
                );
                self.definitions.settings[setting].obstacle.get_or_insert(obstacle);
            }
        }
    }

    fn file(&mut self, file: &File) {
        let mut errors = Diagnostics::default();
        let tree = file.parse(&mut errors);
        self.root.syntax_error =
            self.root.syntax_error.or(errors.iter().find_map(|error| error.span()));
        self.errors.extend(errors);
        for statement in tree.statements() {
            self.note_old_names(statement);
            self.statement(statement);
        }
    }

    fn span(&mut self, node: Node<'_>) -> Span {
        self.project.locate(node.span(), self.sources)
    }

    fn note_old_names(&mut self, statement: Node<'_>) {
        for parent in [statement].into_iter().chain(statement.descendants()) {
            let is_declaration = match parent.kind() {
                Kind::Value | Kind::Parent | Kind::Type => false,
                Kind::Member | Kind::Binding | Kind::NamedArgument => continue,
                _ => true,
            };
            for name in parent.children_of(Kind::Name).filter(|name| Rule::renames(name.text())) {
                let span = self.span(name);
                if self.old_names.insert(span) {
                    self.definitions.old_names.push(OldName { span, is_declaration });
                }
            }
        }
    }

    fn statement(&mut self, node: Node<'_>) {
        let outer_lets = self.root.lets.len();
        let repeats = matches!(node.kind(), Kind::Multiclass | Kind::Foreach);
        match node.kind() {
            Kind::Include => node.included().into_iter().for_each(|file| self.file(file)),
            Kind::Class => {
                let name = node.child(Kind::Name).map_or("", Node::text);
                let lineage = self.lineage(node, name);
                self.root.classes.insert(name.to_owned(), lineage);
            }
            Kind::Def | Kind::Defm => self.def(node),
            Kind::Let => {
                let form = self.let_in(node);
                for binding in node.children_of(Kind::Binding) {
                    let setting =
                        form.clone().and_then(|form| self.setting(binding, Form::Around(form)));
                    self.root.lets.extend(setting);
                }
            }
            _ => {}
        }
        self.root.repeats += usize::from(repeats);
        node.children_of(Kind::Block)
            .flat_map(Node::children)
            .for_each(|inner| self.statement(inner));
        self.root.repeats -= usize::from(repeats);
        self.root.lets.truncate(outer_lets);
    }

    fn let_in(&mut self, node: Node<'_>) -> Option<LetIn> {
        let block = node.child(Kind::Block)?;
        let (statement, has_braces) = (self.span(node), block.text().starts_with('{'));
        let bindings: Vec<_> =
            node.children_of(Kind::Binding).map(|binding| self.span(binding)).collect();
        let after_bindings = bindings.last()?.end;
        let gap = self.sources.snippet(Span {
            start: after_bindings,
            end: block.span().start,
            ..statement
        });
        let end = if has_braces {
            block.span().start + 1
        } else {
            after_bindings + gap.find("in")? as u32 + 2
        };
        let closing_brace = has_braces.then(|| Span { start: statement.end - 1, ..statement });
        Some(LetIn { head: Span { end, ..statement }, bindings, closing_brace })
    }

    /// The setting that a `Binding` or a `Field` makes, if it matters.
    fn setting(&mut self, node: Node<'_>, form: Form) -> Option<SettingIndex> {
        let field = node.child(Kind::Name).filter(|name| Rule::concerns_field(name.text()))?;
        let (name, value) = (self.span(field), node.child(Kind::Value));
        let value_span = self.span(value.unwrap_or(field));
        let index = *self.settings.entry(name).or_insert_with(|| {
            let is_amendment = node.child(Kind::Mode).is_some();
            self.definitions.settings.push(Setting {
                field: field.text().to_owned(),
                name,
                value: if is_amendment {
                    SettingValue::Computed
                } else {
                    value.map_or(SettingValue::Unset, read_value)
                },
                value_span,
                form,
                overrides: Vec::new(),
                is_on_op: false,
                is_on_type_or_attr: false,
                reaches_def: false,
                unknown_base: None,
                obstacle: None,
            })
        });
        self.root.settings.push(index);
        let mut parts = value.into_iter().flat_map(Node::descendants);
        let is_read = |part: Node<'_>| {
            part.kind() == Kind::Member
                && part.child(Kind::Name).is_some_and(|name| name.text() == field.text())
        };
        if node.child(Kind::Mode).is_some() || parts.any(is_read) {
            self.root.extensions.push(index);
        }
        Some(index)
    }

    fn lineage(&mut self, record: Node<'_>, class_name: &str) -> Lineage {
        let mut lineage = Lineage {
            is_op: class_name == "Op",
            is_dialect: class_name == "Dialect",
            ..Lineage::default()
        };
        for parent in record.children_of(Kind::Parent) {
            let mut names =
                parent.descendants().filter(|node| node.kind() == Kind::Name).map(Node::text);
            let name = names.next().unwrap_or_default();
            lineage.is_type_or_attr |= matches!(name, "AttrOrTypeDef" | "AttrDef" | "TypeDef");
            lineage.dialect =
                lineage.dialect.or(names.find_map(|name| self.root.dialects.get(name).copied()));
            match (self.root.classes.get(name), name) {
                (Some(parent), _) => {
                    lineage.is_op |= parent.is_op;
                    lineage.is_type_or_attr |= parent.is_type_or_attr;
                    lineage.is_dialect |= parent.is_dialect;
                    lineage.unknown_base = lineage.unknown_base.or(parent.unknown_base.clone());
                    lineage.dialect = lineage.dialect.or(parent.dialect);
                    lineage.settings.retain(|setting| !parent.settings.contains(setting));
                    lineage.settings.extend(&parent.settings);
                    lineage.region_names.extend(parent.region_names.iter().cloned());
                }
                (None, "Op") => lineage.is_op = true,
                (None, "Dialect") => lineage.is_dialect = true,
                (None, _) => _ = lineage.unknown_base.get_or_insert(name.to_owned()),
            }
        }
        // Only a class of ops can set an op's fields, and an op has one such parent.
        lineage.unknown_base =
            lineage.unknown_base.filter(|_| !lineage.is_op && !lineage.is_dialect);

        lineage.settings.extend(&self.root.lets);
        for item in record.child(Kind::Body).into_iter().flat_map(Node::children) {
            let setting = match (item.kind(), item.child(Kind::Binding)) {
                (Kind::Set, Some(binding)) => {
                    if binding.child(Kind::Name).is_some_and(|name| name.text() == "regions") {
                        let names =
                            binding.descendants().filter(|node| node.kind() == Kind::DagName);
                        lineage.region_names.extend(names.map(|name| name.text()[1..].to_owned()));
                    }
                    let form = Form::Item(self.span(item));
                    self.setting(binding, form)
                }
                (Kind::Field, _) if class_name != "Op" => self.setting(item, Form::Declaration),
                _ => None,
            };
            lineage.settings.extend(setting);
        }

        if lineage.may_be_op() {
            for (position, &index) in lineage.settings.iter().enumerate() {
                let settings = &mut self.definitions.settings;
                for &earlier in &lineage.settings[..position] {
                    if settings[earlier].field == settings[index].field
                        && !settings[index].overrides.contains(&earlier)
                    {
                        settings[index].overrides.push(earlier);
                    }
                }
                let setting = &mut settings[index];
                setting.is_on_op = true;
                setting.reaches_def |= record.kind() != Kind::Class;
                setting.unknown_base = setting.unknown_base.take().or(lineage.unknown_base.clone());
            }
        } else if lineage.may_be_type_or_attr() {
            for &index in &lineage.settings {
                self.definitions.settings[index].is_on_type_or_attr = true;
            }
        }
        lineage
    }

    fn def(&mut self, node: Node<'_>) {
        let lineage = self.lineage(node, "");
        let name_node = node.child(Kind::RecordName);
        let name =
            self.project.locate(name_node.map_or(node.first_token(), Node::span), self.sources);
        let plain_name = name_node
            .filter(|name| name.children().count() == 1)
            .map(|name| name.text().trim_matches('"'));
        if lineage.is_dialect {
            let index = self.dialect(name, Some(node));
            self.root.dialects.extend(plain_name.map(|name| (name.to_owned(), index)));
        }
        if !lineage.may_be_op() {
            return;
        }

        let obstacle = match (&lineage.unknown_base, plain_name) {
            _ if node.kind() == Kind::Defm || self.root.repeats > 0 || plain_name.is_none() => {
                Some("this op's name is computed, so its code cannot be found".to_owned())
            }
            (Some(base), _) if self.root.lacks_includes => {
                Some(format!("its base `{base}` cannot be found, nor can some include; add `-I`"))
            }
            _ => None,
        };
        let root = self.root.file.unwrap_or(name.file);
        let dialect =
            lineage.dialect.unwrap_or_else(|| self.dialect(Span::new(name.file, 0..0), None));
        for file in [name.file, root] {
            let files = &mut self.definitions.dialects[dialect].files;
            if !files.contains(&file) {
                files.push(file);
            }
        }
        if let Some(&known) = self.ops.get(&name) {
            let op = &mut self.definitions.ops[known];
            if op.settings != lineage.settings {
                op.obstacle = Some(Obstacle::new(
                    name,
                    "what this op inherits depends on `#ifdef`, or on who includes it",
                ));
                for &setting in &lineage.settings {
                    self.definitions.settings[setting].obstacle = op.obstacle.clone();
                }
            }
            return;
        }
        let body = node.child(Kind::Body);
        let op = OpRecord {
            name,
            class: class_name(plain_name.unwrap_or_default()).to_owned(),
            statement: self.span(node),
            body: body.map(|body| self.span(body)),
            last_item: body.and_then(|body| body.children().last()).map(|item| self.span(item)),
            dialect,
            settings: lineage.settings,
            region_names: lineage.region_names,
            obstacle: obstacle.map(|reason| Obstacle::new(name, reason)),
        };
        let class = op.class.clone();
        let index = self.definitions.ops.push(op);
        self.definitions.ops_by_class.entry(class).or_default().push(index);
        self.ops.insert(name, index);
    }

    /// The dialect that is defined at `place`. One with no def stands for the ops of a file.
    fn dialect(&mut self, place: Span, def: Option<Node<'_>>) -> DialectIndex {
        let text_of = |field: &str| {
            let mut bindings = def?.descendants().filter(|node| node.kind() == Kind::Binding);
            let binding =
                bindings.find(|b| b.child(Kind::Name).is_some_and(|name| name.text() == field))?;
            let SettingValue::Text(text) = read_value(binding.child(Kind::Value)?) else {
                return None;
            };
            Some(text)
        };
        *self.dialects.entry(place).or_insert_with(|| {
            let name = text_of("name").unwrap_or_default();
            let namespace =
                text_of("cppNamespace").unwrap_or(name.clone()).trim_start_matches("::").to_owned();
            self.definitions.dialects.push(DialectRecord { name, namespace, files: Vec::new() })
        })
    }
}

impl Lineage {
    fn may_be_op(&self) -> bool {
        // Types, attributes and their parameters have `parser` fields too.
        let is_other = self.may_be_type_or_attr() || self.unknown_base_ends_with("Parameter");
        self.is_op || self.unknown_base.is_some() && !is_other
    }

    fn may_be_type_or_attr(&self) -> bool {
        self.is_type_or_attr
            || ["Def", "Attr", "Type"].iter().any(|end| self.unknown_base_ends_with(end))
    }

    /// Only its name tells what a class is for, if it cannot be found.
    fn unknown_base_ends_with(&self, end: &str) -> bool {
        self.unknown_base.as_ref().is_some_and(|base| base.ends_with(end))
    }
}

fn read_value(value: Node<'_>) -> SettingValue {
    let mut text = String::new();
    for part in value.children() {
        match part.kind() {
            Kind::Unset if value.text() == "?" => return SettingValue::Unset,
            Kind::String | Kind::Code => text += &part.content(),
            Kind::Int => text += part.text(),
            Kind::Paste => {}
            Kind::Name if value.text() == "false" => text += "0",
            _ => return SettingValue::Computed,
        }
    }
    SettingValue::Text(text)
}

/// The name of a def, after its first underscore.
fn class_name(def: &str) -> &str {
    match def.split_once('_') {
        Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
        _ => def,
    }
}
