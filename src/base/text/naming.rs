//! Name templates, such as `get{upper}`, by which a convention makes one name of others.
//!
//! A slot in braces may name its source, and then lists filters: `{type|snake|plural}`.

use super::inflections::{plural, singular};
use super::words::{camel_case, words};

/// One place in a template that takes a name.
#[derive(Clone, Copy)]
pub struct Slot<'t> {
    /// Empty for a slot that takes the next written name.
    pub source: &'t str,
    filters: &'t str,
}

impl Slot<'_> {
    pub fn apply(self, name: &str) -> String {
        self.filters.split('|').filter_map(filter).fold(name.to_owned(), |name, filter| filter(&name))
    }
}

pub enum TemplatePart<'t> {
    Text(&'t str),
    Slot(Slot<'t>),
}

/// Braces are a slot if they hold nothing but filters, perhaps after a word that `is_source` accepts.
pub fn template_parts<'t>(template: &'t str, is_source: impl Fn(&str) -> bool) -> Vec<TemplatePart<'t>> {
    let (mut parts, mut done) = (Vec::new(), 0);
    for (open, _) in template.match_indices('{') {
        let Some((inside, _)) = template[open + 1..].split_once('}') else { break };
        let (first, rest) = inside.split_once('|').unwrap_or((inside, ""));
        let slot = match is_source(first) {
            true => Slot { source: first, filters: rest },
            false if is_source("") => Slot { source: "", filters: inside },
            false => continue,
        };
        if slot.filters.is_empty() || slot.filters.split('|').all(|word| filter(word).is_some()) {
            parts.extend([TemplatePart::Text(&template[done..open]), TemplatePart::Slot(slot)]);
            done = open + inside.len() + "{}".len();
        }
    }
    parts.push(TemplatePart::Text(&template[done..]));
    parts
}

fn filter(word: &str) -> Option<fn(&str) -> String> {
    Some(match word {
        "lower" => |name| with_first(name, char::to_lowercase),
        "upper" => |name| with_first(name, char::to_uppercase),
        "lowercase" => str::to_lowercase,
        "camel" => camel_case,
        "snake" => |name| joined(name, "_"),
        "kebab" => |name| joined(name, "-"),
        "plural" => plural,
        "singular" => singular,
        "slashes" => |name| name.replace("::", "/").replace(['.', '\\'], "/"),
        "last" => |name| name.rsplit(['.', '/', '\\', ':']).next().unwrap_or_default().to_owned(),
        _ => return None,
    })
}

fn with_first<I: Iterator<Item = char>>(name: &str, change: fn(char) -> I) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(change).chain(letters).collect()
}

fn joined(name: &str, separator: &str) -> String {
    words(name).map(str::to_lowercase).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(template: &str, name: &str) -> String {
        let parts = template_parts(template, |source| ["", "type"].contains(&source)).into_iter();
        let text = |part| match part {
            TemplatePart::Text(text) => text.to_owned(),
            TemplatePart::Slot(slot) => slot.apply(if slot.source.is_empty() { name } else { "OrderLine" }),
        };
        parts.map(text).collect()
    }

    #[test]
    fn filters_apply_in_order() {
        assert_eq!(filled("get{upper}", "size"), "getSize");
        assert_eq!(filled("{singular|camel}", "time_entries"), "TimeEntry");
        assert_eq!(filled("{type|snake|plural}.{}", "id"), "order_lines.id");
    }

    #[test]
    fn other_braces_are_text() {
        assert_eq!(filled("{ {} } {id} {lower|id} {", "a"), "{ a } {id} {lower|id} {");
    }
}
