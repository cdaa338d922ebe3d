//! Tests a dialect on instances that are made from its definitions.

#[cfg(feature = "run")]
mod cases;
#[cfg(feature = "run")]
mod rewrites;
mod watch;

use std::fmt::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use opsmith_ir::dialect::Dialect;
use opsmith_ir::instances::{Form, Generator, Instance, Recipe, Search, Subject};
use opsmith_ir::passes::CANONICALIZE;
use opsmith_ir::support::Registrations;
use opsmith_ir::{Context, Diagnostic};

use crate::Tool;

const SEED: u64 = 1;

/// Each step that makes a failing instance smaller may cost a thread.
const MAX_SHRINKING_STEPS: usize = 64;

impl Tool {
    /// Tests one of its dialects, as `--test-dialect` does. It makes instances of each op, type and
    /// attribute, runs their hooks, prints them, and reads them back.
    ///
    /// # Panics
    ///
    /// If a hook panics, if some text does not read back as the same IR, or, with the feature `run`,
    /// if a folder or a rule changes what a function does. The message has the
    /// smallest such instance that was found.
    #[track_caller]
    pub fn test_dialect(&self, name: &str) {
        match run(&mut self.context(), name) {
            Ok(summary) => print!("{summary}"),
            Err(errors) => panic!("{errors}"),
        }
    }
}

/// Returns a summary, or else the errors.
pub(crate) fn run(context: &mut Context, name: &str) -> Result<String, String> {
    let Some(dialect) = context.dialect(name) else {
        let mut known: Vec<_> = context.dialects().map(Dialect::name).collect();
        known.sort_unstable();
        return Err(format!("error: there is no dialect '{name}' among {}", known.join(", ")));
    };
    let (mut summary, mut errors) = (String::new(), Vec::new());
    let (mut total, mut subjects, mut untested) = (Tally::default(), 0, 0);
    // An op may have any type or attribute of its dialect, and would fail for the same reason.
    let mut has_faulty_part = false;
    for subject in Subject::all_of(dialect) {
        let is_op = matches!(subject, Subject::Op(_));
        if is_op && has_faulty_part {
            break;
        }
        let name = subject.name();
        subjects += 1;
        match (Trials { dialects: context.registrations().clone(), subject }).test() {
            Ok(Tally { valid: 0, .. }) => {
                untested += 1;
                _ = writeln!(summary, "note: no valid instance of '{name}' was found");
            }
            Ok(Tally { valid, fallbacks }) => {
                if fallbacks > 0 {
                    _ = writeln!(
                        summary,
                        "note: '{name}' takes the generic form in {fallbacks} of {valid} instances"
                    );
                }
                total =
                    Tally { valid: total.valid + valid, fallbacks: total.fallbacks + fallbacks };
            }
            Err(Failure { problem, text, .. }) => {
                has_faulty_part |= !is_op;
                let instance =
                    text.map(|text| format!("\nthe smallest instance is\n\n{}\n", text.trim_end()));
                errors.push(format!(
                    "error: '{name}': {}\n{}",
                    problem.trim_end(),
                    instance.unwrap_or_default()
                ));
            }
        }
    }
    if !errors.is_empty() {
        return Err(errors.join("\n").trim_end().to_owned());
    }
    let (Tally { valid, fallbacks }, tested) = (total, subjects - untested);
    _ = writeln!(
        summary,
        "{name}: {valid} instances of {tested} of its {subjects} definitions read back, {fallbacks} through the generic form"
    );
    #[cfg(feature = "run")]
    summary.push_str(&rewrites::test(context, dialect)?);
    Ok(summary)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    valid: usize,
    fallbacks: usize,
}

/// The instance at hand, as far as it is known.
#[derive(Default)]
struct Progress {
    recipe: Option<Recipe>,
    text: Option<String>,
}

struct Failure {
    problem: String,
    recipe: Option<Recipe>,
    text: Option<String>,
}

/// The tests of one op, type or attribute.
struct Trials {
    dialects: Registrations,
    subject: Subject,
}

impl Trials {
    fn test(&self) -> Result<Tally, Failure> {
        self.watched(search).map_err(|failure| self.shrink(failure))
    }

    fn shrink(&self, mut failure: Failure) -> Failure {
        let Some(mut recipe) = failure.recipe.clone() else { return failure };
        // The first round only adds the text, which is too slow to keep for every instance.
        let mut candidates = vec![recipe.clone()];
        for _ in 0..MAX_SHRINKING_STEPS {
            let Err(smaller) = self.watched(|bench| first_failure(bench, candidates)) else {
                break;
            };
            recipe = smaller.recipe.clone().unwrap_or(recipe);
            (failure, candidates) = (smaller, recipe.simpler());
        }
        failure
    }

    /// Runs `work` with a context of its own, which a panic may leave in any state.
    fn watched<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Bench<'_>) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<T, Failure> {
        let progress = Arc::new(Mutex::new(Progress::default()));
        let (dialects, subject, shared) =
            (self.dialects.clone(), self.subject, Arc::clone(&progress));
        let outcome = watch::run(move || {
            let mut context = dialects.new_context();
            context.allow_unregistered_dialects(true);
            let mut bench =
                Bench { generator: Generator::new(&context, subject), progress: &shared };
            work(&mut bench).map_err(|error| error.message().to_owned())
        });
        outcome.flatten().map_err(|problem| {
            let Progress { recipe, text } = std::mem::take(&mut *lock(&progress));
            Failure { problem, recipe, text }
        })
    }
}

struct Bench<'c> {
    generator: Generator<'c>,
    progress: &'c Mutex<Progress>,
}

impl<'c> Bench<'c> {
    fn draw(&mut self, recipe: &Recipe) -> Option<Instance<'c>> {
        *lock(self.progress) = Progress::default();
        let instance = self.generator.draw(recipe)?;
        lock(self.progress).recipe = Some(instance.recipe.clone());
        Some(instance)
    }

    fn keep_text(&self, instance: &Instance<'_>) {
        let text = instance.to_generic_text();
        lock(self.progress).text = Some(text);
    }
}

fn lock(progress: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    progress.lock().unwrap_or_else(PoisonError::into_inner)
}

fn search(bench: &mut Bench<'_>) -> Result<Tally, Diagnostic> {
    let (mut search, mut tally) = (Search::new(SEED), Tally::default());
    while let Some(recipe) = search.next() {
        let Some(mut instance) = bench.draw(&recipe).filter(|it| search.is_new(&it.recipe)) else {
            continue;
        };
        let verdict = instance.complete();
        search.record(&instance.recipe, &verdict);
        if verdict.is_ok() {
            tally.valid += 1;
            tally.fallbacks += usize::from(exercise(instance)? == Form::Fallback);
        }
    }
    Ok(tally)
}

fn first_failure(bench: &mut Bench<'_>, recipes: Vec<Recipe>) -> Result<(), Diagnostic> {
    for recipe in recipes {
        let Some(mut instance) = bench.draw(&recipe) else { continue };
        bench.keep_text(&instance);
        if instance.complete().is_ok() {
            bench.keep_text(&instance);
            exercise(instance)?;
        }
    }
    Ok(())
}

/// Runs the remaining hooks of a valid instance.
fn exercise(mut instance: Instance<'_>) -> Result<Form, Diagnostic> {
    let form = instance.check_text()?;
    // A pass needs the whole file to be valid, and it is not if a symbol is missing.
    if instance.ir.op(instance.top).verify().is_ok() {
        // A pattern may refuse an op with an error. Only a panic counts here.
        _ = CANONICALIZE.run(&mut instance.ir, instance.top);
    }
    Ok(form)
}
