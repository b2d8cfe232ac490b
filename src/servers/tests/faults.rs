//! A fake server that crashes, hangs or talks nonsense.

use std::process::{Command, Stdio};
use std::time::Duration;

use super::*;
use crate::servers::QuestionKind::{Definition, Implementation, References};

const FILE: &str = "a.py";
const NAMES: &[&str] = &["one", "two", "three"];

struct Fake {
    sample: Sample,
    spec: ServerSpec,
    found: Installation,
}

impl Fake {
    fn new(fault: &str) -> Option<Self> {
        let sample = Sample::new(&[(FILE, "first\n'😀'; one()\ntwo()\nthree()\n")]);
        let text = "[[server]]\nname = 'fake'\nprograms = ['python3']\nprobe.args = ['-V']\nlanguage_ids.py = 'python'";
        let ready = if fault == "loading" { "ready = { notification = 'test/status', when.ready = true }" } else { "" };
        let mut spec = parse_servers(&format!("{text}\n{ready}")).unwrap().remove(0);
        let pids = std::env::var("FAKE_SERVER_PIDS").unwrap_or(sample.outside("pids").display().to_string());
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/fake_server.py");
        spec.settings.args = vec![script.into(), fault.into(), pids];
        let found = available(&spec, &sample.root)?;
        Some(Self { sample, spec, found })
    }

    /// Starts with time to spare, however busy the machine, and only then becomes impatient.
    fn impatient(&self) -> LanguageServer {
        let mut server = self.patient().unwrap();
        server.set_deadlines(Deadlines::around(Duration::from_secs(1)));
        server
    }

    fn patient(&self) -> Result<LanguageServer, Problem> {
        // Only a trusted server may write its process ids outside its own folder.
        let trusted = self.spec.settings.args.contains(&"stubborn".to_owned());
        self.sample.start(&self.spec, &self.found, trusted, Deadlines::around(Duration::from_mins(1)))
    }

    fn document(&self, kind: QuestionKind, names: &[&str]) -> Document {
        self.sample.document(&self.spec, FILE, kind, names)
    }

    fn ask(&self, server: &mut LanguageServer) -> Result<Vec<Reply>, Problem> {
        Ok(server.ask(&[self.document(Definition, NAMES)])?.remove(0))
    }

    fn echo(&self, name: &str) -> Reply {
        Reply::Locations(vec![self.sample.place(FILE, name)])
    }

    fn echoes(&self) -> Vec<Reply> {
        NAMES.iter().map(|name| self.echo(name)).collect()
    }
}

#[test]
fn a_server_can_move_between_threads() {
    let Some(fake) = Fake::new("none") else { return };
    let mut server = std::thread::scope(|scope| scope.spawn(|| fake.patient().unwrap()).join().unwrap());
    assert_eq!(fake.ask(&mut server).unwrap(), fake.echoes());
}

#[test]
fn garbage_modified_content_and_a_slow_start_cost_no_answer() {
    for fault in ["garbage", "modified", "loading", "complain-at-start"] {
        let Some(fake) = Fake::new(fault) else { return };
        assert_eq!(fake.ask(&mut fake.patient().unwrap()).unwrap(), fake.echoes(), "{fault}");
    }
}

#[test]
fn an_error_or_a_malformed_answer_fails_its_request() {
    let Some(fake) = Fake::new("nonsense") else { return };
    assert_eq!(fake.ask(&mut fake.patient().unwrap()).unwrap(), [Reply::Failed, Reply::Failed, Reply::Failed]);
}

#[test]
fn a_crash_is_reported_with_the_last_words() {
    let Some(fake) = Fake::new("crash-at-start") else { return };
    let problem = fake.patient().err().unwrap();
    assert!(problem.cause.contains("no such toolchain"), "{problem}");

    let Some(fake) = Fake::new("crash") else { return };
    let mut server = fake.patient().unwrap();
    let problem = fake.ask(&mut server).unwrap_err();
    assert!(problem.cause.contains("panic: out of range"), "{problem}");
    assert_eq!(server.files_changed(&[], &[FILE.into()], &[]), Err(problem));
}

