//! The text form of call paths.

use std::fmt::{self, Display, Formatter};

use super::ends::{Ends, Origin, OriginReason, Stop};
use super::forward::StopReason;
use super::{CallChain, CallPath, Step};
use crate::query::answer::{List, Site, counted, joined, write_excerpts};
use crate::query::features::uses::Call;

impl Display for CallChain {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return Ok(()) };
        let steps = counted(self.0.len(), if self.0.iter().any(|step| step.arm.is_some()) { "step" } else { "call" });
        writeln!(out, "{} reaches {} in {steps}:", first.call.caller.qualified, last.call.callee)?;
        let mut previous = None;
        let mut pending_arm: Option<&Site> = None;
        for Step { call: Call { caller, callee, site, .. }, arm, alternatives } in &self.0 {
            // A short arm is on the line of its call, which is shown once.
            let is_on_arm = pending_arm.take_if(|arm| arm.line == site.line).is_some();
            write_arm(out, pending_arm, &mut previous)?;
            let taking = if is_on_arm { " takes it," } else { "" };
            site.write(previous.replace(site), &format!("{}{taking} -> {}", caller.qualified, callee.qualified), out)?;
            if !alternatives.is_empty() {
                let others =
                    joined(alternatives.items.iter().map(|it| format!("{} ({}:{})", it.qualified, it.file, it.line)));
                let more = alternatives.total - alternatives.items.len();
                writeln!(
                    out,
                    "      or {others}{}",
                    if more > 0 { format!(" or {more} more") } else { String::new() }
                )?;
            }
            pending_arm = arm.as_ref();
        }
        write_arm(out, pending_arm, &mut previous)
    }
}

fn write_arm<'a>(out: &mut Formatter, arm: Option<&'a Site>, previous: &mut Option<&'a Site>) -> fmt::Result {
    arm.map_or(Ok(()), |arm| arm.write(previous.replace(arm), &format!("{} takes it", arm.within), out))
}

impl Display for CallPath {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if !self.path.0.is_empty() {
            write!(out, "{}{}", self.path, if self.definitions.is_empty() { "" } else { "\n" })?;
            return write_excerpts(&self.definitions, out);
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
                StopReason::Arm => "takes a message, in this arm only",
                StopReason::Unresolved => "makes an unresolved call",
            };
            site.write(previous.replace(site), &format!("{} {reason}", site.within), out)?;
        }
        write_heading(out, "Back from the goal, it ended at", &self.backward)?;
        for Origin { symbol, reason, has_known_callers, site } in &self.backward.items {
            write!(out, "  {symbol}{}", if *has_known_callers { "" } else { ", with no known caller" })?;
            if let Some(Site { file, line, cell, source, .. }) = site {
                let file = if *file == symbol.file { "line ".to_owned() } else { format!("{file}:") };
                match reason {
                    // The start's side shows that line.
                    OriginReason::Possible => write!(out, ", perhaps called at {file}{line}{cell}"),
                    OriginReason::Closure => write!(out, ", in a closure at {file}{line}{cell}: {source}"),
                    _ => write!(out, ", named at {file}{line}{cell}: {source}"),
                }?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

fn write_heading<T>(out: &mut Formatter, heading: &str, ends: &List<T>) -> fmt::Result {
    match (ends.items.len(), ends.total) {
        (0, _) => Ok(()),
        (shown, total) if shown == total => writeln!(out, "{heading}:"),
        (_, total) => writeln!(out, "{heading} {total} places, most likely:"),
    }
}
