//! The records that stand as arguments in a rule: constraints to match, and constants.

use opsmith_spec::{AttrSpec, Constant, Expr, Function, Slot, Storage};
use opsmith_tablegen::{Diagnostic, Record, Value};

use super::bindings::{Thing, noun};
use super::rule::{Compiled, RuleCompiler};
use crate::expr::{Placeholders, parse, with_subject};
use crate::fields::Fields;
use crate::model::Kind;

impl<'a, 'r> RuleCompiler<'_, 'a, 'r> {
    /// The test that a constraint makes of a thing, and what it wants. `attr` declares the thing.
    pub(super) fn leaf_test(
        &mut self,
        leaf: Value<'r>,
        thing: Thing<'a>,
        attr: Option<AttrSpec<'a>>,
        what: &str,
    ) -> Compiled<(Expr<'a>, String)> {
        let misplaced = |wanted: &str| {
            let message = format!("{what} is {}, which this cannot constrain", noun(thing.kind));
            Diagnostic::error(leaf.span(), message).help(format!("write {wanted}, or only a name"))
        };
        let record = leaf.as_record();
        let test = match record {
            Some(record) if thing.is_value() && record.is_a("TypeConstraint") => {
                self.type_test(record, thing)
            }
            _ if thing.is_value() => {
                return self.fail(misplaced("a type constraint such as `I32`"));
            }
            Some(record) if let Some(constant) = self.constant(record, attr, leaf)? => {
                self.call(Function::Equal, &[thing.expr, constant])
            }
            Some(record) if let Some(test) = self.attr_test(record, thing) => test,
            _ => return self.fail(misplaced("an attribute constraint such as `I64Attr`")),
        };
        Ok((test, record.map(wanted).unwrap_or_default()))
    }

    /// That the type of a value satisfies a constraint, or the type of each of several.
    fn type_test(&mut self, constraint: Record<'r>, values: Thing<'a>) -> Expr<'a> {
        let test =
            self.constraints.exprs.predicate(constraint, Placeholders::in_pattern(Kind::Type, &[]));
        if values.kind == Kind::Value {
            return self.applied(test, self.call(Function::TypeOf, &[values.expr]));
        }
        if test == Expr::Bool(true) {
            return test;
        }
        let types = self.call(Function::TypeOf, &[self.call(Function::Concat, &[values.expr])]);
        self.call(Function::All, &[types, self.applied(test, Expr::Item(0))])
    }

    fn attr_test(&mut self, constraint: Record<'r>, attr: Thing<'a>) -> Option<Expr<'a>> {
        let test = if constraint.is_a("Attr") {
            self.constraints.attr(constraint).constraint.test
        } else if constraint.is_a("AttrConstraint") {
            self.constraints.exprs.predicate(constraint, Placeholders::in_pattern(attr.kind, &[]))
        } else if constraint.is_a("Property") || constraint.is_a("PropConstraint") {
            let stored = Some(attr.plain.unwrap_or(Kind::Int));
            let scope = Placeholders { stored, ..Placeholders::in_pattern(Kind::Attr, &[]) };
            self.constraints.exprs.predicate(constraint, scope)
        } else {
            return None;
        };
        let test = self.applied(test, attr.expr);
        let exists = self.call(Function::Exists, &[attr.expr]);
        Some(match attr.kind {
            Kind::Attr => test,
            _ if constraint.flag("isOptional") => {
                self.call(Function::Or, &[self.call(Function::Not, &[exists]), test])
            }
            _ if constraint.is_a("Attr") => self.call(Function::And, &[exists, test]),
            _ => test,
        })
    }

    /// A test of `$_self` as a test of `subject`, with the root as `$_op`.
    pub(super) fn applied(&self, test: Expr<'a>, subject: Expr<'a>) -> Expr<'a> {
        with_subject(self.cx.arena, test, subject, Expr::Bound(Slot::ROOT))
    }

    /// The attribute that a record stands for, if it is a constant that can be read. `target` is
    /// the attribute that it is compared with or given to.
    pub(super) fn constant(
        &mut self,
        record: Record<'r>,
        target: Option<AttrSpec<'a>>,
        leaf: Value<'r>,
    ) -> Compiled<Option<Expr<'a>>> {
        let declared = target.map(|attr| attr.storage);
        let (storage, text) = if record.is_a("ConstantAttr") {
            let own = record.record("attr").map(|attr| self.constraints.attr(attr).storage);
            (own, record.text("value"))
        } else if record.is_a("ConstantProp") {
            (declared, record.text("value"))
        } else if record.is_a("EnumCase") || record.is_a("EnumAttrCaseInfo") {
            return self.enum_case(record, declared, leaf).map(Some);
        } else {
            return Ok(None);
        };
        let Some(storage) = storage else { return Ok(None) };
        match self.constraints.constant_of(parse(text).ok().as_ref(), storage) {
            Some(value) => Ok(Some(self.stored(storage, value))),
            None if self.cx.is_cpp(record) => Ok(None),
            None => {
                let span = self.cx.report.authors_place([record.place("value"), leaf.span()]);
                let error =
                    Diagnostic::error(span, format!("no constant can be built from `{text}`"));
                self.fail(self.constraints.explain_constant(error, text, storage))
            }
        }
    }

    fn enum_case(
        &self,
        case: Record<'r>,
        storage: Option<Storage<'a>>,
        leaf: Value<'r>,
    ) -> Compiled<Expr<'a>> {
        let bits = |width: u32| case.int("value").cast_unsigned() & (u64::MAX >> (64 - width));
        match storage {
            Some(storage @ (Storage::Enum(spec) | Storage::EnumAttr(_, spec)))
                if spec.cases.contains(&(case.text("str"), bits(spec.width))) =>
            {
                Ok(self.stored(storage, Constant::Int(bits(spec.width).cast_signed())))
            }
            _ => self.fail(
                Diagnostic::error(leaf.span(), "this case is not of the enum that is wanted here")
                    .help("write `ConstantEnumCase<TheAttr, \"case\">`"),
            ),
        }
    }

    fn stored(&self, storage: Storage<'a>, value: Constant<'a>) -> Expr<'a> {
        Expr::Constant(self.cx.arena.alloc(storage), self.cx.arena.alloc(value))
    }
}

/// What messages call a constraint.
pub(super) fn wanted(constraint: Record<'_>) -> String {
    let class = constraint.direct_classes().next().filter(|_| constraint.is_anonymous());
    match [constraint.text("summary"), constraint.text("str")] {
        ["", ""] => format!("`{}`", class.unwrap_or(constraint).name()),
        ["", text] | [text, _] => text.to_owned(),
    }
}
