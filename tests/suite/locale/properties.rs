//! Random dates and times, in each language's spellings, read back.

use chrono::{Datelike, NaiveDate, NaiveTime, TimeDelta, Timelike};
use fastrand::Rng;
use letivo::locale::{AcademicYear, DateContext};

use super::locale;

const ROUNDS: usize = 300;

/// How one language writes. In a pattern, `{d}`, `{month}` and the like are a date's parts, and
/// `{a}` and `{b}` the ends of a range.
struct Spelling {
    tag: &'static str,
    months: &'static str,
    weekdays: &'static str,
    /// With no year and no weekday.
    days: &'static [&'static str],
    full_dates: &'static [&'static str],
    /// Around a whole date, `{a}`.
    with_weekday: &'static [&'static str],
    ranges: &'static [&'static str],
    times: &'static [&'static str],
    spans: &'static [&'static str],
}

const SPELLINGS: [Spelling; 5] = [
    Spelling {
        tag: "pt",
        months: "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro \
                 dezembro",
        weekdays: "segunda-feira terça quarta-feira quinta sexta-feira sábado domingo",
        days: &["{d} de {month}", "{d} {mon}", "{dd}/{mm}", "{d}/{mon}", "{d}-{mon}"],
        full_dates: &[
            "{d} de {month} de {y}",
            "{dd}/{mm}/{y}",
            "{d}/{m}/{yy}",
            "{dd}.{mm}.{y}",
            "{dd}-{mm}-{y}",
            "{d}-{mon}-{yy}",
            "{y}-{mm}-{dd}",
        ],
        with_weekday: &["{weekday}, {a}", "{a} ({weekday})", "{a} - {weekday}"],
        ranges: &["{a} a {b}", "de {a} até {b}", "entre {a} e {b}", "{a} – {b}"],
        times: &["{H}:{MM}", "{HH}h{MM}", "{H}.{MM}", "{HH}:{MM}h", "{H}h{MM}min", "{HH}:{MM}:00"],
        spans: &["{a}-{b}", "das {a} às {b}", "{a} – {b}", "{a} / {b}"],
    },
    Spelling {
        tag: "es",
        months: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre \
                 diciembre",
        weekdays: "lunes martes miércoles jueves viernes sábado domingo",
        days: &["{d} de {month}", "{d} {mon}", "{dd}/{mm}", "{month} {d}"],
        full_dates: &["{d} de {month} de {y}", "{d} de {month} del {y}", "{dd}/{mm}/{yy}"],
        with_weekday: &["{weekday} {a}", "{weekday}, {a}", "{a} ({weekday})"],
        ranges: &["del {a} al {b}", "desde el {a} hasta el {b}", "{a} - {b}"],
        times: &["{H}:{MM}", "{H}.{MM} hs", "{HH}:{MM} h", "{H}'{MM}"],
        spans: &["de {a} a {b}", "{a} - {b}", "entre las {a} y las {b}"],
    },
    Spelling {
        tag: "fr",
        months: "janvier février mars avril mai juin juillet août septembre octobre novembre \
                 décembre",
        weekdays: "lundi mardi mercredi jeudi vendredi samedi dimanche",
        days: &["{d} {month}", "{dd}/{mm}"],
        full_dates: &["{d} {month} {y}", "{dd}/{mm}/{y}", "{dd}.{mm}.{yy}"],
        with_weekday: &["{weekday} {a}", "le {weekday} {a}"],
        ranges: &["du {a} au {b}", "{a} – {b}", "du {a} jusqu'au {b}"],
        times: &["{H}h{MM}", "{HH} h {MM}", "{HH}H{MM}", "{HH}:{MM}"],
        spans: &["de {a} à {b}", "{a}-{b}", "{a} – {b}"],
    },
    Spelling {
        tag: "en-GB",
        days: &["{d} {month}", "{d}{th} {mon}", "{d}{th} of {month}", "{dd}/{mm}"],
        full_dates: &["{d} {month} {y}", "{d}{th} {mon}, {y}", "{dd}/{mm}/{y}", "{dd}-{mon}-{yy}"],
        times: &["{HH}:{MM}", "{h}.{MM}{pm}", "{HH}:{MM} hrs"],
        ..AMERICAN
    },
    AMERICAN,
];

const AMERICAN: Spelling = Spelling {
    tag: "en-US",
    months: "January February March April May June July August September October November December",
    weekdays: "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    days: &["{month} {d}", "{mon}. {d}{th}", "{m}/{d}"],
    full_dates: &["{month} {d}, {y}", "{mon}. {d}{th}, {y}", "{m}/{d}/{y}", "{mm}/{dd}/{yy}"],
    with_weekday: &["{weekday}, {a}", "{a} ({weekday})"],
    ranges: &["{a} - {b}", "from {a} to {b}", "{a} through {b}", "between {a} and {b}"],
    times: &["{h}:{MM} {pm}", "{h}:{MM}{pm}", "{h}:{MM} {p.m.}"],
    spans: &["{a}-{b}", "from {a} to {b}", "{a} – {b}"],
};

/// One of the patterns with its gaps filled.
fn fill(patterns: &[&str], gaps: &[(&str, String)], random: &mut Rng) -> String {
    let pattern = random.choice(patterns).unwrap().to_string();
    gaps.iter().fold(pattern, |text, (gap, value)| text.replace(&format!("{{{gap}}}"), value))
}

fn in_any_case(text: String, random: &mut Rng) -> String {
    random.choice([text.to_uppercase(), text.to_lowercase(), text]).unwrap()
}

