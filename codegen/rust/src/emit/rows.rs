//! The rows of `opsmith-spec`'s tables, as the expressions that rebuild them.

use opsmith_spec::*;
use proc_macro2::Literal;

use super::expr::{array, call, literal, method, name, path, reference, structure, tuple};
use super::tables::{Part, Tables};

/// A part of a table. Constraints and enums are named through `tables`, which writes each once.
pub(super) trait Row<'a> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr;
}

pub(super) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// The variants that the module of tables imports, since they are the most used.
pub(super) const IMPORTS: &str = "opsmith_ir::spec::{Arity::*, Element::Literal, Expr::{Call, Int, Is, Str, Subject}, Function::*}";

fn variant_path(name: &str, variant: &str) -> syn::Expr {
    let imported = matches!(
        (name, variant),
        ("Arity" | "Function", _)
            | ("Element", "Literal")
            | ("Expr", "Call" | "Int" | "Is" | "Str" | "Subject")
    );
    if imported { path(&[variant]) } else { path(&[name, variant]) }
}

macro_rules! literals {
    ($($ty:ty: $make:ident),*) => {$(
        impl<'a> Row<'a> for $ty {
            fn expr(&self, _: &mut Tables<'a>) -> syn::Expr {
                literal(Literal::$make(*self))
            }
        }
    )*};
}

literals!(&'a str: string, u16: u16_unsuffixed, u32: u32_unsuffixed, u64: u64_unsuffixed, i64: i64_unsuffixed);

impl<'a> Row<'a> for bool {
    fn expr(&self, _: &mut Tables<'a>) -> syn::Expr {
        path(&[if *self { "true" } else { "false" }])
    }
}

/// Implements [`Row`] for enums, given their variants that have fields.
macro_rules! enums {
    ($($name:ident$(<$lifetime:lifetime>)? { $($variant:ident($($field:ident),*)),* })*) => {$(
        impl<'a> Row<'a> for $name$(<$lifetime>)? {
            #[allow(unused_variables, reason = "some enums have no fields")]
            fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
                $(if let Self::$variant($($field),*) = self {
                    let fields = [$($field.expr(tables)),*];
                    return call(variant_path(stringify!($name), stringify!($variant)), fields);
                })*
                variant_path(stringify!($name), &format!("{self:?}"))
            }
        }
    )*};
}

enums! {
    Effect {}
    Function {}
    Hook {}
    Signedness {}
    Arity { Nested(sizes) }
    Typed { Operand(index), Result(index) }
    Scalar<'a> { Int(width, signedness), Float(name) }
    Presence<'a> { Default(value), OptionalOr(value) }
    Constant<'a> { Int(value), Float(bits), String(text), List(items), Text(text) }
    Class<'a> { DialectType(name), DialectAttr(name), Op(name), Interface(name) }
    Storage<'a> {
        Attr(class), Number(scalar), Type(class), Enum(spec), EnumAttr(name, spec), Array(element),
        DenseArray(element)
    }
    Expr<'a> {
        Item(depth), Operand(index), Result(index), Attr(index), Region(index), Bool(flag),
        Int(value), Str(text), Is(subject, class), Call(function, arguments), Hook(hook, arguments)
    }
    Trait<'a> {
        ImplicitTerminator(op), Parent(ops), DefaultDialect(name), Effects(effects),
        Rule(constraint), Marker(name)
    }
    Element<'a> {
        Literal(text), Operand(index), Attr(index), Region(index), Successor(index), Type(typed),
        BareType(typed, name), Qualified(index), FunctionalType(inputs, results), Optional(group),
        Oilist(clauses), Custom(hook, arguments), Ref(element), Text(text), Params(parameters),
        Struct(parameters)
    }
}

/// Implements [`Row`] for structs, given the function that makes one of these fields.
macro_rules! structs {
    ($($name:ident => $($make:ident)::+ : $($field:tt),*;)*) => {$(
        impl<'a> Row<'a> for $name<'a> {
            fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
                call(path(&[$(stringify!($make)),+]), [$(Row::expr(&self.$field, tables)),*])
            }
        }
    )*};
}

