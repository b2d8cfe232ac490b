//! Replies to an editor's requests.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use tower_lsp_server::LanguageServer;
use tower_lsp_server::gen_lsp_types::{
    CallHierarchyIncomingCall, CallHierarchyIncomingCallsParams, CallHierarchyItem, CallHierarchyOutgoingCall,
    CallHierarchyOutgoingCallsParams, CallHierarchyPrepareParams, Definition, DefinitionParams, DefinitionResponse,
    ImplementationParams, ImplementationResponse, InitializeParams, InitializeResult, Location, ReferenceParams,
    TextDocumentIdentifier, TextDocumentPositionParams,
};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};

use super::places::Places;
use super::{handshake, hierarchy};
use crate::model::{ColumnUnit, Symbol};
use crate::query::Cursor;
use crate::serving::Project;

/// The protocol's code for a request that was sound and still failed.
const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

pub struct Server {
    /// Given on the command line, and so put before the editor's.
    named_root: Option<PathBuf>,
    uses_servers: bool,
    session: OnceLock<Session>,
}

/// What `initialize` settles.
struct Session {
    project: Arc<Project>,
    unit: ColumnUnit,
}

impl Server {
    pub fn new(named_root: Option<PathBuf>, uses_servers: bool) -> Self {
        Self { named_root, uses_servers, session: OnceLock::new() }
    }

    /// Answers a question about a place. `None` if it is not in an indexed source.
    async fn ask_at<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        question: impl Fn(&Places, Cursor) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let &Session { ref project, unit } = self.session.get().ok_or_else(Error::invalid_request)?;
        let answer = project.ask(move |snapshot| {
            let entered = Places::enter(snapshot, unit, &at.text_document.uri, at.position)?;
            entered.map(|(places, cursor)| question(&places, cursor)).transpose()
        });
        answer.await.map_err(|error| Error { code: REQUEST_FAILED, message: format!("{error:#}").into(), data: None })
    }

    /// Answers a question about an item that we gave out earlier. `None` if its symbol has gone since.
    async fn ask_about<T: Send + 'static>(
        &self,
        item: CallHierarchyItem,
        question: impl Fn(&Places, &Symbol) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let text_document = TextDocumentIdentifier { uri: item.uri };
        let at = TextDocumentPositionParams { text_document, position: item.selection_range.start };
        let answer = self.ask_at(at, move |places, cursor| {
            places.snapshot.recognise(&item.name, cursor)?.map(|symbol| question(places, &symbol)).transpose()
        });
        Ok(answer.await?.flatten())
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, editor: InitializeParams) -> Result<InitializeResult> {
        let session = self.session.get_or_init(|| Session {
            project: Project::open(self.named_root.clone().or_else(|| handshake::root(&editor)), self.uses_servers),
            unit: handshake::column_unit(&editor),
        });
        Ok(handshake::offer(session.unit))
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn goto_definition(&self, request: DefinitionParams) -> Result<Option<DefinitionResponse>> {
        self.ask_at(request.text_document_position_params, |places, cursor| {
            let found = places.locations(places.snapshot.definitions_at(cursor)?)?;
            Ok(DefinitionResponse::Definition(Definition::LocationList(found)))
        })
        .await
    }

    async fn goto_implementation(&self, request: ImplementationParams) -> Result<Option<ImplementationResponse>> {
        self.ask_at(request.text_document_position_params, |places, cursor| {
            let found = places.locations(places.snapshot.implementations_at(cursor)?)?;
            Ok(ImplementationResponse::Definition(Definition::LocationList(found)))
        })
        .await
    }

    async fn references(&self, request: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let with_declarations = request.context.include_declaration;
        self.ask_at(request.text_document_position_params, move |places, cursor| {
            places.locations(places.snapshot.references_at(cursor, with_declarations)?)
        })
        .await
    }

    async fn prepare_call_hierarchy(
        &self,
        request: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        let items = self.ask_at(request.text_document_position_params, |places, cursor| {
            places.snapshot.callables_at(cursor)?.iter().map(|symbol| hierarchy::item(places, symbol)).collect()
        });
        // Some editors take the first item of any list without looking.
        Ok(items.await?.filter(|items: &Vec<_>| !items.is_empty()))
    }

    async fn incoming_calls(
        &self,
        request: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        self.ask_about(request.item, |places, symbol| {
            places.snapshot.incoming_calls(symbol)?.iter().map(|caller| hierarchy::incoming(places, caller)).collect()
        })
        .await
    }

    async fn outgoing_calls(
        &self,
        request: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        self.ask_about(request.item, |places, symbol| {
            places.snapshot.outgoing_calls(symbol)?.iter().map(|callee| hierarchy::outgoing(places, callee)).collect()
        })
        .await
    }
}
