//! The routes that a project serves, and the choice among them for one request.

use std::sync::{LazyLock, OnceLock};

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::Route;
use super::pattern::{COMPUTED, Pattern};
use crate::base::SymbolId;

/// No server takes a longer URL by default, and each route would be compared with all of it.
const MAX_PATH_BYTES: usize = 8192;

/// An interpolation or a parameter in a requested path.
static COMPUTED_PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[$#]?\{[^}]*\}|<[^>]*>|\[[^\]]*\]|\B:[A-Za-z]\w*|%[sdv]").expect("the expression is valid")
});
/// What a proxy or the server's settings often put before all routes.
static GATEWAY_PREFIX: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(/api)?(/v[0-9]+)?/").expect("the expression is valid"));

/// A route under one whole path. A router that is mounted twice gives each of its routes two.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ServedRoute {
    pub symbol: SymbolId,
    pub route: Route,
    /// The path without the outermost prefix, then without the next, and so on.
    pub tails: Vec<String>,
    /// The name by which code refers to it, with those of the namespaces around it.
    pub alias: Option<String>,
    /// `None` where the framework takes the most specific route.
    pub precedence: Option<Precedence>,
    /// It has a condition beside its path, so it may refuse a request that fits.
    pub is_constrained: bool,
    /// Its path may end in a format, such as `.json`.
    pub takes_formats: bool,
}

/// The place of a route in a framework that takes the first that fits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Precedence {
    /// For each mount from the outermost, and then for the route: the hash of its file's path, and its rank there.
    pub steps: Vec<(u64, u32)>,
}

impl Precedence {
    /// False where two files decide, since the order in which they are loaded is not known.
    fn is_before(&self, other: &Self) -> bool {
        let differing = self.steps.iter().zip(&other.steps).find(|(own, other)| own != other);
        differing.is_some_and(|(own, other)| own.0 == other.0 && own.1 < other.1)
    }
}

#[derive(Default)]
pub struct RouteTable(Vec<Entry>);

struct Entry {
    served: ServedRoute,
    whole: Pattern,
    tails: Vec<Pattern>,
    folded: OnceLock<Pattern>,
}

impl Entry {
    fn folded(&self) -> &Pattern {
        self.folded.get_or_init(|| Pattern::new(&self.served.route.path.to_lowercase()))
    }
}

/// The routes that serve a request equally well.
#[derive(Default)]
pub struct Choice<'t> {
    pub routes: Vec<&'t ServedRoute>,
    /// They fit only in another case, or if the client or the server adds a prefix that the code does not show.
    pub is_guess: bool,
}

impl Choice<'_> {
    /// Whether it has routes, and none that would take any path.
    pub fn is_specific(&self) -> bool {
        !self.is_guess
            && !self.routes.is_empty()
            && !self.routes.iter().any(|it| Pattern::new(&it.route.path).is_doubtful())
    }

    /// Whether two files serve one verb, as those of two applications do.
    pub fn is_contested(&self) -> bool {
        self.routes
            .windows(2)
            .any(|it| it[0].route.verb == it[1].route.verb && it[0].symbol.file() != it[1].symbol.file())
    }
}

impl RouteTable {
    pub fn new(routes: impl IntoIterator<Item = ServedRoute>) -> Self {
        let entry = |served: ServedRoute| {
            let format = if served.takes_formats { "(.:format)" } else { "" };
            let pattern = |path: &String| Pattern::new(&format!("{path}{format}"));
            Entry {
                whole: pattern(&served.route.path),
                tails: served.tails.iter().map(pattern).collect(),
                folded: OnceLock::new(),
                served,
            }
        };
        Self(routes.into_iter().map(entry).collect())
    }

    pub fn routes(&self) -> impl Iterator<Item = &ServedRoute> {
        self.0.iter().map(|entry| &entry.served)
    }

