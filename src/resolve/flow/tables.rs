//! From a model, a query or a name in SQL to the table that it means.

use crate::base::{Evidence, Role, SymbolId, Via};
use crate::ir::wiring::Table;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef, Key};
use crate::resolve::resolution::Target;
use crate::resolve::types;
use crate::resolve::value::{Value, Values};

/// The edges of a place in the home file that reads or changes rows.
pub fn accessed(cx: &Context, table: Table, writes: bool) -> Vec<Target> {
    let (declared, file) = (cx.declared(), cx.home());
    let (tables, is_guess) = match table {
        Table::Named(name) => (named(declared, file, file.name(name).text), false),
        Table::Of(_) if !cx.db.is_published(Key::models(file.adapter())) => return Vec::new(),
        Table::Of(model) => {
            let written = types::eval(declared, file, model);
            let is_open = written.has_unknown();
            let models = if is_open { types::eval(cx, file, model) } else { written };
            (of_values(declared, &models), is_open || models.is_guess)
        }
    };
    let evidence = if is_guess { Evidence::Inferred } else { Evidence::Rule };
    let via = if writes { Via::Write } else { Via::Read };
    tables.into_iter().map(|table| Target { via, ..Target::direct(table, Role::Call, evidence) }).collect()
}

/// Every definition of the table, such as one for each kind of database.
pub fn named(cx: &Context, near: FileRef, name: &str) -> Vec<SymbolId> {
    let own = Some(cx.home()).filter(|home| home.is_test());
    cx.publishers_near(Key::table(name), near).chain(own).flat_map(|file| file.tables(name)).collect()
}

/// The table that a class names itself, or else that of its nearest ancestor which names one that exists.
pub fn of_model<'p>(cx: &Context<'p>, class: DefRef<'p>) -> Vec<SymbolId> {
    let ancestors = types::ancestors(cx, class);
    let classes = [class].into_iter().chain(ancestors.iter().filter_map(Value::class)).filter(|it| !it.is_stub());
    let mut tables = classes.filter_map(|class| match class.table()? {
        Table::Named(name) => Some(named(cx, class.file(), class.file().name(name).text)),
        Table::Of(model) => cx.deeper(|| {
            let stored = types::eval(cx, class.file(), model);
            let mut others = stored.iter().filter_map(class_of).filter(|&other| other != class);
            others.next().map(|other| of_model(cx, other)).unwrap_or_default()
        }),
    });
    tables.find(|tables| !tables.is_empty()).unwrap_or_default()
}

/// A query or a collection has its model as a type argument.
fn of_values<'p>(cx: &Context<'p>, values: &Values<'p>) -> Vec<SymbolId> {
    let of_value = |value: &Value<'p>| {
        let (Value::Instance(of) | Value::Type(of)) = value else { return None };
        let held = of.arguments().iter().flat_map(|argument| argument.iter()).filter_map(class_of);
        [of.def].into_iter().chain(held).map(|class| of_model(cx, class)).find(|tables| !tables.is_empty())
    };
    values.iter().filter_map(of_value).flatten().collect()
}

fn class_of<'p>(value: &Value<'p>) -> Option<DefRef<'p>> {
    if let Value::Instance(of) | Value::Type(of) = value { Some(of.def) } else { None }
}
