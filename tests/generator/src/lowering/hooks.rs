//! What stands in for the C++ of the rules.

use opsmith_dialects::arith::ConstantOp;
use opsmith_ir::*;

use super::*;

// C++: (isSmall($0))
impl IsSmallRuleHook for RuleHooks {
    fn is_small<'a>(_: &'a Context, the_0: Attr<'a>) -> Option<bool> {
        Some(the_0.to_i64()? < 100)
    }
}

// C++: widen($0, $1.getType())
impl WidenedRuleHook for RuleHooks {
    fn widened<'a>(context: &'a Context, the_0: Attr<'a>, the_1: Value<'a>) -> Option<Attr<'a>> {
        Some(*IntegerAttr::get(context, the_1.ty(), the_0.to_i64()?).ok()?)
    }
}

// C++: $_builder.create<ZeroOp>($_loc, $0.getType())
impl ZeroRuleHook for RuleHooks {
    fn zero(the_builder: &mut Builder<'_, '_>, the_0: ValueId) -> Result<ValueId> {
        let zero = IntegerAttr::get(the_builder.context(), the_builder.value(the_0).ty(), 0)?;
        Ok(ConstantOp::build(the_builder, zero)?.result())
    }
}
