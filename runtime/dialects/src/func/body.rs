//! A builder that fills the body of a function from a closure.

use opsmith_ir::{Builder, FunctionType, Id, Result, TypeId, ValueId};

use super::{FuncOp, ReturnOp};

impl FuncOp<'_> {
    /// Builds a public function. `body` gets the arguments and returns the results, whose types
    /// complete the signature.
    pub fn build_with(
        b: &mut Builder<'_, '_>,
        name: &str,
        inputs: &[TypeId],
        body: impl FnOnce(&mut Builder<'_, '_>, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<Id<Self>> {
        let mut outputs = Vec::new();
        let region = b.build_body(inputs, |b, arguments| {
            let results = body(b, arguments)?;
            outputs = results.iter().map(|&result| b.type_of(result).id()).collect();
            ReturnOp::build(b, &results).map(drop)
        })?;
        Self::build(
            b,
            name,
            FunctionType::get(b.context(), inputs.iter().copied(), outputs),
            region,
        )
    }
}
