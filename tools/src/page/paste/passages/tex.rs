//! TeX to plain symbols. The braces of powers and subscripts stay.

use crate::page::paste::marked::LITERAL;

/// Each symbol, and the commands that give it.
const SYMBOLS: [(&str, &str); 27] = [
    ("≤", "le leq leqq leqslant"),
    ("≥", "ge geq geqq geqslant"),
    ("<", "lt"),
    (">", "gt"),
    ("≠", "ne neq"),
    ("*", "times cdot ast"),
    ("…", "dots ldots cdots vdots ddots dotsb dotsc dotsm"),
    ("∑", "sum"),
    ("∏", "prod"),
    ("∈", "in"),
    ("∉", "notin"),
    ("|", "vert lvert rvert mid"),
    ("{", "lbrace"),
    ("}", "rbrace"),
    ("[", "lbrack"),
    ("]", "rbrack"),
    ("⌊", "lfloor"),
    ("⌋", "rfloor"),
    ("→", "to rightarrow"),
    ("⇒", "implies Rightarrow"),
    ("⊕", "oplus"),
    ("≡", "equiv"),
    ("±", "pm"),
    ("~", "sim"),
    ("l", "ell"),
    (" ", ", ; : \\ quad qquad enspace thinspace space hspace"),
    (
        "",
        "! ( ) left right big Big bigl bigr Bigl Bigr displaystyle textstyle limits rm bf it tt sf \
         small large mathrm mathit mathbf mathsf mathbb mathcal mathbin boldsymbol bm operatorname \
         underline color textcolor begin end",
    ),
];
/// Their first argument is not shown.
const WITH_SETTING: [&str; 5] = ["hspace", "color", "textcolor", "begin", "end"];
/// Their argument's spaces count.
const TEXTS: [&str; 6] = ["text", "textrm", "textbf", "textit", "textsf", "mbox"];
/// Groups that lie deeper are read as their symbols alone.
const DEEPEST: usize = 50;
/// A space only between two letters or digits.
const GAP: char = '\u{3}';

pub fn plain(tex: &str) -> String {
    let tex = tex.replace(GAP, "");
    let mut reader = Reader { rest: &tex, depth: 0, is_text: false };
    let mut symbols = String::new();
    while !reader.rest.is_empty() {
        symbols += &reader.item();
    }
    let mut plain = String::new();
    for piece in symbols.split(GAP) {
        if plain.ends_with(char::is_alphanumeric) && piece.starts_with(char::is_alphanumeric) {
            plain.push(' ');
        }
        plain += piece;
    }
    plain
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
    is_text: bool,
}

impl<'a> Reader<'a> {
    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn take_one(&mut self) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.chars().next().map_or(0, char::len_utf8));
        taken
    }

    /// A symbol, a group, or a command with its arguments.
    fn item(&mut self) -> String {
        self.depth += 1;
        let item = match self.take_one() {
            _ if self.depth > DEEPEST => String::new(),
            "\\" => self.command(),
            "{" => self.group(),
            script @ ("^" | "_") if !self.is_text => format!("{script}{{{}}}", self.script()),
            "~" | "&" => " ".into(),
            "}" => String::new(),
            space if space.trim().is_empty() && !self.is_text => {
                let starts_word = |c: char| c.is_ascii_digit() || !c.is_ascii();
                if self.rest.starts_with(starts_word) { GAP.into() } else { String::new() }
            }
            symbol => symbol.into(),
        };
        self.depth -= 1;
        item
    }

    fn group(&mut self) -> String {
        let mut group = String::new();
        while !self.rest.is_empty() && !self.rest.starts_with('}') {
            group += &self.item();
        }
        self.take_one();
        group
    }

    fn argument(&mut self) -> String {
        self.take(char::is_whitespace);
        if self.rest.starts_with('}') { String::new() } else { self.item() }
    }

    /// Who writes `10^18` means the whole number.
    fn script(&mut self) -> String {
        self.take(char::is_whitespace);
        match self.take(|c| c.is_ascii_digit()) {
            "" => self.argument().trim_matches([GAP, ' ']).into(),
            number => number.into(),
        }
    }

    fn text(&mut self) -> String {
        let was_text = std::mem::replace(&mut self.is_text, true);
        let text = self.argument();
        self.is_text = was_text;
        text
    }

    fn command(&mut self) -> String {
        let name = match self.take(|c| c.is_ascii_alphabetic()) {
            "" => self.take_one(),
            name => name,
        };
        if WITH_SETTING.contains(&name) {
            self.argument();
        }
        let symbol = SYMBOLS.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
        match (name, symbol) {
            (_, Some(&(symbol, _))) => symbol.into(),
            ("frac" | "dfrac" | "tfrac", _) => {
                format!("({})/({})", self.argument(), self.argument())
            }
            ("sqrt", _) => format!("{GAP}sqrt({})", self.argument()),
            ("pmod", _) => format!(" (mod {})", self.argument()),
            ("bmod", _) => format!("{GAP}mod{GAP}"),
            ("not", _) => match self.argument().as_str() {
                "=" => "≠".into(),
                "∈" => "∉".into(),
                other => format!("{GAP}not{GAP}{other}"),
            },
            ("texttt" | "mathtt", _) => {
                format!("{LITERAL}{}{LITERAL}", self.text().replace(LITERAL, ""))
            }
            _ if TEXTS.contains(&name) => self.text(),
            _ => format!("{GAP}{name}{GAP}"),
        }
    }
}
