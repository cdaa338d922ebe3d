//! Which divisions cannot have undefined behaviour.

use opsmith_ir::hooks::Speculate;
use opsmith_ir::{Int, Sign, Value};

use super::{
    CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp, FloorDivSIOp, RemSIOp, RemUIOp, known_int,
};

fn is_safe_divisor(divisor: Value<'_>, sign: Sign) -> bool {
    known_int(divisor).is_some_and(|divisor| {
        !divisor.is_zero() && (sign == Sign::Unsigned || divisor != Int::new(divisor.width(), -1))
    })
}

impl Speculate for DivUIOp<'_> {
    fn is_speculatable(&self) -> bool {
        is_safe_divisor(self.rhs(), Sign::Unsigned)
    }
}

impl Speculate for CeilDivUIOp<'_> {
    fn is_speculatable(&self) -> bool {
        is_safe_divisor(self.rhs(), Sign::Unsigned)
    }
}

impl Speculate for RemUIOp<'_> {
    fn is_speculatable(&self) -> bool {
        is_safe_divisor(self.rhs(), Sign::Unsigned)
    }
}

impl Speculate for DivSIOp<'_> {
    fn is_speculatable(&self) -> bool {
        is_safe_divisor(self.rhs(), Sign::Signed)
    }
}

impl Speculate for CeilDivSIOp<'_> {
    fn is_speculatable(&self) -> bool {
        is_safe_divisor(self.rhs(), Sign::Signed)
    }
}

impl Speculate for FloorDivSIOp<'_> {
    fn is_speculatable(&self) -> bool {
        is_safe_divisor(self.rhs(), Sign::Signed)
    }
}

impl Speculate for RemSIOp<'_> {
    fn is_speculatable(&self) -> bool {
        is_safe_divisor(self.rhs(), Sign::Signed)
    }
}
