//! Japanese. It has no spaces, so a phrase may start anywhere.

use super::{Cue::*, Table};
use engine::spec::syntax::Comparison::*;

#[rustfmt::skip]
pub const PHRASES: Table = &[
    (Filler, "入力|入力される|与えられる|標準入力から|以下の形式|を|に|で|のみ|それぞれ|を満たす|について|に対して|英"),
    (And, "と|および|かつ"),
    (Or, "または|もしくは|あるいは|か|のいずれか"),
    (Of, "の"),
    (Topic, "は|が"),
    (Given, "である|です"),
    (Each, "各"),
    (All, "全て|すべて|全ての|すべての"),

    (Line, "行"),
    (From, "から"),
    (Until, "まで"),
    (Tests, "テストケース"),
    (Counted, "個"),
    (Number, "整数|値|数値|数"),
    (Real, "実数"),
    (Text, "文字列"),
    (Characters, "文字"),

    (Length, "長さ"),
    (Item, "要素"),
    (Absolute, "絶対値"),
    (Sum, "総和|合計|和"),

    (After(AtLeast), "以上"),
    (After(AtMost), "以下|超えない"),
    (After(Less), "未満"),
    (Least(1), "正整数|正の|空でない"),
    (Least(0), "非負"),
    (Alphabet("a-z"), "小文字"),
    (Alphabet("A-Z"), "大文字"),
    (Alphabet("0-9"), "数字"),
    (ConsistsOf, "からなる|から成る|で構成される"),

    (Distinct, "相異なる|互いに異なる|異なる"),
    (Same, "同じ|多重辺|重複"),
    (Never, "ない"),
    (Permutation, "順列|並べ替え|並び替え"),
    (Tree, "木"),
    (Simple, "単純"),
    (Connected, "連結"),
    (Edge, "グラフ|辺"),
    (SelfLoop, "自己ループ"),
    (Remainder(0), "偶数"),
    (Remainder(1), "奇数"),
    (Multiple, "倍数"),

    (Allows, "とは限らない|こともある"),
    (Means, "表す|表し"),
    (Guarantees, "保証"),
    (Promises, "ちょうど|存在"),
    (Unsayable, "素数"),
    (Unless, "ならば|とき|ある"),
];