    /// The routes that the framework would choose.
    pub fn serving(&self, request: &Route) -> Choice<'_> {
        self.serving_among(request, |_| true)
    }

    /// The same, as if there were only the routes that it `admits`.
    pub fn serving_among(&self, request: &Route, admits: impl Fn(&ServedRoute) -> bool) -> Choice<'_> {
        if request.path.len() > MAX_PATH_BYTES {
            return Choice::default();
        }
        let path = COMPUTED_PART.replace_all(request.path.trim_end_matches('/'), char::from(COMPUTED).to_string());
        let exact = self.best(request, &admits, |entry| entry.whole.fit(&path));
        if !exact.is_empty() {
            return Choice { routes: exact, is_guess: false };
        }
        // Some frameworks ignore case.
        let lower = path.to_lowercase();
        let folded = self.best(request, &admits, |entry| entry.folded().fit(&lower));
        if !folded.is_empty() {
            return Choice { routes: folded, is_guess: true };
        }
        let inner = GATEWAY_PREFIX.replace(&path, "/");
        let loosely = |entry: &Entry| {
            let fits = entry.tails.iter().map(|tail| tail.fit(&path)).chain([entry.whole.fit(&inner)]);
            // Parameters alone would fit any path of their length.
            fits.max().flatten().filter(|&literal_bytes| literal_bytes > 0)
        };
        Choice { routes: self.best(request, &admits, loosely), is_guess: true }
    }

    /// The routes that `alias` names and that take the verb. Namespaces that the code does not show are a guess.
    pub fn named(&self, verb: &str, alias: &str) -> Choice<'_> {
        let request = Route::new(verb, "");
        let having = |is_named: &dyn Fn(&str) -> bool| {
            let named = self.routes().filter(|it| it.alias.as_deref().is_some_and(is_named));
            named.filter(|it| it.route.takes_verb_of(&request)).collect::<Vec<_>>()
        };
        let exact = having(&|own| own == alias);
        let is_inside =
            |long: &str, short: &str| long.strip_suffix(short).is_some_and(|rest| rest.ends_with([':', '.']));
        match exact.is_empty() {
            true => Choice { routes: having(&|own| is_inside(alias, own) || is_inside(own, alias)), is_guess: true },
            false => Choice { routes: exact, is_guess: false },
        }
    }

    fn best(
        &self,
        request: &Route,
        admits: impl Fn(&ServedRoute) -> bool,
        fit: impl Fn(&Entry) -> Option<usize>,
    ) -> Vec<&ServedRoute> {
        let open = self.0.iter().filter(|entry| admits(&entry.served) && entry.served.route.takes_verb_of(request));
        let mut fitting: Vec<_> = open.filter_map(|entry| Some((entry, fit(entry)?))).collect();
        let takes_it = |entry: &&Entry| {
            let Entry { served, whole, .. } = entry;
            // A request of unknown verb may not be for this route.
            let is_for_it = served.route.is_for_any_verb() || !request.is_for_any_verb();
            is_for_it && !served.is_constrained && !whole.is_doubtful()
        };
        let takers = fitting.iter().map(|&(entry, _)| entry).filter(takes_it);
        if let Some(first) = takers.filter_map(|entry| entry.served.precedence.as_ref()).min() {
            fitting.retain(|(entry, _)| entry.served.precedence.as_ref().is_none_or(|own| !first.is_before(own)));
        }
        let rank = |&(entry, literal_bytes): &(&Entry, usize)| {
            (literal_bytes, !entry.whole.is_doubtful(), entry.served.route.verb == request.verb)
        };
        let best = fitting.iter().map(rank).max();
        fitting.iter().filter(|it| Some(rank(it)) == best).map(|(entry, _)| &entry.served).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(routes: &[&str], is_ordered: bool) -> RouteTable {
        RouteTable::new((0..).zip(routes).map(|(rank, route)| ServedRoute {
            symbol: SymbolId(rank.into()),
            route: Route::new("", route).under("/shop"),
            tails: vec![Route::new("", route).path],
            alias: Some(format!("shop:route{rank}")),
            precedence: is_ordered.then(|| Precedence { steps: vec![(0, rank)] }),
            is_constrained: false,
            takes_formats: false,
        }))
    }

    fn chosen(choice: Choice) -> (Vec<i64>, bool) {
        (choice.routes.iter().map(|route| route.symbol.0).collect(), choice.is_guess)
    }

    fn serving(table: &RouteTable, url: &str) -> (Vec<i64>, bool) {
        chosen(Route::requested("get", url).map(|request| table.serving(&request)).unwrap_or_default())
    }

    #[test]
    fn the_first_route_wins_or_else_the_most_literal() {
        let routes = ["POST /a/new", "ANY /*", "GET /a/:id", "GET /a/new"];
        assert_eq!(serving(&table(&routes, true), "/shop/a/new?x=1"), (vec![2], false));
        assert_eq!(serving(&table(&routes, false), "/shop/a/new/"), (vec![3], false));
        assert_eq!(serving(&table(&routes, false), "${base}/shop/a/${id}"), (vec![2], false));
        assert_eq!(serving(&table(&routes, true), "http://localhost:80/shop/b"), (vec![1], false));
    }

    #[test]
    fn a_prefix_that_one_side_lacks_makes_a_guess() {
        let table = table(&["GET /about", "GET /:page"], false);
        assert_eq!(serving(&table, "/about"), (vec![0], true));
        assert_eq!(serving(&table, "/api/v1/shop/about"), (vec![0], true));
        for url in ["/nope/about", "/nope", "https://example.com/shop/about", "about"] {
            assert_eq!(serving(&table, url).0, [0; 0], "{url}");
        }
    }

    #[test]
    fn an_alias_may_lack_a_namespace() {
        let table = table(&["GET /a"], false);
        assert_eq!(chosen(table.named("", "shop:route0")), (vec![0], false));
        assert_eq!(chosen(table.named("get", "route0")), (vec![0], true));
        assert_eq!(chosen(table.named("get", "blog:route0")).0, [0; 0]);
        assert_eq!(chosen(table.named("post", "shop:route0")).0, [0; 0]);
    }
}
