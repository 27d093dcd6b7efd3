//! Property tests of the HTML reader. `tests/cli/html.rs` has the pages by example.

use super::*;
use engine::basics::random::Random;

/// The two headings, and what stands before and after each line of data.
const SITES: [[&str; 4]; 5] = [
    ["<h2>예제 입력 N <button>복사</button></h2>", "<h2>예제 출력 N</h2>", "", "\n"],
    ["<h3>Sample Input N</h3><div>Copy</div>", "<H3>Sample Output N</H3>", "", "\r\n"],
    ["<h3>入力例 N</h3><section>", "<h3>出力例 N</h3><section>", "<li><span>", "</span></li>"],
    ["<div class=title>Input</div>", "<div class='title'>Output</div>", "", "<br />"],
    ["<div class=title>Input</div>", "<div class=title>Output</div>", "<div>", "</div>"],
];
const NOISE: [&str; 4] = [
    "<p>3 + 4 = 7</p>",
    "<!-- <h2>예제 입력 9</h2><pre>9</pre> -->",
    "<script>'<h2>예제 입력 9</h2><pre>9</pre>'</script>",
    "<h3>Input</h3><pre>N</pre>",
];

fn any_data(random: &mut Random) -> String {
    let scraps =
        ["1", " ", "\n", "\t", "<b>", "&lt;", "가", "It ends.", "\n---\n", "\n예제 출력 1\n"];
    random.text(&scraps, 6) + "1\n"
}

fn any_page(random: &mut Random) -> (String, Vec<Sample>) {
    let [input_heading, output_heading, before, after] = random.pick(&SITES);
    let (mut page, mut samples) = (String::from("<html>"), Vec::new());
    for number in 1..=random.below(3) + 1 {
        let (input, output) = (any_data(random), any_data(random));
        for (heading, data) in [(input_heading, &input), (output_heading, &output)] {
            page += &heading.replace('N', &number.to_string());
            page += "<pre style=\"a: '>'\">\n";
            for line in data.lines() {
                page.extend([before, &line.replace('&', "&amp;").replace('<', "&#x3c;"), after]);
            }
            page.extend(["</pre>", &random.text(&NOISE, 2)]);
        }
        samples.push(Sample { official: Some(number), input, output: Some(output) });
    }
    (page, samples)
}

#[test]
fn a_rendered_page_parses_back() {
    let mut random = Random::new(15);
    for _ in 0..1000 {
        let (page, samples) = any_page(&mut random);
        assert_eq!(
            parse(page.as_bytes(), &Expected::Text).expect(&page).samples,
            samples,
            "{page}"
        );
    }
}

#[test]
fn a_page_cut_anywhere_is_refused_or_gives_whole_samples() {
    let mut random = Random::new(16);
    let mut accepted = 0;
    for _ in 0..2000 {
        let (page, samples) = any_page(&mut random);
        let places: Vec<usize> = page.char_indices().map(|(place, _)| place).collect();
        let start = &page[..random.pick(&places)];
        if let Ok(Some(paste)) = from_html(start.as_bytes(), &Expected::Text, false) {
            assert!(samples.starts_with(&paste.samples), "{start}");
            accepted += 1;
        }
    }
    assert!(accepted > 200, "{accepted}");
}
