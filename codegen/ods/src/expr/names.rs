//! Checks the names that an expression has in quotes.

use opsmith_spec::Trait;

use super::failure::Failure;
use crate::catalog::Catalog;
use crate::fields::Fields;
use crate::index::{def_name, op_name};
use crate::versions;

/// Checks `!dialect.type`, `#dialect.attr` or `dialect.op`. Only the name of a dialect that is
/// out of sight, or of one whose members are partly C++, is taken on trust.
pub(super) fn check_member_name(catalog: &Catalog<'_>, name: &str) -> Result<(), Failure> {
    let (class, what, name) = match name.split_at_checked(1) {
        Some(("!", name)) => ("TypeDef", "type", name),
        Some(("#", name)) => ("AttrDef", "attribute", name),
        _ => ("Op", "op", name),
    };
    let prefix = name.split('.').next().unwrap_or(name);
    let mut dialects = catalog.records.derived_from("Dialect");
    if catalog.upstream || !dialects.any(|dialect| dialect.text("name") == prefix) {
        return Ok(());
    }
    let name_of = if class == "Op" { op_name } else { def_name };
    find(what, name, &catalog.records.derived_from(class).map(name_of).collect::<Vec<_>>())
}

/// Checks the name of an interface or trait.
pub(super) fn check_trait_name(catalog: &Catalog<'_>, name: &str) -> Result<(), Failure> {
    if catalog.upstream {
        return Ok(());
    }
    let declared = catalog.records.derived_from("NativeTrait").map(|it| versions::trait_name(it).0);
    let known = declared.chain(Trait::SIMPLE.iter().map(|(name, _)| *name));
    find("interface or trait", name, &known.collect::<Vec<_>>())
}

fn find(what: &str, name: &str, known: &[impl AsRef<str>]) -> Result<(), Failure> {
    let known = known.iter().map(AsRef::as_ref);
    if known.clone().any(|known| known == name) {
        Ok(())
    } else {
        Err(Failure::unknown(what, name, known))
    }
}
