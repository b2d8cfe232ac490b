//! Takes a name apart that is written with parameters, type arguments or a receiver.

use super::segments;

#[derive(Debug, PartialEq, Eq)]
pub struct Spelling {
    /// Its segments, joined by dots.
    pub name: String,
    /// What stands between the commas of its parameter list, if it has one.
    pub parameters: Option<Vec<String>>,
    /// `Trait` in `<T as Trait>::method`.
    pub implemented: Option<String>,
}

impl Spelling {
    /// A longer text is no name, even with all its type arguments.
    pub const MAX_BYTES: usize = 4096;

    /// `None` for a text that is no name, such as a sentence.
    pub fn parse(text: &str) -> Option<Self> {
        let text = Some(text.trim().trim_end_matches(';')).filter(|text| text.len() <= Self::MAX_BYTES)?;
        let (text, parameters) = split_parameters(text).map_or((text, None), |(name, list)| (name, Some(list)));
        // What follows a decorator are its arguments.
        let parameters = parameters.filter(|list| !text.starts_with('@') && list.trim() != "...");
        let (text, implemented) = match text.strip_prefix('<').and_then(|rest| Some(rest.split_at(closing(rest)?))) {
            Some((cast, rest)) => {
                let cast = without_type_arguments(cast);
                let (subject, implemented) = cast.split_once(" as ").map_or((&*cast, None), |(a, b)| (a, Some(b)));
                let subject = subject.rsplit([' ', '&']).next().unwrap_or_default();
                (format!("{subject}{}", &rest[1..]), implemented.map(|name| segments(name).join(".")))
            }
            None => (text.trim_start_matches('@').to_owned(), None),
        };
        let name = without_type_arguments(&text).replace("(*", "").replace(['(', ')'], "");
        // A package's path may stand before a name, but a path alone is none.
        let is_path = name.rsplit_once('/').is_some_and(|(_, last)| !last.contains('.'));
        let name = segments(&name.replace('/', ".")).join(".");
        let parameters = parameters.map(|list| items(list).into_iter().map(str::to_owned).collect());
        (!is_path && !name.is_empty() && !name.contains(char::is_whitespace)).then_some(Self {
            name,
            parameters,
            implemented,
        })
    }

    /// The last segment.
    pub fn own_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

/// The name, and what is between the round brackets that end the text.
fn split_parameters(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_suffix(')')?;
    let mut depth = 1;
    let open = inner.bytes().rposition(|byte| {
        depth += i32::from(byte == b')') - i32::from(byte == b'(');
        depth == 0
    })?;
    Some((&inner[..open], &inner[open + 1..]))
}

/// Each character that is outside quotes with its offset, and how many brackets are open after it.
fn depths(text: &str) -> impl Iterator<Item = (usize, char, i32)> {
    let (mut depth, mut quote, mut before) = (0, None, ' ');
    text.char_indices().filter_map(move |(at, character)| {
        let previous = std::mem::replace(&mut before, character);
        match character {
            _ if quote.is_some() => {
                quote = quote.filter(|&quote| quote != character || previous == '\\');
                return None;
            }
            '"' => quote = Some(character),
            // After these, it starts a lifetime.
            '\'' if !matches!(previous, '&' | '<') && !text[..at].ends_with("+ ") => quote = Some(character),
            '(' | '[' | '{' | '<' => depth += 1,
            '>' if matches!(previous, '-' | '=') => {}
            ')' | ']' | '}' | '>' => depth -= 1,
            _ => {}
        }
        Some((at, character, depth))
    })
}

/// Where the bracket is closed that was opened just before `text`.
pub fn closing(text: &str) -> Option<usize> {
    depths(text).find(|&(.., depth)| depth < 0).map(|(at, ..)| at)
}

/// What stands between the outermost commas.
pub fn items(list: &str) -> Vec<&str> {
    let commas = depths(list).filter(|&(_, character, depth)| character == ',' && depth == 0).map(|(at, ..)| at);
    let mut start = 0;
    let all = commas.chain([list.len()]).map(|end| list[std::mem::replace(&mut start, end + 1)..end].trim());
    all.filter(|item| !item.is_empty()).collect()
}

/// Leaves out all that is in angle or square brackets.
pub fn without_type_arguments(text: &str) -> String {
    let (mut depth, mut previous) = (0_usize, ' ');
    let is_kept = |&character: &char| {
        let is_arrow = matches!(std::mem::replace(&mut previous, character), '-' | '=');
        match character {
            '<' | '[' => depth += 1,
            '>' | ']' if depth > 0 && !is_arrow => depth -= 1,
            _ => return depth == 0,
        }
        false
    };
    text.chars().filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_all_but_its_segments() {
        let cases = [
            ("pkg.(*Cart[...]).Total(0x1, {0x2, 0x3})", "pkg.Cart.Total"),
            ("example.com/shop/pkg.Till.Open", "example.com.shop.pkg.Till.Open"),
            ("Cart::<Vec<u8>>::sum::<fn() -> u8>", "Cart.sum"),
            ("<&mut a::Cart<T> as a::Total<U>>::total", "a.Cart.total"),
            (r"\App\Models\User->save()", "App.Models.User.save"),
            ("@Route(\"/a, b\")", "Route"),
        ];
        for (text, name) in cases {
            assert_eq!(Spelling::parse(text).unwrap().name, name);
        }
        assert_eq!(["how is it saved", "src/cart", "<>", "()"].map(Spelling::parse), [const { None }; 4]);
    }

    #[test]
    fn a_list_is_split_at_its_outermost_commas() {
        let list = "Map<K, V> a, f: fn(u8, u8) -> u8, s = \"a,b\", t: &'a str, c = ',',";
        assert_eq!(items(list), ["Map<K, V> a", "f: fn(u8, u8) -> u8", "s = \"a,b\"", "t: &'a str", "c = ','"]);
    }
}
