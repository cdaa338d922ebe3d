//! An editor, with a folder of files and a server on a thread.
//!
//! A place is given as some text of the file with a `|` in it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, PipeReader, PipeWriter, Write, pipe};
use std::path::PathBuf;
use std::thread::JoinHandle;

use lsp_server::{Message, Notification, Request, ResponseError};
use opsmith_editor::{Ending, ServerOptions, serve};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const BASE: &str = r#"include "prelude.ops"
def Toy : Dialect { let name = "toy"; }
// An op of the toy dialect.
class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits> {
  int cost = 1; // In cycles.
}
class Binary<string mnemonic> : Toy_Op<mnemonic, [AllTypesMatch<["lhs", "rhs"]>]> {
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}
"#;

pub const OPS: &str = r#"include "base.ops"
def AddOp : Binary<"add"> {
  let summary = "Adds two numbers";
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let hasVerifier = 1;
  let hasFolder = 1;
}
def SubOp : Binary<"sub"> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let cost = 2;
}
def TurnOp : Toy_Op<"turn"> {
  /* 😀 é */ let arguments = (ins F32:$angle, Variadic<F32>:$lhs);
  /* 😀 é */ let assemblyFormat = "$angle `by` $lhs `degrees` attr-dict";
}
"#;

pub struct Client {
    _scratch: TempDir,
    folder: PathBuf,
    input: PipeWriter,
    output: BufReader<PipeReader>,
    server: JoinHandle<Ending>,
    buffers: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Vec<Value>>,
    pub messages: Vec<String>,
}

impl Client {
    /// A server that is yet to be initialized.
    pub fn start(files: &[(&str, &str)]) -> Client {
        let scratch = TempDir::new().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        let ((server_input, input), (output, server_output)) = (pipe().unwrap(), pipe().unwrap());
        let options = ServerOptions { cache_dir: Some(root.join("cache")), ..Default::default() };
        let run = move || serve(BufReader::new(server_input), server_output, options).unwrap();
        let (buffers, diagnostics, messages) = Default::default();
        let client = Client {
            _scratch: scratch,
            folder: root.join("my work"),
            input,
            output: BufReader::new(output),
            server: std::thread::spawn(run),
            buffers,
            diagnostics,
            messages,
        };
        fs::create_dir(&client.folder).unwrap();
        files.iter().for_each(|(name, text)| client.save(name, text));
        client
    }

    /// A workspace of files, of which the first is open.
    pub fn with(files: &[(&str, &str)]) -> Client {
        let mut client = Client::start(files);
        let params = json!({ "rootUri": client.uri(""), "capabilities": {} });
        client.request("initialize", params).unwrap();
        client.notify("initialized", json!({}));
        client.open(files[0].0);
        client
    }

