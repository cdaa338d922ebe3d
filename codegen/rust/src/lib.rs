//! Generates Rust from op definitions.
//!
//! A crate's whole `build.rs` is one call:
//!
//! ```no_run
//! opsmith_build::compile("src/poly.ops");
//! ```
//!
//! and its library takes the result with `opsmith_ir::include_dialect!("poly");`.
//! [`Config`] has the options, and the steps that the `opsmith` command is made of.

mod cargo;
mod description;
#[doc(hidden)]
pub mod editor;
mod emit;
mod markdown;
mod names;
mod report;
mod stubs;

use std::path::{Path, PathBuf};

use bumpalo::Bump;
use opsmith_ods::{Definitions, Dialect, HookSelection};
pub use opsmith_tablegen::MessageFormat;
use opsmith_tablegen::{Diagnostic, Diagnostics, FileId, Records, Sources};

pub use crate::report::Report;
pub use crate::stubs::Stubs;

/// Generates the dialect of a file into `OUT_DIR`, as [`Config::compile`] does.
pub fn compile(file: impl AsRef<Path>) {
    Config::new().compile(file);
}

/// Gives a file this text, unless it has it already. Returns whether it wrote.
///
/// The text goes to a new file, which then takes the old one's place and permissions. A link stays
/// a link, and a device is written to.
pub fn write_if_changed(path: &Path, text: &str) -> std::io::Result<bool> {
    opsmith_files::write_if_changed(path, text)
}

/// How to read definitions.
#[derive(Clone, Debug, Default)]
pub struct Config {
    include_dirs: Vec<PathBuf>,
    /// The folders that a build's dependencies export.
    exported_dirs: Vec<PathBuf>,
    output_name: Option<String>,
    defines: Vec<String>,
    predicates: Vec<PathBuf>,
    only_stubs: HookSelection,
    dialect: opsmith_ods::Options,
}

impl Config {
    /// The defaults: only the built-in files and those beside the including one are found.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder to look for included files in.
    pub fn include(mut self, dir: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(dir.into());
        self
    }

