//! Functions that are called as members of a type which does not declare them, and receivers that go unwritten.

use crate::ir::facts::{DefKind, Expr, Flags, ScopeId, Site, WantedKind};
use crate::language::spec::Extensions;
use crate::resolve::calls::overloads::Fit;
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::NameQuery;
use crate::resolve::value::{Candidate, Candidates, DefRef, Library, LibrarySort, Value, Values};

impl<'p> Linker<'p> {
    /// The extension that a site means on `receiver`, which has no member of its own that suits.
    pub fn extension_member(
        &mut self,
        site: &Site,
        receiver: &Value<'p>,
        query: NameQuery<'p>,
    ) -> Option<Candidates<'p>> {
        if self.rules.types.extensions == Extensions::None || matches!(receiver, Value::Module(_)) {
            return None;
        }
        let key = Key::extender(query.from, query.name.hash);
        let files = self.publishers_near(key, query.from);
        let mut scored = Vec::new();
        for file in files.chain(self.stub) {
            self.read_in(file, || Key::binding(file, query.name.hash));
            for def in file.extenders(query.name).iter().map(|&id| DefRef { file, id }) {
                if !self.suits(def, query.want) || !self.is_visible(def, site, query) {
                    continue;
                }
                let (accepted, mut found) = (self.extended_type(def), Candidate::plain(def));
                found.receiver = Some(receiver.clone());
                let fit = self.fit_receiver(receiver, &accepted);
                if fit != Fit::Unlikely && self.is_applicable(&found, site, query.from) {
                    self.learn(&accepted, &receiver.clone().into(), &mut found.substitution);
                    // What the project declares hides what the library does.
                    scored.push(((fit, def.is_stub()), found));
                }
            }
        }
        let best = scored.iter().map(|(score, _)| *score).min()?;
        let found = scored.into_iter().filter(|(score, _)| *score == best).map(|(_, found)| found).collect();
        let candidates = Candidates { found, ..Candidates::default() };
        let is_guess = best.0 == Fit::Unknown;
        if is_guess && self.may_be_a_member(receiver, site, query) {
            return None;
        }
        let is_inapplicable =
            matches!(&candidates.found[..], [only] if self.may_be_from_library(only, site, query.from));
        Some(self.choose_overload(candidates, query.from, site.call).guessed_if(is_guess || is_inapplicable))
    }

    /// Whether a receiver of doubtful type is as likely to have the name as a member of its own.
    fn may_be_a_member(&mut self, receiver: &Value, site: &Site, query: NameQuery<'p>) -> bool {
        let adapter = self.file.adapter;
        let is_named_freely = self.rules.types.extensions == Extensions::Global && site.call.is_none();
        is_named_freely
            || self.stub.is_some_and(|stub| !stub.members_named(query.name).is_empty())
            || receiver.is_unknown() && self.is_published(Key::member(adapter, query.name.hash))
    }

    /// The values that a definition, or the type that holds it, is declared to be a member of.
    pub fn extended_type(&mut self, def: DefRef<'p>) -> Values<'p> {
        let holder = def.owner().filter(|_| def.receiver.is_none()).unwrap_or(def);
        let written = holder.receiver.or(holder.declared.filter(|_| holder.kind == DefKind::Extension));
        let Some(written) = written else { return Values::default() };
        self.read_header(holder);
        let written = self.eval(holder.file, written);
        self.instances(&written)
    }

    fn fit_receiver(&mut self, receiver: &Value<'p>, accepted: &Values<'p>) -> Fit {
        if let [Value::Instance(open)] = &accepted[..]
            && open.is_parameter()
        {
            let bounds = self.bounds(open.def);
            let is_unbounded = bounds.has_unknown() || bounds.iter().any(|bound| bound.resembles(&accepted[0], 0));
            let fit = if is_unbounded { None } else { self.deeper(|linker| linker.fit_receiver(receiver, &bounds)) };
            return fit.unwrap_or(Fit::Sure(100));
        }
        let receiver = match receiver {
            Value::Type(applied) => Value::Instance(applied.clone()),
            Value::Library(Library {
                name,
                sort: LibrarySort::Item | LibrarySort::Standard | LibrarySort::Unbound,
            }) => {
                if accepted.iter().any(|wanted| wanted.library_type() == Some(*name)) {
                    return Fit::Sure(0);
                } else if name.text.starts_with(char::is_uppercase) {
                    return Fit::Unlikely;
                }
                Value::Unknown
            }
            Value::Library(Library { sort: LibrarySort::MemberOf(_), .. }) => Value::Unknown,
            other => other.clone(),
        };
        self.fit(&receiver.into(), accepted)
    }

    /// An extension can be used where its own name can be, or that of the type which holds it.
    fn is_visible(&mut self, def: DefRef<'p>, site: &Site, query: NameQuery<'p>) -> bool {
        let is_near = std::ptr::eq(def.file, query.from);
        let is_around = |scope| is_near && def.file.facts.scopes_from(site.scope).any(|around| around == scope);
        let holder = def.owner();
        if def.is_stub() || is_around(def.scope) {
            return true;
        }
        if self.rules.types.extensions == Extensions::Global {
            // What is added to a project's type is among that type's members.
            return holder.is_some_and(|extension| self.extended_by(extension).iter().all(|to| to.is_stub()));
        }
        // A static holder has no instances, so its name stands for its members.
        let lending = holder.filter(|holder| holder.receiver.is_some() || holder.is(Flags::STATIC));
        if lending.is_some_and(|holder| is_around(holder.scope)) {
            return true;
        }
        let by_holder =
            lending.map(|holder| (holder, NameQuery { name: holder.name(), want: WantedKind::Type, ..query }));
        // A member or a local of the same name does not hide an extension.
        [(def, query)].into_iter().chain(by_holder).any(|(wanted, query)| {
            [site.scope, ScopeId::FILE].into_iter().any(|scope| {
                let candidates = self.lexical(&Site { scope, call: None, ..*site }, query);
                candidates.found.iter().any(|found| found.def == wanted)
            })
        })
    }

    /// What the code in a definition has as its receiver because of a `@receiver`, its own or its expected type's.
    pub fn lambda_receiver(&mut self, def: DefRef<'p>) -> Option<Values<'p>> {
        if def.receiver.is_some() {
            return Some(self.extended_type(def));
        }
        let expected = self.expected_by_context(def)?;
        let signature = expected.iter().find_map(|value| match value {
            Value::Function(signature) if signature.def.receiver.is_some() => Some(signature.clone()),
            _ => None,
        })?;
        let general = self.extended_type(signature.def);
        let is_open = |value: &Value| matches!(value, Value::Instance(of) if of.is_parameter() && of.def.is_stub());
        let actual = self.specialise(&general, &signature).guessed_if(expected.is_guess);
        Some(if actual.iter().any(is_open) { Values::unknown() } else { actual })
    }

    /// A bare name as a member of the first of these lambdas' receivers that has it.
    pub fn in_lambda_receivers(
        &mut self,
        lambdas: &[DefRef<'p>],
        site: &Site,
        query: NameQuery<'p>,
    ) -> Option<Candidates<'p>> {
        lambdas.iter().find_map(|&lender| {
            let receivers = self.lambda_receiver(lender)?;
            let mut candidates = Candidates::default().guessed_if(receivers.is_guess);
            receivers.iter().for_each(|receiver| candidates.absorb(self.member(receiver, query)));
            self.keep_applicable(&mut candidates, site, query.from);
            (!candidates.found.is_empty()).then_some(candidates)
        })
    }

    /// Where a bare name has led to nothing, or to extensions, picks the extension that suits a receiver around it.
    pub fn with_unwritten_receiver(
        &mut self,
        mut candidates: Candidates<'p>,
        site: &Site,
        query: NameQuery<'p>,
    ) -> Candidates<'p> {
        let needs_receiver = |found: &Candidate| found.def.receiver.is_some() && !found.def.kind.has_members();
        if query.want == WantedKind::Type
            || !candidates.found.is_empty() && !candidates.found.iter().any(needs_receiver)
        {
            return candidates;
        }
        let file = query.from;
        let (mut guess, mut is_in_closure) = (None, false);
        for id in file.facts.scopes_from(site.scope).filter_map(|scope| file.facts[scope].owner) {
            let owner = DefRef { file, id };
            is_in_closure |= owner.context.is_some();
            let own = owner.kind.has_members().then_some(Expr::This(id));
            let receivers = self.lambda_receiver(owner).or_else(|| Some(self.eval(file, own?))).unwrap_or_default();
            for receiver in receivers.iter() {
                match self.extension_member(site, receiver, query) {
                    Some(found) if found.others.is_guess => guess = guess.or(Some(found)),
                    Some(found) => return found.guessed_if(receivers.is_guess),
                    None => {}
                }
            }
        }
        let had_extension = !candidates.found.is_empty();
        candidates.found.retain(|found| !needs_receiver(found));
        if !candidates.found.is_empty() {
            return candidates;
        }
        // A library may lend a closure any receiver.
        let lent = || self.extension_member(site, &Value::Unknown, query);
        guess.or_else(|| (is_in_closure && had_extension).then(lent)?).unwrap_or(candidates)
    }
}
