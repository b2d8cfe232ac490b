//! The classes below one class, for the code in it that relies on them: a mixin's calls, and the making of its own kind.

use crate::ir::facts::DefKind;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs, Key};
use crate::resolve::types;
use crate::resolve::value::{Candidate, NameQuery, Value};

/// Files that name one class as a supertype.
const MAX_FILES: usize = 64;
const MAX_SUBCLASSES: usize = 128;

/// At any depth, the nearest first. Tests see their own too.
pub fn of<'p>(cx: &Context<'p>, class: DefRef<'p>) -> Vec<DefRef<'p>> {
    let (cx, home) = (cx.declared(), cx.home());
    let (mut all, mut next) = (vec![class], 0);
    while let Some(&parent) = all.get(next) {
        next += 1;
        let key = Key::subtypes(home.adapter(), parent.name().hash);
        let files: Vec<_> = cx.take(cx.db.publishers(key).chain(home.is_test().then_some(home)), MAX_FILES);
        for written in files.into_iter().flat_map(|file| file.subtypes_of(parent.name())) {
            let is_extension = written.kind() == DefKind::Extension;
            for subclass in if is_extension { types::extended_by(cx, written) } else { Defs::from_slice(&[written]) } {
                let subclass = types::primary_part(cx, subclass);
                if !all.contains(&subclass) && types::is_subtype(cx, subclass, parent) {
                    all.push(subclass);
                }
            }
            if all.len() > MAX_SUBCLASSES {
                cx.cut_off_if(true);
                return all.split_off(1);
            }
        }
    }
    all.split_off(1)
}

/// The receivers through which the subclasses of `class` have a member that it lacks: one for each definition.
pub fn having<'p>(cx: &Context<'p>, class: DefRef<'p>, query: NameQuery<'p>) -> Vec<Value<'p>> {
    let (cx, mut found) = (cx.declared(), Vec::<(DefRef, DefRef)>::new());
    for subclass in of(cx, class) {
        let Some(member) = types::member(cx, &Value::instance_of(subclass), query).defs().next() else { continue };
        match found.iter().position(|&(known, _)| known == member) {
            _ if found.iter().any(|&(_, receiver)| types::is_subtype(cx, subclass, receiver)) => {}
            Some(at) => found[at].1 = member.owner().filter(|it| it.kind() == DefKind::Class).unwrap_or(found[at].1),
            None => found.push((member, subclass)),
        }
    }
    found.into_iter().map(|(_, receiver)| Value::instance_of(types::primary_part(cx, receiver))).collect()
}

/// What `super` means in a mixin: the member that comes after it in each class that mixes it in.
pub fn next_after<'p>(cx: &Context<'p>, mixin: DefRef<'p>, query: NameQuery<'p>) -> Vec<Candidate<'p>> {
    let (cx, mut found) = (cx.declared(), Vec::new());
    for subclass in of(cx, mixin) {
        let ancestors = types::ancestors(cx, subclass);
        let later = ancestors.iter().skip_while(|it| it.class() != Some(mixin)).skip(1);
        // A library's class may have the member.
        let mut classes = later.map_while(|it| it.class().filter(|class| !class.is_stub()));
        let next = classes
            .find_map(|it| types::own_members(cx, it, query.name).into_iter().find(|it| it.kind().is_callable()));
        found.extend(next.filter(|next| !found.contains(next)));
    }
    found.into_iter().map(Candidate::plain).collect()
}
