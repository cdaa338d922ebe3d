//! What the ops do when a program runs.

use opsmith_ir::Context;
use opsmith_ir::run::Stop;

use super::UnrealizedConversionCastOp;

pub(crate) fn attach(context: &mut Context) {
    context.attach_meaning::<UnrealizedConversionCastOp<'static>>(|op, machine| {
        let (data, results) = (machine.take_all(op.operands()), op.results());
        if data.len() != results.len()
            || !data.iter().zip(results.types()).all(|(datum, ty)| datum.fits(ty))
        {
            return Err(machine.stop(
                Stop::NoMeaning,
                "has no meaning, unless its operands fit its results as they are",
            ));
        }
        machine.set_all(results, data);
        Ok(())
    });
}
