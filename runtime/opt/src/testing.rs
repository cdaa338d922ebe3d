//! Runs a folder of `.mlir` files as a test.

use std::io::ErrorKind;
use std::path::Path;
use std::{env, fs};

use opsmith_files::{files_under, write_if_changed};
use opsmith_ir::support::Reporter;
use opsmith_ir::{Ir, Op, PrintOptions};
use similar::TextDiff;

use crate::session::{Piece, SEPARATOR};
use crate::{Tool, files};

/// Set this variable to write the expected outputs instead of comparing with them.
const UPDATE: &str = "OPSMITH_UPDATE";

impl Tool {
    /// Runs each `.mlir` file in a folder and below it.
    ///
    /// A file is run with `--split-input-file --verify-diagnostics`, and with the flags of its first
    /// line if that reads `// RUN: FLAGS`. What its valid pieces print must be the content of the
    /// `.out` file beside it, and must read back as the same IR, in the custom and the generic form.
    /// With `OPSMITH_UPDATE=1` in the environment, the `.out` files are written instead.
    ///
    /// # Panics
    ///
    /// If any file fails, or if there is none.
    #[track_caller]
    pub fn test(&self, folder: impl AsRef<Path>) {
        let (folder, mut paths) = (folder.as_ref(), Vec::new());
        for entry in files_under(folder) {
            match entry {
                Ok(entry) => paths.push(entry.into_path()),
                Err(error) => panic!("cannot read '{}': {error}", folder.display()),
            }
        }
        paths.retain(|path| path.extension().is_some_and(|it| it == "mlir"));
        assert!(!paths.is_empty(), "'{}' holds no .mlir file", folder.display());
        let failures: Vec<_> = paths.iter().filter_map(|it| self.test_file(it).err()).collect();
        let (failed, all) = (failures.len(), paths.len());
        assert!(failures.is_empty(), "{failed} of {all} files failed\n\n{}", failures.join("\n"));
    }

    fn test_file(&self, path: &Path) -> Result<(), String> {
        let (file, text) = files::read_text(path)?;
        // Locations hold no folder, so that the output is the same on any machine.
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or(&file);
        let whole = Piece::whole(name, &text);
        let flags = whole.text.lines().next().and_then(|line| line.strip_prefix("// RUN:"));
        let flags = flags.unwrap_or_default().split_whitespace().chain(["--verify-diagnostics"]);
        let options = self.options(flags).map_err(|usage| format!("{file}:1:1: {usage}"))?;
        let mut context = self.context();
        options.prepare(&mut context, path.parent().unwrap_or(path))?;

        let (reporter, mut outputs, mut errors) =
            (Reporter::new(whole.file, whole.text), Vec::new(), String::new());
        for piece in whole.split() {
            let outcome = piece.run(None, &context, &options, &mut std::io::stderr());
            errors += &reporter.render(&outcome.errors);
            if let Some((ir, top)) = outcome.ir {
                outputs.push(ir.op(top).to_text(options.print_options()));
                if let Err(fault) = Self::check_round_trip(ir.op(top)) {
                    errors += &format!("{name}:{}:1: error: {fault}\n", piece.first_line);
                }
            }
        }
        if !errors.is_empty() {
            return Err(format!("in {file}:\n{errors}"));
        }
        compare(&path.with_extension("out"), &outputs.join(&format!("{SEPARATOR}\n")))
    }

    pub(crate) fn check_round_trip(op: Op<'_>) -> Result<(), String> {
        let generic = PrintOptions::default().generic(true);
        let wanted = op.to_text(generic);
        for (form, text) in [("custom", &op.to_text(PrintOptions::default())), ("generic", &wanted)]
        {
            // A context that has read a resource would give it another name the second time.
            let mut context = op.context().registrations().new_context();
            context.allow_unregistered_dialects(op.context().allows_unregistered_dialects());
            let (ir, top) = Ir::parse(&context, form, text)
                .map_err(|error| format!("the {form} form does not read back: {error}\n{text}"))?;
            let found = ir.op(top).to_text(generic);
            if found != wanted {
                let diff = diff(&wanted, &found);
                return Err(format!("the {form} form reads back as other IR\n{diff}"));
            }
        }
        Ok(())
    }
}

/// No file stands for no output.
fn compare(path: &Path, found: &str) -> Result<(), String> {
    let name = path.display();
    let wanted = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.map_err(|error| format!("error: cannot read '{name}': {error}"))?,
    };
    let wanted = wanted.strip_prefix('\u{FEFF}').unwrap_or(&wanted);
    if wanted.lines().eq(found.lines()) {
        return Ok(());
    }
    if env::var_os(UPDATE).is_none_or(|value| value.is_empty() || value == "0") {
        let diff = diff(wanted, found);
        return Err(format!("{name} is not the output ({UPDATE}=1 writes that)\n{diff}"));
    }
    let written = if found.is_empty() {
        fs::remove_file(path)
    } else {
        write_if_changed(path, found).map(drop)
    };
    written.map_err(|error| format!("error: cannot write '{name}': {error}"))
}

fn diff(wanted: &str, found: &str) -> String {
    TextDiff::from_lines(wanted, found).unified_diff().header("expected", "found").to_string()
}
