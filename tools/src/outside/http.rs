//! Just enough of HTTP/1.1 to take one POST a connection, within bounds of time and size.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use engine::basics::units::Bytes;

const PATIENCE: Duration = Duration::from_secs(10);
const HEAD_LIMIT: Bytes = Bytes::kb(64);

#[derive(Clone, Copy)]
pub struct StatusLine(&'static str);
pub const OK: StatusLine = StatusLine("200 OK");
pub const BAD_REQUEST: StatusLine = StatusLine("400 Bad Request");
pub const FORBIDDEN: StatusLine = StatusLine("403 Forbidden");
pub const WRONG_METHOD: StatusLine = StatusLine("405 Method Not Allowed");
pub const CONFLICT: StatusLine = StatusLine("409 Conflict");
pub const WRONG_TYPE: StatusLine = StatusLine("415 Unsupported Media Type");
const NO_LENGTH: StatusLine = StatusLine("411 Length Required");
const TOO_LARGE: StatusLine = StatusLine("413 Content Too Large");

pub struct Refusal(pub StatusLine, pub String);

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self(BAD_REQUEST, format!("it stalled or was not HTTP ({error})"))
    }
}

pub struct Request<'a> {
    pub method: String,
    headers: Vec<(String, String)>,
    rest: BufReader<Timed<'a>>,
}

impl<'a> Request<'a> {
    /// Reads as far as the body.
    pub fn read(stream: &'a TcpStream) -> Result<Self, Refusal> {
        let mut rest = BufReader::new(Timed { stream, deadline: Instant::now() + PATIENCE });
        let mut lines = rest.by_ref().take(HEAD_LIMIT.0).lines();
        let mut next = || lines.next().unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()));
        let malformed = || Refusal(BAD_REQUEST, "it was not HTTP".into());
        let first = next()?;
        let [method, _target, "HTTP/1.0" | "HTTP/1.1"] = first.split(' ').collect::<Vec<_>>()[..]
        else {
            return Err(malformed());
        };
        let mut headers = Vec::new();
        while let Some(line) = Some(next()?).filter(|line| !line.is_empty()) {
            let (name, value) = line.split_once(':').ok_or_else(malformed)?;
            headers.push((name.to_ascii_lowercase(), value.trim().to_owned()));
        }
        Ok(Self { method: method.into(), headers, rest })
    }

    pub fn header(&self, lower_case_name: &str) -> Option<&str> {
        let header = self.headers.iter().find(|(name, _)| name == lower_case_name);
        header.map(|(_, value)| value.as_str())
    }

    pub fn body(mut self, limit: Bytes) -> Result<Vec<u8>, Refusal> {
        let length = self.header("content-length").and_then(|length| length.parse().ok());
        let length = length.ok_or(Refusal(NO_LENGTH, "it has no Content-Length".into()))?;
        if Bytes(length) > limit {
            return Err(Refusal(
                TOO_LARGE,
                format!("it is over the limit of {limit}; use `add --from` for big cases"),
            ));
        }
        if self.header("expect").is_some() {
            self.rest.get_mut().stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = vec![0; length as usize];
        self.rest.read_exact(&mut body)?;
        Ok(body)
    }
}

pub fn respond(mut stream: &TcpStream, status: StatusLine, text: &str) {
    let head = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
    let response =
        format!("HTTP/1.1 {}\r\n{head}\r\nContent-Length: {}\r\n\r\n{text}", status.0, text.len());
    let _ = stream.set_write_timeout(Some(PATIENCE));
    let _ = stream.write_all(response.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write));
    // Closing with bytes unread would reset the connection, and the response might be lost.
    let _ = io::copy(&mut Timed { stream, deadline: Instant::now() + PATIENCE }, &mut io::sink());
}

/// Reads against one deadline, so a trickle of bytes cannot hold a thread.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}
