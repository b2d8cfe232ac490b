//! Fills in the name templates of a pattern's settings.

use super::Writer;
use crate::base::{TemplatePart, template_parts};
use crate::extract::source::Node;
use crate::language::vocabulary::Settings;

/// The slot for the first group of the setting `file`.
const FILE: &str = "file";
/// The slot for the name of the type around the place.
const TYPE: &str = "type";

/// A pattern's settings, at one place that it has matched.
#[derive(Clone, Copy)]
pub struct Namer<'w, 'a> {
    pub out: &'w Writer<'a>,
    pub settings: &'w Settings,
    pub node: Node,
}

impl Namer<'_, '_> {
    /// The name that the node's `@piece`s make, or else that `template` makes of the `written` name. `None` if there
    /// is nothing to put together.
    pub fn composed(self, template: Option<&str>, written: &str) -> Option<String> {
        let source = self.out.source();
        let Some(pieces) = source.pieces_of(self.node) else {
            return template.filter(|it| it.contains('{')).map(|template| self.filled(template, &[written]));
        };
        let mut pieces = pieces.iter().map(|&piece| source.text_of(piece).trim_matches(['"', '`']));
        let mut name = self.fill(template.unwrap_or_default(), &mut pieces);
        name.extend(pieces);
        Some(name)
    }

    /// The slots take the names in turn, and the last name again if there are more slots.
    pub fn filled(self, template: &str, names: &[&str]) -> String {
        self.fill(template, &mut names.iter().chain(names.last().into_iter().cycle()).copied())
    }

    /// What a template makes of some words, or without one the words joined by spaces. `None` if there is neither.
    pub fn joined(self, template: Option<&str>, words: &[&str]) -> Option<String> {
        template.map(|template| self.filled(template, words)).or_else(|| (!words.is_empty()).then(|| words.join(" ")))
    }

    fn fill<'n>(self, template: &str, names: &mut impl Iterator<Item = &'n str>) -> String {
        let Self { out, settings, node } = self;
        let in_path = || Some(settings.file.as_ref()?.captures(out.source().path.as_str())?.get(1)?.as_str());
        let around = || out.type_around(node.start).map(|owner| out.name(out[owner].name).text);
        let text = |part| match part {
            TemplatePart::Text(text) => text.to_owned(),
            TemplatePart::Slot(slot) if slot.source == FILE => slot.apply(in_path().unwrap_or_default()),
            TemplatePart::Slot(slot) if slot.source == TYPE => slot.apply(around().unwrap_or_default()),
            TemplatePart::Slot(slot) => slot.apply(names.next().unwrap_or_default()),
        };
        template_parts(template, |source| ["", FILE, TYPE].contains(&source)).into_iter().map(text).collect()
    }
}
