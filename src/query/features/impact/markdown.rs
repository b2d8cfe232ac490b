//! An impact as a review comment. Whatever comes from the code is in a code span, where it can do nothing.

use std::fmt::{self, Display, Formatter};

use super::report::Impact;
use crate::query::answer::{Answer, Definition, List, Site, counted};

pub struct Markdown<'a>(pub &'a Answer<Impact>);

impl Display for Markdown<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "### Impact of this change\n")?;
        match self.0.matches.first() {
            Some(impact) => write_impact(impact, out)?,
            None => return writeln!(out, "{}", code(self.0.to_string().trim())),
        }
        self.0.notes.iter().try_for_each(|note| writeln!(out, "\nNote: {}", code(note)))
    }
}

fn write_impact(impact: &Impact, out: &mut Formatter) -> fmt::Result {
    writeln!(out, "{}", impact.summary())?;
    section(out, "Deleted or renamed", &impact.removed, |removed| {
        let mentioned = removed.mentioned(code).map(|mentioned| format!("\n  - {mentioned}")).unwrap_or_default();
        let (uses, sites) = (counted(removed.dangling.total, "known use"), nested(&removed.dangling));
        format!(
            "{} in {} leaves {uses} dangling{sites}{mentioned}",
            code(&removed.qualified),
            code(removed.file.as_str())
        )
    })?;
    section(out, "Changed parameters", &impact.redeclared, |it| {
        let (calls, sites) = (counted(it.misfits.total, "call"), nested(&it.misfits));
        format!("{} in {} no longer fits {calls}{sites}", code(&it.qualified), code(it.file.as_str()))
    })?;
    section(out, "Changed, by risk", &impact.changed, |changed| {
        format!("**{:.2}** {} {}", changed.risk.risk, place(&changed.symbol), changed.risk).trim_end().to_owned()
    })?;
    section(out, "Affected", &impact.affected, |affected| {
        format!("{} {}", place(&affected.symbol), affected.explanation(code))
    })?;
    match impact.tests_heading() {
        Some(heading) if impact.tests.tests.total == 0 => writeln!(out, "\n{heading}"),
        heading => {
            section(out, heading.unwrap_or_default().trim_end_matches(':'), &impact.tests.tests, |test| code(&test.id))
        }
    }
}

fn section<T>(out: &mut Formatter, heading: &str, list: &List<T>, entry: impl Fn(&T) -> String) -> fmt::Result {
    if list.total > 0 {
        writeln!(out, "\n#### {heading}\n")?;
    }
    list.items.iter().try_for_each(|item| writeln!(out, "- {}", entry(item)))?;
    match list.total - list.items.len() {
        0 => Ok(()),
        more => writeln!(out, "- and {more} more"),
    }
}

fn nested(sites: &List<Site>) -> String {
    sites.items.iter().map(|it| format!("\n  - {}", code(&format!("{}:{}{}", it.file, it.line, it.cell)))).collect()
}

fn place(symbol: &Definition) -> String {
    format!("{} ({})", code(&symbol.qualified), code(&format!("{}:{}{}", symbol.file, symbol.line, symbol.cell)))
}

/// A span ends only at as many backticks as opened it, or at the end of its paragraph.
fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or_default();
    let (fence, padding) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{padding}{}{padding}{fence}", text.replace(char::is_control, " "))
}
