//! The text form of a comparison with the language servers.

use std::fmt::{self, Display, Formatter};

use super::{Agreement, Example, Grade, GradeCounts, LanguageAgreement};

impl Display for Agreement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.languages.iter().try_for_each(|language| write!(out, "{language}"))?;
        if self.languages.len() > 1 {
            writeln!(out, "In all: {}", self.figures)?;
        }
        if self.examples.total > 0 {
            writeln!(out, "Disagreements, the worst first:")?;
        }
        self.examples.items.iter().try_for_each(|example| writeln!(out, "  {example}"))?;
        self.examples.write_rest(out)
    }
}

impl Display for LanguageAgreement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.report.server {
            None => writeln!(out, "{}: not judged, since no server ran", self.language)?,
            Some(server) => {
                writeln!(out, "{}, syntax against {server}: {}", self.language, self.figures)?;
                writeln!(out, "  {:<10}   agreed    wrong   missed  outside unjudged", "")?;
                self.by_evidence.iter().try_for_each(|(evidence, counts)| writeln!(out, "  {evidence:<10}{counts}"))?;
                writeln!(out, "  {:<10}{}", "all", self.calls)?;
            }
        }
        self.report.problems.iter().try_for_each(|problem| writeln!(out, "  {problem}"))
    }
}

impl Display for GradeCounts {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { agreed, wrong, missed, outside, unjudged } = self;
        write!(out, "{agreed:>9}{wrong:>9}{missed:>9}{outside:>9}{unjudged:>9}")
    }
}

impl Display for Example {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { grade, evidence, file, line, name, syntax, server } = self;
        let server = if server.is_empty() { "no function of the project".to_owned() } else { server.join(", ") };
        match grade {
            Grade::Missed => write!(out, "missed {file}:{line} `{name}` [{evidence}]: the server says {server}"),
            _ => write!(
                out,
                "wrong  {file}:{line} `{name}` [{evidence}]: the syntax says {}; the server says {server}",
                syntax.join(", ")
            ),
        }
    }
}
