//! Reads default values, which are text in a definition.

use opsmith_spec::{AttrSpec, Class, Constant, EnumSpec, EnumStyle, Scalar, Signedness, Storage};
use opsmith_tablegen::Value;

use super::Reader;
use crate::expr::syntax::{Node, Path, parse};
use crate::index::last_segment;

impl<'a, 'r> Reader<'a, 'r> {
    /// The default of an attribute, or nothing if it has been reported or means "absent".
    pub(super) fn default(
        &mut self,
        value: Value<'r>,
        attr: &AttrSpec<'a>,
    ) -> Option<Constant<'a>> {
        let text = value.as_str()?.trim();
        let node = parse(text).ok();
        if let Some(constant) = node.as_ref().and_then(|node| self.constant(node, attr.storage)) {
            return Some(constant);
        }
        if let (Storage::Type(_), Some(node)) = (attr.storage, &node)
            && let Some(text) = self.fixed_type(node)
        {
            return Some(Constant::Text(text));
        }
        if (attr.plain || self.upstream) && node.as_ref().is_some_and(is_null) {
            return None;
        }
        let span = self.authors_place([value.span()]);
        let wanted = match attr.constraint.summary {
            "" => "this",
            summary => summary,
        };
        let message = format!("no constant of {wanted} can be built from the default `{text}`");
        let symbols = match attr.storage {
            Storage::Enum(spec) | Storage::EnumAttr(_, spec) => self.symbols(spec).to_vec(),
            _ => Vec::new(),
        };
        let help = match attr.storage {
            _ if self.upstream => "it is treated as optional".to_owned(),
            Storage::Unit | Storage::Bool => "write `true` or `false`".to_owned(),
            Storage::Number(_) => "write a number that fits the type".to_owned(),
            Storage::String | Storage::SymbolName | Storage::SymbolRef => {
                format!("write a string in quotes: `'{text}'`")
            }
            Storage::Enum(_) | Storage::EnumAttr(..) => {
                format!("its cases are {}", symbols.join(", "))
            }
            Storage::Array(_) | Storage::DenseArray(_) => "write a list: `[1, 2]`".to_owned(),
            Storage::Type(_) => "write the type as `type('IR text')`".to_owned(),
            _ => "write the attribute as `attr('IR text')`".to_owned(),
        };
        self.strict(span, message, |error| {
            error.did_you_mean(last_segment(text), symbols).help(help)
        });
        None
    }

    fn symbols(&self, spec: &EnumSpec<'a>) -> &[&'a str] {
        let known = self.enums.iter().find(|known| known.spec == spec);
        known.map_or(&[], |known| &known.symbols)
    }

    fn constant(&self, node: &Node, storage: Storage<'a>) -> Option<Constant<'a>> {
        let (function, arguments) = match node {
            Node::Call { callee, arguments, .. } => (last_segment(&callee.name), &arguments[..]),
            _ => ("", &[][..]),
        };
        let empty = function == "list" && arguments.is_empty();
        Some(match (storage, node) {
            (_, _) if let ("attr" | "type", [Node::Str(text)]) = (function, arguments) => {
                Constant::Text(self.keep(text))
            }
            (Storage::Enum(spec) | Storage::EnumAttr(_, spec), _) => {
                // To C++, `{}` is the value 0.
                let node = if empty { &Node::Int(0) } else { node };
                Constant::Int(self.case_value(node, spec)?.cast_signed())
            }
            (Storage::Unit | Storage::Bool, Node::Name(Path { name, .. })) => {
                Constant::Int(name.parse::<bool>().ok()?.into())
            }
            (Storage::Unit | Storage::Bool, &Node::Int(value @ (0 | 1))) => Constant::Int(value),
            (Storage::Number(Scalar::Float(_)), &Node::Int(value)) => {
                Constant::Float((value as f64).to_bits())
            }
            (Storage::Number(Scalar::Float(_)), Node::Float(value)) => {
                Constant::Float(value.to_bits())
            }
            (Storage::Number(scalar), &Node::Int(value)) if fits(value, scalar) => {
                Constant::Int(value)
            }
            (Storage::Number(Scalar::Int(..) | Scalar::Index), _) if empty => Constant::Int(0),
            (Storage::String | Storage::SymbolName | Storage::SymbolRef, Node::Str(text)) => {
                Constant::String(self.keep(text))
            }
            (Storage::String, _) if empty => Constant::String(""),
            (Storage::Array(&element), _) if function == "list" => self.list(arguments, element)?,
            (Storage::DenseArray(Scalar::Int(1, _)), _) if function == "list" => {
                self.list(arguments, Storage::Bool)?
            }
            (Storage::DenseArray(element), _) if function == "list" => {
                self.list(arguments, Storage::Number(element))?
            }
            (Storage::Attr(Class::ArrayAttr), _) if empty => Constant::Text("[]"),
            (Storage::Attr(Class::DictionaryAttr), _) if empty => Constant::Text("{}"),
            _ if is_conversion(function) => self.constant(arguments.last()?, storage)?,
            _ => return None,
        })
    }

    fn list(&self, items: &[Node], element: Storage<'a>) -> Option<Constant<'a>> {
        let items = items.iter().map(|item| self.constant(item, element));
        Some(Constant::List(self.arena.alloc_slice_copy(&items.collect::<Option<Vec<_>>>()?)))
    }

    fn case_value(&self, node: &Node, spec: &EnumSpec<'a>) -> Option<u64> {
        let flags = spec.style != EnumStyle::Choice;
        match node {
            Node::Name(Path { name, .. }) | Node::Str(name) => {
                let name = last_segment(name);
                let by_symbol = self.symbols(spec).iter().position(|symbol| *symbol == name);
                let index = by_symbol.or_else(|| spec.cases.iter().position(|case| case.0 == name));
                Some(spec.cases[index?].1)
            }
            Node::Int(value) => Some(value.cast_unsigned())
                .filter(|&value| (flags && value == 0) || spec.cases.iter().any(|c| c.1 == value)),
            Node::Call { callee, arguments, .. } if flags && callee.name == "|" => {
                arguments.iter().try_fold(0, |all, flag| Some(all | self.case_value(flag, spec)?))
            }
            Node::Call { callee, arguments, .. } if is_conversion(last_segment(&callee.name)) => {
                self.case_value(arguments.last()?, spec)
            }
            _ => None,
        }
    }
}

/// Whether a C++ function only wraps its last argument.
fn is_conversion(function: &str) -> bool {
    ["static_cast", "get", "ArrayRef", "SmallVector", "StringRef", "APFloat"].contains(&function)
}

/// Whether C++ means a null or empty value.
fn is_null(node: &Node) -> bool {
    match node {
        Node::Name(path) => ["nullptr", "nullopt", "None"].contains(&path.name.as_str()),
        Node::Call { arguments, .. } => arguments.iter().all(is_null),
        _ => false,
    }
}

fn fits(value: i64, scalar: Scalar<'_>) -> bool {
    let Scalar::Int(width @ ..64, signedness) = scalar else { return true };
    let (half, all) = (1 << (width - 1), 1 << width);
    match signedness {
        Signedness::Signless => -half..all,
        Signedness::Signed => -half..half,
        Signedness::Unsigned => 0..all,
    }
    .contains(&value)
}
