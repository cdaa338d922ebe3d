//! Random programs with loops and branches emit the same numbers after each pass as before.

use std::collections::HashMap;

use opsmith_dialects::arith::CmpIOp;
use opsmith_dialects::cf::SwitchOp;
use opsmith_dialects::scf::IndexSwitchOp;
use opsmith_ir::passes::{CANONICALIZE, CSE};
use opsmith_ir::*;
use opsmith_lowering::ScfToControlFlow;
use opsmith_transforms::passes::{Inliner, LoopInvariantCodeMotion, Sccp};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{TOOL, seeded};

/// Writes a program, taking each decision from a list of seeds.
struct Generator {
    seeds: std::vec::IntoIter<u8>,
    names: usize,
    /// The values in scope.
    numbers: Vec<String>,
    flags: Vec<String>,
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        usize::from(self.seeds.next().unwrap_or_default()) % limit
    }

    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn number(&mut self) -> String {
        let age = self.below(self.numbers.len().min(7));
        self.numbers[self.numbers.len() - 1 - age].clone()
    }

    fn flag(&mut self) -> String {
        let age = self.below(self.flags.len().min(3));
        self.flags[self.flags.len() - 1 - age].clone()
    }

    /// Some statements that see `arguments`, and two values to hand on.
    fn body(&mut self, arguments: &[&String], depth: usize) -> (String, String) {
        let outer = (self.numbers.len(), self.flags.len());
        self.numbers.extend(arguments.iter().copied().cloned());
        let text = (0..self.below(4)).map(|_| self.statement(depth + 1) + "\n").collect();
        let values = format!("{}, {} : index, index", self.number(), self.number());
        self.numbers.truncate(outer.0);
        self.flags.truncate(outer.1);
        (text, values)
    }

    fn yielding(&mut self, arguments: &[&String], depth: usize) -> String {
        let (text, values) = self.body(arguments, depth);
        format!("{{\n{text}scf.yield {values}\n}}")
    }

    fn statement(&mut self, depth: usize) -> String {
        let (name, a, b, flag) = (self.fresh(), self.number(), self.number(), self.flag());
        let (text, is_flag) = match self.below(if depth < 3 { 14 } else { 6 }) {
            0 | 1 => return format!("\"t.emit\"({a}) : (index) -> ()"),
            2 => (format!("{name} = arith.subi {a}, {b} : index"), false),
            3 => (format!("{name} = arith.select {flag}, {a}, {b} : index"), false),
            4 => (format!("{name} = arith.cmpi slt, {a}, {b} : index"), true),
            5 => (format!("{name} = arith.xori {flag}, %true : i1"), true),
            6 | 7 => return format!("scf.if {flag} {{\n{}}}", self.body(&[], depth).0),
            kind => {
                let text = self.two_results(kind, depth, [&a, &b, &flag]);
                self.numbers.extend([format!("{name}#0"), format!("{name}#1")]);
                return format!("{name}:2 = {text}");
            }
        };
        if is_flag { &mut self.flags } else { &mut self.numbers }.push(name);
        text
    }

    fn two_results(&mut self, kind: usize, depth: usize, [a, b, flag]: [&String; 3]) -> String {
        let [i, x, y, p, q] = [(); 5].map(|()| self.fresh());
        let pair = "(index, index)";
        match kind {
            8 | 9 => {
                let (then, otherwise) = (self.yielding(&[], depth), self.yielding(&[], depth));
                format!("scf.if {flag} -> {pair} {then} else {otherwise}")
            }
            10 => {
                let (case, default) = (self.yielding(&[], depth), self.yielding(&[], depth));
                format!("scf.index_switch {a} -> index, index case 1 {case} default {default}")
            }
            11 => {
                let end = ["%c0", "%c1", "%c2", "%n"][self.below(4)];
                let body = self.yielding(&[&i, &x, &y], depth);
                format!(
                    "scf.for {i} = %c0 to {end} step %c1 iter_args({x} = {a}, {y} = {b}) -> {pair} {body}"
                )
            }
            12 => {
                let (before, passed) = self.body(&[&x, &y], depth);
                let after = self.yielding(&[&p, &q], depth);
                format!(
                    "scf.while ({x} = {a}, {y} = {b}) : {pair} -> {pair} {{\n{before}\
                     {i} = \"t.again\"() : () -> i1\nscf.condition({i}) {passed}\n\
                     }} do {{\n^bb0({p}: index, {q}: index):{}",
                    &after[1..]
                )
            }
            _ => {
                let [(left, from_left), (right, from_right)] =
                    [(); 2].map(|()| self.body(&[], depth));
                format!(
                    "scf.execute_region -> {pair} {{\ncf.cond_br {flag}, ^left, ^right\n\
                     ^left:\n{left}cf.br ^end({from_left})\n\
                     ^right:\n{right}{i} = arith.index_cast {a} : index to i64\n\
                     cf.switch {i} : i64, [default: ^end({from_right}), 1: ^left]\n\
                     ^end({x}: index, {y}: index):\nscf.yield {x}, {y} : index, index\n}}"
                )
            }
        }
    }
}

fn program(seeds: Vec<u8>) -> String {
    let names = |names: &[&str]| names.iter().map(ToString::to_string).collect();
    let (numbers, flags) = (names(&["%c1", "%c2", "%n", "%m"]), names(&["%true", "%flag"]));
    let mut generator = Generator { seeds: seeds.into_iter(), names: 0, numbers, flags };
    let body: String = (0..6).map(|_| generator.statement(0) + "\n").collect();
    let constants = (0..3).map(|it| format!("%c{it} = arith.constant {it} : index\n"));
    format!(
        "func.func @f(%n: index, %m: index, %flag: i1) -> index {{\n{}\
         %true = arith.constant true\n{body}return {} : index\n}}",
        constants.collect::<String>(),
        generator.number()
    )
}

