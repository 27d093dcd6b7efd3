//! Talks to the user's other programs: the clipboard and the browser.

pub mod clipboard;
pub mod http;
