//! A plain table over two pages, which no reader knows: it is there to be mapped.

use crate::canvas::{Canvas, Grid, Pen};
use crate::{MARGIN, TINT, letterhead};

const HEADER: &str = "Sala | Edifício | Tipo | Lugares | Equipamento | Estado";

const PAGES: [&str; 2] = [
    r"A.0.01 | Poente | Anfiteatro | 180 | projetor, microfone | disponível
      A.1.04 | Poente | Aula | 60 | projetor | disponível
      A.1.06 | Poente | Aula | 48 | projetor | disponível
      A.1.08 | Poente | Aula | 32 | | em obras
      B.2.01 | Nascente | Aula | 54 | projetor, quadro interativo | disponível
      B.2.03 | Nascente | Aula | 40 | projetor | disponível
      B.2.05 | Nascente | Aula | 36 | | disponível",
    r"L_E1 | Oficinas | Laboratório | 18 | osciloscópios | disponível
      L_E2 | Oficinas | Laboratório | 18 | osciloscópios | disponível
      L_P1 | Nascente | Laboratório | 24 | computadores, projetor | disponível
      L_P2 | Nascente | Laboratório | 24 | computadores | disponível
      L_R1 | Oficinas | Laboratório | 16 | braços robóticos, impressora 3D,\computadores | disponível
      L_R2 | Oficinas | Laboratório | 12 | | em obras",
];

pub fn pages() -> Vec<Canvas> {
    let page = |rows| {
        let mut page = letterhead(Canvas::a4(), "Salas e laboratórios", "Serviços Técnicos");
        let pen = Pen::new(10.0);
        let grid = Grid::parse(&format!("{HEADER}\n{rows}"))
            .pen(pen)
            .widths(&[60.0, 70.0, 80.0, 56.0, 175.0, 70.0])
            .heading(0, pen.bold(), TINT);
        page.table(MARGIN, 96.0, &grid);
        page
    };
    PAGES.map(page).into()
}
