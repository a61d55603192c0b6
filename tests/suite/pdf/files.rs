//! Whole files: damaged, protected, saved again, or not PDFs at all.

use std::process::Command;

use letivo::pdf::Document;
use lopdf::{EncryptionState, EncryptionVersion, Object, Permissions, dictionary};

use super::{Fixture, at, deflated, filtered, first_page, plain, visible};
use crate::support::canvas::{self, Canvas};
use crate::support::{Folder, Run, letivo, sample};

fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    let error = first_page(bytes.into()).unwrap_err();
    assert!(error.hint.is_some(), "{error}");
    error.to_string()
}

fn encrypted(password: &str) -> Vec<u8> {
    let mut document = Fixture::new(at(9, 9, "secret")).0;
    document.trailer.set("ID", vec![Object::string_literal("0123456789abcdef"); 2]);
    let version = EncryptionVersion::V2 {
        document: &document,
        owner_password: "owner",
        user_password: password,
        key_length: 128,
        permissions: Permissions::all(),
    };
    document.encrypt(&EncryptionState::try_from(version).unwrap()).unwrap();
    canvas::save(document)
}

fn numbered(pages: u32) -> Vec<Canvas> {
    (1..=pages).map(|n| Canvas::a4().raw(at(9, 9, &n.to_string())).clone()).collect()
}

#[test]
fn each_wrong_kind_of_file_has_its_own_message() {
    let whole = Fixture::new(at(9, 9, "a")).bytes();
    assert_eq!(refusal(""), "the file is empty");
    assert_eq!(refusal("<!DOCTYPE html><p>Not found"), "this is a web page (HTML), not a PDF");
    assert_eq!(refusal("PK\x03\x04"), "this is not a PDF: it does not start with %PDF-");
    assert_eq!(refusal(&whole[..whole.len() / 2]), "the PDF is truncated: its end is missing");
    assert_eq!(refusal("%PDF-1.4\n%%EOF"), "the PDF is damaged: its pages cannot be found");
    assert_eq!(refusal(encrypted("pass")), "the PDF is protected by a password");
}

#[test]
fn a_cut_revision_does_not_pass_for_the_one_before() {
    let cut =
        [&Fixture::new(at(9, 9, "old")).bytes()[..], b"\n9 0 obj <</Length 90>> str"].concat();
    assert_eq!(refusal(cut), "the PDF is truncated: its end is missing");
}

#[test]
fn encrypted_files_open_with_their_password() {
    assert_eq!(visible(&first_page(encrypted("")).unwrap()), "secret");
    let page = Document::open(encrypted("pass"), "pass").unwrap().page(1).unwrap();
    assert_eq!(visible(&page), "secret");
    let wrong = Document::open(encrypted("pass"), "word").err().unwrap();
    assert_eq!(wrong.message, "the password does not open this PDF");
}

#[test]
fn tables_takes_the_password_from_the_environment() {
    let folder = Folder::new();
    folder.write("a.pdf", encrypted("pass"));
    let mut command = folder.command();
    command.args(["tables", "-t", "a.pdf"]).env("LETIVO_PDF_PASSWORD", "pass");
    assert_eq!(Run::of(&mut command).success(), "secret\r\n");
}

#[test]
fn a_wrong_cross_reference_table_is_rebuilt() {
    let mut bytes = Fixture::new(at(9, 9, "found")).bytes();
    bytes.splice(9..9, *b"% every offset is now wrong\n");
    assert_eq!(visible(&first_page(bytes).unwrap()), "found");
}

#[test]
fn a_lost_page_is_an_error() {
    let mut document = canvas::document(&numbered(3));
    document.objects.remove(&document.get_pages()[&2]);
    let message = "the PDF is damaged: only 2 of its 3 pages can be found";
    assert_eq!(refusal(canvas::save(document)), message);
}

