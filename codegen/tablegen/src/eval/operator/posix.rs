//! Rewrites a POSIX extended regular expression, which `!match` takes, for `regex-lite`.
//!
//! What is malformed is passed on, for `regex-lite` to report.

/// The letters that keep `regex-lite`'s meaning after a backslash. POSIX gives them none.
const ESCAPES: &str = "ABDSUWabdfnrstuvwxz";
/// Those of them that also do so in brackets, where POSIX takes a backslash for itself.
const CLASS_ESCAPES: [char; 6] = ['D', 'S', 'W', 'd', 's', 'w'];

pub(super) fn translate(pattern: &str) -> String {
    // With `s`, a dot takes a line end.
    let mut out = String::from("(?s)");
    let mut rest = pattern;
    while let Some(character) = take(&mut rest) {
        match character {
            '[' => brackets(&mut rest, &mut out),
            '{' if !rest.starts_with(|c: char| c.is_ascii_digit()) => literal('{', &mut out),
            '\\' => escape(&mut rest, &mut out),
            _ => out.push(character),
        }
    }
    out
}

fn take(rest: &mut &str) -> Option<char> {
    let character = rest.chars().next()?;
    *rest = &rest[character.len_utf8()..];
    Some(character)
}

fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn literal(character: char, out: &mut String) {
    out.push_str(&regex_lite::escape(character.encode_utf8(&mut [0; 4])));
}

/// What follows a `\` outside brackets.
fn escape(rest: &mut &str, out: &mut String) {
    match take(rest) {
        // A digit is a back-reference, which must not pass for a plain digit.
        Some(letter) if ESCAPES.contains(letter) || matches!(letter, '1'..='9') => {
            out.extend(['\\', letter]);
            if matches!(letter, 'b' | 'u' | 'U' | 'x') && eat(rest, "{") {
                out.push('{');
            }
        }
        Some(character) => literal(character, out),
        None => out.push('\\'),
    }
}

/// What follows a `[`, up to and with its `]`.
fn brackets(rest: &mut &str, out: &mut String) {
    for (boundary, assertion) in [("[:<:]]", r"\b{start}"), ("[:>:]]", r"\b{end}")] {
        if eat(rest, boundary) {
            return out.push_str(assertion);
        }
    }
    out.push_str(if eat(rest, "^") { "[^" } else { "[" });
    // The first member may be a `]`.
    while !rest.is_empty() {
        member(rest, out);
        if !rest.starts_with("-]") && eat(rest, "-") {
            out.push('-');
            member(rest, out);
        }
        if eat(rest, "]") {
            return out.push(']');
        }
    }
}

/// A character or a class in brackets.
fn member(rest: &mut &str, out: &mut String) {
    if rest.starts_with("[:")
        && let Some(end) = rest.find(":]")
    {
        let class;
        (class, *rest) = rest.split_at(end + 2);
        return out.push_str(class);
    }
    // A collating element or an equivalence class of one character is that character.
    for (open, close) in [("[.", ".]"), ("[=", "=]")] {
        let mut after = *rest;
        if eat(&mut after, open)
            && let Some(character) = take(&mut after)
            && eat(&mut after, close)
        {
            *rest = after;
            return literal(character, out);
        }
    }
    match take(rest) {
        Some('\\') if rest.starts_with(CLASS_ESCAPES) => {
            out.extend(['\\'].into_iter().chain(take(rest)))
        }
        // A longer one stays a bracket in brackets, which is an error.
        Some('[') if rest.starts_with(['.', '=']) => out.push('['),
        Some(character) => literal(character, out),
        None => {}
    }
}