structs! {
    HookRef => HookRef: 0, 1;
    Clause => Clause: 0, 1;
    ValueSpec => ValueSpec::new: name, arity, constraint;
    RegionSpec => RegionSpec::new: name, arity, constraint;
    SuccessorSpec => SuccessorSpec::new: name, arity;
    Format => Format::new: elements, inferred;
    Constraint => Constraint::new: key, summary, test;
    EnumSpec => EnumSpec::new: name, summary, width, style, cases;
}

macro_rules! references {
    ($($name:ident),*) => {$(
        impl<'a> Row<'a> for &'a $name<'a> {
            fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
                reference((**self).expr(tables))
            }
        }
    )*};
}

references!(Expr, Element, Storage, Group);

impl<'a> Row<'a> for &'a Constraint<'a> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        reference(name(tables.constraint(self)))
    }
}

impl<'a> Row<'a> for &'a EnumSpec<'a> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        reference(name(tables.enum_spec(self)))
    }
}

impl<'a, T: Row<'a>> Row<'a> for &'a [T] {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        reference(array(self.iter().map(|item| item.expr(tables))))
    }
}

impl<'a, A: Row<'a>, B: Row<'a>> Row<'a> for (A, B) {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        tuple([self.0.expr(tables), self.1.expr(tables)])
    }
}

impl<'a> Row<'a> for Option<u32> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        self.map_or_else(|| path(&["None"]), |value| call(path(&["Some"]), [value.expr(tables)]))
    }
}

impl<'a> Row<'a> for EnumStyle<'a> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        let Self::Flags { separator, prefer_groups, quoted } = self else {
            return path(&["EnumStyle", "Choice"]);
        };
        let fields = [
            ("separator", separator.expr(tables)),
            ("prefer_groups", prefer_groups.expr(tables)),
            ("quoted", quoted.expr(tables)),
        ];
        structure(&["EnumStyle", "Flags"], fields)
    }
}

impl<'a> Row<'a> for Group<'a> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        let fields = [
            ("then", self.then.expr(tables)),
            ("otherwise", self.otherwise.expr(tables)),
            ("anchor", self.anchor.expr(tables)),
            ("inverted", self.inverted.expr(tables)),
        ];
        structure(&["Group"], fields)
    }
}

/// Adds `.field(value)` to `$row`, for each field that is set.
macro_rules! setters {
    ($row:ident, $spec:ident, $tables:ident, lists: $($list:ident)*, options: $($option:ident)*) => {
        $(if !$spec.$list.is_empty() {
            $row = method($row, stringify!($list), Some($spec.$list.expr($tables)));
        })*
        $(if let Some(value) = $spec.$option {
            $row = method($row, stringify!($option), Some(value.expr($tables)));
        })*
    };
}

impl<'a> Row<'a> for OpSpec<'a> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        let mut row = call(path(&["OpSpec", "new"]), [self.name.expr(tables)]);
        for (field, part) in Part::all(self) {
            row = method(row, field, Some(tables.part(self.name, field, part)));
        }
        setters!(row, self, tables, lists: regions successors hooks, options: result_types);
        row
    }
}

impl<'a> Row<'a> for DefSpec<'a> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        let names = [self.name.expr(tables), self.class.expr(tables)];
        let mut row = call(path(&["DefSpec", "new"]), names);
        setters!(row, self, tables, lists: params format interfaces hooks, options: self_type);
        row
    }
}

impl<'a> Row<'a> for AttrSpec<'a> {
    fn expr(&self, tables: &mut Tables<'a>) -> syn::Expr {
        let fields = [
            self.name.expr(tables),
            self.storage.expr(tables),
            Row::expr(&self.constraint, tables),
        ];
        let mut row = call(path(&["AttrSpec", "new"]), fields);
        if self.presence != Presence::Required {
            row = method(row, "presence", Some(self.presence.expr(tables)));
        }
        if self.plain { method(row, "plain", None) } else { row }
    }
}
