//! Evaluates the expressions of constraints and type rules.

use opsmith_spec::{Arity, Class, Constraint, Expr, Function, Hook, HookRef};
use smallvec::SmallVec;

use super::cache::Verdict;
use super::op_names::is_named;
use super::{Dynamic, Predicate, functions, store};
use crate::context::Context;
use crate::context::Registered;
use crate::graph::{Op, Values};
use crate::interned::Type;

const SHAPED: &str = "ShapedType";

/// The op, made or still being read, that an expression asks about.
pub(crate) trait Parts<'a> {
    /// What `Expr::{Op, Operand, Result, Attr, Region, Bound}` yields.
    fn part(&self, part: &Expr<'_>) -> Dynamic<'a>;

    /// What `Expr::Hook` calls, if that is not among the dialect's functions.
    fn own_functions(&self) -> Option<&'static [Predicate]> {
        None
    }

    /// Calls a function that only rewrite rules have.
    fn rule_function(&self, _: Function, _: &[Dynamic<'a>]) -> Option<Dynamic<'a>> {
        None
    }
}

/// A type or attribute has no such parts.
impl<'a> Parts<'a> for () {
    fn part(&self, _: &Expr<'_>) -> Dynamic<'a> {
        Dynamic::Nothing
    }
}

impl<'a> Parts<'a> for Op<'a> {
    fn part(&self, part: &Expr<'_>) -> Dynamic<'a> {
        let Some(spec) = self.spec() else { return Dynamic::Nothing };
        let types = |arity, values: Values<'a>| group(arity, values.types());
        match *part {
            Expr::Operand(index) => {
                types(spec.operands[index as usize].arity, self.operand_group(index.into()))
            }
            Expr::Result(index) => {
                types(spec.results[index as usize].arity, self.result_group(index.into()))
            }
            Expr::Attr(index) => self.slot_or_default(index.into()).into(),
            Expr::Region(index) => {
                group(spec.regions[index as usize].arity, self.regions().skip(index.into()))
            }
            _ => Dynamic::Op(*self),
        }
    }
}

/// A list if the group is variadic, and otherwise its first item or nothing.
#[inline]
pub(crate) fn group<'a>(
    arity: Arity,
    mut items: impl Iterator<Item: Into<Dynamic<'a>>>,
) -> Dynamic<'a> {
    match arity {
        Arity::Single | Arity::Optional => items.next().into(),
        Arity::Variadic | Arity::Nested(_) => items.collect(),
    }
}

