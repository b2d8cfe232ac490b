//! The text forms of the status, the diagnosis and the list of languages.

use std::fmt::{self, Display, Formatter};

use super::doctor::{Diagnosis, LanguageDiagnosis, ServerDiagnosis};
use super::languages::{LanguageSupport, Languages, ServerSupport};
use super::status::{LanguageStatus, ServerStatus, SettingsStatus, Status};
use crate::index::ServerReport;
use crate::query::answer::counted;
use crate::store::Coverage;

impl Display for Status {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let files = self.languages.iter().map(|language| language.files as usize).sum();
        writeln!(out, "{}: {}, {}", self.root, counted(files, "file"), counted(self.symbols as usize, "symbol"))?;
        if files == 0 {
            writeln!(out, "No source file was found. Check --root, the ignore files and `exclude` in callweave.toml.")?;
        } else {
            writeln!(
                out,
                "{:<12}{:>7}{:>9}{:>9}{:>9}{:>10}{:>12}",
                "", "files", "calls", "server", "scope", "inferred", "unresolved"
            )?;
        }
        for LanguageStatus { language, files, calls } in &self.languages {
            let (total, Coverage { server, scope, inferred, unresolved }) = (calls.total(), calls);
            writeln!(out, "{language:<12}{files:>7}{total:>9}{server:>9}{scope:>9}{inferred:>10}{unresolved:>12}")?;
        }
        for SettingsStatus { language, files, keys } in &self.settings {
            writeln!(out, "{language:<12}{files:>7}  settings, with {}", counted(*keys as usize, "key"))?;
        }
        let (unasked, asked): (Vec<_>, Vec<_>) =
            self.servers.iter().partition(|it| it.report == ServerReport::default());
        if !unasked.is_empty() {
            let languages: Vec<_> = unasked.iter().map(|status| status.language.as_str()).collect();
            writeln!(out, "{}: syntax only; `callweave index` asks a language server", languages.join(", "))?;
        }
        for ServerStatus { language, waiting_files, report, gains, cost } in asked {
            let waiting = counted(*waiting_files as usize, "file");
            match &report.server {
                Some(server) if *waiting_files == 0 => writeln!(out, "{language}: settled with {server}")?,
                Some(server) => {
                    writeln!(out, "{language}: {waiting} still to ask {server} about; `callweave index` does that")?
                }
                None => writeln!(out, "{language}: syntax only")?,
            }
            if cost.questions > 0 {
                let (questions, seconds) =
                    (counted(cost.questions as usize, "question"), cost.milliseconds as f64 / 1e3);
                write!(
                    out,
                    "  added {}, corrected {}, for {questions} in {seconds:.1} s",
                    gains.added, gains.corrected
                )?;
                match cost.skipped {
                    0 => writeln!(out)?,
                    skipped => writeln!(out, "; skipped {skipped} of a kind that had stopped changing answers")?,
                }
            }
            report.problems.iter().try_for_each(|problem| writeln!(out, "  {problem}"))?;
        }
        self.notes.items.iter().try_for_each(|note| writeln!(out, "Note: {note}"))?;
        self.notes.write_rest(out)
    }
}

impl Display for Diagnosis {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let trust = if self.trusted { "trusted" } else { "not trusted: servers run none of its code" };
        writeln!(out, "Project: {} ({trust})\nIndex:   {}", self.root, self.index)?;
        self.confinement.iter().try_for_each(|confinement| writeln!(out, "Servers: {confinement}"))?;
        self.model.iter().try_for_each(|model| writeln!(out, "Model:   {model}"))?;
        for LanguageDiagnosis { language, in_project, servers, problems } in &self.languages {
            let is_served = servers.iter().any(|server| server.missing.is_none());
            if !(*in_project || is_served) {
                continue;
            }
            writeln!(out, "\n{language}{}", if *in_project { "" } else { " (not in this project)" })?;
            for (at, ServerDiagnosis { name, program, version, missing, needs_trust }) in servers.iter().enumerate() {
                let unless = if *needs_trust { "; it starts only after `callweave trust`" } else { "" };
                match (program, version, missing) {
                    (Some(program), Some(version), _) => {
                        writeln!(out, "  found    {name} {version} at {program}{unless}")?
                    }
                    (Some(program), ..) => writeln!(out, "  found    {name} at {program}{unless}")?,
                    (.., Some(problem)) if !is_served && at == 0 => writeln!(out, "  missing  {problem}")?,
                    _ => writeln!(out, "  missing  {name}")?,
                }
            }
            problems.iter().try_for_each(|problem| writeln!(out, "  problem  {problem}"))?;
        }
        writeln!(out, "\n`callweave languages` lists the other languages and their servers.")
    }
}

impl Display for Languages {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for LanguageSupport { name, title, built_in, files, gets, checked, servers } in &self.languages {
            writeln!(out, "{title} ({name}{}): {}", if *built_in { "" } else { ", added" }, files.join(" "))?;
            let servers = servers.iter().map(ServerSupport::to_string).collect::<Vec<_>>().join(", ");
            let rows = [("gets", gets), ("checked", checked), ("servers", &servers)];
            let mut rows = rows.into_iter().filter(|(_, text)| !text.is_empty());
            rows.try_for_each(|(label, text)| writeln!(out, "  {label:<9}{text}"))?;
        }
        Ok(())
    }
}

impl Display for ServerSupport {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match (self.tested, self.is_started) {
            (true, _) => write!(out, "{}", self.name),
            (false, true) => write!(out, "{} (untested)", self.name),
            (false, false) => write!(out, "{} (untested, never started)", self.name),
        }
    }
}
