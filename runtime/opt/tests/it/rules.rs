//! Rewrite rules that are loaded from their definitions.

use std::path::{Path, PathBuf};

use opsmith_ir::patterns::{RewriteOptions, TypeConverter};
use opsmith_ir::{Ir, TypeId};
use opsmith_opt::{Config, load_patterns};
use opsmith_transforms::Conversion;

use crate::TOOL;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/patterns")
}

#[test]
fn rule_files() {
    TOOL.with_load().test(folder());
}

#[test]
fn a_rule_that_fails_takes_back_what_it_built() {
    let mut context = TOOL.context();
    let (rules, _) =
        load_patterns(&mut context, &Config::new(), folder().join("results.ops")).unwrap();
    let text = "func.func @f(%a: f32) -> f32 {
        %0 = toy.blend %a, %a {mode = 0 : i32} : f32
        return %0 : f32
    }";
    let (mut ir, top) = Ir::parse(&context, "text", text).unwrap();
    let before = ir.op(top).to_string();
    assert!(rules.apply(&mut ir, top).is_err());
    assert_eq!(ir.op(top).to_string(), before);
}

#[test]
fn a_trace_says_what_stopped_each_rule() {
    let mut context = TOOL.context();
    context.trace_patterns(true);
    let (rules, _) =
        load_patterns(&mut context, &Config::new(), folder().join("results.ops")).unwrap();
    let text = "func.func @f(%a: i64, %b: i64, %c: f32) -> (i64, i64, i64, f32) {
        %0 = toy.sub %a, %b : i64
        %1 = toy.sub %a, %a : i64
        %2 = toy.shift %a {amount = 1} : i64
        %3 = toy.mul %c, %c : f32
        return %0, %1, %2, %3 : i64, i64, i64, f32
    }";
    let (mut ir, top) = Ir::parse(&context, "text", text).unwrap();
    rules.apply_with(&mut ir, top, RewriteOptions::default().fold(false)).unwrap();
    let trace: Vec<_> = ir.take_notices().iter().map(ToString::to_string).collect();
    for wanted in [
        "pattern 'Better' does not apply to 'toy.sub': the two `$a` differ",
        "pattern 'Nested' does not apply to 'toy.sub': `$a` is not 32-bit signless integer",
        "pattern 'Better' fired on 'toy.sub'",
        "the operand `input` of 'toy.shift' is not defined by 'toy.shift'",
        "the operand `lhs` of 'toy.mul' is not 8-bit signless integer",
        "pattern 'Compiled' does not apply to 'toy.mul': it needs the code `call`",
    ] {
        assert!(trace.iter().any(|line| line.contains(wanted)), "no `{wanted}` in {trace:#?}");
    }
    let skipped: Vec<_> = context.unchecked().iter().map(|skipped| skipped.owner).collect();
    assert_eq!(skipped, ["Compiled"]);
}

#[test]
fn under_a_conversion_a_rule_gets_converted_values_and_types() {
    let mut context = TOOL.context();
    let (rules, _) =
        load_patterns(&mut context, &Config::new(), folder().join("lowering.ops")).unwrap();
    let text = "func.func @f(%a: f32, %b: f32) -> f32 {
        %0 = toy.copy %a : f32
        %1 = toy.sub %0, %b : f32
        return %1 : f32
    }";
    let (mut ir, top) = Ir::parse(&context, "text", text).unwrap();
    let types = TypeConverter::new().one_to_one(|ty| (ty == TypeId::F32).then_some(TypeId::I32));
    let conversion = Conversion::new().types(types).illegal("toy").patterns(rules);
    // The user comes first, while the op that its rule looks through is still there.
    conversion.last_first(true).apply_partial(&mut ir, top).unwrap();
    let printed = ir.op(top).to_string();
    let ops: Vec<_> = printed.lines().filter(|line| line.contains("arith.")).collect();
    assert!(
        matches!(ops[..], [and, xor] if and.contains("andi") && xor.ends_with(": i32")),
        "{printed}"
    );
    assert!(!printed.contains("toy."), "{printed}");
}
