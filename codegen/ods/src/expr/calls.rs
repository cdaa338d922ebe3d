//! Compiles the code that a rewrite rule calls.

use opsmith_spec::Expr;
use opsmith_tablegen::Value;

use super::code::Code;
use super::compiler::ExprCompiler;
use super::placeholders::Placeholders;
use crate::model::{Body, CodedFunction, Extent, Kind};
use crate::rust_code;

impl<'a, 'r> ExprCompiler<'a, 'r> {
    /// A text in the expression language, or nothing after an error.
    pub(crate) fn expression(
        &mut self,
        text: Value<'r>,
        scope: Placeholders<'_, 'a>,
    ) -> Option<Expr<'a>> {
        let code = Code::written(Some(text));
        let lowered = code.parse().and_then(|term| self.lowering(scope).value(&term));
        lowered.map_err(|failure| self.report_failure(&failure, &code, text.span())).ok()
    }

    /// C++ as an expression, if all of it is understood.
    pub(crate) fn translation(
        &mut self,
        cpp: Value<'r>,
        scope: Placeholders<'_, 'a>,
    ) -> Option<Expr<'a>> {
        let term = Code::written(Some(cpp)).parse().ok()?;
        self.lowering(scope).value(&term).ok()
    }

    /// A call of a Rust expression that only reads, or nothing after an error.
    pub(crate) fn rust_call(
        &mut self,
        name: &str,
        rust: Value<'r>,
        scope: Placeholders<'_, 'a>,
        returns: Kind,
    ) -> Option<Expr<'a>> {
        let called = self.lowering(scope).named_rust_function(name, rust, None, returns);
        called.map_err(|failure| self.report_failure(&failure, &Code::default(), rust.span())).ok()
    }

    /// A call of the hook that stands in for C++. It is handed all that the C++ was.
    pub(crate) fn hook(
        &mut self,
        name: &str,
        cpp: &str,
        scope: Placeholders<'_, 'a>,
        returns: Kind,
    ) -> Expr<'a> {
        let cx = self.cx;
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        if scope.subject != Kind::Unknown && cpp.contains("$_self") {
            parameters.push(("subject", scope.subject));
            arguments.push(Expr::Subject);
        }
        for named in scope.names {
            parameters.push((cx.keep(&rust_code::parameter_name(named.name)), named.kind));
            arguments.push(named.expr);
        }
        let (name, body) = (cx.keep(name), Body::Cpp(cx.keep(cpp)));
        let function = CodedFunction { name, parameters, returns, body, extent: Extent::Whole };
        let hook = self.linkage.function(cx, function);
        Expr::Hook(hook, cx.arena.alloc_slice_copy(&arguments))
    }
}
