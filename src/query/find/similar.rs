//! Suggestions for a name that matches nothing.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::qualified::{Spelling, by_name, segments};
use crate::base::{RelPath, Symbol};
use crate::query::lookup::{members, order};
use crate::query::snapshot::Snapshot;

/// More than these would not be read.
const MAX_SUGGESTIONS: usize = 8;
/// How alike two names must be, from 0 to 1, for one to be a slip for the other. A name that contains the other is at
/// least this alike.
const MIN_SIMILARITY: f64 = 0.6;
/// A longer query is not compared with each qualified name, which takes time in the product of their lengths.
const MAX_COMPARED_BYTES: usize = 200;
/// How many types of one name are searched for a member. Each costs reading its file's symbols.
const MAX_OWNERS: usize = 4;
/// How many of the most alike names are looked up, to find enough of them in one language.
const MAX_LOOKED_UP: usize = 64;

/// The symbols whose names are most like one that matched nothing. For `Type.name` the type's members come first, and
/// no other language is searched.
pub fn similar_symbols(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let as_path = RelPath::new(query);
    if snapshot.adapters.for_source(as_path).is_some() {
        return named_alike(snapshot, query, as_path.file_name(), &[]);
    }
    let spelling = Spelling::parse(query);
    let query = spelling.as_ref().map_or(query, |spelling| &spelling.name);
    let parts = segments(query);
    let Some((name, owner)) = parts.split_last() else { return Ok(Vec::new()) };
    let mut owners = order::by_likelihood(snapshot, by_name(snapshot, &owner.join("."))?)?;
    owners.retain(|owner| owner.kind.is_container());
    owners.truncate(MAX_OWNERS);
    let files = owners.iter().filter_map(|owner| owner.id.file());
    let families = files.map(|file| snapshot.language_family(file)).collect::<Result<Vec<_>>>()?;
    let (alike, unlike) = members_by_likeness(snapshot, &owners, name)?;
    let elsewhere = named_alike(snapshot, query, name, &families)?;
    // Members that are nothing like the name leave room for what is.
    let room = (MAX_SUGGESTIONS - elsewhere.len().min(MAX_SUGGESTIONS / 2)).saturating_sub(alike.len());
    let mut near: Vec<_> = alike.into_iter().chain(unlike.into_iter().take(room)).chain(elsewhere).collect();
    let mut seen = FxHashSet::default();
    near.retain(|symbol| seen.insert(symbol.id));
    near.truncate(MAX_SUGGESTIONS);
    Ok(near)
}

/// The members of types and of their supertypes, the most like `name` first: those that may be a slip, and the others.
fn members_by_likeness(snapshot: &Snapshot, owners: &[Symbol], name: &str) -> Result<(Vec<Symbol>, Vec<Symbol>)> {
    let wanted = name[..name.floor_char_boundary(MAX_COMPARED_BYTES)].to_lowercase();
    let mut scored = Vec::new();
    for owner in owners {
        for &id in [owner.id].iter().chain(snapshot.ancestors(owner.id)?.iter()).filter(|id| id.file().is_some()) {
            let holder = snapshot.symbol(id)?;
            let prefix = format!("{}.", holder.qualified);
            let own = members::contents_of(snapshot, &holder)?.into_iter().filter(|it| it.container() == prefix);
            scored.extend(own.map(|member| {
                let name = member.name.to_lowercase();
                (similarity(&name, &wanted).max(strsim::normalized_damerau_levenshtein(&name, &wanted)), member)
            }));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let slips = scored.partition_point(|(score, _)| *score >= MIN_SIMILARITY);
    let mut alike: Vec<_> = scored.into_iter().map(|(_, member)| member).collect();
    let unlike = alike.split_off(slips);
    Ok((alike, unlike))
}

/// The symbols of the whole project that are named like `name`. If there are `families`, only those of these languages.
fn named_alike(snapshot: &Snapshot, query: &str, name: &str, families: &[Option<&str>]) -> Result<Vec<Symbol>> {
    let wanted = name.to_lowercase();
    let mut names = snapshot.store.names(|name| {
        let score = similarity(&name.to_lowercase(), &wanted);
        (score >= MIN_SIMILARITY && !wanted.is_empty()).then(|| (score, name.to_owned()))
    })?;
    names.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let mut near = Vec::new();
    for (_, name) in names.iter().take(MAX_LOOKED_UP) {
        let mut same_named = Vec::new();
        for symbol in snapshot.store.symbols_named(name)? {
            let family = symbol.id.file().map(|file| snapshot.language_family(file)).transpose()?.flatten();
            same_named.extend((families.is_empty() || families.contains(&family)).then_some(symbol));
        }
        let mut same_named = order::by_likelihood(snapshot, same_named)?;
        if query != name && query.len() < MAX_COMPARED_BYTES {
            same_named.sort_by_cached_key(|symbol| strsim::levenshtein(&symbol.qualified, query));
        }
        near.extend(same_named);
        if near.len() >= MAX_SUGGESTIONS {
            break;
        }
    }
    near.truncate(MAX_SUGGESTIONS);
    Ok(near)
}

/// From 0 to 1, for two names in lower case.
fn similarity(name: &str, wanted: &str) -> f64 {
    let shorter = name.len().min(wanted.len()) as f64 / name.len().max(wanted.len()) as f64;
    match name.contains(wanted) {
        true => MIN_SIMILARITY + shorter * (1.0 - MIN_SIMILARITY),
        false if shorter < MIN_SIMILARITY => 0.0,
        false => strsim::normalized_damerau_levenshtein(name, wanted),
    }
}
