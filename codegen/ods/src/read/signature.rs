//! Reads what an op is made of: operands, attributes, results, regions and successors.

use opsmith_spec::{Arity, AttrSpec, Effect, Expr, Presence, RegionSpec, Scalar, Signedness};
use opsmith_spec::{Storage, SuccessorSpec, Trait, Typed, ValueSpec};
use opsmith_tablegen::{DagArg, Diagnostic, Record};

use super::constraints::Constraints;
use super::cpp_properties::{self, PropertySyntax};
use super::entries::{UniqueNames, entries};
use crate::context::StageContext;
use crate::declared::ValueGroup;
use crate::expr::Named;
use crate::fields::Fields;
use crate::model::{Argument, Kind};
use crate::versions;

const SIZES: Storage<'static> = Storage::DenseArray(Scalar::Int(32, Signedness::Signless));

/// By class, what a record is and how an op uses it. The first that fits counts.
const HOMES: &[(&str, &str, &str)] = &[
    ("TypeConstraint", "a type", "move it to `arguments` or `results`"),
    ("Attr", "an attribute", "move it to `let arguments = (ins ...);`"),
    ("Property", "a property", "move it to `let arguments = (ins ...);`"),
    ("RegionConstraint", "a region", "move it to `let regions = (region ...);`"),
    ("SuccessorConstraint", "a successor", "move it to `let successors = (successor ...);`"),
    ("Trait", "a trait", "move it to the list of traits, after the op's mnemonic"),
    ("AttrConstraint", "a limit on an attribute", "put it in `ConfinedAttr<ATTRIBUTE, [...]>`"),
    ("Pred", "a predicate", "put it in `Type<...>` or `Attr<...>`"),
];

#[derive(Default)]
pub(super) struct Signature<'a, 'r> {
    pub(super) operands: Vec<ValueGroup<'a, 'r>>,
    pub(super) results: Vec<ValueGroup<'a, 'r>>,
    pub(super) attrs: Vec<AttrSpec<'a>>,
    pub(super) regions: Vec<RegionSpec<'a>>,
    pub(super) successors: Vec<SuccessorSpec<'a>>,
    pub(super) arguments: Vec<Argument>,
    pub(super) remarks: Vec<(&'a str, &'a str)>,
    /// Each effect of an `Arg` or a `Res`, and its group unless that is an attribute.
    pub(super) effects: Vec<(Option<Typed>, Effect)>,
    /// The C++ types of properties that only a hook can write.
    pub(super) opaque_properties: Vec<&'a str>,
    pub(super) property_syntax: Vec<(&'a str, PropertySyntax<'a>)>,
}

impl<'a, 'r> Signature<'a, 'r> {
    /// Each operand and result group.
    pub(super) fn typed(&self) -> impl Iterator<Item = (Typed, &ValueGroup<'a, 'r>)> + Clone {
        let operands = (0..).map(Typed::Operand).zip(&self.operands);
        operands.chain((0..).map(Typed::Result).zip(&self.results))
    }

    /// What `$name` may stand for in an expression.
    pub(super) fn names(&self) -> Vec<Named<'a>> {
        let values = self.typed().map(|(typed, group)| Named {
            name: group.spec.name,
            expr: type_of(typed),
            kind: match group.spec.arity {
                Arity::Single => Kind::Type,
                Arity::Optional => Kind::OptionalType,
                _ => Kind::Types,
            },
        });
        let attrs = (0..).zip(&self.attrs).map(|(index, attr)| Named {
            name: attr.name,
            expr: Expr::Attr(index),
            kind: match attr.presence {
                Presence::Required | Presence::Default(_) => Kind::Attr,
                _ => Kind::OptionalAttr,
            },
        });
        let regions = (0..).zip(&self.regions).map(|(index, region)| Named {
            name: region.name,
            expr: Expr::Region(index),
            kind: if region.arity == Arity::Single { Kind::Region } else { Kind::Unknown },
        });
        values.chain(attrs).chain(regions).filter(|named| !named.name.is_empty()).collect()
    }
}

pub(super) fn type_of(typed: Typed) -> Expr<'static> {
    match typed {
        Typed::Operand(index) => Expr::Operand(index),
        Typed::Result(index) => Expr::Result(index),
        Typed::Operands => Expr::Call(opsmith_spec::Function::Inputs, &[Expr::Op]),
        Typed::Results => Expr::Call(opsmith_spec::Function::Outputs, &[Expr::Op]),
    }
}

pub(super) fn read<'a, 'r>(
    cx: StageContext<'a, 'r>,
    op: Record<'r>,
    constraints: &mut Constraints<'a, 'r>,
) -> Signature<'a, 'r> {
    let (names, signature) = (UniqueNames::new(cx), Signature::default());
    SignatureReader { cx, constraints, names, signature }.read(op)
}

struct SignatureReader<'s, 'a, 'r> {
    cx: StageContext<'a, 'r>,
    constraints: &'s mut Constraints<'a, 'r>,
    names: UniqueNames<'a, 'r>,
    signature: Signature<'a, 'r>,
}

