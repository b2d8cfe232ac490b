//! Search by meaning: how near a description lies to each piece, by the vectors of a static embedding model.

mod download;
mod model;

use std::sync::Mutex;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pieces::Document;
use super::project::Project;
use super::terms::runs;
use super::words::Contents;
use crate::base::lock;
use crate::store::VectorStore;
use model::Model;
pub use model::{DEFAULT_MODEL, InstalledModel};

/// The vectors of earlier texts are kept, for a return to another branch, until they outnumber the current ones.
const MAX_VECTORS_PER_PIECE: usize = 2;
/// New vectors are stored in transactions of this many, so that other processes wait little.
const BATCH: usize = 20_000;

/// What a process remembers between searches.
#[derive(Default)]
pub struct Meaning(Mutex<Option<Loaded>>);

struct Loaded {
    model: Model,
    /// By the digest of the piece.
    vectors: FxHashMap<i64, Vector>,
    /// The revision of the word index for which no vector is missing.
    revision: Option<i64>,
}

/// One byte for each dimension, which is as good for ranking as four.
struct Vector {
    bytes: Vec<u8>,
    norm: f32,
}

pub enum Nearness {
    NoModel,
    /// With the cause and the remedy.
    Failed(String),
    /// The cosine for each piece.
    Known(Vec<f32>),
}

impl Meaning {
    /// First makes the vectors that are missing. Without a `description`, it does only that.
    pub fn nearness(&self, project: &Project, contents: &Contents, description: Option<&str>) -> Result<Nearness> {
        let mut known = lock(&self.0);
        let loaded = match load(&mut known) {
            Ok(Some(loaded)) => loaded,
            Ok(None) => return Ok(Nearness::NoModel),
            Err(error) => return Ok(Nearness::Failed(format!("{error:#}"))),
        };
        let _stage = tracing::debug_span!("meaning").entered();
        if loaded.revision != Some(contents.revision) {
            loaded.update(project, contents)?;
        }
        let wanted = Vector::of(&loaded.model, description);
        let cosine = |digest| loaded.vectors.get(digest).map_or(0.0, |own| own.cosine(&wanted));
        Ok(Nearness::Known(contents.pieces.par_iter().map(|(_, piece)| cosine(&piece.digest)).collect()))
    }
}

fn load(known: &mut Option<Loaded>) -> Result<Option<&mut Loaded>> {
    let remedy = "The model cannot be used, so the search went by words alone; run `callweave model install` again";
    let installed = InstalledModel::find().context(remedy)?;
    known.take_if(|known| installed.as_ref() != Some(&known.model.installed));
    if let Some(installed) = installed.filter(|_| known.is_none()) {
        let model = Model::load(installed).context(remedy)?;
        *known = Some(Loaded { model, vectors: FxHashMap::default(), revision: None });
    }
    Ok(known.as_mut())
}

impl Loaded {
    fn update(&mut self, project: &Project, contents: &Contents) -> Result<()> {
        let Self { model, vectors, .. } = self;
        let wanted: FxHashSet<_> = contents.pieces.iter().map(|(_, piece)| piece.digest).collect();
        vectors.retain(|digest, _| wanted.contains(digest));
        let mut missing: Vec<_> = wanted.iter().copied().filter(|digest| !vectors.contains_key(digest)).collect();
        missing.sort_unstable();
        let store = VectorStore::open(&project.paths.vectors(), model.installed.id())?;
        vectors.extend(store.get(missing)?.into_iter().map(|(digest, bytes)| (digest, Vector::new(bytes))));
        let files = contents.files.iter().filter(|file| file.pieces.iter().any(|it| !vectors.contains_key(&it.digest)));
        let files: Vec<_> = files.filter_map(|file| project.corpus.file_at(&file.path)).collect();
        let embed = |_: &_, document: Document| {
            let each = document.stretches.iter().map(|stretch| (document.digest_of(stretch), stretch));
            let new = each.filter(|(digest, _)| !vectors.contains_key(digest)).map(|(digest, stretch)| {
                let names = [stretch.container.as_str(), &stretch.name];
                (digest, Vector::of(model, names.into_iter().chain(document.lines_of(stretch))).bytes)
            });
            new.collect::<Vec<_>>()
        };
        let mut made = Vec::new();
        project.read_each("making vectors", &files, embed, |new| {
            made.extend(new);
            Ok(())
        })?;
        made.sort_unstable_by_key(|&(digest, _)| digest);
        for batch in made.chunks(BATCH) {
            store.put(batch, wanted.len() * MAX_VECTORS_PER_PIECE, |digest| wanted.contains(&digest))?;
        }
        vectors.extend(made.into_iter().map(|(digest, bytes)| (digest, Vector::new(bytes))));
        self.revision = Some(contents.revision);
        Ok(())
    }
}

impl Vector {
    fn new(bytes: Vec<u8>) -> Self {
        Self { norm: (dot(&bytes, &bytes) as f32).sqrt().max(1.0), bytes }
    }

    /// The model is given words, so that it reads `retryCount` as it reads "retry count".
    fn of<'t>(model: &Model, texts: impl IntoIterator<Item = &'t str>) -> Self {
        let words: String = texts.into_iter().flat_map(runs).flat_map(|word| [word, " "]).collect();
        let exact = model.embed(&words.to_lowercase());
        let scale = f32::from(i8::MAX) / exact.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs()));
        Self::new(exact.iter().map(|it| ((it * scale).round() as i8).cast_unsigned()).collect())
    }

    fn cosine(&self, other: &Self) -> f32 {
        dot(&self.bytes, &other.bytes) as f32 / (self.norm * other.norm)
    }
}

fn dot(a: &[u8], b: &[u8]) -> i32 {
    a.iter().zip(b).map(|(a, b)| i32::from(a.cast_signed()) * i32::from(b.cast_signed())).fold(0, i32::wrapping_add)
}
