//! What a build script tells Cargo, and is told.

use std::env;
use std::path::{Path, PathBuf};

use crate::{Config, MessageFormat, write_if_changed};

/// The key under which a crate with `links` in its manifest exports its definitions' folder.
const FOLDER_KEY: &str = "OPS_DIR";

impl Config {
    /// For `build.rs`: generates `FILE.ops` into `OUT_DIR/FILE.rs`, and tells Cargo of every file
    /// that was read. On an error it prints that and ends the build.
    ///
    /// If the crate's manifest has a `links` key, the crates that depend on it can include the
    /// files in `file`'s folder.
    pub fn compile(&self, file: impl AsRef<Path>) {
        if let Err(message) = self.build(file.as_ref()) {
            eprintln!("{message}");
            std::process::exit(1);
        }
    }

    fn build(&self, file: &Path) -> Result<(), String> {
        let out_dir =
            env::var_os("OUT_DIR").ok_or("error: `compile` runs only in a build script")?;
        let report = exported_folders().fold(self.clone(), Self::include).rust(file);
        for input in report.inputs() {
            println!("cargo::rerun-if-changed={}", input.display());
        }
        let messages = report.messages(MessageFormat::Human { color: false });
        let Some(rust) = report.into_output() else { return Err(messages) };
        for line in messages.lines() {
            println!("cargo::warning={line}");
        }
        let describe = |path: &Path, error| format!("error: {}: {error}", path.display());
        let absolute = std::path::absolute(file).map_err(|error| describe(file, error))?;
        if let Some(folder) =
            absolute.parent().filter(|_| env::var_os("CARGO_MANIFEST_LINKS").is_some())
        {
            println!("cargo::metadata={FOLDER_KEY}={}", folder.display());
        }
        let output =
            Path::new(&out_dir).join(file.file_name().unwrap_or_default()).with_extension("rs");
        write_if_changed(&output, &rust).map(drop).map_err(|error| describe(&output, error))
    }
}

/// The folders that the crate's dependencies export, in a fixed order.
fn exported_folders() -> impl Iterator<Item = PathBuf> {
    let exported = env::vars_os().filter(|(key, _)| {
        key.to_str().is_some_and(|key| key.starts_with("DEP_") && key.ends_with(FOLDER_KEY))
    });
    exported.collect::<std::collections::BTreeMap<_, _>>().into_values().map(PathBuf::from)
}
