//! Reads what an op is made of: operands, attributes, results, regions and successors.

use opsmith_spec::{Arity, AttrSpec, Effect, Expr, Presence, RegionSpec, Scalar, Signedness};
use opsmith_spec::{Storage, SuccessorSpec, Trait, Typed, ValueSpec};
use opsmith_tablegen::{DagArg, Diagnostic, Record, Span};

use super::Reader;
use crate::expr::Named;
use crate::fields::Fields;
use crate::{Argument, Kind, versions};

/// Tables refer to their rows with 16 bits, and checks compare every pair of them.
const MAX_ENTRIES: usize = 1000;

const SIZES: Storage<'static> = Storage::DenseArray(Scalar::Int(32, Signedness::Signless));

#[derive(Default)]
pub(crate) struct Signature<'a, 'r> {
    pub(crate) operands: Vec<Values<'a, 'r>>,
    pub(crate) results: Vec<Values<'a, 'r>>,
    pub(crate) attrs: Vec<AttrSpec<'a>>,
    pub(crate) regions: Vec<RegionSpec<'a>>,
    pub(crate) successors: Vec<SuccessorSpec<'a>>,
    pub(super) arguments: Vec<Argument>,
    pub(super) remarks: Vec<(&'a str, &'a str)>,
    pub(super) effects: Vec<Effect>,
    /// The C++ types of properties that only a hook can write.
    pub(super) opaque_properties: Vec<&'a str>,
}

/// A group of operands or results.
pub(crate) struct Values<'a, 'r> {
    pub(crate) spec: ValueSpec<'a>,
    pub(crate) constraint: Record<'r>,
    span: Span,
}

/// The names that have been declared in one scope.
#[derive(Default)]
pub(super) struct Names<'r>(Vec<(&'r str, Span)>);

impl<'a, 'r> Signature<'a, 'r> {
    /// Each operand and result group.
    pub(crate) fn typed(&self) -> impl Iterator<Item = (Typed, &Values<'a, 'r>)> + Clone {
        let operands = (0..).map(Typed::Operand).zip(&self.operands);
        operands.chain((0..).map(Typed::Result).zip(&self.results))
    }

