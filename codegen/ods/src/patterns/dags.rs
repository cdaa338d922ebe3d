//! Tells the dags of a rule apart by what they start with.

use opsmith_tablegen::{DagArg, Record, Span, Value};

/// The name of the def that a dag starts with, such as `either`.
pub(super) fn operator(value: Value<'_>) -> Option<&str> {
    Some(value.as_dag()?.operator().as_record()?.name())
}

/// The call that a dag starts with, or that a leaf is.
pub(super) fn native_call(value: Value<'_>) -> Option<Record<'_>> {
    let head = value.as_dag().map_or(value, |dag| dag.operator());
    head.as_record().filter(|record| record.is_a("NativeCodeCall"))
}

/// Whether it is one of the directives that may follow the arguments of a new op.
pub(super) fn is_trailing(value: Value<'_>) -> bool {
    matches!(operator(value), Some("location" | "returnType"))
}

/// Where an argument is written: its value, or its name if it is only that.
pub(super) fn span_of(argument: DagArg<'_>) -> Span {
    if argument.value.is_unset() { argument.name_span } else { argument.value.span() }
}
