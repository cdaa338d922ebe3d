//! Compiles one rule: its source, then its conditions, then its results.

use std::rc::Rc;

use opsmith_spec::{BuildStep, Expr, Function, MatchStep, PatternSpec, Slot};
use opsmith_tablegen::{Dag, DagArg, Diagnostic, Record, Span, Value};

use super::bindings::{Binding, Bindings, Thing};
use super::dags::operator;
use super::native::Actions;
use super::ops::{KnownOp, KnownOps};
use super::recursion;
use crate::context::StageContext;
use crate::expr::{any_part, call};
use crate::fields::Fields;
use crate::read::Constraints;

/// Dags can share parts, so a short text may stand for a huge rule.
const MAX_PARTS: usize = 1000;
const MAX_DEPTH: usize = 64;

/// The fault has been reported, and the rule is left out.
pub(super) struct Reported;

pub(super) type Compiled<T> = Result<T, Reported>;

pub(super) struct RuleCompiler<'c, 'a, 'r> {
    pub(super) cx: StageContext<'a, 'r>,
    pub(super) record: Record<'r>,
    pub(super) constraints: &'c mut Constraints<'a, 'r>,
    pub(super) actions: &'c mut Actions<'a>,
    ops: &'c mut KnownOps<'a, 'r>,
    pub(super) names: Bindings<'a, 'r>,
    pub(super) matching: Vec<MatchStep<'a>>,
    /// That repeated names are bound to equal things. As in MLIR, `either` does not retry for these.
    pub(super) equalities: Vec<MatchStep<'a>>,
    pub(super) building: Vec<BuildStep<'a>>,
    /// For each slot, whether only building fills it.
    is_built: Vec<bool>,
    pub(super) matched_ops: usize,
}

impl<'c, 'a, 'r> RuleCompiler<'c, 'a, 'r> {
    pub(super) fn new(
        cx: StageContext<'a, 'r>,
        record: Record<'r>,
        constraints: &'c mut Constraints<'a, 'r>,
        ops: &'c mut KnownOps<'a, 'r>,
        actions: &'c mut Actions<'a>,
    ) -> Self {
        let (names, matching, equalities, building) = Default::default();
        let (is_built, matched_ops) = (vec![false], 0);
        Self {
            cx,
            record,
            constraints,
            actions,
            ops,
            names,
            matching,
            equalities,
            building,
            is_built,
            matched_ops,
        }
    }

