//! Reads fields that a record may lack or leave unset, as versions of ODS differ in that.

use opsmith_tablegen::{DagArg, Record, Span, Value};

pub(crate) trait Fields<'r>: Copy {
    /// The value, unless it is missing or `?`.
    fn value(self, field: &str) -> Option<Value<'r>>;

    /// Where the value was written, or else the record.
    fn place(self, field: &str) -> Span;

    fn text(self, field: &str) -> &'r str {
        self.value(field).and_then(|value| value.as_str()).unwrap_or_default()
    }

    fn int(self, field: &str) -> i64 {
        self.value(field).and_then(|value| value.as_int()).unwrap_or_default()
    }

    fn flag(self, field: &str) -> bool {
        self.int(field) != 0
    }

    fn record(self, field: &str) -> Option<Record<'r>> {
        self.value(field)?.as_record()
    }

    fn items(self, field: &str) -> Vec<Value<'r>> {
        self.value(field).and_then(|value| value.as_list()).into_iter().flatten().collect()
    }

    fn records(self, field: &str) -> Vec<Record<'r>> {
        self.items(field).into_iter().filter_map(|item| item.as_record()).collect()
    }

    fn dag_args(self, field: &str) -> Vec<DagArg<'r>> {
        let dag = self.value(field).and_then(|value| value.as_dag());
        dag.map(|dag| dag.args().collect()).unwrap_or_default()
    }
}

impl<'r> Fields<'r> for Record<'r> {
    fn value(self, field: &str) -> Option<Value<'r>> {
        self.get(field).filter(|value| !value.is_unset())
    }

    fn place(self, field: &str) -> Span {
        self.value(field).map_or_else(|| self.span(), |value| value.span())
    }
}
