//! The uses of a symbol and of its override family, and an account of every other place that has its name.

mod selection;
mod subjects;
mod text;

use anyhow::Result;
use serde::Serialize;

use crate::base::{Symbol, SymbolKind};
use crate::query::answer::{
    Access, Answer, Definition, Doubts, Listing, MAX_MATCHES, Occurrences, Page, Site, text_caveats,
};
use crate::query::find::{self, Listed};
use crate::query::lookup::narrowing;
use crate::query::occurrences::{Census, Class, Known, quoted};
use crate::query::snapshot::Snapshot;
use crate::search::is_in_word;
pub use selection::Selection;
use subjects::{Subject, Usage};

/// A longer text that names no symbol is not a name, and is not searched for as one.
const MAX_NAME_BYTES: usize = 200;
/// How much longer than other lists that of possible uses may be.
const POSSIBLE_FACTOR: usize = 3;
/// A string that more constants hold is a common word, and their uses say little about it.
const MAX_CONSTANTS: usize = 3;

#[derive(Debug, Serialize)]
pub struct References {
    pub symbol: Definition,
    /// Where the members that it overrides or is overridden by are defined, however indirectly.
    pub family: Listing<Site>,
    /// The uses of the symbol and of its family.
    pub references: Listing<Reference>,
    /// Sites of the same name whose target is not known.
    pub possible: Listing<Site>,
    /// How many of the references are in tests, and how many write.
    pub in_tests: usize,
    pub writes: usize,
    /// An earlier match has the same possible sites.
    #[serde(skip)]
    repeats_possible: bool,
    /// It has references, even if none is selected.
    #[serde(skip)]
    is_used: bool,
}

#[derive(Debug, Serialize)]
pub struct Reference {
    #[serde(flatten)]
    pub site: Site,
    /// The qualified name of the family's member that the site reaches.
    pub target: String,
}

/// `query` is a symbol, a quoted string, or a name that only the text has.
pub fn references(snapshot: &Snapshot, query: &str, selection: Selection, page: Page) -> Result<Answer<References>> {
    let page = if selection.is_all { Page { has_explicit_limit: true, ..page.or_limit(usize::MAX) } } else { page };
    if let Some(literal) = quoted(query) {
        return of_literal(snapshot, query, literal, selection, page);
    }
    let Listed { symbols, unknown } = find::listed(snapshot, query)?;
    let mut subjects = Subject::all_of(snapshot, symbols, MAX_MATCHES)?;
    let mut names: Vec<_> = subjects.iter().take(MAX_MATCHES).map(|subject| subject.symbol.name.clone()).collect();
    if subjects.is_empty() {
        let Some(name) = last_name(query) else { return Answer::new(snapshot, query, 0, Vec::new()) };
        names.push(name.to_owned());
    }
    names.extend(unknown.iter().filter_map(|name| last_name(name)).map(str::to_owned));
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let mut known = Known::default();
    subjects.iter().try_for_each(|subject| subject.add_to(snapshot, &mut known))?;
    let census = Census::of_names(snapshot, &names, &known)?;
    subjects::complete(snapshot, &mut subjects, &census, selection)?;

    let is_in_matches =
        |class| class <= Class::Possible && !subjects.is_empty() && !(selection.is_all && subjects.len() > MAX_MATCHES);
    let lists = |class| selection.lists(class) && (selection.is_all || !is_in_matches(class));
    let mut occurrences = Occurrences::new(snapshot, &census, lists, page)?;
    occurrences.classes.iter_mut().for_each(|list| list.is_shown &= !is_in_matches(list.class));
    let is_anywhere = !subjects.is_empty() || !occurrences.classes.is_empty();
    let reserved = occurrences.to_string().len();
    let mut answer =
        Answer::fitted(snapshot, query, &subjects, page, reserved, |it, page| describe(snapshot, it, page))?;
    answer.occurrences = is_anywhere.then_some(occurrences);
    answer.notes.extend(text_caveats(snapshot, &census.coverage).into_iter().filter(|_| is_anywhere));
    let has_edges = subjects.is_empty() || subjects.iter().any(Subject::has_doubts);
    answer
        .lacking(unknown)
        .with_caveats(snapshot, Doubts { has_edges, names: (!subjects.is_empty()).then_some(&names) })
}

