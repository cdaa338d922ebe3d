//! Lets running judge a rewrite: the public functions must do after it what they did before.
//!
//! What counts is what a function gives, prints, and leaves in the buffers that it is given. Inputs
//! on which it had undefined behaviour count for nothing, and poison may become anything. All NaNs
//! are alike, and with `fastmath` flags so are floats that are close.

mod judge;
mod seeds;

use std::cell::RefCell;
use std::io::{self, Write};

use opsmith_ir::run::{Array, Datum, Limits, Machine, Stop};
use opsmith_ir::{Diagnostic, FunctionType, Op, Trait, TypeAttr, TypeId, Visibility};

use self::judge::{Judge, listed};
#[doc(hidden)]
pub use self::seeds::Seeds;

/// How many sets of inputs a function gets.
const TRIALS: u64 = 24;
const MAX_STEPS: u64 = 10_000_000;
const MAX_STEPS_WITH_INPUTS: u64 = 200_000;
const MAX_MEMORY: usize = 256 << 20;
const MAX_DEPTH: usize = 1000;
/// A function gets no more inputs once it has had so many elements, or has so often not ended.
const MAX_ELEMENTS: usize = 1 << 16;
const MAX_UNENDED: usize = 4;

/// What the public functions of a module do on seeded inputs. It outlives changes to the module.
pub struct Behaviour {
    functions: Vec<Function>,
}

struct Function {
    /// Its name, after those of the modules around it.
    path: String,
    ty: TypeId,
    tolerates_rounding: bool,
    trials: Vec<Trial>,
}

struct Trial {
    inputs: Vec<Datum>,
    outcome: Result<Outcome, (Stop, Diagnostic)>,
}

struct Outcome {
    results: Vec<Datum>,
    /// What each argument is afterwards.
    arguments: Vec<Datum>,
    printed: String,
}

pub(crate) fn signature(function: Op<'_>) -> Option<FunctionType<'_>> {
    let ty = function
        .attr("function_type")
        .filter(|_| function.has_trait(Trait::FunctionOpInterface))?;
    ty.cast::<TypeAttr>()?.value().cast()
}

/// The functions that others may call with any arguments, by path. A pass may specialize the rest.
fn public_functions(module: Op<'_>) -> impl Iterator<Item = (String, Op<'_>, FunctionType<'_>)> {
    module.walk().filter_map(|op| {
        let ty = signature(op).filter(|_| op.visibility() == Visibility::Public)?;
        op.region(0).filter(|body| !body.is_empty())?;
        let names = std::iter::once(op).chain(op.ancestors()).filter_map(Op::symbol_name);
        Some((
            names
                .map(|name| format!("@{name}"))
                .reduce(|inner, outer| format!("{outer}::{inner}"))?,
            op,
            ty,
        ))
    })
}

impl Behaviour {
    /// Runs each public function in a verified module.
    pub fn of(module: Op<'_>) -> Self {
        let is_fast = |op: Op<'_>| {
            op.attr("fastmath").is_some_and(|flags| !flags.to_string().ends_with("<none>"))
        };
        let (tolerates_rounding, printed) = (module.walk().any(is_fast), RefCell::new(Vec::new()));
        let mut machines = [MAX_STEPS, MAX_STEPS_WITH_INPUTS].map(|steps| {
            let mut limits = Limits::default();
            (limits.steps, limits.memory, limits.depth, limits.vscale) =
                (steps, MAX_MEMORY, MAX_DEPTH, 2);
            Machine::new(module.ir(), limits, Captured(&printed))
        });
        let observe = |(path, op, ty): (String, Op<'_>, FunctionType<'_>)| {
            let (machine, count) = if ty.inputs().is_empty() {
                (&mut machines[0], 1)
            } else {
                (&mut machines[1], TRIALS)
            };
            let trials = try_often(machine, op, ty, count, &printed);
            Function { path, ty: ty.id(), tolerates_rounding, trials }
        };
        Self { functions: public_functions(module).map(observe).collect() }
    }

    /// A warning for each function of `module`, which this is the behaviour of, that ran on no inputs.
    pub fn gaps(&self, module: Op<'_>) -> Vec<Diagnostic> {
        let mut gaps = Vec::new();
        for (function, (_, op, _)) in self.functions.iter().zip(public_functions(module)) {
            let why = match function.trials.first() {
                _ if function.trials.iter().any(|trial| trial.outcome.is_ok()) => continue,
                Some(Trial { outcome: Err((_, error)), .. }) => error.message(),
                _ => "there are no seeded inputs of its types",
            };
            let message = format!("{} is not checked: {why}", function.path);
            gaps.push(Diagnostic::new(opsmith_ir::Severity::Warning, op.position(), message));
        }
        gaps
    }

    /// The first way in which `later`, the behaviour of `module` now, is not this one. `culprit`
    /// names what has changed the module.
    pub fn difference(&self, later: &Self, module: Op<'_>, culprit: &str) -> Option<Diagnostic> {
        let mut earlier: std::collections::HashMap<_, _> =
            self.functions.iter().map(|it| (&it.path, it)).collect();
        let printer = Machine::new(module.ir(), Limits::default(), io::sink());
        for (after, (_, op, ty)) in later.functions.iter().zip(public_functions(module)) {
            let Some(before) = earlier.remove(&after.path) else { continue };
            let judge = Judge {
                tolerates_rounding: before.tolerates_rounding,
                has_same_types: before.ty == after.ty,
            };
            for (was, is) in before.trials.iter().zip(&after.trials) {
                let Some(change) = judge.change(was, is, &printer, ty) else { continue };
                let inputs = listed(&printer, &is.inputs, ty.inputs());
                let error = op.plain_error(format!(
                    "{culprit} changes what {} does for the inputs ({inputs})",
                    after.path
                ));
                return Some(error.note_at(op.position(), change));
            }
        }
        None
    }
}

