//! Runs one call of a tool, on each of the host's projects.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures::future::join_all;
use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use tokio::time::{Instant, sleep};

use super::parameters::Arguments;
use super::roots::{Root, RootChoice};
use super::tools::Tool;
use crate::session::{Project, Turn};

/// How long a call waits for the index, well inside the shortest time that a host allows it.
const MAX_INDEX_WAIT: Duration = Duration::from_secs(10);
/// How often a waiting call looks at the indexer, and reports its progress.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

pub struct ToolCall {
    pub tool: &'static Tool,
    pub arguments: Arc<Arguments>,
}

impl ToolCall {
    /// The error is the text of a call that failed on every project.
    pub async fn answer(&self, choice: &RootChoice, context: &RequestContext<RoleServer>) -> Result<String, String> {
        let is_named = choice.roots.len() > 1 || choice.warning.is_some();
        let answers = tokio::select! {
            answers = join_all(choice.roots.iter().map(|root| self.answer_from(root, is_named))) => answers,
            never = report_progress(&choice.roots, context) => match never {},
        };
        let has_failed = answers.iter().all(Result::is_err);
        let warning =
            choice.warning.map(|warning| format!("{warning}. If this is the wrong project, name one with --root.\n"));
        let texts: Vec<_> = warning.into_iter().chain(answers.into_iter().map(|(Ok(text) | Err(text))| text)).collect();
        if has_failed { Err(texts.join("\n")) } else { Ok(texts.join("\n")) }
    }

    async fn answer_from(&self, root: &Root, is_named: bool) -> Result<String, String> {
        let (tool, arguments) = (self.tool, self.arguments.clone());
        let answer =
            async { turn(&root.project).await?.ask(move |snapshot| (tool.answer)(snapshot, &arguments)).await };
        let answer = answer.await.map_err(|error| format!("{error:#}"));
        let Some(folder) = root.project.root().filter(|_| is_named) else { return answer };
        let headed = |text: String| format!("In {}:\n{}\n", folder.display(), text.trim_end());
        answer.map(headed).map_err(headed)
    }
}

/// Waits for the index only so long, and then takes it as it is.
async fn turn(project: &Project) -> Result<Turn> {
    let time_out = async {
        sleep(MAX_INDEX_WAIT).await;
        // While the index is current the call is only waiting for others to finish, and an older state would not help.
        while project.activity().is_none() {
            sleep(POLL_INTERVAL).await;
        }
    };
    tokio::select! {
        turn = project.turn() => turn,
        () = time_out => project.turn_at_once().await,
    }
}

async fn report_progress(roots: &[Root], context: &RequestContext<RoleServer>) -> std::convert::Infallible {
    let began = Instant::now();
    loop {
        sleep(POLL_INTERVAL).await;
        let activity = roots.iter().find_map(|root| root.project.activity());
        if let Some((token, activity)) = context.meta.get_progress_token().zip(activity) {
            let progress = ProgressNotificationParam::new(token, began.elapsed().as_secs_f64().floor());
            // A host that has gone will miss the answer too.
            let _ = context.peer.notify_progress(progress.with_message(format!("Indexing: {activity}"))).await;
        }
    }
}