/// The answer depends on this hook, which is not available.
pub(crate) struct Missing(pub(crate) &'static str);

type Answer<'a> = Result<Dynamic<'a>, Missing>;

/// Where the expressions of one op, type or attribute are evaluated.
#[derive(Clone, Copy)]
pub(crate) struct EvalScope<'s, 'a> {
    pub(crate) context: &'a Context,
    pub(crate) dialect: Option<Registered>,
    /// The name of what declares them.
    pub(crate) owner: &'static str,
    pub(crate) parts: &'s dyn Parts<'a>,
}

impl<'s, 'a> EvalScope<'s, 'a> {
    #[inline]
    pub(crate) fn of(op: &'s Op<'a>) -> Self {
        let info = op.info();
        let owner = info.def.map_or("", |def| def.spec.name);
        Self { context: op.context(), dialect: info.dialect, owner, parts: op }
    }

    /// Whether a type satisfies a constraint.
    #[inline]
    pub(crate) fn accepts(self, constraint: &Constraint<'static>, ty: Type<'a>) -> bool {
        let verdict = self.verdict(constraint, false, ty.id().index());
        verdict.is_some_and(|it| it.is_known(self.context))
            || self.decide(constraint, Dynamic::Type(ty), verdict)
    }

    /// Whether anything satisfies a constraint. One that needs a missing hook is let through, and
    /// recorded as unchecked.
    #[inline]
    pub(crate) fn holds(self, constraint: &Constraint<'static>, subject: Dynamic<'a>) -> bool {
        let verdict = match subject {
            Dynamic::Attr(attr) => self.verdict(constraint, true, attr.id().index()),
            _ => None,
        };
        verdict.is_some_and(|it| it.is_known(self.context))
            || self.decide(constraint, subject, verdict)
    }

    #[inline]
    fn verdict(self, constraint: &Constraint<'_>, is_attr: bool, id: usize) -> Option<Verdict> {
        Verdict::new(self.dialect?.id, constraint.key?, is_attr, id)
    }

    fn decide(
        self,
        constraint: &Constraint<'static>,
        subject: Dynamic<'a>,
        verdict: Option<Verdict>,
    ) -> bool {
        match (Evaluator { scope: self, subject, items: Vec::new() }).eval(&constraint.test) {
            Ok(Dynamic::Bool(true)) => {
                verdict.inspect(|verdict| verdict.remember(self.context));
                true
            }
            Ok(_) => false,
            Err(Missing(hook)) => {
                self.context.note_unchecked(self.owner, hook);
                true
            }
        }
    }

    /// What an expression with no subject yields.
    pub(crate) fn eval(self, expr: &Expr<'static>) -> Answer<'a> {
        Evaluator { scope: self, subject: Dynamic::Nothing, items: Vec::new() }.eval(expr)
    }
}

struct Evaluator<'s, 'a> {
    scope: EvalScope<'s, 'a>,
    subject: Dynamic<'a>,
    /// The item of each enclosing `all` or `any`, the innermost last.
    items: Vec<Dynamic<'a>>,
}

impl<'a> Evaluator<'_, 'a> {
    fn eval(&mut self, expr: &Expr<'static>) -> Answer<'a> {
        Ok(match *expr {
            Expr::Subject => self.subject.clone(),
            Expr::Item(depth) => self.items.iter().nth_back(depth.into()).cloned().into(),
            Expr::Bool(flag) => flag.into(),
            Expr::Int(number) => number.into(),
            Expr::Str(text) => Dynamic::Str(text),
            Expr::Constant(&storage, &value) => store(self.scope.context, storage, value).into(),
            Expr::Is(thing, class) => match (self.eval(thing)?, class) {
                // Only the C++ of a type that was kept as text knows its interfaces.
                (thing, Class::Interface(name)) if is_opaque(&thing) && self.is_from_cpp() => {
                    return Err(Missing(name));
                }
                (thing, Class::ShapedType) if self.has_shape_in_cpp(&thing) => true.into(),
                (thing, _) => is_of_class(&thing, class).into(),
            },
            Expr::Call(function, arguments) => self.call(function, arguments)?,
            Expr::Hook(HookRef(index, name), arguments) => {
                let hook = match self.scope.parts.own_functions() {
                    Some(own) => own.get(usize::from(index)).copied(),
                    None => self.scope.dialect.and_then(|it| it.dialect.predicate(index)),
                };
                hook.ok_or(Missing(name))?(self.scope.context, &self.arguments(arguments)?)
            }
            Expr::Op
            | Expr::Operand(_)
            | Expr::Result(_)
            | Expr::Attr(_)
            | Expr::Region(_)
            | Expr::Bound(_) => self.scope.parts.part(expr),
        })
    }

    fn is_from_cpp(&self) -> bool {
        self.scope.dialect.is_some_and(|it| it.dialect.allows_unknown_types)
    }

    /// Whether it is a dialect's type that is a `ShapedType` by methods of C++.
    fn has_shape_in_cpp(&self, thing: &Dynamic<'_>) -> bool {
        let Dynamic::Type(ty) = thing else { return false };
        (self.is_from_cpp() || is_opaque(thing))
            && ty.definition().is_some_and(|it| it.spec.interfaces.contains(&SHAPED))
    }

    fn arguments(
        &mut self,
        arguments: &[Expr<'static>],
    ) -> Result<SmallVec<[Dynamic<'a>; 4]>, Missing> {
        let mut values = SmallVec::new();
        for argument in arguments {
            values.push(self.eval(argument)?);
        }
        Ok(values)
    }

    /// Calls a function. Those that do not evaluate all their arguments are handled here.
    fn call(&mut self, function: Function, arguments: &[Expr<'static>]) -> Answer<'a> {
        let context = self.scope.context;
        match (function, arguments) {
            (Function::And, _) => all(arguments.iter().map(|argument| self.eval(argument))),
            (Function::Or, _) => any(arguments.iter().map(|argument| self.eval(argument))),
            (Function::HookOr, [hook, otherwise]) => {
                self.eval(hook).or_else(|_| self.eval(otherwise))
            }
            (Function::If, [condition, then, otherwise]) => match self.eval(condition)? {
                Dynamic::Bool(true) => self.eval(then),
                _ => self.eval(otherwise),
            },
            (Function::All | Function::Any, [list, test]) => {
                let Some(items) = functions::items(self.eval(list)?) else {
                    return Ok(Dynamic::Nothing);
                };
                let answers = items.into_iter().map(|item| {
                    self.items.push(item);
                    let answer = self.eval(test);
                    self.items.pop();
                    answer
                });
                if function == Function::All { all(answers) } else { any(answers) }
            }
            (Function::ParseType, &[Expr::Str(text)]) => Ok(context.spelled_type(text).into()),
            (Function::ParseAttr, &[Expr::Str(text)]) => Ok(context.spelled_attr(text).into()),
            (Function::Param, _) => match &self.arguments(arguments)?[..] {
                // What was kept as text has no parameters to look at.
                [owner, _] if is_opaque(owner) => Err(Missing(Hook::CustomSyntax.name())),
                arguments => Ok(functions::call(context, function, arguments).into()),
            },
            (
                Function::ElementType
                | Function::ScalarType
                | Function::WithScalarType
                | Function::Shape
                | Function::HasStaticShape
                | Function::NumElements,
                _,
            ) => match &self.arguments(arguments)?[..] {
                [ty, ..] if self.has_shape_in_cpp(ty) => Err(Missing(SHAPED)),
                arguments => Ok(functions::call(context, function, arguments).into()),
            },
            _ if function.is_for_rules() => {
                Ok(self.scope.parts.rule_function(function, &self.arguments(arguments)?).into())
            }
            _ => Ok(functions::call(context, function, &self.arguments(arguments)?).into()),
        }
    }
}

/// A missing hook matters only if the other answers leave the outcome open.
fn all<'a>(answers: impl Iterator<Item = Answer<'a>>) -> Answer<'a> {
    let mut outcome = Ok(true.into());
    for answer in answers {
        match answer {
            Ok(Dynamic::Bool(true)) => {}
            Ok(_) => return answer,
            Err(_) => outcome = answer,
        }
    }
    outcome
}

fn any<'a>(answers: impl Iterator<Item = Answer<'a>>) -> Answer<'a> {
    let mut outcome = Ok(false.into());
    for answer in answers {
        match answer {
            Ok(Dynamic::Bool(true)) => return answer,
            Ok(_) => {}
            Err(_) => outcome = answer,
        }
    }
    outcome
}

fn is_opaque(thing: &Dynamic<'_>) -> bool {
    is_of_class(thing, Class::OpaqueType) || is_of_class(thing, Class::OpaqueAttr)
}

fn is_of_class(thing: &Dynamic<'_>, class: Class<'_>) -> bool {
    match (thing, class) {
        (Dynamic::Type(ty), _) => ty.is_class(class),
        (Dynamic::Attr(attr), _) => attr.is_class(class),
        (Dynamic::Op(op), Class::Op(name)) => is_named(*op, name),
        (Dynamic::Op(op), Class::Interface(name)) => op.has_interface(name),
        _ => false,
    }
}

/// Whether `test` holds for an expression or any part of it.
pub(crate) fn mentions<'e>(expr: &Expr<'e>, test: &mut dyn FnMut(&Expr<'e>) -> bool) -> bool {
    test(expr)
        || match expr {
            Expr::Is(thing, _) => mentions(thing, test),
            Expr::Call(_, arguments) | Expr::Hook(_, arguments) => {
                arguments.iter().any(|argument| mentions(argument, test))
            }
            _ => false,
        }
}
