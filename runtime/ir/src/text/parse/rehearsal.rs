//! Reads what the printer has written on trial, and compares it with the original.

use smallvec::SmallVec;

use super::{Delimiter, Parser};
use crate::base::Result;
use crate::context::Context;
use crate::declared::storage::default_of;
use crate::dialect::ParamDef;
use crate::graph::{BlockId, Op, OpId, Region, ValueId};
use crate::interned::{Attr, AttrId};
use crate::text::lexer::TokenKind;
use crate::text::rehearsal::Rehearsal;

impl Rehearsal {
    /// Whether `text` holds the same op, which ends at the offset `end`. It starts with the op's
    /// operands in parentheses and its successors in square brackets.
    pub(in crate::text) fn reads_as_op(
        &self,
        text: &str,
        end: usize,
        op: Op<'_>,
        default_dialect: &'static str,
    ) -> bool {
        let mut parser = self.parser(op.context(), text);
        parser.default_dialect = default_dialect;
        let read = parser.rehearsed_op(op);
        let Ok((operands, successors, id)) = parser.finish(read) else { return false };
        let read = parser.ir.op(id);
        let is_same_region = |(read, original): (Region<'_>, Region<'_>)| {
            (original.is_empty() || self.regions.contains(&original.id()))
                && read.is_empty() == original.is_empty()
                && read.arguments().types().eq(original.arguments().types())
        };
        let slots = 0..op.slots().len();
        parser.position().offset() == end
            && read.op_name() == op.op_name()
            && read.operands().ids() == operands
            && read.successors().map(|block| block.id()).eq(successors)
            && read.results().types().eq(op.results().types())
            && read.extra_attrs() == op.extra_attrs()
            && slots.into_iter().all(|slot| read.slot_or_default(slot) == op.slot_or_default(slot))
            && read.regions().len() == op.regions().len()
            && read.regions().zip(op.regions()).all(is_same_region)
    }

    /// Whether `text` is the type or attribute with these parameters.
    pub(in crate::text) fn reads_as_params(
        &self,
        text: &str,
        context: &Context,
        def: &'static ParamDef,
        params: &[Option<AttrId>],
    ) -> bool {
        let mut parser = self.parser(context, text);
        let Some(read) = parser.params_of_symbol(def) else { return false };
        let is_same = |slot: usize| {
            let default = || default_of(context, &def.spec.params[slot]).map(Attr::id);
            // The type after an attribute's colon is no part of its format.
            def.spec.self_type == Some(slot as u16) || read[slot].or_else(default) == params[slot]
        };
        parser.token.kind == TokenKind::End
            && parser.lexer.fault.is_none()
            && (0..params.len()).all(is_same)
    }

    fn parser<'a>(&'a self, context: &'a Context, text: &'a str) -> Parser<'a> {
        let mut parser = Parser::new(context, "-", text, 1);
        for (name, value) in &self.aliases {
            parser.aliases.define(name, context.attr(*value));
        }
        for &(number, attr) in &self.distinct {
            parser.distinct.extend(context.attr(attr).cast().map(|attr| (number as u64, attr)));
        }
        parser.resources.extend(self.resources.iter().map(|(name, id)| (name.as_str(), *id)));
        parser
    }
}

impl Parser<'_> {
    fn rehearsed_op(
        &mut self,
        original: Op<'_>,
    ) -> Result<(Vec<ValueId>, SmallVec<[BlockId; 2]>, OpId)> {
        let mut operands = Vec::new();
        for (name, ty) in
            self.operands(Delimiter::Paren)?.into_iter().zip(original.operands().types())
        {
            operands.push(self.resolve(name, ty)?);
        }
        let mut successors = SmallVec::new();
        self.list(Delimiter::Square, |parser| parser.successor().map(|it| successors.push(it)))?;
        self.names_results = !original.results().is_empty();
        Ok((operands, successors, self.custom_op()?))
    }
}
