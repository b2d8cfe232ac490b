//! The names of the settings in files whose values may be secrets.
//!
//! A value can span lines and look like anything, so where a file stops making sense, the reading stops too.

use saphyr_parser::{Event, Parser};

use super::Disclosure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Env,
    Properties,
    Yaml,
}

type Settings = Vec<(u32, String)>;

impl Format {
    /// Copies and templates, such as `app.yml.dist`, are of their original's format.
    pub fn of(file_name: &str) -> Option<Self> {
        const COPIES: &[&str] = &["bak", "dist", "example", "j2", "local", "old", "orig", "sample", "template", "tpl"];
        let name = file_name.to_lowercase();
        match name.trim_end_matches('~').rsplit('.').find(|ending| !COPIES.contains(ending))? {
            "yaml" | "yml" => Some(Self::Yaml),
            _ if name.starts_with(".env") => Some(Self::Env),
            ending if ending == name => None,
            "env" | "npmrc" | "pypirc" => Some(Self::Env),
            "properties" => Some(Self::Properties),
            _ => None,
        }
    }

    pub(super) fn names_in(self, text: &str) -> Disclosure {
        let mut settings = Vec::new();
        let unread_from = match self {
            Self::Yaml => yaml(text, &mut settings),
            Self::Env | Self::Properties => self.assignments(text, &mut settings),
        };
        Disclosure::Names { settings, unread_from: unread_from.err() }
    }

    fn assignments(self, text: &str, settings: &mut Settings) -> Result<(), u32> {
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let line = line.trim_start();
            if line.is_empty() || line.starts_with(['#', '!', ';', '[']) {
                continue;
            }
            let line = line.strip_prefix("export ").unwrap_or(line);
            let separators: &[char] = if self == Self::Env { &['='] } else { &['=', ':', ' ', '\t'] };
            let (name, mut value) = line.split_once(separators).ok_or(number)?;
            // The last line of a pasted Base64 block ends in `=` too, but the lines before it have stopped the reading.
            if !name.trim().chars().all(|character| character.is_alphanumeric() || "_-.[]\\".contains(character)) {
                return Err(number);
            }
            settings.push((number, name.trim().to_owned()));
            let mut quote = None;
            while self.continues(value, &mut quote) {
                value = lines.next().ok_or(number)?.1;
            }
        }
        Ok(())
    }

    /// Whether a value goes on in the next line. `quote` is the one that is open.
    fn continues(self, value: &str, quote: &mut Option<char>) -> bool {
        let (mut characters, mut previous) = (value.chars(), ' ');
        while let Some(character) = characters.next() {
            match character {
                '\\' if characters.next().is_none() => return true,
                _ if self == Self::Properties => {}
                '#' if quote.is_none() && previous == ' ' => break,
                '"' | '\'' | '`' if quote.is_none() && !previous.is_alphanumeric() => *quote = Some(character),
                _ if *quote == Some(character) => *quote = None,
                _ => {}
            }
            previous = character;
        }
        quote.is_some()
    }
}

/// Gives each key with the keys above it, as `server.port`.
fn yaml(text: &str, settings: &mut Settings) -> Result<(), u32> {
    enum Place {
        Sequence,
        BeforeKey,
        ValueOf(String),
    }
    /// A long or deep name is data rather than a setting, and a file full of them would take quadratic room.
    const NAME_BYTES: usize = 200;

    let mut open: Vec<Place> = Vec::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| error.marker().line() as u32)?;
        let line = span.start.line() as u32;
        let is_key = matches!(open.last(), Some(Place::BeforeKey));
        match event {
            Event::Scalar(key, ..) if is_key => {
                open.pop();
                let outer = open
                    .iter()
                    .rev()
                    .find_map(|place| if let Place::ValueOf(name) = place { Some(name) } else { None });
                let key = key.lines().next().unwrap_or_default();
                let mut name = outer.map_or_else(|| key.to_owned(), |outer| format!("{outer}.{key}"));
                name.truncate(name.floor_char_boundary(NAME_BYTES));
                settings.push((line, name.clone()));
                open.push(Place::ValueOf(name));
                continue;
            }
            // A key that is itself a structure, as a template's `{{ value }}` is, may be anything.
            Event::MappingStart(..) | Event::SequenceStart(..) | Event::Alias(_) if is_key => return Err(line),
            Event::MappingStart(..) => open.push(Place::BeforeKey),
            Event::SequenceStart(..) => open.push(Place::Sequence),
            Event::MappingEnd | Event::SequenceEnd => drop(open.pop()),
            _ => {}
        }
        let ends_a_value = !matches!(event, Event::MappingStart(..) | Event::SequenceStart(..));
        if let Some(place @ Place::ValueOf(_)) = open.last_mut().filter(|_| ends_a_value) {
            *place = Place::BeforeKey;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(file: &str, text: &str) -> (String, Option<u32>) {
        let Disclosure::Names { settings, unread_from } = Format::of(file).unwrap().names_in(text) else {
            unreachable!()
        };
        (settings.iter().map(|(line, name)| format!("{line}:{name}")).collect::<Vec<_>>().join(" "), unread_from)
    }

    #[test]
    fn a_value_that_looks_like_a_setting_stays_hidden() {
        let env = "# OLD=secret\nexport A=it's # \"\nB=\"one\nsecret=\\\"\nsecret=\"\nC=x\\\nsecret=1\nD=\n";
        assert_eq!(names(".env.local", env), ("2:A 3:B 6:C 8:D".into(), None));
        assert_eq!(names("app.properties", "a.b = it's\\\n  secret=1\nc:'\nd e\n"), ("1:a.b 3:c 4:d".into(), None));
        let yaml = "db:\n  key: |\n    secret: 1\n  hosts:\n    - name: secret\n    - secret\nlast: {x: secret}\n";
        let expected = "1:db 2:db.key 4:db.hosts 5:db.hosts.name 7:last 7:last.x";
        assert_eq!(names("app.yml.dist", yaml), (expected.into(), None));
    }

    #[test]
    fn reading_stops_where_a_file_makes_no_sense() {
        assert_eq!(names(".env", "KEY=-----BEGIN\nMIIB\nsecret==\n"), ("1:KEY".into(), Some(2)));
        assert_eq!(names("a.yaml", "a: 1\nb: {{ secret }}\nc: 2\n"), ("1:a 2:b".into(), Some(2)));
    }

    #[test]
    fn other_files_have_no_format() {
        for name in ["env", "env.py", "yaml.rs", "properties.ts", "README"] {
            assert_eq!(Format::of(name), None, "{name}");
        }
    }
}
