//! The values of external resources, which are kept as their text.

use super::print::FragmentPrinter;
use crate::base::{unhex, unquote};
use crate::context::Context;
use crate::interned::attrs::Blob;

pub(crate) enum ExternalValue {
    Bool(bool),
    String(Vec<u8>),
    Blob(Blob),
}

impl ExternalValue {
    /// The value of `true`, `false` or a string token.
    pub(crate) fn of(text: &str) -> Self {
        if let Ok(flag) = text.parse() {
            return Self::Bool(flag);
        }
        if let Some(bytes) = unhex(text)
            && let Some(alignment) = bytes.first_chunk().copied().map(u32::from_le_bytes)
            && alignment.is_power_of_two()
        {
            return Self::Blob(Blob { alignment, bytes: bytes::Bytes::from(bytes).slice(4..) });
        }
        Self::String(unquote(text).into_owned())
    }

    pub(crate) fn to_text(&self, context: &Context) -> String {
        FragmentPrinter::new(context).external_value(self)
    }
}
