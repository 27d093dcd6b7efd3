//! Walks over a page's HTML once, and gives its lines and its samples. MathML, `<sup>` and `<sub>`
//! become TeX on the way.

pub mod entities;
mod samples;
mod tags;

use std::mem;

use super::headings::{self, Heading, PageKind, is_button};
use super::marked::{FORMULA, LITERAL, Line, LineKind};
use super::stated::{INTERACTIVE, SPECIAL_JUDGE};
use tags::{HtmlPiece, Tag};

/// How a saved page or a browser's copy starts, in lower case. The last is Windows' header.
const DOCUMENT_STARTS: [&str; 5] =
    ["<!doctype html", "<html", "<meta ", "<!-- saved from", "version:"];
/// Elements that lie deeper are read as their text alone.
const DEEPEST: usize = 100;
const EMPTY: [&str; 8] = ["br", "hr", "img", "meta", "link", "input", "col", "wbr"];
/// The elements that stand on lines of their own, unless they are in a cell or a formula.
const BLOCKS: &str = "div p li ul ol section header br hr pre blockquote center summary details";
const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];
const UNSEEN: [&str; 6] = ["button", "nav", "del", "annotation", "mphantom", "mjx-math"];
/// A formula's second copy, and buttons.
const UNSEEN_CLASSES: [&str; 4] = ["katex-html", "MathJax_Preview", "btn", "div-btn-copy"];
/// The TeX before each child of a MathML element.
const CHILDREN: [(&[&str], [&str; 3]); 5] = [
    (&["msub", "munder"], ["", "_", ""]),
    (&["msup"], ["", "^", ""]),
    (&["msubsup", "munderover"], ["", "_", "^"]),
    (&["mfrac"], ["\\frac", "", ""]),
    (&["msqrt"], ["\\sqrt", "", ""]),
];

#[derive(Default)]
pub struct Page {
    pub lines: Vec<Line>,
    /// The data under each sample's heading. It is missing if the HTML ends inside it.
    halves: Vec<(Heading, Option<String>)>,
    /// Empty unless the markup names it.
    pub title: String,
    /// BOJ's labels beside the title, as it words them.
    pub badges: String,
}

pub fn is_markup(text: &str) -> bool {
    text.trim_start().starts_with('<')
        || text.starts_with("Version:")
            && text.lines().take(3).any(|line| line.starts_with("StartHTML:"))
}

/// More than a few tags, which could be a problem's input.
pub fn is_document(text: &str) -> bool {
    let start = text.trim_start().chars().take(20).collect::<String>().to_lowercase();
    is_markup(text) && DOCUMENT_STARTS.iter().any(|known| start.starts_with(known))
}

pub fn read(html: &str, is_from_clipboard: bool) -> Page {
    let is_copy = is_from_clipboard || html.starts_with("Version:") || html.starts_with("<meta ");
    let has_copytext = html.contains("mjx-copytext");
    let mut reader = Reader { is_copy, has_copytext, ..Reader::default() };
    // Windows puts a header before the markup.
    reader.read(&html[html.find('<').unwrap_or(0)..]);
    reader.end_line();
    reader.page
}

impl Page {
    /// What a browser shows, without the `<pre>` blocks.
    pub fn text(&self) -> String {
        let lines = self.lines.iter().filter(|line| line.kind != LineKind::Block);
        lines.map(|line| line.shown() + "\n").collect()
    }
}

/// What an element's content is. Its children inherit that.
#[derive(Clone, Copy, Default)]
struct Context {
    kind: LineKind,
    depth: usize,
    is_unseen: bool,
    is_formula: bool,
    /// The formula is written in symbols, so a brace is no TeX.
    is_symbols: bool,
    is_literal: bool,
    is_cell: bool,
    is_title: bool,
    /// On Codeforces, this tells a sample's `Input` from the statement's.
    has_title_class: bool,
}

struct Element {
    name: String,
    context: Context,
    /// What its end adds to the line.
    closing: String,
    before_children: &'static [&'static str],
}

#[derive(Default)]
struct Reader {
    page: Page,
    line: String,
    open: Vec<Element>,
    /// The last line, if it was a sample's heading.
    heading: Option<Heading>,
    tables: usize,
    is_copy: bool,
    /// BOJ puts each formula's TeX beside its MathML.
    has_copytext: bool,
}

impl Reader {
    fn read(&mut self, html: &str) {
        let mut pieces = tags::pieces(html);
        while let Some(piece) = pieces.next() {
            if let HtmlPiece::Open(tag) = &piece {
                self.break_at(tag);
            }
            match piece {
                HtmlPiece::Open(tag) if tag.is("pre") && self.heading.is_some() => {
                    let data = samples::preformatted(&mut pieces, self.is_copy);
                    self.page.halves.extend(self.heading.take().map(|heading| (heading, data)));
                }
                HtmlPiece::Open(tag) => self.open(&tag),
                HtmlPiece::Close(tag) => self.close(&tag),
                HtmlPiece::Text(text) => self.add_text(&entities::decode(text)),
            }
        }
    }

    fn context(&self) -> Context {
        self.open.last().map(|element| element.context).unwrap_or_default()
    }

    fn add_text(&mut self, text: &str) {
        let context = self.context();
        if context.is_title {
            self.page.title += text;
        }
        if context.is_unseen {
            return;
        }
        let text = text.replace([FORMULA, LITERAL], "").replace('\t', " ");
        let is_word = text.len() > 1 && text.chars().all(|c| c.is_ascii_alphabetic());
        self.line += &match self.open.last().map(|element| element.name.as_str()) {
            Some("mi" | "mo") if is_word => format!("\\{text} "),
            _ if context.is_symbols => {
                text.replace('{', "\\{").replace('}', "\\}").replace('&', "\\&").replace('\n', " ")
            }
            _ if context.kind == LineKind::Block && !context.is_formula => text,
            _ => text.replace('\n', " "),
        };
    }

