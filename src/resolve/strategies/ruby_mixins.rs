//! Look-up where a type is an object with methods of its own, and modules lend theirs to it or to its instances.

use crate::base::{Role, camel_case};
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Name, ScopeId, Site, SiteId, WantedKind};
use crate::resolve::db::file::File;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::{Defs, NameQuery};
use crate::resolve::types::partial_types::is_part;
use crate::resolve::value::{Applied, Candidates, DefRef, LibrarySort, Value, Values};

impl<'p> Linker<'p> {
    /// The methods of one name that one type in a receiver's method resolution order gives it.
    pub fn methods_for(&mut self, holder: DefRef<'p>, receiver: &Value<'p>, query: NameQuery<'p>) -> Defs<'p> {
        let is_type = matches!(receiver, Value::Type(_));
        let is_own = matches!(receiver, Value::Type(of) | Value::Instance(of) if of.def == holder);
        let mut all = self.own_members(holder, query.name);
        all.retain(|def| def.kind == DefKind::Alias || def.kind.is_callable());
        // A module does not lend what is its own, and may have made any of its methods so.
        let is_mixin = holder.is(Flags::MIXIN);
        let fits = |def: &DefRef| def.is(Flags::STATIC) == is_type && (is_own || !is_type || !is_mixin);
        let fitting: Defs = all.iter().copied().filter(fits).collect();
        if !is_type && let Some(prepended) = self.lent_to(holder, true, query) {
            return prepended;
        }
        if !fitting.is_empty() {
            return fitting;
        }
        let extended = is_type.then(|| self.lent_to(holder, false, query)).flatten();
        let is_root = holder.is_stub() && self.rules.library.root_type.as_deref() == Some(holder.name().text);
        extended.unwrap_or(if is_own && is_mixin || is_type && is_root { all } else { Defs::new() })
    }

    /// The methods that a type's wildcards lend: a `leading` one to its instances, and any other to the type itself.
    fn lent_to(&mut self, holder: DefRef<'p>, is_leading: bool, query: NameQuery<'p>) -> Option<Defs<'p>> {
        let globs = self.own_members(holder, self.glob);
        for glob in globs.into_iter().rev().filter(|glob| glob.is(Flags::LEADING) == is_leading) {
            self.read_body(glob);
            let lambdas = self.as_written(|linker| glob.value.map(|value| linker.eval(glob.file, value)));
            let Some([Value::Type(lender)]) = lambdas.as_deref() else { continue };
            for ancestor in std::iter::once(&Value::Instance(lender.clone())).chain(self.ancestors(lender.def).iter()) {
                let Value::Instance(Applied { def, .. }) = *ancestor else { continue };
                let mut methods = self.own_members(def, query.name);
                methods.retain(|it| self.suits(*it, WantedKind::Function) && !it.is(Flags::STATIC) && !it.is_stub());
                if !methods.is_empty() {
                    return Some(methods);
                }
            }
        }
        None
    }

    /// What a name may still be that no type in a receiver's method resolution order has.
    pub fn outside_mro(&mut self, receiver: &Value<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
        match (receiver, query.want) {
            // A function at the top level is a method of everything.
            (Value::Type(of) | Value::Instance(of), WantedKind::Function) if of.is_receiver => {
                let mut global = self.in_namespace(query.from.root_namespace(), query);
                global.found.retain(|it| it.def.kind.is_callable() && (query.from.is_test || !it.def.file.is_test));
                (!global.found.is_empty()).then_some(global)
            }
            // The project may only have reopened what a library defines.
            (Value::Type(_), WantedKind::Type | WantedKind::Value | WantedKind::Anything)
                if query.name.text.starts_with(char::is_uppercase) =>
            {
                Some(Value::library(query.name, LibrarySort::Unbound).into())
            }
            _ => None,
        }
    }

