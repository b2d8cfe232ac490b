//! TOML. Its parser gives all or nothing, so after a mistake it is given the lines before it.

use toml_edit::{Document, Item, TableLike, Value};

use super::{KeyCollector, KeyParent};

pub fn read(collector: &mut KeyCollector) -> Result<(), u32> {
    let text = collector.text.as_str();
    let error_at = match Document::parse(text) {
        Ok(document) => {
            table(collector, KeyParent::File, document.as_table());
            return Ok(());
        }
        Err(error) => text.floor_char_boundary(error.span().map_or(0, |span| span.start)),
    };
    let before = &text[..text[..error_at].rfind('\n').map_or(0, |end| end + 1)];
    let document = Document::parse(before).map_err(|_| 1u32)?;
    table(collector, KeyParent::File, document.as_table());
    Err(collector.position(error_at).line)
}

fn table(collector: &mut KeyCollector, outer: KeyParent, entries: &dyn TableLike) {
    for (key, item) in entries.iter().filter_map(|(name, _)| entries.get_key_value(name)) {
        let key = key.span().map_or(KeyParent::Data, |span| collector.add(outer, key.get(), span.start));
        match item {
            _ if matches!(key, KeyParent::Data) => {}
            Item::Table(inner) => table(collector, key, inner),
            Item::ArrayOfTables(all) => all.iter().for_each(|inner| table(collector, key, inner)),
            Item::Value(inner) => value(collector, key, inner),
            Item::None => {}
        }
    }
}

fn value(collector: &mut KeyCollector, key: KeyParent, written: &Value) {
    match written {
        Value::InlineTable(inner) => table(collector, key, inner),
        Value::Array(items) => items.iter().for_each(|item| value(collector, key, item)),
        _ => {}
    }
}
