//! Resolves the names in an expression.

use std::ops::RangeInclusive;

use opsmith_spec::{Class, Expr, Function};

use super::build::call;
use super::class::builtin_class;
use super::code::Inline;
use super::failure::Failure;
use super::linkage::Linkage;
use super::placeholders::Placeholders;
use super::syntax::{Path, Term};
use super::table::CppTables;
use super::{cpp, names};
use crate::context::StageContext;
use crate::index::{def_name, last_segment, op_name};
use crate::model::Kind;

pub(super) type Lowered<'a> = Result<Expr<'a>, Failure>;

/// Rows and lambdas expand by name, which could otherwise go on for ever.
const MAX_STEPS: usize = 100_000;
const MAX_DEPTH: usize = 300;

/// The names that lambdas and table rows have bound, the innermost first.
#[derive(Clone, Copy, Default)]
pub(super) struct Env<'e>(pub(super) Option<&'e Frame<'e>>);

pub(super) struct Frame<'e> {
    bindings: Vec<(&'e str, Bound<'e>)>,
    outer: Env<'e>,
    /// Whether the terms under it are no part of the predicate at hand, but say what a call means.
    is_of_row: bool,
}

impl<'e> Frame<'e> {
    fn new(bindings: Vec<(&'e str, Bound<'e>)>, outer: Env<'e>) -> Self {
        Self { bindings, outer, is_of_row: false }
    }

    pub(super) fn of_row(bindings: Vec<(&'e str, Bound<'e>)>) -> Self {
        Self { bindings, outer: Env::default(), is_of_row: true }
    }
}

/// How much C++ a [`Lowering`] understands, and what it does about the rest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// What the first release did. It fails at anything else.
    AsReleased,
    /// All that is known today. It fails at anything else.
    Thorough,
    /// The same, with no warning, to find out whether a term is understood.
    Probing,
    /// The same, but each leaf that is not understood becomes a hook.
    LeafByLeaf,
}

#[derive(Clone, Copy)]
pub(super) enum Bound<'e> {
    /// The item of the loop at this level, counted from the outside.
    Item(usize),
    /// An argument, to be lowered where it is used.
    Term(&'e Term, Env<'e>),
}

impl<'e> Env<'e> {
    fn frames(self) -> impl Iterator<Item = &'e Frame<'e>> {
        std::iter::successors(self.0, |frame| frame.outer.0)
    }

    fn get(self, name: &str) -> Option<Bound<'e>> {
        let mut bindings = self.frames().flat_map(|frame| &frame.bindings);
        bindings.find(|(bound, _)| *bound == name).map(|binding| binding.1)
    }

    pub(super) fn binds(self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub(super) fn is_in_row(self) -> bool {
        self.frames().any(|frame| frame.is_of_row)
    }

    /// What a term stands for, if it only names an argument.
    pub(super) fn resolve(self, term: &'e Term) -> (&'e Term, Self) {
        match term {
            Term::Placeholder(Path { name, .. }) | Term::Name(Path { name, .. }) => {
                match self.get(name) {
                    Some(Bound::Term(term, env)) => env.resolve(term),
                    _ => (term, self),
                }
            }
            _ => (term, self),
        }
    }
}

pub(super) struct Lowering<'l, 'a, 'r> {
    pub(super) cx: StageContext<'a, 'r>,
    pub(super) cpp: &'r CppTables,
    pub(super) linkage: &'l mut Linkage<'a>,
    pub(super) scope: Placeholders<'l, 'a>,
    /// What each [`Term::Inline`] stands for.
    pub(super) inline: Vec<Inline<'r>>,
    pub(super) effort: Effort,
    /// The kind of each enclosing loop's item.
    pub(super) items: Vec<Kind>,
    /// The kinds that only the C++ shows, and not the expression that it became.
    noted_kinds: Vec<(Expr<'a>, Kind)>,
    steps: usize,
    depth: usize,
}

impl<'l, 'a, 'r> Lowering<'l, 'a, 'r> {
    pub(super) fn new(
        cx: StageContext<'a, 'r>,
        cpp: &'r CppTables,
        linkage: &'l mut Linkage<'a>,
        scope: Placeholders<'l, 'a>,
    ) -> Self {
        let (inline, items, noted_kinds, steps, depth) = Default::default();
        let effort = Effort::AsReleased;
        Self { cx, cpp, linkage, scope, inline, effort, items, noted_kinds, steps, depth }
    }

