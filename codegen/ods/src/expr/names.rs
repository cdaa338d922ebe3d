//! Checks the names that an expression has in quotes.

use opsmith_spec::Trait;

use super::failure::Failure;
use crate::catalog::Catalog;
use crate::fields::Fields;
use crate::index::{def_name, op_name};
use crate::model::Kind;

/// Checks `!dialect.type`, `#dialect.attr` or `dialect.op`. Only the name of a dialect that is
/// out of sight, or of one whose members are partly C++, is taken on trust.
pub(super) fn check_member_name(catalog: &Catalog<'_>, name: &str) -> Result<(), Failure> {
    let (kind, class, what, name) = match name.split_at_checked(1) {
        Some(("!", name)) => (Kind::Type, "TypeDef", "type", name),
        Some(("#", name)) => (Kind::Attr, "AttrDef", "attribute", name),
        _ => (Kind::Op, "Op", "op", name),
    };
    let prefix = name.split('.').next().unwrap_or(name);
    if catalog.upstream || !catalog.dialects.iter().any(|dialect| dialect.text("name") == prefix) {
        return Ok(());
    }
    let is_known = match kind {
        Kind::Op => catalog.op_names.contains(name),
        _ => catalog.def_named(kind, name).is_some(),
    };
    if is_known {
        return Ok(());
    }
    let name_of = if kind == Kind::Op { op_name } else { def_name };
    let known: Vec<_> = catalog.records.derived_from(class).map(name_of).collect();
    Err(Failure::unknown(what, name, known.iter().map(String::as_str)))
}

/// Checks the name of an interface or trait.
pub(super) fn check_trait_name(catalog: &Catalog<'_>, name: &str) -> Result<(), Failure> {
    let simple = || Trait::SIMPLE.iter().map(|&(name, _)| name);
    if catalog.upstream || catalog.trait_names.contains(name) || simple().any(|it| it == name) {
        return Ok(());
    }
    let known = catalog.trait_names.iter().copied().chain(simple());
    Err(Failure::unknown("interface or trait", name, known))
}
