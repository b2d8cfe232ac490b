//! `install` and `uninstall` through the real binary, with a scratch home folder.

// Elsewhere the system names the user's folders, and no variable can move them.
#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use common::{Project, Run, assert_contains, assert_lacks};
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_callweave");
const EVERY_HOST: &str = "--host claude,codex,cursor,vscode,zed,gemini,devin,windsurf,continue,opencode";

/// No variable of the real user's may lead a host's path out of the scratch folder.
fn command(project: &Project, line: &str) -> Command {
    let mut command = project.command(&line.split(' ').collect::<Vec<_>>());
    command.env_clear().env("HOME", project.beside("home")).env("PATH", project.beside("bin"));
    command
}

fn run(project: &Project, line: &str) -> Run {
    Run::of(&mut command(project, line))
}

fn read(project: &Project, path: &str) -> String {
    fs::read_to_string(project.root.join(path)).unwrap()
}

fn read_json(project: &Project, path: &str) -> Value {
    serde_json::from_str(&read(project, path)).unwrap()
}

fn mode(path: &Path) -> u32 {
    path.symlink_metadata().unwrap().permissions().mode()
}

/// Every file, link and folder of the project and the home folder, with its mode and content.
fn everything(project: &Project) -> BTreeMap<PathBuf, (u32, String)> {
    let mut found = BTreeMap::new();
    let mut pending = vec![project.root.parent().unwrap().to_owned()];
    while let Some(path) = pending.pop() {
        pending.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        let content = fs::read(&path).unwrap_or_default().escape_ascii().to_string();
        found.insert(path.clone(), (mode(&path), content));
    }
    found
}

#[track_caller]
fn assert_round_trip(project: &Project, options: &str) {
    let original = everything(project);
    run(project, &format!("install {options} --skill --hook --dry-run")).exits(0);
    assert_eq!(everything(project), original, "a dry run wrote something");

    run(project, &format!("install {options} --skill --hook")).exits(0);
    let installed = everything(project);
    assert_ne!(installed, original);
    run(project, &format!("install {options} --skill --hook")).exits(0);
    assert_eq!(everything(project), installed, "twice differs from once");
    assert_contains(&run(project, &format!("uninstall {options} --dry-run")).exits(0).stdout, "would remove");
    assert_eq!(everything(project), installed, "a dry run removed something");

    run(project, &format!("uninstall {options}")).exits(0);
    assert_eq!(everything(project), original);
}

#[test]
fn each_host_gets_the_entry_that_it_reads() {
    let project = Project::new(&[]);
    run(&project, &format!("install {EVERY_HOST}")).exits(0);
    let plain = json!({"callweave": {"command": "callweave", "args": ["mcp"]}});
    let typed = json!({"callweave": {"type": "stdio", "command": "callweave", "args": ["mcp"]}});
    let rooted = json!({"callweave": {"command": "callweave", "args": ["mcp", "--root", "${workspaceFolder}"]}});
    let absolute = json!({"callweave": {"command": PROGRAM, "args": ["mcp"]}});
    let expected = [
        (".mcp.json", json!({"mcpServers": typed})),
        (".cursor/mcp.json", json!({"mcpServers": rooted})),
        (".vscode/mcp.json", json!({"servers": typed})),
        (".zed/settings.json", json!({"context_servers": plain})),
        (".gemini/settings.json", json!({"mcpServers": plain})),
        (".devin/mcp_config.json", json!({"mcpServers": plain})),
        ("../home/.codeium/windsurf/mcp_config.json", json!({"mcpServers": absolute})),
        (".continue/mcpServers/callweave.json", json!({"mcpServers": plain})),
        ("opencode.json", json!({"mcp": {"callweave": {"type": "local", "command": ["callweave", "mcp"]}}})),
    ];
    for (path, content) in expected {
        assert_eq!(read_json(&project, path), content, "{path}");
    }
    let codex = "[mcp_servers.callweave]\ncommand = \"callweave\"\nargs = [\"mcp\"]\n";
    assert_eq!(read(&project, ".codex/config.toml"), codex);
    let files = everything(&project).into_keys().filter(|path| path.starts_with(&project.root) && path.is_file());
    assert_eq!(files.count(), 9, "an extra was added unasked");
}

