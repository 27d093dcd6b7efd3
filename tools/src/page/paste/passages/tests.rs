use super::Statement;
use crate::page::paste::html;
use engine::basics::random::Random;

/// Each passage as its section's first letter, its depth and its text.
fn listed(statement: &Statement) -> Vec<String> {
    let passages = statement.passages.iter().map(|passage| {
        let section = format!("{:?}", passage.section);
        let block = if passage.is_block { "block " } else { "" };
        format!("{}{} {block}{}", &section[..1], passage.depth, passage.text)
    });
    passages.collect()
}

fn from_html(source: &str) -> Statement {
    Statement::from_lines(&html::read(source, false).lines)
}

fn paragraph(html: &str) -> String {
    from_html(&format!("<p>{html}</p>")).passages.remove(0).text
}

#[test]
fn a_formula_has_one_spelling_whatever_its_source() {
    let mathml = "<math><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo><mn>2</mn><mo>⋅</mo>\
                  <msup><mn>10</mn><mrow><mn>18</mn></mrow></msup></math>";
    let escaped = mathml.replace('<', "&lt;");
    for source in [
        r"<var>a _ i \leqq 2 \times 10^{18}</var>",
        r"$a_i &lt;= 2 × 10^{18}$",
        r"$$$a_{i} \le 2 \cdot 10^{18}$$$",
        r"\(a_i≦2\times10^{18}\)",
        "<span class=tex-span><i>a</i><sub>i</sub>\u{2009}≤\u{2009}2·10<sup>18</sup></span>",
        &format!("<var>{mathml}<span class=katex-html><span>ai</span>≤2⋅1018</span></var>"),
        &format!("<span data-mathml=\"{escaped}\"><nobr>ai≤2⋅1018</nobr>{mathml}</span>"),
        &format!("<mjx-assistive-mml>{mathml}</mjx-assistive-mml>"),
        &format!(
            "<mjx-assistive-mml>{mathml}</mjx-assistive-mml>\
             <span class=mjx-copytext>$a_i \\le 2 * 10^{{18}}$</span>"
        ),
    ] {
        assert_eq!(paragraph(source), "$a_i≤2*10^18$", "{source}");
    }
}

#[test]
fn commands_signs_and_numbers_are_spelled_plainly() {
    for (source, expected) in [
        (r"$\frac{N(N-1)}2 \ne \min(A_{i,j}, 2^{N-1})$", "$(N(N-1))/(2)≠min(A_{i,j},2^{N-1})$"),
        (r"$\mathrm{query}_1\ \ldots\ \lvert S\rvert \odd x$", "$query_1 … |S|odd x$"),
        (r"$c \in \{\texttt{a}, \texttt{..}\}$ or $\texttt{-}$", "$c∈{`a`,`..`}$ or `-`"),
        (r"$100\,000$ $100{,}000$ 2,500 and 100 000", "$100000$ $100000$ 2500 and 100000"),
        (r"1,2,100 $[1, 100]$ $1≤a≤9,100≤b$", "1,2,100 $[1,100]$ $1≤a≤9,100≤b$"),
        ("N ≤ 1,000, 100 ≤ M ＜ 10⁹", "N ≤ 1000, 100 ≤ M < 10^9"),
        ("$5 or $6,&nbsp;a\u{200B}b\u{1B} <code>$...</code>", "＄5 or ＄6, ab `＄...`"),
    ] {
        assert_eq!(paragraph(source), expected);
    }
}

#[test]
fn only_the_english_story_input_and_limits_are_kept() {
    let html = "<h3>問題文</h3><p>足す。</p><h3>制約</h3><p>整数</p><h3>入力例 1</h3><pre>1</pre>\
        <p>Score: 1</p><h3>Problem Statement</h3><p>Add.<br>Be quick.</p>\
        <h3>Constraints</h3><ul><li>Small<ul><li>and odd</li></ul></li></ul>\
        <h3>Partial Score</h3><p>Smaller</p>\
        <h3>Input</h3><pre><var>N</var> <var>K</var>\n:\n<var>A_N</var>\n</pre>\
        <h3>Output</h3><p>The sum</p><h3>Sample Input 1</h3><pre>1</pre><p>Input</p><p>1</p>";
    assert_eq!(
        listed(&from_html(html)),
        ["S0 Add.", "S0 Be quick.", "L1 Small", "L2 and odd", "I0 block $N$ $K$\n…\n$A_N$"]
    );
}

