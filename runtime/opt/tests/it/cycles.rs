//! Where valid IR may use values in a circle, no pass fails, whatever the circle.

use opsmith_ir::Ir;
use opsmith_ir::passes::{CANONICALIZE, CSE};
use opsmith_transforms::passes::{ReconcileUnrealizedCasts, Sccp};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{TOOL, seeded};

/// Each defines the `i8` called `R` from the two called `A` and `B`.
const STATEMENTS: &[&str] = &[
    "R = arith.constant 0 : i8",
    "R = arith.constant 1 : i8",
    "R = arith.constant -1 : i8",
    "R = arith.addi A, B : i8",
    "R = arith.subi A, B : i8",
    "R = arith.muli A, B : i8",
    "R = arith.andi A, B : i8",
    "R = arith.xori A, B : i8",
    "R = arith.maxsi A, B : i8",
    "R = arith.bitcast A : i8 to i8",
    "R_, R = arith.mului_extended A, B : i8",
    "R, R_ = arith.mulsi_extended A, B : i8",
    "R, R_ = arith.addui_extended A, B : i8, i1",
    "R_ = arith.extsi A : i8 to i16\nR = arith.trunci R_ : i16 to i8",
    "R_ = arith.cmpi eq, A, B : i8\nR = arith.select R_, A, B : i8",
    "R_ = vector.broadcast A : i8 to vector<2xi8>\nR = vector.extract R_[1] : i8 from vector<2xi8>",
    "R = builtin.unrealized_conversion_cast A : i8 to i8",
    "R = scf.execute_region -> i8 { scf.yield A : i8 }",
    "R_ = arith.constant true\nR = scf.if R_ -> i8 { scf.yield A : i8 } else { scf.yield B : i8 }",
    "R = scf.for R_ = %zero to %one step %one iter_args(R_x = A) -> i8 { scf.yield R_x : i8 }",
];

const WITHOUT_REGIONS: usize = STATEMENTS.len() - 3;

fn tangle(choices: &[(usize, usize, usize)]) -> String {
    let name = |index: usize| format!("%v{}", index % choices.len());
    let line = |(index, &(kind, a, b)): (usize, &(usize, usize, usize))| {
        STATEMENTS[kind].replace('R', &name(index)).replace('A', &name(a)).replace('B', &name(b))
    };
    let lines: Vec<_> = choices.iter().enumerate().map(line).collect();
    let bounds = "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index";
    format!("{bounds}\n{}\nvector.print %v0 : i8\nvector.print %v1 : i8\n", lines.join("\n"))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn passes_take_any_cycle(choices in vec((0..STATEMENTS.len(), 0..60_usize, 0..60_usize), 2..7)) {
        let context = TOOL.context();
        // Order counts inside a region, even where control never reaches its op.
        let flat: Vec<_> = choices.iter().map(|&(kind, a, b)| (kind % WITHOUT_REGIONS, a, b)).collect();
        let unreachable = format!("func.func @f() {{\nreturn\n^dead:\n{}cf.br ^dead\n}}", tangle(&flat));
        for text in [tangle(&choices), unreachable] {
            for pass in [CANONICALIZE, CSE, Sccp::PASS, ReconcileUnrealizedCasts::PASS] {
                let (mut ir, top) = Ir::parse(&context, "cycle", &text)?;
                ir.op(top).verify()?;
                let outcome = pass.run(&mut ir, top);
                prop_assert!(outcome.is_ok(), "--{}: {:?}\n{}", pass.name(), outcome, text);
            }
        }
    }
}
