//! A real server on a sample project.

use super::*;

pub struct Live<'a> {
    sample: &'a Sample,
    spec: ServerSpec,
    pub server: LanguageServer,
    files_before: Vec<String>,
}

impl<'a> Live<'a> {
    pub fn start(name: &str, sample: &'a Sample) -> Option<Self> {
        Self::start_as(name, sample, false)
    }

    pub fn start_as(name: &str, sample: &'a Sample, trusted: bool) -> Option<Self> {
        let (spec, files_before) = (built_in(name), sample.files());
        let server = sample.start(&spec, &available(&spec, &sample.root)?, trusted, Deadlines::from_env()).unwrap();
        Some(Self { sample, spec, server, files_before })
    }

    /// Each place is a file and the text that starts there.
    #[track_caller]
    pub fn check(&mut self, kind: QuestionKind, (path, needle): (&str, &str), expected: &[(&str, &str)]) {
        let replies = self.server.ask(&[self.sample.document(&self.spec, path, kind, &[needle])]).unwrap();
        let expected = expected.iter().map(|(path, needle)| self.sample.place(path, needle)).collect();
        assert_eq!(replies, [[Reply::Locations(expected)]], "{}: {:?}", self.spec.name, self.server.warnings());
    }

    #[track_caller]
    pub fn check_warns(&self, words: &str) {
        let find = || self.server.warnings().into_iter().find(|warning| warning.to_string().contains(words));
        assert!(eventually(find).is_some(), "{:?}", self.server.warnings());
    }

    /// Ends the server, which must have left no file in the project: neither its own nor a marker.
    #[track_caller]
    pub fn check_harmless(self) {
        drop(self.server);
        assert_eq!(self.sample.files(), self.files_before);
    }
}
