//! Registers dialects and rewrite rules straight from their definitions, with no Rust build.

use std::path::{Path, PathBuf};

pub use opsmith_build::Config;
use opsmith_build::MessageFormat;
use opsmith_ir::Context;
use opsmith_ir::dialect::{Dialect, Directive, OpDef, ParamDef};
use opsmith_ir::patterns::PatternSet;
use opsmith_ir::support::{RuleCode, rule_set};
use opsmith_ods::{Definitions, Pattern, PatternGroup};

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
    load_and_list(context, config, file.as_ref(), &mut Vec::new())
}

/// [`load_patterns`], which also adds each file that it reads to `inputs`.
fn load_and_list(
    context: &mut Context,
    config: &Config,
    file: &Path,
    inputs: &mut Vec<PathBuf>,
) -> Result<(PatternSet<'static>, String), String> {
    let (Definitions { dialect, patterns, .. }, warnings) = read(context, config, file, inputs)?;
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
        let (used, _) = read(context, &config.clone().dialect(name), file, inputs)?;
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
    inputs: &mut Vec<PathBuf>,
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
            return Err(opsmith_tablegen::Diagnostic::error(op.span, message));
        }
        Ok(definitions)
    });
    inputs.extend(report.inputs().map(Path::to_owned));
    let messages = report.messages(MessageFormat::Short);
    match report.into_output() {
        Some(definitions) => Ok((definitions, messages)),
        None => Err(messages),
    }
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
    /// Loads each file, with paths that start in `folder`. Warnings are left to `opsmith check`.
    /// Returns all the files that were read.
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
        let mut inputs = Vec::new();
        for file in &self.load {
            let (patterns, _) = load_and_list(context, &config, &folder.join(file), &mut inputs)?;
            context.add_patterns(patterns);
        }
        Ok(inputs)
    }
}
