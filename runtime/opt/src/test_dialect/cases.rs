//! Small functions for folders and rules to work on: an instance of an op, on arguments, on constants
//! and on the results of other instances.

use std::collections::HashMap;

use fastrand::Rng;
use opsmith_dialects::{arith, builtin, func};
use opsmith_ir::instances::{Generator, Search, Subject};
use opsmith_ir::run::{Limits, Machine};
use opsmith_ir::{
    BaseMemRefType, BlockId, Builder, Context, FunctionType, InsertPoint, Ir, OpId, OpState, Trait,
    Type, TypeId, ValueId,
};
use opsmith_run::check::Seeds;

/// How many valid instances of an op are kept, and how many may be drawn to find them.
const SAMPLES: usize = 48;
const MAX_DRAWS: usize = 400;
/// How deep the ops of a case are nested.
const MAX_DEPTH: u32 = 3;

/// An op without its operands, which can be made again in any IR.
#[derive(Clone)]
struct Sample {
    state: OpState,
    operands: Vec<TypeId>,
}

impl Sample {
    /// The same op with another type in each place that has the type of a result.
    fn giving(&self, wanted: TypeId) -> Self {
        let mut changed = self.clone();
        let old = self
            .state
            .result_types
            .first()
            .copied()
            .filter(|_| !self.state.result_types.contains(&wanted));
        let types = changed.operands.iter_mut().chain(&mut changed.state.result_types);
        types.filter(|ty| Some(**ty) == old).for_each(|ty| *ty = wanted);
        changed
    }
}

pub(super) struct Cases<'c> {
    context: &'c Context,
    samples: HashMap<&'c str, Vec<Sample>>,
}

impl<'c> Cases<'c> {
    pub(super) fn new(context: &'c Context) -> Self {
        Self { context, samples: HashMap::new() }
    }

    /// Finds instances of an op, and tells whether there are any. An op with regions has none.
    pub(super) fn prepare(&mut self, name: &'c str) -> bool {
        let context = self.context;
        !self.samples.entry(name).or_insert_with(|| samples_of(context, name)).is_empty()
    }

    /// The valid module of a seed, whose function returns the results of `root`. The ops before that
    /// are among `inner`. All must have been prepared.
    pub(super) fn make(&self, root: &str, inner: &[&str], seed: u64) -> Option<(Ir<'c>, OpId)> {
        let (mut ir, scratch) = (Ir::new(self.context), Ir::new(self.context));
        let mut b = Builder::detached(&mut ir);
        let ((contents, top), (body, entry)) = (b.create_body(&[]), b.create_body(&[]));
        b.set_insert_point(InsertPoint::End(entry));
        let machine = Machine::new(&scratch, Limits::default(), std::io::sink());
        let (rng, seeds) = (Rng::with_seed(seed), Seeds::new(seed / 3));
        let mut maker = Maker { cases: self, inner, machine, rng, seeds, entry, made: Vec::new() };

        let sample = maker.rng.choice(self.samples.get(root)?)?;
        let root = maker.op(&mut b, sample, 1)?;
        let results = b.op(root).results().ids().to_vec();
        func::ReturnOp::build(&mut b, &results).ok()?;
        let inputs: Vec<_> = b.block(entry).arguments().types().map(Type::id).collect();
        let signature =
            FunctionType::get(self.context, inputs, sample.state.result_types.iter().copied());
        b.set_insert_point(InsertPoint::End(top));
        func::FuncOp::build(&mut b, "f", signature, body).ok()?;
        let module = builtin::ModuleOp::build(&mut Builder::detached(&mut ir), contents).ok()?;
        ir.op(module).verify().is_ok().then_some((ir, module.into()))
    }
}

