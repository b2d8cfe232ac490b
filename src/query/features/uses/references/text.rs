//! The text form of a symbol's references.

use std::fmt::{self, Display, Formatter};

use super::{Reference, References};
use crate::query::answer::{counted, joined};

impl Display for References {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}", self.symbol)?;
        if !self.symbol.signature.is_empty() {
            writeln!(out, "  {}", self.symbol.signature)?;
        }
        if self.family.total > 0 {
            let others = counted(self.family.total, "other definition");
            write!(out, "Its override family has {others}:\n{}", self.family)?;
        }
        self.write_references(out)?;
        let sites = counted(self.possible.total, "unresolved site");
        match self.possible.total {
            0 => Ok(()),
            _ if self.repeats_possible => writeln!(out, "Possibly also the {sites} above."),
            _ => write!(out, "Possibly also {sites} named `{}`:\n{}", self.symbol.name, self.possible),
        }
    }
}

impl References {
    fn write_references(&self, out: &mut Formatter) -> fmt::Result {
        let total = self.references.total;
        if total == 0 {
            return writeln!(
                out,
                "{}",
                if self.is_used { "It has references, but none is selected." } else { "No known references." }
            );
        }
        let tests =
            (self.in_tests > 0).then(|| format!("{} outside tests, {} in tests", total - self.in_tests, self.in_tests));
        let is_value = self.references.items.iter().any(|reference| reference.site.access.is_some());
        let writes = is_value.then(|| counted(self.writes, "write"));
        let details = joined(tests.into_iter().chain(writes));
        writeln!(
            out,
            "{}{}:",
            counted(total, "reference"),
            if details.is_empty() { details } else { format!(" ({details})") }
        )?;
        let mut previous = None;
        let alike = self.references.items.chunk_by(|a, b| a.target == b.target && a.site.reads_as(&b.site));
        for Reference { site, target } in alike.map(|alike| &alike[0]) {
            let label =
                if *target == self.symbol.qualified { &site.within } else { &format!("{} -> {target}", site.within) };
            site.write(previous.replace(site), label, out)?;
        }
        self.references.write_rest(out)
    }
}
