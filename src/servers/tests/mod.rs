//! Tests of the client as a whole, and the small project that they share.

mod builds;
mod edits;
mod faults;
mod finding;
mod live;
mod servers;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;
use crate::base::RelPathBuf;
use crate::workspace::decode;

const ADAPTERS: &[&str] = &[
    include_str!("../../../adapters/c/servers.toml"),
    include_str!("../../../adapters/dart/servers.toml"),
    include_str!("../../../adapters/go/servers.toml"),
    include_str!("../../../adapters/java/servers.toml"),
    include_str!("../../../adapters/kotlin/servers.toml"),
    include_str!("../../../adapters/lua/servers.toml"),
    include_str!("../../../adapters/php/servers.toml"),
    include_str!("../../../adapters/python/servers.toml"),
    include_str!("../../../adapters/ruby/servers.toml"),
    include_str!("../../../adapters/rust/servers.toml"),
    include_str!("../../../adapters/typescript/servers.toml"),
];

fn built_in(name: &str) -> ServerSpec {
    ADAPTERS.iter().flat_map(|text| parse_servers(text).unwrap()).find(|spec| spec.name == name).unwrap()
}

/// The server, or `None` with a note if this machine lacks it and may.
fn available(spec: &ServerSpec, root: &Path) -> Option<Installation> {
    let skip = |problem: &Problem| {
        assert!(std::env::var_os("CALLWEAVE_REQUIRE_SERVERS").is_none(), "{problem}");
        eprintln!("skipped: {problem}");
    };
    find(spec, root, false, None).inspect_err(skip).ok()
}

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..3000).find_map(|_| {
        attempt().or_else(|| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            None
        })
    })
}

/// A project on disk, in a folder whose name needs escaping in a URI.
pub struct Sample {
    folder: TempDir,
    root: PathBuf,
}

impl Sample {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new().prefix("servers").tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("my [id] é");
        std::fs::create_dir(&root).unwrap();
        let sample = Self { folder, root };
        for (path, text) in files {
            sample.write(path, text);
        }
        sample
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path.canonicalize().unwrap()
    }

    fn write_script(&self, path: &str, body: &str) -> PathBuf {
        let path = self.write(path, format!("#!/bin/sh\n{body}\n"));
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        path
    }

    /// A path beside the project.
    fn outside(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    /// Every file but those of the index folder.
    fn files(&self) -> Vec<String> {
        let entries = ignore::WalkBuilder::new(&self.root).standard_filters(false).build().flatten();
        let files = entries.filter(|entry| entry.path().is_file());
        let mut files: Vec<String> =
            files.map(|file| file.path().strip_prefix(&self.root).unwrap().to_str().unwrap().into()).collect();
        files.retain(|file| !file.starts_with(".callweave/"));
        files.sort();
        files
    }

    fn start(
        &self,
        spec: &ServerSpec,
        found: &Installation,
        trusted: bool,
        limits: Deadlines,
    ) -> Result<LanguageServer, Problem> {
        let mut files = self.files();
        files.retain(|file| spec.language_id(file.as_str().into()).is_some() && !file.starts_with("node_modules/"));
        let files: Vec<_> = files.into_iter().map(RelPathBuf::from).collect();
        let scratch = self.root.join(".callweave/servers");
        std::fs::create_dir_all(&scratch).unwrap();
        let project = StartOptions {
            root: &self.root,
            scratch: &scratch,
            files: &files,
            outdated: &[],
            trusted,
            overrides: None,
        };
        LanguageServer::start_with(spec, found, &project, limits)
    }

    /// The place where `needle` first starts in a file.
    fn place(&self, path: &str, needle: &str) -> Location {
        Location::Project { path: path.into(), position: self.position(path, needle) }
    }

    fn position(&self, path: &str, needle: &str) -> crate::base::Position {
        let text = self.text(path);
        text.lines().position(text.as_str().find(needle).unwrap() as u32)
    }

    fn text(&self, path: &str) -> crate::base::SourceText {
        decode(std::fs::read(self.root.join(path)).unwrap()).unwrap()
    }

    fn document(&self, spec: &ServerSpec, path: &str, kind: QuestionKind, needles: &[&str]) -> Document {
        let questions = needles.iter().map(|needle| Question { kind, position: self.position(path, needle) }).collect();
        Document {
            path: path.into(),
            language_id: spec.language_id(path.into()).unwrap().into(),
            text: self.text(path),
            questions,
        }
    }
}

#[test]
fn an_unknown_key_is_refused() {
    let error = parse_servers("[[server]]\nname = 'a'\nprograms = []\nsafe.enviroment = {}").unwrap_err();
    assert!(error.to_string().contains("enviroment"), "{error}");
}

#[test]
fn the_script_pins_the_versions_that_the_adapters_pin() {
    let script = include_str!("../../../scripts/install-servers");
    // The script gets these two from conda-forge, along with their toolchains.
    let is_compared = |spec: &ServerSpec| spec.tested && !["gopls", "rust-analyzer"].contains(&spec.name.as_str());
    for spec in ADAPTERS.iter().flat_map(|text| parse_servers(text).unwrap()).filter(is_compared) {
        let packages = spec.install.conda.iter().flat_map(|conda| &conda.packages);
        for pin in spec.install.commands.iter().filter_map(|command| command.last()).chain(packages) {
            assert!(script.contains(pin), "{pin}");
        }
    }
}
