//! Reads TableGen classes and defs into records. It knows nothing of ops.

use std::collections::BTreeMap;

use pest::Parser;

mod syntax {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar.pest"]
    pub(crate) struct Grammar;
}
use syntax::{Grammar, Rule};

/// A class or def.
#[derive(Clone, Default)]
pub struct Record {
    /// The class that it derives from.
    pub class: String,
    /// The words of each field's value.
    pub fields: BTreeMap<String, Vec<String>>,
}

/// Evaluates a file into its records, by name.
pub fn evaluate(text: &str) -> Result<BTreeMap<String, Record>, String> {
    let mut records = BTreeMap::<String, Record>::new();
    for pair in Grammar::parse(Rule::file, text).map_err(|error| error.to_string())? {
        let mut parts = pair.into_inner().skip(1);
        let Some(name) = parts.next() else { continue };
        let mut record = Record::default();
        for part in parts {
            let text = part.as_str();
            if part.as_rule() == Rule::name {
                record = records.get(text).ok_or(format!("no class `{text}`"))?.clone();
                record.class = text.to_owned();
                continue;
            }
            let leaves = part.into_inner().flatten().filter(|pair| pair.as_rule() != Rule::dag);
            let mut words = leaves.skip(1).map(|pair| pair.as_str().trim_matches('"').to_owned());
            record.fields.extend(words.next().map(|field| (field, words.collect())));
        }
        records.insert(name.as_str().to_owned(), record);
    }
    Ok(records)
}
