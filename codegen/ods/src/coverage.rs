//! Says which parts of an op are declared, and which need code.

use opsmith_spec::{Element, Expr, Hook, Trait};

use crate::expr::any_part;
use crate::model::{Body, Dialect, Op};

/// A hook that an op needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Need<'a> {
    /// What it is for.
    pub purpose: Purpose,
    /// Its name.
    pub name: &'a str,
    /// The C++ that it stands in for, if it is a predicate.
    pub cpp: Option<&'a str>,
}

/// What a [`Need`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Purpose {
    /// A declared constraint or type rule, whose C++ was not translated.
    Constraint,
    /// A check that is code in the first place.
    Check,
    /// Parsing and printing.
    Syntax,
    /// Folding, and the like. The op is read and verified without it.
    Transform,
}

impl Purpose {
    fn of(hook: Hook) -> Self {
        match hook {
            Hook::CustomSyntax | Hook::ValueNames => Self::Syntax,
            Hook::Fold
            | Hook::Canonicalize
            | Hook::MemoryEffects
            | Hook::Speculate
            | Hook::Evaluate => Self::Transform,
            _ => Self::Check,
        }
    }

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Purpose::Constraint => "constraint",
            Purpose::Check => "check",
            Purpose::Syntax => "syntax",
            Purpose::Transform => "transform",
        }
    }
}

impl<'a> Dialect<'a> {
    /// The hooks that one of its ops needs, each once, in the order of their purposes.
    pub fn needs(&self, op: &Op<'a>) -> Vec<Need<'a>> {
        let spec = &op.spec;
        let need = |hook, name| Need { purpose: Purpose::of(hook), name, cpp: None };
        let mut needs: Vec<_> = spec.hooks.iter().map(|&hook| need(hook, hook.name())).collect();
        for member in spec.families {
            needs.extend(member.hooks.iter().map(|&hook| need(hook, member.family)));
        }

        let rules = spec
            .traits
            .iter()
            .filter_map(|it| if let Trait::Rule(rule) = it { Some(*rule) } else { None });
        let constraints = (spec.operands.iter().chain(spec.results).map(|value| value.constraint))
            .chain(spec.attrs.iter().map(|attr| attr.constraint))
            .chain(spec.regions.iter().map(|region| region.constraint))
            .chain(spec.successors.iter().filter_map(|successor| successor.constraint))
            .chain(rules);
        let inferred = spec.format.iter().flat_map(|format| format.inferred).map(|(_, ty)| ty);
        let types = inferred.chain(spec.result_types.into_iter().flatten());
        for expr in constraints.map(|constraint| &constraint.test).chain(types) {
            any_part(expr, &mut |part| {
                if let Expr::Hook(hook, _) = part
                    && let Some(function) = self.functions.get(usize::from(hook.0))
                    && let Body::Cpp(cpp) = function.body
                {
                    needs.push(Need {
                        purpose: Purpose::Constraint,
                        name: function.name,
                        cpp: Some(cpp),
                    });
                }
                false
            });
        }

        let mut elements: Vec<_> = spec.format.iter().flat_map(|format| format.elements).collect();
        while let Some(element) = elements.pop() {
            match *element {
                Element::Custom(hook, _)
                    if self.directives[usize::from(hook.0)].ready.is_none() =>
                {
                    needs.push(Need { purpose: Purpose::Syntax, name: hook.1, cpp: None })
                }
                Element::Optional(group) => {
                    elements.extend(group.then.iter().chain(group.otherwise))
                }
                Element::Oilist(clauses) => {
                    elements.extend(clauses.iter().flat_map(|clause| clause.1))
                }
                _ => {}
            }
        }
        needs.sort_unstable();
        needs.dedup();
        needs
    }
}
