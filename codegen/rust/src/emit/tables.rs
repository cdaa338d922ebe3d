//! The module of statics that the runtime reads.

use opsmith_ods::Dialect;
use opsmith_spec::{AttrSpec, Constraint, EnumSpec, Format, OpSpec, Trait, ValueSpec};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;
use syn::Expr;

use super::rows::{IMPORTS, Row};
use super::{Module, expr};
use crate::names::Scope;

/// How many words of its summary name a constraint.
const NAME_WORDS: usize = 6;

pub(super) struct Tables<'a> {
    pub(super) module: Module,
    scope: Scope,
    /// The model keeps one copy of equal ones, so addresses tell them apart.
    constraints: FxHashMap<*const Constraint<'a>, Ident>,
    enums: FxHashMap<*const EnumSpec<'a>, Ident>,
    /// How many ops have each part, and the name of one that is shared, once it is written.
    parts: FxHashMap<Part<'a>, (usize, Option<Ident>)>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(dialect: &Dialect<'a>) -> Self {
        let mut parts = FxHashMap::<_, (usize, _)>::default();
        for (_, part) in dialect.ops.iter().flat_map(|op| Part::all(&op.spec)) {
            parts.entry(part).or_default().0 += 1;
        }
        let imports = [
            "super::generated_api as api",
            "opsmith_ir::dialect::{Dialect, Directive, OpDef, ParamDef}",
            "opsmith_ir::{spec::*, support as rt}",
            IMPORTS,
        ];
        Self {
            module: Module::new("generated_tables", &imports),
            scope: Scope::reserving(&["DIALECT"]),
            constraints: FxHashMap::default(),
            enums: FxHashMap::default(),
            parts,
        }
    }

    /// Adds a static, and returns its name.
    pub(super) fn define(&mut self, wanted: &str, ty: TokenStream, value: Expr) -> Ident {
        let name = self.scope.constant(wanted);
        self.module.push_static(quote!(pub(super) static #name: #ty), value);
        name
    }

    /// A part of an op's table, or its name if other ops have it too.
    pub(super) fn part(&mut self, op: &str, field: &str, part: Part<'a>) -> Expr {
        let users = match self.parts.get(&part) {
            Some((_, Some(name))) => return expr::name(name.clone()),
            known => known.map_or(0, |known| known.0),
        };
        let (ty, value) = match part {
            Part::Values(values) => (quote!(&[ValueSpec<'static>]), values.expr(self)),
            Part::Attrs(attrs) => (quote!(&[AttrSpec<'static>]), attrs.expr(self)),
            Part::Traits(traits) => (quote!(&[Trait<'static>]), traits.expr(self)),
            Part::Format(format) => (quote!(Format<'static>), format.expr(self)),
        };
        if users < 2 {
            return value;
        }
        let mnemonic = op.split_once('.').map_or(op, |(_, mnemonic)| mnemonic);
        let name = self.define(&format!("{field} like {mnemonic}"), ty, value);
        self.parts.insert(part, (users, Some(name.clone())));
        expr::name(name)
    }

    pub(super) fn constraint(&mut self, constraint: &'a Constraint<'a>) -> Ident {
        if let Some(name) = self.constraints.get(&std::ptr::from_ref(constraint)) {
            return name.clone();
        }
        let words: Vec<_> = constraint.summary.split_whitespace().take(NAME_WORDS).collect();
        let value = Constraint::expr(constraint, self);
        let name =
            self.define(&format!("is {}", words.join(" ")), quote!(Constraint<'static>), value);
        self.constraints.insert(constraint, name.clone());
        name
    }

    pub(super) fn enum_spec(&mut self, spec: &'a EnumSpec<'a>) -> Ident {
        if let Some(name) = self.enums.get(&std::ptr::from_ref(spec)) {
            return name.clone();
        }
        let value = EnumSpec::expr(spec, self);
        let class = spec.name.rsplit("::").next().unwrap_or(spec.name);
        let name = self.define(class, quote!(EnumSpec<'static>), value);
        self.enums.insert(spec, name.clone());
        name
    }
}

/// A part of an op's table that ops often have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part<'a> {
    Values(&'a [ValueSpec<'a>]),
    Attrs(&'a [AttrSpec<'a>]),
    Traits(&'a [Trait<'a>]),
    Format(Format<'a>),
}

impl<'a> Part<'a> {
    /// The parts that an op has, by the name of their field.
    pub(super) fn all(spec: &OpSpec<'a>) -> impl Iterator<Item = (&'static str, Self)> + use<'a> {
        let lists = [
            ("operands", Self::Values(spec.operands)),
            ("results", Self::Values(spec.results)),
            ("attrs", Self::Attrs(spec.attrs)),
            ("traits", Self::Traits(spec.traits)),
        ];
        let is_empty = |part| matches!(part, Self::Values([]) | Self::Attrs([]) | Self::Traits([]));
        let format = spec.format.map(|format| ("format", Self::Format(format)));
        lists.into_iter().filter(move |&(_, part)| !is_empty(part)).chain(format)
    }
}
