//! The `!` operators: their names, their operands and their results.

use crate::program::{CompareOp, ControlOp, DagOp, ListOp, NumberOp, Operator, TextOp, TypedOp};
use crate::store::Ty;

pub(super) struct Signature {
    pub name: &'static str,
    pub operator: Operator,
    pub operands: &'static [Want],
    pub count: Count,
    pub result: Yields,
}

/// What an operand must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Any,
    Number,
    Text,
    List,
    Dag,
    Record,
    /// A list, a string or a dag.
    Sized,
    /// A list or a dag.
    Sequence,
    NumberOrText,
    NumberOrList,
    /// A number, a string or a record.
    Comparable,
    /// A new variable, in scope in the last operand.
    Variable,
}

#[derive(Clone, Copy)]
pub(super) enum Count {
    Exact,
    AtLeast(usize),
    /// The last operand may repeat.
    OrMore,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Yields {
    Always(Ty),
    /// The type in angle brackets.
    Argument,
    /// The same, but it may be left out.
    OptionalArgument,
    ListOfArgument,
    /// An int, though it takes a type in angle brackets.
    Verdict,
    /// The type of the operand at this index.
    Operand(usize),
    ListOfOperand(usize),
    /// The type that holds the operands from this index on.
    Join(usize),
    /// That of the first operand's elements.
    Element,
    /// That of the first operand, with one level of lists less if it has two.
    Flattened,
}

impl Want {
    pub fn accepts(self, ty: Ty) -> bool {
        let (is_text, is_list, is_dag) = (ty == Ty::STRING, ty.lists > 0, ty == Ty::DAG);
        match self {
            _ if ty == Ty::UNKNOWN => true,
            Want::Any | Want::Variable => true,
            Want::Number => ty.is_number(),
            Want::Text => is_text,
            Want::List => is_list,
            Want::Dag => is_dag,
            Want::Record => ty.is_record(),
            Want::Sized => is_list || is_text || is_dag,
            Want::Sequence => is_list || is_dag,
            Want::NumberOrText => ty.is_number() || is_text,
            Want::NumberOrList => ty.is_number() || is_list,
            Want::Comparable => !is_list && !is_dag,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Want::Any => "a value",
            Want::Number => "a number",
            Want::Text => "a string",
            Want::List => "a list",
            Want::Dag => "a dag",
            Want::Record => "a record",
            Want::Sized => "a list, a string or a dag",
            Want::Sequence => "a list or a dag",
            Want::NumberOrText => "a number or a string",
            Want::NumberOrList => "a number or a list",
            Want::Comparable => "a number, a string or a record",
            Want::Variable => "a name for the variable",
        }
    }
}

/// How an operator that could not be applied is printed.
pub(crate) fn spelling_of(operator: Operator) -> String {
    let operator = if operator == Operator::Text(TextOp::Paste) {
        Operator::Text(TextOp::Concat)
    } else {
        operator
    };
    let signature = SIGNATURES.iter().find(|signature| signature.operator == operator);
    format!("!{}", signature.map_or("slice", |signature| signature.name))
}

const fn row(
    name: &'static str,
    operator: Operator,
    operands: &'static [Want],
    count: Count,
    result: Yields,
) -> Signature {
    Signature { name, operator, operands, count, result }
}

#[rustfmt::skip]
pub(super) const SIGNATURES: &[Signature] = {
    use Count::*;
    use Operator as O;
    use Want::*;
    use Yields::*;
    const INT: Yields = Always(Ty::INT);
    const BIT: Yields = Always(Ty::BIT);
    const STRING: Yields = Always(Ty::STRING);
    const DAG: Yields = Always(Ty::DAG);
    &[
        row("add", O::Number(NumberOp::Add), &[Number, Number], OrMore, INT),
        row("and", O::Number(NumberOp::And), &[Number, Number], OrMore, INT),
        row("cast", O::Typed(TypedOp::Cast), &[Any], Exact, Argument),
        row("con", O::Dag(DagOp::Concat), &[Dag, Dag], OrMore, DAG),
        row("cond", O::Control(ControlOp::Cond), &[], OrMore, Join(0)),
        row("dag", O::Dag(DagOp::Make), &[Record, List, List], Exact, DAG),
        row("div", O::Number(NumberOp::Div), &[Number, Number], Exact, INT),
        row("empty", O::List(ListOp::Empty), &[Sized], Exact, INT),
        row("eq", O::Compare(CompareOp::Eq), &[Comparable, Comparable], Exact, BIT),
        row("exists", O::Typed(TypedOp::Exists), &[Text], Exact, Verdict),
        row("filter", O::Control(ControlOp::Filter), &[Variable, List, Number], Exact, Operand(1)),
        row("find", O::Text(TextOp::Find), &[Text, Text, Number], AtLeast(2), INT),
        row("foldl", O::Control(ControlOp::Foldl), &[Any, List, Variable, Variable, Any], Exact, Operand(4)),
        row("foreach", O::Control(ControlOp::Foreach), &[Variable, Sequence, Any], Exact, ListOfOperand(2)),
        row("ge", O::Compare(CompareOp::Ge), &[NumberOrText, NumberOrText], Exact, BIT),
        row("getdagarg", O::Dag(DagOp::GetArg), &[Dag, NumberOrText], Exact, Argument),
        row("getdagname", O::Dag(DagOp::GetName), &[Dag, Number], Exact, STRING),
        row("getdagop", O::Dag(DagOp::GetOp), &[Dag], Exact, OptionalArgument),
        row("getdagopname", O::Dag(DagOp::GetOpName), &[Dag], Exact, STRING),
        row("getop", O::Dag(DagOp::GetOp), &[Dag], Exact, OptionalArgument),
        row("gt", O::Compare(CompareOp::Gt), &[NumberOrText, NumberOrText], Exact, BIT),
        row("head", O::List(ListOp::Head), &[List], Exact, Element),
        row("if", O::Control(ControlOp::If), &[Number, Any, Any], Exact, Join(1)),
        row("initialized", O::Typed(TypedOp::Initialized), &[Any], Exact, INT),
        row("instances", O::Typed(TypedOp::Instances), &[Text], AtLeast(0), ListOfArgument),
        row("interleave", O::Text(TextOp::Interleave), &[List, Text], Exact, STRING),
        row("isa", O::Typed(TypedOp::Isa), &[Any], Exact, Verdict),
        row("le", O::Compare(CompareOp::Le), &[NumberOrText, NumberOrText], Exact, BIT),
        row("listconcat", O::List(ListOp::Concat), &[List, List], OrMore, Join(0)),
        row("listflatten", O::List(ListOp::Flatten), &[List], Exact, Flattened),
        row("listremove", O::List(ListOp::Remove), &[List, List], Exact, Operand(0)),
        row("listsplat", O::List(ListOp::Splat), &[Any, Number], Exact, ListOfOperand(0)),
        row("logtwo", O::Number(NumberOp::LogTwo), &[Number], Exact, INT),
        row("lt", O::Compare(CompareOp::Lt), &[NumberOrText, NumberOrText], Exact, BIT),
        row("match", O::Text(TextOp::Match), &[Text, Text], Exact, BIT),
        row("mul", O::Number(NumberOp::Mul), &[Number, Number], OrMore, INT),
        row("ne", O::Compare(CompareOp::Ne), &[Comparable, Comparable], Exact, BIT),
        row("not", O::Number(NumberOp::Not), &[Number], Exact, INT),
        row("or", O::Number(NumberOp::Or), &[Number, Number], OrMore, INT),
        row("range", O::List(ListOp::Range), &[NumberOrList, Number, Number], AtLeast(1), Always(Ty::INT.list())),
        row("repr", O::Text(TextOp::Repr), &[Any], Exact, STRING),
        row("setdagarg", O::Dag(DagOp::SetArg), &[Dag, NumberOrText, Any], Exact, DAG),
        row("setdagname", O::Dag(DagOp::SetName), &[Dag, NumberOrText, Text], Exact, DAG),
        row("setdagop", O::Dag(DagOp::SetOp), &[Dag, Record], Exact, DAG),
        row("setdagopname", O::Dag(DagOp::SetOpName), &[Dag, Text], Exact, DAG),
        row("setop", O::Dag(DagOp::SetOp), &[Dag, Record], Exact, DAG),
        row("shl", O::Number(NumberOp::Shl), &[Number, Number], Exact, INT),
        row("size", O::List(ListOp::Size), &[Sized], Exact, INT),
        row("sra", O::Number(NumberOp::Sra), &[Number, Number], Exact, INT),
        row("srl", O::Number(NumberOp::Srl), &[Number, Number], Exact, INT),
        row("strconcat", O::Text(TextOp::Concat), &[Text, Text], OrMore, STRING),
        row("sub", O::Number(NumberOp::Sub), &[Number, Number], Exact, INT),
        row("subst", O::Text(TextOp::Subst), &[Any, Any, Any], Exact, Operand(2)),
        row("substr", O::Text(TextOp::Substr), &[Text, Number, Number], AtLeast(2), STRING),
        row("tail", O::List(ListOp::Tail), &[List], Exact, Operand(0)),
        row("tolower", O::Text(TextOp::ToLower), &[Text], Exact, STRING),
        row("toupper", O::Text(TextOp::ToUpper), &[Text], Exact, STRING),
        row("xor", O::Number(NumberOp::Xor), &[Number, Number], OrMore, INT),
    ]
};
