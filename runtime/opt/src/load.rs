//! Registers dialects and rewrite rules straight from their definitions, with no Rust build.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

pub use opsmith_build::Config;
use opsmith_build::MessageFormat;
use opsmith_ir::Context;
use opsmith_ir::dialect::{Dialect, Directive, OpDef, ParamDef};
use opsmith_ir::patterns::PatternSet;
use opsmith_ir::support::{RuleCode, rule_set};
use opsmith_ods::{Definitions, Pattern, PatternGroup};
use opsmith_tablegen::{Diagnostic, Diagnostics, Sources};

/// Reads an `.ops` or `.td` file, and registers its dialect and its canonicalizers. Returns the
/// text of any warnings, or else of the errors.
///
/// The dialect has its declarations, and no hooks but those of registered families.
/// [`Context::unchecked`] lists the checks that were skipped for want of one. Its tables stay in
/// memory until the process ends.
///
/// It takes the place of a replaceable dialect of its name, such as the shipped `math`. To one that
/// has been loaded, it adds what that lacks. Any other stays as it is, and the file must not add ops
/// to it.
///
/// ```no_run
/// let mut context = opsmith_opt::Tool::new("math-opt").context();
/// let config = opsmith_opt::Config::new().include("llvm/mlir/include");
/// opsmith_opt::load(&mut context, &config, "MathOps.td")?;
/// # Ok::<(), String>(())
/// ```
pub fn load(
    context: &mut Context,
    config: &Config,
    file: impl AsRef<Path>,
) -> Result<String, String> {
    load_patterns(context, config, file).map(|(_, warnings)| warnings)
}

/// Does what [`load`] does, and also returns the file's rewrite rules, of whichever set.
///
/// The dialects that the rules use are loaded too, unless they are registered. A rule that needs
/// Rust or C++ never applies, and [`Context::unchecked`] then lists it.
pub fn load_patterns(
    context: &mut Context,
    config: &Config,
    file: impl AsRef<Path>,
) -> Result<(PatternSet<'static>, String), String> {
    load_and_list(context, config, file.as_ref(), &mut History::default())
}

/// What loading has met so far.
#[derive(Default)]
struct History {
    /// Each file that was read.
    inputs: Vec<PathBuf>,
    /// The file and the offset of the definition that counts, for each op.
    places: HashMap<&'static str, (PathBuf, usize)>,
    /// A warning for each later definition of one of those.
    repeats: String,
}

impl History {
    /// Notes where ops are defined. One that two files include has the same place in both.
    fn note_ops(&mut self, ops: &[opsmith_ods::Op<'static>], sources: &Sources) {
        let mut repeats = Diagnostics::default();
        for op in ops {
            let file = Path::new(sources.name(op.span.file));
            let file = sources.path(op.span.file).unwrap_or(file);
            let place = (file.canonicalize().unwrap_or(file.into()), op.span.range().start);
            let first = self.places.entry(op.spec.name).or_insert_with(|| place.clone());
            if *first != place {
                let (name, file) = (op.spec.name, first.0.display());
                let message =
                    format!("`{name}` is loaded already, from {file}, so this is ignored");
                repeats.push(Diagnostic::warning(op.span, message));
            }
        }
        self.repeats.push_str(&repeats.render(sources, MessageFormat::Short));
    }
}

/// [`load_patterns`], which also adds to `history`.
fn load_and_list(
    context: &mut Context,
    config: &Config,
    file: &Path,
    history: &mut History,
) -> Result<(PatternSet<'static>, String), String> {
    let (Definitions { dialect, patterns, .. }, warnings) = read(context, config, file, history)?;
    // The rules that came with an op which is there already are there too.
    let replaces = dialect.as_ref().is_some_and(|dialect| has_room_for(context, dialect));
    let is_new = |rule: &&Pattern<'_>| {
        replaces || !rule.in_dialect || context.op_def(rule.spec.root).is_none()
    };
    let rules: Vec<_> = patterns.rules.iter().filter(is_new).collect();
    dialect.iter().for_each(|dialect| _ = register(context, dialect));
    add_canonicalizers(context, rules.into_iter());

    for &name in &patterns.dialects {
        if context.dialect(name).is_some_and(|known| !known.is_replaceable()) {
            continue;
        }
        let (used, _) = read(context, &config.clone().dialect(name), file, history)?;
        // Rules over another definition of a shipped dialect are better served by its hooks.
        if let Some(dialect) = &used.dialect
            && dialect.ops.iter().any(|op| context.op_def(op.spec.name).is_none())
            && register(context, dialect)
        {
            add_canonicalizers(context, used.patterns.rules.iter().filter(|rule| rule.in_dialect));
        }
    }
    Ok((set_of(patterns.rules.iter()), warnings))
}

