//! Checks ops against their declarations and hooks.

use opsmith_spec::{Class, Expr};

use crate::types::TypeData;
use crate::{Op, Result, Type};

impl Op<'_> {
    /// Checks this op and all ops inside it.
    pub fn verify(self) -> Result {
        self.walk().try_for_each(|op| {
            op.check_declared()?;
            op.def().and_then(|def| def.verify).map_or(Ok(()), |verify| verify(op))
        })
    }

    /// Checks what the accessors of a typed view rely on.
    pub(crate) fn check_declared(self) -> Result {
        let Some([group]) = self.spec().map(|spec| spec.operands) else { return Ok(()) };
        for (index, ty) in self.operands().types().enumerate() {
            if !holds(&group.constraint.test, ty) {
                let wanted = group.constraint.summary;
                return Err(
                    self.error(format!("operand #{index} must be {wanted}, but got '{ty}'"))
                );
            }
        }
        Ok(())
    }
}

fn holds(test: &Expr<'_>, ty: Type<'_>) -> bool {
    matches!((test, ty.data()),
        (Expr::Is(Expr::Subject, Class::DialectType(wanted)), TypeData::Opaque(name))
            if name.has_name(wanted))
}
