use opsmith_ir::Result;
use opsmith_ir::hooks::{Fold, Folded, Verify};

use super::{ModuleOp, UnrealizedConversionCastOp};

impl Verify for ModuleOp<'_> {
    fn verify(self) -> Result {
        let is_allowed =
            |name: &str| name.contains('.') || matches!(name, "sym_name" | "sym_visibility");
        match self.attrs().find(|(name, _)| !is_allowed(name)) {
            Some((name, _)) => Err(self.error(format!(
                "can only contain attributes with dialect-prefixed names, found: '{name}'"
            ))),
            None => Ok(()),
        }
    }
}

impl Verify for UnrealizedConversionCastOp<'_> {
    fn verify(self) -> Result {
        if self.outputs().is_empty() {
            return Err(self.error("expected at least one result for cast operation"));
        }
        Ok(())
    }
}

impl Fold for UnrealizedConversionCastOp<'_> {
    fn fold(self) -> Option<Folded> {
        let previous = self.inputs().first()?.defined_by::<Self>();
        let undone = previous.filter(|cast| cast.outputs() == self.inputs()).map(Self::inputs);
        let mut candidates = std::iter::once(self.inputs()).chain(undone);
        let values = candidates.find(|values| values.types().eq(self.outputs().types()))?;
        Some(Folded::Each(values.iter().map(Folded::from).collect()))
    }
}
