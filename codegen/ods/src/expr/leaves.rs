//! Makes a hook of just that part of some C++ which is not understood.
//!
//! What is understood inside that part becomes the hook's arguments. So `isWide(element, 8)` and
//! `isWide($a.getType(), 16)` are one hook, and whatever stands around them still decides.

use std::fmt::Write;

use heck::ToSnakeCase;
use opsmith_spec::Expr;
use opsmith_tablegen::Record;

use super::cpp;
use super::failure::Failure;
use super::lower::{Effort, Env, Lowered, Lowering};
use super::syntax::{Path, Term};
use crate::fields::Fields;
use crate::index::last_segment;
use crate::model::{Body, CodedFunction, Extent, Kind};

/// The built-in functions that the parser makes of operators.
const OPERATORS: &[(&str, &str)] = &[
    ("or", "||"),
    ("and", "&&"),
    ("|", "|"),
    ("bit_and", "&"),
    ("equal", "=="),
    ("less", "<"),
    ("<<", "<<"),
    ("add", "+"),
    ("subtract", "-"),
    ("multiply", "*"),
    ("divide", "/"),
    ("remainder", "%"),
];

/// A hook in the making.
#[derive(Default)]
struct Leaf<'a> {
    /// The word that was not understood.
    culprit: String,
    name: Option<String>,
    /// The C++, with the name of a parameter for each input.
    text: String,
    inputs: Vec<(Expr<'a>, Kind)>,
    needs_op: bool,
}

impl<'a> Leaf<'a> {
    fn write_input(&mut self, expr: Expr<'a>, kind: Kind) {
        if expr == Expr::Op {
            self.needs_op = true;
            return self.text.push_str("op");
        }
        let index = self.inputs.iter().position(|input| input.0 == expr).unwrap_or_else(|| {
            self.inputs.push((expr, kind));
            self.inputs.len() - 1
        });
        self.text.push_str(&parameter_name(index));
    }

    /// Takes its name from a call, if that is the one that was not understood.
    fn name_after(&mut self, callee: &Path, class: Option<&str>) {
        let classes: Vec<_> = callee.templates.iter().map(|it| last_segment(it)).collect();
        let name = if callee.name == self.culprit {
            format!("{}_{}_{}", last_segment(class.unwrap_or("")), callee.name, classes.join("_"))
        } else if callee.templates.contains(&self.culprit) {
            format!("is_{}", classes.join("_or_"))
        } else {
            return;
        };
        self.name.get_or_insert(name.to_snake_case());
    }
}

fn parameter_name(index: usize) -> String {
    if index == 0 { "subject".to_owned() } else { format!("argument{index}") }
}

