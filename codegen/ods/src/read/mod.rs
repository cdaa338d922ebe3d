//! Reads records into [`Declarations`], reporting every fault that it finds.
//!
//! Ops, types and attributes are read one by one, and none depends on how another was read. They
//! share three tables, which only grow and hold each thing once: [`Constraints`], the `Enums`
//! inside that, and [`Interfaces`].

mod constraints;
mod cpp_families;
mod cpp_methods;
mod cpp_properties;
mod defaults;
mod defs;
mod dialect;
mod entries;
mod enums;
mod families;
mod interfaces;
mod op;
mod params;
mod region_kinds;
mod signature;
mod storage;
mod traits;
mod type_rules;

use opsmith_spec::OpSpec;
use opsmith_tablegen::{FileId, Record};

pub(crate) use self::constraints::Constraints;
pub(crate) use self::cpp_properties::PropertySyntax;
use self::enums::Enums;
use self::interfaces::Interfaces;
pub(crate) use self::params::rust_spelling;
use crate::context::StageContext;
use crate::declared::Declarations;
use crate::expr::{CppTables, ExprCompiler};
use crate::index::{def_name, op_name};

pub(crate) fn declarations<'a, 'r>(
    cx: StageContext<'a, 'r>,
    root: FileId,
    cpp: &'r CppTables,
) -> Declarations<'a, 'r> {
    dialect::check_name(cx);
    cx.report.note_unread(cx.catalog.dialect);
    let mut constraints = Constraints::new(cx, ExprCompiler::new(cx, cpp), Enums::own(cx, root));
    let mut interfaces = Interfaces::own(cx);

    let [types, attrs] = ["TypeDef", "AttrDef"].map(|class| {
        dialect::members(cx, class, def_name, "mnemonic", |record| {
            defs::read(cx, record, &mut constraints, &mut interfaces)
        })
    });
    let mut ops = dialect::members(cx, "Op", op_name, "opName", |record| {
        op::read(cx, record, &mut constraints, &mut interfaces)
    });

    let mut families = families::all(cx, &ops, &mut interfaces);
    families.extend(cpp_families::form(cx, &mut ops));

    let (functions, imports) = constraints.exprs.finish();
    Declarations {
        types,
        attrs,
        families,
        ops,
        enums: constraints.enums.finish(),
        interfaces: interfaces.finish(),
        functions,
        dependencies: dialect::dependencies(cx, &imports),
        imports,
    }
}

/// The table of one op of any dialect, with no format. The hooks that it names are in no list.
pub(crate) fn op_spec<'a, 'r>(
    cx: StageContext<'a, 'r>,
    record: Record<'r>,
    cpp: &'r CppTables,
) -> OpSpec<'a> {
    op::read(cx, record, &mut Constraints::apart(cx, cpp), &mut Interfaces::new(cx)).op.spec
}