impl Spelling {
    fn date(&self, patterns: &[&str], date: NaiveDate, random: &mut Rng) -> String {
        let month = self.months.split(' ').nth(date.month0() as usize).unwrap();
        let ending = match date.day() {
            1 | 21 | 31 => "st",
            2 | 22 => "nd",
            3 | 23 => "rd",
            _ => "th",
        };
        let figures =
            [("d", "%-d"), ("dd", "%d"), ("m", "%-m"), ("mm", "%m"), ("y", "%Y"), ("yy", "%y")];
        let mut gaps = figures.map(|(gap, format)| (gap, date.format(format).to_string())).to_vec();
        gaps.extend([("month", month.into()), ("mon", month.chars().take(3).collect())]);
        gaps.push(("th", ending.into()));
        fill(patterns, &gaps, random)
    }

    fn on_weekday_of(&self, day: NaiveDate, date: String, random: &mut Rng) -> String {
        let weekday = self.weekdays.split(' ').nth(day.weekday() as usize).unwrap();
        fill(self.with_weekday, &[("a", date), ("weekday", weekday.into())], random)
    }

    fn time(&self, time: NaiveTime, random: &mut Rng) -> String {
        let parts = [("H", "%-H"), ("HH", "%H"), ("h", "%-I"), ("MM", "%M"), ("pm", "%P")];
        let mut gaps = parts.map(|(gap, format)| (gap, time.format(format).to_string())).to_vec();
        gaps.push(("p.m.", if time.hour() < 12 { "a.m." } else { "p.m." }.into()));
        fill(self.times, &gaps, random)
    }
}

/// Runs a check in each language, with an academic year and the 1st of August that opens it.
fn for_random_years(seed: u64, check: impl Fn(&Spelling, DateContext, NaiveDate, &mut Rng)) {
    let mut random = Rng::with_seed(seed);
    for spelling in SPELLINGS.iter().cycle().take(ROUNDS * SPELLINGS.len()) {
        let first = random.i32(2001..2090);
        let year = Some(AcademicYear { first, spans_two: true });
        let opening = NaiveDate::from_ymd_opt(first, 8, 1).unwrap();
        check(spelling, DateContext { year, ..DateContext::default() }, opening, &mut random);
    }
}

fn later(date: NaiveDate, days: std::ops::Range<i64>, random: &mut Rng) -> NaiveDate {
    date + TimeDelta::days(random.i64(days))
}

#[test]
fn a_full_date_reads_back_alone_and_within_a_sentence() {
    for_random_years(1, |spelling, _, opening, random| {
        let date = later(opening, 0..365, random);
        let text = in_any_case(spelling.date(spelling.full_dates, date, random), random);
        let (locale, nothing) = (locale(spelling.tag), DateContext::default());
        assert_eq!(locale.dates(&text, &nothing).map(|it| it.single()), Ok(Some(date)), "{text}");
        let found = locale.find_dates(&format!("Karaté: {text} (Zumba)"), &nothing).into_iter();
        let found: Vec<_> = found.map(|(_, dates)| dates.map(|it| it.single())).collect();
        assert_eq!(found, [Ok(Some(date))], "{text}");
    });
}

#[test]
fn a_date_with_no_year_falls_within_the_academic_year() {
    for_random_years(2, |spelling, context, opening, random| {
        let date = later(opening, 0..365, random);
        let text = in_any_case(spelling.date(spelling.days, date, random), random);
        let read = locale(spelling.tag).dates(&text, &context);
        assert_eq!(read.map(|dates| dates.single()), Ok(Some(date)), "{text}");
    });
}

#[test]
fn a_range_reads_back_whichever_end_has_the_year() {
    for_random_years(3, |spelling, context, opening, random| {
        let start = later(opening, 0..240, random);
        let end = later(start, 1..120, random);
        let ends = [("a", start), ("b", end)].map(|(gap, date)| {
            let patterns = if random.bool() { spelling.days } else { spelling.full_dates };
            (gap, spelling.date(patterns, date, random))
        });
        let text = in_any_case(fill(spelling.ranges, &ends, random), random);
        let read = locale(spelling.tag).dates(&text, &context);
        assert_eq!(read.map(|dates| dates.spans().to_vec()), Ok(vec![start..=end]), "{text}");
    });
}

#[test]
fn the_right_weekday_confirms_a_date_and_any_other_is_an_error() {
    for_random_years(4, |spelling, context, opening, random| {
        let date = later(opening, 0..365, random);
        let printed = spelling.date(spelling.full_dates, date, random);
        let right = spelling.on_weekday_of(date, printed.clone(), random);
        let read = locale(spelling.tag).dates(&right, &context);
        assert_eq!(read.map(|it| (it.first(), it.is_confirmed())), Ok((date, true)), "{right}");

        let wrong = spelling.on_weekday_of(later(date, 1..7, random), printed, random);
        let error = locale(spelling.tag).dates(&wrong, &context).expect_err(&wrong);
        assert!(error.message.contains("names the wrong weekday"), "{error}");
    });
}

#[test]
fn a_time_and_a_span_read_back() {
    for_random_years(5, |spelling, _, _, random| {
        let begin = NaiveTime::MIN + TimeDelta::minutes(5 * random.i64(6 * 12..20 * 12));
        let end = begin + TimeDelta::minutes(5 * random.i64(3..4 * 12));
        let read = |text: &str| locale(spelling.tag).times(text).map(|it| (it.begin, it.end));
        let ends = [("a", begin), ("b", end)].map(|(gap, time)| (gap, spelling.time(time, random)));
        assert_eq!(read(&ends[0].1), Some((begin, None)), "{}", ends[0].1);
        let text = in_any_case(fill(spelling.spans, &ends, random), random);
        assert_eq!(read(&text), Some((begin, Some(end))), "{text}");
    });
}
