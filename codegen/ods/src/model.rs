//! A checked dialect: the tables that the runtime reads, beside what only a generator needs.

use opsmith_spec::{Arity, DefSpec, EnumSpec, Hook, OpSpec, PatternSpec, Storage};
use opsmith_tablegen::Span;

use crate::selection::HookSelection;

/// All that a file defines.
#[derive(Debug)]
pub struct Definitions<'a> {
    /// Its dialect, unless it holds only rules and passes.
    pub dialect: Option<Dialect<'a>>,
    /// Its rewrite rules.
    pub patterns: Patterns<'a>,
    /// Its passes.
    pub passes: Vec<Pass<'a>>,
}

/// A pass.
#[derive(Debug)]
pub struct Pass<'a> {
    /// The name of its definition.
    pub class: &'a str,
    /// Its name on a command line.
    pub flag: &'a str,
    /// Its documentation.
    pub docs: Docs<'a>,
    /// The ops that it runs on.
    pub anchor: PassAnchor<'a>,
    /// Its options.
    pub options: Vec<PassOption<'a>>,
    /// What it counts.
    pub statistics: Vec<Statistic<'a>>,
    /// The Rust type of its state.
    pub state: Option<&'a str>,
    /// The dialects whose ops it makes, as they are written.
    pub dialects: Vec<&'a str>,
}

/// The ops that a pass runs on.
#[derive(Clone, Copy, Debug)]
pub enum PassAnchor<'a> {
    /// Any op.
    Any,
    /// Those of a full name, or of a class that the file cannot see.
    Op(&'a str),
    /// Those that declare an interface.
    Interface(&'a str),
}

/// An option of a pass.
#[derive(Debug)]
pub struct PassOption<'a> {
    /// The name of its field, as it is written.
    pub field: &'a str,
    /// Its name on a command line.
    pub flag: &'a str,
    /// What it does.
    pub description: &'a str,
    /// The Rust type of its value, or of each item of a list.
    pub ty: &'a str,
    /// Whether it is a list.
    pub is_list: bool,
    /// A Rust expression, unless its default is that of its type.
    pub default: Option<&'a str>,
    /// That, with the cases of a declared enum as a command line spells them.
    pub shown_default: Option<&'a str>,
}

/// A number that a pass counts.
#[derive(Debug)]
pub struct Statistic<'a> {
    /// The name of its field, as it is written.
    pub field: &'a str,
    /// The name that a report shows.
    pub name: &'a str,
    /// What it counts.
    pub description: &'a str,
}

/// The rewrite rules of a file.
#[derive(Debug, Default)]
pub struct Patterns<'a> {
    /// The rules, in the order of their definitions.
    pub rules: Vec<Pattern<'a>>,
    /// The code that their expressions call, in the order of its `HookRef`s.
    pub functions: Vec<CodedFunction<'a>>,
    /// The code that may change the IR, likewise. One that returns nothing returns `Unknown`.
    pub actions: Vec<CodedFunction<'a>>,
    /// The names of the dialects whose ops they match or make.
    pub dialects: Vec<&'a str>,
}

/// A rewrite rule.
#[derive(Debug)]
pub struct Pattern<'a> {
    /// Its table.
    pub spec: PatternSpec<'a>,
    /// Where it is defined.
    pub span: Span,
    /// The set that it is in.
    pub group: PatternGroup<'a>,
    /// Whether it comes with the dialect, from a file that the one at hand includes.
    pub in_dialect: bool,
}

/// A set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PatternGroup<'a> {
    /// Those that canonicalization applies.
    Canonicalizers,
    /// Those that are applied on request.
    Named(&'a str),
}

impl<'a> PatternGroup<'a> {
    /// The name of its function in Rust.
    pub fn name(self) -> &'a str {
        match self {
            Self::Canonicalizers => "canonicalizers",
            Self::Named(name) => name,
        }
    }
}

