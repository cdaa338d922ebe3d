//! The prelude and the dialect definitions that ship with opsmith.
//!
//! ```
//! let (_, text) = opsmith_defs::FILES.iter().find(|(name, _)| *name == "dialects/cf.ops").unwrap();
//! assert!(text.contains("cond_br"));
//! ```

macro_rules! files {
    (own: $($own:literal)*; upstream: $($upstream:literal)*) => {
        &[
            ("prelude.ops", include_str!("../prelude/prelude.ops")),
            ("patterns.ops", include_str!("../prelude/patterns.ops")),
            ("mlir/IR/PatternBase.td", "include \"patterns.ops\"\n"),
            ("passes.ops", include_str!("../prelude/passes.ops")),
            ("mlir/Pass/PassBase.td", "include \"passes.ops\"\n"),
            ("calls.ops", include_str!("../prelude/calls.ops")),
            ("mlir/Interfaces/CallInterfaces.td", "include \"calls.ops\"\n"),
            ("families.ops", include_str!("../prelude/families.ops")),
            ("loops.ops", include_str!("../prelude/loops.ops")),
            ("mlir/Interfaces/LoopLikeInterface.td", "include \"loops.ops\"\n"),
            ("names.ops", include_str!("../prelude/names.ops")),
            ("slices.ops", include_str!("../prelude/slices.ops")),
            ("mlir/IR/RegionKindInterface.td", "include \"prelude/region_kinds.ops\"\n"),
            $(($own, include_str!(concat!("../", $own))),)*
            $(($upstream, "include \"prelude.ops\"\n"),)*
        ]
    };
}

/// Each built-in file: the name that `include` knows it by, and its text.
///
/// The prelude also answers to the names of MLIR's own base files.
pub const FILES: &[(&str, &str)] = files! {
    own:
    "prelude/attrs.ops"
    "prelude/containers.ops"
    "prelude/defs.ops"
    "prelude/dialect.ops"
    "prelude/enums.ops"
    "prelude/interfaces.ops"
    "prelude/op.ops"
    "prelude/predicates.ops"
    "prelude/properties.ops"
    "prelude/region_kinds.ops"
    "prelude/traits.ops"
    "prelude/types.ops"

    "dialects/affine.ops"
    "dialects/affine/control.ops"
    "dialects/affine/memory.ops"

    "dialects/arith.ops"
    "dialects/arith/casts.ops"
    "dialects/arith/comparisons.ops"
    "dialects/arith/rules.ops"

    "dialects/bufferization.ops"
    "dialects/bufferization/rules.ops"

    "dialects/builtin.ops"

    "dialects/cf.ops"
    "dialects/cf/rules.ops"

    "dialects/complex.ops"
    "dialects/complex/rules.ops"

    "dialects/func.ops"
    "dialects/func/rules.ops"

    "dialects/index.ops"
    "dialects/index/rules.ops"

    "dialects/linalg.ops"
    "dialects/linalg/contractions.ops"
    "dialects/linalg/convolutions.ops"
    "dialects/linalg/elementwise.ops"
    "dialects/linalg/named.ops"
    "dialects/linalg/pooling.ops"
    "dialects/linalg/rules.ops"
    "dialects/linalg/scalars.ops"
    "dialects/linalg/structured.ops"
    "dialects/linalg/whole.ops"

    "dialects/math.ops"

    "dialects/memref.ops"
    "dialects/memref/accesses.ops"
    "dialects/memref/allocations.ops"
    "dialects/memref/rules.ops"
    "dialects/memref/views.ops"

    "dialects/parts/example.ops"

    "dialects/scf.ops"

    "dialects/shape.ops"
    "dialects/shape/constraints.ops"
    "dialects/shape/functions.ops"
    "dialects/shape/shapes.ops"
    "dialects/shape/sizes.ops"

    "dialects/tensor.ops"
    "dialects/tensor/elements.ops"
    "dialects/tensor/rules.ops"
    "dialects/tensor/shapes.ops"
    "dialects/tensor/slices.ops"

    "dialects/ub.ops"

    "dialects/vector.ops"
    "dialects/vector/arithmetic.ops"
    "dialects/vector/elements.ops"
    "dialects/vector/masks.ops"
    "dialects/vector/memory.ops"
    "dialects/vector/retired.ops"
    "dialects/vector/rules.ops"
    "dialects/vector/shapes.ops"
    ;
    upstream:
    "mlir/IR/AttrTypeBase.td"
    "mlir/IR/BuiltinAttributeInterfaces.td"
    "mlir/IR/BuiltinTypeInterfaces.td"
    "mlir/IR/CommonAttrConstraints.td"
    "mlir/IR/CommonTypeConstraints.td"
    "mlir/IR/Constraints.td"
    "mlir/IR/DialectBase.td"
    "mlir/IR/EnumAttr.td"
    "mlir/IR/Interfaces.td"
    "mlir/IR/OpAsmInterface.td"
    "mlir/IR/OpBase.td"
    "mlir/IR/Properties.td"
    "mlir/IR/SymbolInterfaces.td"
    "mlir/IR/Traits.td"
    "mlir/IR/Utils.td"
    "mlir/Interfaces/CastInterfaces.td"
    "mlir/Interfaces/ControlFlowInterfaces.td"
    "mlir/Interfaces/FunctionInterfaces.td"
    "mlir/Interfaces/InferTypeOpInterface.td"
    "mlir/Interfaces/SideEffectInterfaces.td"
};
