//! Resolves the names in a statement and checks its types, then has it run.
//!
//! A statement can name the defs that earlier ones computed, so lowering and running take turns.
//! The body of a multiclass, a `foreach` or an `if` is lowered whole before any of it runs.
//!
//! Nothing here fails. An error is reported and leaves an expression that fits every type, or an
//! incomplete shape, so that no second error follows from it.

mod expr;
mod locals;
mod operator;
mod record;
mod scope;
mod signature;
mod statement;
mod template;
mod types;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::locals::{Local, Locals};
pub(crate) use self::signature::spelling_of;
use crate::eval::Machine;
use crate::program::{Body, ExprId, ExprKind, Multiclass, Parameter, Set, Statement};
use crate::store::{Origin, RecordId, Shape, Store, Symbol, Ty};
use crate::syntax::{File, Node};
use crate::{Diagnostic, Diagnostics, Global, IncludeLink, Inspection, Records};

/// Evaluates a file. The store is whole only if no error was reported.
pub(crate) fn run(file: &File, diagnostics: &mut Diagnostics) -> Store {
    let mut lowerer = Lowerer::default();
    lowerer.file(file);
    diagnostics.extend(lowerer.machine.diagnostics);
    lowerer.machine.store
}

#[derive(Default)]
pub(crate) struct Lowerer {
    machine: Machine,
    /// Top-level `defvar`s and `defset`s.
    variables: FxHashMap<Symbol, Local>,
    type_aliases: FxHashMap<Symbol, TypeAlias>,
    multiclasses: FxHashMap<Symbol, Rc<Multiclass>>,
    /// What [`Base::Classes`](crate::store::Base::Classes) indexes.
    class_sets: Vec<Vec<RecordId>>,
    locals: Locals,
    /// Where the innermost scope starts in `locals`, or `None` at the top level.
    scope_start: Option<usize>,
    /// The bindings of the enclosing `let ... in`s, the outermost first.
    lets: Vec<(Set, Typed)>,
    record: Option<RecordScope>,
    multiclass: Option<MulticlassScope>,
    /// The statements of the enclosing multiclass, `foreach` or `if`, which run later.
    deferred: Option<Vec<Statement>>,
    /// Names that a statement with an error may have meant to define.
    lost_names: FxHashSet<String>,
    /// The same for a `defm`, whose defs start with its name.
    lost_prefixes: Vec<String>,
}

/// The class or def being lowered.
struct RecordScope {
    /// Its id and its parameters, if it is a class.
    class: Option<(RecordId, Rc<[Parameter]>)>,
    /// Its name, if that is plainly written.
    name: Option<Symbol>,
    origin: Origin,
    shape: Arc<Shape>,
    body: Body,
    /// The locals before this index are hidden by fields.
    first_inner_local: usize,
}

#[derive(Clone, Copy)]
struct TypeAlias {
    ty: Ty,
    origin: Origin,
}

struct MulticlassScope {
    frame_size: u32,
    depth: usize,
}

/// An expression and what is known of it.
#[derive(Clone, Copy)]
struct Typed {
    id: ExprId,
    ty: Ty,
    uses: Uses,
}

/// What the value of an expression depends on.
#[derive(Clone, Copy, Default)]
struct Uses {
    /// Variables, fields or an unfinished class, none of which have a value yet.
    variables: bool,
    /// Which defs exist at the time.
    defs: bool,
    /// The `NAME` of the enclosing multiclass.
    name: bool,
}

impl Uses {
    const VARIABLES: Uses = Uses { variables: true, defs: false, name: false };

    fn and(self, other: Uses) -> Uses {
        Uses {
            variables: self.variables | other.variables,
            defs: self.defs | other.defs,
            name: self.name | other.name,
        }
    }

    fn of(operands: &[Typed]) -> Uses {
        operands.iter().fold(Uses::default(), |uses, operand| uses.and(operand.uses))
    }
}

impl Lowerer {
    /// One that notes what each name stands for.
    pub(crate) fn for_inspection() -> Self {
        let mut lowerer = Lowerer::default();
        lowerer.machine.references = Some(Vec::new());
        lowerer
    }

    /// A copy that goes on from the same place between two top-level statements.
    pub(crate) fn fork(&self) -> Self {
        debug_assert!(self.scope_start.is_none() && self.record.is_none() && self.lets.is_empty());
        Lowerer {
            machine: self.machine.clone(),
            variables: self.variables.clone(),
            type_aliases: self.type_aliases.clone(),
            multiclasses: self.multiclasses.clone(),
            class_sets: self.class_sets.clone(),
            lost_names: self.lost_names.clone(),
            lost_prefixes: self.lost_prefixes.clone(),
            ..Lowerer::default()
        }
    }

    pub(crate) fn into_inspection(self, includes: Vec<IncludeLink>) -> (Inspection, Diagnostics) {
        let Lowerer { machine, variables, multiclasses, type_aliases, .. } = self;
        let variables = variables.values().map(|it| Global::Variable(machine.span(it.origin)));
        let multiclasses =
            multiclasses.values().map(|it| Global::Multiclass(machine.span(it.origin)));
        let types = type_aliases.values().map(|it| Global::Type(machine.span(it.origin)));
        let inspection = Inspection {
            globals: variables.chain(multiclasses).chain(types).collect(),
            references: machine.references.unwrap_or_default(),
            records: Records::new(machine.store),
            includes,
        };
        (inspection, machine.diagnostics)
    }

    fn store(&self) -> &Store {
        &self.machine.store
    }

    fn intern(&mut self, name: Node<'_>) -> Symbol {
        self.machine.store.intern(name.text())
    }

    fn origin(&mut self, node: Node<'_>) -> Origin {
        self.machine.store.origin(node.span())
    }

    /// Notes that `name` stands for what is declared at `declaration`.
    fn refer(&mut self, name: Node<'_>, declaration: Origin) {
        self.machine.refer(name.span(), self.machine.span(declaration));
    }

    fn add(&mut self, kind: ExprKind, origin: Origin, ty: Ty, uses: Uses) -> Typed {
        Typed { id: self.machine.program.add(kind, origin), ty, uses }
    }

    fn kind_of(&self, value: Typed) -> ExprKind {
        self.machine.program.expr(value.id).kind
    }

    fn origin_of(&self, value: Typed) -> Origin {
        self.machine.program.expr(value.id).origin
    }

    /// Stands for an expression whose error has been reported.
    fn poison(&mut self, origin: Origin) -> Typed {
        self.add(ExprKind::Error, origin, Ty::UNKNOWN, Uses::default())
    }

    fn report(&mut self, error: Diagnostic) {
        self.machine.report(error);
    }

    fn error(&mut self, node: Node<'_>, message: impl Into<String>) {
        self.report(Diagnostic::error(node.span(), message));
    }
}
