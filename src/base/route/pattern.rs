//! The path of a route as a pattern, in the spelling of any framework.

use std::sync::LazyLock;

use regex::Regex;

/// Stands in a requested path for a part that the client computes.
pub const COMPUTED: u8 = 1;
/// Groups inside groups that are read, which bounds the stack.
const MAX_DEPTH: usize = 16;
/// The most segments that a prefix of unknown value is taken to have.
const MAX_UNKNOWN_SEGMENTS: usize = 3;

static DIGITS: LazyLock<Regex> = LazyLock::new(|| regex(r"^(int|long|\\{1,2}d[+{].*|\[0-9\][+{].*)$"));
static REST: LazyLock<Regex> = LazyLock::new(|| regex(r"^(path|\.[*+]\??)$"));
static PLAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"^(|str|string|slug|\[\^/\.?\]\+)$"));

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("the expression is valid")
}

#[derive(Clone, Debug)]
enum Token {
    Literal(u8),
    Slash,
    Parameter(Takes),
    Optional(Vec<Token>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Takes {
    Segment,
    Digits,
    /// A segment that meets a condition which is not understood.
    Constrained,
    Rest,
    /// The value of a constant that was not found.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    tokens: Vec<Token>,
    /// Text that every fitting path holds, which rules most paths out quickly.
    required: String,
}

impl Pattern {
    pub fn new(path: &str) -> Self {
        let tokens = parse(path, 0);
        let runs = tokens.split(|token| !matches!(token, Token::Literal(_)));
        let longest = runs.max_by_key(|run| run.len()).unwrap_or_default().iter();
        let bytes = longest.filter_map(|token| if let Token::Literal(byte) = token { Some(*byte) } else { None });
        Self { required: String::from_utf8(bytes.collect()).unwrap_or_default(), tokens }
    }

    /// How many bytes of `path` the pattern spells out, if it fits at all. `path` has no slash at its end.
    pub fn fit(&self, path: &str) -> Option<usize> {
        if !path.contains(&self.required) {
            return None;
        }
        let mut scores = vec![None; path.len() + 1];
        scores[0] = Some(0);
        advance(&self.tokens, path.as_bytes(), scores)[path.len()]
    }

    /// Whether a path that fits may still be refused, or be passed on to a later route.
    pub fn is_doubtful(&self) -> bool {
        let doubts =
            |token: &Token| matches!(token, Token::Parameter(Takes::Constrained | Takes::Rest | Takes::Unknown));
        self.tokens.iter().any(doubts)
    }
}

/// `scores` has, for each offset that the tokens so far can reach, the most literal bytes on the way there.
fn advance(tokens: &[Token], path: &[u8], scores: Vec<Option<usize>>) -> Vec<Option<usize>> {
    tokens.iter().fold(scores, |before, token| {
        let mut after = match token {
            Token::Optional(inner) => advance(inner, path, before.clone()),
            _ => vec![None; before.len()],
        };
        // The best score with which a parameter can have begun, by the slashes that it has taken.
        let mut begun = [None; MAX_UNKNOWN_SEGMENTS];
        for (at, &score) in before.iter().enumerate() {
            let byte = path.get(at).copied();
            let (stays, moves) = match token {
                Token::Literal(own) => (None, score.filter(|_| byte == Some(*own)).map(|score| score + 1)),
                // An optional part that is left out may leave two slashes side by side, or one at the end.
                Token::Slash => {
                    let is_spare = byte.is_none() || at > 0 && path[at - 1] == b'/';
                    (score.filter(|_| is_spare), score.filter(|_| byte == Some(b'/')))
                }
                Token::Optional(_) => (score, None),
                Token::Parameter(takes) => {
                    begun[0] = begun[0].max(score);
                    match (takes, byte) {
                        (Takes::Rest, _) | (_, Some(COMPUTED | b'0'..=b'9')) => {}
                        (Takes::Unknown, Some(b'/')) => {
                            begun.rotate_right(1);
                            begun[0] = None;
                        }
                        (Takes::Digits, _) | (_, Some(b'/')) => begun[0] = None,
                        _ => {}
                    }
                    (score.filter(|_| matches!(takes, Takes::Rest | Takes::Unknown)), begun.into_iter().max().flatten())
                }
            };
            after[at] = after[at].max(stays);
            after.get_mut(at + 1).into_iter().for_each(|next| *next = moves.max(*next));
        }
        after
    })
}

fn parse(mut rest: &str, depth: usize) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some(&first) = rest.as_bytes().first() {
        let (token, after) = match first {
            b'/' => (Some(Token::Slash), &rest[1..]),
            b'?' => (tokens.pop().map(optional), &rest[1..]),
            b'$' if let Some((_, after)) = enclosed(&rest[1..]) => (Some(Token::Parameter(Takes::Unknown)), after),
            b'^' | b'$' => (None, &rest[1..]),
            b'*' => (Some(Token::Parameter(Takes::Rest)), after_name(rest.trim_start_matches('*'))),
            b'.' if rest[1..].starts_with(['*', '+']) => (Some(Token::Parameter(Takes::Rest)), &rest[2..]),
            b':' if rest[1..].starts_with(char::is_alphabetic) => after_colon(after_name(&rest[1..])),
            _ if depth < MAX_DEPTH
                && let Some((inside, after)) = enclosed(rest) =>
            {
                (bracketed(first, inside, depth + 1), after)
            }
            _ => {
                let text = rest.strip_prefix('\\').filter(|text| !text.is_empty()).unwrap_or(rest);
                let (letter, after) = text.split_at(text.ceil_char_boundary(1));
                tokens.extend(letter.bytes().map(Token::Literal));
                (None, after)
            }
        };
        tokens.extend(token);
        rest = after;
    }
    tokens
}

fn optional(token: Token) -> Token {
    if matches!(token, Token::Optional(_)) { token } else { Token::Optional(vec![token]) }
}

fn after_name(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_')
}

/// What follows `:name` may be a condition, as in `:id(\d+)`, or make it take several segments.
fn after_colon(rest: &str) -> (Option<Token>, &str) {
    let (takes, after) = match enclosed(rest) {
        Some((condition, after)) if !condition.starts_with(['/', '.']) || REST.is_match(condition) => {
            (taking(condition), after)
        }
        _ => rest.strip_prefix(['*', '+']).map_or((Takes::Segment, rest), |after| (Takes::Rest, after)),
    };
    (Some(Token::Parameter(takes)), after)
}

/// What is inside the brackets that `text` starts with, and what follows them.
fn enclosed(text: &str) -> Option<(&str, &str)> {
    let open = *text.as_bytes().first()?;
    let close = [b"()", b"{}", b"[]", b"<>"].into_iter().find(|pair| pair[0] == open)?[1];
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    })?;
    Some((&text[1..end], &text[end + 1..]))
}

