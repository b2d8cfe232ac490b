//! The methods that naming a member runs in its place: a descriptor's, or the one for members that a class lacks.

use super::callees::running;
use crate::base::{Role, Via};
use crate::ir::facts::{Lookup, Name, SiteId};
use crate::resolve::context::Context;
use crate::resolve::resolution::Target;
use crate::resolve::value::{NameQuery, Value, Values};
use crate::resolve::{names, types};

/// Only receivers whose class the declarations tell count, since this is asked of every member.
pub fn run_at(cx: &Context, id: SiteId) -> Vec<Target> {
    let (file, site) = (cx.home(), cx.home().site(id));
    let (Some(untyped), Lookup::Member(object), Role::Call | Role::Reference) =
        (&cx.spec.untyped, site.lookup, site.role)
    else {
        return Vec::new();
    };
    let candidates = names::candidates(cx, file, id);
    let (objects, method) = if !candidates.found.is_empty() {
        let Some((getter, setter)) = &untyped.descriptor else { return Vec::new() };
        let descriptors = candidates.found.iter().map(|found| types::descriptors_in(cx, found));
        (descriptors.collect::<Values>(), if site.is_set { setter } else { getter })
    } else {
        let hook = if site.call.is_some() { &untyped.missing_method } else { &untyped.missing_field };
        let is_hooked = !site.is_set && !site.is_alternative && !untyped.is_special(file.name(site.name).text);
        let Some(hook) = hook.as_ref().filter(|_| is_hooked) else { return Vec::new() };
        // A library's base class may well have the member.
        let lacks_it = |object: &Value| object.class().is_some_and(|it| !it.is_stub());
        let objects = types::eval(cx, file, object).filter(lacks_it);
        (objects.filter(|it| it.class().is_some_and(|class| !types::extends_a_library(cx, class))), hook)
    };
    let query = NameQuery::function(Name { hash: file.name_for(method).hash, text: method }, file);
    let methods = objects.iter().flat_map(|object| types::member(cx, object, query).found);
    methods.filter_map(|method| running(cx, &method, Via::Implicit)).collect()
}
