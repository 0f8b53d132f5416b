//! Files that are not read, named by their first bytes.

/// Where a signature stands, the signature, and what it is the start of.
const SIGNATURES: &[(usize, &[u8], &str)] = &[
    (
        0,
        super::gadget::HDF5_SIGNATURE,
        "HDF5, which only the command line reads; convert it with freefall run '' --load FILE --steps 0 --save bodies.gadget",
    ),
    (0, crate::checkpoint::file::MAGIC, "a saved Freefall run; give it a name that ends in .freefall"),
    (0, b"\x1f\x8b", "a gzip archive; unpack it first"),
    (0, b"BZh91AY", "a bzip2 archive; unpack it first"),
    (0, b"\xfd7zXZ", "an xz archive; unpack it first"),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard archive; unpack it first"),
    (0, b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (257, b"ustar\0", "a tar archive; unpack it first"),
    (257, b"ustar  \0", "a tar archive; unpack it first"),
    (0, b"\xd0\xcf\x11\xe0", "an old Excel workbook or other Office file; export the table as text"),
    (0, b"SIMPLE  =", "a FITS file; astropy can write its table as ECSV"),
    (0, b"PAR1\x15", "a Parquet file"),
    (0, b"ARROW1", "an Arrow or Feather file"),
    (0, b"CDF\x01", "a netCDF file"),
    (0, b"CDF\x02", "a netCDF file"),
    (0, b"\x0e\x03\x13\x01", "an HDF4 file"),
    (0, b"MATLAB ", "a MATLAB file"),
    (0, b"SQLite format 3", "an SQLite database"),
    (0, b"REBOUND Binary", "a REBOUND archive"),
    (0, b"\x92\x09", "a NEMO snapshot; snapprint writes it as a table"),
    (0, b"DAF/SPK", "a SPICE kernel"),
    (0, b"\x80\x04\x95", "a Python pickle"),
    (0, b"\x80\x05\x95", "a Python pickle"),
    (0, b"%PDF-", "a PDF document"),
    (0, b"\x89PNG", "a PNG picture"),
    (0, b"\xff\xd8\xff", "a JPEG picture"),
    (0, b"GIF8", "a GIF picture"),
    (4, b"ftyp", "a film or a photograph"),
    (0, b"\x7fELF", "a program"),
    (0, b"\xff\xfe", "UTF-16 text; save it as UTF-8"),
    (0, b"\xfe\xff", "UTF-16 text; save it as UTF-8"),
];

fn zip_contents(start: &[u8]) -> &'static str {
    let mentions = |text: &[u8]| start.windows(text.len()).any(|window| window == text);
    if mentions(b".npy") {
        "a NumPy .npz archive; save the one array with numpy.save"
    } else if mentions(b"xl/w") || mentions(b"opendocument.spreadsheet") {
        "a spreadsheet's workbook; export the sheet as text"
    } else {
        "a ZIP archive; unpack it first"
    }
}

fn is_utf16(start: &[u8]) -> bool {
    let is_letter = |pair: &[u8]| (pair[0] == 0) != (pair[1] == 0) && pair.is_ascii();
    start.chunks_exact(2).take(32).all(is_letter)
}

/// With advice, where there is any.
pub fn name_of(start: &[u8]) -> Option<&'static str> {
    let has = |at: usize, signature: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let known = SIGNATURES.iter().find(|(at, signature, _)| has(*at, signature)).map(|(.., what)| *what);
    // Tipsy starts with the time, which may look like any short signature.
    known
        .or_else(|| has(0, b"PK\x03\x04").then(|| zip_contents(start)))
        .filter(|_| !super::tipsy::adds_up(start))
}

pub fn check_is_text(start: &[u8]) -> Result<(), String> {
    match start.contains(&0) {
        false => Ok(()),
        true if start.len() > 1 && is_utf16(start) => Err("this is UTF-16 text; save it as UTF-8".into()),
        true => Err("this is a binary file, and neither GADGET, HDF5, NumPy nor Tipsy".into()),
    }
}
