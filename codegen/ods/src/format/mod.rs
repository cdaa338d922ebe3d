//! Reads an `assemblyFormat`: its syntax, then its names, then whether it round-trips.

mod ambiguity;
mod def;
mod directives;
mod doubts;
mod op;
mod op_groups;
mod ready;
mod source;
mod syntax;
mod tokens;

use opsmith_spec::{Element, Format};

pub use self::def::DIRECTIVES as DEF_DIRECTIVES;
use self::directives::Directives;
use self::doubts::ResolvedDefs;
pub use self::op::DIRECTIVES as OP_DIRECTIVES;
use crate::context::StageContext;
use crate::declared::Declarations;
use crate::fields::Fields;
use crate::model::Directive;

/// The format of each declaration, in the order of the declarations.
pub(crate) struct Formats<'a> {
    pub(crate) types: Vec<&'a [Element<'a>]>,
    pub(crate) attrs: Vec<&'a [Element<'a>]>,
    pub(crate) ops: Vec<Option<Format<'a>>>,
    /// The `custom<>` directives, in the order of their `HookRef`s.
    pub(crate) directives: Vec<Directive<'a>>,
}

pub(crate) fn resolve<'a, 'r>(
    cx: StageContext<'a, 'r>,
    declared: &Declarations<'a, 'r>,
) -> Formats<'a> {
    let mut directives = Directives::of(cx.keep(cx.catalog.dialect.text("name")));
    let mut defs = ResolvedDefs::default();
    let (mut types, mut attrs) = (Vec::new(), Vec::new());
    for ty in &declared.types {
        let format = def::resolve(cx, ty, &mut directives, &defs);
        defs.types.insert(ty.def.spec.name, ty.def.spec.format(format));
        types.push(format);
    }
    for attr in &declared.attrs {
        let format = def::resolve(cx, attr, &mut directives, &defs);
        defs.attrs.insert(attr.def.spec.name, attr.def.spec.format(format));
        attrs.push(format);
    }
    let ops = declared.ops.iter().map(|it| op::resolve(cx, it, &mut directives, &defs)).collect();
    Formats { types, attrs, ops, directives: directives.list }
}
