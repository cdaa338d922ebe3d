//! Ops: their results, the generic form, and the way into custom forms.

use opsmith_spec::Trait;
use smallvec::SmallVec;

use super::literals::unsigned;
use super::locations::Located;
use super::types::integer_type_name;
use super::{Delimiter, Operand, Parser};
use crate::base::{Diagnostic, Result};
use crate::declared;
use crate::graph::{BlockId, InsertPoint, OpId, OpName, OpState};
use crate::interned::{Attr, DictionaryAttr, FunctionType};
use crate::text::format;
use crate::text::lexer::{Token, TokenKind};
use crate::text::{Mark, default_dialect_on_input, top_level_dialect};

/// The names before an op's `=`, each with the number of results that it stands for.
type ResultNames<'a> = SmallVec<[(Token<'a>, u64); 2]>;

impl<'a> Parser<'a> {
    /// Reads an op, and puts it at the end of a block.
    pub(super) fn operation(&mut self, block: BlockId) -> Result {
        let start = self.position();
        let mut names = ResultNames::new();
        if self.at_operand() {
            self.list(Delimiter::None, |parser| parser.result_name().map(|name| names.push(name)))?;
            self.require("=", " after SSA name")?;
        }
        self.names_results = !names.is_empty();
        let op = match self.token.kind {
            TokenKind::Word if integer_type_name(self.token.text).is_none() => self.custom_op()?,
            TokenKind::String => self.generic_op()?,
            _ => return Err(self.missing("expected operation name in quotes")),
        };
        self.ir.link_op(op, block, InsertPoint::End(block));
        if let Some(location) = self.eat_trailing_location()? {
            self.set_location(Located::Op(op), location)?;
        }
        if names.is_empty() { Ok(()) } else { self.bind_results(start, op, &names) }
    }

    fn result_name(&mut self) -> Result<(Token<'a>, u64)> {
        let name = self.eat_kind(TokenKind::Value);
        let name = name.ok_or_else(|| self.missing("expected valid ssa identifier"))?;
        if !self.eat(":") {
            return Ok((name, 1));
        }
        if self.token.kind != TokenKind::Integer {
            return Err(self.missing("expected integer number of results"));
        }
        let Some(count @ 1..) = unsigned(self.token) else {
            return Err(self.plain_error("expected named operation to have at least 1 result"));
        };
        self.advance();
        Ok((name, count))
    }

    fn bind_results(&mut self, mark: Mark, op: OpId, names: &ResultNames<'a>) -> Result {
        let defined = self.ir.op(op).results().len() as u64;
        let named = names.iter().map(|&(_, count)| count).fold(0, u64::saturating_add);
        if defined == 0 {
            return Err(self.plain_error_at(mark, "cannot name an operation with no results"));
        }
        if defined != named {
            let message =
                format!("operation defines {defined} results but was provided {named} to bind");
            return Err(self.plain_error_at(mark, message));
        }
        let mut index = 0;
        for &(name, count) in names {
            for number in 0..count as u32 {
                let value = self.ir.op(op).results().ids()[index];
                self.define(Operand { name: name.text, number, mark: name.mark }, value)?;
                index += 1;
            }
        }
        Ok(())
    }

    /// The op that a keyword or a string names.
    fn op_name(&mut self, token: Token<'a>) -> OpName {
        let is_short = token.kind == TokenKind::Word && !token.text.contains('.');
        // Not `""`: comparing empty strings makes `memcmp` probe an unmapped page, which is slow.
        let key = (is_short.then_some(self.default_dialect), token.text);
        if let Some(&name) = self.op_names.get(&key) {
            return name;
        }
        let name = match key.0 {
            Some(dialect) => self.context().op_name(&format!("{dialect}.{}", token.text)),
            None => self.context().op_name(self.spelled(token.text).value()),
        };
        self.op_names.insert(key, name);
        name
    }

    pub(super) fn custom_op(&mut self) -> Result<OpId> {
        let token = self.advance();
        let name = self.op_name(token);
        let Some(def) = self.context().op_info(name).def else {
            return Err(self.unknown_op(token, name));
        };
        let mut state = OpState::new(name, self.location_at(token.mark));
        let outer = (self.custom_op, self.name_mark, self.default_dialect);
        (self.custom_op, self.name_mark) = (Some(def.spec.name), token.mark);
        if !def.spec.regions.is_empty() {
            self.default_dialect = default_dialect_on_input(&def.spec);
        }
        let context = self.context();
        format::parse_op(self, def, &mut state)
            .unwrap_or_else(|| Err(format::no_custom_form(context, name)))
            .map_err(|error| self.locate(token.mark, error))?;
        (self.custom_op, self.name_mark, self.default_dialect) = outer;
        Ok(self.ir.create_op(&state))
    }