    /// What `$name` may stand for in an expression.
    pub(super) fn names(&self) -> Vec<Named<'a>> {
        let values = self.typed().map(|(typed, values)| Named {
            name: values.spec.name,
            expr: type_of(typed),
            kind: match values.spec.arity {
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

impl<'a, 'r> Reader<'a, 'r> {
    pub(super) fn signature(&mut self, op: Record<'r>) -> Signature<'a, 'r> {
        let mut signature = Signature::default();
        let mut names = Names::default();
        for entry in self.entries(op, "arguments", "ins") {
            self.argument(&entry, &mut names, &mut signature);
        }
        for entry in self.entries(op, "results", "outs") {
            match self.constraint_of(&entry, &mut signature) {
                Some(record)
                    if record.is_a("TypeConstraint") && !record.is_a("VariadicOfVariadic") =>
                {
                    let values = self.values(record, &entry, &mut names);
                    signature.results.push(values);
                }
                _ => self.misplaced(&entry, "a result needs a type constraint, such as `AnyType`"),
            }
        }
        for (record, name, arity) in self.trailing(op, "Region", &mut names) {
            signature.regions.push(RegionSpec::new(
                name,
                arity,
                self.constraint(record, Kind::Region),
            ));
        }
        for (_, name, arity) in self.trailing(op, "Successor", &mut names) {
            signature.successors.push(SuccessorSpec::new(name, arity));
        }
        self.link_nested_sizes(&mut signature);
        signature
    }

    /// The arguments of a dag field, whose operator must be `operator`.
    pub(super) fn entries(
        &mut self,
        owner: Record<'r>,
        field: &str,
        operator: &str,
    ) -> Vec<DagArg<'r>> {
        if let Some(dag) = owner.value(field).and_then(|value| value.as_dag())
            && dag.operator().as_record().is_none_or(|record| record.name() != operator)
        {
            let found = dag.operator();
            let error = Diagnostic::error(found.span(), format!("`{field}` starts with `{found}`"));
            self.error(error.help(format!("write `({operator} ...)`")));
        }
        let mut entries = owner.dag_args(field);
        if entries.len() > MAX_ENTRIES {
            let message = format!("`{field}` has more than the limit of {MAX_ENTRIES} entries");
            self.error(Diagnostic::error(owner.place(field), message));
            entries.clear();
        }
        entries
    }

    fn argument(
        &mut self,
        entry: &DagArg<'r>,
        names: &mut Names<'r>,
        signature: &mut Signature<'a, 'r>,
    ) {
        let mut attr = match self.constraint_of(entry, signature) {
            Some(record) if record.is_a("TypeConstraint") => {
                signature.arguments.push(Argument::Operand(signature.operands.len()));
                return signature.operands.push(self.values(record, entry, names));
            }
            Some(record) if record.is_a("DerivedAttr") => return,
            Some(record) if record.is_a("Attr") => self.attr(record),
            Some(record) if record.is_a("Property") => {
                let property = self.property(record, entry.value);
                signature.opaque_properties.extend(property.cpp);
                property.spec
            }
            Some(record) if versions::is_enum(record) => {
                let fix =
                    format!("wrap the enum: `EnumAttr<...>` or `EnumProp<{}>`", record.name());
                return self.misplaced(entry, &fix);
            }
            _ => return self.misplaced(entry, "an argument needs a type, attribute or property"),
        };
        attr.name = self.required_name(entry, "an attribute", names);
        signature.arguments.push(Argument::Attr(signature.attrs.len()));
        signature.attrs.push(attr);
    }

    /// The constraint of an entry, inside any `Arg` or `Res`.
    fn constraint_of(
        &mut self,
        entry: &DagArg<'r>,
        signature: &mut Signature<'a, 'r>,
    ) -> Option<Record<'r>> {
        let mut record = entry.value.as_record()?;
        if record.is_a("OpVariable") {
            let remark = self.keep(record.text("summary").trim());
            signature.remarks.push((self.keep(entry.name.unwrap_or_default()), remark));
            let effects =
                record.records("decorators").into_iter().filter(|d| d.get("effect").is_some());
            signature.effects.extend(effects.map(versions::effect));
            record = record.record("constraint")?;
        }
        let inner = record.record("baseType").or_else(|| record.record("baseAttr"));
        for used in inner.into_iter().chain([record]) {
            self.note_use(used, entry.value.span());
        }
        Some(record)
    }

    fn misplaced(&mut self, entry: &DagArg<'r>, help: &str) {
        let span = self.authors_place([entry.value.span(), entry.name_span]);
        self.error(Diagnostic::error(span, "this does not belong here").help(help));
    }

    fn values(
        &mut self,
        record: Record<'r>,
        entry: &DagArg<'r>,
        names: &mut Names<'r>,
    ) -> Values<'a, 'r> {
        let arity = match () {
            () if record.is_a("Variadic") => Arity::Variadic,
            () if record.is_a("Optional") => Arity::Optional,
            () => Arity::Single,
        };
        let name = self.optional_name(entry, names);
        let spec = ValueSpec::new(name, arity, self.constraint(record, Kind::Type));
        Values { spec, constraint: record, span: entry.value.span() }
    }

    /// The regions or successors, of which only the last may be variadic.
    fn trailing(
        &mut self,
        op: Record<'r>,
        class: &str,
        names: &mut Names<'r>,
    ) -> Vec<(Record<'r>, &'a str, Arity)> {
        let operator = class.to_lowercase();
        let entries = self.entries(op, &format!("{operator}s"), &operator);
        let mut found = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let fits = |record: &Record<'_>| record.is_a(&format!("{class}Constraint"));
            let Some(record) = entry.value.as_record().filter(fits) else {
                self.misplaced(
                    entry,
                    &format!("write a {operator} constraint, such as `Any{class}`"),
                );
                continue;
            };
            let variadic = record.is_a(&format!("Variadic{class}"));
            if variadic && index + 1 < entries.len() {
                self.misplaced(entry, &format!("only the last {operator} may be variadic"));
            }
            let arity = if variadic { Arity::Variadic } else { Arity::Single };
            found.push((record, self.optional_name(entry, names), arity));
        }
        found
    }

    fn optional_name(&mut self, entry: &DagArg<'r>, names: &mut Names<'r>) -> &'a str {
        let name = entry.name.unwrap_or_default();
        if !name.is_empty() {
            self.claim(names, name, entry.name_span);
        }
        self.keep(name)
    }

