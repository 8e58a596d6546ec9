//! `serve`, spoken to over loopback. tests/browser has the page itself.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Folder;

const GAME: &str = "/api/journals/g.jsonl";

pub struct Server {
    child: Child,
    printed: String,
    port: u16,
    token: String,
}

pub struct Response {
    status: u16,
    head: String,
    pub json: Value,
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Server {
    pub fn start(folder: &Folder, args: &str) -> Self {
        let mut command = folder.command(&format!("serve {args} --port 0"));
        let mut child = command.env("XDG_CONFIG_HOME", folder.path("settings")).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let printed = lines.take_while(|line| !line.starts_with("Ctrl-C")).collect::<Vec<_>>().join("\n");
        let link = printed.lines().next().unwrap().strip_prefix("On this computer: http://127.0.0.1:").unwrap();
        let (port, token) = link.split_once("/#token=").unwrap();
        Self { child, port: port.parse().unwrap(), token: token.to_owned(), printed }
    }

    /// Sends a request as the page would, but for `changed` headers. An empty one is left out.
    fn send(&self, request: &str, changed: &[(&str, &str)], body: &[u8]) -> TcpStream {
        let (host, bearer) = (format!("127.0.0.1:{}", self.port), format!("Bearer {}", self.token));
        let usual = [("Host", host.as_str()), ("Authorization", &bearer), ("Content-Type", "application/json")];
        let kept = usual.iter().filter(|(name, _)| changed.iter().all(|(own, _)| own != name));
        let mut head = format!("{request} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n", body.len());
        for (name, value) in kept.chain(changed).filter(|(_, value)| !value.is_empty()) {
            head += &format!("{name}: {value}\r\n");
        }
        let mut stream = TcpStream::connect(&host).unwrap();
        stream.write_all(&[head.as_bytes(), b"\r\n", body].concat()).unwrap();
        stream
    }

    pub fn get(&self, path: &str) -> Response {
        self.get_with(path, &[])
    }

    fn get_with(&self, path: &str, changed: &[(&str, &str)]) -> Response {
        receive(self.send(&format!("GET {path}"), changed, b""))
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Response {
        receive(self.send(&format!("POST {path}"), &[], body.as_ref()))
    }

    pub fn latest(&self) -> String {
        self.get(GAME).json["latest"].as_str().unwrap().to_owned()
    }

    /// The path of a write that follows the latest entry, with a request id of its own.
    fn write_path(&self, route: &str) -> String {
        format!("{GAME}/{route}?after={0}&request={0}", self.latest())
    }

    fn enter(&self, text: &str) -> Response {
        self.post(&self.write_path("lines"), line(text))
    }
}

fn receive(mut stream: TcpStream) -> Response {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    Response { status: head[9..12].parse().unwrap(), head: head.to_owned(), json: body.parse().unwrap_or_default() }
}

fn line(text: &str) -> String {
    json!({ "line": text }).to_string()
}

/// A patrol that waits for its detection roll.
fn patrol() -> Folder {
    Folder::with_game("--game patrol --seed 1", "move 3;card 9d")
}

/// A small PNG, with `padding` bytes after its end.
fn picture(padding: usize) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut png, image::ImageFormat::Png).unwrap();
    [png.into_inner(), vec![0; padding]].concat()
}

