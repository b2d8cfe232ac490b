//! Which of its ancestors' methods one method takes the place of.

use crate::base::{SymbolId, TypeFilter};
use crate::ir::facts::{DefKind, Flags, Name};
use crate::language::spec::{Overridable, Strategy};
use crate::resolve::calls::{self, filters, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs};
use crate::resolve::types;
use crate::resolve::value::{Candidate, Value};

/// A method that is overridden, for the calls that agree with the filter.
pub struct Base {
    pub id: SymbolId,
    pub filter: TypeFilter,
    /// It is a library's, and another overload may as well be the one that overrides it.
    pub is_guess: bool,
}

/// One method of a type, held against the type's ancestors.
pub struct Overrider<'a, 'p> {
    cx: &'a Context<'p>,
    method: DefRef<'p>,
    /// The other methods of its name and number of parameters that are written beside it.
    rivals: Defs<'p>,
    ancestors: &'a [Value<'p>],
}

impl<'a, 'p> Overrider<'a, 'p> {
    pub fn new(cx: &'a Context<'p>, class: DefRef<'p>, method: DefRef<'p>, ancestors: &'a [Value<'p>]) -> Self {
        let mut rivals =
            if cx.spec.types.overloading { types::own_members(cx, class, method.name()) } else { Defs::new() };
        rivals.retain(|it| {
            *it != method && it.scope() == method.scope() && it.parameters().len() == method.parameters().len()
        });
        Self { cx, method, rivals, ancestors }
    }

    pub fn bases(&self) -> Vec<Base> {
        let (cx, mut bases, mut is_virtual) = (self.cx, Vec::new(), false);
        // The farthest ancestor comes first, since an override of a virtual method is virtual itself.
        for ancestor in self.ancestors.iter().rev().filter(|ancestor| self.serves(ancestor)) {
            let overridden = match ancestor.library_type() {
                Some(library) => Vec::from_iter(self.in_library(ancestor, library)),
                None => self.in_project(ancestor, &mut is_virtual),
            };
            for base in overridden {
                let views = filters::of_ancestor(cx, ancestor).into_iter();
                bases.extend(views.map(|view| Base { filter: base.filter.and(view), ..base }));
            }
        }
        bases
    }

    /// The method of a library's type that it overrides if the type has one, which its name alone does not tell.
    pub fn in_unknown_type(&self, library: Name) -> Option<Base> {
        let id = calls::library_method_id(self.cx, library, self.method.name(), self.shape());
        self.may_override_a_library().then(|| self.by_parameters(id))
    }

    fn in_project(&self, ancestor: &Value<'p>, is_virtual: &mut bool) -> Vec<Base> {
        let (cx, mut bases) = (self.cx, Vec::new());
        let Some(holder) = ancestor.class() else { return bases };
        for base in
            types::own_members(cx, holder, self.method.name()).into_iter().filter(|&it| self.matches(it, ancestor))
        {
            *is_virtual |= match cx.spec.types.overridable {
                Overridable::All => true,
                Overridable::Marked => base.is(Flags::VIRTUAL),
                Overridable::Interfaces => holder.kind() == DefKind::Interface,
            };
            let id = calls::body_of(cx, base).unwrap_or(base).symbol().filter(|_| *is_virtual);
            bases.extend(id.map(|id| Base { id, filter: TypeFilter::ANY, is_guess: false }));
        }
        bases
    }

    fn in_library(&self, ancestor: &Value<'p>, name: Name) -> Option<Base> {
        let (cx, library) = (self.cx, &self.cx.spec.library);
        let Some(holder) = ancestor.class() else { return self.in_unknown_type(name) };
        let id = calls::stub_method_id(cx, holder, self.method.name(), self.shape());
        let mut declared = types::own_members(cx, holder, self.method.name());
        // The root type is fully known.
        if library.is_root(name.text) && declared.is_empty() || !self.may_override_a_library() {
            return None;
        }
        let is_exact = library.exact_signatures || library.is_root(name.text) && cx.spec.types.overloading;
        declared.retain(|it| is_exact && it.parameters().len() == self.method.parameters().len());
        if declared.is_empty() {
            return Some(self.by_parameters(id));
        }
        let is_overridden = declared.into_iter().any(|base| self.matches(base, ancestor));
        is_overridden.then_some(Base { id, filter: TypeFilter::ANY, is_guess: false })
    }

    /// A class's own methods replace none of its instances'.
    fn may_override_a_library(&self) -> bool {
        let (cx, method) = (self.cx, self.method);
        let is_own = method.is(Flags::STATIC) && (cx.spec.types.final_statics || cx.uses(Strategy::RubyMixins));
        let is_private =
            cx.spec.types.overloading && method.is(Flags::PRIVATE) && !method.is(Flags::EXPLICIT_IMPLEMENTATION);
        !is_own && !is_private
    }

    /// Of a library's overloads only the number of parameters is known, so a call's arguments have to tell them apart.
    fn by_parameters(&self, id: SymbolId) -> Base {
        let filter = filters::of_parameters(self.cx, self.method);
        let is_guess = self.rivals.iter().any(|&rival| filters::of_parameters(self.cx, rival).agrees_with(filter));
        Base { id, filter, is_guess }
    }

    fn shape(&self) -> usize {
        calls::shape_of(self.cx, written_parameters(&Candidate::plain(self.method)).iter().map(|it| it.name().text))
    }

    /// Whether the method is of the same sort as an ancestor's member of its name, and has its signature.
    fn matches(&self, base: DefRef<'p>, ancestor: &Value<'p>) -> bool {
        let (cx, method, types) = (self.cx, self.method, &self.cx.spec.types);
        let Value::Instance(holder) = ancestor else { return false };
        // A body that is written outside its class is reached through the prototype inside.
        let is_in_type = |owner: DefRef| owner.kind() != DefKind::Extension || owner.is(Flags::PART_OF_TYPE);
        let is_declaration = !types.overloading || base.owner().is_some_and(is_in_type);
        let has_same_receiver = base.is(Flags::STATIC) == method.is(Flags::STATIC) || types.first_parameter_is_receiver;
        let is_alike = base.kind().is_callable() && has_same_receiver
            || base.kind() == DefKind::Field && holder.def.kind() == DefKind::Interface;
        is_declaration
            && is_alike
            && !base.is(Flags::PRIVATE | Flags::FINAL)
            && calls::can_override(cx, method, base)
            && (self.rivals.is_empty() || calls::fills_in(cx, method, base, holder))
    }

    /// An explicit implementation serves only its own interface, which then needs no other method of that signature.
    fn serves(&self, ancestor: &Value<'p>) -> bool {
        let (cx, method) = (self.cx, self.method);
        match self.explicit_interface(method) {
            // A library's interface may extend the one that is named.
            Some(interface) => matches!(ancestor, Value::Library(_)) || self.has_method_of(ancestor, &interface),
            None => !self.rivals.iter().any(|&rival| {
                self.explicit_interface(rival).is_some_and(|it| self.has_method_of(ancestor, &it))
                    && (ancestor.class().is_some() || calls::can_override(cx, method, rival))
            }),
        }
    }

    fn explicit_interface(&self, method: DefRef<'p>) -> Option<Value<'p>> {
        let written = method.supertypes().first().filter(|_| method.is(Flags::EXPLICIT_IMPLEMENTATION))?;
        let interface = types::instances(self.cx, &types::eval(self.cx, method.file(), *written));
        interface.first().filter(|it| !it.is_unknown()).cloned()
    }

    /// Whether a call of this name on `ancestor` is stored as one of the method of `interface`.
    fn has_method_of(&self, ancestor: &Value<'p>, interface: &Value<'p>) -> bool {
        let cx = self.cx;
        if ancestor.resembles(interface, 0) {
            return ancestor.resembles(interface, 1) || !self.ancestors.iter().any(|it| it.resembles(interface, 1));
        }
        let is_undeclared = |it: DefRef<'p>| it.is_stub() && types::own_members(cx, it, self.method.name()).is_empty();
        ancestor.class().zip(interface.class()).is_some_and(|(lower, upper)| {
            is_undeclared(upper) && is_undeclared(lower) && types::is_subtype(cx, lower, upper)
        })
    }
}
