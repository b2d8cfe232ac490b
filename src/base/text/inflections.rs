//! The singular and plural by which frameworks derive one name from another, such as a table's from a model's.
//!
//! They must be Rails' own, and not good English: `resource :me`, `:health` and `:schema` are served by
//! `MesController`, `HealthsController` and `SchemasController`. The crates `pluralizer` and `cruet` know better, and
//! so would lose those controllers.

/// Whole words that have one form for both.
const UNCOUNTABLE: [&str; 10] =
    ["equipment", "fish", "information", "jeans", "money", "police", "rice", "series", "sheep", "species"];

/// Endings in the singular and the plural. The first that fits counts.
const ENDINGS: [(&str, &str); 25] = [
    ("person", "people"),
    ("child", "children"),
    ("man", "men"),
    ("movie", "movies"),
    ("zombie", "zombies"),
    ("news", "news"),
    ("quiz", "quizzes"),
    ("index", "indices"),
    ("matrix", "matrices"),
    ("vertex", "vertices"),
    ("analysis", "analyses"),
    ("alias", "aliases"),
    ("status", "statuses"),
    ("bus", "buses"),
    ("ss", "sses"),
    ("x", "xes"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("lf", "lves"),
    ("ay", "ays"),
    ("ey", "eys"),
    ("oy", "oys"),
    ("uy", "uys"),
    ("y", "ies"),
    ("", "s"),
];

pub fn singular(name: &str) -> String {
    let changed = ENDINGS.iter().find_map(|(one, many)| Some(format!("{}{one}", name.strip_suffix(many)?)));
    changed.filter(|_| !UNCOUNTABLE.contains(&name)).unwrap_or_else(|| name.to_owned())
}

pub fn plural(name: &str) -> String {
    let is_plural = |ending: &str| ending.is_empty() && name.ends_with('s');
    let mut endings = ENDINGS.iter().filter(|(one, _)| !is_plural(one));
    let changed = endings.find_map(|(one, many)| Some(format!("{}{many}", name.strip_suffix(one)?)));
    changed.filter(|_| !UNCOUNTABLE.contains(&name)).unwrap_or_else(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_are_inflected_both_ways() {
        let pairs = "photo:photos query:queries key:keys status:statuses search:searches house:houses news:news \
            sales_person:sales_people child:children series:series me:mes health:healths schema:schemas";
        for (one, many) in pairs.split_whitespace().filter_map(|pair| pair.split_once(':')) {
            assert_eq!((singular(many), plural(one)), (one.to_owned(), many.to_owned()));
        }
    }

    #[test]
    fn a_plural_stays_one() {
        assert_eq!(plural("settings"), "settings");
    }
}
