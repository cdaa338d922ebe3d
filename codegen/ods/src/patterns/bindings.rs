//! What the names of a rule stand for.

use std::rc::Rc;

use bumpalo::Bump;
use opsmith_spec::{Arity, AttrSpec, Expr, Function, Presence, Scalar, Storage};
use opsmith_tablegen::{Diagnostic, Span};

use super::ops::KnownOp;
use crate::expr::call;
use crate::model::Kind;

/// Something that a rule has found or made, as the expression that yields it.
#[derive(Clone, Copy)]
pub(super) struct Thing<'a> {
    pub(super) expr: Expr<'a>,
    pub(super) kind: Kind,
    /// If it is a property, what code sees of it: the value that its attribute stores.
    pub(super) plain: Option<Kind>,
}

impl<'a> Thing<'a> {
    pub(super) fn new(expr: Expr<'a>, kind: Kind) -> Self {
        Self { expr, kind, plain: None }
    }

    /// An operand or result group of an op.
    pub(super) fn group(
        arena: &'a Bump,
        getter: Function,
        op: Expr<'a>,
        index: usize,
        arity: Arity,
    ) -> Self {
        Self::new(call(arena, getter, &[op, Expr::Int(index as i64)]), Kind::of_values(arity))
    }

    pub(super) fn attr(arena: &'a Bump, op: Expr<'a>, spec: &AttrSpec<'a>) -> Self {
        let expr = call(arena, Function::AttrNamed, &[op, Expr::Str(spec.name)]);
        if spec.presence == Presence::Optional {
            return Self::new(expr, Kind::OptionalAttr);
        }
        let plain = match spec.storage {
            _ if !spec.plain => None,
            Storage::Bool => Some(Kind::Bool),
            Storage::String => Some(Kind::Str),
            Storage::Number(Scalar::Int(..) | Scalar::Index) | Storage::Enum(_) => Some(Kind::Int),
            _ => None,
        };
        Self { expr, kind: Kind::Attr, plain }
    }

    /// What a condition or a call is handed for it.
    pub(super) fn for_code(self, arena: &'a Bump) -> Self {
        match self.plain {
            Some(kind) => Self::new(call(arena, Function::Value, &[self.expr]), kind),
            None => self,
        }
    }

    pub(super) fn is_value(self) -> bool {
        matches!(self.kind, Kind::Value | Kind::OptionalValue | Kind::Values)
    }

    pub(super) fn is_attr(self) -> bool {
        matches!(self.kind, Kind::Attr | Kind::OptionalAttr)
    }
}

/// What a name is bound to.
#[derive(Clone)]
pub(super) enum Binding<'a> {
    One(Thing<'a>),
    /// The results of an op or of a call, which `$name__0` and so on choose from.
    Results {
        op: Option<Expr<'a>>,
        each: Rc<[Thing<'a>]>,
    },
}

impl<'a> Binding<'a> {
    pub(super) fn of_op(arena: &'a Bump, op: Expr<'a>, known: &KnownOp<'a, '_>) -> Self {
        let groups = known.spec.results.iter().enumerate();
        let each =
            groups.map(|(at, it)| Thing::group(arena, Function::ResultGroup, op, at, it.arity));
        Self::Results { op: Some(op), each: each.collect() }
    }

    /// The things that it stands for among the results of a rule.
    pub(super) fn each(&self) -> &[Thing<'a>] {
        match self {
            Self::One(thing) => std::slice::from_ref(thing),
            Self::Results { each, .. } => each,
        }
    }

    /// It as one thing. An op with no result stands for itself.
    pub(super) fn whole(&self, arena: &'a Bump) -> Thing<'a> {
        match (self, self.each()) {
            (_, &[only]) => only,
            (&Self::Results { op: Some(op), .. }, []) => Thing::new(op, Kind::Op),
            (_, each) => {
                let each: Vec<_> = each.iter().map(|thing| thing.expr).collect();
                Thing::new(call(arena, Function::Concat, &each), Kind::Values)
            }
        }
    }

    /// The result that `__index` chooses.
    pub(super) fn result(&self, index: usize, span: Span) -> Result<Thing<'a>, Diagnostic> {
        let Self::Results { each, .. } = self else {
            let error =
                Diagnostic::error(span, "only the name of an op has results to choose from");
            return Err(error.help(format!("remove `__{index}`")));
        };
        each.get(index).copied().ok_or_else(|| {
            let error = Diagnostic::error(span, format!("there is no result #{index}"));
            match each.len() {
                0 => error.help(format!("the op has no result, so remove `__{index}`")),
                count => error.help(format!("they count from `__0` to `__{}`", count - 1)),
            }
        })
    }
}

/// `name__2` as `name` and 2.
pub(super) fn split_index(name: &str) -> (&str, Option<usize>) {
    match name.rsplit_once("__") {
        Some((base, index)) if let Ok(index) = index.parse() => (base, Some(index)),
        _ => (name, None),
    }
}

/// The names so far, each beside the place that binds it. `$_` is never among them.
#[derive(Default)]
pub(super) struct Bindings<'a, 'r>(Vec<(&'r str, Span, Binding<'a>)>);

impl<'a, 'r> Bindings<'a, 'r> {
    pub(super) fn get(&self, name: &str) -> Option<(Span, &Binding<'a>)> {
        self.0.iter().find(|(known, ..)| *known == name).map(|(_, span, bound)| (*span, bound))
    }

    pub(super) fn bind(
        &mut self,
        name: &'r str,
        span: Span,
        binding: Binding<'a>,
    ) -> Result<(), Diagnostic> {
        if let Some((first, _)) = self.get(name) {
            let error = Diagnostic::error(span, format!("`${name}` is bound twice"));
            return Err(error.also(first, "first bound here").help("rename one of them"));
        }
        if name != "_" {
            self.0.push((name, span, binding));
        }
        Ok(())
    }

    /// What a use of `$name` or `$name__N` stands for.
    pub(super) fn resolve(&self, name: &str, span: Span) -> Result<Binding<'a>, Diagnostic> {
        if let Some((_, binding)) = self.get(name) {
            return Ok(binding.clone());
        }
        let (base, index) = split_index(name);
        if let (Some((_, binding)), Some(index)) = (self.get(base), index) {
            return binding.result(index, span).map(Binding::One);
        }
        if name == "_" {
            let error = Diagnostic::error(span, "`$_` binds nothing, so it cannot be used");
            return Err(error.help("give the argument a name in the source, and use that"));
        }
        let known: Vec<_> = self.0.iter().map(|(name, ..)| format!("${name}")).collect();
        let word = format!("${base}");
        let error = Diagnostic::error(span, format!("`{word}` is not bound"));
        let error = error.did_you_mean(&word, known.iter().map(String::as_str));
        Err(match (error.has_help(), &known[..]) {
            (true, _) => error,
            (false, []) => error.help("name an argument of the matched op"),
            (false, _) => error.help(format!("use one of {}, or bind it first", known.join(", "))),
        })
    }
}

/// What messages call a thing of this kind.
pub(super) fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Bool => "a flag",
        Kind::Int => "an integer",
        Kind::Float => "a float",
        Kind::Str => "a string",
        Kind::Type | Kind::OptionalType => "a type",
        Kind::Types => "a list of types",
        Kind::Attr | Kind::OptionalAttr => "an attribute",
        Kind::Value => "a value",
        Kind::OptionalValue => "a value that may be absent",
        Kind::Values => "a list of values",
        Kind::Region => "a region",
        Kind::Block => "a block",
        Kind::Op => "an op with no result",
        Kind::Any | Kind::Unknown => "something else",
    }
}
