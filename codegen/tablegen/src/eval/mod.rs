//! Runs a program into the store.
//!
//! Evaluation is lazy. Making a def first walks its classes and notes, for each field and template
//! argument, the expression that gives it; then it forces the fields. That is TableGen's late
//! binding, and it evaluates nothing that was overridden or that `!if` did not choose.
//!
//! Every slot lives on one stack. A def, an instance or a `defm` pops its slots when it ends, by
//! which time nothing unevaluated refers to them.

mod control;
mod convert;
mod expr;
mod instance;
mod operator;
mod record;
mod report;
mod statement;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::instance::Instances;
use crate::program::{Body, Check, ExprId, How, Program, Var};
use crate::store::{Origin, RecordId, Shape, Store, Ty, Val};
use crate::{Diagnostics, Reference, Span};

/// An error that has been reported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failed;

type Result<T> = std::result::Result<T, Failed>;

#[derive(Clone, Default)]
pub(crate) struct Machine {
    pub store: Store,
    pub program: Program,
    pub diagnostics: Diagnostics,
    /// The top-level statement that is running.
    pub statement: Option<Span>,
    /// The open `defset`s: the type of their elements, and the defs so far.
    pub defsets: Vec<(Ty, Vec<Val>)>,
    /// An error has kept defs from being made, so finding one missing at run time is no news.
    pub has_lost_defs: bool,
    /// A limit was passed, and nothing more runs.
    pub has_halted: bool,
    /// Memory that the store does not count.
    pub other_bytes: usize,
    /// What each name stands for, if an editor wants to know.
    pub references: Option<Vec<Reference>>,
    globals: Vec<Slot>,
    slots: Vec<Slot>,
    /// The defs being made, the outermost first.
    unfinished: Vec<Unfinished>,
    /// The `defm`s and `foreach`es that are running, the outermost first.
    expansions: Vec<Expansion>,
    instances: Instances,
    anonymous_names: usize,
    /// The errors so far, by the place where they arose, so that a class's slip is told once.
    reported: FxHashMap<Option<Span>, Vec<String>>,
    steps: usize,
    depth: usize,
}

/// What the names in an expression refer to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Env {
    /// The first slot of the class or def in which it was written.
    record_frame: u32,
    /// The first slot of the multiclass in which it was written.
    multiclass_frame: u32,
    /// An index into `unfinished`.
    this: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    state: State,
    ty: Ty,
}

#[derive(Clone, Copy)]
enum State {
    Pending(ExprId, Env),
    /// A change to the value in another slot.
    Amended {
        previous: u32,
        how: How,
        value: ExprId,
        env: Env,
    },
    Running,
    Done(Val),
    Failed,
}

impl Slot {
    /// Every slot is set before it is read, unless an error left its declaration out.
    const BLANK: Slot = Slot { state: State::Failed, ty: Ty::UNKNOWN };

    fn done(value: Val) -> Slot {
        Slot { state: State::Done(value), ty: Ty::UNKNOWN }
    }
}

#[derive(Clone, Copy)]
enum Place {
    Global(u32),
    Stack(u32),
}

impl Env {
    fn place(self, var: Var) -> Place {
        match var {
            Var::Global(slot) => Place::Global(slot),
            Var::Multiclass(slot) => Place::Stack(self.multiclass_frame + slot),
            Var::Record(slot) => Place::Stack(self.record_frame + slot),
        }
    }
}

#[derive(Clone)]
struct Unfinished {
    id: RecordId,
    shape: Arc<Shape>,
    first_slot: u32,
    first_cell: usize,
    checks: Vec<(Check, Env)>,
}

#[derive(Clone)]
struct Expansion {
    origin: Origin,
    /// What a `defm` adds to each def.
    extra: Option<(Rc<Body>, Env)>,
}

impl Machine {
    pub fn refer(&mut self, name: Span, declaration: Span) {
        if let Some(references) = &mut self.references {
            references.push(Reference { name, declaration });
        }
    }

    pub fn add_global(&mut self) -> Var {
        self.globals.push(Slot::BLANK);
        Var::Global(self.globals.len() as u32 - 1)
    }

    fn slot(&mut self, place: Place) -> &mut Slot {
        match place {
            Place::Global(index) => &mut self.globals[index as usize],
            Place::Stack(index) => &mut self.slots[index as usize],
        }
    }

    /// Returns the first of `size` new slots.
    fn push_frame(&mut self, size: u32) -> u32 {
        let first = self.slots.len();
        self.slots.resize(first + size as usize, Slot::BLANK);
        first as u32
    }

    /// Binds a `defvar`.
    fn define(&mut self, var: Var, value: ExprId, env: Env) {
        *self.slot(env.place(var)) = Slot { state: State::Pending(value, env), ty: Ty::UNKNOWN };
    }
}
