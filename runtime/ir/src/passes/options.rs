//! The text of a pass's options.

/// The type of an option of a pass. The generated enums are such types too.
pub trait OptionValue: Sized {
    /// The value that a command line spells so, or else what it should have given, as in
    /// "a number". An option that is only named has the empty text.
    fn from_option(text: &str) -> Result<Self, String>;
}

impl OptionValue for bool {
    fn from_option(text: &str) -> Result<Self, String> {
        match text {
            "" | "1" | "true" | "True" | "TRUE" => Ok(true),
            "0" | "false" | "False" | "FALSE" => Ok(false),
            _ => Err("true or false".to_owned()),
        }
    }
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl OptionValue for $ty {
            fn from_option(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| format!("an integer from {} to {}", Self::MIN, Self::MAX))
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! floats {
    ($($ty:ty)*) => {$(
        impl OptionValue for $ty {
            fn from_option(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| "a number".to_owned())
            }
        }
    )*};
}

floats!(f32 f64);

impl OptionValue for String {
    fn from_option(text: &str) -> Result<Self, String> {
        Ok(unwrapped(text).to_owned())
    }
}

impl<T: OptionValue> OptionValue for Option<T> {
    fn from_option(text: &str) -> Result<Self, String> {
        T::from_option(text).map(Some)
    }
}

impl<T: OptionValue> OptionValue for Vec<T> {
    fn from_option(text: &str) -> Result<Self, String> {
        let items = split_outside_brackets(unwrapped(text), |c| c == ',');
        let items = items.into_iter().map(|item| T::from_option(item.trim()));
        items.collect::<Result<_, _>>().map_err(|item| format!("a list, each item {item}"))
    }
}

/// Quotes or braces let a value hold spaces and commas.
fn unwrapped(text: &str) -> &str {
    let is_one_piece = split_outside_brackets(text, |c| c == ',').len() == 1;
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let inside = [('"', '"'), ('\'', '\''), ('{', '}')].into_iter().find_map(inside);
    inside.filter(|_| is_one_piece).unwrap_or(text)
}

/// The pieces of a text that are not empty, between the separators outside all brackets and quotes.
pub fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut depth, mut quote) = (0_usize, None);
    let pieces = text.split(|c| {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '{' | '[') => depth += 1,
            (None, ')' | '}' | ']') => depth = depth.saturating_sub(1),
            (None, _) => return depth == 0 && is_separator(c),
        }
        false
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}
