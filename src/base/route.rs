//! HTTP routes, as frameworks declare them and as clients request them.

use std::fmt::{self, Display, Formatter};

const VERBS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
const ANY: &str = "ANY";
/// The scores of [`Route::fit`]. A literal segment must outweigh the verb, which only breaks ties.
const LITERAL_SEGMENT_SCORE: usize = 2;
const SAME_VERB_SCORE: usize = 1;

/// Displays as a route's symbol is named: `POST /orders/{id}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub verb: &'static str,
    pub path: String,
}

impl Route {
    /// How the name of every route starts.
    pub fn name_prefixes() -> impl Iterator<Item = String> {
        VERBS.into_iter().chain([ANY]).map(|verb| format!("{verb} /"))
    }

    /// `word` is any name that starts with the verb, such as `PostMapping`. The path may have the verb before it.
    pub fn new(word: &str, path: &str) -> Self {
        let (word, path) =
            path.split_once(' ').filter(|(verb, _)| *verb == ANY || VERBS.contains(verb)).unwrap_or((word, path));
        let is_start = |verb: &&str| word.get(..verb.len()).is_some_and(|start| start.eq_ignore_ascii_case(verb));
        let path = path.trim().trim_start_matches('^').trim_end_matches('$').to_owned();
        Self { verb: VERBS.into_iter().find(is_start).unwrap_or(ANY), path }.under("")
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
        Self { verb: self.verb, path }
    }

    /// How closely this route fits a request, if it serves it at all. A literal segment beats a parameter.
    pub fn fit(&self, request: &Self) -> Option<usize> {
        let is_same_verb = self.verb == request.verb;
        if !is_same_verb && self.verb != ANY && request.verb != ANY
            || self.segments().count() != request.segments().count()
        {
            return None;
        }
        let scores = self.segments().zip(request.segments()).map(|(declared, asked)| match is_variable(declared) {
            true => Some(0),
            false => (declared == asked).then_some(LITERAL_SEGMENT_SCORE),
        });
        Some(scores.sum::<Option<usize>>()? + if is_same_verb { SAME_VERB_SCORE } else { 0 })
    }

    /// The methods by which a class can serve the route.
    pub fn method_names(&self) -> impl Iterator<Item = &'static str> {
        let names = ["get", "post", "put", "patch", "delete", "head", "options"].into_iter();
        names.filter(|name| self.verb == ANY || self.verb.eq_ignore_ascii_case(name))
    }

    /// The same request without its first segment, which may be a prefix that the server adds to all its routes.
    pub fn shortened(&self) -> Option<Self> {
        let (_, rest) = self.path.get(1..)?.split_once('/').filter(|(_, rest)| !rest.is_empty())?;
        Some(Self::new(self.verb, rest))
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

    #[test]
    fn a_request_fits_the_most_literal_route() {
        let fit = |route, url| Route::new("", route).fit(&Route::requested("get", url)?);
        assert!(fit("GET /a/new", "/a/new?x=1") > fit("GET /a/:id", "/a/new"));
        assert!(fit("ANY /a/<int:id>/", "${base}/a/${id}").is_some());
        assert!(fit("GET /a", "http://localhost:80/a").is_some());
        for (route, url) in
            [("POST /a", "/a"), ("GET /a/new", "/a/${id}"), ("GET /a", "https://example.com/a"), ("GET /a", "a")]
        {
            assert_eq!(fit(route, url), None, "{route} {url}");
        }
    }
}
