//! Finds the patterns whose words are all in their places, but which lack a part or a key that they cannot work
//! without.

use super::compile::{Capture, CompiledPattern, CompiledQuery};
use super::{Construct, Part, QueryFlags};
use crate::language::pattern::QueryError;
use crate::language::spec::{AdapterSpec, MemberScope};

pub fn unmet_needs(compiled: &CompiledQuery, spec: &AdapterSpec) -> Vec<QueryError> {
    let patterns = compiled.query.patterns.iter().zip(&compiled.patterns);
    let unmet = patterns.filter_map(|(written, pattern)| {
        let message = missing_part(pattern).or_else(|| missing_key(pattern, spec))?;
        Some(QueryError { offset: written.offset, message: message.to_owned() })
    });
    unmet.collect()
}

fn missing_part(pattern: &CompiledPattern) -> Option<&'static str> {
    let (captures, flags) = (&pattern.captures, pattern.settings.flags);
    let is = |construct| captures.contains(&Capture::Construct(construct));
    let has = |part| captures.contains(&Capture::Part(part)) || captures.contains(&Capture::Children(part));
    // A piece adds to the name that another pattern captures.
    let is_named = has(Part::Name) || has(Part::Piece);
    if is(Construct::Call) && !is_named && !has(Part::Callee) && !flags.contains(QueryFlags::ON_RECEIVER) {
        Some("a @call needs a @callee or a @name, to say what is called")
    } else if is(Construct::Member) && !is_named {
        Some("a @member needs a @name")
    } else if flags.contains(QueryFlags::ON_INSTANCE) && !flags.contains(QueryFlags::ON_RECEIVER) {
        Some("the flag `on_instance` needs `(#set! on_receiver)` beside it")
    } else {
        None
    }
}

fn missing_key(pattern: &CompiledPattern, spec: &AdapterSpec) -> Option<&'static str> {
    let (flags, is_nested) = (pattern.settings.flags, spec.scopes.members == MemberScope::Nested);
    if flags.contains(QueryFlags::ON_RECEIVER) && !is_nested {
        Some("the flag `on_receiver` needs `members = \"nested\"` in the adapter's `[scopes]`")
    } else if pattern.captures.contains(&Capture::Construct(Construct::Static)) && !is_nested {
        Some("@static needs `members = \"nested\"` in the adapter's `[scopes]` (for one method, use `(#set! static)`)")
    } else if flags.contains(QueryFlags::MODULE_VALUE) && !spec.modules.explicit_exports {
        Some("the flag `module_value` needs `explicit_exports = true` in the adapter's `[modules]`")
    } else {
        None
    }
}
