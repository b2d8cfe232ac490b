//! All that is known of one editor, and the ways to put its questions to the right project.
//!
//! Handlers start in the order of their messages and may then overtake each other. So each question takes its copy of
//! the buffers before it first waits.

use tower_lsp_server::gen_lsp_types::{TextDocumentPositionParams, Uri, WorkspaceSymbol};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};

use super::buffers::Buffers;
use super::convert::{Converter, SymbolLocator, path_of};
use super::features::symbols;
use super::folders::Folders;
use super::handshake::Editor;
use super::monitor::Monitor;
use crate::base::{FileId, Symbol};
use crate::query::check_argument;
use crate::query::editor::{self, Cursor};

/// The protocol's code for a request that was valid and still failed.
const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

pub struct Connection {
    pub editor: Editor,
    pub folders: Folders,
    pub buffers: Buffers,
    pub monitor: Monitor,
}

impl Connection {
    /// Answers a question about a file. `None` if it is no indexed source.
    pub async fn ask_in<T: Send + 'static>(
        &self,
        uri: &Uri,
        question: impl Fn(&Converter, FileId) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        check_argument("the document's URI", &[uri]).map_err(invalid)?;
        let Some(path) = path_of(uri) else { return Ok(None) };
        let Some(folder) = self.folders.around(&path) else { return Ok(None) };
        let unit = self.editor.unit;
        let answer = folder.ask(self.buffers.copies(), move |snapshot| {
            let converter = Converter::new(snapshot, unit, Some(&path));
            converter.source_at(&path)?.map(|file| question(&converter, file)).transpose()
        });
        answer.await.map_err(failure)
    }

    pub async fn ask_at<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        question: impl Fn(&Converter, Cursor) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.ask_in(&at.text_document.uri, move |converter, file| {
            question(converter, converter.cursor(file, at.position)?)
        })
        .await
    }

    /// Answers a question about a symbol that we gave out earlier. `None` if it has gone since.
    pub async fn ask_about<T: Send + 'static>(
        &self,
        SymbolLocator { uri, position, name }: SymbolLocator,
        question: impl Fn(&Converter, &Symbol) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        check_argument("the symbol's name", &[&name]).map_err(invalid)?;
        let answer = self.ask_in(&uri, move |converter, file| {
            let symbol = editor::find_again(converter.snapshot, &name, converter.cursor(file, position)?)?;
            symbol.map(|symbol| question(converter, &symbol)).transpose()
        });
        Ok(answer.await?.flatten())
    }

    /// Searches every folder. One that cannot answer fails the search only if no other has a match.
    pub async fn search(&self, query: String) -> Result<Vec<WorkspaceSymbol>> {
        check_argument("the query", &[&query]).map_err(invalid)?;
        let (buffers, unit) = (self.buffers.copies(), self.editor.unit);
        let (mut found, mut last_error) = (Vec::new(), None);
        for folder in self.folders.all() {
            let (query, root) = (query.clone(), folder.path.clone());
            let answer = folder.ask(buffers.clone(), move |snapshot| {
                symbols::search(&Converter::new(snapshot, unit, root.as_deref()), &query)
            });
            match answer.await {
                Ok(symbols) => found.extend(symbols),
                Err(error) => last_error = Some(error),
            }
        }
        last_error.filter(|_| found.is_empty()).map_or(Ok(found), |error| Err(failure(error)))
    }
}

fn invalid(error: anyhow::Error) -> Error {
    Error::invalid_params(error.to_string())
}

fn failure(error: anyhow::Error) -> Error {
    Error { code: REQUEST_FAILED, message: format!("{error:#}").into(), data: None }
}