impl<'a, 'r> SignatureReader<'_, 'a, 'r> {
    fn read(mut self, op: Record<'r>) -> Signature<'a, 'r> {
        for entry in entries(self.cx, op, "arguments", "ins") {
            self.argument(&entry);
        }
        for entry in entries(self.cx, op, "results", "outs") {
            match self.constraint_of(&entry) {
                Some(record)
                    if record.is_a("TypeConstraint") && !record.is_a("VariadicOfVariadic") =>
                {
                    let index = self.signature.results.len() as u16;
                    self.note_effects(&entry, Some(Typed::Result(index)));
                    let group = self.group(record, &entry);
                    self.signature.results.push(group);
                }
                Some(record) if record.is_a("VariadicOfVariadic") => {
                    self.misplaced(&entry, "only operands can be lists of lists: write `Variadic`");
                }
                _ => self
                    .in_wrong_list(&entry, "a result needs a type constraint, such as `AnyType`"),
            }
        }
        for (record, name, arity) in self.trailing(op, "Region") {
            self.signature.regions.push(RegionSpec::new(
                name,
                arity,
                self.constraints.constraint(record, Kind::Region),
            ));
        }
        for (record, name, arity) in self.trailing(op, "Successor") {
            let mut spec = SuccessorSpec::new(name, arity);
            spec.constraint = self.constraints.successor(record);
            self.signature.successors.push(spec);
        }
        self.link_nested_sizes();
        self.signature
    }

    fn argument(&mut self, entry: &DagArg<'r>) {
        let mut attr = match self.constraint_of(entry) {
            Some(record) if record.is_a("TypeConstraint") => {
                self.signature.arguments.push(Argument::Operand(self.signature.operands.len()));
                self.note_effects(
                    entry,
                    Some(Typed::Operand(self.signature.operands.len() as u16)),
                );
                let group = self.group(record, entry);
                return self.signature.operands.push(group);
            }
            Some(record) if record.is_a("DerivedAttr") => return,
            Some(record) if record.is_a("Attr") => self.constraints.attr(record),
            Some(record) if record.is_a("Property") => {
                let mut property = self.constraints.property(record, entry.value);
                if let Some(syntax) = cpp_properties::read(self.cx, record, &mut property.spec) {
                    let name = self.cx.keep(entry.name.unwrap_or_default());
                    self.signature.property_syntax.push((name, syntax));
                }
                self.signature.opaque_properties.extend(property.cpp);
                property.spec
            }
            Some(record) if versions::is_enum(record) => {
                let fix =
                    format!("wrap the enum: `EnumAttr<...>` or `EnumProp<{}>`", record.name());
                return self.misplaced(entry, &fix);
            }
            _ => {
                return self
                    .in_wrong_list(entry, "an argument needs a type, attribute or property");
            }
        };
        self.note_effects(entry, None);
        attr.name = self.names.required(entry, "an attribute");
        self.signature.arguments.push(Argument::Attr(self.signature.attrs.len()));
        self.signature.attrs.push(attr);
    }

    fn note_effects(&mut self, entry: &DagArg<'r>, group: Option<Typed>) {
        let Some(record) = entry.value.as_record().filter(|it| it.is_a("OpVariable")) else {
            return;
        };
        let effects =
            record.records("decorators").into_iter().filter(|it| it.get("effect").is_some());
        self.signature.effects.extend(effects.map(|it| (group, versions::effect(it))));
    }

    /// The constraint of an entry, inside any `Arg` or `Res`.
    fn constraint_of(&mut self, entry: &DagArg<'r>) -> Option<Record<'r>> {
        let mut record = entry.value.as_record()?;
        if record.is_a("OpVariable") {
            let remark = self.cx.keep(record.text("summary").trim());
            self.signature.remarks.push((self.cx.keep(entry.name.unwrap_or_default()), remark));
            record = record.record("constraint")?;
        }
        let inner = record.record("baseType").or_else(|| record.record("baseAttr"));
        for used in inner.into_iter().chain([record]) {
            self.cx.report.note_use(used, entry.value.span());
        }
        Some(record)
    }

    fn misplaced(&self, entry: &DagArg<'r>, help: &str) {
        self.cx.report.error(self.misplacement(entry).help(help));
    }

    /// Reports an entry that its list cannot have, with where it does belong and what is `wanted`.
    fn in_wrong_list(&self, entry: &DagArg<'r>, wanted: &str) {
        let written = entry.value.as_record();
        let inner =
            written.filter(|it| it.is_a("OpVariable")).and_then(|it| it.record("constraint"));
        let home = inner.or(written).and_then(|record| HOMES.iter().find(|it| record.is_a(it.0)));
        let error = self.misplacement(entry);
        self.cx.report.error(match home {
            Some((_, what, fix)) => error.label(format!("this is {what}")).help(*fix).help(wanted),
            None => error.help(wanted),
        });
    }

    fn misplacement(&self, entry: &DagArg<'r>) -> Diagnostic {
        let span = self.cx.report.authors_place([entry.value.span(), entry.name_span]);
        Diagnostic::error(span, "this does not belong here")
    }

    fn group(&mut self, record: Record<'r>, entry: &DagArg<'r>) -> ValueGroup<'a, 'r> {
        let arity = if record.is_a("Variadic") {
            Arity::Variadic
        } else if record.is_a("Optional") {
            Arity::Optional
        } else {
            Arity::Single
        };
        let name = self.names.optional(entry);
        let spec = ValueSpec::new(name, arity, self.constraints.constraint(record, Kind::Type));
        ValueGroup { spec, constraint: record, span: entry.value.span() }
    }

    /// The regions or successors, of which only the last may be variadic.
    fn trailing(&mut self, op: Record<'r>, class: &str) -> Vec<(Record<'r>, &'a str, Arity)> {
        let operator = class.to_lowercase();
        let entries = entries(self.cx, op, &format!("{operator}s"), &operator);
        let mut found = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let fits = |record: &Record<'_>| record.is_a(&format!("{class}Constraint"));
            let Some(record) = entry.value.as_record().filter(fits) else {
                self.in_wrong_list(
                    entry,
                    &format!("write a {operator} constraint, such as `Any{class}`"),
                );
                continue;
            };
            self.cx.report.note_use(record, entry.value.span());
            let variadic = record.is_a(&format!("Variadic{class}"));
            if variadic && index + 1 < entries.len() {
                self.misplaced(entry, &format!("only the last {operator} may be variadic"));
            }
            let arity = if variadic { Arity::Variadic } else { Arity::Single };
            found.push((record, self.names.optional(entry), arity));
        }
        found
    }

    /// Ties each `VariadicOfVariadic` to the attribute that holds its lengths.
    fn link_nested_sizes(&mut self) {
        for group in
            self.signature.operands.iter_mut().filter(|v| v.constraint.is_a("VariadicOfVariadic"))
        {
            let name = group.constraint.text("segmentAttrName");
            let Some(index) = self.signature.attrs.iter().position(|attr| attr.name == name) else {
                let span =
                    self.cx.report.authors_place([group.constraint.place("segmentAttrName")]);
                self.cx.report.error(
                    Diagnostic::error(span, format!("this op has no attribute `{name}`"))
                        .did_you_mean(name, self.signature.attrs.iter().map(|attr| attr.name))
                        .note("the lengths are kept in a `DenseI32ArrayAttr` argument"),
                );
                continue;
            };
            if self.signature.attrs[index].storage != SIZES && !self.cx.catalog.upstream {
                let message =
                    format!("`{name}` holds lengths, so it must be a `DenseI32ArrayAttr`");
                self.cx.report.error(Diagnostic::error(group.span, message));
            }
            self.signature.attrs[index] =
                sizes_attr(self.constraints, self.signature.attrs[index].name);
            self.signature.arguments.retain(|argument| *argument != Argument::Attr(index));
            group.spec.arity = Arity::Nested(index as u16);
        }
    }
}