    /// The stub's type of the same qualified name, if the project has opened that again.
    pub fn reopened_by(&mut self, def: DefRef<'p>) -> Option<DefRef<'p>> {
        let stub = self.stub.filter(|_| is_part(def))?;
        let scope = match def.owner() {
            Some(outer) => self.deeper(|linker| linker.reopened_by(outer))??.inner?,
            None => ScopeId::FILE,
        };
        self.bound(stub, scope, def.name()).next()
    }

    /// A class method that passes on what a library's ancestor makes, as through `super`, gives its own instances.
    pub fn specialised_to_subtype(&mut self, method: DefRef<'p>, returned: Values<'p>) -> Values<'p> {
        let is_class_method = self.rules.types.mixins && method.is(Flags::STATIC) && !method.is_stub();
        let Some(owner) = method.owner().filter(|owner| is_class_method && owner.kind == DefKind::Class) else {
            return returned;
        };
        let (subtype, mro) = (self.whole(owner), self.ancestors(owner));
        returned.flat_map(|value| match value {
            Value::Instance(made)
                if mro.iter().any(|ancestor| ancestor.resembles(value, 0))
                    && (made.def.is_stub() || self.reopened_by(made.def).is_some()) =>
            {
                Values::from(Value::Instance(Applied { is_receiver: true, ..Applied::bare(subtype) })).guessed_if(true)
            }
            other => other.clone().into(),
        })
    }

    /// The classes above a partly known receiver that the rest of it may be, by the member's name.
    pub fn guess_ancestors(&mut self, file: &'p File, id: SiteId, receivers: &Values<'p>) -> Values<'p> {
        let mut mro = Vec::new();
        for receiver in receivers.iter() {
            if let Value::Instance(of) = receiver {
                mro.extend(self.ancestors(of.def).iter().cloned());
            }
        }
        self.guess_receivers(file, id, &Values::unknown()).flat_map(|guess| match guess {
            Value::Instance(of) if !of.def.is(Flags::MIXIN) && mro.iter().any(|it| it.resembles(guess, 0)) => {
                guess.clone().into()
            }
            _ => Values::default(),
        })
    }

    /// The top-level class that a variable is named after, as `@time_entry` is after `TimeEntry`.
    pub fn class_named_after(&mut self, variable: &'p str, from: &'p File) -> Option<DefRef<'p>> {
        let is_plain = variable.trim_start_matches('@').starts_with(char::is_lowercase) && !variable.ends_with('?');
        let name = Name { text: variable, hash: from.facts.names.hash_of(&camel_case(variable)) };
        let query = is_plain.then_some(NameQuery { name, want: WantedKind::Type, from })?;
        let class = self.in_namespace(from.root_namespace(), query).found.first()?.def;
        Some(class).filter(|class| class.kind == DefKind::Class && !class.is(Flags::MIXIN) && !class.file.is_test)
    }

    /// A name in a type's body: a member of a type around it, or else one that the innermost inherits.
    pub fn nested_member(&mut self, scope: ScopeId, site: &Site, query: NameQuery<'p>) -> Candidates<'p> {
        let (file, facts) = (query.from, &query.from.facts);
        let owners = facts.scopes_from(site.scope).filter_map(|it| facts[it].owner).map(|id| DefRef { file, id });
        let types = owners.filter(|owner| owner.kind.has_members() && owner.kind != DefKind::Extension);
        let (bodies, headers): (Vec<_>, Vec<_>) =
            types.partition(|owner| owner.inner.is_some_and(|inner| site.at >= facts[inner].body));
        let Some(&innermost) =
            bodies.first().filter(|it| it.inner == Some(scope) && query.want != WantedKind::Function)
        else {
            return Candidates::default();
        };
        // A type does not extend itself, but a type of its name further out.
        let unborn = headers.first().filter(|_| site.role == Role::Supertype).map(|&it| self.whole(it));
        for owner in bodies {
            let mut defs = self.own_members(owner, query.name);
            defs.retain(|def| self.suits(*def, query.want) && Some(*def) != unborn);
            if !defs.is_empty() {
                return self.candidates_of_bindings(&defs, query.want);
            }
        }
        // The names of a type's own ancestors cannot depend on what it inherits.
        if innermost.supertypes.iter().any(|&path| start_of(file, path) == Some(site.at)) {
            return Candidates::default();
        }
        let subtype = Value::Super(self.whole(innermost));
        Some(self.member(&subtype, query)).filter(|inherited| !inherited.found.is_empty()).unwrap_or_default()
    }
}

/// Where the first name of a path is written.
fn start_of(file: &File, path: Expr) -> Option<u32> {
    let facts = &file.facts;
    let qualifier =
        |&site: &SiteId| if let Lookup::Member(outer) = facts[site].lookup { facts.head_of(outer) } else { None };
    std::iter::successors(facts.head_of(path), qualifier).last().map(|site| facts[site].at)
}
