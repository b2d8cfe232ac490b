//! The text form of call paths.

use std::fmt::{self, Display, Formatter};

use super::{CallChain, CallPath};
use crate::query::answer::counted;
use crate::query::features::uses::Call;

impl Display for CallChain {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return Ok(()) };
        writeln!(out, "{} reaches {} in {}:", first.caller.qualified, last.callee, counted(self.0.len(), "call"))?;
        let mut previous = None;
        self.0.iter().try_for_each(|Call { caller, callee, site, .. }| {
            site.write(previous.replace(site), &format!("{} -> {}", caller.qualified, callee.qualified), out)
        })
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
        match self.unresolved.total {
            0 => Ok(()),
            total => {
                write!(out, "Possibly through {} of that name:\n{}", counted(total, "unresolved call"), self.unresolved)
            }
        }
    }
}