#[test]
fn uninstall_removes_the_files_and_folders_that_install_created_and_no_others() {
    for scope in ["", " --scope user"] {
        let project = Project::new(&[("CLAUDE.md", "Be brief.\n"), ("AGENTS.md", "Be kind.\n")]);
        fs::create_dir(project.root.join(".vscode")).unwrap();
        fs::create_dir(project.beside("home/.codex")).unwrap();
        assert_round_trip(&project, &format!("{EVERY_HOST}{scope}"));
    }
}

#[test]
fn files_are_restored_to_the_byte_however_they_were_saved() {
    let json = [
        "",
        "\u{feff}",
        "{}",
        "// nothing yet",
        "{\"mcpServers\":{},\"hooks\":{\"SessionStart\":[]}}",
        "\u{feff}{\r\n\t\"theme\": \"é\", // why\r\n\r\n\t\"mcpServers\": {\r\n\t\t\"a\": {},\r\n\r\n\t},\r\n}",
    ];
    let toml = ["", "\u{feff}", "\n", "# nothing yet", "mcp_servers = {}", "\u{feff}a.x = 1\r\nb = 2\r\na.y = 3"];
    for (json, toml) in json.into_iter().zip(toml) {
        let project = Project::new(&[(".gemini/settings.json", json), (".codex/config.toml", toml)]);
        assert_round_trip(&project, "--host gemini --host codex");
    }
}

#[test]
fn the_entry_follows_the_style_of_the_file() {
    let project = Project::new(&[(".zed/settings.json", "// Mine\r\n{\r\n\t\"tab_size\": 4, // why\r\n\r\n}")]);
    run(&project, "install --host zed").exits(0);
    let expected = "// Mine\n{\n\t\"tab_size\": 4, // why\n\t\"context_servers\": {\n\t\t\"callweave\": {\n\
        \t\t\t\"command\": \"callweave\",\n\t\t\t\"args\": [\"mcp\"],\n\t\t},\n\t},\n\n}";
    assert_eq!(read(&project, ".zed/settings.json"), expected.replace('\n', "\r\n"));
}

#[test]
fn edits_made_after_installing_survive_uninstall() {
    let project = Project::new(&[]);
    run(&project, "install --host claude --skill").exits(0);
    let edited = read(&project, ".mcp.json").replace("\"mcpServers\": {", "\"mcpServers\": {\n    \"mine\": {},");
    project.write(".mcp.json", edited);
    project.write(".claude/skills/callweave/SKILL.md", "My own words on callweave.\n");
    assert_contains(&run(&project, "uninstall").exits(0).stdout, "kept the skill");
    assert_eq!(read(&project, ".mcp.json"), "{\n  \"mcpServers\": {\n    \"mine\": {}\n  }\n}\n");
    assert_eq!(read(&project, ".claude/skills/callweave/SKILL.md"), "My own words on callweave.\n");
}

