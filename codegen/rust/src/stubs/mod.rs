//! Appends an impl for each hook that has none. What an author wrote is never touched.

mod render;
mod survey;
mod templates;

use std::path::{Path, PathBuf};

use opsmith_ods::Dialect;
use opsmith_tablegen::{Diagnostic, Sources};

use self::render::Renderer;
use self::survey::{Imports, Survey};
use self::templates::Stub;
use crate::names::Names;
use crate::write_if_changed;

/// The impls that a file is to gain.
#[derive(Debug)]
pub struct Stubs {
    file: PathBuf,
    text: String,
    impls: Vec<String>,
}

impl Stubs {
    /// Each missing impl, as `Trait for Type`.
    pub fn impls(&self) -> &[String] {
        &self.impls
    }

    /// Appends them, making the file if need be.
    pub fn write(&self) -> std::io::Result<()> {
        if self.impls.is_empty() {
            return Ok(());
        }
        write_if_changed(&self.file, &self.text).map(drop)
    }
}

pub(crate) fn missing(
    dialect: &Dialect<'_>,
    names: &Names,
    file: &Path,
    sources: &mut Sources,
) -> Result<Stubs, Diagnostic> {
    let survey = Survey::around(file, sources)?;
    let mut text = survey.target.unwrap_or_default();
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut stubs = templates::all(dialect, names);
    stubs.retain(|stub| !survey.impls.contains(&(stub.hook.clone(), stub.target.clone())));
    if text.trim().is_empty() {
        text = header(&stubs);
    } else if !text.ends_with('\n') {
        text.push_str(line_end);
    }
    let renderer = Renderer::new(Imports::of(&text), names);
    let mut impls = Vec::new();
    for stub in &stubs {
        text.push_str(&format!("\n{}", renderer.render(stub)).replace('\n', line_end));
        impls.push(format!("{} for {}", stub.hook, stub.target));
    }
    Ok(Stubs { file: file.to_owned(), text, impls })
}

/// The start of a new file, with no import that its stubs would leave unused.
fn header(stubs: &[Stub<'_>]) -> String {
    let code: String = stubs.iter().map(|stub| stub.tokens.to_string()).collect();
    let paths = || code.split("ir ::").skip(1).map(str::trim_start);
    let mut text = String::from("//! The hand-written parts of the dialect.\n\n");
    if paths().any(|path| path.starts_with("hooks ")) {
        text.push_str("use opsmith_ir::hooks::*;\n");
    }
    if paths().any(|path| !path.starts_with("hooks ")) {
        text.push_str("use opsmith_ir::*;\n");
    }
    text.trim_end().to_owned() + "\n\nuse super::*;\n"
}
