//! A winter timetable: a page for each section, with its week and its teachers.

use letivo::Rect;
use letivo::pdf::Color;

use crate::canvas::{Canvas, Grid, Pen};
use crate::{GREEN, MARGIN, TINT, letterhead};

/// A cell of the week: its day from Monday, its first and last hour, and a lesson and room a line.
type Block = (usize, f32, f32, &'static [(&'static str, &'static str)]);

struct Section {
    name: &'static str,
    week: &'static [Block],
    /// Courses and their teachers, in two halves. A blank course is the one above it.
    teachers: &'static str,
}

const SECTIONS: [Section; 4] = [
    Section {
        name: "LEIR11D",
        week: &[
            (0, 8.0, 9.5, &[("ALG[I] (T)", "A.1.04")]),
            (0, 9.5, 12.5, &[("IP[I] (T)", "A.1.04"), ("IP[I] (P)", "L_P1")]),
            (1, 8.0, 11.0, &[("CAL1[I] (T/P)", "A.1.04")]),
            (1, 11.0, 12.5, &[("SD[I] (T)", "A.1.06")]),
            (2, 8.0, 12.5, &[("OFR[I] (P)", "L_R1")]),
            (3, 9.5, 12.5, &[("SD[I] - 1 (P)", "L_E1"), ("SD[I] - 2 (P)", "L_E2")]),
            (3, 14.0, 15.5, &[("IP[I] (T)", "A.1.04")]),
            (4, 8.0, 9.5, &[("CAL1[I] (T/P)", "A.1.04")]),
            (4, 9.5, 12.5, &[("ALG[I] (T)", "A.1.06")]),
        ],
        teachers: "
            ALG[I] (T)    | Benedita Sarzedas Louro  | SD[I] (T)     | Gaspar Teles Vilarinho
            CAL1[I] (T/P) | Otávio Brandão Mesquitela | SD[I] - 1 (P) | Gaspar Teles Vilarinho
            IP[I] (P)     | Inês Valadão Quaresma    | SD[I] - 2 (P) | Leonor Açucena Prates
                          | Simão Regueira Tavira    |               |
            IP[I] (T)     | Inês Valadão Quaresma    |               |
            OFR[I] (P)    | Rúben Calçada Noronha    |               |",
    },
    Section {
        name: "LEIR11N",
        week: &[
            (0, 18.5, 20.0, &[("CAL1[I] (T/P)", "A.1.06")]),
            (0, 20.0, 23.0, &[("ALG[I] (T)", "A.1.06")]),
            (1, 18.5, 21.5, &[("IP[I] (T)", "A.1.04"), ("IP[I] (P)", "L_P2")]),
            (1, 21.5, 23.0, &[("SD[I] (T)", "A.1.04")]),
            (2, 18.5, 21.5, &[("CAL1[I] (T/P)", "A.1.06")]),
            (3, 18.5, 21.5, &[("SD[I] (P)", "L_E1")]),
            (4, 18.5, 20.0, &[("IP[I] (T)", "")]),
            (5, 9.0, 13.5, &[("OFR[I] (P)", "L_R1")]),
        ],
        teachers: "
            ALG[I] (T)    | Otávio Brandão Mesquitela | OFR[I] (P) | Rúben Calçada Noronha
            CAL1[I] (T/P) | Benedita Sarzedas Louro  |            | Leonor Açucena Prates
            IP[I] (P)     | Simão Regueira Tavira    | SD[I] (P)  | Leonor Açucena Prates
            IP[I] (T)     | Simão Regueira Tavira    | SD[I] (T)  | Gaspar Teles Vilarinho",
    },
    Section {
        name: "LEIR31D",
        week: &[
            (0, 14.0, 17.0, &[("EDA[I] (T)", "B.2.01")]),
            (0, 17.0, 18.5, &[("BD[I] (T)", "B.2.01")]),
            (1, 12.5, 14.0, &[("EST[I] (T/P)", "B.2.03")]),
            (1, 14.0, 17.0, &[("SO[I] (T)", "B.2.01"), ("SO[I] (P)", "L_P2")]),
            (2, 14.0, 17.0, &[("BD[I] - 1 (P)", "L_P1"), ("EDA[I] - 2 (P)", "L_P2")]),
            (3, 14.0, 17.0, &[("EDA[I] - 1 (P)", "L_P1"), ("BD[I] - 2 (P)", "L_P2")]),
            (4, 14.0, 15.5, &[("SO[I] (T)", "B.2.01")]),
            (4, 15.5, 18.5, &[("EST[I] (T/P)", "B.2.03")]),
        ],
        teachers: "
            BD[I] (T)      | Matilde Orvalho Seixas | EDA[I] - 2 (P) | Duarte Falcoeiras Lima
            BD[I] - 1 (P)  | Matilde Orvalho Seixas | EST[I] (T/P)   | Benedita Sarzedas Louro
            BD[I] - 2 (P)  | Tomé Albergaria Viçoso | SO[I] (P)      | Xavier Penedo Gusmão
            EDA[I] (T)     | Duarte Falcoeiras Lima |                | Tomé Albergaria Viçoso
            EDA[I] - 1 (P) | Inês Valadão Quaresma  | SO[I] (T)      | Xavier Penedo Gusmão",
    },
    Section {
        name: "LEIR51D",
        week: &[
            (0, 9.5, 12.5, &[("RM[I] (T)", "B.2.03"), ("VC[I] (T)", "B.2.05")]),
            (1, 9.5, 11.0, &[("SEG[I] (T)", "B.2.03")]),
            (1, 14.0, 18.5, &[("RM[I] (P)", "L_R1")]),
            (2, 11.0, 12.5, &[("GP[I] (T)", "")]),
            (3, 8.0, 11.0, &[("VC[I] (P)", "L_P1")]),
            (3, 11.0, 14.0, &[("SEG[I] (T/P)", "B.2.05")]),
        ],
        teachers: "
            GP[I] (T) | Carlota Ervedosa Pinhal | SEG[I] (T)   | Xavier Penedo Gusmão
            RM[I] (P) | Rúben Calçada Noronha   | SEG[I] (T/P) | Xavier Penedo Gusmão
                      | Gaspar Teles Vilarinho  | VC[I] (P)    | Amélia Trigueiros Sá
            RM[I] (T) | Rúben Calçada Noronha   | VC[I] (T)    | Amélia Trigueiros Sá",
    },
];

const DAYS: [&str; 6] = ["Segunda", "Terça", "Quarta", "Quinta", "Sexta", "Sábado"];
const FIRST_HOUR: f32 = 8.0;
const HALF_HOURS: usize = 30;
const TOP: f32 = 108.0;
const ROW_HEIGHT: f32 = 17.0;
const TIMES_WIDTH: f32 = 61.0;
const DAY_WIDTH: f32 = 75.0;

pub fn pages() -> Vec<Canvas> {
    SECTIONS.iter().map(page).collect()
}

fn page(section: &Section) -> Canvas {
    let programme = "Licenciatura em Engenharia Informática e Robótica";
    let mut page = letterhead(Canvas::a4(), programme, "Versão de 1/9/2026, na notação F++.");
    let pen = Pen::new(10.0).bold();
    page.text(MARGIN, TOP - 10.0, &format!("Turma: {}", section.name), pen);
    page.text(page.width - MARGIN, TOP - 10.0, "Ano Letivo: 2026/27-Inverno", pen.right());

    let week = page.table(MARGIN, TOP, &empty_week(section.week));
    for &(day, begin, end, lessons) in section.week {
        let left = MARGIN + TIMES_WIDTH + day as f32 * DAY_WIDTH;
        let y = |hour| TOP + row(hour) as f32 * ROW_HEIGHT;
        let cell = Rect::new(left, y(begin), left + DAY_WIDTH, y(end));
        let pen = Pen::new(6.5);
        let middle = cell.center_y() - (lessons.len() - 1) as f32 * pen.leading() / 2.0;
        for (line, (lesson, room)) in lessons.iter().enumerate() {
            let baseline = middle + 2.0 + line as f32 * pen.leading();
            page.text(cell.left + 2.5, baseline, lesson, pen);
            page.text(cell.right - 2.5, baseline, room, pen.right());
        }
    }

    let teachers = Grid::parse(section.teachers).pen(Pen::new(8.0));
    page.table(MARGIN, week.bottom + 22.0, &teachers.widths(&[70.0, 185.5, 70.0, 185.5]));
    page
}

/// The days, the times and a tinted cell for each block.
fn empty_week(blocks: &[Block]) -> Grid {
    let clock = |half: usize| format!("{}.{:02}", FIRST_HOUR as usize + half / 2, half % 2 * 30);
    let mut rows = vec![vec![String::new(); 1 + DAYS.len()]; 1 + HALF_HOURS];
    rows[0][1..].clone_from_slice(&DAYS.map(String::from));
    for half in 0..HALF_HOURS {
        rows[1 + half][0] = format!("{} - {}", clock(half), clock(half + 1));
    }
    for &(day, begin, end, _) in blocks {
        rows[row(begin) + 1..row(end)].iter_mut().for_each(|row| row[1 + day] = "^".into());
    }
    let pen = Pen::new(8.0).centered();
    let grid = Grid::new(rows).pen(pen).widths(&[TIMES_WIDTH, DAY_WIDTH]).row_height(ROW_HEIGHT);
    let grid = grid.heading(0, pen.bold().color(Color::WHITE), GREEN);
    blocks.iter().fold(grid, |grid, &(day, begin, ..)| grid.fill(row(begin), 1 + day, TINT))
}

/// The row that starts at an hour.
fn row(hour: f32) -> usize {
    1 + ((hour - FIRST_HOUR) * 2.0) as usize
}
