//! What `read` makes of the records: a dialect that lacks only its formats.

use opsmith_spec::{Typed, ValueSpec};
use opsmith_tablegen::{Record, Span, Value};

use crate::infer::TypeRule;
use crate::model::{CodedFunction, Def, Enum, Family, Import, Interface, Op};
use crate::read::PropertySyntax;

pub(crate) struct Declarations<'a, 'r> {
    pub(crate) types: Vec<DeclaredDef<'a, 'r>>,
    pub(crate) attrs: Vec<DeclaredDef<'a, 'r>>,
    pub(crate) ops: Vec<DeclaredOp<'a, 'r>>,
    pub(crate) enums: Vec<Enum<'a>>,
    pub(crate) interfaces: Vec<Interface<'a>>,
    pub(crate) families: Vec<Family<'a>>,
    pub(crate) functions: Vec<CodedFunction<'a>>,
    pub(crate) imports: Vec<Import<'a>>,
    pub(crate) dependencies: Vec<&'a str>,
}

pub(crate) struct DeclaredOp<'a, 'r> {
    pub(crate) record: Record<'r>,
    /// Its table has no format yet.
    pub(crate) op: Op<'a>,
    /// The format to resolve. There is none after a fault in what a format would name.
    pub(crate) format: Option<Value<'r>>,
    /// The operand groups, then the result groups.
    pub(crate) groups: Vec<(Typed, ValueGroup<'a, 'r>)>,
    /// The ways in which its types follow from each other.
    pub(crate) rules: Vec<TypeRule<'a>>,
    /// The traits and interfaces whose checks exist only in C++.
    pub(crate) cpp_traits: Vec<Record<'r>>,
    /// By name, the properties whose syntax is C++.
    pub(crate) property_syntax: Vec<(&'a str, PropertySyntax<'a>)>,
}

/// A group of operands or results.
#[derive(Clone, Copy)]
pub(crate) struct ValueGroup<'a, 'r> {
    pub(crate) spec: ValueSpec<'a>,
    pub(crate) constraint: Record<'r>,
    pub(crate) span: Span,
}

/// A type or attribute.
pub(crate) struct DeclaredDef<'a, 'r> {
    pub(crate) record: Record<'r>,
    /// Its table has no format yet.
    pub(crate) def: Def<'a>,
    pub(crate) syntax: DefSyntax<'r>,
}

/// What follows the mnemonic of a type or attribute.
#[derive(Clone, Copy)]
pub(crate) enum DefSyntax<'r> {
    /// This `assemblyFormat`.
    Declared(Value<'r>),
    /// The parameters between angle brackets.
    Usual,
    /// A hook decides, or a fault has been reported.
    NoFormat,
}
