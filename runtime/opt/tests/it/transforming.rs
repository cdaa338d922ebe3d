//! What the author of a pass works with: symbols, copies, walks, bodies and patterns.

use std::sync::atomic::{AtomicUsize, Ordering};

use opsmith_dialects::arith::{AddIOp, CmpIOp, CmpIPredicate, ConstantOp};
use opsmith_dialects::func::FuncOp;
use opsmith_dialects::scf::{ForOp, IfOp, WhileOp};
use opsmith_ir::patterns::{Pattern, PatternSet, RewriteOptions};
use opsmith_ir::*;
use opsmith_opt::Tool;
use snapbox::{assert_data_eq, str};

use crate::TOOL;

fn symbol(ir: &Ir<'_>, top: OpId, name: &str) -> OpId {
    ir.op(top).walk().find(|op| op.symbol_name() == Some(name)).unwrap().id()
}

const SYMBOLS: &str = r#"
module @inner {
  func.func private @f()
  func.func @g() {
    call @f() : () -> ()
    return
  }
}
func.func private @f() attributes {t.refs = [{deep = @inner::@f}, @f]}
func.func private @f_0()"#;

#[test]
fn renaming_follows_the_references_to_one_symbol_only() {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "symbols", SYMBOLS).unwrap();
    let f = symbol(&ir, top, "f");
    let users: Vec<_> = SymbolTables::new().users(ir.op(f)).into_iter().map(Op::name).collect();
    assert_eq!(users, ["func.call", "func.func"]);

    let taken = ir.rename_symbol(f, "g").unwrap_err();
    assert_eq!(taken.message(), "'func.func' op cannot be renamed to 'g', which is taken");
    ir.rename_symbol(f, "h").unwrap();
    ir.rename_symbol(symbol(&ir, top, "inner"), "library").unwrap();
    ir.op(top).verify().unwrap();
    assert_data_eq!(
        ir.op(top).to_string(),
        str![[r#"
module {
  module @library {
    func.func private @h()
    func.func @g() {
      call @h() : () -> ()
      return
    }
  }
  func.func private @f() attributes {t.refs = [{deep = @library::@h}, @f]}
  func.func private @f_0()
}
"#]]
    );
}

#[test]
fn a_unique_name_is_given_out_once() {
    let context = TOOL.context();
    let (ir, top) = Ir::parse(&context, "symbols", SYMBOLS).unwrap();
    let mut symbols = SymbolTables::new();
    let names = ["f", "f", "g", "g"].map(|stem| symbols.unique_name(ir.op(top), stem));
    assert_eq!(names, ["f_1", "f_2", "g", "g_3"]);
}

#[test]
fn a_copy_of_a_region_has_its_own_blocks_and_values() {
    let context = TOOL.context();
    let text = "func.func private @old(%a: i8) -> i8 {
      cf.br ^defines
    ^uses:
      return %0 : i8
    ^defines:
      %0 = arith.addi %a, %a : i8
      cf.br ^uses
    }
    func.func private @new(i8) -> i8";
    let (mut ir, top) = Ir::parse(&context, "text", text).unwrap();
    let [old, new] = ["old", "new"].map(|name| symbol(&ir, top, name));
    let [from, to] = [old, new].map(|op| ir.op(op).region(0).unwrap().id());
    let mut mapping = Mapping::default();
    ir.clone_region(from, BlockPoint::End(to), &mut mapping).unwrap();

    let copies = ir.region(from).blocks().map(|block| mapping.get_block(block.id()));
    assert!(copies.eq(ir.region(to).blocks().map(Block::id)));
    assert_eq!(ir.op(old).to_string().replace("@old", "@new"), ir.op(new).to_string());
    ir.erase_op(old).unwrap();
    ir.op(top).verify().unwrap();
}

