//! Finds what a file belongs to by its name.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::base::RelPath;
use crate::language::spec::LanguageSpec;

/// For each extension and file name, its claimants in the order in which they were added.
#[derive(Default)]
pub struct Claims {
    by_name: FxHashMap<String, Vec<usize>>,
    by_prefix: Vec<(String, [usize; 1])>,
    by_extension: FxHashMap<String, Vec<usize>>,
}

impl Claims {
    pub fn add(&mut self, language: &LanguageSpec, claimant: usize) {
        for extension in language.extensions.keys() {
            self.by_extension.entry(extension.to_lowercase()).or_default().push(claimant);
        }
        for name in &language.names {
            match name.strip_suffix('*') {
                Some(prefix) => self.by_prefix.push((prefix.to_owned(), [claimant])),
                None => self.by_name.entry(name.clone()).or_default().push(claimant),
            }
        }
    }

    /// A name counts before an extension, and a longer extension before a shorter one.
    pub fn on(&self, path: &RelPath) -> &[usize] {
        let name = path.file_name();
        let by_prefix = || self.by_prefix.iter().rfind(|(prefix, _)| name.starts_with(prefix)).map(|(_, it)| &it[..]);
        let by_extension = || extensions_of(name).find_map(|it| self.by_extension.get(&*it)).map(Vec::as_slice);
        self.by_name.get(name).map(Vec::as_slice).or_else(by_prefix).or_else(by_extension).unwrap_or_default()
    }
}

/// The longest first. In lower case, since some systems save names in capitals.
pub fn extensions_of(name: &str) -> impl Iterator<Item = Cow<'_, str>> {
    /// No file's name is longer. A user's query may be, and has as many endings as it has dots.
    const MAX_EXTENSION_BYTES: usize = 255;
    let extensions = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]);
    let extensions = extensions.filter(|it| it.len() <= MAX_EXTENSION_BYTES);
    extensions.map(|it| if it.contains(char::is_uppercase) { it.to_lowercase().into() } else { it.into() })
}