#[test]
fn an_error_that_is_logged_at_the_start_is_quoted() {
    for (fault, how) in [("throw-at-start", "failed to start"), ("refuse-to-start", "refused to start: internal")] {
        let Some(fake) = Fake::new(fault) else { return };
        let problem = fake.patient().err().unwrap();
        assert!(problem.cause.starts_with(&format!("fake {how}: no such loader")), "{problem}");
        assert!(!problem.remedy.contains("TIMEOUT"), "{problem}");
    }
}

#[test]
fn a_hang_is_reported() {
    let Some(fake) = Fake::new("hang-at-start") else { return };
    let deadlines = Deadlines::around(Duration::from_millis(300));
    let problem = fake.sample.start(&fake.spec, &fake.found, false, deadlines).err().unwrap();
    assert_eq!(problem.cause, "fake stopped answering while starting");

    let Some(fake) = Fake::new("hang") else { return };
    assert_eq!(fake.ask(&mut fake.impatient()).unwrap_err().cause, "fake stopped answering questions");
}

#[test]
fn a_lost_request_fails_alone() {
    let Some(fake) = Fake::new("lose-one") else { return };
    assert_eq!(fake.ask(&mut fake.impatient()).unwrap(), [Reply::TimedOut, fake.echo("two"), fake.echo("three")]);
}

#[test]
fn a_working_server_may_outlast_the_deadline() {
    let Some(fake) = Fake::new("slow") else { return };
    assert_eq!(fake.impatient().ask(&[fake.document(Definition, &["one"])]).unwrap(), [[fake.echo("one")]]);
}

#[test]
fn unanswered_and_unsupported_questions_fail_without_ending_the_server() {
    let Some(fake) = Fake::new("none") else { return };
    let mut server = fake.impatient();
    assert!(server.can(References) && !server.can(Implementation));
    let documents = [References, Implementation, Definition].map(|kind| fake.document(kind, &["two"]));
    assert_eq!(server.ask(&documents).unwrap(), [[Reply::TimedOut], [Reply::Failed], [fake.echo("two")]]);
}

#[test]
fn large_documents_pass_a_server_that_floods_both_pipes() {
    let Some(mut fake) = Fake::new("flood") else { return };
    fake.spec.open_documents = true;
    fake.spec.max_open = 2.try_into().unwrap();
    let paths = ["b.py", "c.py", "d.py", "e.py"];
    let documents = paths.map(|path| {
        fake.sample.write(path, format!("\nrun()\n{}", "# filler\n".repeat(200_000)));
        fake.sample.document(&fake.spec, path, Definition, &["run"])
    });
    let expected = paths.map(|path| [Reply::Locations(vec![fake.sample.place(path, "run")])]);
    assert_eq!(fake.patient().unwrap().ask(&documents).unwrap(), expected);
}

/// Whether the server and its child, whose ids are in `pids`, both end.
fn all_end(pids: &str) -> bool {
    let is_gone = |pid| std::fs::read_to_string(format!("/proc/{pid}/stat")).ok().is_none_or(|it| it.contains(") Z "));
    eventually(|| pids.split_whitespace().all(is_gone).then_some(())).is_some()
}

#[test]
#[cfg(target_os = "linux")]
fn dropping_a_stubborn_server_ends_it_and_its_child() {
    let Some(fake) = Fake::new("stubborn") else { return };
    drop(fake.patient().unwrap());
    assert!(all_end(&std::fs::read_to_string(fake.sample.outside("pids")).unwrap()));
}

#[test]
#[cfg(target_os = "linux")]
fn killing_us_ends_the_server_and_its_child() {
    let Some(fake) = Fake::new("stubborn") else { return };
    // The test runs itself again as the victim.
    if std::env::var_os("FAKE_SERVER_PIDS").is_some() {
        let _server = fake.patient().unwrap();
        let _ = std::io::stdin().read_line(&mut String::new());
        return;
    }
    let file = fake.sample.outside("pids");
    let mut victim = Command::new(std::env::current_exe().unwrap())
        .arg("killing_us_ends_the_server_and_its_child")
        .env("FAKE_SERVER_PIDS", &file)
        .env("TMPDIR", fake.sample.outside(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let pids = eventually(|| std::fs::read_to_string(&file).ok().filter(|pids| pids.ends_with('\n')));
    victim.kill().unwrap();
    victim.wait().unwrap();
    assert!(all_end(&pids.unwrap()));
}
