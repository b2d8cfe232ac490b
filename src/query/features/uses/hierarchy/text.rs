//! The text form of a hierarchy.

use std::fmt::{self, Display, Formatter};

use super::{Hierarchy, Relative};
use crate::base::{Evidence, Via};
use crate::query::answer::{Definition, List, counted, joined, marks};

/// Deeper types are indented no further, or a long chain would take room in the square of its length.
const MAX_INDENT: u32 = 8;

impl Display for Hierarchy {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}", self.symbol)?;
        if !self.symbol.kind.is_type() {
            self.write(
                &self.overridden,
                "Overrides or implements",
                "method",
                "It overrides no method of the project.",
                out,
            )?;
            return self.write(&self.overrides, "Overridden or implemented by", "method", "No known overrides.", out);
        }
        let none = if self.library_supertypes.is_empty() { "No known supertypes." } else { "" };
        self.write(&self.supertypes, "Has", "supertype", none, out)?;
        if !self.library_supertypes.is_empty() {
            writeln!(out, "Supertypes from libraries: {}", joined(&self.library_supertypes))?;
        }
        self.write(&self.subtypes, "Has", "subtype", "No known subtypes.", out)
    }
}

impl Hierarchy {
    fn write(&self, list: &List<Relative>, verb: &str, noun: &str, none: &str, out: &mut Formatter) -> fmt::Result {
        match list.total {
            0 if none.is_empty() => {}
            0 => writeln!(out, "{none}")?,
            total => writeln!(out, "{verb} {}:", counted(total, noun))?,
        }
        let mut previous = &self.symbol.file;
        for relative @ Relative { symbol: Definition { qualified, kind, file, line, cell, .. }, overrides, .. } in
            &list.items
        {
            let indent = "  ".repeat(relative.depth.min(MAX_INDENT) as usize);
            let path = if std::mem::replace(&mut previous, file) == file { file.file_name() } else { file.as_str() };
            write!(out, "{indent}{qualified} ({kind}) {path}:{line}{cell}{}", relative.marks())?;
            let own = overrides.items.iter().map(|it| format!("{} ({}){}", it.symbol.name, it.symbol.line, it.marks()));
            let more = Some(overrides.total - overrides.items.len()).filter(|&more| more > 0);
            let own = joined(own.chain(more.map(|more| format!("and {more} more"))));
            writeln!(out, "{}{own}", if own.is_empty() { "" } else { ", overrides " })?;
        }
        list.write_rest(out)
    }
}

impl Relative {
    fn marks(&self) -> String {
        marks(None, Via::Direct, self.evidence.unwrap_or(Evidence::Scope))
    }
}
