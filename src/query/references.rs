//! Every use of a symbol.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use serde::Serialize;

use super::answer::{Definition, List, Site, counted};
use super::{Answer, Page, Snapshot};

#[derive(Debug, Serialize)]
pub struct References {
    pub symbol: Definition,
    pub references: List<Site>,
    /// Sites of the same name whose target is not known.
    pub possible: List<Site>,
}

pub fn references(snapshot: &Snapshot, query: &str, page: Page) -> Result<Answer<References>> {
    snapshot.answer_each(query, |symbol| {
        let known = snapshot.uses_of(symbol.id)?;
        let possible = snapshot.possible_uses_of(symbol.id, &known)?;
        Ok(References {
            symbol: snapshot.definition(symbol)?,
            references: snapshot.sites(known, page)?,
            possible: snapshot.sites(possible, page)?,
        })
    })
}

impl Display for References {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}", self.symbol)?;
        match self.references.total {
            0 => writeln!(out, "No known references.")?,
            total => write!(out, "{}:\n{}", counted(total, "reference"), self.references)?,
        }
        if self.possible.total > 0 {
            let sites = counted(self.possible.total, "unresolved site");
            write!(out, "Possibly also {sites} named `{}`:\n{}", self.symbol.name, self.possible)?;
        }
        Ok(())
    }
}
