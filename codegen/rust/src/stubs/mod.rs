//! Appends an impl for each hook that has none. What an author wrote is never touched.

mod render;
mod signature;
mod survey;
mod templates;

use std::path::Path;

use opsmith_files::{Change, Staged};
use opsmith_ods::{Definitions, HookSelection};
use opsmith_tablegen::{Diagnostic, Sources};

use self::render::{HOOKS, RUNTIME, Renderer};
use self::survey::{Imports, Survey};
use crate::names::{Names, PassNames, RuleNames};

/// The impls that a file is to gain.
#[derive(Debug)]
pub struct Stubs {
    pub(crate) change: Change,
    impls: Vec<String>,
}

impl Stubs {
    /// Each missing impl, as `Trait for Type`.
    pub fn impls(&self) -> &[String] {
        &self.impls
    }

    /// Appends them, making the file if need be.
    ///
    /// If the file has changed since it was read, it stays as it is, and the error is of the kind
    /// [`ResourceBusy`](std::io::ErrorKind::ResourceBusy). Ask for the stubs again.
    pub fn write(&self) -> std::io::Result<()> {
        if self.impls.is_empty() {
            return Ok(());
        }
        Staged::new(std::slice::from_ref(&self.change))
            .and_then(Staged::commit)
            .map_err(|it| it.reason)
    }
}

/// The missing impls for the types whose names are `wanted`. If there are `only` some hooks, then
/// of those; otherwise of all that are not left out.
pub(crate) fn missing(
    definitions: &Definitions<'_>,
    file: &Path,
    sources: &mut Sources,
    only: &HookSelection,
    wanted: impl Fn(&str) -> bool,
) -> Result<Stubs, Diagnostic> {
    let survey = Survey::around(file, sources)?;
    let names = definitions.dialect.as_ref().map(Names::new);
    let rule_names = RuleNames::new(&definitions.patterns, names.as_ref());
    let none = HookSelection::default();
    let left_out = definitions.dialect.as_ref().map_or(&none, |dialect| &dialect.left_out);
    let mut stubs = Vec::new();
    if let (Some(dialect), Some(names)) = (&definitions.dialect, &names) {
        stubs = templates::all(dialect, names, &survey.own_names);
    }
    stubs.extend(templates::of_rules(&definitions.patterns, &rule_names));
    let pass_names = PassNames::all(&definitions.passes, names.as_ref());
    stubs.extend(pass_names.iter().map(templates::of_pass));
    stubs.retain(|stub| wanted(&stub.target));
    stubs.retain(|stub| {
        if only.is_empty() { !stub.source.is_in(left_out) } else { stub.source.is_in(only) }
    });
    stubs.retain(|stub| {
        let is_replaced =
            !stub.earlier.is_empty() && stub.earlier.iter().all(|it| survey.impls.contains(it));
        !is_replaced && !survey.impls.contains(&(stub.hook.clone(), stub.target.clone()))
    });

    let before = survey.target.unwrap_or_default();
    let mut text = before.clone();
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let is_new = text[mark.len()..].trim().is_empty();
    let imports = if is_new { Imports::of(&header(|_| true)) } else { Imports::of(&text) };
    let mut renderer =
        Renderer::new(imports, names.as_ref(), &rule_names, &pass_names, &survey.own_names);
    let rendered: String =
        stubs.iter().map(|stub| format!("\n{}", renderer.render(stub))).collect();
    if is_new {
        let header = header(|module| renderer.relies_on(module));
        text = mark.to_owned() + &header.replace('\n', line_end);
    } else if !text.ends_with('\n') {
        text.push_str(line_end);
    }
    text.push_str(&rendered.replace('\n', line_end));
    let impls = stubs.iter().map(|stub| format!("{} for {}", stub.hook, stub.target)).collect();
    Ok(Stubs { change: Change { path: file.to_owned(), before, after: text }, impls })
}

/// The start of a new file, which imports the modules of the runtime that `is_used` picks.
fn header(is_used: impl Fn(&str) -> bool) -> String {
    let mut text = String::from("//! The hand-written parts of the dialect.\n\n");
    for module in [HOOKS, RUNTIME] {
        if is_used(module) {
            text.push_str(&format!("use {module}::*;\n"));
        }
    }
    text.trim_end().to_owned() + "\n\nuse super::*;\n"
}
