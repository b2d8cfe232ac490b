//! Whether a function takes the number and the keywords of a call's arguments.

use crate::ir::facts::{Expr, Flags};
use crate::language::spec::Arguments;
use crate::resolve::calls::Call;
use crate::resolve::db::DefRef;

/// A call's arguments.
#[derive(Default)]
pub struct ArgumentCounts<'p> {
    positional: usize,
    /// How many of those come before the first keyword.
    leading: usize,
    keywords: Vec<&'p str>,
    pub has_spread: bool,
}

impl<'p> ArgumentCounts<'p> {
    pub fn by(call: Call<'p>, arguments: &[Expr]) -> Self {
        let mut given = Self::default();
        for &argument in arguments {
            match call.keyword(argument) {
                Some((keyword, _)) => given.keywords.push(keyword.text),
                None if call.is_spread(argument) => given.has_spread = true,
                None => {
                    given.positional += 1;
                    given.leading += usize::from(given.keywords.is_empty());
                }
            }
        }
        given
    }

    pub fn fits(mut self, parameters: &[DefRef], rule: Arguments, required_come_first: bool) -> bool {
        let is_required = |it: &DefRef| !it.is(Flags::OPTIONAL | Flags::VARIADIC) && it.default_value().is_none();
        // Keywords that no parameter takes become one hash.
        if rule == Arguments::Ruby
            && !parameters.iter().any(|it| it.is(Flags::KEYWORD_ONLY))
            && !self.keywords.is_empty()
        {
            self.positional += 1;
            self.keywords.clear();
        }
        let gathers = |it: &DefRef| it.is(Flags::VARIADIC) && (it.is(Flags::KEYWORD_ONLY) || rule == Arguments::Php);
        let mut open = parameters.to_vec();
        let ordered =
            parameters.iter().take_while(|it| !it.is(Flags::VARIADIC | Flags::KEYWORD_ONLY) && !required_come_first);
        let taken: Vec<_> = ordered.take(self.leading).collect();
        for keyword in &self.keywords {
            let is_meant = |it: &DefRef| {
                let has_keyword =
                    !it.is(Flags::POSITIONAL_ONLY) && (rule != Arguments::Ruby || it.is(Flags::KEYWORD_ONLY));
                has_keyword && !gathers(it) && it.name().text.trim_start_matches('$') == *keyword
            };
            match open.iter().position(is_meant) {
                Some(at) if !taken.contains(&&open[at]) => drop(open.remove(at)),
                None if parameters.iter().any(gathers) => {}
                _ => return false,
            }
        }
        let (named, ordered): (Vec<_>, Vec<_>) = open.into_iter().partition(|it| it.is(Flags::KEYWORD_ONLY));
        let is_open = rule == Arguments::Php || ordered.iter().any(|it| it.is(Flags::VARIADIC));
        let needed = if required_come_first || is_open && rule != Arguments::Php {
            ordered.iter().filter(|it| is_required(it)).count()
        } else {
            ordered.iter().rposition(is_required).map_or(0, |last| last + 1)
        };
        (is_open || self.positional <= ordered.len())
            && (self.has_spread || self.positional >= needed && !named.iter().any(is_required))
    }
}
