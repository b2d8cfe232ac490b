//! Several processes share one index and one set of language servers.

#![cfg(unix)]

mod common;
mod comparison;
mod generated;
mod tracked;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use common::host::Host;
use common::peer::wait_for;
use common::{Project, assert_lacks, column};
use comparison::assert_equals_fresh_build;
use generated::{CALLS_PER_MODULE, hub_with, mark, write_ahead_log, write_module};
use tracked::{TrackedServer, wait_until_settled, waiting_files};

const WORKERS: usize = 8;

/// On a busy machine, any of the processes may wait long enough for another to say so.
#[track_caller]
fn assert_no_complaint(stderr: &str) {
    assert!(stderr.lines().all(|line| line.starts_with("callweave: waiting for ")), "{stderr}");
}

/// Every module's calls are all there, from functions of one version, and the asker's own are the newest.
#[track_caller]
fn assert_whole_and_fresh(project: &Project, module: usize, version: usize) {
    let run = project.run(&["callers", "target", "--limit", "1000", "--json"]).exits(0);
    assert_no_complaint(&run.stderr);
    let calls = &run.json()["matches"][0]["callers"]["items"];
    let mut versions: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (file, function) in column(calls, "/file").into_iter().zip(column(calls, "/within")) {
        versions.entry(file).or_default().insert(function.split_once('_').unwrap().1.to_owned());
    }
    assert_eq!(calls.as_array().unwrap().len(), WORKERS * CALLS_PER_MODULE, "{calls}");
    assert!(versions.values().all(|versions| versions.len() == 1), "{versions:?}");
    assert_eq!(versions[&format!("m{module}.py")], BTreeSet::from([version.to_string()]));
}

/// A line of source comes from the disk and the name of its function from the index, so both are checked.
#[track_caller]
fn assert_host_sees(host: &mut Host, module: usize, version: usize) {
    let (answer, call) = (host.references("target"), format!("_{version}: target()  {}", mark(module, version)));
    assert_eq!(answer.matches(&call).count(), CALLS_PER_MODULE, "no `{call}` in:\n{answer}");
}

#[test]
fn eight_processes_that_edit_ask_and_index_see_whole_graphs_and_share_a_server() {
    let project = &hub_with(WORKERS);
    let server = TrackedServer::install(project, "none");
    let work = move |module: usize| {
        let mut host = (module < 3).then(|| Host::start(&mut project.command(&["mcp"])));
        for version in 1..=5 {
            write_module(project, module, version);
            if module >= 6 {
                assert_no_complaint(&project.run(&["index"]).exits(0).stderr);
            }
            match &mut host {
                Some(host) => assert_host_sees(host, module, version),
                None => assert_whole_and_fresh(project, module, version),
            }
        }
        host
    };
    // The hosts stay until all are done, since the server of one that is killed takes a moment to end.
    let hosts: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..WORKERS).map(|module| scope.spawn(move || work(module))).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).collect()
    });
    let Some(server) = server else { return };
    assert_eq!(BTreeSet::from_iter(server.starts()), BTreeSet::from(["alone".to_owned()]));
    drop(hosts);
    server.wait_for_end();
}

#[test]
fn answers_stay_fresh_while_another_process_rebuilds() {
    let (project, is_done) = (&hub_with(WORKERS), &AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                project.text(&["index", "--syntax-only", "--rebuild"]);
            }
        });
        let by_command = scope.spawn(|| {
            for version in 1..=10 {
                write_module(project, 0, version);
                assert_whole_and_fresh(project, 0, version);
            }
        });
        let by_host = scope.spawn(|| {
            let mut host = Host::start(&mut project.command(&["mcp", "--syntax-only"]));
            for version in 1..=100 {
                write_module(project, 1, version);
                assert_host_sees(&mut host, 1, version);
            }
        });
        let results = [by_command.join(), by_host.join()];
        is_done.store(true, Ordering::Relaxed);
        assert!(results.iter().all(Result::is_ok));
    });
    assert_equals_fresh_build(project);
}

#[test]
fn another_process_takes_over_when_the_servers_holder_dies() {
    let project = hub_with(2);
    let Some(server) = TrackedServer::install(&project, "none") else { return };
    let holder = Host::start(&mut project.command(&["mcp"]));
    wait_until_settled(&project);
    let mut other = Host::start(&mut project.command(&["mcp"]));
    write_module(&project, 0, 1);
    assert_host_sees(&mut other, 0, 1);
    wait_until_settled(&project);
    assert_eq!(server.starts(), ["alone"]);

    drop(holder);
    server.wait_for_end();
    write_module(&project, 0, 2);
    wait_until_settled(&project);
    assert_eq!(server.starts(), ["alone", "alone"]);
}

