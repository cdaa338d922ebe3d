//! Chooses the methods that read the parts of an op.

use opsmith_ods::{Argument, Op, settled_class};
use opsmith_spec::{Arity, Expr};

use super::methods::{Documented, Method};
use super::op::{Members, bare};
use super::types::may_be_absent;
use super::{Emitter, docs};

impl<'a> Emitter<'_, 'a> {
    /// The accessors of all but the results.
    pub(super) fn input_accessors(
        &self,
        op: &Op<'a>,
        members: &mut Members,
    ) -> Vec<Documented<'a>> {
        let spec = &op.spec;
        let mut methods = self.value_accessors(op, "operand", members);
        for (index, (attr, name)) in spec.attrs.iter().zip(&members.attrs).enumerate() {
            if op.arguments.contains(&Argument::Attr(index)) {
                let docs = describe(op, "attribute", attr.name, attr.constraint.summary);
                let (name, storage, is_optional) =
                    (name.clone(), attr.storage, may_be_absent(attr));
                methods.push((docs, Method::Attr { name, index, storage, is_optional }));
            }
        }
        for (index, (region, name)) in spec.regions.iter().zip(&members.regions).enumerate() {
            let method = Method::Regions { name: name.clone(), index, arity: region.arity };
            methods.push((describe(op, "region", region.name, ""), method));
        }
        for (index, (block, name)) in spec.successors.iter().zip(&members.successors).enumerate() {
            let method = Method::Successors { name: name.clone(), index, arity: block.arity };
            methods.push((describe(op, "successor", block.name, ""), method));
        }
        methods
    }

    /// For each operand or result group, its values, and their type where its class is settled.
    pub(super) fn value_accessors(
        &self,
        op: &Op<'a>,
        noun: &'static str,
        members: &mut Members,
    ) -> Vec<Documented<'a>> {
        let (groups, names) = match noun {
            "operand" => (op.spec.operands, members.operands.clone()),
            _ => (op.spec.results, members.results.clone()),
        };
        let mut methods = Vec::new();
        for (index, (group, values)) in groups.iter().zip(names).enumerate() {
            let docs = describe(op, noun, group.name, group.constraint.summary);
            let (name, arity) = (values.clone(), group.arity);
            methods.push((docs, Method::Values { name, noun, index, arity }));

            if matches!(arity, Arity::Single | Arity::Optional)
                && let Some(class) = settled_class(&group.constraint.test, &Expr::Subject)
                && self.types.view(class).is_some()
            {
                let docs = format!("The type of `{}`.", bare(&values));
                let name = members.derived("", &values, "_type");
                let is_optional = arity == Arity::Optional;
                methods.push((docs, Method::TypeOf { name, values, class, is_optional }));
            }
        }
        methods
    }
}

fn describe(op: &Op<'_>, noun: &str, name: &str, constraint: &str) -> String {
    let remark = op.remarks.iter().find(|(about, remark)| *about == name && !remark.is_empty());
    let subject =
        if name.is_empty() { format!("The {noun}") } else { format!("The {noun} `{name}`") };
    match docs::one_line(remark.map_or(constraint, |remark| remark.1)) {
        detail if detail.is_empty() => format!("{subject}."),
        detail => format!("{subject}: {}.", detail.trim_end_matches('.')),
    }
}
