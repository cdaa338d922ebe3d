//! What a build script tells Cargo, and is told.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use crate::{Config, MessageFormat, write_if_changed};

/// The key under which a crate with `links` in its manifest exports its definitions' folder.
const FOLDER_KEY: &str = "OPS_DIR";

/// What the calls of `compile` in this run of the build script have done so far.
static HISTORY: Mutex<History> =
    Mutex::new(History { outputs: BTreeMap::new(), folders: Vec::new() });

struct History {
    /// The definitions that each output was made from.
    outputs: BTreeMap<PathBuf, PathBuf>,
    /// The folders that have been exported.
    folders: Vec<PathBuf>,
}

impl Config {
    /// For `build.rs`: generates `FILE.ops` into `OUT_DIR/FILE.rs`, and tells Cargo of every file
    /// that was read. On an error it prints that and ends the build.
    ///
    /// Two dialects cannot share an output: give one an [`output_name`](Config::output_name).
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
        let report = Config { exported_dirs: exported_dirs(), ..self.clone() }.rust(file);
        for input in report.inputs() {
            println!("cargo::rerun-if-changed={}", input.display());
        }
        let messages = report.messages(MessageFormat::Human { color: false });
        let Some(rust) = report.into_output() else { return Err(messages) };
        for line in messages.lines() {
            println!("cargo::warning={line}");
        }

        let mut history = HISTORY.lock().unwrap_or_else(PoisonError::into_inner);
        if env::var_os("CARGO_MANIFEST_LINKS").is_some() {
            history.export_folder_of(file)?;
        }
        let output = match &self.output_name {
            Some(name) => PathBuf::from(format!("{name}.rs")),
            None => Path::new(file.file_name().unwrap_or_default()).with_extension("rs"),
        };
        history.write(Path::new(&out_dir).join(output), &rust, file)
    }
}

impl History {
    fn export_folder_of(&mut self, file: &Path) -> Result<(), String> {
        let mut folder = std::path::absolute(file).map_err(|error| describe(file, &error))?;
        folder.pop();
        if self.folders.contains(&folder) {
            return Ok(());
        }
        // Cargo keeps one value for each key.
        match self.folders.len() {
            0 => println!("cargo::metadata={FOLDER_KEY}={}", folder.display()),
            index => println!("cargo::metadata={index}_{FOLDER_KEY}={}", folder.display()),
        }
        self.folders.push(folder);
        Ok(())
    }

    fn write(&mut self, output: PathBuf, rust: &str, file: &Path) -> Result<(), String> {
        // The script may have moved the earlier output away, and then nothing is lost.
        if let Some(earlier) = self.outputs.get(&output)
            && fs::read_to_string(&output).is_ok_and(|old| old != rust)
        {
            let (earlier, file) = (earlier.display(), file.display());
            let name = output.file_name().unwrap_or_default().display();
            return Err(format!(
                "error: `{earlier}` and `{file}` would both be generated into `{name}`\n  \
                 = help: compile one with `Config::new().output_name(\"NAME\")`, \
                 and take it with `include_dialect!(\"NAME\")`"
            ));
        }
        write_if_changed(&output, rust).map_err(|error| describe(&output, &error))?;
        self.outputs.insert(output, file.to_owned());
        Ok(())
    }
}

fn describe(path: &Path, error: &io::Error) -> String {
    format!("error: {}: {error}", path.display())
}

/// The folders that the crate's dependencies export, in a fixed order.
fn exported_dirs() -> Vec<PathBuf> {
    // Cargo passes a key on as `DEP_LINKS_KEY`.
    let suffix = format!("_{FOLDER_KEY}");
    let is_export = |name: &str| name.strip_prefix("DEP_").is_some_and(|it| it.ends_with(&suffix));
    let exports: BTreeMap<_, _> =
        env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_export)).collect();
    exports.into_values().map(PathBuf::from).collect()
}
