use letivo::read::{ExamCategory, Item};

use super::{Page, check, check_table, read};

const TITLE: &str = "Mapa de exames 2030/2031";
const THREE: &str = "2031-01-06 09:00 Álgebra Linear @ B1.04
                     2031-01-06 14:30 Física @ B2.10
                     2031-01-08 09:00 Bases de Dados @ B1.04";

#[test]
fn columns_are_found_by_their_headings() {
    check_table(
        TITLE,
        r"Sala | Docente | Código | Unidade Curricular | Hora | Data
          B1.04 | Rui Teles | 1101 | Álgebra Linear | 9h | 6/1
          B2.10 | Eva Lobo | 1102 | Física | 14h30 | 6/1
          B1.04 | Rui Teles | 1203 | Bases de\Dados | 9h | 8/1",
        THREE,
    );
}

#[test]
fn columns_with_no_headings_are_known_by_their_looks() {
    check_table(
        TITLE,
        "06/01/2031 | 09:00 | Álgebra Linear | B1.04
         06/01/2031 | 14:30 | Física | B2.10
         08/01/2031 | 09:00 | Bases de Dados | B1.04",
        THREE,
    );
}

#[test]
fn a_blank_date_repeats_the_one_above() {
    check_table(
        TITLE,
        "Data | Dia | Hora | Disciplina | Sala
         6 jan | Segunda | 9:00 | Álgebra Linear | B1.04
         | | 14:30 | Física | B2.10
         8 jan | Quarta | 9:00 | Bases de Dados | B1.04",
        THREE,
    );
}

#[test]
fn dates_may_head_sections() {
    check_table(
        TITLE,
        "Hora | Disciplina | Sala
         Segunda-feira, 6 de janeiro | < | <
         9:00 | Álgebra Linear | B1.04
         14:30 | Física | B2.10
         Quarta-feira, 8 de janeiro | < | <
         9:00 | Bases de Dados | B1.04",
        THREE,
    );
}

#[test]
fn a_header_serves_later_pages() {
    let first = Page::titled(TITLE)
        .ruled("Disciplina | Data | Hora | Sala\nÁlgebra Linear | 6/1 | 9h | B1.04");
    let second = Page::blank()
        .ruled("Física | 6/1 | 14h30 | B2.10\nBases de Dados | 8/1 | 9h | B1.04")
        .text("Atualizado em 12/12/2030");
    check([first, second], THREE);
}

#[test]
fn plain_lines_are_read() {
    let expected = THREE.replace('@', "@ Sala");
    let dated = Page::titled(TITLE).text(
        "Álgebra Linear – 6 de janeiro – 9h00 – Sala B1.04
         Física – 6 de janeiro – 14h30 – Sala B2.10
         Bases de Dados – 8 de janeiro – 9h00 – Sala B1.04",
    );
    check([dated], &expected);
    let sections = Page::titled(TITLE)
        .heading("6 de janeiro")
        .text("9h00 Álgebra Linear (Sala B1.04)\n14h30 Física (Sala B2.10)")
        .heading("8 de janeiro")
        .text("9h00 Bases de Dados (Sala B1.04)");
    check([sections], &expected);
}

#[test]
fn a_grid_has_days_on_either_side() {
    let expected = THREE.replace('@', "@ Sala");
    for table in [
        r"Hora | Segunda\6/1 | Terça\7/1 | Quarta\8/1
          9:00 | Álgebra Linear\Sala B1.04 | | Bases de Dados\Sala B1.04
          14:30 | Física\Sala B2.10 | |",
        r"Data | 9:00 | 14:30
          6/1 | Álgebra Linear\Sala B1.04 | Física\Sala B2.10
          8/1 | Bases de Dados\Sala B1.04 |",
        r"Data | 1.º ano | 2.º ano
          6/1 | Álgebra Linear\9h00\Sala B1.04 | Física\14h30\Sala B2.10
          8/1 | | Bases de Dados\9h00\Sala B1.04",
    ] {
        check([Page::titled(TITLE).ruled(table)], &expected);
    }
}