/// A dialect.
#[derive(Debug)]
pub struct Dialect<'a> {
    /// Its name in IR text.
    pub name: &'a str,
    /// Its documentation.
    pub docs: Docs<'a>,
    /// Its ops, in the order of their definitions.
    pub ops: Vec<Op<'a>>,
    /// Its types.
    pub types: Vec<Def<'a>>,
    /// Its attributes.
    pub attrs: Vec<Def<'a>>,
    /// The enums that it defines or uses.
    pub enums: Vec<Enum<'a>>,
    /// The interfaces that it defines, or that its ops, types and attributes declare.
    pub interfaces: Vec<Interface<'a>>,
    /// The families that it defines, or that its ops are members of.
    pub families: Vec<Family<'a>>,
    /// Predicates and type rules that are code, in the order of their `HookRef`s.
    pub functions: Vec<CodedFunction<'a>>,
    /// `custom<>` directives, in the order of their `HookRef`s.
    pub directives: Vec<Directive<'a>>,
    /// The types and attributes that it uses from dialects with a `rustPath`.
    pub imports: Vec<Import<'a>>,
    /// The `rustPath` of each dialect that is registered with it.
    pub dependencies: Vec<&'a str>,
    /// Whether it makes constants from attributes.
    pub materializes_constants: bool,
    /// Whether it checks its attributes on other dialects' ops.
    pub verifies_attributes: bool,
    /// Whether it does so for those on an op itself.
    pub checks_op_attributes: bool,
    /// Whether it does so for those on the arguments and results of a function.
    pub checks_argument_attributes: bool,
    /// The hooks that it does without, unless they are written.
    pub left_out: HookSelection,
    /// The version that bytecode files get. Above zero, it promises the `Upgrade` hook.
    pub bytecode_version: u64,
    /// Whether an op that it does not declare may have its prefix.
    pub allows_unknown_ops: bool,
    /// Whether it may have types and attributes that exist only in C++.
    pub allows_unknown_types: bool,
    /// Whether a later dialect of its name takes its place.
    pub is_replaceable: bool,
}

/// What a definition says about itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Docs<'a> {
    /// One line.
    pub summary: &'a str,
    /// Markdown, indented as it was written.
    pub description: &'a str,
    /// Why it is deprecated, if it is.
    pub deprecated: Option<&'a str>,
}

/// An op.
#[derive(Debug)]
pub struct Op<'a> {
    /// The name of its class, such as `AddOp`.
    pub class: &'a str,
    /// Where it is defined.
    pub span: Span,
    /// Its documentation.
    pub docs: Docs<'a>,
    /// Its table.
    pub spec: OpSpec<'a>,
    /// Its operands and attributes in the order of their declaration. Those that only hold the
    /// sizes of segments are left out.
    pub arguments: Vec<Argument>,
    /// What `Arg` and `Res` say, by the name of the argument or result.
    pub remarks: Vec<(&'a str, &'a str)>,
    /// Its `assemblyFormat`, as written.
    pub format_text: &'a str,
    /// The Rust in its deprecated `verifier` field.
    pub inline_verifier: Option<RustCode<'a>>,
    /// Its extra builders.
    pub builders: Vec<Builder<'a>>,
    /// The C++ that a hook stands in for, where the file has it.
    pub cpp: Vec<(Hook, &'a str)>,
    /// The hooks that its view may have though its table does not promise them, since a family or
    /// the runtime stands in.
    pub optional_hooks: Vec<Hook>,
}

impl Op<'_> {
    /// The hooks that may be implemented for this op alone.
    pub fn own_hooks(&self) -> impl Iterator<Item = Hook> {
        let is_own = |it: &Hook| self.spec.hooks.contains(it) || self.optional_hooks.contains(it);
        Hook::ALL.iter().copied().filter(is_own)
    }
}

/// An entry of an op's `arguments`, by its index in the table of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// An operand group.
    Operand(usize),
    /// An attribute or property.
    Attr(usize),
}

/// An extra builder. Its strings are Rust.
#[derive(Debug)]
pub struct Builder<'a> {
    /// Its name.
    pub name: &'a str,
    /// The name and type of each parameter.
    pub parameters: Vec<(&'a str, &'a str)>,
    /// Its statements.
    pub body: RustCode<'a>,
}

/// A type or attribute.
#[derive(Debug)]
pub struct Def<'a> {
    /// Where it is defined.
    pub span: Span,
    /// Its documentation.
    pub docs: Docs<'a>,
    /// Its table.
    pub spec: DefSpec<'a>,
    /// The description of each parameter.
    pub remarks: Vec<&'a str>,
    /// Its `assemblyFormat`, as written.
    pub format_text: &'a str,
    /// The C++ that its syntax hook stands in for, where the file has it.
    pub cpp: Vec<&'a str>,
}

