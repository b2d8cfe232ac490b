//! The command behind lenses and code actions, which lists a symbol's callers or other relatives.
//!
//! The protocol has no way to show a list of places. So the command returns them, for an extension to show, and makes
//! do with a message in any other editor.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tower_lsp_server::gen_lsp_types::{Command, Location, MessageActionItem, MessageType, ShowDocumentParams};
use tower_lsp_server::{Client, jsonrpc};

use crate::base::{Evidence, Symbol, SymbolId, Via};
use crate::lsp::convert::{Converter, SymbolLocator};
use crate::lsp::markup::Markup;
use crate::query::editor::{self, RelatedGroup, RelatedItem, Relation};
use crate::query::lookup::{cells, members};

pub const COMMAND: &str = "callweave.list";
/// A longer list does not fit in a message.
const MAX_ITEMS: usize = 30;

/// The command's only argument.
#[derive(Serialize, Deserialize)]
pub struct ListArgument {
    #[serde(flatten)]
    pub symbol: SymbolLocator,
    pub relation: Relation,
}

pub fn command(title: String, symbol: SymbolLocator, relation: Relation) -> Result<Command> {
    let arguments = Some(vec![serde_json::to_value(ListArgument { symbol, relation })?]);
    Ok(Command { title, tooltip: None, command: COMMAND.into(), arguments })
}

pub fn title(symbol: &Symbol, group: &RelatedGroup) -> String {
    format!("{}: {group}", symbol.qualified)
}

pub struct ListItem {
    name: String,
    /// `FILE:LINE`.
    place: String,
    /// How the edge goes, and how it is known.
    marks: Vec<&'static str>,
    location: Location,
}

impl ListItem {
    pub fn of(converter: &Converter, item: &RelatedItem) -> Result<Self> {
        let (snapshot, via) = (converter.snapshot, (item.via != Via::Direct).then_some(item.via.as_str()));
        let span = editor::span_of(snapshot, item)?;
        let cell = cells::at(snapshot, SymbolId::of_file(span.file), span.start)?;
        Ok(Self {
            name: snapshot.symbol(item.symbol)?.qualified.clone(),
            place: format!("{}:{}{cell}", snapshot.file(span.file)?.path, span.start.line),
            marks: via.into_iter().chain(item.evidence.map(Evidence::as_str)).collect(),
            location: converter.location(span)?,
        })
    }

    /// "report app.py:6 (dispatch, server)".
    fn written(&self, markup: Markup) -> String {
        self.around(&markup.text(&self.place), markup)
    }

    /// For hovers alone. An editor may hand a link in a message to the system, which might run the file.
    pub fn linked(&self, markup: Markup) -> String {
        self.around(&markup.link(&self.place, &self.location), markup)
    }

    fn around(&self, place: &str, markup: Markup) -> String {
        let marks = if self.marks.is_empty() { String::new() } else { format!(" ({})", self.marks.join(", ")) };
        format!("{} {place}{marks}", markup.code(&self.name))
    }
}

pub struct RelatedList {
    name: String,
    count: String,
    entries: Vec<ListItem>,
}

impl RelatedList {
    pub fn of(converter: &Converter, symbol: &Symbol, relation: Relation) -> Result<Self> {
        let body = members::body_of(converter.snapshot, symbol)?;
        let found = editor::related_to(converter.snapshot, &body)?.into_iter().find(|found| found.relation == relation);
        let group = found.unwrap_or(RelatedGroup { relation, members: Vec::new() });
        let entries = group.members.iter().map(|item| ListItem::of(converter, item)).collect::<Result<_>>()?;
        Ok(Self { name: body.qualified.clone(), count: group.to_string(), entries })
    }

    pub fn locations(&self) -> Vec<Location> {
        self.entries.iter().map(|entry| entry.location.clone()).collect()
    }

    /// Lets the user choose a place, and opens it.
    pub async fn offer(self, client: Client) -> jsonrpc::Result<()> {
        let shown = || self.entries.iter().take(MAX_ITEMS);
        let chosen = if self.entries.len() == 1 {
            self.entries.first()
        } else {
            let action =
                |entry: &ListItem| MessageActionItem { title: entry.written(Markup::Plain), ..Default::default() };
            let actions = Some(shown().map(action).collect());
            let action = client.show_message_request(MessageType::Info, self.heading(Markup::Plain), actions).await?;
            action.and_then(|action| shown().find(|entry| entry.written(Markup::Plain) == action.title))
        };
        if let Some(Location { uri, range }) = chosen.map(|entry| entry.location.clone()) {
            let place = ShowDocumentParams { uri, external: None, take_focus: Some(true), selection: Some(range) };
            client.show_document(place).await?;
        }
        Ok(())
    }

    /// For an editor that cannot be asked to open a place.
    pub fn message(&self, markup: Markup) -> String {
        let lines = self.entries.iter().take(MAX_ITEMS).map(|entry| format!("\n- {}", entry.written(markup)));
        self.heading(markup) + &lines.collect::<String>()
    }

    fn heading(&self, markup: Markup) -> String {
        let is_cut = self.entries.len() > MAX_ITEMS;
        let cut = if is_cut { format!(", of which these are the first {MAX_ITEMS}") } else { String::new() };
        format!("{}: {}{cut}", markup.code(&self.name), self.count)
    }
}
