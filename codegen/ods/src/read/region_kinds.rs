//! Reads which regions `RegionKindInterface` makes graphs.
//!
//! The answer is in the C++ method `getRegionKind`. Where the definition has that, it is worked out
//! for each region. Where not, any region may be a graph, and the order in it is not checked.

use opsmith_spec::{Arity, Trait};
use opsmith_tablegen::{Diagnostic, Record, Span};

use super::constraints::Constraints;
use super::signature::Signature;
use crate::context::StageContext;
use crate::expr::{Term, inline_method};
use crate::fields::Fields;
use crate::index::last_segment;
use crate::versions;

const METHOD: &str = "getRegionKind";

/// Whether a trait is MLIR's interface, and not one of that name with methods in Rust.
pub(super) fn is_interface<'r>(cx: StageContext<'_, 'r>, listed: Record<'r>) -> bool {
    [versions::trait_name(listed).0, listed.text("cppClassName")].contains(&"RegionKindInterface")
        && (cx.is_cpp(listed) || listed.records("methods").is_empty())
}

/// Adds to the traits of an op that lists the interface at `span`.
pub(super) fn read<'a, 'r>(
    cx: StageContext<'a, 'r>,
    op: Record<'r>,
    span: Span,
    signature: &Signature<'a, 'r>,
    traits: &mut Vec<Trait<'a>>,
    constraints: &mut Constraints<'a, 'r>,
) {
    if traits.contains(&Trait::HasOnlyGraphRegion) || signature.regions.is_empty() {
        return;
    }
    let is_variadic = signature.regions.iter().any(|region| region.arity != Arity::Single);
    let graphs = inline_method(op, METHOD).and_then(|method| {
        let Term::Lambda { parameters, body } = &method else { return None };
        let mut graphs = Vec::new();
        for index in 0..signature.regions.len() as u16 {
            // No one index stands for a run of regions.
            let argument = parameters.first().filter(|_| !is_variadic).map(|name| (&**name, index));
            if evaluate(body, argument)? == GRAPH {
                graphs.push(index);
            }
        }
        Some(graphs)
    });
    match graphs {
        Some(graphs) if graphs.is_empty() => {}
        Some(graphs) if graphs.len() == signature.regions.len() => {
            traits.push(Trait::HasOnlyGraphRegion)
        }
        Some(graphs) => traits.extend([
            Trait::HasSomeGraphRegions,
            Trait::GraphRegions(cx.arena.alloc_slice_copy(&graphs)),
        ]),
        None => {
            let message = format!("only the C++ of `{METHOD}` says which regions are graphs");
            let warning = Diagnostic::warning(cx.report.authors_place([span]), message)
                .note(
                    "so the order of definitions and uses in a region of one block is not checked",
                )
                .help("add `HasOnlyGraphRegion` if all are, or remove this trait if none is");
            cx.report.warn(warning);
            traits.extend([Trait::HasSomeGraphRegions, constraints.unchecked(METHOD)]);
        }
    }
}

const GRAPH: i64 = 1;
const SSACFG: i64 = 0;

/// The value of C++ that only chooses a kind, given the name and the value of its parameter.
fn evaluate(term: &Term, argument: Option<(&str, u16)>) -> Option<i64> {
    match term {
        Term::Int(value) => Some(*value),
        Term::Name(path) => match last_segment(&path.name) {
            "Graph" => Some(GRAPH),
            "SSACFG" => Some(SSACFG),
            name => argument.filter(|it| it.0 == name).map(|(_, index)| index.into()),
        },
        Term::Call { callee, arguments, .. } => {
            let values: Option<Vec<_>> =
                arguments.iter().map(|it| evaluate(it, argument)).collect();
            Some(match (callee.name.as_str(), &values?[..]) {
                ("if", &[0, _, otherwise]) => otherwise,
                ("if", &[_, then, _]) => then,
                ("equal", [left, right]) => (left == right).into(),
                ("less", [left, right]) => (left < right).into(),
                ("not", &[flag]) => (flag == 0).into(),
                ("and", flags) => flags.iter().all(|&flag| flag != 0).into(),
                ("or", flags) => flags.iter().any(|&flag| flag != 0).into(),
                _ => return None,
            })
        }
        _ => None,
    }
}
