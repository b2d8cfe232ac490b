//! Finds the names that set a field of something else: keyword arguments, and the keys of literals.

use super::builder::Builder;
use super::facts::{DefKind, Expr, Label};
use super::matches::{Match, Node};
use crate::adapter::vocabulary::{Construct, Part};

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
            self.label(key.node, object.map_or(Expr::Unknown, Expr::Def));
        }
    }

    fn label(&mut self, name: Node, of: Expr) {
        let label = Label { name: self.name_at(name), at: name.start, of, caller: 0 };
        self.facts.labels.push(label);
    }
}
