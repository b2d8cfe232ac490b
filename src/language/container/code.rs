//! A program that is put together from parts of a file and from glue.

use std::ops::Range;

use crate::base::Origins;

pub struct Code<'t> {
    pub file: &'t str,
    pub text: String,
    pub origins: Origins,
    /// The first offset in the file at which something was left out because of a syntax error.
    pub flaw: Option<usize>,
}

impl<'t> Code<'t> {
    pub fn new(file: &'t str) -> Self {
        Self { file, text: String::new(), origins: Origins::default(), flaw: None }
    }

    pub fn copy(&mut self, range: Range<usize>) -> &mut Self {
        self.replace(range.clone(), self.file.get(range).unwrap_or_default())
    }

    /// Adds text that stands for a part of the file, which is spelt otherwise.
    pub fn replace(&mut self, range: Range<usize>, text: &str) -> &mut Self {
        if !text.is_empty() {
            self.origins.push(self.text.len(), range);
            self.text.push_str(text);
        }
        self
    }

    /// Adds glue, which is placed where the part before it ends.
    pub fn write(&mut self, glue: &str) -> &mut Self {
        let end = self.origins.end();
        self.replace(end..end, glue)
    }

    pub fn append(&mut self, other: Self) -> &mut Self {
        self.origins.append(self.text.len(), other.origins);
        self.text.push_str(&other.text);
        self.note_flaw(other.flaw);
        self
    }

    pub fn note_flaw(&mut self, offset: Option<usize>) {
        self.flaw = self.flaw.into_iter().chain(offset).min();
    }
}
