//! Resolves the names in an expression.

use opsmith_spec::{Class, Expr, Function};
use opsmith_tablegen::{Diagnostic, Record};

use super::kind::arity;
use super::predicate::RUST_CALL;
use super::syntax::{Node, Path};
use super::table::{ARGUMENTS, Row};
use super::{Failure, Scope, Table, builtin_class, call, cpp};
use crate::Kind;
use crate::fields::Fields;
use crate::index::{def_name, last_segment, op_name};
use crate::read::Reader;

type Lowered<'a> = Result<Expr<'a>, Failure>;

/// Rows and lambdas expand by name, which could otherwise go on for ever.
const MAX_STEPS: usize = 100_000;
const MAX_DEPTH: usize = 300;

/// The names that lambdas and table rows have bound, the innermost first.
#[derive(Clone, Copy, Default)]
struct Env<'e>(Option<&'e Frame<'e>>);

struct Frame<'e> {
    bindings: Vec<(&'e str, Bound<'e>)>,
    outer: Env<'e>,
}

#[derive(Clone, Copy)]
enum Bound<'e> {
    /// The item of the loop at this level, counted from the outside.
    Item(usize),
    /// An argument, to be lowered where it is used.
    Node(&'e Node, Env<'e>),
}

impl<'e> Env<'e> {
    fn get(self, name: &str) -> Option<Bound<'e>> {
        let frames = std::iter::successors(self.0, |frame| frame.outer.0);
        frames.flat_map(|frame| &frame.bindings).find(|(bound, _)| *bound == name).map(|b| b.1)
    }

    /// What a node stands for, if it only names an argument.
    fn resolve(self, node: &'e Node) -> (&'e Node, Self) {
        match node {
            Node::Placeholder(name) | Node::Name(Path { name, .. }) => match self.get(name) {
                Some(Bound::Node(node, env)) => env.resolve(node),
                _ => (node, self),
            },
            _ => (node, self),
        }
    }
}

pub(super) struct Lowering<'l, 'a, 'r> {
    pub(super) reader: &'l mut Reader<'a, 'r>,
    pub(super) scope: Scope<'l, 'a>,
    /// The `RustPred`s that the text calls by number.
    rust: &'l [Record<'r>],
    /// The kind of each enclosing loop's item.
    pub(super) items: Vec<Kind>,
    steps: usize,
    depth: usize,
}

