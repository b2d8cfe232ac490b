//! Listeners that are registered under a key: event handlers, fixtures, injected services.

use crate::base::SymbolId;
use crate::base::path::{folder_of, folders_around};
use crate::ir::facts::{DefKind, Expr};
use crate::ir::wiring::{Listener, Reach, Signal};
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;
use crate::resolve::limits::MAX_ENTRIES;
use crate::resolve::linker::Linker;
use crate::resolve::value::{DefRef, LibrarySort, Value, Values};

impl<'p> Linker<'p> {
    /// The listeners that a signal in `file` reaches, each with the symbol that registers it.
    pub fn listeners_to(&mut self, file: &'p File, signal: Signal) -> Vec<(Values<'p>, SymbolId)> {
        let key = file.facts.name(signal.key);
        let mut others: Vec<_> = self.publishers_near(Key::listeners(file.adapter, key.hash), file).collect();
        for folder in folders_around(&file.path) {
            others.extend(self.publishers(Key::listeners_in(file.adapter, folder, key.hash)));
        }
        others.retain(|other| !std::ptr::eq(*other, file));
        others.sort_by_key(|other| &other.path);
        others.dedup_by_key(|other| other.path_hash);
        let mut reached = Vec::new();
        for home in [file].into_iter().chain(others) {
            self.read_in(home, || Key::flows_in(home, key.hash));
            let listeners = home.flows().listeners(key).iter().map(|&at| &home.facts.wiring.listeners[at]);
            reached.extend(
                listeners.filter_map(|listener| Some((distance(file, signal, home, listener)?, home, listener))),
            );
        }
        let nearest = reached.iter().map(|(distance, ..)| *distance).min();
        let mut found = Vec::new();
        reached.retain(|(distance, ..)| Some(*distance) == nearest);
        for (_, home, listener) in self.cutoffs.take::<_, Vec<_>>(reached, MAX_ENTRIES) {
            if let Some(id) =
                home.id.filter(|_| self.may_be_same((file, signal.object), (home, listener.signal.object)))
            {
                found.push((self.eval(home, listener.value), SymbolId::new(id, listener.caller)));
            }
        }
        found
    }

    /// What is injected: the result of a function, or an instance of a class.
    pub fn provided(&mut self, file: &'p File, signal: Signal) -> Values<'p> {
        let providers: Values = self.listeners_to(file, signal).into_iter().map(|(values, _)| values).collect();
        providers.flat_map(|provider| match provider {
            Value::Function(function) => self.returned(function.def),
            Value::Type(class) => Value::Instance(class.clone()).into(),
            other => other.clone().into(),
        })
    }

    /// Whether two expressions can be one emitter. Two variables cannot, nor can unrelated types or library items.
    fn may_be_same(&mut self, first: (&'p File, Expr), second: (&'p File, Expr)) -> bool {
        if let [Some(first), Some(second)] = [first, second].map(|(file, expr)| self.constructed_variable(file, expr)) {
            return first == second;
        }
        let values = [first, second].map(|(file, expr)| self.eval(file, expr));
        let is_named = |values: &Values| matches!(values[..], [Value::Library(it)] if it.sort != LibrarySort::Instance);
        if values.iter().any(is_named) && !values.iter().any(Values::has_unknown) {
            return values[0].resembles(&values[1], 1);
        }
        let [first, second] = values.each_ref().map(|values| {
            let class = |value: &Value<'p>| if let Value::Instance(of) = value { Some(of.def) } else { None };
            values.iter().filter_map(class).filter(|class| !class.is_stub()).collect::<Vec<_>>()
        });
        let is_library = |values: &Values| values.iter().all(|value| matches!(value, Value::Library(_)));
        match (first.is_empty(), second.is_empty()) {
            (false, false) => {
                first.iter().any(|&a| second.iter().any(|&b| self.is_subtype(a, b) || self.is_subtype(b, a)))
            }
            (true, true) => true,
            _ => !values.iter().any(is_library),
        }
    }

    /// The top-level variable that an expression names, unless that is just another name for something.
    fn constructed_variable(&mut self, file: &'p File, expr: Expr) -> Option<DefRef<'p>> {
        let Expr::Site(site) = expr else { return None };
        let def = self.candidates(file, site).found.first()?.def;
        self.read_body(def);
        (def.kind == DefKind::Variable && def.symbol.is_some() && matches!(def.value, Some(Expr::Node(_))))
            .then_some(def)
    }
}

/// How far a listener is from a signal, if it is within reach. A nearer one hides those further away.
fn distance(file: &File, signal: Signal, home: &File, listener: &Listener) -> Option<usize> {
    match listener.reach {
        Reach::Scope if std::ptr::eq(file, home) => {
            // A fixture that overrides another, and asks for it by its own name, does not get itself.
            let is_own = file.facts[signal.scope].owner.is_some_and(|owner| listener.value == Expr::Def(owner));
            let is_recursive = is_own && listener.signal.scope != signal.scope;
            file.facts
                .scopes_from(signal.scope)
                .position(|scope| scope == listener.signal.scope)
                .filter(|_| !is_recursive)
        }
        Reach::Scope => None,
        Reach::Folder => {
            let folder = folder_of(&home.path);
            let is_below = folder.is_empty() || file.path.strip_prefix(folder)?.starts_with('/');
            (is_below && !std::ptr::eq(file, home)).then_some(usize::MAX / 2 - folder.len())
        }
        Reach::Project => Some(usize::MAX),
    }
}