#[test]
fn a_row_may_have_several_dates() {
    check_table(
        "Fechas de exámenes 2031",
        "Materia | 1º llamado | 2º llamado | Horario
         Historia | 17.02.2031 | 03.03.2031 | 19.00 hs
         Lógica | 18.02.2031 | - | 18.00 hs",
        "2031-02-17 19:00 Historia
         2031-03-03 19:00 Historia
         2031-02-18 18:00 Lógica",
    );
}

#[test]
fn each_season_has_its_own_time_and_room() {
    check_table(
        TITLE,
        "UC | Época normal | < | < | Recurso | < | <
         ^ | Data | Hora | Sala | Data | Hora | Sala
         Física | 6/1 | 9h | B1 | 3/2 | 14h | B2
         Química | 7/1 | 10h | B3 | 4/2 | |",
        "2031-01-06 09:00 Física @ B1
         2031-02-03 14:00 Física @ B2
         2031-01-07 10:00 Química @ B3
         2031-02-04 Química",
    );
}

#[test]
fn one_cell_may_hold_date_time_and_room() {
    let table = r"Disciplina | Normal | Recurso
                  Física | 06/01/2031 09:00\Sala 3 | 03/02/2031\14h00 - 16h00";
    check(
        [Page::titled(TITLE).ruled(table)],
        "2031-01-06 09:00 Física @ Sala 3
         2031-02-03 14:00-16:00 Física",
    );
}

#[test]
fn start_and_end_are_on_the_clock_of_a_school_day() {
    check_table(
        "Final Exams, Fall 2030",
        "Course | Title | Date | Start | End | Room
         CS 101 | Data Structures | 12/16/2030 | 11:00 | 1:00 | Hall 2
         MA 210 | Time Series | 12/9/2030 | 2:00 PM | 4:00 PM | Hall 1",
        "2030-12-16 11:00-13:00 Data Structures @ Hall 2
         2030-12-09 14:00-16:00 Time Series @ Hall 1",
    );
}

#[test]
fn doubtful_rows_are_reported() {
    let table = "Disciplina | Data | Hora
                 Física | 6 jan. (segunda) | 9h
                 Física | 6 jan. (segunda) | 9h
                 Química | 7 jan. (sexta) | 9h
                 Desenho | A definir |
                 Estágio | Sem exame |
                 Lógica | 8 jan. | 29h";
    check(
        [Page::titled(TITLE).ruled(table)],
        "2031-01-06 09:00 Física
         Warning: the exam of `Física` on 2031-01-06 is printed twice
         Error: in the exam of `Química`, `7 jan. (sexta)` names the wrong weekday: 2031-01-07 is a Tuesday
         Warning: in the exam of `Desenho`, `A definir` leaves a part undecided
         Error: in the exam of `Lógica`, `29h` is not a time",
    );
}

#[test]
fn a_programme_of_the_other_term_sits_only_the_special_season() {
    let page = Page::titled("Exames do semestre de inverno 2030/2031").ruled(
        "UC | Cursos | < | Época normal | Época especial
         ^ | Inverno | Verão | ^ | ^
         SO-lei | LEI | LEIR | 6/1 | 2/9/2031",
    );
    let exams = read([page]).records.into_iter().filter_map(|record| match record.item {
        Item::Exam(exam) => Some((exam.course, exam.category, exam.programmes.join(" "))),
        _ => None,
    });
    let expected = [(ExamCategory::ExamNormal, "LEI"), (ExamCategory::ExamSpecial, "LEI LEIR")];
    assert_eq!(
        exams.collect::<Vec<_>>(),
        expected.map(|(season, to)| ("SO".into(), Some(season), to.into()))
    );
}

#[test]
fn the_courses_may_have_no_heading() {
    check_table(
        TITLE,
        "| Data | Hora | Sala
         Álgebra Linear | 6/1 | 9h | B1.04
         Física | 6/1 | 14h30 | B2.10
         Bases de Dados | 8/1 | 9h | B1.04",
        THREE,
    );
}
