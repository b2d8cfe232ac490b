//! Turns a Vue, Svelte or Astro component into TypeScript.
//!
//! The component becomes a function that is the file's default export. Its body is the script that runs for each
//! instance, and then the template: a tag is a call, and a loop or slot is a block that binds its names. Labels that
//! start with `$` mark what `adapters/typescript/component.scm` gives a meaning to.

mod astro;
mod markup;
mod options;
mod svelte;
mod template;
mod vue;

pub use astro::astro;
pub use svelte::svelte;
pub use vue::vue;

use super::Code;
use crate::base::RelPath;
use markup::Tag;

/// What the component's own function is called in its template.
const ITSELF: &str = "$self";

/// Adds the component's function, which spans the whole file.
fn define<'t>(code: &mut Code<'t>, path: &RelPath, body: Code<'t>) {
    let end = code.file.trim_end().len();
    code.replace(0..0, &format!("\n;\n{{ export default function {}() {{\n", component_name(path)));
    code.append(body).replace(end..end, "\n} }\n");
}

/// `my-card.vue` and `my-card/index.vue` are both `MyCard`.
fn component_name(path: &RelPath) -> String {
    let mut segments = path.components().rev();
    let stem = segments.next().unwrap_or_default().split('.').next().unwrap_or_default();
    let name = pascal_case(segments.next().filter(|_| stem == "index").unwrap_or(stem));
    if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") }
}

fn pascal_case(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let capitalised = words.flat_map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters)
    });
    capitalised.collect()
}

/// Whether a `<script>` holds JavaScript or TypeScript, and not data. Any other language is an error.
fn is_code(script: &Tag) -> Result<bool, String> {
    match script.value_of("lang") {
        None | Some("" | "js" | "jsx" | "ts" | "tsx" | "javascript" | "typescript" | "babel") => Ok(script
            .value_of("type")
            .is_none_or(|it| ["module", "script", "babel", "jsx", "tsx"].iter().any(|end| it.ends_with(end)))),
        Some(_) => Err("its script is neither JavaScript nor TypeScript".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_component_is_named_after_its_file() {
        let paths =
            ["ui/my-card.vue", "ui/date-picker/index.vue", "index.astro", "+page.svelte", "404.astro", "[id].vue"];
        assert_eq!(
            paths.map(RelPath::new).map(component_name),
            ["MyCard", "DatePicker", "Index", "Page", "_404", "Id"]
        );
    }
}
