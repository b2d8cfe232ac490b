//! Definitions by name.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use serde::Serialize;

use super::answer::Definition;
use super::{Answer, Page, Snapshot};
use crate::model::SymbolKind;

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Described(pub Definition);

impl Display for Described {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}", self.0)?;
        [&self.0.signature, &self.0.doc]
            .iter()
            .filter(|text| !text.is_empty())
            .try_for_each(|text| writeln!(out, "  {text}"))
    }
}

pub fn symbols(snapshot: &Snapshot, query: &str, kind: Option<SymbolKind>, page: Page) -> Result<Answer<Described>> {
    let mut found = snapshot.find(query)?;
    found.retain(|symbol| kind.is_none_or(|kind| kind == symbol.kind));
    let list = page.of(&found, |symbol| snapshot.definition(symbol).map(Described))?;
    let rest = fmt::from_fn(|out| list.write_rest(out)).to_string();
    let mut answer = snapshot.answer(query, list.total, list.items)?;
    answer.notes.splice(..0, Some(rest.trim().trim_matches(['(', ')']).to_owned()).filter(|rest| !rest.is_empty()));
    Ok(answer)
}
