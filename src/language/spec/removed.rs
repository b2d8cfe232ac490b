//! The keys that release 0.1.0 read and that are gone. None is accepted: this only tells a user what to write instead.

/// Each key, with the TOML that does what it did.
const REMOVED_KEYS: &[(&str, &str)] = &[
    ("are_types", r#"strategies = ["zig-file-structs"]"#),
    ("attached_functions", r#"strategies = ["solidity-using-for"]"#),
    ("autoloaded", r#"strategies = ["ruby-autoload"]"#),
    ("calls_convert", r#"strategies = ["solidity-conversions"]"#),
    ("constructor_at_arguments", "questions.constructor_at_arguments = true"),
    ("declared_first", r#"strategies = ["lua-locals"]"#),
    ("documented", "[types.php_docblocks]"),
    ("exact_fit", "types.strict_overloads = true"),
    ("explicit_new", r#"strategies = ["csharp-explicit-new"]"#),
    ("extractor_method", r#"strategies = ["scala-extractors"]"#),
    ("generic_arity", r#"strategies = ["csharp-generic-arity"]"#),
    ("inclusion", r#"strategies = ["julia-includes"]"#),
    ("interfaces", r#"strategies = ["ocaml-interfaces"]"#),
    ("labels", r#"strategies = ["swift-argument-labels"]"#),
    ("mixins", r#"strategies = ["ruby-mixins", "ruby-open-classes", "ruby-receiver-guesses"]"#),
    ("needs_compiler", "questions.every_call = true"),
    ("optional_parentheses", r#"strategies = ["scala-optional-parentheses"]"#),
    ("optional_second_result", r#"strategies = ["go-comma-ok"]"#),
    ("outer_visible", r#"strategies = ["csharp-namespaces"]"#),
    ("presumed", "modules.guess_unimported = true"),
    ("retyping", r#"strategies = ["php-retyping"]"#),
    ("shared_imports", r#"strategies = ["csharp-namespaces"]"#),
    ("short_names", r#"strategies = ["elixir-aliases"]"#),
    ("structural", r#"strategies = ["go-method-sets"]"#),
    ("tables", r#"strategies = ["lua-tables"]"#),
    ("trailing_closures", r#"strategies = ["kotlin-sam-constructors", "kotlin-trailing-lambdas"]"#),
];

/// A better message for an error in `text`, if it is about a removed key.
pub fn explain_removed_key(text: &str, error: &toml::de::Error) -> Option<String> {
    let written = text.get(error.span()?).filter(|_| error.message().starts_with("unknown field"))?;
    let (key, successor) = REMOVED_KEYS.iter().find(|(key, _)| *key == written)?;
    Some(format!("the key `{key}` has been replaced by `{successor}`"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::spec::AdapterSpec;

    fn parse(keys: &str) -> (String, Result<AdapterSpec, toml::de::Error>) {
        let text = format!("language = []\n{keys}");
        let spec = toml::from_str(&text);
        (text, spec)
    }

    #[test]
    fn each_removed_key_is_refused_and_has_a_successor_that_is_accepted() {
        for (key, successor) in REMOVED_KEYS {
            for table in ["modules", "scopes", "types"] {
                let (text, spec) = parse(&format!("[{table}]\n{key} = true"));
                let message = explain_removed_key(&text, &spec.unwrap_err());
                assert!(message.is_some_and(|it| it.contains(successor)), "{table}.{key}");
            }
            parse(successor).1.unwrap();
        }
    }

    #[test]
    fn the_changelog_lists_each_removed_key_with_its_successor() {
        let changelog = include_str!("../../../CHANGELOG.md");
        for (key, successor) in REMOVED_KEYS {
            let is_listed = |row: &str| row.contains(&format!(".{key}`")) && row.contains(successor);
            assert!(changelog.lines().any(is_listed), "{key}");
        }
    }
}
