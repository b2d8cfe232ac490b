//! Shows the editor the progress of a folder's indexing.

use std::sync::Weak;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use serde::Serialize;
use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::{
    ProgressNotification, ProgressParams, ProgressToken, WorkDoneProgressBegin, WorkDoneProgressEnd,
    WorkDoneProgressReport,
};

use crate::lsp::folders::Folder;
use crate::session::Stage;

/// Often enough for a count to be seen moving. Work that ends between two looks is not shown at all.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Runs until the folder is closed.
pub async fn follow(client: Client, folder: Weak<Folder>) {
    let current_stage = || folder.upgrade().and_then(|folder| folder.project.stage());
    while folder.strong_count() > 0 {
        if let Some(stage) = current_stage() {
            show_until_done(&client, stage, current_stage).await;
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

async fn show_until_done(client: &Client, mut shown: Stage, current_stage: impl Fn() -> Option<Stage>) {
    static TOKENS: AtomicU32 = AtomicU32::new(0);
    let token = ProgressToken::String(format!("callweave/{}", TOKENS.fetch_add(1, Ordering::Relaxed)));
    if client.create_work_done_progress(token.clone()).await.is_err() {
        return;
    }
    // No percentage is given: it would have to fall again with each new stage, which the protocol forbids.
    let begin = WorkDoneProgressBegin { title: "callweave".into(), message: describe(&shown), ..Default::default() };
    send(client, &token, begin).await;
    loop {
        tokio::time::sleep(POLL_INTERVAL).await;
        let Some(stage) = current_stage() else { break };
        if stage != shown {
            send(client, &token, WorkDoneProgressReport { message: describe(&stage), ..Default::default() }).await;
            shown = stage;
        }
    }
    send(client, &token, WorkDoneProgressEnd::default()).await;
}

fn describe(Stage { name, done, steps }: &Stage) -> Option<String> {
    Some(if *steps == 0 { name.clone() } else { format!("{name} ({}/{steps} files)", done.min(steps)) })
}

async fn send(client: &Client, token: &ProgressToken, value: impl Serialize) {
    let value = serde_json::to_value(value).unwrap_or_default();
    client.send_notification::<ProgressNotification>(ProgressParams { token: token.clone(), value }).await;
}
