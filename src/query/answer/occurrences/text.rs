//! The text form of the account of a name's occurrences.

use std::fmt::{self, Display, Formatter};

use super::{ClassList, Group, Occurrence, Occurrences};
use crate::query::answer::listing::Listing;
use crate::query::answer::wording::{counted, joined};
use crate::query::occurrences::Class;

impl Display for Occurrences {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.classes.iter().try_for_each(|class| class.fmt(out))?;
        if self.total == 0 {
            return writeln!(out, "`{}` occurs nowhere in the text that was searched.", self.name);
        }
        let whole = self.classes.iter().filter(|list| list.class != Class::Longer);
        let parts = joined(whole.map(|list| match list.class {
            Class::Use if self.guesses > 0 => format!("{} ({} guessed)", counted(list.list.total, "use"), self.guesses),
            class => amount(class, list.list.total),
        }));
        let (occurrences, files) = (counted(self.total, "occurrence"), counted(self.files, "file"));
        let scope = if self.is_filtered { "In all text within the filters" } else { "In all the project's text" };
        writeln!(out, "{scope}, `{}` has {occurrences} in {files}: {parts}.", self.name)
    }
}

fn amount(class: Class, count: usize) -> String {
    match class {
        Class::Definition => counted(count, "definition"),
        Class::Use => counted(count, "use"),
        Class::Possible => counted(count, "possible use"),
        Class::Written => format!("{count} written"),
        Class::Matched => format!("{count} matched"),
        Class::String => format!("{count} in strings"),
        Class::File => format!("{count} in templates or other files"),
        Class::Other => format!("{count} of other symbols"),
        Class::Comment => format!("{count} in comments or docs"),
        Class::Generated => format!("{count} in generated, vendored or translated text"),
        Class::Longer => format!("{count} in longer names"),
    }
}

fn heading(class: Class) -> &'static str {
    match class {
        Class::Definition => "Definitions",
        Class::Use => "Uses",
        Class::Possible => "Possible uses",
        Class::Written => "Written or passed",
        Class::Matched => "Matched or listened to",
        Class::String => "In strings",
        Class::File => "In templates or other files",
        Class::Other => "Other symbols of this name",
        Class::Comment => "In comments or docs",
        Class::Generated => "In generated, vendored or translated text",
        Class::Longer => "In longer names",
    }
}

impl Display for ClassList {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (heading, total, groups) = (heading(self.class), self.list.total, &self.groups);
        let more = groups.total - groups.items.len();
        if self.is_shown {
            write!(out, "{heading} ({total}):\n{}", self.list)
        } else if self.class == Class::Longer {
            let names = groups.items.iter().map(|Group { name, total, places, .. }| match places.inline() {
                places if places.is_empty() => format!("{name} ({total})"),
                places => format!("{name} ({total}, in source at {places})"),
            });
            let names = joined(names.chain((more > 0).then(|| format!("and {more} more"))));
            writeln!(out, "{heading} ({total}){}{names}", if names.is_empty() { "." } else { ": " })
        } else if !groups.is_empty() {
            writeln!(out, "{heading} ({total}):")?;
            groups.items.iter().try_for_each(|group| group.fmt(out))?;
            if more > 0 { writeln!(out, "  and {}", counted(more, "other")) } else { Ok(()) }
        } else {
            let places = self.places.inline();
            if places.is_empty() { Ok(()) } else { writeln!(out, "{heading}: {places}") }
        }
    }
}

impl Display for Group {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.symbol {
            Some(symbol) => writeln!(out, "  {symbol}, {}", counted(self.total, "time"))?,
            None => writeln!(out, "  locals, keys or names of no symbol, {}", counted(self.total, "time"))?,
        }
        self.places.to_string().lines().try_for_each(|line| writeln!(out, "  {line}"))
    }
}

impl Display for Listing<Occurrence> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut previous: Option<&Occurrence> = None;
        for occurrence @ Occurrence { file, line, cell, within, source, target, is_guess, .. } in &self.items {
            let before = previous.replace(occurrence).filter(|before| before.file == *file);
            if before.is_none() {
                writeln!(out, "  {file}")?;
            }
            if before.is_none_or(|before| (before.line, &before.source, &before.target) != (*line, source, target)) {
                let within = within.as_ref().map(|within| format!(" {within}")).unwrap_or_default();
                let target = target.as_ref().map(|target| format!(" -> {target}")).unwrap_or_default();
                writeln!(
                    out,
                    "    {line}{cell}{within}{target}{}: {source}",
                    if *is_guess { " [a guess]" } else { "" }
                )?;
            }
        }
        self.write_rest(out)
    }
}
