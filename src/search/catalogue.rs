//! The keys of translation catalogues.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::{RelPath, SourceText};
use crate::workspace::{Format, is_catalogue};

/// Catalogues that are source code, as Laravel's are, are known by these folders.
const FOLDERS: [&str; 7] = ["i18n", "l10n", "lang", "locale", "locales", "localization", "translations"];
/// How far before its text a key is looked for.
const MAX_ENTRY_BYTES: usize = 4000;

pub fn is_one(path: &RelPath) -> bool {
    let is_tag = |name: &str| name.split(['-', '_', '.']).next().is_some_and(|language| language.len() == 2);
    let mut below = path.components().skip_while(|name| !FOLDERS.iter().any(|it| it.eq_ignore_ascii_case(name)));
    is_catalogue(path) || path.extension() == Some("resx") || below.any(is_tag)
}

/// Sorts the catalogue that the others were translated from first. That is a guess.
pub fn precedence(path: &RelPath) -> impl Ord + use<> {
    (!is_english(path), path.as_str().len())
}

fn is_english(path: &RelPath) -> bool {
    path.as_str().split(['/', '.', '-', '_']).any(|part| matches!(part, "en" | "pot"))
}

/// Whether it has the texts for keys that the code uses, in English or in the default language. In gettext's
/// catalogues the key is the text, which the code has itself.
pub(super) fn is_original(path: &RelPath) -> bool {
    let is_untagged = matches!(path.extension(), Some("properties" | "resx")) && !path.file_stem().contains(['_', '.']);
    (is_english(path) || is_untagged) && !matches!(path.extension(), Some("po" | "pot"))
}

/// The key of the entry that an offset is in.
pub fn key_at(path: &RelPath, text: &SourceText, offset: usize) -> Option<String> {
    let format = match path.extension()? {
        "po" | "pot" => return message_id(text.as_str(), offset),
        "json" | "arb" => Format::Json,
        "yml" | "yaml" => Format::Yaml,
        "toml" => Format::Toml,
        "properties" => Format::Properties,
        _ => return key_before(text.as_str(), offset),
    };
    let (keys, position) = (format.keys_in(text), text.lines().position(offset as u32));
    if keys.unread_from.is_some_and(|line| line <= position.line) {
        return key_before(text.as_str(), offset);
    }
    let key = keys.all.into_iter().take_while(|key| key.position <= position).last()?.qualified;
    // Rails puts all keys below the language's.
    let language = path.file_stem().rsplit('.').next()?;
    Some(key.strip_prefix(language).and_then(|rest| rest.strip_prefix('.')).unwrap_or(&key).to_owned())
}

fn key_before(text: &str, offset: usize) -> Option<String> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m) (?:name|id)="([^"]+)"|^\s*["']?([^\s"':=<]+)["']?\s*[:=]"#).expect("it is valid")
    });
    let before = &text[text.floor_char_boundary(offset.saturating_sub(MAX_ENTRY_BYTES))..offset];
    Some(KEY.captures_iter(before).last()?.iter().flatten().last()?.as_str().to_owned())
}

fn message_id(text: &str, offset: usize) -> Option<String> {
    let entry = &text[text[..offset].rfind("msgid \"")? + "msgid ".len()..];
    let pieces = entry.lines().map_while(|line| line.trim_end().strip_prefix('"')?.strip_suffix('"'));
    Some(pieces.collect::<String>().replace("\\\"", "\""))
}
