//! The traits that hand-written code implements, one for each flag of a definition.

use opsmith_spec::Effect;

pub use crate::analysis::Edge;
use crate::analysis::SymbolTables;
use crate::base::Result;
use crate::bytecode::Reader;
use crate::declared::Id;
use crate::graph::{Ir, Op, OpId, Value, ValueId, Values};
use crate::interned::{Attr, AttrId, Type, TypeId};
use crate::rewrite::Builder;
pub use crate::rewrite::Folded;
use crate::rewrite::Rewriter;
use crate::run::Machine;
use crate::text::{Parser, Printer};

/// Declares each hook beside its marker, so that a flag with no impl and an impl with no flag are
/// both short compile errors.
macro_rules! hooks {
    ($(
        $(#[$doc:meta])*
        $name:ident: $marker:ident, $missing:literal, $unflagged:literal, $fix:literal
        { $($body:tt)* }
    )*) => {
        $(
            $(#[$doc])*
            #[diagnostic::on_unimplemented(
                message = $missing,
                label = "its definition promises this hook",
                note = "`opsmith stubs FILE.ops --into FILE.rs` writes the stub"
            )]
            pub trait $name: flags::$marker + Sized { $($body)* }
        )*

        /// Generated code marks what it declares with its flags.
        #[doc(hidden)]
        pub mod flags {$(
            #[diagnostic::on_unimplemented(message = $unflagged, note = $fix)]
            pub trait $marker {}
        )*}
    };
}

