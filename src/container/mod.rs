//! Takes the code out of a file that holds other things too. Pure, and knows nothing of grammars or queries.

mod code;
mod component;
mod notebook;

use serde::Deserialize;

pub use code::Code;
pub use notebook::Notebook;

/// A kind of file that has code inside it. `adapter.toml` selects one by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Container {
    Vue,
    Svelte,
    Astro,
    Jupyter,
    Databricks,
}

impl Container {
    /// The file as one program, or why it is none.
    pub fn unpack<'t>(self, path: &str, text: &'t str) -> Result<Code<'t>, String> {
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

    /// `None` for what has no cells, or cannot be read.
    pub fn notebook(self, text: &str) -> Option<Notebook> {
        match self {
            Self::Jupyter => Notebook::jupyter(text).ok(),
            Self::Databricks => Some(Notebook::databricks(text)),
            Self::Vue | Self::Svelte | Self::Astro => None,
        }
    }
}
