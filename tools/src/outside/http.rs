//! Just enough of HTTP/1.1 to take one POST a connection, within bounds of time and size.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use engine::basics::error::{Error, Result, bail};
use engine::basics::units::Bytes;

const PATIENCE: Duration = Duration::from_secs(10);
const HEAD_LIMIT: Bytes = Bytes::kb(64);

pub struct Request<'a> {
    pub method: String,
    headers: Vec<(String, String)>,
    rest: BufReader<Timed<'a>>,
}

impl<'a> Request<'a> {
    /// Reads as far as the body.
    pub fn read(stream: &'a TcpStream) -> Result<Self> {
        let mut rest = BufReader::new(Timed { stream, deadline: Instant::now() + PATIENCE });
        let mut lines = rest.by_ref().take(HEAD_LIMIT.0).lines();
        let mut next =
            || lines.next().unwrap_or(Err(io::ErrorKind::UnexpectedEof.into())).map_err(broken);
        let first = next()?;
        let [method, _target, "HTTP/1.0" | "HTTP/1.1"] = first.split(' ').collect::<Vec<_>>()[..]
        else {
            bail!("it was not HTTP");
        };
        let mut headers = Vec::new();
        while let line = next()?
            && !line.is_empty()
        {
            let Some((name, value)) = line.split_once(':') else { bail!("it was not HTTP") };
            headers.push((name.to_ascii_lowercase(), value.trim().to_owned()));
        }
        Ok(Self { method: method.into(), headers, rest })
    }

    pub fn header(&self, lower_case_name: &str) -> Option<&str> {
        let header = self.headers.iter().find(|(name, _)| name == lower_case_name);
        header.map(|(_, value)| value.as_str())
    }

    pub fn body(mut self, limit: Bytes) -> Result<Vec<u8>> {
        let length = self.header("content-length").and_then(|length| length.parse().ok());
        let Some(length) = length else { bail!("it has no Content-Length") };
        if Bytes(length) > limit {
            bail!("it is over the limit of {limit}; use `add --from` for big cases");
        }
        let mut body = vec![0; length as usize];
        self.rest.read_exact(&mut body).map_err(broken)?;
        Ok(body)
    }
}

fn broken(error: io::Error) -> Error {
    Error(format!("it stalled or was not HTTP ({error})"))
}

/// The extension shows no status, so every refusal has the same one, with its cause as the body.
pub fn respond(mut stream: &TcpStream, refusal: Option<&str>) {
    let (status, text) = refusal.map_or(("200 OK", ""), |cause| ("400 Bad Request", cause));
    let head = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
    let response =
        format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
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
