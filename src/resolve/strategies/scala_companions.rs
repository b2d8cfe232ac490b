//! Classes that are their own only value, the types that share their names, and the calls and patterns that they serve.

use crate::base::Role;
use crate::ir::facts::{DefKind, Flags, Name, Site, WantedKind};
use crate::resolve::calls::overloads::takes;
use crate::resolve::calls::{Call, written_parameters};
use crate::resolve::db::file::File;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::NameQuery;
use crate::resolve::value::{Applied, Candidate, Candidates, Value, Values};

impl<'p> Linker<'p> {
    /// Where a name has led to a singleton, says whether it means that, its method for calls, or the type of its name.
    pub fn choose_companion(&mut self, mut candidates: Candidates<'p>, site: &Site, file: &'p File) -> Candidates<'p> {
        let Some(object) = candidates.found.iter().map(|found| found.def).find(|def| def.is(Flags::SINGLETON)) else {
            return candidates;
        };
        // An enum's cases are named through the enum itself.
        let is_companion = |found: &Candidate| {
            matches!(found.def.kind, DefKind::Class | DefKind::Interface | DefKind::Type) && found.def != object
        };
        let call = site.call.and_then(|id| Call::at(file, id));
        let (Some(call), Some(method)) = (call, &self.rules.types.call_method) else {
            candidates.found.retain(|found| site.want != WantedKind::Value || !is_companion(found));
            return candidates;
        };
        let query = NameQuery { name: Name::new(method), want: WantedKind::Function, from: file };
        let mut named = self.member(&Value::Instance(Applied::bare(object)), query);
        let class =
            candidates.found.iter().find(|found| found.def.kind == DefKind::Class && found.def != object).cloned();
        if let Some(class) = &class {
            if !named.found.iter().any(|found| takes(found, call)) {
                return Candidates::from(class.clone()).guessed_if(candidates.others.is_guess);
            }
            for constructor in self.constructors(&Applied::bare(class.def), call).found {
                if !named.found.iter().any(|found| self.can_override(found.def, constructor.def)) {
                    named.found.push(constructor);
                }
            }
        }
        if named.found.is_empty() {
            return candidates;
        }
        let chosen = self.choose_overload(named, file, site.call).guessed_if(candidates.others.is_guess);
        match (class, &chosen.found[..]) {
            (Some(class), [only]) if only.def.kind == DefKind::Constructor => {
                Candidates::from(class).guessed_if(chosen.others.is_guess)
            }
            _ => chosen,
        }
    }

    /// What the pattern `Name(a, b)` binds at one position, by the object's extractor or else by the class's parameters.
    pub fn extracted(&mut self, named: &Values<'p>, whole: &Values<'p>, position: NameQuery<'p>) -> Values<'p> {
        let (Ok(index), Some(method)) = (position.name.text.parse::<usize>(), &self.rules.types.extractor_method)
        else {
            return Values::unknown();
        };
        for value in named.iter().filter(|value| matches!(value, Value::Instance(_))) {
            let extractors =
                self.member(value, NameQuery { name: Name::new(method), want: WantedKind::Function, ..position });
            match &extractors.found[..] {
                [] => {}
                [extractor] => {
                    let contents = self.returned(extractor.def).flat_map(|result| self.element(result));
                    return contents.flat_map(|content| match content {
                        Value::Tuple(parts) => parts.get(index).cloned().unwrap_or_else(Values::unknown),
                        only => only.clone().into(),
                    });
                }
                _ => return Values::unknown(),
            }
        }
        let class = named.iter().find_map(|value| if let Value::Type(class) = value { Some(class.def) } else { None });
        let Some(class) = class else { return Values::unknown() };
        let constructor = self.own_members(class, class.name()).first().copied();
        let Some(&parameter) = constructor.and_then(|def| def.get().parameters.get(index)) else {
            return Values::unknown();
        };
        let mut found = Candidate::plain(class.beside(parameter));
        let own = self.type_parameters(class).iter().map(|&it| Value::Instance(Applied::bare(it)).into()).collect();
        let own = Value::Instance(Applied { arguments: Some(own), ..Applied::bare(class) });
        for view in std::iter::once(&own).chain(self.ancestors(class).iter()) {
            self.learn(&view.clone().into(), whole, &mut found.substitution);
        }
        let general = self.accepted_by(found.def);
        self.specialise(&general, &found).guessed_if(named.is_guess)
    }

    /// Whether a site runs a function just by naming it. Any arguments are then for its result.
    pub fn runs_by_name(&self, function: &Candidate<'p>, site: &Site, file: &'p File) -> bool {
        if !self.rules.types.optional_parentheses || function.def.kind != DefKind::Function {
            return false;
        }
        let parameters = written_parameters(function);
        match site.call.and_then(|id| Call::at(file, id)) {
            Some(call) => parameters.is_empty() && !call.arguments.is_empty() && !function.def.is(Flags::OPTIONAL),
            None => site.role == Role::Reference && !site.is_set && parameters.is_empty(),
        }
    }

    /// The values of a site, in which a function that runs by name has given way to its result.
    pub fn values_at(&mut self, site: &Site, file: &'p File, candidates: &Candidates<'p>) -> Values<'p> {
        let values = self.values_of(candidates);
        if !self.rules.types.optional_parentheses {
            return values;
        }
        values.flat_map(|value| match value {
            // A variable that holds a function does not run it.
            Value::Function(function)
                if candidates.found.iter().any(|found| found.def == function.def)
                    && self.runs_by_name(function, site, file) =>
            {
                let general = self.returned(function.def);
                self.specialise(&general, function)
            }
            other => other.clone().into(),
        })
    }
}
