//! Hands each of an editor's messages to the code that deals with it.

use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::gen_lsp_types::*;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::{Client, LanguageServer};

use super::Launch;
use super::features::lists::{self, List, Wanted};
use super::features::{hierarchy, hover, symbols, tallies};
use super::folders::Folders;
use super::handshake::{self, Editor, Options};
use super::monitor::Monitor;
use super::places::path_of;
use super::session::Session;
use crate::query::editor;
use crate::query::lookup::inheritance;
use crate::session::message::RpcError;

pub struct Server {
    client: Client,
    launch: Launch,
    session: OnceLock<Session>,
}

impl Server {
    pub fn new(client: Client, launch: Launch) -> Self {
        Self { client, launch, session: OnceLock::new() }
    }

    pub async fn refuse(&self, RpcError { code, message, .. }: RpcError) -> Result<Value> {
        Err(Error { code: i64::from(code).into(), message: message.into(), data: None })
    }

    fn session(&self) -> Result<&Session> {
        self.session.get().ok_or_else(Error::invalid_request)
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, greeting: InitializeParams) -> Result<InitializeResult> {
        let (options, mistakes) = Options::among(greeting.initialization_options.as_ref());
        for error_at in mistakes {
            let warning = format!("callweave ignores a part of its initializationOptions: {error_at}");
            self.client.log_message(MessageType::Warning, warning).await;
        }
        let editor = Editor::of(&greeting, options);
        let session = self.session.get_or_init(|| Session {
            editor,
            folders: Folders::new(self.launch.uses_servers),
            buffers: Default::default(),
            monitor: Monitor::start(self.client.clone(), editor),
        });
        let opened: Vec<_> = handshake::folders(&greeting).into_iter().filter_map(path_of).collect();
        if self.launch.root.is_some() || opened.is_empty() {
            session.folders.add(self.launch.root.clone());
        } else {
            opened.into_iter().for_each(|path| drop(session.folders.add(Some(path))));
        }
        Ok(handshake::offer(editor, self.launch.mode))
    }

