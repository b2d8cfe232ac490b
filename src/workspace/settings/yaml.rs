//! YAML, in any number of documents. Aliases are not followed, so each key is found where it is written.

use saphyr_parser::{Event, Marker, Parser};

use super::{KeyCollector, KeyParent};
use crate::base::{Position, SourceText};

/// An open collection, with the key whose value it is.
#[derive(Clone, Copy)]
enum OpenCollection {
    Sequence(KeyParent),
    BeforeKey(KeyParent),
    BeforeValue { outer: KeyParent, key: KeyParent },
}

pub fn read(collector: &mut KeyCollector) -> Result<(), u32> {
    let text = collector.text;
    let (mut open, mut cursor) = (Vec::new(), OffsetCursor { text, line: 0, characters: 0, offset: 0 });
    for event in Parser::new_from_str(text.as_str()) {
        let (event, span) = event.map_err(|error| error.marker().line() as u32)?;
        let is_value =
            matches!(event, Event::Scalar(..) | Event::Alias(_) | Event::MappingStart(..) | Event::SequenceStart(..));
        if !is_value {
            if matches!(event, Event::MappingEnd | Event::SequenceEnd) {
                open.pop();
            }
            continue;
        }
        let key = match (open.pop(), &event) {
            (Some(OpenCollection::BeforeKey(outer)), Event::Scalar(name, ..)) => {
                let (start, end) = (cursor.offset_of(span.start), cursor.offset_of(span.end));
                let key = match &**name {
                    "<<" => outer,
                    // To YAML, the value `{secret}` is a key too.
                    _ if !text.as_str()[end..].trim_start().starts_with(':') => KeyParent::Data,
                    name => collector.add(
                        outer,
                        name,
                        end - without_properties(text.as_str().get(start..end).unwrap_or_default()).len(),
                    ),
                };
                open.push(OpenCollection::BeforeValue { outer, key });
                continue;
            }
            // A key that is itself a structure, as a template's `{{ value }}` is, may be anything.
            (Some(OpenCollection::BeforeKey(_)), _) => return Err(span.start.line() as u32),
            (Some(OpenCollection::BeforeValue { outer, key }), _) => {
                open.push(OpenCollection::BeforeKey(outer));
                key
            }
            (Some(OpenCollection::Sequence(key)), _) => {
                open.push(OpenCollection::Sequence(key));
                key
            }
            (None, _) => KeyParent::File,
        };
        match event {
            Event::MappingStart(..) => open.push(OpenCollection::BeforeKey(key)),
            Event::SequenceStart(..) => open.push(OpenCollection::Sequence(key)),
            _ => {}
        }
    }
    Ok(())
}

/// An anchor or a tag may stand before a key.
fn without_properties(mut written: &str) -> &str {
    while written.starts_with(['&', '!']) {
        written = written.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start());
    }
    written
}

/// The parser counts characters. Going on from the last place keeps a very long line from taking quadratic time.
struct OffsetCursor<'t> {
    text: &'t SourceText,
    line: usize,
    characters: usize,
    offset: usize,
}

impl OffsetCursor<'_> {
    fn offset_of(&mut self, marker: Marker) -> usize {
        let all = self.text.as_str();
        if marker.line() != self.line || marker.col() < self.characters {
            let start = self.text.lines().offset(Position { line: marker.line() as u32, column: 0 });
            (self.line, self.characters, self.offset) = (marker.line(), 0, start.map_or(all.len(), |at| at as usize));
        }
        self.offset +=
            all[self.offset..].chars().take(marker.col() - self.characters).map(char::len_utf8).sum::<usize>();
        self.characters = marker.col();
        self.offset
    }
}
