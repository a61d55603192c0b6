//! Expressions: their agreement with plain JSONata, our functions, and the limits.

use itertools::iproduct;
use jsonata_core::value::JValue;
use serde_json::{Value, json};

use super::{assert_has, clean, refusal, table, try_map};

fn computing(expression: &str) -> String {
    table(&json!({"to": "r", "compute": expression, "optional": true}).to_string())
}

/// Short cuts and metering must change no result, nor whether there is one.
#[track_caller]
fn assert_plain(expression: &str) {
    let record = json!({"s": "a-b", "e": "", "n": 3, "z": 0, "t": true, "u": null, "l": [1, 3, 3],
        "w": " 1.5 é  Ü ", "d": "12", "p": {"k": "x"}, "o": [{"k": "x", "v": 1}, {"k": "y", "v": 2}]});
    let tree = jsonata_core::parser::parse(expression).unwrap();
    let plain =
        jsonata_core::evaluator::Evaluator::new().evaluate(&tree, &JValue::from(record.clone()));
    let plain =
        plain.ok().map(|it| serde_json::from_str::<Value>(&it.to_json_string().unwrap()).unwrap());
    let mapped = try_map(&computing(expression), json!([record])).unwrap();
    let ours = mapped.diagnostics.is_empty().then(|| json!(mapped.items)[0]["r"].clone());
    assert_eq!(ours, plain, "{expression}");
}

#[test]
fn native_tests_agree_with_jsonata() {
    let operands =
        ["s", "e", "n", "z", "t", "u", "l", "p", "p.k", "o.k", "no", "3", "'x'", "[3, 'x']"];
    for (left, op, right) in
        iproduct!(operands, ["=", "!=", "<", ">=", "and", "or", "in", "&"], operands)
    {
        assert_plain(&format!("{left} {op} {right}"));
    }
}

#[test]
fn native_and_prepared_calls_agree_with_jsonata() {
    let subjects = ["s", "e", "w", "d", "n", "t", "u", "l", "p", "o.k", "no", "[]", "l[1]", "s[0]"];
    let calls = r"exists() | not() | length() | trim() | uppercase() | lowercase() | number()
        | contains('-') | contains(/A|é/i) | substringBefore('-') | substringAfter('') | join()
        | join('+') | split('') | split('-') | split(/\s+/) | split('-', 1) | match(/(x)?(\w)/)
        | match(/b/) | match(/\w/, 1) | replace('-', '$1') | replace('', 'x') | replace(/x*/, '!')
        | replace(/(\w)-(\w)/, '$2$1$$') | pad(-6) | pad(12, 'é#') | pad(2, '')
        | pad(n + 5) | join(s) | split(p.k) | replace(s, d) | replace('b', no) | formatInteger('w')";
    for (subject, call) in iproduct!(subjects, calls.split(" | ").map(str::trim)) {
        assert_plain(&format!("{subject} ~> ${call}"));
        assert_plain(&format!("{subject}.${call}"));
        let first =
            if call.ends_with("()") { format!("({subject}") } else { format!("({subject}, ") };
        assert_plain(&format!("${}", call.replacen('(', &first, 1)));
    }
    for subject in subjects {
        assert_plain(&format!("{subject} ? l[5] : -1"));
    }
}

#[test]
fn metered_expressions_agree_with_jsonata() {
    let expressions =
        "$pad(s, -7, '#') | s.$pad(7) | s ~> $pad(5) ~> $uppercase() | $join(o.k, ',')
        | $join(no) | $replace(s, /-(.)/, '$1', 1) | $replace(s, /a/, function($m){$m.match & 1})
        | $distinct(l) | $formatInteger(12, 'I') | [[1..2], [3], l] | o.[k, v] | o{k: $sum(v)}
        | o.{'a': v} | o^(>v).v | o#$i.$i | o.%.n | l.$string() | $map(l, $string) | $keys($)
        | s & n & no | {'a': no} | $substring(?, 0, 1)(s) | o[0].k[] | $lookup('n')
        | o.(v + 1) | o.([k, v]) | o.$$.n | o.(k; %.n) | o@$x.l.$x.k | o.({'a': v}) | o.(l)
        | s ~> $replace('a', 'b', 1) | s ~> $join('-') | $map(o.k, $split(?, 'x')) | $split(s, '-')[1]
        | ($k := $keys; $k()) | ($k := $lookup; $k('n')) | o[v = %.n - 1].k | $count(**)
        | ($f := function($n){$n = 0 ? 'end' : $f($n - 1)}; $f(5000))";
    expressions.split('|').for_each(assert_plain);
}

#[test]
fn locale_functions_read_dates_ranges_and_times() {
    for (expression, value) in [
        ("$date('3 de março de 2021')", json!("2021-03-03")),
        (
            "$dateRange('1 a 5 de maio de 2021')",
            json!({"start": "2021-05-01", "end": "2021-05-05"}),
        ),
        ("$dates('1 e 5 de maio de 2021').start", json!(["2021-05-01", "2021-05-05"])),
        ("$timeRange('9h - 10h30')", json!({"begin": "09:00", "end": "10:30"})),
        ("[$time('9h'), $weekday('Sexta'), $minutes('1h30')]", json!(["09:00", "FR", 90])),
    ] {
        assert_eq!(clean(&computing(expression), json!([{}])), json!([{"r": value}]));
    }
}

#[test]
fn unknown_names_and_bad_syntax_are_refused_at_load() {
    assert_has(&refusal(&computing("$parms.a")), "did you mean `$params`?");
    assert_has(&refusal(&computing("$value")), "`$value`, which is unknown here");
    assert_has(&refusal(&computing("$eval('1')")), "`$eval`, which is unknown here");
    assert_has(&refusal(&computing("$contains(a, /(?=b)/)")), "no regular expression");
    assert_has(&refusal("# nothing yet"), "the mapping is empty");
    assert_has(&refusal(&computing("trim(a)")), "`$trim`");
    assert_has(&refusal("phases:\n- filter: a = ="), "line 2: `a = =` is not a JSONata expression");
}

#[test]
fn an_expression_that_loops_or_explodes_is_stopped() {
    for expression in [
        "($f := function($x){$f($x)}; $f(1))",
        "($f := function($x){1 + $f($x)}; $f(1))",
        "($f := function($x){$f($x & $x)}; $f('a'))",
        "$string($reduce([1..60], function($a, $b){{'a': $a, 'b': $a}}, 1))",
        "$pad('', 1e11)",
        "($s := $pad('', 1e6, 'a'); $replace($s, 'a', $s))",
        "($s := $pad('', 1e6, 'a'); $join([1..99999].(''), $s))",
        "($b := [1..99999]; $count($b.$b))",
        "($b := [1..99999]; $count($b.($b)))",
        "[1..1e7]",
        "($s := $pad('', 1e6); $count($split($s & $s & $s, '')))",
        "($s := $pad('', 1e6); $count($match($s, / /, 1e9)))",
    ] {
        assert_has(
            &try_map(&computing(expression), json!([{}])).unwrap_err().message,
            "was stopped",
        );
    }
}