#[test]
fn every_route_is_documented_and_needs_the_token() {
    let folder = patrol();
    let (server, before) = (Server::start(&folder, "."), folder.read("g.jsonl"));
    let quoted = include_str!("../../docs/routes.md").split('`');
    let routes: Vec<_> = quoted.filter(|text| text.starts_with("GET /api") || text.starts_with("POST /api")).collect();
    assert!(routes.len() >= 19, "{routes:?}");
    for path in include_str!("../../src/api/routes.rs").split("(\"/").skip(1) {
        let path = format!(" /api/{}", path.split('"').next().unwrap().replace("{name}", "NAME"));
        assert!(routes.iter().any(|route| route.ends_with(&path)), "docs/routes.md lacks{path}");
    }
    for route in routes {
        let request = route.replace("NAME", "g.jsonl") + "?quick=true&games=1";
        for offered in ["", "Bearer 00000000000000000000000000000000", &format!("Bearer {}", &server.token[1..])] {
            assert_eq!(receive(server.send(&request, &[("Authorization", offered)], b"")).status, 401, "{route}");
        }
        let status = receive(server.send(&request, &[], b"")).status;
        // The patrol is waiting for a roll, so there is nothing to hint at.
        let expected: &[_] = if route.ends_with("/hint") { &[422] } else { &[200, 400] };
        assert!(expected.contains(&status), "{route}: {status}");
    }
    assert_eq!(folder.read("g.jsonl"), before);
    let page = server.get_with("/", &[("Authorization", "")]);
    assert!(page.status == 200 && page.head.contains("script-src 'self';"), "{}", page.head);
}

#[test]
fn the_token_lasts_until_it_is_renewed_and_is_kept_out_of_journals() {
    let folder = patrol();
    let first = Server::start(&folder, ".");
    assert_eq!(first.enter("7").status, 200);
    assert!(!String::from_utf8(folder.read("g.jsonl")).unwrap().contains(&first.token));
    assert_eq!(folder.read("settings/wardiary/token").trim_ascii(), first.token.as_bytes());
    assert_eq!(Server::start(&folder, ".").token, first.token);
    assert_ne!(Server::start(&folder, ". --new-token").token, first.token);
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(folder.path("settings/wardiary/token")).unwrap().mode() & 0o077, 0);
    }
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let folder = patrol();
    let server = Server::start(&folder, ".");
    let (port, before) = (server.port, folder.read("g.jsonl"));
    for host in [&format!("other.example:{port}"), &format!("localhost.example:{port}"), "127.0.0.1:1", "localhost"] {
        for path in ["/", GAME] {
            assert_eq!(server.get_with(path, &[("Host", host)]).status, 403, "{host}");
        }
    }
    assert_eq!(server.get_with(GAME, &[("Host", &format!("localhost:{port}"))]).status, 200);
    let request = format!("POST {}", server.write_path("lines"));
    let from = |origin: &str| receive(server.send(&request, &[("Origin", origin)], line("7").as_bytes())).status;
    assert_eq!(["http://other.example", "null", "http://127.0.0.1:1"].map(from), [403; 3]);
    assert_eq!(folder.read("g.jsonl"), before);
    assert_eq!(from(&format!("http://127.0.0.1:{port}")), 200);
}

#[test]
fn only_lan_answers_to_this_computers_network_address() {
    let folder = patrol();
    let (home, lan) = (Server::start(&folder, "."), Server::start(&folder, ". --lan"));
    assert!(home.printed.ends_with("For a phone, add --lan."));
    assert_eq!(lan.get_with(GAME, &[("Host", &format!("other.example:{}", lan.port))]).status, 403);
    // A machine on no network has no such address.
    let Some((_, link)) = lan.printed.split_once("On a phone:       http://") else { return };
    let (address, rest) = link.split_once(':').unwrap();
    assert!(rest.starts_with(&format!("{}/#token={}\n", lan.port, lan.token)) && rest.contains("█▀"));
    let status = |server: &Server| server.get_with(GAME, &[("Host", &format!("{address}:{}", server.port))]).status;
    assert_eq!([&home, &lan].map(status), [403, 200]);
}

