//! Affine maps and integer sets.

use rustc_hash::FxHashMap;

use super::literals::unsigned;
use super::{Delimiter, OperandVec, Parser};
use crate::base::Result;
use crate::context::Context;
use crate::interned::{AffineExpr, AffineMapAttr, AffineOp, Attr, IntegerSetAttr};
use crate::text::lexer::TokenKind;

/// The dimensions and symbols that expressions may name.
#[derive(Default)]
struct AffineNames<'a> {
    declared: FxHashMap<&'a str, AffineExpr<'a>>,
    /// Where values stand for them, those that have been seen.
    values: Option<NamedValues<'a>>,
}

#[derive(Default)]
struct NamedValues<'a> {
    seen: FxHashMap<(&'a str, u32), AffineExpr<'a>>,
    dims: OperandVec<'a>,
    symbols: OperandVec<'a>,
}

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

    /// Reads expressions over values, as in `[%i + 1, symbol(%n) - %j]`. Gives their map, and its
    /// operands: the dimensions and then the symbols, each where it is first named.
    ///
    /// With [`Delimiter::None`] it reads just one expression.
    pub fn affine_map_of_values(
        &mut self,
        delimiter: Delimiter,
    ) -> Result<(AffineMapAttr<'a>, OperandVec<'a>)> {
        let mut names = AffineNames { values: Some(NamedValues::default()), ..Default::default() };
        let mut results = Vec::new();
        let mut result =
            |parser: &mut Self| parser.affine_sum(&mut names).map(|it| results.push(it));
        match delimiter {
            Delimiter::None => result(self)?,
            _ => self.list_in(delimiter, " in affine map", result)?,
        }
        let NamedValues { mut dims, symbols, .. } = names.values.unwrap_or_default();
        let map = AffineMapAttr::get(self.context(), dims.len(), symbols.len(), results)?;
        dims.extend(symbols);
        Ok((map, dims))
    }

    /// Reads `%value` or `symbol(%value)`. The first use of a value settles which it is.
    fn affine_value(&mut self, values: &mut NamedValues<'a>) -> Result<AffineExpr<'a>> {
        let (context, is_symbol) = (self.context(), self.eat("symbol"));
        if is_symbol {
            self.require("(", " at start of SSA symbol")?;
            if !self.at_operand() {
                return Err(self.missing("expected ssa identifier"));
            }
        }
        let operand = self.operand()?;
        if is_symbol {
            self.require(")", " at end of SSA symbol")?;
        }
        Ok(*values.seen.entry((operand.name, operand.number)).or_insert_with(|| {
            if is_symbol {
                values.symbols.push(operand);
                AffineExpr::symbol(context, values.symbols.len() - 1)
            } else {
                values.dims.push(operand);
                AffineExpr::dim(context, values.dims.len() - 1)
            }
        }))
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
                parser.affine_sum(&mut names).map(|expr| results.push(expr))
            })?;
            return AffineMapAttr::get(context, dims, symbols, results).map(Into::into);
        }
        if !self.eat(":") {
            return Err(self.missing("expected '->' or ':'"));
        }
        let mut constraints = Vec::new();
        self.list_in(Delimiter::Paren, " in integer set constraint list", |parser| {
            parser.affine_constraint(&mut names).map(|constraint| constraints.push(constraint))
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
        let first = names.declared.len();
        self.list_in(delimiter, place, |parser| {
            let name = parser.peek_keyword();
            let name = name.ok_or_else(|| parser.missing("expected bare identifier"))?;
            let expr = expr_at(parser.context(), names.declared.len() - first);
            if names.declared.insert(name, expr).is_some() {
                return Err(parser.plain_error(format!("redefinition of identifier '{name}'")));
            }
            parser.advance();
            Ok(())
        })?;
        Ok(names.declared.len() - first)
    }

    fn affine_constraint(&mut self, names: &mut AffineNames<'a>) -> Result<(AffineExpr<'a>, bool)> {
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

    fn affine_sum(&mut self, names: &mut AffineNames<'a>) -> Result<AffineExpr<'a>> {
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
        names: &mut AffineNames<'a>,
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
        names: &mut AffineNames<'a>,
        has_left: bool,
    ) -> Result<AffineExpr<'a>> {
        if let Some(values) = &mut names.values
            && (self.at_operand() || self.at("symbol"))
        {
            return self.affine_value(values);
        }
        let leaf = match (self.token.kind, self.token.text) {
            (TokenKind::Value, _) => Err(self.missing("unexpected ssa identifier")),
            (TokenKind::Word, name) => names
                .declared
                .get(name)
                .copied()
                .ok_or_else(|| self.missing("use of undeclared identifier")),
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
