//! Any text gets an error, or else is IR that reads back and stays valid under the passes.

#![no_main]

use opsmith_ir::passes::{CANONICALIZE, CSE};
use opsmith_ir::{Context, Ir, PrintOptions};

fn context() -> Context {
    let mut context = opsmith_opt::Tool::new("fuzz").context();
    context.allow_unregistered_dialects(true);
    context
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let first = context();
    let Ok((mut ir, top)) = Ir::parse(&first, "fuzz.mlir", text) else { return };
    let is_valid = ir.op(top).verify().is_ok();
    ir.op(top).to_text(PrintOptions::default());
    if !is_valid {
        return;
    }
    let generic = ir.op(top).to_text(PrintOptions::default().generic(true));
    if let Err(error) = Ir::parse(&context(), "generic.mlir", &generic) {
        panic!("{error}\n{generic}");
    }
    for pass in [CSE, CANONICALIZE] {
        pass.run(&mut ir, top).unwrap();
    }
});
