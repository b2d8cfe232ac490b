//! Replies to a host's requests.

use std::sync::Arc;

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::parameters::{self, Arguments};
use super::tools::{TOOLS, Tool};
use crate::serving::Project;

/// Some hosts show only the first 512 characters, so those stand alone.
const INSTRUCTIONS: &str = "\
A code graph of this project, current with the files on disk. Use it to find the scope of a task: definitions \
(query_symbol), usages (find_references), callers and callees (get_call_graph), and imports (get_dependencies). \
Read the implementation before changing it. Where the graph and the source disagree, believe the source.\n\
Marks: [dispatch] is a call that can reach an override, [callback] goes through a value, [implicit] has no written \
call, and [inferred] is a guess. Unresolved sites and notes say what an answer does not know.";

pub struct Server {
    project: Arc<Project>,
}

impl Server {
    pub fn new(project: Arc<Project>) -> Self {
        Self { project }
    }

    async fn call(&self, tool: &'static Tool, given: JsonObject) -> Result<String> {
        let arguments = Arguments::check(tool.parameters, given)?;
        self.project.ask(move |snapshot| (tool.answer)(snapshot, &arguments)).await
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(listing).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = TOOLS.iter().find(|tool| tool.name == request.name).ok_or_else(|| no_such_tool(&request.name))?;
        // A failure is a result and not a protocol error, since hosts show only results to the model.
        let result = match self.call(tool, request.arguments.unwrap_or_default()).await {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
        };
        Ok(result.into())
    }
}

fn listing(tool: &Tool) -> rmcp::model::Tool {
    rmcp::model::Tool::new(tool.name, tool.description, parameters::schema(tool.parameters))
        .with_title(tool.title)
        .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
}

fn no_such_tool(name: &str) -> ErrorData {
    let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
    ErrorData::invalid_params(format!("there is no tool `{name}`; use one of: {}", names.join(", ")), None)
}
