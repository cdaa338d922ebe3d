//! Guesses which name a misspelt one stands for.

/// No name is this long, and the distance between two words takes quadratic time.
const LONGEST_WORD: usize = 256;

/// The candidate that `word` is most likely a slip for, if any is near enough.
///
/// That is one within an edit for every three characters, case aside; failing that, one that only
/// adds a prefix or a suffix, as `Poly_AddOp` does to `AddOp`. The order of the candidates does not
/// matter.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let lower = word.to_lowercase();
    let allowed = (word.len() / 3).max(1);
    let rank = |candidate: &'a str| {
        if candidate == word || candidate.is_empty() || candidate.len() > LONGEST_WORD {
            return None;
        }
        let other = candidate.to_lowercase();
        let extra = other.len().abs_diff(lower.len());
        let edits = (extra <= allowed).then(|| strsim::osa_distance(&lower, &other));
        let distance = match edits {
            Some(edits) if edits <= allowed && edits < word.len() => edits,
            _ if extends(&other, &lower) || extends(&lower, &other) => allowed + extra,
            _ => return None,
        };
        Some((distance, strsim::osa_distance(word, candidate), extra, candidate))
    };
    candidates.into_iter().filter_map(rank).min().map(|(.., candidate)| candidate)
}

/// Whether `long` is `short` with a little more at one end.
fn extends(long: &str, short: &str) -> bool {
    short.len() >= 4
        && long.len() <= short.len() * 2 + 1
        && (long.starts_with(short) || long.ends_with(short))
}
