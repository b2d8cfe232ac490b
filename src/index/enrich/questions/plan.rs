//! Decides what a server is asked about one file.

use std::sync::Arc;

use crate::base::{FileId, Role, SourceText, combine};
use crate::index::answers::{Finding, ServerAnswer, ServerAnswers, SiteKey, Topic};
use crate::index::enrich::context::{EnrichContext, EnrichError};
use crate::index::merge::{is_renamed_import, is_uncertain};
use crate::ir::facts::{DefId, DefKind, Lookup, SiteId};
use crate::resolve::{Db, File, Linker, Outcome, Resolution};
use crate::servers::{Question, QuestionKind};

/// Of the calls that the syntax is sure of, one in this many is asked about anyway, as a check.
const SAMPLE_ONE_IN: u64 = 32;

pub enum PlannedQuestion {
    Site(SiteId, Resolution),
    /// The implementations of the method with this key.
    Method(u32),
    /// All that is above the type with this key, which is named at this offset.
    Supertypes(u32, u32),
    /// The type of a site's object, which is named at this offset.
    Receiver(SiteId, u32),
}

impl PlannedQuestion {
    pub fn syntax(&self) -> Option<&Resolution> {
        if let Self::Site(_, resolution) = self { Some(resolution) } else { None }
    }

    pub fn kind(&self) -> QuestionKind {
        match self {
            Self::Site(..) => QuestionKind::Definition,
            Self::Method(_) => QuestionKind::Implementation,
            Self::Supertypes(..) => QuestionKind::Supertypes,
            Self::Receiver(..) => QuestionKind::TypeDefinition,
        }
    }

    pub fn topic(&self) -> Topic {
        match self {
            Self::Site(_, syntax) if is_uncertain(syntax) => Topic::OpenSite,
            Self::Site(..) => Topic::Check,
            Self::Method(_) => Topic::Implementations,
            Self::Supertypes(..) => Topic::Supertypes,
            Self::Receiver(..) => Topic::Receiver,
        }
    }
}

/// The questions about one file.
pub struct FilePlan {
    pub file: Arc<File>,
    pub requests: Vec<PlannedQuestion>,
    /// What is known so far. An answer that is asked for again stays until the new one has come.
    pub answers: ServerAnswers,
}

impl FilePlan {
    /// The questions that a file has no current answer to.
    pub fn unanswered(context: &EnrichContext, id: FileId) -> Result<Self, EnrichError> {
        let file = context.program.file(id).ok_or(EnrichError::Outdated)?;
        let mut known = context.answers_of(id)?;
        let mut plan = Self { file: file.clone(), requests: Vec::new(), answers: ServerAnswers::default() };
        let db = Db::new(context.program, file.clone());
        let linker = Linker::new(&db);
        for (id, key) in file.facts.site_ids().zip(SiteKey::all(&file)) {
            let (site, resolution) = (&file.facts[id], linker.resolve(id));
            let name = file.facts.name(site.name);
            let is_sampled = || combine(site.caller.into(), name.hash).is_multiple_of(SAMPLE_ONE_IN);
            let is_worthwhile = match site.lookup {
                Lookup::Module => false,
                _ if site.role == Role::Call
                    && file.adapter.spec.questions.every_call
                    && resolution.outcome != Outcome::Local =>
                {
                    resolution.outcome == Outcome::Project
                        || context.names.contains(&name.hash)
                        || is_renamed_import(&file, id)
                }
                _ if resolution.outcome == Outcome::Project => {
                    is_uncertain(&resolution) || site.role == Role::Call && is_sampled()
                }
                _ => is_uncertain(&resolution) && (context.names.contains(&name.hash) || is_renamed_import(&file, id)),
            };
            if is_worthwhile {
                let answer = known.sites.remove(&key);
                plan.ask_unless_known(context, PlannedQuestion::Site(id, resolution), answer.as_ref());
                plan.answers.sites.extend(answer.map(|answer| (key, answer)));
                plan.answers.receivers.extend(known.receivers.remove_entry(&key));
            }
        }
        for key in interface_methods(&file) {
            let answer = known.implementations.remove(&key);
            plan.ask_unless_known(context, PlannedQuestion::Method(key), answer.as_ref());
            plan.answers.implementations.extend(answer.map(|answer| (key, answer)));
        }
        for (key, at) in linker.types_with_open_ancestors() {
            let answer = known.supertypes.remove(&key);
            plan.ask_unless_known(context, PlannedQuestion::Supertypes(key, at), answer.as_ref());
            plan.answers.supertypes.extend(answer.map(|answer| (key, answer)));
        }
        plan.requests.sort_by_key(PlannedQuestion::topic);
        plan.answers.extra_uses = known.extra_uses;
        Ok(plan)
    }

