//! The index is a cache: whatever happens to it or to its writer, the next answer is right.

#![cfg(unix)]

mod common;
mod comparison;
mod generated;
mod tracked;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::host::Host;
use common::peer::remove_folder_in_use;
use common::{Project, Run, assert_contains, obeying_permissions};
use comparison::{EDGES, assert_equals_fresh_build};
use generated::{database, hub_with, write_ahead_log, write_module};
use tracked::{TrackedServer, wait_until_settled, waiting_files};

const INDEX: &[&str] = &["index", "--syntax-only"];
const MODULES: usize = 40;
const MOMENTS: u32 = 8;

/// Moments spread over the time that `work` takes on this machine.
fn moments_during(work: impl FnOnce()) -> impl Iterator<Item = Duration> {
    let started = Instant::now();
    work();
    let whole = started.elapsed();
    (0..MOMENTS).map(move |moment| whole * moment / MOMENTS)
}

fn kill_after(command: &mut Command, delay: Duration) {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    std::thread::sleep(delay);
    child.kill().unwrap();
    let status = child.wait().unwrap();
    assert!(status.success() || status.signal() == Some(libc::SIGKILL), "{status}");
}

/// A kill is no damage, so there is nothing to report either.
#[track_caller]
fn assert_quietly_gives(project: &Project, edges: &str) {
    let run = project.run(EDGES).exits(0);
    assert_eq!(run.stderr, "");
    assert_eq!(run.stdout, edges);
}

#[test]
fn a_first_build_can_be_killed_at_any_moment() {
    let project = hub_with(MODULES);
    let moments = moments_during(|| drop(project.text(INDEX)));
    let edges = project.text(EDGES);
    for moment in moments {
        fs::remove_dir_all(project.root.join(".callweave")).unwrap();
        kill_after(&mut project.command(INDEX), moment);
        assert_quietly_gives(&project, &edges);
    }
}

#[test]
fn an_update_can_be_killed_at_any_moment() {
    let project = hub_with(MODULES);
    let edit = |version: usize| {
        project.write("hub.py", format!("{}def target():\n    pass\n", "\n".repeat(version)));
        (0..MODULES).for_each(|module| write_module(&project, module, version));
    };
    let even = project.text(EDGES);
    edit(1);
    let moments = moments_during(|| drop(project.text(INDEX)));
    let edges = [even, project.text(EDGES)];
    for (version, moment) in [0, 1].into_iter().cycle().zip(moments) {
        edit(version);
        kill_after(&mut project.command(INDEX), moment);
        assert_quietly_gives(&project, &edges[version]);
    }
}

#[test]
fn a_kill_at_any_moment_leaves_no_server_and_the_work_resumes() {
    let project = hub_with(3);
    let Some(server) = TrackedServer::install(&project, "none") else { return };
    for moment in moments_during(|| drop(project.text(&["index"]))) {
        kill_after(&mut project.command(&["index", "--rebuild"]), moment);
        server.wait_for_end();
        project.text(&["index"]);
        assert_eq!(waiting_files(&project), 0);
    }
}

#[test]
fn a_server_that_hangs_ends_with_a_killed_owner() {
    for fault in ["hang-at-start", "hang"] {
        let project = hub_with(1);
        let Some(server) = TrackedServer::install(&project, fault) else { return };
        let owner = Host::start(&mut project.command(&["mcp"]));
        server.wait_for_start(1);
        assert!(server.is_alive());
        drop(owner);
        server.wait_for_end();
    }
}

