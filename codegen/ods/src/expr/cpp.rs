//! The C++ that needs no row, because the definitions themselves say what it means: getters, the
//! cases of enums, and the classes of floats.

use heck::ToSnakeCase;
use opsmith_spec::{Class, Expr, Function};
use opsmith_tablegen::Record;

use super::build;
use super::failure::Failure;
use super::lexer::without_comments;
use super::syntax::{Path, Term, parse};
use crate::catalog::Catalog;
use crate::context::StageContext;
use crate::fields::Fields;
use crate::versions;

/// The IR text of the float type that `name` stands for, as in `Float8E5M2`, `F32` or `BF16`.
fn float_spelling(name: &str) -> Option<String> {
    let size = match name {
        "BF16" | "BFloat16" => return Some("bf16".to_owned()),
        "TF32" | "FloatTF32" => return Some("tf32".to_owned()),
        _ => name.strip_prefix("Float").or(name.strip_prefix('F'))?,
    };
    let is_plain = matches!(size, "16" | "32" | "64" | "80" | "128");
    let is_small = matches!(size.as_bytes(), [b'4' | b'6' | b'8', b'E', b'0'..=b'9', b'M', ..]);
    if is_plain || is_small { Some(format!("f{size}")) } else { None }
}

/// The float type of a class, such as `Float32Type`.
pub(super) fn float_of_class(class: &str) -> Option<String> {
    float_spelling(class.strip_suffix("Type")?)
}

/// The float type that a method such as `isF32` tests for.
pub(super) fn float_of_test(method: &str) -> Option<String> {
    float_spelling(method.strip_prefix("is")?)
}

/// The float type that `getF32Type` or `Float32Type::get` makes.
pub(super) fn float_of_builder(function: &str) -> Option<String> {
    float_of_class(function.strip_prefix("get").or(function.strip_suffix("::get"))?)
}

/// The class that a term is cast to.
pub(super) fn cast_class(term: &Term) -> Option<&str> {
    match term {
        Term::Call { callee: Path { name, templates, .. }, .. } if name == "cast" => {
            templates.first().map(String::as_str)
        }
        _ => None,
    }
}

/// The class that a term is cast to, if it is of that class.
pub(super) fn checked_cast_class(term: &Term) -> Option<&str> {
    const CASTS: [&str; 5] =
        ["dyn_cast", "dyn_cast_or_null", "dyn_cast_if_present", "cast_or_null", "cast_if_present"];
    match term {
        Term::Call { callee, arguments, .. }
            if CASTS.contains(&callee.name.as_str()) && arguments.len() == 1 =>
        {
            callee.templates.first().map(String::as_str)
        }
        _ => None,
    }
}

/// Whether `getter` reads what is declared as `name`.
pub(super) fn is_getter_of(getter: &str, name: &str) -> bool {
    [getter, getter.strip_prefix("get").unwrap_or(getter)]
        .iter()
        .any(|it| it.to_snake_case() == name.to_snake_case())
}

/// The name and the C++ type of the parameter of a type or attribute that `getter` reads.
pub(super) fn parameter<'r>(def: Record<'r>, getter: &str) -> Option<(&'r str, &'r str)> {
    let mut parameters = def.dag_args("parameters").into_iter();
    let parameter = parameters.find(|it| it.name.is_some_and(|name| is_getter_of(getter, name)))?;
    let ty =
        parameter.value.as_str().or_else(|| Some(parameter.value.as_record()?.text("cppType")))?;
    Some((parameter.name?, ty))
}

/// A method as a lambda, if a definition's `extraClassDeclaration` defines it simply enough.
pub(crate) fn inline_method(op: Record<'_>, name: &str) -> Option<Term> {
    let declarations = without_comments(op.text("extraClassDeclaration"));
    declarations.match_indices(name).find_map(|(at, _)| {
        let rest = &declarations[at + name.len()..];
        let (parameters, body) = rest.strip_prefix('(')?.split_once(')')?;
        let body = body.trim_start().trim_start_matches("const").trim_start();
        let end =
            body.match_indices('}').find(|&(end, _)| body[..end].trim_end().ends_with(';'))?.0;
        let is_definition =
            declarations[..at].ends_with(char::is_whitespace) && body.starts_with('{');
        if !is_definition {
            return None;
        }
        parse(&format!("[]({parameters}) {}", &body[..=end])).ok()
    })
}

/// The symbol, the text and the value of each case of the enum that `path` names.
fn enumerants<'r>(
    catalog: &Catalog<'r>,
    path: &str,
) -> Option<impl Iterator<Item = (&'r str, &'r str, i64)>> {
    let cases = catalog.enums.find(path)?.records("enumerants").into_iter();
    Some(cases.filter_map(|case| {
        Some((case.text("symbol"), case.text("str"), case.value("value")?.as_int()?))
    }))
}

/// The value of `Enum::case`.
pub(super) fn enum_constant(catalog: &Catalog<'_>, path: &str) -> Option<Expr<'static>> {
    let (class, wanted) = path.rsplit_once("::")?;
    enumerants(catalog, class)?
        .find(|&(symbol, ..)| symbol == wanted)
        .map(|(.., value)| Expr::Int(value))
}

/// The test for `EnumAttr`, where that is an integer attribute with one of the enum's values.
pub(super) fn is_enum_attr<'a>(
    cx: StageContext<'a, '_>,
    class: &str,
    attr: Expr<'a>,
) -> Option<Expr<'a>> {
    let call = |function, arguments: &[Expr<'a>]| build::call(cx.arena, function, arguments);
    let class = class.strip_suffix("Attr")?;
    let record = cx.catalog.enums.find(class).filter(|it| {
        it.is_a("Attr") && !versions::is_string_enum(*it) && !versions::is_bit_enum(*it)
    })?;
    let width = versions::enum_width(record).clamp(1, 64);
    // The attribute's value has its sign extended.
    let signed = |value: i64| Expr::Int(value << (64 - width) >> (64 - width));
    let values: Vec<_> = enumerants(cx.catalog, class)?.map(|(.., value)| signed(value)).collect();
    let ty = call(Function::Integer, &[Expr::Int(width.into())]);
    Some(call(
        Function::And,
        &[
            Expr::Is(cx.arena.alloc(attr), Class::IntegerAttr),
            call(Function::Equal, &[call(Function::TypeOf, &[attr]), ty]),
            call(
                Function::Contains,
                &[call(Function::List, &values), call(Function::Value, &[attr])],
            ),
        ],
    ))
}

/// The value of the case of an enum that `text` spells, or else -1.
pub(super) fn case_named<'a>(
    cx: StageContext<'a, '_>,
    class: &str,
    text: Expr<'a>,
) -> Result<Expr<'a>, Failure> {
    let call = |function, arguments: &[Expr<'a>]| build::call(cx.arena, function, arguments);
    let cases = enumerants(cx.catalog, class).ok_or_else(|| Failure::unknown("enum", class, []))?;
    Ok(cases.fold(Expr::Int(-1), |otherwise, (_, spelling, value)| {
        let is_spelt = call(Function::Equal, &[text, Expr::Str(cx.keep(spelling))]);
        call(Function::If, &[is_spelt, Expr::Int(value), otherwise])
    }))
}
