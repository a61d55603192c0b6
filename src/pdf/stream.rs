//! Decompresses streams strictly and within a limit. hayro's own decoder has no limit, and gives
//! the readable part of a corrupt stream as if it were the whole.

use std::borrow::Cow;

use flate2::{Decompress, FlushDecompress, Status};
use hayro_syntax::object::{Dict, Name, Object, Stream};

use super::limits::{self, STREAM_BYTES};
use super::{damaged, lexer};
use crate::{Diagnostic, Result};

/// Why a filter gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Corrupt,
    TooLarge,
}

impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Corrupt => damaged("a compressed stream is corrupt or cut short"),
            Failure::TooLarge => limits::too_many_bytes("a stream inflates to", STREAM_BYTES),
        }
    }
}

/// The whole of a stream's data.
pub fn decode<'a>(stream: &Stream<'a>) -> Result<Cow<'a, [u8]>> {
    let dict = stream.dict();
    let raw = stream.raw_data();
    // A failed decryption gives no bytes, and an encrypted empty stream has at most two blocks.
    if raw.is_empty() && dict.get::<usize>("Length").is_some_and(|length| length > 32) {
        return Err(Failure::Corrupt.into());
    }
    let data = unfilter(raw, &filters(dict), STREAM_BYTES)?;
    let mut parameters = one_or_many(dict, "DecodeParms").into_iter().filter_map(Object::into_dict);
    if parameters.any(|dict| dict.get::<u8>("Predictor").is_some_and(|p| p > 1)) {
        return Ok(stream.decoded_data().map_err(|_| Failure::Corrupt)?);
    }
    Ok(data)
}

/// The items of an entry that may be an array or a single value.
pub fn one_or_many<'a>(dict: &Dict<'a>, key: &str) -> Vec<Object<'a>> {
    match dict.get(key) {
        Some(Object::Array(array)) => array.iter().collect(),
        other => other.into_iter().collect(),
    }
}

pub fn filters<'a>(dict: &Dict<'a>) -> Vec<Name<'a>> {
    one_or_many(dict, "Filter").into_iter().filter_map(Object::into_name).collect()
}

/// Undoes `filters` in order, up to the first that is an image format.
pub fn unfilter<'a>(
    mut data: Cow<'a, [u8]>,
    filters: &[Name<'_>],
    limit: usize,
) -> Result<Cow<'a, [u8]>, Failure> {
    for filter in filters {
        data = Cow::Owned(match &**filter {
            _ if data.trim_ascii().is_empty() => Vec::new(),
            b"FlateDecode" | b"Fl" => inflate(&data, limit)?,
            b"LZWDecode" | b"LZW" => lzw(&data, limit)?,
            b"RunLengthDecode" | b"RL" => run_length(&data, limit)?,
            b"ASCII85Decode" | b"A85" => ascii85(&data)?,
            b"ASCIIHexDecode" | b"AHx" => {
                let mut bytes = Vec::new();
                lexer::unhex(data.split(|&b| b == b'>').next().unwrap_or_default(), &mut bytes);
                bytes
            }
            b"Crypt" => continue,
            b"DCTDecode" | b"JPXDecode" | b"JBIG2Decode" | b"CCITTFaxDecode" => break,
            _ => return Err(Failure::Corrupt),
        });
    }
    if data.len() > limit { Err(Failure::TooLarge) } else { Ok(data) }
}

/// A wrong checksum is corruption. A missing one is not: some writers leave it out, or end with
/// a flush instead of a last block.
fn inflate(data: &[u8], limit: usize) -> Result<Vec<u8>, Failure> {
    const FLUSH: [u8; 4] = [0, 0, 0xff, 0xff];
    /// Page descriptions shrink about this many times, so one allocation is usually enough.
    const USUAL_RATIO: usize = 8;
    let run = |data: &[u8], checked: bool| {
        let mut inflater = Decompress::new(checked);
        let mut out = Vec::new();
        loop {
            let room = out.len().max(data.len() * USUAL_RATIO).max(1024);
            out.reserve_exact(room.min(limit + 1 - out.len()));
            let rest = &data[inflater.total_in() as usize..];
            let status = inflater.decompress_vec(rest, &mut out, FlushDecompress::None);
            match status.map_err(|_| Failure::Corrupt)? {
                _ if out.len() > limit => return Err(Failure::TooLarge),
                Status::StreamEnd => return Ok(Some(out)),
                _ if out.len() == out.capacity() => {}
                _ => return Ok(data.trim_ascii_end().ends_with(&FLUSH).then_some(out)),
            }
        }
    };
    match run(data, true)? {
        Some(whole) => Ok(whole),
        None => run(data.get(2..).unwrap_or_default(), false)?.ok_or(Failure::Corrupt),
    }
}

fn lzw(data: &[u8], limit: usize) -> Result<Vec<u8>, Failure> {
    const CLEAR: usize = 256;
    const END: usize = 257;
    let mut out = Vec::new();
    // Where the output of each code since the last clearing starts. Table entry `n` is the
    // output of the `n`th code and the byte after it.
    let mut starts: Vec<usize> = Vec::new();
    let (mut bytes, mut bits, mut held) = (data.iter(), 0_usize, 0);
    loop {
        let width = ((END + 1 + starts.len()).ilog2() + 1).min(12);
        while held < width {
            bits = bits << 8 | usize::from(*bytes.next().ok_or(Failure::Corrupt)?);
            held += 8;
        }
        held -= width;
        let code = bits >> held & ((1 << width) - 1);
        if starts.len() < 1 << 12 {
            starts.push(out.len());
        }
        match code {
            CLEAR => starts.clear(),
            END => return Ok(out),
            0..CLEAR => out.push(code as u8),
            _ => {
                let Some(&[start, end]) = starts.get(code - END - 1..=code - END) else {
                    return Err(Failure::Corrupt);
                };
                out.extend_from_within(start..end);
                out.push(out[end]);
            }
        }
        if out.len() > limit {
            return Err(Failure::TooLarge);
        }
    }
}

fn run_length(mut data: &[u8], limit: usize) -> Result<Vec<u8>, Failure> {
    let mut out = Vec::new();
    while out.len() <= limit {
        data = match data {
            [] | [128, ..] => return Ok(out),
            [count @ 129..=255, byte, rest @ ..] => {
                out.resize(out.len() + 257 - usize::from(*count), *byte);
                rest
            }
            [count, rest @ ..] => {
                let split = rest.split_at_checked(usize::from(*count) + 1);
                let (run, rest) = split.ok_or(Failure::Corrupt)?;
                out.extend(run);
                rest
            }
        };
    }
    Err(Failure::TooLarge)
}

fn ascii85(data: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut out = Vec::new();
    let (mut group, mut digits) = (0_u64, 0);
    for &byte in data.iter().take_while(|&&byte| byte != b'~') {
        match byte {
            b'z' if digits == 0 => digits = 5,
            b'!'..=b'u' => (group, digits) = (group * 85 + u64::from(byte - b'!'), digits + 1),
            _ if byte.is_ascii_whitespace() => {}
            _ => return Err(Failure::Corrupt),
        }
        if digits == 5 {
            out.extend((group as u32).to_be_bytes());
            (group, digits) = (0, 0);
        }
    }
    let padded = (digits..5).fold(group, |group, _| group * 85 + 84) as u32;
    out.extend(&padded.to_be_bytes()[..digits.max(1) - 1]);
    Ok(out)
}