fn damage(path: &Path, harm: fn(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    harm(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn spoil_header(bytes: &mut Vec<u8>) {
    bytes.splice(..32, [0x5a; 32]);
}

fn spoil_middle(bytes: &mut Vec<u8>) {
    let length = bytes.len();
    bytes.splice(length / 4..length * 3 / 4, vec![0x5a; length * 3 / 4 - length / 4]);
}

fn cut_short(bytes: &mut Vec<u8>) {
    bytes.truncate(bytes.len() / 2);
}

#[test]
fn a_damaged_database_is_reported_and_built_again() {
    let project = hub_with(MODULES);
    let edges = project.text(EDGES);
    for harm in [spoil_header, spoil_middle, cut_short, Vec::clear] {
        damage(&database(&project), harm);
        let run = project.run(EDGES).exits(0);
        assert_contains(&run.stderr, "the index is damaged");
        assert_eq!(run.stdout, edges);
        assert_quietly_gives(&project, &edges);
    }
}

#[test]
fn a_damaged_log_loses_no_edit() {
    let project = hub_with(2);
    for (version, harm) in (1..).zip([spoil_header, spoil_middle, cut_short]) {
        // Only a process that is killed leaves its log behind.
        let mut host = Host::start(&mut project.command(&["mcp", "--syntax-only"]));
        host.references("target");
        write_module(&project, 0, version);
        host.references("target");
        drop(host);
        damage(&write_ahead_log(&project), harm);
        assert_contains(&project.text(&["callers", "target"]), &format!("f0_{version}:"));
        assert_equals_fresh_build(&project);
    }
}

#[test]
fn a_running_server_recovers_from_a_database_damaged_under_it() {
    let project = hub_with(MODULES);
    project.text(INDEX);
    let mut host = Host::start(&mut project.command(&["mcp", "--syntax-only"]));
    for (version, harm) in (1..).zip([spoil_header, spoil_middle, cut_short]) {
        host.references("target");
        damage(&database(&project), harm);
        write_module(&project, 0, version);
        assert_contains(&host.references("target"), &format!("f0_{version}:"));
        assert_equals_fresh_build(&project);
    }
}

/// No file can grow beyond `bytes`, which is a full disk that takes no privilege to set up.
fn with_room_for(command: &mut Command, bytes: libc::rlim_t) -> &mut Command {
    let limit = move || {
        // SAFETY: the limit outlives the call. With the signal ignored, the write fails as it does on a full disk.
        unsafe {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: bytes, rlim_max: bytes });
        }
        Ok(())
    };
    // SAFETY: between fork and exec, `limit` only makes system calls.
    unsafe { command.pre_exec(limit) }
}

#[test]
fn a_full_disk_is_explained_and_gives_no_stale_answer() {
    for room in [0, 4 << 10, 64 << 10] {
        let project = hub_with(MODULES);
        // The first round meets a first build, and the second an update.
        for version in 1..=2 {
            (0..MODULES).for_each(|module| write_module(&project, module, version));
            let run = Run::of(with_room_for(&mut project.command(&["callers", "target"]), room)).exits(1);
            assert_contains(&run.stderr, "set CALLWEAVE_DIR to a folder that can be written");
            assert_eq!(run.stdout, "");
            assert_contains(&project.text(&["callers", "target"]), &format!("f0_{version}:"));
        }
        assert_eq!(fs::read_to_string(project.root.join(".callweave/.gitignore")).unwrap(), "*\n");
    }
}

#[test]
fn a_running_server_outlives_its_index_folder() {
    let project = hub_with(2);
    let mut host = Host::start(&mut project.command(&["mcp", "--syntax-only"]));
    let before = host.references("target");
    remove_folder_in_use(&project.root.join(".callweave"));
    assert_eq!(host.references("target"), before);

    remove_folder_in_use(&project.root.join(".callweave"));
    // This time another process makes the new one.
    project.text(INDEX);
    write_module(&project, 0, 1);
    assert_contains(&host.references("target"), "f0_1:");
    assert_equals_fresh_build(&project);
}

#[test]
fn a_language_server_ends_when_its_lock_is_deleted() {
    let project = hub_with(2);
    let Some(server) = TrackedServer::install(&project, "none") else { return };
    let _holder = Host::start(&mut project.command(&["mcp"]));
    wait_until_settled(&project);
    // Another process could take a new lock of the same name, and the two servers would run side by side.
    fs::remove_file(database(&project).with_extension("server-python.lock")).unwrap();
    server.wait_for_end();
    write_module(&project, 0, 1);
    wait_until_settled(&project);
    assert_eq!(server.starts(), ["alone", "alone"]);
}

#[test]
fn a_read_only_project_works_with_the_index_elsewhere() {
    let project = hub_with(1);
    let set_mode = |mode| fs::set_permissions(&project.root, Permissions::from_mode(mode)).unwrap();
    let command = |arguments: &[&str]| {
        let mut command = project.command(arguments);
        obeying_permissions(&mut command);
        command
    };
    set_mode(0o555);
    let refused = Run::of(&mut command(&["callers", "target"]));
    let moved = Run::of(command(&["callers", "target"]).env("CALLWEAVE_DIR", project.beside("index")));
    let served = Host::start(command(&["mcp"]).env("CALLWEAVE_DIR", project.beside("index"))).references("target");
    set_mode(0o755);
    assert_contains(&refused.exits(1).stderr, "set CALLWEAVE_DIR");
    assert_contains(&moved.exits(0).stdout, "f0_0:");
    assert_contains(&served, "f0_0:");
}
