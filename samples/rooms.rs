//! Teachers' offices and office hours: a plain table over two pages, for the mapping example.

use crate::canvas::{Canvas, Grid, Pen};
use crate::{MARGIN, TINT, letterhead};

const HEADER: &str = "Docente | Departamento | Gabinete | Dia | Horário | Estado";

const PAGES: [&str; 2] = [
    "Inês Valadão Quaresma     | INF | F.1.12 | Segunda | 14h00 - 15h30 | ativo
     Benedita Sarzedas Louro   | MAT | F.2.03 | Segunda | 16h00 - 17h00 | ativo
     Gaspar Teles Vilarinho    | FIS | F.0.07 | Terça   | 9h30 - 11h00  | ativo
     Simão Regueira Tavira     | INF |        | Terça   | 17h00 - 18h30 | ativo
     Otávio Brandão Mesquitela | MAT | F.2.05 | Terça   | 14h00 - 16h00 | ativo
     Benedita Sarzedas Louro   | MAT | F.2.03 | Quarta  | 10h00 - 11h30 | ativo
     Xavier Penedo Gusmão      | INF | F.1.09 | Quarta  | 11h00 - 12h30 | cancelado
     Leonor Açucena Prates     | FIS | F.0.08 | Quarta  | 15h00 - 16h30 | ativo",
    "Matilde Orvalho Seixas    | INF | F.1.14 | Quinta  | 10h00 - 12h00 | ativo
     Inês Valadão Quaresma     | INF | F.1.12 | Quinta  | 11h00 - 12h30 | ativo
     Rúben Calçada Noronha     | FIS | F.0.11 | Quinta  | 14h00 - 15h00 | ativo
     Xavier Penedo Gusmão      | INF | F.1.09 | Sexta   | 9h30 - 11h00  | ativo
     Duarte Falcoeiras Lima    | INF | F.1.10 | Sexta   | 11h00 - 12h30 | ativo
     Matilde Orvalho Seixas    | INF | F.1.14 | Sexta   | 14h00 - 15h00 | ativo",
];

pub fn pages() -> Vec<Canvas> {
    let page = |rows| {
        let mut page =
            letterhead(Canvas::a4(), "Atendimento aos estudantes", "Serviços Académicos");
        let pen = Pen::new(10.0);
        let grid = Grid::parse(&format!("{HEADER}\n{rows}"))
            .pen(pen)
            .widths(&[150.0, 85.0, 62.0, 62.0, 86.0, 66.0])
            .heading(0, pen.bold(), TINT);
        page.table(MARGIN, 96.0, &grid);
        page
    };
    PAGES.map(page).into()
}
