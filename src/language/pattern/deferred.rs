//! Regular expressions that are checked at once and compiled when first used. A query has hundreds, of which a small
//! project needs few.

use std::sync::LazyLock;

pub type Deferred<R> = LazyLock<R, Box<dyn FnOnce() -> R + Send>>;

/// Matches nothing. It stands in for an expression that is valid, but too large to compile.
const NEVER: &str = r"[^\s\S]";

/// The error says what is wrong with `source`.
pub fn deferred<R: 'static>(source: &str, compile: fn(&str) -> Result<R, regex::Error>) -> Result<Deferred<R>, String> {
    regex_syntax::ParserBuilder::new().utf8(false).build().parse(source).map_err(|error| error.to_string())?;
    let source = source.to_owned();
    Ok(LazyLock::new(Box::new(move || compile(&source).or_else(|_| compile(NEVER)).expect("the expression is valid"))))
}
