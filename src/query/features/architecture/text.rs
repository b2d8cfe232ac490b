//! The text form of an `Architecture`.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use super::cycles::Cycle;
use super::flows::{Flow, Flows};
use super::hubs::{Bridge, Hub};
use super::modules::naming::braced;
use super::modules::packages::Package;
use super::modules::{Coupling, ModuleSummary};
use super::routes::ListedRoute;
use super::unused::{Unused, UnusedSymbol};
use super::{Architecture, Section, Sections};
use crate::base::RelPathBuf;
use crate::query::answer::{Definition, List, counted, joined, marks};
use crate::query::lookup::entry_points::EntryKind;

/// How many items of an inner list the overview shows, so that each entry takes one line.
const MAX_BRIEF_ITEMS: usize = 3;
/// A flow has a line to itself, and so has room for one more.
const MAX_BRIEF_STEPS: usize = MAX_BRIEF_ITEMS + 1;

impl Display for Architecture {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if let Some(health) = &self.health {
            return write!(out, "{health}");
        }
        let Sections { packages, modules, flows, hubs, bridges, cycles, routes, unused } = &self.sections;
        let is_brief = self.section == Section::Overview;
        let shown = modules
            .iter()
            .filter(|_| is_brief)
            .map(|it| it.offset.saturating_add(1)..=it.offset.saturating_add(it.items.len()))
            .next();
        let mut out = SectionWriter { out, is_brief, cited_modules: shown.unwrap_or(1..=usize::MAX) };
        out.summary(self)?;
        if let Some(packages) = packages {
            out.list("Packages, by their manifests, largest first", "", packages, SectionWriter::package)?;
        }
        if let Some(modules) = modules {
            out.list(
                "Modules: files that use each other, largest first",
                "No modules.",
                modules,
                SectionWriter::module,
            )?;
        }
        flows.iter().try_for_each(|flows| out.flows(flows))?;
        if let Some(hubs) = hubs {
            out.list(
                "Hubs: used by most files",
                "No hubs: nothing is used by several files.",
                hubs,
                SectionWriter::hub,
            )?;
        }
        if let Some(bridges) = bridges {
            out.list(
                "Bridges: calls between modules pass through them",
                "No bridges.",
                bridges,
                SectionWriter::bridge,
            )?;
        }
        if let Some(cycles) = cycles {
            out.list("Import cycles", "No import cycles.", cycles, SectionWriter::cycle)?;
        }
        if let Some(routes) = routes {
            out.list(&counted(routes.total, "route"), "No known routes.", routes, SectionWriter::route)?;
        }
        match (unused, self.section) {
            (Some(Unused { symbols, .. }), Section::PossiblyUsed) => {
                let heading =
                    format!("No known use of {}, but each is likely to be in use", counted(symbols.total, "symbol"));
                out.list(&heading, "No symbol is in doubt.", symbols, SectionWriter::unused_symbol)?;
            }
            (unused, _) => unused.iter().try_for_each(|unused| out.unused(unused))?,
        }
        if out.is_brief {
            let sections = Section::words()[1..].join(", ");
            writeln!(out.out, "\nFor more, give a folder's path, or a section: {sections}.")?;
        }
        Ok(())
    }
}

struct SectionWriter<'a, 'b> {
    out: &'a mut Formatter<'b>,
    is_brief: bool,
    /// The overview gives a module's number only if it also says what that module is.
    cited_modules: RangeInclusive<usize>,
}

impl SectionWriter<'_, '_> {
    fn summary(&mut self, whole: &Architecture) -> fmt::Result {
        let place = if whole.path.is_root() { "The project" } else { whole.path.as_str() };
        let languages = whole.languages.iter().map(|(language, files)| counted(*files, &format!("{language} file")));
        write!(self.out, "{place}: {}", joined(languages))?;
        if whole.other_files > 0 {
            write!(self.out, ", leaving out {}", counted(whole.other_files, "test or generated file"))?;
        }
        match whole.calls.unresolved {
            0 => writeln!(self.out, "."),
            unresolved => {
                writeln!(self.out, ". Of the index's {} calls, {unresolved} have no known target.", whole.calls.total())
            }
        }
    }

