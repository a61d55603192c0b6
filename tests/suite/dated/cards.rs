//! Exams whose values are labelled one by one, or given once in a note.

use super::{Page, check};

const TITLE: &str = "Mapa de Exames 2031";
const BOTH: &str = "2031-01-06 09:00 Física @ B12\n2031-01-08 14:30 Redes @ C3";

#[test]
fn a_card_has_its_course_as_a_title_or_a_value() {
    let titled = Page::titled(TITLE)
        .heading("Física")
        .text("Data: 6 de janeiro\nHora: 9h\nSala: B12")
        .heading("Redes")
        .text("Data: 8 de janeiro\nHora: 14h30\nSala: C3");
    let boxed = Page::titled(TITLE)
        .ruled("Disciplina: | Física\nData: | 06/01\nHora: | 9:00\nSala: | B12")
        .ruled("Disciplina: | Redes\nData: | 08/01\nHora: | 14:30\nSala: | C3");
    let side_by_side = Page::titled(TITLE).ruled(
        "Disciplina | Física | Redes\nData | 06/01 | 08/01\nHora | 9:00 | 14:30\nSala | B12 | C3",
    );
    let in_line = Page::titled(TITLE)
        .text("Disciplina: Física\nData: 06/01 - Hora: 9h - Sala: B12")
        .text("Disciplina: Redes\nData: 08/01 - Hora: 14h30 - Sala: C3");
    for page in [titled, in_line, boxed, side_by_side] {
        check([page], BOTH);
    }
}

#[test]
fn a_key_gives_each_shift_its_time() {
    let rows = "Disciplina | Data | Turno | Sala\nFísica | 06/01 | M | B12\nRedes | 08/01 | T | C3";
    check([Page::titled(TITLE).ruled(rows).text("M: manhã (9:00)\nT: tarde (14:30)")], BOTH);
}

#[test]
fn a_note_gives_every_exam_its_time_only_if_it_speaks_of_exams() {
    let page = || Page::titled(TITLE).ruled("Disciplina | Data\nFísica | 06/01\nRedes | 08/01");
    check(
        [page().text("Todas as provas têm início às 9h30.")],
        "2031-01-06 09:30 Física\n2031-01-08 09:30 Redes",
    );
    check([page().text("A secretaria abre às 9h30.")], "2031-01-06 Física\n2031-01-08 Redes");
}

#[test]
fn an_end_printed_with_its_day_is_no_second_exam() {
    let rows = "Disciplina | Início | Fim
                Física | 2031-01-06 09:00 | 2031-01-06 11:00
                Redes | 2031-01-08 14:30 | 2031-01-08 16:00";
    check(
        [Page::titled(TITLE).ruled(rows)],
        "2031-01-06 09:00-11:00 Física\n2031-01-08 14:30-16:00 Redes",
    );
}