#[test]
fn atcoders_doubled_formulas_are_undone() {
    let text = "Problem Statement\nTake \nN\nN cards.\n\nConstraints\n\
        A\ni\n≤\n10\n10\nA \ni\n\n ≤10 \n10\n \n\
        M\n≠\nN\n2\nM\n\u{E020}\n= \n2\nN\n\n \n\
        ∑\ni\n=\n1\nN\nA\n<\n9\ni=1\n∑\nN\n\n A<9\n\
        Input\nInput comes so:\n\nN\nN \nM\nM\nA\n1\nA \n1\n\n  \n…\n…\nOutput\nA card.\n";
    assert_eq!(
        listed(&Statement::from_text(text)),
        [
            "S0 Take $N$ cards.",
            "L0 $A_i≤10^10$",
            "L0 $M≠(N)/(2)$",
            "L0 $∑_{i=1}^NA<9$",
            "I0 Input comes so:",
            "I0 block $N$ $M$\n$A_1$ $…$",
        ]
    );
}

#[test]
fn a_format_with_each_formula_once_is_one_block() {
    for format in
        ["N K\nC_1\n:\nC_N", "N M K\nx_1 … x_K\nl_1 r_1\n:\nl_M r_M", "N\nA_{1, 1}…A_{1,N}"]
    {
        let text = format!("Constraints\nInput\nIt has this format:\n\n{format}\nOutput\n");
        let block = format!("I0 block {}", format.replace(':', "…"));
        assert_eq!(listed(&Statement::from_text(&text)), ["I0 It has this format:", &block]);
    }
}

#[test]
fn a_lost_power_is_restored_or_left_open() {
    let text = "Room 109 is free.\n\nInput\nRead n\n (1≤n≤2⋅105\n), x ≤ 230, y ≤ 1000 and $105$.\n";
    let statement = Statement::from_text(text);
    assert_eq!(
        listed(&statement),
        ["S0 Room ? is free.", "I0 Read n (1≤n≤2*10^5), x ≤ ?, y ≤ 1000 and $105$."]
    );
    assert_eq!(statement.repairs[1], "`105` was read as 10^5");
    assert_eq!(statement.repairs.len(), 3);
}

#[test]
fn markdown_is_read() {
    let text = "## 문제 설명\n**더합니다.**\n\n---\n### [제한 사항]\n- `n` ≤ 10<sup>5</sup>\n  - 홀수\n\
        ## 입력\n```\nn\nk\n```\n## 입출력 예\n| n |\n";
    assert_eq!(
        listed(&Statement::from_text(text)),
        ["S0 더합니다.", "L1 `n` ≤ 10^5", "L2 홀수", "I0 block n\nk"]
    );
}

#[test]
fn any_paste_gives_clean_passages() {
    let pieces = "<p>|</p>|<pre>|</pre>|<var>|</var>|<code>|</code>|<math>|<msub>|<mi>|</mi>|<sup>|\
        <ul>|<td>|<br>|<i data-mathml='&lt;math>&lt;/i>'>|$|$$$|\\(|\\)|\\|\\frac|\\texttt|{|}|^|_|`|\
        ```\n|\n| \n|\n |\n\n |Constraints\n|Input\n|105|000|,| |N|가|²|≤|\u{1}|\u{2}|\u{3}|&#27;|\u{A0}";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut random = Random::new(19);
    let mut pastes: Vec<String> = (0..2000).map(|_| random.text(&pieces, 40)).collect();
    pastes.extend(["<b>", "{", "\\frac", "^"].map(|deep| format!("<var>{}", deep.repeat(20_000))));
    for paste in pastes {
        let both = [from_html(&paste), Statement::from_text(&paste)];
        for passage in both.iter().flat_map(|statement| &statement.passages) {
            let is_odd =
                |c: char| c.is_control() && !(c == '\n' && passage.is_block) || c == '\u{A0}';
            assert!(!passage.text.is_empty() && !passage.text.contains(is_odd), "{paste:?}");
            assert_eq!(passage.text.matches('$').count() % 2, 0, "{paste:?}");
        }
    }
}