fn bracketed(open: u8, inside: &str, depth: usize) -> Option<Token> {
    let parameter = |condition| Some(Token::Parameter(taking(condition)));
    let group = |inside| Some(Token::Optional(parse(inside, depth)));
    let takes_rest = inside.trim_start_matches('[').starts_with(['*', '.']) || inside.ends_with("..");
    match open {
        b'(' if let Some(group_body) = inside.strip_prefix("?:") => group(group_body),
        b'(' if let Some((_, condition)) = inside.strip_prefix('?').and_then(|it| it.split_once('>')) => {
            parameter(condition)
        }
        b'(' if inside.contains(['|', '\\', '[']) || REST.is_match(inside) => parameter(inside),
        b'(' => group(inside),
        b'{' if inside == "$" => None,
        b'{' if inside.starts_with('/') || inside.starts_with(".:") => group(inside),
        _ if takes_rest => Some(Token::Parameter(Takes::Rest)),
        b'<' => parameter(inside.split_once(':').map_or("", |(converter, _)| converter)),
        _ => {
            let condition = inside.trim_end_matches('?').split_once(':').map_or("", |(_, condition)| condition);
            let is_optional = inside.ends_with('?') || inside.contains('=') || inside.starts_with('[');
            parameter(condition).map(|token| if is_optional { optional(token) } else { token })
        }
    }
}

fn taking(condition: &str) -> Takes {
    let known = [(&PLAIN, Takes::Segment), (&DIGITS, Takes::Digits), (&REST, Takes::Rest)];
    known.into_iter().find(|(spelling, _)| spelling.is_match(condition)).map_or(Takes::Constrained, |(_, takes)| takes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn each_spelling_takes_the_paths_that_its_framework_does() {
        for (pattern, taken, refused) in [
            ("/best(/:span(/page/:page))", "/best /best/1w /best/1w/page/2", "/best/1w/page /bestx"),
            ("/~:user", "/~ann", "/ann /~ /~ann/x"),
            ("/(:locale)/help", "/help /de/help", "/de/x/help"),
            ("/a/<int:pk>/", "/a/7", "/a/new /a"),
            (r"/a/(?P<pk>\d+)/x\.csv", "/a/7/x.csv", "/a/b/x.csv"),
            (r"/a/:id(\d+)", "/a/7", "/a/b"),
            ("/a/:id?", "/a /a/b", "/a/b/c"),
            ("/a{/:id}", "/a /a/b", "/ab"),
            ("/a/{id:int}/{tab?}", "/a/1 /a/1/b", "/a/x"),
            ("/a/{file:path}", "/a/b/c", "/b/c"),
            ("/a/*rest", "/a/b/c", "/b"),
            ("/a/[...slug]", "/a/b/c", "/b"),
            ("/a/[id]", "/a/b", "/a /a/b/c"),
            ("/${BASE}/a", "/a /x/y/a", "/x/y/z/w/a /b"),
        ] {
            let fits = |path| Pattern::new(pattern).fit(path).is_some();
            assert!(taken.split(' ').all(fits), "{pattern} must take {taken}");
            assert!(!refused.split(' ').any(fits), "{pattern} must refuse {refused}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_pattern_spells_out_more_than_the_path(pattern in r"[/a:é?*.$\\(){}<>\[\]]{0,16}", path in "[/aé.]{0,8}") {
            prop_assert!(Pattern::new(&pattern).fit(&path).unwrap_or(0) <= path.len());
        }
    }
}
