//! Reads types, and checks expressions against them.
//!
//! The check here rejects only what can never fit. Whether a number is small enough, or a def of
//! the right class, is often known only when the value is, so `eval` checks each value again.

use super::{Lowerer, Typed};
use crate::program::ExprKind;
use crate::store::{Base, Data, RecordId, Shape, Ty, Val};
use crate::syntax::{Kind, Node};
use crate::{Diagnostic, limits};

impl Lowerer {
    /// The type among the children of `parent`.
    pub(super) fn type_in(&mut self, parent: Node<'_>) -> Ty {
        parent.child(Kind::Type).and_then(|node| self.ty(node)).unwrap_or(Ty::UNKNOWN)
    }

    fn ty(&mut self, node: Node<'_>) -> Option<Ty> {
        let inner = node.children().next()?;
        let base = match (inner.kind(), inner.text()) {
            (Kind::Type, _) => return self.ty(inner).map(Ty::list),
            (Kind::Int, width) => match super::expr::parse_int(width).map(usize::try_from) {
                Some(Ok(width @ ..=limits::BITS)) => Base::Bits(width as u32),
                _ => {
                    self.error(
                        inner,
                        format!("a width must be from 0 to the limit of {}", limits::BITS),
                    );
                    return None;
                }
            },
            (_, "string" | "code") => Base::String,
            (_, "int") => Base::Int,
            (_, "bit") => Base::Bit,
            (_, "dag") => Base::Dag,
            _ => return self.named_type(inner),
        };
        Some(Ty::of(base))
    }

    fn named_type(&mut self, node: Node<'_>) -> Option<Ty> {
        let symbol = self.store().symbol(node.text());
        if let Some(&alias) = symbol.and_then(|name| self.type_aliases.get(&name)) {
            self.refer(node, alias.origin);
            return Some(alias.ty);
        }
        let Some(class) = self.find_class(node.text()) else {
            self.unknown_type(node);
            return None;
        };
        self.refer(node, self.store().record(class).origin);
        Some(Ty::of(Base::Class(class)))
    }

    fn unknown_type(&mut self, node: Node<'_>) {
        let name = node.text();
        if !self.is_lost(name) {
            let error = Diagnostic::error(node.span(), format!("cannot find the type `{name}`"));
            let aliases = self.type_aliases.keys().map(|&alias| self.store().name(alias));
            let words = ["bit", "bits", "code", "dag", "int", "let", "list", "string"];
            self.report(match name {
                "bool" => error.fix("did you mean `bit`?", node.span(), "bit"),
                _ => error.did_you_mean(name, self.class_names().chain(aliases).chain(words)),
            });
        }
    }

    /// The shape of a class, or of a def. That of the class being lowered is still growing.
    pub(super) fn shape_of(&self, id: RecordId) -> &Shape {
        match &self.record {
            Some(record) if record.class.as_ref().is_some_and(|class| class.0 == id) => {
                &record.shape
            }
            _ => &self.store().record(id).shape,
        }
    }

    /// The classes or the def whose fields a value of this type has.
    pub(super) fn owners(&self, ty: Ty) -> Vec<RecordId> {
        match ty.scalar() {
            Some(Base::Class(id) | Base::Def(id)) => vec![id],
            Some(Base::Classes(set)) => self.class_sets[set as usize].clone(),
            _ => Vec::new(),
        }
    }

    /// Every class that a record of this type derives from, or `None` if that is not known.
    fn classes(&self, base: Base) -> Option<&[RecordId]> {
        match base {
            Base::Class(id) | Base::Def(id) => Some(self.shape_of(id))
                .filter(|shape| !shape.incomplete)
                .map(|shape| &*shape.classes),
            Base::Classes(set) => Some(&self.class_sets[set as usize]),
            _ => None,
        }
    }

    /// The type of the records that derive from all of `classes`, each of which follows its parents.
    pub(super) fn type_of_classes(&mut self, classes: Vec<RecordId>) -> Ty {
        Ty::of(match classes.last() {
            Some(&last) if classes.iter().all(|&class| self.shape_of(last).is_a(class)) => {
                Base::Class(last)
            }
            _ => {
                self.class_sets.push(classes);
                Base::Classes(self.class_sets.len() as u32 - 1)
            }
        })
    }

    /// The type that holds values of both types.
    pub(super) fn join(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        let base = match (a.base, b.base) {
            (Base::Unknown, _) if a.lists <= b.lists => return Some(b),
            (_, Base::Unknown) if b.lists <= a.lists => return Some(a),
            _ if a.lists != b.lists => return None,
            (a, b) if a == b => a,
            (a, b) if Ty::of(a).is_number() && Ty::of(b).is_number() => Base::Int,
            (a, b) if Ty::of(a).is_record() && Ty::of(b).is_record() => {
                match (self.classes(a), self.classes(b)) {
                    (Some(ours), Some(theirs)) => {
                        let common = ours.iter().copied().filter(|class| theirs.contains(class));
                        if !matches!(a, Base::Def(_)) && common.clone().count() == ours.len() {
                            a
                        } else {
                            self.type_of_classes(common.collect()).base
                        }
                    }
                    _ => Base::Unknown,
                }
            }
            _ => return None,
        };
        Some(Ty { base, ..a })
    }

