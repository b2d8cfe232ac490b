//! Replies to a host's requests.

use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    Implementation, JsonObject, ListPromptsResult, ListToolsResult, MetaObject, PaginatedRequestParams,
    ProgressNotificationParam, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, Peer, RoleServer, ServerHandler};
use tokio::sync::Mutex;

use super::parameters::{self, Arguments};
use super::prompts::{self, PROMPTS, Prompt};
use super::root;
use super::tools::Tool;
use crate::query::Snapshot;
use crate::serving::Project;

/// Some hosts show only the first 512 characters, so those stand alone.
const INSTRUCTIONS: &str = "\
A code graph of this project, current with the files on disk. Find the scope of a task with it: source by names or \
plain words, definitions, usages, callers and callees, call paths and imports. Read the implementation before changing \
it. Where the graph and the source disagree, believe the source.\n\
Marks: [dispatch] is a call that can reach an override, [callback] goes through a value, [implicit] has no written \
call, [rule] follows a framework or a callback, and [inferred] is a guess. Unresolved sites and notes say what an answer does not know.";

/// How long a call waits for the index, well inside the shortest time that a host allows it.
const PATIENCE_SECONDS: u32 = 10;

pub struct Server {
    /// `None` leaves the choice to the host's roots.
    root: Option<PathBuf>,
    uses_servers: bool,
    tools: Vec<&'static Tool>,
    /// Opened as soon as the host can be asked for its roots.
    project: Mutex<Option<Arc<Project>>>,
}

impl Server {
    pub fn new(root: Option<PathBuf>, uses_servers: bool, tools: Vec<&'static Tool>) -> Self {
        let project = root.clone().map(|root| Project::open(Some(root), uses_servers));
        Self { root, uses_servers, tools, project: Mutex::new(project) }
    }

    async fn project(&self, host: &Peer<RoleServer>) -> Arc<Project> {
        let mut slot = self.project.lock().await;
        match &*slot {
            Some(project) => project.clone(),
            None => slot.insert(Project::open(root::from_host(host).await, self.uses_servers)).clone(),
        }
    }

    async fn call(
        &self,
        tool: &'static Tool,
        given: JsonObject,
        context: &RequestContext<RoleServer>,
    ) -> Result<String> {
        let arguments = Arc::new(Arguments::check(tool.parameters, given)?);
        let question = move |snapshot: &Snapshot| (tool.answer)(snapshot, &arguments);
        let project = self.project(&context.peer).await;
        let mut fresh = pin!(project.ask(question.clone()));
        for second in 1.. {
            if let Ok(answer) = tokio::time::timeout(Duration::from_secs(1), &mut fresh).await {
                return answer;
            }
            // Otherwise the question itself is slow, and asking it again would not help.
            let Some(activity) = project.activity() else { continue };
            if second >= PATIENCE_SECONDS {
                break;
            }
            if let Some(token) = context.meta.get_progress_token() {
                let progress =
                    ProgressNotificationParam::new(token, second.into()).with_message(format!("Indexing: {activity}"));
                // A host that has gone will miss the answer too.
                let _ = context.peer.notify_progress(progress).await;
            }
        }
        project.ask_at_once(question).await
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
        self.project(&context.peer).await;
    }

    async fn on_roots_list_changed(&self, context: NotificationContext<RoleServer>) {
        if self.root.is_none() {
            let mut slot = self.project.lock().await;
            *slot = Some(Project::open(root::from_host(&context.peer).await, self.uses_servers));
        }
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        // The newest revision has neither a handshake nor roots, so this is the first chance to start indexing.
        if context.peer.peer_info().is_none() {
            self.project(&context.peer).await;
        }
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|tool| listing(tool)).collect()))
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
        // A failure is a result and not a protocol error, since hosts show only results to the model.
        let result = match self.call(tool, request.arguments.unwrap_or_default(), &context).await {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
        };
        Ok(result.into())
    }
}

fn listing(tool: &Tool) -> rmcp::model::Tool {
    let listed = rmcp::model::Tool::new(tool.name, tool.description, parameters::schema(tool.parameters))
        .with_annotations(ToolAnnotations::new().read_only(true).open_world(false));
    let always_load = JsonObject::from_iter([("anthropic/alwaysLoad".to_owned(), true.into())]);
    if tool.is_always_loaded { listed.with_meta(MetaObject(always_load)) } else { listed }
}
