//! What an editor tells us at the start, and what we offer it.

use std::path::PathBuf;

use tower_lsp_server::gen_lsp_types::{
    InitializeParams, InitializeResult, PositionEncodingKind, ServerCapabilities, ServerInfo, WorkspaceFolders,
};

use crate::model::ColumnUnit;

/// The editor's first workspace folder that is on disk.
pub fn root(editor: &InitializeParams) -> Option<PathBuf> {
    let folders = match &editor.workspace_folders_initialize_params.workspace_folders {
        Some(WorkspaceFolders::WorkspaceFolderList(folders)) => folders.as_slice(),
        _ => &[],
    };
    #[expect(deprecated, reason = "some editors send nothing else")]
    let uris = folders.iter().map(|folder| &folder.uri).chain(&editor.root_uri);
    uris.filter_map(super::places::path_of).next()
}

/// UTF-8 if the editor can count in it, and otherwise UTF-16, which every editor must know.
pub fn column_unit(editor: &InitializeParams) -> ColumnUnit {
    let offered = editor.capabilities.general.as_ref().and_then(|general| general.position_encodings.as_ref());
    let knows_utf8 = offered.is_some_and(|offered| offered.contains(&PositionEncodingKind::UTF8));
    if knows_utf8 { ColumnUnit::Utf8 } else { ColumnUnit::Utf16 }
}

/// Answers come from the disk, so we do not ask to be sent documents.
pub fn offer(unit: ColumnUnit) -> InitializeResult {
    let capabilities = ServerCapabilities {
        position_encoding: Some(match unit {
            ColumnUnit::Utf8 => PositionEncodingKind::UTF8,
            ColumnUnit::Utf16 => PositionEncodingKind::UTF16,
        }),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        implementation_provider: Some(true.into()),
        call_hierarchy_provider: Some(true.into()),
        ..Default::default()
    };
    let server = ServerInfo { name: env!("CARGO_PKG_NAME").into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server) }
}
