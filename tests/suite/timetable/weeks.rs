//! When a lesson is held, where its cell alone does not say.

use letivo::pdf::Color;

use super::{assert_lessons, lines, messages, page, page_of, read};
use crate::support::canvas::Grid;

const NUMBERED_DAYS: &str = " | Lundi 29 | Mardi 30 | Mercredi 1 | Jeudi 2
                             8h-10h | Chimie | | Droit |
                             10h-12h | | Optique | |";

#[test]
fn numbered_days_take_their_month_from_the_title() {
    assert_lessons(
        &[page(&["Semaine du 29 septembre au 2 octobre 2031"], NUMBERED_DAYS)],
        "2031-09-29 MO 08:00-10:00 Chimie
         2031-09-30 TU 10:00-12:00 Optique
         2031-10-01 WE 08:00-10:00 Droit",
    );
}

#[test]
fn numbered_days_of_no_month_are_errors() {
    let reading = read(&[page(&["Emploi du temps, mai 2031"], NUMBERED_DAYS)]);
    assert_eq!(lines(&reading), [""; 0]);
    assert_eq!(messages(&reading)[0], "`Lundi 29` is not a day of one month that the page names");
}

#[test]
fn a_column_of_weeks_holds_back_its_row() {
    let table = "Module | Day | Start | Duration | Weeks
                 Optics | Monday | 9:00 | 1:30 |
                 Ethics | Friday | 14:00 | 2:00 | 1-7";
    let reading = read(&[page(&[], table)]);
    assert_eq!(lines(&reading), ["MO 09:00-10:30 Optics"]);
    assert_eq!(
        messages(&reading),
        ["the lesson marked `Weeks 1-7` is not held every week, and is left out"]
    );
}

#[test]
fn crosses_mark_the_days_of_a_row() {
    let table = "Asignatura | Horario | Lunes | Martes | Jueves
                 Física | 9:00 a 11:00 | X | | X
                 Dibujo | 11:00 a 12:00 | | X |";
    assert_lessons(
        &[page(&[], table)],
        "MO 09:00-11:00 Física\nTH 09:00-11:00 Física\nTU 11:00-12:00 Dibujo",
    );
}

#[test]
fn a_time_that_cannot_be_read_is_not_taken_for_one_yet_to_be_set() {
    let table = "Disciplina | Horário\nFísica | Seg 9h-11h\nArtes | Ter 9h-11h\nRedes | 24M12";
    let reading = read(&[page(&[], table)]);
    assert_eq!(messages(&reading), ["`24M12` has no start and end time that could be read"]);
}

#[test]
fn an_empty_cell_between_two_lessons_of_its_colour_is_an_error() {
    let table = " | Segunda | Terça
                 8:00-9:00 | | Redes
                 9:00-10:00 | Física |
                 10:00-11:00 | |
                 11:00-12:00 | Artes |
                 12:00-13:00 | |";
    let green = |grid: Grid, row| grid.fill(row, 1, Color([200, 230, 150]));
    let reading = read(&[page_of(&[], &(1..=4).fold(Grid::parse(table), green))]);
    assert_eq!(lines(&reading), ["TU 08:00-09:00 Redes"]);
    assert_eq!(messages(&reading)[0], "`Física` has no start and end time that could be read");
}

#[test]
fn a_weekday_beside_a_date_is_no_weekly_lesson() {
    let table = "Data | Dia | Horário | Disciplina
                 03/10/2031 | Sexta | 18:30-21:30 | Física
                 04/10/2031 | Sábado | 9:00-12:00 | Redes
                 10/10/2031 | Quinta | 18:30-21:30 | Artes";
    let reading = read(&[page(&[], table)]);
    assert_eq!(
        lines(&reading),
        ["2031-10-03 FR 18:30-21:30 Física", "2031-10-04 SA 09:00-12:00 Redes"]
    );
    assert_eq!(messages(&reading), ["the weekday of `Artes` is not that of its date"]);
}

#[test]
fn half_hour_rows_count_where_only_the_hours_are_printed() {
    let table = " | Segunda | Terça
                 8:00 | Física |
                 | ^ | Redes
                 9:00 | ^ |
                 | |
                 10:00 | |
                 | |";
    assert_lessons(&[page(&[], table)], "MO 08:00-09:30 Física\nTU 08:30-09:00 Redes");
}

#[test]
fn a_first_day_that_all_courses_share_leaves_them_weekly() {
    let table = "Disciplina | Dia | Horário | Data de início
                 Física | Segunda | 8:00-10:00 | 03/03/2031
                 Redes | Terça | 8:00-10:00 | 03/03/2031";
    assert_lessons(&[page(&[], table)], "MO 08:00-10:00 Física\nTU 08:00-10:00 Redes");
}

#[test]
fn a_dated_lesson_may_give_the_number_of_its_week() {
    let table = "Semana | Data | Horário | Disciplina
                 1 | 03/10/2031 | 18:30-21:30 | Física
                 2 | 10/10/2031 | 18:30-21:30 | Redes";
    assert_lessons(
        &[page(&[], table)],
        "2031-10-03 FR 18:30-21:30 Física\n2031-10-10 FR 18:30-21:30 Redes",
    );
}
