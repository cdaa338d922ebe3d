//! Statements and expressions with every name resolved: what `lower` hands to `eval`.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Span;
use crate::store::{Data, Origin, RecordId, SeqId, Shape, Symbol, Ty};

#[derive(Clone, Default)]
pub(crate) struct Program {
    exprs: Vec<Expr>,
    operands: Vec<ExprId>,
    /// The classes whose definitions have ended.
    pub classes: FxHashMap<RecordId, Rc<Class>>,
}

impl Program {
    pub fn add(&mut self, kind: ExprKind, origin: Origin) -> ExprId {
        self.exprs.push(Expr { kind, origin });
        ExprId(self.exprs.len() as u32 - 1)
    }

    pub fn expr(&self, id: ExprId) -> Expr {
        self.exprs[id.0 as usize]
    }

    pub fn add_operands(&mut self, operands: impl IntoIterator<Item = ExprId>) -> Operands {
        let start = self.operands.len() as u32;
        self.operands.extend(operands);
        Operands { start, end: self.operands.len() as u32 }
    }

    pub fn operands(&self, operands: Operands) -> &[ExprId] {
        &self.operands[operands.start as usize..operands.end as usize]
    }

    pub fn mark(&self) -> Mark {
        Mark { exprs: self.exprs.len(), operands: self.operands.len() }
    }

    /// Drops the expressions added since `mark`.
    pub fn rewind(&mut self, mark: Mark) {
        self.exprs.truncate(mark.exprs);
        self.operands.truncate(mark.operands);
    }
}

pub(crate) struct Mark {
    exprs: usize,
    operands: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ExprId(u32);

impl ExprId {
    /// Among template arguments, one that was left to its default.
    pub const DEFAULT: ExprId = ExprId(u32::MAX);
}

#[derive(Clone, Copy)]
pub(crate) struct Operands {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(crate) enum ExprKind {
    /// Its error has been reported.
    Error,
    Const(Data),
    Var(Var),
    /// A field of the def being made, whichever class set it last.
    Field(Symbol),
    /// The def being made.
    This,
    /// The name of the def being made.
    ThisName,
    Member(ExprId, Symbol),
    /// `Class<...>`, with one operand for each parameter.
    Instance(RecordId, Operands),
    /// The type is the one in angle brackets, or else unknown.
    Apply(Operator, Ty, Operands),
}

/// The slot of a template argument, a `defvar` or a loop variable, in the frame of its owner.
#[derive(Clone, Copy)]
pub(crate) enum Var {
    Global(u32),
    Multiclass(u32),
    Record(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Number(NumberOp),
    Compare(CompareOp),
    Text(TextOp),
    List(ListOp),
    Dag(DagOp),
    Typed(TypedOp),
    Control(ControlOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberOp {
    Add,
    Sub,
    Mul,
    Div,
    And,
    Or,
    Xor,
    Not,
    Shl,
    Sra,
    Srl,
    LogTwo,
    /// `{a, b}`
    Bits,
    /// `value{ranges}`
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextOp {
    /// `a # b`, unless both are known to be lists.
    Paste,
    Concat,
    Interleave,
    Subst,
    Substr,
    Find,
    Match,
    ToLower,
    ToUpper,
    Repr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListOp {
    /// `[a, b]`
    Literal,
    /// `list[index]`
    Element,
    /// `list[ranges]`
    Slice,
    /// `first...last`
    Through,
    Concat,
    Flatten,
    Splat,
    Remove,
    Range,
    Head,
    Tail,
    Size,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DagOp {
    /// `(operator a:$name)`, with a value and a name for each part.
    Literal,
    Make,
    Concat,
    GetOp,
    SetOp,
    GetOpName,
    SetOpName,
    GetArg,
    SetArg,
    GetName,
    SetName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypedOp {
    Cast,
    Isa,
    Exists,
    Instances,
    Initialized,
}

/// The operators that choose which operands to evaluate, and how often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ControlOp {
    If,
    Cond,
    Foreach,
    Filter,
    Foldl,
}

pub(crate) struct Parameter {
    pub name: Symbol,
    pub origin: Origin,
    pub ty: Ty,
    /// Its place in the frame of its class or multiclass.
    pub slot: u32,
    pub default: Option<ExprId>,
}

pub(crate) struct Class {
    pub id: RecordId,
    /// The whole statement.
    pub span: Span,
    /// The length of the longest chain of parents.
    pub depth: usize,
    pub parameters: Rc<[Parameter]>,
    pub body: Body,
}

/// What a class, a def or a `defm` does to a record.
#[derive(Default)]
pub(crate) struct Body {
    pub frame_size: u32,
    pub parents: Vec<Parent<Class>>,
    pub items: Vec<Item>,
}

/// A class or a multiclass, with one argument for each parameter.
pub(crate) struct Parent<T> {
    pub template: Rc<T>,
    pub arguments: Operands,
}

#[derive(Clone, Copy)]
pub(crate) enum Item {
    Set(Set),
    Define(Var, ExprId),
    Check(Check),
}

/// A `let`, or the declaration of a field.
#[derive(Clone, Copy)]
pub(crate) struct Set {
    pub field: Symbol,
    /// The field's name.
    pub origin: Origin,
    pub how: How,
    pub value: ExprId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum How {
    Replace,
    Append,
    Prepend,
    /// Only the bits with these indices, the most significant first.
    Bits(SeqId),
}

#[derive(Clone, Copy)]
pub(crate) enum Check {
    Assert { condition: ExprId, message: ExprId },
    Dump { message: ExprId },
}

pub(crate) struct Multiclass {
    pub origin: Origin,
    /// The length of the longest chain of multiclasses that it expands.
    pub depth: usize,
    pub parameters: Rc<[Parameter]>,
    pub frame_size: u32,
    pub parents: Vec<Parent<Multiclass>>,
    pub statements: Vec<Statement>,
}

impl Multiclass {
    /// The slot of `NAME`.
    pub const NAME_SLOT: u32 = 0;
}

pub(crate) enum Statement {
    Def(Def),
    Defm(Defm),
    Define(Var, ExprId),
    Foreach { origin: Origin, var: Var, list: ExprId, body: Vec<Statement> },
    If { condition: ExprId, then: Vec<Statement>, otherwise: Vec<Statement> },
    Check(Check),
}

pub(crate) struct Def {
    /// Its name, or its keyword if it has none.
    pub origin: Origin,
    pub name: Option<ExprId>,
    pub shape: Arc<Shape>,
    pub body: Body,
}

pub(crate) struct Defm {
    /// Its name, or its keyword if it has none.
    pub origin: Origin,
    pub name: Option<ExprId>,
    /// Whether it is in a multiclass, whose `NAME` then starts a name that is made up for it.
    pub is_nested: bool,
    pub multiclasses: Vec<Parent<Multiclass>>,
    /// The classes and the `let`s that it adds to each def.
    pub extra: Rc<Body>,
}
