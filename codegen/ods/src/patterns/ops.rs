//! What a rule needs to know of the ops that it matches and makes, whichever dialect has them.

use std::collections::BTreeSet;
use std::rc::Rc;

use opsmith_spec::{AttrSpec, Hook, OpSpec, ValueSpec};
use opsmith_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::context::StageContext;
use crate::expr::CppTables;
use crate::fields::Fields;
use crate::index::owner;
use crate::read;

pub(super) struct KnownOp<'a, 'r> {
    pub(super) record: Record<'r>,
    pub(super) spec: OpSpec<'a>,
    /// One for each entry of its `arguments`.
    pub(super) parameters: Vec<OpParameter<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum OpParameter<'a> {
    /// The operand group of this index.
    Operand(u16, ValueSpec<'a>),
    Attr(AttrSpec<'a>),
}

impl KnownOp<'_, '_> {
    /// Whether it can be built without being given result types.
    pub(super) fn infers_types(&self) -> bool {
        self.spec.results.is_empty()
            || self.spec.result_types.is_some()
            || self.spec.has_hook(Hook::InferTypes)
    }

    /// What messages call one of its parameters.
    pub(super) fn describe(&self, parameter: OpParameter<'_>) -> String {
        let op = self.spec.name;
        match parameter {
            OpParameter::Operand(index, ValueSpec { name: "", .. }) => {
                format!("operand #{index} of '{op}'")
            }
            OpParameter::Operand(_, group) => format!("the operand `{}` of '{op}'", group.name),
            OpParameter::Attr(attr) => format!("the attribute `{}` of '{op}'", attr.name),
        }
    }

    /// Its arguments, as a rule would list them.
    pub(super) fn example(&self) -> String {
        let names = self.parameters.iter().map(|parameter| match parameter {
            OpParameter::Operand(_, ValueSpec { name: "", .. }) => " $_".to_owned(),
            OpParameter::Operand(_, ValueSpec { name, .. })
            | OpParameter::Attr(AttrSpec { name, .. }) => format!(" ${name}"),
        });
        format!("({}{})", self.record.name(), names.collect::<Vec<_>>().join(","))
    }
}

/// The ops that rules have named. Each is read once.
pub(super) struct KnownOps<'a, 'r> {
    cx: StageContext<'a, 'r>,
    cpp: &'r CppTables,
    by_record: FxHashMap<Record<'r>, Option<Rc<KnownOp<'a, 'r>>>>,
}

impl<'a, 'r> KnownOps<'a, 'r> {
    pub(super) fn new(cx: StageContext<'a, 'r>, cpp: &'r CppTables) -> Self {
        Self { cx, cpp, by_record: FxHashMap::default() }
    }

    /// An op, unless its own definition is faulty, which is then reported.
    pub(super) fn get(&mut self, record: Record<'r>) -> Option<Rc<KnownOp<'a, 'r>>> {
        let (cx, cpp) = (self.cx, self.cpp);
        let read = || {
            let spec = cx.report.errors_only(record, || read::op_spec(cx, record, cpp))?;
            Some(Rc::new(KnownOp { record, spec, parameters: parameters(record, &spec) }))
        };
        self.by_record.entry(record).or_insert_with(read).clone()
    }

    /// The names of their dialects, sorted.
    pub(super) fn dialects(&self) -> Vec<&'a str> {
        let owners = self.by_record.keys().filter_map(|&op| owner(op));
        let names: BTreeSet<_> = owners.map(|dialect| dialect.text("name")).collect();
        names.into_iter().map(|name| self.cx.keep(name)).collect()
    }
}

/// Goes by the record, since a rule also lists the attributes that only hold sizes.
fn parameters<'a>(record: Record<'_>, spec: &OpSpec<'a>) -> Vec<OpParameter<'a>> {
    let mut operands = (0..).zip(spec.operands);
    let mut parameters = Vec::new();
    for entry in record.dag_args("arguments") {
        if let Some(attr) = spec.attrs.iter().find(|attr| Some(attr.name) == entry.name) {
            parameters.push(OpParameter::Attr(*attr));
        } else if entry.value.as_record().is_some_and(|it| !it.is_a("DerivedAttr")) {
            parameters.extend(operands.next().map(|(at, group)| OpParameter::Operand(at, *group)));
        }
    }
    parameters
}