    pub(super) fn with_inline(self, inline: Vec<Inline<'r>>) -> Self {
        Self { inline, ..self }
    }

    pub(super) fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Whether it has passed its limits, and so fails at every term.
    pub(super) fn is_exhausted(&self) -> bool {
        self.steps > MAX_STEPS
    }

    pub(super) fn note_kind(&mut self, expr: Expr<'a>, kind: Kind) {
        self.noted_kinds.push((expr, kind));
    }

    /// What an expression yields.
    pub(super) fn kind(&self, expr: &Expr<'a>) -> Kind {
        match (self.noted_kinds.iter().rfind(|noted| noted.0 == *expr), expr) {
            (Some(&(_, kind)), _) => kind,
            (None, Expr::Call(Function::If, [_, value, Expr::Hook(..)])) => self.kind(value),
            (None, _) => self.scope.kind(expr, &self.items),
        }
    }

    fn item_kind(&self, list: &Expr<'a>) -> Kind {
        match list {
            // The row of `all_of` looks inside an array first.
            Expr::Call(Function::If, [_, _, list]) if self.effort != Effort::AsReleased => {
                self.kind(&self.call(Function::At, &[*list, Expr::Int(0)]))
            }
            _ => self.scope.item_kind(list, &self.items),
        }
    }

