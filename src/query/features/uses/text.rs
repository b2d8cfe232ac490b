//! The text forms of call graphs and dependencies.

use std::fmt::{self, Display, Formatter};

use super::calls::{Call, CallGraph, Calls};
use super::dependencies::{Dependencies, Dependency};
use crate::query::answer::{Definition, counted, joined};

impl Display for CallGraph {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}", self.symbol)?;
        if let Some(callers) = &self.callers {
            callers.write(out, "callers", "Called from", |call| match call.depth {
                1 if call.callee.qualified == self.symbol.qualified => call.caller.qualified.clone(),
                _ => format!("{} -> {}", call.caller.qualified, call.callee.qualified),
            })?;
            callers.write_unresolved(out, "Possibly also", &format!("named `{}`", self.symbol.name))?;
            if let Some(sites) = &callers.unfollowed {
                write!(out, "Possibly also through {} from which it was not followed", counted(sites.total, "place"))?;
                // The places are worth their room where they are the only lead.
                if callers.calls.total == 0 {
                    write!(out, ":\n{sites}")
                } else {
                    writeln!(out, "; see its references.")
                }?;
            }
        }
        if let Some(callees) = &self.callees {
            callees.write(out, "callees in the project", "Calls, in", |call| {
                let caller = if call.caller.qualified == self.symbol.qualified { "" } else { &call.caller.qualified };
                let Definition { qualified, file, line, cell, .. } = &call.callee;
                format!("{caller} -> {qualified} ({file}:{line}{cell})").trim_start().to_owned()
            })?;
            if !callees.libraries.is_empty() {
                writeln!(out, "Calls into libraries: {}", joined(&callees.libraries.items))?;
                callees.libraries.write_rest(out)?;
            }
            callees.write_unresolved(out, "It also makes", "whose target is not known")?;
        }
        Ok(())
    }
}

impl Calls {
    fn write(&self, out: &mut Formatter, absent: &str, heading: &str, label: impl Fn(&Call) -> String) -> fmt::Result {
        match self.calls.total {
            0 if self.are_all_hidden => writeln!(out, "The filters hide all its {absent}.")?,
            0 => writeln!(out, "No known {absent}.")?,
            total => writeln!(out, "{heading} {}:", counted(total, "place"))?,
        }
        let mut previous: Option<&Call> = None;
        for call in &self.calls.items {
            if previous.map_or(1, |previous| previous.depth) != call.depth {
                writeln!(out, "At depth {}:", call.depth)?;
                previous = None;
            }
            call.site.write(previous.map(|previous| &previous.site), &label(call), out)?;
            previous = Some(call);
        }
        self.calls.write_rest(out)?;
        if self.has_deeper {
            writeln!(out, "  (counted to depth {}; later pages go deeper)", self.counted_to_depth)?;
        }
        Ok(())
    }

    fn write_unresolved(&self, out: &mut Formatter, before: &str, after: &str) -> fmt::Result {
        match self.unresolved.total {
            0 => Ok(()),
            total => write!(out, "{before} {} {after}:\n{}", counted(total, "unresolved call"), self.unresolved),
        }
    }
}

impl Display for Dependencies {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}\nImports {} of the project", self.file, counted(self.imports.total, "file"))?;
        for Dependency { file, line, cell } in &self.imports.items {
            writeln!(out, "  {file} (line {line}{cell})")?;
        }
        self.imports.write_rest(out)?;
        if self.outside.total > 0 {
            writeln!(out, "From outside the index: {}", self.outside.items.join(", "))?;
            self.outside.write_rest(out)?;
        }
        writeln!(out, "Imported by {}", counted(self.imported_by.total, "file"))?;
        for Dependency { file, line, cell } in &self.imported_by.items {
            writeln!(out, "  {file}:{line}{cell}")?;
        }
        self.imported_by.write_rest(out)
    }
}