#[test]
fn anything_missing_from_a_page_is_an_error() {
    let cause = |fixture: Fixture| fixture.error().replace("page 1: the PDF is damaged: ", "");
    assert_eq!(cause(Fixture::new("BT /F9 9 Tf (a) Tj ET")), "the font of some text is missing");
    assert_eq!(cause(Fixture::new("/X Do")), "the form or image /X is missing");
    assert_eq!(cause(Fixture::new("BT /F1 9 Tf (a")), "a string on the page has no end");
    assert_eq!(cause(Fixture::new("(a) Tx")), "the page's content is garbled at `Tx`");
    assert_eq!(cause(Fixture::new("1 0 0 1 9 Tm")), "the page's content is garbled at `Tm`");

    let mut fixture = Fixture::new("");
    let parts: Vec<Object> = vec![fixture.add(plain(at(9, 9, "a"))).into(), (99, 0).into()];
    assert_eq!(cause(fixture.with("Contents", parts)), "part of the page's content is missing");
}

#[test]
fn a_corrupt_stream_is_an_error_but_a_missing_checksum_is_not() {
    let whole = deflated((0..99).map(|n| at(9, n, "a")).collect::<String>().as_bytes());
    let with = |data: &[u8]| Fixture::new("").with_contents(filtered("FlateDecode", data));
    let message = "page 1: the PDF is damaged: a compressed stream is corrupt or cut short";
    let mut altered = whole.clone();
    *altered.last_mut().unwrap() ^= 1;
    assert_eq!(with(&altered).error(), message);
    assert_eq!(with(&whole[..whole.len() / 2]).error(), message);
    assert_eq!(with(&whole[..whole.len() - 4]).page().glyphs.len(), 99);
}

#[test]
fn the_older_filters_are_undone() {
    // The filtered stream holds the inside of a string that the streams around it open and show.
    let text = |filter: &str, data: &[u8]| {
        let mut fixture = Fixture::new("");
        let parts = [plain("BT /F1 9 Tf 9 9 Td ("), filtered(filter, data), plain(") Tj ET")];
        let parts = parts.map(|part| Object::from(fixture.add(part))).to_vec();
        visible(&fixture.with("Contents", parts).page()).trim().to_owned()
    };
    // The example in the PDF standard.
    let lzw = [0x80, 0x0b, 0x60, 0x50, 0x22, 0x0c, 0x0c, 0x85, 0x01];
    assert_eq!(text("LZWDecode", &lzw), "-----A---B");
    assert_eq!(text("ASCII85Decode", b"87cUR\nDZ~>"), "Hello");
    assert_eq!(text("ASCIIHexDecode", b"48 69>"), "Hi");
    assert_eq!(text("RunLengthDecode", b"\x01ab\xfec\x80"), "abccc");
}

#[test]
fn the_creation_date_is_in_utc() {
    let mut fixture = Fixture::new("");
    let date = Object::string_literal("D:20210322121222-03'30'");
    let info = fixture.add(dictionary! { "CreationDate" => date });
    fixture.0.trailer.set("Info", info);
    let created = Document::open(fixture.bytes(), "").unwrap().created();
    assert_eq!(created.unwrap().to_rfc3339(), "2021-03-22T15:42:22+00:00");
}

#[test]
fn pages_arrive_in_order_until_delivery_stops() {
    let document = Document::open(canvas::pdf(&numbered(100)), "").unwrap();
    let threads = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let all = threads.install(|| document.map_pages(|page| Ok(visible(&page))));
    assert_eq!(all, (1..=100).map(|n| Ok(n.to_string())).collect::<Vec<_>>());

    let stop_at_five = |number: letivo::Result<u32>| if number == Ok(5) { Err(5) } else { Ok(()) };
    let stopped = threads.install(|| document.for_pages(1..=100, |p| Ok(p.number), stop_at_five));
    assert_eq!(stopped, Err(5));
}

#[test]
#[ignore = "needs pdftocairo and qpdf"]
fn saving_again_scaling_and_encrypting_change_no_table() {
    let folder = Folder::new();
    for name in ["timetable.pdf", "calendar.pdf", "exams.pdf"] {
        let (original, copy) = (sample(name), folder.join("copy.pdf"));
        let expected = letivo(["tables", &original]).success();
        for line in ["pdftocairo -pdf -paper A3 -expand", "qpdf --encrypt  owner 256 --"] {
            let (program, flags) = line.split_once(' ').unwrap();
            let status =
                Command::new(program).args(flags.split(' ')).arg(&original).arg(&copy).status();
            assert!(status.unwrap().success());
            assert_eq!(folder.letivo(["tables", "copy.pdf"]).success(), expected, "{line} {name}");
        }
    }
}
