//! Chooses the dialect that a file is about.

use opsmith_tablegen::{Diagnostic, FileId, Record, Records};

use crate::fields::Fields;

/// The dialect of this name, or else the only one that passes the strictest test that any passes.
pub(crate) fn dialect<'r>(
    records: &'r Records,
    root: FileId,
    name: Option<&str>,
) -> Result<Record<'r>, Diagnostic> {
    let dialects: Vec<_> = records.derived_from("Dialect").collect();
    let list = |dialects: &[Record<'_>]| {
        dialects.iter().map(|d| format!("`{}`", d.text("name"))).collect::<Vec<_>>().join(", ")
    };
    let start = opsmith_tablegen::Span { file: root, start: 0, end: 0 };
    if dialects.is_empty() {
        return Err(Diagnostic::error(start, "this file defines no dialect")
            .help("add one: `def My_Dialect : Dialect { let name = \"my\"; }`"));
    }
    if let Some(name) = name {
        return dialects.iter().copied().find(|d| d.text("name") == name).ok_or_else(|| {
            Diagnostic::error(start, format!("this file defines no dialect `{name}`"))
                .did_you_mean(name, dialects.iter().map(|d| d.text("name")))
                .note(format!("it has {}", list(&dialects)))
        });
    }

    let owners = |class: &str, field: &str, in_root: bool| {
        let members = records.derived_from(class).filter(|r| !in_root || r.span().file == root);
        let mut owners = Vec::new();
        for owner in members.filter_map(|member| member.record(field)) {
            if !owners.contains(&owner) {
                owners.push(owner);
            }
        }
        owners
    };
    let tests: [&dyn Fn() -> Vec<Record<'r>>; 6] = [
        &|| owners("Op", "opDialect", true),
        &|| dialects.iter().copied().filter(|d| d.span().file == root).collect(),
        &|| owners("AttrOrTypeDef", "dialect", true),
        &|| owners("Op", "opDialect", false),
        &|| owners("AttrOrTypeDef", "dialect", false),
        &|| dialects.clone(),
    ];
    let candidates = tests.iter().map(|test| test()).find(|found| !found.is_empty());
    let mut candidates = candidates.unwrap_or_default();
    if candidates.len() > 1 {
        let with_ops = owners("Op", "opDialect", false);
        if candidates.iter().any(|dialect| with_ops.contains(dialect)) {
            candidates.retain(|dialect| with_ops.contains(dialect));
        }
    }
    match candidates[..] {
        [only] => Ok(only),
        _ => Err(Diagnostic::error(start, format!("this file defines {}", list(&candidates)))
            .help("choose one of these dialects with `--dialect NAME`")),
    }
}