    fn list<T>(
        &mut self,
        heading: &str,
        absent: &str,
        list: &List<T>,
        item: fn(&mut Self, &T) -> fmt::Result,
    ) -> fmt::Result {
        let is_abridged = self.is_brief && list.offset == 0;
        match list.total {
            0 => return writeln!(self.out, "\n{absent}"),
            total if is_abridged && list.items.len() < total => {
                writeln!(self.out, "\n{heading} ({} of {total})", list.items.len())?
            }
            _ => writeln!(self.out, "\n{heading}")?,
        }
        list.items.iter().try_for_each(|each| item(self, each))?;
        if is_abridged { Ok(()) } else { list.write_rest(self.out) }
    }

    fn package(&mut self, Package { path, files, uses }: &Package) -> fmt::Result {
        let name = |path: &RelPathBuf| if path.is_root() { ".".to_owned() } else { path.to_string() };
        write!(self.out, "  {} ({})", name(path), counted(*files, "file"))?;
        let shown = if self.is_brief { uses.len().min(MAX_BRIEF_ITEMS) } else { uses.len() };
        if shown > 0 {
            write!(self.out, " uses {}", joined(uses[..shown].iter().map(name)))?;
        }
        writeln!(self.out, "{}", more(uses.len() - shown))
    }

    fn route(&mut self, ListedRoute { verb, path, alias, symbol, handlers }: &ListedRoute) -> fmt::Result {
        write!(self.out, "  {verb} {path}")?;
        alias.iter().try_for_each(|alias| write!(self.out, " ({alias})"))?;
        let place = |it: &Definition| format!("{} {}:{}", it.qualified, it.file, it.line);
        match &handlers[..] {
            [] => writeln!(self.out, " at {}:{}", symbol.file, symbol.line),
            _ => writeln!(self.out, " -> {}", joined(handlers.iter().map(place))),
        }
    }

    fn module(&mut self, module: &ModuleSummary) -> fmt::Result {
        let ModuleSummary { number, name, paths, key_symbols, uses, used_by, .. } = module;
        write!(self.out, "  #{number} {name} ({}", counted(module.files, "file"))?;
        if self.is_brief {
            write!(self.out, "): {}", joined(key_symbols.iter().take(MAX_BRIEF_ITEMS)))?;
            let cited = uses.items.iter().filter(|used| self.cited_modules.contains(&used.module));
            let cited: Vec<_> = cited.take(MAX_BRIEF_ITEMS).map(|used| format!("#{}", used.module)).collect();
            if !cited.is_empty() {
                write!(self.out, "; uses {}{}", joined(&cited), rest(uses, cited.len()))?;
            }
            return writeln!(self.out);
        }
        let cohesion = module.cohesion.map(|percent| format!(", {percent}% of its uses stay inside"));
        writeln!(self.out, ", {}{})", counted(module.symbols, "symbol"), cohesion.unwrap_or_default())?;
        let coupling = |Coupling { module, uses }: &Coupling| format!("#{module} ({uses})");
        let rows = [
            ("paths", if name.contains('…') { abridged_paths(paths, usize::MAX) } else { String::new() }),
            ("key symbols", key_symbols.join(", ")),
            ("uses", abridged(uses, usize::MAX, coupling)),
            ("used by", abridged(used_by, usize::MAX, coupling)),
        ];
        let mut filled = rows.iter().filter(|(_, text)| !text.is_empty());
        filled.try_for_each(|(label, text)| writeln!(self.out, "    {label}: {text}"))
    }

    fn flows(&mut self, flows: &Flows) -> fmt::Result {
        let kinds = joined(flows.kinds.iter().map(|(kind, count)| format!("{kind} {count}")));
        let heading = format!("Entry points, each with its main line of calls: {kinds}");
        self.list(&heading, "No known entry points.", &flows.entries, Self::flow)
    }

