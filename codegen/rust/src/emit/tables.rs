//! The table of each op. A part that several ops have is written once.

use opsmith_ods::Dialect;
use opsmith_spec::{AttrSpec, Format, OpSpec, Trait, ValueSpec};
use proc_macro2::Ident;
use quote::quote;
use rustc_hash::FxHashMap;
use syn::Expr;

use super::rows::{Row, setters};
use super::statics::Statics;
use super::syntax::{call, method, name, path};

pub(super) struct SharedParts<'a> {
    parts: FxHashMap<Part<'a>, Sharing>,
}

#[derive(Default)]
struct Sharing {
    /// How many ops have the part.
    users: usize,
    /// The name of its static, once that is written.
    name: Option<Ident>,
}

impl<'a> SharedParts<'a> {
    pub(super) fn new(dialect: &Dialect<'a>) -> Self {
        let mut parts = FxHashMap::<_, Sharing>::default();
        for (_, part) in dialect.ops.iter().flat_map(|op| Part::all(&op.spec)) {
            parts.entry(part).or_default().users += 1;
        }
        Self { parts }
    }

    pub(super) fn op_spec(&mut self, spec: &OpSpec<'a>, statics: &mut Statics<'a>) -> Expr {
        let mut row = call(path(&["OpSpec", "new"]), [spec.name.expr(statics)]);
        for (field, part) in Part::all(spec) {
            row = method(row, field, Some(self.part(spec.name, field, part, statics)));
        }
        setters!(row, spec, statics, lists: regions successors hooks families, options: result_types);
        row
    }

    /// A part of an op's table, or its name if other ops have it too.
    fn part(&mut self, op: &str, field: &str, part: Part<'a>, statics: &mut Statics<'a>) -> Expr {
        let sharing = self.parts.entry(part).or_default();
        debug_assert!(sharing.users > 0, "the op is one of the dialect's");
        if let Some(written) = &sharing.name {
            return name(written.clone());
        }
        let (ty, value) = match part {
            Part::Values(values) => (quote!(&[ValueSpec<'static>]), values.expr(statics)),
            Part::Attrs(attrs) => (quote!(&[AttrSpec<'static>]), attrs.expr(statics)),
            Part::Traits(traits) => (quote!(&[Trait<'static>]), traits.expr(statics)),
            Part::Format(format) => (quote!(Format<'static>), format.expr(statics)),
        };
        if sharing.users == 1 {
            return value;
        }
        let mnemonic = op.split_once('.').map_or(op, |(_, mnemonic)| mnemonic);
        let written = statics.define(&format!("{field} like {mnemonic}"), ty, value);
        sharing.name = Some(written.clone());
        name(written)
    }
}

/// A part of an op's table that ops often have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part<'a> {
    Values(&'a [ValueSpec<'a>]),
    Attrs(&'a [AttrSpec<'a>]),
    Traits(&'a [Trait<'a>]),
    Format(Format<'a>),
}

impl<'a> Part<'a> {
    /// The parts that an op has, by the name of their field.
    fn all(spec: &OpSpec<'a>) -> impl Iterator<Item = (&'static str, Self)> + use<'a> {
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
