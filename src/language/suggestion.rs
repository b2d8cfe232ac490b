//! The name that a misspelt one was probably meant to be.

/// Below this share of equal letters, a suggestion misleads more often than it helps.
const MIN_SIMILARITY: f64 = 0.6;

/// The end of a message about an unknown name. It is empty if no known name is close.
pub fn did_you_mean(written: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let scored = known.into_iter().map(|name| (strsim::normalized_damerau_levenshtein(written, name.as_ref()), name));
    let close = scored.filter(|(similarity, _)| *similarity >= MIN_SIMILARITY);
    let nearest = close.min_by(|a, b| b.0.total_cmp(&a.0));
    nearest.map(|(_, name)| format!(" (did you mean `{}`?)", name.as_ref())).unwrap_or_default()
}