/// An enum or a set of flags.
#[derive(Debug)]
pub struct Enum<'a> {
    /// The name of its class.
    pub class: &'a str,
    /// Its documentation.
    pub docs: Docs<'a>,
    /// Its table.
    pub spec: &'a EnumSpec<'a>,
    /// The name in code of each of the table's cases.
    pub symbols: Vec<&'a str>,
    /// The `rustPath` of the dialect that generates it, if that is another one.
    pub home: Option<&'a str>,
}

/// An interface with Rust methods.
#[derive(Debug)]
pub struct Interface<'a> {
    /// The name of its trait.
    pub name: &'a str,
    /// What implements it: `Op`, `Type` or `Attr`.
    pub subject: Kind,
    /// Its documentation.
    pub docs: Docs<'a>,
    /// Its methods.
    pub methods: Vec<Method<'a>>,
    /// The `rustPath` of the dialect that generates it, if that is another one.
    pub home: Option<&'a str>,
}

/// A method of an interface. Its types and body are Rust.
#[derive(Debug)]
pub struct Method<'a> {
    /// Its name.
    pub name: &'a str,
    /// What it does.
    pub description: &'a str,
    /// The name and type of each parameter.
    pub parameters: Vec<(&'a str, &'a str)>,
    /// What it returns.
    pub returns: &'a str,
    /// Its statements, where an impl may leave it out.
    pub default: Option<RustCode<'a>>,
}

/// Hooks that are written once for many ops.
#[derive(Debug)]
pub struct Family<'a> {
    /// The name that its members know it by, which starts with that of its dialect.
    pub name: &'a str,
    /// The name of its view.
    pub class: &'a str,
    /// Its documentation.
    pub docs: Docs<'a>,
    /// The hooks that it promises.
    pub hooks: &'a [Hook],
    /// What it reads from the definition of each member.
    pub fields: Vec<FamilyField<'a>>,
    /// The names of the interfaces that it implements for its members.
    pub interfaces: Vec<&'a str>,
    /// What makes it a family.
    pub bond: Bond,
    /// The C++ that its hook stands in for.
    pub cpp: Vec<&'a str>,
    /// The `rustPath` of the dialect that generates it, if that is another one.
    pub home: Option<&'a str>,
}

/// What makes a [`Family`] one, and so what happens if its hooks are not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    /// An `OpFamily`. Its hooks must be written.
    Declared,
    /// Some C++. Its one hook must be written, unless each member has this hook of its own, as the
    /// first release asked.
    InPlaceOf(Hook),
    /// A C++ trait for which the first release asked no hook. Without one, it counts as unchecked.
    Optional,
}

/// A field that each member of a [`Family`] has.
#[derive(Clone, Copy, Debug)]
pub struct FamilyField<'a> {
    /// Its name.
    pub name: &'a str,
    /// What it holds.
    pub ty: FieldType,
}

/// What a [`FamilyField`] holds.
#[derive(Clone, Copy, Debug)]
pub enum FieldType {
    /// One value.
    One(PlainType),
    /// Any number of them.
    List(PlainType),
}

/// The type of one value in a [`FamilyField`].
#[derive(Clone, Copy, Debug)]
pub enum PlainType {
    /// A flag.
    Bit,
    /// An integer.
    Int,
    /// A string.
    String,
    /// An attribute, written as IR text.
    Attr,
}

/// A type or attribute of another dialect that has a Rust view.
#[derive(Debug)]
pub struct Import<'a> {
    /// `Type` or `Attr`.
    pub kind: Kind,
    /// Its name in IR text.
    pub name: &'a str,
    /// The `rustPath` of its dialect.
    pub home: &'a str,
    /// The name of its class.
    pub class: &'a str,
}

/// A predicate or type rule that is code rather than an expression.
#[derive(Debug)]
pub struct CodedFunction<'a> {
    /// A name that no other function of the dialect has.
    pub name: &'a str,
    /// The name and kind of each parameter.
    pub parameters: Vec<(&'a str, Kind)>,
    /// What it answers.
    pub returns: Kind,
    /// Its text.
    pub body: Body<'a>,
    /// How much of a predicate it is.
    pub extent: Extent,
}

