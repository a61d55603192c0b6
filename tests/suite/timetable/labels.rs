//! The ways in which days, periods and classes are written.

use super::{assert_lessons, lines, page, read};
use crate::support::canvas::Pen;

#[test]
fn days_may_be_initials_spaced_out_or_remarked_on() {
    for days in ["L | M | X | J | V", "L U N E S | Martes (online) | Miércoles | Jueves | Viernes"]
    {
        let table = format!(
            "Hora | {days}\n9-10 | Lengua | Dibujo |  |  | \n10-11 |  |  | Historia |  | Lengua"
        );
        assert_lessons(
            &[page(&[], &table)],
            "MO 09:00-10:00 Lengua\nTU 09:00-10:00 Dibujo\nWE 10:00-11:00 Historia\nFR 10:00-11:00 Lengua",
        );
    }
}

#[test]
fn times_may_have_commas_or_a_numbered_name() {
    let table = " | Lunes | Martes\n9,00 a 10,30 | Lengua | \nBloque-2 10:30-12:00 |  | Dibujo";
    assert_lessons(&[page(&[], table)], "MO 09:00-10:30 Lengua\nTU 10:30-12:00 Dibujo");
}

#[test]
fn numbered_periods_are_not_hours_and_need_a_key() {
    let mut canvas = page(&[], "Aula | Segunda | Terça\n1 | Física | \n2 |  | Artes\n3 | Redes | ");
    assert_eq!(lines(&read(std::slice::from_ref(&canvas))), [""; 0]);
    let key = "1ª aula: 07:30 - 08:20\n2ª aula: 08:20 - 09:10\n3ª aula: 09:30 - 10:20";
    canvas.text(40.0, 300.0, key, Pen::new(9.0));
    assert_lessons(&[canvas], "MO 07:30-08:20 Física\nTU 08:20-09:10 Artes\nMO 09:30-10:20 Redes");
}

#[test]
fn a_day_may_stand_in_the_corner_beside_the_classes() {
    let table = "Segunda | 6A | 6B
        7:00-8:00 | Artes | Física
        8:00-9:00 | Inglês | 
        Terça | 6A | 6B
        7:00-8:00 |  | Artes
        8:00-9:00 | Música | ";
    assert_lessons(
        &[page(&[], table)],
        "6A: MO 07:00-08:00 Artes
         6B: MO 07:00-08:00 Física
         6A: MO 08:00-09:00 Inglês
         6B: TU 07:00-08:00 Artes
         6A: TU 08:00-09:00 Música",
    );
}

#[test]
fn rows_of_rooms_are_no_classes() {
    let table = "Day | Room | 8:00-9:00 | 9:00-10:00 | 10:00-11:00
        Monday | C-1 | Maths |  | 
        ^ | C-2 | Art | Music | 
        Tuesday | C-1 |  | Art | 
        ^ | C-2 |  |  | ";
    assert_lessons(
        &[page(&[], table)],
        "MO 08:00-09:00 Maths @C-1\nMO 08:00-09:00 Art @C-2\nMO 09:00-10:00 Music @C-2\nTU 09:00-10:00 Art @C-1",
    );
}

#[test]
fn a_teacher_in_the_next_slot_prolongs_a_lesson() {
    let table = " | Segunda | Terça\n19:00-19:50 | Física | Artes\n19:50-20:40 | Prof. Vaz | Redes";
    assert_lessons(
        &[page(&[], table)],
        "MO 19:00-20:40 Física by Vaz\nTU 19:00-19:50 Artes\nTU 19:50-20:40 Redes",
    );
}

#[test]
fn a_section_is_no_tutor_room_or_year() {
    let table = " | Segunda | Terça\n8:00-9:00 | Física | \n9:00-10:00 |  | ";
    for titles in [
        ["Horário da turma: 2º ano", "Diretor de turma: Rita Vaz"],
        ["2º ano - 2026/1", "Sala 12"],
        ["Horário de aulas e avaliações", "2º ano"],
    ] {
        assert_lessons(&[page(&titles, table)], "2º ano: MO 08:00-09:00 Física");
    }
}