#[test]
fn an_entry_that_the_user_wrote_is_kept_by_install_and_removed_by_uninstall() {
    let own = r#"{"mcpServers": {"a": {}, "callweave": {"command": "callweave", "args": ["mcp", "--syntax-only"]}}}"#;
    let project = Project::new(&[(".mcp.json", own)]);
    assert_contains(&run(&project, "install --host claude").exits(0).stdout, "kept the server in .mcp.json");
    assert_eq!(read(&project, ".mcp.json"), own);
    run(&project, "uninstall").exits(0);
    assert_eq!(read(&project, ".mcp.json"), r#"{"mcpServers": {"a": {}}}"#);
    assert_contains(&run(&project, "uninstall").exits(0).stdout, "Nothing to remove");
}

#[test]
fn an_entry_of_ours_follows_the_program_when_it_moves() {
    let project = Project::new(&[]);
    let folder = project.beside("it's \"my\" bin\\é");
    fs::create_dir(&folder).unwrap();
    symlink(PROGRAM, folder.join("callweave")).unwrap();
    let original = everything(&project);
    let line = "install --host claude,codex --scope user";
    run(&project, line).exits(0);

    let again = Run::of(command(&project, line).env("PATH", &folder)).exits(0);
    assert_contains(&again.stdout, "updated the server in ~/.claude.json");
    let codex: Value = toml::from_str(&read(&project, "../home/.codex/config.toml")).unwrap();
    for servers in [&read_json(&project, "../home/.claude.json")["mcpServers"], &codex["mcp_servers"]] {
        assert_eq!(servers["callweave"]["command"], folder.join("callweave").to_str().unwrap());
    }
    run(&project, "uninstall --scope user").exits(0);
    assert_eq!(everything(&project), original);
}

#[test]
fn a_file_that_cannot_be_edited_is_left_with_the_cause_and_the_snippet() {
    let cases: [(_, _, &[u8], _); 7] = [
        ("claude", ".mcp.json", b"{\n\"a\": 1\n\"b\": 2}", "not valid JSON"),
        ("claude", ".mcp.json", b"[]", "its top level is not an object"),
        ("claude", ".mcp.json", br#"{"mcpServers": null}"#, "`mcpServers` is not an object"),
        ("claude", ".mcp.json", br#"{"mcpServers": {}, "mcpServers": {}}"#, "`mcpServers` twice"),
        ("claude", ".mcp.json", b"\xff\xfe{\0}\0", "not UTF-8"),
        ("codex", ".codex/config.toml", b"a = 1\ntoken = secret\n", "on line 2"),
        ("codex", ".codex/config.toml", b"[[mcp_servers]]\n", "`mcp_servers` is not a table"),
    ];
    for (host, path, bytes, cause) in cases {
        let project = Project::new(&[]);
        let file = project.write(path, bytes);
        let failed = run(&project, &format!("install --host {host},opencode")).exits(1);
        for part in [path, cause, "[\"mcp\"]"] {
            assert_contains(&failed.stderr, part);
        }
        assert!(!failed.stderr.contains("secret"));
        assert_contains(&failed.stdout, "opencode: added the server");
        run(&project, "uninstall").exits(0);
        assert_eq!(fs::read(file).unwrap(), bytes);
    }
}

#[test]
fn uninstall_stops_at_a_broken_file_and_finishes_once_it_is_mended() {
    let project = Project::new(&[]);
    let original = everything(&project);
    run(&project, "install --host zed").exits(0);
    let installed = read(&project, ".zed/settings.json");
    project.write(".zed/settings.json", installed.clone() + "}");
    assert_contains(&run(&project, "uninstall").exits(1).stderr, "take this out of it by hand");
    project.write(".zed/settings.json", installed);
    run(&project, "uninstall").exits(0);
    assert_eq!(everything(&project), original);
}

#[test]
fn links_and_permissions_are_kept() {
    let project = Project::new(&[]);
    let real = project.write("../home/dotfiles/claude.json", "{}\n");
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    symlink("dotfiles/claude.json", project.beside("home/.claude.json")).unwrap();
    assert_round_trip(&project, "--host claude --scope user");

    run(&project, "install --host claude,zed --scope user").exits(0);
    assert!(project.beside("home/.claude.json").is_symlink());
    assert_contains(&fs::read_to_string(&real).unwrap(), "callweave");
    assert_eq!(mode(&real) & 0o777, 0o640);
    assert_eq!(mode(&project.beside("home/.config/zed/settings.json")) & 0o777, 0o600);
}

#[test]
fn two_hosts_can_share_a_file_through_a_link() {
    let project = Project::new(&[(".mcp.json", "{}\n")]);
    fs::create_dir(project.root.join(".cursor")).unwrap();
    symlink("../.mcp.json", project.root.join(".cursor/mcp.json")).unwrap();
    assert_round_trip(&project, "--host claude,cursor");
}

#[test]
fn a_read_only_file_a_dangling_link_and_a_folder_are_refused() {
    let project = Project::new(&[("opencode.json/inside", "")]);
    fs::set_permissions(project.write(".zed/settings.json", "{}"), Permissions::from_mode(0o444)).unwrap();
    symlink("nowhere", project.root.join(".mcp.json")).unwrap();
    let original = everything(&project);
    let failed = run(&project, "install --host claude,zed,opencode").exits(1);
    for cause in ["is a link to nowhere", "it is read-only", "not a regular file"] {
        assert_contains(&failed.stderr, cause);
    }
    assert_eq!(everything(&project), original);
}

#[test]
fn hosts_are_detected_by_their_folders_and_programs() {
    let project = Project::new(&[("opencode.jsonc", "{}\n")]);
    assert_contains(&run(&project, "install").exits(1).stderr, "name one with --host");
    fs::create_dir(project.beside("home/.cursor")).unwrap();
    project.write_script("../bin/opencode", "exit 1");
    let done = run(&project, "install").exits(0);
    assert_eq!(
        done.stdout,
        "Cursor: added the server to .cursor/mcp.json\nopencode: added the server to opencode.jsonc\n"
    );
    assert_contains(&done.stderr, "on PATH");
    symlink(PROGRAM, project.beside("bin/callweave")).unwrap();
    assert_eq!(run(&project, "install").exits(0).stderr, "");
}

#[test]
fn a_hosts_own_variable_moves_its_files() {
    let project = Project::new(&[]);
    let mut install = command(&project, "install --host claude,codex,opencode --scope user");
    install.env("CLAUDE_CONFIG_DIR", project.beside("a")).env("XDG_CONFIG_HOME", project.beside("b"));
    Run::of(install.env("CODEX_HOME", "")).exits(0);
    for path in ["../a/.claude.json", "../b/opencode/opencode.json", "../home/.codex/config.toml"] {
        assert_contains(&read(&project, path), "callweave");
    }
}

#[test]
fn a_scope_that_does_not_apply_names_the_other() {
    let project = Project::new(&[]);
    assert_contains(&run(&project, "install --host windsurf --scope project").exits(1).stdout, "--scope user");
    let at_home = |line| Run::of(command(&project, line).current_dir(project.beside("home")));
    assert_contains(&at_home("install --host claude").exits(1).stderr, "--scope user");
    at_home("install --host claude --scope user").exits(0);
    assert_contains(&run(&project, "install --host emacs").exits(2).stderr, "opencode");
}

#[test]
fn installers_that_run_at_once_lose_none_of_each_others_records() {
    let project = Project::new(&[]);
    let original = everything(&project);
    std::thread::scope(|threads| {
        for host in ["claude", "codex", "cursor", "zed", "gemini", "opencode"] {
            let project = &project;
            threads.spawn(move || run(project, &format!("install --host {host} --scope user")).exits(0));
        }
    });
    run(&project, "uninstall --scope user").exits(0);
    assert_eq!(everything(&project), original);
}

#[test]
fn the_hook_joins_the_existing_ones_and_builds_the_index_silently() {
    let theirs = json!({"matcher": "startup", "hooks": [{"type": "command", "command": "make"}]});
    let settings = json!({"hooks": {"SessionStart": [theirs]}}).to_string();
    let project = Project::new(&[(".claude/settings.json", &settings), ("a.py", "def f(): pass\n")]);
    run(&project, "install --host claude --hook").exits(0);
    let ours = json!({"hooks": [{"type": "command", "command": "callweave warm"}]});
    assert_eq!(read_json(&project, ".claude/settings.json"), json!({"hooks": {"SessionStart": [theirs, ours]}}));

    let warmed = run(&project, "warm").exits(0);
    assert_eq!(warmed.stdout + &warmed.stderr, "");
    let is_index = |entry: fs::DirEntry| entry.path().extension().is_some_and(|extension| extension == "db");
    let deadline = Instant::now() + Duration::from_secs(60);
    while !fs::read_dir(project.root.join(".callweave")).into_iter().flatten().flatten().any(is_index) {
        assert!(Instant::now() < deadline, "no index appeared");
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_contains(&run(&project, "symbol f").exits(0).stdout, "a.py");
}

#[test]
fn what_the_user_moved_to_another_file_of_the_host_is_found_there() {
    let project = Project::new(&[]);
    let install = "install --host claude,devin,opencode --hook";
    run(&project, install).exits(0);
    let moves = [
        (".claude/settings.json", ".claude/settings.local.json"),
        (".devin/mcp_config.json", ".devin/mcp_config.local.json"),
        ("opencode.json", ".opencode/opencode.json"),
    ];
    for (from, to) in moves {
        project.write(to, read(&project, from));
        fs::remove_file(project.root.join(from)).unwrap();
    }
    let servers = read_json(&project, ".mcp.json");
    let local = json!({"projects": {project.root.to_str().unwrap(): servers, "/other": servers}});
    project.write("../home/.claude.json", local.to_string());
    fs::remove_file(project.root.join(".mcp.json")).unwrap();

    let moved = everything(&project);
    run(&project, install).exits(0);
    assert_eq!(everything(&project), moved, "an entry got a twin");
    run(&project, "uninstall").exits(0);
    for (_, to) in moves {
        assert_lacks(&read(&project, to), "callweave");
    }
    let left = json!({"projects": {project.root.to_str().unwrap(): {"mcpServers": {}}, "/other": servers}});
    assert_eq!(read_json(&project, "../home/.claude.json"), left);
}

#[test]
fn a_hook_is_taken_out_of_another_event_and_of_the_users_own_group() {
    let (ours, theirs) = (json!({"type": "command", "command": "callweave warm"}), json!({"command": "date"}));
    let settings = json!({"hooks": {"SessionStart": [{"hooks": [theirs, ours]}], "Stop": [{"hooks": [ours]}]}});
    let project = Project::new(&[(".claude/settings.json", &settings.to_string())]);
    run(&project, "uninstall").exits(0);
    let left = json!({"hooks": {"SessionStart": [{"hooks": [theirs]}], "Stop": []}});
    assert_eq!(read_json(&project, ".claude/settings.json"), left);
}

#[test]
fn uninstall_names_what_the_host_still_reads() {
    let project = Project::new(&[]);
    run(&project, "install --host claude").exits(0);
    run(&project, "install --host claude --hook --scope user").exits(0);
    assert_contains(&run(&project, "uninstall --host vscode").exits(0).stdout, ".mcp.json; --host claude removes it");
    let removed = run(&project, "uninstall --host claude").exits(0).stdout;
    assert_contains(&removed, "removed the server from .mcp.json");
    assert_contains(&removed, "hook in ~/.claude/settings.json; --scope user removes it");
    project.write(".codex/config.toml", "[[hooks.SessionStart.hooks]]\ncommand = 'make && callweave warm'\n");
    assert_contains(&run(&project, "uninstall").exits(1).stderr, "a hook in .codex/config.toml still runs");
}

#[test]
fn a_skill_in_an_older_folder_is_kept_there_and_removed() {
    let project = Project::new(&[(".codex/skills/callweave/SKILL.md", include_str!("../src/install/skill.md"))]);
    assert_contains(&run(&project, "install --host codex --skill").exits(0).stdout, "already in .codex/skills");
    run(&project, "uninstall").exits(0);
    assert!(!project.root.join(".codex/skills/callweave/SKILL.md").exists());
    assert_contains(&run(&project, "install --host codex --skill").exits(0).stdout, "to .agents/skills");
}

#[test]
fn no_link_leads_out_of_an_untrusted_project() {
    let project = Project::new(&[]);
    run(&project, "install --host claude --scope user --hook --skill").exits(0);
    fs::create_dir(project.beside("folder")).unwrap();
    for (link, target) in [(".mcp.json", "home/.claude.json"), (".claude", "home/.claude"), (".cursor", "folder")] {
        symlink(project.beside(target), project.root.join(link)).unwrap();
    }
    let original = everything(&project);
    for line in ["install --host claude,cursor --hook --skill", "uninstall"] {
        assert_contains(&run(&project, line).exits(1).stderr, "a link leads out of the project");
        assert_eq!(everything(&project), original);
    }

    // What went through a link while that was allowed can always be taken back.
    run(&project, "trust").exits(0);
    run(&project, "install --host cursor").exits(0);
    assert!(project.beside("folder/mcp.json").exists());
    run(&project, "trust --revoke").exits(0);
    run(&project, "uninstall --host cursor").exits(0);
    assert!(!project.beside("folder/mcp.json").exists());
}
