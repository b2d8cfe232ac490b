//! What an editor tells us at the start, and what we offer it.

use serde::Deserialize;
use serde_json::{Map, Value};
use tower_lsp_server::gen_lsp_types::{
    CodeLensOptions, ExecuteCommandOptions, InitializeParams, InitializeResult, MarkupKind, PositionEncodingKind,
    ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions, Uri, WorkspaceFolders,
    WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};

use super::Mode;
use super::features::lists;
use super::markup::Markup;
use crate::base::ColumnUnit;

/// The editor's `initializationOptions`.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct InitOptions {
    pub code_lenses: bool,
    pub inlay_hints: bool,
    pub code_actions: bool,
    /// The editor shows the places that our command returns, so we need not.
    pub shows_lists: bool,
    /// The editor wants `callweave/status`.
    pub shows_status: bool,
    /// The editor reads `window/showMessage` as Markdown, which the protocol gives it no way to say.
    pub markdown_messages: bool,
}

impl Default for InitOptions {
    fn default() -> Self {
        Self {
            code_lenses: true,
            inlay_hints: true,
            code_actions: true,
            shows_lists: false,
            shows_status: false,
            markdown_messages: false,
        }
    }
}

impl InitOptions {
    /// Ignores each option that is not valid, and returns its error. An editor may give all its servers the same
    /// options.
    pub fn among(given: Option<&Value>) -> (Self, Vec<serde_json::Error>) {
        let (mut valid, mut errors) = (Map::new(), Vec::new());
        for (key, value) in given.and_then(Value::as_object).into_iter().flatten() {
            match Self::deserialize(Value::from_iter([(key.clone(), value.clone())])) {
                Ok(_) => drop(valid.insert(key.clone(), value.clone())),
                Err(error) => errors.push(error),
            }
        }
        (Self::deserialize(Value::Object(valid)).unwrap_or_default(), errors)
    }
}

/// What the editor can do, and what it has asked for.
#[derive(Clone, Copy)]
pub struct Editor {
    pub options: InitOptions,
    pub unit: ColumnUnit,
    pub hover_markup: Markup,
    pub message_markup: Markup,
    pub nests_symbols: bool,
    pub shows_progress: bool,
    /// It can put a choice to the user, and then open a place.
    pub picks_places: bool,
    pub refreshes_lenses: bool,
    pub refreshes_hints: bool,
}

impl Editor {
    pub fn of(params: &InitializeParams, options: InitOptions) -> Self {
        let can = &params.capabilities;
        let (documents, window, workspace) = (can.text_document.as_ref(), can.window.as_ref(), can.workspace.as_ref());
        let encodings = can.general.as_ref().and_then(|general| general.position_encodings.as_ref());
        let knows_utf8 = encodings.is_some_and(|offered| offered.contains(&PositionEncodingKind::UTF8));
        let formats = documents.and_then(|documents| documents.hover.as_ref()?.content_format.as_ref());
        let knows_markdown = formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown));
        let nests = documents.and_then(|can| can.document_symbol.as_ref()?.hierarchical_document_symbol_support);
        let opens_places = window.and_then(|window| window.show_document.as_ref()).is_some_and(|can| can.support);
        Self {
            options,
            // Every editor must know UTF-16.
            unit: if knows_utf8 { ColumnUnit::Utf8 } else { ColumnUnit::Utf16 },
            hover_markup: if knows_markdown { Markup::Markdown } else { Markup::Plain },
            message_markup: if options.markdown_messages { Markup::Markdown } else { Markup::Plain },
            nests_symbols: nests == Some(true),
            shows_progress: window.and_then(|window| window.work_done_progress) == Some(true),
            picks_places: opens_places && window.is_some_and(|window| window.show_message.is_some()),
            refreshes_lenses: options.code_lenses
                && workspace.and_then(|can| can.code_lens.as_ref()?.refresh_support) == Some(true),
            refreshes_hints: options.inlay_hints
                && workspace.and_then(|can| can.inlay_hint.as_ref()?.refresh_support) == Some(true),
        }
    }
}

/// The editor's workspace folders, or else its root.
pub fn folders(params: &InitializeParams) -> Vec<&Uri> {
    match &params.workspace_folders_initialize_params.workspace_folders {
        Some(WorkspaceFolders::WorkspaceFolderList(folders)) if !folders.is_empty() => {
            folders.iter().map(|folder| &folder.uri).collect()
        }
        #[expect(deprecated, reason = "some editors send nothing else")]
        _ => Vec::from_iter(&params.root_uri),
    }
}

pub fn offer(editor: Editor, mode: Mode) -> InitializeResult {
    let (is_alone, options) = (mode == Mode::Standalone, editor.options);
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(true.into()) };
    let capabilities = ServerCapabilities {
        position_encoding: Some(match editor.unit {
            ColumnUnit::Utf8 => PositionEncodingKind::UTF8,
            ColumnUnit::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(sync.into()),
        workspace: Some(WorkspaceOptions { workspace_folders: Some(folders), ..Default::default() }),
        definition_provider: offered_if(is_alone),
        references_provider: offered_if(is_alone),
        implementation_provider: offered_if(is_alone),
        document_symbol_provider: offered_if(is_alone),
        workspace_symbol_provider: offered_if(is_alone),
        call_hierarchy_provider: offered_if(true),
        type_hierarchy_provider: offered_if(true),
        hover_provider: offered_if(true),
        code_lens_provider: options.code_lenses.then(CodeLensOptions::default),
        inlay_hint_provider: offered_if(options.inlay_hints),
        code_action_provider: offered_if(options.code_actions),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: vec![lists::COMMAND.into()],
            ..Default::default()
        }),
        ..Default::default()
    };
    let server = ServerInfo { name: env!("CARGO_PKG_NAME").into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server) }
}

fn offered_if<Provider: From<bool>>(is_offered: bool) -> Option<Provider> {
    is_offered.then(|| true.into())
}
