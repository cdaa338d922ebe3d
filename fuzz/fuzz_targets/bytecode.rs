//! Any bytecode gets an error, or else is IR that can be verified, printed and written again.

#![no_main]

use opsmith_ir::bytecode::{WriteOptions, is_bytecode};
use opsmith_ir::{Ir, PrintOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !is_bytecode(bytes) {
        return;
    }
    let mut context = opsmith_opt::Tool::new("fuzz").context();
    context.allow_unregistered_dialects(true);
    let Ok((ir, top)) = Ir::read(&context, "fuzz.mlirbc", bytes.to_vec()) else { return };
    let is_valid = ir.op(top).verify().is_ok();
    ir.op(top).to_text(PrintOptions::default());
    let Ok(written) = ir.op(top).to_bytecode(WriteOptions::default()) else { return };
    if is_valid {
        let (copy, copy_top) = Ir::read(&context, "copy.mlirbc", written.to_vec()).unwrap();
        let options = PrintOptions::default().generic(true).debug_info(true);
        assert_eq!(copy.op(copy_top).to_text(options), ir.op(top).to_text(options));
    }
});