#[test]
fn nothing_outside_the_folder_is_reached() {
    let folder = Folder::new();
    fs::create_dir(folder.path("games")).unwrap();
    folder.ok("new outside.jsonl");
    folder.ok("new games/g.jsonl");
    folder.write("outside.png", picture(0));
    folder.write("outside.toml", "game = \"patrol\"");
    let server = Server::start(&folder, "games");
    let absolute = folder.path("outside.jsonl").display().to_string().replace(['/', '\\'], "%2F");
    for name in ["..%2Foutside.jsonl", "..%5Coutside.jsonl", "g.jsonl%00.jsonl", &absolute] {
        assert_eq!(server.get(&format!("/api/journals/{name}")).status, 404, "{name}");
    }
    assert_eq!(server.get(&format!("{GAME}/photos?file=..%2F..%2Foutside.png")).status, 422);

    for text in ["alias snap = photo outside.png", "note Here"] {
        assert_eq!(server.enter(text).status, 200);
    }
    let refused = |response: Response| assert!(response.json.to_string().contains("by its path"), "{}", response.json);
    ["photo outside.png", "phot outside.png", "photo .", "snap"]
        .into_iter()
        .for_each(|text| refused(server.enter(text)));
    refused(server.post(&server.write_path("whatifs"), json!({ "entry": 3, "line": "snap" }).to_string()));
    let insertion = json!({ "entry": 2, "how": "insert", "line": "photo outside.png" });
    refused(server.post(&server.write_path("corrections"), insertion.to_string()));
    assert!(!folder.path("games/g-photos").exists());

    let start = |request, body: Value| server.post(&format!("/api/journals?request={request}"), body.to_string());
    assert_eq!(start(1, json!({ "game": "../outside.toml" })).status, 422);
    let names = [2, 2, 3].map(|request| start(request, json!({ "title": "../Outside" })).json["name"].clone());
    assert_eq!(names, ["outside.jsonl", "outside.jsonl", "outside-2.jsonl"]);
    assert!(folder.path("games/outside-2.jsonl").exists());

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folder.path("outside.jsonl"), folder.path("games/link.jsonl")).unwrap();
        assert_eq!(server.get("/api/journals/link.jsonl").status, 404);
        let upload = server.write_path("photos");
        std::os::unix::fs::symlink(folder.path("settings"), folder.path("games/g-photos")).unwrap();
        assert_eq!(server.post(&upload, picture(0)).status, 422);
        assert_eq!(fs::read_dir(folder.path("settings")).unwrap().count(), 1);
    }
}

#[test]
fn serving_one_journal_hides_its_neighbours() {
    let folder = patrol();
    folder.ok("new other.jsonl");
    let server = Server::start(&folder, "g.jsonl");
    assert_eq!(server.get("/api/journals").json["journals"].as_array().unwrap().len(), 1);
    assert_eq!([GAME, "/api/journals/other.jsonl"].map(|path| server.get(path).status), [200, 404]);
    assert_eq!(server.post("/api/journals?request=1", "{}").status, 422);
}

#[test]
fn a_repeated_or_stale_write_cannot_answer_the_next_question() {
    let folder = patrol();
    let server = Server::start(&folder, ".");
    let after = server.latest();
    let tap = |request| server.post(&format!("{GAME}/lines?after={after}&request={request}"), line("1"));
    let first = tap("a");
    assert_eq!(first.json["view"]["question"]["key"], "flare");
    let written = folder.read("g.jsonl");
    assert_eq!(tap("a").json, first.json);
    let stale = tap("b");
    assert_eq!((stale.status, &stale.json["error"]["kind"]), (409, &json!("stale")));
    assert_eq!(server.post(&format!("{GAME}/lines?request=c"), line("1")).status, 400);
    assert_eq!(folder.read("g.jsonl"), written);
}

