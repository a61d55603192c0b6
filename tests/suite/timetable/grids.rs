//! Where days, times and classes stand.

use letivo::Rect;
use letivo::pdf::Color;

use super::{assert_lessons, lines, messages, page, page_of, read};
use crate::support::canvas::{Canvas, Grid, Pen, Rules};

#[test]
fn merged_cells_last_as_long_as_their_slots() {
    let table = r"Horas | Segunda | Terça | Quarta
        8:00 - 9:30 | Física | Química | -x-
        9:30 - 11:00 | ^ | Intervalo | Biologia
        11:00 - 12:30 | ^ | Desenho | <";
    assert_lessons(
        &[page(&["Turma: 1A"], table)],
        "1A: MO 08:00-12:30 Física
         1A: TU 08:00-09:30 Química
         1A: WE 09:30-11:00 Biologia
         1A: TU 11:00-12:30 Desenho
         1A: WE 11:00-12:30 Desenho",
    );
}

#[test]
fn days_may_be_rows_and_hours_bare_and_on_a_12_hour_clock() {
    let table = r"Day | 10-11 | 11-12 | 12-1 | 1-2 | 2-3
        Mon | Physics | < | LUNCH | Algebra | 
        Tue |  | Biology | ^ |  | Drawing";
    assert_lessons(
        &[page(&["Time Table"], table)],
        "MO 10:00-12:00 Physics
         MO 13:00-14:00 Algebra
         TU 11:00-12:00 Biology
         TU 14:00-15:00 Drawing",
    );
}

#[test]
fn start_only_times_last_until_the_next_but_not_through_lunch() {
    let table = r" | Lunes | Martes
        9:00 | Lengua | Inglés
        10:00 | Historia | 
        11:00 | Música | 
        15:00 | Dibujo | ";
    assert_lessons(
        &[page(&[], table)],
        "MO 09:00-10:00 Lengua
         TU 09:00-10:00 Inglés
         MO 10:00-11:00 Historia
         MO 11:00-12:00 Música
         MO 15:00-16:00 Dibujo",
    );
}

#[test]
fn starts_and_ends_may_have_a_column_each_after_period_numbers() {
    let table = r"Aula | Início | Fim | 2ª feira | 3ª feira
        1ª | 07:00 | 07:50 | QUI | MAT
        2ª | 07:50 | 08:40 | GEO | SEG
        3ª | 09:00 | 09:50 | ART | QUI";
    assert_lessons(
        &[page(&[], table)],
        "MO 07:00-07:50 QUI
         TU 07:00-07:50 MAT
         MO 07:50-08:40 GEO
         TU 07:50-08:40 SEG
         MO 09:00-09:50 ART
         TU 09:00-09:50 QUI",
    );
}

#[test]
fn a_room_column_may_follow_each_day() {
    let table = r"Tempos | Segunda | Sala | Terça | Sala
        08:30 - 09:20 | PORT | 1.10 | MAT | B2
        09:20 - 10:10 | ING | ^ | ^ | ^";
    assert_lessons(
        &[page(&[], table)],
        "MO 08:30-09:20 PORT @1.10
         MO 09:20-10:10 ING @1.10
         TU 08:30-10:10 MAT @B2",
    );
}

#[test]
fn each_day_may_have_columns_of_its_own() {
    let table = r"Horário | Segunda | < | Terça | <
        ^ | Disciplina | Professor | Disciplina | Professor
        19:00 - 20:40 | Xadrez | Vaz | Remo | Lobo
        20:50 - 22:30 | Remo | Lobo |  | ";
    assert_lessons(
        &[page(&[], table)],
        "MO 19:00-20:40 Xadrez by Vaz
         TU 19:00-20:40 Remo by Lobo
         MO 20:50-22:30 Remo by Lobo",
    );
}

#[test]
fn each_slot_may_have_a_row_for_each_field() {
    let table = r" | Segunda | Terça
        19:00 - 20:40 | Cálculo | Redes
         | Rita Vaz | Ivo Lobo
         | B12 | C3
        20:50 - 22:30 | Física | Cálculo
         | Ivo Lobo | Rita Vaz
         | B14 | B12";
    assert_lessons(
        &[page(&[], table)],
        "MO 19:00-20:40 Cálculo @B12 by Rita Vaz
         TU 19:00-20:40 Redes @C3 by Ivo Lobo
         MO 20:50-22:30 Física @B14 by Ivo Lobo
         TU 20:50-22:30 Cálculo @B12 by Rita Vaz",
    );
}

