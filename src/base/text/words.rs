//! The words that names and prose are made of.

/// Splits at whatever is no letter or digit, and inside camelCase: `parseHTTPUrl_v2` gives `parse HTTP Url v2`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let word;
            (word, rest) = rest.split_at(first_word_end(rest));
            (!word.is_empty()).then_some(word)
        })
    })
}

/// `time_entry` gives `TimeEntry`.
pub fn camel_case(name: &str) -> String {
    let letters = words(name).map(str::chars);
    letters.flat_map(|mut word| word.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(word)).collect()
}

fn first_word_end(name: &str) -> usize {
    let (mut characters, mut is_after_capital) = (name.char_indices().peekable(), false);
    while let Some((at, character)) = characters.next() {
        let is_before_small = characters.peek().is_some_and(|(_, next)| next.is_lowercase());
        if at > 0 && character.is_uppercase() && (!is_after_capital || is_before_small) {
            return at;
        }
        is_after_capital = character.is_uppercase();
    }
    name.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_in_every_style() {
        let split = |text| words(text).collect::<Vec<_>>().join(" ");
        assert_eq!(split("parseHTTPUrl_v2"), "parse HTTP Url v2");
        assert_eq!(split("__init__(MAX_SIZE, größeÄndern)"), "init MAX SIZE größe Ändern");
        assert_eq!(split("-> *"), "");
    }
}
