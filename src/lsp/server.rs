//! Hands each of an editor's messages to the code that deals with it.

use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::{Client, LanguageServer};

use super::LaunchOptions;
use super::connection::Connection;
use super::convert::path_of;
use super::features::lists::{self, ListArgument, RelatedList};
use super::features::{counts, hierarchy, hover, symbols};
use super::folders::Folders;
use super::handshake::{self, Editor, InitOptions};
use super::monitor::Monitor;
use crate::query::editor;
use crate::query::lookup::inheritance;
use crate::session::message::RpcError;

pub struct Server {
    client: Client,
    launch: LaunchOptions,
    connection: OnceLock<Connection>,
}

impl Server {
    pub fn new(client: Client, launch: LaunchOptions) -> Self {
        Self { client, launch, connection: OnceLock::new() }
    }

    pub async fn reject(&self, RpcError { code, message, .. }: RpcError) -> Result<Value> {
        Err(Error { code: i64::from(code).into(), message: message.into(), data: None })
    }

    fn connection(&self) -> Result<&Connection> {
        self.connection.get().ok_or_else(Error::invalid_request)
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let (options, errors) = InitOptions::among(params.initialization_options.as_ref());
        for error in errors {
            let warning = format!("callweave ignores a part of its initializationOptions: {error}");
            self.client.log_message(MessageType::Warning, warning).await;
        }
        let editor = Editor::of(&params, options);
        let connection = self.connection.get_or_init(|| Connection {
            editor,
            folders: Folders::new(self.launch.uses_servers),
            buffers: Default::default(),
            monitor: Monitor::start(self.client.clone(), editor),
        });
        let opened: Vec<_> = handshake::folders(&params).into_iter().filter_map(path_of).collect();
        if self.launch.root.is_some() || opened.is_empty() {
            connection.folders.add(self.launch.root.clone());
        } else {
            opened.into_iter().for_each(|path| drop(connection.folders.add(Some(path))));
        }
        Ok(handshake::offer(editor, self.launch.mode))
    }