    pub(super) fn value(&mut self, term: &Term) -> Lowered<'a> {
        self.lower(term, Env::default())
    }

    /// Lowers a term in which `$_self` stands for another.
    pub(super) fn value_of(&mut self, term: &Term, subject: &Term) -> Lowered<'a> {
        let bindings = vec![("_self", Bound::Term(subject, Env::default()))];
        self.lower(term, Env(Some(&Frame::new(bindings, Env::default()))))
    }

    pub(super) fn condition(&mut self, term: &Term) -> Lowered<'a> {
        self.flag(term, Env::default())
    }

    pub(super) fn call(&self, function: Function, arguments: &[Expr<'a>]) -> Expr<'a> {
        call(self.cx.arena, function, arguments)
    }

    /// Lowers a term where a flag is wanted, converting as C++ does.
    fn flag(&mut self, term: &Term, env: Env<'_>) -> Lowered<'a> {
        let expr = self.or_hook(term, env, Kind::Bool, |this| match term {
            Term::Apply(function, arguments) if this.effort == Effort::LeafByLeaf => {
                this.apply(function, arguments, env, Self::flag)
            }
            _ => this.lower(term, env),
        })?;
        Ok(match (self.kind(&expr), expr) {
            (Kind::Unknown, Expr::Item(_)) => {
                self.call(Function::Not, &[self.call(Function::Equal, &[expr, Expr::Bool(false)])])
            }
            (Kind::Bool | Kind::Unknown, _) => expr,
            (Kind::Int, _) => {
                self.call(Function::Not, &[self.call(Function::Equal, &[expr, Expr::Int(0)])])
            }
            _ => self.call(Function::Exists, &[expr]),
        })
    }

    pub(super) fn lower(&mut self, term: &Term, env: Env<'_>) -> Lowered<'a> {
        (self.steps, self.depth) = (self.steps + 1, self.depth + 1);
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            self.steps = MAX_STEPS + 1;
            return Err(Failure::new(format!(
                "it passes the limits of {MAX_STEPS} terms and {MAX_DEPTH} levels"
            )));
        }
        let lowered = match term {
            Term::Int(value) => Ok(Expr::Int(*value)),
            Term::Str(text, _) => Ok(Expr::Str(self.cx.arena.alloc_str(text))),
            Term::Float(_) => Err(Failure::new("an expression has no floats")),
            Term::Lambda { .. } => Err(Failure::new("a lambda is not called")),
            Term::Placeholder(Path { name, .. }) | Term::Name(Path { name, .. }) => match env
                .get(name)
            {
                Some(Bound::Term(term, env)) => self.lower(term, env),
                Some(Bound::Item(level)) => Ok(Expr::Item((self.items.len() - 1 - level) as u16)),
                None => self.free_name(term, name),
            },
            Term::Call { arguments, .. } if let Some(class) = self.checked_cast(term) => {
                self.cast_if(class, &arguments[0], env)
            }
            Term::Call { callee, method, arguments } => {
                let call = |this: &mut Self| this.function(callee, *method, arguments, env);
                let name = last_segment(&callee.name);
                // One hook for such a getter serves every test of what it gives.
                let gives_type =
                    name.starts_with("get") && name.ends_with("Type") && name != "getType";
                if gives_type { self.or_hook(term, env, Kind::Type, call) } else { call(self) }
            }
            Term::Apply(function, arguments) => self.apply(function, arguments, env, Self::lower),
            Term::Inline(index, _)
                if self.scope.in_pattern && self.scope.subject == Kind::Unknown =>
            {
                self.named_rust_function("condition", self.inline[*index].code, None, Kind::Bool)
            }
            Term::Inline(index, subject) => self.lower(subject, env).and_then(|subject| match self
                .inline[*index]
            {
                Inline { code, cpp: None } => self.rust_function(code, subject, Kind::Bool),
                _ if self.effort != Effort::LeafByLeaf => Err(Failure::new("it is no expression")),
                Inline { cpp: Some(pred), .. } => Ok(self.unparsed_hook(pred, subject)),
            }),
        };
        self.depth -= 1;
        lowered.map_err(|failure| failure.at(term.place()))
    }

    fn free_name(&mut self, term: &Term, name: &str) -> Lowered<'a> {
        match (term, name) {
            (Term::Name(_), "true" | "false") => Ok(Expr::Bool(name == "true")),
            (Term::Name(_), "this") | (Term::Placeholder(_), "_op") => Ok(Expr::Op),
            (Term::Name(path), _) => self.row(path, false, &[], Env::default()),
            (_, "_self") if self.scope.in_pattern && self.scope.subject == Kind::Unknown => {
                Err(Failure {
                    word: name.to_owned(),
                    ..Failure::new("nothing is given as `$_self`")
                })
            }
            (_, "_self") if self.scope.subject == Kind::Op && !self.scope.in_pattern => {
                Ok(Expr::Op)
            }
            (_, "_self") => Ok(Expr::Subject),
            _ if self.scope.in_pattern && name.parse::<u16>().is_ok() => {
                self.scope.get(name).map(|named| named.expr).ok_or_else(|| {
                    let message = format!("nothing is given as `${name}`");
                    Failure { word: name.to_owned(), ..Failure::new(message) }
                })
            }
            _ => self.scope.get(name).map(|named| named.expr).ok_or_else(|| {
                let names = self.scope.names.iter().map(|named| named.name);
                Failure::unknown("name", name, names.chain(["_self", "_op"]))
            }),
        }
    }

    /// A call of a lambda, whose body is given to `lower`.
    pub(super) fn apply(
        &mut self,
        function: &Term,
        arguments: &[Term],
        env: Env<'_>,
        lower: fn(&mut Self, &Term, Env<'_>) -> Lowered<'a>,
    ) -> Lowered<'a> {
        match env.resolve(function) {
            (Term::Lambda { parameters, body }, outer) if parameters.len() == arguments.len() => {
                let arguments = arguments.iter().map(|argument| Bound::Term(argument, env));
                let bindings = parameters.iter().map(String::as_str).zip(arguments).collect();
                lower(self, body, Env(Some(&Frame::new(bindings, outer))))
            }
            (Term::Call { callee, .. }, _) if callee.name == "equal_to" => {
                self.builtin(Function::Equal, arguments, env)
            }
            _ => Err(Failure::new("what is called is not a function")),
        }
    }

    fn function(
        &mut self,
        callee: &Path,
        method: bool,
        args: &[Term],
        env: Env<'_>,
    ) -> Lowered<'a> {
        match (callee.name.as_str(), args) {
            ("is" | "implements", [subject, classes @ ..]) if !classes.is_empty() => {
                let subject = &*self.cx.arena.alloc(self.lower(subject, env)?);
                let mut tests = Vec::new();
                for class in classes {
                    let found = self.class(&callee.name, class);
                    tests.push(Expr::Is(subject, found.map_err(|it| it.at(class.place()))?));
                }
                Ok(self.call(Function::Or, &tests))
            }
            ("getDefiningOp", [value]) if self.scope.in_pattern => {
                self.defining_op(callee, value, env)
            }
            ("isa_and_nonnull" | "isa_and_present", _)
                if self.scope.in_pattern || self.effort != Effort::AsReleased =>
            {
                self.function(&Path { name: "isa".to_owned(), ..callee.clone() }, method, args, env)
            }
            ("isa", [subject]) => {
                let tests = callee.templates.iter().map(|class| self.isa(class, subject, env));
                let tests = tests.collect::<Result<Vec<_>, _>>()?;
                Ok(self.call(Function::Or, &tests))
            }
            ("cast", [array]) if callee.templates == ["ArrayAttr"] => {
                let array = self.lower(array, env)?;
                self.note_kind(self.call(Function::At, &[array, Expr::Int(0)]), Kind::Attr);
                Ok(array)
            }
            ("getType", _) if method && let [class] = &callee.templates[..] => {
                let constructor = Path::new(&format!("{class}::get"));
                self.row(&constructor, false, args, env)
            }
            ("|", [left, right]) => match (self.lower(left, env)?, self.lower(right, env)?) {
                (Expr::Int(left), Expr::Int(right)) => Ok(Expr::Int(left | right)),
                _ => Err(Failure::new("`|` takes constants")),
            },
            ("case_named", [Term::Name(class), text]) => {
                let text = self.lower(text, env)?;
                cpp::case_named(self.cx, &class.name, text)
            }
            // For a row that has one of several overloads in mind.
            (
                guard @ ("only_if_type" | "only_if_number" | "only_if_empty"),
                [argument, meaning],
            ) => {
                let argument = self.lower(argument, env)?;
                let holds = match guard {
                    "only_if_type" => self.scope.kind(&argument, &self.items) == Kind::Type,
                    "only_if_number" => self.scope.kind(&argument, &self.items) == Kind::Int,
                    _ => matches!(argument, Expr::Call(Function::List, [])),
                };
                if holds {
                    self.lower(meaning, env)
                } else {
                    Err(Failure::new("this overload has no row"))
                }
            }
            (name, _) => match self.scope.functions().find(|function| function.name() == name) {
                Some(function) => self.builtin(function, args, env),
                None => self.row(callee, method, args, env),
            },
        }
    }

    pub(super) fn parse_type(&self, text: &str) -> Expr<'a> {
        self.call(Function::ParseType, &[Expr::Str(self.cx.arena.alloc_str(text))])
    }

    fn builtin(&mut self, function: Function, arguments: &[Term], env: Env<'_>) -> Lowered<'a> {
        if !arity(function).contains(&arguments.len()) {
            let (name, wanted) = (function.name(), *arity(function).start());
            let message =
                format!("`{name}` takes {wanted} arguments, counting the one before a dot");
            return Err(Failure { word: name.to_owned(), ..Failure::new(message) });
        }
        if let (Function::All | Function::Any, [list, body]) = (function, arguments) {
            return self.each(function, list, body, env);
        }
        let mut lowered = Vec::with_capacity(arguments.len());
        for (index, argument) in arguments.iter().enumerate() {
            lowered.push(match (function, index) {
                (Function::And | Function::Or | Function::Not, _) | (Function::If, 0) => {
                    self.flag(argument, env)?
                }
                (Function::Equal | Function::Less, _) if arguments.len() == 2 => {
                    self.compared(argument, &arguments[1 - index], env)?
                }
                _ => self.lower(argument, env)?,
            });
        }
        Ok(match (function, &lowered[..]) {
            (Function::TypeOf, [typed])
                if matches!(
                    self.scope.kind(typed, &self.items),
                    Kind::Type | Kind::OptionalType | Kind::Types
                ) =>
            {
                *typed
            }
            (Function::ParseType | Function::ParseAttr, [Expr::Str(text)])
                if text.starts_with(['!', '#']) =>
            {
                let name = text.split(['<', ' ']).next().unwrap_or(text);
                names::check_member_name(self.cx.catalog, name)
                    .map_err(|failure| failure.at(arguments[0].place()))?;
                self.call(function, &lowered)
            }
            (Function::Equal, [] | [_]) => Expr::Bool(true),
            // In C++ the getter of a number or an enum gives that, and not its attribute.
            (
                Function::Equal
                | Function::Less
                | Function::Remainder
                | Function::Add
                | Function::Subtract
                | Function::Multiply
                | Function::Divide,
                &[left, right],
            ) if function != Function::Equal
                || [left, right].iter().any(|it| self.scope.kind(it, &self.items) == Kind::Int) =>
            {
                let plain = |it| {
                    if let Expr::Attr(_) = it { self.call(Function::Value, &[it]) } else { it }
                };
                self.call(function, &[plain(left), plain(right)])
            }
            _ => self.call(function, &lowered),
        })
    }

    /// One side of a comparison. Beside a number, one hook for it serves every such comparison.
    fn compared(&mut self, term: &Term, other: &Term, env: Env<'_>) -> Lowered<'a> {
        match (env.resolve(term).0, env.resolve(other).0) {
            (Term::Call { .. }, Term::Int(_)) => {
                self.or_hook(term, env, Kind::Int, |this| this.lower(term, env))
            }
            _ => self.lower(term, env),
        }
    }

    /// `all` or `any`, whose body is a lambda or speaks of `$_item`.
    fn each(&mut self, function: Function, list: &Term, body: &Term, env: Env<'_>) -> Lowered<'a> {
        let list = self.lower(list, env)?;
        let (name, body, outer) = match env.resolve(body) {
            (Term::Lambda { parameters, body }, outer) if parameters.len() == 1 => {
                (parameters[0].as_str(), &**body, outer)
            }
            (body, outer) => ("_item", body, outer),
        };
        let frame = Frame::new(vec![(name, Bound::Item(self.items.len()))], outer);
        self.items.push(self.item_kind(&list));
        let env = Env(Some(&frame));
        let body = match body {
            // A function may be given by its name.
            Term::Name(callee) if self.effort != Effort::AsReleased && name == "_item" => {
                let callee = callee.clone();
                let arguments = vec![Term::Name(Path::new("_item"))];
                self.flag(&Term::Call { callee, method: false, arguments }, env)
            }
            _ => self.flag(body, env),
        };
        self.items.pop();
        Ok(self.call(function, &[list, body?]))
    }

    /// An argument of `is` or `implements`.
    fn class(&mut self, test: &str, term: &Term) -> Result<Class<'a>, Failure> {
        let arena = self.cx.arena;
        match term {
            Term::Str(name, _) | Term::Name(Path { name, .. }) if test == "implements" => {
                names::check_trait_name(self.cx.catalog, name)?;
                Ok(Class::Interface(arena.alloc_str(name)))
            }
            Term::Str(name, _) => {
                names::check_member_name(self.cx.catalog, name)?;
                Ok(match name.split_at_checked(1) {
                    Some(("!", name)) => self.linkage.class(self.cx, Kind::Type, name),
                    Some(("#", name)) => self.linkage.class(self.cx, Kind::Attr, name),
                    _ => Class::Op(arena.alloc_str(name)),
                })
            }
            Term::Name(path) => self.named_class(&path.name).ok_or_else(|| {
                let builtin = Class::BUILTIN.iter().map(|(name, _)| *name);
                Failure::unknown("class", &path.name, builtin.chain(self.cx.catalog.defs.classes()))
            }),
            _ => Err(Failure::new(format!("`{test}` takes the name of a class"))),
        }
    }

    pub(super) fn named_class(&mut self, path: &str) -> Option<Class<'a>> {
        let StageContext { arena, catalog, .. } = self.cx;
        if let Some(builtin) = builtin_class(path) {
            return Some(builtin);
        }
        if let Some(def) = catalog.defs.find(path) {
            let kind = if def.is_a("TypeDef") { Kind::Type } else { Kind::Attr };
            return Some(self.linkage.class(self.cx, kind, &def_name(def)));
        }
        if let Some(op) = catalog.ops.find(path) {
            return Some(Class::Op(arena.alloc_str(&op_name(op))));
        }
        catalog.interfaces.find(path)?;
        Some(Class::Interface(arena.alloc_str(last_segment(path))))
    }
}

/// How many arguments a function takes.
fn arity(function: Function) -> RangeInclusive<usize> {
    use Function::*;
    match function {
        And | Or | List | Concat | Equal | Text => 0..=usize::MAX,
        TypeWith => 1..=usize::MAX,
        If | Slice => 3..=3,
        Vector => 2..=3,
        All | Any | Less | Add | Subtract | Multiply | Divide | Remainder | BitAnd | At
        | Contains | Repeat | Param | WithScalarType | OperandGroup | ResultGroup | AttrNamed
        | HasUses | IntegerAttr | Quantization => 2..=2,
        _ => 1..=1,
    }
}
