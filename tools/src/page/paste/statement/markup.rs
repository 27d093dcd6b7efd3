//! HTML to lines. MathML, `<sup>` and `<sub>` become TeX on the way.

use std::mem;

use super::{FORMULA, LITERAL, Line, LineKind};
use crate::page::paste::entities;
use crate::page::paste::html::BLOCKS;
use crate::page::paste::tags::{self, HtmlPiece, Tag};

/// Elements that lie deeper are read as their text alone.
const DEEPEST: usize = 100;
const EMPTY: [&str; 8] = ["br", "hr", "img", "meta", "link", "input", "col", "wbr"];
const MORE_BLOCKS: [&str; 7] = ["br", "hr", "pre", "blockquote", "center", "summary", "details"];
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

pub fn lines(html: &str) -> Vec<Line> {
    let mut reader = Reader { has_copytext: html.contains("mjx-copytext"), ..Reader::default() };
    reader.read(html);
    reader.end_line();
    reader.lines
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
    lines: Vec<Line>,
    line: String,
    open: Vec<Element>,
    /// BOJ puts each formula's TeX beside its MathML.
    has_copytext: bool,
}

impl Reader {
    fn read(&mut self, html: &str) {
        for piece in tags::pieces(html) {
            match piece {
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
        if context.is_unseen {
            return;
        }
        let text = text.replace([FORMULA, LITERAL], "");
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
        self.break_at(tag);
        if tag.is_one_of(&EMPTY) || self.open.len() >= DEEPEST {
            return;
        }
        context.is_unseen |=
            tag.is_one_of(&UNSEEN) || UNSEEN_CLASSES.iter().any(|class| tag.has("class", class));
        context.is_unseen |= self.has_copytext && tag.is("mjx-assistive-mml");
        let mathml = tag.value("data-mathml").filter(|_| !context.is_formula);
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
            "pre" => context.kind = LineKind::Block,
            "td" | "th" => {
                context.is_cell = true;
                wrap(" ", " ");
            }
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
        if tag.is("pre") {
            self.end_line();
        }
        self.break_at(tag);
        self.open.truncate(index);
    }

    fn break_at(&mut self, tag: &Tag) {
        let context = self.context();
        let is_block = tag.is_one_of(&BLOCKS) || tag.is_one_of(&MORE_BLOCKS);
        if !is_block || context.is_unseen || context.is_formula {
            return;
        }
        if context.kind == LineKind::Block {
            self.line.push('\n');
        } else if context.is_literal || context.is_cell && !tag.is_one_of(&["tr", "table"]) {
            self.line.push(' ');
        } else {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        let Context { depth, kind, .. } = self.context();
        let text = mem::take(&mut self.line);
        if !text.trim().is_empty() {
            self.lines.push(Line { text, depth, kind });
        }
    }
}
