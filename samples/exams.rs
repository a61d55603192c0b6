//! A winter exam map of three programmes, whose dates have no year.

use letivo::pdf::Color;

use crate::canvas::{Canvas, Grid, Pen};
use crate::{GREEN, GREY, MARGIN, letterhead};

const HEADER: &str = r"
    UC | Cursos em cada semestre | < | Teste | < | < | < | Época Normal | < | < | < | Época de Recurso | < | < | < | Época Especial | < | < | <
    ^ | Inverno | Verão | Dia | Hora | Duração | Sala | Dia | Hora | Duração | Sala | Dia | Hora | Duração | Sala | Dia | Hora | Duração | Sala";

/// A sitting's day, hour, duration and room.
type Sitting = &'static str;

const NO_TEST: Sitting = "|||";

/// A course with its winter and summer programmes; its test, exam and resit, unless it is taught
/// only in summer; and its special exam.
type Course = (&'static str, Option<[Sitting; 3]>, Sitting);

#[rustfmt::skip]
const COURSES: [Course; 16] = [
    ("ALG | LEIR, LEI |", Some(["7 nov. (sábado)|10h00|1h30|A.1.04", "11 jan. (segunda)|10h00|3h00|A.1.04", "1 fev. (segunda)|14h00|3h00|A.1.04"]), "1 set. (quarta)|10h00|3h00|A.1.06"),
    ("AR | | LEIR", None, "2 set. (quinta)|14h00|2h30|B.2.01"),
    ("BD | LEIR | LEI", Some([NO_TEST, "12 jan. (terça)|14h00|2h30|B.2.01", "2 fev. (terça)|19h00|2h30|B.2.01"]), "3 set. (sexta)|10h00|2h30|B.2.01"),
    ("CAL1 | LEIR, LEI | LEIR, LEI", Some(["14 nov. (sábado)|10h00|2h00|A.1.04", "15 jan. (sexta)|10h00|3h00|A.1.04", "5 fev. (sexta)|10h00|3h00|A.1.06"]), "6 set. (segunda)|10h00|3h00|A.1.04"),
    ("CAL2 | | LEIR, LEI", None, "7 set. (terça)|10h00|3h00|A.1.04"),
    ("CTR | MRA |", Some([NO_TEST, "13 jan. (quarta)|19h00|3h00|B.2.05", "3 fev. (quarta)|19h00|3h00|B.2.05"]), "2 set. (quinta)|19h00|3h00|B.2.05"),
    ("EDA | LEIR, LEI |", Some(["2 dez. (quarta)|18h30|1h30|B.2.01", "18 jan. (segunda)|14h00|3h00|B.2.01", "10 fev. (quarta)|14h00|3h00|B.2.03"]), "8 set. (quarta)|14h00|3h00|B.2.01"),
    ("EST | LEIR | LEI", Some([NO_TEST, "21 jan. (quinta)|10h00|2h00|B.2.03", "12 fev. (sexta)|10h00|2h00|B.2.03"]), "9 set. (quinta)|10h00|2h00|B.2.03"),
    (r"GP | LEIR, LEI,\MRA |", Some([NO_TEST, "16 jan. (sábado)|9h30|2h00|A.1.06", "6 fev. (sábado)|9h30|2h00|A.1.06"]), "4 set. (sábado)|9h30|2h00|A.1.06"),
    ("IP | LEIR, LEI |", Some(["21 nov. (sábado)|10h00|2h00|L_P1", "20 jan. (quarta)|14h00|3h00|L_P1", "11 fev. (quinta)|14h00|3h00|L_P1"]), "10 set. (sexta)|14h00|3h00|L_P1"),
    ("PLN | | MRA", None, "6 set. (segunda)|19h00|3h00|B.2.05"),
    ("RM | LEIR, MRA |", Some([NO_TEST, "22 jan. (sexta)|19h00|3h00|B.2.03", "15 fev. (segunda)|19h00|3h00|B.2.03"]), "7 set. (terça)|19h00|3h00|B.2.03"),
    ("SD | LEIR |", Some(["9 jan. (sábado)|10h00|1h30|A.1.06", "26 jan. (terça)|10h00|2h30|A.1.06", "17 fev. (quarta)|10h00|2h30|A.1.06"]), "11 set. (sábado)|10h00|2h30|A.1.06"),
    ("SO-lei | LEI |", Some([NO_TEST, "25 jan. (segunda)|10h00|3h00|B.2.05", "16 fev. (terça)|10h00|3h00|B.2.05"]), "10 set. (sexta)|10h00|3h00|B.2.05"),
    ("SO-leir | LEIR |", Some([NO_TEST, "27 jan. (quarta)|14h00|3h00|B.2.01", "18 fev. (quinta)|14h00|3h00|B.2.01"]), "10 set. (sexta)|19h00|3h00|B.2.01"),
    ("VC | LEIR | MRA", Some([NO_TEST, "29 jan. (sexta)|14h00|2h30|B.2.05", "19 fev. (sexta)|14h00|2h30|B.2.05"]), "9 set. (quinta)|14h00|2h30|B.2.05"),
];

const COURSES_A_PAGE: usize = 11;

pub fn pages() -> Vec<Canvas> {
    COURSES.chunks(COURSES_A_PAGE).map(page).collect()
}

fn page(courses: &[Course]) -> Canvas {
    let rows = courses.iter().map(|(course, in_winter, special)| {
        let in_winter = in_winter
            .map_or(format!("UC de verão{}", "|<".repeat(11)), |sittings| sittings.join("|"));
        format!("\n{course}|{in_winter}|{special}")
    });
    let pen = Pen::new(7.0).centered();
    let heading = pen.bold().color(Color::WHITE);
    let sitting = [62.0, 28.0, 35.0, 31.0];
    let mut grid = Grid::parse(&rows.fold(HEADER.to_owned(), |table, row| table + &row))
        .pen(pen)
        .widths(&[&[38.0, 48.0, 48.0], [sitting; 4].as_flattened()].concat())
        .row_height(32.0)
        .heading(0, heading, GREEN)
        .heading(1, heading, GREEN);
    for (row, (_, in_winter, _)) in (2..).zip(courses) {
        if in_winter.is_none() {
            grid = grid.heading(row, pen, GREY);
        }
        grid = grid.cell_pen(row, 0, pen.bold());
    }
    let title = "Mapa de exames e testes do semestre de inverno 2026/2027";
    let note = "Os estudantes devem apresentar o seu cartão à entrada da sala.";
    let mut page = letterhead(Canvas::a4_landscape(), title, note);
    page.table(MARGIN, 92.0, &grid);
    page
}