hooks! {
    /// The checks of an op, type or attribute that a declaration cannot state. For an op, they
    /// run before nested ops are verified.
    Verify: HasVerify,
    "`{Self}` sets `hasVerifier`, but has no `impl Verify`",
    "`impl Verify for {Self}` would never run",
    "add `let hasVerifier = 1;` to its definition" {
        /// Says what is wrong, if anything.
        fn verify(self) -> Result;
    }

    /// The checks that rely on the ops inside an op being valid.
    VerifyRegions: HasVerifyRegions,
    "`{Self}` sets `hasRegionVerifier`, but has no `impl VerifyRegions`",
    "`impl VerifyRegions for {Self}` would never run",
    "add `let hasRegionVerifier = 1;` to its definition" {
        /// Says what is wrong, if anything.
        fn verify_regions(self) -> Result;
    }

    /// The checks of the symbols that an op refers to. They run once all ops of the symbol table
    /// around it are valid.
    VerifySymbolUses: HasVerifySymbolUses,
    "`{Self}` declares `SymbolUserOpInterface`, but has no `impl VerifySymbolUses`",
    "`impl VerifySymbolUses for {Self}` would never run",
    "add `SymbolUserOpInterface` to its traits" {
        /// Says what is wrong, if anything.
        fn verify_symbol_uses(self, symbols: &mut SymbolTables) -> Result;
    }

    /// The checks of an attribute that is a tensor's encoding. They run whenever such a type is
    /// parsed or made.
    VerifyEncoding: HasVerifyEncoding,
    "`{Self}` sets `hasEncodingVerifier`, but has no `impl VerifyEncoding`",
    "`impl VerifyEncoding for {Self}` would never run",
    "add `let hasEncodingVerifier = 1;` to its definition" {
        /// Says why it does not suit a tensor of this shape and element type, if it does not.
        fn verify_encoding(self, shape: &[i64], element: Type<'_>) -> Result;
    }

    /// Computes an op's result types. It is implemented on the view without results, such as
    /// `AddOpInputs`, and runs when the op is built, parsed and verified. Regions may be empty.
    InferTypes: HasInferTypes,
    "`{Self}` declares `InferTypeOpInterface`, but has no `impl InferTypes`",
    "`impl InferTypes for {Self}` would never run",
    "add `DeclareOpInterfaceMethods<InferTypeOpInterface>` to its traits" {
        /// The type of each result, or why there can be none.
        fn infer_types(self) -> Result<Vec<TypeId>>;

        /// Whether the written result types may stand for the inferred ones.
        fn compatible(inferred: &[Type<'_>], written: &[Type<'_>]) -> bool {
            inferred == written
        }

        /// Finds fault with the written result types in the op's own words. It runs before
        /// `compatible`, whose refusal has the same words for all ops.
        fn check_written(self, _inferred: &[Type<'_>], _written: &[Type<'_>]) -> Result {
            Ok(())
        }
    }

    /// Computes an op's results without making ops.
    Fold: HasFold,
    "`{Self}` sets `hasFolder`, but has no `impl Fold`",
    "`impl Fold for {Self}` would never run",
    "add `let hasFolder = 1;` to its definition" {
        /// What the results are known to be. [`Value::constant`] tells what an operand is.
        fn fold(self) -> Option<Folded>;
    }

    /// Rewrites an op into a simpler form.
    Canonicalize: HasCanonicalize,
    "`{Self}` sets `hasCanonicalizer`, but has no `impl Canonicalize`",
    "`impl Canonicalize for {Self}` would never run",
    "add `let hasCanonicalizer = 1;` to its definition" {
        /// Makes one step, or leaves the IR alone. New ops go before `op`, with its location.
        /// The driver sees every edit by itself; an error ends the pass.
        fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result;
    }

    /// Says what an op does when a program runs.
    Evaluate: HasEvaluate,
    "`{Self}` sets `hasEvaluator`, but has no `impl Evaluate`",
    "`impl Evaluate for {Self}` would never run",
    "add `let hasEvaluator = 1;` to its definition" {
        /// Gets its operands from the machine, and sets each result there. An error ends the run.
        fn evaluate(self, machine: &mut Machine<'_>) -> Result;
    }

    /// Reads and writes what follows an op's name.
    CustomSyntax: HasCustomSyntax,
    "`{Self}` sets `hasCustomAssemblyFormat`, but has no `impl CustomSyntax`",
    "`impl CustomSyntax for {Self}` would never run",
    "add `let hasCustomAssemblyFormat = 1;` to its definition" {
        /// Fills in the op's parts.
        fn parse(parser: &mut Parser<'_>, state: &mut crate::graph::OpState) -> Result;

        /// Writes what `parse` reads, starting with any space after the name.
        fn print(self, printer: &mut Printer<'_>);

        /// Whether `print` can spell this op in full. One that is valid, but has something that the
        /// syntax has no place for, answers no and is written in the generic form.
        fn fits_custom_syntax(&self) -> bool {
            true
        }
    }

    /// Suggests names for an op's results and for the arguments of its blocks.
    ValueNames: HasValueNames,
    "`{Self}` declares `OpAsmOpInterface` methods, but has no `impl ValueNames`",
    "`impl ValueNames for {Self}` would never run",
    "add `DeclareOpInterfaceMethods<OpAsmOpInterface, [\"getAsmResultNames\"]>` to its traits" {
        /// Calls `name` for each value that should have one.
        fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str));
    }

    /// Lists an op's effects on memory, where they depend on the op at hand.
    MemoryEffects: HasMemoryEffects,
    "`{Self}` declares `MemoryEffectsOpInterface`, but has no `impl MemoryEffects`",
    "`impl MemoryEffects for {Self}` would never run",
    "add `DeclareOpInterfaceMethods<MemoryEffectsOpInterface>` to its traits" {
        /// All its effects.
        fn memory_effects(self) -> &'static [Effect];

        /// The operands or results that one of its effects is on. With no answer, that may be any
        /// memory.
        fn affected(self, _effect: Effect) -> Option<Vec<ValueId>> {
            None
        }
    }

    /// Says whether an op may run where it would not have, as before a loop that may not be entered.
    Speculate: HasSpeculate,
    "`{Self}` declares `ConditionallySpeculatable`, but has no `impl Speculate`",
    "`impl Speculate for {Self}` would never run",
    "include \"loops.ops\", and add `ConditionallySpeculatable` to its traits" {
        /// Whether it ends and has no undefined behaviour, provided that the ops inside it do too.
        fn is_speculatable(&self) -> bool;
    }

    /// Says which operands go to which successor.
    Branch: HasBranch,
    "`{Self}` declares `BranchOpInterface`, but has no `impl Branch`",
    "`impl Branch for {Self}` would never run",
    "add `DeclareOpInterfaceMethods<BranchOpInterface>` to its traits" {
        /// The run of this op's operands that become the arguments of a successor.
        fn successor_operands(&self, successor: usize) -> Values<'_>;

        /// The one successor that control goes to, if its constant operands settle that.
        fn taken_successor(&self) -> Option<usize> {
            None
        }
    }

    /// Says how control and values flow through an op's regions.
    RegionBranch: HasRegionBranch,
    "`{Self}` declares `RegionBranchOpInterface`, but has no `impl RegionBranch`",
    "`impl RegionBranch for {Self}` would never run",
    "add `DeclareOpInterfaceMethods<RegionBranchOpInterface>` to its traits" {
        /// Every way that control may take. The ops in the regions are valid.
        fn edges(&self) -> Vec<Edge<'_>>;

        /// Whether control may take an edge, given the constant operands of the op that it leaves.
        fn may_take(&self, _edge: &Edge<'_>) -> bool {
            true
        }
    }

    /// Says which types a cast converts between.
    CastTypes: HasCastTypes,
    "`{Self}` declares `CastOpInterface`, but has no `impl CastTypes`",
    "`impl CastTypes for {Self}` would never run",
    "add `DeclareOpInterfaceMethods<CastOpInterface>` to its traits" {
        /// Whether the op converts operands of these types to results of those.
        fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool;
    }

    /// Reads and writes what follows the mnemonic of a dialect's type.
    TypeSyntax: HasTypeSyntax,
    "`{Self}` sets `hasCustomAssemblyFormat`, but has no `impl TypeSyntax`",
    "`impl TypeSyntax for {Self}` would never run",
    "add `let hasCustomAssemblyFormat = 1;` to its definition" {
        /// Reads the type.
        fn parse(parser: &mut Parser<'_>) -> Result<TypeId>;

        /// Writes what `parse` reads.
        fn print(self, printer: &mut Printer<'_>);
    }

    /// Reads and writes what follows the mnemonic of a dialect's attribute.
    AttrSyntax: HasAttrSyntax,
    "`{Self}` sets `hasCustomAssemblyFormat`, but has no `impl AttrSyntax`",
    "`impl AttrSyntax for {Self}` would never run",
    "add `let hasCustomAssemblyFormat = 1;` to its definition" {
        /// Reads the attribute. `ty` is the type written after it, or known from the op's format.
        fn parse(parser: &mut Parser<'_>, ty: Option<TypeId>) -> Result<AttrId>;

        /// Writes what `parse` reads.
        fn print(self, printer: &mut Printer<'_>);
    }

    /// Makes the ops that stand for what a dialect's folders compute.
    MaterializeConstant: HasMaterializeConstant,
    "`{Self}` sets `hasConstantMaterializer`, but has no `impl MaterializeConstant`",
    "`impl MaterializeConstant for {Self}` would never run",
    "add `let hasConstantMaterializer = 1;` to the dialect" {
        /// Builds one constant op of this value and type, if the dialect has one for them.
        fn materialize_constant(
            builder: &mut Builder<'_, '_>,
            value: AttrId,
            ty: TypeId,
        ) -> Option<ValueId>;
    }

    /// Checks the attributes whose names start with a dialect's, on an op of any dialect.
    VerifyAttributes: HasVerifyAttributes,
    "`{Self}` sets `hasOperationAttrVerify`, but has no `impl VerifyAttributes`",
    "`impl VerifyAttributes for {Self}` would never run",
    "add `let hasOperationAttrVerify = 1;` to the dialect" {
        /// Says what is wrong, if anything. `name` includes the dialect.
        fn verify_attribute(op: Op<'_>, name: &str, value: Attr<'_>) -> Result;

        /// The same for an attribute of a function's argument. By default, any will do.
        fn verify_argument_attribute(
            function: Op<'_>,
            index: usize,
            name: &str,
            value: Attr<'_>,
        ) -> Result {
            _ = (function, index, name, value);
            Ok(())
        }

        /// The same for an attribute of a function's result.
        fn verify_result_attribute(
            function: Op<'_>,
            index: usize,
            name: &str,
            value: Attr<'_>,
        ) -> Result {
            _ = (function, index, name, value);
            Ok(())
        }
    }

    /// Brings the ops in a bytecode file from an older version of a dialect up to date. Each method
    /// gets the file's `version`, which is zero if the dialect had none then.
    Upgrade: HasUpgrade,
    "`{Self}` sets `bytecodeVersion`, but has no `impl Upgrade`",
    "`impl Upgrade for {Self}` would never run",
    "add `let bytecodeVersion = 1;` to the dialect" {
        /// The full name that an op of the file has today, if that is another.
        fn renamed(_op: &str, _version: u64) -> Option<&'static str> {
            None
        }

        /// Reads the properties of an op, named as in the file, if its declaration has changed or
        /// is gone. It gives a dictionary, whose entries become the op's attributes. For any other
        /// op it reads nothing, and gives `None`.
        fn read_properties(
            _op: &str,
            _version: u64,
            _reader: &mut Reader<'_>,
        ) -> Result<Option<AttrId>> {
            Ok(None)
        }

        /// Edits the IR once it has been read, and before it is verified.
        fn upgrade(ir: &mut Ir<'_>, top: OpId, version: u64) -> Result;
    }
}