    fn flow(&mut self, flow: &Flow) -> fmt::Result {
        let Flow { entry, kind, main_line, .. } = flow;
        if flow.reach == 0 {
            return writeln!(self.out, "  {kind}: {entry} makes no known call in the project");
        }
        let (reach, files) = (counted(flow.reach, "symbol"), counted(flow.files, "file"));
        write!(self.out, "  {kind}: {entry} reaches {reach} in {files}\n   ")?;
        let shown = if self.is_brief { main_line.len().min(MAX_BRIEF_STEPS) } else { main_line.len() };
        for step in &main_line[..shown] {
            write!(self.out, " -> {}{}", step.callee.qualified, marks(None, step.via, step.evidence))?;
        }
        writeln!(self.out, "{}", if flow.goes_on || shown < main_line.len() { " -> …" } else { "" })
    }

    fn hub(&mut self, hub: &Hub) -> fmt::Result {
        writeln!(self.out, "  {}, by {}", hub.symbol, counted(hub.files, "file"))
    }

    fn bridge(&mut self, Bridge { symbol, module, calling_modules, called_modules }: &Bridge) -> fmt::Result {
        let calling = counted(*calling_modules, "other module");
        let place = if self.cited_modules.contains(module) { format!(" in #{module}") } else { String::new() };
        writeln!(self.out, "  {symbol}{place}, called by {calling}, calls {called_modules}")
    }

    fn cycle(&mut self, Cycle { is_of_folders, members, example }: &Cycle) -> fmt::Result {
        let size = counted(members.total, if *is_of_folders { "folder" } else { "file" });
        let shown = if self.is_brief { MAX_BRIEF_ITEMS } else { usize::MAX };
        writeln!(self.out, "  {size}: {}", abridged_paths(members, shown))?;
        if self.is_brief {
            return Ok(());
        }
        for step in &example.items {
            writeln!(self.out, "    {}:{}{} imports {}", step.file, step.line, step.cell, step.imports)?;
        }
        match example.total - example.items.len() {
            0 => Ok(()),
            rest => writeln!(self.out, "    and {}", counted(rest, "more step")),
        }
    }

    fn unused(&mut self, Unused { symbols, without_doubt, possibly_used, run_from_outside }: &Unused) -> fmt::Result {
        let total = counted(symbols.total, "symbol");
        let heading = match without_doubt {
            0 => format!("No known use of {total}, though something could still reach each"),
            _ => format!("No known use of {total}; nothing was found that could reach {without_doubt} of them"),
        };
        self.list(
            &heading,
            "No function, type or top-level variable is found to be unused.",
            symbols,
            Self::unused_symbol,
        )?;
        writeln!(
            self.out,
            "Left out: fields, variants, constructors, locals, and {} that the language, a library or a framework runs.",
            counted(*run_from_outside, "symbol")
        )?;
        if *possibly_used > 0 {
            let more = counted(*possibly_used, "more symbol");
            writeln!(
                self.out,
                "A string, a template, a decorator or a library may use {more}; the section possibly_used lists them."
            )?;
        }
        Ok(())
    }

    fn unused_symbol(&mut self, UnusedSymbol { symbol, could_reach }: &UnusedSymbol) -> fmt::Result {
        write!(self.out, "  {symbol}, {}", counted(symbol.end_line.saturating_sub(symbol.line) as usize + 1, "line"))?;
        if !could_reach.is_empty() {
            write!(self.out, "; but {}", joined(could_reach))?;
        }
        writeln!(self.out)
    }
}

fn abridged<T>(list: &List<T>, max_items: usize, show: impl Fn(&T) -> String) -> String {
    joined(list.items.iter().take(max_items).map(show)) + &rest(list, max_items)
}

fn abridged_paths(list: &List<RelPathBuf>, max_items: usize) -> String {
    braced(&list.items.iter().take(max_items).map(RelPathBuf::as_rel_path).collect::<Vec<_>>(), &rest(list, max_items))
}

fn rest<T>(list: &List<T>, max_items: usize) -> String {
    more(list.total - list.items.len().min(max_items))
}

fn more(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" and {count} more") }
}

impl Display for EntryKind {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Main => "main",
            Self::Command => "command",
            Self::Route => "route",
            Self::Handler => "handler",
            Self::Public => "public API",
        })
    }
}
