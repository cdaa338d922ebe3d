//! The rows of `opsmith-spec`'s tables, as the expressions that rebuild them.

use opsmith_spec::*;
use proc_macro2::{Ident, Literal};
use quote::quote;

use super::statics::{Statics, is_imported};
use super::syntax::{array, call, literal, method, name, path, reference, structure, tuple};

/// How many words of its summary name a constraint.
const NAME_WORDS: usize = 6;
/// From how many nodes on a call that is repeated gets a static.
const LONG_CALL: usize = 40;

/// A part of a table. Constraints and enums are written once, as statics, and named.
pub(super) trait Row<'a> {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr;
}

pub(super) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

fn variant_path(name: &str, variant: &str) -> syn::Expr {
    if is_imported(name, variant) { path(&[variant]) } else { path(&[name, variant]) }
}

macro_rules! literals {
    ($($ty:ty: $make:ident),*) => {$(
        impl<'a> Row<'a> for $ty {
            fn expr(&self, _: &mut Statics<'a>) -> syn::Expr {
                literal(Literal::$make(*self))
            }
        }
    )*};
}

literals!(&'a str: string, u16: u16_unsuffixed, u32: u32_unsuffixed, u64: u64_unsuffixed, i64: i64_unsuffixed);

impl<'a> Row<'a> for bool {
    fn expr(&self, _: &mut Statics<'a>) -> syn::Expr {
        path(&[if *self { "true" } else { "false" }])
    }
}

/// Implements [`Row`] for enums, given their variants that have fields, and any function to try first.
macro_rules! enums {
    ($($name:ident$(<$lifetime:lifetime>)? $(or $first:ident)? { $($variant:ident($($field:ident),*)),* })*) => {$(
        impl<'a> Row<'a> for $name$(<$lifetime>)? {
            #[allow(unused_variables, reason = "some enums have no fields")]
            fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
                $(if let Some(written) = $first(self, statics) {
                    return written;
                })?
                $(if let Self::$variant($($field),*) = self {
                    let fields = [$($field.expr(statics)),*];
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
    ReadyDirective {}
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
    Expr<'a> or repeated_call {
        Item(depth), Operand(index), Result(index), Attr(index), Region(index), Bool(flag),
        Int(value), Str(text), Is(subject, class), Call(function, arguments), Hook(hook, arguments),
        Bound(slot), Constant(storage, value)
    }
    MatchStep<'a> {
        Let(slot, value), DefiningOp(slot, value, name, otherwise), Require(test, otherwise),
        Either(first, second, steps)
    }
    BuildStep<'a> { Let(slot, value), Op(slot, op), Action(slot, hook, arguments) }
    Trait<'a> {
        ImplicitTerminator(op), Parent(ops), DefaultDialect(name), Effects(effects),
        Rule(constraint), Marker(name), GraphRegions(indices), EffectsOn(groups),
        ResultName(name)
    }
    Element<'a> {
        Literal(text), Operand(index), Attr(index), Region(index), Successor(index), Type(typed),
        BareType(typed, name), Qualified(index), FunctionalType(inputs, results), Optional(group),
        Oilist(clauses), Custom(hook, arguments), Ref(element), Text(text), Params(parameters),
        Struct(parameters)
    }
}

/// The name of a long call that has been met before. Imported constraints repeat some many times.
fn repeated_call<'a>(expr: &Expr<'a>, statics: &mut Statics<'a>) -> Option<syn::Expr> {
    let Expr::Call(function, arguments) = *expr else { return None };
    if size(expr) < LONG_CALL {
        return None;
    }
    match statics.calls.get(expr) {
        Some(Some(written)) => return Some(name(written.clone())),
        Some(None) => {}
        None => {
            statics.calls.insert(*expr, None);
            return None;
        }
    }
    let value = call(path(&["Call"]), [function.expr(statics), arguments.expr(statics)]);
    let written = statics.define("repeated part", quote!(Expr<'static>), value);
    statics.calls.insert(*expr, Some(written.clone()));
    Some(name(written))
}

fn size(expr: &Expr<'_>) -> usize {
    match expr {
        Expr::Call(_, parts) | Expr::Hook(_, parts) => 1 + parts.iter().map(size).sum::<usize>(),
        Expr::Is(subject, _) => 1 + size(subject),
        _ => 1,
    }
}

/// Implements [`Row`] for structs, given the function that makes one of these fields.
macro_rules! structs {
    ($($name:ident => $($make:ident)::+ : $($field:tt),*;)*) => {$(
        impl<'a> Row<'a> for $name<'a> {
            fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
                call(path(&[$(stringify!($make)),+]), [$(Row::expr(&self.$field, statics)),*])
            }
        }
    )*};
}

structs! {
    HookRef => HookRef: 0, 1;
    Clause => Clause: 0, 1;
    ValueSpec => ValueSpec::new: name, arity, constraint;
    RegionSpec => RegionSpec::new: name, arity, constraint;
    Member => Member::new: family, hooks, fields;
    Format => Format::new: elements, inferred;
    Constraint => Constraint::new: key, summary, test;
    EnumSpec => EnumSpec::new: name, summary, width, style, cases;
}

macro_rules! references {
    ($($name:ident),*) => {$(
        impl<'a> Row<'a> for &'a $name<'a> {
            fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
                reference((**self).expr(statics))
            }
        }
    )*};
}

