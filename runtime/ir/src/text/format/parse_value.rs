//! Reads one attribute, property or parameter of a format.

use opsmith_spec::{
    AttrSpec, Class, Element, EnumSpec, EnumStyle, Expr, Presence, Scalar, Storage,
};

use super::print_value::ValueStyle;
use super::{has_body, has_own_syntax, parse_attr, parse_type};
use crate::base::Result;
use crate::base::{Int, Sign};
use crate::declared::storage::{self, number_attr, scalar_type};
use crate::declared::{create_attr, enums};
use crate::dialect::ParamDef;
use crate::interned::{ArrayAttr, BoolAttr, DenseArrayAttr, FloatType, TypeAttr};
use crate::interned::{Attr, OpaqueAttr, OpaqueType, StringAttr, Type, TypeId};
use crate::text::Delimiter;
use crate::text::Parser;

const WRONG_KIND: &str = "invalid kind of attribute specified";

/// Reads a value. Only a property can be written as absent.
pub(super) fn parse<'a>(
    parser: &mut Parser<'a>,
    spec: &AttrSpec<'static>,
    style: ValueStyle,
) -> Result<Option<Attr<'a>>> {
    if !spec.plain {
        let start = parser.position();
        let value = stored(parser, spec.name, spec.storage, style)?;
        return match spec.constraint.test {
            Expr::Is(Expr::Subject, class) if !value.is_class(class) => {
                Err(parser.error_at(start, WRONG_KIND))
            }
            _ => Ok(Some(value)),
        };
    }
    let absent = match (spec.storage, spec.presence, style) {
        (Storage::Unit, ..) => parser.eat("unit_absent"),
        (_, Presence::Optional, ValueStyle::Usual) => parser.eat("none"),
        _ => false,
    };
    if absent {
        return Ok(None);
    }
    // The first release wrote the value without its keyword.
    if !at_keyword(parser, spec) {
        return plain(parser, spec.storage, style).map(Some);
    }
    parser.expect(spec.keyword)?;
    parser.expect("<")?;
    let value = plain(parser, spec.storage, style)?;
    parser.expect(">")?;
    Ok(Some(value))
}

fn at_keyword(parser: &Parser<'_>, spec: &AttrSpec<'_>) -> bool {
    !spec.keyword.is_empty() && parser.at(spec.keyword)
}

/// Whether the next token can start a value.
pub(super) fn is_next(
    parser: &mut Parser<'_>,
    spec: &AttrSpec<'static>,
    style: ValueStyle,
) -> bool {
    at_keyword(parser, spec) || starts(parser, spec.storage, spec.plain, style)
}

fn starts(
    parser: &mut Parser<'_>,
    storage: Storage<'static>,
    is_plain: bool,
    style: ValueStyle,
) -> bool {
    let context = parser.context();
    let starts_case = |parser: &mut Parser<'_>, spec: &EnumSpec<'_>| {
        let is_case = |word| spec.cases.iter().any(|case| case.0 == word);
        parser.at_string() || parser.peek_keyword().is_some_and(is_case)
    };
    match storage {
        Storage::Enum(spec) => starts_case(parser, spec),
        Storage::EnumAttr(_, spec) if is_plain => starts_case(parser, spec),
        Storage::EnumAttr(name, _) | Storage::Attr(Class::DialectAttr(name)) => {
            parser.at_dialect_attr()
                || style != ValueStyle::Qualified && starts_body(parser, context.attr_def(name))
        }
        Storage::Type(Class::DialectType(name)) if is_plain && style != ValueStyle::Qualified => {
            parser.at_dialect_type() || starts_body(parser, context.type_def(name))
        }
        Storage::Type(_) => parser.at_type(),
        Storage::String => parser.at_string() || parser.at_dialect_attr(),
        Storage::SymbolName | Storage::SymbolRef => parser.at_symbol_name(),
        Storage::Attr(Class::SymbolRefAttr | Class::FlatSymbolRefAttr) => parser.at_symbol_name(),
        Storage::Number(_) | Storage::Bool => at_number(parser) || parser.at_dialect_attr(),
        Storage::Array(&item) if style == ValueStyle::Param => {
            starts(parser, item, is_plain, style)
        }
        Storage::DenseArray(_) if style == ValueStyle::Param => at_number(parser),
        Storage::DenseArray(_) if style == ValueStyle::Qualified && parser.at("array") => true,
        Storage::Array(_) | Storage::DenseArray(_) | Storage::Attr(Class::ArrayAttr) => {
            parser.at("[") || parser.at_dialect_attr()
        }
        Storage::Unit => parser.at("unit"),
        Storage::Attr(Class::DictionaryAttr) => parser.at("{") || parser.at_dialect_attr(),
        Storage::Attr(Class::Attr) => parser.at_attr(),
        // A brace cannot be this, and is left for `attr-dict` or a region.
        _ => parser.at_attr() && !parser.at("{"),
    }
}