#[test]
fn classes_may_be_columns_beside_days_that_are_not_merged() {
    let table = r"Dia | Hora | 6º A | 6º B
         | 7:00 - 7:50 | Artes | Física
        Segunda | 7:50 - 8:40 | Inglês | Artes
        Terça | 7:00 - 7:50 | História | <
         | 7:50 - 8:40 | Física | ";
    assert_lessons(
        &[page(&[], table)],
        "6º A: MO 07:00-07:50 Artes
         6º B: MO 07:00-07:50 Física
         6º A: MO 07:50-08:40 Inglês
         6º B: MO 07:50-08:40 Artes
         6º A: TU 07:00-07:50 História
         6º B: TU 07:00-07:50 História
         6º A: TU 07:50-08:40 Física",
    );
}

#[test]
fn classes_may_be_rows_under_days_and_times() {
    let table = r" | Monday | < | Tuesday | <
         | 8:00-9:00 | 9:00-10:00 | 8:00-9:00 | 9:00-10:00
        7A | Maths | Art | Music | 
        7B | Art |  | Maths | <";
    assert_lessons(
        &[page(&[], table)],
        "7A: MO 08:00-09:00 Maths
         7A: MO 09:00-10:00 Art
         7A: TU 08:00-09:00 Music
         7B: MO 08:00-09:00 Art
         7B: TU 08:00-10:00 Maths",
    );
}

#[test]
fn classes_may_be_rows_within_each_day() {
    let table = r"Day | Class | 8:00-9:00 | 9:00-10:00 | 10:00-11:00
        Monday | 7A | Maths | Art | 
        ^ | 7B | Art |  | Music
        Tuesday | 7A |  | Music | 
        ^ | 7B | Maths |  | ";
    assert_lessons(
        &[page(&[], table)],
        "7A: MO 08:00-09:00 Maths
         7A: MO 09:00-10:00 Art
         7B: MO 08:00-09:00 Art
         7B: MO 10:00-11:00 Music
         7A: TU 09:00-10:00 Music
         7B: TU 08:00-09:00 Maths",
    );
}

#[test]
fn classes_may_be_stacked_in_one_table_or_named_beside_their_rows() {
    let expected = "1º Período: MO 19:00-20:00 Cálculo
         1º Período: TU 20:00-21:00 Física
         2º Período: TU 19:00-20:00 Redes
         2º Período: MO 20:00-21:00 Lógica";
    let stacked = r"1º Período | < | <
        Horário | Segunda | Terça
        19:00-20:00 | Cálculo | 
        20:00-21:00 |  | Física
        2º Período | < | <
        Horário | Segunda | Terça
        19:00-20:00 |  | Redes
        20:00-21:00 | Lógica | ";
    assert_lessons(&[page(&["Horário de aulas 2026/1"], stacked)], expected);
    let beside = r" | Horário | Segunda | Terça
        1º Período | 19:00-20:00 | Cálculo | 
        ^ | 20:00-21:00 |  | Física
        2º Período | 19:00-20:00 |  | Redes
        ^ | 20:00-21:00 | Lógica | ";
    assert_lessons(&[page(&[], beside)], expected);
}

#[test]
fn a_page_may_hold_one_day_named_in_its_title() {
    let table = |a, b| format!("Hora | 5A | 5B\n8:00-9:00 | {a} | {b}\n9:00-10:00 | {b} | ");
    assert_lessons(
        &[
            page(&["Segunda-feira"], &table("Artes", "Física")),
            page(&["Terça-feira"], &table("Inglês", "Música")),
        ],
        "5A: MO 08:00-09:00 Artes
         5B: MO 08:00-09:00 Física
         5A: MO 09:00-10:00 Física
         5A: TU 08:00-09:00 Inglês
         5B: TU 08:00-09:00 Música
         5A: TU 09:00-10:00 Música",
    );
}

#[test]
fn a_grid_goes_on_over_a_page_break_with_no_header() {
    let grid = |table| Grid::parse(table).widths(&[80.0, 80.0, 80.0]);
    let first = page_of(
        &["Turma: 1A"],
        &grid(" | Segunda | Terça\n8:00-9:00 | Artes | \n9:00-10:00 |  | Física"),
    );
    let second = page_of(&[], &grid("14:00-15:00 | Música | \n15:00-16:00 |  | Inglês"));
    assert_lessons(
        &[first, second],
        "1A: MO 08:00-09:00 Artes
         1A: TU 09:00-10:00 Física
         1A: MO 14:00-15:00 Música
         1A: TU 15:00-16:00 Inglês",
    );
}