fn read(
    context: &Context,
    config: &Config,
    file: &Path,
    history: &mut History,
) -> Result<(Definitions<'static>, String), String> {
    let report = config.leak_all(file).and_then(|definitions| {
        if let Some(dialect) = &definitions.dialect
            && !has_room_for(context, dialect)
            && !is_loaded(context, dialect.name)
            && let Some(op) = dialect.ops.iter().find(|op| context.op_def(op.spec.name).is_none())
        {
            let message = format!(
                "cannot add `{}` to the dialect `{}`, which is registered already",
                op.spec.name, dialect.name
            );
            return Err(Diagnostic::error(op.span, message));
        }
        Ok(definitions)
    });
    history.inputs.extend(report.inputs().map(Path::to_owned));
    let messages = report.messages(MessageFormat::Short);
    let (Some(definitions), sources, _) = report.into_parts() else { return Err(messages) };
    if let Some(dialect) = &definitions.dialect
        && !dialect.is_replaceable
        && (has_room_for(context, dialect) || is_loaded(context, dialect.name))
    {
        history.note_ops(&dialect.ops, &sources);
    }
    Ok((definitions, messages))
}

fn has_room_for(context: &Context, dialect: &opsmith_ods::Dialect<'_>) -> bool {
    context.dialect(dialect.name).is_none_or(|old| old.is_replaceable() && !dialect.is_replaceable)
}

fn is_loaded(context: &Context, name: &str) -> bool {
    context.dialect(name).is_some_and(Dialect::is_open)
}

/// Registers a dialect, or adds it to the loaded one of its name. Tells whether it did either.
fn register(context: &mut Context, dialect: &opsmith_ods::Dialect<'static>) -> bool {
    let is_whole = has_room_for(context, dialect);
    if !is_whole && !is_loaded(context, dialect.name) {
        return false;
    }
    let defs =
        |defs: &[opsmith_ods::Def<'static>]| table(defs.iter().map(|def| ParamDef::new(def.spec)));
    let ops = dialect.ops.iter().map(|op| {
        let families = op.spec.families.iter().filter_map(|member| context.family(member.family));
        OpDef::new(op.spec).families(families.collect::<Vec<_>>().leak())
    });
    let directives =
        dialect.directives.iter().map(|directive| directive.ready.map(Directive::ready));
    let loaded = Dialect::new(dialect.name, table(ops))
        .types(defs(&dialect.types))
        .attrs(defs(&dialect.attrs))
        .bytecode_version(dialect.bytecode_version)
        .optional_directives(directives.collect::<Vec<_>>().leak())
        .promise_checks(dialect.checks_op_attributes, dialect.checks_argument_attributes)
        .open();
    let loaded = if dialect.is_replaceable { loaded.replaceable() } else { loaded };
    let loaded = if dialect.allows_unknown_ops { loaded.allow_unknown_ops() } else { loaded };
    let loaded = if dialect.allows_unknown_types { loaded.allow_unknown_types() } else { loaded };
    let loaded = Box::leak(Box::new(loaded));
    if is_whole {
        context.register(loaded)
    } else {
        context.add_part(loaded)
    }
    true
}

fn add_canonicalizers<'p>(
    context: &mut Context,
    rules: impl Iterator<Item = &'p Pattern<'static>>,
) {
    context.add_canonicalizers(set_of(rules.filter(|it| it.group == PatternGroup::Canonicalizers)));
}

fn set_of<'p>(rules: impl Iterator<Item = &'p Pattern<'static>>) -> PatternSet<'static> {
    rule_set(table(rules.map(|rule| rule.spec)), RuleCode::default())
}

fn table<T>(rows: impl Iterator<Item = T>) -> &'static [&'static T] {
    rows.collect::<Vec<_>>().leak().iter().collect::<Vec<_>>().leak()
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Dialects that are not compiled in")]
pub(crate) struct LoadOptions {
    /// Register the dialect and the rules of this .ops or .td file; repeatable
    #[arg(long, value_name = "FILE")]
    load: Vec<PathBuf>,

    /// Look for included files in this folder
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,

    /// Define this macro for `#ifdef`
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,

    /// Translate C++ functions by the rows of this file too
    #[arg(long, value_name = "FILE")]
    predicates: Vec<PathBuf>,
}

impl LoadOptions {
    /// Loads each file, with paths that start in `folder`. Warnings are left to `opsmith check`,
    /// but for those about an op that two files define. Returns all the files that were read.
    pub(crate) fn apply(
        &self,
        context: &mut Context,
        folder: &Path,
    ) -> Result<Vec<PathBuf>, String> {
        let config = self.defines.iter().fold(Config::new(), Config::define);
        let config =
            self.include_dirs.iter().map(|dir| folder.join(dir)).fold(config, Config::include);
        let config =
            self.predicates.iter().map(|file| folder.join(file)).fold(config, Config::predicates);
        let mut history = History::default();
        for file in &self.load {
            let (patterns, _) = load_and_list(context, &config, &folder.join(file), &mut history)?;
            context.add_patterns(patterns);
        }
        // There is nowhere left to report that standard error is closed.
        _ = std::io::stderr().write_all(history.repeats.as_bytes());
        Ok(history.inputs)
    }
}
