//! The slots of a rule that is being applied, and the expressions that read them.

use std::ops::{Index, IndexMut};

use opsmith_spec::{Expr, Function, PatternSpec, Slot};
use smallvec::{SmallVec, smallvec};

use super::held::Held;
use super::{RuleCode, functions};
use crate::declared::eval::{EvalScope, Missing, Parts};
use crate::declared::{Dynamic, Predicate};
use crate::graph::{Ir, OpId};

pub(super) struct Slots {
    pub(super) root: OpId,
    pub(super) code: RuleCode,
    rule: &'static str,
    held: SmallVec<[Held; 8]>,
}

impl Slots {
    pub(super) fn new(spec: &PatternSpec<'static>, code: RuleCode, root: OpId) -> Self {
        let mut slots =
            Self { root, code, rule: spec.name, held: smallvec![Held::Nothing; spec.slots.into()] };
        slots[Slot::ROOT] = Held::Op(root);
        slots
    }

    pub(super) fn exchange(&mut self, first: Slot, second: Slot) {
        self.held.swap(first.0.into(), second.0.into());
    }

    pub(super) fn eval<'a>(
        &self,
        ir: &'a Ir<'_>,
        expr: &Expr<'static>,
    ) -> Result<Dynamic<'a>, Missing> {
        let (context, dialect) = (ir.context(), ir.op(self.root).info().dialect);
        EvalScope { context, dialect, owner: self.rule, parts: &Reading { slots: self, ir } }
            .eval(expr)
    }
}

impl Index<Slot> for Slots {
    type Output = Held;

    fn index(&self, slot: Slot) -> &Held {
        &self.held[usize::from(slot.0)]
    }
}

impl IndexMut<Slot> for Slots {
    fn index_mut(&mut self, slot: Slot) -> &mut Held {
        &mut self.held[usize::from(slot.0)]
    }
}

struct Reading<'s, 'a, 'c> {
    slots: &'s Slots,
    ir: &'a Ir<'c>,
}

impl<'a> Parts<'a> for Reading<'_, 'a, '_> {
    fn part(&self, part: &Expr<'_>) -> Dynamic<'a> {
        match *part {
            Expr::Bound(slot) => self.slots[slot].view(self.ir),
            _ => Dynamic::Nothing,
        }
    }

    fn own_functions(&self) -> Option<&'static [Predicate]> {
        Some(self.slots.code.functions)
    }

    fn rule_function(&self, function: Function, arguments: &[Dynamic<'a>]) -> Option<Dynamic<'a>> {
        functions::call(function, arguments)
    }
}