    /// The type that holds all of `values`.
    pub(super) fn join_all(&mut self, values: &mut [Typed]) -> Ty {
        let mut ty = Ty::UNKNOWN;
        for value in values {
            match self.join(ty, value.ty) {
                Some(joined) => ty = joined,
                None => {
                    let wanted =
                        format!("`{}` like the values before it", self.store().type_name(ty));
                    *value = self.mismatch(*value, &wanted, None);
                }
            }
        }
        ty
    }

    /// Whether every value of type `from` converts to `to`, sizes of numbers aside.
    pub(super) fn always_fits(&self, from: Ty, to: Ty) -> bool {
        from.lists == to.lists
            && match (from.base, to.base) {
                (from, Base::Class(to)) => self.classes(from).is_some_and(|c| c.contains(&to)),
                (Base::Int, Base::Bit | Base::Bits(_))
                | (Base::Bit | Base::Bits(_), Base::Int)
                | (Base::Bit, Base::Bits(1))
                | (Base::Bits(1), Base::Bit) => true,
                (from, to) => from == to && from != Base::Unknown,
            }
    }

    fn may_fit(&self, value: Typed, to: Ty) -> bool {
        let from = value.ty;
        match (from.base, to.base) {
            _ if self.always_fits(from, to) => true,
            (Base::Unknown, Base::Unknown) => true,
            (Base::Unknown, _) => from.lists <= to.lists,
            (_, Base::Unknown) => to.lists <= from.lists,
            _ if from.lists != to.lists => false,
            (Base::Class(class), Base::Class(wanted)) => {
                // What is declared as one class is not meant for an unrelated one.
                let is_declared =
                    matches!(self.kind_of(value), ExprKind::Field(_) | ExprKind::Var(_));
                let is_incomplete =
                    self.shape_of(class).incomplete || self.shape_of(wanted).incomplete;
                !is_declared || is_incomplete || self.shape_of(wanted).is_a(class)
            }
            (Base::Def(_) | Base::Classes(_), Base::Class(_)) => true,
            _ => false,
        }
    }

    /// `value`, if it can be of type `ty`. A constant is converted at once.
    pub(super) fn expect(&mut self, value: Typed, ty: Ty) -> Typed {
        if !self.may_fit(value, ty) {
            let wanted = format!("`{}`", self.store().type_name(ty));
            return self.mismatch(value, &wanted, Some(ty));
        }
        let origin = self.origin_of(value);
        match self.kind_of(value) {
            ExprKind::Const(data @ (Data::Int(_) | Data::Def(_))) => {
                match self.machine.convert(data.at(origin), ty) {
                    Ok(Val { data: converted, .. }) if converted == data => value,
                    Ok(converted) => self.constant(converted.data, origin, ty),
                    Err(_) => self.poison(origin),
                }
            }
            _ => value,
        }
    }

    /// Reports that `value` is not what `wanted` describes, and returns what stands in for it.
    pub(super) fn mismatch(&mut self, value: Typed, wanted: &str, ty: Option<Ty>) -> Typed {
        let origin = self.origin_of(value);
        let found = match value.ty.scalar() {
            Some(Base::Def(def)) => self.machine.describe_record(def),
            _ => format!("`{}`", self.store().type_name(value.ty)),
        };
        let message = format!("expected {wanted}, found {found}");
        let span = self.machine.span(origin);
        let mut error = Diagnostic::error(span, message);
        if let Some(ty) = ty {
            if ty.element().is_some_and(|element| self.may_fit(value, element)) {
                error = error.enclose("put it in a list: `[...]`", span, "[", "]");
            } else if ty == Ty::DAG {
                error = error.help("a dag is written `(operator argument:$name, ...)`");
            } else if ty == Ty::STRING && value.ty.lists == 0 {
                error = error.enclose("a string is written in double quotes", span, "\"", "\"");
            } else if ty.is_number() && value.ty == Ty::STRING {
                error = error.help("a number is written without quotes");
            } else if let (Base::Bits(wanted), Base::Bits(found)) = (ty.base, value.ty.base) {
                error = error.label(format!("this is {found} bits wide, not {wanted}"));
            }
        }
        self.report(error);
        self.poison(origin)
    }

    /// The type of a value that is known.
    pub(super) fn type_of(&mut self, data: Data) -> Ty {
        match data {
            Data::Bit(_) => Ty::BIT,
            Data::Int(_) => Ty::INT,
            Data::Bits(bits) => Ty::of(Base::Bits(self.store().seq(bits).len() as u32)),
            Data::String(_) | Data::Code(_) => Ty::STRING,
            Data::Dag(_) => Ty::DAG,
            Data::Def(def) => Ty::of(Base::Def(def)),
            Data::List(list) => {
                let elements = self.store().seq(list).to_vec().into_iter();
                let mut types = elements
                    .map(|element| self.type_of(element.data))
                    .collect::<Vec<_>>()
                    .into_iter();
                types.try_fold(Ty::UNKNOWN, |a, b| self.join(a, b)).unwrap_or(Ty::UNKNOWN).list()
            }
            _ => Ty::UNKNOWN,
        }
    }
}
