//! The `initialize` exchange: what we offer a server, and what it can do.

use std::path::Path;

use async_lsp::lsp_types::notification::{DidChangeConfiguration, Initialized};
use async_lsp::lsp_types::request::Initialize;
use serde_json::{Value, json};

use super::connection::Connection;
use crate::base::ColumnUnit;
use crate::base::framing::uri_of;
use crate::servers::settings::{ServerSettings, merge};
use crate::servers::{Problem, QuestionKind};

/// The capabilities that a server announced.
pub struct Capabilities(Value);

impl Capabilities {
    pub fn can(&self, kind: QuestionKind) -> bool {
        let provider = match kind {
            QuestionKind::Definition => "definitionProvider",
            QuestionKind::Implementation => "implementationProvider",
            QuestionKind::References => "referencesProvider",
            QuestionKind::TypeDefinition => "typeDefinitionProvider",
            QuestionKind::Supertypes => "typeHierarchyProvider",
        };
        matches!(self.0[provider], Value::Bool(true) | Value::Object(_))
    }

    pub fn column_unit(&self) -> ColumnUnit {
        if self.0["positionEncoding"] == "utf-8" { ColumnUnit::Utf8 } else { ColumnUnit::Utf16 }
    }
}

pub fn workspace_folders(folder: &Path) -> Value {
    json!([{"uri": uri_of(folder), "name": folder.file_name().unwrap_or_default().to_string_lossy()}])
}

pub async fn initialize(
    connection: &mut Connection,
    folder: &Path,
    settings: &ServerSettings,
) -> Result<Capabilities, Problem> {
    // Nothing is registered dynamically but watchers, so the reply lists all that the server can do.
    let mut capabilities = json!({
        "general": {"positionEncodings": ["utf-8", "utf-16"]},
        "window": {"workDoneProgress": true},
        "workspace": {
            "configuration": true,
            "workspaceFolders": true,
            "didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true},
        },
        "textDocument": {
            "definition": {"linkSupport": true},
            "implementation": {"linkSupport": true},
            "typeDefinition": {"linkSupport": true},
            "typeHierarchy": {},
        },
    });
    merge(&mut capabilities, &settings.capabilities);
    let mut params = json!({
        "processId": std::process::id(),
        "clientInfo": {"name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION")},
        "rootUri": uri_of(folder),
        "workspaceFolders": workspace_folders(folder),
        "capabilities": capabilities,
        "initializationOptions": {},
    });
    merge(&mut params["initializationOptions"], &settings.init_options);

    let (_, answer) = connection.request::<Initialize>(params);
    match connection.wait_for_start(answer).await {
        Some(Ok(result)) => {
            connection.notify::<Initialized>(json!({}));
            if !settings.configuration.is_null() {
                // Some servers never ask for their configuration.
                connection.notify::<DidChangeConfiguration>(json!({"settings": settings.configuration}));
            }
            Ok(Capabilities(result["capabilities"].clone()))
        }
        Some(Err(async_lsp::Error::Response(error))) => Err(connection.start_error(Some(&error.message)).await),
        Some(Err(_)) => Err(connection.exit_error().await),
        None => Err(connection.start_error(None).await),
    }
}
