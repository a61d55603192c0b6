//! An academic calendar of two terms. The second term's table goes on over the page.

use crate::canvas::{Canvas, Grid, Pen};
use crate::{GREEN, MARGIN, letterhead};

const WINTER: &str = r"
    Publicação dos horários | 1 de setembro de 2026
    Acolhimento aos novos estudantes | 17 e 18 de setembro de 2026
    Início das aulas (turmas do 1.º semestre) | 21 de setembro de 2026
    Início das aulas (restantes turmas) | 14 de setembro de 2026
    Interrupção letiva (Natal) | 21 de dezembro de 2026 a 3 de janeiro\de 2027
    Fim das aulas | 9 de janeiro de 2027
    Exames da época normal | 11 a 30 de janeiro de 2027
    Interrupção letiva (Carnaval) | 8 e 9 de fevereiro de 2027
    Exames da época de recurso | 1 a 20 de fevereiro de 2027
    Último dia para a entrega das pautas do\semestre nos Serviços Académicos | 26 de fevereiro de 2027";

const SUMMER: &str = r"
    Publicação dos horários | 15 de fevereiro de 2027
    Início das aulas | 1 de março de 2027
    Interrupção letiva (Páscoa) | 22 a 29 de março de 2027
    Dia da Escola | 12 de maio de 2027
    Fim das aulas | 12 de junho de 2027
    Exames da época normal | 14 de junho a 3 de julho de 2027
    Exames da época de recurso | 5 a 24 de julho de 2027";

const SUMMER_CONTINUED: &str = r"
    Último dia para a entrega das pautas do\semestre nos Serviços Académicos | 30 de julho de 2027
    Férias de verão | 1 a 31 de agosto de 2027
    Exames da época especial | 1 a 11 de setembro de 2027
    Entrega dos relatórios de projeto* | 17 de setembro de 2027";

const PREAMBLE: &str = "\
    Ouvido o Conselho Pedagógico, fixam-se as datas seguintes para todos os cursos da Escola.\n\
    Qualquer alteração será anunciada pelos Serviços Académicos.";

pub fn pages() -> Vec<Canvas> {
    let blank = || letterhead(Canvas::a4(), "Direção", "Largo das Tílias, Vale Sereno");
    let table = |rows| Grid::parse(rows).pen(Pen::new(11.0)).widths(&[275.0, 236.0]);
    let heading = Pen::new(12.0).bold().color(GREEN);

    let mut first = blank();
    first.text(297.5, 180.0, "Calendário Escolar 2026/2027", Pen::new(20.0).bold().centered());
    first.text(MARGIN, 250.0, PREAMBLE, Pen::new(11.0));
    first.text(MARGIN, 340.0, "Semestre de Inverno 2026/2027", heading);
    let winter = first.table(MARGIN, 350.0, &table(WINTER));
    first.text(MARGIN, winter.bottom + 66.0, "Semestre de Verão 2026/2027", heading);
    first.table(MARGIN, winter.bottom + 76.0, &table(SUMMER));

    let mut second = blank();
    let end = second.table(MARGIN, 100.0, &table(SUMMER_CONTINUED)).bottom;
    second.text(MARGIN, end + 16.0, "* Só para estudantes finalistas.", Pen::new(9.0));
    second.text(MARGIN, end + 70.0, "Vale Sereno, 15 de junho de 2026", Pen::new(11.0));
    second.text(
        297.5,
        end + 120.0,
        "A Diretora\nCarlota Ervedosa Pinhal",
        Pen::new(11.0).centered(),
    );
    vec![first, second]
}
