//! TOML. Its parser gives all or nothing, so after a mistake it is given the lines before it.

use toml_edit::{Document, Item, TableLike, Value};

use super::{KeyCollector, Outer};

pub fn read(found: &mut KeyCollector) -> Result<(), u32> {
    let text = found.text.as_str();
    let error_at = match Document::parse(text) {
        Ok(document) => {
            table(found, Outer::File, document.as_table());
            return Ok(());
        }
        Err(error) => text.floor_char_boundary(error.span().map_or(0, |span| span.start)),
    };
    let before = &text[..text[..error_at].rfind('\n').map_or(0, |end| end + 1)];
    let document = Document::parse(before).map_err(|_| 1u32)?;
    table(found, Outer::File, document.as_table());
    Err(found.position(error_at).line)
}

fn table(found: &mut KeyCollector, outer: Outer, entries: &dyn TableLike) {
    for (key, item) in entries.iter().filter_map(|(name, _)| entries.get_key_value(name)) {
        let key = key.span().map_or(Outer::Data, |span| found.add(outer, key.get(), span.start));
        match item {
            _ if matches!(key, Outer::Data) => {}
            Item::Table(inner) => table(found, key, inner),
            Item::ArrayOfTables(all) => all.iter().for_each(|inner| table(found, key, inner)),
            Item::Value(inner) => value(found, key, inner),
            Item::None => {}
        }
    }
}

fn value(found: &mut KeyCollector, key: Outer, written: &Value) {
    match written {
        Value::InlineTable(inner) => table(found, key, inner),
        Value::Array(items) => items.iter().for_each(|item| value(found, key, item)),
        _ => {}
    }
}
