//! `@route`: one route, or one for each action of a resource.

use super::paths::Piece;
use super::places::{Placed, Surroundings, alias_of, flags_of, picked, stored, verb_of};
use crate::base::Route;
use crate::extract::expressions::Lowerer;
use crate::extract::source::Match;
use crate::extract::writer::Writer;
use crate::extract::writer::naming::Namer;
use crate::ir::facts::DefKind;
use crate::ir::wiring::routing::Endpoint;
use crate::language::spec::Resource;
use crate::language::vocabulary::Part;

/// One route of a rule.
struct Action<'a> {
    verb: String,
    path: Vec<Piece>,
    method: Option<&'a str>,
    alias: Option<String>,
    providers: &'a [String],
}

/// `additions` are the patterns flagged `adds` about the same node.
pub fn add<'a>(lowerer: &mut Lowerer<'a>, around: &Surroundings<'a>, rule: &'a Match<'a>, additions: &[&'a Match<'a>]) {
    let source = lowerer.out.source();
    let Some(Placed { prefix, mut own, namespace, place }) = around.place(lowerer, rule) else { return };
    let handler = source.part(rule, Part::Value).map(|handler| lowerer.lower(handler));
    let (out, all) = (&mut lowerer.out, || [&rule].into_iter().chain(additions));
    let mut verb = verb_of(out, rule).to_owned();
    // The path may have the verb before it.
    if let Some(Piece::Text(text)) = own.first_mut()
        && let Some((written, path)) = Route::split_verb(text)
    {
        (verb, *text) = (written.to_owned(), path.to_owned());
    }
    let alias = all().find_map(|rule| alias_of(out, rule));
    let actions = match &rule.settings.resource {
        Some(resource) => actions_of(out, rule, resource, &own, alias.as_deref()),
        None => vec![Action { verb, path: own, method: rule.settings.method.as_deref(), alias, providers: &[] }],
    };
    let named = around.mounts_around(rule).into_iter().chain([rule]);
    let tokens: Vec<_> = named.filter_map(|it| Some((it.settings.token.as_deref()?, token_value(out, it)?))).collect();
    for Action { verb, path, method, alias, providers } in actions {
        // A prefix ends in the slash that joins it to the path.
        let is_bare = path.iter().all(|piece| matches!(piece, Piece::Text(text) if matches!(text.as_str(), "" | "/")));
        let path = match prefix.split_last() {
            Some((_, prefix)) if is_bare => prefix.to_vec(),
            _ => [&prefix[..], &path].concat(),
        };
        let title = tokens.iter().fold(written(out, &path), |path, (token, name)| path.replace(token, name));
        let def = out.add_titled(rule.node, DefKind::Route, &Route::new(&verb, &title).to_string());
        let key = source.part(rule, Part::Key).filter(|key| key.start < rule.node.end);
        (out[def].at, out[def].value) = (key.unwrap_or(rule.node).start, handler);
        out[def].method = method.map(|method| out.intern(method));
        let endpoint = Endpoint {
            def,
            verb: out.add_name(&verb),
            path: stored(out, &path),
            place,
            alias: alias.map(|alias| out.add_name(&format!("{namespace}{alias}"))),
            tokens: tokens.iter().map(|(token, name)| (out.intern(token), out.add_name(name))).collect(),
            providers: providers.iter().map(|provider| out.intern(provider)).collect(),
            flags: all().map(|rule| flags_of(rule)).collect(),
        };
        out.wiring_mut().routing.endpoints.push(endpoint);
    }
}

fn token_value(out: &Writer, rule: &Match) -> Option<String> {
    Some(picked(rule, out.source().text_of(out.source().part(rule, Part::Name)?)).to_lowercase())
}

fn actions_of<'a>(
    out: &Writer,
    rule: &Match,
    resource: &'a Resource,
    own: &[Piece],
    alias: Option<&str>,
) -> Vec<Action<'a>> {
    let [only, except] = [Part::Only, Part::Exception].map(|part| out.source().words_in(rule, part));
    let nested = |piece: &Piece| match (piece, resource.separator) {
        (Piece::Text(text), Some(separator)) => Piece::Text(text.replace(separator, &format!("/{}/", resource.nested))),
        _ => piece.clone(),
    };
    let (namer, name) = (Namer { out, settings: rule.settings, node: rule.node }, written(out, own));
    let name = alias.unwrap_or_else(|| name.trim_matches('/').rsplit('/').next().unwrap_or_default());
    let action = |[method, verb, below]: &'a [String; 3]| Action {
        verb: verb.clone(),
        path: own.iter().map(nested).chain((!below.is_empty()).then(|| Piece::Text(format!("/{below}")))).collect(),
        method: Some(method),
        alias: resource.aliases.get(method).map(|template| namer.filled(template, &[name])),
        providers: resource.providers.get(method).map_or(&[], Vec::as_slice),
    };
    resource.actions_among(&only, &except).map(action).collect()
}

/// The path as far as this file tells it. Linking puts the whole one in its place.
fn written(out: &Writer, pieces: &[Piece]) -> String {
    let text = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Value(value) => {
            Route::unknown_part(out.head_of(*value).map_or("", |site| out.name(out[site].name).text))
        }
    };
    pieces.iter().map(text).collect()
}
