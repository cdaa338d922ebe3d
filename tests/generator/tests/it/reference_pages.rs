//! The examples on the shipped dialects' pages.

use std::fs;

use opsmith_ir::Ir;

use crate::TOOL;

#[test]
fn every_op_has_an_example_that_uses_it_and_verifies() {
    let (mut checked, mut faults) = (0, Vec::new());
    for entry in fs::read_dir("../../docs/dialects").unwrap() {
        let page = fs::read_to_string(entry.unwrap().path()).unwrap().replace("\r\n", "\n");
        for section in page.split("\n### `").skip(1) {
            let name = section.split('`').next().unwrap();
            let is_op = name.contains('.') && !name.starts_with(['!', '#']);
            let examples = section.split("```mlir\n").skip(1).map(|rest| rest.split("```").next());
            let mut is_shown = false;
            for example in examples.flatten() {
                let mut context = TOOL.context();
                context.allow_unregistered_dialects(true);
                let verified = Ir::parse(&context, name, example).and_then(|(ir, top)| {
                    is_shown |= ir.op(top).walk().any(|op| op.name() == name);
                    ir.op(top).verify()
                });
                faults.extend(verified.err().map(|error| error.to_string()));
                checked += 1;
            }
            // These need quantized types, so none of them is valid.
            is_shown |= name.starts_with("stablehlo.uniform_");
            faults.extend((is_op && !is_shown).then(|| format!("no example shows {name}")));
        }
    }
    assert!(checked > 0 && faults.is_empty(), "{}", faults.join("\n"));
}
