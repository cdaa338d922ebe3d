//! The rows of `opsmith-spec`'s tables, as the expressions that rebuild them.

use opsmith_spec::*;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::tables::{Part, Tables};

/// A part of a table. Constraints and enums are named through `tables`, which writes each once.
pub(super) trait Row<'a> {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream;
}

pub(super) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// The variants that the module of tables imports, since they are the most used.
pub(super) const IMPORTS: &str = "opsmith_ir::spec::{Arity::*, Element::Literal, Expr::{Call, Int, Is, Str, Subject}, Function::*}";

fn variant_path(name: &str, variant: &str) -> TokenStream {
    let imported = matches!(
        (name, variant),
        ("Arity" | "Function", _)
            | ("Element", "Literal")
            | ("Expr", "Call" | "Int" | "Is" | "Str" | "Subject")
    );
    let (name, variant) = (format_ident!("{name}"), format_ident!("{variant}"));
    if imported { quote!(#variant) } else { quote!(#name::#variant) }
}

macro_rules! literals {
    ($($ty:ty: |$value:ident| $tokens:expr;)*) => {$(
        impl<'a> Row<'a> for $ty {
            fn tokens(&self, _: &mut Tables<'a>) -> TokenStream {
                let $value = *self;
                $tokens.into_token_stream()
            }
        }
    )*};
}

literals! {
    bool: |flag| flag;
    &'a str: |text| text;
    u16: |value| Literal::u16_unsuffixed(value);
    u32: |value| Literal::u32_unsuffixed(value);
    u64: |value| Literal::u64_unsuffixed(value);
    i64: |value| Literal::i64_unsuffixed(value);
}

/// Implements [`Row`] for enums, given their variants that have fields.
macro_rules! enums {
    ($($name:ident$(<$lifetime:lifetime>)? { $($variant:ident($($field:ident),*)),* })*) => {$(
        impl<'a> Row<'a> for $name$(<$lifetime>)? {
            #[allow(unused_variables, reason = "some enums have no fields")]
            fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
                $(if let Self::$variant($($field),*) = self {
                    let fields = [$($field.tokens(tables)),*];
                    return call(variant_path(stringify!($name), stringify!($variant)), &fields);
                })*
                variant_path(stringify!($name), &format!("{self:?}"))
            }
        }
    )*};
}

fn call(function: TokenStream, arguments: &[TokenStream]) -> TokenStream {
    quote!(#function(#(#arguments),*))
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
    ($($name:ident => $make:path: $($field:tt),*;)*) => {$(
        impl<'a> Row<'a> for $name<'a> {
            fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
                call(quote!($make), &[$(Row::tokens(&self.$field, tables)),*])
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
            fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
                let value = (**self).tokens(tables);
                quote!(&#value)
            }
        }
    )*};
}

references!(Expr, Element, Storage, Group);

impl<'a> Row<'a> for &'a Constraint<'a> {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        let name = tables.constraint(self);
        quote!(&#name)
    }
}

impl<'a> Row<'a> for &'a EnumSpec<'a> {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        let name = tables.enum_spec(self);
        quote!(&#name)
    }
}

impl<'a, T: Row<'a>> Row<'a> for &'a [T] {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        let items = self.iter().map(|item| item.tokens(tables));
        quote!(&[#(#items),*])
    }
}

impl<'a, A: Row<'a>, B: Row<'a>> Row<'a> for (A, B) {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        call(TokenStream::new(), &[self.0.tokens(tables), self.1.tokens(tables)])
    }
}

impl<'a> Row<'a> for Option<u32> {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        self.map_or_else(|| quote!(None), |value| call(quote!(Some), &[value.tokens(tables)]))
    }
}

impl<'a> Row<'a> for EnumStyle<'a> {
    fn tokens(&self, _: &mut Tables<'a>) -> TokenStream {
        let Self::Flags { separator, prefer_groups, quoted } = self else {
            return quote!(EnumStyle::Choice);
        };
        quote!(EnumStyle::Flags { separator: #separator, prefer_groups: #prefer_groups, quoted: #quoted })
    }
}

impl<'a> Row<'a> for Group<'a> {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        let [then, otherwise] = [self.then, self.otherwise].map(|branch| branch.tokens(tables));
        let (anchor, inverted) = (self.anchor.tokens(tables), self.inverted);
        quote!(Group { then: #then, otherwise: #otherwise, anchor: #anchor, inverted: #inverted })
    }
}

/// `.field(value)` for each field that is set.
macro_rules! setters {
    ($spec:ident, $tables:ident, lists: $($list:ident)*, options: $($option:ident)*) => {{
        let mut setters = TokenStream::new();
        $(if !$spec.$list.is_empty() {
            setters.extend(call(quote!(.$list), &[$spec.$list.tokens($tables)]));
        })*
        $(if let Some(value) = $spec.$option {
            setters.extend(call(quote!(.$option), &[value.tokens($tables)]));
        })*
        setters
    }};
}

impl<'a> Row<'a> for OpSpec<'a> {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        let name = self.name;
        let setters = setters!(self, tables,
            lists: regions successors hooks,
            options: result_types);
        let parts = Part::all(self).map(|(field, part)| {
            let (setter, value) = (format_ident!("{field}"), tables.part(name, field, part));
            quote!(.#setter(#value))
        });
        quote!(OpSpec::new(#name) #(#parts)* #setters)
    }
}

impl<'a> Row<'a> for DefSpec<'a> {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        let (name, class) = (self.name, self.class);
        let setters =
            setters!(self, tables, lists: params format interfaces hooks, options: self_type);
        quote!(DefSpec::new(#name, #class) #setters)
    }
}

impl<'a> Row<'a> for AttrSpec<'a> {
    fn tokens(&self, tables: &mut Tables<'a>) -> TokenStream {
        let fields = [
            self.name.tokens(tables),
            self.storage.tokens(tables),
            Row::tokens(&self.constraint, tables),
        ];
        let mut tokens = call(quote!(AttrSpec::new), &fields);
        if self.presence != Presence::Required {
            tokens.extend(call(quote!(.presence), &[self.presence.tokens(tables)]));
        }
        tokens.extend(self.plain.then(|| quote!(.plain())));
        tokens
    }
}