    /// Defines a name for `#ifdef`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.defines.push(name.into());
        self
    }

    /// Adds a file of rows that translate the C++ functions of predicates.
    pub fn predicates(mut self, file: impl Into<PathBuf>) -> Self {
        self.predicates.push(file.into());
        self
    }

    /// Does without a hook unless it is written, as a loaded dialect does. It goes by the name that
    /// `opsmith coverage` lists, such as `Fold` or `toy.add:Fold`, and `all` stands for every hook.
    pub fn leave_out(mut self, hook: impl Into<String>) -> Self {
        self.dialect.left_out.push(hook.into());
        self
    }

    /// Adds a hook to those that [`Config::stubs`] is limited to, whether it is left out or not.
    #[doc(hidden)]
    pub fn only_stub(mut self, hook: impl Into<String>) -> Self {
        self.only_stubs.push(hook.into());
        self
    }

    /// Chooses the dialect, where a file has several.
    pub fn dialect(mut self, name: impl Into<String>) -> Self {
        self.dialect.dialect = Some(name.into());
        self
    }

    /// Makes the use of anything deprecated an error.
    pub fn deny_deprecated(mut self, deny: bool) -> Self {
        self.dialect.deny_deprecated = deny;
        self
    }

    /// Sets the name under which [`Config::compile`] writes, and that `include_dialect!` takes.
    /// The default is the file's name without its extension.
    pub fn output_name(mut self, name: impl Into<String>) -> Self {
        self.output_name = Some(name.into());
        self
    }

    /// Only reports what is wrong with a file, which need not have a dialect.
    pub fn check(&self, file: impl AsRef<Path>) -> Report<()> {
        Report::of(|sources, diagnostics| {
            let (root, records) = self.records(file.as_ref(), sources, diagnostics)?;
            self.check_records(&records, root, sources, diagnostics)
        })
    }

    #[doc(hidden)]
    pub fn check_records(
        &self,
        records: &Records,
        root: FileId,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<()> {
        if opsmith_ods::has_definitions(records) || self.dialect.dialect.is_some() {
            self.definitions_in(&Bump::new(), records, root, sources, diagnostics)?;
        }
        Some(())
    }

    /// The Rust for a file's dialect, rules and passes, to be `include!`d in a module of its own.
    pub fn rust(&self, file: impl AsRef<Path>) -> Report<String> {
        self.read_all(file.as_ref(), |definitions, _| emit::file(definitions))
    }

    /// The reference page of a file's dialect and passes.
    pub fn markdown(&self, file: impl AsRef<Path>) -> Report<String> {
        self.read_all(file.as_ref(), |definitions, _| Ok(markdown::page(definitions)))
    }

    /// The hooks that no Rust file beside or below `into` implements yet. It writes nothing.
    pub fn stubs(&self, file: impl AsRef<Path>, into: impl AsRef<Path>) -> Report<Stubs> {
        self.read_all(file.as_ref(), |definitions, sources| {
            definitions.dialect.iter().try_for_each(|dialect| self.only_stubs.check(dialect))?;
            stubs::missing(definitions, into.as_ref(), sources, &self.only_stubs, |_| true)
        })
    }

    /// Reads a file's dialect, and hands it to `output` if it is sound.
    #[doc(hidden)]
    pub fn read<T>(
        &self,
        file: &Path,
        output: impl FnOnce(&Dialect<'_>, &mut Sources) -> Result<T, Diagnostic>,
    ) -> Report<T> {
        Report::of(|sources, diagnostics| {
            let arena = Bump::new();
            let (root, records) = self.records(file, sources, diagnostics)?;
            let options = self.options(sources, diagnostics)?;
            let dialect =
                opsmith_ods::dialect(&arena, &records, sources, root, &options, diagnostics)?;
            drop(records);
            output(&dialect, sources).map_err(|error| diagnostics.push(error)).ok()
        })
    }

    /// A file's dialect, in memory that is never freed.
    #[doc(hidden)]
    pub fn leak(&self, file: &Path) -> Report<Dialect<'static>> {
        Report::of(|sources, diagnostics| {
            let (root, records) = self.records(file, sources, diagnostics)?;
            let (arena, options) = (Box::leak(Box::default()), self.options(sources, diagnostics)?);
            opsmith_ods::dialect(arena, &records, sources, root, &options, diagnostics)
        })
    }

    /// A file's dialect and rules, in memory that is never freed.
    #[doc(hidden)]
    pub fn leak_all(&self, file: &Path) -> Report<Definitions<'static>> {
        Report::of(|sources, diagnostics| {
            self.definitions(Box::leak(Box::default()), file, sources, diagnostics)
        })
    }

    fn read_all<T>(
        &self,
        file: &Path,
        output: impl FnOnce(&Definitions<'_>, &mut Sources) -> Result<T, Diagnostic>,
    ) -> Report<T> {
        Report::of(|sources, diagnostics| {
            let arena = Bump::new();
            let definitions = self.definitions(&arena, file, sources, diagnostics)?;
            output(&definitions, sources).map_err(|error| diagnostics.push(error)).ok()
        })
    }

    fn definitions<'a>(
        &self,
        arena: &'a Bump,
        file: &Path,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Definitions<'a>> {
        let (root, records) = self.records(file, sources, diagnostics)?;
        self.definitions_in(arena, &records, root, sources, diagnostics)
    }

    #[doc(hidden)]
    pub fn definitions_in<'a>(
        &self,
        arena: &'a Bump,
        records: &Records,
        root: FileId,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Definitions<'a>> {
        let options = self.options(sources, diagnostics)?;
        opsmith_ods::definitions(arena, records, sources, root, &options, diagnostics)
    }

    fn options(
        &self,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<opsmith_ods::Options> {
        let mut options = self.dialect.clone();
        let files = self.predicates.iter().map(|file| sources.read(file));
        options.predicates =
            files.collect::<Result<_, _>>().map_err(|errors| diagnostics.extend(errors)).ok()?;
        Some(options)
    }

    fn records(
        &self,
        file: &Path,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<(FileId, Records)> {
        let root = sources.read(file).map_err(|errors| diagnostics.extend(errors)).ok()?;
        let options = self.tablegen_options();
        Some((root, opsmith_tablegen::evaluate(sources, root, &options, diagnostics)?))
    }

    #[doc(hidden)]
    pub fn tablegen_options(&self) -> opsmith_tablegen::Options {
        opsmith_tablegen::Options {
            include_dirs: self.include_dirs.clone(),
            exported_dirs: self.exported_dirs.clone(),
            defines: self.defines.clone(),
            builtin_files: opsmith_defs::FILES,
        }
    }
}