fn samples_of(context: &Context, name: &str) -> Vec<Sample> {
    let Some(def) = context.op_def(name) else { return Vec::new() };
    let (mut generator, mut search, mut samples) =
        (Generator::new(context, Subject::Op(def)), Search::new(1), Vec::new());
    for _ in 0..MAX_DRAWS {
        let Some(recipe) = search.next().filter(|_| samples.len() < SAMPLES) else { break };
        let Some(mut instance) = generator.draw(&recipe).filter(|it| search.is_new(&it.recipe))
        else {
            continue;
        };
        let op = instance.ir.op(instance.op);
        if op.regions().len() > 0 || op.has_trait(Trait::Terminator) || op.restricts_parent() {
            break;
        }
        let verdict = instance.complete();
        search.record(&instance.recipe, &verdict);
        let op = instance.ir.op(instance.op);
        if verdict.is_ok()
            && op
                .operands()
                .types()
                .all(|ty| Seeds::can_make(ty) || ty.is::<opsmith_ir::DialectType>())
        {
            samples.push(Sample {
                state: op.state(),
                operands: op.operands().types().map(Type::id).collect(),
            });
        }
    }
    samples
}

struct Maker<'m, 'c> {
    cases: &'m Cases<'c>,
    inner: &'m [&'m str],
    /// It only makes constants.
    machine: Machine<'m>,
    rng: Rng,
    seeds: Seeds,
    entry: BlockId,
    made: Vec<ValueId>,
}

impl Maker<'_, '_> {
    fn op(&mut self, b: &mut Builder<'_, '_>, sample: &Sample, depth: u32) -> Option<OpId> {
        let mut state = sample.state.clone();
        state.operands =
            sample.operands.iter().map(|&ty| self.value(b, ty, depth)).collect::<Option<_>>()?;
        b.insert(state).ok()
    }

    fn value(&mut self, b: &mut Builder<'_, '_>, ty: TypeId, depth: u32) -> Option<ValueId> {
        let earlier: Vec<_> = self.made.iter().copied().filter(|&it| b.type_of(it) == ty).collect();
        if let Some(again) = self.rng.choice(earlier).filter(|_| self.rng.u8(..3) == 0) {
            return Some(again);
        }
        let is_seeded = Seeds::can_make(b.context().ty(ty));
        let nests = if is_seeded {
            depth < MAX_DEPTH && self.rng.u32(..=depth) == 0
        } else {
            depth <= MAX_DEPTH
        };
        let nested = if nests { self.result(b, ty, depth) } else { None };
        let value = nested.or_else(|| self.constant(b, ty)).or_else(|| {
            let location = b.location();
            is_seeded.then(|| b.add_argument(self.entry, ty, location))
        })?;
        self.made.push(value);
        Some(value)
    }

    fn result(&mut self, b: &mut Builder<'_, '_>, ty: TypeId, depth: u32) -> Option<ValueId> {
        let cases = self.cases;
        // The deepest ops must do with no others.
        let is_usable = |it: &&Sample| {
            depth < MAX_DEPTH || it.operands.iter().all(|&ty| Seeds::can_make(cases.context.ty(ty)))
        };
        let names: Vec<_> = self
            .inner
            .iter()
            .filter_map(|name| cases.samples.get(name))
            .filter(|it| it.iter().any(|it| is_usable(&it)))
            .collect();
        let all: Vec<_> = self.rng.choice(names)?.iter().filter(is_usable).collect();
        let fitting: Vec<_> =
            all.iter().copied().filter(|it| it.state.result_types.contains(&ty)).collect();
        let sample = self.rng.choice(if fitting.is_empty() { all } else { fitting })?.giving(ty);
        let op = self.op(b, &sample, depth + 1)?;
        let results: Vec<_> =
            b.op(op).results().iter().filter(|it| it.ty() == ty).map(|it| it.id()).collect();
        self.rng.choice(results)
    }

    fn constant(&mut self, b: &mut Builder<'_, '_>, ty: TypeId) -> Option<ValueId> {
        let view = self.machine.context().ty(ty);
        if self.rng.bool() || view.is::<BaseMemRefType>() {
            return None;
        }
        let datum = self.seeds.datum(&self.machine, view)?;
        let attr = self.machine.attr_of(&datum, view)?.id();
        let user = self
            .cases
            .context
            .op_def("complex.constant")
            .filter(|_| view.is::<opsmith_ir::ComplexType>());
        let Some(def) = user else { return arith::materialize(b, attr, ty) };
        let mut state = b.state(def.name());
        state.set_attr(b.context(), "value", attr);
        state.result_types.push(ty);
        b.insert(state).ok().map(|op| b.op(op).results().ids()[0])
    }
}
