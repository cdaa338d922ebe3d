//! Opens the files of the dialect's first version.

use opsmith_ir::bytecode::Reader;
use opsmith_ir::hooks::Upgrade;
use opsmith_ir::{AttrId, DictionaryAttr, IntegerAttr, Ir, OpId, Result, StringAttr};

use super::LedgerDialect;

impl Upgrade for LedgerDialect {
    fn renamed(op: &str, _version: u64) -> Option<&'static str> {
        (op == "ledger.pay").then_some("ledger.transfer")
    }

    fn read_properties(op: &str, _version: u64, reader: &mut Reader<'_>) -> Result<Option<AttrId>> {
        if op != "ledger.book" {
            return Ok(None);
        }
        let (context, euros) = (reader.context(), reader.attr()?);
        Ok(Some(DictionaryAttr::get(context, [(StringAttr::get(context, "euros"), euros)]).id()))
    }

    fn upgrade(ir: &mut Ir<'_>, top: OpId, _version: u64) -> Result {
        let books = ir.op(top).walk().filter(|op| op.name() == "ledger.book");
        let sums: Vec<_> =
            books.filter_map(|op| Some((op.id(), op.attr("euros")?.to_i64()?))).collect();
        for (op, euros) in sums {
            ir.remove_attr(op, "euros");
            ir.set_attr(op, "cents", IntegerAttr::i64(ir.context(), euros.saturating_mul(100)));
        }
        Ok(())
    }
}
