//! Each hand-written hook still runs.

use opsmith_ir::passes::{CANONICALIZE, Pass};
use opsmith_ir::{Effect, Ir, Result};
use released::{LOWER, TOOL};

fn run(text: &str, passes: &[Pass]) -> Result<String> {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "input.mlir", text)?;
    ir.op(top).verify()?;
    for pass in passes {
        pass.run(&mut ir, top)?;
    }
    Ok(ir.op(top).to_string())
}

#[test]
fn checks_reject_with_their_own_words() {
    TOOL.test("tests/invalid");
}

#[test]
fn checks_that_the_runtime_words_reject() {
    let function = |body: &str| format!("func.func @f(%i: i32, %b: i8, %n: index) {{ {body} }}");
    for (valid, invalid) in [
        ("flow.bits %i : i32 to f32 return", "flow.bits %i : i32 to f64 return"),
        ("flow.goto ^a(%i : i32) ^a(%x: i32): return", "flow.goto ^a(%b : i8) ^a(%x: i32): return"),
        ("flow.once { flow.give %i : i32 } -> i32 return", "flow.once { flow.give } -> i32 return"),
        ("legacy.pack %b : i8 return", "legacy.pack %i : i32 return"),
        ("legacy.pack %b {x} : i8 return", "legacy.pack %b {extra} : i8 return"),
        (
            r#""legacy.shout"(%n) : (index) -> () return"#,
            r#""legacy.shout"(%i) : (i32) -> () return"#,
        ),
    ] {
        run(&function(valid), &[]).unwrap();
        assert!(run(&function(invalid), &[]).is_err(), "{invalid}");
    }
}

#[test]
fn folders_patterns_and_passes_rewrite() {
    let text = "func.func @f(%x: i32) -> (i32, i32) {
        %two = flow.number 2
        %four = flow.twice %two
        %double = flow.plus %x + %x
        return %four, %double : i32, i32
    }";
    let text = run(text, &[CANONICALIZE, LOWER]).unwrap();
    assert!(text.contains("%number4 = flow.number 4") && text.contains("arith.addi"), "{text}");
}

#[test]
fn effects_come_from_the_hook() {
    let context = TOOL.context();
    let text = "%0 = flow.peek @s  %1 = flow.peek @s {volatile}";
    let (ir, top) = Ir::parse(&context, "input.mlir", text).unwrap();
    let peeks = ir.op(top).walk().filter(|op| op.name() == "flow.peek");
    let writes: Vec<_> = peeks.map(|op| op.may_have_effect(Effect::Write)).collect();
    assert_eq!(writes, [false, true]);
}