#[cfg(unix)]
#[test]
fn an_entry_made_while_a_write_waits_for_the_lock_makes_it_stale() {
    let folder = patrol();
    let before = folder.read("g.jsonl");
    folder.write("copy.jsonl", &before);
    folder.ok("do copy.jsonl 1");
    let server = Server::start(&folder, ".");
    let request = format!("POST {}", server.write_path("lines"));

    // A shared lock lets the server read, so a check made before its own lock would pass.
    let mut file = File::options().read(true).append(true).open(folder.path("g.jsonl")).unwrap();
    file.lock_shared().unwrap();
    let waiting = server.send(&request, &[], line("5").as_bytes());
    thread::sleep(Duration::from_millis(300));
    file.write_all(&folder.read("copy.jsonl")[before.len()..]).unwrap();
    drop(file);
    assert_eq!(receive(waiting).status, 409);
    assert_eq!(folder.read("g.jsonl"), folder.read("copy.jsonl"));
}

#[test]
fn a_waiting_page_hears_of_the_terminals_entry_and_of_a_replaced_file() {
    let folder = patrol();
    let server = Server::start(&folder, ".");
    let waiting = server.send(&format!("GET {GAME}/next?after={}", server.latest()), &[], b"");
    folder.play("7");
    assert_eq!(receive(waiting).json["digest"], folder.show()["digest"]);
    folder.ok("new other.jsonl --title Replaced");
    fs::rename(folder.path("other.jsonl"), folder.path("g.jsonl")).unwrap();
    assert_eq!(server.get(GAME).json["title"], "Replaced");
}

#[test]
fn a_page_is_told_what_its_file_has_lost_and_writes_nothing_that_was_meant_for_that() {
    for is_another_game in [false, true] {
        let folder = patrol();
        folder.ok("new other.jsonl");
        let replacement = folder.read(if is_another_game { "other.jsonl" } else { "g.jsonl" });
        let server = Server::start(&folder, ".");
        assert_eq!(server.enter("7").status, 200);
        let (whole, upload) = (folder.read("g.jsonl"), server.write_path("photos"));
        folder.write("g.jsonl", &replacement);
        assert_eq!(server.post(&upload, picture(1000)).json["error"]["kind"], "stale");
        assert_eq!((folder.read("g.jsonl"), folder.read("g-kept-1.jsonl")), (replacement, whole));
        assert!(server.get(GAME).json["warnings"][0].as_str().unwrap().ends_with("kept in g-kept-1.jsonl"));
        fs::remove_file(folder.path("g-kept-1.jsonl")).unwrap();
        assert_eq!(server.get(GAME).json["warnings"], json!([]));
    }
}

#[test]
fn a_phone_photo_fits_and_stays_where_it_was_sent_but_a_larger_upload_is_refused() {
    let folder = patrol();
    let server = Server::start(&folder, ".");
    let upload = server.write_path("photos") + "&caption=The%20trench";
    folder.play("7");
    assert_eq!(server.post(&upload, vec![0; 40_000_001]).status, 413);
    assert_eq!(server.post(&upload, "no picture").status, 422);
    assert_eq!(server.post(&upload, picture(12_000_000)).json["reply"], "Photo added at entry 4.");
    assert_eq!(folder.log().pop().unwrap()["events"][0]["data"]["caption"], "The trench");
}

#[test]
fn play_goes_on_during_a_long_odds_run() {
    let folder = patrol();
    let server = Server::start(&folder, ".");
    let mut odds = server.send(&format!("GET {GAME}/odds?games=100000"), &[], b"");
    thread::sleep(Duration::from_millis(100));
    assert_eq!(server.enter("7").status, 200);
    odds.set_nonblocking(true).unwrap();
    assert_eq!(odds.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn odds_and_reports_are_those_of_the_command_line() {
    let folder = patrol();
    let server = Server::start(&folder, ".");
    let printed = folder.json("odds g.jsonl -n 40 --json");
    assert_eq!(server.get(&format!("{GAME}/odds?games=40")).json["sides"][0]["chance"], printed["chances"]["british"]);
    let report = server.get(&format!("{GAME}/report?format=bbcode&quick=true")).json;
    assert_eq!(report["text"].as_str().unwrap().trim(), folder.ok("report g.jsonl --format bbcode --quick").trim());
}