fn try_often(
    machine: &mut Machine<'_>,
    function: Op<'_>,
    ty: FunctionType<'_>,
    count: u64,
    printed: &RefCell<Vec<u8>>,
) -> Vec<Trial> {
    let (mut trials, mut elements, mut unended) = (Vec::new(), 0, 0);
    for seed in 0..count {
        let Some(trial) = try_once(machine, function, ty, seed, printed) else { break };
        elements += trial.inputs.iter().flat_map(Datum::as_array).map(Array::len).sum::<usize>();
        unended += usize::from(matches!(trial.outcome, Err((Stop::Limit, _))));
        trials.push(trial);
        // The second set is the first with edge values.
        if seed > 0 && (elements > MAX_ELEMENTS || unended >= MAX_UNENDED) {
            break;
        }
    }
    trials
}

/// There is no trial if some argument is of a type that has no seeded data.
fn try_once(
    machine: &mut Machine<'_>,
    function: Op<'_>,
    ty: FunctionType<'_>,
    seed: u64,
    printed: &RefCell<Vec<u8>>,
) -> Option<Trial> {
    let mut seeds = Seeds::new(seed);
    let (mut inputs, mut arguments) = (Vec::<Datum>::new(), Vec::<Datum>::new());
    for (index, input_type) in ty.inputs().into_iter().enumerate() {
        let input = seeds.datum(machine, input_type)?;
        // Now and then, two arguments are one, and two buffers the same memory.
        let twin = ty
            .inputs()
            .into_iter()
            .take(index)
            .position(|other| other == input_type)
            .filter(|_| seed % 6 >= 4);
        arguments.push(match (twin, &input) {
            (Some(twin), _) => arguments[twin].clone(),
            (None, Datum::Array(array)) => machine.holding(array.clone(), input_type).ok()?,
            (None, scalar) => scalar.clone(),
        });
        inputs.push(twin.map_or(input, |twin| inputs[twin].clone()));
    }
    machine.reset_globals();
    let returned = machine.run(function, arguments.clone());
    let printed = String::from_utf8_lossy(&printed.take()).into_owned();
    // What has been freed may become anything.
    let frozen = |datum: Datum| {
        if let Datum::Buffer(buffer) = &datum { buffer.to_array().ok().into() } else { datum }
    };
    let outcome = match returned {
        Ok(results) => Ok(Outcome {
            results: results.into_iter().map(frozen).collect(),
            arguments: arguments.into_iter().map(frozen).collect(),
            printed,
        }),
        Err(error) => Err((machine.take_reason(), error)),
    };
    Some(Trial { inputs, outcome })
}

struct Captured<'a>(&'a RefCell<Vec<u8>>);

impl Write for Captured<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