#[test]
fn days_and_times_may_stand_outside_the_rules() {
    let grid = Grid::parse("Artes | Física | Inglês\nMúsica |  | Artes")
        .widths(&[90.0; 3])
        .row_height(30.0);
    let mut canvas = Canvas::a4();
    canvas.table(120.0, 100.0, &grid);
    for (x, day) in [(165.0, "Lunes"), (255.0, "Martes"), (345.0, "Miérc.")] {
        canvas.text(x, 94.0, day, Pen::new(9.0).centered());
    }
    canvas.text(80.0, 112.0, "15:15\n16:10", Pen::new(9.0)).text(
        80.0,
        142.0,
        "16:10\n17:05",
        Pen::new(9.0),
    );
    assert_lessons(
        &[canvas],
        "MO 15:15-16:10 Artes
         TU 15:15-16:10 Física
         WE 15:15-16:10 Inglês
         MO 16:10-17:05 Música
         WE 16:10-17:05 Artes",
    );
}

#[test]
fn a_grid_needs_no_rules() {
    let table = r"Time | Monday | Tuesday | Wednesday
        8:00-9:00 | Maths | Art | Music
        9:00-10:00 | History | Maths | Art
        10:00-11:00 | Physics |  | Maths";
    assert_lessons(
        &[page_of(&[], &Grid::parse(table).rules(Rules::None).widths(&[90.0; 4]))],
        "MO 08:00-09:00 Maths
         TU 08:00-09:00 Art
         WE 08:00-09:00 Music
         MO 09:00-10:00 History
         TU 09:00-10:00 Maths
         WE 09:00-10:00 Art
         MO 10:00-11:00 Physics
         WE 10:00-11:00 Maths",
    );
}

#[test]
fn a_colour_or_a_ditto_mark_prolongs_a_lesson() {
    let table = "h | Segunda | Terça\n8:00-9:00 | Física | Artes\n9:00-10:00 | Sala 2 | \"\n10:00-11:00 |  | \n11:00-12:00 |  | ";
    let grid =
        (1..=3).fold(Grid::parse(table), |grid, row| grid.fill(row, 1, Color([250, 220, 120])));
    assert_lessons(&[page_of(&[], &grid)], "MO 08:00-11:00 Física @Sala 2\nTU 08:00-10:00 Artes");
}

#[test]
fn a_shaded_column_prolongs_nothing() {
    let table =
        "h | Segunda | Terça\n8:00-9:00 | Física | Artes\n9:00-10:00 |  | \n10:00-11:00 |  | ";
    let grid = (1..=3).fold(Grid::parse(table), |grid, row| grid.fill(row, 1, Color([230; 3])));
    assert_lessons(&[page_of(&[], &grid)], "MO 08:00-09:00 Física\nTU 08:00-09:00 Artes");
}

#[test]
fn a_lesson_may_end_at_the_half_hour() {
    let table = r" | Lundi | Mardi
        8h | Algèbre | 
        ^ | ^ | 
        9h | ^ | 
        ^ |  | Chimie
        10h |  | ^
        ^ |  | ^";
    let grid = Grid::parse(table).row_height(20.0);
    assert_lessons(&[page_of(&[], &grid)], "MO 08:00-09:30 Algèbre\nTU 09:30-11:00 Chimie");
}

#[test]
fn times_in_a_cell_override_its_slot_or_stand_in_for_an_axis() {
    let with_axis = r" | Lundi 07/09/2026 | Mardi 08/09/2026
        8h00-10h00 | 8h30 - 10h00\Algèbre | Chimie
        10h00-12h00 |  | Droit";
    assert_lessons(
        &[page(&[], with_axis)],
        "2026-09-07 MO 08:30-10:00 Algèbre
         2026-09-08 TU 08:00-10:00 Chimie
         2026-09-08 TU 10:00-12:00 Droit",
    );
    let without = r"Lundi | Mardi | Mercredi
        8h30 - 10h00\Algèbre | 9h00 - 11h00\Chimie | 
        14h00 - 16h00\Droit |  | 10h00 - 12h00\Anglais";
    assert_lessons(
        &[page(&[], without)],
        "MO 08:30-10:00 Algèbre
         TU 09:00-11:00 Chimie
         MO 14:00-16:00 Droit
         WE 10:00-12:00 Anglais",
    );
}

