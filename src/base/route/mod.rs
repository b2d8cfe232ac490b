//! HTTP routes, as frameworks declare them and as clients request them.

mod pattern;
mod table;

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

pub use table::{Choice, Precedence, RouteTable, ServedRoute};

const VERBS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
const ANY: &str = "ANY";

/// Displays as a route's symbol is named: `POST /orders/{id}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Route {
    pub verb: String,
    pub path: String,
}

impl Route {
    /// `word` is any name that starts with the verb, such as `PostMapping`. The path may have the verb before it.
    pub fn new(word: &str, path: &str) -> Self {
        let (word, path) = Self::split_verb(path).unwrap_or((word, path));
        let is_start = |verb: &&str| word.get(..verb.len()).is_some_and(|start| start.eq_ignore_ascii_case(verb));
        let path = path.trim().trim_start_matches('^').trim_end_matches('$').to_owned();
        Self { verb: VERBS.into_iter().find(is_start).unwrap_or(ANY).to_owned(), path }.under("")
    }

    /// The verb and the path of a text such as `GET /orders`.
    pub fn split_verb(text: &str) -> Option<(&str, &str)> {
        text.split_once(' ').filter(|(verb, _)| *verb == ANY || VERBS.contains(verb))
    }

    /// What stands in a route's path for a constant whose value was not found.
    pub fn unknown_part(name: &str) -> String {
        format!("${{{name}}}")
    }

    /// The route that a client requests. `None` for a URL on another host, or one with no literal segment.
    pub fn requested(verb: &str, url: &str) -> Option<Self> {
        let url = url.split(['?', '#']).next()?;
        let path = match url.split_once("://") {
            Some((_, rest)) => {
                let (host, path) = rest.split_once('/')?;
                (!host.contains('.') || host.starts_with("127.0.0.1") || is_variable(host)).then_some(path)?
            }
            None => url.split_once('/').filter(|(base, _)| base.is_empty() || is_variable(base))?.1,
        };
        let request = Self::new(verb, path);
        (path.is_empty() || !request.segments().all(is_variable)).then_some(request)
    }

    /// The same route with `prefix` before its path.
    pub fn under(&self, prefix: &str) -> Self {
        let parts = prefix.split('/').chain(self.segments()).filter(|part| !part.is_empty());
        let mut path: String = parts.flat_map(|part| ["/", part.trim_start_matches('^')]).collect();
        if path.is_empty() || self.path.len() > 1 && self.path.ends_with('/') {
            path.push('/');
        }
        Self { verb: self.verb.clone(), path }
    }

    pub fn is_for_any_verb(&self) -> bool {
        self.verb == ANY
    }

    pub fn takes_verb_of(&self, request: &Self) -> bool {
        self.verb == request.verb || self.is_for_any_verb() || request.is_for_any_verb()
    }

    /// The methods by which a class can serve the route.
    pub fn method_names(&self) -> impl Iterator<Item = &'static str> {
        let names = ["get", "post", "put", "patch", "delete", "head", "options"].into_iter();
        names.filter(|name| self.verb == ANY || self.verb.eq_ignore_ascii_case(name))
    }

    fn segments(&self) -> impl Iterator<Item = &str> {
        self.path.split('/').filter(|segment| !segment.is_empty())
    }
}

/// Whether a segment is a parameter or an interpolation, in any framework's or language's spelling.
fn is_variable(segment: &str) -> bool {
    segment.starts_with(':') || segment.contains(['{', '<', '[', '(', '*', '%'])
}

impl Display for Route {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} {}", self.verb, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_one_name() {
        assert_eq!(Route::new("PostMapping", "{id}").under("orders/").to_string(), "POST /orders/{id}");
        assert_eq!(Route::new("HandleFunc", "GET /a").to_string(), "GET /a");
        assert_eq!(Route::new("é", "^a/$").to_string(), "ANY /a/");
        assert_eq!(Route::new("get", "/").under("/a").to_string(), "GET /a");
    }
}
