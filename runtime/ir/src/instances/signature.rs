//! Draws the attributes of an op, and the types of its operands and results.

use opsmith_spec::{Arity, Expr, Function, OpSpec, Trait, ValueSpec};

use super::menus::{Likeness, Menus};
use super::recipe::Choices;
use crate::context::Context;
use crate::declared::Dynamic;
use crate::declared::create::push_types;
use crate::declared::eval::{EvalScope, Parts, group, mentions};
use crate::declared::groups::sizes_attr;
use crate::declared::storage::default_of;
use crate::interned::{AttrId, Type};

/// How many values a variadic group is tried with.
const COUNTS: [usize; 5] = [0, 1, 2, 3, 9];

pub(super) struct Signature<'c> {
    context: &'c Context,
    spec: &'static OpSpec<'static>,
    pub(super) attrs: Vec<Option<AttrId>>,
    /// The types of each group.
    pub(super) operands: Vec<Vec<Type<'c>>>,
    pub(super) results: Vec<Vec<Type<'c>>>,
}

/// Draws types, each of which may take after an earlier one, as most verifiers want.
pub(super) struct TypeDrawer<'d, 'r, 'c> {
    pub(super) menus: &'d mut Menus<'c>,
    pub(super) choices: &'d mut Choices<'r>,
    /// The types of the groups so far, and those of the op around, the latest last.
    pub(super) earlier: Vec<Vec<Type<'c>>>,
}

impl<'c> TypeDrawer<'_, '_, 'c> {
    pub(super) fn signature(&mut self, spec: &'static OpSpec<'static>) -> Option<Signature<'c>> {
        let context = self.menus.context;
        let attrs = self.menus.draw_attrs(spec.name, spec.attrs, self.choices)?;
        let operands = self.groups(spec, spec.operands, Trait::SameVariadicOperandSize)?;
        let results = self.groups(spec, spec.results, Trait::SameVariadicResultSize)?;
        let mut signature = Signature { context, spec, attrs, operands, results };
        // An equation may be just one of several ways to satisfy a rule.
        self.choices.start_part();
        if self.choices.below(2) == 0 {
            // One type may follow from another that follows from a third.
            signature.follow_rules();
            signature.follow_rules();
        }
        for (values, types) in spec.operands.iter().zip(&signature.operands) {
            if let Arity::Nested(slot) = values.arity {
                signature.attrs[usize::from(slot)] =
                    Some(sizes_attr(context, self.lengths(types.len())));
            }
        }
        Some(signature)
    }

    fn groups(
        &mut self,
        spec: &OpSpec<'static>,
        groups: &[ValueSpec<'static>],
        same_size: Trait<'_>,
    ) -> Option<Vec<Vec<Type<'c>>>> {
        let (mut all, mut shared_count) = (Vec::new(), None);
        for values in groups {
            self.choices.start_part();
            let types = self.group(spec.name, values, shared_count)?;
            if values.arity != Arity::Single && spec.traits.contains(&same_size) {
                shared_count = Some(types.len());
            }
            self.earlier.push(types.clone());
            all.push(types);
        }
        Some(all)
    }

    fn group(
        &mut self,
        owner: &'static str,
        values: &ValueSpec<'static>,
        count: Option<usize>,
    ) -> Option<Vec<Type<'c>>> {
        let count = match (values.arity, count) {
            (Arity::Single, _) => 1,
            (_, Some(count)) => count,
            (Arity::Optional, None) => self.choices.below(2),
            (Arity::Variadic | Arity::Nested(_), None) => {
                let index = self.choices.below(COUNTS.len() + self.earlier.len());
                match index.checked_sub(COUNTS.len()) {
                    Some(back) => return self.earlier.iter().nth_back(back).cloned(),
                    None => COUNTS[index],
                }
            }
        };
        let mut types = Vec::new();
        for _ in 0..count {
            types.push(self.ty(owner, values, types.last().copied())?);
        }
        Some(types)
    }

    fn ty(
        &mut self,
        owner: &'static str,
        values: &ValueSpec<'static>,
        previous: Option<Type<'c>>,
    ) -> Option<Type<'c>> {
        let menu = self.menus.types(owner, values.constraint);
        let index = self.choices.below(menu.len().max(1));
        let models: Vec<_> =
            previous.into_iter().chain(self.earlier.iter().flatten().copied()).collect();
        let model = self.choices.pick(&models);

        // A likeness that no type of the menu has gives way to the next.
        let first = self.choices.below(Likeness::ALL.len());
        Likeness::ALL[first..].iter().find_map(|&likeness| {
            let alike = self.menus.types_like(owner, values.constraint, model, likeness);
            index.checked_rem(alike.len()).map(|index| alike[index])
        })
    }

    /// The lengths of the lists that hold so many values. Some are empty.
    fn lengths(&mut self, count: usize) -> Vec<usize> {
        self.choices.start_part();
        match self.choices.below(3) {
            0 => vec![1; count],
            1 => vec![count],
            _ => vec![0, count / 2, count - count / 2, 0],
        }
    }
}

impl<'c> Signature<'c> {
    /// Gives each group whose type is to equal an expression the value of that.
    fn follow_rules(&mut self) {
        let spec = self.spec;
        let mut equations = Vec::new();
        for declared in spec.traits {
            let Trait::Rule(rule) = declared else { continue };
            mentions(&rule.test, &mut |part| {
                if let Expr::Call(Function::Equal, [first, others @ ..]) = *part {
                    for other in others {
                        let is_group = matches!(other, Expr::Operand(_) | Expr::Result(_));
                        equations.push(if is_group { (*other, *first) } else { (*first, *other) });
                    }
                }
                false
            });
        }
        equations
            .extend((0..).map(Expr::Result).zip(spec.result_types.into_iter().flatten().copied()));
        for (target, expr) in equations {
            self.assign(target, &expr);
        }
    }

    fn assign(&mut self, target: Expr<'_>, expr: &Expr<'static>) {
        let (context, owner) = (self.context, self.spec.name);
        let scope = EvalScope { context, dialect: context.dialect_of(owner), owner, parts: self };
        let Ok(value) = scope.eval(expr) else { return };
        let (types, values) = match target {
            Expr::Operand(index) => {
                (&mut self.operands[usize::from(index)], &self.spec.operands[usize::from(index)])
            }
            Expr::Result(index) => {
                (&mut self.results[usize::from(index)], &self.spec.results[usize::from(index)])
            }
            _ => return,
        };
        let mut listed = Vec::new();
        match value {
            Dynamic::Type(ty) => types.fill(ty),
            list if values.arity == Arity::Variadic
                && push_types(list.clone(), &mut listed).is_some() =>
            {
                *types = listed
            }
            _ => {}
        }
    }
}

impl<'c> Parts<'c> for Signature<'c> {
    fn part(&self, part: &Expr<'_>) -> Dynamic<'c> {
        let types = |specs: &[ValueSpec<'_>], types: &[Vec<Type<'c>>], index: u16| {
            group(specs[usize::from(index)].arity, types[usize::from(index)].iter().copied())
        };
        match *part {
            Expr::Operand(index) => types(self.spec.operands, &self.operands, index),
            Expr::Result(index) => types(self.spec.results, &self.results, index),
            Expr::Attr(slot) => {
                let given = self.attrs[usize::from(slot)].map(|id| self.context.attr(id));
                given
                    .or_else(|| default_of(self.context, &self.spec.attrs[usize::from(slot)]))
                    .into()
            }
            _ => Dynamic::Nothing,
        }
    }
}