references!(Expr, Element, Storage, Group, Constant, NewOp);

impl<'a> Row<'a> for &'a Constraint<'a> {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        if let Some(written) = statics.constraints.get(&std::ptr::from_ref(*self)) {
            return reference(name(written.clone()));
        }
        let words: Vec<_> = self.summary.split_whitespace().take(NAME_WORDS).collect();
        let (wanted, value) = (format!("is {}", words.join(" ")), Constraint::expr(self, statics));
        let written = statics.define(&wanted, quote!(Constraint<'static>), value);
        statics.constraints.insert(*self, written.clone());
        reference(name(written))
    }
}

/// The name of an enum's static, which is written on its first use.
pub(super) fn enum_static<'a>(spec: &'a EnumSpec<'a>, statics: &mut Statics<'a>) -> Ident {
    if let Some(written) = statics.enums.get(&std::ptr::from_ref(spec)) {
        return written.clone();
    }
    let value = EnumSpec::expr(spec, statics);
    let class = spec.name.rsplit("::").next().unwrap_or(spec.name);
    let written = statics.define(class, quote!(EnumSpec<'static>), value);
    statics.enums.insert(spec, written.clone());
    written
}

impl<'a> Row<'a> for &'a EnumSpec<'a> {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        reference(name(enum_static(self, statics)))
    }
}

impl<'a, T: Row<'a>> Row<'a> for &'a [T] {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        reference(array(self.iter().map(|item| item.expr(statics))))
    }
}

impl<'a, A: Row<'a>, B: Row<'a>> Row<'a> for (A, B) {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        tuple([self.0.expr(statics), self.1.expr(statics)])
    }
}

impl<'a> Row<'a> for Option<u32> {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        self.map_or_else(|| path(&["None"]), |value| call(path(&["Some"]), [value.expr(statics)]))
    }
}

impl<'a> Row<'a> for EnumStyle<'a> {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        let Self::Flags { separator, prefer_groups, quoted } = self else {
            return path(&["EnumStyle", "Choice"]);
        };
        let fields = [
            ("separator", separator.expr(statics)),
            ("prefer_groups", prefer_groups.expr(statics)),
            ("quoted", quoted.expr(statics)),
        ];
        structure(&["EnumStyle", "Flags"], fields)
    }
}

/// Implements [`Row`] for structs that are written as literals, given all their fields.
macro_rules! literal_structs {
    ($($name:ident: $($field:ident),*;)*) => {$(
        impl<'a> Row<'a> for $name<'a> {
            fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
                let Self { $($field),* } = self;
                structure(&[stringify!($name)], [$((stringify!($field), $field.expr(statics))),*])
            }
        }
    )*};
}

literal_structs! {
    Group: then, otherwise, anchor, inverted;
    PatternSpec: name, root, benefit, slots, matching, building, replacements;
    NewOp: name, operands, attrs, result_types, location;
}

impl<'a> Row<'a> for Slot {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        call(path(&["Slot"]), [self.0.expr(statics)])
    }
}

/// Adds `.field(value)` to `$row`, for each field that is set.
macro_rules! setters {
    ($row:ident, $spec:ident, $statics:ident, lists: $($list:ident)*, options: $($option:ident)*) => {
        $(if !$spec.$list.is_empty() {
            $row = method($row, stringify!($list), Some($spec.$list.expr($statics)));
        })*
        $(if let Some(value) = $spec.$option {
            $row = method($row, stringify!($option), Some(value.expr($statics)));
        })*
    };
}

pub(super) use setters;

impl<'a> Row<'a> for DefSpec<'a> {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        let names = [self.name.expr(statics), self.class.expr(statics)];
        let mut row = call(path(&["DefSpec", "new"]), names);
        setters!(row, self, statics, lists: params format interfaces rules hooks, options: self_type);
        row
    }
}

impl<'a> Row<'a> for SuccessorSpec<'a> {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        let row = call(
            path(&["SuccessorSpec", "new"]),
            [self.name.expr(statics), self.arity.expr(statics)],
        );
        match &self.constraint {
            Some(constraint) => method(row, "constraint", Some(Row::expr(constraint, statics))),
            None => row,
        }
    }
}

impl<'a> Row<'a> for AttrSpec<'a> {
    fn expr(&self, statics: &mut Statics<'a>) -> syn::Expr {
        let fields = [
            self.name.expr(statics),
            self.storage.expr(statics),
            Row::expr(&self.constraint, statics),
        ];
        let mut row = call(path(&["AttrSpec", "new"]), fields);
        if self.presence != Presence::Required {
            row = method(row, "presence", Some(self.presence.expr(statics)));
        }
        if !self.keyword.is_empty() {
            row = method(row, "keyword", Some(self.keyword.expr(statics)));
        }
        let flags = [
            ("plain", self.plain),
            ("optional_as_array", self.optional_as_array),
            ("numbers_as_array", self.numbers_as_array),
        ];
        flags.iter().filter(|flag| flag.1).fold(row, |row, (name, _)| method(row, name, None))
    }
}
