//! Hooks that a table takes if the author has written them, and does without if not.
//!
//! An inherent constant hides a trait's of the same name, but only where its bounds hold. So for a
//! given view, `Written::<View>::VERIFY` has the hook if there is an `impl Verify`, and is
//! [`Unwritten`]'s `None` otherwise.

#![allow(missing_docs, reason = "the items are hidden")]

use std::marker::PhantomData;

use opsmith_spec::{DefSpec, Hook, OpSpec};

use super::{Dialect, OpDef, ParamDef, ParamKind};
use crate::declared::OpKind;
use crate::hooks::{
    AttrSyntax, Branch, Canonicalize, CastTypes, CustomSyntax, Evaluate, Fold, InferTypes,
    MaterializeConstant, MemoryEffects, RegionBranch, Speculate, TypeSyntax, Upgrade, ValueNames,
    Verify, VerifyAttributes, VerifyEncoding, VerifyRegions, VerifySymbolUses,
};

pub struct Written<T>(PhantomData<T>);

const OP: OpDef = OpDef::new(OpSpec::new(""));
const PARAM: ParamDef = ParamDef::new(DefSpec::new("", ""));
const DIALECT: Dialect = Dialect::new("", &[]);

/// Declares each constant: a table with nothing but one hook.
macro_rules! constants {
    ($($name:ident: $table:ident = $empty:ident.$setter:ident where ($($bounds:tt)*);)*) => {
        pub trait Unwritten {
            $(const $name: Option<$table> = None;)*
        }

        $(impl<T> Written<T> where $($bounds)* {
            pub const $name: Option<$table> = Some($empty.$setter::<T>());
        })*
    };
}

constants! {
    VERIFY: OpDef = OP.verify where (T: OpKind, for<'a> T::View<'a>: Verify);
    VERIFY_REGIONS: OpDef = OP.verify_regions where (T: OpKind, for<'a> T::View<'a>: VerifyRegions);
    VERIFY_SYMBOL_USES: OpDef = OP.verify_symbol_uses
        where (T: OpKind, for<'a> T::View<'a>: VerifySymbolUses);
    INFER_TYPES: OpDef = OP.infer_types where (T: OpKind, for<'a> T::View<'a>: InferTypes);
    FOLD: OpDef = OP.fold where (T: OpKind, for<'a> T::View<'a>: Fold);
    CANONICALIZE: OpDef = OP.canonicalize where (T: Canonicalize);
    EVALUATE: OpDef = OP.evaluate where (T: OpKind, for<'a> T::View<'a>: Evaluate);
    CUSTOM_SYNTAX: OpDef = OP.custom_syntax where (T: OpKind, for<'a> T::View<'a>: CustomSyntax);
    VALUE_NAMES: OpDef = OP.value_names where (T: OpKind, for<'a> T::View<'a>: ValueNames);
    MEMORY_EFFECTS: OpDef = OP.memory_effects where (T: OpKind, for<'a> T::View<'a>: MemoryEffects);
    BRANCH: OpDef = OP.branch where (T: OpKind, for<'a> T::View<'a>: Branch);
    REGION_BRANCH: OpDef = OP.region_branch where (T: OpKind, for<'a> T::View<'a>: RegionBranch);
    CAST_TYPES: OpDef = OP.cast_types where (T: OpKind, for<'a> T::View<'a>: CastTypes);
    SPECULATE: OpDef = OP.speculate where (T: OpKind, for<'a> T::View<'a>: Speculate);
    PARAM_VERIFY: ParamDef = PARAM.verify where (T: ParamKind, for<'a> T::View<'a>: Verify);
    PARAM_VERIFY_ENCODING: ParamDef = PARAM.verify_encoding
        where (T: ParamKind, for<'a> T::View<'a>: VerifyEncoding);
    PARAM_TYPE_SYNTAX: ParamDef = PARAM.type_syntax
        where (T: ParamKind, for<'a> T::View<'a>: TypeSyntax);
    PARAM_ATTR_SYNTAX: ParamDef = PARAM.attr_syntax
        where (T: ParamKind, for<'a> T::View<'a>: AttrSyntax);
    MATERIALIZE_CONSTANT: Dialect = DIALECT.materialize_constant where (T: MaterializeConstant);
    VERIFY_ATTRIBUTES: Dialect = DIALECT.verify_attributes where (T: VerifyAttributes);
    UPGRADE: Dialect = DIALECT.upgrade where (T: Upgrade);
}

impl<T> Unwritten for Written<T> {}

/// Declares the method that takes over the hooks of another table.
macro_rules! with_written {
    ($($table:ident: $($field:ident)*;)*) => {$(
        impl $table {
            #[doc(hidden)]
            pub const fn with(mut self, written: Option<Self>) -> Self {
                let Some(written) = written else { return self };
                $(if written.$field.is_some() {
                    self.$field = written.$field;
                })*
                self
            }
        }
    )*};
}

with_written! {
    OpDef: verify verify_regions verify_symbol_uses infer_types fold canonicalize evaluate
        custom_syntax value_names memory_effects speculate branch walk_edges can_cast;
    ParamDef: verify verify_encoding syntax;
    Dialect: materialize_constant verify_attribute upgrader;
}

/// A family's hook that has not been written, so that each member must have its own.
#[derive(Clone, Copy)]
pub(crate) struct Owed {
    pub(super) hook: Hook,
    /// The compile error for a member that has none.
    pub(super) message: &'static str,
}

impl OpDef {
    /// For a family that stands in for a hook which the first release asked of each member: unless
    /// it is `written`, each must still have that.
    #[doc(hidden)]
    pub const fn with_or_owed(
        mut self,
        written: Option<Self>,
        hook: Hook,
        message: &'static str,
    ) -> Self {
        if written.is_none() {
            self.owed = Some(Owed { hook, message });
        }
        self.with(written)
    }

    /// Whether it has the code of a hook.
    pub(crate) const fn has(&self, hook: Hook) -> bool {
        match hook {
            Hook::Verify => self.verify.is_some(),
            Hook::VerifyRegions => self.verify_regions.is_some(),
            Hook::VerifySymbolUses => self.verify_symbol_uses.is_some(),
            Hook::InferTypes => self.infer_types.is_some(),
            Hook::Fold => self.fold.is_some(),
            Hook::Canonicalize => self.canonicalize.is_some(),
            Hook::Evaluate => self.evaluate.is_some(),
            Hook::CustomSyntax => self.custom_syntax.is_some(),
            Hook::ValueNames => self.value_names.is_some(),
            Hook::MemoryEffects => self.memory_effects.is_some(),
            Hook::Branch => self.branch.is_some(),
            Hook::RegionBranch => self.walk_edges.is_some(),
            Hook::CastTypes => self.can_cast.is_some(),
            Hook::Speculate => self.speculate.is_some(),
            Hook::VerifyEncoding => false,
        }
    }
}