fn sizes_attr<'a>(constraints: &mut Constraints<'a, '_>, name: &'a str) -> AttrSpec<'a> {
    let mut attr = constraints.stored("i32 dense array attribute", SIZES, Expr::Bool(true));
    attr.name = name;
    attr
}

/// Adds the attributes of segment sizes, and checks that the groups can be told apart.
pub(super) fn add_segments<'a, 'r>(
    cx: StageContext<'a, 'r>,
    op: Record<'r>,
    signature: &mut Signature<'a, 'r>,
    traits: &[Trait<'a>],
    constraints: &mut Constraints<'a, 'r>,
) {
    use Trait::*;
    let sides = [
        (&signature.operands, "operand", AttrSizedOperandSegments, SameVariadicOperandSize),
        (&signature.results, "result", AttrSizedResultSegments, SameVariadicResultSize),
    ];
    for (groups, noun, sized, same) in sides {
        let mut variable = groups.iter().filter(|group| group.spec.arity != Arity::Single);
        let (first, second) = (variable.next(), variable.next());
        if traits.contains(&sized) {
            let name = cx.keep(&format!("{noun}SegmentSizes"));
            if let Some(index) = signature.attrs.iter().position(|attr| attr.name == name) {
                let message = format!("`{sized:?}` already gives this op `{name}`");
                let span = op.place("arguments");
                cx.report.strict(span, message, |error| error.help("remove the attribute"));
                signature.attrs[index] = sizes_attr(constraints, name);
                signature.arguments.retain(|argument| *argument != Argument::Attr(index));
            } else {
                signature.attrs.push(sizes_attr(constraints, name));
            }
        } else if let (Some(first), Some(second)) = (first, second)
            && !traits.contains(&same)
        {
            let span = cx.report.authors_place([second.span]);
            cx.report.error(
                Diagnostic::error(span, format!("two {noun} groups vary in size"))
                    .label("nothing says where this one starts")
                    .also(first.span, "the other one")
                    .help(format!("add the trait `{sized:?}`, or `{same:?}` if they match")),
            );
        }
    }
}