    pub fn toy() -> Client {
        Client::with(&[("toy.ops", OPS), ("base.ops", BASE)])
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.join(name).display()).replace(' ', "%20")
    }

    fn name(&self, uri: &str) -> String {
        let path = uri.strip_prefix("file://").unwrap().replace("%20", " ");
        path.strip_prefix(&format!("{}/", self.folder.display())).unwrap_or(&path).to_owned()
    }

    pub fn save(&self, name: &str, text: &str) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// A file's text as the editor shows it.
    pub fn text(&self, name: &str) -> String {
        let saved = || fs::read_to_string(self.folder.join(name)).unwrap().replace('\u{feff}', "");
        self.buffers.get(name).cloned().unwrap_or_else(saved)
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let request = Request::new(1.into(), method.to_owned(), params);
        Message::from(request).write(&mut self.input).unwrap();
        loop {
            match Message::read(&mut self.output).unwrap().expect("the server has ended") {
                Message::Response(response) => return response.response_result,
                Message::Notification(Notification { params, .. }) => {
                    match params["uri"].as_str() {
                        Some(uri) => {
                            _ = self
                                .diagnostics
                                .insert(self.name(uri), list(&params["diagnostics"]))
                        }
                        None => self.messages.push(string(&params["message"])),
                    }
                }
                Message::Request(request) => panic!("{request:?}"),
            }
        }
    }

    pub fn exit(mut self) -> Ending {
        self.notify("exit", Value::Null);
        self.server.join().unwrap()
    }

    pub fn open(&mut self, name: &str) {
        let text = self.text(name);
        let document =
            json!({ "uri": self.uri(name), "languageId": "tablegen", "version": 0, "text": text });
        self.buffers.insert(name.to_owned(), text);
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    fn change(&mut self, name: &str, change: Value, text: String) {
        self.buffers.insert(name.to_owned(), text);
        let document = json!({ "uri": self.uri(name), "version": 1 });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }

    pub fn set(&mut self, name: &str, text: &str) {
        self.change(name, json!({ "text": text }), text.to_owned());
    }

    /// Types over the first `old`, and sends only that change.
    #[track_caller]
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.change(name, json!({ "range": range, "text": new }), text.replacen(old, new, 1));
    }

    /// Asks `textDocument/{what}` about a place, with any `more` parameters.
    #[track_caller]
    pub fn try_ask(
        &mut self,
        what: &str,
        name: &str,
        place: &str,
        mut more: Value,
    ) -> Result<Value, ResponseError> {
        let text = self.text(name);
        let at =
            position(&text, text.find(&place.replace('|', "")).unwrap() + place.find('|').unwrap());
        more["textDocument"] = json!({ "uri": self.uri(name) });
        more["range"] = json!({ "start": at, "end": at });
        more["position"] = at;
        self.request(&format!("textDocument/{what}"), more)
    }

    #[track_caller]
    pub fn ask(&mut self, what: &str, name: &str, place: &str) -> Value {
        let context = json!({ "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 });
        self.try_ask(what, name, place, json!({ "context": context })).unwrap()
    }

    /// Each diagnostic of a file, as `LINE:TEXT: MESSAGE`.
    pub fn diagnostics(&mut self, name: &str) -> Vec<String> {
        // The server publishes all that is due before it answers.
        self.request("wait", Value::Null).unwrap_err();
        let show = |it: &Value| {
            format!("{}: {}", self.show_range(name, &it["range"]), string(&it["message"]))
        };
        self.diagnostics[name].iter().map(show).collect()
    }

    fn show_range(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        let line = range["start"]["line"].as_u64().unwrap() + 1;
        format!("{line}:{}", &text[offset(&text, &range["start"])..offset(&text, &range["end"])])
    }

    /// Each location, as `FILE:LINE:TEXT`.
    pub fn show(&self, locations: &Value) -> Vec<String> {
        let show = |location: &Value| {
            let name = self.name(location["uri"].as_str().unwrap());
            format!("{name}:{}", self.show_range(&name, &location["range"]))
        };
        list(locations).iter().map(show).collect()
    }

    #[track_caller]
    pub fn locate(&mut self, what: &str, name: &str, place: &str) -> Vec<String> {
        let locations = self.ask(what, name, place);
        self.show(&locations)
    }

    /// Carries out a `WorkspaceEdit`, and saves the files that are not open.
    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            self.apply_to(&self.name(uri), edits);
        }
        for step in list(&edit["documentChanges"]) {
            match step["kind"].as_str() {
                Some("create") => self.save(&self.name(&string(&step["uri"])), ""),
                _ => {
                    self.apply_to(&self.name(&string(&step["textDocument"]["uri"])), &step["edits"])
                }
            }
        }
    }

    pub fn apply_to(&mut self, name: &str, edits: &Value) {
        let (old, mut edits) = (self.text(name), list(edits));
        let range = |edit: &Value| {
            offset(&old, &edit["range"]["start"])..offset(&old, &edit["range"]["end"])
        };
        edits.sort_by_key(|edit| range(edit).start);
        let mut text = old.clone();
        edits
            .iter()
            .rev()
            .for_each(|edit| text.replace_range(range(edit), &string(&edit["newText"])));
        match self.buffers.contains_key(name) {
            true => self.set(name, &text),
            false => self.save(name, &text),
        }
    }
}

pub fn list(value: &Value) -> Vec<Value> {
    value.as_array().cloned().unwrap_or_default()
}

#[track_caller]
pub fn string(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

pub fn position(text: &str, offset: usize) -> Value {
    let lines: Vec<_> = text[..offset].split('\n').collect();
    json!({ "line": lines.len() - 1, "character": lines[lines.len() - 1].encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(column).collect();
    start + String::from_utf16(&units).unwrap().len()
}
