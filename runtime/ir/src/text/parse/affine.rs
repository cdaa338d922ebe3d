//! Affine maps and integer sets.

use rustc_hash::FxHashMap;

use super::literals::unsigned;
use super::{Delimiter, Parser};
use crate::base::Result;
use crate::context::Context;
use crate::interned::{AffineExpr, AffineMapAttr, AffineOp, Attr, IntegerSetAttr};
use crate::text::lexer::TokenKind;

/// The dimensions and symbols that expressions may name.
type AffineNames<'a> = FxHashMap<&'a str, AffineExpr<'a>>;

impl<'a> Parser<'a> {
    pub(super) fn affine_map_attr(&mut self) -> Result<Attr<'a>> {
        self.advance();
        self.require("<", " in affine map")?;
        let map = self.affine_map()?;
        self.require(">", " in affine map")?;
        Ok(*map)
    }

    pub(super) fn integer_set_attr(&mut self) -> Result<Attr<'a>> {
        self.advance();
        self.require("<", " in integer set")?;
        let mark = self.position();
        let set = self.map_or_set()?;
        if !set.is::<IntegerSetAttr>() {
            return Err(self.plain_error_at(mark, "expected IntegerSet, but got AffineMap"));
        }
        self.require(">", " in integer set")?;
        Ok(set)
    }

    /// Reads an affine map without its keyword, as in `(d0) -> (d0 + 1)`.
    pub fn affine_map(&mut self) -> Result<AffineMapAttr<'a>> {
        let mark = self.position();
        let map = self.map_or_set()?.cast();
        map.ok_or_else(|| self.plain_error_at(mark, "expected AffineMap, but got IntegerSet"))
    }

    fn map_or_set(&mut self) -> Result<Attr<'a>> {
        let (context, mut names) = (self.context(), AffineNames::default());
        let place = " in dimensional identifier list";
        let dims = self.declare(Delimiter::Paren, place, AffineExpr::dim, &mut names)?;
        let mut symbols = 0;
        if self.at("[") {
            symbols =
                self.declare(Delimiter::Square, " in symbol list", AffineExpr::symbol, &mut names)?;
        }
        if self.eat("->") {
            let mut results = Vec::new();
            self.list_in(Delimiter::Paren, " in affine map range", |parser| {
                parser.affine_sum(&names).map(|expr| results.push(expr))
            })?;
            return AffineMapAttr::get(context, dims, symbols, results).map(Into::into);
        }
        if !self.eat(":") {
            return Err(self.missing("expected '->' or ':'"));
        }
        let mut constraints = Vec::new();
        self.list_in(Delimiter::Paren, " in integer set constraint list", |parser| {
            parser.affine_constraint(&names).map(|constraint| constraints.push(constraint))
        })?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::constant(context, 0), true));
        }
        IntegerSetAttr::get(context, dims, symbols, constraints).map(Into::into)
    }

    /// Reads a list of new names, and gives their number.
    fn declare(
        &mut self,
        delimiter: Delimiter,
        place: &str,
        expr_at: fn(&'a Context, usize) -> AffineExpr<'a>,
        names: &mut AffineNames<'a>,
    ) -> Result<usize> {
        let first = names.len();
        self.list_in(delimiter, place, |parser| {
            let name = parser.peek_keyword();
            let name = name.ok_or_else(|| parser.missing("expected bare identifier"))?;
            if names.insert(name, expr_at(parser.context(), names.len() - first)).is_some() {
                return Err(parser.plain_error(format!("redefinition of identifier '{name}'")));
            }
            parser.advance();
            Ok(())
        })?;
        Ok(names.len() - first)
    }

    fn affine_constraint(&mut self, names: &AffineNames<'a>) -> Result<(AffineExpr<'a>, bool)> {
        let lhs = self.affine_sum(names)?;
        let relation = self.token.text;
        if !(self.eat(">") || self.eat("<") || self.eat("=")) || !self.eat("=") {
            return Err(self.plain_error(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint",
            ));
        }
        let rhs = self.affine_sum(names)?;
        Ok((if relation == "<" { rhs - lhs } else { lhs - rhs }, relation == "="))
    }

    fn affine_sum(&mut self, names: &AffineNames<'a>) -> Result<AffineExpr<'a>> {
        let mut sum = self.affine_product(names, false)?;
        while self.at("+") || self.at("-") {
            let operator = self.advance();
            let term = self.affine_product(names, true)?;
            sum = if operator.text == "+" { sum + term } else { sum - term };
            self.reach_depth(operator.mark, self.depth + sum.depth())?;
        }
        Ok(sum)
    }

    fn affine_product(
        &mut self,
        names: &AffineNames<'a>,
        has_left: bool,
    ) -> Result<AffineExpr<'a>> {
        let mut product = self.affine_operand(names, has_left)?;
        loop {
            let op = match self.token.text {
                "*" => AffineOp::Mul,
                "mod" => AffineOp::Mod,
                "floordiv" => AffineOp::FloorDiv,
                "ceildiv" => AffineOp::CeilDiv,
                _ => return Ok(product),
            };
            let operator = self.advance();
            let rhs = self.affine_operand(names, true)?;
            if !rhs.is_symbolic() && (op != AffineOp::Mul || !product.is_symbolic()) {
                let operand = match op {
                    AffineOp::Mul => "at least one of the multiply operands".into(),
                    _ => format!("right operand of {}", operator.text),
                };
                let message = format!(
                    "non-affine expression: {operand} has to be either a constant or symbolic"
                );
                return Err(self.plain_error_at(operator.mark, message));
            }
            product = AffineExpr::binary(op, product, rhs);
            self.reach_depth(operator.mark, self.depth + product.depth())?;
        }
    }

    fn affine_operand(
        &mut self,
        names: &AffineNames<'a>,
        has_left: bool,
    ) -> Result<AffineExpr<'a>> {
        let leaf = match (self.token.kind, self.token.text) {
            (TokenKind::Value, _) => Err(self.missing("unexpected ssa identifier")),
            (TokenKind::Word, name) => {
                names.get(name).copied().ok_or_else(|| self.missing("use of undeclared identifier"))
            }
            (TokenKind::Integer, _) => unsigned(self.token)
                .map(|value| AffineExpr::constant(self.context(), value))
                .ok_or_else(|| self.plain_error("constant too large for index")),
            (_, "-") => {
                self.advance();
                return self.nested(|parser| parser.affine_operand(names, has_left)).map(|e| -e);
            }
            (_, "(") => {
                self.advance();
                if self.at(")") {
                    return Err(self.plain_error("no expression inside parentheses"));
                }
                let inner = self.nested(|parser| parser.affine_sum(names))?;
                return self.require(")", "").map(|()| inner);
            }
            _ if has_left => Err(self.plain_error("missing right operand of binary operator")),
            (_, "+" | "*") => Err(self.plain_error("missing left operand of binary operator")),
            _ => Err(self.plain_error("expected affine expression")),
        }?;
        self.advance();
        Ok(leaf)
    }
}
