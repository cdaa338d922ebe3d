//! Turns `Pred` records and type rules into expressions, and code into hooks.

use heck::ToSnakeCase;
use opsmith_spec::{Expr, Function, HookRef};
use opsmith_tablegen::{Diagnostic, Record, Span, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lower::Lowering;
use super::syntax::{Node, parse};
use super::{Failure, Scope, call, spelled_type};
use crate::fields::Fields;
use crate::read::Reader;
use crate::rust_code::{self, Syntax, replace_placeholders};
use crate::{Body, Kind};

/// Stands for a `RustPred` in the text of a predicate, so that substitutions reach its subject.
pub(super) const RUST_CALL: &str = "__rust";

/// Bounds on predicates that share parts, whose text can double at each level.
const MAX_DEPTH: usize = 100;
const MAX_TEXT: usize = 4 << 20;

type Parameter<'a> = (&'a str, Kind);

/// The functions of a dialect that are code.
#[derive(Default)]
pub(crate) struct Functions<'a> {
    pub(crate) list: Vec<crate::Function<'a>>,
    known: FxHashMap<(Body<'a>, Vec<Parameter<'a>>), usize>,
    names: FxHashSet<String>,
}

impl<'a> Functions<'a> {
    fn add(&mut self, arena: &'a bumpalo::Bump, mut function: crate::Function<'a>) -> HookRef<'a> {
        let key = (function.body, function.parameters.clone());
        let index = *self.known.entry(key).or_insert_with(|| {
            let numbered = (2..).map(|number| format!("{}{number}", function.name));
            let mut names = std::iter::once(function.name.to_owned()).chain(numbered);
            let name = names.find(|name| !self.names.contains(name)).unwrap_or_default();
            function.name = arena.alloc_str(&name);
            self.names.insert(name);
            self.list.push(function);
            self.list.len() - 1
        });
        HookRef(index as u16, self.list[index].name)
    }
}

/// A predicate on its way to text.
#[derive(Default)]
struct Expansion<'r> {
    /// Pattern and replacement, the outermost first.
    substitutions: Vec<(&'r str, &'r str)>,
    rust: Vec<Record<'r>>,
    /// The strings that the current piece was made of, and whether any is C++.
    pieces: Vec<Value<'r>>,
    has_cpp: bool,
    length: usize,
}

impl<'r> Expansion<'r> {
    fn substituted(&mut self, text: &str) -> Result<String, Failure> {
        let mut text = text.to_owned();
        for (pattern, replacement) in self.substitutions.iter().rev().filter(|s| !s.0.is_empty()) {
            self.length += text.matches(pattern).count() * replacement.len();
            self.check_limits(0)?;
            text = text.replace(pattern, replacement);
        }
        self.length += text.len() + 1;
        Ok(text)
    }

    fn check_limits(&self, depth: usize) -> Result<(), Failure> {
        if depth > MAX_DEPTH || self.length > MAX_TEXT {
            let limits = format!("{MAX_DEPTH} levels and {} MiB", MAX_TEXT >> 20);
            return Err(Failure::new(format!("it passes the limits of {limits}")));
        }
        Ok(())
    }

    fn text(&mut self, pred: Record<'r>, depth: usize) -> Result<String, Failure> {
        self.length += 1;
        self.check_limits(depth)?;
        if pred.is_a("RustPred") {
            self.rust.push(pred);
            self.pieces.extend(pred.value("rustExpr"));
            return self.substituted(&format!("{RUST_CALL}({}, $_self)", self.rust.len() - 1));
        }
        let Some(combiner) = pred.record("kind") else {
            let field = if pred.is_a("CPred") { "predExpr" } else { "expr" };
            self.has_cpp |= pred.is_a("CPred");
            self.pieces.extend(pred.value(field));
            return Ok(format!("({})", self.substituted(pred.text(field))?));
        };
        let before = self.substituted(pred.text("prefix"))?;
        let after = self.substituted(pred.text("suffix"))?;
        self.substitutions.push((pred.text("pattern"), pred.text("replacement")));
        let children = pred.records("children").into_iter();
        let children = children.map(|child| self.text(child, depth + 1));
        let children = children.collect::<Result<Vec<_>, _>>();
        self.substitutions.pop();
        Ok(match (combiner.name(), children?) {
            ("PredCombinerOr", parts) if parts.is_empty() => "false".to_owned(),
            (_, parts) if parts.is_empty() => "true".to_owned(),
            ("PredCombinerOr", parts) => format!("({})", parts.join(" || ")),
            ("PredCombinerNot", parts) => format!("!{}", parts.concat()),
            ("PredCombinerConcat", parts) => format!("({before}{}{after})", parts.concat()),
            (_, parts) => format!("({})", parts.join(" && ")),
        })
    }
}

