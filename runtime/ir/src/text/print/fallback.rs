//! Keeps the promise that all text reads back, where a format alone does not.
//!
//! What is not sure to read back is rehearsed, and is written in the generic form if it does not.

use opsmith_spec::readback::Token;

use super::Printer;
use super::aliases::Aliased;
use crate::base::recurse;
use crate::dialect::ParamDef;
use crate::graph::{Op, OpId};
use crate::interned::AttrId;
use crate::text::format::{self, Readback};
use crate::text::rehearsal::Rehearsal;

/// What the outcome of a rehearsal is kept under.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rehearsed {
    Op(OpId),
    TypeOrAttr(Aliased),
}

impl Printer<'_> {
    /// Whether an op is to be written in its custom form.
    #[inline]
    pub(super) fn takes_custom_form(&mut self, op: Op<'_>) -> bool {
        self.name_if_shared(op);
        if self.options.generic
            || !format::has_custom_form(self.context, op.op_name())
            || op.check_declared().is_err()
            || !format::fits_custom_form(op)
        {
            return false;
        }
        // The search for aliases throws its text away.
        if self.aliases.is_collecting() {
            return true;
        }
        let readback = Readback::of(op);
        if readback.is_sure(op)
            && !(readback.is_open_ended() && self.may_take_from_next(op, readback))
        {
            return true;
        }
        self.op_reads_back(op)
    }

    fn may_take_from_next(&self, op: Op<'_>, readback: &Readback) -> bool {
        match op.next() {
            _ if self.options.debug_info => readback.may_take(Token::Literal("loc")),
            Some(next) if next.results().is_empty() => {
                // It may also be a terminator that is left out.
                [Token::String, Token::Literal(self.short_name(next.name())), Token::Literal("}")]
                    .into_iter()
                    .any(|token| readback.may_take(token))
            }
            Some(_) => readback.may_take(Token::Value),
            None => readback.may_take(Token::Block) || readback.may_take(Token::Literal("}")),
        }
    }

    #[cold]
    fn op_reads_back(&mut self, op: Op<'_>) -> bool {
        if let Some(&known) = self.rehearsed.get(&Rehearsed::Op(op.id())) {
            return known;
        }
        let (text, rehearsal) = self.rehearse(|printer| {
            printer.text("(").values(op.operands()).text(")");
            printer.text("[").list(op.successors(), Self::successor).text("] ");
            format::print_op(printer.op_name(op.name()), op);
            printer.text("\n");
        });
        let dialect = self.default_dialect;
        let reads_before =
            |next: &str| rehearsal.reads_as_op(&format!("{text}{next}"), text.len(), op, dialect);
        let reads_back = match op.next() {
            _ if self.options.debug_info => reads_before("loc(unknown)"),
            Some(next) if next.results().is_empty() => {
                let name = self.short_name(next.name());
                let before_custom = reads_before(name);
                let before_generic = reads_before(&format!("\"{name}\"()"));
                // Only if it matters is the next op rehearsed too.
                let is_custom =
                    before_custom != before_generic && recurse(|| self.takes_custom_form(next));
                (if is_custom { before_custom } else { before_generic })
                    && (next.next().is_some() || reads_before("}"))
            }
            Some(_) => reads_before("%next = "),
            None if op.block().is_some_and(|block| block.next().is_some()) => {
                reads_before("^next:")
            }
            None => reads_before("}"),
        };
        self.rehearsed.insert(Rehearsed::Op(op.id()), reads_back);
        reads_back
    }

    /// Writes a dialect's type or attribute. `body` writes what follows the mnemonic.
    pub(super) fn instance(
        &mut self,
        key: Aliased,
        def: &'static ParamDef,
        params: &[Option<AttrId>],
        body: impl Fn(&mut Self),
    ) -> &mut Self {
        let context = self.context;
        let sigil = if matches!(key, Aliased::Type(_)) { "!" } else { "#" };
        let (dialect, mnemonic) = def.name().split_once('.').unwrap_or((def.name(), ""));
        let custom = |printer: &mut Self| {
            printer.dialect_symbol(sigil, dialect, |printer| body(printer.text(mnemonic)));
        };
        let is_sure = self.aliases.is_collecting()
            || def.syntax.is_some()
            || context.def_proof(def).is_none_or(|proof| proof.get(context, def).doubts.is_empty());
        if is_sure || self.instance_reads_back(key, def, params, custom) {
            custom(self);
            return self;
        }
        let entries = def.spec.params.iter().zip(params);
        let entries = entries.filter_map(|(spec, value)| Some((spec.name.as_bytes(), (*value)?)));
        self.text(sigil).text(dialect).text("<").string(mnemonic).text("{");
        self.list(entries, |printer, (name, value)| printer.entry(name, value)).text("}>")
    }

    #[cold]
    fn instance_reads_back(
        &mut self,
        key: Aliased,
        def: &'static ParamDef,
        params: &[Option<AttrId>],
        custom: impl FnOnce(&mut Self),
    ) -> bool {
        if let Some(&known) = self.rehearsed.get(&Rehearsed::TypeOrAttr(key)) {
            return known;
        }
        let (text, rehearsal) = self.rehearse(custom);
        let reads_back = rehearsal.reads_as_params(&text, self.context, def, params);
        self.rehearsed.insert(Rehearsed::TypeOrAttr(key), reads_back);
        reads_back
    }

    /// Lets `print` write aside.
    fn rehearse(&mut self, print: impl FnOnce(&mut Self)) -> (String, Rehearsal) {
        let out = std::mem::take(&mut self.out);
        let outer = self.rehearsal.replace(Rehearsal::default());
        // Text from the memo would not tell which aliases it has.
        let memo = self.memo.take();
        print(self);
        self.memo = memo;
        let rehearsal = std::mem::replace(&mut self.rehearsal, outer).unwrap_or_default();
        (std::mem::replace(&mut self.out, out), rehearsal)
    }
}
