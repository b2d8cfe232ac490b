//! The text form of a symbol that a search has found.

use std::fmt::{self, Display, Formatter};

use super::SymbolMatch;

impl Display for SymbolMatch {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { definition, is_exact } = self;
        writeln!(out, "{definition}{}", if *is_exact { "" } else { " [by words]" })?;
        let details = [&definition.signature, &definition.doc];
        details.iter().filter(|text| !text.is_empty()).try_for_each(|text| writeln!(out, "  {text}"))
    }
}
