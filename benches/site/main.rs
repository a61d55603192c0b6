//! Times the site of schools of three sizes: `cargo bench --bench site`.
//!
//! Each programme has 25 sections of 15 lessons, and 60 exams. Its timetable and exams are two
//! commits, and a third moves a lesson of every section, so the history is compared too.

use std::time::{Duration, Instant};

use chrono::{Days, NaiveDate, NaiveTime};
use letivo::dispatch::feed::TermDates;
use letivo::dispatch::git::Repository;
use letivo::dispatch::{Data, Delivery, FileFormat, Owner, Schedule, site};
use letivo::locale::{AcademicYear, Term};
use letivo::model::{
    Document, Evaluations, Exam, Institution, Instructor, Lesson, Named, Section, Timetable,
};
use letivo::read::{ExamCategory, LessonCategory, Time, Weekday};

const SECTIONS_A_PROGRAMME: usize = 25;
const RUNS: usize = 5;
const TERM: Term = Term { year: AcademicYear { first: 2026, spans_two: true }, number: 1 };
const FIRST_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 9, 14).unwrap();

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("sections  pages  feeds  first build  rebuild (median of {RUNS})");
    for sections in [100, 1000, 4000] {
        let folder = tempfile::tempdir()?;
        let repository = Repository::open_or_create(&folder.path().join("data"))?;
        for number in 0..sections / SECTIONS_A_PROGRAMME {
            let programme =
                Named { name: format!("Engenharia {number}"), acronym: format!("E{number}") };
            commit(&repository, &format!("lessons-{number}"), timetable(&programme, 8))?;
            commit(&repository, &format!("exams-{number}"), exams(&programme))?;
            commit(&repository, &format!("lessons-{number}"), timetable(&programme, 7))?;
        }
        let build = || -> letivo::Result<(Duration, site::Built)> {
            let start = Instant::now();
            let built = site::build(&repository, &folder.path().join("site"), None)?;
            Ok((start.elapsed(), built))
        };
        let (first, site::Built { pages, feeds, .. }) = build()?;
        let mut again = (0..RUNS).map(|_| Ok(build()?.0)).collect::<letivo::Result<Vec<_>>>()?;
        again.sort();
        println!("{sections:8} {pages:6} {feeds:6} {first:12.0?} {:8.0?}", again[RUNS / 2]);
    }
    Ok(())
}

fn commit(repository: &Repository, job: &str, document: Document) -> letivo::Result<()> {
    let terms = [TermDates {
        term: TERM,
        start: FIRST_DAY,
        end: FIRST_DAY + Days::new(117),
        interruptions: Vec::new(),
    }];
    let delivery = Delivery {
        data: &Data::Documents(vec![document]),
        created: None,
        institution: &Institution {
            id: "pt.escola".to_owned(),
            school: Named { name: "Escola Superior".to_owned(), acronym: "ES".to_owned() },
            timezone: chrono_tz::Europe::Lisbon,
            locale: "pt-PT".to_owned(),
        },
        owner: &Owner { file: "jobs".to_owned(), job: job.to_owned() },
        is_retired: &|_| false,
        formats: &[FileFormat::Json, FileFormat::Ics],
        schedule: Schedule { terms: &terms, ..Schedule::default() },
    };
    let head = repository.head()?;
    repository.writer()?.commit(&head, &delivery.plan(&head)?.edits, job).map(drop)
}

/// Each week starts at `first_hour`.
fn timetable(programme: &Named, first_hour: usize) -> Document {
    let course = |section: usize, index: usize| format!("UC{}", section % 4 * 5 + index % 5);
    let category = |index: usize| [LessonCategory::Lecture, LessonCategory::Practice][index % 2];
    let lesson = |section: usize, index: usize| {
        let begin = if index == 0 { first_hour } else { 8 + index % 3 * 2 };
        Lesson {
            date: None,
            weekday: Weekday((index as u8 / 3).try_into().unwrap()),
            begin: hour(begin),
            end: hour(begin + 2),
            course: course(section, index),
            category: category(index),
            group: None,
            room: Some(format!("A.{section}.{index}")),
        }
    };
    let instructor = |section: usize, index: usize| Instructor {
        course: course(section, index),
        category: category(index),
        name: format!("Docente Número {section}.{index}"),
    };
    let sections = (0..SECTIONS_A_PROGRAMME).map(|section| Section {
        name: format!("{}T{section:02}", programme.acronym),
        curricular_term: Some(section as u8 % 6 + 1),
        lessons: (0..15).map(|index| lesson(section, index)).collect(),
        instructors: (0..10).map(|index| instructor(section, index)).collect(),
    });
    Document::Timetable(Timetable {
        programme: programme.clone(),
        term: TERM,
        sections: sections.collect(),
    })
}

fn exams(programme: &Named) -> Document {
    let seasons = [ExamCategory::ExamNormal, ExamCategory::ExamAltern, ExamCategory::ExamSpecial];
    let exams = (0..60).map(|index| Exam {
        date: FIRST_DAY + Days::new(120 + index as u64),
        begin: Some(hour(10)),
        end: Some(hour(13)),
        course: format!("UC{}", index % 20),
        category: seasons[index / 20],
        room: Some(format!("B.{index}")),
    });
    Document::Evaluations(Evaluations {
        programme: programme.clone(),
        term: TERM,
        exams: exams.collect(),
    })
}

fn hour(hour: usize) -> Time {
    Time(NaiveTime::from_hms_opt(hour as u32, 0, 0).unwrap())
}