#[derive(Default)]
struct Interpreter {
    values: HashMap<ValueId, i64>,
    emitted: Vec<i64>,
    /// How often each `t.again` has run. Every third time it says no, so that each loop ends.
    questions: HashMap<OpId, usize>,
}

impl Interpreter {
    fn read(&self, values: Values<'_>) -> Vec<i64> {
        values.ids().iter().map(|id| self.values[id]).collect()
    }

    /// Runs a region, and gives the operands of the terminator that leaves it.
    fn region(&mut self, region: Option<Region<'_>>, mut arguments: Vec<i64>) -> Vec<i64> {
        let mut block = region.and_then(Region::entry);
        while let Some(last) = block.and_then(Block::last_op) {
            let current = block.unwrap();
            self.values.extend(current.arguments().ids().iter().copied().zip(arguments));
            for op in current.ops().take_while(|&op| op != last) {
                let results = self.op(op);
                self.values.extend(op.results().ids().iter().copied().zip(results));
            }
            let operands = self.read(last.operands());
            let taken = match last.name() {
                "cf.br" => 0,
                "cf.cond_br" => usize::from(operands[0] == 0),
                "cf.switch" => {
                    let mut cases = last.cast::<SwitchOp>().unwrap().case_values().unwrap().iter();
                    cases.position(|it| it.to_i64() == Some(operands[0])).map_or(0, |case| case + 1)
                }
                _ => return operands,
            };
            arguments = self.read(last.successor_operands(taken).unwrap());
            block = last.successors().nth(taken);
        }
        Vec::new()
    }

    fn op(&mut self, op: Op<'_>) -> Vec<i64> {
        let operands = self.read(op.operands());
        let one = match (op.name(), &operands[..]) {
            ("t.emit", &[value]) => {
                self.emitted.push(value);
                value
            }
            ("t.again", []) => {
                let count = self.questions.entry(op.id()).or_default();
                *count += 1;
                i64::from(!count.is_multiple_of(3))
            }
            ("arith.constant", []) => op.attr("value").and_then(Attr::to_i64).unwrap(),
            ("arith.index_cast", &[a]) => a,
            ("arith.addi", &[a, b]) => a.wrapping_add(b),
            ("arith.subi", &[a, b]) => a.wrapping_sub(b),
            ("arith.andi", &[a, b]) => a & b,
            ("arith.xori", &[a, b]) => a ^ b,
            ("arith.select", &[flag, a, b]) => [b, a][flag as usize],
            ("arith.cmpi", &[a, b]) => {
                let predicate = op.cast::<CmpIOp>().unwrap().predicate();
                predicate.holds(&Int::new(64, a), &Int::new(64, b)).into()
            }
            _ => return self.structured(op, operands),
        };
        vec![one]
    }

    fn structured(&mut self, op: Op<'_>, operands: Vec<i64>) -> Vec<i64> {
        match (op.name(), &operands[..]) {
            ("scf.execute_region", []) => self.region(op.region(0), Vec::new()),
            ("scf.if", &[flag]) => self.region(op.region(usize::from(flag == 0)), Vec::new()),
            ("scf.index_switch", [key]) => {
                let case =
                    op.cast::<IndexSwitchOp>().unwrap().cases().iter().position(|it| it == key);
                self.region(op.region(case.map_or(0, |case| case + 1)), Vec::new())
            }
            ("scf.for", &[start, end, 1, ref initial @ ..]) => (start..end)
                .fold(initial.to_vec(), |carried, i| {
                    self.region(op.region(0), [vec![i], carried].concat())
                }),
            ("scf.while", _) => {
                let mut passed = self.region(op.region(0), operands);
                while passed.remove(0) != 0 {
                    let next = self.region(op.region(1), passed);
                    passed = self.region(op.region(0), next);
                }
                passed
            }
            (name, _) => panic!("the interpreter lacks {name}"),
        }
    }
}

/// What the function emits, and then what it returns, for each of some arguments.
fn behaviour(module: Op<'_>) -> [Vec<i64>; 4] {
    let body = module.walk().nth(1).and_then(|function| function.region(0));
    [[0, 1, 0], [1, -5, 1], [3, 7, 0], [2, 2, 1]].map(|arguments| {
        let mut interpreter = Interpreter::default();
        let returned = interpreter.region(body, arguments.to_vec());
        [interpreter.emitted, returned].concat()
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn passes_keep_what_a_program_does(seeds in vec(any::<u8>(), 300)) {
        let (mut context, text) = (TOOL.context(), program(seeds));
        context.allow_unregistered_dialects(true);
        let (mut ir, top) = Ir::parse(&context, "program", &text)?;
        ir.op(top).verify()?;
        let wanted = behaviour(ir.op(top));
        for pass in [CANONICALIZE, CSE, CANONICALIZE] {
            pass.run(&mut ir, top)?;
            prop_assert_eq!(&wanted, &behaviour(ir.op(top)), "{}", text);
        }
    }

    #[test]
    fn so_do_the_passes_that_move_code(seeds in vec(any::<u8>(), 300)) {
        let (mut context, text) = (TOOL.context(), program(seeds));
        context.allow_unregistered_dialects(true);
        let (mut ir, top) = Ir::parse(&context, "program", &text)?;
        let wanted = behaviour(ir.op(top));
        let (hoist, lower) = (LoopInvariantCodeMotion::PASS, ScfToControlFlow::PASS);
        for pass in [hoist, Sccp::PASS, lower, Sccp::PASS, Inliner::PASS] {
            pass.run(&mut ir, top)?;
            prop_assert_eq!(&wanted, &behaviour(ir.op(top)), "{}\n{}", pass.name(), text);
        }
    }
}
