//! `composite` and `custom_call`.

use std::iter::zip;

use opsmith_ir::hooks::{MemoryEffects, Verify, VerifySymbolUses};
use opsmith_ir::{
    ArrayOf, DenseElementsAttr, DictionaryAttr, Effect, FunctionType, MemRefType, Result,
    StringAttr, SymbolTables, TensorType, TupleType, Type, TypeAttr,
};

use crate::checks::{first_outside, first_repeated, integers};
use crate::types::compatible;
use crate::{CompositeOp, CustomCallApiVersion, CustomCallOp};

/// Whether a name has a namespace, and the characters that the name of an op may have.
fn is_namespaced(name: &str) -> bool {
    let is_word = |word: &str, marks: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.split_once('.').is_some_and(|(namespace, rest)| {
            is_word(namespace, "_") && rest.split('.').all(|word| is_word(word, "_$"))
        })
}

impl VerifySymbolUses for CompositeOp<'_> {
    fn verify_symbol_uses(self, symbols: &mut SymbolTables) -> Result {
        ensure!(
            is_namespaced(self.name()),
            "name must be a valid namespaced op name, i.e. it must match the following regular \
             expression: ^[a-zA-Z][a-zA-Z0-9_]*([.][a-zA-Z0-9_$]+)+$ e.g. \"my_namespace.my_op\""
        );
        let function = symbols.lookup(*self, self.decomposition());
        let signature = function.and_then(|it| {
            it.attr("function_type")?.cast::<TypeAttr>()?.value().cast::<FunctionType>()
        });
        let Some(signature) = signature else {
            fail!("'{}' does not reference a valid function", self.decomposition())
        };
        for (noun, values, declared) in [
            ("operand", self.inputs(), signature.inputs()),
            ("result", self.outputs(), signature.results()),
        ] {
            ensure!(
                values.len() == declared.len(),
                "has {} {noun}(s), but decomposition has {}",
                values.len(),
                declared.len()
            );
            for (index, (found, wanted)) in zip(values.types(), declared).enumerate() {
                ensure!(
                    found == wanted,
                    "{noun} at index {index} has type '{found}', but decomposition has type \
                     '{wanted}'"
                );
            }
        }
        Ok(())
    }
}

impl MemoryEffects for CustomCallOp<'_> {
    fn memory_effects(self) -> &'static [Effect] {
        // Only a call that says so is taken to be free of effects.
        if self.attr("has_side_effect").is_some() && !self.has_side_effect() {
            return &[];
        }
        &[Effect::Allocate, Effect::Free, Effect::Write, Effect::Read]
    }
}

impl Verify for CustomCallOp<'_> {
    fn verify(self) -> Result {
        self.check_layouts()?;
        self.check_aliases()?;
        self.check_config()?;
        self.check_buffers()
    }
}

/// The type that some indices lead to, through tuples.
fn member<'a>(whole: Type<'a>, path: &[i64]) -> Option<Type<'a>> {
    path.iter()
        .try_fold(whole, |ty, &index| ty.cast::<TupleType>()?.members().get(index.try_into().ok()?))
}

/// The indices that lead to each buffer in a type.
fn buffer_paths(whole: Type<'_>) -> Vec<Vec<i64>> {
    let (mut paths, mut pending) = (Vec::new(), vec![(whole, Vec::new())]);
    while let Some((ty, path)) = pending.pop() {
        if let Some(tuple) = ty.cast::<TupleType>() {
            pending.extend(
                zip(tuple.members(), 0..)
                    .map(|(member, index)| (member, [&path[..], &[index]].concat())),
            );
        } else if ty.is::<MemRefType>() {
            paths.push(path);
        }
    }
    paths.reverse();
    paths
}

