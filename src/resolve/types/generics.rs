//! Type parameters, as far as they can be filled in by position. Anything subtler is a language server's job.

use std::rc::Rc;

use super::partial_types::is_part;
use crate::ir::facts::{DefKind, Flags, Name};
use crate::resolve::linker::Linker;
use crate::resolve::value::{Applied, Candidate, DefRef, Substitution, Value, Values};

/// Levels of type arguments that are filled in, since a recursive type has no last one. Deeper ones are unknown.
const MAX_NESTING: u8 = 4;

impl<'p> Linker<'p> {
    pub fn type_parameters(&mut self, def: DefRef<'p>) -> Rc<[DefRef<'p>]> {
        self.once_as_written(
            |memory| &mut memory.type_parameters,
            def,
            Rc::default,
            |linker| {
                linker.read_header(def);
                let bound = def.inner.map_or(&[][..], |scope| def.file.facts.bound_in(scope));
                let mut own: Vec<_> =
                    bound.iter().map(|&id| def.beside(id)).filter(|def| def.kind == DefKind::TypeParameter).collect();
                own.dedup_by_key(|parameter| parameter.get().name);
                own.sort_by_key(|parameter| parameter.at);
                if own.is_empty() && !linker.rules.scopes.separate_types {
                    own = linker.parameters_in_supertypes(def);
                }
                own.into()
            },
        )
    }

    /// Where type parameters are declared outside the type, its supertypes list them.
    fn parameters_in_supertypes(&mut self, def: DefRef<'p>) -> Vec<DefRef<'p>> {
        let mut parameters = Vec::new();
        for &supertype in def.get().supertypes.iter().rev() {
            let [Value::Type(generic)] = &self.eval(def.file, supertype)[..] else { continue };
            for argument in generic.arguments() {
                if let [Value::Instance(argument)] = &argument[..]
                    && argument.is_parameter()
                    && !parameters.contains(&argument.def)
                {
                    parameters.push(argument.def);
                }
            }
        }
        parameters
    }

    /// What every value of a type parameter is known to be.
    pub fn bounds(&mut self, parameter: DefRef<'p>) -> Values<'p> {
        let clauses = self.bound(parameter.file, parameter.scope, parameter.name());
        let bounded = clauses.filter(|clause| clause.kind == DefKind::TypeParameter && clause.declared.is_some());
        let bounds: Values = bounded.map(|clause| self.declared_values(clause)).collect();
        if !bounds.is_empty() {
            return bounds;
        }
        let root = self.rules.library.root_type.as_deref();
        let mut unbounded = root.map(|root| self.builtin_instance(Name::new(root))).unwrap_or_default();
        unbounded.add(Value::Unknown);
        unbounded
    }

    /// The instances of the type that an alias stands for.
    pub fn expand_alias(&mut self, alias: &Applied<'p>) -> Values<'p> {
        let general = self.once(
            |memory| &mut memory.evaluated().values,
            alias.def,
            Values::unknown,
            |linker| linker.declared_values(alias.def),
        );
        let parameters = self.type_parameters(alias.def);
        if parameters.is_empty() && alias.arguments.is_some() {
            return general.flat_map(|value| match value {
                Value::Instance(of) => {
                    Value::Instance(Applied { arguments: alias.arguments.clone(), ..of.clone() }).into()
                }
                other => other.clone().into(),
            });
        }
        // An alias for a union may be given fewer arguments than it has room for.
        let spare = if alias.arguments.is_some() { Values::default() } else { Values::unknown() };
        let arguments = alias.arguments().iter().cloned().chain(std::iter::repeat(spare));
        substitute(&general, &parameters.iter().copied().zip(arguments).collect(), None, MAX_NESTING)
    }

    fn arguments_of(&mut self, applied: &Applied<'p>) -> Substitution<'p> {
        let parameters = self.type_parameters(applied.def);
        parameters.iter().copied().zip(applied.arguments().iter().cloned()).collect()
    }

    /// An ancestor, which is written in terms of its subtype's type parameters, for one application of the subtype.
    pub fn as_seen_from(&mut self, ancestor: &Value<'p>, subtype: &Applied<'p>) -> Values<'p> {
        let ancestor = Values::from(ancestor.clone());
        if subtype.arguments.is_none() {
            ancestor
        } else {
            substitute(&ancestor, &self.arguments_of(subtype), None, MAX_NESTING)
        }
    }

    /// What the type parameters around `member` stand for in a value of type `holder`.
    pub fn substitution_for(&mut self, holder: &Applied<'p>, member: DefRef<'p>) -> Substitution<'p> {
        if holder.arguments.is_none() {
            return Vec::new();
        }
        let mut substitution = self.arguments_of(holder);
        if let Some(part) = member.owner().filter(|&owner| is_part(owner) && owner != holder.def) {
            substitution.extend(self.arguments_of(&Applied { def: part, ..holder.clone() }));
        }
        if let Some(extension) = member.owner().filter(|owner| owner.kind == DefKind::Extension) {
            let pattern = self.declared_values(extension);
            self.unify(&pattern, &Value::Instance(holder.clone()).into(), &mut substitution, MAX_NESTING);
        }
        substitution
    }

    /// A member's declared value, for the receiver through which the member was found.
    pub fn specialise(&mut self, values: &Values<'p>, found: &Candidate<'p>) -> Values<'p> {
        let receiver = match &found.receiver {
            _ if found.def.kind == DefKind::Field && found.def.is(Flags::STATIC) => None,
            Some(Value::Instance(applied) | Value::Type(applied)) => Some(applied.clone()),
            Some(Value::Super(def)) => Some(Applied { is_receiver: true, ..Applied::bare(*def) }),
            _ => None,
        };
        substitute(values, &found.substitution, receiver.as_ref(), MAX_NESTING)
    }

    /// Learns type parameters from an argument for a parameter of type `pattern`.
    pub fn learn(&mut self, pattern: &Values<'p>, actual: &Values<'p>, known: &mut Substitution<'p>) {
        self.unify(pattern, actual, known, MAX_NESTING);
    }

    fn unify(&mut self, pattern: &Values<'p>, actual: &Values<'p>, known: &mut Substitution<'p>, depth: u8) {
        let Some(depth) = depth.checked_sub(1) else { return };
        for expected in pattern.iter() {
            match expected {
                Value::Instance(parameter) | Value::Type(parameter) if parameter.is_parameter() => {
                    let value =
                        if matches!(expected, Value::Type(_)) { self.instances(actual) } else { actual.clone() };
                    // Beside other alternatives, the parameter may stand for only a part of the value.
                    if !value.has_unknown() && known.iter().all(|(def, _)| *def != parameter.def) {
                        known.push((parameter.def, value.guessed_if(pattern.len() > 1)));
                    }
                }
                Value::Instance(generic) if mentions_parameter(expected, MAX_NESTING) => {
                    let [only] = &actual[..] else { continue };
                    for (pattern, argument) in generic.arguments().iter().zip(self.arguments_as(only, generic.def)) {
                        self.unify(pattern, &argument.guessed_if(actual.is_guess), known, depth);
                    }
                }
                Value::Function(signature) => {
                    let [Value::Function(function)] = &actual[..] else { continue };
                    let mut result = self.returned(signature.def);
                    // A named function type, such as a delegate, has type parameters of its own.
                    if self.rules.types.function_types {
                        result = self.specialise(&result, signature);
                    }
                    if result.iter().any(|value| mentions_parameter(value, MAX_NESTING)) {
                        let returned = self.returned(function.def);
                        self.unify(&result, &returned, known, depth);
                    }
                }
                _ => {}
            }
        }
    }

    /// The type arguments that a value has when it is seen as the generic type `wanted`.
    fn arguments_as(&mut self, value: &Value<'p>, wanted: DefRef<'p>) -> Vec<Values<'p>> {
        match value {
            Value::Instance(applied) if applied.def == wanted => applied.arguments().to_vec(),
            Value::Instance(applied) => {
                let ancestors = self.ancestors(applied.def);
                let ancestor =
                    ancestors.iter().find(|ancestor| matches!(ancestor, Value::Instance(of) if of.def == wanted));
                match ancestor.map(|ancestor| self.as_seen_from(ancestor, applied)).as_deref() {
                    Some([Value::Instance(view)]) => view.arguments().to_vec(),
                    _ => Vec::new(),
                }
            }
            Value::Tuple(_) if wanted.is_stub() => vec![self.element(value)],
            _ => Vec::new(),
        }
    }
}