    /// Until now the protocol lets us send nothing of our own.
    async fn initialized(&self, _: InitializedParams) {
        let Ok(connection) = self.connection() else { return };
        connection.folders.all().iter().for_each(|folder| connection.monitor.follow(folder));
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_workspace_folders(&self, change: DidChangeWorkspaceFoldersParams) {
        let Some(connection) = self.connection.get().filter(|_| self.launch.root.is_none()) else { return };
        for path in change.event.removed.iter().filter_map(|folder| path_of(&folder.uri)) {
            connection.folders.remove(&path);
        }
        let added = change.event.added.iter().filter_map(|folder| path_of(&folder.uri));
        added
            .filter_map(|path| connection.folders.add(Some(path)))
            .for_each(|folder| connection.monitor.follow(&folder));
        connection.monitor.note_change();
    }

    // The next three handlers never await, so they take effect in the order in which they were sent.

    async fn did_open(&self, opened: DidOpenTextDocumentParams) {
        let Ok(connection) = self.connection() else { return };
        connection.buffers.open(&opened.text_document.uri, opened.text_document.text);
        // An editor may restore unsaved changes.
        connection.monitor.note_change();
    }

    async fn did_change(&self, change: DidChangeTextDocumentParams) {
        let Ok(connection) = self.connection() else { return };
        let uri = &change.text_document.text_document_identifier.uri;
        connection.buffers.change(uri, connection.editor.unit, change.content_changes);
        connection.monitor.note_change();
    }

    async fn did_close(&self, closed: DidCloseTextDocumentParams) {
        let Ok(connection) = self.connection() else { return };
        connection.buffers.close(&closed.text_document.uri);
        connection.monitor.note_change();
    }

    async fn goto_definition(&self, request: DefinitionParams) -> Result<Option<DefinitionResponse>> {
        let found = self.connection()?.ask_at(request.text_document_position_params, |converter, cursor| {
            converter.locations(editor::definitions_at(converter.snapshot, cursor)?)
        });
        Ok(found.await?.map(|found| DefinitionResponse::Definition(Definition::LocationList(found))))
    }

    async fn goto_implementation(&self, request: ImplementationParams) -> Result<Option<ImplementationResponse>> {
        let found = self.connection()?.ask_at(request.text_document_position_params, |converter, cursor| {
            converter.locations(editor::implementations_at(converter.snapshot, cursor)?)
        });
        Ok(found.await?.map(|found| ImplementationResponse::Definition(Definition::LocationList(found))))
    }

    async fn references(&self, request: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let with_declarations = request.context.include_declaration;
        let found = self.connection()?.ask_at(request.text_document_position_params, move |converter, cursor| {
            converter.locations(editor::references_at(converter.snapshot, cursor, with_declarations)?)
        });
        found.await
    }

    async fn prepare_call_hierarchy(
        &self,
        request: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        let items = self.connection()?.ask_at(request.text_document_position_params, |converter, cursor| {
            editor::callables_at(converter.snapshot, cursor)?
                .iter()
                .map(|symbol| hierarchy::call_item(converter, symbol))
                .collect()
        });
        Ok(unless_empty(items.await?))
    }

    async fn incoming_calls(
        &self,
        request: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        let calls = self.connection()?.ask_about(request.item.into(), |converter, symbol| {
            editor::incoming_calls(converter.snapshot, symbol)?
                .iter()
                .map(|caller| hierarchy::incoming(converter, caller))
                .collect()
        });
        calls.await
    }

    async fn outgoing_calls(
        &self,
        request: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        let calls = self.connection()?.ask_about(request.item.into(), |converter, symbol| {
            editor::outgoing_calls(converter.snapshot, symbol)?
                .iter()
                .map(|callee| hierarchy::outgoing(converter, callee))
                .collect()
        });
        calls.await
    }

    async fn prepare_type_hierarchy(
        &self,
        request: TypeHierarchyPrepareParams,
    ) -> Result<Option<Vec<TypeHierarchyItem>>> {
        let items = self.connection()?.ask_at(request.text_document_position_params, |converter, cursor| {
            let mut named = editor::symbols_at(converter.snapshot, cursor)?;
            named.retain(|symbol| symbol.kind.is_type());
            hierarchy::type_items(converter, &named)
        });
        Ok(unless_empty(items.await?))
    }

    async fn supertypes(&self, request: TypeHierarchySupertypesParams) -> Result<Option<Vec<TypeHierarchyItem>>> {
        let items = self.connection()?.ask_about(request.item.into(), |converter, symbol| {
            hierarchy::type_items(converter, &inheritance::direct_supertypes(converter.snapshot, symbol)?)
        });
        items.await
    }

    async fn subtypes(&self, request: TypeHierarchySubtypesParams) -> Result<Option<Vec<TypeHierarchyItem>>> {
        let items = self.connection()?.ask_about(request.item.into(), |converter, symbol| {
            hierarchy::type_items(converter, &inheritance::direct_subtypes(converter.snapshot, symbol)?)
        });
        items.await
    }

    async fn document_symbol(&self, request: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        let (connection, uri) = (self.connection()?, &request.text_document.uri);
        Ok(if connection.editor.nests_symbols {
            connection.ask_in(uri, symbols::outline).await?.map(Into::into)
        } else {
            connection.ask_in(uri, symbols::flat_outline).await?.map(Into::into)
        })
    }

    async fn symbol(&self, request: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        Ok(Some(self.connection()?.search(request.query).await?.into()))
    }

    async fn hover(&self, request: HoverParams) -> Result<Option<Hover>> {
        let connection = self.connection()?;
        let (mode, markup) = (self.launch.mode, connection.editor.hover_markup);
        let at = request.text_document_position_params;
        Ok(connection
            .ask_at(at, move |converter, cursor| hover::hover(converter, cursor, mode, markup))
            .await?
            .flatten())
    }

    async fn code_lens(&self, request: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.connection()?.ask_in(&request.text_document.uri, counts::lenses).await
    }

    async fn inlay_hint(&self, request: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let (uri, range) = (&request.text_document.uri, request.range);
        self.connection()?.ask_in(uri, move |converter, file| counts::hints(converter, file, range)).await
    }

    async fn code_action(&self, request: CodeActionParams) -> Result<Option<Vec<CodeActionResponse>>> {
        // Our actions have no kind. An editor that names kinds is looking for fixes, perhaps to apply them on saving.
        if request.context.only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::Empty)) {
            return Ok(None);
        }
        let at = TextDocumentPositionParams { text_document: request.text_document, position: request.range.start };
        self.connection()?.ask_at(at, counts::actions).await
    }

    async fn execute_command(&self, request: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = request.arguments.iter().flatten().next().filter(|_| request.command == lists::COMMAND);
        let ListArgument { symbol, relation } =
            argument.and_then(|argument| ListArgument::deserialize(argument).ok()).ok_or_else(|| {
                Error::invalid_params(format!("the only command is {}, with a lens's argument", lists::COMMAND))
            })?;
        let connection = self.connection()?;
        let list = connection.ask_about(symbol, move |converter, symbol| RelatedList::of(converter, symbol, relation));
        let Some(list) = list.await? else { return Ok(None) };
        let locations = list.locations();
        match connection.editor {
            editor if editor.options.shows_lists => {}
            // The reply does not wait for the user's choice.
            editor if editor.picks_places && !locations.is_empty() => {
                drop(tokio::spawn(list.offer(self.client.clone())))
            }
            editor => self.client.show_message(MessageType::Info, list.message(editor.message_markup)).await,
        }
        Ok(serde_json::to_value(locations).ok())
    }
}

/// Some editors take the first item of any list without looking.
fn unless_empty<T>(items: Option<Vec<T>>) -> Option<Vec<T>> {
    items.filter(|items| !items.is_empty())
}
