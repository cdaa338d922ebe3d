//! Generates the shipped dialects and passes: their Rust, their missing stubs and their reference pages.

use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use opsmith_build::{Config, MessageFormat, Report, write_if_changed};

use crate::Result;

/// Each file of `op-defs/passes`, and the folder of its Rust.
const PASSES: &[(&str, &str)] = &[
    ("transforms", "runtime/transforms/src/passes"),
    ("lowering", "runtime/lowering/src"),
    ("affine", "runtime/lowering/src/affine"),
    ("linalg", "runtime/lowering/src/linalg"),
];

pub(crate) fn run(root: &Path, arguments: &[String]) -> Result {
    let (flags, only): (Vec<_>, Vec<_>) = arguments.iter().partition(|word| word.starts_with('-'));
    let names = dialects(root)?;
    if flags.iter().any(|flag| *flag != "--check") || only.iter().any(|name| !names.contains(name))
    {
        return Err(format!("{}\nthe dialects are: {}", crate::USAGE, names.join(", ")).into());
    }
    std::env::set_current_dir(root)?;
    let mut codegen = Codegen { check: !flags.is_empty(), changes: 0 };
    for name in names.iter().filter(|name| only.is_empty() || only.contains(name)) {
        codegen.dialect(name)?;
    }
    if only.is_empty() {
        PASSES.iter().try_for_each(|&(name, folder)| codegen.passes(name, Path::new(folder)))?;
        // Its Rust comes from its own `build.rs`, as a user's does.
        let page = output(Config::new().markdown("runtime/stablehlo/ops/stablehlo.ops"))?;
        codegen.update(Path::new("docs/dialects/stablehlo.md"), &page)?;
    }
    match codegen.changes {
        0 => println!("all generated files are up to date"),
        _ if codegen.check => return Err("error: run `cargo xtask codegen`".into()),
        _ => {}
    }
    Ok(())
}

/// The names of the shipped dialects.
fn dialects(root: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(root.join("op-defs/dialects"))? {
        let file = entry?.file_name();
        names.extend(file.to_str().and_then(|file| file.strip_suffix(".ops")).map(str::to_owned));
    }
    names.sort();
    Ok(names)
}

struct Codegen {
    check: bool,
    changes: usize,
}

impl Codegen {
    fn dialect(&mut self, name: &str) -> Result {
        let config = Config::new().include("op-defs").dialect(name).deny_deprecated(true);
        let config = config.define("OPSMITH_SHIPPED_RULES");
        let folder = PathBuf::from(format!("runtime/dialects/src/{name}"));
        self.generate(&config, &format!("dialects/{name}"), &folder)
    }

    fn passes(&mut self, name: &str, folder: &Path) -> Result {
        self.generate(&Config::new().deny_deprecated(true), &format!("passes/{name}"), folder)
    }

    /// `stem` leads to the definitions from `op-defs`, and to their page from `docs`.
    fn generate(&mut self, config: &Config, stem: &str, folder: &Path) -> Result {
        let definitions = format!("op-defs/{stem}.ops");
        self.update(&folder.join("generated.rs"), &output(config.rust(&definitions))?)?;
        let page = PathBuf::from(format!("docs/{stem}.md"));
        self.update(&page, &output(config.markdown(&definitions))?)?;

        let hooks = folder.join("hooks.rs");
        let stubs = output(config.stubs(&definitions, &hooks))?;
        if !self.check {
            stubs.write()?;
        }
        let verb = if self.check { "missing" } else { "appended" };
        for stub in stubs.impls() {
            println!("{verb} `impl {stub}` in {}", hooks.display());
            self.changes += 1;
        }
        Ok(())
    }

    fn update(&mut self, path: &Path, text: &str) -> Result {
        // Git may have checked the file out with CRLF.
        if fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines())) {
            return Ok(());
        }
        self.changes += 1;
        if self.check {
            println!("stale: {}", path.display());
            return Ok(());
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_if_changed(path, text)
            .map_err(|error| format!("error: {}: {error}", path.display()))?;
        println!("wrote {}", path.display());
        Ok(())
    }
}

fn output<T>(report: Report<T>) -> Result<T> {
    let messages = report.messages(MessageFormat::Human { color: std::io::stderr().is_terminal() });
    report.into_output().ok_or_else(|| messages.into())
}