pub fn is_generic(values: &Values) -> bool {
    values.iter().any(|value| mentions_parameter(value, MAX_NESTING))
}

fn mentions_parameter(value: &Value, depth: u8) -> bool {
    let inside = match value {
        Value::Type(applied) | Value::Instance(applied) if applied.is_parameter() => return true,
        Value::Function(function) => return !function.def.is_named(),
        Value::Type(applied) | Value::Instance(applied) => applied.arguments(),
        Value::Tuple(parts) => parts,
        _ => return false,
    };
    depth > 0 && inside.iter().any(|values| values.iter().any(|value| mentions_parameter(value, depth - 1)))
}

fn substitute<'p>(
    values: &Values<'p>,
    known: &Substitution<'p>,
    receiver: Option<&Applied<'p>>,
    depth: u8,
) -> Values<'p> {
    if known.is_empty() && receiver.is_none() {
        return values.clone();
    }
    let Some(depth) = depth.checked_sub(1) else { return Values::unknown() };
    let each = |all: &[Values<'p>]| all.iter().map(|values| substitute(values, known, receiver, depth)).collect();
    values.flat_map(|value| match value {
        Value::Type(applied) | Value::Instance(applied) => {
            let make = if matches!(value, Value::Type(_)) { Value::Type } else { Value::Instance };
            match (known.iter().find(|(parameter, _)| *parameter == applied.def), receiver) {
                (Some((_, argument)), _) if matches!(value, Value::Instance(_)) => argument.clone(),
                (Some((_, argument)), _) => argument.flat_map(|instance| match instance {
                    Value::Instance(of) => Value::Type(of.clone()).into(),
                    _ => Values::unknown(),
                }),
                (None, Some(receiver)) if applied.is_receiver => make(receiver.clone()).into(),
                _ => make(Applied { arguments: applied.arguments.as_deref().map(each), ..applied.clone() }).into(),
            }
        }
        Value::Tuple(parts) => Value::Tuple(each(parts)).into(),
        Value::Function(function) if !known.is_empty() => {
            let earlier =
                function.substitution.iter().map(|(def, values)| (*def, substitute(values, known, receiver, depth)));
            let substitution = earlier.chain(known.iter().cloned()).collect();
            Value::Function(Rc::new(Candidate { substitution, ..Candidate::clone(function) })).into()
        }
        other => other.clone().into(),
    })
}
