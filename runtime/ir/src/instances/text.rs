//! Prints an instance, and reads it back.

use super::{Instance, Subject};
use crate::base::Diagnostic;
use crate::graph::{Ir, OpId};
use crate::text::{PrintOptions, has_custom_form};

/// How the printer chose to write an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// In its own syntax, or in the generic form for want of one.
    Usual,
    /// In the generic form, since its format would not have read back.
    Fallback,
}

impl Instance<'_> {
    /// Checks that a valid instance reads back as the same IR, however it is printed.
    pub fn check_text(&mut self) -> Result<Form, Diagnostic> {
        let usual = PrintOptions::default().assume_verified(true);
        let texts = [usual, usual.local_scope(true).debug_info(true), usual.generic(true)]
            .map(|options| self.ir.op(self.top).to_text(options));
        let wanted = canonical_text(&mut self.ir, self.top);
        for text in &texts {
            let fault = |problem| {
                Diagnostic::error(format!("it is printed as\n\n{}\n\n{problem}", text.trim_end()))
            };
            let (mut ir, top) = Ir::parse(self.ir.context(), "printed", text)
                .map_err(|error| fault(format!("which does not read back: {error}")))?;
            let found = canonical_text(&mut ir, top);
            if found != wanted {
                return Err(fault(format!("which reads back as\n\n{found}")));
            }
        }
        let generic_start = match self.subject {
            Subject::Op(def)
                if has_custom_form(self.ir.context(), self.ir.op(self.op).op_name()) =>
            {
                format!("\"{}\"(", def.name())
            }
            Subject::Op(_) => return Ok(Form::Usual),
            Subject::Type(def) | Subject::Attr(def) => def.name().replacen('.', "<\"", 1) + "\"{",
        };
        Ok(if texts[0].contains(&generic_start) { Form::Fallback } else { Form::Usual })
    }
}

/// The generic form, once each attribute that only reads as its default is absent. A format does
/// not tell the two apart.
fn canonical_text(ir: &mut Ir<'_>, top: OpId) -> String {
    let mut defaults = Vec::new();
    for op in ir.op(top).walk() {
        for (slot, spec) in op.info().declared_attrs().iter().enumerate() {
            let is_optional = matches!(spec.presence, opsmith_spec::Presence::OptionalOr(_));
            if is_optional && op.slots()[slot] == op.prepared().defaults[slot] {
                defaults.push((op.id(), slot));
            }
        }
    }
    for (op, slot) in defaults {
        ir.set_slot(op, slot, None);
    }
    ir.op(top).to_text(PrintOptions::default().generic(true).local_scope(true))
}
