//! The text form of call paths.

use std::fmt::{self, Display, Formatter};

use super::ends::{Ends, Origin, Stop, StopReason};
use super::{CallChain, CallPath, Step};
use crate::query::answer::{List, counted};
use crate::query::features::uses::Call;

impl Display for CallChain {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return Ok(()) };
        let steps = counted(self.0.len(), if self.0.iter().any(|step| step.arm.is_some()) { "step" } else { "call" });
        writeln!(out, "{} reaches {} in {steps}:", first.call.caller.qualified, last.call.callee)?;
        let mut previous = None;
        for Step { call: Call { caller, callee, site, .. }, arm } in &self.0 {
            site.write(previous.replace(site), &format!("{} -> {}", caller.qualified, callee.qualified), out)?;
            if let Some(arm) = arm {
                arm.write(previous.replace(arm), &format!("{} takes it", arm.within), out)?;
            }
        }
        Ok(())
    }
}

impl Display for CallPath {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if !self.path.0.is_empty() {
            return self.path.fmt(out);
        }
        let searched = counted(self.reached, "symbol");
        writeln!(
            out,
            "{}\nNo known call path; {searched} searched. A callback or framework may still connect them.",
            self.from
        )?;
        if self.is_reversible {
            writeln!(out, "There is a path the other way.")?;
        }
        if self.unresolved.total > 0 {
            let calls = counted(self.unresolved.total, "unresolved call");
            write!(out, "Possibly through {calls} of that name:\n{}", self.unresolved)?;
        }
        self.ends.as_ref().map_or(Ok(()), |ends| ends.fmt(out))
    }
}

impl Display for Ends {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_heading(out, "From the start, the search ended at", &self.forward)?;
        let mut previous = None;
        for Stop { reason, site } in &self.forward.items {
            let reason = match reason {
                StopReason::Indirect => "calls a value",
                StopReason::Message => "sends what no known arm takes",
                StopReason::Unresolved => "makes an unresolved call",
            };
            site.write(previous.replace(site), &format!("{} {reason}", site.within), out)?;
        }
        write_heading(out, "Back from the goal, it ended at", &self.backward)?;
        for Origin { symbol, has_known_callers, named_at } in &self.backward.items {
            write!(out, "  {symbol}{}", if *has_known_callers { "" } else { ", with no known caller" })?;
            match named_at {
                Some(site) if site.file == symbol.file => {
                    writeln!(out, ", named at line {}{}: {}", site.line, site.cell, site.source)
                }
                Some(site) => writeln!(out, ", named at {}:{}{}: {}", site.file, site.line, site.cell, site.source),
                None => writeln!(out),
            }?;
        }
        Ok(())
    }
}

fn write_heading<T>(out: &mut Formatter, heading: &str, ends: &List<T>) -> fmt::Result {
    match (ends.items.len(), ends.total) {
        (0, _) => Ok(()),
        (shown, total) if shown == total => writeln!(out, "{heading}:"),
        (_, total) => writeln!(out, "{heading} {total} places, of which the likeliest are:"),
    }
}
