//! Registers a dialect straight from its definitions, with no Rust build.

use std::path::{Path, PathBuf};

pub use opsmith_build::Config;
use opsmith_build::MessageFormat;
use opsmith_ir::Context;
use opsmith_ir::dialect::{Dialect, OpDef, ParamDef};

/// Reads an `.ops` or `.td` file, and registers its dialect. Returns the text of any warnings, or
/// else of the errors.
///
/// The dialect has its declarations and no hooks. [`Context::unchecked`] lists the checks that
/// were skipped for want of one. Its tables stay in memory until the process ends.
///
/// A dialect that is registered already stays as it is, and the file must not add ops to it.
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
    load_and_list(context, config, file.as_ref(), &mut Vec::new())
}

/// [`load`], which also adds each file that it reads to `inputs`.
fn load_and_list(
    context: &mut Context,
    config: &Config,
    file: &Path,
    inputs: &mut Vec<PathBuf>,
) -> Result<String, String> {
    let report = config.leak(file).and_then(|dialect| {
        let is_new = |op: &&opsmith_ods::Op<'_>| context.op_def(op.spec.name).is_none();
        match dialect.ops.iter().find(is_new).filter(|_| context.dialect(dialect.name).is_some()) {
            Some(op) => {
                let message = format!(
                    "cannot add `{}` to the dialect `{}`, which is registered already",
                    op.spec.name, dialect.name
                );
                Err(opsmith_tablegen::Diagnostic::error(op.span, message))
            }
            None => Ok(dialect),
        }
    });
    inputs.extend(report.inputs().map(Path::to_owned));
    let messages = report.messages(MessageFormat::Short);
    let Some(dialect) = report.into_output() else { return Err(messages) };

    let defs =
        |defs: &[opsmith_ods::Def<'static>]| table(defs.iter().map(|def| ParamDef::new(def.spec)));
    let loaded =
        Dialect::new(dialect.name, table(dialect.ops.iter().map(|op| OpDef::new(op.spec))))
            .types(defs(&dialect.types))
            .attrs(defs(&dialect.attrs));
    let loaded = if dialect.allows_unknown_ops { loaded.allow_unknown_ops() } else { loaded };
    let loaded = if dialect.allows_unknown_types { loaded.allow_unknown_types() } else { loaded };
    context.register(Box::leak(Box::new(loaded)));
    Ok(messages)
}

fn table<T>(rows: impl Iterator<Item = T>) -> &'static [&'static T] {
    rows.collect::<Vec<_>>().leak().iter().collect::<Vec<_>>().leak()
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Dialects that are not compiled in")]
pub(crate) struct LoadOptions {
    /// Register the dialect of this .ops or .td file; repeatable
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
            load_and_list(context, &config, &folder.join(file), &mut inputs)?;
        }
        Ok(inputs)
    }
}
