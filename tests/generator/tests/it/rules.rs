//! Applies compiled rewrite rules.

use opsmith_dialects::{arith, func};
use opsmith_ir::hooks::Canonicalize;
use opsmith_ir::passes::CANONICALIZE;
use opsmith_ir::patterns::{PatternSet, RewriteOptions};
use opsmith_ir::{Context, Ir, OpId, Rewriter};
use sampler::{calc, lowering};

fn context() -> Context {
    let mut context = Context::new();
    for dialect in
        [&opsmith_dialects::builtin::DIALECT, &calc::DIALECT, &arith::DIALECT, &func::DIALECT]
    {
        context.register(dialect);
    }
    context
}

/// The ops of a function of `%a` and `%b` that returns `%r`, once `change` has run.
fn body_after(
    context: &Context,
    body: &str,
    change: impl FnOnce(&mut Ir<'_>, OpId),
) -> Vec<String> {
    let text = format!("func.func @f(%a: i32, %b: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}");
    let (mut ir, top) = Ir::parse(context, "text", &text).unwrap();
    change(&mut ir, top);
    ir.op(top).verify().unwrap();
    let printed = ir.op(top).to_string().replace("%arg0", "%a").replace("%arg1", "%b");
    let ops = printed.lines().filter_map(|line| line.strip_prefix("    "));
    ops.map(|op| op.trim_end_matches(" : i32").to_owned()).collect()
}

fn rewritten(rules: PatternSet<'_>, body: &str) -> Vec<String> {
    let options = RewriteOptions::default().fold(false);
    body_after(&context(), body, |ir, top| assert!(rules.apply_with(ir, top, options).unwrap()))
}

#[test]
fn code_that_reads_computes_an_attribute_or_declines() {
    let scales = |factor: i64| {
        let inner = format!("%0 = calc.scale %a {{factor = {factor}}} : i32");
        rewritten(calc::patterns(), &format!("{inner}\n%r = calc.scale %0 {{factor = 3}} : i32"))
    };
    assert_eq!(scales(5), ["%0 = calc.scale %a {factor = 15 : i64}", "return %0"]);
    assert_eq!(scales(i64::MAX)[1], "%1 = calc.scale %0 {factor = 3 : i64}");
}

#[test]
fn code_takes_and_gives_lists() {
    assert_eq!(
        rewritten(calc::patterns(), "%r = calc.sum %a, %b, %b : i32"),
        ["%0 = calc.sum %b, %b", "%1 = calc.add %a, %0", "return %1"]
    );
}

#[test]
fn code_in_a_source_binds_what_it_returns() {
    let negated =
        |op: &str| rewritten(calc::patterns(), &format!("%0 = {op} : i32\n%r = calc.neg %0 : i32"));
    assert_eq!(negated("calc.scale %a {factor = 0}")[1], "return %0");
    assert_eq!(negated("calc.scale %a {factor = 1}")[1], "%1 = calc.neg %0");
    assert_eq!(negated("calc.add %a, %b")[1], "%1 = calc.neg %0");
}

#[test]
fn code_builds_ops_in_a_set_of_its_own() {
    let body = "%0 = calc.scale %a {factor = 2} : i32\n%r = calc.sum %0, %b : i32";
    assert_eq!(
        rewritten(calc::expansions(), body),
        [
            "%0 = calc.add %a, %a {marked = 2 : i64}",
            "%1 = calc.neg %0",
            "%2 = calc.add %b, %1",
            "return %2"
        ]
    );
    assert_eq!(rewritten(calc::patterns(), body)[1], "%1 = calc.sum %0, %b");
}

#[test]
fn hooks_stand_in_for_the_cpp_of_rules() {
    let body = "%0 = calc.scale %a {factor = 3} : i32
        %1 = calc.scale %0 {factor = 1000} : i32
        %r = calc.neg %1 : i32";
    assert_eq!(
        rewritten(lowering::patterns(), body),
        [
            "%c3_i32 = arith.constant 3",
            "%0 = arith.muli %a, %c3_i32",
            "%1 = calc.scale %0 {factor = 1000 : i64}",
            "%c0_i32 = arith.constant 0",
            "%2 = arith.subi %c0_i32, %1",
            "return %2",
        ]
    );
}

#[test]
fn canonicalizers_come_with_their_dialect_or_are_added() {
    let body = "%0 = calc.neg %a : i32\n%1 = calc.neg %0 : i32\n%r = calc.sum %1 : i32";
    let canonical =
        |context: &Context| body_after(context, body, |ir, top| CANONICALIZE.run(ir, top).unwrap());
    let mut context = context();
    assert_eq!(canonical(&context), ["%0 = calc.sum %a", "return %0"]);
    context.add_canonicalizers(lowering::canonicalizers());
    assert_eq!(canonical(&context), ["return %a"]);
}

#[test]
fn an_op_with_rules_has_the_trait_of_the_hook() {
    let ops =
        body_after(&context(), "%0 = calc.neg %a : i32\n%r = calc.neg %0 : i32", |ir, top| {
            let outer =
                ir.op(top).walk().filter_map(|op| op.cast::<calc::NegOp>()).last().unwrap().id();
            calc::NegOp::canonicalize(outer, &mut Rewriter::new(ir, outer)).unwrap();
        });
    assert_eq!(ops, ["%0 = calc.neg %a", "return %a"]);
}