    pub(super) fn required_name(
        &mut self,
        entry: &DagArg<'r>,
        what: &str,
        names: &mut Names<'r>,
    ) -> &'a str {
        if entry.name.is_none() {
            let error = Diagnostic::error(entry.value.span(), format!("{what} needs a name"));
            self.error(error.help("add `:$name` after it"));
        }
        self.optional_name(entry, names)
    }

    pub(super) fn claim(&mut self, names: &mut Names<'r>, name: &'r str, span: Span) {
        if let Some(&(_, first)) = names.0.iter().find(|(known, _)| *known == name) {
            let error = Diagnostic::error(span, format!("the name `{name}` is used twice"));
            self.error(error.also(first, "first used here").help("rename one of them"));
        }
        names.0.push((name, span));
    }

    /// Ties each `VariadicOfVariadic` to the attribute that holds its lengths.
    fn link_nested_sizes(&mut self, signature: &mut Signature<'a, 'r>) {
        for values in
            signature.operands.iter_mut().filter(|v| v.constraint.is_a("VariadicOfVariadic"))
        {
            let name = values.constraint.text("segmentAttrName");
            let Some(index) = signature.attrs.iter().position(|attr| attr.name == name) else {
                let span = self.authors_place([values.constraint.place("segmentAttrName")]);
                self.error(
                    Diagnostic::error(span, format!("this op has no attribute `{name}`"))
                        .did_you_mean(name, signature.attrs.iter().map(|attr| attr.name))
                        .note("the lengths are kept in a `DenseI32ArrayAttr` argument"),
                );
                continue;
            };
            if signature.attrs[index].storage != SIZES && !self.upstream {
                let message =
                    format!("`{name}` holds lengths, so it must be a `DenseI32ArrayAttr`");
                self.error(Diagnostic::error(values.span, message));
            }
            signature.attrs[index] = self.sizes_attr(signature.attrs[index].name);
            signature.arguments.retain(|argument| *argument != Argument::Attr(index));
            values.spec.arity = Arity::Nested(index as u16);
        }
    }

    fn sizes_attr(&mut self, name: &'a str) -> AttrSpec<'a> {
        let mut attr = self.stored("i32 dense array attribute", SIZES, Expr::Bool(true));
        attr.name = name;
        attr
    }

    /// Adds the attributes of segment sizes, and checks that the groups can be told apart.
    pub(super) fn segment(&mut self, signature: &mut Signature<'a, 'r>, traits: &[Trait<'a>]) {
        use Trait::*;
        let sides = [
            (&signature.operands, "operand", AttrSizedOperandSegments, SameVariadicOperandSize),
            (&signature.results, "result", AttrSizedResultSegments, SameVariadicResultSize),
        ];
        for (groups, noun, sized, same) in sides {
            let mut variable = groups.iter().filter(|values| values.spec.arity != Arity::Single);
            let (first, second) = (variable.next(), variable.next());
            if traits.contains(&sized) {
                let name = self.keep(&format!("{noun}SegmentSizes"));
                if let Some(index) = signature.attrs.iter().position(|attr| attr.name == name) {
                    let message = format!("`{sized:?}` already gives this op `{name}`");
                    let span = self.current.place("arguments");
                    self.strict(span, message, |error| error.help("remove the attribute"));
                    signature.attrs[index] = self.sizes_attr(name);
                    signature.arguments.retain(|argument| *argument != Argument::Attr(index));
                } else {
                    signature.attrs.push(self.sizes_attr(name));
                }
            } else if let (Some(first), Some(second), false) =
                (first, second, traits.contains(&same))
            {
                let span = self.authors_place([second.span]);
                self.error(
                    Diagnostic::error(span, format!("two {noun} groups vary in size"))
                        .label("nothing says where this one starts")
                        .also(first.span, "the other one")
                        .help(format!("add the trait `{sized:?}`, or `{same:?}` if they match")),
                );
            }
        }
    }
}