impl<'a, 'r> Lowering<'_, 'a, 'r> {
    /// What `lower` makes of a term or, if it fails and the term is an author's, a hook for that.
    pub(super) fn or_hook(
        &mut self,
        term: &Term,
        env: Env<'_>,
        returns: Kind,
        lower: impl FnOnce(&mut Self) -> Lowered<'a>,
    ) -> Lowered<'a> {
        let (term, env) = env.resolve(term);
        if self.effort != Effort::LeafByLeaf || env.is_in_row() {
            return lower(self);
        }
        let count = self.linkage.functions.len();
        let failure = match lower(self) {
            Err(failure) if !self.is_exhausted() => failure,
            outcome => return outcome,
        };
        self.linkage.rewind(count);

        let mut leaf = Leaf { culprit: failure.word.clone(), ..Leaf::default() };
        self.effort = Effort::Probing;
        self.write_parts(term, env, &[], &mut leaf);
        self.effort = Effort::LeafByLeaf;
        if self.is_exhausted() {
            return Err(failure);
        }
        Ok(self.hook_of(leaf, &failure, returns))
    }

    /// The hook for a `CPred` whose text is no expression that can be parsed.
    pub(super) fn unparsed_hook(&mut self, pred: Record<'r>, subject: Expr<'a>) -> Expr<'a> {
        let text = pred.text("predExpr");
        let mut leaf = Leaf {
            name: (!pred.is_anonymous()).then(|| pred.name().to_snake_case()),
            text: text.to_owned(),
            needs_op: self.scope.subject == Kind::Op || text.contains("$_op"),
            ..Leaf::default()
        };
        match self.kind(&subject) {
            Kind::Op => {}
            Kind::Unknown => leaf.inputs.push((subject, Kind::Any)),
            kind => leaf.inputs.push((subject, kind)),
        }
        self.hook_of(leaf, &Failure::new(""), Kind::Bool)
    }

    fn hook_of(&mut self, leaf: Leaf<'a>, failure: &Failure, returns: Kind) -> Expr<'a> {
        let cx = self.cx;
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (index, (expr, kind)) in leaf.inputs.into_iter().enumerate() {
            parameters.push((cx.keep(&parameter_name(index)), kind));
            arguments.push(expr);
        }
        if leaf.needs_op {
            parameters.push(("op", Kind::Op));
            arguments.push(Expr::Op);
        }
        let name = leaf.name.unwrap_or_else(|| failure.word.to_snake_case());
        let function = CodedFunction {
            name: if name.starts_with(char::is_alphabetic) { cx.keep(&name) } else { "condition" },
            parameters,
            returns,
            body: Body::Cpp(cx.keep(&leaf.text)),
            extent: Extent::Leaf(Vec::new()),
        };
        let call =
            Expr::Hook(self.linkage.leaf(cx, function), cx.arena.alloc_slice_copy(&arguments));
        self.note_kind(call, returns);
        call
    }

    /// Writes a term as an input if it is understood, and otherwise as C++. `locals` are the
    /// parameters of the lambdas that are being written around it.
    fn write_term(&mut self, term: &Term, env: Env<'_>, locals: &[&str], leaf: &mut Leaf<'a>) {
        if let Term::Name(path) = term
            && locals.contains(&path.name.as_str())
        {
            return leaf.text.push_str(&path.name);
        }
        let is_variable = matches!(term, Term::Name(_) | Term::Placeholder(_));
        let locals = if is_variable { &[] } else { locals };
        let (term, env) = env.resolve(term);
        // A cast stays in the text, where it says whose methods are called.
        if locals.is_empty()
            && cpp::cast_class(term).is_none()
            && let Ok(expr) = self.lower(term, env)
        {
            match (self.kind(&expr), term) {
                (Kind::Int | Kind::Bool, Term::Name(_)) if !matches!(expr, Expr::Item(_)) => {}
                // Only its type could be handed over, so the hook finds it in the op.
                (kind, _) if self.is_value(term, expr, kind) => leaf.needs_op = true,
                (Kind::Unknown, Term::Call { arguments, .. }) if !arguments.is_empty() => {}
                (Kind::Unknown, _) => return leaf.write_input(expr, Kind::Any),
                (kind, _) => return leaf.write_input(expr, kind),
            }
        }
        self.write_parts(term, env, locals, leaf);
    }

    /// Whether C++ means operands or results, where the expression has their types.
    fn is_value(&self, term: &Term, expr: Expr<'a>, kind: Kind) -> bool {
        let is_type = matches!(term, Term::Call { callee, .. } if callee.name.contains("Type"));
        self.scope.subject == Kind::Op
            && matches!(kind, Kind::Type | Kind::OptionalType | Kind::Types)
            && !is_type
            && !matches!(expr, Expr::Item(_))
    }

    fn write_parts(&mut self, term: &Term, env: Env<'_>, locals: &[&str], leaf: &mut Leaf<'a>) {
        if self.is_exhausted() {
            return;
        }
        match term {
            Term::Int(value) => _ = write!(leaf.text, "{value}"),
            Term::Float(value) => _ = write!(leaf.text, "{value:?}"),
            Term::Str(text, _) => _ = write!(leaf.text, "{text:?}"),
            Term::Name(path) => leaf.text.push_str(&spelled(path)),
            Term::Placeholder(path) => _ = write!(leaf.text, "${}", path.name),
            Term::Lambda { parameters, body } => {
                _ = write!(leaf.text, "[](auto {}) {{ return ", parameters.join(", auto "));
                let inner = locals.iter().copied().chain(parameters.iter().map(String::as_str));
                self.write_term(body, env, &inner.collect::<Vec<_>>(), leaf);
                leaf.text.push_str("; }");
            }
            Term::Apply(function, arguments) => {
                self.write_term(function, env, locals, leaf);
                self.write_list(["(", ", ", ")"], arguments, env, locals, leaf);
            }
            Term::Inline(index, subject) => {
                let code = self.inline[*index].code.as_str().unwrap_or_default();
                _ = write!(leaf.text, "[](auto $_self) {{ return {code}; }}");
                self.write_list(["(", ", ", ")"], std::slice::from_ref(subject), env, locals, leaf);
            }
            Term::Call { callee, method: true, arguments }
                if let [receiver, rest @ ..] = &arguments[..] =>
            {
                leaf.name_after(callee, cpp::cast_class(env.resolve(receiver).0));
                self.write_term(receiver, env, locals, leaf);
                _ = write!(leaf.text, ".{}", spelled(callee));
                self.write_list(["(", ", ", ")"], rest, env, locals, leaf);
            }
            Term::Call { callee, arguments, .. } => {
                let operator = OPERATORS.iter().find(|(name, _)| *name == callee.name);
                let separator = operator.map(|(_, mark)| format!(" {mark} "));
                let marks = match (&separator, callee.name.as_str()) {
                    (Some(separator), _) => ["(", separator, ")"],
                    (None, "not") => ["!", "", ""],
                    (None, "list") => ["{", ", ", "}"],
                    (None, name) => {
                        // In an op's class, a function with no namespace may be one of its methods.
                        let may_be_method = name == leaf.culprit && !name.contains("::");
                        leaf.needs_op |= may_be_method && self.scope.subject == Kind::Op;
                        leaf.name_after(callee, None);
                        leaf.text.push_str(&spelled(callee));
                        ["(", ", ", ")"]
                    }
                };
                self.write_list(marks, arguments, env, locals, leaf);
            }
        }
    }

    fn write_list(
        &mut self,
        [open, separator, close]: [&str; 3],
        terms: &[Term],
        env: Env<'_>,
        locals: &[&str],
        leaf: &mut Leaf<'a>,
    ) {
        leaf.text.push_str(open);
        for (index, term) in terms.iter().enumerate() {
            leaf.text.push_str(if index == 0 { "" } else { separator });
            self.write_term(term, env, locals, leaf);
        }
        leaf.text.push_str(close);
    }
}

fn spelled(path: &Path) -> String {
    match &path.templates[..] {
        [] => path.name.clone(),
        templates => format!("{}<{}>", path.name, templates.join(", ")),
    }
}
