//! Tells whether an op is one that a definition names.
//!
//! A name with no dot is the path of a C++ class whose definition was out of sight, such as
//! `::mlir::scf::ForOp`. It is matched by convention: the class with the mnemonic, and the namespace
//! with the dialect. Nothing here knows a dialect's true namespace, so where only the class matches
//! the op is let through, and that is recorded as not checked.

use crate::context::Context;
use crate::graph::Op;

/// Whether `op` has one of the names that the definition of `asker` gives.
pub(crate) fn is_one_of(op: Op<'_>, names: &[&'static str], asker: Op<'_>) -> bool {
    if names.contains(&op.name()) {
        return true;
    }
    let mut alike = names.iter().filter(|name| is_named(op, name));
    if alike.clone().any(|path| is_in_namespace(op.name(), path, asker.name())) {
        return true;
    }
    let (Some(path), Some(spec)) = (alike.next(), asker.spec()) else { return false };
    asker.context().note_unchecked(spec.name, path);
    true
}

/// Whether an op has this name, or a mnemonic that fits this class.
pub(crate) fn is_named(op: Op<'_>, name: &str) -> bool {
    fits(op.name(), name)
}

/// The full name of the registered op that the definition of `asker` means by `name`. One in the
/// right namespace comes first, and otherwise there must be only one of that class.
pub(crate) fn op_of_class(
    context: &Context,
    name: &'static str,
    asker: &str,
) -> Option<&'static str> {
    if name.contains('.') {
        return Some(name);
    }
    let ops = context.dialects().flat_map(|dialect| dialect.ops()).map(|op| op.name());
    let alike: Vec<_> = ops.filter(|op| fits(op, name)).collect();
    let only = if alike.len() == 1 { alike.first() } else { None };
    alike.iter().find(|op| is_in_namespace(op, name, asker)).or(only).copied()
}

fn fits(op: &str, name: &str) -> bool {
    if name.contains('.') {
        return op == name;
    }
    let class = class_of(name);
    let class = letters(class.strip_suffix("Op").unwrap_or(class));
    let mnemonic = op.split_once('.').map_or("", |(_, mnemonic)| mnemonic);
    class == letters(mnemonic) || class == letters(op)
}

/// Whether an op fits a name, where a namespace that is the name of a dialect stands for that.
pub(crate) fn is_named_in_dialect(op: Op<'_>, path: &str) -> bool {
    let namespace = path.rsplit("::").nth(1).map(letters);
    let mut dialects = op.context().dialects().map(|dialect| letters(dialect.name()));
    is_named(op, path)
        && (!dialects.any(|it| Some(it) == namespace)
            || is_in_namespace(op.name(), path, op.name()))
}

/// A name without any namespace, for messages.
pub(crate) fn class_of(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

fn is_in_namespace(op: &str, path: &str, asker: &str) -> bool {
    let dialect = |op: &str| letters(op.split('.').next().unwrap_or_default());
    match path.rsplit("::").nth(1) {
        Some(namespace) => letters(namespace) == dialect(op),
        None => dialect(op) == dialect(asker),
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}
