//! Replies to a host's requests.

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    Implementation, JsonObject, ListPromptsResult, ListResourceTemplatesResult, ListResourcesResult, ListToolsResult,
    MetaObject, PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::call::ToolCall;
use super::parameters::{self, Arguments};
use super::prompts::{self, PROMPTS, Prompt};
use super::roots::Roots;
use super::tools::Tool;

/// Some hosts show only the first 512 characters, so those stand alone.
const INSTRUCTIONS: &str = "\
A code graph and text search of this project, current with the files on disk. Find the scope of a task with it. \
explore_code takes the names that you expect and a grep pattern together, and answers with the code and its callers. \
find_references sorts every occurrence of a name in the text into uses, namesakes, strings and comments. read_code reads \
many symbols and ranges at once. Read the implementation before changing it. Where the graph and the source disagree, \
believe the source.\n\
Marks: [dispatch] is a call that can reach an override, [callback] goes through a value, [implicit] has no written \
call, [rule] follows a framework or a callback, and [inferred] is a guess. Unresolved sites and notes say what an answer does not know.";

pub struct Server {
    roots: Roots,
    tools: Vec<&'static Tool>,
}

impl Server {
    pub fn new(roots: Roots, tools: Vec<&'static Tool>) -> Self {
        Self { roots, tools }
    }

    async fn call(
        &self,
        tool: &'static Tool,
        mut request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> CallToolResponse {
        let answer = match Arguments::check(tool.parameters, request.arguments.take().unwrap_or_default()) {
            Err(error) => Err(format!("{error:#}")),
            Ok(arguments) => match self.roots.choose(&request, context).await {
                Ok(choice) => ToolCall { tool, arguments: Arc::new(arguments) }.answer(&choice, context).await,
                Err(request_for_roots) => return request_for_roots.into(),
            },
        };
        // A failure is a result and not a protocol error, since hosts show only results to the model.
        match answer {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]).into(),
            Err(text) => CallToolResult::error(vec![ContentBlock::text(text)]).into(),
        }
    }

    fn no_such_tool(&self, name: &str) -> ErrorData {
        let names: Vec<_> = self.tools.iter().map(|tool| tool.name).collect();
        ErrorData::invalid_params(format!("there is no tool `{name}`; use one of: {}", names.join(", ")), None)
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_tools().build())
            .with_server_info(Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        self.roots.request_roots(&context.peer).await;
    }

    async fn on_roots_list_changed(&self, context: NotificationContext<RoleServer>) {
        if context.peer.peer_info().is_some() {
            self.roots.request_roots(&context.peer).await;
        }
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        // The newest revision has no handshake, so this is the first chance to start indexing.
        self.roots.open_early(&context);
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|tool| listing(tool)).collect()))
    }

    /// We offer none. But some hosts ask all the same, and show an error as a server that has failed.
    async fn list_resources(
        &self,
        _page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::default())
    }

    async fn list_resource_templates(
        &self,
        _page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(ListResourceTemplatesResult::default())
    }

    async fn list_prompts(
        &self,
        _page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(PROMPTS.iter().map(Prompt::listing).collect()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        prompts::get(&request.name, request.arguments).map(Into::into)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool =
            self.tools.iter().find(|tool| tool.name == request.name).ok_or_else(|| self.no_such_tool(&request.name))?;
        // The library only signals a cancellation, and sends no reply after it. Dropping the call is what stops it.
        let response = context.ct.run_until_cancelled(self.call(tool, request, &context)).await;
        response.ok_or_else(|| ErrorData::internal_error("the request was cancelled", None))
    }
}

fn listing(tool: &Tool) -> rmcp::model::Tool {
    let listed = rmcp::model::Tool::new(tool.name, tool.description, parameters::schema(tool.parameters))
        .with_annotations(ToolAnnotations::new().read_only(true).open_world(false));
    let always_load = JsonObject::from_iter([("anthropic/alwaysLoad".to_owned(), true.into())]);
    if tool.is_always_loaded { listed.with_meta(MetaObject(always_load)) } else { listed }
}
