//! Random affine programs print the same numbers after each pass as before.

use std::collections::HashMap;

use fastrand::Rng;
use opsmith_dialects::affine::{self, AppliedMap};
use opsmith_dialects::arith::CmpIOp;
use opsmith_ir::slices::Mixed;
use opsmith_ir::*;
use opsmith_lowering::LowerAffine;
use opsmith_transforms::Pipeline;
use opsmith_transforms::passes::{Canonicalizer, Sccp};

use crate::TOOL;

struct Generator {
    random: Rng,
    names: usize,
    /// The values in scope that may be dimensions.
    dims: Vec<String>,
}

impl Generator {
    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn dim(&mut self) -> String {
        self.dims[self.dims.len() - 1 - self.random.usize(..self.dims.len().min(4))].clone()
    }

    /// `s0` is positive, so it may divide.
    fn expr(&mut self, depth: usize) -> String {
        let kind = self.random.usize(..if depth == 0 { 4 } else { 12 });
        let factor = ["1", "2", "2", "3", "4", "4", "8", "s0"][self.random.usize(..8)];
        match kind {
            0 | 1 => "d0".into(),
            2 => "d1".into(),
            3 => self.random.i64(-9..10).to_string(),
            4 | 5 => format!("({} + {})", self.expr(depth - 1), self.expr(depth - 1)),
            6 => format!("({} - {})", self.expr(depth - 1), self.expr(depth - 1)),
            _ => {
                let operator = ["*", "*", "mod", "floordiv", "ceildiv"][kind - 7];
                format!("({} {operator} {factor})", self.expr(depth - 1))
            }
        }
    }

    fn operands(&mut self) -> String {
        format!("({}, {})[%positive]", self.dim(), self.dim())
    }

    fn map(&mut self, results: &[String]) -> String {
        format!("affine_map<(d0, d1)[s0] -> ({})>{}", results.join(", "), self.operands())
    }

    fn basis(&mut self, digits: usize) -> String {
        let bases = (1..digits).map(|_| ["1", "2", "4", "%positive"][self.random.usize(..4)]);
        bases.collect::<Vec<_>>().join(", ")
    }

    fn block(&mut self, depth: usize) -> String {
        let outer = self.dims.len();
        let text = (0..self.random.usize(1..5)).map(|_| self.statement(depth) + "\n").collect();
        self.dims.truncate(outer);
        text
    }

    fn statement(&mut self, depth: usize) -> String {
        let (name, results) = (self.fresh(), [self.expr(3), self.expr(1), self.expr(1)]);
        let definition = match self.random.usize(..if depth < 2 { 10 } else { 6 }) {
            0..3 => format!("{name} = affine.apply {}", self.map(&results[..1])),
            3 => {
                let (kind, inner) = (["min", "max"][self.random.usize(..2)], self.fresh());
                return format!(
                    "{inner} = affine.{kind} {}
                    {name} = affine.min affine_map<(d0, d1) -> (d0, d1)>({inner}, {})
                    vector.print {name} : index",
                    self.map(&results[1..]),
                    self.dim()
                );
            }
            4 => {
                let (index, basis) = (self.dim(), self.basis(3));
                let digits = [self.fresh(), self.fresh()];
                self.dims.extend(digits.clone());
                let [first, second] = digits;
                format!(
                    "{first}, {second}, {name} = affine.delinearize_index {index} into ({basis}) : index, index, index"
                )
            }
            5 => {
                let (digits, basis) = (self.dims[self.dims.len() - 3..].join(", "), self.basis(3));
                format!("{name} = affine.linearize_index [{digits}] by ({basis}) : index")
            }
            6 => {
                let relation = [">=", ">=", "=="][self.random.usize(..3)];
                let set =
                    format!("(d0, d1)[s0] : ({} >= 0, {} {relation} 0)", results[1], results[2]);
                let (operands, then, otherwise) =
                    (self.operands(), self.block(depth + 1), self.block(depth + 1));
                return format!(
                    "affine.if affine_set<{set}>{operands} {{\n{then}}} else {{\n{otherwise}}}"
                );
            }
            _ => {
                let (start, step) = (self.random.i64(-2..3) * 4, self.random.i64(1..5));
                let end = start + self.random.i64(-1..10);
                let [lower, upper] =
                    [(start, &results[1]), (end, &results[2])].map(|(fixed, other)| {
                        let results = [fixed.to_string(), other.clone()];
                        let count = if self.random.usize(..4) == 0 { 2 } else { 1 };
                        self.map(&results[..count])
                    });
                self.dims.push(name.clone());
                let body = self.block(depth + 1);
                self.dims.pop();
                return format!(
                    "affine.for {name} = max {lower} to min {upper} step {step} {{\n{body}}}"
                );
            }
        };
        self.dims.push(name.clone());
        format!("{definition}\nvector.print {name} : index")
    }
}