    /// Plans the questions that the answers so far have raised: where a call names a method of a library or of an
    /// interface, the type of its object says which overrides it can reach.
    pub fn follow_up(&mut self, context: &EnrichContext) {
        let file = self.file.clone();
        let db = Db::new(context.program, file.clone());
        let linker = Linker::new(&db);
        let mut known = std::mem::take(&mut self.answers.receivers);
        for (id, key) in file.facts.site_ids().zip(SiteKey::all(&file)) {
            let is_wide = match self.answers.sites.get(&key).map(|answer| &answer.finding) {
                Some(Finding::Symbols(symbols)) => symbols.iter().any(|&symbol| linker.is_in_interface(symbol)),
                finding => matches!(finding, Some(Finding::Outside(_))),
            };
            if let Some(at) = is_wide.then(|| linker.unknown_receiver(id)).flatten() {
                let answer = known.remove(&key);
                self.ask_unless_known(context, PlannedQuestion::Receiver(id, at), answer.as_ref());
                self.answers.receivers.extend(answer.map(|answer| (key, answer)));
            }
        }
    }

    fn ask_unless_known(&mut self, context: &EnrichContext, question: PlannedQuestion, known: Option<&ServerAnswer>) {
        let is_known = known.is_some_and(|it| !it.is_demoted && (context.is_unreliable || !it.is_unreliable));
        self.requests.extend((!is_known).then_some(question));
    }

    /// Questions about the calls in a file that `keep` accepts, whatever is known of them.
    pub fn of_calls(
        context: &EnrichContext,
        id: FileId,
        mut keep: impl FnMut(&Resolution) -> bool,
    ) -> Result<Self, EnrichError> {
        let file = context.program.file(id).ok_or(EnrichError::Outdated)?;
        let db = Db::new(context.program, file.clone());
        let linker = Linker::new(&db);
        let calls = file.facts.site_ids().filter(|&site| file.facts[site].role == Role::Call);
        let resolved = calls.map(|site| (site, linker.resolve(site))).filter(|(_, resolution)| keep(resolution));
        let requests = resolved.map(|(site, resolution)| PlannedQuestion::Site(site, resolution)).collect();
        Ok(Self { file, requests, answers: ServerAnswers::default() })
    }
}

/// The keys of the methods whose implementers need not name their type, and so may be known only to a server.
fn interface_methods(file: &File) -> Vec<u32> {
    let (facts, call_method) = (&file.facts, file.adapter.spec.types.call_method.as_deref());
    let is_abstract = |&id: &DefId| {
        facts[id].symbol == Some(id)
            && facts[id].kind == DefKind::Function
            && !file.adapter.spec.questions.declared_implementations
            && facts.owner_of(id).is_some_and(|owner| facts[owner].kind == DefKind::Interface)
            && facts.name(facts[id].name).text != call_method.unwrap_or_default()
    };
    facts.def_ids().filter(is_abstract).map(|id| facts[id].key).collect()
}

/// The question for a request, at the place where servers expect it.
pub fn question(linker: &Linker, file: &File, text: &SourceText, request: &PlannedQuestion) -> Question {
    let offset = match *request {
        PlannedQuestion::Site(site, _)
            if file.adapter.spec.questions.constructor_at_arguments && linker.constructs(site) =>
        {
            let (name, rest) =
                (file.facts[site].at, text.as_str().get(file.facts[site].at as usize..).unwrap_or_default());
            name + start_of_arguments(rest).unwrap_or(0) as u32
        }
        PlannedQuestion::Site(site, _) => file.facts[site].at,
        PlannedQuestion::Method(key) => file.symbol(key).map_or(0, |def| file.facts[def].at),
        PlannedQuestion::Supertypes(_, at) | PlannedQuestion::Receiver(_, at) => at,
    };
    Question { kind: request.kind(), position: file.facts.lines.position(offset) }
}

/// Where the arguments open in code that starts with a type's name. `None` if it has none, as in `keep(new Box)`.
fn start_of_arguments(code: &str) -> Option<usize> {
    let mut open_angles = 0_usize;
    for (at, letter) in code.char_indices() {
        match (letter, open_angles) {
            ('<', _) => open_angles += 1,
            ('>', _) => open_angles = open_angles.saturating_sub(1),
            ('(' | '{', 0) => return Some(at),
            (';', _) | (')' | '}' | ',', 0) => break,
            _ => {}
        }
    }
    None
}
