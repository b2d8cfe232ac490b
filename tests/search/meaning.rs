//! `model install`, and the search with a model.
//!
//! The model is a real Model2Vec file with a vocabulary of a few words. `benches/search` measures a trained one.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::common::host::Host;
use crate::common::{Project, Run, assert_contains, assert_lacks};
use crate::{filler, shown};

const DESCRIPTION: &str = "the automobile";

/// The words of each group mean the same.
fn write_model(folder: &Path, groups: &[&[&str]]) -> PathBuf {
    let words = || groups.iter().enumerate().flat_map(|(group, words)| words.iter().map(move |word| (group, *word)));
    let vocabulary: serde_json::Map<_, _> = words().zip(0..).map(|((_, word), id)| (word.into(), json!(id))).collect();
    let model = json!({ "type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]" });
    let tokenizer = json!({ "version": "1.0", "pre_tokenizer": { "type": "Whitespace" }, "model": model });
    let row = |(group, _)| (0..groups.len()).flat_map(move |column| f32::from(column == group).to_le_bytes());
    let rows: Vec<u8> = words().flat_map(row).collect();
    let tensor = json!({ "dtype": "F32", "shape": [words().count(), groups.len()], "data_offsets": [0, rows.len()] });
    let header = json!({ "embeddings": tensor }).to_string();
    fs::create_dir_all(folder).unwrap();
    let tensors = [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &rows].concat();
    fs::write(folder.join("model.safetensors"), tensors).unwrap();
    fs::write(folder.join("tokenizer.json"), tokenizer.to_string()).unwrap();
    fs::write(folder.join("config.json"), "{}").unwrap();
    folder.to_owned()
}

fn garage() -> (Project, PathBuf) {
    let code = "def one():\n    start(car)\n\ndef two():\n    sail(boat)\n";
    let project = Project::new(&[("a.py", code), ("filler.py", &filler())]);
    let model = write_model(&project.beside("model"), &[&["[UNK]"], &["car", "automobile"], &["boat"], &["left"]]);
    (project, model)
}

fn install(project: &Project, source: &Path) -> Run {
    Run::of(project.command(&["model", "install"]).arg(source))
}

/// Serves a folder as the hub would, but breaks off after half of the file that is `cut`.
fn download(project: &Project, folder: &Path, cut: &'static str) -> Run {
    let (listener, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), folder.to_owned());
    let hub = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let head: Vec<_> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
            let name = head[0].split(' ').nth(1).unwrap().strip_prefix("/maker/tiny/resolve/main/").unwrap();
            let (status, bytes) = fs::read(folder.join(name)).map_or((404, Vec::new()), |bytes| (200, bytes));
            write!(stream, "HTTP/1.1 {status} -\r\nContent-Length: {}\r\n\r\n", bytes.len()).unwrap();
            stream.write_all(&bytes[..bytes.len() / if name == cut { 2 } else { 1 }]).unwrap();
        }
    });
    Run::of(project.command(&["model", "install", "maker/tiny"]).env("HF_ENDPOINT", hub).env("NO_PROXY", "127.0.0.1"))
}

#[test]
fn a_model_finds_code_that_has_other_words_and_follows_edits() {
    let (project, model) = garage();
    let mut host = Host::of(&project);
    let mut ask = || host.call("explore_code", json!({ "query": DESCRIPTION })).unwrap_or_else(|error| error);
    assert_lacks(&ask(), "a.py");
    install(&project, &model).exits(0);
    fs::remove_dir_all(&model).unwrap();
    assert_eq!(shown(&project, DESCRIPTION), ["one"]);
    assert_contains(&ask(), "one (function) a.py:1 [by meaning]");
    assert_contains(&ask(), "No file has any of these words");
    assert_contains(&project.text(&["doctor"]), "Model:   [TEMP]/model");
    project.run(&["symbol", "automobile"]).exits(1);

    project.write("a.py", "def one():\n    sail(boat)\n\ndef two():\n    park(car)\n");
    assert_contains(&ask(), "two (function)");
    assert_eq!(shown(&project, DESCRIPTION), ["two"]);

    install(&project, &write_model(&model, &[&["[UNK]"], &["car"], &["boat", "automobile"], &["left"]])).exits(0);
    assert_contains(&ask(), "one (function)");
    assert_eq!(shown(&project, DESCRIPTION), ["one"]);

    assert_eq!(project.text(&["model", "uninstall"]), "Removed the model.\n");
    assert_lacks(&ask(), "a.py");
}

#[test]
fn a_wrong_folder_or_a_broken_download_is_an_error_and_keeps_the_model() {
    let (project, model) = garage();
    assert_contains(&download(&project, &model, "").exits(0).stdout, "Installed maker/tiny");
    let refuses = |run: Run, cause: &str| {
        assert_contains(&run.exits(1).stderr, cause);
        assert_eq!(shown(&project, DESCRIPTION), ["one"]);
    };
    refuses(download(&project, &model, "model.safetensors"), "cannot download");
    refuses(install(&project, &project.beside("nowhere")), "is not a folder");
    fs::write(model.join("model.safetensors"), "version https://git-lfs.example/spec").unwrap();
    refuses(install(&project, &model), "is damaged, or is no static model");
    fs::remove_file(model.join("tokenizer.json")).unwrap();
    refuses(install(&project, &model), "has no tokenizer.json");
    refuses(download(&project, &model, ""), "HTTP 404");
}

#[test]
fn a_model_that_is_damaged_later_leaves_the_search_by_words() {
    let (project, model) = garage();
    install(&project, &model).exits(0);
    let files = ignore::WalkBuilder::new(project.beside("home")).standard_filters(false).build().map(Result::unwrap);
    let installed = files.map(ignore::DirEntry::into_path).find(|path| path.ends_with("model.safetensors"));
    fs::write(installed.unwrap(), "").unwrap();
    let answer = project.text(&["explore", "the sailing"]);
    assert_contains(&answer, "two (function)");
    assert_contains(&answer, "run `callweave model install` again");
    install(&project, &model).exits(0);
    assert_eq!(shown(&project, DESCRIPTION), ["one"]);
}
