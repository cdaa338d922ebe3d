//! What the strings of IR text stand for. Each token has its quotes.

use std::borrow::Cow;

/// The bytes that a string token stands for.
pub(crate) fn unquote(token: &str) -> Cow<'_, [u8]> {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    if !rest.contains(&b'\\') {
        return Cow::Borrowed(rest);
    }
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, after) = match rest {
            [] => return Cow::Owned(bytes),
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', byte @ (b'"' | b'\\'), after @ ..] => (*byte, after),
            [b'\\', high, low, after @ ..] => (hex_byte(*high, *low).unwrap_or_default(), after),
            [byte, after @ ..] => (*byte, after),
        };
        bytes.push(byte);
        rest = after;
    }
}

/// The bytes that a token such as `"0x01FF"` spells.
pub(crate) fn unhex(token: &str) -> Option<Vec<u8>> {
    let digits = token.strip_prefix("\"0x")?.strip_suffix('"')?.as_bytes();
    let (pairs, []) = digits.as_chunks() else { return None };
    pairs.iter().map(|&[high, low]| hex_byte(high, low)).collect()
}

fn hex_byte(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? << 4 | char::from(low).to_digit(16)?) as u8)
}
