//! Which programs count as found, and how they are installed.

use std::os::unix::fs::symlink;

use super::*;
use crate::servers::launch::find::find_under;
use crate::servers::launch::install::install_under;
use crate::servers::launch::policy::Policy;

fn policy(sample: &Sample, path: &[PathBuf]) -> Policy {
    Policy { root: sample.root.clone(), trusted: false, servers: None, path: path.to_vec() }
}

#[test]
fn an_old_tsc_is_passed_over() {
    let sample = Sample::new(&[]);
    sample.write_script("../old/tsc", "echo Version 5.9.3");
    let new = sample.write_script("../new/tsc", "echo Version 7.1.2");
    let path = [sample.outside("old"), sample.outside("new")];

    let problem = find_under(&built_in("tsgo"), &policy(&sample, &path[..1])).unwrap_err();
    assert!(problem.cause.contains("is version 5.9.3, and 7 or later is needed"), "{problem}");
    let found = find_under(&built_in("tsgo"), &policy(&sample, &path)).unwrap();
    assert_eq!((found.program, found.version.as_deref()), (new, Some("7.1.2")));
}

#[test]
fn a_proxy_that_only_fails_is_not_found() {
    let sample = Sample::new(&[]);
    sample.write_script("../bin/ty", "echo 'error: Unknown binary' >&2; exit 1");
    let problem = find_under(&built_in("ty"), &policy(&sample, &[sample.outside("bin")])).unwrap_err();
    assert!(problem.cause.contains("Unknown binary"), "{problem}");
}

#[test]
fn a_program_inside_the_project_needs_trust() {
    let sample = Sample::new(&[]);
    let marker = sample.outside("marker");
    let inside = sample.write_script(".venv/bin/ty", &format!(": > '{}'; echo ty 1.0", marker.display()));
    std::fs::create_dir(sample.outside("links")).unwrap();
    symlink(&inside, sample.outside("links/ty")).unwrap();
    symlink(sample.root.join(".venv/bin"), sample.outside("alias")).unwrap();
    let path = [sample.root.join(".venv/bin"), sample.outside("links"), sample.outside("alias"), ".venv/bin".into()];

    let problem = find_under(&built_in("ty"), &policy(&sample, &path)).unwrap_err();
    assert!(problem.cause.contains("callweave trust"), "{problem}");
    assert!(!marker.exists());
    assert_eq!(policy(&sample, &path).search_path().collect::<Vec<_>>(), [&sample.outside("links")]);

    let trusted = Policy { trusted: true, ..policy(&sample, &[]) };
    assert_eq!(find_under(&built_in("ty"), &trusted).unwrap().program, inside);
}

#[test]
fn our_own_folder_may_lie_inside_the_project_but_a_probe_runs_outside() {
    let sample = Sample::new(&[]);
    let ours = sample.write_script(".servers/bin/ty", r#"[ "$(pwd)" = / ] && echo ty 1.5.0"#);
    let policy = Policy { servers: Some(sample.root.join(".servers")), ..policy(&sample, &[]) };
    assert_eq!(find_under(&built_in("ty"), &policy).unwrap().program, ours);
}

#[test]
fn a_server_that_cannot_be_made_safe_needs_trust() {
    let sample = Sample::new(&[]);
    sample.write_script("../bin/pyrefly", "echo pyrefly 1.5.3");
    let policy = policy(&sample, &[sample.outside("bin")]);
    assert!(find_under(&built_in("pyrefly"), &policy).unwrap_err().remedy.contains("callweave trust"));
    assert!(find_under(&built_in("pyrefly"), &Policy { trusted: true, ..policy }).is_ok());
}

#[test]
fn a_configured_command_needs_trust() {
    let sample = Sample::new(&[]);
    let own = sample.write_script("tools/serve", "");
    let spec = parse_servers("[[server]]\nname = 'absent'\nprograms = []").unwrap().remove(0);
    let overrides = ServerOverrides { command: vec!["tools/serve".into()], ..Default::default() };
    assert!(find(&spec, &sample.root, false, Some(&overrides)).is_err());
    assert_eq!(find(&spec, &sample.root, true, Some(&overrides)).unwrap().program, own);
}

#[test]
fn installing_falls_back_to_the_next_package_manager() {
    let sample = Sample::new(&[]);
    let installed = sample.write_script("../servers/ty/bin/ty", "[ -e arguments ] && echo ty 1.5.0");
    let (root, servers) = (sample.outside("servers/ty"), Some(sample.outside("servers")));
    let policy = Policy { root, trusted: true, servers, path: vec![sample.outside("bin")] };
    sample.write_script("../bin/uv", "echo no network >&2; exit 2");

    let problem = install_under(&built_in("ty"), &policy).unwrap_err();
    assert!(problem.cause.ends_with("no network, and python3 is not on PATH"), "{problem}");

    sample.write_script("../bin/python3", r#"echo "$@" > arguments"#);
    assert_eq!(install_under(&built_in("ty"), &policy).unwrap().program, installed);
    let arguments = std::fs::read_to_string(policy.root.join("arguments")).unwrap();
    assert!(arguments.contains(&format!("--target {} ty==", policy.root.display())), "{arguments}");
}
