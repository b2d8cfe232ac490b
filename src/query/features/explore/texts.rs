//! Looks up what is no symbol in the project's text: a pasted message, a quoted string, or a name.

use anyhow::Result;
use serde::Serialize;

use super::question::Text;
use crate::query::answer::{Page, Passage, Request, clip};
use crate::query::features::grep::{TextMatches, leading, passages_around};
use crate::query::find::Message;
use crate::query::lookup::narrowing;
use crate::query::occurrences::{Context, Hit, Hits};
use crate::query::snapshot::Snapshot;
use crate::search::{Coverage, is_in_word};

/// How many lines are listed for each text.
const MAX_LINES: usize = 10;
/// With hits in more functions, none of them is likely to be the one that is sought.
const MAX_DEFINITIONS: usize = 3;
/// Later candidates for a message are seldom right.
const MAX_MESSAGES: usize = 3;

#[derive(Debug, Serialize)]
pub struct Mentions {
    pub text: String,
    #[serde(flatten)]
    pub matches: TextMatches,
}

/// What the text has of a question.
#[derive(Default)]
pub struct Found {
    pub mentions: Vec<Mentions>,
    pub requests: Vec<Request>,
    pub passages: Vec<Passage>,
    /// The names and strings that no file has.
    pub missing: Vec<String>,
    /// `None` if the text was not searched.
    pub coverage: Option<Coverage>,
}

pub fn look_up(snapshot: &Snapshot, text: &Text, found: &mut Found) -> Result<()> {
    let (Text::Name(spelled) | Text::Literal(spelled)) = text;
    let Hits { all, coverage } = match text {
        Text::Literal(literal) => Hits::of_literal(snapshot, literal)?,
        Text::Name(name) => of_name(snapshot, name)?,
    };
    found.coverage = Some(coverage);
    found.missing.extend(all.is_empty().then(|| clip(spelled, 0)));
    let mut hits = narrowing::keep(best_of(all), |hit| hit.is_admitted(snapshot, true))?;
    hits.dedup_by(|a, b| (&a.file.info.path, a.position.line) == (&b.file.info.path, b.position.line));
    if hits.is_empty() {
        return Ok(());
    }
    show_around(snapshot, &leading(&hits), found)?;
    let matches = TextMatches::new(snapshot, &hits, Page::new(None, None).or_limit(MAX_LINES))?;
    found.mentions.push(Mentions { text: clip(spelled, 0), matches });
    Ok(())
}

/// Shows the strings that could have made a message. Returns the keys of those that are in a translation catalogue.
pub fn show_messages(snapshot: &Snapshot, messages: &[Message], found: &mut Found) -> Result<Vec<Text>> {
    let (mut hits, mut keys) = (Vec::new(), Vec::new());
    for message in messages.iter().take(MAX_MESSAGES) {
        let Some(hit) = Hit::at(snapshot, &message.file, message.offset)? else { continue };
        if hit.is_admitted(snapshot, true)? {
            keys.extend(message.key.clone().map(Text::Literal));
            hits.push(hit);
        }
    }
    if !hits.is_empty() {
        show_around(snapshot, &hits.iter().collect::<Vec<_>>(), found)?;
        let matches = TextMatches::new(snapshot, &hits, Page::first(MAX_MESSAGES))?;
        found.mentions.push(Mentions { text: String::new(), matches });
    }
    Ok(keys)
}

fn show_around(snapshot: &Snapshot, hits: &[&Hit], found: &mut Found) -> Result<()> {
    let requests = if hits.len() <= MAX_LINES { Request::around(snapshot, hits)? } else { return Ok(()) };
    if requests.len() <= MAX_DEFINITIONS {
        found.requests.extend(requests);
        // The lines around a setting hold other values, which were not asked for.
        let outside: Vec<_> = hits.iter().copied().filter(|hit| hit.file.settings.is_none()).collect();
        found.passages.extend(passages_around(snapshot, &outside)?);
    }
    Ok(())
}

/// The whole of a dotted name if the text has it, and otherwise its last part.
fn of_name(snapshot: &Snapshot, name: &str) -> Result<Hits> {
    let whole = Hits::of_words(snapshot, &[name])?;
    match name.rsplit(|letter| !is_in_word(letter)).find(|part| !part.is_empty()) {
        Some(last) if whole.all.is_empty() && last != name && !name.contains(['/', ' ']) => {
            Hits::of_words(snapshot, &[last])
        }
        _ => Ok(whole),
    }
}

/// Longer names count only if the text never stands alone.
fn best_of(mut hits: Vec<Hit>) -> Vec<Hit> {
    let is_whole = |hit: &Hit| !matches!(hit.context, Context::PartOf(_));
    if hits.iter().any(is_whole) {
        hits.retain(is_whole);
    }
    hits
}
