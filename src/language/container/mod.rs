//! Takes the code out of a file that holds other things too. Pure, and knows nothing of grammars or queries.

mod code;
mod component;
mod notebook;

use serde::Deserialize;

use crate::base::RelPath;

pub use code::Code;
pub use notebook::Notebook;

/// A kind of file that has code inside it. `adapter.toml` selects one by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Container {
    /// A Vue component: its scripts, and the expressions in its template.
    Vue,
    /// A Svelte component: its scripts, and the expressions in its markup.
    Svelte,
    /// An Astro component: its front matter, and the expressions in its markup.
    Astro,
    /// A Jupyter notebook: its code cells, as Python.
    Jupyter,
    /// A Databricks notebook that is saved as Python source: its code cells.
    Databricks,
}

impl Container {
    /// The file's code as one program. The error says why there is none.
    pub fn unpack<'t>(self, path: &RelPath, text: &'t str) -> Result<Code<'t>, String> {
        match self {
            Self::Vue => component::vue(path, text),
            Self::Svelte => component::svelte(path, text),
            Self::Astro => Ok(component::astro(path, text)),
            Self::Jupyter => Ok(Notebook::jupyter(text)?.into_python(text)),
            Self::Databricks => Ok(Notebook::databricks(text).into_python(text)),
        }
    }

    pub fn has_cells(self) -> bool {
        matches!(self, Self::Jupyter | Self::Databricks)
    }

    /// `None` if the file is not a notebook, or cannot be read.
    pub fn notebook(self, text: &str) -> Option<Notebook> {
        match self {
            Self::Jupyter => Notebook::jupyter(text).ok(),
            Self::Databricks => Some(Notebook::databricks(text)),
            Self::Vue | Self::Svelte | Self::Astro => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    const MARKUP: &str = "<template>|</template>|<script>|<script setup>|</script>|<Card|<p|</p>|<|>|/>|<!--|-->|---|\
        {|}|{{|}}|(|)|[|]|\"|'|`|${|/|//|/*|\\|=|,|:|.|;| |\n|é|a|&amp;| v-for=\"| in | #a=\"| @a=\"| :é| v-pre| let:| use:|\
        {#each | as |{#snippet |{#await | then |{:else}|{/each}|{@const |export default |methods:|mixins:|setup()|class ";
    const CELL: &str =
        r#"%|%%|!|?|%run |%time |-n |pip |a|é|=| |(|)|'|'''|#|\"|\\|\n|\r|\t|\u00e9|\ud83d|\ude00|\u|\é|",""#;
    const SOURCE: &str = "# MAGIC|# COMMAND ----------|\n|\n| |\u{a0}|%run|%sql|%time|./a|é|\"|\\|(|=|!";

    fn text_of(pieces: &'static str) -> impl Strategy<Value = String> {
        prop::collection::vec(select(pieces.split('|').collect::<Vec<_>>()), 0..24).prop_map(|pieces| pieces.concat())
    }

    fn assert_stays_within(container: Container, text: &str) {
        if let Ok(code) = container.unpack("a/b.c".into(), text) {
            let offsets = 0..=code.text.len() as u32;
            let places = offsets.flat_map(|at| [code.origins.start_in_file(at), code.origins.end_in_file(at)]);
            assert!(places.map(|at| at as usize).chain(code.flaw).all(|at| at <= text.len()), "{text:?}");
        }
        if let Some(notebook) = container.notebook(text) {
            assert!(notebook.lines().all(|line| line.place().end as usize <= text.len()), "{text:?}");
            let mut lines = (0..=text.len() as u32).filter_map(|at| notebook.line_at(at));
            assert!(lines.all(|(line, column)| line.text.is_char_boundary(column)), "{text:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_code_of_any_component_lies_within_it(text in text_of(MARKUP)) {
            for container in [Container::Vue, Container::Svelte, Container::Astro] {
                assert_stays_within(container, &text);
            }
            assert_stays_within(Container::Vue, &format!("<template>{text}</template>"));
            assert_stays_within(Container::Vue, &format!("<script>export default {{ {text} }}</script>"));
        }

        #[test]
        fn the_code_of_any_notebook_lies_within_it(cell in text_of(CELL), source in text_of(SOURCE), cut in 0..99_usize) {
            let text = format!(r#"{{"cells": [{{"cell_type": "code", "source": ["{cell}"]}}]}}"#);
            assert_stays_within(Container::Jupyter, &text);
            assert_stays_within(Container::Jupyter, &text[..text.floor_char_boundary(cut)]);
            assert_stays_within(Container::Databricks, &source);
        }
    }
}
