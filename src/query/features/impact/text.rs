//! The text forms of an impact and of a selection of tests.

use std::fmt::{self, Display, Formatter};

use rustc_hash::FxHashSet;

use super::change_set::Unanalysed;
use super::dependents::DependencyKind;
use super::report::{AffectedSymbol, ChainLink, Impact, RedeclaredSymbol, RemovedSymbol};
use super::risk::Risk;
use super::selection::{SelectedTest, Suite, TestSelection};
use crate::base::SymbolKind;
use crate::query::answer::counted;
use crate::query::runners::script;

impl Impact {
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
        for removed in &self.removed.items {
            write!(out, "  {} ({}) {}", removed.qualified, removed.kind, removed.file)?;
            match removed.dangling.total {
                0 if removed.mentions.total > 0 => writeln!(out, ", whose name is still written")?,
                0 => writeln!(out, ", with no known use left")?,
                total => {
                    write!(out, ", leaving {} of its name dangling:\n{}", counted(total, "use"), removed.dangling)?
                }
            }
            removed.mentioned(str::to_owned).map_or(Ok(()), |mentioned| writeln!(out, "    {mentioned}"))?;
        }
        self.removed.write_rest(out)?;
        heading(out, self.redeclared.total, "Changed parameters")?;
        for RedeclaredSymbol { qualified, kind, file, misfits } in &self.redeclared.items {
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
        for SelectedTest { id, symbol, .. } in &self.tests.tests.items {
            // Some runners take a whole file, whose name does not tell its tests apart.
            match id == symbol.file.as_str() && symbol.kind == SymbolKind::Test {
                true => writeln!(out, "  {id}:{} {}", symbol.line, symbol.name)?,
                false => writeln!(out, "  {id}")?,
            }
        }
        self.tests.tests.write_rest(out)
    }
}

impl RemovedSymbol {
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

impl AffectedSymbol {
    /// "calls b, which uses c", with each name as `spell` writes it.
    pub fn explanation(&self, spell: fn(&str) -> String) -> String {
        let each = self.chain.iter().map(|ChainLink { relation, is_guess, symbol }| {
            let verb = match relation {
                DependencyKind::Calls => "calls",
                DependencyKind::Dispatches => "dispatches to",
                DependencyKind::Triggers => "triggers",
                DependencyKind::Contains => "contains",
                DependencyKind::Shares => "runs within",
                DependencyKind::Uses => "uses",
                DependencyKind::Overrides => "overrides or is overridden by",
                DependencyKind::Imports => "imports",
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

impl TestSelection {
    /// The commands as one script, which fails if any of them does.
    pub fn script(&self) -> String {
        script(&self.commands)
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let suites = self.suites.iter().map(|Suite { folder, cause, .. }| {
            let package = if folder.is_root() { "the project" } else { folder.as_str() };
            format!("What {cause} affects is not known, so all tests of {package} that may depend on it are selected.")
        });
        let unknown = (self.without_command > 0).then(|| {
            format!("No runner is known for {}, which no command runs.", counted(self.without_command, "test"))
        });
        suites.chain(unknown)
    }
}

impl Display for TestSelection {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut seen = FxHashSet::default();
        self.tests.items.iter().filter(|test| seen.insert(&test.id)).try_for_each(|test| writeln!(out, "{}", test.id))
    }
}
