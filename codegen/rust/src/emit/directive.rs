//! `custom<>` directives: a typed trait for each, and the glue to the interpreter's values.

use opsmith_ods::{Directive, DirectiveArgument, Piece};
use opsmith_spec::{Arity, Storage};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::code::STUB_HINT;
use super::optional::{if_implemented, missing};
use super::rows::{Row, number};
use super::types::{RustTypes, optional_if};
use super::{Emitter, docs};
use crate::names::NameScope;

impl<'a> Emitter<'_, 'a> {
    /// Returns the call that gives the dialect its table of directives, if it has any.
    pub(super) fn directives(&mut self) -> TokenStream {
        let (dialect, names) = (self.dialect, self.names);
        for (stem, name) in &names.shared_directives {
            self.shared_directive(stem, name);
        }
        let shared = |directive: &Directive<'_>| {
            let found = names.shared_directives.iter().find(|it| it.0 == directive.stem);
            found.map(|(_, name)| name).filter(|_| directive.ready.is_none())
        };
        let is_required = |directive: &Directive<'_>| {
            directive.ready.is_none()
                && directive.cpp.is_empty()
                && !dialect.left_out.has_directive(directive)
        };
        let is_certain =
            |directive: &Directive<'_>| is_required(directive) && shared(directive).is_none();
        let (marker, all_are_certain) = (&names.dialect, dialect.directives.iter().all(is_certain));
        let if_written = |hook: &Ident, value| {
            if_implemented(
                quote!(api::#marker),
                &format_ident!("T"),
                quote!(api::#hook),
                quote!(Directive),
                value,
            )
        };

        let mut entries = Vec::new();
        for (directive, name) in dialect.directives.iter().zip(&names.directives) {
            if is_certain(directive) {
                let entry = self.directive(directive, name, quote!(api::#marker));
                entries.push(if all_are_certain { entry } else { quote!(Some(#entry)) });
                continue;
            }
            let mut ways = vec![if_written(name, self.directive(directive, name, quote!(T)))];
            if let Some(ready) = directive.ready.map(|it| it.expr(&mut self.statics)) {
                ways.push(quote!(Some(Directive::ready(#ready))));
            }
            if let Some(shared) = shared(directive) {
                ways.push(if_written(
                    shared,
                    quote!(Directive { parse: T::parse, print: T::print }),
                ));
            }
            let mut entry = quote!(rt::first_written(&[#(#ways),*]));
            if let Some(shared) = shared(directive).filter(|_| is_required(directive)) {
                let message = missing(shared, marker);
                entry = quote!(rt::required(#entry, false, #message));
            }
            entries.push(entry);
        }
        match entries[..] {
            [] => quote!(),
            _ if all_are_certain => quote!(.directives(&[#(#entries),*])),
            _ => quote!(.optional_directives(const { &[#(#entries),*] })),
        }
    }

    /// The trait that serves for a directive with any list of arguments.
    fn shared_directive(&mut self, stem: &str, name: &Ident) {
        let [parse, print] = shared_signatures();
        let docs = docs::comment(&format!(
            "The syntax of `custom<{stem}>`, for each list of arguments that has no impl of its own."
        ));
        self.api.push(quote! {
            #docs
            pub trait #name {
                /// Fills in the arguments that are not in `ref(...)`.
                #parse;
                /// Writes what `parse` reads.
                #print;
            }
        });
    }

    /// Writes a directive's trait, and returns its entry in the table. `owner` implements the trait.
    fn directive(
        &mut self,
        directive: &Directive<'a>,
        name: &Ident,
        owner: TokenStream,
    ) -> TokenStream {
        let [parse, print] = signatures(directive, self.types);
        let note = if directive.ready.is_some() { ", in place of the usual one" } else { "" };
        let docs = docs::comment(&format!("The syntax of `custom<{}>`{note}.", directive.name));
        let message = format!(
            "a format uses `custom<{}>`, but `{{Self}}` has no `impl {name}`",
            directive.name
        );
        self.api.push(quote! {
            #docs
            #[diagnostic::on_unimplemented(message = #message, note = #STUB_HINT)]
            pub trait #name {
                /// Reads the arguments that it is not given.
                #parse;
                /// Writes what `parse` reads.
                #print;
            }
        });

        let arguments = directive.arguments.iter().enumerate();
        let given = arguments.clone().filter(|(_, argument)| argument.given);
        let given: Vec<_> = given.map(|(index, argument)| load(index, argument)).collect();
        let (outputs, stores): (Vec<_>, Vec<_>) =
            (arguments.clone().filter(|(_, argument)| !argument.given))
                .map(|(index, argument)| {
                    let output = format_ident!("parsed{index}");
                    (output.clone(), self.store(index, argument, &output))
                })
                .unzip();
        let outputs = tuple(&outputs);
        let loads: Vec<_> = arguments.map(|(index, argument)| load(index, argument)).collect();
        quote! {
            Directive {
                parse: |parser, slots| {
                    let #outputs = <#owner as api::#name>::parse(parser #(, rt::given(#given)?)*)?;
                    #(#stores)*
                    Ok(())
                },
                print: |printer, slots| <#owner as api::#name>::print(printer #(, rt::known(#loads))*),
            }
        }
    }

    /// The statement that puts what a directive parsed in its slot.
    fn store(
        &mut self,
        index: usize,
        argument: &DirectiveArgument<'a>,
        value: &Ident,
    ) -> TokenStream {
        let index = number(index);
        let slot = quote!(slots[#index]);
        match (list(argument.piece), argument.piece) {
            (Some((field, Arity::Single)), _) => quote!(#slot.#field = vec![#value];),
            (Some((field, Arity::Nested(_))), _) => {
                quote!((#slot.#field, #slot.lengths) = rt::flatten(#value);)
            }
            (Some((field, _)), _) => quote!(#slot.#field = Vec::from_iter(#value);),
            (None, piece) => {
                let storage = storage(piece).expr(&mut self.statics);
                quote!(#slot.attr = rt::plain(#value).store(parser.context(), const { #storage })?;)
            }
        }
    }
}

/// The signatures of `parse` and `print` for any arguments.
pub(crate) fn shared_signatures() -> [TokenStream; 2] {
    let module = quote!(opsmith_ir::dialect);
    [
        quote!(fn parse<'a>(parser: &mut ir::Parser<'a>, arguments: &mut [#module::Parsed<'a>]) -> ir::Result),
        quote!(fn print(printer: &mut ir::Printer<'_>, arguments: &[#module::Printed<'_>])),
    ]
}

/// The signatures of `parse` and `print`.
pub(crate) fn signatures<'a>(
    directive: &Directive<'a>,
    types: RustTypes<'_, 'a>,
) -> [TokenStream; 2] {
    let mut scope = NameScope::reserving(&["parser", "printer"]);
    let (mut given, mut outputs, mut printed) = (Vec::new(), Vec::new(), Vec::new());
    for argument in &directive.arguments {
        let name = scope.function(if argument.name.is_empty() { "value" } else { argument.name });
        let (parsed, shown) = match argument.piece {
            Piece::Operand(_) => (quote!(ir::Operand<'a>), quote!(ir::Value<'a>)),
            Piece::Type(_) => (quote!(ir::Type<'a>), quote!(ir::Type<'a>)),
            Piece::Region(_) => (quote!(ir::RegionId), quote!(ir::Region<'a>)),
            Piece::Successor(_) => (quote!(ir::BlockId), quote!(ir::Block<'a>)),
            Piece::Text => (quote!(&str), quote!(&str)),
            piece if argument.given => (types.read(storage(piece)), types.read(storage(piece))),
            piece => (types.parsed(storage(piece)), types.read(storage(piece))),
        };
        let shown = container(argument.piece, shown, false);
        printed.push(quote!(#name: #shown));
        let parsed = container(argument.piece, parsed, !argument.given);
        if argument.given { given.push(quote!(#name: #parsed)) } else { outputs.push(parsed) }
    }
    let outputs = tuple(&outputs);
    [
        quote!(fn parse<'a>(parser: &mut ir::Parser<'a> #(, #given)*) -> ir::Result<#outputs>),
        quote!(fn print<'a>(printer: &mut ir::Printer<'_> #(, #printed)*)),
    ]
}

/// The type that holds as many of `item` as a piece has.
fn container(piece: Piece<'_>, item: TokenStream, owned: bool) -> TokenStream {
    match (list(piece).map(|(_, arity)| arity), piece) {
        (Some(Arity::Variadic), _) if owned => quote!(Vec<#item>),
        (Some(Arity::Variadic), _) => quote!(&[#item]),
        (Some(Arity::Nested(_)), _) => quote!(Vec<Vec<#item>>),
        (Some(arity), _) => optional_if(arity == Arity::Optional, item),
        (None, Piece::Attr(_, Storage::Unit) | Piece::Text) => item,
        (None, piece) => optional_if(!matches!(piece, Piece::Attr(Arity::Single, _)), item),
    }
}

/// An expression for the argument in a slot, which is `None` if a required one is not there.
fn load(index: usize, argument: &DirectiveArgument<'_>) -> TokenStream {
    let index = number(index);
    let slot = quote!(slots[#index]);
    match (list(argument.piece), argument.piece) {
        (Some((field, Arity::Single)), _) => quote!(#slot.#field.first().copied()),
        (Some((field, Arity::Optional)), _) => quote!(Some(#slot.#field.first().copied())),
        (Some((field, Arity::Variadic)), _) => quote!(Some(&#slot.#field[..])),
        (Some((field, Arity::Nested(_))), _) => quote!(rt::split(&#slot.#field, &#slot.lengths)),
        (None, Piece::Text) => quote!(Some(#slot.text)),
        (None, _) => quote!(rt::FromAttr::from_attr(#slot.attr)),
    }
}

/// The field of a slot that holds a piece, if that is a list, and how many it has.
fn list(piece: Piece<'_>) -> Option<(Ident, Arity)> {
    let (field, arity) = match piece {
        Piece::Operand(arity) => ("operands", arity),
        Piece::Type(arity) => ("types", arity),
        Piece::Region(arity) => ("regions", arity),
        Piece::Successor(arity) => ("successors", arity),
        Piece::Attr(..) | Piece::AttrDict | Piece::Text => return None,
    };
    Some((format_ident!("{field}"), arity))
}

fn storage(piece: Piece<'_>) -> Storage<'_> {
    match piece {
        Piece::Attr(_, storage) => storage,
        _ => Storage::Attr(opsmith_spec::Class::DictionaryAttr),
    }
}

fn tuple(items: &[impl quote::ToTokens]) -> TokenStream {
    match items {
        [only] => quote!(#only),
        _ => quote!((#(#items),*)),
    }
}