    #[cold]
    fn unknown_op(&self, token: Token<'_>, name: OpName) -> Diagnostic {
        let (context, written) = (self.context(), token.text);
        let info = context.op_info(name);
        let tried = match &*info.name {
            full if full == written => String::new(),
            full => format!(" (tried '{full}' as well)"),
        };
        if info.dialect.is_none() {
            let dialect = info.name.split('.').next().unwrap_or_default();
            if let Some(message) = context.absence(dialect) {
                return self.plain_error_at(token.mark, message);
            }
            let message =
                format!("Dialect `{dialect}' not found for custom op '{written}' {tried}");
            let mut known: Vec<_> = context.dialects().map(|dialect| dialect.name).collect();
            known.sort_unstable();
            let note = format!("Available dialects: {}. {}", known.join(", "), how_to_add(dialect));
            return self.plain_error_at(token.mark, message).note(note);
        }
        let error =
            self.plain_error_at(token.mark, format!("custom op '{written}' is unknown{tried}"));
        // Such an op has moved from the top-level dialect to one of its own, as `func` did in 2022.
        let mnemonic =
            written.strip_prefix(&format!("{}.", top_level_dialect(context))).unwrap_or(written);
        match context.op_def(&format!("{mnemonic}.{mnemonic}")) {
            Some(moved) => error.note(format!("`{written}` is now written `{}`", moved.spec.name)),
            None => error,
        }
    }

    fn generic_op(&mut self) -> Result<OpId> {
        let (context, token) = (self.context(), self.token);
        let name = self.op_name(token);
        let info = context.op_info(name);
        if info.name.is_empty() {
            return Err(self.plain_error("empty operation name is invalid"));
        }
        if info.def.is_none() && info.name.contains('\0') {
            return Err(self.plain_error("null character not allowed in operation name"));
        }
        self.advance();
        if info.dialect.is_none() && !context.allows_unregistered_dialects() {
            let dialect = info.name.split('.').next().unwrap_or_default();
            if let Some(message) = context.absence(dialect) {
                return Err(self.plain_error_at(token.mark, message));
            }
            let mut message = "operation being parsed with an unregistered dialect. If this is \
                               intended, please use -allow-unregistered-dialect with the MLIR tool used"
                .to_owned();
            if opsmith_spec::SHIPPED_DIALECTS.contains(&dialect) {
                message = format!("{message}. {}", how_to_add(dialect));
            }
            return Err(self.plain_error(message));
        }
        let mut state = OpState::new(name, self.location_at(token.mark));
        self.require("(", " to start operand list")?;
        let operands = self.operands(Delimiter::None)?;
        self.require(")", " to end operand list")?;
        if self.at("[") {
            if info.def.is_some_and(|def| !def.spec.traits.contains(&Trait::Terminator)) {
                return Err(self.plain_error("successors in non-terminator"));
            }
            self.generic_successors(&mut state)?;
        }
        let mut properties = None;
        if self.eat("<") {
            properties = Some(self.attr()?);
            self.require(">", " to close properties")?;
        }
        if self.eat("(") {
            self.list(Delimiter::None, |parser| {
                parser.region(&[]).map(|id| state.regions.push(id))
            })?;
            self.require(")", " to end region list")?;
        }
        let entries = if self.at("{") { self.entries()? } else { SmallVec::new() };
        self.generic_signature(&operands, &mut state)?;

        let error = |message| self.plain_error_at(token.mark, message);
        for &(key, value) in entries.iter().filter(|_| properties.is_none()) {
            declared::check_written_attr(context, name, key.value(), value)
                .map_err(|fault| error(format!("'{}' op {}", info.name, fault.message())))?;
        }
        if !entries.is_empty() {
            state.set_attrs(DictionaryAttr::get(context, entries));
        }
        let invalid = |attr: Attr<'_>, fault: Diagnostic| {
            error(format!("invalid properties {attr} for op {}: {}", info.name, fault.message()))
        };
        if let Some(attr) = properties {
            state.set_properties(context, attr).map_err(|fault| invalid(attr, fault))?;
        }
        Ok(self.ir.create_op(&state))
    }

    fn generic_successors(&mut self, state: &mut OpState) -> Result {
        self.advance();
        if self.at("]") {
            return Err(self.missing("expected list element"));
        }
        self.list_until("]", |parser| parser.successor().map(|block| state.successors.push(block)))
    }

    fn generic_signature(&mut self, operands: &[Operand<'a>], state: &mut OpState) -> Result {
        self.require(":", " followed by operation type")?;
        let mark = self.position();
        let (inputs, results) = if self.at("(") {
            self.signature()?
        } else {
            let ty = self.ty()?.cast::<FunctionType>();
            let ty = ty.ok_or_else(|| self.plain_error_at(mark, "expected function type"))?;
            (ty.inputs().iter().collect(), ty.results().iter().collect())
        };
        if inputs.len() != operands.len() {
            let (wanted, found) = (operands.len(), inputs.len());
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("expected {wanted} operand type{plural} but had {found}");
            return Err(self.plain_error_at(mark, message));
        }
        state.result_types.extend(results.iter().map(|ty| ty.id()));
        self.resolve_all(operands, inputs, mark, state)
    }
}

/// What to do about a dialect that is not registered.
pub(crate) fn how_to_add(dialect: &str) -> String {
    if opsmith_spec::SHIPPED_DIALECTS.contains(&dialect) {
        return format!(
            "`{dialect}` ships with opsmith: turn on the Cargo feature `{dialect}` of opsmith-opt or \
             opsmith-dialects, and register it"
        );
    }
    format!(
        "Register `{dialect}`, give its definitions with `--load FILE`, or write its ops in the \
         generic form and pass --allow-unregistered-dialect"
    )
}