fn program(seed: u64) -> String {
    let dims = ["%three", "%a", "%b"].map(String::from).into();
    let body = Generator { random: Rng::with_seed(seed), names: 0, dims }.block(0);
    format!(
        "func.func @f(%a: index, %b: index, %positive: index) {{
        %three = arith.constant 3 : index\n{body}return\n}}"
    )
}

/// Runs ops by what their reference pages say, with none of the product's arithmetic.
#[derive(Default)]
struct Machine {
    values: HashMap<ValueId, i64>,
    printed: Vec<i64>,
}

fn evaluate(expr: AffineExpr<'_>, dims: &[i64], symbols: &[i64]) -> i64 {
    match expr.kind() {
        AffineKind::Dim(position) => dims[position],
        AffineKind::Symbol(position) => symbols[position],
        AffineKind::Constant(number) => number,
        AffineKind::Binary(op, lhs, rhs) => {
            let (x, y) = (evaluate(lhs, dims, symbols), evaluate(rhs, dims, symbols));
            match op {
                AffineOp::Add => x + y,
                AffineOp::Mul => x * y,
                AffineOp::Mod => x.rem_euclid(y),
                AffineOp::FloorDiv => x.div_euclid(y),
                AffineOp::CeilDiv => -(-x).div_euclid(y),
            }
        }
    }
}

impl Machine {
    fn results(&self, context: &Context, applied: &AppliedMap) -> Vec<i64> {
        let inputs: Vec<_> = applied.operands().iter().map(|it| self.values[it]).collect();
        let (dims, symbols) = inputs.split_at(applied.map(context).num_dims());
        applied.map(context).results().map(|it| evaluate(it, dims, symbols)).collect()
    }

    fn bases(&self, numbers: &[i64], values: Values<'_>) -> Vec<i64> {
        let base = |it: Mixed| it.number().unwrap_or_else(|| self.values[&it.value().unwrap()]);
        Mixed::list(numbers, values).into_iter().map(base).collect()
    }

    fn run(&mut self, region: Region<'_>, arguments: &[i64]) {
        self.values.extend(region.arguments().ids().iter().copied().zip(arguments.iter().copied()));
        for op in region.ops() {
            let results = self.step(op);
            self.values.extend(op.results().ids().iter().copied().zip(results));
        }
    }

    fn count(&mut self, op: Op<'_>, start: i64, end: i64, step: i64) {
        (start..end).step_by(step as usize).for_each(|it| self.run(op.region(0).unwrap(), &[it]));
    }

    fn choose(&mut self, op: Op<'_>, holds: bool) {
        self.run(op.region(usize::from(!holds)).unwrap(), &[]);
    }

