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
fn a_minor_version_counts_only_within_its_major_one() {
    let sample = Sample::new(&[("../bin/snapshots/analysis_server.dart.snapshot", "")]);
    for (version, is_found) in [("2.19.6", false), ("3.9.4", false), ("3.12.0", true), ("4.0.0", true)] {
        sample.write_script("../bin/dart", &format!("echo Dart SDK version: {version}"));
        let found = find_under(&built_in("dart-analysis-server"), &policy(&sample, &[sample.outside("bin")]));
        assert_eq!(found.is_ok(), is_found, "{version}: {found:?}");
    }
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
    let spec = parse_servers("[[server]]\nname = 'shell'\nprograms = ['sh']\nneeds_trust = true").unwrap().remove(0);
    assert!(find(&spec, &sample.root, false, None).unwrap_err().remedy.contains("callweave trust"));
    assert_eq!(locate(&spec, &sample.root, false, None).unwrap(), find(&spec, &sample.root, true, None).unwrap());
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

#[test]
fn a_server_from_conda_forge_is_started_in_its_environment() {
    let sample = Sample::new(&[]);
    let (root, servers) = (sample.outside("the user's servers/jdtls"), Some(sample.outside("the user's servers")));
    std::fs::create_dir_all(root.join("conda/left-by-an-interrupted-install")).unwrap();
    let policy = Policy { root, trusted: true, servers, path: vec![sample.outside("bin")] };
    let problem = install_under(&built_in("jdtls"), &policy).unwrap_err();
    assert!(problem.cause.ends_with("none of micromamba, mamba, conda is on PATH"), "{problem}");

    let server = sample.write_script("../server", r#"echo "$JAVA_HOME $1""#);
    let bin = "libexec/jdtls/bin";
    let create = format!(r#"mkdir "$8" && mkdir -p "$8/{bin}" && cp '{}' "$8/{bin}/jdtls""#, server.display());
    sample.write_script("../bin/conda", &create);
    let program = install_under(&built_in("jdtls"), &policy).unwrap().program;
    let output = std::process::Command::new(&program).arg("an argument").output().unwrap().stdout;
    assert_eq!(String::from_utf8(output).unwrap(), format!("{}/conda/lib/jvm an argument\n", policy.root.display()));

    sample.write_script("../bin/micromamba", "echo nothing provides jdtls >&2; exit 1");
    assert!(install_under(&built_in("jdtls"), &policy).unwrap_err().cause.ends_with("nothing provides jdtls"));
    assert!(!program.exists());
}
