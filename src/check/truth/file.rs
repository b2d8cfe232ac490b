//! A truth file: the calls in a project according to a compiler or a run. `benches/accuracy/README.md` has the format.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::base::RelPathBuf;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A caller and a callee, as positions in the list of functions.
pub type Pair = (usize, usize);

#[derive(Deserialize)]
pub struct Function {
    pub file: RelPathBuf,
    pub name: String,
    pub first_line: u32,
    pub last_line: u32,
}

/// How a required call reaches its callee.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CallKind {
    Direct,
    Dispatch,
    Indirect,
    Implicit,
}

impl CallKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Dispatch => "dispatch",
            Self::Indirect => "indirect",
            Self::Implicit => "implicit",
        }
    }

    /// Whether the source names the callee, or a method that it overrides.
    pub fn is_written(self) -> bool {
        matches!(self, Self::Direct | Self::Dispatch)
    }
}

#[derive(Deserialize)]
struct TruthFile {
    corpus: String,
    functions: Vec<Function>,
    required: Vec<(usize, usize, CallKind)>,
    allowed: FxHashSet<Pair>,
    judged: FxHashSet<usize>,
}

/// Every position in it is that of a function.
pub struct Truth {
    pub corpus: String,
    pub functions: Vec<Function>,
    pub required: FxHashMap<Pair, CallKind>,
    /// Neither required nor wrong.
    pub allowed: FxHashSet<Pair>,
    /// The callers whose calls are all known.
    pub judged: FxHashSet<usize>,
}

impl Truth {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(bytes).with_context(|| format!("{} is not a truth file", path.display()))
    }

    fn parse(mut bytes: Vec<u8>) -> Result<Self> {
        if bytes.starts_with(&GZIP_MAGIC) {
            let packed = std::mem::take(&mut bytes);
            GzDecoder::new(packed.as_slice()).read_to_end(&mut bytes)?;
        }
        let TruthFile { corpus, functions, required, allowed, judged } = serde_json::from_slice(&bytes)?;
        let required: FxHashMap<_, _> =
            required.into_iter().map(|(caller, callee, class)| ((caller, callee), class)).collect();
        for position in required.keys().chain(&allowed).map(|&(caller, callee)| caller.max(callee)) {
            ensure!(position < functions.len(), "it names function {position}, and lists only {}", functions.len());
        }
        Ok(Self { corpus, functions, required, allowed, judged })
    }

    pub fn describe(&self, (caller, callee): Pair) -> String {
        let describe = |Function { file, name, first_line, .. }: &Function| format!("{file}:{first_line} {name}");
        format!("{} -> {}", describe(&self.functions[caller]), describe(&self.functions[callee]))
    }
}
