//! The tables that a file defines, the models that stand for them, and the places that read or change their rows.

use super::positions::Positions;
use super::sql;
use crate::extract::expressions::Lowerer;
use crate::extract::source::{Match, Node, first_written};
use crate::extract::writer::Writer;
use crate::ir::facts::{DefKind, Flags};
use crate::ir::wiring::{Cause, Model, Table};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// `rules` are the file's `@table`s, `@model`s and `@access`es.
pub fn add_all<'a>(lowerer: &mut Lowerer<'a>, positions: &Positions, rules: Vec<&'a Match<'a>>) {
    let source = lowerer.out.source();
    let mut statements = sql::in_strings(source);
    // A name that the code writes takes the place of a convention's.
    for rule in first_written(rules, |rule| (rule.node.id, rule.construct.name())) {
        let place = source.part(rule, Part::Key).map(|key| source.inside_quotes(key));
        match (rule.construct, source.part(rule, Part::Body)) {
            (Construct::Table, _) => define(lowerer, positions, rule, place),
            (Construct::Model, _) => add_model(lowerer, rule),
            (_, Some(body)) => statements.push(vec![source.inside_quotes(body)]),
            (_, None) => {
                let Some(table) = table_of(lowerer, rule, Part::Object) else { continue };
                let cause = Cause::Access { table, writes: rule.has(QueryFlags::WRITES) };
                lowerer.out.add_trigger(cause, place.unwrap_or(rule.node));
            }
        }
    }
    statements.iter().for_each(|pieces| add_statement(&mut lowerer.out, pieces));
}

fn define(lowerer: &mut Lowerer, positions: &Positions, rule: &Match, place: Option<Node>) {
    let Some(name) = lowerer.key(rule) else { return };
    let out = &mut lowerer.out;
    if !name.is_empty() {
        let def = out.add_titled(rule.node, DefKind::Table, &name);
        out[def].at = place.filter(|key| rule.node.range().contains(&key.start)).unwrap_or(rule.node).start;
        // A model's class is no part of its table's signature.
        let end = rule.node.start + out.source().text_of(rule.node).lines().next().map_or(0, str::len) as u32;
        out.layout_mut(def).body = Some(end..rule.node.end);
    } else if let Some(def) = positions.first_in(out, rule.node) {
        out[def].flags |= Flags::TABLE;
    }
}

fn add_model(lowerer: &mut Lowerer, rule: &Match) {
    let class = lowerer.definition_of(rule.node).or_else(|| lowerer.out.type_around(rule.node.start));
    let Some((class, table)) = class.zip(table_of(lowerer, rule, Part::Type)) else { return };
    // Of two rules about one class, the one that matches a statement inside it comes first.
    let (is_convention, models) = (lowerer.definition_of(rule.node).is_some(), &mut lowerer.out.wiring_mut().models);
    match models.iter_mut().rfind(|model| model.class == class) {
        Some(known) if !is_convention => known.table = table,
        Some(_) => {}
        None => models.push(Model { class, table }),
    }
}

/// The table that the rule's key names, or else that of the model in its part.
fn table_of(lowerer: &mut Lowerer, rule: &Match, model: Part) -> Option<Table> {
    let name = lowerer.key(rule)?;
    if !name.is_empty() {
        return Some(Table::Named(lowerer.out.add_name(&name)));
    }
    let model = lowerer.lower_part(rule, model);
    lowerer.out.may_hold_code(model).then_some(Table::Of(model))
}

fn add_statement(out: &mut Writer, pieces: &[Node]) {
    for (name, writes) in sql::tables_in(out.source(), pieces) {
        let table = Table::Named(out.name_at(name));
        out.add_trigger(Cause::Access { table, writes }, name);
    }
}
