//! Turns inline Rust into a function, and a call of that.

use opsmith_spec::Expr;
use opsmith_tablegen::Value;

use super::failure::Failure;
use super::lower::Lowering;
use super::syntax::{Path, Term};
use crate::model::{Body, CodedFunction, Extent, Kind};
use crate::rust_code::{Syntax, parameter_name, replace_placeholders};

impl<'a, 'r> Lowering<'_, 'a, 'r> {
    /// A call of inline Rust, whose placeholders become the parameters of a function.
    pub(super) fn rust_function(
        &mut self,
        code: Value<'r>,
        subject: Expr<'a>,
        returns: Kind,
    ) -> Result<Expr<'a>, Failure> {
        let name = if returns == Kind::Bool { "condition" } else { "type_rule" };
        self.named_rust_function(name, code, Some(subject), returns)
    }

    /// The same, where with no `subject` the scope says what `$_self` is.
    pub(super) fn named_rust_function(
        &mut self,
        name: &str,
        code: Value<'r>,
        subject: Option<Expr<'a>>,
        returns: Kind,
    ) -> Result<Expr<'a>, Failure> {
        let arena = self.cx.arena;
        self.cx.check_rust(code, Syntax::Statements);
        let mut inputs: Vec<(String, Kind, Expr<'a>)> = Vec::new();
        let mut failure = None;
        let body = replace_placeholders(code.as_str().unwrap_or_default(), |name, range| {
            let lowered = match (name, subject) {
                ("_self", Some(subject)) => Ok(subject),
                _ => self.value(&Term::Placeholder(Path::new(name))),
            };
            let parameter = parameter_name(name);
            match lowered {
                Ok(_) if inputs.iter().any(|input| input.0 == parameter) => {}
                Ok(expr) => inputs.push((parameter.clone(), self.rust_kind(&expr), expr)),
                Err(error) => {
                    let in_rust = Some(code.span_of(self.cx.catalog.sources, range));
                    failure = Some(Failure { in_rust, ..error });
                }
            }
            parameter
        });
        if let Some(failure) = failure {
            return Err(failure);
        }
        let parameters = inputs.iter().map(|(name, kind, _)| (&*arena.alloc_str(name), *kind));
        let function = CodedFunction {
            name: self.cx.keep(name),
            parameters: parameters.collect(),
            returns,
            body: Body::Rust(self.cx.placed(code, &body)),
            extent: Extent::Whole,
        };
        let arguments = arena.alloc_slice_fill_iter(inputs.iter().map(|input| input.2));
        Ok(Expr::Hook(self.linkage.function(self.cx, function), arguments))
    }

    /// What Rust is handed. Where only evaluation would show it, the prelude's use decides: the
    /// value of an attribute is checked as a type, and an item of it as an attribute.
    fn rust_kind(&self, expr: &Expr<'a>) -> Kind {
        match (self.scope.kind(expr, &self.items), expr) {
            (Kind::Unknown, Expr::Item(_)) => Kind::Attr,
            (Kind::Unknown, _) => self.scope.stored.unwrap_or(Kind::Type),
            (kind, _) => kind,
        }
    }
}
