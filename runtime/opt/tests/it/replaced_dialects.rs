//! A user's dialect may have the name of one that is newer than their program.

use std::fs;

use opsmith_ir::dialect::{Dialect, OpDef};
use opsmith_ir::spec::{OpSpec, SHIPPED_DIALECTS};
use opsmith_ir::{Context, Ir};
use opsmith_opt::Tool;

use crate::command::opt;

#[test]
fn a_compiled_one_takes_its_place_in_any_order() {
    static OWN_OP: OpDef = OpDef::new(OpSpec::new("tensor.own"));
    static OWN: Dialect = Dialect::new("tensor", &[&OWN_OP]);
    static TOOL: Tool = Tool::new("own").dialects(&[&OWN]);
    let mut later = Context::new();
    opsmith_dialects::ALL.iter().chain([&&OWN]).for_each(|dialect| later.register(dialect));

    for context in [TOOL.context(), later] {
        assert!(Ir::parse(&context, "own.mlir", "\"tensor.own\"() : () -> ()").is_ok());
        assert!(Ir::parse(&context, "ours.mlir", "%0 = tensor.empty() : tensor<4xi8>").is_err());
    }
}

#[test]
fn a_loaded_one_takes_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("math.ops");
    let own = r#"include "prelude.ops"
        def Own : Dialect { let name = "math"; }
        def SqrtOp : Op<Own, "sqrt"> { let assemblyFormat = "`of` `nothing` attr-dict"; }"#;
    fs::write(&path, own).unwrap();
    let load = ["--load", path.to_str().unwrap()];
    opt(&load, "math.sqrt of nothing")
        .success()
        .stdout_eq("module {\n  math.sqrt of nothing\n}\n\n");
    opt(&load, "func.func @f(%x: f32) { %0 = math.exp %x : f32  return }").code(1);
}

#[test]
fn each_shipped_dialect_that_is_off_is_named_as_a_feature() {
    let mut context = Context::new();
    context.register(&opsmith_dialects::builtin::DIALECT);
    for name in
        opsmith_dialects::ALL.iter().map(|dialect| dialect.name()).filter(|&name| name != "builtin")
    {
        assert!(SHIPPED_DIALECTS.contains(&name));
        let error =
            Ir::parse(&context, "off.mlir", &format!("{name}.op")).err().unwrap().to_string();
        assert!(error.contains("feature"), "{error}");
    }
}

#[test]
fn an_unregistered_one_still_passes_through() {
    let input = r#"%0 = "tensor.own"() {kind = #linalg.own<1>} : () -> !index.own<2>"#;
    opt(&["--allow-unregistered-dialect"], input)
        .success()
        .stdout_eq(format!("module {{\n  {input}\n}}\n\n"));
    opt(&[], r#""tensor.own"() : () -> ()"#).code(1);
    // These were never anyone else's.
    opt(&["--allow-unregistered-dialect"], r#""arith.own"() : () -> ()"#).code(1);
}