    pub(super) fn compile(mut self) -> Option<PatternSpec<'a>> {
        let errors = self.cx.report.error_count();
        let spec = self.table().ok()?;
        if self.cx.report.error_count() > errors {
            return None;
        }
        recursion::check(self.cx, self.record);
        Some(spec)
    }

    fn table(&mut self) -> Compiled<PatternSpec<'a>> {
        self.check_size()?;
        let source = self.dag(self.record.value("sourcePattern"))?;
        let root = self.root(source)?;
        self.matching.append(&mut self.equalities);
        let conditions = self.each(self.record.items("constraints"), Self::condition);
        let replacements = self.results(&root);
        let (benefit, _, replacements) = (self.benefit()?, conditions?, replacements?);
        let arena = self.cx.arena;
        Ok(PatternSpec {
            name: self.name(),
            root: root.spec.name,
            benefit,
            slots: self.is_built.len() as u16,
            matching: arena.alloc_slice_copy(&self.matching),
            building: arena.alloc_slice_copy(&self.building),
            replacements: arena.alloc_slice_copy(&replacements),
        })
    }

    fn name(&self) -> &'a str {
        if !self.record.is_anonymous() {
            return self.cx.keep(self.record.name());
        }
        self.cx.file_and_line(self.record.span())
    }

    fn check_size(&self) -> Compiled<()> {
        let lists = ["resultPatterns", "constraints", "supplementalPatterns"];
        let listed = lists.into_iter().flat_map(|field| self.record.items(field));
        let mut pending: Vec<_> =
            listed.chain(self.record.value("sourcePattern")).map(|value| (value, 0)).collect();
        let mut parts = 0;
        while let Some((value, depth)) = pending.pop() {
            parts += 1;
            if parts > MAX_PARTS || depth > MAX_DEPTH {
                let message =
                    format!("a rule is limited to {MAX_PARTS} parts and {MAX_DEPTH} levels");
                return self.fail(Diagnostic::error(self.record.span(), message));
            }
            let arguments = value.as_dag().into_iter().flat_map(Dag::args);
            pending.extend(arguments.map(|argument| (argument.value, depth + 1)));
        }
        Ok(())
    }

    /// The number of matched ops, and what `addBenefit` adds to that.
    fn benefit(&self) -> Compiled<u16> {
        let added = self.record.dag_args("benefitDelta");
        let is_well_formed =
            self.record.value("benefitDelta").and_then(operator) == Some("addBenefit");
        let span = self.place(self.record.place("benefitDelta"));
        let (true, [added]) = (is_well_formed, &added[..]) else {
            let error = Diagnostic::error(span, "this is not a benefit");
            return self.fail(error.help("write `(addBenefit 1)`"));
        };
        let total = added.value.as_int().and_then(|it| it.checked_add(self.matched_ops as i64));
        match total.map(u16::try_from) {
            Some(Ok(total)) => Ok(total),
            _ => self.fail(
                Diagnostic::error(self.place(added.value.span()), "a benefit is from 0 to 65,535")
                    .help(format!("add a number to the {} for the matched ops", self.matched_ops)),
            ),
        }
    }

    pub(super) fn fail<T>(&self, error: Diagnostic) -> Compiled<T> {
        self.cx.report.error(error);
        Err(Reported)
    }

    pub(super) fn place(&self, span: Span) -> Span {
        self.cx.report.authors_place([span])
    }

    /// Compiles every item, so that each one's fault is reported.
    pub(super) fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut compile: impl FnMut(&mut Self, I) -> Compiled<T>,
    ) -> Compiled<Vec<T>> {
        let compiled: Vec<_> = items.into_iter().map(|item| compile(self, item)).collect();
        compiled.into_iter().collect()
    }

    pub(super) fn dag(&self, value: Option<Value<'r>>) -> Compiled<Dag<'r>> {
        match value.and_then(|value| value.as_dag()) {
            Some(dag) => Ok(dag),
            None => self.fail(Diagnostic::error(self.record.span(), "a part of this rule is `?`")),
        }
    }

    /// The op that a dag starts with. `alternatives` says what else may stand there.
    pub(super) fn op(&mut self, dag: Dag<'r>, alternatives: &str) -> Compiled<Rc<KnownOp<'a, 'r>>> {
        let operator = dag.operator();
        match operator.as_record().filter(|record| record.is_a("Op")) {
            Some(record) => self.ops.get(record).ok_or(Reported),
            None => self.fail(
                Diagnostic::error(operator.span(), format!("`{operator}` cannot stand here"))
                    .help(format!("write the def of an op{alternatives}")),
            ),
        }
    }

    pub(super) fn check_count(
        &self,
        dag: Dag<'r>,
        op: &KnownOp<'a, 'r>,
        given: usize,
    ) -> Compiled<()> {
        let wanted = op.parameters.len();
        if given == wanted {
            return Ok(());
        }
        let noun = if wanted == 1 { "argument" } else { "arguments" };
        let message = format!("'{}' takes {wanted} {noun}, but is given {given}", op.spec.name);
        self.fail(
            Diagnostic::error(dag.operator().span(), message)
                .help(format!("list every operand and attribute: `{}`", op.example())),
        )
    }

    pub(super) fn bind(&mut self, name: &'r str, span: Span, binding: Binding<'a>) -> Compiled<()> {
        self.names.bind(name, span, binding).or_else(|error| self.fail(error))
    }

    /// What an argument that is only a name stands for.
    pub(super) fn named(&self, argument: DagArg<'r>) -> Compiled<Binding<'a>> {
        match argument.name {
            Some(name) if argument.value.is_unset() => self.resolve(name, argument.name_span),
            _ => self.fail(
                Diagnostic::error(argument.value.span(), "only a bound name can stand here")
                    .help("write `$name`"),
            ),
        }
    }

    pub(super) fn resolve(&self, name: &str, span: Span) -> Compiled<Binding<'a>> {
        self.names.resolve(name, span).or_else(|error| self.fail(error))
    }

    pub(super) fn call(&self, function: Function, arguments: &[Expr<'a>]) -> Expr<'a> {
        call(self.cx.arena, function, arguments)
    }

    /// Adds a step that fails with `otherwise` unless `test` holds.
    pub(super) fn require(&mut self, test: Expr<'a>, otherwise: &str) {
        debug_assert!(!self.needs_building(&test));
        if test != Expr::Bool(true) {
            self.matching.push(MatchStep::Require(test, self.cx.keep(otherwise)));
        }
    }

    pub(super) fn matching_slot(&mut self) -> Slot {
        self.slot(false)
    }

    pub(super) fn building_slot(&mut self) -> Slot {
        self.slot(true)
    }

    fn slot(&mut self, is_built: bool) -> Slot {
        self.is_built.push(is_built);
        Slot(self.is_built.len() as u16 - 1)
    }

    /// Evaluates a thing once: while matching if it can be, so that nothing is built in vain.
    pub(super) fn keep(&mut self, thing: Thing<'a>) -> Thing<'a> {
        let slot = self.slot(self.needs_building(&thing.expr));
        if self.is_built[usize::from(slot.0)] {
            self.building.push(BuildStep::Let(slot, thing.expr));
        } else {
            self.matching.push(MatchStep::Let(slot, thing.expr));
        }
        Thing { expr: Expr::Bound(slot), ..thing }
    }

    pub(super) fn needs_building(&self, expr: &Expr<'a>) -> bool {
        any_part(
            expr,
            &mut |part| matches!(part, Expr::Bound(slot) if self.is_built[usize::from(slot.0)]),
        )
    }
}
