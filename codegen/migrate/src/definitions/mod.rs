//! What the definition files say, as far as a migration needs it: which fields each op inherits.
//!
//! Nothing is evaluated, so unknown classes, fields and includes do no harm.
//!
//! Every span here is in the file's first id (see `Project::first_id`), so one place has one span,
//! however many roots include it.

pub(crate) mod edits;
mod inheritance;
mod roots;

use cranelift_entity::{PrimaryMap, entity_impl};
use opsmith_tablegen::syntax::File;
use opsmith_tablegen::{Diagnostics, FileId, Options, Sources, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SettingIndex(u32);
entity_impl!(SettingIndex);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct OpIndex(u32);
entity_impl!(OpIndex);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DialectIndex(u32);
entity_impl!(DialectIndex);

#[derive(Default)]
pub(crate) struct Definitions {
    pub settings: PrimaryMap<SettingIndex, Setting>,
    pub ops: PrimaryMap<OpIndex, OpRecord>,
    pub dialects: PrimaryMap<DialectIndex, DialectRecord>,
    /// Ops of several dialects may have one class name.
    ops_by_class: FxHashMap<String, Vec<OpIndex>>,
    /// Each mention of a name that some rule renames.
    pub old_names: Vec<OldName>,
}

/// A place where a field that some rule concerns is set.
pub(crate) struct Setting {
    pub field: String,
    /// The field's name.
    pub name: Span,
    pub value: SettingValue,
    pub value_span: Span,
    pub form: Form,
    /// The settings of the same field that this one overrides, for some op or class.
    pub overrides: Vec<SettingIndex>,
    /// Whether it applies to an op or to a class of ops, rather than to some other record.
    pub is_on_op: bool,
    /// Whether it applies to a type or an attribute, whose code no rule moves.
    pub is_on_type_or_attr: bool,
    /// Whether any def derives from its class, or stands in its block.
    pub reaches_def: bool,
    /// A class that cannot be found, and whose own setting this one may override.
    pub unknown_base: Option<String>,
    pub obstacle: Option<Obstacle>,
}

pub(crate) enum SettingValue {
    Unset,
    Text(String),
    Computed,
}

pub(crate) enum Form {
    /// `let field = value;` in the body of a def or a class.
    Item(Span),
    /// `code field = value;`
    Declaration,
    /// One of the bindings of `let ... in`.
    Around(LetIn),
}

#[derive(Clone)]
pub(crate) struct LetIn {
    /// From `let` up to the statement, or to the end of the `{`.
    pub head: Span,
    pub bindings: Vec<Span>,
    pub closing_brace: Option<Span>,
}

/// Why something must be left alone.
#[derive(Clone)]
pub(crate) struct Obstacle {
    pub place: Span,
    pub reason: String,
}

impl Obstacle {
    pub fn new(place: Span, reason: impl Into<String>) -> Obstacle {
        Obstacle { place, reason: reason.into() }
    }
}

pub(crate) struct OpRecord {
    pub name: Span,
    /// Its class in C++ or its type in Rust.
    pub class: String,
    pub statement: Span,
    pub body: Option<Span>,
    pub last_item: Option<Span>,
    pub dialect: DialectIndex,
    /// The settings that apply to it. The last one of each field is in force.
    pub settings: Vec<SettingIndex>,
    pub region_names: Vec<String>,
    pub obstacle: Option<Obstacle>,
}

#[derive(Default)]
pub(crate) struct DialectRecord {
    pub name: String,
    /// Its C++ namespace, without a leading `::`.
    pub namespace: String,
    /// The files that define its ops, and the ones through which those were read.
    pub files: Vec<FileId>,
}

pub(crate) struct OldName {
    pub span: Span,
    pub is_declaration: bool,
}

impl Definitions {
    pub fn ops_of_class(&self, class: &str) -> impl Iterator<Item = &OpRecord> {
        self.ops_by_class.get(class).into_iter().flatten().map(|&op| &self.ops[op])
    }

    /// The setting of `field` that is in force among `settings`.
    pub fn in_force(&self, settings: &[SettingIndex], field: &str) -> Option<SettingIndex> {
        settings.iter().copied().rfind(|&setting| self.settings[setting].field == field)
    }
}

pub(crate) fn syntax_errors(name: &str, text: &str) -> usize {
    let (mut sources, mut errors) = (Sources::default(), Diagnostics::default());
    let root = sources.add(name, text);
    File::load(&mut sources, root, &Options::default(), &mut errors).parse(&mut errors);
    errors.error_count()
}
