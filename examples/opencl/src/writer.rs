//! Lines of C, and the variables that hold values.

use std::collections::HashMap;

use opsmith_ir::{Op, Region, Result, Value, ValueId, Values};

use crate::AnyEmitOpenCl;
use crate::scalar::Scalar;

/// The C that has been written so far.
#[derive(Default)]
pub struct Writer {
    text: String,
    depth: usize,
    numbers: HashMap<ValueId, usize>,
    uses_half: bool,
    uses_double: bool,
}

impl Writer {
    /// Adds a line. Braces at its ends close and open a level of indentation.
    pub fn line(&mut self, line: &str) {
        self.depth -= usize::from(line.starts_with('}'));
        let indent = if line.is_empty() { 0 } else { self.depth };
        self.text.extend([&"    ".repeat(indent), line, "\n"]);
        self.depth += usize::from(line.ends_with('{'));
    }

    /// The variable that holds a value.
    pub fn name(&mut self, value: Value<'_>) -> String {
        let next = self.numbers.len();
        format!("v{}", self.numbers.entry(value.id()).or_insert(next))
    }

    /// Writes the ops of a region.
    pub fn region(&mut self, region: Region<'_>, owner: Op<'_>) -> Result {
        let block = region.only_block().ok_or_else(|| owner.error("needs a body of one block"))?;
        block.ops().try_for_each(|op| self.op(op))
    }

    /// Writes one op.
    pub fn op(&mut self, op: Op<'_>) -> Result {
        op.cast::<AnyEmitOpenCl>().ok_or_else(|| unsupported(op))?.emit(self)
    }

    pub(crate) fn scalar(&mut self, ty: opsmith_ir::Type<'_>, op: Op<'_>) -> Result<Scalar> {
        let scalar = Scalar::of(ty, op)?;
        self.uses_half |= scalar == Scalar::Float(16);
        self.uses_double |= scalar == Scalar::Float(64);
        Ok(scalar)
    }

    /// `TYPE NAME` for a value.
    pub(crate) fn declaration(&mut self, value: Value<'_>, op: Op<'_>) -> Result<String> {
        Ok(format!("{} {}", self.scalar(value.ty(), op)?.name(), self.name(value)))
    }

    pub(crate) fn declare(&mut self, values: Values<'_>, op: Op<'_>) -> Result {
        for value in values {
            let declaration = self.declaration(value, op)?;
            self.line(&format!("{declaration};"));
        }
        Ok(())
    }

    /// Assigns all at once: a source may be one of the targets.
    pub(crate) fn assign(
        &mut self,
        targets: Values<'_>,
        sources: Values<'_>,
        op: Op<'_>,
    ) -> Result {
        let overlaps =
            sources.len() > 1 && sources.ids().iter().any(|id| targets.ids().contains(id));
        let mut names: Vec<_> = sources.iter().map(|source| self.name(source)).collect();
        if overlaps {
            for (index, (source, name)) in sources.iter().zip(&mut names).enumerate() {
                let ty = self.scalar(source.ty(), op)?.name();
                self.line(&format!("{ty} next{index} = {name};"));
                *name = format!("next{index}");
            }
        }
        for (target, source) in targets.iter().zip(names) {
            let target = self.name(target);
            self.line(&format!("{target} = {source};"));
        }
        Ok(())
    }

    pub(crate) fn start_function(&mut self) {
        self.numbers.clear();
        self.line("");
    }

    pub(crate) fn finish(self) -> String {
        let extensions = [(self.uses_half, "fp16"), (self.uses_double, "fp64")];
        let used = extensions.iter().filter(|(used, _)| *used);
        let pragmas =
            used.map(|(_, name)| format!("#pragma OPENCL EXTENSION cl_khr_{name} : enable\n"));
        format!("#pragma OPENCL FP_CONTRACT OFF\n{}\n{}", pragmas.collect::<String>(), self.text)
    }
}

pub(crate) fn unsupported(op: Op<'_>) -> opsmith_ir::Diagnostic {
    op.error("cannot be written as OpenCL C")
}