/// Code often uses a string through a constant, so the constants that hold it are answered too.
fn of_literal(
    snapshot: &Snapshot,
    query: &str,
    literal: &str,
    selection: Selection,
    page: Page,
) -> Result<Answer<References>> {
    let census = Census::of_literal(snapshot, literal)?;
    let mut constants = Vec::new();
    for entry in census.of_class(Class::Written).filter(|entry| !entry.hit.file.info.is_test) {
        let holds_it =
            |it: &Symbol| (it.kind.is_data() || it.kind == SymbolKind::Variant) && is_only_value(it, literal);
        constants.extend(entry.hit.enclosing(snapshot)?.filter(|it| holds_it(it)).map(|it| (*it).clone()));
        if constants.len() > MAX_CONSTANTS {
            constants.clear();
            break;
        }
    }
    let mut subjects = Subject::all_of(snapshot, constants, MAX_CONSTANTS)?;
    subjects::complete(snapshot, &mut subjects, &Census::default(), Selection::default())?;
    let occurrences = Occurrences::new(snapshot, &census, |class| selection.lists(class), page)?;
    let mut answer = Answer::plain(query, usize::from(!occurrences.classes.is_empty()).max(subjects.len()), Vec::new());
    let share = page.or_limit(page.limit / (subjects.len() + 1));
    answer.matches = subjects.iter().map(|subject| describe(snapshot, subject, share)).collect::<Result<_>>()?;
    answer.reason = (answer.total == 0).then(|| "No file has this text.".to_owned());
    answer.occurrences = Some(occurrences).filter(|_| answer.total > 0);
    answer.notes = text_caveats(snapshot, &census.coverage);
    answer.with_caveats(snapshot, Doubts::NONE)
}

/// Whether a definition is so short that it can hold nothing but its name and the string.
fn is_only_value(symbol: &Symbol, literal: &str) -> bool {
    /// Room for modifiers, a type, a sign and quotes.
    const OTHER_BYTES: usize = 40;
    let width = symbol.end.column.saturating_sub(symbol.start.column) as usize;
    symbol.start.line == symbol.end.line && width <= symbol.name.len() + literal.len() + OTHER_BYTES
}

/// `count` for `Page.count`.
fn last_name(query: &str) -> Option<&str> {
    let query = query.trim().trim_end_matches("()");
    let is_name = query.len() <= MAX_NAME_BYTES && !query.contains(char::is_whitespace) && !query.contains('/');
    let last = query.rsplit(|letter| !is_in_word(letter) && letter != '-').find(|part| !part.is_empty());
    last.filter(|name| is_name && !name.starts_with(|letter: char| letter.is_ascii_digit()))
}

fn describe(snapshot: &Snapshot, subject: &Subject, page: Page) -> Result<References> {
    let Subject { symbol, family, uses, possible, repeats_possible, is_used } = subject;
    let site = |usage: &Usage| Ok(Site { access: usage.access, ..Site::new(snapshot, &usage.site)? });
    let reference = |usage: &Usage| {
        Ok(Reference { site: site(usage)?, target: snapshot.symbol(usage.site.target)?.qualified.clone() })
    };
    let count_tests = |usages: &[Usage]| {
        usages
            .iter()
            .map(|usage| Ok(usize::from(narrowing::is_in_test(snapshot, usage.site.caller)?)))
            .sum::<Result<usize>>()
    };
    // Only their source lets a reader judge possible uses, so all those outside tests are shown if they are not many.
    let judged = possible.len() - count_tests(possible)?;
    let possible_page = page.or_limit(if judged <= page.limit.saturating_mul(POSSIBLE_FACTOR) {
        judged.max(page.limit)
    } else {
        page.limit
    });
    Ok(References {
        symbol: Definition::new(snapshot, symbol)?,
        family: Site::list(snapshot, family.clone(), page)?,
        references: Listing::new(snapshot, uses, page, |usage| usage, reference)?,
        possible: Listing::new(snapshot, possible, possible_page, |usage| usage, site)?,
        in_tests: count_tests(uses)?,
        writes: uses.iter().filter(|usage| usage.access == Some(Access::Write)).count(),
        repeats_possible: *repeats_possible,
        is_used: *is_used,
    })
}
