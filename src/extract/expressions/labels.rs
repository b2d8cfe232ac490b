//! Finds the names that set a field of something else: keyword arguments, and the keys of literals.

use crate::extract::builder::Builder;
use crate::extract::matches::{Match, Node};
use crate::ir::facts::{DefKind, Expr, Label};
use crate::language::vocabulary::{Construct, Part};

impl Builder<'_> {
    pub fn label_keywords(&mut self, call: &Match, lowered: Expr) {
        for argument in self.matches.parts(call, Part::Argument) {
            let keyword = self.explanation(argument).filter(|found| found.construct == Construct::Keyword);
            if let Some(name) = keyword.and_then(|keyword| self.matches.part(keyword, Part::Name)) {
                self.label(name, lowered);
            }
        }
    }

    pub fn label_keys(&mut self) {
        for key in self.all(Construct::Label) {
            let object = self.owners_around(key.node.start).find(|&owner| self.facts[owner].kind == DefKind::Object);
            let picked =
                key.settings.name_pattern.as_ref().map(|pattern| pattern.captures(self.source(key.node))?.get(1));
            let within = |part: regex::Match| Node {
                start: key.node.start + part.start() as u32,
                end: key.node.start + part.end() as u32,
                ..key.node
            };
            if let Some(name) = picked.map_or(Some(key.node), |picked| picked.map(within)) {
                self.label(name, object.map_or(Expr::Unknown, Expr::Def));
            }
        }
    }

    fn label(&mut self, name: Node, of: Expr) {
        let label = Label { name: self.name_at(name), at: name.start, of, caller: 0 };
        self.facts.labels.push(label);
    }
}
