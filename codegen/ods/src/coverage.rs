//! Says which parts of an op are declared, and which need code.

use opsmith_spec::{Element, Expr, Hook, Trait, Typed};

use crate::model::{Body, Def, Dialect, Kind, Op};

/// A hook that an op, type or attribute needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Need<'a> {
    /// What it is for.
    pub purpose: Purpose,
    /// Its name.
    pub name: &'a str,
    /// Whether each op, type or attribute that needs it has one of its own.
    pub is_own: bool,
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
        let mut needs: Vec<_> = Hook::ALL.iter().flat_map(|&hook| promised(op, hook)).collect();
        let rules = spec
            .traits
            .iter()
            .filter_map(|it| if let Trait::Rule(rule) = it { Some(*rule) } else { None });
        let constraints = (spec.operands.iter().chain(spec.results).map(|value| value.constraint))
            .chain(spec.attrs.iter().map(|attr| attr.constraint))
            .chain(spec.regions.iter().map(|region| region.constraint))
            .chain(spec.successors.iter().filter_map(|successor| successor.constraint))
            .chain(rules);
        let tests = constraints.map(|constraint| &constraint.test);
        needs.extend(self.functions_of(tests.chain(spec.result_types.into_iter().flatten())));
        needs.extend(self.needs_to_read(op));
        sorted(needs)
    }

    /// Those of them without which its custom form is not read.
    pub fn needs_to_read(&self, op: &Op<'a>) -> Vec<Need<'a>> {
        let spec = &op.spec;
        let Some(format) = spec.format else {
            let is_read = spec.traits.contains(&Trait::ReadsFunctionSyntax);
            return if is_read { Vec::new() } else { promised(op, Hook::CustomSyntax) };
        };
        let mut needs = self.directives_of(format.elements);
        needs.extend(self.functions_of(format.inferred.iter().map(|(_, ty)| ty)));
        let is_settled = |typed| {
            format.writes_type(typed) || format.inferred.iter().any(|&(other, _)| other == typed)
        };
        let mut results = (0..spec.results.len() as u16).map(Typed::Result);
        if !is_settled(Typed::Results) && !results.all(is_settled) {
            needs.extend(promised(op, Hook::InferTypes));
        }
        sorted(needs)
    }

    /// The hooks that one of its types or attributes needs. Without those for syntax, it is text.
    pub fn needs_of_def(&self, kind: Kind, def: &Def<'a>) -> Vec<Need<'a>> {
        let spec = &def.spec;
        let own = spec.hooks.iter().map(|&hook| Need {
            purpose: Purpose::of(hook),
            name: Def::hook_name(hook, kind),
            is_own: true,
            cpp: None,
        });
        let constraints =
            spec.params.iter().map(|it| it.constraint).chain(spec.rules.iter().copied());
        let functions = self.functions_of(constraints.map(|constraint| &constraint.test));
        sorted(own.chain(functions).chain(self.directives_of(spec.format)).collect())
    }

    fn functions_of<'e>(&self, exprs: impl Iterator<Item = &'e Expr<'a>>) -> Vec<Need<'a>>
    where
        'a: 'e,
    {
        let mut needs = Vec::new();
        for expr in exprs {
            expr.for_each_hook(&mut |hook| {
                if let Some(function) = self.functions.get(usize::from(hook.0))
                    && let Body::Cpp(cpp) = function.body
                {
                    let (purpose, name) = (Purpose::Constraint, function.name);
                    needs.push(Need { purpose, name, is_own: false, cpp: Some(cpp) });
                }
            });
        }
        needs
    }

    fn directives_of(&self, format: &[Element<'a>]) -> Vec<Need<'a>> {
        let (mut elements, mut needs) = (Vec::from_iter(format), Vec::new());
        while let Some(element) = elements.pop() {
            match *element {
                Element::Custom(hook, _) => {
                    let directive = &self.directives[usize::from(hook.0)];
                    if directive.ready.is_none() {
                        let (purpose, name) = (Purpose::Syntax, directive.stem);
                        needs.push(Need { purpose, name, is_own: false, cpp: None });
                    }
                }
                Element::Optional(group) => {
                    elements.extend(group.then.iter().chain(group.otherwise))
                }
                Element::Oilist(clauses) => elements.extend(clauses.iter().flat_map(|it| it.1)),
                Element::Params(members) | Element::Struct(members) => elements.extend(members),
                _ => {}
            }
        }
        needs
    }
}

/// The op's own hook of a kind, and those of its families.
fn promised<'a>(op: &Op<'a>, hook: Hook) -> Vec<Need<'a>> {
    let need = |name, is_own| Need { purpose: Purpose::of(hook), name, is_own, cpp: None };
    let own = op.spec.hooks.contains(&hook).then(|| need(hook.name(), true));
    let families = op.spec.families.iter().filter(|member| member.hooks.contains(&hook));
    own.into_iter().chain(families.map(|member| need(member.family, false))).collect()
}

fn sorted(mut needs: Vec<Need<'_>>) -> Vec<Need<'_>> {
    needs.sort_unstable();
    needs.dedup();
    needs
}