    fn step(&mut self, op: Op<'_>) -> Vec<i64> {
        let x: Vec<_> = op.operands().ids().iter().map(|it| self.values[it]).collect();
        let context = op.context();
        let mapped = || {
            let map = op.attr("map").unwrap().cast().unwrap();
            self.results(context, &AppliedMap::new(map, op.operands().ids()).unwrap()).into_iter()
        };
        vec![match op.name() {
            "affine.apply" | "affine.min" => mapped().min().unwrap(),
            "affine.max" => mapped().max().unwrap(),
            "affine.linearize_index" => {
                let op = op.cast::<affine::LinearizeIndexOp>().unwrap();
                let bases = self.bases(op.static_basis(), op.dynamic_basis());
                let count = op.multi_index().len();
                (0..count)
                    .map(|at| x[at] * bases.iter().rev().take(count - 1 - at).product::<i64>())
                    .sum()
            }
            "affine.delinearize_index" => {
                let op = op.cast::<affine::DelinearizeIndexOp>().unwrap();
                let bases = self.bases(op.static_basis(), op.dynamic_basis());
                let count = op.multi_index().len();
                let above = |at| x[0].div_euclid(bases.iter().rev().take(count - 1 - at).product());
                let digit = |at| {
                    if at == 0 {
                        above(0)
                    } else {
                        above(at).rem_euclid(bases[bases.len() + at - count])
                    }
                };
                return (0..count).map(digit).collect();
            }
            "arith.constant" => op.attr("value").unwrap().to_i64().unwrap(),
            "arith.addi" => x[0] + x[1],
            "arith.subi" => x[0] - x[1],
            "arith.muli" => x[0] * x[1],
            "arith.divsi" => x[0] / x[1],
            "arith.remsi" => x[0] % x[1],
            "arith.floordivsi" => x[0].div_euclid(x[1]),
            "arith.andi" => x[0] & x[1],
            "arith.minsi" => x[0].min(x[1]),
            "arith.maxsi" => x[0].max(x[1]),
            "arith.select" => x[if x[0] == 0 { 2 } else { 1 }],
            "arith.cmpi" => {
                let predicate = op.cast::<CmpIOp>().unwrap().predicate();
                predicate.holds(&Int::new(64, x[0]), &Int::new(64, x[1])).into()
            }
            _ => {
                self.act(op, &x);
                return Vec::new();
            }
        }]
    }

    /// Runs an op that has no result.
    fn act(&mut self, op: Op<'_>, x: &[i64]) {
        match op.name() {
            "affine.for" => {
                let view = op.cast::<affine::ForOp>().unwrap();
                let start = self.results(op.context(), &view.lower_bound()).into_iter().max();
                let end = self.results(op.context(), &view.upper_bound()).into_iter().min();
                self.count(op, start.unwrap(), end.unwrap(), view.step());
            }
            "affine.if" => {
                let set = op.cast::<affine::IfOp>().unwrap().condition();
                let (dims, symbols) = x.split_at(set.num_dims());
                let mut values =
                    set.constraints().map(|(it, equal)| (evaluate(it, dims, symbols), equal));
                self.choose(op, values.all(|(value, equal)| value == 0 || (value > 0 && !equal)));
            }
            "scf.for" => self.count(op, x[0], x[1], x[2]),
            "scf.if" => self.choose(op, x[0] != 0),
            "vector.print" => self.printed.push(x[0]),
            name => assert!(op.has_trait(Trait::Terminator), "cannot run {name}"),
        }
    }
}

fn printed(module: Op<'_>) -> Vec<i64> {
    let mut machine = Machine::default();
    let function = module.walk().nth(1).unwrap();
    for arguments in [[-7, 12, 3], [5, -1, 1], [0, -16, 4]] {
        machine.run(function.region(0).unwrap(), &arguments);
    }
    machine.printed
}

#[test]
fn passes_keep_what_a_program_prints() {
    let context = TOOL.context();
    let tidy = || Pipeline::new().pass(Canonicalizer::default().test_convergence(true));
    let pipelines = [
        tidy(),
        Pipeline::new().pass(Sccp::default()),
        Pipeline::new().pass(LowerAffine::default()),
    ];
    for text in (0..150).map(program) {
        for pipeline in &mut pipelines.clone() {
            let (mut ir, module) = Ir::parse(&context, "random.mlir", &text).unwrap();
            ir.op(module).verify().unwrap_or_else(|error| panic!("{error}\n{text}"));
            let before = printed(ir.op(module));
            pipeline.run(&mut ir, module).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert!(printed(ir.op(module)) == before, "{text}\nbecame\n{}", ir.op(module));
        }
    }
}
