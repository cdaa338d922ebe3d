//! Settles the differences between opsmith's prelude and those of MLIR 14 to 22.

use opsmith_spec::{Effect, Hook, Trait};
use opsmith_tablegen::{Record, Records};

use crate::fields::Fields;
use crate::index::last_segment;

/// Whether the records were made with MLIR's own prelude.
pub(crate) fn is_upstream(records: &Records) -> bool {
    records.class("ExprPred").is_none()
}

/// Whether `Symbol` is that of an MLIR before 22.
pub(crate) fn symbols_may_have_results(records: &Records) -> bool {
    let check = records.def("Symbol").and_then(|symbol| code(symbol, "verify"));
    check.is_some_and(|check| !check.contains("getNumResults"))
}

/// The class that all enums derive from.
pub(crate) fn enum_class(records: &Records) -> &'static str {
    if records.class("EnumInfo").is_some() { "EnumInfo" } else { "EnumAttrInfo" }
}

pub(crate) fn is_enum(record: Record<'_>) -> bool {
    record.is_a("EnumInfo") || record.is_a("EnumAttrInfo")
}

pub(crate) fn is_bit_enum(record: Record<'_>) -> bool {
    record.is_a("BitEnumBase") || record.is_a("BitEnumAttr")
}

/// MLIR 14 could store an enum as the string of its case.
pub(crate) fn is_string_enum(record: Record<'_>) -> bool {
    record.is_a("StrEnumAttr")
}

pub(crate) fn enum_width(record: Record<'_>) -> u32 {
    let declared =
        record.value("bitwidth").or_else(|| record.record("valueType")?.value("bitwidth"));
    declared.and_then(|width| u32::try_from(width.as_int()?).ok()).unwrap_or(32)
}

pub(crate) fn is_trait_list(record: Record<'_>) -> bool {
    record.is_a("TraitList") || record.is_a("OpTraitList")
}

/// The name of a native trait or interface, and what it has between angle brackets.
pub(crate) fn trait_name(record: Record<'_>) -> (&str, &str) {
    if let Some(interface) = code(record, "cppInterfaceName") {
        return (interface, "");
    }
    let text = record.text("trait");
    match text.split_once('<') {
        Some((name, rest)) => (last_segment(name), rest.rsplit_once('>').map_or(rest, |r| r.0)),
        None => (last_segment(text), ""),
    }
}

/// The trait that takes no argument and has this name in some prelude.
pub(crate) fn simple_trait(name: &str) -> Option<Trait<'static>> {
    let name = match name {
        "IsTerminator" => "Terminator",
        "IsCommutative" => "Commutative",
        "IsIsolatedFromAbove" => "IsolatedFromAbove",
        "SymbolOpInterface" => "Symbol",
        "HasRecursiveSideEffects" => "HasRecursiveMemoryEffects",
        "AlwaysSpeculatableImplTrait" => "AlwaysSpeculatable",
        "RecursivelySpeculatableImplTrait" => "RecursivelySpeculatable",
        name => name,
    };
    Trait::SIMPLE.iter().find(|(known, _)| *known == name).map(|&(_, simple)| simple)
}

/// The hook through which the runtime calls an interface.
pub(crate) fn interface_hook(name: &str) -> Option<Hook> {
    Some(match name {
        "InferTypeOpInterface" => Hook::InferTypes,
        "SymbolUserOpInterface" => Hook::VerifySymbolUses,
        "OpAsmOpInterface" => Hook::ValueNames,
        "MemoryEffectOpInterface" => Hook::MemoryEffects,
        "BranchOpInterface" => Hook::Branch,
        "RegionBranchOpInterface" => Hook::RegionBranch,
        "CastOpInterface" => Hook::CastTypes,
        "SpeculateHook" => Hook::Speculate,
        _ => return None,
    })
}

/// What a side-effect record does to memory. One of another kind may do anything.
pub(crate) fn effect(record: Record<'_>) -> Effect {
    match last_segment(record.text("effect")) {
        "Allocate" => Effect::Allocate,
        "Free" => Effect::Free,
        "Read" => Effect::Read,
        _ => Effect::Write,
    }
}

/// The code in a field, unless it is blank.
pub(crate) fn code<'r>(record: Record<'r>, field: &str) -> Option<&'r str> {
    Some(record.text(field)).filter(|code| !code.trim().is_empty())
}

/// The C++ of a trait's check, for a trait that the runtime does not know. Where it is in a
/// header, only its name can be quoted.
pub(crate) fn cpp_check(record: Record<'_>) -> Option<String> {
    /// MLIR's traits that check nothing, or only that `Elementwise` is there too.
    const MARKERS: &[&str] = &[
        "AffineScope",
        "AutomaticAllocationScope",
        "HasDefaultDLTIDataLayout",
        "HasParallelRegion",
        "InferShapedTypeOpAdaptor",
        "InferTensorType",
        "InferTypeOpAdaptor",
        "MemRefsNormalizable",
        "Scalarizable",
        "SignedOp",
        "Tensorizable",
        "UnsignedOp",
        "UsableInSpecConstantOp",
        "Vectorizable",
    ];
    let name = trait_name(record).0;
    match record.get("cppInterfaceName") {
        Some(_) => {
            code(record, "verify").map(|check| format!("// The interface {name}\n{}", check.trim()))
        }
        None => {
            (!MARKERS.contains(&name)).then(|| format!("// The trait {}", record.text("trait")))
        }
    }
}