/// How much of a predicate or type rule a [`CodedFunction`] is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// All of it.
    #[default]
    Whole,
    /// All of it, though it is now translated, wholly or but for some leaves. An earlier release
    /// asked for this hook, so it is still called where it has been written.
    Superseded,
    /// One leaf. It is not called once the superseded functions of these indices are all written.
    Leaf(Vec<usize>),
}

/// The text of a [`CodedFunction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Body<'a> {
    /// Rust statements, in terms of the parameters.
    Rust(RustCode<'a>),
    /// C++ that could not be translated, for which the author writes a hook.
    Cpp(&'a str),
}

/// Statements that an author wrote, which are known to parse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RustCode<'a> {
    /// Their text, with a name for each placeholder.
    pub text: &'a str,
    /// Where each line of the text was written, as `FILE:LINE` with no folder.
    pub places: &'a [&'a str],
}

/// What an expression yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A flag.
    Bool,
    /// An integer.
    Int,
    /// A float.
    Float,
    /// A string.
    Str,
    /// A type.
    Type,
    /// A type or nothing.
    OptionalType,
    /// A list of types.
    Types,
    /// An attribute.
    Attr,
    /// An attribute or nothing.
    OptionalAttr,
    /// A region.
    Region,
    /// A successor.
    Block,
    /// An op.
    Op,
    /// A value of the IR.
    Value,
    /// A value or nothing.
    OptionalValue,
    /// A list of values.
    Values,
    /// Whatever one call of a rule hands to another.
    Any,
    /// Something else, or something that only evaluation shows.
    Unknown,
}

impl Kind {
    /// The kind of a group of values.
    pub(crate) fn of_values(arity: Arity) -> Self {
        match arity {
            Arity::Single => Self::Value,
            Arity::Optional => Self::OptionalValue,
            Arity::Variadic | Arity::Nested(_) => Self::Values,
        }
    }

    /// Whether a rule may give something of the kind `given` where this kind is wanted.
    pub(crate) fn accepts(self, given: Self) -> bool {
        use Kind::*;
        match (self, given) {
            (Any, _) | (_, Any | Unknown) => true,
            // A plain value is stored as the attribute that it is given to declares.
            (Attr | OptionalAttr, _) => {
                matches!(given, Attr | OptionalAttr | Bool | Int | Str | Type)
            }
            (OptionalValue, _) => matches!(given, Value | OptionalValue),
            (Values, _) => matches!(given, Value | OptionalValue | Values),
            (Type | Types, _) => matches!(given, Type | OptionalType | Types),
            _ => self == given,
        }
    }
}

/// A `custom<Name>(...)` directive.
#[derive(Debug)]
pub struct Directive<'a> {
    /// Its name, numbered if it is also used with other arguments.
    pub name: &'a str,
    /// Its name as it is written.
    pub stem: &'a str,
    /// Its arguments, as its first use names them.
    pub arguments: Vec<DirectiveArgument<'a>>,
    /// What stands in for it, unless the author writes it.
    pub ready: Option<opsmith_spec::ReadyDirective>,
    /// The C++ of a property's syntax that it stands in for. The first release asked no hook for
    /// that, so such a directive is always left out unless it is written.
    pub cpp: Vec<&'a str>,
}

/// An argument of a [`Directive`].
#[derive(Clone, Copy, Debug)]
pub struct DirectiveArgument<'a> {
    /// A name for it.
    pub name: &'a str,
    /// What it is.
    pub piece: Piece<'a>,
    /// Whether the directive is given it, rather than parsing it.
    pub given: bool,
}

/// What a [`DirectiveArgument`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece<'a> {
    /// Operands.
    Operand(Arity),
    /// Types.
    Type(Arity),
    /// An attribute, property or parameter, `Single` or `Optional`.
    Attr(Arity, Storage<'a>),
    /// Regions.
    Region(Arity),
    /// Successors.
    Successor(Arity),
    /// The attributes that the format does not name.
    AttrDict,
    /// A string.
    Text,
}
