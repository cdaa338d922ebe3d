//! Affine expressions, maps and sets.

use std::fmt;

use super::Printer;
use crate::base::recurse;
use crate::graph::ValueId;
use crate::interned::{AffineExpr, AffineKind, AffineMapAttr, AffineOp, IntegerSetAttr};

/// The values that stand for dimensions and symbols. Those past a list go by their positions.
#[derive(Clone, Copy, Default)]
struct Inputs<'v> {
    dims: &'v [ValueId],
    symbols: &'v [ValueId],
}

impl Printer<'_> {
    /// Writes an expression with values in place of its dimensions and symbols, as in
    /// `symbol(%n) - %i`.
    pub fn affine_expr_of_values(
        &mut self,
        expr: AffineExpr<'_>,
        dims: &[ValueId],
        symbols: &[ValueId],
    ) -> &mut Self {
        self.affine_expr(expr, Inputs { dims, symbols })
    }

    /// Writes an affine map without its keyword, as in `(d0) -> (d0 + 1)`.
    pub fn affine_map(&mut self, map: AffineMapAttr<'_>) -> &mut Self {
        self.affine_inputs(map.num_dims(), map.num_symbols());
        self.text(" -> (")
            .list(map.results(), |printer, expr| printer.affine_expr(expr, Inputs::default()))
            .text(")")
    }

    pub(super) fn integer_set(&mut self, set: IntegerSetAttr<'_>) -> &mut Self {
        self.affine_inputs(set.num_dims(), set.num_symbols()).text(" : (");
        self.list(set.constraints(), |printer, (expr, is_equality)| {
            printer.affine_expr(expr, Inputs::default()).text(if is_equality {
                " == 0"
            } else {
                " >= 0"
            })
        });
        self.text(")")
    }

    fn affine_inputs(&mut self, dims: usize, symbols: usize) -> &mut Self {
        self.text("(").list(0..dims, |printer, dim| write!(printer, "d{dim}")).text(")");
        if symbols > 0 {
            self.text("[").list(0..symbols, |printer, at| write!(printer, "s{at}")).text("]");
        }
        self
    }

    fn affine_expr(&mut self, expr: AffineExpr<'_>, inputs: Inputs<'_>) -> &mut Self {
        match expr.kind() {
            AffineKind::Dim(position) => match inputs.dims.get(position) {
                Some(&value) => self.value(value),
                None => write!(self, "d{position}"),
            },
            AffineKind::Symbol(position) => match inputs.symbols.get(position) {
                Some(&value) => self.text("symbol(").value(value).text(")"),
                None => write!(self, "s{position}"),
            },
            // Its size is no `i64`, so it has no literal.
            AffineKind::Constant(i64::MIN) => write!(self, "(-{} - 1)", i64::MAX),
            AffineKind::Constant(value) => self.int(value),
            AffineKind::Binary(op, lhs, rhs) => {
                recurse(|| _ = self.affine_binary(op, lhs, rhs, inputs));
                self
            }
        }
    }

    fn affine_operand(&mut self, expr: AffineExpr<'_>, inputs: Inputs<'_>) -> &mut Self {
        match expr.kind() {
            AffineKind::Binary(..) => self.text("(").affine_expr(expr, inputs).text(")"),
            _ => self.affine_expr(expr, inputs),
        }
    }

    fn affine_binary(
        &mut self,
        op: AffineOp,
        lhs: AffineExpr<'_>,
        rhs: AffineExpr<'_>,
        inputs: Inputs<'_>,
    ) -> &mut Self {
        let operator = match op {
            AffineOp::Add => return self.affine_expr(lhs, inputs).affine_addend(rhs, inputs),
            AffineOp::Mul if rhs.as_constant() == Some(-1) => {
                return self.text("-").affine_operand(lhs, inputs);
            }
            AffineOp::Mul => " * ",
            AffineOp::Mod => " mod ",
            AffineOp::FloorDiv => " floordiv ",
            AffineOp::CeilDiv => " ceildiv ",
        };
        self.affine_operand(lhs, inputs).text(operator).affine_operand(rhs, inputs)
    }

    /// Writes what is added, as a subtraction if it is negative.
    fn affine_addend(&mut self, term: AffineExpr<'_>, inputs: Inputs<'_>) -> &mut Self {
        match (term.with_constant(AffineOp::Mul), term.as_constant()) {
            (Some((sum, -1)), _) if sum.operands_of(AffineOp::Add).is_some() => {
                self.text(" - ").affine_operand(sum, inputs)
            }
            (Some((base, -1)), _) => self.text(" - ").affine_expr(base, inputs),
            (Some((base, factor @ ..-1)), _) if factor != i64::MIN => {
                self.text(" - ").affine_operand(base, inputs).text(" * ").int(-factor)
            }
            (_, Some(value @ ..0)) if value != i64::MIN => self.text(" - ").int(-value),
            _ => self.text(" + ").affine_expr(term, inputs),
        }
    }
}

impl fmt::Display for AffineExpr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printer::display(self.context, f, |printer| printer.affine_expr(*self, Inputs::default()))
    }
}