impl<'a> CustomCallOp<'a> {
    /// Its one result's type, or else all of them as a tuple.
    fn output_type(self) -> Type<'a> {
        match self.outputs().first() {
            Some(only) if self.outputs().len() == 1 => only.ty(),
            _ => *TupleType::get(self.context(), self.outputs().types()),
        }
    }

    fn check_layouts(self) -> Result {
        let (operands, results) = match (self.operand_layouts(), self.result_layouts()) {
            (Some(operands), Some(results)) => (operands, results),
            (None, None) => return Ok(()),
            _ => {
                return Err(self.error(
                    "Layout attributes should be specified for either both operands and results \
                     or none.",
                ));
            }
        };
        self.check_layouts_of("operand", self.inputs().types().collect(), operands)?;
        let output = self.output_type();
        let outputs = output
            .cast::<TupleType>()
            .map_or_else(|| vec![output], |it| it.members().iter().collect());
        self.check_layouts_of("result", outputs, results)
    }

    fn check_layouts_of(
        self,
        noun: &str,
        types: Vec<Type<'a>>,
        layouts: ArrayOf<'a, DenseElementsAttr<'a>>,
    ) -> Result {
        let (count, given) = (types.len(), layouts.len());
        self.require(
            count == given,
            format_args!(
                "Number of {noun}s must match the number of {noun} layouts, {count} != {given}"
            ),
        )?;
        for (index, (ty, layout)) in zip(types, layouts).enumerate() {
            self.require(
                !ty.is::<TupleType>(),
                "Tuple types are not fully supported with layout constraints yet",
            )?;
            let Some(tensor) = ty.cast::<TensorType>() else {
                self.require(
                    layout.is_empty(),
                    format_args!(
                        "Only tensor types can have non-empty layout: {noun} #{index} of type \
                         '{ty}' has layout {}",
                        *layout
                    ),
                )?;
                continue;
            };
            let Some(rank) = tensor.rank() else { continue };
            let order: Vec<_> = integers(layout).take(rank).collect();
            self.require(
                layout.len() == rank
                    && first_outside(&order, rank).or(first_repeated(&order)).is_none(),
                format_args!(
                    "incorrect layout {} for type '{ty}', layout must be a permutation of [0, \
                     {rank})",
                    *layout
                ),
            )?;
        }
        Ok(())
    }

    fn check_aliases(self) -> Result {
        for alias in self.output_operand_aliases() {
            let (index, count) = (alias.operand_index(), self.inputs().len());
            let Some(operand) =
                usize::try_from(index).ok().and_then(|index| self.inputs().get(index))
            else {
                return Err(self.error(format!(
                    "expects operandIndex in the output_operand_alias attribute to be in range \
                     [0, {count}); got: {index}."
                )));
            };
            let outside = |side| {
                self.error(format!(
                    "{side}_tuple_indices in the output_operand_alias attribute out of bounds"
                ))
            };
            let given = member(operand.ty(), alias.operand_tuple_indices())
                .ok_or_else(|| outside("operand"))?;
            let output = member(self.output_type(), alias.output_tuple_indices())
                .ok_or_else(|| outside("output"))?;
            self.require(
                given == output,
                format_args!(
                    "shapes mismatch in the output_operand_alias attribute: operand part has type \
                     '{given}' and output part has type '{output}'"
                ),
            )?;
        }
        Ok(())
    }

    fn check_config(self) -> Result {
        let Some(config) = self.backend_config() else { return Ok(()) };
        let (fits, kind) = match self.api_version() {
            CustomCallApiVersion::TypedFfi => (config.is::<DictionaryAttr>(), "dictionary"),
            _ => (config.is::<StringAttr>(), "string"),
        };
        self.require(
            fits,
            format_args!(
                "backend_config for api_version {} must be a {kind} attribute.",
                self.api_version()
            ),
        )
    }

    /// Three targets make and end buffers. Any other gives only buffers that it is given.
    fn check_buffers(self) -> Result {
        let target = self.call_target_name();
        let require =
            |holds, what: &str| self.require(holds, format_args!("{target} custom_call {what}"));
        let (inputs, outputs): (Vec<_>, Vec<_>) =
            (self.inputs().types().collect(), self.outputs().types().collect());
        let is_a = |ty: Type<'_>, kind| {
            if kind == "memref" { ty.is::<MemRefType>() } else { ty.is::<TensorType>() }
        };
        let (from, to) = match target {
            "CreateBuffer" => {
                require(inputs.is_empty(), "shouldn't have any inputs")?;
                require(outputs.len() == 1, "should have one result")?;
                return require(outputs[0].is::<MemRefType>(), "should have a memref result");
            }
            "Pin" => ("tensor", "memref"),
            "Unpin" => ("memref", "tensor"),
            _ => return self.check_buffers_pass_through(),
        };
        require(inputs.len() == 1, "should have one input")?;
        require(is_a(inputs[0], from), &format!("should have a {from} input"))?;
        require(outputs.len() == 1, "should have one output")?;
        require(is_a(outputs[0], to), &format!("should have a {to} output"))?;
        require(compatible(inputs[0], outputs[0]), "should have compatible input and output types")
    }

    fn check_buffers_pass_through(self) -> Result {
        let aliases = self.output_operand_aliases();
        for path in buffer_paths(self.output_type()) {
            let is_aliased = aliases.iter().any(|alias| alias.output_tuple_indices() == path);
            self.require(
                is_aliased,
                format_args!("buffer output {path:?} is not used in output_operand_alias"),
            )?;
        }
        Ok(())
    }
}