fn at_number(parser: &mut Parser<'_>) -> bool {
    parser.at_number() || parser.at("true") || parser.at("false")
}

/// Whether the next token starts what follows the mnemonic of a type or attribute.
fn starts_body(parser: &mut Parser<'_>, def: Option<&ParamDef>) -> bool {
    let Some(def) = def else { return false };
    if def.syntax.is_none() && !has_own_syntax(parser.context(), def) {
        return parser.at("<");
    }
    let mut elements = def.spec.format;
    loop {
        match elements.iter().find(|element| !element.is_layout()) {
            Some(Element::Literal(text)) => return parser.at(text),
            Some(&Element::Attr(param)) => {
                return is_next(parser, &def.spec.params[param as usize], ValueStyle::Param);
            }
            Some(Element::Optional(group)) => elements = group.then,
            _ => return def.syntax.is_some() && parser.at("<"),
        }
    }
}

/// Reads an attribute without what the declaration already says of it.
fn stored<'a>(
    parser: &mut Parser<'a>,
    name: &str,
    storage: Storage<'static>,
    style: ValueStyle,
) -> Result<Attr<'a>> {
    let (context, start) = (parser.context(), parser.position());
    let is_bare = style != ValueStyle::Qualified && !parser.at_dialect_attr();
    let value = match storage {
        Storage::Enum(spec) => return enum_attr(parser, name, spec),
        Storage::SymbolName => return Ok(*parser.symbol_name()?),
        Storage::Bool => parser.attr_of_type(Some(TypeId::I1))?,
        Storage::Number(scalar) => {
            parser.attr_of_type(scalar_type(context, scalar).map(Type::id))?
        }
        Storage::String => parser.attr_of_type(Some(TypeId::NONE))?,
        Storage::DenseArray(scalar) if is_bare => {
            let element = element_type(parser, scalar)?;
            *parser.dense_array_of(element.id())?
        }
        Storage::EnumAttr(name, _) | Storage::Attr(Class::DialectAttr(name)) if is_bare => {
            match context.attr_def(name) {
                Some(def) if let Some(text) = parser.eat_bare_kept_text(def)? => {
                    *OpaqueAttr::intern(context, text, None)
                }
                Some(def) if has_body(def) && has_own_syntax(context, def) => {
                    context.attr(parse_attr(parser, def, None)?)
                }
                _ => parser.attr()?,
            }
        }
        _ => parser.attr()?,
    };
    match storage::is_of_class(storage, value) {
        true => Ok(value),
        false => Err(parser.error_at(start, WRONG_KIND)),
    }
}

fn element_type<'a>(parser: &Parser<'a>, scalar: Scalar<'_>) -> Result<Type<'a>> {
    scalar_type(parser.context(), scalar).ok_or_else(|| parser.error("unknown type of number"))
}

/// Reads an op's enum attribute: one keyword, or a string.
fn enum_attr<'a>(parser: &mut Parser<'a>, name: &str, spec: &EnumSpec<'_>) -> Result<Attr<'a>> {
    let start = parser.position();
    let case = parser.peek_keyword().and_then(|word| spec.cases.iter().find(|it| it.0 == word));
    let value = if let Some(&(_, value)) = case {
        parser.eat_keyword();
        value
    } else if let Some(text) = parser.eat_string().map(StringAttr::value) {
        let invalid = || format!("invalid {name} attribute specification: \"{text}\"");
        enums::from_text(spec, text).ok_or_else(|| parser.error_at(start, invalid()))?
    } else {
        return Err(parser.error(format!(
            "expected string or keyword containing one of the following enum values for attribute \
             '{name}' [{}]",
            enums::listing(spec)
        )));
    };
    Ok(enums::to_attr(parser.context(), spec, value))
}

