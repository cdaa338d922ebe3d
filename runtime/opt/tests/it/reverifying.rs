//! What the verifier remembers never hides an error.

use opsmith_ir::passes::{PassInstance, Transform};
use opsmith_ir::{Context, Diagnostic, InsertPoint, Ir, Op, OpId, Result, TypeId};
use opsmith_transforms::passes::Cse;
use opsmith_transforms::{Pipeline, RunOptions};

use crate::TOOL;

const MODULE: &str = "
func.func private @leaf(%a: i32, %unused: i8) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
func.func @caller(%a: i32, %b: i8, %c: i1) -> i32 {
  %0 = call @leaf(%a, %b) : (i32, i8) -> i32
  %1 = scf.if %c -> i32 {
    %2 = arith.muli %0, %a : i32
    scf.yield %2 : i32
  } else {
    scf.yield %a : i32
  }
  cf.br ^end(%1 : i32)
^end(%r: i32):
  return %r : i32
}
module @inner {
  func.func @alone() { return }
}";

/// Makes one edit, which its seed picks.
#[derive(Clone)]
struct Meddle(u64);

impl Transform for Meddle {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let mut random = fastrand::Rng::with_seed(self.0);
        let ops: Vec<_> = ir.op(root).walk().skip(1).map(Op::id).collect();
        let blocks = ir.op(root).walk().flat_map(Op::regions).flat_map(|region| region.blocks());
        let blocks: Vec<_> = blocks.collect();
        let mut values: Vec<_> =
            blocks.iter().flat_map(|it| it.arguments().ids().to_vec()).collect();
        values.extend(ops.iter().flat_map(|&op| ir.op(op).results().ids()));
        let (block, value) = (random.choice(blocks).unwrap().id(), random.choice(values).unwrap());
        let [op, other] = [(); 2].map(|()| *random.choice(&ops).unwrap());
        // An edit that is refused changes nothing.
        match random.u8(..7) {
            0 => _ = ir.erase_op(op),
            1 => _ = ir.move_op(op, InsertPoint::Before(other)),
            2 => _ = ir.set_operand(op, 0, value),
            3 => ir.set_type(value, TypeId::F32),
            4 => _ = ir.add_argument(block, TypeId::F32, ir.op(op).location()),
            5 => _ = ir.erase_arguments(block, |index| index == 1),
            _ => ir.remove_attr(op, "sym_name"),
        }
        Ok(())
    }
}

fn messages(errors: &[Diagnostic]) -> Vec<&str> {
    errors.iter().map(Diagnostic::message).collect()
}

#[test]
fn after_a_pass_the_errors_are_those_of_the_whole() {
    let (context, mut failures) = (TOOL.context(), 0);
    for seed in 0..600 {
        let (mut ir, top) = Ir::parse(&context, "input", MODULE).unwrap();
        ir.op(top).verify().unwrap();
        let options = RunOptions::default().assume_verified(true);
        let mut pipeline = Pipeline::new().pass(PassInstance::new("meddle", Meddle(seed)));
        let report = pipeline.run_with(&mut ir, top, &options, &mut std::io::sink());
        assert_eq!(messages(&report.errors), messages(&ir.op(top).errors()), "seed {seed}");
        failures += usize::from(!report.errors.is_empty());
    }
    assert!(failures > 200, "too few edits did any harm: {failures}");
}

#[test]
fn an_op_is_judged_alike_whatever_came_before() {
    let verdict = |context: &Context, op: &str| {
        let text = format!("func.func @f(%i8: i8, %i32: i32, %f32: f32) {{ {op}\nreturn }}");
        let checked = Ir::parse(context, "input", &text).and_then(|(ir, top)| ir.op(top).verify());
        checked.map_err(|error| error.message().to_owned())
    };
    let lists: [&[&str]; 6] = [&[], &["i8"], &["i32"], &["i1"], &["i8", "i8"], &["i8", "i32"]];
    let (shared, mut valid) = (TOOL.context(), 0);
    for (name, rest) in [
        ("addi", ""),
        ("addi", "({})"),
        ("extsi", ""),
        ("cmpi", "<{predicate = 1}>"),
        ("cmpi", "<{predicate = 99}>"),
    ] {
        for inputs in lists.iter().filter(|inputs| !inputs.contains(&"i1")) {
            for results in lists {
                let operands: Vec<_> = inputs.iter().map(|ty| format!("%{ty}")).collect();
                let [operands, inputs, results] =
                    [operands.join(","), inputs.join(","), results.join(",")];
                let op = format!("\"arith.{name}\"({operands}) {rest} : ({inputs}) -> ({results})");
                let fresh = verdict(&TOOL.context(), &op);
                assert_eq!(
                    [verdict(&shared, &op), verdict(&shared, &op)],
                    [fresh.clone(), fresh.clone()],
                    "{op}"
                );
                valid += usize::from(fresh.is_ok());
            }
        }
    }
    assert_eq!(valid, 3);
}

#[test]
fn an_op_that_was_not_verified_before_is_verified_in_full() {
    let context = TOOL.context();
    let text = "func.func @bad() -> i8 { return }
        func.func @changed() { %0 = arith.constant 1 : i8\nreturn }";
    let (mut ir, top) = Ir::parse(&context, "input", text).unwrap();
    let error = Pipeline::new().pass(Cse::default()).run(&mut ir, top).unwrap_err();
    assert!(error.message().contains("'func.return' op has 0 operands"), "{error}");
}