    fn open(&mut self, tag: &Tag) {
        let mut context = self.context();
        self.tables += usize::from(tag.is("table"));
        if tag.is_one_of(&["td", "th"]) {
            self.line.push('\t');
        } else if tag.has("class", "problem-label-spj") {
            self.page.badges += SPECIAL_JUDGE;
        } else if tag.has("class", "problem-label-interactive") {
            self.page.badges += INTERACTIVE;
        }
        if tag.is_one_of(&EMPTY) || self.open.len() >= DEEPEST {
            return;
        }
        // BOJ and Programmers give the title a `<span>` of its own.
        context.is_title |= tag.is("span")
            && self.page.title.is_empty()
            && (tag.has("id", "problem_title") || tag.has("class", "challenge-title"));
        context.has_title_class |= tag.has("class", "title");
        context.is_unseen |=
            tag.is_one_of(&UNSEEN) || UNSEEN_CLASSES.iter().any(|class| tag.has("class", class));
        context.is_unseen |= self.has_copytext && tag.is("mjx-assistive-mml");
        let mathml = if context.is_formula { None } else { tag.value("data-mathml") };
        let closing = if context.is_unseen { String::new() } else { self.enter(tag, &mut context) };
        let children = CHILDREN.iter().find(|(names, _)| tag.is_one_of(names));
        let before_children = children.map_or(&[][..], |(_, before)| before);
        let (name, index) = (tag.name.to_ascii_lowercase(), self.open.len());
        self.open.push(Element { name, context, closing, before_children });
        // MathJax 2 has the formula in an attribute, and its looks in the content.
        if let Some(mathml) = mathml {
            self.read(&entities::decode(mathml).replace("data-mathml", ""));
            if let Some(element) = self.open.get_mut(index) {
                element.context.is_unseen = true;
            }
        }
    }

    /// Writes what the element starts with, and returns what it ends with.
    fn enter(&mut self, tag: &Tag, context: &mut Context) -> String {
        let mut closing = String::new();
        let parent = self.open.last_mut();
        let before = parent.and_then(|parent| parent.before_children.split_off_first());
        let mut wrap = |start: &str, end: &str| {
            self.line += start;
            closing.insert_str(0, end);
        };
        if let Some(before) = before {
            wrap(&format!("{before}{{"), "}");
        }
        context.is_symbols |= tag.is("math") || tag.has("class", "tex-span");
        let is_formula = tag.is("var") || context.is_symbols || tag.value("data-mathml").is_some();
        let is_literal = tag.is_one_of(&["code", "tt", "kbd", "samp"])
            || tag.has("class", "tex-font-style-tt")
            || tag.has("mathvariant", "monospace");
        if is_formula && !context.is_formula && !context.is_literal {
            context.is_formula = true;
            wrap(&FORMULA.to_string(), &FORMULA.to_string());
        } else if is_literal && context.is_formula {
            wrap("\\texttt{", "}");
        } else if is_literal && !context.is_literal && context.kind != LineKind::Block {
            context.is_literal = true;
            wrap(&LITERAL.to_string(), &LITERAL.to_string());
        }
        match tag.name.to_ascii_lowercase().as_str() {
            "sup" => wrap("^{", "}"),
            "sub" => wrap("_{", "}"),
            "mtext" => wrap("\\text{", "}"),
            "mspace" | "mtd" => wrap("\\ ", ""),
            "ul" | "ol" => context.depth += 1,
            "pre" if !context.is_cell => context.kind = LineKind::Block,
            "td" | "th" => context.is_cell = true,
            "q" => wrap("\"", "\""),
            _ if tag.is_one_of(&HEADINGS) || tag.has("class", "section-title") => {
                context.kind = LineKind::Heading;
            }
            _ => {}
        }
        closing
    }

    fn close(&mut self, tag: &Tag) {
        let Some(index) = self.open.iter().rposition(|element| tag.is(&element.name)) else {
            return;
        };
        for element in self.open[index..].iter().rev() {
            self.line += &element.closing;
        }
        if tag.is("pre") && self.context().kind == LineKind::Block {
            self.end_line();
        }
        self.break_at(tag);
        self.open.truncate(index);
    }

    fn break_at(&mut self, tag: &Tag) {
        let context = self.context();
        let is_row = tag.is_one_of(&["tr", "table"]);
        let is_block = is_row || BLOCKS.split(' ').any(|name| tag.is(name));
        // Even an element that was never closed does not swallow a heading.
        if tag.is_one_of(&HEADINGS) {
            self.end_line();
        } else if is_block && !context.is_unseen && !context.is_formula {
            if context.kind == LineKind::Block {
                self.line.push('\n');
            } else if !is_row && (context.is_literal || context.is_cell) {
                self.line.push(' ');
            } else {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let Context { depth, kind, has_title_class, .. } = self.context();
        let text = mem::take(&mut self.line);
        let is_row = text.trim_start_matches(' ').starts_with('\t');
        let line =
            Line { text, depth, kind: if is_row { LineKind::Row(self.tables) } else { kind } };
        let shown = line.shown();
        if !shown.is_empty() && !is_button(&shown) {
            self.heading = headings::of_sample(&shown, 0)
                .filter(|heading| heading.page != PageKind::Codeforces || has_title_class);
            self.page.lines.push(line);
        }
    }
}
