//! The class of type or attribute that a condition settles.

use opsmith_spec::{Class, Expr, Function};

use super::build::operands_of;

pub(crate) fn builtin_class(name: &str) -> Option<Class<'static>> {
    Class::BUILTIN.iter().find(|(known, _)| *known == name).map(|&(_, class)| class)
}

/// The narrowest class that `subject` is of whenever `test` holds.
pub fn settled_class<'a>(test: &Expr<'a>, subject: &Expr<'a>) -> Option<Class<'a>> {
    let settled = |part| settled_class(part, subject);
    match *test {
        Expr::Is(_, Class::Interface(_)) => None,
        Expr::Is(tested, class) if tested == subject => Some(class),
        Expr::Call(Function::Equal, [tested, ty]) if tested == subject => class_of_type(ty),
        Expr::Call(Function::And, _) => {
            let classes = operands_of(Function::And, test).iter().filter_map(settled);
            classes.max_by_key(|&class| lineage(class).count())
        }
        Expr::Call(Function::Or, parts) => {
            let mut classes = parts.iter().map(settled);
            let first = classes.next()?;
            classes.fold(first, |common, class| {
                let (common, class) = (common?, class?);
                lineage(common).find(|wider| lineage(class).any(|other| other == *wider))
            })
        }
        _ => None,
    }
}

/// The IR text of the type that an expression always yields.
pub(crate) fn spelled_type(expr: &Expr<'_>) -> Option<String> {
    match expr {
        Expr::Call(Function::ParseType, [Expr::Str(text)]) => Some((*text).to_owned()),
        Expr::Call(Function::Integer, [Expr::Int(width)]) => Some(format!("i{width}")),
        _ => None,
    }
}

fn class_of_type(expr: &Expr<'_>) -> Option<Class<'static>> {
    let text = spelled_type(expr)?;
    Some(match text.split(|c: char| !c.is_ascii_alphabetic()).next()? {
        "i" | "si" | "ui" => Class::IntegerType,
        "index" => Class::IndexType,
        "f" | "bf" | "tf" => Class::FloatType,
        "complex" => Class::ComplexType,
        "vector" => Class::VectorType,
        "tensor" => Class::TensorType,
        "memref" => Class::BaseMemRefType,
        _ => return None,
    })
}

/// A class, then each wider one.
fn lineage(class: Class<'_>) -> impl Iterator<Item = Class<'_>> {
    std::iter::successors(Some(class), |class| match class {
        Class::RankedTensorType | Class::UnrankedTensorType => Some(Class::TensorType),
        Class::MemRefType | Class::UnrankedMemRefType => Some(Class::BaseMemRefType),
        Class::VectorType | Class::TensorType | Class::BaseMemRefType => Some(Class::ShapedType),
        Class::FlatSymbolRefAttr => Some(Class::SymbolRefAttr),
        _ => None,
    })
}