#[test]
fn a_settled_index_needs_no_server_until_an_edit_and_then_only_for_what_it_reaches() {
    let project = hub_with(3);
    let Some(server) = TrackedServer::install(&project, "none") else { return };
    project.text(&["index"]);
    // Saving a file as it was is no edit.
    write_module(&project, 0, 0);
    project.text(&["index"]);
    assert_eq!(server.starts().len(), 1);

    write_module(&project, 0, 1);
    assert_eq!(waiting_files(&project), 1);
    project.write("hub.py", "def target(changed):\n    pass\n");
    assert_eq!(waiting_files(&project), 4);
    assert_eq!(server.starts().len(), 1, "a query starts no server");
}

#[test]
fn the_log_stays_bounded_with_a_second_reader_and_a_server_that_hangs() {
    const BOUND: u64 = 12 << 20;
    /// Each writes several pages, so together they would far exceed the bound.
    const EDITS: usize = 300;

    let project = hub_with(2);
    let server = TrackedServer::install(&project, "hang");
    let [mut editing, mut idle] = [(); 2].map(|()| Host::start(&mut project.command(&["mcp"])));
    assert_host_sees(&mut idle, 0, 0);
    server.inspect(|server| server.wait_for_start(1));
    for version in 1..=EDITS {
        write_module(&project, 0, version);
        assert_host_sees(&mut editing, 0, version);
        let bytes = fs::metadata(write_ahead_log(&project)).unwrap().len();
        assert!(bytes < BOUND, "{bytes} bytes after {version} edits");
    }
}

#[test]
fn an_idle_server_is_stopped_and_comes_back_for_an_edit() {
    let project = hub_with(2);
    let Some(server) = TrackedServer::install(&project, "none") else { return };
    let _host = Host::start(project.command(&["mcp"]).env("CALLWEAVE_SERVER_IDLE", "0.2"));
    server.wait_for_start(1);
    wait_until_settled(&project);
    server.wait_for_end();
    write_module(&project, 0, 1);
    server.wait_for_start(2);
}

#[test]
fn a_server_does_not_outlast_the_trust_that_it_was_started_under() {
    let project = hub_with(2);
    let Some(server) = TrackedServer::install(&project, "none") else { return };
    project.text(&["trust"]);
    let _host = Host::start(project.command(&["mcp"]).env("CALLWEAVE_SERVER_IDLE", "9999"));
    wait_until_settled(&project);
    assert!(server.is_alive());
    project.text(&["trust", "--revoke"]);
    server.wait_for_end();
}

#[test]
fn processes_with_different_ignore_rules_answer_each_by_its_own_and_then_leave_the_index_alone() {
    let project = hub_with(2);
    fs::create_dir(project.root.join(".git")).unwrap();
    project.write(project.beside("other/.config/git/ignore"), "m1.py\n");
    let start = |home| {
        let mut command = project.command(&["mcp", "--syntax-only"]);
        Host::start(command.env("HOME", project.beside(home)).env("CALLWEAVE_WATCH", "0"))
    };
    let (mut wide, mut narrow, mut watching) = (start("home"), start("other"), Host::of(&project));
    for _ in 0..5 {
        for host in [&mut wide, &mut watching] {
            assert_lacks(&narrow.references("target"), "m1.py");
            assert_host_sees(host, 1, 0);
        }
    }
    let written = || fs::read(write_ahead_log(&project)).unwrap();
    // A fight would go on at each of the processes' looks, of which there are two a second.
    wait_for("the index to come to rest", || {
        let before = written();
        thread::sleep(Duration::from_secs(2));
        (written() == before).then_some(())
    });
}

#[test]
fn edits_that_never_pause_hold_up_no_answer_and_leave_nothing_stale() {
    let (project, is_done) = (&hub_with(WORKERS), &AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            let versions = (1..).take_while(|_| !is_done.load(Ordering::Relaxed));
            versions.for_each(|version| write_module(project, 0, version));
        });
        let asker = scope.spawn(|| {
            let mut host = Host::of(project);
            for version in 1..=10 {
                write_module(project, 1, version);
                assert_host_sees(&mut host, 1, version);
            }
        });
        let result = asker.join();
        is_done.store(true, Ordering::Relaxed);
        result.unwrap();
    });
    assert_equals_fresh_build(project);
}
