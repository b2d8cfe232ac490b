//! The text form of an impact.

use std::fmt::{self, Display, Formatter};

use super::risk::Risk;
use super::spread::Relation;
use super::{Affected, Gone, Impact, Link, Redeclared, Unanalysed};
use crate::query::answer::counted;

impl Impact {
    pub fn is_change(&self) -> bool {
        self.changed.total + self.removed.total + self.redeclared.total > 0
    }

    pub fn summary(&self) -> String {
        let unknown = match self.unanalysed.len() {
            0 => String::new(),
            count => format!(" {} could not be analysed.", counted(count, "changed file")),
        };
        if !self.is_change() {
            return if unknown.is_empty() {
                "No symbol has changed.".to_owned()
            } else {
                format!("The risk is not known.{unknown}")
            };
        }
        let bound = if self.is_complete { "" } else { "at least " };
        let (changed, affected) =
            (counted(self.changed.total + self.removed.total, "symbol"), counted(self.affected.total, "other"));
        format!(
            "Risk {:.2}. The change touches {changed}, and reaches {bound}{affected} in {}.{unknown}",
            self.risk,
            counted(self.affected_files, "file")
        )
    }

    /// `None` if there is no change to test.
    pub fn tests_heading(&self) -> Option<String> {
        Some(match (self.tests.tests.total, self.is_complete) {
            (0, _) if !self.is_change() => return None,
            (0, true) => "No test found. One may still get there in a way that the graph does not show.".to_owned(),
            (0, false) => "No test found nearby; `callweave tests` searches further.".to_owned(),
            (total, true) => format!("{}, the likeliest first:", counted(total, "test")),
            (total, false) => {
                format!("At least {}, the likeliest first; `callweave tests` finds all:", counted(total, "test"))
            }
        })
    }
}

impl Display for Impact {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}", self.summary())?;
        let heading = |out: &mut Formatter, total, text| if total > 0 { writeln!(out, "{text}:") } else { Ok(()) };
        heading(out, self.removed.total, "Deleted or renamed")?;
        for gone in &self.removed.items {
            write!(out, "  {} ({}) {}", gone.qualified, gone.kind, gone.file)?;
            match gone.dangling.total {
                0 if gone.mentions.total > 0 => writeln!(out, ", whose name is still written")?,
                0 => writeln!(out, ", with no known use left")?,
                total => write!(out, ", leaving {} of its name dangling:\n{}", counted(total, "use"), gone.dangling)?,
            }
            gone.mentioned(str::to_owned).map_or(Ok(()), |mentioned| writeln!(out, "    {mentioned}"))?;
        }
        self.removed.write_rest(out)?;
        heading(out, self.redeclared.total, "Changed parameters")?;
        for Redeclared { qualified, kind, file, misfits } in &self.redeclared.items {
            write!(
                out,
                "  {qualified} ({kind}) {file}, no longer fitting {}:\n{misfits}",
                counted(misfits.total, "call")
            )?;
        }
        self.redeclared.write_rest(out)?;
        heading(out, self.changed.total, "Changed, by risk")?;
        for changed in &self.changed.items {
            let parts = if changed.risk.parts.is_empty() { String::new() } else { format!(": {}", changed.risk) };
            writeln!(out, "  {:.2} {}{parts}", changed.risk.risk, changed.symbol)?;
        }
        self.changed.write_rest(out)?;
        heading(out, self.affected.total, "Affected, by score")?;
        for affected in &self.affected.items {
            writeln!(out, "  {:.2} {}: {}", affected.score, affected.symbol, affected.explanation(str::to_owned))?;
        }
        self.affected.write_rest(out)?;
        self.tests_heading().map_or(Ok(()), |heading| writeln!(out, "{heading}"))?;
        self.tests.to_string().lines().try_for_each(|id| writeln!(out, "  {id}"))?;
        self.tests.tests.write_rest(out)
    }
}

impl Gone {
    /// "Mentioned at a:1, b:2", with each place as `spell` writes it.
    pub fn mentioned(&self, spell: fn(&str) -> String) -> Option<String> {
        let places: Vec<_> = self.mentions.items.iter().map(|it| spell(&format!("{}:{}", it.file, it.line))).collect();
        let more = match self.mentions.total - places.len() {
            0 => String::new(),
            more => format!(" and {}", counted(more, "more line")),
        };
        (self.mentions.total > 0).then(|| format!("Mentioned at {}{more}", places.join(", ")))
    }
}

impl Display for Unanalysed {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} could not be analysed: {}.", self.file, self.reason)
    }
}

impl Affected {
    /// "calls b, which uses c", with each name as `spell` writes it.
    pub fn explanation(&self, spell: fn(&str) -> String) -> String {
        let each = self.chain.iter().map(|Link { relation, is_guess, symbol }| {
            let verb = match relation {
                Relation::Calls => "calls",
                Relation::Dispatches => "dispatches to",
                Relation::Triggers => "triggers",
                Relation::Contains => "contains",
                Relation::Shares => "runs within",
                Relation::Uses => "uses",
                Relation::Overrides => "overrides or is overridden by",
                Relation::Imports => "imports",
            };
            format!("{}{verb} {}", if *is_guess { "probably " } else { "" }, spell(symbol))
        });
        each.collect::<Vec<_>>().join(", which ")
    }
}

impl Display for Risk {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let parts = self.parts.iter().map(|part| format!("{} +{:.2}", part.reason, part.share));
        out.write_str(&parts.collect::<Vec<_>>().join(", "))
    }
}