#[test]
fn closures_build_bodies_and_a_walk_can_visit_them_first() -> Result {
    let context = TOOL.context();
    let mut ir = Ir::new(&context);
    let b = &mut Builder::detached(&mut ir);
    let function = FuncOp::build_with(b, "f", &[TypeId::INDEX], |b, arguments| {
        let (n, one) = (arguments[0], ConstantOp::build(b, IntegerAttr::index(b.context(), 1))?);
        let sum = ForOp::build_with(b, [one.result(), n, one.result()], &[n], |b, i, carried| {
            let is_less = CmpIOp::build(b, CmpIPredicate::Slt, i, carried[0])?.result();
            let add = |b: &mut Builder| Ok(vec![AddIOp::build(b, i, carried[0])?.result()]);
            Ok(IfOp::build_with(b, is_less, add, |_| Ok(vec![i]))?.results().collect())
        })?;
        let test = |b: &mut Builder, x: &[ValueId]| {
            Ok((CmpIOp::build(b, CmpIPredicate::Ne, x[0], n)?.result(), x.to_vec()))
        };
        let sum: Vec<_> = sum.results().collect();
        Ok(WhileOp::build_with(b, &sum, test, |_, _| Ok(vec![n]))?.results().collect())
    })?;
    ir.op(function).verify()?;
    let names = ir.op(function).walk_post_order().filter_map(|op| op.name().split('.').nth(1));
    assert_eq!(
        names.collect::<Vec<_>>().join(" "),
        "constant cmpi addi yield yield if yield for cmpi condition yield while return func"
    );
    Ok(())
}

#[test]
fn a_body_that_fails_leaves_no_use_behind() {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "text", "%0 = arith.constant 1 : index").unwrap();
    let constant = ir.op(top).walk().nth(1).unwrap();
    let (one, point) = (constant.results().ids()[0], InsertPoint::After(constant.id()));
    let built = ForOp::build_with(&mut Builder::new(&mut ir, point), [one; 3], &[], |b, i, _| {
        AddIOp::build(b, i, one)?;
        Err(Diagnostic::error("no further"))
    });
    assert_eq!(built.unwrap_err().message(), "no further");
    assert!(!ir.value(one).is_used());
}

const TWO_FUNCTIONS: &str = "
func.func @f(%a: i8) -> i8 {
  %unused = arith.muli %a, %a : i8
  %0 = arith.subi %a, %a : i8
  return %0 : i8
}
func.func @g(%a: i8) -> i8 {
  %0 = arith.subi %a, %a : i8
  return %0 : i8
}";

#[test]
fn patterns_are_tried_by_benefit_and_only_inside_their_root() {
    let mut context = TOOL.context();
    context.trace_patterns(true);
    let (mut ir, top) = Ir::parse(&context, "text", TWO_FUNCTIONS).unwrap();
    let never = |name| Pattern::for_op(name, "arith.subi", |_, b| b.decline("not today"));
    let patterns = PatternSet::from_iter([never("First"), never("Best").benefit(2), never("Last")]);
    let (f, before) = (symbol(&ir, top, "f"), ir.op(top).to_string());
    let options = RewriteOptions::default().fold(false).erase_dead_code(false);
    assert!(patterns.apply_with(&mut ir, f, options).unwrap());
    assert_eq!(ir.op(top).to_string(), before);
    let trace: Vec<_> = ir.take_notices().iter().map(|it| it.message().to_owned()).collect();
    let line = |name| format!("pattern '{name}' does not apply to 'arith.subi': not today");
    assert_eq!(trace, ["Best", "First", "Last"].map(line));

    patterns.apply(&mut ir, f).unwrap();
    let names: Vec<_> = ir.op(top).walk().map(Op::name).filter(|it| it.starts_with('a')).collect();
    assert_eq!(names, ["arith.constant", "arith.subi"]);
}

#[test]
fn a_tool_sets_up_each_context() {
    static DIALECTS: AtomicUsize = AtomicUsize::new(0);
    let tool = TOOL.setup(|context| DIALECTS.store(context.dialects().count(), Ordering::Relaxed));
    let context = Tool::context(&tool);
    assert_eq!(DIALECTS.load(Ordering::Relaxed), context.dialects().count());
}
