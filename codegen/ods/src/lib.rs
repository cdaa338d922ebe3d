//! Turns TableGen records into a checked dialect.

use std::collections::BTreeMap;

use opsmith_tablegen::Record;

/// An op with one variadic group of operands.
pub struct Op {
    /// The name of its def.
    pub class: String,
    /// Its name in the IR.
    pub name: String,
    /// The name of its operands.
    pub operands: String,
    /// The dialect type of each operand.
    pub operand_type: String,
    /// Whether it has a hand-written verifier.
    pub has_verifier: bool,
}

/// Reads the ops among `records`, or nothing if a name does not resolve.
pub fn ops(records: &BTreeMap<String, Record>) -> Option<Vec<Op>> {
    let word = |record: &str, field: &str, index: usize| {
        records.get(record)?.fields.get(field)?.get(index).map(String::as_str)
    };
    let qualified = |record, dialect, name| {
        Some(format!("{}.{}", word(word(record, dialect, 0)?, "name", 0)?, word(record, name, 0)?))
    };
    let ops = records.iter().filter(|(_, record)| record.class == "Op");
    ops.map(|(class, _)| {
        Some(Op {
            class: class.clone(),
            name: qualified(class, "opDialect", "opName")?,
            operands: word(class, "arguments", 2)?.to_owned(),
            operand_type: qualified(word(class, "arguments", 1)?, "dialect", "mnemonic")?,
            has_verifier: word(class, "hasVerifier", 0)? == "1",
        })
    })
    .collect()
}