    /// Until now the protocol lets us send nothing of our own.
    async fn initialized(&self, _: InitializedParams) {
        let Ok(session) = self.session() else { return };
        session.folders.all().iter().for_each(|folder| session.monitor.follow(folder));
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_workspace_folders(&self, change: DidChangeWorkspaceFoldersParams) {
        let Some(session) = self.session.get().filter(|_| self.launch.root.is_none()) else { return };
        for path in change.event.removed.iter().filter_map(|folder| path_of(&folder.uri)) {
            session.folders.remove(&path);
        }
        let added = change.event.added.iter().filter_map(|folder| path_of(&folder.uri));
        added.filter_map(|path| session.folders.add(Some(path))).for_each(|folder| session.monitor.follow(&folder));
        session.monitor.note_change();
    }

    // The next three never wait, which is what applies them in the order in which they were sent.

    async fn did_open(&self, opened: DidOpenTextDocumentParams) {
        let Ok(session) = self.session() else { return };
        session.buffers.open(&opened.text_document.uri, opened.text_document.text);
        // An editor may restore unsaved changes.
        session.monitor.note_change();
    }

    async fn did_change(&self, change: DidChangeTextDocumentParams) {
        let Ok(session) = self.session() else { return };
        let uri = &change.text_document.text_document_identifier.uri;
        session.buffers.change(uri, session.editor.unit, change.content_changes);
        session.monitor.note_change();
    }

    async fn did_close(&self, closed: DidCloseTextDocumentParams) {
        let Ok(session) = self.session() else { return };
        session.buffers.close(&closed.text_document.uri);
        session.monitor.note_change();
    }

    async fn goto_definition(&self, request: DefinitionParams) -> Result<Option<DefinitionResponse>> {
        let found = self.session()?.ask_at(request.text_document_position_params, |places, cursor| {
            places.locations(editor::definitions_at(places.snapshot, cursor)?)
        });
        Ok(found.await?.map(|found| DefinitionResponse::Definition(Definition::LocationList(found))))
    }

    async fn goto_implementation(&self, request: ImplementationParams) -> Result<Option<ImplementationResponse>> {
        let found = self.session()?.ask_at(request.text_document_position_params, |places, cursor| {
            places.locations(editor::implementations_at(places.snapshot, cursor)?)
        });
        Ok(found.await?.map(|found| ImplementationResponse::Definition(Definition::LocationList(found))))
    }

    async fn references(&self, request: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let with_declarations = request.context.include_declaration;
        let found = self.session()?.ask_at(request.text_document_position_params, move |places, cursor| {
            places.locations(editor::references_at(places.snapshot, cursor, with_declarations)?)
        });
        found.await
    }

    async fn prepare_call_hierarchy(
        &self,
        request: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        let items = self.session()?.ask_at(request.text_document_position_params, |places, cursor| {
            editor::callables_at(places.snapshot, cursor)?
                .iter()
                .map(|symbol| hierarchy::call_item(places, symbol))
                .collect()
        });
        Ok(unless_empty(items.await?))
    }

    async fn incoming_calls(
        &self,
        request: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        let calls = self.session()?.ask_about(request.item.into(), |places, symbol| {
            editor::incoming_calls(places.snapshot, symbol)?
                .iter()
                .map(|caller| hierarchy::incoming(places, caller))
                .collect()
        });
        calls.await
    }

    async fn outgoing_calls(
        &self,
        request: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        let calls = self.session()?.ask_about(request.item.into(), |places, symbol| {
            editor::outgoing_calls(places.snapshot, symbol)?
                .iter()
                .map(|callee| hierarchy::outgoing(places, callee))
                .collect()
        });
        calls.await
    }

    async fn prepare_type_hierarchy(
        &self,
        request: TypeHierarchyPrepareParams,
    ) -> Result<Option<Vec<TypeHierarchyItem>>> {
        let items = self.session()?.ask_at(request.text_document_position_params, |places, cursor| {
            let mut named = editor::symbols_at(places.snapshot, cursor)?;
            named.retain(|symbol| symbol.kind.is_type());
            hierarchy::type_items(places, &named)
        });
        Ok(unless_empty(items.await?))
    }

    async fn supertypes(&self, request: TypeHierarchySupertypesParams) -> Result<Option<Vec<TypeHierarchyItem>>> {
        let items = self.session()?.ask_about(request.item.into(), |places, symbol| {
            hierarchy::type_items(places, &inheritance::direct_supertypes(places.snapshot, symbol)?)
        });
        items.await
    }

    async fn subtypes(&self, request: TypeHierarchySubtypesParams) -> Result<Option<Vec<TypeHierarchyItem>>> {
        let items = self.session()?.ask_about(request.item.into(), |places, symbol| {
            hierarchy::type_items(places, &inheritance::direct_subtypes(places.snapshot, symbol)?)
        });
        items.await
    }

    async fn document_symbol(&self, request: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        let (session, uri) = (self.session()?, &request.text_document.uri);
        Ok(if session.editor.nests_symbols {
            session.ask_in(uri, symbols::outline).await?.map(Into::into)
        } else {
            session.ask_in(uri, symbols::flat_outline).await?.map(Into::into)
        })
    }

    async fn symbol(&self, request: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        Ok(Some(self.session()?.search(request.query).await?.into()))
    }

    async fn hover(&self, request: HoverParams) -> Result<Option<Hover>> {
        let session = self.session()?;
        let (mode, markup) = (self.launch.mode, session.editor.hover_markup);
        let at = request.text_document_position_params;
        Ok(session.ask_at(at, move |places, cursor| hover::hover(places, cursor, mode, markup)).await?.flatten())
    }

    async fn code_lens(&self, request: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.session()?.ask_in(&request.text_document.uri, tallies::lenses).await
    }

    async fn inlay_hint(&self, request: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let (uri, range) = (&request.text_document.uri, request.range);
        self.session()?.ask_in(uri, move |places, file| tallies::hints(places, file, range)).await
    }

    async fn code_action(&self, request: CodeActionParams) -> Result<Option<Vec<CodeActionResponse>>> {
        // Ours are of no kind. An editor that names kinds is looking for fixes, perhaps to apply them on saving.
        if request.context.only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::Empty)) {
            return Ok(None);
        }
        let at = TextDocumentPositionParams { text_document: request.text_document, position: request.range.start };
        self.session()?.ask_at(at, tallies::actions).await
    }

    async fn execute_command(&self, request: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = request.arguments.iter().flatten().next().filter(|_| request.command == lists::COMMAND);
        let Wanted { symbol, relation } =
            argument.and_then(|argument| Wanted::deserialize(argument).ok()).ok_or_else(|| {
                Error::invalid_params(format!("the only command is {}, with a lens's argument", lists::COMMAND))
            })?;
        let session = self.session()?;
        let list = session.ask_about(symbol, move |places, symbol| List::of(places, symbol, relation));
        let Some(list) = list.await? else { return Ok(None) };
        let locations = list.locations();
        match session.editor {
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