impl<'a, 'r> Reader<'a, 'r> {
    /// The predicate of a constraint or trait. With `plain`, its `$_self` is the value inside the
    /// attribute that is checked.
    pub(crate) fn predicate(
        &mut self,
        owner: Record<'r>,
        scope: Scope<'_, 'a>,
        plain: bool,
    ) -> Expr<'a> {
        let Some(pred) = owner.record("predicate") else { return Expr::Bool(true) };
        let mut expansion = Expansion::default();
        expansion.substitutions.extend(plain.then_some(("$_self", "$_self.value()")));
        self.combination(pred, owner, scope, &mut expansion, 0)
    }

    /// Keeps `And`, `Or` and `Neg` apart, so that only the leaves that need one become hooks.
    fn combination(
        &mut self,
        pred: Record<'r>,
        owner: Record<'r>,
        scope: Scope<'_, 'a>,
        expansion: &mut Expansion<'r>,
        depth: usize,
    ) -> Expr<'a> {
        expansion.length += 1;
        let function = match pred.record("kind").map(|kind| kind.name()) {
            _ if expansion.check_limits(depth).is_err() => None,
            Some("PredCombinerAnd" | "PredCombinerSubstLeaves") => Some(Function::And),
            Some("PredCombinerOr") => Some(Function::Or),
            Some("PredCombinerNot") => Some(Function::Not),
            _ => None,
        };
        let Some(function) = function else {
            return self.leaf(pred, owner, scope, expansion, depth);
        };
        expansion.substitutions.push((pred.text("pattern"), pred.text("replacement")));
        let mut parts = Vec::new();
        for child in pred.records("children") {
            parts.push(self.combination(child, owner, scope, expansion, depth + 1));
        }
        expansion.substitutions.pop();
        call(self.arena, function, &parts)
    }

    fn leaf(
        &mut self,
        pred: Record<'r>,
        owner: Record<'r>,
        scope: Scope<'_, 'a>,
        expansion: &mut Expansion<'r>,
        depth: usize,
    ) -> Expr<'a> {
        expansion.pieces.clear();
        expansion.has_cpp = false;
        let failure = match expansion.text(pred, depth) {
            Ok(text) => {
                let mut lowering = Lowering::new(self, scope, &expansion.rust);
                match parse(&text).and_then(|node| lowering.condition(&node)) {
                    Ok(expr) => return expr,
                    Err(failure) if expansion.has_cpp => {
                        return self.cpp_hook(&text, &failure, owner, scope, Kind::Bool);
                    }
                    Err(failure) => failure,
                }
            }
            Err(failure) => failure,
        };
        self.report_failure(&failure, &expansion.pieces, owner.span());
        Expr::Bool(false)
    }

    /// The type that the `transformer` of a `TypesMatchWith` makes of `$source`.
    pub(crate) fn transformed(
        &mut self,
        rule: Record<'r>,
        source: &str,
        scope: Scope<'_, 'a>,
    ) -> Option<Expr<'a>> {
        let code = rule.value("transformer")?;
        let subject = parse(&format!("${source}.type_of()")).ok()?;
        let mut lowering = Lowering::new(self, scope, &[]);
        let lowered = if rule.is_a("RustTypesMatchWith") {
            lowering.value(&subject).and_then(|ty| lowering.rust_function(code, ty, Kind::Type))
        } else {
            parse(rule.text("transformer")).and_then(|node| lowering.value_of(&node, &subject))
        };
        match lowered {
            Ok(expr) => Some(expr),
            Err(failure) if self.is_cpp(rule) => {
                let ty = Lowering::new(self, scope, &[]).value(&subject).ok()?;
                let list = scope.kind(&ty, &[]) == Kind::Types;
                let inner = Scope::of(if list { Kind::Types } else { Kind::Type });
                let ranged = rule.is_a("RangedTypesMatchWith");
                let returns = if ranged { Kind::Types } else { Kind::Type };
                match self.cpp_hook(rule.text("transformer"), &failure, rule, inner, returns) {
                    Expr::Hook(hook, _) => Some(Expr::Hook(hook, self.arena.alloc([ty]))),
                    other => Some(other),
                }
            }
            Err(failure) => {
                self.report_failure(&failure, &[code], rule.span());
                None
            }
        }
    }

    /// The one type that satisfies a constraint, if it says so in words that we understand.
    pub(crate) fn buildable(&mut self, constraint: Record<'r>) -> Option<Expr<'a>> {
        let constraint = constraint
            .record("baseType")
            .filter(|_| !constraint.is_a("Type"))
            .unwrap_or(constraint);
        if let Some(&known) = self.cache.buildable.get(&constraint) {
            return known;
        }
        let code = constraint.value("builderCall").filter(|code| code.as_str() != Some(""))?;
        let node = parse(code.as_str()?);
        let lowered =
            node.and_then(|n| Lowering::new(self, Scope::of(Kind::Unknown), &[]).value(&n));
        let built = match lowered {
            Ok(expr) => Some(expr),
            Err(failure) if self.is_cpp(constraint) => {
                let scope = Scope::of(Kind::Unknown);
                Some(self.cpp_hook(code.as_str()?, &failure, constraint, scope, Kind::Type))
            }
            Err(failure) => {
                self.report_failure(&failure, &[code], constraint.span());
                None
            }
        };
        self.cache.buildable.insert(constraint, built);
        built
    }

    /// The IR text of the type that an expression builds, if that is always the same.
    pub(crate) fn fixed_type(&mut self, node: &Node) -> Option<&'a str> {
        let built = Lowering::new(self, Scope::of(Kind::Unknown), &[]).value(node).ok()?;
        Some(self.keep(&spelled_type(&built)?))
    }

    fn cpp_hook(
        &mut self,
        text: &str,
        failure: &Failure,
        owner: Record<'r>,
        scope: Scope<'_, 'a>,
        returns: Kind,
    ) -> Expr<'a> {
        let mut inputs = Vec::new();
        if !matches!(scope.subject, Kind::Op | Kind::Unknown) {
            inputs.push((("subject", scope.subject), Expr::Subject));
        }
        if scope.subject == Kind::Op || (text.contains("$_op") && returns == Kind::Bool) {
            inputs.push((("op", Kind::Op), Expr::Op));
        }
        let (parameters, arguments): (_, Vec<_>) = inputs.into_iter().unzip();
        let name = match failure.word.to_snake_case() {
            word if word.starts_with(char::is_alphabetic) => word,
            _ if owner.is_anonymous() => "predicate".to_owned(),
            _ => owner.name().to_snake_case(),
        };
        let (name, body) = (self.arena.alloc_str(&name), Body::Cpp(self.arena.alloc_str(text)));
        let hook =
            self.functions.add(self.arena, crate::Function { name, parameters, returns, body });
        Expr::Hook(hook, self.arena.alloc_slice_copy(&arguments))
    }

    /// Reports a failure at its word, in whichever of `pieces` has that.
    pub(crate) fn report_failure(&mut self, failure: &Failure, pieces: &[Value<'r>], or: Span) {
        let word = &failure.word;
        let at_word = pieces.iter().filter(|_| !word.is_empty()).find_map(|piece| {
            let text = piece.as_str()?;
            let in_word = |c: char| c.is_alphanumeric() || c == '_';
            let (start, _) = text.match_indices(word.as_str()).find(|(start, _)| {
                !text[..*start].ends_with(in_word)
                    && !text[start + word.len()..].starts_with(in_word)
            })?;
            Some(piece.span_of(self.sources, start..start + word.len()))
        });
        let places = at_word.into_iter().chain(pieces.iter().map(|piece| piece.span()));
        let span = self.authors_place(places.chain([or]));
        let error = Diagnostic::error(span, format!("in this expression: {}", failure.message));
        self.error(error.did_you_mean(word, failure.known.iter().map(String::as_str)));
    }
}

