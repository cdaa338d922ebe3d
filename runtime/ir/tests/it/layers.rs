//! Holds the crate's modules to their layers: each names only those below it.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// The top-level modules, the lowest first.
const LAYERS: &[&str] = &[
    "base",
    "interned",
    "graph",
    "declared",
    "analysis",
    "text",
    "verify",
    "rewrite",
    "run",
    "bytecode",
    "hooks",
    "dialect",
    "context",
    "instances",
    "passes",
    "patterns",
    "slices",
    "support",
];

/// A context holds the state of every layer, and a definition its hooks. So all but `base` may name
/// these, and nothing else above them.
const HOLDERS: &[(&str, &[&str])] = &[
    ("context", &["Context", "OpInfo", "Registered", "DialectId", "Definition"]),
    ("dialect", &["Dialect", "OpDef", "ParamDef", "AttributeChecks"]),
];

fn rank(module: &str) -> Option<usize> {
    LAYERS.iter().position(|&layer| layer == module)
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_word(c)).next().unwrap()
}

/// Whether `layer` may use the path that `path` starts with, which follows `crate::`.
fn may_name(layer: &str, path: &str) -> bool {
    let module = first_word(path);
    // The crate's root offers every layer, so a path must say which it means.
    let Some(named) = rank(module) else { return false };
    if Some(named) <= rank(layer) {
        return true;
    }
    let Some((_, holders)) = HOLDERS.iter().find(|(holder, _)| *holder == module) else {
        return false;
    };
    let Some(rest) = path[module.len()..].strip_prefix("::") else { return false };
    let names = match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap(),
        None => first_word(rest),
    };
    let mut names = names.trim().trim_end_matches(',').split(',');
    layer != "base" && names.all(|name| holders.contains(&name.trim()))
}

/// The paths in a file that reach above its layer. `file` is relative to `src`.
fn upward_paths(file: &Path, text: &str) -> Vec<String> {
    let layer = first_word(file.to_str().unwrap());
    assert!(rank(layer).is_some(), "{} is in no layer", file.display());
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let depth = file.components().count() - usize::from(file.ends_with("mod.rs"));
    let code = code.collect::<Vec<_>>().join("\n").replace(&"super::".repeat(depth), "crate::");
    let paths = code.split("crate::").skip(1).filter(|path| !may_name(layer, path));
    paths.map(|path| path.lines().next().unwrap_or_default().to_owned()).collect()
}

#[test]
fn no_layer_names_one_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for entry in WalkDir::new(&src).into_iter().map(Result::unwrap) {
        let file = entry.path().strip_prefix(&src).unwrap();
        // These speak for other crates, which see only the root.
        let is_outside = ["lib.rs", "support/macros.rs", "support/mod.rs"].map(Path::new);
        if entry.file_type().is_file() && !is_outside.contains(&file) {
            let paths = upward_paths(file, &fs::read_to_string(entry.path()).unwrap());
            faults.extend(paths.iter().map(|path| format!("{}: crate::{path}", file.display())));
        }
    }
    assert!(faults.is_empty(), "these reach above their layer:\n{}", faults.join("\n"));
}

#[test]
fn each_way_upwards_is_noticed() {
    let count = |text| upward_paths(Path::new("graph/op.rs"), text).len();
    for upward in [
        "use crate::text::Parser;",
        "use crate::*;",
        "use crate::Parser;",
        "use crate::{base::Result, text::Parser};",
        "use super::super::text::Parser;",
        "use crate::dialect::{OpDef, Directive};",
        "use crate::dialect;",
        "fn f(parser: crate::text::Parser) {}",
    ] {
        assert_eq!(count(upward), 1, "{upward}");
    }
    assert_eq!(count("use crate::base::Result; use crate::dialect::{Dialect, OpDef};"), 0);
}