impl<'l, 'a, 'r> Lowering<'l, 'a, 'r> {
    pub(super) fn new(
        reader: &'l mut Reader<'a, 'r>,
        scope: Scope<'l, 'a>,
        rust: &'l [Record<'r>],
    ) -> Self {
        Self { reader, scope, rust, items: Vec::new(), steps: 0, depth: 0 }
    }

    pub(super) fn value(&mut self, node: &Node) -> Lowered<'a> {
        self.lower(node, Env::default())
    }

    /// Lowers a node in which `$_self` stands for another.
    pub(super) fn value_of(&mut self, node: &Node, subject: &Node) -> Lowered<'a> {
        let bindings = vec![("_self", Bound::Node(subject, Env::default()))];
        self.lower(node, Env(Some(&Frame { bindings, outer: Env::default() })))
    }

    pub(super) fn condition(&mut self, node: &Node) -> Lowered<'a> {
        self.flag(node, Env::default())
    }

    fn call(&self, function: Function, arguments: &[Expr<'a>]) -> Expr<'a> {
        call(self.reader.arena, function, arguments)
    }

    /// Lowers a node where a flag is wanted, converting as C++ does.
    fn flag(&mut self, node: &Node, env: Env<'_>) -> Lowered<'a> {
        let expr = self.lower(node, env)?;
        Ok(match (self.scope.kind(&expr, &self.items), expr) {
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

    fn lower(&mut self, node: &Node, env: Env<'_>) -> Lowered<'a> {
        (self.steps, self.depth) = (self.steps + 1, self.depth + 1);
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            return Err(Failure::new(format!(
                "it passes the limits of {MAX_STEPS} terms and {MAX_DEPTH} levels"
            )));
        }
        let lowered = match node {
            Node::Int(value) => Ok(Expr::Int(*value)),
            Node::Str(text) => Ok(Expr::Str(self.reader.arena.alloc_str(text))),
            Node::Float(_) => Err(Failure::new("an expression has no floats")),
            Node::Lambda { .. } => Err(Failure::new("a lambda is not called")),
            Node::Placeholder(name) | Node::Name(Path { name, .. }) => match env.get(name) {
                Some(Bound::Node(node, env)) => self.lower(node, env),
                Some(Bound::Item(level)) => Ok(Expr::Item((self.items.len() - 1 - level) as u16)),
                None => self.free_name(node, name),
            },
            Node::Call { callee, method, arguments } => {
                self.function(callee, *method, arguments, env)
            }
            Node::Apply(function, arguments) => self.apply(function, arguments, env),
        };
        self.depth -= 1;
        lowered
    }

    fn free_name(&mut self, node: &Node, name: &str) -> Lowered<'a> {
        match (node, name) {
            (Node::Name(_), "true" | "false") => Ok(Expr::Bool(name == "true")),
            (Node::Name(_), "this") | (Node::Placeholder(_), "_op") => Ok(Expr::Op),
            (Node::Name(path), _) => self.row(path, false, &[], Env::default()),
            (_, "_self") if self.scope.subject == Kind::Op => Ok(Expr::Op),
            (_, "_self") => Ok(Expr::Subject),
            _ => self.scope.get(name).map(|named| named.expr).ok_or_else(|| {
                let names = self.scope.names.iter().map(|named| named.name);
                Failure::unknown("name", name, names.chain(["_self", "_op"]))
            }),
        }
    }

    fn apply(&mut self, function: &Node, arguments: &[Node], env: Env<'_>) -> Lowered<'a> {
        match env.resolve(function) {
            (Node::Lambda { parameters, body }, outer) if parameters.len() == arguments.len() => {
                let arguments = arguments.iter().map(|argument| Bound::Node(argument, env));
                let bindings = parameters.iter().map(String::as_str).zip(arguments).collect();
                self.lower(body, Env(Some(&Frame { bindings, outer })))
            }
            (Node::Call { callee, .. }, _) if callee.name == "equal_to" => {
                self.builtin(Function::Equal, arguments, env)
            }
            _ => Err(Failure::new("what is called is not a function")),
        }
    }

    fn function(
        &mut self,
        callee: &Path,
        method: bool,
        args: &[Node],
        env: Env<'_>,
    ) -> Lowered<'a> {
        match (callee.name.as_str(), args) {
            (RUST_CALL, [Node::Int(index), subject]) => {
                let subject = self.lower(subject, env)?;
                let record = usize::try_from(*index).ok().and_then(|index| self.rust.get(index));
                let code = record.and_then(|record| record.value("rustExpr"));
                let code = code.ok_or_else(|| Failure::unknown("function", RUST_CALL, []))?;
                self.rust_function(code, subject, Kind::Bool)
            }
            ("is" | "implements", [subject, classes @ ..]) if !classes.is_empty() => {
                let subject = &*self.reader.arena.alloc(self.lower(subject, env)?);
                let mut tests = Vec::new();
                for class in classes {
                    tests.push(Expr::Is(subject, self.class(&callee.name, class)?));
                }
                Ok(self.call(Function::Or, &tests))
            }
            ("isa", [subject]) => {
                let tests = callee.templates.iter().map(|class| self.isa(class, subject, env));
                let tests = tests.collect::<Result<Vec<_>, _>>()?;
                Ok(self.call(Function::Or, &tests))
            }
            ("getType", _) if method && let [class] = &callee.templates[..] => {
                let constructor = Path { name: format!("{class}::get"), templates: Vec::new() };
                self.row(&constructor, false, args, env)
            }
            ("|", [left, right]) => match (self.lower(left, env)?, self.lower(right, env)?) {
                (Expr::Int(left), Expr::Int(right)) => Ok(Expr::Int(left | right)),
                _ => Err(Failure::new("`|` takes constants")),
            },
            ("case_named", [Node::Name(class), text]) => {
                let text = self.lower(text, env)?;
                self.reader.case_named(&class.name, text)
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
            (name, _) => match Function::ALL.iter().find(|function| function.name() == name) {
                Some(&function) => self.builtin(function, args, env),
                None => self.row(callee, method, args, env),
            },
        }
    }

    fn parse_type(&self, text: &str) -> Expr<'a> {
        self.call(Function::ParseType, &[Expr::Str(self.reader.arena.alloc_str(text))])
    }

    fn builtin(&mut self, function: Function, arguments: &[Node], env: Env<'_>) -> Lowered<'a> {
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
                self.reader.check_member_name(text.split(['<', ' ']).next().unwrap_or(text))?;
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

    /// `all` or `any`, whose body is a lambda or speaks of `$_item`.
    fn each(&mut self, function: Function, list: &Node, body: &Node, env: Env<'_>) -> Lowered<'a> {
        let list = self.lower(list, env)?;
        let (name, body, outer) = match env.resolve(body) {
            (Node::Lambda { parameters, body }, outer) if parameters.len() == 1 => {
                (parameters[0].as_str(), &**body, outer)
            }
            (body, outer) => ("_item", body, outer),
        };
        let frame = Frame { bindings: vec![(name, Bound::Item(self.items.len()))], outer };
        self.items.push(self.scope.item_kind(&list, &self.items));
        let body = self.flag(body, Env(Some(&frame)));
        self.items.pop();
        Ok(self.call(function, &[list, body?]))
    }

    /// A call in C++: a getter of what the definitions declare, or a row of the table.
    fn row(
        &mut self,
        callee: &Path,
        method: bool,
        arguments: &[Node],
        env: Env<'_>,
    ) -> Lowered<'a> {
        let name = callee.name.as_str();
        let known =
            Function::ALL.iter().map(|function| function.name()).chain(["is", "implements"]);
        let unknown = Failure::unknown("function", name, known);
        let receiver = arguments.first().filter(|_| method).map(|receiver| env.resolve(receiver).0);
        let is_on_op = arguments.len() == usize::from(method)
            && receiver.is_none_or(|node| match node {
                Node::Call { callee, .. } => callee.name == "getProperties",
                Node::Name(Path { name, .. }) | Node::Placeholder(name) => {
                    name == "this" || name == "_op"
                }
                _ => false,
            });
        if is_on_op
            && let Some(named) = self.scope.names.iter().find(|it| cpp::is_getter_of(name, it.name))
        {
            return Ok(named.expr);
        }
        if let Some(class) =
            receiver.and_then(cpp::cast_class).filter(|_| callee.templates.is_empty())
            && let Some(member) = self.member(class, name, arguments, env)
        {
            return member
                .map_err(|failure| if failure.word.is_empty() { unknown } else { failure });
        }
        if let Some(translated) = self.translate(callee, method, arguments, env, |_| true) {
            return translated;
        }

        if let (Some(float), [subject]) = (cpp::float_of_test(name), arguments) {
            let subject = self.lower(subject, env)?;
            Ok(self.call(Function::Equal, &[subject, self.parse_type(&float)]))
        } else if let Some(float) = cpp::float_of_builder(name) {
            Ok(self.parse_type(&float))
        } else if let Some(class) = name.strip_suffix("::get")
            && let Some(def) = self.reader.defs.find(class, self.reader.dialect)
            && def.dag_args("parameters").is_empty()
            && let Some(Class::DialectType(name)) = self.named_class(class)
        {
            Ok(self.parse_type(&format!("!{name}")))
        } else if is_on_op
            && !self.scope.names.is_empty()
            && let Some(body) = cpp::inline_method(self.reader.current, name)
        {
            self.lower(&body, Env::default())
        } else {
            self.reader.enum_constant(name).filter(|_| arguments.is_empty()).ok_or(unknown)
        }
    }

    /// A method of a dialect's own class. The rows for any class do not apply to such a one.
    fn member(
        &mut self,
        class: &str,
        name: &str,
        arguments: &[Node],
        env: Env<'_>,
    ) -> Option<Lowered<'a>> {
        let callee = Path { name: name.to_owned(), templates: vec![class.to_owned()] };
        if let Some(translated) =
            self.translate(&callee, true, arguments, env, Row::is_for_one_class)
        {
            return Some(translated);
        }
        let def = self
            .reader
            .defs
            .find(class, self.reader.dialect)
            .filter(|_| builtin_class(class).is_none());
        match (def.and_then(|def| cpp::parameter(def, name)), arguments) {
            (Some((parameter, is_attr)), [owner]) => Some(self.lower(owner, env).map(|owner| {
                let stored =
                    self.call(Function::Param, &[owner, Expr::Str(self.reader.keep(parameter))]);
                if is_attr { stored } else { self.call(Function::Value, &[stored]) }
            })),
            _ if def.is_some() || class.contains("::") && class.ends_with("Type") => {
                Some(Err(Failure::new("")))
            }
            _ => None,
        }
    }

    /// A call by its row, if it has one.
    fn translate(
        &mut self,
        callee: &Path,
        method: bool,
        arguments: &[Node],
        env: Env<'_>,
        fits: fn(&Row) -> bool,
    ) -> Option<Lowered<'a>> {
        let builtin = self.reader.table.get_or_init(|| Table::builtin().into());
        let tables = [self.reader.own_table.clone(), builtin.clone()];
        let namespace = self.reader.dialect.text("cppNamespace");
        let row = tables.iter().find_map(|table| {
            table.row(callee, method, arguments.len(), namespace).filter(|row| fits(row))
        })?;
        let arguments = arguments.iter().map(|argument| Bound::Node(argument, env));
        let bindings = ARGUMENTS.into_iter().zip(arguments).collect();
        let lowered =
            self.lower(&row.meaning, Env(Some(&Frame { bindings, outer: Env::default() })));
        if let (Err(failure), Some(span)) = (&lowered, row.span) {
            let warning =
                Diagnostic::warning(span, format!("this row leaves a hook: {}", failure.message));
            self.reader.warn(
                warning.did_you_mean(&failure.word, failure.known.iter().map(String::as_str)),
            );
        }
        Some(lowered)
    }

    fn isa(&mut self, class: &str, subject: &Node, env: Env<'_>) -> Lowered<'a> {
        let callee = Path { name: "isa".to_owned(), templates: vec![class.to_owned()] };
        if let Some(test) =
            self.translate(&callee, false, std::slice::from_ref(subject), env, |_| true)
        {
            return test;
        }
        if let Some(float) = cpp::float_of_class(class) {
            let subject = self.lower(subject, env)?;
            return Ok(self.call(Function::Equal, &[subject, self.parse_type(&float)]));
        }
        let (found, subject) = (self.named_class(class), self.lower(subject, env)?);
        let test = found.map(|class| Expr::Is(self.reader.arena.alloc(subject), class));
        test.or_else(|| self.reader.is_enum_attr(class, subject))
            .ok_or_else(|| Failure::unknown("class", class, []))
    }

    /// An argument of `is` or `implements`.
    fn class(&mut self, test: &str, node: &Node) -> Result<Class<'a>, Failure> {
        let arena = self.reader.arena;
        match node {
            Node::Str(name) | Node::Name(Path { name, .. }) if test == "implements" => {
                self.reader.check_trait_name(name)?;
                Ok(Class::Interface(arena.alloc_str(name)))
            }
            Node::Str(name) => {
                self.reader.check_member_name(name)?;
                Ok(match name.split_at_checked(1) {
                    Some(("!", name)) => self.reader.dialect_class(Kind::Type, name),
                    Some(("#", name)) => self.reader.dialect_class(Kind::Attr, name),
                    _ => Class::Op(arena.alloc_str(name)),
                })
            }
            Node::Name(path) => self.named_class(&path.name).ok_or_else(|| {
                let builtin = Class::BUILTIN.iter().map(|(name, _)| *name);
                Failure::unknown("class", &path.name, builtin.chain(self.reader.defs.classes()))
            }),
            _ => Err(Failure::new(format!("`{test}` takes the name of a class"))),
        }
    }

    fn named_class(&mut self, path: &str) -> Option<Class<'a>> {
        let Reader { arena, dialect, .. } = *self.reader;
        if let Some(builtin) = builtin_class(path) {
            return Some(builtin);
        }
        if let Some(def) = self.reader.defs.find(path, dialect) {
            let kind = if def.is_a("TypeDef") { Kind::Type } else { Kind::Attr };
            return Some(self.reader.dialect_class(kind, &def_name(def)));
        }
        if let Some(op) = self.reader.ops.find(path, dialect) {
            return Some(Class::Op(arena.alloc_str(&op_name(op))));
        }
        self.reader.interface_index.find(path, dialect)?;
        Some(Class::Interface(arena.alloc_str(last_segment(path))))
    }
}
