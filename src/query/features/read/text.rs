//! The text form of a reading: one line on what is shown, and then the numbered lines.

use std::fmt::{self, Display, Formatter};

use super::reading::{Form, Reading};
use crate::query::answer::{counted, joined};

/// The heading is one line, so further dependents are only counted.
const MAX_DEPENDENTS_NAMED: usize = 5;
impl Display for Reading {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { file, symbol, form, dependents, total, offset, next_offset, lines, range_end, names_dependents } =
            self;
        match symbol {
            Some(symbol) => write!(out, "{symbol}, ")?,
            None => write!(out, "{file}, ")?,
        }
        let unit = match form {
            Form::Source | Form::Cells => "line",
            Form::Outline => "symbol",
            Form::SettingNames => "setting",
        };
        let next = offset.saturating_add(lines.0.len());
        match lines.0.len() {
            shown if shown == *total => write!(out, "{}.", counted(shown, unit))?,
            0 => write!(
                out,
                "{}, and none is on this page; use a lower offset or a higher limit.",
                counted(*total, unit)
            )?,
            _ if let (Some(end), Some(first), Some(last)) = (*range_end, lines.0.first(), lines.0.last()) => {
                let is_cut = *form == Form::Source && last.number < end && next <= *total;
                let rest = if is_cut { format!("; {file}:{next}-{end} gives the rest") } else { String::new() };
                write!(out, "lines {}-{} of {total}{rest}.", first.number, last.number)?
            }
            shown if *form == Form::Cells => {
                let next = next_offset.map(|next| format!("; offset {next} gives the next")).unwrap_or_default();
                write!(out, "{shown} of {}{next}.", counted(*total, unit))?
            }
            _ if next <= *total => {
                write!(out, "{unit}s {offset}-{} of {total}; offset {next} gives the next.", next - 1)?
            }
            _ => write!(out, "{unit}s {offset}-{total} of {total}.")?,
        }
        if *form == Form::Cells {
            write!(out, " Only code cells are shown, with the line numbers of the file.")?;
        }
        if *form == Form::SettingNames {
            write!(out, " Only their names are shown, since the values may be secrets.")?;
        }
        match dependents.as_deref().filter(|_| *names_dependents) {
            None => {}
            Some([]) => write!(out, " No known file depends on this one.")?,
            Some(all) => {
                let (named, others) = all.split_at(all.len().min(MAX_DEPENDENTS_NAMED));
                let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
                write!(out, " Depended on by {}{others}.", joined(named))?;
            }
        }
        write!(out, "\n{lines}")
    }
}