/// Reads a plain value, and returns the attribute that stores it.
fn plain<'a>(
    parser: &mut Parser<'a>,
    storage: Storage<'static>,
    style: ValueStyle,
) -> Result<Attr<'a>> {
    let (context, start) = (parser.context(), parser.position());
    Ok(match storage {
        Storage::Enum(spec) => enums::to_attr(context, spec, enum_value(parser, spec, style)?),
        Storage::EnumAttr(name, spec) => {
            let value = enums::to_attr(context, spec, enum_value(parser, spec, style)?);
            let def = context.attr_def(name);
            let def =
                def.ok_or_else(|| parser.error_at(start, format!("unknown attribute `{name}`")))?;
            create_attr(context, def, &[Some(value.id())]).map_err(|it| parser.locate(start, it))?
        }
        Storage::Bool => match parser.integer::<i64>()? {
            0 => *BoolAttr::get(context, false),
            1 => *BoolAttr::get(context, true),
            _ => return Err(parser.error_at(start, TOO_LARGE)),
        },
        Storage::Number(scalar) => {
            let ty = element_type(parser, scalar)?;
            number_attr(ty, number(parser, ty)?)
        }
        Storage::String => *parser.string()?,
        Storage::Type(class) => *TypeAttr::get(context, typed(parser, class, style)?),
        Storage::Array(&item) => {
            *ArrayAttr::get(context, list(parser, storage, style, |it| plain(it, item, style))?)
        }
        Storage::DenseArray(scalar) => {
            let ty = element_type(parser, scalar)?;
            let items = list(parser, storage, style, |parser| number(parser, ty))?;
            *DenseArrayAttr::from_bits(context, ty, items)?
        }
        _ => stored(parser, "", storage, style)?,
    })
}

/// Reads a type of a class. A dialect's own may be written without dialect and mnemonic.
pub(super) fn typed<'a>(
    parser: &mut Parser<'a>,
    class: Class<'static>,
    style: ValueStyle,
) -> Result<Type<'a>> {
    let context = parser.context();
    if let Class::DialectType(name) = class
        && style != ValueStyle::Qualified
        && !parser.at_dialect_type()
        && let Some(def) = context.type_def(name)
    {
        if let Some(text) = parser.eat_bare_kept_text(def)? {
            return Ok(*OpaqueType::intern(context, text));
        } else if has_body(def) && has_own_syntax(context, def) {
            return Ok(context.ty(parse_type(parser, def)?));
        }
    }
    parser.ty_of_class(class)
}

fn list<'a, T>(
    parser: &mut Parser<'a>,
    storage: Storage<'static>,
    style: ValueStyle,
    mut item: impl FnMut(&mut Parser<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    if style != ValueStyle::Param {
        parser.list(Delimiter::Square, |parser| item(parser).map(|it| items.push(it)))?;
    // MLIR prints an empty list parameter as nothing, and then cannot read it. We can.
    } else if starts(parser, storage, true, style) {
        items.push(item(parser)?);
        while !parser.at_next_member() && parser.eat(",") {
            items.push(item(parser)?);
        }
    }
    Ok(items)
}

const TOO_LARGE: &str = "integer value too large";

/// Reads the bits of a plain number, which must be one that its Rust type has.
fn number(parser: &mut Parser<'_>, ty: Type<'_>) -> Result<Int> {
    let start = parser.position();
    if let Some(float) = ty.cast::<FloatType>() {
        let (value, is_decimal) = parser.float_and_notation(float.format())?;
        if is_decimal && value.is_infinite() {
            return Err(parser.error_at(start, "floating point value too large"));
        }
        return Ok(Int::from_unsigned(float.width(), value.to_bits()));
    }
    let value = parser.integer::<i128>()?.into();
    let fitted = Int::fit_big(ty.storage_width().unwrap_or(64), &value, Sign::of(ty));
    fitted.ok_or_else(|| parser.error_at(start, TOO_LARGE))
}

/// Reads one case or, for flags, several between separators.
fn enum_value(parser: &mut Parser<'_>, spec: &EnumSpec<'_>, style: ValueStyle) -> Result<u64> {
    let (start, mut value) = (parser.position(), 0);
    let (name, summary) = (spec.name, spec.summary);
    loop {
        let word = parser.eat_keyword_or_string();
        let cases = || enums::listing(spec);
        value |= word.and_then(|word| enums::from_text(spec, word)).ok_or_else(|| match word {
            None if style == ValueStyle::Param => parser.error("expected valid keyword or string"),
            None => parser.error(format!("expected keyword for {summary}")),
            Some(_) if style == ValueStyle::Param => {
                parser.error_at(start, format!("expected {name} to be one of: {}", cases()))
            }
            Some(word) => {
                let cases = cases();
                parser.error_at(
                    start,
                    format!("expected one of [{cases}] for {summary}, got: {word}"),
                )
            }
        })?;
        match spec.style {
            EnumStyle::Flags { quoted: true, .. } if style != ValueStyle::Param => {
                return Ok(value);
            }
            EnumStyle::Flags { separator, .. }
                if !parser.at_next_member() && parser.eat(separator.trim()) => {}
            _ => return Ok(value),
        }
    }
}