impl<'a, 'r> Lowering<'_, 'a, 'r> {
    /// A call of inline Rust, whose placeholders become the parameters of a function.
    pub(super) fn rust_function(
        &mut self,
        code: Value<'r>,
        subject: Expr<'a>,
        returns: Kind,
    ) -> Result<Expr<'a>, Failure> {
        let arena = self.reader.arena;
        if let Err(error) = rust_code::check(code, Syntax::Statements, self.reader.sources) {
            self.reader.error(error);
        }
        let mut inputs: Vec<(String, Kind, Expr<'a>)> = Vec::new();
        let mut failure = None;
        let body = replace_placeholders(code.as_str().unwrap_or_default(), |name| {
            let lowered = match name {
                "_self" => Ok(subject),
                _ => self.value(&Node::Placeholder(name.to_owned())),
            };
            let parameter = format!("the_{}", name.to_snake_case());
            match lowered {
                Ok(_) if inputs.iter().any(|input| input.0 == parameter) => {}
                Ok(expr) => inputs.push((parameter.clone(), self.rust_kind(&expr), expr)),
                Err(error) => failure = Some(error),
            }
            parameter
        });
        failure.map_or(Ok(()), Err)?;
        let parameters = inputs.iter().map(|(name, kind, _)| (&*arena.alloc_str(name), *kind));
        let function = crate::Function {
            name: if returns == Kind::Bool { "condition" } else { "type_rule" },
            parameters: parameters.collect(),
            returns,
            body: Body::Rust(arena.alloc_str(&body)),
        };
        let arguments = arena.alloc_slice_fill_iter(inputs.iter().map(|input| input.2));
        Ok(Expr::Hook(self.reader.functions.add(arena, function), arguments))
    }

    /// What Rust is handed. Where only evaluation would show it, the prelude's use decides: the
    /// value of an attribute is checked as a type, and an item of it as an attribute.
    fn rust_kind(&self, expr: &Expr<'a>) -> Kind {
        match (self.scope.kind(expr, &self.items), expr) {
            (Kind::Unknown, Expr::Item(_)) => Kind::Attr,
            (Kind::Unknown, _) => self.reader.plain_kind.unwrap_or(Kind::Type),
            (kind, _) => kind,
        }
    }
}