#[test]
fn a_break_may_be_spelt_across_a_row() {
    let table = r" | Lunes | Martes | Miércoles
        9:00-10:00 | Lengua |  | 
        10:00-10:30 | RE | CR | EO";
    assert_lessons(&[page(&[], table)], "MO 09:00-10:00 Lengua");
}

#[test]
fn what_cannot_be_placed_is_an_error_not_a_guess() {
    let table = r" | Segunda | Terça\01/09/2026 | Quarta\01/09/2026 | Qinta
        8:00-9:00 | Física | Artes | Inglês | Música
        10:00-9:30 | Redes |  |  | 
        tarde toda | Remo |  |  | ";
    let reading = read(&[page(&[], table)]);
    assert_eq!(lines(&reading), ["2026-09-01 TU 08:00-09:00 Artes", "MO 08:00-09:00 Física"]);
    let messages = messages(&reading);
    assert!(messages[0].contains("Quarta"), "{messages:?}");
    assert_eq!(
        messages[1..],
        [
            "`Música` lies under no day that could be read",
            "`Redes` would end at 09:30, which is not after its start at 10:00",
            "`Remo` has no start and end time that could be read",
        ]
    );
    assert!(reading.diagnostics.iter().all(|d| d.is_error() && d.place.bounds.is_some()));
}

#[test]
fn a_struck_out_lesson_is_left_out_with_a_warning() {
    let grid =
        Grid::parse(" | Segunda | Terça\n8:00-9:00 | Física | Artes\n9:00-10:00 | Música | ");
    let mut canvas = Canvas::a4();
    let table = canvas.table(40.0, 40.0, &grid.widths(&[80.0; 3]).row_height(30.0));
    let cell = Rect::new(table.left + 160.0, table.top + 60.0, table.right, table.bottom);
    let (pen, baseline) = (Pen::new(10.0), cell.center_y() + 3.0);
    canvas.text(cell.left + 10.0, baseline, "Inglês", pen);
    canvas.line(
        cell.left + 10.0,
        baseline - 3.0,
        cell.left + 10.0 + pen.width("Inglês"),
        baseline - 3.0,
    );
    let reading = read(&[canvas]);
    assert_eq!(lines(&reading).len(), 3);
    assert_eq!(messages(&reading), ["`Inglês` is struck out, and is left out"]);
}

#[test]
fn a_first_row_whose_time_is_illegible_is_no_header() {
    let table =
        " | Segunda | Terça\n8:OO-9:0O | Física | Artes\n9:00-10:00 | Remo | \n10:00-11:00 |  | ";
    let reading = read(&[page(&[], table)]);
    assert_eq!(lines(&reading), ["MO 09:00-10:00 Remo"]);
    assert_eq!(reading.diagnostics.len(), 2, "{:?}", messages(&reading));
}

#[test]
fn a_narrow_unheaded_column_belongs_to_the_day_before_it() {
    let table =
        " | Segunda |  | Terça | \n8:00-9:00 | Física | B12 | Artes | C14\n9:00-10:00 |  |  |  | ";
    let grid = Grid::parse(table).widths(&[70.0, 90.0, 30.0, 90.0, 30.0]);
    assert_lessons(&[page_of(&[], &grid)], "MO 08:00-09:00 Física @B12\nTU 08:00-09:00 Artes @C14");
}

#[test]
fn neighbours_of_one_colour_stay_apart() {
    let table =
        " | Segunda | Terça\n8:00-9:00 | CS101 | \n9:00-10:00 | Física | \n10:00-11:00 |  | ";
    let grid = (1..=2).fold(Grid::parse(table), |grid, row| grid.fill(row, 1, Color([230; 3])));
    assert_lessons(&[page_of(&[], &grid)], "MO 08:00-09:00 CS101\nMO 09:00-10:00 Física");
}

#[test]
fn lessons_of_one_colour_part_where_the_next_is_named() {
    let table = "h | Segunda | Terça\n8:00-9:00 | Física | \n9:00-10:00 |  | \n10:00-11:00 | Artes | \n11:00-12:00 |  | \n12:00-13:00 |  | ";
    let grid =
        (1..=4).fold(Grid::parse(table), |grid, row| grid.fill(row, 1, Color([250, 220, 120])));
    assert_lessons(&[page_of(&[], &grid)], "MO 08:00-10:00 Física\nMO 10:00-12:00 Artes");
}
